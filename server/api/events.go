package api

import (
	"context"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gorilla/websocket"

	"testhand/server/auth"
	"testhand/server/runs"
)

const (
	// pulse is how often an idle client gets an update of no execution, by which it knows that the connection lives.
	pulse      = 15 * time.Second
	writeLimit = 20 * time.Second
)

func (a *API) eventRoutes() {
	events := op(auth.Viewer, "GET /api/projects/{project}/events", "Follow a project's executions")
	events.Description = "A WebSocket. Each message is a RunsUpdate. Open it before reading the state, and read that again when it breaks."
	message := a.huma.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[runs.Update](), true, "")
	events.Responses = map[string]*huma.Response{"101": {Description: "The messages.", Content: map[string]*huma.MediaType{"application/json": {Schema: message}}}}
	socket(a, events, func(ctx context.Context, in *struct {
		InProject
		Execution string `query:"execution" maxLength:"64" doc:"Only this one."`
	}) (talk, error) {
		// Before the upgrade, so that a client whose socket is open misses nothing.
		updates, stop := a.Runs.Subscribe(in.Project)
		context.AfterFunc(ctx, stop)
		return func(ctx context.Context, conn *websocket.Conn) {
			a.stream(ctx, conn, in.Project, in.Execution, updates)
		}, nil
	})
}

func (a *API) stream(ctx context.Context, conn *websocket.Conn, project, only string, updates <-chan runs.Update) {
	gone := make(chan struct{})
	go func() {
		defer close(gone)
		for _, _, err := conn.NextReader(); err == nil; _, _, err = conn.NextReader() { //nolint:revive // Reading is how a close is noticed.
		}
	}()
	for pulses := time.Tick(pulse); ; {
		update, open := runs.Update{}, true
		select {
		case <-gone:
			return
		case <-pulses:
		case update, open = <-updates:
			if open && only != "" && update.ExecutionID != only {
				continue
			}
		}
		update.Runs = append(update.Runs[:0:0], update.Runs...) // Other subscribers have the same.
		if !open || a.Runs.Explain(ctx, project, update.Runs) != nil || conn.SetWriteDeadline(time.Now().Add(writeLimit)) != nil || conn.WriteJSON(update) != nil {
			return
		}
	}
}
