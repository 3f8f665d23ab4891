package api

import (
	"context"

	"testhand/server/auth"
	"testhand/server/runs"
)

func (a *API) previewRoutes() {
	route(a, taking(maxOrderBytes, op(auth.Tester, "POST /api/projects/{project}/execution-preview", "Preview an execution")), func(ctx context.Context, in *struct {
		InProject
		Body runs.Order
	}) (runs.Preview, error) {
		return a.Runs.Preview(ctx, in.Project, in.Body)
	})
	route(a, op(auth.Viewer, "GET /api/projects/{project}/runs/{run}/script", "Get a manual run's script"), ofRun(a, a.Runs.Script))
}
