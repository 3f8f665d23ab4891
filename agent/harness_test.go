package agent_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"testhand/agent"
	"testhand/agent/browser"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// patience bounds waits that only a broken robot would use up.
const patience = 2 * time.Minute

// stage is a robot with a real browser, an app, and a server whose side the test speaks itself.
type stage struct {
	testing.TB
	config agent.Config
	robot  *agent.Robot
	stop   context.CancelFunc
	ended  chan error
	log    transcript

	server  *httptest.Server
	welcome protocol.Welcome
	dialled chan *peer
	files   sync.Map
	// refuse, if set, answers in the server's place.
	refuse atomic.Pointer[http.HandlerFunc]
	// heard is all that the robot has sent, apart from payloads.
	heard transcript
	runs  int

	app string
	// visits are the paths and queries that the app was asked for. stalled hears of each request for /stall.
	visits  transcript
	stalled chan struct{}
}

type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func (t *transcript) has(text string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.Contains(t.text.String(), text)
}

const appPage = `<!doctype html><link rel="icon" href="data:,"><h1>Ready</h1><p id=out></p>
<form action=/in><label>Password <input name=p type=password></label><button>Go</button></form>
<label>Paper <input type=file onchange="files[0].text().then((text) => out.textContent = text)"></label>
<script>out.textContent = 'Width ' + innerWidth + ' cookie [' + document.cookie + '] echo ' + %q; document.cookie = 'seen=1'</script>`

func newStage(t testing.TB, options ...func(*stage)) *stage {
	program, err := browser.Find(os.Getenv("TESTHAND_BROWSER"))
	if err != nil {
		t.Fatal(err)
	}
	s := &stage{TB: t, welcome: protocol.Welcome{LeaseMS: 10 * patience.Milliseconds()}, dialled: make(chan *peer, 100), stalled: make(chan struct{}, 10)}
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if fmt.Fprintln(&s.visits, r.URL); r.URL.Path == "/stall" {
			s.stalled <- struct{}{}
			<-r.Context().Done()
		}
		fmt.Fprintf(w, appPage, r.FormValue("p"))
	}))
	t.Cleanup(app.Close)
	s.app, s.server = app.URL, httptest.NewUnstartedServer(s)
	t.Cleanup(s.server.Close)
	s.config = agent.Config{Token: "token", Name: "rob", Data: t.TempDir(), Browser: browser.Config{Path: program}, Log: slog.New(slog.NewTextHandler(&s.log, nil))}
	for _, option := range options {
		option(s)
	}
	if s.server.URL == "" {
		s.server.Start()
	}
	s.config.Server = s.server.URL
	if s.robot, err = agent.New(s.config); err != nil {
		t.Fatal(err)
	}
	var ctx context.Context
	ctx, s.stop = context.WithCancel(t.Context())
	s.ended = make(chan error, 1)
	var running sync.WaitGroup
	running.Go(func() { s.ended <- s.robot.Run(ctx) })
	t.Cleanup(running.Wait)
	return s
}

// peer is the server's end of one connection. It answers heartbeats by itself, with renewals unless it is told not to.
type peer struct {
	*stage
	conn    *protocol.Conn[protocol.FromRobot, protocol.ToRobot]
	hello   protocol.Hello
	events  chan received
	drained chan struct{}
	stingy  atomic.Bool
	cancels atomic.Bool
	beats   chan struct{}
	// obstacle is that of the last heartbeat.
	obstacle atomic.Pointer[string]
}

type received struct {
	protocol.Event
	payload []byte
}

func (s *stage) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if refuse := s.refuse.Load(); refuse != nil {
		(*refuse)(w, r)
		return
	}
	if r.Header.Get("Authorization") != "Bearer token" || len(r.Header.Get(protocol.InstanceHeader)) < 16 {
		s.Errorf("%s came without the robot's identity", r.URL)
	}
	if r.URL.Path != protocol.ConnectPath {
		if file, found := s.files.Load(path.Base(r.URL.Path)); found {
			fmt.Fprint(w, file)
		} else {
			http.NotFound(w, r)
		}
		return
	}
	socket, err := new(websocket.Upgrader).Upgrade(w, r, http.Header{protocol.VersionHeader: {protocol.Version}})
	if err != nil {
		return
	}
	p := &peer{
		stage: s, conn: protocol.NewConn[protocol.FromRobot, protocol.ToRobot](socket),
		events: make(chan received, 1000), drained: make(chan struct{}), beats: make(chan struct{}),
	}
	defer p.conn.Close()
	for {
		message, payload, err := p.conn.Receive(10 * patience)
		if err != nil {
			return
		}
		_ = json.NewEncoder(&s.heard).Encode(message)
		switch {
		case message.Hello != nil:
			p.hello = *message.Hello
			p.send(protocol.ToRobot{Welcome: &s.welcome})
			s.dialled <- p
		case message.Heartbeat != nil:
			p.renew(*message.Heartbeat)
		case message.Event != nil:
			p.events <- received{*message.Event, payload}
		case message.Drain:
			close(p.drained)
		}
	}
}

func (p *peer) renew(beat protocol.Heartbeat) {
	p.obstacle.Store(&beat.Obstacle)
	renewal := protocol.Renewal{Number: beat.Number}
	if !p.stingy.Load() {
		renewal.Held = beat.Holding
	}
	if p.cancels.Load() {
		renewal.Cancel = beat.Holding
	}
	p.send(protocol.ToRobot{Renewal: &renewal})
	select {
	case p.beats <- struct{}{}:
	default:
	}
}

func await[T any](t testing.TB, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(patience):
		t.Fatal("nothing came")
	}
	return value
}

func (s *stage) accept() *peer {
	s.Helper()
	return await(s, s.dialled)
}

func (p *peer) send(message protocol.ToRobot) { _ = p.conn.Send(message, nil) }

func (p *peer) ack(e received) {
	p.send(protocol.ToRobot{Ack: &protocol.Ack{Lease: e.Lease, Number: e.Number}})
}

// job makes a job of steps written as "action => expected result".
func (s *stage) job(steps ...string) protocol.Job {
	c := testcase.Case{ID: "T-1", Title: "A case"}
	for _, text := range steps {
		action, expected, _ := strings.Cut(text, "=>")
		c.Steps = append(c.Steps, testcase.Step{Action: strings.TrimSpace(action), Expected: strings.TrimSpace(expected)})
	}
	s.runs++
	return protocol.Job{
		Lease: protocol.Lease{Run: fmt.Sprint("run", s.runs), Epoch: 1}, Case: protocol.Pack(c),
		Settings: run.Settings{Parameters: map[string]string{"baseUrl": s.app}, StepTimeoutMS: patience.Milliseconds()},
	}
}

// offer sends a job, and returns the robot's first event.
func (p *peer) offer(job protocol.Job) received {
	p.Helper()
	p.send(protocol.ToRobot{Job: &job})
	return await(p, p.events)
}

// follow returns the events up to a Finish.
func (p *peer) follow(acknowledge bool) (events []received, finish protocol.Finish) {
	p.Helper()
	for {
		e := await(p, p.events)
		if events = append(events, e); acknowledge {
			p.ack(e)
		}
		if e.Finish != nil {
			return events, *e.Finish
		}
	}
}

// conclude follows a run to its end, which must be this one.
func (p *peer) conclude(verdict run.Verdict, reason string) protocol.Finish {
	p.Helper()
	_, finish := p.follow(true)
	if r := finish.Result; r.Verdict != verdict || !strings.Contains(r.Reason, reason) || strings.Contains(r.Reason, " --") {
		p.Errorf("got %s (%s), want %s (%s)", r.Verdict, r.Reason, verdict, reason)
	}
	return finish
}

func (p *peer) run(job protocol.Job, verdict run.Verdict, reason string) protocol.Finish {
	p.Helper()
	p.ack(p.offer(job))
	return p.conclude(verdict, reason)
}

// stall starts a run, and returns when its first step is waiting for the app.
func (p *peer) stall() protocol.Job {
	p.Helper()
	job := p.job(`Open /stall => "Ready" is shown`, `Open /after => "Ready" is shown`)
	p.ack(p.offer(job))
	await(p, p.stalled)
	return job
}

const simple = `Open / => "Ready" is shown`
