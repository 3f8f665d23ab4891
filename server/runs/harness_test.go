package runs_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"testhand/server"
	"testhand/server/runs"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/services"
	"testhand/shared/testcase"
)

const project = "/api/projects/{project}"

var (
	withPostgres = func(t testing.TB, c *server.Config) { c.Database = services.Postgres(t) }
	withRedis    = func(t testing.TB, c *server.Config) { c.Redis = services.Redis(t).URL }
	shortLease   = servertest.With(func(c *server.Config) { c.Lease = 2 * time.Second })
)

// each runs a test with no settings, and with PostgreSQL and Redis.
func each(t *testing.T, test func(*testing.T, *servertest.Server), options ...servertest.Option) {
	t.Parallel()
	t.Run("alone", func(t *testing.T) { t.Parallel(); test(t, servertest.Start(t, options...)) })
	t.Run("postgres and redis", func(t *testing.T) {
		t.Parallel()
		test(t, servertest.Start(t, append([]servertest.Option{withPostgres, withRedis}, options...)...))
	})
}

// order stores cases called A, B and so on, with these locks.
func order(s *servertest.Server, parallel int, locks ...string) runs.Order {
	selection := &store.Selection{}
	for i, lock := range locks {
		selection.Cases = append(selection.Cases, s.Case(store.CaseContent{Lock: lock, Case: testcase.Case{Title: string(rune('A' + i))}}))
	}
	return runs.Order{Selection: selection, Parallel: parallel}
}

func post(s *servertest.Server, path string) { s.Admin.Must(http.MethodPost, project+path, nil) }

// expectRuns compares each run's verdict or else its state, with what it waits for.
func expectRuns(t *testing.T, s *servertest.Server, e store.Execution, want ...string) {
	t.Helper()
	var got []string
	for _, r := range s.Admin.Runs(e) {
		switch {
		case r.State == store.Finished:
			got = append(got, string(r.Verdict))
		case r.Waiting != "":
			got = append(got, r.Waiting)
		default:
			got = append(got, string(r.State))
		}
	}
	expect(t, fmt.Sprintf("%q", got), fmt.Sprintf("%q", want))
}

func expect[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
