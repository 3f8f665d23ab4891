package api_test

import (
	"reflect"
	"testing"

	"testhand/server"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/services"
	"testhand/shared/testcase"
)

const libraryPath = "/api/projects/{project}"

// library is a project of a real server, as a tester sees it.
type library struct {
	*servertest.Client
	server *servertest.Server
	t      testing.TB
}

func openLibrary(t testing.TB, database string) library {
	s := servertest.Start(t, servertest.With(func(config *server.Config) {
		if database == "PostgreSQL" {
			config.Database = services.Postgres(t)
		}
	}))
	return library{s.User(s.Project, store.Tester), s, t}
}

func inEachLibrary(t *testing.T, test func(*testing.T, library)) {
	t.Parallel()
	for _, database := range []string{"SQLite", "PostgreSQL"} {
		t.Run(database, func(t *testing.T) { test(t, openLibrary(t, database)) })
	}
}

func (l library) equal(what string, got, want any) {
	l.t.Helper()
	if !reflect.DeepEqual(got, want) {
		l.t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func (l library) ok(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

func (library) draft(title string, actions ...string) store.CaseContent {
	c := testcase.Case{Title: title, Steps: []testcase.Step{}}
	for _, action := range actions {
		c.Steps = append(c.Steps, testcase.Step{Action: action, Expected: `"Done" is shown`})
	}
	return store.CaseContent{Case: c}
}

func (l library) add(content store.CaseContent, edits ...func(*testcase.Case)) store.Case {
	l.t.Helper()
	for _, edit := range edits {
		edit(&content.Case)
	}
	return servertest.Call[store.Case](l.Client, "POST", libraryPath+"/cases", content)
}

func (l library) get(id string) store.Case {
	l.t.Helper()
	return servertest.Call[store.Case](l.Client, "GET", libraryPath+"/cases/"+id, nil)
}

func (l library) list(query string) store.Page[store.CaseSummary] {
	l.t.Helper()
	return servertest.Call[store.Page[store.CaseSummary]](l.Client, "GET", libraryPath+"/cases?"+query, nil)
}

// listed gives the titles of a list, with a space after each.
func (l library) listed(query string) (titles string) {
	l.t.Helper()
	for _, c := range l.list(query).Items {
		titles += c.Title + " "
	}
	return titles
}

// loseCredentials takes the project's credential folder from its testers.
func (l library) loseCredentials() {
	project, err := l.server.Store.Project(l.t.Context(), l.server.Project)
	l.ok(err)
	l.ok(l.server.Store.SetCredentialFolder(l.t.Context(), store.CredentialFolder{Name: project.Settings.CredentialFolder}))
}

// finish stores a finished run of a case, and returns its ID.
func (l library) finish(c store.Case, ending store.Ending, trace ...run.Step) string {
	l.t.Helper()
	ctx := l.t.Context()
	e := store.Execution{ID: store.NewID(), ProjectID: l.server.Project, State: store.Finished, Total: 1}
	r := store.Run{ID: store.NewID(), ProjectID: e.ProjectID, ExecutionID: e.ID, CaseID: c.ID, CaseVersion: c.Version, Type: store.Autonomous, State: store.Pending}
	l.ok(l.server.Store.Tx(ctx, func(tx *store.Store) error {
		l.ok(tx.AddExecution(ctx, &e, store.Plan{}))
		l.ok(tx.AddRuns(ctx, []store.NewRun{{Run: r, Case: protocol.Pack(c.Case)}}))
		_, err := tx.FinishRun(ctx, r, ending)
		l.ok(err)
		l.ok(tx.AddRunResult(ctx, r.ID, run.Run{Steps: trace}))
		return tx.CountRun(ctx, r.ID)
	}))
	for now := store.Now(); store.Now() == now; { //nolint:revive // The next run must finish in another millisecond.
	}
	return r.ID
}
