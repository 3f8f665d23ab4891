//go:build linux

package mutants

import (
	"path/filepath"
	"slices"
	"testing"

	"testhand/demo"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// tryBugs leaves the shop's goals and their recipes as they are, and makes the shop false.
func tryBugs(t *testing.T, into *tally) {
	memory, err := filepath.Abs("../../cli/testdata/recipes")
	must(t, err)
	for _, bug := range demo.Bugs() {
		for _, restyle := range []bool{false, true} {
			a := shop(demo.Config{Bugs: []demo.Bug{bug.Bug}, Restyle: restyle})
			a.Cases = "../../demo/goals.csv"
			goal := slices.DeleteFunc(a.read(t), func(c testcase.Case) bool { return c.ID != bug.Goal })
			url, stop := a.start(t)
			r := a.run(t, url, goal, "--memory", memory, "--step-timeout", (3 * *timeout).String())[0]
			stop()
			o := outcome{App: a.Name, Way: "same recipe, faulty app", Kind: "bug", Source: "written", Case: r.ID, Falsehood: bug.Description, Verdict: r.Verdict, Reason: r.Reason}
			if at := slices.IndexFunc(r.Steps, func(s run.Step) bool { return s.Verdict != run.Passed }); at >= 0 {
				if o.Step, o.DecidedBy = at+1, r.Steps[at].DecidedBy; len(r.Steps[at].Evidence) == 0 {
					o.Verdict = astray
				}
			}
			into.add(o)
		}
	}
}
