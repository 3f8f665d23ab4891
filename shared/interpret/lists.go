package interpret

import (
	"testhand/shared/action"
)

// names reads "A, B and C" as texts, and reports whether all are literal.
func names(ts tokens) (texts []string, literal, ok bool) {
	literal = true
	texts, ok = series(ts, func(ts tokens) ([]string, bool) {
		text, ok := value(ts)
		return []string{text}, ok && (isTitle(ts) || !ts.hasLower("and", "by") && (!ts.hasLower("in", "with", "for", "from") || len(ts) == 4 && ts[1].isContentWord() && ts[3].capitalised())) && (ts[0].capitalised() || ts[0].literal())
	})
	for _, t := range ts {
		literal = literal && (t.kind != plain || t.is("and") || t.hasPlaceholder())
	}
	return texts, literal, ok
}

// list reads the {list} that a clause is about, which is any list if it names none.
func (m *match) list() (action.Target, bool) {
	if m.word("noun") == "results" && !m.has("list") {
		return action.Target{Kind: action.Region, Noun: "results"}, true
	}
	if !m.has("list") {
		return action.Target{Kind: action.List, Noun: "list"}, true
	}
	t, ok := m.target(m.slot("list"))
	return t, ok && (t.Kind == action.List || t.Kind == action.Table || t.Noun == "results" || t.Same && t.Noun == "")
}

// listRules are about which entries a list or table has, and how many.
func listRules() []rule[checks] {
	const (
		counted = "[@exactly:exactly|only|just|all] {count} {noun}"
		named   = " [@named::|,|-] [{names}]"
	)
	return []rule[checks]{
		newRule("both {noun} <is> listed|shown|displayed|visible|in_the_list", func(m *match) (checks, bool) {
			return one(action.Check{That: action.BothListed}, len(m.slot("noun")) == 1 && m.slot("noun")[0].lowerCase() && !m.not &&
				!m.slot("noun")[0].is("fields", "buttons", "links", "messages", "errors", "options", "tabs"))
		}),
		newRule("{list} <does> has|have|$shows|contain|contains|list|lists "+counted+named, count),
		newRule("there <is> "+counted+" [in] [{list}]"+named, count),
		newRule(counted+" [<is>] @verb:listed|returned|shown|displayed|left|back|remain|remains [in] [{list}]"+named, count),
		newRule("[exactly|only] {count} {noun} @named::|, {names}", count),
		newRule("[exactly|only] {count} @noun:rows|row", count),
		newRule("[$user] only|just|only_see|see_only|sees_only|only_sees {names} [<is>] [@verb:listed|left|remain|remains|shown|displayed|visible|returned|found|appears|appear] [@in:in] [{list}]", func(m *match) (checks, bool) {
			all, ok := exactly(m)
			if !m.has("list") && !m.slot("verb").hasWord("listed", "returned", "found") {
				all[0].Literal = false // `Only "Save" is shown` need not be about a list.
			}
			return all, ok && m.has("in") == m.has("list") && (m.has("verb") || m.has("list"))
		}),
		newRule("{list} <does> only_shows|shows_only|only_contains|contains_only|lists_only|only_lists|has_only|shows_just|lists_just|show_only|contain_only|list_only|only_show|only_contain|only_list|only_have|have_only {names}", exactly),
		newRule("{list} <is> reduced|narrowed|filtered [down] to [just|only] {names}", func(m *match) (checks, bool) {
			all, ok := exactly(m)
			first := m.slot("names")[0]
			return all, ok && (first.kind == quoted || !first.literal() && len(all[0].Values) > 1)
		}),
		newRule("{names} <is> the only {noun} [left|listed|shown] [in] [{list}]", exactly),
		newRule("{list} <is> {names}", func(m *match) (checks, bool) {
			exact, ok := exactly(m)
			if !ok || len(exact[0].Values) < 2 || m.slot("list")[0].is("it", "they") {
				return nil, false
			}
			inOrder := exact[0]
			inOrder.That = action.InOrder
			return append(exact, inOrder), true
		}),
	}
}

func exactly(m *match) (checks, bool) {
	t, isList := m.list()
	texts, literal, ok := names(m.slot("names"))
	if m.has("named") && !ok {
		// After "Two notes remain:", the words can only be names.
		texts, ok = series(m.slot("names"), func(ts tokens) ([]string, bool) { return []string{ts.String()}, isPlainText(ts) })
	}
	return one(action.Check{That: action.Exactly, Subject: t, Values: texts, Literal: literal}, isList && ok && !m.not && (!m.has("noun") || isEntryNoun(m.slot("noun"))))
}

// isEntryNoun reports whether a word may stand for a list's entries.
func isEntryNoun(ts tokens) bool {
	kind, known := nounKinds[ts[0].singular()]
	return len(ts) == 1 && ts[0].isContentWord() && !ts[0].is(clauseWords...) && (!known || kind == action.Row || kind == action.Item || ts[0].is("pages", "page", "results", "messages", "message", "note", "notes", "card", "cards"))
}

// count reads how many entries there are, and then which, if the clause goes on to name them.
func count(m *match) (checks, bool) {
	t, isList := m.list()
	n, isNumber := number(m.slot("count")[0])
	// "No such table" is how apps word an error.
	if m.slot("count")[0].is("no") && !m.not && !m.whole.hasWord("such") {
		n, isNumber = "0", true
	}
	noun := m.slot("noun")
	if !isList || !isNumber || len(m.slot("count")) != 1 || !isEntryNoun(noun) || m.has("names") != m.has("named") {
		return nil, false
	}
	all := checks{{That: action.HasCount, Subject: t, Value: n, Not: m.not}}
	if m.has("names") {
		named, ok := exactly(m)
		return append(all, named...), ok
	}
	// "2 items left" and "12 results shown" may be the page's own words.
	bare := !m.has("list") && !m.has("exactly") && (m.word("verb") == "left" || m.has("verb") && !m.modal && m.word("verb") != "listed")
	entries := noun.hasWord("rows", "row", "entries", "entry") || noun.hasWord("results", "result", "records", "record") && !bare
	return all, entries || m.has("list") && !noun.hasWord("pages") || m.word("verb") == "listed" && n != "0"
}
