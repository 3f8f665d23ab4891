package page

import (
	"slices"
	"strings"

	"testhand/shared/action"
)

// focused puts a subject inside what the step looks at, if that is a place and the subject names none.
func (v View) focused(t action.Target) action.Target {
	if v.Focus == nil || len(t.Where) > 0 || t.Name == "" || t.Kind == action.Page || t.Kind == v.Focus.Kind && t.Kind.Container() {
		return t
	}
	place, found := v.placeOf(*v.Focus)
	itself := Key(t.Name) == Key(v.Focus.Name) || Key(t.Name) == Key(place.Name)
	if found && (v.Focus.Kind.Container() || !itself && !t.Kind.IsMessage()) {
		t.Where = []action.Relation{{Place: action.In, Of: place}}
	}
	return t
}

// LooksInVain reports whether the step looks at a part of the page that cannot be found.
func (v View) LooksInVain() bool {
	if v.Focus == nil || !v.Focus.Kind.Container() {
		return false
	}
	_, miss := v.scopes(*v.Focus)
	return miss != nil
}

// placeOf returns the part of the page that one looks at for a target: a container, a heading's section, or the row with that name.
func (v View) placeOf(focus action.Target) (action.Target, bool) {
	t := focus
	if t.Kind.Container() {
		return t, true
	}
	if v.isTitledBox(t) {
		t.Kind = action.Region
		return t, true
	}
	// "The status next to Ann" is somewhere in Ann's row, and "the entries under Tools" are in that section or branch.
	var below bool
	if len(t.Where) == 1 && t.Where[0].Place != action.Above {
		below = t.Where[0].Place == action.Below
		if t = v.recall(t.Where[0].Of); t.Kind.Container() && !below {
			return t, true
		}
	}
	if t.Name == "" || t.Kind != action.Anything && t.Kind != action.Text && t.Kind != action.Line {
		return focus, false
	}
	placed, miss := v.placement(t)
	if miss != nil {
		return focus, false
	}
	if slices.ContainsFunc(placed(v.headings(t.Name)), (*Node).isHeading) {
		t.Kind = action.Region
		return t, true
	}
	t.Kind, t.Noun = action.Row, "row"
	rows, _ := v.resolve(t)
	if slices.ContainsFunc(rows, func(n *Node) bool {
		return below && n.any((*Node).isList) || !below && !n.InChrome() && !n.isFormGroup()
	}) {
		return t, true
	}
	return focus, false
}

// outOfFocus reports whether a bare value stands away from what the step looks at, and so may be that of something else.
func (v View) outOfFocus(t action.Target, m match) bool {
	if v.Focus == nil || v.Focus.Name == "" || len(t.Where) > 0 || t.Kind.IsMessage() || len(strings.Fields(t.Name)) >= 3 {
		return false
	}
	if Says(m.line(), v.Focus.Name) || Says(v.Focus.Name, t.Name) || m.node.Closest((*Node).isMessageBox) != nil {
		return false
	}
	anchors, _ := v.anchors(*v.Focus)
	if _, value, miss := v.Read(*v.Focus); miss == nil && value != nil {
		anchors = append(anchors, value)
	}
	return !anyHolds(anchors, m.node) && len(beside([]*Node{m.node}, anchors)) == 0
}
