package interpret

import (
	"regexp"
	"slices"
	"strings"
)

var (
	numbering = regexp.MustCompile(`(?i)^\s*(?:(?:step\s*)?\d{1,2}\s*[.):]\s+|\d{1,2}[.)](\pL)|[-*•]\s+)`)
	// quotingLine is a line of text. A quotation that opens after a space takes its line breaks with it, if it plainly closes.
	quotingLine = regexp.MustCompile(`(?:[^\n"]*"[^\n"]*")*[^\n"]* "[^\s"][^\n"]*\n[^"]*[^\s"]"(?:[ .,;][^\n]*)?(?:\n|$)|[^\n]+`)
)

// sentences cuts text at line ends, semicolons and full stops. A full stop stays with its sentence.
func sentences(text string) []tokens {
	var all []tokens
	introduced := false
	for _, written := range lines(text) {
		ts := tokenize(numbering.ReplaceAllString(written, "$1"))
		// What follows a line such as "None of these is shown:" depends on it.
		if introduced {
			if last := &all[len(all)-1]; len(ts) > 0 && last.last().is(":") {
				*last = append(*last, ts...)
			} else if len(ts) > 0 {
				*last = append(append(*last, token{kind: punctuation, raw: ";", text: ";", word: ";", tight: true}), ts...)
			}
			continue
		}
		start := 0
		for i, t := range ts {
			last := i+1 == len(ts)
			if last || t.word == ";" || t.word == "." && (ts[i+1:].opensSentence() || i > 0 && len(ts[i-1].word) > 5 && len(ts) > i+2 && isNumber(ts[i+1].word)) && !isAbbreviation(ts[max(i-1, 0)].word) {
				if sentence := ts[start : i+1].trim(";"); len(sentence.withoutStop()) > 0 {
					all = append(all, sentence)
				}
				start = i + 1
			}
		}
		introduced = len(ts) > 0 && len(all) > 0 && ts.last().is(":") && all[len(all)-1].last().is(":")
	}
	if len(all) == 1 && slices.Contains([]string{"n/a", "na", "none", "-"}, strings.ToLower(all[0].withoutStop().String())) {
		return nil
	}
	return all
}

// opensSentence reports whether the words after a full stop start anew. Without a capital, they need a verb of their own.
func (ts tokens) opensSentence() bool {
	t := ts[0]
	goesOn := !t.lowerCase() && !strings.ContainsAny(t.raw, "-_") || t.is(clauseWords...) || t.is(functionWords...) && !t.is("the") || t.isVerbOfChecks()
	return t.kind == quoted || t.capitalised() || t.hasPlaceholder() || !goesOn && (t.is(verbs...) || ts[:min(len(ts), 4)].has(token.isVerbOfChecks))
}

func isAbbreviation(word string) bool {
	return slices.Contains([]string{"e.g", "i.e", "mr", "mrs", "ms", "dr", "st", "no", "vs", "etc", "ex", "approx", "inc", "ltd", "max", "min"}, word)
}

func lines(text string) []string {
	if !strings.Contains(text, "\n") {
		return []string{text}
	}
	return quotingLine.FindAllString(text, -1)
}
