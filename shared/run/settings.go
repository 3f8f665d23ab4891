package run

import (
	"encoding/json"
	"maps"
	"slices"

	"testhand/shared/testcase"
)

// DefaultPool is the pool of a robot or a run that names none.
const DefaultPool = "default"

// NoModel is the Settings.Model that switches off a model that a lower layer chose.
const NoModel = "none"

// Settings say how a server's runs are carried out. A project, an environment and a request each hold
// a layer of them, in which what is left out is inherited.
type Settings struct {
	Pool              string            `json:"pool,omitempty" maxLength:"64" pattern:"^[A-Za-z0-9._-]*$" patternDescription:"letters, digits, dots and dashes"`
	Parameters        map[string]string `json:"parameters,omitempty" maxProperties:"500" doc:"Values for <<name>>. baseUrl is the app's address. One whose name sounds secret is stored and returned encrypted."`
	Credential        string            `json:"credential,omitempty" maxLength:"100" doc:"The credential that \"valid credentials\" means."`
	CredentialFolder  string            `json:"credential_folder,omitempty" maxLength:"100"`
	Model             string            `json:"model,omitempty" maxLength:"200" doc:"One of the allowed models, or none."`
	Guidance          map[string]string `json:"guidance,omitempty" maxProperties:"200" doc:"Notes for the model, by name."`
	Strictness        string            `json:"strictness,omitempty" enum:"strict,standard,lenient"`
	StepTimeoutMS     int64             `json:"step_timeout_ms,omitempty" minimum:"0" maximum:"600000"`
	MaxStepCalls      int               `json:"max_step_calls,omitempty" minimum:"0" maximum:"1000"`
	MaxRunTokens      int               `json:"max_run_tokens,omitempty" minimum:"0"`
	ContinueOnFailure *bool             `json:"continue_on_failure,omitempty"`
	Adapt             *bool             `json:"adapt,omitempty"`
	NoRecipes         *bool             `json:"no_recipes,omitempty" doc:"Neither follow nor keep recipes."`
	Record            Record            `json:"record,omitempty" enum:"off,failures,all"`
	AskSeconds        *int              `json:"ask_seconds,omitempty" minimum:"0" maximum:"3600" doc:"How long a run that would be blocked waits for a person. 0 asks nobody."`
	PaceMS            *int              `json:"pace_ms,omitempty" minimum:"0" maximum:"10000" doc:"A pause before each action, so that a person can follow."`
	Browser           BrowserSettings   `json:"browser,omitzero"`
}

// BrowserSettings are what a run's browser pretends to be, and where it may go, as people write them.
type BrowserSettings struct {
	Viewport     string   `json:"viewport,omitempty" maxLength:"20" doc:"Such as 1280x720."`
	Device       string   `json:"device,omitempty" maxLength:"100" doc:"Such as iPhone 15."`
	Locale       string   `json:"locale,omitempty" maxLength:"50"`
	TimeZone     string   `json:"time_zone,omitempty" maxLength:"100"`
	Geolocation  string   `json:"geolocation,omitempty" maxLength:"50" doc:"Latitude and longitude, such as 59.91,10.75."`
	AllowedHosts []string `json:"allowed_hosts,omitempty" maxItems:"200"`
	Insecure     *bool    `json:"insecure,omitempty" doc:"Accept any TLS certificate."`
}

// Record says which runs keep a video.
type Record string

// The choices of Record.
const (
	RecordOff      Record = "off"
	RecordFailures Record = "failures"
	RecordAll      Record = "all"
)

// Layered joins settings, each outranking the one before.
func Layered(layers ...Settings) Settings {
	var all Settings
	for _, layer := range layers {
		given := slices.Collect(maps.Keys(layer.Parameters))
		maps.DeleteFunc(all.Parameters, func(name, _ string) bool {
			return slices.ContainsFunc(given, func(other string) bool { return testcase.NameKey(other) == testcase.NameKey(name) })
		})
		// What a layer leaves out is not in its JSON. Neither call can fail on this type.
		text, _ := json.Marshal(layer)
		_ = json.Unmarshal(text, &all)
	}
	return all
}

// Or returns an optional setting, or its zero value.
func Or[T any](setting *T) (value T) {
	if setting != nil {
		value = *setting
	}
	return value
}
