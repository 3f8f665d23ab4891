package api

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gorilla/websocket"

	"testhand/server/auth"
	"testhand/server/refusal"
)

const (
	socketReadLimit = 64 << 10
	recheckInterval = 5 * time.Second
	// maxUserSockets is how many WebSockets one user may have open at one server.
	maxUserSockets = 200
)

// talk has a WebSocket until it returns. When the server closes, or the caller loses the route's need,
// ctx ends and conn is closed.
type talk func(ctx context.Context, conn *websocket.Conn)

// socket adds a WebSocket route. Its handler refuses the request, or says how to talk after the upgrade.
func socket[I any](a *API, operation huma.Operation, handler func(context.Context, *I) (talk, error)) {
	operation.DefaultStatus = http.StatusSwitchingProtocols
	operation.Middlewares = append(operation.Middlewares, a.sameOrigin)
	handle(a, operation, func(ctx context.Context, in *I) (*huma.StreamResponse, error) {
		converse, err := handler(ctx, in)
		return &huma.StreamResponse{Body: func(c huma.Context) { a.upgrade(c, converse) }}, err
	})
}

// sameOrigin keeps other sites' pages from opening a WebSocket with a visitor's cookie. Programs send no origin.
func (a *API) sameOrigin(ctx huma.Context, next func(huma.Context)) {
	origin := ctx.Header("Origin")
	if from, err := url.Parse(origin); origin == "" || origin == a.PublicURL || err == nil && strings.EqualFold(from.Host, ctx.Host()) {
		next(ctx)
		return
	}
	_ = huma.WriteErr(a.huma, ctx, http.StatusForbidden, "A page of another site may not open this WebSocket.") // The caller has gone.
}

func (a *API) upgrade(c huma.Context, converse talk) {
	ctx, cancel := context.WithCancel(c.Context())
	defer cancel()
	refuse := func(_ http.ResponseWriter, _ *http.Request, status int, reason error) {
		_ = huma.WriteErr(a.huma, c, status, reason.Error()) // The caller has gone.
	}
	leave, admitted := a.sockets.enter(auth.From(ctx).UserID, cancel)
	if !admitted {
		refuse(nil, nil, http.StatusTooManyRequests, errors.New("too many WebSockets are open: close some tabs"))
		return
	}
	defer leave()
	request := humagin.Unwrap(c)
	upgrader := websocket.Upgrader{Error: refuse, CheckOrigin: func(*http.Request) bool { return true }} // sameOrigin has.
	conn, err := upgrader.Upgrade(request.Writer, request.Request, nil)
	if err != nil {
		return
	}
	conn.SetReadLimit(socketReadLimit)
	var watching sync.WaitGroup
	defer watching.Wait()
	defer cancel()
	watching.Go(func() {
		defer conn.Close()
		defer cancel()
		a.whileAllowed(ctx, c.Param("project"), needOf(c.Operation()))
	})
	converse(ctx, conn)
}

// whileAllowed returns when ctx ends or its caller is refused. A database that is away refuses nobody.
func (a *API) whileAllowed(ctx context.Context, project string, need auth.Need) {
	for ticks := time.Tick(recheckInterval); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			if _, refused := errors.AsType[*refusal.Error](a.Auth.Check(ctx, auth.From(ctx), project, need)); refused {
				return
			}
		}
	}
}

// openSockets knows the WebSockets, which net/http forgets once they are upgraded.
type openSockets struct {
	mutex   sync.Mutex
	cancels map[*context.CancelFunc]struct{}
	ofUser  map[string]int
	closed  bool
	open    sync.WaitGroup
}

func (s *openSockets) enter(user string, cancel context.CancelFunc) (leave func(), admitted bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.closed || s.ofUser[user] >= maxUserSockets {
		return nil, false
	}
	if s.cancels == nil {
		s.cancels, s.ofUser = map[*context.CancelFunc]struct{}{}, map[string]int{}
	}
	s.cancels[&cancel] = struct{}{}
	s.ofUser[user]++
	s.open.Add(1)
	return func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		delete(s.cancels, &cancel)
		s.ofUser[user]--
		s.open.Done()
	}, true
}

// Close ends the WebSockets, and waits for their handlers.
func (a *API) Close() {
	s := &a.sockets
	s.mutex.Lock()
	s.closed = true
	for cancel := range s.cancels {
		(*cancel)()
	}
	s.mutex.Unlock()
	s.open.Wait()
}
