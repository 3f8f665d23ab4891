package author

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"testhand/agent/runner"
	"testhand/shared/interpret"
	"testhand/shared/run"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

// failure is a step that did not pass.
type failure struct {
	runner.Stepped
	// step is what is not among the kept steps: all of it, or only the expected results that did not hold.
	step task.Step
	// partial says that the action was done and kept.
	partial bool
	// replayed says that it had passed before.
	replayed bool
}

func (f *failure) contradicted() bool { return f != nil && f.Verdict == run.Failed }

// spoiled reports whether the page has had input that no kept step gave it.
func (f *failure) spoiled() bool { return f != nil && f.Acted && !f.partial }

// note is what is remembered of it.
func (f *failure) note() string {
	return fmt.Sprintf("Did not pass: %s. %s", stepText(f.step.Action, f.step.Expected), cut(f.Reason, 300))
}

// account is what a model is told of it.
func (f *failure) account() []string {
	if f == nil {
		return nil
	}
	lines := []string{"This did not pass, and is not kept: " + stepText(f.step.Action, f.step.Expected), "Why: " + f.Reason}
	for _, e := range f.Evidence {
		if e.Verdict != run.Passed {
			lines = append(lines, fmt.Sprintf("%s (%s): %s", e.Check, e.Verdict, e.Observed))
		}
	}
	if f.replayed {
		lines = append(lines, "It had passed before, and failed when the case was replayed from a fresh browser. It may depend on data that differs from run to run.")
	}
	switch {
	case f.partial:
		lines = append(lines, "The last kept step's action was done: do not repeat it. Correct the expected result with an empty action, or undo the step.")
	case f.Acted:
		lines = append(lines, "It changed the page, so the kept steps will be replayed in a fresh browser before your next ones. What it did: "+strings.Join(f.Done, "; "))
	}
	return lines
}

func (b *build) last() *task.Step { return &b.at.Steps[len(b.at.Steps)-1] }

func plain(step task.Step) testcase.Step {
	return testcase.Step{Action: step.Action, Expected: step.Expected}
}

func isCall(action string) bool {
	return len(testcase.Case{Steps: []testcase.Step{{Action: action}}}.CalledNames()) > 0
}

// try carries out a draft if it is allowed, and reports whether all of it was kept.
func (b *build) try(ctx context.Context, d draft) (bool, error) {
	sight := b.stepper.Sight()
	b.noteAddresses(sight)
	step := task.Step{Action: b.written(d.Action, sight), Goal: max(d.Task-1, b.last().Goal)}
	step.Expected = strings.Join(each(d.Expected, func(line string) string { return b.written(line, sight) }), "\n")
	if len(b.at.Steps) >= maxSteps {
		return false, fmt.Errorf("the case was not finished in %d steps. Ask for less in one case", maxSteps)
	}
	if err := b.allowed(step, sight); err != nil {
		b.say("This was refused: %s. Why: %v.", d, err)
		return false, nil
	}
	extends, carryOut := step.Action == "" && step.Goal == b.last().Goal, b.stepper.Do
	if extends && !isCall(b.last().Action) {
		b.stepper.Extend()
	}
	if isCall(step.Action) || len(unread(step)) > 0 {
		carryOut = b.stepper.WorkOut
	}
	stepped := carryOut(ctx, plain(step))
	if err := broke(stepped.Outcome); err != nil {
		return false, err
	}
	if sight = b.stepper.Sight(); stepped.Acted && stepped.Code != run.AppUnreachable && !b.inApp(sight.View.URL, sight) {
		b.say("This led out of the app, and was undone: %s", d)
		b.tell(task.UndidStep, step.Action, "It led out of the app.")
		return false, b.replay(ctx)
	}
	began, before := step.Goal > b.last().Goal, slices.Clone(b.at.Steps)
	kept := b.settle(step, stepped, extends)
	if began && len(b.at.Steps) > len(before) {
		b.tell(task.BeganGoal, b.Outline.Goals[step.Goal].Title, "")
	}
	if len(b.at.Steps) > len(before) || b.last().Expected != before[len(before)-1].Expected {
		b.idle = 0
		b.show(task.AddedStep, cmp.Or(kept.Action, "Check the result"), kept.Expected)
		b.config.OnCheckpoint(b.checkpoint())
	}
	if b.failure != nil {
		b.tell(task.UndidStep, stepText(b.failure.step.Action, b.failure.step.Expected), stepped.Reason)
	}
	return b.failure == nil, nil
}

// settle keeps and returns what has passed of a step, and makes the rest the failure.
func (b *build) settle(step task.Step, stepped runner.Stepped, extends bool) task.Step {
	b.failure = nil
	sent := step
	if stepped.Verdict != run.Passed {
		// Evidence comes only once the action is done, but a component has checks of its own.
		b.failure = &failure{Stepped: stepped, step: step, partial: len(stepped.Evidence) > 0 && !isCall(step.Action)}
		if !b.failure.partial {
			return task.Step{}
		}
		b.failure.step.Action = ""
		step.Expected, b.failure.step.Expected = sift(step.Expected, stepped.Evidence)
		b.at.Unmet = lines(joined(strings.Join(b.at.Unmet, "\n"), b.failure.step.Expected))
	}
	step.Observations = slices.DeleteFunc(stepped.HeldBefore, func(clause string) bool { return !slices.Contains(clauses(step.Expected), clause) })
	if step.Action != "" || step.Expected != "" {
		b.keep(step, extends, stepped.Recipes, sent)
	}
	return step
}

// sift parts the lines of an expected result into those that held and the others.
func sift(expected string, evidence []run.Evidence) (held, others string) {
	for _, line := range lines(expected) {
		holds := !slices.ContainsFunc(clauses(line), func(clause string) bool {
			own := slices.DeleteFunc(slices.Clone(evidence), func(e run.Evidence) bool { return e.Check != clause })
			return len(own) == 0 || slices.ContainsFunc(own, func(e run.Evidence) bool { return e.Verdict != run.Passed })
		})
		if holds {
			held = joined(held, line)
		} else {
			others = joined(others, line)
		}
	}
	return held, others
}

func clauses(expected string) (all []string) {
	for _, check := range interpret.Checks(expected) {
		all = append(all, check.Clause)
	}
	return all
}

func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

// joined adds the lines that a text does not have yet.
func joined(text, more string) string {
	all := lines(text)
	for _, line := range lines(more) {
		if !slices.Contains(all, line) {
			all = append(all, line)
		}
	}
	return strings.Join(all, "\n")
}

// undo removes the steps from a number on, and the failure. If the page has had their input, the rest are replayed.
func (b *build) undo(ctx context.Context, from int) error {
	spoiled := b.failure.spoiled()
	if f := b.failure; f != nil {
		b.remember(f.note())
	}
	// The first step opens the app, and stays.
	if b.failure = nil; from > 0 && from <= len(b.at.Steps) {
		for _, step := range b.at.Steps[max(from-1, 1):] {
			b.tell(task.UndidStep, stepText(step.Action, step.Expected), "The agent is trying another way.")
		}
		if b.at.Steps, spoiled = b.at.Steps[:max(from-1, 1)], true; from == 1 {
			b.at.Steps[0] = task.Step{Action: b.opening}
		}
	}
	if !spoiled {
		return nil
	}
	b.tell(task.Replayed, "Playing the steps so far in a fresh browser", "")
	return b.replay(ctx)
}

// replay carries out the kept steps in a fresh browser, with no model. The first that does not pass becomes the failure.
func (b *build) replay(ctx context.Context) (err error) {
	b.closeBrowser()
	b.failure = nil
	opening := testcase.Case{ID: "authored", Title: b.Info.Name, Parameters: b.parameters, Steps: []testcase.Step{{Action: b.opening}}}
	for _, component := range b.Project.Components {
		opening.AttachmentDir = cmp.Or(opening.AttachmentDir, component.AttachmentDir)
	}
	if b.stepper, err = b.engine.Open(ctx, opening, b.Project.Components...); err != nil {
		return err
	}
	for i, step := range b.at.Steps {
		b.byPerson = step.ByPerson
		stepped := b.stepper.Do(ctx, plain(step))
		b.byPerson = false
		if err := broke(stepped.Outcome); err != nil {
			return err
		}
		if i == 0 && stepped.Verdict != run.Passed && len(stepped.Evidence) == 0 {
			return errors.New(stepped.Reason)
		}
		if i == 0 {
			// The start may lead on to another origin, such as that of a sign-in page.
			b.addresses = append(b.addresses, stepped.URL)
		}
		b.noteAddresses(b.stepper.Sight())
		if b.at.Steps[i].Observations = stepped.HeldBefore; stepped.Verdict == run.Passed {
			continue
		}
		if later := b.at.Steps[i+1:]; len(later) > 0 {
			b.say("These steps came after it, and are removed. Send those again that are still right: %s", strings.Join(each(later, func(s task.Step) string {
				return fmt.Sprintf("(task %d) %s", s.Goal+1, stepText(s.Action, s.Expected))
			}), " | "))
		}
		b.at.Steps = b.at.Steps[:i]
		b.settle(step, stepped, false)
		b.failure.replayed = true
		b.tell(task.UndidStep, fmt.Sprintf("Step %d did not pass from a fresh browser", i+1), stepped.Reason)
		break
	}
	return nil
}

func (b *build) closeBrowser() {
	if b.stepper != nil {
		b.stepper.Close()
		b.stepper = nil
	}
}
