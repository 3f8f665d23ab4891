package author

import (
	"context"
	"errors"
	"fmt"
	"time"

	"testhand/shared/run"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

// Record plays a case as far as asked, and returns the steps that a person then adds by remote control. It needs no model.
// A first step with no action belongs to the last one that was played.
func (a *Author) Record(ctx context.Context, r task.RecordRequest) ([]testcase.Step, error) {
	if r.After < 0 || r.After > len(r.Case.Steps) {
		return nil, fmt.Errorf("the case has no step %d", r.After)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, a.config.MaxTime, fmt.Errorf("the recording was not finished in %s", a.config.MaxTime))
	defer cancel()
	// A case with data rows is played with its first.
	played := r.Case.Runs()[0]
	played.Steps = played.Steps[:r.After]
	stepper, err := a.config.Browsers.Runner(a.config.Runner).Open(ctx, played, r.Components...)
	if err != nil {
		return nil, err
	}
	defer stepper.Close()
	if outcome := stepper.Prepare(ctx); outcome.Verdict != run.Passed {
		return nil, errors.New("a precondition could not be played: " + outcome.Reason)
	}
	for i, step := range played.Steps {
		stepped := stepper.WorkOut(ctx, step)
		// An expectation that nobody can decide does not keep the page from getting where it should.
		if stepped.Verdict != run.Passed && (stepped.Verdict != run.Blocked || len(stepped.Evidence) == 0 || isCall(step.Action)) {
			return nil, fmt.Errorf("step %d could not be played: %s", i+1, stepped.Reason)
		}
		a.config.OnActivity(task.Activity{At: time.Now(), Kind: task.Replayed, Text: stepText(stepped.Action, stepped.Expected), URL: stepped.URL})
	}
	return stepper.Record(ctx, "", func(recorded []testcase.Step) {
		a.config.OnCheckpoint(task.Checkpoint{Steps: each(recorded, func(s testcase.Step) task.Step {
			return task.Step{Action: s.Action, Expected: s.Expected, ByPerson: true}
		})})
	})
}
