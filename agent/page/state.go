package page

import (
	"fmt"
	"slices"
	"strings"

	"testhand/shared/action"
)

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
		disabled := n.Unusable() || control != nil && (control.Unusable() || control.Parent.hasClass("disabled"))
		return !disabled, disabled || control != nil && !control.Is(Inert)
	case action.Checked:
		return n.Is(Checked), n.IsTick() && !n.Is(Mixed)
	case action.Selected:
		marked := func(m *Node) bool { return m.Is(Selected|Checked) || m.hasClass("selected", "active", "current") }
		if control == nil {
			control = n
		}
		is = marked(n) || marked(control) || control.Parent.Role == "listitem" && marked(control.Parent)
		return is, is || control.IsTick() || control.hasRole("tab", "option") || control.IsControl() && control.standsBeside(marked)
	case action.Focused:
		return n.any(func(inner *Node) bool { return inner.Is(Focused) }), control != nil
	case action.Expanded:
		toggle := n.Toggle()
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

// standsBeside reports whether one of a tab's fellows is marked, and no part of the tab itself.
func (n *Node) standsBeside(marked func(*Node) bool) bool {
	if n.Parent.Role == "listitem" {
		n = n.Parent
	}
	return !n.any(marked) && slices.ContainsFunc(n.Parent.childElements(), func(other *Node) bool { return other.Tag == n.Tag && other.any(marked) })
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
