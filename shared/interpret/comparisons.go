package interpret

import (
	"slices"
	"strings"

	"testhand/shared/action"
)

// states maps a tester's word to a state. A leading "!" denies it.
var states = map[string]string{
	"enabled": action.Enabled, "clickable": action.Enabled, "disabled": "!" + action.Enabled, "greyed": "!" + action.Enabled, "grayed": "!" + action.Enabled,
	"checked": action.Checked, "ticked": action.Checked, "on": action.Checked, "unchecked": "!" + action.Checked, "unticked": "!" + action.Checked,
	"off": "!" + action.Checked, "selected": action.Selected, "unselected": "!" + action.Selected, "deselected": "!" + action.Selected,
	"focused": action.Focused, "expanded": action.Expanded, "collapsed": "!" + action.Expanded, "empty": action.Empty, "blank": action.Empty,
	"prefilled": "!" + action.Empty, "pre-filled": "!" + action.Empty, "filled": "!" + action.Empty, "populated": "!" + action.Empty, "pre-populated": "!" + action.Empty,
	"cleared": action.Empty, "emptied": action.Empty,
	"masked": action.Masked, "read-only": action.ReadOnly, "readonly": action.ReadOnly, "editable": "!" + action.ReadOnly,
}

// valueRules are about a thing's state or value.
func valueRules() []rule[checks] {
	state := func(m *match) (checks, bool) {
		word := m.slot("state")[0]
		if states[word.word] == "" {
			return nil, false
		}
		name, denied := strings.CutPrefix(states[word.word], "!")
		if ts := m.slot("things"); ts[0].is("neither") && !m.not && joinedBy("and", ts[1:]) != nil {
			m.set("things", joinedBy("and", ts[1:]))
			denied = !denied
		}
		targets, ok := m.targets(m.slot("things"))
		if t, isSubject := m.subject(m.slot("things")); !ok && isSubject {
			targets, ok = []action.Target{t}, true
		}
		var all checks
		for _, t := range targets {
			if name == action.Checked {
				t = asSwitch(t)
			}
			if m.has("place") {
				// "Selected in the Bed dropdown" is about the dropdown's value.
				ok = ok && m.place(&t, m.slot("place"), true) && len(t.Where) > 0 && t.Where[len(t.Where)-1].Of.Kind.Container() && !word.is("on", "off")
			}
			all = append(all, action.Check{That: action.HasState, Subject: t, Value: name, Not: m.not != denied})
			ok = ok && isPicked(t) && !t.Kind.IsPlace() && !t.Kind.IsMessage()
		}
		ok = ok && !m.slot("things")[0].is("no", "all", "nothing", "only", "every", "each", "neither") && (len(targets) > 1 || !m.slot("things")[0].is("both"))
		// In "Status is Enabled", the capital makes it a value.
		isValue := word.capitalised() && ok && !isControl(targets[0])
		return all, ok && !isValue && (!m.plural || len(targets) > 1)
	}
	compare := func(that action.Predicate) func(*match) (checks, bool) {
		return func(m *match) (checks, bool) { return m.comparison(that) }
	}
	return []rule[checks]{
		newRule("{things} <is> [turned|switched|shown_as|displayed_as] {state} [out|by_default] [{place}]", func(m *match) (checks, bool) {
			switch said := m.slot("state"); {
			case said.String() == "filled in":
				m.set("state", words("filled"))
			case said.String() == "read only":
				m.set("state", words("read-only"))
			case said.String() == "active" && m.slot("things").last().is("tab"):
				m.set("state", words("selected")) // Only of a tab is it plain what that means.
			case len(said) != 1:
				return nil, false
			}
			return state(m)
		}),
		newRule("{name} <is> the selected|active|current @noun:tab|option", func(m *match) (checks, bool) {
			m.set("things", slices.Concat(words("the"), m.slot("name"), m.slot("noun")))
			m.set("state", words("selected"))
			return state(m)
		}),
		newRule("{subject} <is> shown|displayed|masked as|with|by dots|asterisks|bullets", func(m *match) (checks, bool) {
			t, ok := m.subject(m.slot("subject"))
			return one(action.Check{That: action.HasState, Subject: t, Value: action.Masked, Not: m.not}, ok && t.Name != "")
		}),
		newRule("{subject} <does> $shows|$contains nothing|no_text|no_value", func(m *match) (checks, bool) {
			t, ok := m.subject(m.slot("subject"))
			return one(action.Check{That: action.HasState, Subject: t, Value: action.Empty}, ok && t.Kind == action.Field && !m.not)
		}),
		newRule("{subject} <does> has|have|holds|keeps|gets [the] focus", func(m *match) (checks, bool) {
			t, ok := m.subject(m.slot("subject"))
			return one(action.Check{That: action.HasState, Subject: t, Value: action.Focused, Not: m.not}, ok && !t.Kind.IsPlace())
		}),
		newRule("{value} <is> selected in {subject}", func(m *match) (checks, bool) {
			all, ok := m.comparison(action.Equals)
			return all, ok && (all[0].Subject.Kind == action.Dropdown || all[0].Subject.Kind == action.Anything && all[0].Subject.Name != "")
		}),
		newRule("{rows} <does> has|have [the|a] {column} {value}", func(m *match) (checks, bool) {
			cell, ok := m.cell()
			if rows := m.slot("rows"); len(rows) == 2 && rows[0].is("no") && rows[1].lowerCase() {
				t := action.Target{Kind: action.Text, Name: cell.Value, Quoted: m.slot("value").isQuote(), Where: within(nil, action.In, cell.Subject)}
				return one(action.Check{That: action.Shown, Subject: t, Not: true}, ok && !m.not)
			}
			rows, _, named := names(m.slot("rows"))
			var all checks
			for _, name := range rows {
				cell.Subject.Where = []action.Relation{{Place: action.In, Of: action.Target{Kind: action.Row, Noun: "row", Name: name}}}
				all = append(all, cell)
			}
			return all, ok && named
		}),
		newRule("{subject} <does> start|starts|begin|begins with {value}", compare(action.StartsWith)),
		newRule("{subject} <does> end|ends with|in {value}", compare(action.EndsWith)),
		newRule("{subject} <does> $contains {value}", compare(action.Contains)),
		newRule("{subject} <does> has|have {value} in it", compare(action.Contains)),
		newRule("{subject} <does> @loose:$shows|$says|has_the_text|hold|holds|keep|keeps [:] {value}", compare(action.Equals)),
		newRule("{subject} <does> $becomes {value}", compare(action.Equals)),
		newRule("{subject} <does> go|goes [back] to {value}", func(m *match) (checks, bool) {
			// A link or the focus goes somewhere else.
			all, ok := m.comparison(action.Equals)
			return all, ok && !isControl(all[0].Subject) && !m.slot("subject").hasWord("link", "focus", "cursor", "it")
		}),
		newRule("{subject} <is> [$setTo] [:] {value}", compare(action.Equals)),
		newRule("{subject} @colon:: {value}", func(m *match) (checks, bool) {
			t, isTarget := m.target(m.slot("subject"))
			part := isTarget && (t.Kind == action.Heading || t.Kind == action.URL || t.Kind == action.Title || t.Nth != 0)
			if !part && (!isBareLabel(m.slot("subject")) || !isBareValue(m.slot("value"))) {
				return nil, false
			}
			return m.comparison(action.Equals)
		}),
		newRule("{subject} <is> {value} @place:in|for {row}", inRow),
	}
}

// inRow reads a comparison that ends with its row.
func inRow(m *match) (checks, bool) {
	row, isRow := m.target(m.slot("row"))
	all, ok := m.comparison(action.Equals)
	if !ok || !isRow || row.Name == "" || len(all[0].Subject.Where) > 0 || row.Kind != action.Row && (m.word("place") != "for" || all[0].Subject.Kind != action.Column) {
		return nil, false
	}
	all[0].Subject.Where = within(nil, action.In, rowFor(row))
	return all, all[0].Subject.Name != "" && len(row.Where) == 0
}

// cell reads "status Returned": a {column} of one word, and a {value} that looks like one.
func (m *match) cell() (action.Check, bool) {
	column, given := m.slot("column"), m.slot("value").trim("of")
	text, ok := value(given)
	t := action.Target{Kind: action.Column, Noun: "column", Name: column[0].text}
	return action.Check{That: action.Equals, Subject: t, Value: text, Literal: true, Not: m.not},
		ok && firm(given) && len(column) == 1 && column[0].lowerCase() && !column[0].is(vagueWords...) && !column[0].is("the", "been", "text", "value")
}

// comparison reads a {subject} and the {value}, or the values, that it should have.
func (m *match) comparison(that action.Predicate) (checks, bool) {
	t, ok := m.subject(m.slot("subject"))
	if !ok && firm(m.slot("value")) {
		t, ok = action.Target{Name: m.slot("subject").String()}, mayBeLabel(m.slot("subject"))
	}
	if t.Name == "address" && !t.Quoted && t.Noun == "" && strings.HasPrefix(m.slot("value")[0].text, "/") {
		t = action.Target{Kind: action.URL, Noun: "url"}
	}
	if !ok || m.plural || t.Kind == action.Page || m.slot("value").hasLower("with", "for") && !isTitle(m.slot("value")) {
		return nil, false
	}
	// A message or a line "says" a part of itself. A field or a cell "shows" all of its value.
	if t.Kind.Container() && t.Kind != action.Column && t.Kind != action.Editor && !m.has("loose") && that == action.Equals && t.Kind != action.Row {
		return nil, false
	}
	if m.has("loose") && (t.Kind.IsMessage() || t.Kind == action.Line && t.Name == "" || t.Same && t.Noun == "" || t.Kind.Container() && t.Kind != action.Column) {
		that = action.Contains
	}
	read := func(ts tokens) (checks, bool) {
		text, ok := wording(ts)
		lower := m.givesValue(t) && isPlainText(ts) && states[ts[0].word] == "" && t.Name != ""
		if lower && !ok {
			text, ok = ts.String(), true
		}
		c := action.Check{That: that, Subject: t, Value: text, Not: m.not}
		if !ok || hasStandIn(text) || !ts.isQuote() && isAboutPresence(text) {
			return nil, false
		}
		c.Literal = firm(ts) || len(ts) == 1 && isCode(ts[0]) && !strings.Contains(text, "/") || t.Kind == action.URL && len(ts) == 1 || t.Kind.IsField() && len(ts) == 1 && that == action.Contains
		// "The total is correct" and "the cart is updated" give no value.
		return checks{c}, c.Literal || lower || len(ts) == 1 && isCode(ts[0]) || ts[0].capitalised() || that == action.Contains && t.Kind != action.URL
	}
	ts := m.slot("value")
	if that == action.Contains && !slices.ContainsFunc(ts, func(t token) bool { return t.kind == plain && !t.is("and") }) {
		return series(ts, read)
	}
	return read(ts)
}

// givesValue reports whether a clause's verb, as "holds" and "is set to" do, leaves no doubt that a value follows.
func (m *match) givesValue(subject action.Target) bool {
	takesText := subject.Kind == action.Field || subject.Kind == action.Dropdown
	return takesText && m.has("loose") || m.whole.hasWord("=", "holds", "reads", "set", "filled") || m.has("colon") ||
		m.slot("subject").last().is("status", "owner", "author", "assignee", "role")
}

func isControl(t action.Target) bool {
	return t.Kind == action.Button || t.Kind == action.Link || t.Kind == action.Checkbox || t.Kind == action.Radio
}

// isAboutPresence reports whether unquoted words that stand where a value would, such as "Displayed", are none.
func isAboutPresence(text string) bool {
	text, denied := strings.CutPrefix(strings.ToLower(text), "not ")
	return text == "displayed" || text == "shown" || text == "visible" || denied && (states[text] != "" || text == "listed" || text == "present" || text == "there") || strings.Contains(text, " ") && nounKinds[text].IsMessage()
}

// isPicked reports whether a target is one thing in particular, and not just any of its kind.
func isPicked(t action.Target) bool { return t.Name != "" || t.Nth != 0 || t.Same || len(t.Where) > 0 }
