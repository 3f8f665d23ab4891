package runner

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"testhand/agent/browser"
	"testhand/shared/action"
	"testhand/shared/run"
)

// Configure turns settings into a Config. What belongs to the machine is left to the caller: the browser's
// program, credentials, the model and recipes. A bad setting is a *run.SettingError.
func Configure(s run.Settings) (Config, error) {
	config := Config{
		Parameters: s.Parameters, DefaultCredential: s.Credential, StepTimeout: time.Duration(s.StepTimeoutMS) * time.Millisecond,
		ContinueOnFailure: run.Or(s.ContinueOnFailure), Adapt: run.Or(s.Adapt), Strictness: action.Strictness(s.Strictness),
		Ask: time.Duration(run.Or(s.AskSeconds)) * time.Second, Pace: time.Duration(run.Or(s.PaceMS)) * time.Millisecond,
		MaxStepCalls: s.MaxStepCalls, MaxRunTokens: s.MaxRunTokens,
	}
	// In a fixed order, so that prompts start alike.
	for _, name := range slices.Sorted(maps.Keys(s.Guidance)) {
		config.Guidance = append(config.Guidance, fmt.Sprintf("%s: %s", name, s.Guidance[name]))
	}
	parsed, err := s.Browser.Parse()
	if err != nil {
		return config, err
	}
	config.Browser.Settings = browser.Settings(parsed)
	if err := config.Browser.Validate(); err != nil {
		return config, &run.SettingError{Field: "device", Problem: err.Error()}
	}
	return config, nil
}
