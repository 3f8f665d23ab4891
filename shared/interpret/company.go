package interpret

import (
	"slices"

	"testhand/shared/action"
)

// company reads what is shown with another thing: more things, their states and their values, in any mixture.
func (p *parser) company(ts tokens, of action.Target) (checks, bool) {
	all, ok := p.companions(ts)
	for i, c := range all {
		ok = ok && c.That != action.AnyOf && (c.Subject.Quoted || c.Subject.Noun != "" || len(all) > 1 || c.That != action.Shown || c.Literal)
		switch {
		case of.Kind == action.Dialog || of.Kind == action.Region || of.Kind == action.List:
			of.Same = false
			all[i].Subject.Where = within(c.Subject.Where, action.In, of)
		case of.Kind == action.Form && of.Name != "" && len(c.Subject.Where) == 0 && !c.Subject.Kind.IsPlace():
			all[i].Subject.Where = within(nil, action.With, of)
		case isEntry(of):
			all[i].Subject.Where = within(c.Subject.Where, action.In, rowFor(of))
		case of.Kind.IsMessage() && c.Subject.Noun == "":
			ok = false // The words may be the message's own, and then finding them elsewhere proves nothing.
		}
	}
	return all, ok
}

// isEntry reports whether a target may be one entry among others, to which values belong.
func isEntry(t action.Target) bool {
	return t.Name != "" && len(t.Where) == 0 && (t.Kind == action.Anything && (t.Noun == "" || slices.Contains(namedThings, t.Noun)) || t.Kind == action.Line || t.Kind == action.Item)
}

// companions reads groups, each of which ends at a plural noun or at what is said of it: "Name and City fields, Pay disabled".
func (p *parser) companions(ts tokens) (checks, bool) {
	for i := 1; i < len(ts)-1; i++ {
		next := ts.afterSeparator(i)
		if next == i || next == len(ts) || (!ts[i-1].isPluralNoun() || ts[i-1].capitalised()) && predicateAt(ts[:i]) < 0 && !p.isPair(ts[:i]) {
			continue
		}
		if group, ok := p.group(ts[:i]); ok {
			rest, ok := p.companions(ts[next:])
			return append(group, rest...), ok
		}
	}
	return p.group(ts)
}

// predicateAt finds where a clause without "is" would have it, or returns -1.
func predicateAt(ts tokens) int {
	for i := 1; i < len(ts); i++ {
		state := states[ts[i].word] != "" && (i == len(ts)-1 || !ts[i].is("on", "off")) && !ts[i-1].is("a", "an", "the") && !ts[i-1].is(phrasalVerbs...)
		if ts[i].lowerCase() && (state || ts[i].is("set", "defaulted", "preset", "listed", "visible", "displayed", "shown", "hidden", "present", "available", "closed", "reduced", "narrowed")) {
			for i > 1 && ts[i-1].isLower("not", "still", "already", "now", "both") {
				i--
			}
			return i
		}
	}
	return -1
}

func (p *parser) isPair(ts tokens) bool {
	all, ok := apply(p, p.cellRules, ts)
	// In "Room 12", the number is a part of a name.
	return ok && all[0].That == action.Equals && !ts.has(token.isPluralNoun) && (ts.hasWord(":", "=", "of") || ts.last().kind == quoted && !ts[0].isNoun() || ts[0].is(columnWords...) || ts[:len(ts)-1].hasLower(fieldWords...))
}

func (p *parser) group(ts tokens) (checks, bool) {
	if rest := ts.trimArticle(); len(rest) > 1 && rest[0].isLower("title") {
		ts = slices.Concat(words("the", "heading"), rest[1:])
	}
	at := predicateAt(ts)
	if at < 0 {
		things, ok := (&match{parser: p, whole: ts, slots: []slot{{"things", ts}}}).things(action.Shown, false)
		if p.isPair(ts) && (!ok || things[0].Subject.Noun == "") {
			return apply(p, p.cellRules, ts)
		}
		return things, ok
	}
	all, ok := apply(p, p.checks, slices.Concat(ts[:at], words("is"), ts[at:]))
	// In "a Name field and Pay disabled", the state may be that of the last alone.
	return all, ok && !slices.ContainsFunc(all, func(c action.Check) bool { return c.That != action.Shown && c.Subject.Noun != all[0].Subject.Noun })
}
