package page

import (
	"fmt"
	"slices"

	"testhand/shared/action"
	"testhand/shared/run"
)

// Finding is what a snapshot says about a check.
type Finding struct {
	// Verdict is passed, failed or blocked. A failure is final only at the step's deadline.
	Verdict  run.Verdict
	Code     run.Code
	Observed string
	Node     *Node
	// Absence says that the check holds because nothing was found.
	Absence bool
	// Final says that no waiting can change the verdict, as for a toast that has been seen.
	Final bool
	// Lingering says that the check holds by a toast that an earlier step brought up.
	Lingering bool
	// Missing says that the check's subject might yet be found by scrolling a virtual list.
	Missing bool
	// Scopes are where an absent thing was looked for.
	Scopes []*Node
}

func held(n *Node, observed string) Finding {
	return Finding{Verdict: run.Passed, Node: n, Observed: observed}
}

func contradicted(n *Node, observed string) Finding {
	return Finding{Verdict: run.Failed, Code: run.Contradicted, Node: n, Observed: observed}
}

func undecided(n *Node, observed string) Finding {
	return Finding{Verdict: run.Blocked, Code: run.NotUnderstood, Node: n, Observed: observed}
}

func decided(holds bool, n *Node, observed string) Finding {
	if holds {
		return held(n, observed)
	}
	return contradicted(n, observed)
}

func (m *Miss) finding() Finding {
	f := undecided(nil, m.Error())
	switch {
	case m.Ambiguous:
		f.Code = run.Ambiguous
	case m.Literal:
		f = contradicted(nil, m.Error())
	}
	f.Missing = !m.Ambiguous
	return f
}

// Check evaluates a check whose placeholders have been expanded.
func (v View) Check(c action.Check) Finding {
	if c.OwnPlace {
		unfocused := *v.History
		unfocused.Focus, v.History = nil, &unfocused
	}
	switch c.That {
	case action.Shown, action.Listed:
		return v.unlessUnsaved(c, v.shown(c))
	case action.Equals, action.Contains, action.StartsWith, action.EndsWith:
		return v.unlessUnsaved(c, v.compare(c))
	case action.BothListed:
		return v.bothListed(c)
	case action.HasState:
		return v.state(c)
	case action.HasCount:
		return v.count(c)
	case action.InOrder:
		return v.order(c)
	case action.HasPlace:
		return v.position(c)
	case action.Exactly:
		return v.exactly(c)
	case action.Sorted:
		return v.sorted(c)
	case action.SignedIn:
		return v.signedIn(c)
	case action.AnyOf:
		return v.anyOf(c)
	}
	f := undecided(nil, "Testhand cannot tell from these words what to look for")
	f.Final = true
	return f
}

// unlessUnsaved withdraws a pass that rests on a field of a row which is still being edited after its Save was pressed.
func (v View) unlessUnsaved(c action.Check, f Finding) Finding {
	if f.Verdict != run.Passed || c.Not || c.Subject.Kind.IsField() || f.Node == nil || !f.Node.IsField() ||
		f.Node.Ref.Document != v.LastField.Document || v.Before == nil {
		return f
	}
	saves := func(n *Node) bool {
		return n.isPressable() && slices.ContainsFunc([]string{"save", "update", "apply"}, func(word string) bool { return Says(n.Name(), word) })
	}
	entry := entryOf(f.Node)
	if v.Before.Node(v.LastUsed).Closest(saves) == nil || entry == nil || !entry.any(func(n *Node) bool { return seen(n) && saves(n) }) {
		return f
	}
	return undecided(f.Node, fmt.Sprintf("%s has the value, but its row is still being edited", f.Node))
}

func (v View) anyOf(c action.Check) Finding {
	result := undecided(nil, "there are no alternatives")
	if c.Not {
		return undecided(nil, "alternatives cannot be denied together")
	}
	for i, alternative := range c.Any {
		f := v.Check(alternative)
		if f.Verdict == run.Passed {
			return f
		}
		if f.Final = false; i == 0 || f.Verdict == run.Blocked {
			result = f
		}
	}
	return result
}

// agree evaluates each of several things that a subject could be. They must all say the same.
func agree[T any](t action.Target, things []T, evaluate func(T) Finding) Finding {
	first := evaluate(things[0])
	for _, thing := range things[1:] {
		if evaluate(thing).Verdict != first.Verdict {
			return ambiguous(t, len(things)).finding()
		}
	}
	return first
}
