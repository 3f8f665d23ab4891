package cli

// ladderFlags say how a model and its recipes are used.
type ladderFlags struct {
	memoryFlag
	Adapt        bool              `help:"Let the model use a control that is plainly a quoted one under other words."`
	Guidance     map[string]string `mapsep:"none" placeholder:"NAME=NOTE" help:"A note for the model, such as menus=\"Orders are under Operations\"."`
	Strictness   *string           `placeholder:"HOW" enum:"strict,standard,lenient" help:"How closely opinions hold the app to their words: ${enum} (default: standard)."`
	MaxStepCalls *int              `placeholder:"N" help:"The most model calls for one step (default: 15)."`
	MaxRunTokens *int              `placeholder:"N" help:"The most tokens for one run of a case (default: 400000)."`
}

type memoryFlag struct {
	Memory string `default:".testhand/memory" placeholder:"DIR|off" help:"Where recipes are kept."`
}

// memoryOff, as the folder of recipes, neither follows nor keeps any.
const memoryOff = "off"
