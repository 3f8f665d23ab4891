package agent

import (
	"context"
	"errors"
	"fmt"

	"testhand/agent/model"
	"testhand/agent/planner"
	"testhand/shared/recipe"
	"testhand/shared/run"
)

// jobRecipes gives a run the recipes that came with its job, and keeps what it learned for the server.
type jobRecipes struct {
	known, learned []recipe.Recipe
	steps          []recipe.Step
}

func (r *jobRecipes) Load(string) ([]recipe.Recipe, error) { return r.known, nil }

func (r *jobRecipes) Store(_ string, steps []recipe.Step, learned []recipe.Recipe) error {
	r.steps, r.learned = steps, learned
	return nil
}

// jobModel opens the job's model when it is first asked, so that a missing key ends only a run that needs it.
type jobModel struct {
	job    *job
	opened planner.Model
	tokens int64
}

func (m *jobModel) Ask(ctx context.Context, request model.Request, accept func(string) error) (run.Usage, error) {
	if left := m.job.TokensLeft; left != nil && m.tokens >= *left {
		return run.Usage{}, errors.New("the step needs a model, and the project has used up this month's tokens. Ask an administrator to raise its budget")
	}
	if m.opened == nil {
		config, name := m.job.robot.config, m.job.Settings.Model
		var opened planner.Model
		err := errors.New("it has no models")
		if config.Models != nil {
			opened, err = config.Models(ctx, name)
		}
		if err != nil {
			return run.Usage{}, fmt.Errorf("the step needs the model %s, which the robot %s cannot use: %w", name, config.Name, err)
		}
		m.opened = opened
		m.job.log.printf("A step needs the model %s.", name)
	}
	usage, err := m.opened.Ask(ctx, request, accept)
	m.tokens += int64(usage.InputTokens + usage.OutputTokens)
	return usage, err
}
