package api_test

import (
	"slices"
	"strings"
	"testing"

	"testhand/server/api"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/readiness"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

func TestReadingAnUnsavedCase(t *testing.T) {
	l := openLibrary(t, "SQLite")
	for name, parameters := range map[string]map[string]string{"Full": {"baseUrl": "https://a.test", "city": "Oslo", "pin": "4711"}, "Bare": nil} {
		l.Must("POST", libraryPath+"/environments", store.Environment{Named: store.Named{Name: name}, Settings: run.Settings{Parameters: parameters}})
	}
	l.add(l.draft("Start", "Open the app", `Click "Go"`), func(c *testcase.Case) { c.Tags = []string{"component"} })
	read := func(environment string, actions ...string) api.CaseReading {
		draft := api.CaseDraft{CaseContent: l.draft("", actions...), Environment: environment}
		return servertest.Call[api.CaseReading](l.Client, "POST", libraryPath+"/reading", draft)
	}

	reading := read("", `Call "Start"`, "", `Type <<city>> into "City"`, `Note the order number as <<order>>`)
	l.equal("status", reading.Status, readiness.Ready)
	l.equal("the call's second step", []any{reading.Steps[1].Number, reading.Steps[1].Actions[0].Text}, []any{1, `click "Go"`})
	for _, want := range []api.PlaceholderOffer{{Name: "city", Source: "environment", Example: "Oslo"}, {Name: "pin", Source: "environment"}, {Name: "order", Source: "noted"}} {
		if !slices.Contains(reading.Placeholders, want) {
			t.Errorf("%v is not among %v", want, reading.Placeholders)
		}
	}
	l.equal("a goal needs the model", read("Full", "Buy whatever is cheapest").Steps[0].NeedsModel, true)

	var codes []readiness.Code
	for _, finding := range read("Bare", `Call "Stop"`, `Type <<city>> into "City"`).Findings {
		if codes = append(codes, finding.Code); strings.Contains(finding.Fix, "--") {
			t.Errorf("a fix names a flag: %s", finding.Fix)
		}
	}
	l.equal("findings", codes, []readiness.Code{readiness.MissingParameter, readiness.MissingParameter, readiness.MissingComponent})
	l.equal("steps of an empty case", read("").Steps, []readiness.Step{})
	l.Refused(422, "environment", "POST", libraryPath+"/reading", api.CaseDraft{CaseContent: l.draft(""), Environment: "unknown"})
}
