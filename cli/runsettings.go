package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"testhand/shared/run"
)

const maxPace = 10 * time.Second

// runSettings holds only what the flags ask for, so that on a server the rest is inherited.
func (f runFlags) runSettings(parameters map[string]string) (run.Settings, error) {
	s := run.Settings{
		Parameters: parameters, Credential: f.Credential, Model: f.Model, Guidance: f.Guidance, Strictness: run.Or(f.Strictness),
		StepTimeoutMS: run.Or(f.StepTimeout).Milliseconds(), MaxStepCalls: run.Or(f.MaxStepCalls), MaxRunTokens: run.Or(f.MaxRunTokens),
		ContinueOnFailure: switchedOn(f.ContinueOnFailure), Adapt: switchedOn(f.Adapt), NoRecipes: switchedOn(f.Memory == memoryOff),
		Browser: f.browserSettings(),
	}
	if f.Record {
		s.Record = run.RecordAll
	}
	if f.Pace != 0 {
		s.PaceMS = new(int(f.Pace.Milliseconds()))
	}
	switch {
	case f.Pace < 0 || f.Pace > maxPace:
		return s, fmt.Errorf("--pace must be from 0 to %v", maxPace)
	case f.StepTimeout != nil && *f.StepTimeout < time.Millisecond:
		return s, errors.New("--step-timeout must be more than zero")
	case f.MaxStepCalls != nil && s.MaxStepCalls < 1, f.MaxRunTokens != nil && s.MaxRunTokens < 1:
		return s, errors.New("--max-step-calls and --max-run-tokens must be at least 1")
	}
	return s, asFlag(s.Browser.Validate())
}

// switchedOn leaves a setting out unless its flag is given.
func switchedOn(flag bool) *bool {
	if !flag {
		return nil
	}
	return &flag
}

// asFlag words a bad setting by its flag.
func asFlag(err error) error {
	if bad, ok := errors.AsType[*run.SettingError](err); ok {
		return fmt.Errorf("--%s: %s", strings.ReplaceAll(bad.Field, "_", "-"), bad.Problem)
	}
	return err
}
