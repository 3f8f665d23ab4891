package secret

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// shortestPiece is the length from which a piece of a secret is hidden among other words. A shorter one must stand alone.
const shortestPiece = 3

// Across returns a Redact for texts that are quoted one by one from a page. Where the page has spread a secret
// over several in a row, it hides each piece too.
func (r *Redactor) Across(texts iter.Seq[string]) func(string) string {
	pieces := r.pieces(texts)
	if len(pieces) == 0 {
		return r.Redact
	}
	long := NewRedactor(slices.DeleteFunc(slices.Clone(pieces), func(v Value) bool { return len(v.Reveal()) < shortestPiece })...)
	return func(text string) string {
		for _, piece := range pieces {
			if piece.Reveal() == strings.TrimSpace(text) {
				return piece.placeholder
			}
			text = strings.ReplaceAll(text, `"`+piece.Reveal()+`"`, `"`+piece.placeholder+`"`)
		}
		return long.Redact(r.Redact(text))
	}
}

func (r *Redactor) pieces(texts iter.Seq[string]) (pieces []Value) {
	r.mu.RLock()
	none := len(r.values) == 0
	r.mu.RUnlock()
	if none {
		return nil
	}
	var joined strings.Builder
	var ends []int
	for text := range texts {
		joined.WriteString(text)
		ends = append(ends, joined.Len())
	}
	page := joined.String()
	for _, s := range r.find(page) {
		at, _ := slices.BinarySearch(ends, s.start+1)
		if ends[at] >= s.end || utf8.RuneCountInString(page[s.start:s.end]) < shortestSplit {
			continue
		}
		for from := s.start; from < s.end; from, at = ends[at], at+1 {
			if piece := strings.TrimSpace(page[from:min(ends[at], s.end)]); piece != "" {
				pieces = append(pieces, New(s.placeholder, piece))
			}
		}
	}
	return pieces
}
