package interpret

import "testhand/shared/action"

// asSwitch takes the noun of "Low stock alert" for a part of its name, where the thing is turned on or off.
func asSwitch(t action.Target) action.Target {
	if (t.Kind == action.Dialog || t.Kind.IsMessage() || t.Kind == action.Region) && t.Phrase != "" && len(t.Where) == 0 && t.Edge == "" {
		return action.Target{Name: t.Phrase}
	}
	return t
}

// tickBoxes ticks the box beside each {target}.
func tickBoxes(m *match) (actions, bool) {
	owners, ok := m.targets(m.slot("target"))
	var all actions
	for _, owner := range owners {
		all = append(all, action.Action{Do: action.Tick, Target: &action.Target{Kind: action.Checkbox, Noun: "checkbox", Where: within(nil, action.Near, owner)}})
		ok = ok && isNamed(owner)
	}
	return all, ok
}

// choose reads the picking of an {option}, from a {field} or from wherever it is offered.
func choose(m *match) (actions, bool) {
	option := m.slot("option")
	text, ok := value(option)
	// "Change Password" is a caption, though it ends as a field's name does.
	if len(option) > 1 && m.has("field") && option[0].isCommand() && !option.has(func(t token) bool { return !t.capitalised() }) {
		text, ok = option.String(), true
	}
	if !ok || !option.isQuote() && m.describesOption(option) {
		return nil, false
	}
	a := action.Action{Do: action.Select, Value: text, Literal: option.isQuote() || option[0].hasPlaceholder()}
	if m.has("field") {
		t, found := m.labelled(m.slot("field"))
		a.Target, ok = &t, found && !t.Kind.IsPlace() && (a.Literal || !sameLetters(text, t.Name))
	}
	return actions{a}, ok
}

// describesOption reports whether unquoted words point at a thing, or name the field, and so are no option's text.
func (m *match) describesOption(option tokens) bool {
	if !m.has("field") && (option[0].lowerCase() || option.last().is("type", "category", "status", "method")) {
		return true
	}
	t, isTarget := m.target(option)
	pointed := t.Noun != "" || len(t.Where) > 0 && !m.has("field")
	return isTarget && (t.Nth != 0 || pointed && !option.last().capitalised())
}
