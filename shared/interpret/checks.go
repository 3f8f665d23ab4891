package interpret

import (
	"slices"
	"strings"

	"testhand/shared/action"
)

func one(c action.Check, ok bool) (checks, bool) { return checks{c}, ok }

// subject reads what a value belongs to. Unlike a thing that is shown, it may be called "the total".
func (p *parser) subject(ts tokens) (action.Target, bool) {
	if rest := ts.trimArticle(); len(rest) > 2 && rest[0].is("value", "text") && rest[1].is("of", "in") {
		ts = rest[2:]
	} else if len(rest) > 1 && rest.last().isLower("value") {
		ts = ts[:len(ts)-1]
	}
	t, ok := p.target(ts)
	if ok && t.Name == "" && t.Nth == 0 && !t.Same && !t.Kind.IsPlace() && len(t.Where) == 0 && !t.Kind.IsMessage() && t.Kind != action.Heading {
		ok = false
	}
	if rest := ts.trimArticle(); !ok && !rest[0].is(vagueWords...) && !ts[0].is("a", "an") {
		t, ok = p.target(rest)
		if len(rest) == 1 && rest[0].kind == plain && t.Name == "" {
			t, ok = p.name(rest)
		}
	}
	if ts.last().isLower("title") && len(ts.trimArticle()) == 1 {
		t = action.Target{Kind: action.Title, Noun: "title"}
	}
	return t, ok && !(t.Name != "" && !t.Quoted && ts[0].is("nothing", "nobody", "everything", "no", "all", "only", "each", "every", "both", "neither", "none", "there", "user", "i"))
}

// placeRules are about where the browser is, and what it has saved.
func placeRules() []rule[checks] {
	arrives := func(m *match) (checks, bool) {
		ts := m.slots["page"]
		var all checks
		if url, ok := address(ts[len(ts)-1:]); ok {
			that := action.Equals
			if ts = ts[:len(ts)-1].trim("at", ":", "url"); strings.HasPrefix(url, "/") {
				that = action.EndsWith
			}
			all = checks{{That: that, Subject: action.Target{Kind: action.URL}, Value: url, Literal: true, Not: m.not}}
			if len(ts.trim("the")) == 0 {
				return all, true
			}
		}
		t, ok := m.target(ts)
		if !ok && len(ts.trimArticle()) == 1 {
			t, ok = m.name(ts.trimArticle())
		}
		ok = ok && t.Name != "" && len(t.Where) == 0 && (t.Kind == action.Page || t.Kind == action.Anything || t.Kind == action.Form)
		if len(all) > 0 && ok && !t.Quoted {
			return all, true // The address says which page is meant.
		}
		return append(all, action.Check{That: action.Shown, Subject: action.Target{Kind: action.Page, Noun: "page", Name: t.Name, Quoted: t.Quoted}, Not: m.not}), ok
	}
	download := func(m *match) (checks, bool) {
		t := action.Target{Kind: action.Download, Noun: "file", Quoted: true}
		if name := m.slots["name"]; len(name) == 1 && (name[0].kind == quoted || strings.Contains(name[0].raw, ".") || name[0].hasPlaceholder()) {
			t.Name = name[0].text
		} else if len(name) == 1 && name[0].is("csv", "pdf", "zip", "xlsx", "json", "xml") {
			t.Name = "." + name[0].word
		} else if len(name) > 0 {
			return nil, false
		}
		return one(action.Check{That: action.Shown, Subject: t, Not: m.not}, true)
	}
	return []rule[checks]{
		newRule("[$user|the_browser|the_app|the_page|it] <is> redirected|taken|navigated|returned|sent|brought|directed|forwarded [back] to {page}", arrives),
		newRule("[$user|the_browser|the_app|the_page|it|page] <does> redirect|redirects|redirected|navigate|navigates|go|goes|return|returns [back] to {page}", arrives),
		newRule("$user <does> land|lands|stay|stays|remain|remains|arrive|arrives on|at {page}", arrives),
		newRule("$user <is> [back] on {page}", arrives),
		newRule("$user <is> logged|signed @way:in|out", func(m *match) (checks, bool) {
			return one(action.Check{That: action.SignedIn, Not: m.not != (m.word("way") == "out")}, true)
		}),
		newRule("[a|the] [file] [named|called] [{name}] [file] <is> downloaded", download),
		newRule("[a|the] file [named|called] [{name}] <does> download|downloads", download),
	}
}

// things reads the {things} that a clause says are shown, each placed by {place} and followed by {more}.
func (m *match) things(that action.Predicate, not bool) (checks, bool) {
	ts := m.slots["things"]
	if ts[0].is("no") && len(ts) > 1 && !not && (!ts[0].capitalised() || !ts[1].capitalised()) {
		// "No error" is an absence. "No products found" may be a message, and is left to others.
		t, ok := m.target(slices.Concat(tokens{{raw: "a", word: "a"}}, ts[1:]))
		ok = ok && (t.Quoted || t.Name == "" && (t.Kind.IsMessage() || t.Kind == action.Dialog || t.Kind == action.Window) || t.Kind == action.Row && t.Name != "")
		return one(action.Check{That: that, Subject: t, Not: true}, ok && (!m.has("place") || m.place(&t, m.slots["place"], true)) && !m.has("more"))
	}
	if at := slices.IndexFunc(ts, func(t token) bool { return t.isLower("or") }); at > 0 && at < len(ts)-1 {
		return m.alternatives(ts[:at], ts[at+1:], that, not)
	}
	targets, ok := m.targets(ts)
	if !ok || ts[0].is("only", "all", "both", "each", "every", "nothing", "some", "any") && len(ts) > 1 && !ts[1].capitalised() && len(targets) == 1 {
		return nil, false
	}
	var all checks
	for _, t := range targets {
		if m.has("place") && !m.place(&t, m.slots["place"], true) {
			return nil, false
		}
		c := action.Check{That: that, Subject: t, Not: not}
		if t.Kind == action.Anything || t.Kind == action.Text {
			if slices.ContainsFunc(t.Where, isInList) {
				c.That = action.Listed
			}
			c.Literal = len(ts) > 0 && strings.ContainsAny(t.Name, "0123456789") && len(strings.Fields(t.Name)) <= 3 && !m.plural
		} else if that == action.Listed {
			c.That = action.Shown
		}
		// "Products are displayed" and "a button appears" describe; they do not name.
		described := t.Name != "" && !t.Quoted && t.Noun == "" && m.plural && len(targets) == 1
		vague := t.Name == "" && !t.Same && !t.Kind.IsMessage() && !slices.Contains([]action.Kind{action.Dialog, action.Window, action.Calendar, action.Table, action.Form}, t.Kind)
		if described || vague || t.Kind.IsMessage() && t.Name != "" && !t.Quoted && !slices.ContainsFunc(ts, func(t token) bool { return t.is(":", "saying", "containing") }) ||
			t.Kind == action.Page && t.Name == "" || t.Kind == action.URL || t.Kind == action.Title {
			return nil, false
		}
		all = append(all, c)
	}
	if m.has("more") {
		more, ok := m.accompaniment(m.slots["more"], targets[0])
		return append(all, more...), ok && !not
	}
	return all, true
}

func isInList(r action.Relation) bool {
	return r.Place == action.In && (r.Of.Kind == action.List || r.Of.Kind == action.Table || r.Of.Noun == "results")
}

// alternatives reads `a "Saved" or "Stored" message`.
func (m *match) alternatives(first, second tokens, that action.Predicate, not bool) (checks, bool) {
	var options checks
	for _, ts := range []tokens{first, second} {
		m.slots["things"] = ts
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
		return apply(m.parser, m.checks, slices.Concat(ts[:at], tokens{{raw: "is", word: "is"}}, ts[at:]))
	}
	inner := &match{parser: m.parser, slots: map[string]tokens{"things": ts}}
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
		holder, ok := m.target(m.slots["holder"])
		if !ok && len(m.slots["holder"]) == 1 {
			holder, ok = m.target(slices.Concat(tokens{{raw: "the", word: "the"}}, m.slots["holder"]))
		}
		lists := m.word("verb") == "list" || m.word("verb") == "lists"
		if !ok || !holder.Kind.Container() && !lists || holder.Kind == action.Editor {
			return nil, false
		}
		that := action.Shown
		if lists || isInList(action.Relation{Place: action.In, Of: holder}) {
			that = action.Listed
		}
		all, ok := m.things(that, m.not)
		for i, c := range all {
			ok = ok && c.That != action.AnyOf
			if holder.Kind == action.Page && holder.Name != "" {
				continue
			}
			if holder.Kind != action.Window {
				all[i].Subject.Where = within(c.Subject.Where, action.In, holder)
			}
			if holder.Kind == action.Row && !c.Subject.Quoted {
				ok = ok && (m.slots["things"][0].capitalised() || m.slots["things"][0].literal())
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
		newRule("{things} with {more} <does> $appears", described),
		newRule("{things} <is> @word:$shown [{place}]", shown),
		newRule("{things} <is> @word:$shown [,] with {more}", shown),
		newRule("{things} <does> $appears [{place}]", shown),
		newRule("{things} <does> $appears [,] with {more}", shown),
		newRule("{things} <is> @word:$gone [{place}]", gone),
		newRule("{things} <does> @word:$disappears [{place}]", gone),
		newRule("{things} <is> {place}", func(m *match) (checks, bool) {
			if !m.slots["place"][0].isLower("in", "on", "under", "inside") || !m.slots["place"].has(func(t token) bool { return t.is("the") }) {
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
	old, isOld := m.target(m.slots["old"])
	next, isNew := m.target(m.slots["new"])
	return checks{{That: action.Shown, Subject: next}, {That: action.Shown, Subject: old, Not: true}},
		isOld && isNew && old.Quoted && next.Quoted && !m.not && (old.Kind == action.Button || old.Kind == action.Anything)
}

// messageRules take a whole sentence for the text that the page should show.
func messageRules() []rule[checks] {
	verbatim := func(m *match) (checks, bool) {
		ts := m.slots["text"]
		t := action.Target{Kind: action.Text, Name: ts.String()}
		if plain := ts.withoutStop(); plain.isQuote() {
			t.Name, t.Quoted = plain[0].text, true
		}
		if m.has("label") {
			t.Kind = action.Message
		}
		c := action.Check{That: action.Shown, Subject: t}
		counted := len(ts) <= 4 && ts[0].literal() && !ts.has(token.isVerbOfChecks) && len(ts.withoutStop()) > 1
		sentence := m.has("shown") && len(ts) > 2 && ts.last().is(".")
		return one(c, strings.TrimSpace(t.Name) != "" && (t.Quoted || !ts.has(func(t token) bool { return t.kind == quoted }) && (m.has("label") || counted || sentence)))
	}
	const label = "[an|a|the] @label:error|message|error_message|success_message|validation_message|warning|warning_message|toast "
	return []rule[checks]{
		newRule(label+"[is_displayed|is_shown|appears|should_be_displayed|should_appear|displayed] :|- {text}", verbatim),
		newRule(label+"is_displayed|is_shown|appears|should_be_displayed|should_appear [saying|stating|with_the_text|with_text] {text}", func(m *match) (checks, bool) {
			all, ok := verbatim(m)
			return all, ok && all[0].Subject.Quoted
		}),
		newRule("{text} is @shown:displayed|shown [.]", verbatim),
		newRule("{text}", verbatim),
	}
}
