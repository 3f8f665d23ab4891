package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"testhand/shared/run"
)

// Count is how many runs ended with one verdict.
type Count struct {
	Verdict run.Verdict
	Runs    int
}

// Tally counts the verdicts that occur, those that most need attention first.
func Tally(runs []run.Run) []Count {
	counts := []Count{{run.Failed, 0}, {run.Error, 0}, {run.Blocked, 0}, {run.Cancelled, 0}, {run.Passed, 0}}
	for i := range runs {
		verdict := VerdictOf(&runs[i])
		counts[slices.IndexFunc(counts, func(c Count) bool { return c.Verdict == verdict })].Runs++
	}
	return slices.DeleteFunc(counts, func(c Count) bool { return c.Runs == 0 })
}

// VerdictOf is the run's verdict as it is reported: one that no run should have is an error, never a pass.
func VerdictOf(r *run.Run) run.Verdict {
	switch r.Verdict {
	case run.Passed, run.Failed, run.Blocked, run.Cancelled:
		return r.Verdict
	default:
		return run.Error
	}
}

// Name is the run's ID, title and data row, on one line.
func Name(r *run.Run) string {
	name := r.ID + " " + r.Title
	if r.DataRow != "" {
		name += " [" + r.DataRow + "]"
	}
	return cmp.Or(Line(name), "Untitled case")
}

// Line makes text from a case or a page safe for a terminal and for XML: one line, with no control characters.
func Line(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) || unicode.Is(unicode.Bidi_Control, c) || c == 0xFFFE || c == 0xFFFF {
			return unicode.ReplacementChar
		}
		return c
	}, strings.Join(strings.Fields(text), " "))
}

// Duration words a number of milliseconds for people.
func Duration(ms int64) string {
	seconds := (ms + 500) / 1000
	switch {
	case ms < 1000:
		return fmt.Sprintf("%d ms", ms)
	case seconds < 60:
		return fmt.Sprintf("%.1f s", float64(ms)/1000)
	case seconds < 3600:
		return fmt.Sprintf("%d min %d s", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%d h %d min", seconds/3600, seconds/60%60)
}

// Notes is how long the run took, and whether it was adapted or judged.
func Notes(r *run.Run) string {
	notes := Duration(r.DurationMS)
	if r.Adapted {
		notes += ", adapted"
	}
	if r.Judged {
		notes += ", judged"
	}
	return notes
}

// Plural counts a noun whose plural ends in s.
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Cost words what was asked of a model. It is empty if nothing was.
func Cost(u run.Usage) string {
	if u == (run.Usage{}) {
		return ""
	}
	cost := Plural(u.ModelCalls, "model call")
	if u.InputTokens+u.OutputTokens > 0 {
		cost += fmt.Sprintf(", %d tokens in, %d out", u.InputTokens, u.OutputTokens)
	}
	return cost
}

// Explain says why a run did not pass: the deciding step, its words and the reason. Each entry is a Line.
func Explain(r *run.Run) []string {
	if r.Verdict == run.Passed {
		return nil
	}
	var lines []string
	add := func(label, text string) {
		if text = Line(text); text != "" {
			lines = append(lines, label+": "+text)
		}
	}
	step, _ := decidingStep(r)
	add(step.Label(), step.Words())
	if step.Action != "" {
		add("Expected", step.Expected)
	}
	add("Reason", cmp.Or(r.Reason, step.Reason))
	add("Proposed edit", step.ProposedEdit)
	for _, other := range r.Steps {
		if other.Verdict == run.Blocked && other.Number < step.Number {
			add("Also undecided", fmt.Sprintf("step %d: %s", other.Number, other.Reason))
		}
	}
	add("Source", r.Source)
	return lines
}
