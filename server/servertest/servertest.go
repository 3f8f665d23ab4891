// Package servertest starts a real server on loopback for a test, and calls its API.
package servertest

import (
	"crypto/rand"
	"log/slog"
	"net/http/httptest"
	"testing"

	"testhand/server"
	"testhand/server/auth"
	"testhand/server/store"
	"testhand/shared/services"
)

// Server is a running server, with one project.
type Server struct {
	*server.Server
	Config server.Config
	URL    string
	// Project is the ID of the first project.
	Project string
	// Admin is an administrator of the site.
	Admin      *Client
	RobotToken string

	t    testing.TB
	stop func()
}

// Option changes a server's settings.
type Option func(testing.TB, *server.Config)

// With changes any setting.
func With(change func(*server.Config)) Option {
	return func(_ testing.TB, config *server.Config) { change(config) }
}

// Postgres is an Option that gives the server a PostgreSQL database of its own.
func Postgres(t testing.TB, config *server.Config) { config.Database = services.Postgres(t) }

// OnBoth runs a test with a server on SQLite, and with one on PostgreSQL.
func OnBoth(t *testing.T, test func(*testing.T, *Server), options ...Option) {
	t.Run("SQLite", func(t *testing.T) { test(t, Start(t, options...)) })
	t.Run("PostgreSQL", func(t *testing.T) { test(t, Start(t, append([]Option{Postgres}, options...)...)) })
}

// Start starts a server that stops with the test.
func Start(t testing.TB, options ...Option) *Server {
	t.Helper()
	config := server.Config{Dir: t.TempDir(), AdminToken: rand.Text(), RobotToken: rand.Text(), Log: slog.New(slog.NewTextHandler(t.Output(), nil))}
	for _, option := range options {
		option(t, &config)
	}
	opened, err := server.Open(t.Context(), config)
	must(t, err)
	listening := httptest.NewServer(opened.Handler())
	s := &Server{Server: opened, Config: config, URL: listening.URL, RobotToken: config.RobotToken, t: t}
	s.stop = func() {
		listening.Close()
		must(t, opened.Close())
	}
	t.Cleanup(s.Stop)
	s.Admin = s.Client(config.AdminToken)
	if admin, err := s.Auth.Identify(t.Context(), store.APIToken, config.AdminToken); err == nil {
		projects, err := s.Store.ProjectsOf(t.Context(), admin.UserID)
		must(t, err)
		if s.Admin.UserID = admin.UserID; len(projects) > 0 {
			s.Project = projects[0].ID
		}
	}
	return s
}

// Stop stops the server before the test ends.
func (s *Server) Stop() { s.stop() }

// NewProject adds a project, and returns its ID.
func (s *Server) NewProject(name string) string {
	s.t.Helper()
	project, err := s.Store.CreateProject(s.t.Context(), name)
	must(s.t, err)
	return project.ID
}

// User adds a user with a role in a project, and an API token.
func (s *Server) User(project string, role store.Role) *Client {
	s.t.Helper()
	ctx := s.t.Context()
	user, err := s.Store.CreateUser(ctx, store.NewID()+"@example.com", "A "+string(role), false)
	must(s.t, err)
	must(s.t, s.Store.SetMember(ctx, project, user.ID, role))
	_, secret, err := auth.Issue(ctx, s.Store, store.Token{Kind: store.APIToken, Name: "test", UserID: user.ID})
	must(s.t, err)
	client := s.Client(secret)
	client.UserID = user.ID
	return client
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
