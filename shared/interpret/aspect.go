package interpret

import (
	"slices"

	"testhand/shared/action"
)

// aspectOf returns the X of "the order of X". An aspect is no part of the page, so no check can be made to look inside it.
func aspectOf(ts tokens) (owner tokens, ok bool) {
	ts = ts.trimArticle()
	if len(ts) < 3 || !ts[0].isLower("order", "ordering", "sequence", "number", "count", "state", "position") || !ts[1].is("of") {
		return nil, false
	}
	// In "the number of guests field", the words are a label.
	isLabel := len(ts) == 4 && ts[2].lowerCase() && !ts[2].is("the") && nounKinds[ts[3].word].IsField()
	return ts[2:], !isLabel
}

func hasAspect(ts tokens) bool {
	for i := range ts {
		if _, ok := aspectOf(ts[i:]); ok {
			return true
		}
	}
	return false
}

// whereToLook keeps of an aspect's owner what can be found: a named thing, or the place of things that are only described.
func (p *parser) whereToLook(ts tokens) (action.Target, bool) {
	if t, ok := p.target(ts); ok && (t.Quoted || t.Noun != "") && (t.Name != "" || t.Kind.Container()) {
		return t, true
	}
	things := ts.trimArticle()
	end := slices.IndexFunc(things, func(t token) bool { return !t.isContentWord() || t.is(clauseWords...) })
	switch {
	case end < 0:
		return action.Target{Kind: action.Page, Noun: "page"}, len(things) <= 2
	case end == 0 || end > 2 || !things[end].is("in", "on"):
		return action.Target{}, false
	}
	t, ok := p.target(things[end+1:])
	return t, ok && t.Kind.Container()
}

// hasPronoun reports whether one of the step's checks is about "it".
func (r Reading) hasPronoun() bool {
	all := r.Checks
	for _, a := range r.Actions {
		all = slices.Concat(all, a.Checks)
	}
	return slices.ContainsFunc(all, func(c action.Check) bool { return c.Subject.Same && c.Subject.Noun == "" })
}
