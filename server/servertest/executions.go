package servertest

import (
	"log/slog"
	"net/http"
	"testing"

	"testhand/server"
	"testhand/server/client"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/testcase"
)

// Restart stops the server, and starts another on its data.
func (s *Server) Restart() *Server {
	s.t.Helper()
	s.Stop()
	return s.Twin()
}

// Twin starts another server with the same settings and data.
func (s *Server) Twin() *Server {
	s.t.Helper()
	twin := Start(s.t, With(func(config *server.Config) { *config = s.Config }))
	twin.Project = s.Project
	return twin
}

// Case stores a case, with two steps if it has none, and returns its ID.
func (s *Server) Case(content store.CaseContent) string {
	s.t.Helper()
	if content.Case.Steps == nil {
		content.Case.Steps = []testcase.Step{{Action: "Open the app"}, {Action: `Click "Buy"`, Expected: `"Thanks" is shown`}}
	}
	stored, err := s.Store.SaveCase(s.t.Context(), s.Project, s.Admin.UserID, store.Case{CaseContent: content}, "Created")
	must(s.t, err)
	return stored.ID
}

// Execute creates an execution.
func (c *Client) Execute(order runs.Order) store.Execution {
	c.server.t.Helper()
	return Call[store.Execution](c, http.MethodPost, "/api/projects/{project}/executions", order)
}

// Runs lists an execution's runs as they are now.
func (c *Client) Runs(e store.Execution) []store.Run {
	c.server.t.Helper()
	return Call[store.Page[store.Run]](c, http.MethodGet, "/api/projects/"+e.ProjectID+"/executions/"+e.ID+"/runs?limit=5000", nil).Items
}

// Trace returns a run's trace as it is now.
func (c *Client) Trace(id string) runs.Trace {
	c.server.t.Helper()
	return Call[runs.Trace](c, http.MethodGet, "/api/projects/{project}/runs/"+id, nil)
}

// Await returns an execution once it has finished.
func (c *Client) Await(e store.Execution) store.Execution {
	t := c.server.t
	t.Helper()
	api, err := client.New(c.server.URL, c.Token)
	must(t, err)
	e, err = api.Follow(t.Context(), "/api/projects/"+e.ProjectID, e.ID, client.Follower{Run: func(store.Run) error { return nil }})
	must(t, err)
	return e
}

// Quiet is an Option that logs only warnings and errors.
func Quiet(t testing.TB, config *server.Config) {
	config.Log = slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
}
