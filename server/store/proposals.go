package store

import (
	"context"
	"encoding/json"
	"errors"

	"testhand/shared/recipe"
)

// Proposal is what a person taught in one run. No run follows it until it is approved.
type Proposal struct {
	ID, CaseKey, RunID string
	CreatedAt          int64
	Recipes            []recipe.Recipe
	steps              []recipe.Step
}

type proposalRow struct {
	ID             string
	Project        string `db:"project_id"`
	CaseKey        string `db:"case_key"`
	RunID          string `db:"run_id"`
	CreatedAt      int64  `db:"created_at"`
	Steps, Recipes []byte
}

func (row proposalRow) read() (Proposal, error) {
	p := Proposal{ID: row.ID, CaseKey: row.CaseKey, RunID: row.RunID, CreatedAt: row.CreatedAt}
	err := errors.Join(json.Unmarshal(row.Steps, &p.steps), json.Unmarshal(row.Recipes, &p.Recipes))
	return p, err
}

// ProposeRecipes keeps what a person taught in a run, for approval. A run proposes once.
func (s *Store) ProposeRecipes(ctx context.Context, project, caseKey, runID string, steps []recipe.Step, taught []recipe.Recipe) error {
	if len(taught) == 0 {
		return nil
	}
	return s.do(ctx, `INSERT INTO recipe_proposals (id, project_id, case_key, run_id, created_at, steps, recipes) VALUES (?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT DO NOTHING`, NewID(), project, caseKey, runID, Now(), asJSON(steps), asJSON(taught))
}

// Proposals lists those that wait, the latest first: all, or those of one run.
func (s *Store) Proposals(ctx context.Context, project, runID string, paging Paging) (Page[Proposal], error) {
	rows, err := page[proposalRow](ctx, s, paging, `*`, `recipe_proposals WHERE project_id = ? AND ? IN ('', run_id)`, `id DESC`, project, runID)
	list := Page[Proposal]{Items: make([]Proposal, len(rows.Items)), Total: rows.Total}
	for i := 0; i < len(rows.Items) && err == nil; i++ {
		list.Items[i], err = rows.Items[i].read()
	}
	return list, err
}

// SettleProposal removes a proposal. If it is approved, its recipes join the case's.
func (s *Store) SettleProposal(ctx context.Context, project, id string, approved bool) (p Proposal, err error) {
	err = s.Tx(ctx, func(tx *Store) error {
		row, err := one[proposalRow](ctx, tx, "proposal", `DELETE FROM recipe_proposals WHERE project_id = ? AND id = ? RETURNING *`, project, id)
		if err != nil {
			return err
		}
		if p, err = row.read(); err != nil || !approved {
			return err
		}
		// The case may have gained steps, and recipes for them, since the run.
		return tx.AddRecipes(ctx, project, p.CaseKey, p.steps, p.Recipes)
	})
	return p, err
}
