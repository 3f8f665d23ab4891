package interpret

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"testhand/shared/testcase"
)

type tokenKind int

const (
	plain tokenKind = iota
	quoted
	bracketed
	punctuation
)

type token struct {
	kind tokenKind
	// raw is the token as written, and text is that without its quotes or brackets.
	raw, text string
	// word is what the grammar compares: lower case, with a typo mended. Only plain words and punctuation have one.
	word string
	// tight says that no space comes before it.
	tight       bool
	placeholder bool
	// supplied says that the grammar put it in.
	supplied bool
}

type tokens []token

const (
	maxTokens = 120
	// longestQuotation, in bytes, bounds the search for a closing mark.
	longestQuotation = 20_000
)

var closers = map[rune]string{'"': `"”`, '\'': `'’`, '“': `”"`, '‘': `’'`, '`': "`", '«': "»", '„': `“”"`, '”': `”`, '(': ")"}

func tokenize(line string) tokens {
	shape := blankPlaceholders(line)
	ts := make(tokens, 0, min(strings.Count(line, " ")+2, maxTokens))
	for at, tight := 0, false; at < len(shape); {
		r, size := utf8.DecodeRuneInString(shape[at:])
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) {
			at, tight = at+size, false
			continue
		}
		t := token{tight: tight}
		end := at + size
		if inner, outer := closing(shape[:min(len(shape), at+longestQuotation)], at+size, closers[r]); outer > 0 {
			t.kind, t.text, end = quoted, line[at+size:inner], outer
			if r == '(' {
				t.kind = bracketed
			}
		} else if strings.ContainsRune(",;:.", r) && endsWord(shape, at+size) {
			t.kind, t.word = punctuation, string(r)
		} else {
			end = wordEnd(shape, at)
			t.word = mend(line[at:end], len(ts) == 0)
		}
		if t.raw = line[at:end]; t.kind == plain || t.kind == punctuation {
			t.text = t.raw
		}
		t.placeholder = shape[at:end] != t.raw
		ts, at, tight = append(ts, t), end, true
	}
	return ts
}

// blankPlaceholders hides placeholders while a line is cut, because they may hold spaces and quotes.
func blankPlaceholders(line string) string {
	if !mayHavePlaceholder(line) {
		return line
	}
	var blanked strings.Builder
	for _, part := range testcase.Split(line) {
		if part.Placeholder != nil {
			part.Raw = strings.Repeat("x", len(part.Raw))
		}
		blanked.WriteString(part.Raw)
	}
	return blanked.String()
}

func mayHavePlaceholder(text string) bool {
	return strings.Contains(text, "<<") || strings.Contains(text, "{{")
}

// words makes the tokens that a rule supplies where the tester left them out.
func words(all ...string) tokens {
	ts := make(tokens, len(all))
	for i, word := range all {
		ts[i] = token{raw: word, text: word, word: word, supplied: true}
	}
	return ts
}

// closing finds the mark that ends a quotation: one that no letter follows.
func closing(text string, from int, marks string) (inner, outer int) {
	for at := from; marks != ""; {
		i := strings.IndexAny(text[at:], marks)
		if i < 0 {
			break
		}
		_, size := utf8.DecodeRuneInString(text[at+i:])
		inner, at = at+i, at+i+size
		if next, _ := utf8.DecodeRuneInString(text[at:]); !unicode.IsLetter(next) && !unicode.IsDigit(next) {
			return inner, at
		}
		if text[inner-1] == ' ' {
			break // Another quotation opens, so this one was never closed.
		}
	}
	return 0, 0
}

func endsWord(text string, at int) bool {
	r, _ := utf8.DecodeRuneInString(text[at:])
	return at == len(text) || unicode.IsSpace(r) || r == '"' || r == '“'
}

func wordEnd(text string, from int) int {
	for i, r := range text[from:] {
		if at := from + i; i > 0 && (unicode.IsSpace(r) || strings.ContainsRune(",;:.", r) && endsWord(text, at+1) && text[at-1] != '.') {
			return at
		}
	}
	return len(text)
}

func (t token) is(words ...string) bool { return t.word != "" && slices.Contains(words, t.word) }

// isLower reports whether the token is one of the words and written in lower case, as no name would be.
func (t token) isLower(words ...string) bool { return t.is(words...) && !t.capitalised() }

func (t token) capitalised() bool {
	r, _ := utf8.DecodeRuneInString(t.raw)
	return t.kind == plain && unicode.IsLetter(r) && !unicode.IsLower(r)
}

// lowerCase reports whether the token is an ordinary word, and so no name or value.
func (t token) lowerCase() bool {
	r, _ := utf8.DecodeRuneInString(t.raw)
	return t.kind == plain && unicode.IsLower(r) && !t.literal()
}

func (t token) hasPlaceholder() bool { return t.placeholder }

// literal reports whether the token can only be meant as it stands.
func (t token) literal() bool {
	return t.kind == quoted || t.hasPlaceholder() || t.kind == plain && strings.ContainsAny(t.raw, "0123456789@")
}

// String returns the tokens as they were written.
func (ts tokens) String() string {
	var text strings.Builder
	for i, t := range ts {
		if i > 0 && !t.tight {
			text.WriteByte(' ')
		}
		text.WriteString(t.raw)
	}
	return text.String()
}

func (ts tokens) last() token { return ts[len(ts)-1] }

func (ts tokens) has(test func(token) bool) bool { return slices.ContainsFunc(ts, test) }

func (ts tokens) hasWord(words ...string) bool {
	return ts.has(func(t token) bool { return t.is(words...) })
}

func (ts tokens) hasLower(words ...string) bool {
	return ts.has(func(t token) bool { return t.isLower(words...) })
}

func (ts tokens) hasQuote() bool { return ts.has(func(t token) bool { return t.kind == quoted }) }

func (ts tokens) isQuote() bool { return len(ts) == 1 && ts[0].kind == quoted }

// trim drops the given words from both ends.
func (ts tokens) trim(words ...string) tokens {
	for len(ts) > 0 && ts[0].is(words...) {
		ts = ts[1:]
	}
	for len(ts) > 0 && ts.last().is(words...) {
		ts = ts[:len(ts)-1]
	}
	return ts
}

func (ts tokens) withoutStop() tokens { return ts.trim(".", ",", ":") }
