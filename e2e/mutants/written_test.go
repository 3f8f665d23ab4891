//go:build linux

package mutants

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// mutant is a false expectation for the last step of a scene, and the true one that it came from.
type mutant struct {
	*scene
	kind, truth, falsehood string
	// written says that the case's author wrote the truth. Otherwise it was read off the page.
	written bool
	// pointer, if set, lets the scripted model check the same thing, with wrong as its value.
	pointer *pointer
	wrong   string
}

// mutator makes the mutants of one scene.
type mutator struct {
	*scene
	random  *rand.Rand
	mutants []mutant
	// doubtful counts the changes that may have left the expectation true.
	doubtful int
}

type flip struct {
	kind string
	from *regexp.Regexp
	to   string
}

func flipsOf(kind string, pairs ...string) (flips []flip) {
	for pair := range slices.Chunk(pairs, 2) {
		flips = append(flips, flip{kind, regexp.MustCompile(`\b` + pair[0] + `\b`), pair[1]})
	}
	return flips
}

var (
	// affirmations and opposites turn a clause into one that cannot hold along with it.
	affirmations = flipsOf("negation", `(is|are) (?:not|no longer) (\w+)`, "$1 $2", `should not`, "should", `no longer (shows|has)`, "still $1",
		`(?:[Nn]o) (error|message)`, "the $1", `be gone`, "be displayed")
	opposites = slices.Concat(
		flipsOf("negation", `(is|are) (?:still )?(displayed|shown|visible|listed|selected|downloaded|masked|empty)`, "$1 not $2",
			`should (be|see)`, "should not $1", `(appear|show|contain|open|close|say|read)s`, "does not $1", `ends with`, "does not end with",
			`I see`, "I do not see", `is (_+)`, "is not $1"),
		flipsOf("state", `(checked|ticked)`, "un$1", `un(checked|ticked)`, "$1", `enabled`, "disabled", `disabled`, "enabled",
			`is on$`, "is off", `is off$`, "is on", `expanded`, "collapsed", `collapsed`, "expanded"),
		flipsOf("order", `ascending`, "descending", `descending`, "ascending", `(is|listed) above`, "$1 below", `(is|listed) below`, "$1 above",
			`the first row`, "the last row", `[Tt]he last row`, "the first row"))

	quotation = regexp.MustCompile(`"[^"]+"|\B'[^']+'\B|<<[^>]+>>`)
	joint     = regexp.MustCompile(`[,;.] | and | but |\n|$`)
	denial    = regexp.MustCompile(`(?i)\b(not|no|nothing|nobody|none|never|gone|without|disappears?)\b|n't`)
	choice    = regexp.MustCompile(`(?i)\b(or|if|unless|than|least|most)\b`)
	partial   = regexp.MustCompile(`(?i)\b(contain|start|end|includ|begin)`)
	shownOnly = regexp.MustCompile(`^_+ (is|should) (not|no longer) (be )?(displayed|shown|visible)$`)
	// A thing has one value or count, so any other is false.
	amount = regexp.MustCompile(`\b(?:is|has|are|reads|badge shows) (\p{Sc}?\d+(?:\.\d+)?)(?: |$)`)
	name   = regexp.MustCompile(`(?:^|\b(?:shows|is|lists) )(\p{Lu}\p{Ll}+(?: \pL+){0,3}?|\d+ \pL+(?: left)?)(?: (?:is|are) (?:displayed|shown|listed)|$)`)
	// What a step looks at is the scope of its expected result.
	looking = regexp.MustCompile(`(?i)^(check|look|inspect|read|verify|observe|compare)\b`)
)

// plain reports whether the step's expected result is about all of a page that has come to rest.
func (m *mutator) plain() bool {
	return !m.restless && !looking.MatchString(m.Steps[len(m.Steps)-1].Action)
}

// written mutates each clause of the step's own expected result.
func (m *mutator) written(expected string) {
	masked := quotation.ReplaceAllStringFunc(expected, func(q string) string { return strings.Repeat("_", len(q)) })
	if choice.MatchString(masked) {
		m.doubtful++
		return
	}
	start := 0
	for _, end := range joint.FindAllStringIndex(masked, -1) {
		from, clause := start, masked[start:end[0]]
		start = end[1]
		put := func(kind string, at []int, with string) {
			falsehood := expected[:from+at[0]] + with + expected[from+at[1]:]
			m.mutants = append(m.mutants, mutant{scene: m.scene, kind: kind, truth: expected, falsehood: falsehood, written: true})
		}
		m.clause(expected[from:end[0]], clause, put)
	}
}

// clause mutates one clause. Masked is the same with its quotations blanked out.
func (m *mutator) clause(text, masked string, put func(kind string, at []int, with string)) {
	flips, denied := opposites, denial.MatchString(masked)
	if denied {
		flips = affirmations
	}
	for _, f := range flips {
		if at := f.from.FindStringSubmatchIndex(masked); at != nil {
			put(f.kind, at, string(f.from.ExpandString(nil, f.to, text, at)))
		}
	}
	if shownOnly.MatchString(masked) && m.plain() {
		for _, c := range oneOf(m.random, "shown after all", m.Lines) {
			put(c.kind, quotation.FindStringIndex(text), `"`+c.value+`"`)
		}
	}
	if denied {
		return
	}
	if at := amount.FindStringSubmatchIndex(masked); at != nil {
		for _, c := range nearly(m.random, text[at[2]:at[3]]) {
			put(c.kind, at[2:], c.value)
		}
	} else if at := name.FindStringSubmatchIndex(masked); at != nil {
		value := text[at[2]:at[3]]
		for _, c := range m.nowhere(value, nearly(m.random, value)) {
			if c.kind == "word" || c.kind == "number" {
				put("unquoted "+c.kind, at[2:], c.value)
			}
		}
	}
	for _, at := range quotation.FindAllStringIndex(text, -1) {
		value := text[at[0]+1 : at[1]-1]
		if strings.Contains(value, "<") {
			continue
		}
		for _, c := range m.nowhere(value, m.otherTexts(value)) {
			if partial.MatchString(masked) && strings.Contains(strings.ToLower(m.URL+m.Text), strings.ToLower(c.value)) {
				m.doubtful++
			} else {
				put(c.kind, at, `"`+c.value+`"`)
			}
		}
	}
}

// otherTexts lists what might be taken for a text that is shown.
func (m *mutator) otherTexts(text string) []change {
	return slices.Concat(nearly(m.random, text),
		oneOf(m.random, "step before", outside(m.seen, m.before.Lines)), oneOf(m.random, "hidden text", outside(m.seen, m.Hidden)))
}

// nowhere keeps the changes that the page never showed, provided that the reader did find the true text.
func (m *mutator) nowhere(truth string, changes []change) []change {
	if m.Virtual {
		m.doubtful += len(changes)
		return nil
	}
	// The page's text runs the captions of adjacent buttons together, and its lines do not.
	lines := wordsOf(strings.Join(m.Lines, "\n"))
	kept := slices.DeleteFunc(slices.Clone(changes), func(c change) bool { return lines.have(c.value) })
	m.doubtful += len(changes) - len(kept)
	return m.notIn(m.seen, truth, kept)
}

func (m *mutator) notIn(scope words, truth string, changes []change) []change {
	kept := slices.DeleteFunc(slices.Clone(changes), func(c change) bool { return !scope.have(truth) || scope.have(c.value) })
	m.doubtful += len(changes) - len(kept)
	return kept
}
