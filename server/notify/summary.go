package notify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

const (
	// flaky stands beside the verdicts, for a case that failed and then passed.
	flaky run.Verdict = "flaky"
	// maxListed cases of each list are in a webhook's facts, and maxWorded in the words.
	maxListed = 100
	maxWorded = 10
)

// Summary is how an execution went. It counts cases, so a second try is not counted again.
type Summary struct {
	ID          string              `json:"id"`
	Number      int64               `json:"number"`
	Name        string              `json:"name"`
	Environment string              `json:"environment,omitempty"`
	Counts      map[run.Verdict]int `json:"counts"`
	// ComparedWith is an execution's number. With none, nothing is new, and all that fails is in OtherFailing.
	ComparedWith int64 `json:"compared_with,omitempty"`
	NewlyFailing List  `json:"newly_failing"`
	NewlyFixed   List  `json:"newly_fixed"`
	Flaky        List  `json:"flaky"`
	OtherFailing List  `json:"other_failing"`
}

// List is some cases, and how many there are in all.
type List struct {
	Total int    `json:"total"`
	Cases []Case `json:"cases,omitempty"`
}

// Case is how one case, or one data row of it, went.
type Case struct {
	Key     string      `json:"key"`
	Title   string      `json:"title"`
	DataRow string      `json:"data_row,omitempty"`
	Run     string      `json:"run"`
	Verdict run.Verdict `json:"verdict"`
	Reason  string      `json:"reason,omitempty"`
}

func (c Case) identity() [2]string { return [2]string{c.Key, testcase.RowKey(c.DataRow)} }

func (l *List) add(c Case) {
	if l.Total++; l.Total <= maxListed {
		l.Cases = append(l.Cases, c)
	}
}

func casesOf(ctx context.Context, tx *store.Store, execution string) (cases []Case, err error) {
	runs, err := tx.RunOutcomes(ctx, execution)
	passedLater := map[string]bool{}
	for _, r := range runs {
		if r.SecondTry && r.Verdict == run.Passed {
			passedLater[r.RetryOf] = true
		}
	}
	for _, r := range runs {
		if passedLater[r.ID] {
			r.Verdict = flaky
		}
		if !r.SecondTry {
			cases = append(cases, Case{r.CaseKey, r.Title, r.DataRow, r.ID, r.Verdict, oneLine(r.Reason)})
		}
	}
	return cases, err
}

func summarize(ctx context.Context, tx *store.Store, e store.Execution) (Summary, error) {
	s := Summary{ID: e.ID, Number: e.Number, Name: e.Name, Environment: e.Environment, Counts: map[run.Verdict]int{}}
	previous, err := tx.PreviousExecution(ctx, e)
	if err != nil && !refusal.IsNotFound(err) {
		return s, err
	}
	earlier, err := casesOf(ctx, tx, previous.ID)
	if err != nil {
		return s, err
	}
	before := map[[2]string]run.Verdict{}
	for _, c := range earlier {
		before[c.identity()] = c.Verdict
	}
	s.ComparedWith = previous.Number
	cases, err := casesOf(ctx, tx, e.ID)
	for _, c := range cases {
		s.add(c, before[c.identity()])
	}
	return s, err
}

func failing(v run.Verdict) bool {
	return slices.Contains([]run.Verdict{run.Failed, run.Blocked, run.Error}, v)
}

func (s *Summary) add(c Case, was run.Verdict) {
	s.Counts[c.Verdict]++
	// That the app contradicts a case is news even if Testhand could not decide last time.
	worse := failing(c.Verdict) && !failing(was) || c.Verdict == run.Failed && was != run.Failed
	switch {
	case c.Verdict == flaky:
		s.Flaky.add(c)
	case worse && s.ComparedWith > 0:
		s.NewlyFailing.add(c)
	case failing(c.Verdict):
		s.OtherFailing.add(c)
	case c.Verdict == run.Passed && failing(was):
		s.NewlyFixed.add(c)
	}
}

func (s Summary) uneventful() bool {
	return s.NewlyFailing.Total+s.NewlyFixed.Total+s.Flaky.Total+s.OtherFailing.Total == 0
}

func (s Summary) title() string {
	var counts []string
	for _, verdict := range []run.Verdict{run.Failed, run.Error, run.Blocked, flaky, run.Passed, run.Cancelled} {
		if n := s.Counts[verdict]; n > 1 && verdict == run.Error {
			counts = append(counts, fmt.Sprint(n, " errors"))
		} else if n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", verdict))
		}
	}
	return fmt.Sprintf("#%d %.100s: %s", s.Number, s.Name, strings.Join(counts, ", "))
}

func (s Summary) lines() []string {
	first, other := "The execution has finished", "Not passing"
	if s.Environment != "" {
		first += " in " + s.Environment
	}
	if s.ComparedWith > 0 {
		first += fmt.Sprintf(". Since #%d: %d newly failing, %d newly fixed", s.ComparedWith, s.NewlyFailing.Total, s.NewlyFixed.Total)
		other = "Still not passing"
	}
	return slices.Concat([]string{first + "."}, s.NewlyFailing.lines("Newly failing"), s.NewlyFixed.lines("Newly fixed"),
		s.Flaky.lines("Flaky: failed, then passed a second try"), s.OtherFailing.lines(other))
}

func (l List) lines(heading string) []string {
	if l.Total == 0 {
		return nil
	}
	lines := []string{"", fmt.Sprintf("%s (%d)", heading, l.Total)}
	for _, c := range l.Cases[:min(l.Total, maxWorded)] {
		line := fmt.Sprintf("- %s %.100s", c.Key, c.Title)
		if c.DataRow != "" {
			line += fmt.Sprintf(" (%.50s)", c.DataRow)
		}
		if c.Verdict == run.Blocked || c.Verdict == run.Error {
			line += " [" + string(c.Verdict) + "]"
		}
		if c.Reason != "" {
			line += ": " + c.Reason
		}
		lines = append(lines, line)
	}
	if l.Total > maxWorded {
		lines = append(lines, fmt.Sprintf("- and %d more", l.Total-maxWorded))
	}
	return lines
}
