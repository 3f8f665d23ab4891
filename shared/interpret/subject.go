package interpret

import (
	"slices"
	"strings"

	"testhand/shared/action"
)

// subject reads what a value belongs to. Unlike a thing that is shown, it may be called "the total".
func (p *parser) subject(ts tokens) (action.Target, bool) {
	if rest := ts.trimArticle(); len(rest) > 2 && rest[0].is("value", "text") && rest[1].is("of", "in") {
		ts = rest[2:]
	} else if len(rest) > 1 && rest.last().isLower("value") {
		ts = ts[:len(ts)-1]
	}
	if t, ok := p.owned(ts); ok {
		return t, true
	}
	t, ok := p.labelled(ts)
	ok = ok && (isPicked(t) || t.Kind.IsPlace() || t.Kind.IsMessage() || t.Kind == action.Heading)
	if rest := ts.trimArticle(); !ok && !rest[0].is(vagueWords...) && !ts[0].is("a", "an") {
		t, ok = p.target(rest)
		if len(rest) == 1 && rest[0].kind == plain && t.Name == "" {
			t, ok = p.name(rest)
		}
	}
	if ts.last().isLower("title") && len(ts.trimArticle()) == 1 {
		t = action.Target{Kind: action.Title, Noun: "title"}
	}
	pronoun := ts[0].is("nothing", "nobody", "everything", "no", "all", "only", "each", "every", "both", "neither", "none", "there", "i") ||
		ts[0].is("user") && !continuesLabel(ts[1:]) ||
		len(ts) == 2 && ts[0].is("the") && ts[1].isLower("app", "application", "system", "user")
	return t, ok && (t.Name == "" || t.Quoted || !pronoun)
}

// owned reads a value by its owner: "its balance", "Ann's status" and `the Status of "Ann"`.
func (p *parser) owned(ts tokens) (action.Target, bool) {
	rest := ts.trimArticle()
	owner := slices.IndexFunc(rest, func(t token) bool { return strings.HasSuffix(t.word, "'s") })
	switch n := len(rest); {
	case n == 2 && rest[0].is("its") && rest[1].kind == plain && !rest[1].isNoun():
		return action.Target{Name: rest[1].raw, Where: within(nil, action.In, action.Target{Same: true})}, true
	case n > 2 && rest[n-2].isLower("of", "for") && (rest.last().kind == quoted || rest.last().hasPlaceholder()):
		t, ok := p.name(rest[:n-2])
		t.Where = within(nil, action.In, rowFor(action.Target{Name: rest.last().text, Quoted: true}))
		return t, ok && !rest[:n-2].has(token.isNoun) && !rest[0].is("title")
	case owner >= 0 && owner == n-2 && rest[0].capitalised() && rest[n-1].lowerCase() && !rest[n-1].isNoun() && !rest.hasQuote():
		name := rest[:n-1].String()
		return action.Target{Name: rest[n-1].raw + " of " + name[:strings.LastIndexAny(name, "'’")], Phrase: rest.String()}, !rest[0].is("user's")
	}
	return action.Target{}, false
}

// mayBeLabel reports whether words that read as a description, as "Last seen" does, could stand before a value on a page.
// Only a label of just these words is ever found.
func mayBeLabel(ts tokens) bool {
	return ts[0].capitalised() && len(ts) <= 5 && !ts[0].is(vagueWords...) && !ts[0].is(functionWords...) && !judgements[ts[0].word] &&
		!ts[0].is("user", "nothing", "nobody", "everything", "only", "neither", "none", "there", "i", "you", "we", "it") && !ts.last().isNoun() &&
		!ts.has(func(t token) bool {
			return t.kind != plain || t.literal() || t.is(clauseWords...) && !t.is("after", "before") || t.is(negations...) || t.is(modals...) || t.isLower(vagueWords...) || t.isLower("and") || proseWords[t.word]
		})
}

// continuesLabel tells what follows "User" in "User visibility" from what the user does in "User sees Total".
func continuesLabel(ts tokens) bool {
	if len(ts) > 1 && ts.last().isNoun() {
		ts = ts[:len(ts)-1]
	}
	if len(ts) == 0 || len(ts) > longestLabel {
		return false
	}
	first := ts[0]
	if first.kind != plain || first.isInflected() || first.is(modals...) || first.is(copulas...) || first.is(negations...) ||
		first.is(functionWords...) || first.is("see", "saw", "could", "would", "may", "just", "always") {
		return false
	}
	isPart := func(t token) bool { return t.capitalised() || t.is(fieldWords...) }
	return len(ts) == 1 || !first.is(verbs...) && !ts.has(func(t token) bool { return !isPart(t) })
}
