package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"testhand/agent/runner"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// obstacle is why a run is blocked before its browser opens. Any other error there is the robot's own.
type obstacle struct{ run.Outcome }

func (o obstacle) Error() string { return o.Reason }

func blocked(code run.Code, format string, args ...any) error {
	return obstacle{run.Outcome{Verdict: run.Blocked, Code: code, Reason: fmt.Sprintf(format, args...)}}
}

// unstarted is the result of a run that could not begin.
func (j *job) unstarted(c testcase.Case, err error) run.Run {
	// A run that has been stopped opens no browser, and gives each step as skipped, with its secrets hidden.
	stopped, stop := context.WithCancel(j.ctx)
	stop()
	engine := runner.New(runner.Config{Parameters: j.Settings.Parameters, Secrets: j.robot.variables.Secrets()})
	defer engine.Close()
	result := engine.Run(stopped, c)
	if j.ctx.Err() != nil {
		return result
	}
	result.Outcome = run.Outcome{Verdict: run.Error, Code: run.RobotBroke, Reason: fmt.Sprintf("The robot could not prepare the run: %v.", err)}
	if known, ok := errors.AsType[obstacle](err); ok {
		result.Outcome = known.Outcome
	}
	result.Reason = engine.Redact(result.Reason)
	return result
}

// fitted leaves out the details of a result that is too large for one message, which could never be delivered.
func fitted(finish protocol.Finish) *protocol.Finish {
	if protocol.Fits(protocol.Event{Finish: &finish}) {
		return &finish
	}
	brief := func(steps []run.Step) []run.Step {
		steps = slices.Clone(steps)
		for i, s := range steps {
			steps[i] = run.Step{Number: s.Number, Outcome: s.Outcome, DecidedBy: s.DecidedBy, DurationMS: s.DurationMS, Screenshot: s.Screenshot}
		}
		return steps
	}
	finish.Result.Preconditions, finish.Result.Steps = brief(finish.Result.Preconditions), brief(finish.Result.Steps)
	return &protocol.Finish{Result: finish.Result, Browser: finish.Browser}
}
