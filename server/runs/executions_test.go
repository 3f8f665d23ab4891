package runs_test

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"testhand/server/runs"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

func TestRunsGoOneAtATimeInOrderAndKeepTheirTraces(t *testing.T) {
	each(t, func(t *testing.T, s *servertest.Server) {
		e := s.Admin.Execute(order(s, 0, "", ""))
		const nobody = `a robot: none is online in the pool "default"`
		expectRuns(t, s, e, nobody, nobody)
		updates := s.Admin.Dial(project + "/events?execution=" + e.ID)
		robot := s.Robot(4)
		first := robot.Start()
		expectRuns(t, s, e, "running", "the runs before it")

		step := protocol.Event{Number: 3, Step: &protocol.StepEvent{Trace: run.Step{Number: 1, Outcome: run.Outcome{Verdict: run.Passed, Reason: "nul \x00"}}}}
		robot.Report(first.Lease, protocol.Event{Artifact: "screenshots/case1-A-step1.jpg"}, 1, 2, 3)
		robot.Report(first.Lease, step)
		for range 2 {
			robot.Report(first.Lease, protocol.Event{Number: 4, Log: []protocol.LogLine{{Text: "opened"}}})
		}
		for update := (runs.Update{}); update.Step == nil; {
			if err := updates.ReadJSON(&update); err != nil {
				t.Fatal(err)
			}
		}
		trace := s.Admin.Trace(first.Run)
		expect(t, fmt.Sprint(trace.Run.StepsDone, len(trace.Log), trace.Result.Steps[0].Verdict, trace.Result.Steps[1].Verdict), "1 1passed")
		expect(t, string(s.Admin.Must(http.MethodGet, project+"/runs/"+first.Run+"/files/case1-A-step1.jpg", nil).Body), "\x01\x02\x03")

		robot.Finish(first, run.Passed)
		second := robot.Start()
		expect(t, first.Case.Case.Title+second.Case.Case.Title, "AB")
		robot.Finish(second, run.Failed)
		e = s.Admin.Await(e)
		expect(t, e.Tally, store.Tally{Passed: 1, Failed: 1})
		expect(t, robot.Finish(second, run.Passed), false)
		expectRuns(t, s, e, "passed", "failed")
	})
}

func TestCasesThatShareALockNeverOverlap(t *testing.T) {
	each(t, func(t *testing.T, s *servertest.Server) {
		robot := s.Robot(10)
		nightly := s.Admin.Execute(order(s, 3, "stock", "stock", "", "stock"))
		jobs := map[string]protocol.Job{}
		for range 2 {
			job := robot.Start()
			jobs[job.Case.Case.Title] = job
		}
		single := s.Admin.Execute(order(s, 1, "stock"))
		const locked = `the lock "stock", which another run holds`
		expectRuns(t, s, nightly, "running", locked, "running", locked)
		expectRuns(t, s, single, locked)

		robot.Finish(jobs["A"], run.Passed)
		next := robot.Start()
		expectRuns(t, s, single, "running")
		post(s, "/executions/"+single.ID+"/cancel")
		expectRuns(t, s, nightly, "passed", locked, "running", locked)
		robot.Finish(next, run.Cancelled)
		robot.Start()
		expectRuns(t, s, nightly, "passed", "running", "running", locked)
	})
}

func TestAPendingExecutionFreezesItsCasesAndMixesInManualRuns(t *testing.T) {
	each(t, func(t *testing.T, s *servertest.Server) {
		robot, pending := s.Robot(1), order(s, 1, "", "", "")
		pending.Pending, pending.Selection.Manual = true, pending.Selection.Cases[:2]
		e := s.Admin.Execute(pending)
		const unstarted = "the execution to be started"
		expectRuns(t, s, e, unstarted, unstarted, unstarted)
		all := s.Admin.Runs(e)
		mark := func(r store.Run, step int, verdict run.Verdict) servertest.Reply {
			return s.Admin.Do(http.MethodPut, fmt.Sprintf("%s/runs/%s/marks/%d", project, r.ID, step), runs.Mark{Verdict: verdict})
		}
		expect(t, mark(all[0], 1, run.Passed).Status, http.StatusConflict)

		post(s, "/executions/"+e.ID+"/start")
		s.Admin.Refused(http.StatusConflict, "", http.MethodPost, project+"/executions/"+e.ID+"/start", nil)
		job := robot.Start()
		expectRuns(t, s, e, "a person", "a person", "running")
		expect(t, mark(all[2], 1, run.Passed).Status, http.StatusConflict)
		expect(t, mark(all[0], 3, run.Passed).Status, http.StatusNotFound)
		robot.Finish(job, run.Passed)

		mark(all[0], 1, run.Failed)
		mark(all[0], 1, run.Passed)
		s.Admin.Refused(http.StatusConflict, "", http.MethodPost, project+"/runs/"+all[0].ID+"/conclude", nil)
		mark(all[0], 2, run.Passed)
		post(s, "/runs/"+all[0].ID+"/conclude")
		mark(all[1], 1, run.Failed)
		post(s, "/runs/"+all[1].ID+"/conclude")
		expect(t, mark(all[1], 1, run.Passed).Status, http.StatusConflict)
		expectRuns(t, s, s.Admin.Await(e), "passed", "failed", "passed")
		expect(t, s.Admin.Trace(all[1].ID).Result.Steps[1].Verdict, run.Skipped)
	})
}

func TestFailuresRunAgainAsNewRunsOfTheSameRows(t *testing.T) {
	each(t, func(t *testing.T, s *servertest.Server) {
		rows := testcase.DataTable{Columns: []string{"name"}, Rows: [][]string{{"Ann"}, {"Bo"}, {"Cy"}}}
		e := s.Admin.Execute(runs.Order{Selection: &store.Selection{Cases: []string{s.Case(store.CaseContent{Case: testcase.Case{Title: "Rows", DataTable: rows}})}}})
		robot := s.Robot(1)
		for _, verdict := range []run.Verdict{run.Passed, run.Failed, run.Blocked} {
			robot.Finish(robot.Start(), verdict)
		}
		before := s.Admin.Runs(e)
		override := project + "/runs/" + before[2].ID + "/override"
		s.Admin.Refused(http.StatusUnprocessableEntity, "reason", http.MethodPut, override, map[string]string{"verdict": "passed", "reason": " "})
		overridden := servertest.Call[store.Run](s.Admin, http.MethodPut, override, map[string]string{"verdict": "passed", "reason": "Checked by hand"})
		expect(t, overridden.Verdict+" "+overridden.Override, "blocked passed")

		again := servertest.Call[store.Execution](s.Admin, http.MethodPost, project+"/executions/"+e.ID+"/retry", nil)
		job := robot.Start()
		expect(t, fmt.Sprint(again.Total, again.RetryOf == e.ID, s.Admin.Runs(again)[0].RetryOf == before[1].ID), "1 true true")
		expect(t, job.Case.Case.RowValues["name"], "Bo")
		robot.Finish(job, run.Passed)
		s.Admin.Refused(http.StatusConflict, "", http.MethodPost, project+"/executions/"+again.ID+"/retry", nil)
		expect(t, servertest.Call[store.Execution](s.Admin, http.MethodPost, project+"/executions/"+e.ID+"/retry?all=true", nil).Total, 3)
		expectRuns(t, s, e, "passed", "failed", "blocked")
	})
}

func TestSettingsAreLayeredAndSecretParametersReachOnlyTheRobot(t *testing.T) {
	each(t, func(t *testing.T, s *servertest.Server) {
		const marker = "Marker-Otter-4471"
		s.Admin.Must(http.MethodPost, project+"/environments", map[string]any{"name": "Staging", "settings": run.Settings{
			Parameters: map[string]string{"base_url": "http://127.0.0.1:1", "city": "Oslo", "pin": marker}, Adapt: new(true), StepTimeoutMS: 500,
		}})
		s.Case(store.CaseContent{Case: testcase.Case{Title: "Sign in", Tags: []string{testcase.ComponentTag}, Steps: []testcase.Step{{Action: `Click "Enter"`}}}})
		caller := s.Case(store.CaseContent{Case: testcase.Case{Title: "Caller", Steps: []testcase.Step{{Action: `Call "Sign in"`}}}})
		e := s.Admin.Execute(runs.Order{Selection: &store.Selection{Cases: []string{caller}}, Environment: "Staging", Settings: run.Settings{
			Parameters: map[string]string{"baseUrl": "http://127.0.0.1:2", "password": marker}, Adapt: new(false),
		}})
		job := s.Robot(1).Job()
		expect(t, fmt.Sprint(job.Settings.Parameters, *job.Settings.Adapt, job.Settings.StepTimeoutMS),
			fmt.Sprintf("map[baseUrl:http://127.0.0.1:2 city:Oslo password:%s pin:%[1]s] false 500", marker))
		expect(t, job.Case.Unpack().Flat().Steps[0].Action, `Click "Enter"`)
		for _, path := range []string{"/executions/" + e.ID + "/settings", "/environments", "/runs/" + job.Run} {
			expect(t, bytes.Contains(s.Admin.Must(http.MethodGet, project+path, nil).Body, []byte(marker)), false)
		}
	})
}

func TestABadOrderNamesItsFieldAndChangesNothing(t *testing.T) {
	each(t, func(t *testing.T, s *servertest.Server) {
		good := order(s, 1, "").Selection
		sent := func(attachments map[string]string) []protocol.Case {
			return []protocol.Case{{Case: testcase.Case{Steps: []testcase.Step{}}, Attachments: attachments}}
		}
		for _, bad := range []struct {
			field string
			order runs.Order
		}{
			{"selection", runs.Order{}},
			{"selection", runs.Order{Selection: good, Cases: sent(nil)}},
			{"selection", runs.Order{Selection: &store.Selection{Filter: &store.CaseFilter{Search: "nothing like it"}}}},
			{"set", runs.Order{Set: "nightly"}},
			{"environment", runs.Order{Selection: good, Environment: "moon"}},
			{"parallel", runs.Order{Selection: good, Parallel: -1}},
			{"settings.model", runs.Order{Selection: good, Settings: run.Settings{Model: "openai:any"}}},
			{"settings.pool", runs.Order{Selection: good, Settings: run.Settings{Pool: "a}b"}}},
			{"cases[0].case.id", runs.Order{Cases: []protocol.Case{{Case: testcase.Case{ID: strings.Repeat("a", 201), Steps: []testcase.Step{}}}}}},
			{"cases[0].attachments", runs.Order{Cases: sent(map[string]string{"a.txt": "../../server.key"})}},
			{"cases[0].attachments", runs.Order{Cases: sent(map[string]string{"a.txt": strings.Repeat("0", 64)})}},
		} {
			s.Admin.Refused(http.StatusUnprocessableEntity, bad.field, http.MethodPost, project+"/executions", bad.order)
		}
		expect(t, servertest.Call[store.Page[store.Execution]](s.Admin, http.MethodGet, project+"/executions", nil).Total, 0)
	})
}

func TestRunsThatOneProblemStoppedShareACause(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	e, robot := s.Admin.Execute(order(s, 1, "", "", "", "", "")), s.Robot(1)
	for _, outcome := range []run.Outcome{
		{Code: run.AppUnreachable, Reason: "Could not open http://shop.test/cart?n=1: refused."},
		{Code: run.AppUnreachable, Reason: "Could not open http://shop.test/: refused."},
		{Code: run.MissingValue, Reason: "KEY: no such credential."},
		{Code: run.MissingValue, Reason: "KEY: no such credential."},
		{Code: run.MissingValue, Reason: "KEY: no such file."},
	} {
		job := robot.Start()
		result := servertest.Result(job, run.Blocked)
		result.Code, result.Reason = outcome.Code, strings.Replace(outcome.Reason, "KEY", result.Source, 1)
		robot.Report(job.Lease, protocol.Event{Finish: &protocol.Finish{Result: result}})
	}
	causes := map[string]int{}
	for _, r := range s.Admin.Runs(e) {
		causes[r.Cause]++
	}
	expect(t, fmt.Sprint(causes), "map[Could not open http://shop.test: refused.:2 No such credential.:2 No such file.:1]")
}

func TestARowThatPassesDoesNotHideOneThatFailed(t *testing.T) {
	each(t, func(t *testing.T, s *servertest.Server) {
		rows := testcase.DataTable{Columns: []string{"name"}, Rows: [][]string{{"Ann"}, {"Bo"}}}
		both := runs.Order{Selection: &store.Selection{Cases: []string{s.Case(store.CaseContent{Case: testcase.Case{Title: "Rows", DataTable: rows}})}}}
		robot := s.Robot(1)
		for _, first := range []run.Verdict{run.Failed, run.Passed} {
			s.Admin.Execute(both)
			robot.Finish(robot.Start(), first)
			robot.Finish(robot.Start(), run.Passed)
			expect(t, servertest.Call[struct{ Total int }](s.Admin, http.MethodGet, project+"/cases?last_verdict="+string(first), nil).Total, 1)
		}
	})
}

func TestCasesAreFoundByAnOverriddenResult(t *testing.T) {
	each(t, func(t *testing.T, s *servertest.Server) {
		only := runs.Order{Selection: &store.Selection{Cases: []string{s.Case(store.CaseContent{Case: testcase.Case{Title: "One"}})}}}
		robot := s.Robot(1)
		s.Admin.Execute(only)
		job := robot.Start()
		robot.Finish(job, run.Passed)
		servertest.Call[store.Run](s.Admin, http.MethodPut, project+"/runs/"+job.Run+"/override", map[string]string{"verdict": "failed", "reason": "The logo is gone"})
		expect(t, servertest.Call[struct{ Total int }](s.Admin, http.MethodGet, project+"/cases?last_verdict=failed", nil).Total, 1)
	})
}

func TestARunThatNoMessageCanCarryIsBlocked(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	huge := testcase.Case{Steps: []testcase.Step{{Action: strings.Repeat("a", protocol.MaxMessageBytes)}}}
	small := testcase.Case{Title: "Small", Steps: []testcase.Step{{Action: "Open the app"}}}
	e := s.Admin.Execute(runs.Order{Cases: []protocol.Case{{Case: huge}, {Case: small}}})
	expect(t, s.Robot(1).Start().Case.Case.Title, "Small")
	expectRuns(t, s, e, "blocked", "running")
}

func TestALongCaseIsNotCopiedForRowsWithoutEnd(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	long := testcase.Case{Title: "Long", Description: strings.Repeat("a", 900_000), DataTable: testcase.DataTable{Columns: []string{"n"}}}
	for n := range 300 {
		long.DataTable.Rows = append(long.DataTable.Rows, []string{fmt.Sprint(n)})
	}
	all := runs.Order{Selection: &store.Selection{Cases: []string{s.Case(store.CaseContent{Case: long})}}}
	s.Admin.Refused(http.StatusUnprocessableEntity, "selection", http.MethodPost, project+"/executions", all)
}
