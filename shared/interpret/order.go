package interpret

import (
	"slices"
	"strconv"
	"strings"

	"testhand/shared/action"
)

// orderRules are about where entries stand.
func orderRules() []rule[checks] {
	const (
		way = "@way:ascending|descending|alphabetical|alphabetically|a_to_z|z_to_a|a-z|z-a|low_to_high|high_to_low|lowest_to_highest|highest_to_lowest|" +
			"lowest_first|highest_first|smallest_first|largest_first|newest_first|oldest_first [order]"
		inOrder = "in_this_order|in_that_order|in_the_following_order|in_the_order|in_order|from_top_to_bottom|top_to_bottom"
		rank    = "@rank:first|second|third|last|top|bottom"
	)
	return []rule[checks]{
		newRule("[{list}] [<is>] [listed|shown|read|reads] [,] "+inOrder+" [:] {names}", ordered),
		newRule("{list} are|read|reads|shows|lists {names} [,] "+inOrder, ordered),
		newRule("{names} <is> [listed|shown|displayed] "+inOrder, ordered),
		newRule("{names} ,|appear "+inOrder, ordered),
		newRule("[the] order is|is_now|should_be|: [:] {names}", ordered),
		newRule("{name} [comes|is] [@rank:first] , then {names}", succession),
		newRule("{first} <is> [listed|shown|displayed] @way:above|before|below|after {second}", order),
		newRule("{first} <does> come|comes|appear|appears @way:above|before|below|after {second} [in_the_list|in_the_table]", order),
		newRule("{name} <is> [listed|shown] [in] [the] "+rank+" [{entry}] [listed|shown] [in|of|on] [{list}]", ranked),
		newRule("{name} <is> at|on [the] @rank:top|bottom of {list}", ranked),
		newRule("{list} <does> @verb:start|starts|begin|begins|end|ends with {name}", func(m *match) (checks, bool) {
			m.set("rank", words(map[bool]string{true: "last", false: "first"}[strings.HasPrefix(m.word("verb"), "end")]))
			all, ok := ranked(m)
			return all, ok && !m.slot("list")[0].is("it")
		}),
		newRule("{name} heads|tops {list}", func(m *match) (checks, bool) {
			m.set("rank", words("first"))
			return ranked(m)
		}),
		newRule("{name} [comes|appears] @rank:first|last", ranked),
		newRule("[the] "+rank+" {entry} [<is>] [@sign::|dated|called|named] {name}", func(m *match) (checks, bool) {
			// "Last login" and "First name" are labels.
			entry := m.slot("entry")[0]
			if entry.is(fieldWords...) || entry.is("day", "line") || m.word("rank") == "last" && !entry.isNoun() || entry.is("row") && m.whole[0].is("the") ||
				!m.modal && m.word("sign") != ":" {
				return nil, false
			}
			return ranked(m)
		}),
		newRule("[{list}] [<is>] sorted|ordered by {by} [,] [in|from] "+way, sorted),
		newRule("[{list}] [<is>] sorted|ordered|in [in] "+way+" by|of {by}", sorted),
		newRule("{by} <is> sorted|ordered [,] [in|from] "+way, sorted),
	}
}

// ordered reads entries that stand in the order given. "The first three" also says where they start.
func ordered(m *match) (checks, bool) {
	texts, literal, ok := names(m.slot("names"))
	c := action.Check{That: action.InOrder, Values: texts, Literal: literal}
	ok = ok && len(texts) > 1 && !m.not
	list := m.slot("list").trimArticle()
	if len(list) > 1 && len(list) <= 3 && list[0].is("first") {
		n, _ := number(list[1])
		var all checks
		for i, text := range texts {
			all = append(all, placed(action.Target{Name: text, Quoted: literal}, i+1))
		}
		return all, ok && n == strconv.Itoa(len(texts))
	}
	if len(list) == 0 || isEntries(list) {
		return checks{c}, ok
	}
	var isList bool
	c.Subject, isList = m.list()
	return checks{c}, ok && isList
}

// isEntries reports whether words such as "the rows" stand for the entries of whichever list is meant.
func isEntries(ts tokens) bool {
	return len(ts) == 1 && ts[0].is("rows", "entries", "items", "results", "records", "names", "options")
}

// succession reads "A comes first, then B, then C".
func succession(m *match) (checks, bool) {
	rest := slices.DeleteFunc(slices.Clone(m.slot("names")), func(t token) bool { return t.isLower("then") })
	if !isEntryName(m.slot("name")) || rest.has(token.isVerbOfChecks) {
		return nil, false
	}
	m.set("names", slices.Concat(m.slot("name"), words(","), rest))
	all, ok := ordered(m)
	if ok && m.has("rank") {
		all = append(all, placed(action.Target{Name: all[0].Values[0], Quoted: all[0].Literal}, 1))
	}
	return all, ok
}

func placed(t action.Target, place int) action.Check {
	return action.Check{That: action.HasPlace, Subject: t, Value: strconv.Itoa(place), Literal: strings.ContainsAny(t.Name, "0123456789")}
}

// ranked reads "Tea is first" and "The top result is Tea".
func ranked(m *match) (checks, bool) {
	name, entry := m.slot("name"), m.slot("entry")
	texts, literal, ok := names(name)
	if !ok || len(texts) != 1 || !isEntryName(name) || len(entry) > 1 || !m.whole[0].is(m.word("rank")) && m.slot("rank")[0].capitalised() {
		return nil, false
	}
	if len(entry) == 1 {
		if !entry[0].lowerCase() || !entry[0].mayBeNoun() || entry[0].isInflected() || !isEntryNoun(entry) || entry[0].is("page") {
			return nil, false
		}
	}
	place := map[string]int{"first": 1, "top": 1, "second": 2, "third": 3, "last": -1, "bottom": -1}[m.word("rank")]
	c := placed(action.Target{Name: texts[0], Quoted: literal}, place)
	list, isList := m.list()
	if c.Not = m.not; list.Name != "" || len(list.Where) > 0 {
		c.Subject.Where = within(nil, action.In, list)
	}
	if len(entry) == 1 {
		c.Values = []string{m.word("rank"), entry[0].word}
	}
	return checks{c}, isList
}

// isEntryName refuses "Newest" and "Cheapest item", which describe an entry.
func isEntryName(ts tokens) bool {
	return ts.isQuote() || !selects(ts) && !strings.HasSuffix(ts[0].word, "est") && (!ts.last().lowerCase() || !ts.last().isNoun()) && !ts.has(token.isVerbOfChecks)
}

func sorted(m *match) (checks, bool) {
	by, ok := m.subject(m.slot("by"))
	direction := action.Ascending
	if slices.Contains([]string{"descending", "z", "high", "highest", "largest", "newest", "z-a"}, m.word("way")) {
		direction = action.Descending
	}
	t := action.Target{Kind: action.Column, Noun: "column", Name: by.Name, Quoted: by.Quoted}
	list := m.slot("list")
	if in, isList := m.list(); isList && in.Name != "" {
		t.Where = within(nil, action.In, in)
	}
	ofList := m.whole.hasWord("by", "of") && len(list) <= 3 && !list.has(func(t token) bool { return t.isVerbOfChecks() || t.kind == bracketed }) && !list.hasWord(negations...) && !list.hasWord("no") || by.Kind == action.Column
	return one(action.Check{That: action.Sorted, Subject: t, Value: direction, Not: m.not}, ok && by.Name != "" && ofList)
}

func order(m *match) (checks, bool) {
	first, firstLiteral, isFirst := names(m.slot("first"))
	second, secondLiteral, isSecond := names(m.slot("second"))
	texts := slices.Concat(first, second)
	if m.word("way") == "below" || m.word("way") == "after" {
		slices.Reverse(texts)
	}
	adjacent := m.whole.hasLower("directly", "immediately", "just")
	_, control := m.field(m.slot("second"))
	control = control && m.slot("second").last().is(fieldWords...)
	return one(action.Check{That: action.InOrder, Values: texts, Literal: firstLiteral && secondLiteral, Not: m.not}, isFirst && isSecond && len(texts) == 2 && !control && !adjacent)
}
