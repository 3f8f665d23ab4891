package store

import (
	"context"
	"fmt"
	"strings"
	"time"

	"testhand/shared/run"
)

const (
	trendsShown = 10
	// flakyFlips is two, since one flip is what a new bug or its fix looks like.
	flakyFlips = 2
)

// Overview is how a project's runs have gone. It counts their own verdicts, not overrides.
type Overview struct {
	Days    []Day       `json:"days" doc:"Every day, the oldest first."`
	Total   Totals      `json:"total"`
	Flaky   []CaseTrend `json:"flaky" doc:"Cases whose verdict flipped at least twice in the last ten runs of one version, data row and environment."`
	Slowest []CaseTrend `json:"slowest"`
}

// Day is the runs that finished on one day.
type Day struct {
	Date string `json:"date" format:"date"`
	Totals
}

// Totals adds up runs.
type Totals struct {
	Runs       int64    `json:"runs" doc:"Cancelled ones are not counted."`
	Passed     int64    `json:"passed"`
	Failed     int64    `json:"failed"`
	Blocked    int64    `json:"blocked"`
	Errors     int64    `json:"errors"`
	PassRate   *float64 `json:"pass_rate,omitempty" doc:"From 0 to 1. Missing with no runs."`
	DurationMS int64    `json:"duration_ms" db:"duration_ms" doc:"Of the autonomous runs that passed or failed, together."`
	AverageMS  *int64   `json:"average_ms,omitempty" doc:"Of one of those."`
	ModelCalls int64    `json:"model_calls" db:"model_calls"`
	Tokens     int64    `json:"tokens"`
	Cost       float64  `json:"cost"`
	Timed      int64    `json:"-"`
}

func (t *Totals) add(more Totals) {
	t.Passed, t.Failed, t.Blocked, t.Errors = t.Passed+more.Passed, t.Failed+more.Failed, t.Blocked+more.Blocked, t.Errors+more.Errors
	t.Timed, t.DurationMS = t.Timed+more.Timed, t.DurationMS+more.DurationMS
	t.ModelCalls, t.Tokens, t.Cost = t.ModelCalls+more.ModelCalls, t.Tokens+more.Tokens, t.Cost+more.Cost
	if t.Runs = t.Passed + t.Failed + t.Blocked + t.Errors; t.Runs > 0 {
		t.PassRate = new(float64(t.Passed) / float64(t.Runs))
	}
	if t.Timed > 0 {
		t.AverageMS = new(t.DurationMS / t.Timed)
	}
}

// CaseTrend is how a case has fared with one data row, in one environment.
type CaseTrend struct {
	CaseID      string        `json:"case_id" db:"case_id"`
	Key         string        `json:"key" db:"-"`
	Title       string        `json:"title" db:"-"`
	DataRow     string        `json:"data_row,omitempty" db:"data_row"`
	Environment string        `json:"environment,omitempty"`
	Recent      string        `json:"-"`
	Verdicts    []run.Verdict `json:"verdicts" db:"-" doc:"The latest passes and failures, the oldest first."`
	Flips       int           `json:"flips"`
	RunID       string        `json:"run_id" db:"run_id" doc:"The latest run."`
	DurationMS  int64         `json:"duration_ms" db:"duration_ms" doc:"Of the latest run."`
}

// Overview covers some days up to now, as they fall in its time zone.
func (s *Store) Overview(ctx context.Context, project string, now time.Time, days int) (o Overview, err error) {
	// Noon is there on every day, which midnight is not.
	noon := func(day int) time.Time {
		return time.Date(now.Year(), now.Month(), now.Day()+1-days+day, 12, 0, 0, 0, now.Location())
	}
	since, bounds := startOfDay(noon(0)), make([]string, days)
	o.Days = make([]Day, days)
	for i := range days {
		o.Days[i].Date = noon(i).Format(time.DateOnly)
		bounds[i] = fmt.Sprintf("(%d, %d, %d)", i, startOfDay(noon(i))/quarterMS, startOfDay(noon(i+1))/quarterMS)
	}
	rows, err := all[struct {
		Day int
		Totals
	}](ctx, s, `WITH days (day, since, until) AS (VALUES `+strings.Join(bounds, ", ")+`)
		SELECT day, SUM(passed) AS passed, SUM(failed) AS failed, SUM(blocked) AS blocked, SUM(errors) AS errors, SUM(timed) AS timed,
		SUM(duration_ms) AS duration_ms, SUM(model_calls) AS model_calls, SUM(tokens) AS tokens, SUM(cost) AS cost
		FROM days CROSS JOIN run_totals WHERE project_id = ? AND quarter >= since AND quarter < until GROUP BY day`, project)
	if err != nil {
		return o, err
	}
	for _, row := range rows {
		o.Days[row.Day].add(row.Totals)
		o.Total.add(row.Totals)
	}
	if o.Flaky, err = s.trends(ctx, project, `t.flips >= ? AND t.flipped_at >= ? ORDER BY t.flips DESC, t.flipped_at DESC`, flakyFlips, since); err != nil {
		return o, err
	}
	o.Slowest, err = s.trends(ctx, project, `t.finished_at >= ? ORDER BY t.duration_ms DESC`, since)
	return o, err
}

func startOfDay(noon time.Time) int64 {
	start := time.Date(noon.Year(), noon.Month(), noon.Day(), 0, 0, 0, 0, noon.Location())
	if start.Day() != noon.Day() { // The clocks went forward at midnight.
		_, start = start.ZoneBounds()
	}
	return start.UnixMilli()
}

func (s *Store) trends(ctx context.Context, project, which string, args ...any) ([]CaseTrend, error) {
	trends, err := all[CaseTrend](ctx, s, `SELECT t.case_id, t.data_row, t.environment, t.recent, t.flips, t.run_id, t.duration_ms FROM case_trends t
		WHERE t.project_id = ? AND NOT (SELECT deleted FROM cases WHERE id = t.case_id) AND `+which+` LIMIT ?`, append(append([]any{project}, args...), trendsShown)...)
	for i := 0; i < len(trends) && err == nil; i++ {
		t := &trends[i]
		var c Case
		c, err = s.Case(ctx, project, t.CaseID)
		t.Key, t.Title = c.Case.ID, c.Case.Title
		for _, letter := range t.Recent {
			t.Verdicts = append(t.Verdicts, map[rune]run.Verdict{'p': run.Passed, 'f': run.Failed}[letter])
		}
	}
	return trends, err
}
