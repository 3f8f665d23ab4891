package tasks

import (
	"cmp"
	"context"
	"slices"

	"testhand/server/refusal"
	"testhand/server/runs"
	"testhand/server/store"
)

// Filing is what a person may change of a case as they accept it.
type Filing struct {
	Title  string `json:"title,omitempty" maxLength:"1000"`
	Folder string `json:"folder,omitempty" maxLength:"500"`
}

// Proposed returns a case that a task has handed in, by its number.
func (s *Service) Proposed(ctx context.Context, t store.Task, number int) (store.TaskCase, error) {
	cases, err := s.Store.TaskCases(ctx, t.ID)
	if err != nil {
		return store.TaskCase{}, err
	} else if number < 1 || number > len(cases) {
		return store.TaskCase{}, refusal.NotFound("case")
	}
	return cases[number-1], nil
}

// Accept saves a case of a task in review as an ordinary one, with its recipes. With its last case the task is done.
func (s *Service) Accept(ctx context.Context, seen store.Task, proposed store.TaskCase, filing Filing, by runs.Person) (saved store.Case, err error) {
	_, err = s.change(ctx, seen.ProjectID, seen.ID, func(tx *store.Store, t *store.Task) error {
		cases, err := tx.TaskCases(ctx, t.ID)
		switch {
		case err != nil:
			return err
		case t.RunID == seen.RunID && slices.ContainsFunc(cases, func(c store.TaskCase) bool { return c.Number == proposed.Number && c.CaseID != "" }):
			return refusal.Conflict("", "This case has already been saved.")
		case t.RunID != seen.RunID || t.Status != store.TaskReview:
			return refusal.Conflict("", "The task is not in review.")
		}
		proposed.Case.Title, proposed.Case.Folder = cmp.Or(filing.Title, proposed.Case.Title), cmp.Or(filing.Folder, proposed.Case.Folder)
		proposed.Case.ID = ""
		if saved, err = saveCase(ctx, tx, *t, proposed, by.ID); err != nil {
			return err
		}
		t.Latest = "Saved as " + saved.Case.ID
		if !slices.ContainsFunc(cases, func(c store.TaskCase) bool { return c.CaseID == "" && c.Number != proposed.Number }) {
			settle(t, store.TaskDone, "")
		}
		return nil
	})
	return saved, err
}

// saveCase saves a locked task's case in a user's name.
func saveCase(ctx context.Context, tx *store.Store, t store.Task, c store.TaskCase, user string) (store.Case, error) {
	saved, err := tx.SaveCase(ctx, t.ProjectID, user, store.Case{CaseContent: store.CaseContent{Case: c.Case}}, "Built by an agent")
	if err == nil && len(c.Recipes) > 0 {
		err = tx.AddRecipes(ctx, t.ProjectID, saved.Case.ID, nil, c.Recipes)
	}
	if err != nil {
		return saved, err
	}
	c.CaseID, c.Case = saved.ID, saved.Case
	return saved, tx.SaveTaskCase(ctx, t.ID, c)
}
