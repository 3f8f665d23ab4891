package agent

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"testhand/shared/protocol"
)

type serverConn = protocol.Conn[protocol.ToRobot, protocol.FromRobot]

var errNoLink = errors.New("there is no connection to the server")

// link is one connection. The robot's mutex guards its state.
type link struct {
	conn *serverConn
	// due is signalled when there may be something to send.
	due                signal
	beatDue, drainSaid bool
	// beats holds when each unanswered heartbeat was sent, and beat is the number of the last.
	beats map[int64]time.Time
	beat  int64
}

// converse serves one connection, and returns why it ended.
func (r *Robot) converse(ctx context.Context, conn *serverConn, browserVersion string) error {
	var work sync.WaitGroup
	defer work.Wait()
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	context.AfterFunc(ctx, conn.Close)
	lease, err := r.greet(conn, browserVersion)
	if err != nil {
		return err
	}
	l := &link{conn: conn, due: newSignal(), beatDue: true, beats: map[int64]time.Time{}}
	r.locked(func() {
		r.link, r.lease = l, lease
		for _, j := range r.jobs {
			work.Go(j.reconnected)
		}
	})
	defer r.locked(r.unlink)
	work.Go(func() { r.write(ctx, l, lease/3) })
	for {
		// Heartbeats are answered more often than this, and there is still time to reconnect before a run must stop.
		message, _, err := conn.Receive(lease / 2)
		if err != nil {
			return err
		}
		r.locked(func() { r.receive(l, message) })
	}
}

func (r *Robot) greet(conn *serverConn, browserVersion string) (lease time.Duration, err error) {
	hello := protocol.Hello{
		Name: r.config.Name, Pool: r.config.Pool, Slots: r.config.Slots, Platform: runtime.GOOS + "/" + runtime.GOARCH,
		Browser: browserVersion, PublicKey: r.key.Public(), Credentials: r.variables.Names(),
	}
	r.locked(func() { hello.Draining, hello.Obstacle, hello.Holding = r.draining, r.obstacle(), r.holding() })
	if err := conn.Send(protocol.FromRobot{Hello: &hello}, nil); err != nil {
		return 0, err
	}
	message, _, err := conn.Receive(dialLimit)
	welcome := message.Welcome
	switch {
	case err != nil:
		return 0, err
	case welcome != nil && welcome.Refusal != "":
		return 0, refusal{fmt.Errorf("the server refused this robot: %s", welcome.Refusal)}
	case welcome == nil || welcome.LeaseMS <= 0:
		return 0, errors.New("the server sent no welcome")
	}
	r.config.Log.Info("the robot is connected", "server", r.config.Server, "name", hello.Name, "pool", hello.Pool, "slots", hello.Slots, "key", hello.PublicKey)
	if welcome.PoolKey != "" && welcome.PoolKey != hello.PublicKey {
		r.config.Log.Warn("this robot's key is not its pool's, so it cannot open the pool's sealed credentials: "+
			"replace the file with that of the pool's first robot, and start this one again", "file", r.config.keyFile())
	}
	return time.Duration(welcome.LeaseMS) * time.Millisecond, nil
}

// unlink forgets the jobs that the server will hand out again, and readies the others' events for resending.
func (r *Robot) unlink() {
	r.link, r.unlinked = nil, time.Now()
	for _, j := range r.jobs {
		if j.outbox.rewind(); !j.claimed() {
			j.forget()
		}
	}
}

func (r *Robot) holding() (leases []protocol.Lease) {
	for lease, j := range r.jobs {
		if j.claimed() {
			leases = append(leases, lease)
		}
	}
	return leases
}

func (r *Robot) wakeWriter() {
	if r.link != nil {
		r.link.due.raise()
	}
}

// write sends all that is numbered or counted on, so that no run ever waits for the network.
func (r *Robot) write(ctx context.Context, l *link, beatEvery time.Duration) {
	beats := time.Tick(beatEvery)
	for {
		var message protocol.FromRobot
		var payload []byte
		r.locked(func() { message, payload = r.next(l) })
		if message != (protocol.FromRobot{}) {
			if l.conn.Send(message, payload) != nil {
				l.conn.Close()
				return
			}
			l.due.raise()
		}
		select {
		case <-beats:
			r.locked(func() { l.beatDue = true })
		case <-l.due:
		case <-ctx.Done():
			return
		}
	}
}

// next picks the most urgent message, if there is one. The jobs take turns by the map's random order.
func (r *Robot) next(l *link) (message protocol.FromRobot, payload []byte) {
	switch {
	case r.link != l:
	case l.beatDue:
		l.beat++
		l.beatDue, l.beats[l.beat] = false, time.Now()
		message.Heartbeat = &protocol.Heartbeat{Number: l.beat, Holding: r.holding(), Obstacle: r.obstacle()}
	case r.draining && !l.drainSaid:
		l.drainSaid, message.Drain = true, true
	default:
		for _, j := range r.jobs {
			if event, payload, found := j.outbox.next(); found {
				if event.Start && !j.claimed() {
					j.startSent = time.Now()
				}
				return protocol.FromRobot{Event: &event}, payload
			}
		}
	}
	return message, nil
}

// sendLive sends a message that is lost if there is no connection. It waits for the network.
func (r *Robot) sendLive(message protocol.Live, payload []byte) error {
	var l *link
	if r.locked(func() { l = r.link }); l == nil {
		return errNoLink
	}
	return l.conn.Send(protocol.FromRobot{Live: &message}, payload)
}

// receive acts on a message. It holds the mutex, and never waits.
func (r *Robot) receive(l *link, message protocol.ToRobot) {
	each := func(act func(*job), leases ...protocol.Lease) {
		for _, lease := range leases {
			if j := r.jobs[lease]; j != nil {
				act(j)
			}
		}
	}
	cancel := func(j *job) { j.stop(context.Canceled) }
	switch {
	case message.Job != nil:
		r.take(*message.Job)
	case message.Ack != nil:
		each(func(j *job) { j.acknowledged(message.Ack.Number) }, message.Ack.Lease)
	case message.Renewal != nil:
		each(cancel, message.Renewal.Cancel...)
		if sent, asked := l.beats[message.Renewal.Number]; asked {
			delete(l.beats, message.Renewal.Number)
			each(func(j *job) { j.renew(sent) }, message.Renewal.Held...)
		}
	case message.Cancel != nil:
		each(cancel, *message.Cancel)
	case message.Drop != nil:
		each((*job).forget, *message.Drop)
	default:
		for _, j := range r.jobs {
			j.steer(message)
		}
	}
}

// take starts on a job, or gives it back.
func (r *Robot) take(assigned protocol.Job) {
	busy := 0
	for lease, j := range r.jobs {
		switch {
		case lease.Run == assigned.Run && lease.Epoch >= assigned.Epoch:
			return
		case lease.Run == assigned.Run:
			j.forget()
		case !j.outbox.closed:
			busy++
		}
	}
	j := r.newJob(assigned)
	r.jobs[j.Lease] = j
	if r.draining || r.vaultFault != nil || busy >= r.config.Slots {
		j.add(protocol.Event{Decline: true}, nil)
	}
	r.work.Go(j.carryOut)
}
