package readiness

import (
	"slices"

	"testhand/shared/action"
	"testhand/shared/interpret"
	"testhand/shared/recipe"
	"testhand/shared/testcase"
)

// review gathers what is known of one case while its steps are read in order.
type review struct {
	testcase.Case
	config Config
	values map[string]string
	data   testcase.Data
	// opened says that an earlier action has opened a page, and checked that a step expects something.
	opened, checked bool
	// last is the action before. If it typed a password, a bare "Log in" sends that.
	last         action.Action
	needsAddress bool
	passwords    passwords
	recipes      []recipe.Recipe
	keys         recipe.Steps
}

func newReview(c testcase.Case, config Config) *review {
	flat := c.Flat()
	return &review{Case: flat, config: config, values: flat.Values(config.Parameters), data: testcase.ParseData(c.Data)}
}

func checkCase(c testcase.Case, config Config) (Case, passwords) {
	r := newReview(c, config)
	if config.Recipes != nil {
		r.recipes = config.Recipes(c.ID)
	}
	result := Case{ID: c.ID, Title: c.Title, DataRow: c.DataRow, Source: c.Source.String(), Steps: make([]Step, 0, len(r.Steps))}
	for i, text := range c.Preconditions {
		result.Preconditions = append(result.Preconditions, r.step(i+1, testcase.Step{Action: text}, interpret.Reading{Actions: interpret.Precondition(text)}))
	}
	r.checked = false // A precondition proves nothing about the case.
	for i, step := range c.Steps {
		for _, part := range step.Parts() {
			result.Steps = append(result.Steps, r.step(i+1, part, interpret.Step(part)))
		}
	}
	result.Findings, result.MissingParameters = r.missingInputs()
	if !r.checked {
		result.Findings = append(result.Findings, Finding{NoCheck, "The case checks nothing, so it cannot pass.", "Add an expected result"})
	}
	if r.passwords.addData(r.data) {
		result.Findings = append(result.Findings, writtenPassword("the Test Data"))
	}
	r.passwords.addProse(c.Title)
	r.passwords.hide(&result)
	result.Status = statusOf(obstacles(&result))
	return result, r.passwords
}

func (r *review) step(number int, written testcase.Step, reading interpret.Reading) Step {
	step, known := Step{Number: number}, r.recipesOf(written)
	data := testcase.ParseData(written.Data)
	add := func(findings []Finding) {
		for _, f := range findings {
			if !slices.Contains(step.Findings, f) {
				step.Findings = append(step.Findings, f)
			}
		}
	}
	if reading.ReadsMail() && !r.NamesMailbox() {
		add([]Finding{{OutsideBrowser, "The step needs a mailbox.", "Give the app <<mailbox>> as the address"}})
	}
	checks := reading.Checks
	for _, a := range reading.Actions {
		step.Actions, checks = append(step.Actions, known.action(a)), slices.Concat(a.Checks, checks)
		add(r.missingFor(a, reading.Actions, written.Data, data))
		add(actionWording(a))
		if r.passwords.addAction(a, data) {
			add([]Finding{writtenPassword("the step")})
		}
	}
	for _, c := range reading.Checks {
		step.Checks = append(step.Checks, known.check(c))
	}
	step.NeedsModel = slices.ContainsFunc(step.Actions, Clause.needsModel) || slices.ContainsFunc(step.Checks, Clause.needsModel)
	for _, c := range checks {
		add(checkWording(c))
		if r.passwords.addCheck(c) {
			add([]Finding{writtenPassword("the step")})
		}
	}
	if r.passwords.addData(data) {
		add([]Finding{writtenPassword("the step")})
	}
	r.checked = r.checked || len(checks) > 0
	return step
}
