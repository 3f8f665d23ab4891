package api_test

import (
	"testing"
	"time"

	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/run"
)

func TestOverview(t *testing.T) {
	inEachLibrary(t, func(t *testing.T, l library) {
		flaky, broken, mended, gone := l.add(l.draft("Flaky")), l.add(l.draft("Broken")), l.add(l.draft("Mended")), l.add(l.draft("Gone"))
		finish := func(c store.Case, ms int64, verdicts ...run.Verdict) {
			for _, verdict := range verdicts {
				l.finish(c, store.Ending{Verdict: verdict, DurationMS: ms, Spending: store.Spending{Cost: 0.25}})
			}
		}
		finish(flaky, 100, run.Passed, run.Failed, run.Error, run.Passed)
		finish(broken, 900, run.Passed, run.Blocked, run.Passed, run.Failed, run.Cancelled)
		finish(mended, 200, run.Passed, run.Failed)
		mended.Version++
		finish(mended, 200, run.Passed)
		finish(gone, 1000, run.Passed, run.Failed, run.Passed)
		l.Must("DELETE", libraryPath+"/cases/"+gone.ID, nil)

		o := servertest.Call[store.Overview](l.Client, "GET", libraryPath+"/overview?days=7&time_zone=Asia/Kathmandu", nil)
		l.equal("total", o.Total, store.Totals{Runs: 14, Passed: 8, Failed: 4, Blocked: 1, Errors: 1, PassRate: new(8.0 / 14), DurationMS: 6600, AverageMS: new(int64(550)), Cost: 3.75})
		l.equal("flaky", []any{len(o.Flaky), o.Flaky[0].Title, o.Flaky[0].Verdicts}, []any{1, "Flaky", []run.Verdict{run.Passed, run.Failed, run.Passed}})
		l.equal("slowest", []any{len(o.Slowest), o.Slowest[0].Title, o.Slowest[2].Title}, []any{3, "Broken", "Flaky"})
		l.Refused(422, "", "GET", libraryPath+"/overview?time_zone=Nowhere", nil)

		later, err := l.server.Store.Overview(t.Context(), l.server.Project, time.Now().AddDate(0, 0, 9), 7)
		l.ok(err)
		l.equal("later", []any{len(later.Days), later.Total.Runs, len(later.Flaky), len(later.Slowest)}, []any{7, int64(0), 0, 0})
	})
}

func TestOverviewDaysAreTheViewers(t *testing.T) {
	inEachLibrary(t, func(t *testing.T, l library) {
		c := l.add(l.draft("Once"))
		l.finish(c, store.Ending{Verdict: run.Passed})
		finished := time.UnixMilli(l.list("").Items[0].Results[0].FinishedAt)
		for _, name := range []string{"Pacific/Kiritimati", "Pacific/Pago_Pago", "Asia/Kathmandu", "America/Santiago"} {
			zone, err := time.LoadLocation(name)
			l.ok(err)
			o, err := l.server.Store.Overview(t.Context(), l.server.Project, finished.In(zone), 366)
			l.ok(err)
			last := o.Days[365]
			l.equal(name, []any{last.Date, last.Runs, o.Total.Runs}, []any{finished.In(zone).Format(time.DateOnly), int64(1), int64(1)})
		}
	})
}
