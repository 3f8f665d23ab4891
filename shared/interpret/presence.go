package interpret

import (
	"slices"
	"strings"
	"unicode"

	"testhand/shared/action"
)

// presenceRules are about what is there and what is not.
func presenceRules() []rule[checks] {
	// A ticket can be open and a book available, so those words are about presence only for a part of the page.
	presence := func(m *match, not bool) (checks, bool) {
		all, ok := m.things(action.Shown, not)
		for i, c := range all {
			// A tab is there whether or not it is open, and a button whether or not it can be used.
			if c.Subject.Kind == action.Tab && (m.has("opens") || m.whole.hasLower("open", "opened")) {
				all[i].That, all[i].Value = action.HasState, action.Selected
			} else if c.Subject.Kind == action.Button && m.word("word") == "available" && !not {
				all = append(all, action.Check{That: action.HasState, Subject: c.Subject, Value: action.Enabled})
			}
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
			case "hidden", "missing", "remain", "remains":
				// "Password is hidden" and "Layout remains" are not about a text.
				return !isNamedOutright(t) || m.word("word") == "hidden" && (t.Kind == action.Row || strings.EqualFold(t.Name, "password"))
			case "show", "shows":
				return len(m.slot("word")) == 1 && !t.Quoted
			case "exist", "exists":
				return m.slot("things").hasWord(":") // In "Error: name already exists", the verb is the message's own.
			case "available", "present", "back":
				if m.word("word") == "present" && m.whole.hasWord("should") || m.word("word") != "available" && t.Noun == "" && strings.Contains(t.Name, " ") {
					return false
				}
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
		things, possessive := m.slot("things"), m.slot("verb").hasWord("has", "have")
		if holder.Kind == action.Anything && isNamed(holder) && !holder.Same && len(holder.Where) == 0 && possessive && things[0].is("a", "an") && things.last().isNoun() {
			// "Ann has an Edit button" is about her row.
			holder, things = rowFor(holder), things[1:]
			ok = ok && (holder.Quoted || !m.slot("holder").trimArticle()[0].isNoun())
		}
		// "Has 2 cards" need not be the page's words, and a number on a tab is its caption.
		_, counts := number(things[0])
		counts = counts && things[0].kind == plain && !things[0].hasPlaceholder()
		isTab := holder.Kind == action.Tab && holder.Name != "" && !counts && !m.slot("verb").hasWord("says", "say", "reads", "read")
		if !ok || !holder.Kind.Container() && !lists && !isTab || holder.Kind == action.Editor {
			return nil, false
		}
		that := action.Shown
		if lists || isInList(action.Relation{Place: action.In, Of: holder}) {
			that = action.Listed
		}
		all, ok := m.things(that, m.not)
		for i, c := range all {
			if counts && possessive {
				all[i].Literal, ok = false, ok && holder.Kind == action.Region
			}
			ok = ok && (c.Subject.Quoted || !m.slot("verb").hasWord("says", "say", "asks", "ask", "states", "state") || len(all) == 1)
			ok = ok && c.That != action.AnyOf && (isNamed(c.Subject) || !possessive)
			if holder.Kind == action.Page && holder.Name != "" {
				continue
			}
			if holder.Kind != action.Window {
				all[i].Subject.Where = within(c.Subject.Where, action.In, holder)
			}
			if holder.Kind == action.Row && !c.Subject.Quoted {
				ok = ok && (things[0].capitalised() || things[0].literal())
			}
		}
		if holder.Kind == action.Page && holder.Name != "" {
			all = append(all, action.Check{That: action.Shown, Subject: holder})
		}
		return all, ok
	}
	return []rule[checks]{
		newRule("$someone <does> [be_able_to] see|sees {things}", shown),
		newRule("there <is> {things}", shown),
		newRule("{names} <is> suggested|among_the_suggestions|in_the_suggestions", suggested),
		newRule("[the] suggestions <does> $contains|$shows|list {names}", suggested),
		newRule("{things} <is> listed|one_of_the_entries|one_of_the_rows|one_of_the_results [{place}]", func(m *match) (checks, bool) { return m.things(action.Listed, m.not) }),
		newRule("{things} <is> added to {list}", func(m *match) (checks, bool) {
			m.set("place", slices.Concat(words("in"), m.slot("list")))
			_, isList := m.list()
			all, ok := m.things(action.Listed, m.not)
			return all, ok && isList && !m.not
		}),
		newRule("{things} <is> @word:$shown [{place}]", shown),
		newRule("{things} <does> @opens:$opens [{place}]", shown),
		newRule("{things} <does> @word:$appears|remain|remains|exist|exists|show|shows [{place}]", shown),
		newRule("{things} <does> @word:displayed|shown|visible|present [{place}]", func(m *match) (checks, bool) {
			// With no verb to end the subject, only quotes or a noun can.
			all, ok := shown(m)
			return all, ok && !slices.ContainsFunc(all, func(c action.Check) bool { return !c.Subject.Quoted && c.Subject.Noun == "" })
		}),
		newRule("$someone <is> asked|told|warned [:] {things}", told),
		newRule("$someone <does> get|gets|receive|receives {things}", told),
		newRule("$system <does> $shows|$says {things}", told),
		newRule("{things} <is> @word:$gone [{place}]", gone),
		newRule("{things} <does> @word:$disappears [{place}]", gone),
		newRule("{things} [has|have] @word:gone|disappeared|vanished|closed [{place}]", gone),
		newRule("{things} <does> sit|sits|move|moves @to:to|under|into|in {part}", func(m *match) (checks, bool) {
			// Only a column or a section can be told to hold it. "Archive" may be a folder that is not open.
			part, ok := m.target(m.slot("part"))
			m.set("place", slices.Concat(words("in"), m.slot("part")))
			all, isShown := shown(m)
			return all, ok && isShown && part.Name != "" && (part.Kind == action.Column || part.Kind == action.Region)
		}),
		newRule("{things} <is> {place}", func(m *match) (checks, bool) {
			definite := m.slot("place").hasWord("the") || m.slot("place").last().isLower("column", "section", "panel", "list", "table", "menu", "sidebar", "results") || (m.slot("things").isQuote() || isProperName(m.slot("place")[1:])) && m.word("place") == "under"
			if !m.slot("place")[0].isLower("in", "on", "under", "inside", "among") || !definite {
				return nil, false
			}
			return shown(m)
		}),
		newRule("{holder} <does> @verb:$shows|$contains|$says|list|lists|has|have|offer|offers {things}", holds),
		newRule("{holder} <does> $says [:] [that] {text}", says),
		newRule("{old} <does> @verb:change|changes|turn|turns|switches [back] to|into {new}", replaced),
		newRule("{old} <is> replaced by|with {new}", replaced),
	}
}

func suggested(m *match) (checks, bool) {
	texts, literal, ok := names(m.slot("names"))
	var all checks
	for _, text := range texts {
		all = append(all, action.Check{That: action.Shown, Subject: action.Target{Kind: action.Option, Noun: "suggestion", Name: text, Quoted: literal}, Not: m.not})
	}
	return all, ok && !selects(m.slot("names")) && !m.slot("names")[0].is("no", "nothing", "only") && (len(all) > 1 || !m.plural)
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
	anywhere := len(given) == 1 && (given[0].is("it") && !t.Quoted && len(text) > longestCaption && !text[0].lowerCase() && !m.slot("text")[0].isLower("the") || given[0].is("page", "screen", "text", "app", "site", "wiki", "shop", "system") || m.whole[0].is("a") && given[0].is("note", "hint", "line"))
	if holder, ok := m.target(m.slot("holder")); !anywhere {
		if !ok || !holder.Kind.IsMessage() && holder.Kind != action.Dialog && holder.Kind != action.Region || holder.Kind.IsMessage() && holder.Name != "" {
			return nil, false
		}
		if t.Where = within(nil, action.In, holder); holder.Kind.IsMessage() {
			t.Kind, t.Noun, t.Where, t.Edge = holder.Kind, holder.Noun, holder.Where, holder.Edge
		}
	}
	worded := text[0].kind == plain && !text.has(func(t token) bool { return t.kind == quoted || t.kind == bracketed }) && (len(text) >= 4 && !text[0].is("that", "you", "if", "whether", "for", "which", "what", "why", "how", "nothing") || !text[0].lowerCase())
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
	captions := old.Quoted && next.Quoted || (control || !m.has("verb") || m.slot("old")[0].isCommand() && m.slot("new")[0].isCommand()) && !m.slot("new")[0].lowerCase()
	return checks{{That: action.Shown, Subject: next}, {That: action.Shown, Subject: old, Not: true}},
		isOld && isNew && captions && old.Name != "" && next.Name != "" && !m.not && (control || old.Kind == action.Anything)
}
