package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/report"
)

const (
	helloLimit = 10 * time.Second
	// outboxSize bounds what waits to be sent to a robot. One that falls further behind is disconnected.
	outboxSize = 4096
)

// robot is one connection.
type robot struct {
	*Gateway
	who    identity
	conn   *protocol.Conn[protocol.FromRobot, protocol.ToRobot]
	outbox chan protocol.ToRobot
	pool   *pool

	// These are guarded by the gateway's mutex. Only the connection's own goroutine changes info.
	info    store.Robot
	holding map[string]*holding
	freedAt time.Time
}

// holding is a slot in use. Its epoch is 0 while the run is being assigned.
type holding struct {
	epoch, bytes int64
	// beats counts the heartbeats in a row that did not list it.
	beats int
}

func (g *Gateway) serve(conn *protocol.Conn[protocol.FromRobot, protocol.ToRobot], who identity) {
	ctx, cancel := context.WithCancel(g.ctx)
	defer cancel()
	context.AfterFunc(ctx, conn.Close)
	r := &robot{Gateway: g, who: who, conn: conn, outbox: make(chan protocol.ToRobot, outboxSize), holding: map[string]*holding{}}
	if err := r.greet(ctx); err != nil {
		g.Log.Warn("a robot could not join", "error", err)
		return
	}
	g.work.Go(func() { r.write(ctx) })
	detach := g.Runs.Attach(who.robot, r.send)
	g.join(r)
	g.Log.Info("a robot joined", "robot", r.info.Name, "pool", r.info.Pool, "slots", r.info.Slots)
	if r.info.Obstacle != "" {
		g.Log.Warn("a robot takes no runs", "robot", r.info.Name, "why", r.info.Obstacle)
	}
	err := r.read(ctx)
	if detach(); r.info.Draining {
		err = errors.New("it was told to stop")
	}
	g.Log.Info("a robot left", "robot", r.info.Name, "why", err)

	// The server may be on its way out, and what was not started should not wait for a lease to end.
	last, done := context.WithTimeout(context.WithoutCancel(ctx), helloLimit)
	defer done()
	err = g.Runs.Store.DisconnectRobot(last, who.robot, r.info.OnlineUntil)
	for _, l := range g.leave(r) {
		err = errors.Join(err, g.Runs.Requeue(last, who.robot, l))
	}
	if err != nil {
		g.Log.Warn("could not note that a robot left", "robot", r.info.Name, "error", err)
	}
}

func (r *robot) greet(ctx context.Context) error {
	message, _, err := r.conn.Receive(helloLimit)
	if err != nil {
		return err
	}
	hello := message.Hello
	if why := r.objection(hello); why != "" {
		return errors.Join(errors.New(why), r.conn.Send(protocol.ToRobot{Welcome: &protocol.Welcome{Refusal: why}}, nil))
	}
	credentials, _ := json.Marshal(append([]string{}, hello.Credentials...)) // Strings always have a spelling.
	r.info = store.Robot{
		ID: r.who.robot, Server: r.PeerURL, TokenID: r.who.token.ID, Name: hello.Name, Pool: hello.Pool, Slots: hello.Slots, Platform: hello.Platform, Browser: hello.Browser,
		PublicKey: hello.PublicKey, Credentials: string(credentials), Draining: hello.Draining, Obstacle: shortened(hello.Obstacle),
		SeenAt: store.Now(), OnlineUntil: r.Runs.LeaseEnd(),
	}
	key, err := r.Runs.Store.AddRobot(ctx, r.info)
	if err != nil {
		return err
	}
	held, err := r.Runs.Rejoin(ctx, r.info.ID, hello.Holding)
	if err != nil {
		return err
	}
	r.send(protocol.ToRobot{Welcome: &protocol.Welcome{LeaseMS: r.Runs.Lease.Milliseconds(), PoolKey: key}})
	for _, l := range hello.Holding {
		if slices.Contains(held, l) {
			r.holding[l.Run] = &holding{epoch: l.Epoch}
		} else {
			r.send(protocol.ToRobot{Drop: &l})
		}
	}
	return nil
}

func (r *robot) objection(hello *protocol.Hello) string {
	switch {
	case hello == nil:
		return "The first message must be a hello."
	case !protocol.IsPoolName(hello.Pool):
		return "A pool's name is up to 64 letters, digits, dots and dashes."
	case r.who.token.Pool != "" && r.who.token.Pool != hello.Pool:
		return fmt.Sprintf("This token is for the pool %q, not %q.", r.who.token.Pool, hello.Pool)
	case hello.Slots < 1 || hello.Slots > protocol.MaxSlots:
		return fmt.Sprintf("A robot has from 1 to %d slots.", protocol.MaxSlots)
	case max(len(hello.Name), len(hello.Platform), len(hello.Browser), len(hello.PublicKey)) > 200 || max(len(hello.Credentials), len(hello.Holding)) > 1000:
		return "A robot's name may have 200 characters, and its environment 1,000 credentials."
	}
	return ""
}

// shortened makes a robot's own words fit to store and to show.
func shortened(text string) string { return fmt.Sprintf("%.300s", report.Line(text)) }

func (r *robot) send(message protocol.ToRobot) {
	select {
	case r.outbox <- message:
	default:
		r.conn.Close()
	}
}

func (r *robot) write(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case message := <-r.outbox:
			if r.conn.Send(message, nil) != nil {
				return
			}
			if message.Drop != nil {
				r.free(*message.Drop)
			}
		}
	}
}

// read ends the connection at any fault of the server's own, so that the robot connects again and resends.
func (r *robot) read(ctx context.Context) error {
	for checked := time.Now(); ; {
		message, payload, err := r.conn.Receive(r.Runs.Lease)
		// Leaving out its heartbeats must not keep a robot from being cut off.
		if err == nil && (message.Heartbeat != nil || time.Since(checked) > r.Runs.Lease/2) {
			checked = time.Now()
			_, err = r.Tokens.Robot(ctx, r.who.secret)
		}
		switch {
		case err != nil:
		case message.Event != nil:
			err = r.event(ctx, *message.Event, payload)
		case message.Heartbeat != nil:
			err = r.heartbeat(ctx, *message.Heartbeat)
		case message.Drain:
			r.locked(func() { r.info.Draining = true })
			err = r.Runs.Store.TouchRobot(ctx, r.info)
		case message.Live != nil && r.Live != nil && r.holds(message.Live.Run):
			r.Live(r.info.ID, *message.Live, payload)
		}
		if err != nil {
			return err
		}
	}
}

func (r *robot) event(ctx context.Context, e protocol.Event, payload []byte) (err error) {
	within := e.Number <= protocol.MaxRunEvents
	r.locked(func() {
		if h := r.holding[e.Run]; h != nil {
			h.bytes += int64(len(payload))
			within = within && h.bytes <= protocol.MaxRunBytes
		}
	})
	if within || e.Finish != nil {
		err = r.Runs.Report(ctx, r.info.ID, e, payload)
	}
	switch {
	case refusal.IsNotFound(err):
		r.send(protocol.ToRobot{Drop: &e.Lease})
		return nil
	case err != nil:
		return err
	}
	r.send(protocol.ToRobot{Ack: &protocol.Ack{Lease: e.Lease, Number: e.Number}})
	if e.Finish != nil || e.Decline {
		r.free(e.Lease)
	}
	return nil
}

func (r *robot) heartbeat(ctx context.Context, beat protocol.Heartbeat) error {
	if len(beat.Holding) > outboxSize/2 {
		return errors.New("a heartbeat listed more runs than a robot can hold")
	}
	was := r.info.Obstacle
	r.locked(func() { r.info.OnlineUntil, r.info.Obstacle = r.Runs.LeaseEnd(), shortened(beat.Obstacle) })
	if was == "" && beat.Obstacle != "" {
		r.Log.Warn("a robot takes no runs", "robot", r.info.Name, "why", r.info.Obstacle)
	} else if was != "" && beat.Obstacle == "" {
		r.Log.Info("a robot takes runs again", "robot", r.info.Name)
		r.pool.signal()
	}
	renewal, err := r.Runs.Renew(ctx, r.info, beat)
	if err != nil {
		return err
	}
	r.send(protocol.ToRobot{Renewal: &renewal})
	for _, l := range slices.Concat(beat.Holding, r.forgotten(beat.Holding)) {
		if !slices.Contains(renewal.Held, l) {
			r.send(protocol.ToRobot{Drop: &l})
		}
	}
	return nil
}
