package page

import (
	"fmt"
	"strings"
	"time"

	"testhand/shared/action"
)

// FocusedField returns the field that has the keyboard, or nil.
func (v View) FocusedField() *Node {
	fields := v.Root.All(func(n *Node) bool { return n.Is(Focused) && n.TakesText() && !n.Is(ReadOnly) })
	if len(fields) == 0 {
		return nil
	}
	return fields[len(fields)-1]
}

// FindField is Find for something to type into. With no name and no noun, that is the field which has the keyboard.
func (v View) FindField(t action.Target) (*Node, *Miss) {
	if focused := v.FocusedField(); focused != nil && t.Same && t.Name == "" && t.Noun == "" && len(t.Where) == 0 {
		return focused, nil
	}
	if t.Kind == action.Anything {
		t.Kind = action.Field
	}
	return v.Find(t)
}

// AsCheckbox turns "the first row" or "the Bob entry" into the checkbox that belongs to it.
func AsCheckbox(t action.Target) action.Target {
	if t.Kind == action.Row || t.Kind == action.Item {
		t = action.Target{Where: []action.Relation{{Place: action.In, Of: t}}}
	}
	if t.Kind != action.Radio {
		t.Kind = action.Checkbox
	}
	return t
}

// FindChoice finds what to operate to choose an option: the option itself if it is in sight, or else its field.
func (v View) FindChoice(from *action.Target, option string, literal bool) (*Node, *Miss) {
	wanted := action.Target{Kind: action.Option, Name: option, Quoted: literal}
	if from == nil {
		selects := prefer(v.Offering(option), v.isLastField)
		offered := named(v.Root.All(func(n *Node) bool { return seen(n) && n.Role == "option" }), option)
		if len(selects) == 1 && len(offered) == 0 {
			return selects[0], nil
		}
		return v.Find(wanted)
	}
	var fieldMiss *Miss
	if !from.Kind.Container() || from.Kind == action.List || from.Noun == "menu" {
		field := *from
		field.Kind = action.Dropdown
		n, miss := v.Find(field)
		switch {
		case miss != nil && miss.Ambiguous && len(v.Offering(option)) == 1 && from.Name == "":
			return v.Offering(option)[0], nil
		case miss != nil && miss.Ambiguous:
			return nil, miss
		case miss == nil && n.Tag == "select" && seen(n) && n.OptionIndex(option) < 0:
			options := n.Options[:min(len(n.Options), 12)]
			return nil, &Miss{Target: wanted, Literal: literal, reason: fmt.Sprintf("%s has no option %s; it offers %s", n, action.Quote(option), quoteAll(options))}
		case miss == nil && (n.IsField() || n.OpensChoices() && !n.Is(Expanded) && len(v.openMenus()) == 0):
			return n, nil
		}
		fieldMiss = miss
	}
	if open := within(v.openMenus())(v.labelled(option)); len(open) == 1 && fieldMiss == nil && (from.Kind == action.Dropdown || from.Noun == "menu") {
		return open[0], nil
	}
	wanted.Where = []action.Relation{{Place: action.In, Of: *from}}
	n, miss := v.Find(wanted)
	if miss != nil && fieldMiss != nil && !miss.Ambiguous && miss.Target.Name != option {
		// A widget without a role is no field, and its label shows that it is there.
		fieldMiss.Literal = fieldMiss.Literal && len(v.labelled(from.Name)) == 0
		return nil, fieldMiss
	}
	if miss != nil && fieldMiss != nil {
		miss.Literal = false
	}
	return n, miss
}

// FindOption finds an option in a list that has opened since the closed snapshot was taken.
func (v View) FindOption(option string, literal bool, closed *Snapshot) (*Node, *Miss) {
	wanted := action.Target{Kind: action.Option, Name: option, Quoted: literal}
	options := v.Root.All(func(n *Node) bool { return seen(n) && n.hasRole("option", "menuitem", "treeitem") })
	found := named(options, option)
	if len(found) == 0 {
		found = filter(v.labelled(option), func(n *Node) bool { return closed.Node(n.Ref) == nil || !closed.Node(n.Ref).hasText() })
	}
	switch found = innermost(found); len(found) {
	case 0:
		return nil, &Miss{Target: wanted, Literal: literal, Nearest: nearest(options, option)}
	case 1:
		return found[0], nil
	}
	return nil, ambiguous(wanted, len(found))
}

// FindUpload finds a file input, or the control that asks for a file.
func (v View) FindUpload(t *action.Target) (*Node, *Miss) {
	inputs := v.Root.All(func(n *Node) bool { return n.Role == "file" })
	if t == nil || t.Name == "" {
		anyInput := action.Target{Kind: action.Field, Noun: "file field"}
		if len(inputs) == 1 {
			return inputs[0], nil
		} else if len(inputs) == 0 {
			return nil, &Miss{Target: anyInput}
		}
		return nil, ambiguous(anyInput, len(inputs))
	}
	field := *t
	field.Kind = action.Field
	if n, miss := v.Find(field); miss == nil && n.Role == "file" {
		return n, nil
	}
	field.Kind = action.Anything
	return v.Find(field)
}

// Scroller finds the part that scrolls for a target, or for the page if there is none.
func (v View) Scroller(t *action.Target) (*Node, *Miss) {
	scrolls := func(n *Node) bool { return n.ScrollHeight > 0 && seen(n) }
	holder := v.Root
	if t != nil {
		var miss *Miss
		if holder, miss = v.Find(*t); miss != nil {
			return nil, miss
		}
	}
	if inside := holder.All(scrolls); len(inside) > 0 {
		return least(inside, func(n *Node) int { return -n.Box.Width * n.window() }, 0)[0], nil
	}
	if around := holder.Closest(scrolls); around != nil {
		return around, nil
	}
	if html := v.Root.childElements(); len(html) > 0 {
		return html[0], nil
	}
	return nil, &Miss{Target: action.Target{Kind: action.Page}}
}

// Shows reports whether some element shows just this text.
func (v View) Shows(text string) bool { return len(v.labelled(text)) > 0 }

// Entry returns the row or list entry that the node is part of, or else the node.
func (n *Node) Entry() *Node {
	if entry := entryOf(n); entry != nil {
		return entry
	}
	return n
}

// Handle returns the part of the node to click: a hidden select's widget, or the one link that a heading or entry is made of.
func (n *Node) Handle() *Node {
	if n.IsControl() {
		return n.Face()
	}
	if inner := n.All(func(m *Node) bool { return seen(m) && m.isPressable() && m.Text() == n.Text() }); len(inner) > 0 {
		return inner[0]
	}
	return n
}

// Describe names a node briefly. It never cuts a text, so that a secret in one can still be redacted.
func Describe(n *Node) string {
	for n.Name() == "" && n.Parent != nil && !n.Is(Floating) && !n.IsControl() && n.Role == "" {
		n = n.Parent
	}
	if len(n.Name()) > 120 {
		if lines := n.lines(); len(lines) > 1 {
			return "the part that starts " + action.Quote(lines[0])
		}
	}
	return n.String()
}

// Canonical spells a value as an input of that type wants it.
func Canonical(inputType, text, locale string) (string, error) {
	clock := func(text string) (string, bool) {
		for _, layout := range []string{"15:04", "3:04 PM", "3:04PM", "3 PM", "3PM"} {
			if at, err := time.Parse(layout, strings.ToUpper(text)); err == nil {
				return at.Format("15:04"), true
			}
		}
		return text, false
	}
	switch {
	case text == "":
	case inputType == "date":
		day, err := ParseDate(text, locale)
		return day.Format(time.DateOnly), err
	case inputType == "time":
		text, _ = clock(text)
	case inputType == "month":
		if month, err := time.Parse("January 2006", text); err == nil {
			return month.Format("2006-01"), nil
		}
	case inputType == "datetime-local":
		for i, r := range text {
			if at, isClock := clock(text[min(i+1, len(text)):]); r == ' ' && isClock {
				day, err := ParseDate(strings.TrimSuffix(text[:i], " at"), locale)
				return day.Format(time.DateOnly) + "T" + at, err
			}
		}
	}
	return text, nil
}

// OpensChoices reports whether the node is a button that serves as a dropdown: it says that it opens, or has an arrow after its words.
func (n *Node) OpensChoices() bool {
	if n.Role != "button" || !n.hasText() {
		return false
	}
	return n.isToggle() || n.any(func(inner *Node) bool {
		return (inner.Tag == "svg" || inner.mentions("caret", "chevron")) && inner.Box.X > n.Box.centreX() && inner.Box.Width <= 24
	})
}

// OtherThanCancel returns the one button of a dialog that offers only to go ahead or to cancel, or nil.
func (n *Node) OtherThanCancel() *Node {
	cancel := n.Button("cancel", "no")
	others := n.All(func(b *Node) bool {
		return seen(b) && b.Role == "button" && b != cancel && !b.isIcon() && Key(b.Name()) != "close"
	})
	if cancel == nil || len(others) != 1 {
		return nil
	}
	return others[0]
}
