//go:build linux

package mutants

import (
	"fmt"
	"slices"
	"time"

	"testhand/shared/recipe"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// probe is one run of a scene, with some expectation for its last step.
type probe struct {
	testcase.Case
	writes, asksModel bool
	// shares, if set, names a case. The probe may then share a run with those of the case's other steps.
	shares string
	// control is the probe that expects the truth. It is nil in that one.
	control *probe
	timeout time.Duration
	// result is the last step's. Derailed says that an earlier one did not pass.
	result   run.Step
	derailed bool
}

// astray reports whether the step ended for some reason other than what it expects.
func (p *probe) astray() bool {
	r := p.result
	switch {
	case r.Verdict == run.Passed:
		return p.derailed && p.control == nil // A run that did not pass leaves no recipe.
	case p.derailed || r.Verdict == run.Error || r.Code == run.Unsettled:
		return true
	case r.Code == run.NotUnderstood || r.Code == run.Ambiguous:
		return false
	}
	// A clause that the mutant left as it was must still hold.
	return p.control == nil || len(r.Evidence) == 0 || slices.ContainsFunc(r.Evidence, func(e run.Evidence) bool {
		return e.Verdict == run.Failed && slices.ContainsFunc(p.control.result.Evidence, func(c run.Evidence) bool { return c.Expected == e.Expected })
	})
}

// probe makes a scene expect something. With a control, it starts from the recipes which that has left.
func (tr *trial) probe(s *scene, expected string, control *probe) *probe {
	tr.probes++
	p := &probe{Case: s.Case, writes: s.writes, control: control, timeout: *timeout}
	p.ID, p.Steps = fmt.Sprint("probe-", tr.probes), slices.Clone(s.Steps)
	p.Steps[len(p.Steps)-1].Expected = expected
	if control != nil {
		p.timeout = control.timeout
		folder := recipe.NewFolder(tr.memory)
		recipes, err := folder.Load(control.ID)
		must(tr.t, err)
		for _, r := range recipes {
			must(tr.t, folder.Store(p.ID, []recipe.Step{r.Step}, []recipe.Recipe{r}))
		}
	}
	return p
}

// execute runs the probes. Those that a busy machine may have upset get a second try, alone and with patience.
func (tr *trial) execute(probes []*probe) {
	tr.executeOnce(probes)
	again := slices.DeleteFunc(slices.Clone(probes), func(p *probe) bool { return !p.astray() && p.result.Verdict != run.Blocked })
	for _, p := range again {
		p.timeout, p.shares = patient, ""
	}
	tr.executeOnce(again)
}

// convoy is the probes of one run, each at a step of its own, the longest first.
type convoy []*probe

func convoysOf(probes []*probe) (convoys []convoy) {
	slices.SortFunc(probes, func(a, b *probe) int { return len(b.Steps) - len(a.Steps) })
	for _, p := range probes {
		at := slices.IndexFunc(convoys, func(c convoy) bool {
			return p.shares != "" && c[0].shares == p.shares && c[0].timeout == p.timeout && len(c[len(c)-1].Steps) > len(p.Steps)
		})
		if at < 0 {
			convoys = append(convoys, convoy{p})
		} else {
			convoys[at] = append(convoys[at], p)
		}
	}
	return convoys
}

func (tr *trial) executeOnce(probes []*probe) {
	type batch struct {
		timeout   time.Duration
		asksModel bool
		writer    *probe
	}
	batches := map[batch][]convoy{}
	for _, c := range convoysOf(probes) {
		b := batch{c[0].timeout, c[0].asksModel, map[bool]*probe{true: c[0]}[c[0].writes]}
		batches[b] = append(batches[b], c)
	}
	for b, convoys := range batches {
		flags := []string{"--continue-on-failure", "--memory", tr.memory, "--step-timeout", b.timeout.String(), "--parallel", fmt.Sprint(*atOnce)}
		if b.asksModel {
			flags = append(flags, "--model", "openai:scripted", "--model-url", tr.modelURL)
		}
		tr.executeBatch(convoys, flags)
	}
}

func (tr *trial) executeBatch(convoys []convoy, flags []string) {
	url := tr.url
	if convoys[0][0].writes {
		own, stop := tr.start(tr.t)
		defer stop()
		url = own
	}
	var cases []testcase.Case
	for _, c := range convoys {
		whole := c[0].Case
		whole.Steps = slices.Clone(whole.Steps)
		for _, p := range c {
			whole.Steps[len(p.Steps)-1] = p.Steps[len(p.Steps)-1]
		}
		cases = append(cases, whole)
	}
	for i, r := range tr.run(tr.t, url, cases, flags...) {
		for _, p := range convoys[i] {
			p.result = r.Steps[len(p.Steps)-1]
			p.derailed = len(convoys[i]) == 1 && slices.ContainsFunc(r.Steps[:len(p.Steps)-1], func(s run.Step) bool { return s.Verdict != run.Passed })
		}
	}
}
