package api

import (
	"context"
	"fmt"
	"slices"

	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/testcase"
)

// EditedStep names the step of a run whose proposed edit is accepted.
type EditedStep struct {
	Step int `json:"step" minimum:"1" doc:"Its number, from 1."`
}

func (a *API) acceptEdit(ctx context.Context, project, runID string, step int) (c store.Case, err error) {
	r, err := a.Store.Run(ctx, project, runID)
	if err != nil {
		return c, err
	} else if r.CaseID == "" {
		return c, refusal.Conflict("", "This run's case came from a file. Change the step there.")
	}
	result, err := a.Store.RunResult(ctx, runID)
	if err != nil && !refusal.IsNotFound(err) {
		return c, err
	}
	frozen, err := a.Store.RunCase(ctx, runID)
	if err != nil {
		return c, err
	}
	ran := frozen.Unpack().Steps
	if step >= min(len(result.Steps), len(ran)) || result.Steps[step].ProposedEdit == "" {
		return c, refusal.Invalid("step", "The run proposes no edit for step %d.", step+1)
	}
	if c, err = a.Store.Case(ctx, project, r.CaseID); err != nil {
		return c, err
	}
	was, edit := ran[step], result.Steps[step].ProposedEdit
	switch steps := c.Case.Steps; {
	case len(was.Called) > 0:
		return c, refusal.Conflict("step", "The edit is for the component that step %d calls. Change the step there.", step+1)
	case c.Deleted || step >= len(steps) || steps[step].Action != was.Action || steps[step].Expected != was.Expected || steps[step].Data != was.Data:
		return c, refusal.Conflict("step", "Step %d has changed since this run. Open the case, and edit it there.", step+1)
	case !slices.Equal(testcase.Placeholders(edit), testcase.Placeholders(was.Action)):
		// The edit holds the app's words, which must not come to name a credential.
		return c, refusal.Conflict("step", "The edit would change the placeholders of step %d. Open the case, and edit it there.", step+1)
	}
	c.Case.Steps[step].Action = edit
	return a.saveCase(ctx, project, c, fmt.Sprintf("Accepted the proposed edit of step %d", step+1))
}
