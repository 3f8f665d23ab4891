package protocol

import (
	"bytes"
	"encoding/json"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

const writeLimit = 20 * time.Second

// Fits reports whether a message can carry a job or an event. A peer hangs up on one that is larger.
func Fits[T Job | Event](content T) bool {
	text, err := json.Marshal(content)
	return err == nil && len(text) <= MaxPayloadBytes
}

// Conn carries messages of type Out to a peer, and of type In from it. Each is one binary WebSocket message:
// a line of JSON, and then its payload, if it has one.
type Conn[In, Out any] struct {
	socket  *websocket.Conn
	writing sync.Mutex
}

// NewConn takes over a socket.
func NewConn[In, Out any](socket *websocket.Conn) *Conn[In, Out] {
	socket.SetReadLimit(MaxMessageBytes)
	return &Conn[In, Out]{socket: socket}
}

// Send may be called from any goroutine. After an error, the connection is closed.
func (c *Conn[In, Out]) Send(message Out, payload []byte) error {
	head, err := json.Marshal(message)
	if err != nil {
		return err
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	_ = c.socket.SetWriteDeadline(time.Now().Add(writeLimit)) // It never fails.
	if err = c.socket.WriteMessage(websocket.BinaryMessage, append(append(head, '\n'), payload...)); err != nil {
		c.Close()
	}
	return err
}

// Receive waits for the next message, for at most limit.
func (c *Conn[In, Out]) Receive(limit time.Duration) (message In, payload []byte, err error) {
	if err := c.socket.SetReadDeadline(time.Now().Add(limit)); err != nil {
		return message, nil, err
	}
	_, data, err := c.socket.ReadMessage()
	if err != nil {
		return message, nil, err
	}
	head, payload, _ := bytes.Cut(data, []byte("\n"))
	return message, payload, json.Unmarshal(head, &message)
}

// Close ends the connection, and any Send or Receive under way.
func (c *Conn[In, Out]) Close() { _ = c.socket.Close() }
