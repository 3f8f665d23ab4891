// Package readiness says, with no browser and no model, how cases will be read and what stands in their way.
// It is pure: what it needs to know of credentials and files, it asks its caller.
package readiness

import (
	"runtime"
	"sync"

	"testhand/shared/recipe"
	"testhand/shared/testcase"
)

// Config is what a run of the cases would be given. Its functions are called from several goroutines.
type Config struct {
	Parameters        map[string]string
	DefaultCredential string
	// Credential says why a credential, or a field of one, cannot be had. Nil means that there are none.
	Credential func(testcase.Placeholder) error
	// HasAttachment reports whether a file that the case lists is there. Nil means that none is.
	HasAttachment func(c testcase.Case, name string) bool
	// Recipes returns those of a case, by its ID. Nil means that there are none.
	Recipes func(id string) []recipe.Recipe
	// InEditor words the fixes for the web app, where there are no flags and no case files.
	InEditor bool
}

func (c Config) fix(onCommandLine, inEditor string) string {
	if c.InEditor {
		return inEditor
	}
	return onCommandLine
}

// Report is the readiness of some cases. No text in it holds a password that was found in them.
type Report struct {
	Cases   []Case  `json:"cases"`
	Summary Summary `json:"summary"`
}

// Status is how near a case is to running.
type Status string

// The statuses.
const (
	Ready      Status = "ready"
	NeedsModel Status = "needs_model"
	NeedsFixes Status = "needs_fixes"
)

// Case is the readiness of one case.
type Case struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	DataRow string `json:"data_row,omitempty"`
	Source  string `json:"source"`
	Status  Status `json:"status"`
	// MissingParameters names those that the case needs and is not given.
	MissingParameters []string `json:"missing_parameters,omitempty"`
	// Findings are about the case as a whole.
	Findings      []Finding `json:"findings,omitempty"`
	Preconditions []Step    `json:"preconditions,omitempty"`
	Steps         []Step    `json:"steps"`
}

// Step is how a step or a precondition was read. A component's steps have the number of the step that calls it, as in a run.
type Step struct {
	Number     int       `json:"number"`
	Actions    []Clause  `json:"actions,omitempty"`
	Checks     []Clause  `json:"checks,omitempty"`
	NeedsModel bool      `json:"needs_model"`
	Findings   []Finding `json:"findings,omitempty"`
}

// Clause is an action or a check in plain words or, if it was not read, in the tester's.
type Clause struct {
	Text string `json:"text"`
	Read bool   `json:"read"`
	// Recipe says that it was not read, and that a recipe knows how. Otherwise Like is a sentence of its sort that would be read.
	Recipe bool   `json:"recipe,omitempty"`
	Like   string `json:"like,omitempty"`
}

// Finding is something for the tester to put right.
type Finding struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	// Fix says what to do. Findings that one change would clear have the same.
	Fix string `json:"fix"`
}

// Code is a sort of finding.
type Code string

// The codes.
const (
	MissingParameter  Code = "missing_parameter"
	MissingCredential Code = "missing_credential"
	MissingAttachment Code = "missing_attachment"
	MissingComponent  Code = "missing_component"
	MissingData       Code = "missing_data"
	Vague             Code = "vague"
	NoCheck           Code = "no_check"
	OutsideBrowser    Code = "outside_browser"
	WrittenPassword   Code = "written_password"
)

// Blocks reports whether a finding of this sort keeps its case from being ready.
func (c Code) Blocks() bool { return c != WrittenPassword }

// Check reads the cases, each of which stands for one run.
func Check(cases []testcase.Case, config Config) Report {
	checked := make([]Case, len(cases))
	var workers sync.WaitGroup
	count := runtime.GOMAXPROCS(0)
	for first := range count {
		workers.Go(func() {
			for i := first; i < len(cases); i += count {
				checked[i], _ = checkCase(cases[i], config)
			}
		})
	}
	workers.Wait()
	return Report{checked, summarize(checked)}
}
