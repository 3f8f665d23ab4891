package runs

import (
	"context"
	"time"

	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/testcase"
)

// Script is a manual run's case as a person follows it. Secrets and unknown names stay placeholders.
type Script struct {
	Address       string       `json:"address,omitempty" doc:"The app's."`
	Preconditions []string     `json:"preconditions"`
	Data          string       `json:"data,omitempty"`
	Steps         []ScriptStep `json:"steps"`
}

// ScriptStep is a step with its parameters filled in.
type ScriptStep struct {
	testcase.Step
	Parts []testcase.Step `json:"parts,omitempty" doc:"The steps of the component that it calls."`
}

// Script fills in the parameters of a manual run. Made-up values are the same each time.
func (s *Service) Script(ctx context.Context, r store.Run) (Script, error) {
	if r.Type != store.Manual {
		return Script{}, refusal.Conflict("", "A robot carries out this run. Its trace says what was typed.")
	}
	plan, err := s.Store.Plan(ctx, r.ExecutionID)
	if err != nil {
		return Script{}, err
	}
	frozen, err := s.Store.RunCase(ctx, r.ID)
	if err != nil {
		return Script{}, err
	}
	c := frozen.Unpack()
	values := c.Flat().Values(plan.Settings.Parameters)
	fill := func(text string) string {
		filled, _ := testcase.Expand(text, func(p testcase.Placeholder) (string, error) { // This never fails.
			value, known := values[testcase.NameKey(p.Name)]
			if !known {
				value, known = testcase.Generate(p.Name, r.ID, time.UnixMilli(r.CreatedAt))
			}
			if !known || p.Credential || store.IsConcealed(value) {
				return p.String(), nil
			}
			return value, nil
		})
		return filled
	}
	fillStep := func(step testcase.Step) testcase.Step {
		return testcase.Step{Action: fill(step.Action), Expected: fill(step.Expected), Data: fill(step.Data)}
	}
	script := Script{Address: values[testcase.NameKey(testcase.BaseURL)], Preconditions: []string{}, Data: fill(c.Data), Steps: []ScriptStep{}}
	for _, text := range c.Preconditions {
		script.Preconditions = append(script.Preconditions, fill(text))
	}
	for _, step := range c.Steps {
		filled := ScriptStep{Step: fillStep(step)}
		for _, part := range step.Called {
			filled.Parts = append(filled.Parts, fillStep(part))
		}
		script.Steps = append(script.Steps, filled)
	}
	return script, nil
}
