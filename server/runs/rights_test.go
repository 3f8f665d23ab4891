package runs_test

import (
	"net/http"
	"strings"
	"testing"

	"testhand/server/runs"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

func TestEveryAuthorOfACaseThatSignsInNeedsTheFolder(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	s.Admin.Must(http.MethodPut, "/api/credential-folders/live", store.CredentialFolder{Projects: []string{}, Users: []string{}})
	tester := s.User(s.Project, store.Tester)
	save := func(by *servertest.Client, title, tag string, actions ...string) string {
		c := testcase.Case{Title: title, Tags: []string{tag}}
		for _, action := range actions {
			c.Steps = append(c.Steps, testcase.Step{Action: action})
		}
		return servertest.Call[store.Case](by, http.MethodPost, project+"/cases", store.CaseContent{Case: c}).ID
	}
	live := func(id string) runs.Order {
		return runs.Order{Selection: &store.Selection{Cases: []string{id}}, Settings: run.Settings{CredentialFolder: "live"}}
	}
	const field, signIn = "settings.credential_folder", "Log in as <<credential:root>>"
	save(s.Admin, "Enter", testcase.ComponentTag, signIn)
	save(tester, "Tidy", testcase.ComponentTag, `Click "Delete all"`)
	for _, id := range []string{save(tester, "Names it", "a", signIn), save(tester, "Calls it", "a", `Call "Enter"`), save(s.Admin, "Calls the tester's", "a", signIn, `Call "Tidy"`)} {
		s.Admin.Refused(http.StatusForbidden, field, http.MethodPost, project+"/executions", live(id))
	}

	for action, status := range map[string]int{"Log in with valid credentials": http.StatusForbidden, "Enter a valid password": http.StatusForbidden, "Open the app": http.StatusOK} {
		byDefault := live(save(tester, action, "a", action))
		byDefault.Pending, byDefault.Settings.Credential = true, "root"
		expect(t, s.Admin.Do(http.MethodPost, project+"/executions", byDefault).Status, status)
	}

	// A case that is marked manual is not checked, so no robot may get it when its failure is run again.
	id := save(s.Admin, "Allowed", "a", `Call "Enter"`)
	e, robot := s.Admin.Execute(live(id)), s.Robot(1)
	robot.Finish(robot.Start(), run.Failed)
	edited := store.CaseContent{Manual: true, Case: testcase.Case{Title: "Allowed", Steps: []testcase.Step{{Action: signIn}}}}
	tester.Must(http.MethodPut, project+"/cases/"+id, struct {
		store.CaseContent
		Version int `json:"version"`
	}{edited, 1})
	again := servertest.Call[store.Execution](s.Admin, http.MethodPost, project+"/executions/"+e.ID+"/retry", nil)
	expect(t, s.Admin.Runs(again)[0].Type, store.Manual)
}

func TestAnEncryptedValueOpensOnlyUnderANameThatARobotHides(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	stored := servertest.Call[store.Environment](s.Admin, http.MethodPost, project+"/environments",
		map[string]any{"name": "Staging", "settings": run.Settings{Parameters: map[string]string{"password": "Marker-Otter-4471"}}})
	moved := order(s, 1, "")
	moved.Settings.Parameters = map[string]string{"p-assword": stored.Settings.Parameters["password"]}
	e := s.Admin.Execute(moved)
	s.Admin.Execute(order(s, 1, ""))
	expect(t, len(s.Robot(1).Job().Settings.Parameters), 0)
	expect(t, strings.Contains(s.Admin.Runs(e)[0].Reason, "does not sound secret"), true)
}
