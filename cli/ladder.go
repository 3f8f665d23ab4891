package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"testhand/agent/runner"
	"testhand/shared/action"
	"testhand/shared/recipe"
)

// ladderFlags say how a model and its recipes are used.
type ladderFlags struct {
	Memory       string            `default:".testhand/memory" placeholder:"DIR|off" help:"Where recipes are kept."`
	Adapt        bool              `help:"Let the model use a control that is plainly a quoted one under other words."`
	Guidance     map[string]string `mapsep:"none" placeholder:"NAME=NOTE" help:"A note for the model, such as menus=\"Orders are under Operations\"."`
	Strictness   string            `default:"standard" enum:"strict,standard,lenient" help:"How closely opinions hold the app to their words: ${enum}."`
	MaxStepCalls int               `default:"15" placeholder:"N" help:"The most model calls for one step."`
	MaxRunTokens int               `default:"400000" placeholder:"N" help:"The most tokens for one run of a case."`
}

func (f ladderFlags) apply(config *runner.Config) error {
	if f.MaxStepCalls < 1 || f.MaxRunTokens < 1 {
		return errors.New("--max-step-calls and --max-run-tokens must be at least 1")
	}
	config.Adapt, config.Strictness = f.Adapt, action.Strictness(f.Strictness)
	config.MaxStepCalls, config.MaxRunTokens = f.MaxStepCalls, f.MaxRunTokens
	if f.Memory != "off" {
		config.Memory = recipe.NewFolder(f.Memory)
	}
	// In a fixed order, so that prompts start alike.
	for _, name := range slices.Sorted(maps.Keys(f.Guidance)) {
		config.Guidance = append(config.Guidance, fmt.Sprintf("%s: %s", name, f.Guidance[name]))
	}
	return nil
}
