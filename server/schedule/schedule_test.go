package schedule_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"testhand/server/api"
	"testhand/server/runs"
	"testhand/server/schedule"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

const project = "/api/projects/{project}"

func TestAScheduleFiresOnceEachTime(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Admin.Must(http.MethodPost, project+"/sets", map[string]any{"name": "All", "selection": store.Selection{Cases: []string{s.Case(store.CaseContent{Lock: "stock", Case: testcase.Case{Title: "A"}})}}})
		owner := s.User(s.Project, store.Tester)
		// Half a day away, so that the server's own scheduler stays out of it.
		cron := fmt.Sprint("0 ", time.Now().UTC().Add(12*time.Hour).Hour(), " * * *")
		owner.Must(http.MethodPost, project+"/schedules", map[string]any{"name": "Nightly", "set": "All", "cron": cron, "time_zone": "UTC"})
		state := func() api.ScheduleState {
			return servertest.Call[[]api.ScheduleState](s.Admin, http.MethodGet, project+"/schedule-states", nil)[0]
		}
		nights := state().Next
		nights = append(nights, nights[4]+(24*time.Hour).Milliseconds())
		expect := func(night int, late time.Duration, executions int, problem string) {
			t.Helper()
			var servers sync.WaitGroup
			for range 4 {
				servers.Go(func() {
					if err := (schedule.Scheduler{Store: s.Store, Runs: s.Runs, Auth: s.Auth, Log: s.Config.Log}).FireDue(t.Context(), time.UnixMilli(nights[night]).Add(late)); err != nil {
						t.Error(err)
					}
				})
			}
			servers.Wait()
			total, last := servertest.Call[store.Page[store.Execution]](s.Admin, http.MethodGet, project+"/executions", nil).Total, state().Last
			if total != executions || !strings.Contains(last.Problem, problem) || problem == "" && last.Problem != "" {
				t.Errorf("night %d%+v: %d executions and %q, want %d and %q", night, late, total, last.Problem, executions, problem)
			}
		}
		expect(0, -time.Second, 0, "")
		expect(0, time.Second, 1, "")
		expect(0, -time.Minute, 1, "") // The clock was set back.
		expect(0, time.Minute, 1, "")
		expect(1, 0, 1, "still running")
		robot := s.Robot(1)
		robot.Finish(robot.Start(), run.Passed)
		expect(2, 2*time.Hour, 1, "No server was running")
		s.Admin.Execute(runs.Order{Set: "All"})
		expect(3, 50*time.Minute, 3, "")
		expect(4, 0, 3, "still running") // It waits for the lock.
		robot.Finish(robot.Start(), run.Passed)
		robot.Finish(robot.Start(), run.Passed)
		s.Admin.Must(http.MethodDelete, project+"/members/"+owner.UserID, nil)
		expect(5, 0, 3, "may no longer run")
		s.Admin.Refused(http.StatusConflict, "", http.MethodDelete, project+"/sets/All", nil)
	})
}
