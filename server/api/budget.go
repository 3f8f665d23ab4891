package api

import (
	"context"
	"fmt"

	"testhand/server/auth"
	"testhand/server/store"
)

func (a *API) budgetRoutes() {
	const path = " /api/projects/{project}/budget"
	route(a, op(auth.Viewer, "GET"+path, "Get a project's token budget"), func(ctx context.Context, in *InProject) (store.Budget, error) {
		return a.Store.Budget(ctx, in.Project)
	})
	command(a, op(auth.Administrator, "PUT"+path, "Set a project's token budget"), func(ctx context.Context, in *withBody[store.Budget]) error {
		if _, err := a.Store.Project(ctx, in.Project); err != nil {
			return err
		}
		if err := a.Store.SetBudget(ctx, in.Project, in.Body.MonthlyTokens); err != nil {
			return err
		}
		return a.audit(ctx, in.Project, "budget.update", fmt.Sprint(in.Body.MonthlyTokens, " tokens a month"), "")
	})
}
