package report_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"testhand/shared/report"
	"testhand/shared/run"
)

func step(number int, verdict run.Verdict, action string) run.Step {
	s := run.Step{Number: number, Action: action, Outcome: run.Outcome{Verdict: verdict}}
	if verdict != run.Skipped {
		s.DecidedBy, s.DurationMS, s.Screenshot = run.ByInterpreter, 120, fmt.Sprintf("shots/%d.png", number)
		s.Done, s.URL = []string{"Did: " + action}, "http://shop.test/cart"
	}
	return s
}

// failedRun fails at the second of its three steps.
func failedRun() run.Run {
	signIn := step(1, run.Passed, "Logged in as <<credential:shopper>>")
	signIn.Screenshot = "shots/0.png"
	total := step(2, run.Failed, `Click "Cart"`)
	total.Expected, total.Code, total.Reason = "Total is $30.00", run.Contradicted, "Wanted $30.00 but saw $18.00."
	total.Evidence = []run.Evidence{{Check: total.Expected, Verdict: run.Failed, Expected: "$30.00", Observed: "$18.00"}}
	total.Marks = []run.Mark{
		{Kind: run.MarkTarget, Before: true, X: 0.8, Y: 0.02, Width: 0.1, Height: 0.05},
		{Kind: run.MarkEvidence, X: 0.25, Y: 0.5, Width: 0.2, Height: 0.04},
	}
	r := run.Run{
		ID: "C12", Title: "Cart total", Source: "cases.csv, row 4", DurationMS: 1500,
		Preconditions: []run.Step{signIn},
		Steps:         []run.Step{step(1, run.Passed, "Add two mugs"), total, step(3, run.Skipped, "Pay")},
	}
	r.Conclude()
	return r
}

func runWith(id string, verdict run.Verdict) run.Run {
	r := run.Run{ID: id, Title: "A case", Steps: []run.Step{step(1, verdict, "Open the app")}}
	if r.Verdict = verdict; verdict != run.Passed {
		r.Reason = "Because of " + id
	}
	return r
}

func execution(runs ...run.Run) run.Execution {
	return run.Execution{Started: time.Date(2026, 3, 4, 10, 0, 0, 0, time.UTC), DurationMS: 2500, Runs: runs}
}

// written writes the reports into dir and returns one of them.
func written(t *testing.T, dir, name string, opts report.Options, runs ...run.Run) string {
	t.Helper()
	if err := report.Write(dir, execution(runs...), opts); err != nil {
		t.Fatal(err)
	}
	content, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

func TestResultsReadBackUnchanged(t *testing.T) {
	runs := []run.Run{runWith("A", run.Passed), failedRun()}
	var got run.Execution
	if err := json.Unmarshal([]byte(written(t, t.TempDir(), report.ResultsFile, report.Options{}, runs...)), &got); err != nil {
		t.Fatal(err)
	}
	equal(t, "execution", got, execution(runs...))
}

func TestResultsHoldListsNeverNull(t *testing.T) {
	for _, runs := range [][]run.Run{nil, {{ID: "no steps"}}} {
		text := written(t, t.TempDir(), report.ResultsFile, report.Options{}, runs...)
		if !json.Valid([]byte(text)) || strings.Contains(text, "null") || !strings.Contains(text, `"cases": [`) {
			t.Errorf("got %s", text)
		}
	}
}

func TestAFileThatCannotBeWrittenCostsOnlyItself(t *testing.T) {
	dir := t.TempDir()
	if err := os.MkdirAll(filepath.Join(dir, report.JUnitFile, "in the way"), 0o777); err != nil {
		t.Fatal(err)
	}
	err := report.Write(dir, execution(failedRun()), report.Options{})
	if err == nil || !strings.Contains(err.Error(), report.JUnitFile) {
		t.Errorf("got %v, want an error that names the file", err)
	}
	entries, _ := os.ReadDir(dir)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	equal(t, "files", names, []string{report.JUnitFile, report.HTMLFile, report.ResultsFile})
}

func TestDuration(t *testing.T) {
	for ms, want := range map[int64]string{
		0: "0 ms", 999: "999 ms", 1240: "1.2 s", 59_960: "1 min 0 s", 125_000: "2 min 5 s", 3_720_000: "1 h 2 min",
	} {
		equal(t, "duration", report.Duration(ms), want)
	}
}

// BenchmarkWrite writes cases of ten steps, of which one case in ten fails.
func BenchmarkWrite(b *testing.B) {
	for _, cases := range []int{20, 200, 2000} {
		b.Run(fmt.Sprint(cases), func(b *testing.B) {
			e, dir := largeExecution(cases), b.TempDir()
			for b.Loop() {
				if err := report.Write(dir, e, report.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func largeExecution(cases int) run.Execution {
	e := execution()
	for i := range cases {
		r := run.Run{ID: fmt.Sprint("C", i+1), Title: "Cart total"}
		for number := 1; number <= 10; number++ {
			s := failedRun().Steps[1]
			if s.Number = number; i%10 > 0 || number < 10 {
				s.Outcome, s.Evidence[0].Verdict = run.Outcome{Verdict: run.Passed}, run.Passed
			}
			r.Steps = append(r.Steps, s)
		}
		r.Conclude()
		e.Runs = append(e.Runs, r)
	}
	return e
}
