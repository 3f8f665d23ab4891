package interpret

import (
	"slices"

	"testhand/shared/action"
)

// names reads "A, B and C" as texts, and reports whether all are literal.
func names(ts tokens) (texts []string, literal, ok bool) {
	literal = true
	texts, ok = series(ts, func(ts tokens) ([]string, bool) {
		text, ok := value(ts)
		return []string{text}, ok && !ts.hasLower("and", "by", "in", "with", "for", "from") && (ts[0].capitalised() || ts[0].literal())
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
		t, ok := m.target(m.slot("list"))
		return t, ok && (t.Kind == action.List || t.Kind == action.Table || t.Noun == "results" || t.Same && t.Noun == "")
	}
	entries := func(that action.Predicate) func(*match) (checks, bool) {
		return func(m *match) (checks, bool) {
			t, isList := list(m)
			texts, literal, ok := names(m.slot("names"))
			return one(action.Check{That: that, Subject: t, Values: texts, Literal: literal}, isList && ok && !m.not && (that == action.Exactly || len(texts) > 1))
		}
	}
	count := func(m *match) (checks, bool) {
		t, isList := list(m)
		n, isNumber := number(m.slot("count")[0])
		if m.slot("count")[0].is("no") {
			n, isNumber = "0", true
		}
		noun := m.slot("noun")
		if len(m.slot("count")) != 1 || len(noun) != 1 || noun[0].kind != plain || noun[0].capitalised() {
			return nil, false
		}
		entries := noun.hasWord("rows", "row", "results", "result", "entries", "entry", "records", "record")
		mayBeEntries := m.has("list") && !noun.hasWord("columns", "column", "pages", "buttons", "links")
		return one(action.Check{That: action.HasCount, Subject: t, Value: n, Not: m.not}, isList && isNumber && (entries || mayBeEntries))
	}
	sorted := func(m *match) (checks, bool) {
		by, ok := m.subject(m.slot("by"))
		direction := action.Ascending
		if slices.Contains([]string{"descending", "z", "high", "highest", "newest", "z-a"}, m.word("way")) {
			direction = action.Descending
		}
		t := action.Target{Kind: action.Column, Noun: "column", Name: by.Name, Quoted: by.Quoted}
		ofList := m.has("list") && len(m.slot("list")) <= 3 || !m.has("list") && by.Kind == action.Column
		return one(action.Check{That: action.Sorted, Subject: t, Value: direction, Not: m.not}, ok && by.Name != "" && ofList)
	}
	const way = " [,] [in|from] @way:ascending|descending|alphabetical|alphabetically|a_to_z|z_to_a|a-z|z-a|low_to_high|high_to_low|lowest_first|highest_first|newest_first|oldest_first [order]"
	return []rule[checks]{
		newRule("both {noun} <is> listed|shown|displayed|visible|in_the_list", func(m *match) (checks, bool) {
			return one(action.Check{That: action.BothListed}, len(m.slot("noun")) == 1 && m.slot("noun")[0].lowerCase() && !m.not &&
				!m.slot("noun")[0].is("fields", "buttons", "links", "messages", "errors", "options", "tabs"))
		}),
		newRule("only {names} <is> listed|in_the_list|in_the_table|shown_in_the_list|displayed_in_the_list", entries(action.Exactly)),
		newRule("only {names} <is> [listed|shown|displayed] in {list}", entries(action.Exactly)),
		newRule("$user only_see|see_only|sees_only|only_sees {names} in {list}", entries(action.Exactly)),
		newRule("{list} <does> only_shows|shows_only|only_contains|contains_only|lists_only|only_lists|has_only|show_only|contain_only {names}", entries(action.Exactly)),
		newRule("{list} <is> {names}", func(m *match) (checks, bool) {
			exact, ok := entries(action.Exactly)(m)
			ordered, several := entries(action.InOrder)(m)
			return append(exact, ordered...), ok && several && !m.slot("list")[0].is("it", "they")
		}),
		newRule("{list} <is> [listed|shown] in this|the_following|the order [:] {names}", entries(action.InOrder)),
		newRule("{names} <is> [listed|shown|displayed] in this|that order", entries(action.InOrder)),
		newRule("{first} <is> [listed|shown|displayed] @way:above|before|below|after {second}", order),
		newRule("{first} <does> come|comes|appear|appears @way:above|before|below|after {second}", order),
		newRule("{name} <is> [in] {row}", func(m *match) (checks, bool) {
			row, isRow := m.target(m.slot("row"))
			texts, literal, ok := names(m.slot("name"))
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
	first, firstLiteral, isFirst := names(m.slot("first"))
	second, secondLiteral, isSecond := names(m.slot("second"))
	texts := slices.Concat(first, second)
	if m.word("way") == "below" || m.word("way") == "after" {
		slices.Reverse(texts)
	}
	_, control := m.field(m.slot("second"))
	control = control && m.slot("second").last().is(fieldWords...)
	return one(action.Check{That: action.InOrder, Values: texts, Literal: firstLiteral && secondLiteral, Not: m.not}, isFirst && isSecond && len(texts) == 2 && !control)
}
