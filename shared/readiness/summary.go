package readiness

import (
	"cmp"
	"maps"
	"slices"
)

const (
	useModel = "Choose a model, or reword the steps that were not read"
	maxFixes = 6
)

// Summary counts the cases by status, and the steps that need no model.
type Summary struct {
	Cases      int   `json:"cases"`
	Ready      int   `json:"ready"`
	NeedsModel int   `json:"needs_model"`
	NeedsFixes int   `json:"needs_fixes"`
	Steps      int   `json:"steps"`
	StepsRead  int   `json:"steps_read"`
	Passwords  int   `json:"cases_with_passwords"`
	Fixes      []Fix `json:"fixes"`
}

// Fix is one change, and what it would bring.
type Fix struct {
	Fix string `json:"fix"`
	// Cases is how many need it. Frees is how many become ready by it, once the fixes before it are made.
	Cases int `json:"cases"`
	Frees int `json:"frees"`
}

func (c *Case) allFindings() []Finding {
	findings := slices.Clone(c.Findings)
	for _, steps := range [][]Step{c.Preconditions, c.Steps} {
		for _, step := range steps {
			findings = append(findings, step.Findings...)
		}
	}
	return findings
}

// obstacles lists, once each, the fixes that a case needs to be ready.
func obstacles(c *Case) []string {
	var fixes []string
	for _, f := range c.allFindings() {
		if f.Code.Blocks() {
			fixes = append(fixes, f.Fix)
		}
	}
	needsModel := func(step Step) bool { return step.NeedsModel }
	if slices.ContainsFunc(c.Preconditions, needsModel) || slices.ContainsFunc(c.Steps, needsModel) {
		fixes = append(fixes, useModel)
	}
	slices.Sort(fixes)
	return slices.Compact(fixes)
}

func statusOf(obstacles []string) Status {
	switch {
	case len(obstacles) == 0:
		return Ready
	case len(obstacles) == 1 && obstacles[0] == useModel:
		return NeedsModel
	}
	return NeedsFixes
}

func summarize(cases []Case) Summary {
	s := Summary{Cases: len(cases)}
	statuses := map[Status]int{}
	waiting := make([][]string, len(cases))
	for i := range cases {
		c := &cases[i]
		statuses[c.Status]++
		waiting[i] = obstacles(c)
		s.Steps += len(c.Steps)
		for _, step := range c.Steps {
			if !step.NeedsModel {
				s.StepsRead++
			}
		}
		if slices.ContainsFunc(c.allFindings(), func(f Finding) bool { return f.Code == WrittenPassword }) {
			s.Passwords++
		}
	}
	s.Ready, s.NeedsModel, s.NeedsFixes, s.Fixes = statuses[Ready], statuses[NeedsModel], statuses[NeedsFixes], bestFixes(waiting)
	return s
}

// bestFixes takes, again and again, the fix that frees the most cases, or else the one that the most need.
func bestFixes(waiting [][]string) []Fix {
	best := []Fix{}
	for len(best) < maxFixes {
		all := map[string]Fix{}
		for _, fixes := range waiting {
			for _, name := range fixes {
				fix := all[name]
				fix.Fix, fix.Cases = name, fix.Cases+1
				if len(fixes) == 1 {
					fix.Frees++
				}
				all[name] = fix
			}
		}
		if len(all) == 0 {
			break
		}
		next := slices.MaxFunc(slices.Collect(maps.Values(all)), func(a, b Fix) int {
			return cmp.Or(a.Frees-b.Frees, a.Cases-b.Cases, cmp.Compare(b.Fix, a.Fix))
		})
		best = append(best, next)
		for i := range waiting {
			waiting[i] = slices.DeleteFunc(waiting[i], func(name string) bool { return name == next.Fix })
		}
	}
	return best
}
