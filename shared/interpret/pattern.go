package interpret

import (
	"maps"
	"slices"
	"strings"
)

// A pattern is a line of elements:
//
//	click|tap     one of these words; "_" joins the words of a phrase
//	[on]          the same, or nothing
//	$shown        a set of words from the vocabulary
//	{name}        one or more tokens, which the rule's function may still refuse
//	@name:a|b     words whose choice the function wants to know
//	<is>          a form of "to be", with its modal verbs, adverbs and negation
//	<does>        the same before another verb, where it may be nothing
type element struct {
	name     string
	phrases  [][]string
	optional bool
	slot     bool
	verb     string
}

// rule turns the sentences that fit a pattern into something, unless its function refuses.
type rule[T any] struct {
	pattern []element
	build   func(*match) (T, bool)
}

// match is one way in which tokens fit a pattern.
type match struct {
	*parser
	slots map[string]tokens
	// not and plural come from the verb.
	not, plural bool
}

func newRule[T any](pattern string, build func(*match) (T, bool)) rule[T] {
	r := rule[T]{build: build}
	for text := range strings.FieldsSeq(pattern) {
		var e element
		if text[0] == '[' {
			e.optional, text = true, text[1:len(text)-1]
		}
		switch text[0] {
		case '{':
			e.name, e.slot = text[1:len(text)-1], true
		case '<':
			e.verb = text
		case '@':
			e.name, text, _ = strings.Cut(text[1:], ":")
			fallthrough
		default:
			e.phrases = phrases(text)
		}
		r.pattern = append(r.pattern, e)
	}
	return r
}

func phrases(alternatives string) [][]string {
	var all [][]string
	for alternative := range strings.SplitSeq(alternatives, "|") {
		if set, named := vocabulary[alternative]; named {
			all = append(all, phrases(set)...)
		} else {
			all = append(all, strings.Split(alternative, "_"))
		}
	}
	slices.SortStableFunc(all, func(a, b []string) int { return len(b) - len(a) })
	return all
}

// apply returns what the first rule that takes the tokens makes of them.
func apply[T any](p *parser, rules []rule[T], ts tokens) (result T, ok bool) {
	if len(ts) == 0 || len(ts) > maxTokens {
		return result, false
	}
	m := match{parser: p, slots: map[string]tokens{}}
	for _, r := range rules {
		if m.fit(r.pattern, ts, func() bool {
			whole := m
			whole.slots = maps.Clone(m.slots)
			result, ok = r.build(&whole)
			return ok
		}) {
			return result, true
		}
	}
	var none T
	return none, false
}

// fit calls done for each way in which the tokens fit the pattern, shortest slots first, until it returns true.
func (m *match) fit(pattern []element, ts tokens, done func() bool) bool {
	if m.fuel--; m.fuel < 0 {
		return false
	}
	if len(pattern) == 0 {
		return len(ts) == 0 && done()
	}
	e := pattern[0]
	take := func(n int) bool {
		if e.name != "" {
			m.slots[e.name] = ts[:n]
			defer delete(m.slots, e.name)
		}
		return m.fit(pattern[1:], ts[n:], done)
	}
	switch {
	case e.verb != "":
		defer func(not, plural bool) { m.not, m.plural = not, plural }(m.not, m.plural)
		for n := auxiliaries(ts); n >= 0; n-- {
			// In "Status is Available", the capital makes the word a value.
			named := n < len(ts) && ts[n].capitalised() && !pattern[1].slot && !pattern[1].optional
			if !named && m.readVerb(ts[:n], e.verb) && (n == len(ts) || !ts[n].is("not", "never")) && take(n) {
				return true
			}
		}
	case e.slot:
		first := 1
		if len(pattern) == 1 {
			first = max(len(ts), 1)
		}
		for n := first; n <= len(ts); n++ {
			if take(n) {
				return true
			}
		}
	default:
		for _, phrase := range e.phrases {
			if ts.startsWith(phrase) && take(len(phrase)) {
				return true
			}
		}
	}
	return e.optional && m.fit(pattern[1:], ts, done)
}

func (ts tokens) startsWith(phrase []string) bool {
	return len(ts) >= len(phrase) && slices.EqualFunc(ts[:len(phrase)], phrase, func(t token, word string) bool { return t.word == word })
}

var (
	copulas   = strings.Fields("is are be been am isn't aren't get gets remain remains stay stays become becomes")
	negations = strings.Fields("not never isn't aren't shouldn't doesn't don't won't mustn't longer cannot can't")
	modals    = strings.Fields("should must will shall does do has have can now still also both all then no again already immediately automatically successfully")
)

func auxiliaries(ts tokens) int {
	n := 0
	for n < len(ts) && !ts[n].capitalised() && (ts[n].is(copulas...) || ts[n].is(negations...) || ts[n].is(modals...)) {
		n++
	}
	return n
}

func (m *match) readVerb(ts tokens, kind string) bool {
	m.not, m.plural = false, false
	copula := false
	for i, t := range ts {
		if t.is("no") && (i+1 == len(ts) || !ts[i+1].is("longer")) || t.is("has", "have") && !ts[i:].has(func(t token) bool { return t.is("been") }) {
			return false
		}
		copula = copula || t.is(copulas...)
		m.not = m.not != t.is(negations...)
		m.plural = m.plural || t.is("are", "aren't", "both")
	}
	return copula == (kind == "<is>")
}

func (m *match) has(slot string) bool { return len(m.slots[slot]) > 0 }

// word returns the first word of a slot.
func (m *match) word(slot string) string {
	if !m.has(slot) {
		return ""
	}
	return m.slots[slot][0].word
}

// series reads "A, B and C", where each part reads by itself, or else the whole as one.
func series[T any](ts tokens, read func(tokens) ([]T, bool)) ([]T, bool) {
	failed := map[int]bool{}
	var from func(start int) ([]T, bool)
	from = func(start int) ([]T, bool) {
		if failed[start] || len(ts) > maxTokens {
			return nil, false
		}
		for i := start + 1; i < len(ts)-1; i++ {
			next := ts.afterSeparator(i)
			if next == i || next == len(ts) {
				continue
			}
			if first, ok := read(ts[start:i]); ok {
				if rest, ok := from(next); ok {
					return slices.Concat(first, rest), true
				}
			}
		}
		whole, ok := read(ts[start:])
		failed[start] = !ok
		return whole, ok
	}
	return from(0)
}

// afterSeparator skips a ",", "and" or ", and" at i. The comma of "May 17, 2031" is none.
func (ts tokens) afterSeparator(i int) int {
	if ts[i].is(",") && !(i+1 < len(ts) && isNumber(ts[i-1].word) && isNumber(ts[i+1].word) && len(ts[i+1].word) == 4 && len(ts[i-1].word) <= 2) {
		i++
	}
	if i < len(ts) && ts[i].isLower("and") {
		i++
	}
	return i
}

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }
