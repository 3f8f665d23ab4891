package api

import (
	"context"

	"testhand/server/auth"
	"testhand/server/store"
	"testhand/server/tasks"
	"testhand/shared/exploration"
)

// maxCommissionBytes leaves room for files in base64, and for some that are too large to be told so by name.
const maxCommissionBytes = 2 * exploration.MaxAttachedBytes

// TestMailbox is where the mail of apps under test is received.
type TestMailbox struct {
	On bool `json:"on" doc:"<<mailbox>> has a value."`
}

func (a *API) exploringRoutes() {
	route(a, op(auth.SignedIn, "GET /api/mailbox", "Get the test mailbox"), func(context.Context, *nothing) (TestMailbox, error) {
		return TestMailbox{a.Mailbox}, nil
	})
	route(a, taking(maxCommissionBytes, op(auth.Tester, "POST /api/projects/{project}/explorations", "Start an exploration")), a.explore)
	route(a, op(auth.Viewer, "GET"+oneTask+"/exploration", "Get a task's exploration"), ofTask(a, func(ctx context.Context, t store.Task, _ *InTask) (tasks.Exploration, error) {
		return a.Tasks.Exploration(ctx, t)
	}))
}

func (a *API) explore(ctx context.Context, in *withBody[tasks.Commission]) (t store.Task, err error) {
	if err := a.checkSettings(ctx, in.Project, &in.Body.Settings); err != nil {
		return t, err
	}
	if t, err = a.Tasks.Explore(ctx, in.Project, in.Body, person(ctx)); err != nil {
		return t, err
	}
	return t, a.audit(ctx, in.Project, "exploration.start", t.Name, "")
}
