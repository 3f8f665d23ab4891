package store

import (
	"context"
	"strings"
	"time"

	"testhand/shared/run"
)

const (
	quarterMS = int64(15 * time.Minute / time.Millisecond)
	// trendLength is how many verdicts of a case are looked at for flips.
	trendLength = 10
)

type finishedRun struct {
	ID, Type, Environment string
	Project               string `db:"project_id"`
	CaseID                string `db:"case_id"`
	CaseVersion           int64  `db:"case_version"`
	DataRow               string `db:"data_row"`
	Verdict               run.Verdict
	FinishedAt            int64 `db:"finished_at"`
	DurationMS            int64 `db:"duration_ms"`
	ModelCalls            int64 `db:"model_calls"`
	Tokens                int64
	Cost                  float64
}

// CountRun adds a run to the overview. Call it once, last in the transaction that finishes the run.
func (s *Store) CountRun(ctx context.Context, runID string) error {
	return s.Tx(ctx, func(tx *Store) error {
		r, err := one[finishedRun](ctx, tx, "run", `SELECT r.id, r.type, e.environment, r.project_id, r.case_id, r.case_version, r.data_row, r.verdict,
			r.finished_at, r.duration_ms, r.model_calls, r.tokens, r.cost FROM runs r JOIN executions e ON e.id = r.execution_id WHERE r.id = ?`, runID)
		if err != nil {
			return err
		}
		// A person's time, and that of a run which broke off, say nothing of the case's.
		timed := r.Type == "autonomous" && (r.Verdict == run.Passed || r.Verdict == run.Failed)
		if timed && r.CaseID != "" {
			if err := tx.addToTrend(ctx, r); err != nil {
				return err
			}
		}
		count := func(holds bool) int64 {
			if holds {
				return 1
			}
			return 0
		}
		return tx.do(ctx, `INSERT INTO run_totals AS t (project_id, quarter, passed, failed, blocked, errors, timed, duration_ms, model_calls, tokens, cost)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (project_id, quarter) DO UPDATE SET passed = t.passed + excluded.passed,
			failed = t.failed + excluded.failed, blocked = t.blocked + excluded.blocked, errors = t.errors + excluded.errors, timed = t.timed + excluded.timed,
			duration_ms = t.duration_ms + excluded.duration_ms, model_calls = t.model_calls + excluded.model_calls, tokens = t.tokens + excluded.tokens,
			cost = t.cost + excluded.cost`, r.Project, r.FinishedAt/quarterMS, count(r.Verdict == run.Passed), count(r.Verdict == run.Failed),
			count(r.Verdict == run.Blocked), count(r.Verdict == run.Error), count(timed), count(timed)*r.DurationMS, r.ModelCalls, r.Tokens, r.Cost)
	})
}

func (s *Store) addToTrend(ctx context.Context, r finishedRun) error {
	trends, err := all[struct {
		Recent    string
		FlippedAt int64 `db:"flipped_at"`
	}](ctx, s, `INSERT INTO case_trends AS t (project_id, case_id, data_row, environment, case_version, recent, flips, flipped_at, run_id, duration_ms, finished_at)
		VALUES (?, ?, ?, ?, ?, '', 0, 0, '', 0, 0) ON CONFLICT (case_id, data_row, environment) DO UPDATE SET case_version = excluded.case_version,
		recent = CASE WHEN t.case_version = excluded.case_version THEN t.recent ELSE '' END WHERE t.case_version <= excluded.case_version
		RETURNING recent, flipped_at`, r.Project, r.CaseID, r.DataRow, r.Environment, r.CaseVersion)
	if err != nil || len(trends) == 0 { // A later version has run.
		return err
	}
	trend, letter := trends[0], string(r.Verdict[0])
	if !strings.HasSuffix(trend.Recent, letter) {
		trend.FlippedAt = r.FinishedAt
	}
	recent := trend.Recent[max(len(trend.Recent)+1-trendLength, 0):] + letter
	return s.do(ctx, `UPDATE case_trends SET recent = ?, flips = ?, flipped_at = ?, run_id = ?, duration_ms = ?, finished_at = ?
		WHERE case_id = ? AND data_row = ? AND environment = ?`, recent, strings.Count(recent, "pf")+strings.Count(recent, "fp"), trend.FlippedAt,
		r.ID, r.DurationMS, r.FinishedAt, r.CaseID, r.DataRow, r.Environment)
}

// CaseDurations gives how many milliseconds each of a project's cases last took, by ID.
func (s *Store) CaseDurations(ctx context.Context, project string) (map[string]int64, error) {
	rows, err := all[struct {
		ID   string
		Took int64
	}](ctx, s, `SELECT case_id AS id, MAX(duration_ms) AS took FROM case_trends WHERE project_id = ? GROUP BY case_id`, project)
	took := make(map[string]int64, len(rows))
	for _, row := range rows {
		took[row.ID] = row.Took
	}
	return took, err
}
