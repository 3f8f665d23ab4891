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
			t.Kind = action.Message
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
	const label = "[an|a|the] @label:error|message|error_message|success_message|validation_message|warning|warning_message|toast "
	return []rule[checks]{
		newRule(label+"[is_displayed|is_shown|appears|should_be_displayed|should_appear|displayed|shown] :|- {text}", verbatim),
		newRule(label+"[is_displayed|is_shown|appears|should_be_displayed|should_appear] [saying|stating|with_the_text|with_text] {text}", func(m *match) (checks, bool) {
			all, ok := verbatim(m)
			return all, ok && all[0].Subject.Quoted
		}),
		newRule("{text} is @shown:displayed|shown [.]", verbatim),
		newRule("{text}", verbatim),
		newRule("{things} [.]", func(m *match) (checks, bool) {
			// With no verb at all, as in `"Welcome" heading`, only quotes say what is meant.
			all, ok := m.things(action.Shown, false)
			return all, ok && !slices.ContainsFunc(all, func(c action.Check) bool { return !c.Subject.Quoted })
		}),
	}
}
