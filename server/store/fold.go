package store

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// fold drops what spellings of a text differ in: letter case and width, in any script.
func fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(text)
	}
	// Turkish İ folds to an i with a second dot.
	return strings.ReplaceAll(cases.Fold().String(norm.NFKC.String(text)), "i\u0307", "i")
}

// sortable spells a text so that its bytes sort as people would: TC-9 before TC-10, and a folder's own before the next.
func sortable(text string) string {
	const digits, width = "0123456789", 10
	var out strings.Builder
	for text = strings.ReplaceAll(fold(text), "/", "\x01"); ; {
		start := strings.IndexAny(text, digits)
		if start < 0 {
			return out.String() + text
		}
		rest := strings.TrimLeft(text[start:], digits)
		number := text[start : len(text)-len(rest)]
		out.WriteString(text[:start] + strings.Repeat("0", max(width-len(number), 0)) + number)
		text = rest
	}
}

// distinctWords returns each word of some texts once, folded. Steps repeat themselves, so that is far less to search.
func distinctWords(texts []string) string {
	seen := make(map[string]struct{}, 100)
	var words []string
	for _, text := range texts {
		for word := range strings.FieldsSeq(text) {
			if _, repeated := seen[word]; !repeated {
				words, seen[word] = append(words, fold(word)), struct{}{}
			}
		}
	}
	return strings.Join(words, " ")
}
