package api

import (
	"context"
	"fmt"

	"testhand/server/auth"
	"testhand/server/store"
	"testhand/shared/recipe"
)

// Recipe is a recipe in plain words.
type Recipe struct {
	ID      string      `json:"id"`
	Step    recipe.Step `json:"step"`
	Clause  string      `json:"clause" doc:"The part of the step that it is for."`
	Page    string      `json:"page"`
	DataRow string      `json:"data_row,omitempty"`
	Adapted bool        `json:"adapted,omitempty"`
	Actions []string    `json:"actions"`
	Checks  []string    `json:"checks"`
}

// RecipeProposal is what a person taught in a run, and waits for approval.
type RecipeProposal struct {
	ID        string   `json:"id"`
	CaseKey   string   `json:"case_key"`
	RunID     string   `json:"run_id"`
	CreatedAt int64    `json:"created_at"`
	Recipes   []Recipe `json:"recipes"`
}

// OfCaseKey names a case by its key, which may hold any character.
type OfCaseKey struct {
	InProject
	CaseKey string `query:"case_key" required:"true" maxLength:"1000"`
}

func (a *API) recipeRoutes() {
	route(a, op(auth.Viewer, "GET /api/projects/{project}/recipe-cases", "List the cases that have recipes"), func(ctx context.Context, in *struct {
		InProject
		store.Paging
	}) (store.Page[store.RecipeCount], error) {
		return a.Store.RecipeCounts(ctx, in.Project, in.Paging)
	})
	route(a, op(auth.Viewer, "GET /api/projects/{project}/recipes", "List a case's recipes"), func(ctx context.Context, in *OfCaseKey) ([]Recipe, error) {
		recipes, err := a.Store.Recipes(ctx, in.Project, in.CaseKey)
		return recipesInWords(recipes), err
	})
	command(a, op(auth.Tester, "DELETE /api/projects/{project}/recipes", "Delete a case's recipes"), func(ctx context.Context, in *struct {
		OfCaseKey
		ID string `query:"id" maxLength:"64" doc:"Only this one."`
	}) error {
		if err := a.Store.DeleteRecipes(ctx, in.Project, in.CaseKey, in.ID); err != nil {
			return err
		}
		return a.audit(ctx, in.Project, "recipe.delete", in.CaseKey, in.ID)
	})
	route(a, op(auth.Viewer, "GET /api/projects/{project}/recipe-proposals", "List proposed recipes"), func(ctx context.Context, in *struct {
		InProject
		store.Paging
		Run string `query:"run" maxLength:"64" doc:"Only this run's."`
	}) (store.Page[RecipeProposal], error) {
		proposals, err := a.Store.Proposals(ctx, in.Project, in.Run, in.Paging)
		list := store.Page[RecipeProposal]{Items: []RecipeProposal{}, Total: proposals.Total}
		for _, p := range proposals.Items {
			list.Items = append(list.Items, RecipeProposal{p.ID, p.CaseKey, p.RunID, p.CreatedAt, recipesInWords(p.Recipes)})
		}
		return list, err
	})
	command(a, op(auth.Tester, "POST /api/projects/{project}/recipe-proposals/{id}/approve", "Approve proposed recipes"), func(ctx context.Context, in *OfDocument) error {
		return a.settleProposal(ctx, in, true, "recipe.approve")
	})
	command(a, op(auth.Tester, "POST /api/projects/{project}/recipe-proposals/{id}/reject", "Reject proposed recipes"), func(ctx context.Context, in *OfDocument) error {
		return a.settleProposal(ctx, in, false, "recipe.reject")
	})
}

func (a *API) settleProposal(ctx context.Context, in *OfDocument, approved bool, action string) error {
	return a.Store.Tx(ctx, func(tx *store.Store) error {
		p, err := tx.SettleProposal(ctx, in.Project, in.ID, approved)
		if err != nil {
			return err
		}
		return tx.Audit(ctx, auth.From(ctx).Did(in.Project, action, p.CaseKey, "taught in run "+p.RunID))
	})
}

func recipesInWords(recipes []recipe.Recipe) []Recipe {
	list := make([]Recipe, len(recipes))
	for i, r := range recipes {
		list[i] = Recipe{store.RecipeID(r), r.Step, r.Clause, r.Page, r.Row, r.Adapted, inWords(r.Actions), inWords(r.Checks)}
	}
	return list
}

func inWords[T fmt.Stringer](things []T) []string {
	words := make([]string, len(things))
	for i, thing := range things {
		words[i] = thing.String()
	}
	return words
}
