package store

import (
	"context"
	"encoding/json"

	"testhand/server/refusal"
	"testhand/shared/recipe"
)

// Recipes go by a case's key, since a case that is sent with its execution is not stored.

// Recipes returns those that a case's runs may follow.
func (s *Store) Recipes(ctx context.Context, project, caseKey string) ([]recipe.Recipe, error) {
	recipes, err := document[[]recipe.Recipe](ctx, s, "recipe", `SELECT doc FROM recipes WHERE project_id = ? AND case_key = ?`, project, caseKey)
	if refusal.IsNotFound(err) {
		return []recipe.Recipe{}, nil
	}
	return recipes, err
}

// LearnRecipes merges a run's new recipes into its case's, and drops those of steps that it no longer has.
func (s *Store) LearnRecipes(ctx context.Context, project, caseKey string, steps []recipe.Step, learned []recipe.Recipe) error {
	if len(learned) == 0 {
		return nil
	}
	return s.changeRecipes(ctx, project, caseKey, func(kept []recipe.Recipe) []recipe.Recipe { return recipe.Merge(kept, steps, learned) })
}

func (s *Store) changeRecipes(ctx context.Context, project, caseKey string, change func([]recipe.Recipe) []recipe.Recipe) error {
	return s.Tx(ctx, func(tx *Store) error {
		// Writing the row holds it until the commit.
		text, err := one[[]byte](ctx, tx, "recipe", `INSERT INTO recipes (project_id, case_key, count, updated_at, doc) VALUES (?, ?, 0, ?, '[]')
			ON CONFLICT (project_id, case_key) DO UPDATE SET updated_at = excluded.updated_at RETURNING doc`, project, caseKey, Now())
		if err != nil {
			return err
		}
		var recipes []recipe.Recipe
		if err := json.Unmarshal(text, &recipes); err != nil {
			return err
		}
		if recipes = change(recipes); len(recipes) == 0 {
			return tx.do(ctx, `DELETE FROM recipes WHERE project_id = ? AND case_key = ?`, project, caseKey)
		}
		return tx.do(ctx, `UPDATE recipes SET count = ?, doc = ? WHERE project_id = ? AND case_key = ?`, len(recipes), asJSON(recipes), project, caseKey)
	})
}

// Proposal is what a person taught in one run. No run follows it until it is approved.
type Proposal struct {
	ID        string          `json:"id"`
	CaseKey   string          `json:"case_key"`
	RunID     string          `json:"run_id"`
	CreatedAt int64           `json:"created_at"`
	Recipes   []recipe.Recipe `json:"recipes"`
	// Steps are all those of the case, as it was run.
	Steps []recipe.Step `json:"steps"`
}

// ProposeRecipes keeps what a person taught in a run, for approval. A run proposes once.
func (s *Store) ProposeRecipes(ctx context.Context, project, caseKey, runID string, steps []recipe.Step, taught []recipe.Recipe) error {
	if len(taught) == 0 {
		return nil
	}
	p := Proposal{NewID(), caseKey, runID, Now(), taught, steps}
	return s.do(ctx, `INSERT INTO recipe_proposals (id, project_id, case_key, run_id, doc) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		p.ID, project, caseKey, runID, asJSON(p))
}
