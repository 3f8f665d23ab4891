package readiness

import (
	"slices"
	"strings"

	"testhand/shared/action"
	"testhand/shared/phrase"
	"testhand/shared/recipe"
	"testhand/shared/testcase"
)

// stepRecipes are the recipes of one step, on whatever page.
type stepRecipes []recipe.Recipe

// recipesOf is called for each of the case's steps in turn.
func (r *review) recipesOf(step testcase.Step) stepRecipes {
	if len(r.recipes) == 0 {
		return nil
	}
	key := r.keys.Next(step, r.Data)
	return slices.DeleteFunc(slices.Clone(r.recipes), func(known recipe.Recipe) bool {
		return known.Step != key || known.Row != "" && known.Row != r.DataRow
	})
}

func (known stepRecipes) action(a action.Action) Clause {
	if a.Do == action.Unread {
		// A run makes one recipe of neighbouring clauses.
		if slices.ContainsFunc(known, func(r recipe.Recipe) bool { return len(r.Checks) == 0 && strings.Contains(r.Clause, a.Clause) }) {
			return Clause{Text: a.Clause, Recipe: true}
		}
		return Clause{Text: a.Clause, Like: phrase.ActionLike(a.Clause)}
	}
	clause := Clause{Text: a.String(), Read: true}
	for _, c := range a.Checks {
		if inner := known.check(c); !inner.Read && !clause.needsModel() {
			clause = Clause{Text: a.Clause, Recipe: inner.Recipe, Like: inner.Like}
		}
	}
	return clause
}

func (known stepRecipes) check(c action.Check) Clause {
	clause := Clause{Text: c.String(), Read: !isUnread(c)}
	if c.That == action.Unchecked {
		if clause.Recipe = slices.ContainsFunc(known, func(r recipe.Recipe) bool { return r.Clause == clause.Text && decides(r) }); !clause.Recipe {
			clause.Like = phrase.CheckLike(c.Clause)
		}
	}
	return clause
}

// decides reports whether a recipe has checks, and none is an opinion, for which a model may be asked again.
func decides(r recipe.Recipe) bool {
	return len(r.Checks) > 0 && !slices.ContainsFunc(r.Checks, func(c action.Check) bool { return c.That == action.Opinion })
}

func (c Clause) needsModel() bool { return !c.Read && !c.Recipe }

// isUnread reports whether a check is left to a model.
func isUnread(c action.Check) bool { return c.That == action.Unchecked || c.That == action.Opinion }
