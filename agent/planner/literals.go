package planner

import (
	"regexp"
	"strings"
)

// Literal is a quoted text, a number or a placeholder in a claim. No model's word can stand in for one.
type Literal struct {
	Text   string
	Quoted bool
	// Denied says that its part of the claim has a word such as "not" or "gone", so it may be meant to be absent.
	Denied bool
}

// number takes in its sign, and the whole of a date or a code that it is part of.
const number = `(?:\B-|(?:[A-Za-z\d]+[-_])*[A-Za-z]*)\d+(?:[.,:/-]\d+)*`

var (
	literal = regexp.MustCompile(`"([^"]+)"|“([^”]+)”|„([^“”]+)[“”]|«\s*([^»]+?)\s*»|「([^」]+)」|` + "`([^`]+)`" +
		`|(?:^|[\s(])['‘]([^'’]+)['’](?:$|[\s.,;:)])|(<<[^<>]+>>|\{\{[^{}]+\}\})|(` + number + `)`)
	// A bound is compared with, and need not be shown. Nor need a place in a list.
	bound   = regexp.MustCompile(`(?i)\b(than|least|most|under|over|above|below|between|within|up to|exceeds?|\d+ and)\s*\p{Sc}?$`)
	ranking = regexp.MustCompile(`^(st|nd|rd|th)\b`)
	joint   = regexp.MustCompile(`(?i)[,;]|\b(and|but|while|und|aber|et|mais|pero)\b`)
	denial  = regexp.MustCompile(`(?i)n['’]t\b|(^|[^\pL])(not|no|never|none|nothing|nor|neither|without|gone|removed|deleted|disappears?|disappeared|` +
		`vanishe[sd]|hidden|absent|missing|cannot|nicht|kein\pL*|pas|aucun\pL*|sin|não|non|niet|geen|nie|ikke|inte|ei|не|нет)($|[^\pL])|ない|ません|不|没|않`)
	replacing = regexp.MustCompile(`(?i)\b(instead of|rather than|in place of|replaces?)\s*$`)
)

// Literals lists the literals of a claim.
func Literals(claim string) []Literal {
	matches := literal.FindAllStringSubmatchIndex(claim, -1)
	// A quotation's own "not" or "and" says nothing about the claim.
	bare := []byte(claim)
	for _, m := range matches {
		copy(bare[m[0]:m[1]], strings.Repeat(" ", m[1]-m[0]))
	}
	var literals []Literal
	for _, m := range matches {
		group := 1
		for m[2*group] < 0 {
			group++
		}
		isNumber := 2*group+2 == len(m)
		if isNumber && (bound.MatchString(claim[:m[0]]) || ranking.MatchString(claim[m[1]:])) {
			continue
		}
		start, end := 0, len(bare)
		for _, at := range joint.FindAllIndex(bare, -1) {
			// In `"A" and "B" are gone`, the part goes on to its verb.
			if at[1] <= m[0] && strings.TrimSpace(string(bare[at[1]:m[0]])) != "" || at[1] <= m[0] && !denial.Match(bare[start:at[0]]) {
				start = at[1]
			} else if at[0] >= m[1] && strings.TrimSpace(string(bare[m[1]:at[0]])) != "" || at[0] >= m[1] && strings.TrimSpace(string(bare[start:m[0]])) != "" {
				end = min(end, at[0])
			}
		}
		denied := denial.Match(bare[start:end]) || replacing.Match(bare[:m[0]])
		literals = append(literals, Literal{claim[m[2*group]:m[2*group+1]], !isNumber, denied})
	}
	return literals
}
