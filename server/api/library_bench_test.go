package api_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jmoiron/sqlx"

	"testhand/server/api"
	"testhand/server/store"
	"testhand/shared/casefile"
	"testhand/shared/testcase"
)

// BenchmarkLargeLibrary reports the time of requests to a project with 20,000 cases and 200,000 runs.
func BenchmarkLargeLibrary(b *testing.B) {
	for _, database := range []string{"SQLite", "PostgreSQL"} {
		b.Run(database, func(b *testing.B) {
			l := openLibrary(b, database)
			l.Must("POST", libraryPath+"/import?name=cases.csv", l.sheetOf(20_000))
			execution := l.addHistory(100, 2000)
			start := time.Now()
			c := l.get(l.list("").Items[0].ID)
			b.Logf("the first list after the import took %v", time.Since(start))
			paths := []string{
				"cases", "cases?offset=19900", "cases?limit=500", "cases?sort=key&offset=10000", "cases?sort=title", "cases?sort=folder", "cases?sort=priority",
				"cases?sort=updated&descending=true", "cases?folder=Orders", "cases?tag=smoke", "cases?priority=High", "cases?last_verdict=passed",
				"cases?last_verdict=failed", "cases?search=click", "cases?search=CASE-12345", "cases?search=zebra", "cases?search=enter+invoice+saved&sort=title",
				"case-ids", "folders", "tags", "overview", "overview?days=366", "executions",
			}
			for _, path := range paths {
				b.Run(path, func(b *testing.B) { l.measure(b, func() { l.Must("GET", libraryPath+"/"+path, nil) }) })
			}
			for name, path := range map[string]string{"runs of an execution": "/executions/" + execution + "/runs?offset=1900", "runs of a case": "/cases/" + c.ID + "/runs"} {
				b.Run(name, func(b *testing.B) { l.measure(b, func() { l.Must("GET", libraryPath+path, nil) }) })
			}
			b.Run("reading", func(b *testing.B) {
				l.measure(b, func() { l.Must("POST", libraryPath+"/reading", api.CaseDraft{CaseContent: c.CaseContent}) })
			})
			b.Run("add a case and list", func(b *testing.B) {
				l.measure(b, func() { l.add(l.draft("New")); l.list("") })
			})
		})
	}
}

func BenchmarkImport(b *testing.B) {
	for _, database := range []string{"SQLite", "PostgreSQL"} {
		for _, count := range []int{2000, 20_000} {
			b.Run(fmt.Sprint(database, "/", count), func(b *testing.B) {
				l := openLibrary(b, database)
				file, spent := l.sheetOf(count), map[string]time.Duration{}
				for b.Loop() {
					path := "/api/projects/" + l.server.NewProject(store.NewID()) + "/import"
					for _, stage := range [][2]string{{"preview-ms", "/preview"}, {"import-ms", ""}, {"again-ms", ""}} {
						start := time.Now()
						l.server.Admin.Must("POST", path+stage[1]+"?name=cases.csv", file)
						spent[stage[0]] += time.Since(start)
					}
				}
				for unit, total := range spent {
					b.ReportMetric(total.Seconds()*1000/float64(b.N), unit)
				}
			})
		}
	}
}

func (library) measure(b *testing.B, request func()) {
	const requestsInRound = 40
	var times []float64
	for b.Loop() {
		for range requestsInRound {
			start := time.Now()
			request()
			times = append(times, time.Since(start).Seconds()*1000)
		}
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2], "p50-ms")
	b.ReportMetric(times[len(times)*95/100], "p95-ms")
}

// sheetOf makes a file of cases with four to twelve steps each.
func (l library) sheetOf(count int) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	among := func(words string) string {
		list := strings.Split(words, ",")
		return list[random.IntN(len(list))]
	}
	const things = "invoice,customer,order,refund,address,coupon,shipment,report,Überweisung,заказ"
	cases := make([]testcase.Case, count)
	for i := range cases {
		c := testcase.Case{
			ID: fmt.Sprint("CASE-", i+1), Priority: among("High,Medium,Low"), Preconditions: []string{"The user is on the home page"},
			Title:  fmt.Sprintf("Verify that %s can %s the %s of the %s", among("a guest,an admin,a clerk"), among("edit,delete,approve,export"), among(things), among(things)),
			Folder: fmt.Sprintf("%s/Feature %d", among("Orders,Billing,Accounts,Reports,Catalog"), random.IntN(60)),
			Tags:   []string{among("smoke,regression,regression,slow"), fmt.Sprint("sprint-", random.IntN(40))},
		}
		for range 4 + random.IntN(9) {
			c.Steps = append(c.Steps, testcase.Step{
				Action:   fmt.Sprintf(`Enter "%d" in the %s number field and click "%s"`, random.IntN(1e6), among(things), among("Save,Next,Search")),
				Expected: fmt.Sprintf(`The message "The %s was %s" is shown`, among(things), among("saved,found,sent")),
			})
		}
		cases[i] = c
	}
	var file bytes.Buffer
	l.ok(casefile.Write(&file, "cases.csv", cases))
	return file.Bytes()
}

// addHistory stores an execution for each of the last days, and returns the last one's ID. It writes the runs and their
// summaries in SQL, since finishing them one by one would take minutes.
func (l library) addHistory(days, runs int64) (execution string) {
	const day = 24 * 60 * 60 * 1000
	ctx, driver, address := l.t.Context(), "pgx", l.server.Config.Database
	if address == "" {
		driver, address = "sqlite", filepath.Join(l.server.Config.Dir, "testhand.db")+"?_pragma=busy_timeout(10000)&_pragma=cache_size(-200000)"
	}
	db, err := sqlx.Open(driver, address)
	l.ok(err)
	defer db.Close()
	var statements []string
	for i := range days {
		e := store.Execution{ID: store.NewID(), ProjectID: l.server.Project, Name: "Nightly", State: store.Finished, Total: int(runs)}
		l.ok(l.server.Store.Tx(ctx, func(tx *store.Store) error { return tx.AddExecution(ctx, &e, store.Plan{}) }))
		execution = e.ID
		statements = append(statements, fmt.Sprintf(`INSERT INTO runs (id, project_id, execution_id, position, case_id, case_version, case_key, title,
			data_row, type, state, pool, lock_name, retry_of, steps, created_at, finished_at, duration_ms, verdict)
			SELECT '%[1]s' || position, project_id, '%[1]s', position, id, 1, case_key, 'Verify that a clerk can approve the refund of the order',
			'', 'autonomous', 'finished', 'default', '', '', 8, 0, %[2]d + position %% %[3]d * %[4]d, 900 + position * 7919 %% 20000,
			CASE WHEN (position * 3 + %[5]d) %% 17 = 0 THEN 'failed' ELSE 'passed' END FROM cases WHERE (position - 1) / %[3]d = %[5]d %% 10`,
			e.ID, store.Now()-(days-i)*day, runs, day/runs, i))
	}
	_, err = db.ExecContext(ctx, "BEGIN;"+strings.Join(statements, ";")+`;
		UPDATE cases SET last_verdict = CASE WHEN position % 17 = 0 THEN 'failed' ELSE 'passed' END;
		INSERT INTO run_totals SELECT project_id, finished_at / 900000, COUNT(*), 1, 0, 0, COUNT(*), SUM(duration_ms), 0, 0, 0 FROM runs GROUP BY 1, 2;
		INSERT INTO case_trends SELECT project_id, case_id, '', '', 1, 'ppppfppppp', CASE WHEN MIN(verdict) = 'failed' THEN 2 ELSE 0 END,
		MAX(finished_at), MAX(id), MAX(duration_ms), MAX(finished_at) FROM runs GROUP BY 1, 2;
		COMMIT`)
	l.ok(err)
	if driver == "pgx" {
		_, err = db.ExecContext(ctx, "ANALYZE") // As it would have done by itself over those days.
		l.ok(err)
	}
	return execution
}
