package interpret

import (
	"slices"
	"strings"

	"testhand/shared/action"
)

// messageRules take a whole sentence for the text that the page should show.
func messageRules() []rule[checks] {
	verbatim := func(m *match) (checks, bool) {
		ts := m.slot("text")
		t := action.Target{Kind: action.Text, Name: ts.String()}
		if plain := ts.withoutStop(); plain.isQuote() {
			t.Name, t.Quoted = plain[0].text, true
		}
		if m.has("label") {
			t.Kind = messageKind(m.slot("label"))
		}
		c := action.Check{That: action.Shown, Subject: t}
		counted := len(ts) <= 4 && ts[0].literal() && !ts.has(token.isVerbOfChecks) && len(ts.withoutStop()) > 1 && !ts.has(token.isNoValue)
		// "Page 2 of 5" has no other reading.
		numbered := len(ts) <= longestName+1 && ts[0].capitalised() && ts.hasLower("of") && !ts.has(token.isVerbOfChecks) && !ts.has(token.isNoValue) &&
			slices.ContainsFunc(ts[1:min(3, len(ts))], func(t token) bool { return isNumber(t.word) })
		sentence := numbered || m.has("shown") && len(ts) > 2 && ts.last().is(".")
		meant := t.Quoted || !ts.hasQuote() && !ts.hasWord(";") && (m.has("label") || counted || sentence)
		return one(c, meant && strings.TrimSpace(t.Name) != "" && !hasStandIn(t.Name))
	}
	const label = "[an|a|the] @label:error|message|error_message|success_message|validation_message|warning|warning_message|toast|confirmation_message|notification|banner|inline_error "
	return []rule[checks]{
		newRule(label+"[is_displayed|is_shown|appears|should_be_displayed|should_appear|displayed|shown] :|- {text}", verbatim),
		newRule(label+"[is_displayed|is_shown|appears|should_be_displayed|should_appear] [saying|stating|with_the_text|with_text] {text}", func(m *match) (checks, bool) {
			all, ok := verbatim(m)
			return all, ok && all[0].Subject.Quoted
		}),
		newRule("{text} is @shown:displayed|shown [.]", verbatim),
		newRule("{text}", verbatim),
		newRule("only|just {names} [.]", func(m *match) (checks, bool) {
			all, ok := exactly(m)
			all[0].Literal = false // It need not be about a list.
			return all, ok && m.alone && !m.slot("names").has(token.isNoun) && !m.slot("names").last().is(".") && predicateAt(m.slot("names")) < 0
		}),
		newRule("{thing} [,] with {more} [.]", func(m *match) (checks, bool) {
			m.set("verb", words("is", "shown"))
			all, ok := withDetailsFirst(m)
			return all, ok && !m.whole.has(token.isVerbOfChecks) && !m.slot("more").last().is(".") && !m.slot("thing").trimArticle().hasLower(functionWords...)
		}),
		newRule("{things} [again] [.]", func(m *match) (checks, bool) {
			// With no verb at all, as in `"Welcome" heading`, only quotes, a noun or a list of names say what is meant.
			all, ok := m.things(action.Shown, false)
			return all, ok && !slices.ContainsFunc(all, func(c action.Check) bool {
				t, name := c.Subject, tokenize(c.Subject.Name)
				part := t.Kind == action.Page || t.Kind == action.Form || t.Kind == action.Dialog
				named := part && len(name) > 0 && len(name) <= longestLabel && !name.hasLower(functionWords...) && !name[1:].has(func(t token) bool { return t.lowerCase() && t.isInflected() }) || len(all) > 1 && isProperName(name) && !soundsLikeMessage(m.slot("things"))
				return !t.Quoted && (!m.alone || !named)
			})
		}),
		newRule("{text} [.]", func(m *match) (checks, bool) {
			ts := m.slot("text")
			short := m.alone && len(ts) <= longestLabel && !ts[0].is("no") && !ts.hasLower(functionWords...) && !ts.has(token.isNoun)
			return checks{{That: action.Shown, Subject: action.Target{Kind: action.Text, Name: ts.String()}}}, isBareText(ts) && (short || soundsLikeMessage(ts))
		}),
	}
}

// messageKind tells an error and a success from any other message, by the tester's word for it.
func messageKind(noun tokens) action.Kind {
	if kind := nounKinds[strings.ToLower(noun.String())]; kind.IsMessage() {
		return kind
	}
	return action.Message
}

// soundsLikeMessage reports whether words open or end as an app's messages do.
func soundsLikeMessage(ts tokens) bool {
	last := ts.last()
	if last.is("successfully") {
		last = ts[len(ts)-2]
	}
	if ts.hasWord(",") && !ts[0].is("welcome", "hello", "thanks", "thank", "sorry") {
		return false
	}
	if ts[0].is("no") {
		return last.is("found", "yet")
	}
	return ts[0].is("welcome", "hello", "thank", "thanks", "sorry", "please", "invalid", "incorrect", "wrong") ||
		last.is("saved", "created", "added", "updated", "deleted", "sent", "denied", "found", "complete", "required", "submitted", "placed", "confirmed")
}

// isBareText reports whether a result without a verb, such as "Access denied", may be the page's own words.
// It may also be a description, so only finding it decides.
func isBareText(ts tokens) bool {
	if len(ts) < 2 || len(ts) > longestName+1 || !ts[0].capitalised() || ts[0].is("the", "a", "an", "all", "it", "they", "only", "both", "same", "as", "not") {
		return false
	}
	prose := ts.has(func(t token) bool {
		return t.kind == quoted || t.kind == bracketed || t.is(":", ";", ".", "fine", "ok", "well") ||
			t.is(clauseWords...) && !t.is("or") || t.isVerbOfChecks() || t.is(copulas...) || proseWords[t.word] || judgements[t.word] ||
			t.isLower(looks...) || t.lowerCase() && states[t.word] != ""
	})
	doesSomething := ts[1].lowerCase() && strings.HasSuffix(ts[1].word, "s") && !ts[0].is("no", "invalid", "wrong", "incorrect")
	return !prose && !doesSomething && !isAboutPresence(ts.String()) && !hasStandIn(ts.String())
}
