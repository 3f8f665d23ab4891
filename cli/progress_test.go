package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"testhand/shared/run"
)

// progressRuns are a pass, and a failure whose texts would clear the screen and set the window's title.
func progressRuns() []run.Run {
	outcome := run.Outcome{Verdict: run.Failed, Reason: "Saw \x1b]0;title\a\r\ninstead."}
	return []run.Run{
		{ID: "A", Title: "Sign in", Outcome: run.Outcome{Verdict: run.Passed}, DurationMS: 300, Adapted: true},
		{ID: "B", Title: "Pay\x1b[2J\u009b\u202e", Outcome: outcome, DurationMS: 1200, Steps: []run.Step{
			{Number: 1, Action: "Click\b Pay", Expected: "Paid", Outcome: outcome},
		}},
	}
}

const progressFailure = `B Pay�[2J�� (1.2 s)
            Step 1: Click� Pay
            Expected: Paid
            Reason: Saw �]0;title� instead.
`

// showProgress reports the runs from several goroutines, and returns what came out at the other end.
func showProgress(screen, out *os.File, runs []run.Run) string {
	shown := make(chan []byte)
	go func() {
		text, _ := io.ReadAll(screen) // a terminal ends with an error
		shown <- text
	}()
	p := newProgress(out, len(runs))
	var runners sync.WaitGroup
	for _, r := range runs {
		runners.Go(func() {
			for _, s := range r.Steps {
				p.step(&r, s, false)
			}
			p.finished(r)
		})
	}
	runners.Wait()
	p.close(run.Execution{DurationMS: 1500, Runs: runs}, "out")
	out.Close()
	defer screen.Close()
	return strings.ReplaceAll(string(<-shown), "\r\n", "\n")
}

func wantProgress(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Count(got, part) != 1 {
			t.Errorf("wanted %q once in %q", part, got)
		}
	}
}

func TestProgressInAPipeIsPlainLines(t *testing.T) {
	screen, out, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	got := showProgress(screen, out, progressRuns())
	wantProgress(t, got, "passed    A Sign in (300 ms, adapted)\n", "failed    "+progressFailure,
		"\n2 cases in 1.5 s: 1 failed, 1 passed\nReport: "+filepath.Join("out", "report.html")+"\n")
	if strings.Contains(got, "\x1b") {
		t.Errorf("an escape reached the pipe: %q", got)
	}
}
