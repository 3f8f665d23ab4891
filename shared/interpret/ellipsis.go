package interpret

import (
	"slices"
	"strings"
)

var (
	// parts are the nouns that open a result without their article, as in "Sidebar shows Orders", and are seldom labels.
	parts = wordSet("heading dialog modal popup pop-up table list form")
	// holdingParts are more of them, whose presence alone says little: a folded sidebar is still there.
	holdingParts = wordSet("sidebar header footer menu banner breadcrumb toolbar tooltip panel preview")
	stateWords   = []string{"enabled", "disabled", "empty", "checked", "unchecked", "ticked", "unticked", "selected", "clickable", "editable"}
)

// completions lists the full clauses that the words may stand for, the likeliest first.
func completions(ts, previous tokens) []tokens {
	if borrowed := borrow(ts, previous); borrowed != nil {
		return []tokens{borrowed}
	}
	if contracted := contractions[ts[0].word]; contracted != nil {
		return []tokens{slices.Concat(words(contracted...), ts[1:])}
	}
	all := withSubject(ts, previous)
	// In `It opens with "Pay" and "Cancel" disabled`, the last words are no clause of their own.
	ended := previous == nil || (previous.hasWord(copulas...) || predicateAt(previous) > 0) && !previous.hasLower("with", "including", "showing", "listing", "there")
	if full := withCopula(ts); full != nil && ended {
		all = append(all, withSubject(full, previous)...)
	}
	return all
}

var contractions = map[string][]string{"there's": {"there", "is"}, "it's": {"it", "is"}, "i'm": {"i", "am"}, "you're": {"you", "are"}, "we're": {"we", "are"}}

// withCopula puts the "is" back into a note such as "Pay button disabled" or "Status still Open", or returns nil.
func withCopula(ts tokens) tokens {
	at := predicateAt(ts)
	if still := slices.IndexFunc(ts, func(t token) bool { return t.isLower("still", "now") }); at < 0 && still > 0 && still+1 < len(ts) && !ts[still+1].lowerCase() {
		at = still
	}
	if at < 0 || ts.has(token.isVerbOfChecks) || ts.hasWord(copulas...) || ts[0].is("no") || ts[0].kind == plain && ts[0].literal() && ts[at].is("selected", "listed", "shown", "displayed") {
		return nil
	}
	// "Products displayed" and "Value shown" name nothing.
	last, state := ts[at-1], states[ts.last().word] != "" || ts[at].is("still", "now")
	if ts[at].is("on", "off") && !last.isNoun() {
		return nil
	}
	plural := last.lowerCase() && strings.HasSuffix(last.word, "s") && last.isInflected() && !last.isPluralNoun()
	if plural || at == 1 && !state && last.kind == plain && !last.isNoun() && !last.literal() || ts[1:at].has(func(t token) bool { return t.lowerCase() && strings.HasSuffix(t.word, "ed") }) {
		return nil
	}
	return slices.Concat(ts[:at], words("is"), ts[at:])
}

// withSubject lists the clause as it stands, and with the subject or the article that a note leaves out.
func withSubject(ts, previous tokens) []tokens {
	first := ts[0]
	switch {
	case len(ts) < 2:
	case parts[first.word] && (ts[1].isVerbOfChecks() || ts[1].isLower("closes", "closed", "still", "now") || ts[1].is(":")),
		holdingParts[first.word] && (ts[1].isVerbOfChecks() || ts[1].isLower("should", "still", "now")) && !ts[:min(3, len(ts))].hasWord(copulas...):
		return []tokens{slices.Concat(words("the", first.word), ts[1:]), ts}
	case first.is("no") && !ts.has(token.isVerbOfChecks):
		return []tokens{ts, slices.Concat(words("there", "is", "no"), ts[1:])}
	case previous != nil:
	case first.is("should", "show", "shows", "display", "displays", "says", "redirect", "redirects", "redirected"):
		// A note such as "Redirect to the Home page" is about the app.
		return []tokens{ts, slices.Concat(words("the", "app", first.word), ts[1:])}
	case first.is("taken", "returned", "back", "still") && ts[1].isLower("to", "on", "at", "back"):
		return []tokens{ts, slices.Concat(words("user", "is", first.word), ts[1:])}
	case first.is("lands", "stays", "remains") && ts[1].isLower("on"):
		return []tokens{slices.Concat(words("user", first.word), ts[1:])}
	}
	return []tokens{ts}
}

// borrow completes a clause with the subject or the predicate of the one before, or returns nil.
func borrow(ts, previous tokens) tokens {
	verb := slices.IndexFunc(previous, func(t token) bool {
		return t.isVerbOfChecks() || t.isLower("see", "sees", "still", "no", "now", "stays", "remains", "lands")
	})
	if verb <= 0 {
		return nil
	}
	subject, predicate := previous[:verb], previous[verb:]
	aux := auxiliaries(predicate)
	positive, copula := !predicate[:aux].hasWord(negations...), predicate[:aux].hasWord(copulas...)
	denied := deniedPart(ts)
	as, earlierAs := slices.IndexFunc(ts, isAs), slices.IndexFunc(predicate, isAs)
	switch n := len(ts); {
	case !positive && copula && n > 1 && ts.last().isLower("is", "are") && !ts[:n-1].has(token.isVerbOfChecks):
		// A is not shown, but B is.
		return slices.Concat(ts, predicate[aux:])
	case !positive:
	case as > 0 && earlierAs > 0 && !ts[0].lowerCase() && !ts.has(token.isVerbOfChecks):
		// A is listed as Paid and B as Open.
		return slices.Concat(ts[:as], predicate[:earlierAs], ts[as:])
	case copula && (n > 2 && ts.last().is("not") && ts[n-2].is("is", "are") || n > 1 && ts.last().is("isn't", "aren't")):
		// "A" is shown and "B" is not.
		return slices.Concat(ts, predicate[aux:])
	case denied != nil && copula && aux < len(predicate) && (len(denied) == 1 && denied[0].isLower(stateWords...) || !predicate[aux].lowerCase() && !denied[0].lowerCase()):
		// Status is Paid, not Open.
		return slices.Concat(subject, words("is", "not"), denied)
	case denied != nil && copula && aux < len(predicate) && predicate[aux].isLower("listed", "shown", "displayed", "visible") && !denied[0].lowerCase():
		// A is listed, but not B.
		return slices.Concat(denied, words("is", "not"), predicate[aux:])
	case denied != nil && !copula && aux < len(predicate):
		// The list shows A, but not B.
		return slices.Concat(subject, words("does", "not"), predicate[aux:aux+1], denied)
	case n == 1 && ts[0].isLower(stateWords...) && aux > 0:
		// The button is visible and enabled.
		return slices.Concat(subject, predicate[:aux], ts)
	case ts[0].isLower("taken", "redirected", "navigated") && aux > 0:
		// The user is signed out and taken to the Home page.
		return slices.Concat(subject, words("is"), ts)
	}
	if ts[0].isVerbOfChecks() || ts[0].isLower("see", "sees") || ts.startsWith([]string{"no", "longer"}) {
		// The canvas shows A and no longer shows B.
		return slices.Concat(subject, ts)
	}
	return nil
}

func isAs(t token) bool { return t.isLower("as") }

// deniedPart returns the B of "not B", "no longer B" and "instead of B", and "B or C" for "neither B nor C".
func deniedPart(ts tokens) tokens {
	switch {
	case len(ts) < 2 || ts.has(token.isVerbOfChecks):
	case ts[0].isLower("not"):
		return ts[1:]
	case len(ts) > 2 && !ts[2].lowerCase() && (ts.startsWith([]string{"no", "longer"}) || ts.startsWith([]string{"instead", "of"})):
		return ts[2:]
	case ts[0].is("neither"):
		return joinedBy("or", ts[1:])
	}
	return nil
}

// joinedBy puts a word in place of the "nor" of "A nor B", or returns nil.
func joinedBy(word string, ts tokens) tokens {
	at := slices.IndexFunc(ts, func(t token) bool { return t.isLower("nor") })
	if at < 1 {
		return nil
	}
	return slices.Concat(ts[:at], words(word), ts[at+1:])
}
