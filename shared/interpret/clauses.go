package interpret

import (
	"slices"

	"testhand/shared/action"
)

type checks = []action.Check

func (p *parser) checking() *parser { return &parser{tables: p.tables, fuel: p.fuel, read: p.read} }

func (t token) isVerbOfChecks() bool {
	return t.isLower("is", "are", "should", "must", "shows", "displays", "contains", "appears", "has", "have",
		"says", "reads", "opens", "disappears", "equals", "isn't", "does", "gets", "lists", "includes", "holds", "offers", "asks", "aren't")
}

func withClause(all checks, clause tokens) checks {
	for i := range all {
		all[i].Clause = clause.String()
	}
	return all
}

func unread(ts tokens) checks { return withClause(checks{{That: action.Unchecked}}, ts) }

// sentenceChecks reads as many of a sentence's clauses as it can, and leaves the others unread.
func (p *parser) sentenceChecks(sentence tokens) checks {
	ts := sentence.withoutStop()
	for len(ts) > 1 && ts[0].is("then", "and", "verify", "that", "expect", "expected", ":", ",", "eventually") && ts[0].raw != "That" {
		ts = ts[1:]
	}
	// Every result is waited for.
	if len(ts) > 4 && ts.startsWith([]string{"after", "a"}) && ts[2].is("moment", "while", "second") {
		ts = ts[3:].trim(",")
	}
	// Under a condition or a choice, no clause can be judged alone.
	if len(ts) > maxTokens || ts.hasLower("if", "unless", "either", "otherwise", "may", "might") || ts[0].is("if", "unless", "either", "when") || ts.hasWord(";") {
		return unread(ts)
	}
	if all, ok := p.scoped(ts); ok {
		return all
	}
	var previous tokens
	if ts.last().is("not", "isn't", "aren't") && !ts.hasWord(",", "and", "but") {
		previous = p.lastClause
	}
	if all, ok := p.conjunction(ts, previous, map[int]bool{}); ok {
		return all
	}
	p.lastClause = nil
	if all, ok := apply(p, p.messages, sentence); ok {
		return withClause(all, ts)
	}
	if !ts.hasLower("or", "nor", "when", "after", "until", "for") {
		for i := len(ts) - 2; i > 0; i-- {
			if next := afterConjunction(ts, i); next > i && next < len(ts) && ts[next:].has(token.isVerbOfChecks) && ts[:i].has(token.isVerbOfChecks) {
				if head, ok := p.conjunction(ts[:i].trim(","), nil, map[int]bool{}); ok {
					return append(head, unread(ts[next:])...)
				}
			}
		}
		for i := 1; i < len(ts)-1; i++ {
			if next := afterConjunction(ts, i); next > i && next < len(ts) && ts[:i].has(token.isVerbOfChecks) && !ts[next].is("it", "they") && (!ts[:i].hasLower("with") || withCopula(ts[next:]) == nil) {
				if tail, ok := p.conjunction(ts[next:], nil, map[int]bool{}); ok {
					return append(unread(ts[:i]), tail...)
				}
			}
		}
	}
	return unread(ts)
}

// withPages adds the page of "Tea is shown on the Orders page" as a check, since no place can be looked for under its name.
func withPages(all checks) checks {
	for _, c := range all {
		for _, r := range c.Subject.Where {
			if page := withPageName(r.Of); page.Kind == action.Page {
				page.Quoted = false
				all = append(all, action.Check{That: action.Shown, Subject: page, Clause: c.Clause})
			}
		}
	}
	return all
}

// withoutRepeats drops the second sighting of the page in "The Orders page opens and shows Tea", where its clause has another check.
func withoutRepeats(all checks) checks {
	var kept checks
	for i, c := range all {
		repeated := c.Subject.Kind == action.Page && slices.ContainsFunc(kept, func(k action.Check) bool { return k.String() == c.String() && k.Subject.Quoted == c.Subject.Quoted })
		if !repeated || all[i-1].Clause != c.Clause {
			kept = append(kept, c)
		}
	}
	return kept
}

func afterConjunction(ts tokens, i int) int {
	next := ts.afterSeparator(i)
	if next < len(ts) && (ts[next].isLower("but", "while") || next == i && ts[next].is(":")) {
		next++
	}
	return next
}

// conjunction reads clauses joined by "and", "but" or commas. A later clause may lean on the one before.
func (p *parser) conjunction(ts tokens, previous tokens, failed map[int]bool) (checks, bool) {
	if failed[len(ts)] {
		return nil, false
	}
	for i := 1; i < len(ts)-1; i++ {
		next := afterConjunction(ts, i)
		if next == i && !ts[i:].startsWith([]string{"instead", "of"}) || next == len(ts) {
			continue
		}
		if first, full, ok := p.clause(ts[:i], previous); ok {
			if rest, ok := p.conjunction(ts[next:], full, failed); ok {
				return append(first, rest...), true
			}
		}
	}
	whole, _, ok := p.clause(ts, previous)
	failed[len(ts)] = !ok && previous == nil
	return whole, ok
}

// clause reads one clause, and also returns it with whatever it borrowed from the previous one.
func (p *parser) clause(ts, previous tokens) (checks, tokens, bool) {
	body, check := p.modifiers(ts)
	for _, full := range completions(body, previous) {
		if all, ok := apply(p, p.checks, full); ok {
			for i := range all {
				all[i].For, all[i].MatchCase = check.For, check.MatchCase
			}
			p.lastClause = full
			return withClause(all, ts), full, true
		}
	}
	return nil, nil, false
}

// modifiers takes "for 5 seconds" and the like off the end of a clause.
func (p *parser) modifiers(ts tokens) (tokens, action.Check) {
	var c action.Check
	for len(ts) > 2 {
		n := len(ts)
		switch last := ts.last(); {
		case ts.hasLower("says", "reads") && !ts.hasQuote():
			return ts, c // The words may be the page's own.
		case last.isLower("again", "now", "anymore", "anywhere", "yet", "too", "successfully"):
			ts = ts[:n-1]
		case last.is("more", "longer") && ts[n-2].is("any"), last.is("well") && ts[n-2].is("as"), last.isLower("default") && ts[n-2].is("by"):
			ts = ts[:n-2]
		case n > 3 && ts[n-3:].startsWith([]string{"to", "the"}) && last.isLower("user", "employee", "customer", "visitor") && ts[n-4].is("shown", "displayed", "visible", "available", "presented", "appears", "appear"):
			ts = ts[:n-3]
		case last.kind == bracketed && slices.Contains([]string{"case-sensitive", "case sensitive", "exact case"}, last.text):
			ts, c.MatchCase = ts[:n-1], true
		case n > 3 && last.is("seconds", "second") && ts[n-3].is("for"):
			d, ok := duration(ts[n-2 : n-1])
			if !ok {
				return ts, c
			}
			ts, c.For = ts[:n-3], d
		default:
			return ts, c
		}
	}
	return ts, c
}

func one(c action.Check, ok bool) (checks, bool) { return checks{c}, ok }
