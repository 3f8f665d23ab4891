package interpret

import (
	"slices"
	"strings"
	"unicode"

	"testhand/shared/action"
)

// things reads the {things} that a clause says are shown, each placed by {place}.
func (m *match) things(that action.Predicate, not bool) (checks, bool) {
	ts := m.slot("things")
	if ts[0].is("no") && len(ts) > 1 && !not && (!ts[0].capitalised() || !ts[1].capitalised() || len(ts) > 2 && ts.last().isLower("button", "link", "tab", "row")) {
		return m.absence(ts[1:], that)
	}
	if either := eitherOf(ts[1:]); ts[0].is("neither") && either != nil && !not {
		ts, not = either, true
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
		// In "Login succeeds and Home is shown", the first is a clause.
		clause := len(targets) > 1 && !m.plural && m.whole.hasLower("is") && !t.Quoted && t.Noun == "" && endsInflected(t.Name)
		if t.Kind == action.Page && that == action.Listed && t.Phrase != "" {
			t = action.Target{Name: t.Phrase}
		}
		if generic || paraphrased || clause || !canBeSeen(t) {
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
	return all, true
}

func endsInflected(name string) bool {
	ts := tokenize(name)
	return len(ts) > 1 && ts.last().lowerCase() && ts.last().isInflected()
}

// absence reads what follows "no". "No error" is an absence, but "No products found" may be a message.
func (m *match) absence(ts tokens, that action.Predicate) (checks, bool) {
	if len(ts) <= 2 && ts.last().isPluralNoun() && nounKinds[ts.last().singular()].IsMessage() {
		ts = slices.Concat(ts[:len(ts)-1], words(ts.last().singular()))
	}
	t, ok := m.target(slices.Concat(words("a"), ts))
	if first := m.whole[0]; !ok && first.raw == "No" && m.whole.hasLower("is") && !m.has("place") && isPlainText(ts) && strings.HasSuffix(ts[0].word, "s") {
		// Only as a text does "No orders" go with "is".
		return checks{{That: action.Shown, Subject: action.Target{Kind: action.Text, Name: "No " + ts.String()}}}, that == action.Shown
	}
	detectable := t.Name == "" && (t.Kind.IsMessage() || t.Kind == action.Dialog || t.Kind == action.Window)
	ok = ok && (t.Quoted || detectable || t.Kind == action.Row && t.Name != "" || (isControl(t) || t.Kind == action.Tab) && ts[0].capitalised())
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
	// "Neither" has become an "or" that the tester did not write.
	neither := m.whole[0].is("neither") || m.whole.has(func(t token) bool { return t.supplied && t.is("or") })
	for _, ts := range []tokens{first, second} {
		m.set("things", ts)
		read, ok := m.things(that, not)
		if !ok || len(read) != 1 || !read[0].Subject.Quoted && !(not && neither) {
			return nil, false
		}
		options = append(options, read...)
	}
	if not {
		return options, true
	}
	return checks{{That: action.AnyOf, Any: options}}, true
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
			case "hidden", "missing", "left", "remain", "remains":
				// "Password is hidden" and "Layout remains" are not about a text.
				return !isNamedOutright(t) || t.Kind == action.Row && m.word("word") == "hidden" || t.Kind.IsField() && m.word("word") == "hidden" && !t.Quoted && strings.EqualFold(t.Name, "password")
			case "available", "present", "back":
				return t.Noun == "" && !t.Quoted && len(t.Where) == 0 || t.Kind == action.Row || t.Kind == action.Item
			}
			return false
		})
	}
	shown := func(m *match) (checks, bool) { return presence(m, m.not) }
	told := func(m *match) (checks, bool) {
		all, ok := shown(m)
		return all, ok && !slices.ContainsFunc(all, func(c action.Check) bool { return !c.Subject.Quoted && !c.Subject.Kind.IsMessage() })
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
			ok = ok && (c.Subject.Quoted || !m.slot("verb").hasWord("says", "say", "asks", "ask", "states", "state") || len(all) == 1)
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
		newRule("{things} <is> added to {list}", func(m *match) (checks, bool) {
			m.set("place", slices.Concat(words("in"), m.slot("list")))
			_, isList := m.list()
			all, ok := m.things(action.Listed, m.not)
			return all, ok && isList && !m.not
		}),
		newRule("{things} <is> @word:$shown [{place}]", shown),
		newRule("{things} <does> @opens:$opens [{place}]", shown),
		newRule("{things} <does> $appears [{place}]", shown),
		newRule("{things} <does> @word:displayed|shown|visible|present [{place}]", func(m *match) (checks, bool) {
			// With no verb to end the subject, only quotes or a noun can.
			all, ok := shown(m)
			return all, ok && !slices.ContainsFunc(all, func(c action.Check) bool { return !c.Subject.Quoted && c.Subject.Noun == "" })
		}),
		newRule("{things} <does> exist|exists [{place}]", func(m *match) (checks, bool) {
			// In "Error: name already exists", the verb is the message's own.
			all, ok := shown(m)
			return all, ok && !m.slot("things").hasWord(":")
		}),
		newRule("{things} <does> @word:remain|remains [{place}]", shown),
		newRule("{things} <does> show|shows [{place}]", func(m *match) (checks, bool) {
			all, ok := shown(m)
			return all, ok && all[0].Subject.Quoted
		}),
		newRule("$user <is> asked|told|warned [:] {things}", told),
		newRule("$user <does> get|gets|receive|receives {things}", told),
		newRule("$system <does> $shows|$says {things}", told),
		newRule("{things} <is> @word:$gone [{place}]", gone),
		newRule("{things} <does> @word:$disappears [{place}]", gone),
		newRule("{things} [has|have] @word:gone|disappeared|vanished|closed [{place}]", gone),
		newRule("{things} <is> nowhere [to_be_seen|to_be_found|on_the_page|on_the_screen]", gone),
		newRule("{things} <is> {place}", func(m *match) (checks, bool) {
			if !m.slot("place")[0].isLower("in", "on", "under", "inside", "among") || !m.slot("place").hasWord("the") {
				return nil, false
			}
			return shown(m)
		}),
		newRule("{holder} <does> @verb:$shows|$contains|$says|list|lists|has|have|offer|offers {things}", holds),
		newRule("{holder} <does> $says [:] [that] {text}", says),
		newRule("{old} <does> @verb:change_to|changes_to|turns_into|turn_into {new}", replaced),
		newRule("{old} <is> replaced by|with {new}", replaced),
	}
}

// isNamedOutright reports whether a target is plainly a name or a part of the page, and not a word that opens a sentence.
func isNamedOutright(t action.Target) bool {
	return t.Quoted || t.Noun != "" || len(t.Where) > 0 || strings.ContainsFunc(t.Name[min(1, len(t.Name)):], func(r rune) bool { return unicode.IsUpper(r) || unicode.IsDigit(r) })
}

// says reads a text without quotes after "the page says". It may be a paraphrase, so only finding it decides.
func says(m *match) (checks, bool) {
	given, text := m.slot("holder").trimArticle(), m.slot("text")
	if text[0].lowerCase() {
		text = text.trimArticle()
	}
	t := action.Target{Kind: action.Text, Name: text.String(), Quoted: text.isQuote()}
	if t.Quoted {
		t.Name = text[0].text
	}
	anywhere := len(given) == 1 && (given[0].is("page", "screen", "text", "app", "site", "system") || m.whole[0].is("a") && given[0].is("note", "hint", "line"))
	if holder, ok := m.target(m.slot("holder")); !anywhere {
		if !ok || !holder.Kind.IsMessage() && holder.Kind != action.Dialog && holder.Kind != action.Region || holder.Kind.IsMessage() && holder.Name != "" {
			return nil, false
		}
		if t.Where = within(nil, action.In, holder); holder.Kind.IsMessage() {
			t.Kind, t.Noun, t.Where, t.Edge = holder.Kind, holder.Noun, holder.Where, holder.Edge
		}
	}
	worded := !text.has(func(t token) bool { return t.kind == quoted || t.kind == bracketed }) && (len(text) >= 4 && !text[0].is("that", "you", "if", "whether", "for") || !text[0].lowerCase())
	return checks{{That: action.Shown, Subject: t}}, !m.not && (t.Quoted || worded) && !hasStandIn(t.Name)
}

// replaced reads one thing that has taken another's place. Unquoted, "Status changes to Done" is about a value.
func replaced(m *match) (checks, bool) {
	old, isOld := m.target(m.slot("old"))
	next, isNew := m.target(m.slot("new"))
	control := old.Kind == action.Button || old.Kind == action.Link || old.Kind == action.Tab
	if next.Noun == "" && control {
		next.Kind, next.Noun = old.Kind, old.Noun
	}
	captions := old.Quoted && next.Quoted || (control || !m.has("verb") || len(m.slot("old")) == 1 && m.slot("old")[0].isCommand()) && !m.slot("new")[0].lowerCase()
	return checks{{That: action.Shown, Subject: next}, {That: action.Shown, Subject: old, Not: true}},
		isOld && isNew && captions && old.Name != "" && next.Name != "" && !m.not && (control || old.Kind == action.Anything)
}
