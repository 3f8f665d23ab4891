package servertest

import (
	"crypto/rand"
	"net/http"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"testhand/shared/protocol"
	"testhand/shared/run"
)

// patience is far more than a busy machine needs.
const patience = 90 * time.Second

// Robot speaks the protocol a message at a time, with no browser.
type Robot struct {
	Hello protocol.Hello
	// Header identifies it.
	Header http.Header
	Conn   *protocol.Conn[protocol.ToRobot, protocol.FromRobot]

	server *Server
	// early holds the messages that came while another was awaited.
	early  []protocol.ToRobot
	number map[protocol.Lease]int64
}

// Robot connects a robot of the default pool.
func (s *Server) Robot(slots int) *Robot {
	s.t.Helper()
	r := s.NewRobot(protocol.Hello{Name: "simulated", Pool: run.DefaultPool, Slots: slots})
	if refusal := r.Connect(s).Refusal; refusal != "" {
		s.t.Fatal(refusal)
	}
	return r
}

// NewRobot returns a robot that has not connected.
func (s *Server) NewRobot(hello protocol.Hello) *Robot {
	header := http.Header{"Authorization": {"Bearer " + s.RobotToken}, protocol.VersionHeader: {protocol.Version}, protocol.InstanceHeader: {rand.Text()}}
	return &Robot{Hello: hello, Header: header, server: s, number: map[protocol.Lease]int64{}}
}

// Connect says hello to a server.
func (r *Robot) Connect(s *Server, holding ...protocol.Lease) protocol.Welcome {
	s.t.Helper()
	socket, response, err := websocket.DefaultDialer.DialContext(s.t.Context(), "ws"+strings.TrimPrefix(s.URL, "http")+protocol.ConnectPath, r.Header)
	must(s.t, err)
	response.Body.Close()
	r.server, r.early, r.Conn, r.Hello.Holding = s, nil, protocol.NewConn[protocol.ToRobot, protocol.FromRobot](socket), holding
	s.t.Cleanup(r.Conn.Close)
	r.Send(protocol.FromRobot{Hello: &r.Hello})
	return *r.Await(func(m protocol.ToRobot) bool { return m.Welcome != nil }).Welcome
}

// Send sends any message.
func (r *Robot) Send(message protocol.FromRobot) {
	r.server.t.Helper()
	must(r.server.t, r.Conn.Send(message, nil))
}

// Await returns the first message that is wanted.
func (r *Robot) Await(wanted func(protocol.ToRobot) bool) protocol.ToRobot {
	r.server.t.Helper()
	for i := 0; ; i++ {
		if i == len(r.early) {
			message, _, err := r.Conn.Receive(patience)
			must(r.server.t, err)
			r.early = append(r.early, message)
		}
		if message := r.early[i]; wanted(message) {
			r.early = append(r.early[:i], r.early[i+1:]...)
			return message
		}
	}
}

// Job waits for a job.
func (r *Robot) Job() protocol.Job {
	r.server.t.Helper()
	return *r.Await(func(m protocol.ToRobot) bool { return m.Job != nil }).Job
}

// Report sends an event, under the lease's next number unless it has one. It reports whether it got an Ack, and not a Drop.
func (r *Robot) Report(l protocol.Lease, e protocol.Event, payload ...byte) bool {
	r.server.t.Helper()
	if e.Lease = l; e.Number == 0 {
		r.number[l]++
		e.Number = r.number[l]
	}
	must(r.server.t, r.Conn.Send(protocol.FromRobot{Event: &e}, payload))
	return r.Await(func(m protocol.ToRobot) bool {
		return m.Ack != nil && *m.Ack == protocol.Ack{Lease: l, Number: e.Number} || m.Drop != nil && *m.Drop == l
	}).Ack != nil
}

// Start takes the next job, and starts it.
func (r *Robot) Start() protocol.Job {
	r.server.t.Helper()
	job := r.Job()
	if !r.Report(job.Lease, protocol.Event{Start: true}) {
		r.server.t.Fatal("the start was refused")
	}
	return job
}

// Finish ends a job with a verdict, and reports whether that was taken.
func (r *Robot) Finish(job protocol.Job, verdict run.Verdict) bool {
	r.server.t.Helper()
	return r.Report(job.Lease, protocol.Event{Finish: &protocol.Finish{Result: Result(job, verdict)}})
}

// Beat sends a heartbeat.
func (r *Robot) Beat(holding ...protocol.Lease) protocol.Renewal {
	r.server.t.Helper()
	r.Send(protocol.FromRobot{Heartbeat: &protocol.Heartbeat{Holding: holding}})
	return *r.Await(func(m protocol.ToRobot) bool { return m.Renewal != nil }).Renewal
}

// Result is a trace of a job in which every step has the same verdict.
func Result(job protocol.Job, verdict run.Verdict) run.Run {
	result := run.Unstarted(job.Case.Unpack())
	outcome := run.Outcome{Verdict: verdict}
	if verdict != run.Passed {
		outcome.Reason = "It was " + string(verdict) + "."
	}
	for step := range result.EachStep {
		step.Outcome, step.Evidence = outcome, []run.Evidence{{Check: step.Expected, Verdict: verdict}}
	}
	result.Outcome, result.Started = outcome, time.Now()
	return result
}
