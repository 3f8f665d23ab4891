package interpret

import (
	"slices"
	"strings"

	"testhand/shared/action"
)

// things reads the {things} that a clause says are shown, each placed by {place} and followed by {more}.
func (m *match) things(that action.Predicate, not bool) (checks, bool) {
	ts := m.slot("things")
	if ts[0].is("no") && len(ts) > 1 && !not && (!ts[0].capitalised() || !ts[1].capitalised()) {
		return m.absence(ts[1:], that)
	}
	if at := slices.IndexFunc(ts, func(t token) bool { return t.isLower("or") }); at > 0 && at < len(ts)-1 {
		return m.alternatives(ts[:at], ts[at+1:], that, not)
	}
	targets, ok := m.targets(ts)
	quantified := ts[0].is("only", "all", "both", "each", "every", "nothing", "some", "any") && len(ts) > 1 && !ts[1].capitalised()
	if !ok || quantified && len(targets) == 1 {
		return nil, false
	}
	var all checks
	for _, t := range targets {
		if m.has("place") && !m.place(&t, m.slot("place"), true) {
			return nil, false
		}
		// "Products are displayed" describes; it does not name.
		generic := t.Name != "" && !t.Quoted && t.Noun == "" && m.plural && len(targets) == 1
		spelledOut := ts.hasWord(":", "saying", "containing") && strings.HasSuffix(ts.String(), t.Name)
		paraphrased := t.Kind.IsMessage() && t.Name != "" && !t.Quoted && !spelledOut
		if generic || paraphrased || !canBeSeen(t) {
			return nil, false
		}
		c := action.Check{That: action.Shown, Subject: withPageName(t), Not: not}
		if t.Kind == action.Anything || t.Kind == action.Text {
			if that == action.Listed || slices.ContainsFunc(t.Where, isInList) {
				c.That = action.Listed
			}
			c.Literal = strings.ContainsAny(t.Name, "0123456789") && len(strings.Fields(t.Name)) <= 3 && !m.plural
		}
		all = append(all, c)
	}
	if m.has("more") {
		more, ok := m.accompaniment(m.slot("more"), targets[0])
		return append(all, more...), ok && !not
	}
	return all, true
}

// absence reads what follows "no". "No error" is an absence, but "No products found" may be a message.
func (m *match) absence(ts tokens, that action.Predicate) (checks, bool) {
	t, ok := m.target(slices.Concat(words("a"), ts))
	detectable := t.Name == "" && (t.Kind.IsMessage() || t.Kind == action.Dialog || t.Kind == action.Window)
	ok = ok && (t.Quoted || detectable || t.Kind == action.Row && t.Name != "") && !m.has("more")
	ok = ok && (!m.has("place") || m.place(&t, m.slot("place"), true))
	return one(action.Check{That: that, Subject: t, Not: true}, ok)
}

// canBeSeen reports whether finding the target would prove what the tester meant. "A button" could be any.
func canBeSeen(t action.Target) bool {
	switch {
	case t.Kind == action.URL || t.Kind == action.Title:
		return false
	case t.Kind == action.Page:
		return t.Name != "" && len(t.Where) == 0
	case t.Name == "":
		return t.Same || t.Kind.IsMessage() || slices.Contains([]action.Kind{action.Dialog, action.Window, action.Calendar, action.Table, action.Form}, t.Kind)
	case t.Quoted || t.Noun != "":
		return true
	}
	// "Product is removed" does not mean the word, and neither does "has rounded corners".
	_, isNoun := nounKinds[strings.ToLower(t.Name)]
	return !isNoun && (isNamed(t) || !strings.Contains(t.Name, " "))
}

func isInList(r action.Relation) bool {
	return r.Place == action.In && (r.Of.Kind == action.List || r.Of.Kind == action.Table || r.Of.Noun == "results")
}

// alternatives reads `a "Saved" or "Stored" message`.
func (m *match) alternatives(first, second tokens, that action.Predicate, not bool) (checks, bool) {
	var options checks
	for _, ts := range []tokens{first, second} {
		m.set("things", ts)
		read, ok := m.things(that, not)
		if !ok || len(read) != 1 || !read[0].Subject.Quoted {
			return nil, false
		}
		options = append(options, read...)
	}
	if not {
		return options, true
	}
	return checks{{That: action.AnyOf, Any: options}}, true
}

// accompaniment reads what follows "is shown with": more things, or a field's value.
func (m *match) accompaniment(ts tokens, of action.Target) (checks, bool) {
	if at := slices.IndexFunc(ts, func(t token) bool { return t.is("set") }); at > 0 {
		return apply(m.parser, m.checks, slices.Concat(ts[:at], words("is"), ts[at:]))
	}
	inner := &match{parser: m.parser, slots: []slot{{"things", ts}}}
	all, ok := inner.things(action.Shown, false)
	for i, c := range all {
		ok = ok && (c.Subject.Quoted || c.Subject.Noun != "" || len(all) > 1)
		if of.Kind == action.Dialog && of.Name == "" || of.Kind == action.Row {
			of.Same = false
			all[i].Subject.Where = within(c.Subject.Where, action.In, of)
		}
	}
	return all, ok
}

// presenceRules are about what is there and what is not.
func presenceRules() []rule[checks] {
	// A ticket can be open and a book available, so those words are about presence only for a part of the page.
	presence := func(m *match, not bool) (checks, bool) {
		all, ok := m.things(action.Shown, not)
		for i, c := range all {
			// What opens or loads under its bare name is a page.
			if t := &all[i].Subject; m.has("opens") && t.Noun == "" && t.Name != "" && !t.Quoted {
				t.Kind, t.Noun, all[i].Literal = action.Page, "page", false
				ok = ok && len(t.Where) == 0 && c.That == action.Shown
			}
		}
		return all, ok && !slices.ContainsFunc(all, func(c action.Check) bool {
			t := c.Subject
			switch m.word("word") {
			case "open", "opened", "closed", "loaded", "close", "closes", "dismissed":
				return t.Noun == "" || t.Kind == action.Row || t.Kind == action.Item
			case "available", "present", "back", "hidden":
				return t.Noun == "" && !t.Quoted && len(t.Where) == 0 || t.Kind == action.Row || t.Kind == action.Item
			}
			return false
		})
	}
	shown := func(m *match) (checks, bool) { return presence(m, m.not) }
	described := func(m *match) (checks, bool) {
		all, ok := shown(m)
		return all, ok && all[0].Subject.Kind.Container()
	}
	gone := func(m *match) (checks, bool) { return presence(m, !m.not) }
	holds := func(m *match) (checks, bool) {
		holder, ok := m.target(m.slot("holder"))
		if !ok && len(m.slot("holder")) == 1 {
			holder, ok = m.target(slices.Concat(words("the"), m.slot("holder")))
		}
		// In "User list page", the word is no verb.
		lists := m.word("verb") == "lists" || m.word("verb") == "list" && (m.modal || holder.Noun == "results")
		ok = ok && (lists || m.word("verb") != "list")
		if !ok || !holder.Kind.Container() && !lists || holder.Kind == action.Editor {
			return nil, false
		}
		that := action.Shown
		if lists || isInList(action.Relation{Place: action.In, Of: holder}) {
			that = action.Listed
		}
		all, ok := m.things(that, m.not)
		for i, c := range all {
			ok = ok && c.That != action.AnyOf && (isNamed(c.Subject) || !m.slot("verb").hasWord("has", "have"))
			if holder.Kind == action.Page && holder.Name != "" {
				continue
			}
			if holder.Kind != action.Window {
				all[i].Subject.Where = within(c.Subject.Where, action.In, holder)
			}
			if holder.Kind == action.Row && !c.Subject.Quoted {
				ok = ok && (m.slot("things")[0].capitalised() || m.slot("things")[0].literal())
			}
		}
		if holder.Kind == action.Page && holder.Name != "" {
			all = append(all, action.Check{That: action.Shown, Subject: holder})
		}
		return all, ok
	}
	return []rule[checks]{
		newRule("$user <does> [be_able_to] see|sees {things}", shown),
		newRule("there <is> {things}", shown),
		newRule("{things} <is> listed [{place}]", func(m *match) (checks, bool) { return m.things(action.Listed, m.not) }),
		newRule("{things} with {more} <is> @word:$shown", described),
		newRule("{things} with {more} <does> $appears|$opens", described),
		newRule("{things} <is> @word:$shown [{place}]", shown),
		newRule("{things} <is> @word:$shown [,] with {more}", shown),
		newRule("{things} <does> @opens:$opens [{place}]", shown),
		newRule("{things} <does> @opens:$opens [,] with {more}", shown),
		newRule("{things} <does> $appears [{place}]", shown),
		newRule("{things} <does> displayed|shown|visible [{place}]", func(m *match) (checks, bool) {
			// With no verb to end the subject, only quotes or a noun can.
			all, ok := shown(m)
			return all, ok && !slices.ContainsFunc(all, func(c action.Check) bool { return !c.Subject.Quoted && c.Subject.Noun == "" })
		}),
		newRule("{things} <does> exist|exists [{place}]", func(m *match) (checks, bool) {
			// In "Error: name already exists", the verb is the message's own.
			all, ok := shown(m)
			return all, ok && !m.slot("things").hasWord(":")
		}),
		newRule("{things} <does> $appears [,] with {more}", shown),
		newRule("$system <does> $shows {things}", func(m *match) (checks, bool) {
			all, ok := shown(m)
			return all, ok && !slices.ContainsFunc(all, func(c action.Check) bool { return !c.Subject.Quoted && !c.Subject.Kind.IsMessage() })
		}),
		newRule("{things} <is> @word:$gone [{place}]", gone),
		newRule("{things} <does> @word:$disappears [{place}]", gone),
		newRule("{things} <is> {place}", func(m *match) (checks, bool) {
			if !m.slot("place")[0].isLower("in", "on", "under", "inside") || !m.slot("place").hasWord("the") {
				return nil, false
			}
			return shown(m)
		}),
		newRule("{holder} <does> @verb:$shows|$contains|$says|list|lists|has|have {things}", holds),
		newRule("{old} <does> change|changes to {new}", replaced),
		newRule("{old} <is> replaced by|with {new}", replaced),
	}
}

func replaced(m *match) (checks, bool) {
	old, isOld := m.target(m.slot("old"))
	next, isNew := m.target(m.slot("new"))
	return checks{{That: action.Shown, Subject: next}, {That: action.Shown, Subject: old, Not: true}},
		isOld && isNew && old.Quoted && next.Quoted && !m.not && (old.Kind == action.Button || old.Kind == action.Anything)
}
