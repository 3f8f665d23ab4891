package live

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"testhand/shared/protocol"
)

const (
	lookInterval = 2 * time.Second
	// silenceLimit drops a viewer that answers no ping, or takes nothing that is sent.
	silenceLimit = 15 * time.Second
	// A viewer that sends more messages than this each second is read more slowly, so that no key's release is lost.
	messagesPerSecond = 250
	// deedsPerSecond bounds what costs a line in the audit log, or a new connection.
	deedsPerSecond, deedBurst = 3, 20
	maxMessageBytes           = protocol.MaxCommandBytes + 1024
)

// Person is who watches.
type Person struct {
	ID, Name string
	// Look reads how the run stands, and this person's rights, afresh.
	Look func(ctx context.Context) (Standing, error)
	// Audit records what they do. A command that cannot be recorded is refused.
	Audit func(ctx context.Context, do protocol.Verb) error
}

// Standing is what the database says of a run and a person.
type Standing struct {
	// Robot holds the run, if it has started.
	Robot                string
	Finished, MayControl bool
}

// viewer is one WebSocket.
type viewer struct {
	person          *Person
	room            *room
	conn            *websocket.Conn
	woken           chan struct{}
	messages, deeds *rate.Limiter
	work            sync.WaitGroup
	// hangUp ends the latest WebRTC connection. Only the reader uses it.
	hangUp context.CancelFunc

	// The relay's mutex guards the rest.
	standing Standing
	gone     bool
	peers    int
	// pictures says that it wants them, and invited that it is ready for one.
	pictures, invited    bool
	stateDue, pictureDue bool
	// next is what else it has yet to be told.
	next ToViewer
}

// Serve shows a run to a person, until the run, the socket or ctx ends. The caller has checked that they may watch.
func (r *Relay) Serve(ctx context.Context, conn *websocket.Conn, run string, person Person) {
	ctx, cancel := context.WithCancel(ctx)
	v := &viewer{
		person: &person, conn: conn, woken: make(chan struct{}, 1), hangUp: func() {},
		messages: rate.NewLimiter(messagesPerSecond, messagesPerSecond/5), deeds: rate.NewLimiter(deedsPerSecond, deedBurst),
		pictures: true, invited: true, pictureDue: true, next: ToViewer{Welcome: &Welcome{ICEServers: r.config.ICEServers}},
	}
	// It looks after entering, so that a robot which starts meanwhile is noticed one way or the other.
	r.locked(func() { r.enter(run, v) })
	if v.look(ctx) == nil {
		v.work.Go(func() { v.follow(ctx) })
		v.work.Go(func() {
			defer cancel()
			v.read(ctx)
		})
		v.write(ctx)
	}
	r.locked(func() {
		v.gone = true
		v.room.leave(v)
	})
	cancel()
	conn.Close()
	v.work.Wait()
}

func (v *viewer) wake() {
	select {
	case v.woken <- struct{}{}:
	default:
	}
}

func (v *viewer) look(ctx context.Context) error {
	standing, err := v.person.Look(ctx)
	if err != nil {
		return err
	}
	m := v.room
	m.locked(func() {
		v.standing = standing
		if m.robot == "" && standing.Robot != "" && !standing.Finished {
			m.robot = standing.Robot
			m.sendDemand()
		}
		if m.seat.holder == v && !standing.MayControl {
			m.command(v.person, protocol.Command{Do: protocol.DoDrop})
			m.freeSeat()
		}
	})
	return nil
}

// follow keeps the viewer's standing fresh, and shows both ends that the socket is alive.
func (v *viewer) follow(ctx context.Context) {
	for ticks := time.Tick(lookInterval); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		_ = v.look(ctx)                                                                   // A database that is away ends nobody's video.
		_ = v.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(lookInterval)) // The reader hears no answer.
		v.room.locked(func() { v.stateDue = true })
		v.wake()
	}
}

// write sends the latest of everything, so that a slow viewer only misses what has been overtaken.
func (v *viewer) write(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-v.woken:
		}
		picture, message := v.due()
		_ = v.conn.SetWriteDeadline(time.Now().Add(silenceLimit)) // It never fails.
		if picture != nil && v.conn.WriteMessage(websocket.BinaryMessage, picture) != nil {
			return
		}
		if message != (ToViewer{}) && v.conn.WriteJSON(message) != nil {
			return
		}
		if message.State != nil && message.State.Ended {
			// Closing on what the viewer has sent meanwhile would reset the connection, and lose the last words.
			_ = v.conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, ""))
			select {
			case <-ctx.Done():
			case <-time.After(lookInterval):
			}
			return
		}
	}
}

func (v *viewer) due() (picture []byte, message ToViewer) {
	m := v.room
	m.mu.Lock()
	defer m.mu.Unlock()
	if v.pictureDue && m.picture != nil && (v.pictures && v.invited || m.final) {
		picture, v.pictureDue, v.invited = m.picture, false, false
	}
	message, v.next = v.next, ToViewer{}
	if v.stateDue {
		v.stateDue = false
		message.State = &State{
			Started: m.robot != "", Ended: v.standing.Finished, Viewers: len(m.viewers),
			InControl: m.seat.holder == v, MayControl: v.standing.MayControl, Control: m.control,
		}
		if m.seat.person != nil {
			message.State.Controller = m.seat.person.Name
		}
	}
	return picture, message
}

func (v *viewer) read(ctx context.Context) {
	heard := func(string) error { return v.conn.SetReadDeadline(time.Now().Add(silenceLimit)) }
	v.conn.SetPongHandler(heard)
	v.conn.SetReadLimit(maxMessageBytes)
	for v.messages.Wait(ctx) == nil && heard("") == nil {
		_, data, err := v.conn.ReadMessage()
		if err != nil {
			return
		}
		var message FromViewer
		switch {
		case json.Unmarshal(data, &message) != nil:
			v.refuse(errUnreadable)
		case message.Command != nil:
			v.refuse(v.obey(ctx, *message.Command))
		case message.Offer != nil:
			v.offered(ctx, *message.Offer)
		case message.Pictures != nil:
			v.room.locked(func() {
				v.pictures, v.pictureDue = *message.Pictures, true
				v.room.update()
			})
		case message.Next:
			v.room.locked(func() { v.invited = true })
			v.wake()
		}
	}
}

// errUnreadable stands in for the parser's words, which could quote a key.
var errUnreadable = errors.New("that message is not JSON of the right shape")

// refuse tells the viewer of an error, if there is one.
func (v *viewer) refuse(err error) {
	if err != nil {
		v.room.locked(func() { v.next.Refusal = err.Error() })
		v.wake()
	}
}
