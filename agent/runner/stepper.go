package runner

import (
	"context"
	"maps"
	"slices"
	"strings"

	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/interpret"
	"testhand/shared/recipe"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// Stepper carries out a case whose steps are not all known yet. It is for one goroutine, and stores no recipes.
type Stepper struct {
	c *caseRun
	// shared is the Runner's Config. The Stepper's own has a model or a Remote only while it is asked to use one.
	shared     Config
	written    testcase.Case
	components []testcase.Case
	// named are the credentials that a step may name itself.
	named []string
	// before is the page before the latest step that sent any input.
	before *page.Snapshot
	close  func()
}

// Stepped is what came of one step.
type Stepped struct {
	run.Step
	// Acted says that input was sent, so that only a fresh browser can take the step back.
	Acted bool
	// HeldBefore are the clauses of the expected result that were true before the action too.
	HeldBefore []string
	// Recipes are what the model worked out.
	Recipes []recipe.Recipe
}

// Open gets a fresh browser for a case, and carries out none of it. Steps may call the components. They may use
// the default credential and those that the case names. Only a component's own text may name another.
func (r *Runner) Open(ctx context.Context, c testcase.Case, components ...testcase.Case) (*Stepper, error) {
	whole, err := inlined(c, components)
	if err != nil {
		return nil, err
	}
	own := &Runner{config: r.config, browsers: r.browsers, redactor: r.redactor}
	own.config.Model, own.config.Remote = nil, nil
	if own.config.SavePicture == nil {
		own.config.SavePicture = func(string, []byte) error { return nil }
	}
	s := &Stepper{c: own.newRun(whole, r.number()), shared: r.config, written: c, components: components}
	s.written.Preconditions, s.written.Steps, s.c.stepped = nil, nil, true
	if len(c.Steps) == 0 {
		s.c.Steps = []testcase.Step{{}} // They are still to come.
	}
	if err := s.c.begin(ctx); err != nil {
		why := outcomeOf(ctx, err)
		why.Reason = s.c.clean(strings.TrimPrefix(why.Reason, ": "))
		return nil, &stop{Outcome: why}
	}
	s.named = slices.Collect(maps.Keys(s.c.credentials))
	stopWatching := func() {}
	if r.config.Watch != nil {
		stopWatching = r.config.Watch(s.c.session, &s.c.result)
	}
	s.close = func() {
		s.c.result.Conclude()
		stopWatching()
		r.browsers.release(s.c.session, ctx.Err() == nil && s.c.sound())
	}
	// A precondition that is a call is several.
	s.written.Preconditions = whole.Preconditions
	return s, nil
}

func inlined(c testcase.Case, components []testcase.Case) (testcase.Case, error) {
	c.Tags = nil // A component can be stepped through too.
	cases, err := testcase.Inline(append([]testcase.Case{c}, components...))
	if err != nil {
		return c, blocked(run.NotUnderstood, "%s.", strings.TrimPrefix(err.Error(), ": "))
	}
	return cases[0], nil
}

// Close gives the browser back.
func (s *Stepper) Close() { s.close() }

// Prepare carries out the case's preconditions, up to the first that does not pass.
func (s *Stepper) Prepare(ctx context.Context) run.Outcome {
	defer s.withModel()()
	for i, text := range s.written.Preconditions {
		trace := s.c.carryOut(ctx, i+1, testcase.Step{Action: text}, true, new(true))
		if s.c.result.Preconditions = append(s.c.result.Preconditions, trace); trace.Verdict != run.Passed {
			return trace.Outcome
		}
	}
	return run.Outcome{Verdict: run.Passed}
}

// Do carries out one more step, by recipes and the interpreter. It may follow one that did not pass.
func (s *Stepper) Do(ctx context.Context, step testcase.Step) Stepped {
	c, number := s.c, len(s.c.result.Steps)+1
	whole, err := s.admit(ctx, step)
	if err != nil {
		return Stepped{Step: c.redacted(run.Step{Number: number, Action: step.Action, Expected: step.Expected, Outcome: outcomeOf(ctx, err)})}
	}
	before, sent, learned := c.snapshot, c.sent, len(c.recipes.learned)
	done := Stepped{Step: c.carryOut(ctx, number, whole, false, new(true))}
	c.result.Steps = append(c.result.Steps, done.Step)
	if s.shared.Model != nil {
		done.Reason = strings.TrimSuffix(done.Reason, NoModelAdvice)
	}
	if len(whole.Called) == 0 {
		before = c.history.Before
	}
	// A dialog of the browser's own hides the page, which is then still as it was before that.
	if done.Acted = c.sent > sent; done.Acted && (before == nil || !before.Native) {
		s.before = before
	}
	done.Recipes, done.HeldBefore = slices.Clone(c.recipes.learned[learned:]), s.heldBefore(step.Expected)
	return done
}

// WorkOut is Do with the model, if there is one.
func (s *Stepper) WorkOut(ctx context.Context, step testcase.Step) Stepped {
	defer s.withModel()()
	return s.Do(ctx, step)
}

// Extend makes the next step, which should have no action, a part of the last: it sees the same messages and downloads.
func (s *Stepper) Extend() { s.c.unchecked = true }

func (s *Stepper) withModel() (restore func()) {
	s.c.config.Model = s.shared.Model
	return func() { s.c.config.Model = nil }
}

// admit returns a step with the steps that it calls, provided that the run has all that they name.
func (s *Stepper) admit(ctx context.Context, step testcase.Step) (testcase.Step, error) {
	longer := s.written
	longer.Preconditions, longer.Steps = nil, append(slices.Clone(longer.Steps), step)
	whole, err := inlined(longer, s.components)
	if err != nil {
		return step, err
	}
	values := whole.Values(s.c.config.Parameters)
	maps.Copy(values, s.c.values)
	for _, p := range testcase.Placeholders(strings.Join([]string{step.Action, step.Data, step.Expected}, "\n")) {
		if p.Credential && !slices.Contains(s.named, p.Name) {
			return step, blocked(run.NotAllowed, "%s is not a credential of this case.", p)
		}
	}
	step = whole.Steps[len(whole.Steps)-1]
	credentials, unknown := interpret.Needs(testcase.Case{Steps: step.Parts()}, values)
	if len(unknown) > 0 {
		return step, blocked(run.MissingValue, "%s has no value.", unknown[0].Placeholder)
	}
	for _, use := range credentials {
		if _, taken := s.c.credentials[use.Name]; !taken {
			if err := s.takeForComponent(ctx, use); err != nil {
				return step, err
			}
		}
		if err := s.c.credentials[use.Name].Has(use.Field); err != nil {
			return step, blocked(run.MissingValue, "%v.", err)
		}
	}
	// A component brings files and values of its own.
	for _, value := range s.c.hideParameters(whole.Parameters) {
		s.c.session.Hide(value)
	}
	s.c.Attachments = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.c.Attachments, whole.Attachments))))
	s.written.Steps, s.c.values = longer.Steps, values
	return step, nil
}

// takeForComponent gives the run a credential that a component names. One that a call's values have spelled is not that.
func (s *Stepper) takeForComponent(ctx context.Context, use interpret.Use) error {
	if !slices.ContainsFunc(s.components, func(component testcase.Case) bool {
		own, _ := interpret.Needs(component, nil)
		return slices.ContainsFunc(own, func(u interpret.Use) bool { return u.Name == use.Name })
	}) {
		return blocked(run.NotAllowed, "%s is not a credential of this case.", use.Placeholder)
	}
	password, err := s.c.takeCredential(ctx, use)
	s.c.session.Hide(password)
	return err
}

// heldBefore lists the clauses that the latest action made no difference to. An opinion cannot be tried again, and is among them.
func (s *Stepper) heldBefore(expected string) []string {
	if s.before == nil {
		return nil
	}
	earlier := s.c.history
	earlier.Step = page.Step{OldDownloads: earlier.OldDownloads}
	earlier.Downloads = earlier.Downloads[:earlier.OldDownloads]
	view := page.View{Snapshot: s.before, History: &earlier}
	var clauses, changed []string
	for _, claim := range interpret.Checks(expected) {
		checks := []action.Check{claim}
		for _, r := range slices.Concat(s.c.recipes.known, s.c.recipes.learned) {
			if r.Clause == claim.String() && len(r.Checks) > 0 {
				checks = r.Checks
			}
		}
		clauses = append(clauses, claim.Clause)
		if slices.ContainsFunc(checks, func(c action.Check) bool { return !isOpinion(c) && s.try(view, c).Verdict != run.Passed }) {
			changed = append(changed, claim.Clause)
		}
	}
	return slices.DeleteFunc(slices.Compact(clauses), func(clause string) bool { return slices.Contains(changed, clause) })
}

// RecipeSteps returns the keys under which a case's steps keep their recipes.
func RecipeSteps(c testcase.Case, components ...testcase.Case) []recipe.Step {
	var n notebook
	c, _ = inlined(c, components) // A call that cannot be followed has no recipes.
	for _, text := range c.Preconditions {
		n.steps.Next(testcase.Step{Action: text}, c.Data)
	}
	for _, step := range c.Flat().Steps {
		n.steps.Next(step, c.Data)
	}
	return n.steps
}
