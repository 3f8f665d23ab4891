// Package live relays a run's video from its robot to its viewers, and the input of the one who is in control back.
package live

import (
	"context"
	"fmt"
	"log/slog"
	"sync"

	"github.com/pion/stun/v4"

	"testhand/shared/protocol"
)

// Settings say how robots and viewers reach the video.
type Settings struct {
	// Listen is the HOST:PORT for WebRTC, over UDP and TCP. Port 0 is any free one. The default is loopback.
	Listen string
	// PublicAddress is the HOST or HOST:PORT at which viewers reach that port, if it is not the server's own.
	PublicAddress string
	// ICEServers are for robots and viewers to use. The server contacts none.
	ICEServers []protocol.ICEServer
}

// Config is what a Relay works with.
type Config struct {
	Settings
	// Send passes a message to a robot, in order, or loses it. It must not wait.
	Send func(robot string, message protocol.ToRobot)
	Log  *slog.Logger
}

// Relay holds the runs that are being watched.
type Relay struct {
	config Config
	port   *port
	ctx    context.Context
	stop   context.CancelFunc
	work   sync.WaitGroup

	// mu guards the rooms and their viewers. Nothing waits under it, and video does not pass through it.
	mu    sync.Mutex
	rooms map[string]*room
}

// New opens the video port.
func New(config Config) (*Relay, error) {
	for _, server := range config.ICEServers {
		for _, address := range server.URLs {
			uri, err := stun.ParseURI(address)
			if err != nil {
				return nil, fmt.Errorf("the ICE server %s: write it like stun:stun.example.com:3478 or turn:relay.example.com:3478", address)
			}
			if relays := uri.Scheme == stun.SchemeTypeTURN || uri.Scheme == stun.SchemeTypeTURNS; relays && (server.Username == "" || server.Credential == "") {
				return nil, fmt.Errorf("the ICE server %s needs TESTHAND_TURN_USERNAME and TESTHAND_TURN_TOKEN", address)
			}
		}
	}
	port, err := listen(config.Settings)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	return &Relay{config: config, port: port, ctx: ctx, stop: stop, rooms: map[string]*room{}}, nil
}

// Address is the HOST:PORT that the relay listens on.
func (r *Relay) Address() string { return r.port.address }

// Close closes the port. Every Serve must have returned.
func (r *Relay) Close() error {
	r.locked(r.stop)
	r.work.Wait()
	return r.port.close()
}

func (r *Relay) locked(do func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	do()
}

// Receive takes a message from the robot that holds its run. It does not wait.
func (r *Relay) Receive(robot string, message protocol.Live, payload []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	m := r.rooms[message.Run]
	if m == nil && message.Ready {
		m = r.newRoom(message.Run) // An empty one has the right answers.
	}
	if m == nil || r.ctx.Err() != nil {
		return
	}
	m.robot = robot
	if message.Control != nil {
		m.heardControl(message.Control)
	}
	switch {
	case message.Ready:
		m.greet()
	case message.Offer != nil:
		m.dialled(*message.Offer)
	case message.Picture:
		m.show(payload, message.Final)
	}
}
