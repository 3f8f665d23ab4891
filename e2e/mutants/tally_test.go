//go:build linux

package mutants

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"sync"
	"text/tabwriter"

	"testhand/shared/run"
)

// astray stands for a verdict that was not about the mutated expectation.
const astray run.Verdict = "astray"

// outcome is how one mutant ended.
type outcome struct {
	App, Way, Kind, Source string
	Case                   string
	Step                   int
	Truth, Falsehood       string
	Verdict                run.Verdict
	DecidedBy              run.Decider
	Reason                 string
}

func outcomeOf(app, way string, m mutant, p *probe) outcome {
	o := outcome{
		App: app, Way: way, Kind: m.kind, Source: map[bool]string{true: "written", false: "read off the page"}[m.written],
		Case: m.ID, Step: len(m.Steps), Truth: m.truth, Falsehood: m.falsehood,
		Verdict: p.result.Verdict, DecidedBy: p.result.DecidedBy, Reason: p.result.Reason,
	}
	for _, e := range p.result.Evidence {
		if o.Verdict == run.Passed {
			o.Reason += e.Observed + "; "
		}
	}
	if o.Verdict != run.Passed && p.astray() {
		o.Verdict = astray
	}
	return o
}

// tally collects the outcomes of all apps.
type tally struct {
	mu       sync.Mutex
	Outcomes []outcome
	// Unproven are the mutants that were not run, since their true statement did not pass.
	Unproven []outcome
	Dropped  map[string]int
}

func (t *tally) add(o outcome) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.Outcomes = append(t.Outcomes, o)
}

func (t *tally) drop(why string, count int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.Dropped[why] += count
}

func (t *tally) dropUnproven(app string, m mutant, control *probe) {
	t.drop("mutants whose true statement did not pass", 1)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.Unproven = append(t.Unproven, outcomeOf(app, map[bool]string{true: replayed, false: fresh}[control.asksModel], m, control))
}

// save writes what is known so far, if a file is named.
func (t *tally) save(path string) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	all, err := json.MarshalIndent(t, "", " ")
	if err != nil || path == "" {
		return err
	}
	return os.WriteFile(path, all, 0o600)
}

func count(outcomes []outcome, verdict run.Verdict) int {
	return len(slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return o.Verdict != verdict }))
}

func (t *tally) print(w io.Writer) {
	slices.SortFunc(t.Outcomes, func(a, b outcome) int {
		return cmp.Or(cmp.Compare(a.Verdict, b.Verdict), cmp.Compare(a.App, b.App), cmp.Compare(a.Case, b.Case), a.Step-b.Step)
	})
	distinct := map[string]bool{}
	for _, o := range t.Outcomes {
		if distinct[o.Falsehood] = true; o.Verdict != run.Failed {
			fmt.Fprintf(w, "%s: %s %s step %d (%s, %s): %s\n    %s\n", o.Verdict, o.App, o.Case, o.Step, o.Kind, o.Way, o.Falsehood, o.Reason)
		}
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\n\truns\tpassed\tfailed\tblocked\tastray\tfailed share")
	for _, by := range []func(outcome) string{
		func(o outcome) string { return o.Kind },
		func(o outcome) string { return o.App },
		func(o outcome) string { return o.Source },
		func(o outcome) string { return o.Way },
		func(o outcome) string { return "decided by " + string(o.DecidedBy) },
		func(outcome) string { return "all" },
	} {
		groups := map[string][]outcome{}
		for _, o := range t.Outcomes {
			groups[by(o)] = append(groups[by(o)], o)
		}
		for _, name := range slices.Sorted(maps.Keys(groups)) {
			g := groups[name]
			fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%.1f%%\n", name, len(g), count(g, run.Passed), count(g, run.Failed),
				count(g, run.Blocked), count(g, astray), 100*float64(count(g, run.Failed))/float64(len(g)))
		}
		fmt.Fprintln(table, "\t\t\t\t\t\t")
	}
	_ = table.Flush()
	fmt.Fprintln(w, len(distinct), "distinct false expectations")
	for _, why := range slices.Sorted(maps.Keys(t.Dropped)) {
		fmt.Fprintln(w, "left out:", t.Dropped[why], why)
	}
}
