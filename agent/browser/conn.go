package browser

import (
	"context"
	"errors"
	"sync"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// conn speaks the protocol over chromedp's pipe. It adds the two things that chromedp's own client lacks:
// commands that go out in order without waiting, and sessions that the browser attaches by itself.
type conn struct {
	pipe *chromedp.PipeConn
	// closed is closed once the browser is gone.
	closed chan struct{}

	mu      sync.Mutex
	lastID  int64
	waiting map[int64]func(*cdproto.Message)
}

// call is a command that has been sent.
type call[R any] struct {
	conn    *conn
	id      int64
	session target.SessionID
	reply   chan *cdproto.Message
}

// read delivers replies and events until the browser is gone. Handlers may send, but never wait.
func (c *conn) read(handle func(*cdproto.Message)) {
	defer close(c.closed)
	for {
		message := new(cdproto.Message)
		if c.pipe.Read(context.Background(), message) != nil {
			return
		}
		if message.ID == 0 {
			handle(message)
		} else if reply := c.forget(message.ID); reply != nil {
			reply(message)
		}
	}
}

func (c *conn) forget(id int64) func(*cdproto.Message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	reply := c.waiting[id]
	delete(c.waiting, id)
	return reply
}

func (c *conn) write(session target.SessionID, method string, params any, reply func(*cdproto.Message)) int64 {
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	if reply != nil {
		c.waiting[id] = reply
	}
	c.mu.Unlock()
	body, err := jsonv2.Marshal(params, chromedp.DefaultMarshalOptions)
	if err == nil {
		err = c.pipe.Write(context.Background(), &cdproto.Message{ID: id, SessionID: session, Method: cdproto.MethodType(method), Params: body})
	}
	if err != nil {
		c.pipe.Close() // No reply will come, and closing ends every wait.
	}
	return id
}

// send sends a command whose reply will be awaited.
func send[P, R any](c *conn, session target.SessionID, command cdp.Command[P, R], params P) call[R] {
	reply := make(chan *cdproto.Message, 1)
	return call[R]{c, c.write(session, command.Method, params, func(m *cdproto.Message) { reply <- m }), session, reply}
}

// post sends a command whose reply does not matter.
func post[P, R any](c *conn, session target.SessionID, command cdp.Command[P, R], params P) {
	c.write(session, command.Method, params, nil)
}

// wait returns the reply, or errWoken if woken is closed first. Only after errWoken may it be called again.
func (c call[R]) wait(ctx context.Context, woken <-chan struct{}) (result R, err error) {
	select {
	case message := <-c.reply:
		if message.Error != nil {
			return result, message.Error
		}
		return result, decode(message.Result, &result)
	case <-woken:
		return result, errWoken
	case <-c.conn.closed:
		return result, ErrCrashed
	case <-ctx.Done():
		c.abandon()
		return result, context.Cause(ctx)
	}
}

func (c call[R]) abandon() { c.conn.forget(c.id) }

func decode(data []byte, into any) error {
	return jsonv2.Unmarshal(data, into, chromedp.DefaultUnmarshalOptions)
}

// isRefusal reports whether the browser answered a command with an error.
func isRefusal(err error) bool {
	_, refused := errors.AsType[*cdproto.Error](err)
	return refused
}
