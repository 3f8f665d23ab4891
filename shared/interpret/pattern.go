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
	name string
	// phrases are kept by their first word.
	phrases  map[string][][]string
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
	whole tokens
	// slots is a stack: the latest of a name counts.
	slots []slot
	// not, plural and modal come from the verb. Modal says that a word such as "should" stands before it.
	not, plural, modal bool
}

type slot struct {
	name   string
	tokens tokens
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
			e.phrases = map[string][][]string{}
			for _, phrase := range phrases(text) {
				e.phrases[phrase[0]] = append(e.phrases[phrase[0]], phrase)
			}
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

// ruleSet is rules in the order in which they are tried, with an index that rules most of them out at a glance.
type ruleSet[T any] struct {
	rules []rule[T]
	// offers marks, for a word, the required elements that it can start: a bit for each element, by rule.
	offers map[string][]offer
	// needs has, for each rule, the bits of all its required elements.
	needs []uint16
}

type offer struct {
	rule int
	bit  uint16
}

const maxRules = 112

func newRuleSet[T any](groups ...[]rule[T]) *ruleSet[T] {
	set := &ruleSet[T]{rules: slices.Concat(groups...), offers: map[string][]offer{}}
	set.needs = make([]uint16, len(set.rules))
	for i, r := range set.rules {
		for j, e := range r.pattern {
			starts := slices.Collect(maps.Keys(e.phrases))
			if e.verb == "<is>" {
				starts = copulas
			}
			if e.optional {
				continue
			}
			for _, word := range starts {
				set.needs[i] |= 1 << j
				set.offers[word] = append(set.offers[word], offer{i, 1 << j})
			}
		}
	}
	return set
}

// apply returns what the first rule that takes the tokens makes of them.
func apply[T any](p *parser, set *ruleSet[T], ts tokens) (result T, ok bool) {
	if len(ts) == 0 || len(ts) > maxTokens || *p.fuel < 0 {
		return result, false
	}
	*p.fuel -= len(ts)
	var offered [maxRules]uint16
	for _, t := range ts {
		for _, o := range set.offers[t.word] {
			offered[o.rule] |= o.bit
		}
	}
	m := &match{parser: p, whole: ts}
	for i, r := range set.rules {
		if offered[i] == set.needs[i] && m.fit(r.pattern, ts, func() bool {
			// A rule's function may set slots of its own, which the next try must not see.
			taken := len(m.slots)
			result, ok = r.build(m)
			m.slots = m.slots[:taken]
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
	if *m.fuel--; *m.fuel < 0 {
		return false
	}
	if len(pattern) == 0 {
		return len(ts) == 0 && done()
	}
	e := &pattern[0]
	take := func(n int) bool {
		taken := len(m.slots)
		if e.name != "" {
			m.set(e.name, ts[:n])
		}
		fits := m.fit(pattern[1:], ts[n:], done)
		m.slots = m.slots[:taken]
		return fits
	}
	switch {
	case e.verb != "":
		defer func(not, plural, modal bool) { m.not, m.plural, m.modal = not, plural, modal }(m.not, m.plural, m.modal)
		for n := auxiliaries(ts); n >= 0; n-- {
			// In "Status is Available", the capital makes the word a value.
			named := n < len(ts) && ts[n].capitalised() && !pattern[1].slot && !pattern[1].optional
			if !named && m.readVerb(ts[:n], e.verb) && (n == len(ts) || !ts[n].isLower("not", "never")) && take(n) {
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
	// "From Date", "To Date" and "My orders" are names.
	case len(ts) > 0 && ts[0].raw != "From" && ts[0].raw != "To" && (e.name != "article" || !ts[0].is("my", "your") || m.acting && ts[0].lowerCase()):
		for _, phrase := range e.phrases[ts[0].word] {
			// In "Router shows Up", the capital makes the last word a value.
			if ts.startsWith(phrase) && (m.acting || ts[len(phrase)-1].raw != "Up") && take(len(phrase)) {
				return true
			}
		}
	}
	return e.optional && m.fit(pattern[1:], ts, done)
}

func (ts tokens) startsWith(phrase []string) bool {
	return len(ts) >= len(phrase) && slices.EqualFunc(ts[:len(phrase)], phrase, func(t token, word string) bool { return t.word == word })
}

func (m *match) set(name string, ts tokens) {
	if m.slots == nil {
		m.slots = make([]slot, 0, 4)
	}
	m.slots = append(m.slots, slot{name, ts})
}

// slot returns the tokens that an element took, or none.
func (m *match) slot(name string) tokens {
	for i := len(m.slots) - 1; i >= 0; i-- {
		if m.slots[i].name == name {
			return m.slots[i].tokens
		}
	}
	return nil
}

func (m *match) has(slot string) bool { return len(m.slot(slot)) > 0 }

// word returns the first word of a slot.
func (m *match) word(slot string) string {
	if !m.has(slot) {
		return ""
	}
	return m.slot(slot)[0].word
}
