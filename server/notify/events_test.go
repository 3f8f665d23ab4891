package notify_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"testhand/server/notify"
	"testhand/server/runs"
	"testhand/server/schedule"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/run"
)

func keys(list notify.List) (all string) {
	for _, c := range list.Cases {
		all += c.Key
	}
	return all
}

func TestTheSummarySaysWhatHasChanged(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		hook, robot := newReceiver(t), s.Robot(1)
		hook.addTo(s, nil)
		addSet(s, "Breaks", "Is mended", "Stays broken", "Wavers", "Was undecided", "Holds")
		for _, name := range []string{"Staging", "Other"} {
			s.Admin.Must("POST", project+"/environments", object{"name": name})
		}
		changes := func(order runs.Order, verdicts string) (notify.Notice, string) {
			execute(s, robot, order, verdicts)
			notice := hook.notice(t)
			e := notice.Execution
			return notice, fmt.Sprintf("#%d new:%s fixed:%s flaky:%s other:%s", e.ComparedWith, keys(e.NewlyFailing), keys(e.NewlyFixed), keys(e.Flaky), keys(e.OtherFailing))
		}
		nightly := runs.Order{Set: "Nightly", Environment: "Staging"}
		_, got := changes(nightly, "pffpbp")
		want(t, "the first", got, "#0 new: fixed: flaky: other:BCE")
		_, got = changes(runs.Order{Set: "Nightly", Environment: "Other"}, "eppppp")
		want(t, "another environment", got, "#0 new: fixed: flaky: other:A")
		cancelled := s.Admin.Execute(runs.Order{Set: "Nightly", Environment: "Staging", Pending: true})
		s.Admin.Must("POST", project+"/executions/"+cancelled.ID+"/cancel", nil)
		want(t, "a cancelled one", hook.notice(t).Title, "#3 Nightly: 6 cancelled")

		nightly.RetryFailures = true
		notice, got := changes(nightly, "fpfffp"+"ffpe")
		want(t, "the next", got, "#1 new:AE fixed:B flaky:D other:C")
		want(t, "the title", notice.Title, "#4 Nightly: 3 failed, 1 flaky, 2 passed")
		wantIn(t, strings.Join(notice.Lines, "\n"), "Since #1: 2 newly failing, 1 newly fixed.\n\nNewly failing (2)\n- A Breaks: It was failed.")
	})
}

func TestADestinationHearsOnlyWhatItChose(t *testing.T) {
	s := servertest.Start(t)
	hook, robot := newReceiver(t), s.Robot(1)
	hook.addTo(s, object{"events": []string{notify.ExecutionFinished}, "only_sets": true, "only_problems": true})
	addSet(s, "Buy")
	execute(s, robot, runs.Order{Selection: &store.Selection{Filter: &store.CaseFilter{}}}, "f")
	for _, verdict := range []string{"p", "f", "p", "p"} {
		execute(s, robot, runs.Order{Set: "Nightly"}, verdict)
	}
	s.Admin.Execute(runs.Order{Set: "Nightly"})
	robot.Report(robot.Start().Lease, protocol.Event{Pause: &protocol.Pause{Need: "Help"}})
	titles := map[string]bool{}
	for _, d := range deliveries(s) {
		titles[d.Title] = true
	}
	want(t, "queued", titles, map[string]bool{"#3 Nightly: 1 failed": true, "#4 Nightly: 1 passed": true})
}

func TestARunThatNeedsAPersonIsToldOnce(t *testing.T) {
	s := servertest.Start(t)
	hook, robot := newReceiver(t), s.Robot(1)
	hook.addTo(s, object{"events": []string{notify.RunNeedsPerson}})
	addSet(s, "Buy")
	s.Admin.Execute(runs.Order{Set: "Nightly"})
	job := robot.Start()
	robot.Report(job.Lease, protocol.Event{Pause: &protocol.Pause{}})
	robot.Report(job.Lease, protocol.Event{Resume: true})
	asking := protocol.Event{Number: 9, Pause: &protocol.Pause{Need: "Solve the CAPTCHA.", Until: time.Now().Add(time.Hour).UnixMilli()}}
	robot.Report(job.Lease, asking)
	robot.Report(job.Lease, asking)
	robot.Finish(job, run.Passed)
	notice := hook.notice(t)
	want(t, "the run", *notice.Run, notify.Asking{ID: job.Run, Case: "A", Title: "Buy", Need: "Solve the CAPTCHA.", Until: asking.Pause.Until})
	want(t, "deliveries", len(deliveries(s)), 1)
}

func TestAScheduleThatStartedNothingIsToldOnce(t *testing.T) {
	s := servertest.Start(t)
	hook := newReceiver(t)
	hook.addTo(s, nil)
	addSet(s, "Buy")
	due := time.Now().UTC().Add(12 * time.Hour)
	s.Admin.Must("POST", project+"/schedules", object{"name": "Every night", "set": "Nightly", "cron": fmt.Sprint("0 ", due.Hour(), " * * *"), "time_zone": "UTC"})
	for range 2 {
		must(t, schedule.Scheduler{Store: s.Store, Runs: s.Runs, Auth: s.Auth, Log: s.Config.Log}.FireDue(t.Context(), due.Add(3*time.Hour)))
	}
	notice := hook.notice(t)
	want(t, "the title", notice.Title, "A schedule started nothing: Every night")
	wantIn(t, notice.Schedule.Problem, "No server was running")
	want(t, "deliveries", len(deliveries(s)), 1)
}
