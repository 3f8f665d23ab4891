package interpret

import (
	"slices"
	"strings"

	"testhand/shared/action"
)

const saying = "with_message|saying|asking|stating|reading|containing|showing|that_says|which_says|that_reads|with_the_text|with_text|with_the_message"

// detailRules read a clause and then what it adds about its subject. They come last, since they take a clause apart.
func detailRules() []rule[checks] {
	return []rule[checks]{
		newRule("{clause} [,] :|"+saying+" [:] {more}", func(m *match) (checks, bool) {
			all, owner, ok := m.presentThing()
			verb := slices.IndexFunc(m.slot("clause"), func(t token) bool { return t.isVerbOfChecks() || t.isLower("pops", "comes", "appear", "open") })
			spelled := m.slot("more").isQuote() || !m.whole[len(m.slot("clause"))].is(":")
			if !ok || !spelled || verb < 1 || !owner.Kind.Container() && (!owner.Kind.IsMessage() || owner.Name != "") {
				return nil, false
			}
			said, ok := apply(m.parser, m.checks, slices.Concat(m.slot("clause")[:verb], words("says"), m.slot("more")))
			if owner.Kind.IsMessage() {
				for i := range said {
					said[i].Subject.Where, said[i].Subject.Edge = owner.Where, owner.Edge
				}
				return said, ok
			}
			return append(all, said...), ok
		}),
		newRule("[an|a|the] @noun:error|error_message|message|warning : {text}", func(m *match) (checks, bool) {
			text := m.slot("text")
			return checks{{That: action.Shown, Subject: action.Target{Kind: messageKind(m.slot("noun")), Name: text[0].text, Quoted: true}}}, text.isQuote() && !hasStandIn(text[0].text)
		}),
		newRule("{place} it says|shows|reads {things}", func(m *match) (checks, bool) {
			m.set("place", slices.Concat(words(m.word("place")), m.slot("place")[1:].trim(",")))
			all, ok := m.things(action.Shown, false)
			return all, ok && m.slot("things").isQuote()
		}),
		newRule("{clause} [,] [and] [@each:both|each|all] @how:with|along_with|together_with|including|showing|listing|as|marked|marked_as|tagged|labelled|labeled {more}", withDetails),
		newRule("{clause} on {tab}", func(m *match) (checks, bool) {
			all, owner, ok := m.presentThing()
			tab, isTab := m.target(m.slot("tab"))
			selected := action.Check{That: action.HasState, Subject: tab, Value: action.Selected}
			return append(all, selected), ok && isTab && tab.Kind == action.Tab && tab.Name != "" && (owner.Kind == action.Page || owner.Kind == action.Dialog)
		}),
		newRule("{clause} , {more}", func(m *match) (checks, bool) {
			all, ok := withDetails(m)
			return all, ok && all[0].That == action.Listed && m.isPair(m.slot("more"))
		}),
		newRule("{entry} <is> @how:marked|marked_as|tagged|tagged_as|tagged_with|flagged_as|labelled|labeled {more}", marked),
		newRule("{entry} <does> has|have|carry|carries|$shows [a|an|the] {more} @how:label|badge|tag", marked),
		newRule("{thing} with {more} @verb:is|are|should|opens|appears [{rest}]", withDetailsFirst),
		newRule("{holder} <does> $shows|has|have {more}", func(m *match) (checks, bool) {
			holder, ok := m.target(m.slot("holder"))
			if ok && holder.Kind == action.Anything && isEntry(holder) && isNamed(holder) && m.slot("more").hasLower("of") && m.isPair(m.slot("more")) {
				holder = rowFor(holder)
			}
			if !ok || m.not || !holder.Kind.Container() || holder.Name == "" && holder.Nth == 0 || holder.Kind == action.Page {
				return nil, false
			}
			return m.cells(m.slot("more"), holder)
		}),
		newRule("{clause} {remark}", func(m *match) (checks, bool) {
			place := asPlace(bracketedWords(m.slot("remark")[0]))
			if len(m.slot("remark")) != 1 || place == nil {
				return nil, false
			}
			all, ok := apply(m.parser, m.checks, slices.Concat(m.slot("clause"), place))
			return all, ok && !slices.ContainsFunc(all, func(c action.Check) bool { return c.Value != "" })
		}),
	}
}

// presentThing reads a {clause} which says that one thing is there.
func (m *match) presentThing() (checks, action.Target, bool) {
	all, ok := apply(m.parser, m.checks, m.slot("clause"))
	if !ok || len(all) != 1 || all[0].Not || all[0].That != action.Shown && all[0].That != action.Listed {
		return nil, action.Target{}, false
	}
	return all, all[0].Subject, true
}

// withDetailsFirst reads "A menu with Rename opens".
func withDetailsFirst(m *match) (checks, bool) {
	m.set("clause", slices.Concat(m.slot("thing"), m.slot("verb"), m.slot("rest")))
	all, ok := withDetails(m)
	return all, ok && all[0].Subject.Kind.Container() && all[0].Subject.Name != "A"
}

// withDetails reads what follows "is shown with": the values of each entry, or more things.
func withDetails(m *match) (checks, bool) {
	clause, timed := m.modifiers(m.slot("clause"))
	all, ok := apply(m.parser, m.checks, clause)
	if !ok || timed.For != "" || timed.MatchCase || slices.ContainsFunc(all, func(c action.Check) bool { return c.Not || c.That != action.Shown && c.That != action.Listed }) {
		return nil, false
	}
	ts, each := m.slot("more"), m.has("each")
	if len(all) > 1 && !each {
		// Only of fields is it plain that the details are not those of the last alone.
		more, ok := m.company(ts, action.Target{})
		return append(all, more...), ok && m.word("how") == "with" && !slices.ContainsFunc(all, func(c action.Check) bool { return !c.Subject.Kind.IsField() })
	}
	for _, c := range slices.Clone(all) {
		var more checks
		switch owner := c.Subject; {
		case owner.Kind == action.Row && owner.Name != "" || c.That == action.Listed:
			more, ok = m.cells(ts, rowFor(owner))
		case each || m.slot("how").hasWord("as", "marked", "tagged", "labelled", "labeled"):
			ok = false
		default:
			if more, ok = m.company(ts, owner); !ok && isEntry(owner) {
				more, ok = m.cells(ts, rowFor(owner))
			}
		}
		if !ok {
			return nil, false
		}
		all = append(all, more...)
	}
	return all, true
}

// marked reads a word that an {entry} carries: "Tea is tagged green" and "Tea has a Sale badge".
func marked(m *match) (checks, bool) {
	entry, isEntry := m.target(m.slot("entry"))
	mark, isMark := m.name(m.slot("more"))
	named := entry.Name != "" && isNamed(entry) && len(entry.Where) == 0 && (entry.Kind == action.Anything || entry.Kind == action.Row)
	// "Marked red" and "marked as read" are about looks.
	worded := mark.Quoted || isProperName(m.slot("more")) || m.word("how") == "tagged" && len(m.slot("more")) == 1
	if entry.Same && entry.Name == "" {
		mark.Where, named = within(nil, action.In, entry), true
	} else {
		mark.Where = within(nil, action.In, rowFor(entry))
	}
	return one(action.Check{That: action.Shown, Subject: mark, Not: m.not}, isEntry && isMark && named && worded && !m.plural)
}

func rowFor(t action.Target) action.Target {
	return action.Target{Kind: action.Row, Noun: "row", Name: t.Name, Quoted: t.Quoted}
}

// cells reads the values of a row or panel: "status Paid", "a Total of 12", "Owner: Ann", "Paid in the Status column" or just "Paid".
func (p *parser) cells(ts tokens, owner action.Target) (checks, bool) {
	all, ok := series(ts, func(ts tokens) (checks, bool) { return apply(p, p.cellRules, ts) })
	for i := range all {
		all[i].Subject.Where = within(nil, action.In, owner)
	}
	return all, ok
}

// columnWords are labels so common that what follows one is its value.
var columnWords = strings.Fields("status state priority role type category owner author assignee severity")

func cellRules() []rule[checks] {
	labelled := func(m *match) (checks, bool) {
		label, given := m.slot("label"), m.slot("value")
		text, ok := value(given)
		t, named := m.name(label)
		// With nothing between them, "Paper Moon" is one value, and "status Paid" a label and its value.
		apart := m.has("sign") && (m.word("sign") != "of" || m.whole[0].isLower("a", "an")) || len(label) == 1 && (label[0].lowerCase() && label[0].mayBeNoun() || given[0].literal() && label[0].capitalised() && len(given) == 1) ||
			!m.has("sign") && len(label) <= 2 && (label.last().isLower(fieldWords...) || len(label) == 1 && label[0].is(columnWords...))
		return checks{{That: action.Equals, Subject: t, Value: text, Literal: true}}, ok && named && apart && firm(given) && !hasStandIn(text)
	}
	return []rule[checks]{
		newRule("[the|a|an] {label} [@sign::|=|set_to|of] {value}", labelled),
		newRule("{value} in the {label} @sign:column", labelled),
		newRule("[a|an] {value}", func(m *match) (checks, bool) {
			given := m.slot("value")
			text, ok := value(given)
			t := action.Target{Name: text, Quoted: given.isQuote()}
			return checks{{That: action.Shown, Subject: t}}, ok && (len(given) == 1 && given[0].literal() || isProperName(given)) && !hasStandIn(text)
		}),
	}
}

// scoped reads a sentence that opens with its place, as "In the row for Ann, Status is Paid" does. Found says that it does.
func (p *parser) scoped(ts tokens) (all checks, found bool) {
	at := slices.IndexFunc(ts, func(t token) bool { return t.is(",", ":") })
	if at < 2 || at == len(ts)-1 || ts[:at].has(token.isVerbOfChecks) {
		return nil, false
	}
	scope := slices.Concat(words(ts[0].word), ts[1:at])
	if ts[at-1].isLower("row") && !ts[0].is(scopeWords...) && ts[at].is(":") {
		scope = slices.Concat(words("in"), ts[:at])
	}
	var probe action.Target
	// "In Progress, Done and Late are shown" has no place.
	if !scope[0].is("in", "on", "under", "inside", "within") || !p.place(&probe, scope, scope[0].is("under") && scope[1].capitalised()) {
		return nil, false
	}
	all, ok := p.conjunction(ts[at+1:], nil, map[int]bool{})
	for i := range all {
		ok = ok && p.confineCheck(&all[i], scope)
	}
	if !ok {
		return nil, false
	}
	return withClause(all, ts), true
}

// confineCheck puts a check inside a scope, and refuses where the scope would be lost.
func (p *parser) confineCheck(c *action.Check, scope tokens) bool {
	return (c.Subject.Name != "" || c.Subject.Kind.IsMessage()) && !c.Subject.Kind.IsPlace() && c.Subject.Kind != action.Download && p.place(&c.Subject, scope, true)
}
