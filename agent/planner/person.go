package planner

import (
	"slices"
	"strings"

	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/run"
)

// longestProof bounds the text that a check may be made of.
const longestProof = 200

// Identify returns a target that finds an element again, with the case's values as their placeholders.
func (s Situation) Identify(n *page.Node) (action.Target, bool) {
	return reading{Situation: s}.target(n)
}

// IdentifyPart is Identify for a part of the page, such as the place where something is dropped.
func (s Situation) IdentifyPart(n *page.Node) (action.Target, bool) {
	t, found := s.View.IdentifyPart(n, s.caseText())
	return t.Map(s.Template), found
}

// Proof is a way to check a claim.
type Proof struct {
	Checks []action.Check
	// Words say what it checks, with the case's values in place.
	Words string
}

// Proofs lists the ways to check a claim by an element that a person points at. Each holds now, and keeps
// to the rules for a model's checks. If there is none, the error says what the nearest one lacked.
func (s Situation) Proofs(claim action.Check, n *page.Node) (proofs []Proof, lack error) {
	r := reading{Situation: s}
	for _, planned := range s.candidates(claim, n) {
		checks, holds := r.holding(planned, claim, n)
		if !holds {
			continue
		}
		if err := r.faithful(claim, checks); err != nil {
			lack = err
			continue
		}
		if words := r.inWords(checks); !slices.ContainsFunc(proofs, func(p Proof) bool { return p.Words == words }) {
			proofs = append(proofs, Proof{checks, words})
		}
	}
	if len(proofs) > 0 {
		return proofs, nil
	}
	return nil, lack
}

// candidates lists what could be said of an element, the most telling first.
func (s Situation) candidates(claim action.Check, n *page.Node) (all [][]plannedCheck) {
	var literals []plannedCheck
	for _, l := range Literals(claim.Clause) {
		literals = append(literals, plannedCheck{That: "shows", Value: l.Text, Not: l.Denied})
	}
	text := n.Text()
	if n.IsField() {
		text = n.Reading()
	}
	if len(text) <= longestProof && !n.Is(page.Secret) && !n.IsTick() {
		all = append(all, []plannedCheck{{That: "equals", Value: s.Template(text)}})
	}
	if len(literals) > 0 {
		all = append(all, literals)
	}
	state := func(value string, holds bool) {
		all = append(all, []plannedCheck{{That: "state", Value: value, Not: !holds}})
	}
	switch {
	case n.IsTick():
		state(action.Checked, n.Is(page.Checked))
	case n.Is(page.Expanded | page.Collapsed):
		state(action.Expanded, n.Is(page.Expanded))
	case n.Is(page.Selected):
		state(action.Selected, true)
	case n.IsField() && text == "":
		state(action.Empty, true)
	}
	if n.IsControl() {
		state(action.Enabled, !n.Unusable())
	}
	if n.IsControl() || n.Role == "img" {
		all = append(all, []plannedCheck{{That: "present"}})
	}
	return all
}

// holding makes checks of an element, and reports whether the page bears them all out.
func (r reading) holding(planned []plannedCheck, claim action.Check, n *page.Node) (checks []action.Check, holds bool) {
	for _, p := range planned {
		c, err := r.checkOn(n, p, claim)
		if err != nil || r.View.Check(c.Map(r.expand)).Verdict != run.Passed {
			return nil, false
		}
		checks = append(checks, c)
	}
	return checks, true
}

// inWords also warns of checks that the step's action made no difference to.
func (r reading) inWords(checks []action.Check) string {
	var parts []string
	before := page.View{Snapshot: r.View.Before, History: &page.History{}}
	old := before.Snapshot != nil
	for _, c := range checks {
		c = c.Map(r.expand)
		parts = append(parts, c.String())
		old = old && before.Check(c).Verdict == run.Passed
	}
	if old {
		return strings.Join(parts, ", and ") + " (as it was before the step)"
	}
	return strings.Join(parts, ", and ")
}
