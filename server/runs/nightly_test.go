package runs_test

import (
	"net/http"
	"testing"

	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/run"
)

func TestAFailureGetsOneSecondTryAndAPassThenIsFlaky(t *testing.T) {
	each(t, func(t *testing.T, s *servertest.Server) {
		nightly := order(s, 1, "", "", "")
		nightly.RetryFailures = true
		e, robot := s.Admin.Execute(nightly), s.Robot(1)
		var titles string
		for _, verdict := range []run.Verdict{run.Failed, run.Error, run.Failed, run.Passed, run.Failed} {
			job := robot.Start()
			titles += job.Case.Case.Title
			robot.Finish(job, verdict)
		}
		expect(t, titles, "ABCAC")
		expect(t, s.Admin.Await(e).Tally, store.Tally{Passed: 1, Flaky: 1, Failed: 3, Errors: 1})
		expect(t, s.Admin.Await(e).SecondTries, 2)
		again := servertest.Call[store.Execution](s.Admin, http.MethodPost, project+"/executions/"+e.ID+"/retry", nil)
		expect(t, again.Total, 2)
	})
}

func TestTheLongestCasesStartFirstAndASingleRunBeforeThem(t *testing.T) {
	each(t, func(t *testing.T, s *servertest.Server) {
		nightly, robot := order(s, 1, "", "", "", "", "", ""), s.Robot(1)
		s.Admin.Execute(nightly)
		for _, took := range []int64{3, 6, 1, 5, 2, 4} {
			job := robot.Start()
			result := servertest.Result(job, run.Passed)
			result.DurationMS = took
			robot.Report(job.Lease, protocol.Event{Finish: &protocol.Finish{Result: result}})
		}
		nightly.Parallel = 5
		e := s.Admin.Execute(nightly)
		var titles string
		for _, r := range s.Admin.Runs(e) {
			titles += r.Title
		}
		expect(t, titles, "BDFAEC")
		busy := robot.Start()
		single := s.Admin.Execute(order(s, 1, ""))
		robot.Finish(busy, run.Passed)
		expect(t, robot.Job().Run, s.Admin.Runs(single)[0].ID)
	})
}

func TestAJobIsToldWhatIsLeftOfTheMonthsTokens(t *testing.T) {
	each(t, func(t *testing.T, s *servertest.Server) {
		s.Admin.Must(http.MethodPut, "/api/model-policy", store.ModelPolicy{Models: []store.AllowedModel{{Name: "openai:any", InputPrice: 1000, OutputPrice: 5000}}})
		s.Admin.Must(http.MethodPut, project+"/budget", map[string]int{"monthly_tokens": 1000})
		two := order(s, 1, "", "")
		two.Settings.Model = "openai:any"
		e, robot := s.Admin.Execute(two), s.Robot(1)
		for _, left := range []int64{1000, 400} {
			job := robot.Start()
			expect(t, *job.TokensLeft, left)
			result := servertest.Result(job, run.Passed)
			result.Usage = run.Usage{ModelCalls: 2, InputTokens: 500, OutputTokens: 100}
			robot.Report(job.Lease, protocol.Event{Finish: &protocol.Finish{Result: result}})
		}
		expect(t, s.Admin.Await(e).Spending, store.Spending{ModelCalls: 4, Tokens: 1200, Cost: 2})
		expect(t, servertest.Call[store.Budget](s.Admin, http.MethodGet, project+"/budget", nil), store.Budget{MonthlyTokens: 1000, Used: 1200})
	})
}
