package api

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"testhand/server/auth"
	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/casefile"
	"testhand/shared/interpret"
	"testhand/shared/readiness"
	"testhand/shared/recipe"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// CaseDraft is a case as it stands in the editor.
type CaseDraft struct {
	store.CaseContent
	Environment string `json:"environment,omitempty" maxLength:"100" doc:"Its ID or name. With none, a parameter counts as given if any environment gives it."`
}

// CaseReading is how a case will be read, with its first data row.
type CaseReading struct {
	readiness.Case
	Placeholders []PlaceholderOffer `json:"placeholders" doc:"What can follow <<, beside credentials."`
}

// PlaceholderOffer is a name that a case can use.
type PlaceholderOffer struct {
	Name    string `json:"name"`
	Source  string `json:"source" enum:"data_row,case,noted,environment,project,generated"`
	Example string `json:"example,omitempty" doc:"Missing where the name sounds secret."`
}

func (a *API) readingRoutes() {
	route(a, taking(2*store.MaxCaseBytes, op(auth.Viewer, "POST /api/projects/{project}/reading", "Read a case")), a.readCase)
}

func (a *API) readCase(ctx context.Context, in *withBody[CaseDraft]) (reading CaseReading, err error) {
	c := in.Body.Case
	if err := checkDraftLength(c); err != nil {
		return reading, err
	}
	project, err := a.Store.Project(ctx, in.Project)
	if err != nil {
		return reading, err
	}
	environment, err := a.settingsToReadWith(ctx, in.Project, in.Body.Environment)
	if err != nil {
		return reading, err
	}
	var components []store.Case
	if len(c.CalledNames()) > 0 {
		if components, err = a.Store.Components(ctx, in.Project); err != nil {
			return reading, err
		}
	}
	c.DataTable.Rows = c.DataTable.Rows[:min(len(c.DataTable.Rows), 1)]
	inlined, badCall := withCalls(c, components)
	settings := run.Layered(project.Settings, environment)
	var recipes []recipe.Recipe
	if !run.Or(settings.NoRecipes) {
		if recipes, err = a.Store.Recipes(ctx, in.Project, c.ID); err != nil {
			return reading, err
		}
	}
	reading.Case = readiness.Check(inlined.Runs(), readiness.Config{
		Parameters: settings.Parameters, DefaultCredential: settings.Credential, InEditor: true,
		Recipes: func(string) []recipe.Recipe { return recipes },
		// Asking Vault at each keystroke would be slow, and the editor offers only credentials that exist.
		Credential: func(testcase.Placeholder) error { return nil },
		HasAttachment: func(_ testcase.Case, name string) bool {
			return in.Body.Attachments[name] != "" || slices.ContainsFunc(components, func(c store.Case) bool { return c.Attachments[name] != "" })
		},
	}).Cases[0]
	if badCall != nil {
		// The error starts with the place in a file, and here there is none.
		message := "A call cannot be followed" + badCall.Error() + "."
		reading.Status = readiness.NeedsFixes
		reading.Findings = append(reading.Findings, readiness.Finding{Code: readiness.MissingComponent, Message: message, Fix: "Call a case that is tagged component, by its title or ID"})
	}
	reading.Placeholders = offers(c, environment, project.Settings)
	return reading, nil
}

// checkDraftLength bounds a case that is not being saved, and so may still have the editor's blank rows.
func checkDraftLength(c testcase.Case) error {
	if len(c.Steps)+len(c.Preconditions) > 2*casefile.MaxStepsInCase {
		return refusal.Invalid("case.steps", "A case may have up to %d steps.", casefile.MaxStepsInCase)
	}
	return nil
}

// settingsToReadWith returns an environment's settings or, if none is named, those of all together.
func (a *API) settingsToReadWith(ctx context.Context, project, name string) (run.Settings, error) {
	if name != "" {
		environment, err := a.Store.Environments().Get(ctx, project, name)
		return environment.Settings, refusal.MissingAs("environment", err)
	}
	environments, err := a.Store.Environments().List(ctx, project)
	var layers []run.Settings
	for _, environment := range slices.Backward(environments) {
		layers = append(layers, environment.Settings)
	}
	return run.Layered(layers...), err
}

// offers lists each name once, under the source that outranks the others.
func offers(c testcase.Case, environment, project run.Settings) []PlaceholderOffer {
	var list []PlaceholderOffer
	seen := map[string]bool{"": true}
	add := func(source, name, example string) {
		if testcase.SecretName(name) {
			example = ""
		}
		if key := testcase.NameKey(name); !seen[key] {
			list, seen[key] = append(list, PlaceholderOffer{name, source, example}), true
		}
	}
	addAll := func(source string, parameters map[string]string) {
		for _, name := range slices.Sorted(maps.Keys(parameters)) {
			add(source, name, parameters[name])
		}
	}
	firstRow := c.Runs()[0].RowValues
	for _, column := range c.DataTable.Columns {
		add("data_row", column, firstRow[column])
	}
	addAll("environment", environment.Parameters)
	addAll("project", project.Parameters)
	addAll("case", c.Parameters)
	for _, step := range append([]testcase.Step{{Data: c.Data}}, c.Steps...) {
		for _, pair := range testcase.ParseData(step.Data).Pairs {
			if len(testcase.Placeholders(pair.Value)) == 0 {
				add("case", pair.Key, pair.Value)
			}
		}
		if strings.Contains(strings.ToLower(step.Action), " as ") {
			for _, name := range interpret.Noted(step.Action) {
				add("noted", name, "")
			}
		}
	}
	for _, name := range []string{"unique", "unique:email", "unique:number", "today", "tomorrow", "yesterday", "today+7", "today:dd/mm/yyyy"} {
		example, _ := testcase.Generate(name, "", time.Now())
		add("generated", name, example)
	}
	return list
}
