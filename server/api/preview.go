package api

import (
	"context"

	"testhand/server/auth"
	"testhand/server/runs"
	"testhand/server/store"
)

const maxSelectionBytes = 2 << 20

func (a *API) previewRoutes() {
	route(a, taking(maxOrderBytes, op(auth.Tester, "POST /api/projects/{project}/execution-preview", "Preview an execution")), func(ctx context.Context, in *withBody[runs.Order]) (runs.Preview, error) {
		return a.Runs.Preview(ctx, in.Project, in.Body)
	})
	route(a, taking(maxSelectionBytes, op(auth.Viewer, "POST /api/projects/{project}/selected-cases", "List the cases of a selection")), func(ctx context.Context, in *struct {
		InProject
		store.Paging
		Body store.Selection
	}) (store.Page[store.CaseSummary], error) {
		return a.Store.ListSelected(ctx, in.Project, in.Body, in.Paging)
	})
	route(a, op(auth.Viewer, "GET /api/projects/{project}/runs/{run}/script", "Get a manual run's script"), ofRun(a, a.Runs.Script))
}
