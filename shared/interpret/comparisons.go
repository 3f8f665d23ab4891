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
	"cleared": action.Empty, "masked": action.Masked, "read-only": action.ReadOnly, "readonly": action.ReadOnly, "editable": "!" + action.ReadOnly,
}

// valueRules are about a thing's state or value.
func valueRules() []rule[checks] {
	state := func(m *match) (checks, bool) {
		word := m.slot("state")[0]
		if states[word.word] == "" {
			return nil, false
		}
		name, denied := strings.CutPrefix(states[word.word], "!")
		targets, ok := m.targets(m.slot("things"))
		if t, isSubject := m.subject(m.slot("things")); !ok && isSubject {
			targets, ok = []action.Target{t}, true
		}
		var all checks
		for _, t := range targets {
			all = append(all, action.Check{That: action.HasState, Subject: t, Value: name, Not: m.not != denied})
			ok = ok && isPicked(t) && !t.Kind.IsPlace()
		}
		ok = ok && !m.slot("things")[0].is("no", "all", "both", "nothing", "only", "every", "each")
		// In "Status is Enabled", the capital makes it a value.
		isValue := word.capitalised() && ok && !isControl(targets[0])
		return all, ok && !isValue && (!m.plural || len(targets) > 1)
	}
	compare := func(that action.Predicate) func(*match) (checks, bool) {
		return func(m *match) (checks, bool) { return m.comparison(that) }
	}
	return []rule[checks]{
		newRule("{things} <is> [turned|switched] {state} [out]", func(m *match) (checks, bool) {
			if len(m.slot("state")) != 1 {
				return nil, false
			}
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
		newRule("{subject} <does> has|have [the] focus", func(m *match) (checks, bool) {
			t, ok := m.subject(m.slot("subject"))
			return one(action.Check{That: action.HasState, Subject: t, Value: action.Focused, Not: m.not}, ok && !t.Kind.IsPlace())
		}),
		newRule("{value} <is> selected in {subject}", func(m *match) (checks, bool) {
			all, ok := m.comparison(action.Equals)
			return all, ok && all[0].Subject.Kind == action.Dropdown
		}),
		newRule("no {entry} has|have|should_have [the|a] {column} {value}", func(m *match) (checks, bool) {
			cell, ok := m.cell()
			in := []action.Relation{{Place: action.In, Of: cell.Subject}}
			t := action.Target{Kind: action.Text, Name: cell.Value, Quoted: m.slot("value").isQuote(), Where: in}
			return one(action.Check{That: action.Shown, Subject: t, Not: true}, ok && len(m.slot("entry")) == 1 && m.slot("entry")[0].lowerCase())
		}),
		newRule("{rows} <does> has|have [the|a] {column} {value}", func(m *match) (checks, bool) {
			cell, ok := m.cell()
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
		newRule("{subject} <does> @loose:$shows|$says|has_the_text [:] {value}", compare(action.Equals)),
		newRule("{subject} <does> =|equal|equals|change_to|changes_to|update_to|updates_to|default_to|defaults_to|has_the_value|has_value|have_the_value {value}", compare(action.Equals)),
		newRule("{subject} <is> [set_to|preset_to|equal_to|changed_to|updated_to|displayed_as|shown_as|exactly|filled_with|prefilled_with] [:] {value}", compare(action.Equals)),
	}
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
	if !ok || m.plural || t.Kind == action.Page || m.slot("value").hasLower("with", "for") {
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
		c := action.Check{That: that, Subject: t, Value: text, Not: m.not}
		if !ok || hasStandIn(text) || !ts.isQuote() && isAboutPresence(text) {
			return nil, false
		}
		c.Literal = firm(ts) || t.Kind == action.URL && len(ts) == 1 || t.Kind.IsField() && len(ts) == 1 && that == action.Contains
		// "The total is correct" and "the cart is updated" give no value.
		return checks{c}, c.Literal || ts[0].capitalised() || that == action.Contains && t.Kind != action.URL
	}
	ts := m.slot("value")
	if that == action.Contains && !slices.ContainsFunc(ts, func(t token) bool { return t.kind == plain && !t.is("and") }) {
		return series(ts, read)
	}
	return read(ts)
}

// subject reads what a value belongs to. Unlike a thing that is shown, it may be called "the total".
func (p *parser) subject(ts tokens) (action.Target, bool) {
	if rest := ts.trimArticle(); len(rest) > 2 && rest[0].is("value", "text") && rest[1].is("of", "in") {
		ts = rest[2:]
	} else if len(rest) > 1 && rest.last().isLower("value") {
		ts = ts[:len(ts)-1]
	}
	t, ok := p.labelled(ts)
	ok = ok && (isPicked(t) || t.Kind.IsPlace() || t.Kind.IsMessage() || t.Kind == action.Heading)
	if rest := ts.trimArticle(); !ok && !rest[0].is(vagueWords...) && !ts[0].is("a", "an") {
		t, ok = p.target(rest)
		if len(rest) == 1 && rest[0].kind == plain && t.Name == "" {
			t, ok = p.name(rest)
		}
	}
	if ts.last().isLower("title") && len(ts.trimArticle()) == 1 {
		t = action.Target{Kind: action.Title, Noun: "title"}
	}
	pronoun := ts[0].is("nothing", "nobody", "everything", "no", "all", "only", "each", "every", "both", "neither", "none", "there", "i") ||
		ts[0].is("user") && !continuesLabel(ts[1:]) ||
		len(ts) == 2 && ts[0].is("the") && ts[1].isLower("app", "application", "system", "user")
	return t, ok && (t.Name == "" || t.Quoted || !pronoun)
}

// continuesLabel tells what follows "User" in "User visibility" from what the user does in "User sees Total".
func continuesLabel(ts tokens) bool {
	if len(ts) > 1 && ts.last().isNoun() {
		ts = ts[:len(ts)-1]
	}
	if len(ts) == 0 || len(ts) > longestLabel {
		return false
	}
	first := ts[0]
	if first.kind != plain || first.isInflected() || first.is(modals...) || first.is(copulas...) || first.is(negations...) ||
		first.is(functionWords...) || first.is("see", "saw", "could", "would", "may", "just", "always") {
		return false
	}
	isPart := func(t token) bool { return t.capitalised() || t.is(fieldWords...) }
	return len(ts) == 1 || !first.is(verbs...) && !ts.has(func(t token) bool { return !isPart(t) })
}

func isControl(t action.Target) bool {
	return t.Kind == action.Button || t.Kind == action.Link || t.Kind == action.Checkbox || t.Kind == action.Radio
}

// isAboutPresence reports whether unquoted words that stand where a value would, such as "Displayed", are none.
func isAboutPresence(text string) bool {
	text = strings.TrimPrefix(strings.ToLower(text), "not ")
	return text == "displayed" || text == "shown" || text == "visible" || strings.Contains(text, " ") && nounKinds[text].IsMessage()
}

// isPicked reports whether a target is one thing in particular, and not just any of its kind.
func isPicked(t action.Target) bool { return t.Name != "" || t.Nth != 0 || t.Same || len(t.Where) > 0 }
