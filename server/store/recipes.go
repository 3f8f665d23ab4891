package store

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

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

// RecipeID tells one of a case's recipes from the others.
func RecipeID(r recipe.Recipe) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(asJSON(r)))) }

// DeleteRecipes removes one of a case's recipes, or all if id is empty.
func (s *Store) DeleteRecipes(ctx context.Context, project, caseKey, id string) error {
	found := false
	err := s.changeRecipes(ctx, project, caseKey, func(kept []recipe.Recipe) []recipe.Recipe {
		left := slices.DeleteFunc(kept, func(r recipe.Recipe) bool { return id == "" || RecipeID(r) == id })
		found = len(left) < len(kept)
		return left
	})
	if err == nil && !found {
		return refusal.NotFound("recipe")
	}
	return err
}

// AddRecipes merges recipes from elsewhere into a case's, and drops none for its step.
func (s *Store) AddRecipes(ctx context.Context, project, caseKey string, steps []recipe.Step, added []recipe.Recipe) error {
	return s.changeRecipes(ctx, project, caseKey, func(kept []recipe.Recipe) []recipe.Recipe {
		for _, r := range slices.Concat(kept, added) {
			if !slices.Contains(steps, r.Step) {
				steps = append(steps, r.Step)
			}
		}
		return recipe.Merge(kept, steps, added)
	})
}

func (s *Store) forgetRecipes(ctx context.Context, project string, caseKeys []string) error {
	for some := range slices.Chunk(caseKeys, idsInQuery) {
		for _, table := range []string{"recipe_proposals", "recipes"} {
			if err := s.do(ctx, `DELETE FROM `+table+` WHERE project_id = ? AND case_key IN (?)`, project, some); err != nil {
				return err
			}
		}
	}
	return nil
}

// RecipeCount is a case that has recipes.
type RecipeCount struct {
	CaseKey   string `json:"case_key" db:"case_key"`
	CaseID    string `json:"case_id,omitempty" db:"-" doc:"Missing for a case that is not stored."`
	Title     string `json:"title,omitempty" db:"-"`
	Count     int    `json:"count" db:"count"`
	UpdatedAt int64  `json:"updated_at" db:"updated_at"`
}

// RecipeCounts lists the cases that have recipes, the latest to learn first.
func (s *Store) RecipeCounts(ctx context.Context, project string, paging Paging) (Page[RecipeCount], error) {
	entries, err := s.catalog(ctx, project)
	if err != nil {
		return Page[RecipeCount]{}, err
	}
	counts, err := page[RecipeCount](ctx, s, paging, `case_key, count, updated_at`, `recipes WHERE project_id = ?`, `updated_at DESC, case_key`, project)
	stored := byKey(entries)
	for i, count := range counts.Items {
		if e := stored[count.CaseKey]; e != nil {
			counts.Items[i].CaseID, counts.Items[i].Title = e.ID, e.Title
		}
	}
	return counts, err
}

// CaseRecipes is all the recipes of a case.
type CaseRecipes struct {
	CaseKey string          `json:"case_key" minLength:"1" maxLength:"200"`
	Recipes []recipe.Recipe `json:"recipes" maxItems:"5000"`
}

// AllRecipes returns every recipe of a project.
func (s *Store) AllRecipes(ctx context.Context, project string) ([]CaseRecipes, error) {
	rows, err := all[struct {
		Key string `db:"case_key"`
		Doc []byte
	}](ctx, s, `SELECT case_key, doc FROM recipes WHERE project_id = ? ORDER BY case_key`, project)
	list := make([]CaseRecipes, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		list[i].CaseKey, err = rows[i].Key, json.Unmarshal(rows[i].Doc, &list[i].Recipes)
	}
	return list, err
}
