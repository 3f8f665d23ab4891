package cli

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/vbauerster/cupwriter"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"testhand/shared/readiness"
	"testhand/shared/report"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// verdictWidth is the column that holds the longest verdict and a gap.
const verdictWidth = len(run.Cancelled) + 1

// progress tells a person how an execution is going: a line for each run and, on a terminal, a live bar below them.
// Its methods may be called from any goroutine.
type progress struct {
	out    *os.File
	colour bool
	// live and bar are nil in a pipe.
	live *mpb.Progress
	bar  *mpb.Bar
	// latest names the step that ended last.
	latest atomic.Pointer[string]
	// writing keeps the lines of one run together.
	writing sync.Mutex
}

func newProgress(out *os.File, total int) *progress {
	p := &progress{out: out}
	if !cupwriter.New(out, false).IsTerminal() || os.Getenv("TERM") == "dumb" {
		return p
	}
	p.colour = os.Getenv("NO_COLOR") == ""
	p.latest.Store(new("starting"))
	p.live = mpb.New(mpb.WithOutput(out))
	// A bar made with no total never completes by itself, so it is still there to flush the last run's lines.
	p.bar = p.live.New(0, mpb.BarStyle().Lbound("").Rbound("").Filler("━").Tip("━").Padding("·"),
		mpb.BarWidth(20),
		mpb.PrependDecorators(decor.CountersNoUnit("%d/%d"), decor.Name(" "), decor.Elapsed(decor.ET_STYLE_MMSS)),
		mpb.AppendDecorators(decor.Any(func(decor.Statistics) string { return *p.latest.Load() })))
	p.bar.SetTotal(int64(total), false)
	return p
}

// step notes that a step of r has ended.
func (p *progress) step(r *run.Run, s run.Step, _ bool) {
	if p.live != nil {
		p.latest.Store(new(report.Name(r) + " › " + report.Line(s.Action)))
	}
}

// finished prints a run's verdict, and why if it did not pass.
func (p *progress) finished(r run.Run) {
	verdict := report.VerdictOf(&r)
	text := p.paint(verdictColour(verdict), fmt.Sprintf("%-*s", verdictWidth, verdict)) +
		report.Name(&r) + " " + p.paint(faint, "("+report.Notes(&r)+")") + "\n"
	for _, line := range report.Explain(&r) {
		text += strings.Repeat(" ", verdictWidth+2) + line + "\n"
	}
	p.print(text)
	if p.bar != nil {
		p.bar.Increment()
	}
}

// close takes the bar away, and prints the totals and where the report is.
func (p *progress) close(e run.Execution, outDir string) {
	if p.live != nil {
		p.bar.Abort(true) // redraws at once, where Wait alone would sit out a refresh
		p.live.Wait()
	}
	summary := report.Plural(len(e.Runs), "case") + " in " + report.Duration(e.DurationMS)
	separator := ": "
	for _, count := range report.Tally(e.Runs) {
		summary += separator + p.paint(verdictColour(count.Verdict), fmt.Sprintf("%d %s", count.Runs, count.Verdict))
		separator = ", "
	}
	if cost := report.Cost(e.Usage); cost != "" {
		summary += " (" + cost + ")"
	}
	p.print("\n" + summary + "\nReport: " + filepath.Join(outDir, report.HTMLFile) + "\n")
}

// lacking names, once each, the flags and variables for want of which runs were blocked.
func (p *progress) lacking(cases []testcase.Case, results []run.Run, config readiness.Config) {
	needs := map[string]int{}
	for i, r := range results {
		if r.Code != run.MissingValue {
			continue
		}
		for _, f := range readiness.Lacks(cases[i], config) {
			if f.Code == readiness.MissingParameter || f.Code == readiness.MissingCredential {
				needs[f.Fix]++
			}
		}
	}
	for _, fix := range slices.Sorted(maps.Keys(needs)) {
		p.print(report.Line(fix) + ": needed by " + report.Plural(needs[fix], "case") + "\n")
	}
}

// print writes above the bar while there is one. A closed pipe is no reason to stop the runs, so errors are dropped.
func (p *progress) print(text string) {
	p.writing.Lock()
	defer p.writing.Unlock()
	if p.live != nil {
		if _, err := io.WriteString(p.live, text); err == nil {
			return
		}
	}
	_, _ = p.out.WriteString(text)
}

// ANSI colour codes.
const (
	faint   = "2"
	red     = "31"
	green   = "32"
	yellow  = "33"
	magenta = "35"
)

func verdictColour(v run.Verdict) string {
	switch v {
	case run.Passed:
		return green
	case run.Failed:
		return red
	case run.Blocked:
		return yellow
	case run.Error:
		return magenta
	default:
		return faint
	}
}

func (p *progress) paint(colour, text string) string {
	if !p.colour {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}
