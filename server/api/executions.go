package api

import (
	"context"
	"fmt"

	"testhand/server/auth"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/run"
)

const maxOrderBytes = 64 << 20

// InExecution is embedded in the input of the routes of one execution.
type InExecution struct {
	InProject
	Execution string `path:"execution" maxLength:"64"`
}

func person(ctx context.Context) runs.Person {
	return runs.Person{ID: auth.From(ctx).UserID, Name: auth.From(ctx).Name}
}

func (a *API) executionRoutes() {
	const executions, execution = "/api/projects/{project}/executions", "/api/projects/{project}/executions/{execution}"
	route(a, op(auth.Viewer, "GET "+executions, "List executions"), a.listExecutions)
	route(a, taking(maxOrderBytes, op(auth.Tester, "POST "+executions, "Create an execution")), a.createExecution)
	route(a, op(auth.Viewer, "GET "+execution, "Get an execution"), a.execution)
	route(a, op(auth.Viewer, "GET "+execution+"/settings", "Get an execution's settings"), a.executionSettings)
	route(a, op(auth.Viewer, "GET "+execution+"/runs", "List an execution's runs"), a.executionRuns)
	handle(a, givingFile(op(auth.Viewer, "GET "+execution+"/report", "Download an execution's report")), a.executionReport)
	route(a, op(auth.Tester, "POST "+execution+"/start", "Start a pending execution"), a.startExecution)
	route(a, op(auth.Tester, "POST "+execution+"/cancel", "Cancel an execution"), a.cancelExecution)
	route(a, op(auth.Tester, "POST "+execution+"/retry", "Run an execution's failures, or all its cases, again"), a.retryExecution)
	a.runRoutes()
	a.previewRoutes()
	a.eventRoutes()
	a.robotRoutes()
	a.scheduleRoutes()
	a.budgetRoutes()
	a.metricsRoute()
}

func (a *API) listExecutions(ctx context.Context, in *struct {
	InProject
	store.Paging
	State store.State `query:"state" enum:"pending,running,finished"`
}) (store.Page[store.Execution], error) {
	return a.Store.Executions(ctx, in.Project, in.State, in.Paging)
}

func (a *API) createExecution(ctx context.Context, in *withBody[runs.Order]) (store.Execution, error) {
	if err := a.checkSettings(ctx, in.Project, &in.Body.Settings); err != nil {
		return store.Execution{}, err
	}
	return a.Runs.Create(ctx, in.Project, in.Body, person(ctx))
}

func (a *API) execution(ctx context.Context, in *InExecution) (store.Execution, error) {
	return a.Store.Execution(ctx, in.Project, in.Execution)
}

func (a *API) executionSettings(ctx context.Context, in *InExecution) (run.Settings, error) {
	if _, err := a.execution(ctx, in); err != nil {
		return run.Settings{}, err
	}
	plan, err := a.Store.Plan(ctx, in.Execution)
	return plan.Settings, err
}

func (a *API) executionRuns(ctx context.Context, in *struct {
	InExecution
	store.Paging
}) (page store.Page[store.Run], err error) {
	if _, err := a.execution(ctx, &in.InExecution); err != nil {
		return page, err
	}
	if page, err = a.Store.RunsOfExecution(ctx, in.Project, in.Execution, in.Paging); err != nil {
		return page, err
	}
	return page, a.Runs.Explain(ctx, in.Project, page.Items)
}

func (a *API) startExecution(ctx context.Context, in *InExecution) (store.Execution, error) {
	e, err := a.execution(ctx, in)
	if err != nil {
		return e, err
	}
	return a.Runs.Start(ctx, e, person(ctx))
}

func (a *API) cancelExecution(ctx context.Context, in *InExecution) (store.Execution, error) {
	e, err := a.Runs.Cancel(ctx, in.Project, in.Execution, "", auth.From(ctx).Name)
	if err != nil {
		return e, err
	}
	return e, a.audit(ctx, in.Project, "execution.cancel", fmt.Sprintf("#%d %s", e.Number, e.Name), "")
}

func (a *API) retryExecution(ctx context.Context, in *struct {
	InExecution
	All bool `query:"all" doc:"Run every case again, not only those that did not pass."`
}) (store.Execution, error) {
	e, err := a.execution(ctx, &in.InExecution)
	if err != nil {
		return e, err
	}
	return a.Runs.Retry(ctx, e, runs.Again{All: in.All}, person(ctx))
}
