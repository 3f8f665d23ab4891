package author

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/recipe"
	"testhand/shared/run"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

// finish ends the build, if the case is whole and passes from a fresh browser.
func (b *build) finish(ctx context.Context, summary string) error {
	if b.lack() == "" {
		if texts := strings.Join(b.overlooked(), ", "); texts != "" && !b.insists(texts) {
			b.say("The request gives %s, which no step has. If the app shows something else in its place, expect what the request says and report a bug. "+
				"If it does not belong in the case, say done again.", texts)
			return nil
		}
		b.tell(task.Replayed, "Running the whole case from a fresh browser", "")
		if err := b.replay(ctx); err != nil || b.failure != nil {
			return err
		}
	}
	// The replay has found out anew which expectations held before their steps.
	if lack := b.lack(); lack != "" {
		b.say("The case is not done: %s.", lack)
		return nil
	}
	b.tell(task.Proved, "The case passed from a fresh browser, with no model", "")
	b.result = task.Result{Ending: task.Built, Summary: cut(b.redact(summary), task.MaxSummary)}
	b.handOver()
	return nil
}

// lack says what keeps the case from being whole, if anything does.
func (b *build) lack() string {
	switch last := b.last(); {
	case !validates(*last):
		return fmt.Sprintf("task %d does not end in an expected result", last.Goal+1)
	case last.Goal+1 < len(b.Outline.Goals):
		return fmt.Sprintf("task %d has no step", last.Goal+2)
	case !slices.ContainsFunc(b.underTest(), canFail):
		return "every expected result held before its step too, or only shows that the app opens, so none shows that a step works"
	}
	for _, owed := range b.owed() {
		if !b.expects(owed) {
			return fmt.Sprintf("the request gives %s, and the expectation of it that did not hold has been dropped. Expect it, or report a bug", action.Quote(owed.Text))
		}
	}
	return ""
}

// overlooked lists the request's texts and amounts that no step has.
func (b *build) overlooked() (texts []string) {
	written := slices.Collect(maps.Values(b.stepper.Sight().Values))
	for _, step := range b.at.Steps {
		written = append(written, step.Action, step.Expected)
	}
	for _, l := range b.asked() {
		if len(l.Text) > 1 && !page.Says(strings.Join(written, "\n"), l.Text) {
			texts = append(texts, action.Quote(l.Text))
		}
	}
	return texts
}

// underTest leaves out the opening of the app, unless the case does nothing else. Whatever is expected there has a blank tab before it.
func (b *build) underTest() []task.Step {
	return b.at.Steps[1+slices.IndexFunc(b.at.Steps[1:], func(step task.Step) bool { return step.Action != "" }):]
}

func canFail(step task.Step) bool {
	return slices.ContainsFunc(clauses(step.Expected), func(clause string) bool { return !slices.Contains(step.Observations, clause) })
}

// reportBug ends the build with a case that expects what is right, if the app contradicts it from a fresh browser too.
func (b *build) reportBug(ctx context.Context, summary string) error {
	first := b.failure
	if !first.contradicted() {
		b.say("A bug needs a step that the app contradicts. Write the step with the expected result that would be right.")
		return nil
	}
	b.addFailure()
	steps := len(b.at.Steps)
	b.tell(task.Replayed, "Checking the possible bug from a fresh browser", "")
	if err := b.replay(ctx); err != nil {
		return err
	}
	again := b.failure
	if again == nil {
		b.say("The step passed when it was replayed from a fresh browser, and is kept.")
	}
	if !again.contradicted() || again.Number != steps {
		return nil
	}
	b.addFailure()
	found := &task.Bug{Step: steps, Summary: cut(b.redact(summary), 1000), Expected: cmp.Or(again.step.Action, again.step.Expected), Observed: again.Reason, URL: again.URL}
	if at := slices.IndexFunc(again.Evidence, func(e run.Evidence) bool { return e.Verdict == run.Failed }); at >= 0 {
		found.Expected, found.Observed = again.Evidence[at].Check, again.Evidence[at].Observed
	}
	b.show(task.FoundBug, found.Summary, again.Reason)
	b.result = task.Result{Ending: task.BugFound, Bug: found, Reason: fmt.Sprintf("Possible bug at step %d: %s", steps, found.Summary)}
	b.handOver()
	return nil
}

// addFailure puts what did not pass back into the case.
func (b *build) addFailure() {
	f := b.failure
	b.keep(f.step, f.step.Action == "" && f.step.Goal == b.last().Goal, nil, f.step)
}

// handOver puts the case and its recipes in the result.
func (b *build) handOver() {
	b.result.Case = &testcase.Case{
		Title: b.redact(cmp.Or(b.Info.Name, cut(oneLine(b.redact(b.Prompt)), 100))), Description: b.redact(b.description()),
		Parameters: b.parameters, Steps: each(b.at.Steps, plain),
	}
	b.result.RecipeSteps = b.recipeSteps()
	b.result.Recipes = recipe.Merge(nil, b.result.RecipeSteps, b.at.Recipes)
}

// description keeps with the case what its steps cannot say: their tasks, and which expectations only observe.
func (b *build) description() string {
	var tasks, observations []string
	first := 1
	for i, step := range b.at.Steps {
		if len(step.Observations) > 0 {
			observations = append(observations, fmt.Sprintf("Step %d: %s", i+1, strings.Join(step.Observations, "; ")))
		}
		if i+1 < len(b.at.Steps) && b.at.Steps[i+1].Goal == step.Goal {
			continue
		}
		numbers := fmt.Sprintf("Steps %d-%d", first, i+1)
		if first == i+1 {
			numbers = fmt.Sprint("Step ", first)
		}
		tasks, first = append(tasks, numbers+": "+b.Outline.Goals[step.Goal].Title), i+2
	}
	parts := []string{b.Info.Description, strings.Join(tasks, "\n")}
	if len(observations) > 0 {
		parts = append(parts, "Plain observations, which also held before their step:\n"+strings.Join(observations, "\n"))
	}
	return strings.TrimSpace(strings.Join(append(parts, b.result.Reason), "\n\n"))
}
