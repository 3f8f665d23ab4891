package page

import (
	"fmt"
	"strings"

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
	switch c.That {
	case action.Shown, action.Listed:
		return v.shown(c)
	case action.Equals, action.Contains, action.StartsWith, action.EndsWith:
		return v.compare(c)
	case action.BothListed:
		return v.bothListed()
	case action.HasState:
		return v.state(c)
	case action.HasCount:
		return v.count(c)
	case action.InOrder:
		return v.order(c)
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

func (v View) anyOf(c action.Check) Finding {
	result := undecided(nil, "there are no alternatives")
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

// Doubt says why finding nothing on this page proves nothing, or is empty.
// Anchored says that another check of the step has shown this to be the right page.
func (v View) Doubt(anchored bool) string {
	switch {
	case len(v.Gaps) > 0:
		return "part of the page could not be read: " + strings.Join(v.Gaps, ", ")
	case v.Native:
		return "a dialog hides the page"
	case anchored:
		return ""
	case v.Blank():
		return "the page is blank"
	case v.Status >= 400:
		return fmt.Sprintf("the page is an error page (HTTP %d)", v.Status)
	case v.Acted && v.SignInForm().Password != nil && v.Before != nil && (View{v.Before, v.History}).SignInForm().Password == nil:
		return "the app went to a sign-in page"
	case v.Acted && v.Before != nil && len(v.Lines()) <= 3 && len(v.Before.Lines()) > 3 && Says(strings.Join(v.Lines(), "\n"), "error"):
		return "the page shows only an error"
	}
	return ""
}

func (v View) state(c action.Check) Finding {
	t := v.focused(c.Subject)
	switch {
	case c.Value == action.Empty && (t.Kind == action.List || t.Kind == action.Table):
		return v.count(action.Check{Subject: t, Value: "0", Not: c.Not})
	case c.Value == action.Selected && t.Name != "":
		if f, found := v.chosen(t, c.Not); found {
			return f
		}
	case c.Value == action.Checked && (t.Kind == action.Anything || t.Noun == "box" || t.Kind == action.Option || t.Kind == action.Item):
		t = AsCheckbox(t)
	case t.Kind == action.Anything && c.Value != action.Enabled && c.Value != action.Expanded && c.Value != action.Focused:
		t.Kind = action.Field
	}
	nodes, miss := v.resolve(t)
	if miss != nil {
		return miss.finding()
	}
	return agree(t, v.narrow(nodes), func(n *Node) Finding {
		is, known := n.hasState(c.Value)
		if !known {
			return undecided(n, fmt.Sprintf("%s does not say whether it is %s", n, c.Value))
		}
		observed := fmt.Sprintf("%s is %s", n, c.Value)
		if !is {
			observed = fmt.Sprintf("%s is not %s", n, c.Value)
		}
		if !is && c.Value == action.Empty {
			observed = fmt.Sprintf("%s holds %s", n, action.Quote(n.Reading()))
		}
		return decided(is != c.Not, n, observed)
	})
}

// hasState reports whether the node is in a state, and whether it has such a state at all.
func (n *Node) hasState(state string) (is, known bool) {
	control := n.Closest((*Node).IsControl)
	switch state {
	case action.Enabled:
		return !n.Unusable() && (control == nil || !control.Unusable() && !control.Parent.hasClass("disabled")), control != nil || n.Unusable()
	case action.Checked:
		return n.Is(Checked), n.IsTick()
	case action.Selected:
		marked := func(m *Node) bool { return m.Is(Selected|Checked) || m.hasClass("selected", "active", "current") }
		if control == nil {
			control = n
		}
		is = marked(n) || marked(control) || control.Parent.Role == "listitem" && marked(control.Parent)
		return is, is || control.IsTick() || control.hasRole("tab", "option")
	case action.Focused:
		return n.any(func(inner *Node) bool { return inner.Is(Focused) }), control != nil
	case action.Expanded:
		toggle := n.Closest(func(above *Node) bool { return above.Is(Expanded | Collapsed) })
		return toggle != nil && toggle.Is(Expanded), toggle != nil
	case action.Empty:
		return strings.TrimSpace(n.Reading()) == "", n.TakesText() || n.isCell()
	case action.Masked:
		return n.Type == "password", n.TakesText()
	case action.ReadOnly:
		return n.Is(ReadOnly | Disabled), n.IsField()
	}
	return false, false
}

// chosen decides "Lost is selected" where Lost is an option of a plain dropdown.
func (v View) chosen(t action.Target, not bool) (Finding, bool) {
	selects := v.Offering(t.Name)
	if placed, miss := v.placement(t); miss == nil {
		selects = placed(selects)
	}
	if len(selects) == 0 || t.Kind != action.Anything && t.Kind != action.Option {
		return Finding{}, false
	}
	return agree(t, selects, func(n *Node) Finding {
		return decided(SameText(n.Value, t.Name) != not, n, fmt.Sprintf("%s shows %s", n, action.Quote(n.Value)))
	}), true
}

// Offering lists the plain dropdowns that have an option.
func (v View) Offering(option string) []*Node {
	return filter(v.fields(action.Dropdown), func(n *Node) bool { return n.OptionIndex(option) >= 0 })
}

// OptionIndex returns the place of an option in a plain dropdown, or -1.
func (n *Node) OptionIndex(option string) int {
	for _, same := range []func(string) bool{
		func(label string) bool { return oneLine(label) == option },
		func(label string) bool { return SameText(label, option) },
		func(label string) bool { return Key(label) == Key(option) },
	} {
		for i, label := range n.Options {
			if same(label) {
				return i
			}
		}
	}
	return -1
}

// focused puts a subject inside what the step looks at, if that is a place and the subject names none.
func (v View) focused(t action.Target) action.Target {
	if v.Focus == nil || len(t.Where) > 0 || t.Name == "" || t.Kind == action.Page || t.Kind == v.Focus.Kind {
		return t
	}
	if v.Focus.Kind.Container() {
		t.Where = []action.Relation{{Place: action.In, Of: *v.Focus}}
	}
	return t
}
