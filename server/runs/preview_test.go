package runs_test

import (
	"net/http"
	"reflect"
	"testing"

	"testhand/server/runs"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

func TestAPreviewSaysWhatAnOrderLacks(t *testing.T) {
	s := servertest.Start(t)
	add := func(manual bool, steps ...testcase.Step) string {
		return s.Case(store.CaseContent{Manual: manual, Case: testcase.Case{Title: "A case", Steps: steps}})
	}
	order := runs.Order{Selection: &store.Selection{Cases: []string{
		add(false, testcase.Step{Action: `Type <<city>> into "City"`}, testcase.Step{Action: "Log in as <<credential:clerk>>"}),
		add(false, testcase.Step{Action: `Type <<City>> into "Town"`}, testcase.Step{Action: "Make the customer happy somehow"}),
		add(false, testcase.Step{Action: "Log in with valid credentials"}),
		add(true, testcase.Step{Action: "Ring <<phone>>"}),
	}}}
	preview := func() runs.Preview {
		return servertest.Call[runs.Preview](s.Admin, http.MethodPost, "/api/projects/{project}/execution-preview", order)
	}
	want := runs.Preview{Runs: 4, Manual: 1, MissingParameters: []string{"baseUrl", "city"}, Credentials: []string{"clerk"}, NeedAccount: 1, NeedModel: 1}
	want.Unread = []runs.UnreadCase{{ID: order.Selection.Cases[1], Key: "TC-2"}}
	if got := preview(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	order.Settings = run.Settings{Credential: "boss", Parameters: map[string]string{"Base URL": "https://app.example", "city": "Oslo"}}
	want.MissingParameters, want.Credentials, want.NeedAccount = []string{}, []string{"boss", "clerk"}, 0
	if got := preview(); !reflect.DeepEqual(got, want) {
		t.Errorf("with settings: got %+v, want %+v", got, want)
	}
	if made := servertest.Call[store.Page[store.Execution]](s.Admin, http.MethodGet, "/api/projects/{project}/executions", nil); made.Total != 0 {
		t.Errorf("a preview made %d executions", made.Total)
	}
}

func TestAScriptFillsInParametersButNoSecrets(t *testing.T) {
	s := servertest.Start(t)
	s.Case(store.CaseContent{Case: testcase.Case{Title: "Greet", Tags: []string{testcase.ComponentTag}, Steps: []testcase.Step{{Action: "Greet <<name>>"}}}})
	id := s.Case(store.CaseContent{Manual: true, Case: testcase.Case{Title: "Visit", Preconditions: []string{"Be in <<city>>"}, Steps: []testcase.Step{
		{Action: `Call "Greet" with name=Ann`},
		{Action: "Type <<password>> and <<credential:city.password>>", Expected: "<<city>> and <<unknown>> are shown"},
	}}})
	e := s.Admin.Execute(runs.Order{
		Selection: &store.Selection{Cases: []string{id}},
		Settings:  run.Settings{Parameters: map[string]string{"baseUrl": "https://app.example", "city": "Oslo", "password": "hunter2"}},
	})
	got := servertest.Call[runs.Script](s.Admin, http.MethodGet, "/api/projects/{project}/runs/"+s.Admin.Runs(e)[0].ID+"/script", nil)
	want := runs.Script{Address: "https://app.example", Preconditions: []string{"Be in Oslo"}, Steps: []runs.ScriptStep{
		{Step: testcase.Step{Action: `Call "Greet" with name=Ann`}, Parts: []testcase.Step{{Action: "Greet Ann"}}},
		{Step: testcase.Step{Action: "Type <<password>> and <<credential:city.password>>", Expected: "Oslo and <<unknown>> are shown"}},
	}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestASelectionListsItsCasesInTheOrderThatTheyRun(t *testing.T) {
	s := servertest.Start(t)
	add := func(title string, tags ...string) string {
		return s.Case(store.CaseContent{Case: testcase.Case{Title: title, Tags: tags}})
	}
	first, second, gone := add("First", "smoke"), add("Second", "smoke"), add("Gone", "smoke")
	add("Other")
	component := add("Component", "smoke", testcase.ComponentTag)
	s.Admin.Must(http.MethodDelete, "/api/projects/{project}/cases/"+gone, nil)
	selection := store.Selection{Cases: []string{second, gone, component}, Filter: &store.CaseFilter{Tags: []string{"smoke"}}}
	page := servertest.Call[store.Page[store.CaseSummary]](s.User(s.Project, store.Viewer), http.MethodPost, "/api/projects/{project}/selected-cases", selection)
	var listed, ran []string
	for _, c := range page.Items {
		listed = append(listed, c.ID)
	}
	for _, r := range s.Admin.Runs(s.Admin.Execute(runs.Order{Selection: &selection, Pending: true})) {
		ran = append(ran, r.CaseID)
	}
	if want := []string{second, first}; !reflect.DeepEqual(listed, want) || !reflect.DeepEqual(ran, want) || page.Total != 2 {
		t.Errorf("listed %v of %d and ran %v, want %v", listed, page.Total, ran, want)
	}
}
