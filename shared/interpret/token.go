package interpret

import (
	"regexp"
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
	tight bool
}

type tokens []token

const maxTokens = 120

var (
	closers   = map[rune]string{'"': `"”`, '\'': `'’`, '“': `”"`, '‘': `’'`, '`': "`", '«': "»", '„': `“”"`, '”': `”`, '(': ")"}
	numbering = regexp.MustCompile(`(?i)^\s*(?:(?:step\s*)?\d{1,2}\s*[.):]\s+|\d{1,2}[.)](\pL)|[-*•]\s+)`)
)

// sentences cuts text at line ends, semicolons and full stops. A full stop stays with its sentence.
func sentences(text string) []tokens {
	var all []tokens
	for line := range strings.Lines(text) {
		ts := tokenize(numbering.ReplaceAllString(line, "$1"))
		start := 0
		for i, t := range ts {
			last := i+1 == len(ts)
			if last || t.word == ";" || t.word == "." && ts[i+1].opensSentence() && !isAbbreviation(ts[max(i-1, 0)].word) {
				if sentence := ts[start : i+1].trim(";"); len(sentence.withoutStop()) > 0 {
					all = append(all, sentence)
				}
				start = i + 1
			}
		}
	}
	if len(all) == 1 && slices.Contains([]string{"n/a", "na", "none", "-"}, strings.ToLower(all[0].withoutStop().String())) {
		return nil
	}
	return all
}

func (t token) opensSentence() bool { return t.kind == quoted || t.capitalised() || t.hasPlaceholder() }

func isAbbreviation(word string) bool {
	return slices.Contains([]string{"e.g", "i.e", "mr", "mrs", "ms", "dr", "st", "no", "vs"}, word)
}

func tokenize(line string) tokens {
	// Placeholders may hold spaces and quotes, so they are blanked out while the line is cut.
	var blanked strings.Builder
	for _, part := range testcase.Split(line) {
		if part.Placeholder != nil {
			part.Raw = strings.Repeat("x", len(part.Raw))
		}
		blanked.WriteString(part.Raw)
	}
	shape := blanked.String()
	var ts tokens
	for at, tight := 0, false; at < len(shape); {
		r, size := utf8.DecodeRuneInString(shape[at:])
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) {
			at, tight = at+size, false
			continue
		}
		t := token{tight: tight}
		end := at + size
		if inner, outer := closing(shape, at+size, closers[r]); outer > 0 {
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
		ts, at, tight = append(ts, t), end, true
	}
	return ts
}

// closing finds the mark that ends a quotation: one that no letter follows.
func closing(text string, from int, marks string) (inner, outer int) {
	for i, r := range text[from:] {
		end := from + i + utf8.RuneLen(r)
		if next, _ := utf8.DecodeRuneInString(text[min(end, len(text)):]); strings.ContainsRune(marks, r) && !unicode.IsLetter(next) && !unicode.IsDigit(next) {
			return from + i, end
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

// mendable are the grammar's words that are recognised with one slip of the fingers.
var mendable = strings.Fields(`click select enter field button dropdown checkbox displayed visible message should
	appears disappear disappears navigate redirected enabled disabled contains heading verify password column`)

// lookalikes are real words that are one slip from a mendable one.
var lookalikes = strings.Fields(`filed fields buttons messages headings columns appear contain enable disable display
	displays checkboxes dropdowns passwords entry center entree navigates enters clicks selects redirect`)

// mend returns a word in lower case. Names are capitalised, so only a first word or a lower-case one is mended.
func mend(raw string, first bool) string {
	word := strings.ReplaceAll(strings.ToLower(raw), "’", "'")
	if len(word) < 4 || !first && word != raw || slices.Contains(mendable, word) || slices.Contains(lookalikes, word) {
		return word
	}
	for _, known := range mendable {
		if word[0] == known[0] && oneSlip(word, known) {
			return known
		}
	}
	return word
}

// oneSlip allows a dropped, doubled or swapped letter. A wrong letter too often makes another word.
func oneSlip(typed, known string) bool {
	if string(slices.Compact([]byte(typed))) == string(slices.Compact([]byte(known))) {
		return true
	}
	for i := 1; i < len(known); i++ {
		if typed == known[:i]+known[i+1:] && i < len(known)-1 || i > 1 && typed == known[:i-1]+known[i:i+1]+known[i-1:i]+known[i+1:] {
			return true
		}
	}
	return false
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

func (t token) hasPlaceholder() bool {
	return strings.ContainsAny(t.raw, "<{") && len(testcase.Placeholders(t.raw)) > 0
}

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
