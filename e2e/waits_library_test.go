//go:build linux

package e2e

import (
	"bytes"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"testhand/server/store"
	"testhand/shared/casefile"
	"testhand/shared/testcase"
)

// libraryOf makes a file of cases with four to twelve steps each.
func libraryOf(t testing.TB, count int) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	among := func(words string) string {
		list := strings.Split(words, ",")
		return list[random.IntN(len(list))]
	}
	const things = "invoice,customer,order,refund,address,coupon,shipment,report,Überweisung,заказ"
	cases := make([]testcase.Case, count)
	for i := range cases {
		c := testcase.Case{
			ID: fmt.Sprint("CASE-", i+1), Priority: among("High,Medium,Low"), Preconditions: []string{"The user is on the <<start>> page"},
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
	must(t, casefile.Write(&file, "cases.csv", cases))
	return file.Bytes()
}

// addHistory stores an execution for each of the last days, and returns the last one's ID. It writes the runs and their
// summaries in SQL, since finishing them one by one would take minutes.
func (c *cluster) addHistory(database []string, days, runs int) (execution string) {
	const day = 24 * 60 * 60 * 1000
	driver, address := "sqlite", filepath.Join(c.dir, "server", "testhand.db")+"?_pragma=cache_size(-200000)"
	if database != nil {
		driver, address = "pgx", database[1]
	}
	db, err := sql.Open(driver, address)
	must(c.t, err)
	defer db.Close()
	var statements []string
	for i := range days {
		execution = store.NewID()
		began := store.Now() - int64(days-i)*day
		statements = append(statements, fmt.Sprintf(`INSERT INTO executions (id, project_id, number, name, state, set_id, environment, pool, model,
			parallel, retry_of, created_by, created_at, started_at, finished_at, total, passed)
			VALUES ('%s', '%s', %d, 'Nightly', 'finished', '', '', 'default', '', 1, '', '', %[4]d, %[4]d, %[4]d, %[5]d, %[5]d); INSERT INTO execution_plans VALUES ('%[1]s', '{}')`,
			execution, path.Base(c.project), i+2, began, runs))
		statements = append(statements, fmt.Sprintf(`INSERT INTO runs (id, project_id, execution_id, position, case_id, case_version, case_key, title,
			data_row, type, state, pool, lock_name, retry_of, steps, created_at, finished_at, duration_ms, verdict)
			SELECT '%[1]s' || position, project_id, '%[1]s', position, id, 1, case_key, 'Verify that a clerk can approve the refund of the order',
			'', 'autonomous', 'finished', 'default', '', '', 8, 0, %[2]d + position %% %[3]d * %[4]d, 900 + position * 7919 %% 20000,
			CASE WHEN (position * 3 + %[5]d) %% 17 = 0 THEN 'failed' ELSE 'passed' END FROM cases WHERE (position - 1) / %[3]d = %[5]d %% 10`,
			execution, began, runs, day/runs, i))
	}
	_, err = db.ExecContext(c.t.Context(), "BEGIN;"+strings.Join(statements, ";")+`;
		UPDATE cases SET last_verdict = CASE WHEN position % 17 = 0 THEN 'failed' ELSE 'passed' END;
		DELETE FROM run_totals; DELETE FROM case_trends;
		INSERT INTO run_totals SELECT project_id, finished_at / 900000, COUNT(*), 1, 0, 0, COUNT(*), SUM(duration_ms), 0, 0, 0 FROM runs GROUP BY 1, 2;
		INSERT INTO case_trends SELECT project_id, case_id, '', '', 1, 'ppppfppppp', CASE WHEN MIN(verdict) = 'failed' THEN 2 ELSE 0 END,
		MAX(finished_at), MAX(id), MAX(duration_ms), MAX(finished_at) FROM runs GROUP BY 1, 2;
		COMMIT`)
	must(c.t, err)
	if driver == "pgx" {
		_, err = db.ExecContext(c.t.Context(), "ANALYZE") // As it would have done by itself over those days.
		must(c.t, err)
	}
	return execution
}
