package secret

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"
)

// span is a stretch of text, and the placeholder that stands for it.
type span struct {
	start, end  int
	placeholder string
}

type needle struct {
	spelling    spelling
	placeholder string
}

// finder finds spellings in text, however their characters are escaped.
type finder struct {
	// needles are listed by each byte that their first character may start with.
	needles [256][]*needle
	// opens says which two bytes may start a match. It keeps nearly all text off the slow path.
	opens [256][256]bool
}

func (f *finder) add(s spelling, placeholder string) {
	if len(s) == 0 {
		return
	}
	var seconds [256]bool
	for b := range rune(len(seconds)) {
		seconds[b] = len(s) == 1 || b >= utf8.RuneSelf || s[1].accepts(b) || escaping(b) || s[1].mayWrap && unicode.IsSpace(b)
	}
	firsts := s[0].wideChars()
	for char := range rune(utf8.RuneSelf) {
		if s[0].accepts(char) {
			firsts = append(firsts, char)
		}
	}
	n := &needle{s, placeholder}
	for _, char := range firsts {
		first := firstByte(char)
		if !slices.Contains(f.needles[first], n) {
			f.needles[first] = append(f.needles[first], n)
		}
		for second, ok := range seconds {
			f.opens[first][second] = f.opens[first][second] || ok
		}
	}
	for first := range f.opens {
		// Any byte beyond ASCII may be invalid, and so read as the replacement character.
		if escaping(rune(first)) || first >= utf8.RuneSelf && s[0].accepts(utf8.RuneError) {
			for second := range f.opens[first] {
				f.opens[first][second] = true
			}
		}
	}
}

func firstByte(char rune) byte {
	var bytes [utf8.UTFMax]byte
	utf8.EncodeRune(bytes[:], char)
	return bytes[0]
}

// find lists all matches, overlapping ones too, by their start and then the longest first.
func (f *finder) find(text string) []span {
	var spans []span
	var buffer [4]reading
	for at := f.nextOpening(text, 0); at < len(text); at = f.nextOpening(text, readPlain(text, at).next) {
		for _, first := range appendReadings(buffer[:0], text, at) {
			for _, n := range f.needles[firstByte(first.char)] {
				if !n.spelling[0].accepts(first.char) {
					continue
				}
				if end, ok := follow(n.spelling[1:], text, first.next); ok {
					spans = append(spans, span{at, end, n.placeholder})
				}
			}
		}
	}
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	return spans
}

func (f *finder) nextOpening(text string, at int) int {
	for ; at+1 < len(text); at++ {
		if f.opens[text[at]][text[at+1]] {
			break
		}
	}
	return at
}

// maxGap bounds the white space at a place where a spelling is wrapped.
const maxGap = 80

// follow returns the furthest end of a spelling that starts at a place.
// It follows all readings side by side, so no text makes it backtrack.
func follow(s spelling, text string, start int) (int, bool) {
	var buffers [2][4]int
	var readings [4]reading
	places, reached := append(buffers[0][:0], start), buffers[1][:0]
	for _, u := range s {
		for i := 0; i < len(places); i++ {
			for _, r := range appendReadings(readings[:0], text, places[i]) {
				if u.mayWrap && unicode.IsSpace(r.char) && len(places) < maxGap && !slices.Contains(places, r.next) {
					places = append(places, r.next)
				}
				if !u.accepts(r.char) {
					continue
				}
				var added bool
				if reached, added = insert(reached, r.next); added && u.kind == whiteSpace {
					places = append(places, r.next)
				}
			}
		}
		if len(reached) == 0 {
			return 0, false
		}
		places, reached = reached, places[:0]
	}
	return slices.Max(places), true
}

func insert(sorted []int, n int) ([]int, bool) {
	i, found := slices.BinarySearch(sorted, n)
	if found {
		return sorted, false
	}
	return slices.Insert(sorted, i, n), true
}
