package report

import (
	"cmp"
	"path/filepath"
	"strconv"

	"testhand/shared/run"
)

// listedStep is a step that knows which of a run's two lists it is in.
type listedStep struct {
	run.Step
	Precondition bool
}

// listSteps gives the preconditions and then the steps, without any screenshot from outside the output folder.
func listSteps(r *run.Run) []listedStep {
	steps := make([]listedStep, 0, len(r.Preconditions)+len(r.Steps))
	for i, step := range r.AllSteps() {
		if !filepath.IsLocal(step.Screenshot) {
			step.Screenshot = ""
		}
		steps = append(steps, listedStep{step, i < len(r.Preconditions)})
	}
	return steps
}

// decidingStep finds the step that kept the run from passing, and its place in listSteps, or -1.
func decidingStep(r *run.Run) (listedStep, int) {
	if r.Verdict != run.Passed {
		for i, step := range listSteps(r) {
			if step.Verdict == r.Verdict {
				return step, i
			}
		}
	}
	return listedStep{}, -1
}

// Label is "Step 2" or "Precondition 1".
func (s listedStep) Label() string {
	if s.Precondition {
		return "Precondition " + strconv.Itoa(s.Number)
	}
	return "Step " + strconv.Itoa(s.Number)
}

// Words is the step's action, or its expected result if it only looks.
func (s listedStep) Words() string { return cmp.Or(s.Action, s.Expected) }
