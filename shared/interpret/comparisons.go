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
		word := m.slots["state"][0]
		name, denied := strings.CutPrefix(states[word.word], "!")
		targets, ok := m.targets(m.slots["things"])
		if t, isSubject := m.subject(m.slots["things"]); !ok && isSubject {
			targets, ok = []action.Target{t}, true
		}
		var all checks
		for _, t := range targets {
			all = append(all, action.Check{That: action.HasState, Subject: t, Value: name, Not: m.not != denied})
			ok = ok && (t.Name != "" || t.Same || t.Nth != 0 || len(t.Where) > 0) && !t.Kind.IsPlace() && !m.slots["things"][0].is("no", "all", "both", "nothing", "only", "every", "each")
		}
		// In "Status is Enabled", the capital makes it a value.
		return all, ok && name != "" && !word.capitalised() && (!m.plural || len(targets) > 1)
	}
	compare := func(that action.Predicate) func(*match) (checks, bool) {
		return func(m *match) (checks, bool) { return m.comparison(that) }
	}
	return []rule[checks]{
		newRule("{things} <is> [turned|switched] {state} [out] [by_default]", func(m *match) (checks, bool) {
			if len(m.slots["state"]) != 1 {
				return nil, false
			}
			return state(m)
		}),
		newRule("no {entry} has|have|should_have [the|a] {column} {value}", func(m *match) (checks, bool) {
			cell, ok := m.cell()
			in := []action.Relation{{Place: action.In, Of: cell.Subject}}
			t := action.Target{Kind: action.Text, Name: cell.Value, Quoted: m.slots["value"].isQuote(), Where: in}
			return one(action.Check{That: action.Shown, Subject: t, Not: true}, ok && len(m.slots["entry"]) == 1 && m.slots["entry"][0].lowerCase())
		}),
		newRule("{rows} <does> has|have [the|a] {column} {value}", func(m *match) (checks, bool) {
			cell, ok := m.cell()
			rows, _, named := names(m.slots["rows"])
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
		newRule("{subject} <does> equal|equals|change_to|changes_to|update_to|updates_to|default_to|defaults_to|has_the_value|has_value|have_the_value {value}", compare(action.Equals)),
		newRule("{subject} <is> [set_to|preset_to|equal_to|changed_to|updated_to|displayed_as|shown_as|exactly|filled_with|prefilled_with] [:] {value}", compare(action.Equals)),
	}
}

// cell reads "status Returned": a {column} of one word, and a {value} that looks like one.
func (m *match) cell() (action.Check, bool) {
	column, given := m.slots["column"], m.slots["value"].trim("of")
	text, ok := value(given)
	t := action.Target{Kind: action.Column, Noun: "column", Name: column[0].text}
	return action.Check{That: action.Equals, Subject: t, Value: text, Literal: true, Not: m.not},
		ok && firm(given) && len(column) == 1 && column[0].lowerCase() && !column[0].is(vagueWords...) && !column[0].is("the", "been", "text", "value")
}

// comparison reads a {subject} and the {value}, or the values, that it should have.
func (m *match) comparison(that action.Predicate) (checks, bool) {
	t, ok := m.subject(m.slots["subject"])
	if !ok || m.plural || t.Kind == action.Page || m.slots["value"].has(func(t token) bool { return t.isLower("with", "for") }) {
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
		if !ok {
			return nil, false
		}
		c.Literal = firm(ts) || t.Kind == action.URL && len(ts) == 1 || t.Kind.IsField() && len(ts) == 1 && that == action.Contains
		// "The total is correct" and "the cart is updated" give no value.
		return checks{c}, c.Literal || ts[0].capitalised() || that == action.Contains && t.Kind != action.URL
	}
	ts := m.slots["value"]
	if that == action.Contains && !slices.ContainsFunc(ts, func(t token) bool { return t.kind == plain && !t.is("and") }) {
		return series(ts, read)
	}
	return read(ts)
}

// names reads "A, B and C" as texts, and reports whether all are literal.
func names(ts tokens) (texts []string, literal, ok bool) {
	literal = true
	texts, ok = series(ts, func(ts tokens) ([]string, bool) {
		text, ok := value(ts)
		return []string{text}, ok && !ts.has(func(t token) bool { return t.isLower("and", "by", "in", "with", "for", "from") }) && (ts[0].capitalised() || ts[0].literal())
	})
	for _, t := range ts {
		literal = literal && (t.kind != plain || t.is("and") || t.hasPlaceholder())
	}
	return texts, literal, ok
}

// listRules are about the entries of a list or table: their number, order and sameness.
func listRules() []rule[checks] {
	list := func(m *match) (action.Target, bool) {
		if m.word("noun") == "results" && !m.has("list") {
			return action.Target{Kind: action.Region, Noun: "results"}, true
		}
		if !m.has("list") {
			return action.Target{Kind: action.List, Noun: "list"}, true
		}
		t, ok := m.target(m.slots["list"])
		return t, ok && (t.Kind == action.List || t.Kind == action.Table || t.Noun == "results" || t.Same && t.Noun == "")
	}
	entries := func(that action.Predicate) func(*match) (checks, bool) {
		return func(m *match) (checks, bool) {
			t, isList := list(m)
			texts, literal, ok := names(m.slots["names"])
			return one(action.Check{That: that, Subject: t, Values: texts, Literal: literal}, isList && ok && !m.not && (that == action.Exactly || len(texts) > 1))
		}
	}
	count := func(m *match) (checks, bool) {
		t, isList := list(m)
		n, isNumber := number(m.slots["count"][0])
		if m.slots["count"][0].is("no") {
			n, isNumber = "0", true
		}
		noun := m.slots["noun"]
		ok := isList && isNumber && len(m.slots["count"]) == 1 && len(noun) == 1 && noun[0].kind == plain && !noun[0].capitalised() && !noun[0].is("columns", "column", "pages", "buttons", "links")
		return one(action.Check{That: action.HasCount, Subject: t, Value: n, Not: m.not}, ok && (m.has("list") || noun[0].is("rows", "row", "results", "result", "entries", "entry", "records", "record")))
	}
	sorted := func(m *match) (checks, bool) {
		by, ok := m.subject(m.slots["by"])
		direction := action.Ascending
		if slices.Contains([]string{"descending", "z", "high", "highest", "newest", "z-a"}, m.word("way")) {
			direction = action.Descending
		}
		t := action.Target{Kind: action.Column, Noun: "column", Name: by.Name, Quoted: by.Quoted}
		return one(action.Check{That: action.Sorted, Subject: t, Value: direction, Not: m.not}, ok && by.Name != "" && len(m.slots["list"]) <= 3 && (m.has("list") || by.Kind == action.Column))
	}
	const way = " [,] [in|from] @way:ascending|descending|alphabetical|alphabetically|a_to_z|z_to_a|a-z|z-a|low_to_high|high_to_low|lowest_first|highest_first|newest_first|oldest_first [order]"
	return []rule[checks]{
		newRule("both {noun} <is> listed|shown|displayed|visible|in_the_list", func(m *match) (checks, bool) {
			return one(action.Check{That: action.BothListed}, len(m.slots["noun"]) == 1 && m.slots["noun"][0].lowerCase() && !m.not &&
				!m.slots["noun"][0].is("fields", "buttons", "links", "messages", "errors", "options", "tabs"))
		}),
		newRule("only {names} <is> listed|in_the_list|in_the_table|shown_in_the_list|displayed_in_the_list", entries(action.Exactly)),
		newRule("only {names} <is> [listed|shown|displayed] in {list}", entries(action.Exactly)),
		newRule("$user only_see|see_only|sees_only|only_sees {names} in {list}", entries(action.Exactly)),
		newRule("{list} <does> only_shows|shows_only|only_contains|contains_only|lists_only|only_lists|has_only|show_only|contain_only {names}", entries(action.Exactly)),
		newRule("{list} <is> {names}", func(m *match) (checks, bool) {
			exact, ok := entries(action.Exactly)(m)
			ordered, several := entries(action.InOrder)(m)
			return append(exact, ordered...), ok && several && !m.slots["list"][0].is("it", "they")
		}),
		newRule("{list} <is> [listed|shown] in this|the_following|the order [:] {names}", entries(action.InOrder)),
		newRule("{names} <is> [listed|shown|displayed] in this|that order", entries(action.InOrder)),
		newRule("{first} <is> [listed|shown|displayed] @way:above|before|below|after {second}", order),
		newRule("{first} <does> come|comes|appear|appears @way:above|before|below|after {second}", order),
		newRule("{name} <is> [in] {row}", func(m *match) (checks, bool) {
			row, isRow := m.target(m.slots["row"])
			texts, literal, ok := names(m.slots["name"])
			if !ok || !isRow || len(texts) != 1 || row.Nth == 0 || row.Name != "" || row.Kind != action.Row && row.Kind != action.Item {
				return nil, false
			}
			return one(action.Check{That: action.Contains, Subject: row, Value: texts[0], Literal: literal, Not: m.not}, true)
		}),
		newRule("{list} <does> has|have|$shows|$contains|list|lists [exactly] {count} {noun}", count),
		newRule("there <is> [exactly] {count} {noun} : {names}", func(m *match) (checks, bool) {
			counted, isCount := count(m)
			named, ok := entries(action.Exactly)(m)
			return append(counted, named...), ok && isCount
		}),
		newRule("there <is> [exactly] {count} {noun} [in] [{list}]", count),
		newRule("[exactly] {count} {noun} <is> listed|shown|displayed [in] [{list}]", count),
		newRule("{list} <is> sorted|ordered by {by}"+way, sorted),
		newRule("{by} <is> sorted|ordered"+way, sorted),
	}
}

func order(m *match) (checks, bool) {
	first, firstLiteral, isFirst := names(m.slots["first"])
	second, secondLiteral, isSecond := names(m.slots["second"])
	texts := slices.Concat(first, second)
	if m.word("way") == "below" || m.word("way") == "after" {
		slices.Reverse(texts)
	}
	_, control := m.field(m.slots["second"])
	control = control && m.slots["second"].last().is(fieldWords...)
	return one(action.Check{That: action.InOrder, Values: texts, Literal: firstLiteral && secondLiteral, Not: m.not}, isFirst && isSecond && len(texts) == 2 && !control)
}
