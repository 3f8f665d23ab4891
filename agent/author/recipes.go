package author

import (
	"errors"
	"slices"

	"testhand/agent/runner"
	"testhand/shared/recipe"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

// Load gives each fresh browser the recipes of the kept steps.
func (b *build) Load(string) ([]recipe.Recipe, error) { return b.at.Recipes, nil }

// Store is never called by a Stepper.
func (b *build) Store(string, []recipe.Step, []recipe.Recipe) error { return errors.ErrUnsupported }

func (b *build) recipeSteps() []recipe.Step {
	return runner.RecipeSteps(testcase.Case{Steps: each(b.at.Steps, plain)}, b.Project.Components...)
}

// keep adds a step, or its expected results to the last one. A recipe belongs to its step's exact text,
// so those that were learned for the step as it was sent, or as it stood, move to the new text.
func (b *build) keep(step task.Step, extends bool, learned []recipe.Recipe, sent task.Step) {
	var old recipe.Step
	if extends {
		keys, last := b.recipeSteps(), b.last()
		if key := keys[len(keys)-1]; owns(*last, key) {
			old = key
		}
		last.Expected, last.Observations = joined(last.Expected, step.Expected), slices.Concat(last.Observations, step.Observations)
	} else {
		b.at.Steps = append(b.at.Steps, step)
	}
	keys := b.recipeSteps()
	for i, r := range b.at.Recipes {
		if r.Step == old {
			b.at.Recipes[i].Step = keys[len(keys)-1]
		}
	}
	for i, r := range learned {
		if owns(sent, r.Step) {
			learned[i].Step = keys[len(keys)-1]
		}
	}
	b.at.Recipes = recipe.Merge(b.at.Recipes, keys, learned)
}

// owns reports whether a key is the step's own, and not that of a step of a component that it calls.
func owns(step task.Step, key recipe.Step) bool {
	return key.Expected == step.Expected && (key.Action == step.Action || key.Action == "")
}
