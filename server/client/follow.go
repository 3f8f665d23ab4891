package client

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"testhand/server/refusal"
	"testhand/server/runs"
	"testhand/server/store"
)

const (
	// outage is how long a server may be away before Follow gives up.
	outage = 5 * time.Minute
	// quiet is after how long without an update the state is read again, in case one was lost.
	quiet      = 5 * time.Second
	runsInPage = 5000
)

// Follower hears how an execution goes.
type Follower struct {
	// Run is called with a run's state, perhaps more than once with the same. If it fails, it is called again.
	Run func(store.Run) error
	// Update, if set, hears each update first.
	Update func(runs.Update)
}

// Follow returns an execution once it has finished and the follower has had each of its runs as finished.
// It rides out a restart of the server.
func (c *Client) Follow(ctx context.Context, project, execution string, follower Follower) (store.Execution, error) {
	f := following{Client: c, Follower: follower, project: project, id: execution, heard: time.Now()}
	for {
		e, err := f.once(ctx)
		refused, isRefusal := errors.AsType[*refusal.Error](err)
		if err == nil || isRefusal && refused.Status < http.StatusInternalServerError && refused.Status != http.StatusTooManyRequests || time.Since(f.heard) > outage {
			return e, err
		}
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return e, ctx.Err()
		}
	}
}

// Execution reads an execution and then all its runs, so that if it has finished, so have they.
func (c *Client) Execution(ctx context.Context, project, id string) (e store.Execution, all []store.Run, err error) {
	path := project + "/executions/" + id
	e, err = Call[store.Execution](ctx, c, http.MethodGet, path, nil)
	for offset := 0; offset < e.Total && err == nil; offset += runsInPage {
		var page store.Page[store.Run]
		page, err = Call[store.Page[store.Run]](ctx, c, http.MethodGet, fmt.Sprintf("%s/runs?offset=%d&limit=%d", path, offset, runsInPage), nil)
		all = append(all, page.Items...)
	}
	return e, all, err
}

type following struct {
	*Client
	Follower
	project, id string
	heard       time.Time
}

func (f *following) once(ctx context.Context) (store.Execution, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	updates := f.subscribe(ctx)
	for {
		e, err := f.read(ctx)
		if err != nil || e.State == store.Finished {
			return e, err
		}
		if err := f.listen(ctx, updates); err != nil {
			return e, err
		}
	}
}

// subscribe returns a channel that is closed when the connection breaks. Behind a proxy that passes no WebSocket
// it is closed at once, and following becomes polling.
func (f *following) subscribe(ctx context.Context) <-chan runs.Update {
	updates := make(chan runs.Update, 64)
	address := "ws" + strings.TrimPrefix(f.base, "http") + f.project + "/events?execution=" + f.id
	socket, _, err := websocket.DefaultDialer.DialContext(ctx, address, f.header()) //nolint:bodyclose // The dialer has read it.
	if err != nil {
		close(updates)
		return updates
	}
	context.AfterFunc(ctx, func() { socket.Close() })
	go func() {
		defer close(updates)
		for {
			var update runs.Update
			if socket.ReadJSON(&update) != nil {
				return
			}
			select {
			case updates <- update:
			case <-ctx.Done():
			}
		}
	}()
	return updates
}

// listen returns nil when it is time to read the state again.
func (f *following) listen(ctx context.Context, updates <-chan runs.Update) error {
	for {
		select {
		case <-time.After(quiet):
			return nil
		case <-ctx.Done():
			return ctx.Err()
		case update, open := <-updates:
			if f.heard = time.Now(); !open {
				return errors.New("the connection to the server broke")
			}
			if f.Update != nil {
				f.Update(update)
			}
			if err := f.each(update.Runs); err != nil || update.Reload || update.Execution != nil && update.Execution.State == store.Finished {
				return err
			}
		}
	}
}

func (f *following) read(ctx context.Context) (store.Execution, error) {
	e, all, err := f.Execution(ctx, f.project, f.id)
	if err == nil {
		err = f.each(all)
	}
	if err == nil {
		f.heard = time.Now()
	}
	return e, err
}

func (f *following) each(changed []store.Run) error {
	for _, r := range changed {
		if err := f.Run(r); err != nil {
			return err
		}
	}
	return nil
}
