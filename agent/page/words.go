package page

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// word is a run of letters and digits, a number, or one sign.
type word struct {
	key      string
	from, to int
	line     int
	sign     bool
}

// among reports whether the word is one of the signs.
func (w word) among(signs string) bool { return w.sign && strings.ContainsAny(w.key, signs) }

func isWordRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) && r != '\ufe0f'
}

// standsAlone reports whether r belongs to a script that puts no spaces between words.
func standsAlone(r rune) bool {
	return r > 0xdff && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

var signKeys = map[rune]string{
	'“': `"`, '”': `"`, '„': `"`, '«': `"`, '»': `"`, '‘': `"`, '’': `"`, '\'': `"`, '`': `"`,
	'–': "-", '—': "-", '−': "-", '‑': "-", '✖': "×", '✕': "×", '✗': "×", '…': ".",
}

func splitWords(text string) []word {
	words := make([]word, 0, len(text)/6)
	line := 0
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		from := at
		at += size
		switch {
		case r == '\n':
			line++
		case unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == '\ufe0f':
		case !isWordRune(r):
			key, known := signKeys[r]
			if !known {
				key = text[from:at]
			}
			words = append(words, word{key, from, at, line, true})
		default:
			at = wordEnd(text, from)
			words = append(words, word{wordKey(text[from:at]), from, at, line, false})
		}
	}
	return words
}

func wordEnd(text string, from int) int {
	at := from
	for at < len(text) {
		r, size := utf8.DecodeRuneInString(text[at:])
		inNumber := (r == '.' || r == ',') && at > from && isDigit(text[at-1]) && at+1 < len(text) && isDigit(text[at+1])
		if standsAlone(r) {
			return max(at, from+size)
		}
		if !isWordRune(r) && !inNumber && r != '\u00ad' {
			break
		}
		at += size
	}
	return at
}

func wordKey(text string) string {
	key := strings.ToLower(text)
	if !norm.NFKC.IsNormalString(key) || strings.Contains(key, "\u00ad") {
		key = strings.ReplaceAll(norm.NFKC.String(key), "\u00ad", "")
	}
	if isDigit(key[0]) && strings.ContainsAny(key, ".,") {
		return numberKey(key)
	}
	return key
}

// numberKey spells 1,200.00 and 1200 alike. Three decimals could be thousands, so they stay as they are.
func numberKey(number string) string {
	whole, fraction, _ := strings.Cut(number, ".")
	groups := strings.Split(whole, ",")
	for i, group := range groups {
		if strings.Trim(group, "0123456789") != "" || i > 0 && len(group) != 3 || i == 0 && len(groups) > 1 && len(group) > 3 {
			return number
		}
	}
	if fraction == "00" {
		return strings.Join(groups, "")
	}
	return strings.TrimSuffix(strings.Join(groups, "")+"."+fraction, ".")
}

// needleOf splits a wanted text. A full stop at its end is the writer's, and need not be on the page.
func needleOf(text string) []word {
	words := splitWords(text)
	for len(words) > 1 && words[len(words)-1].among(".!:") {
		words = words[:len(words)-1]
	}
	return words
}

// span is the words from index start up to end.
type span struct{ start, end int }

// occurrences finds needle in words, and never in the middle of "non-stop", "9:30" or "-5".
func occurrences(words, needle []word) []span {
	var found []span
	if len(needle) == 0 {
		return nil
	}
next:
	for start := 0; start+len(needle) <= len(words); start++ {
		for i, wanted := range needle {
			if words[start+i].key != wanted.key {
				continue next
			}
		}
		if end := start + len(needle); !continues(words, start, -1) && !continues(words, end-1, 1) {
			found = append(found, span{start, end})
		}
	}
	return found
}

// continues reports whether the word at edge is joined to more in the given direction.
func continues(words []word, edge, direction int) bool {
	touching := func(i int) bool {
		j := i + direction
		return j >= 0 && j < len(words) && words[min(i, j)].to == words[max(i, j)].from
	}
	if words[edge].sign && !isCurrency(words[edge].key) || !touching(edge) || !words[edge+direction].sign {
		return false
	}
	joint, number := words[edge+direction].key, isDigit(words[edge].key[0]) || words[edge].sign
	if !touching(edge+direction) || words[edge+2*direction].sign {
		return direction < 0 && number && (joint == "-" || joint == ".")
	}
	beyond := isDigit(words[edge+2*direction].key[0])
	switch joint {
	case "-":
		// "1001" is how people say "ORD-1001".
		return direction > 0 || beyond || !number || len(words[edge].key) < 3
	case ":", "/":
		return number && beyond
	}
	return joint == "@" || joint == "_" || joint == "." && !number
}

func isCurrency(sign string) bool {
	r, _ := utf8.DecodeRuneInString(sign)
	return unicode.Is(unicode.Sc, r)
}

// negated reports whether the words just before a match deny it, as in "Not saved" and "could not be saved".
func negated(words []word, at span) bool {
	for i := at.start - 1; i >= 0 && i >= at.start-4 && words[i].line == words[at.start].line; i-- {
		switch words[i].key {
		case "not", "no", "never", "cannot", "unable", "failed", "without", "nothing", "nobody":
			return words[i].key != "no" || !isDigit(words[at.start].key[0])
		case "t":
			return i > 0 && words[i-1].key == `"`
		case "be", "been", "yet", "to", "longer", "was", "is", "currently", "fully":
		default:
			return false
		}
	}
	return false
}

// deniedEarlier reports whether a denial stands further back in a match's clause, as in "No changes were saved".
// It may as well be about other words, so it leaves the match in doubt.
func deniedEarlier(words []word, at span) bool {
	for i := at.start - 1; i >= 0 && words[i].line == words[at.start].line; i-- {
		switch words[i].key {
		case "not", "no", "none", "never", "cannot", "unable", "failed", "nothing", "nobody", "neither":
			return true
		case "t":
			if i > 0 && words[i-1].key == `"` {
				return true
			}
		case "and", "but":
			return false
		}
		if words[i].sign && (words[i].key != `"` || i+1 == at.start) {
			return false
		}
	}
	return false
}

// answeredNo reports whether a match is only the question of "Paid: no".
func answeredNo(words []word, at span) bool {
	rest := words[at.end:]
	return len(rest) >= 2 && rest[0].among(":?") && rest[1].line == rest[0].line &&
		(rest[1].key == "no" || rest[1].key == "false")
}

// onlyTheWhole reports whether a match claims of all what its line says of some: "5 tasks done" in "2 of 5 tasks done".
func onlyTheWhole(words []word, at span) bool {
	if at.start == 0 || at.end-at.start < 2 {
		return false
	}
	joint, first, last := words[at.start-1], words[at.start], words[at.end-1].key
	state := strings.HasSuffix(last, "ed") || slices.Contains([]string{"done", "complete", "left", "remaining", "unread", "free"}, last)
	return state && isDigit(first.key[0]) && joint.line == first.line && (joint.key == "of" || joint.key == "/")
}

// hasQualifier reports whether a sign next to a match makes it another value: "A" in "A-", and "5" in "<5".
func hasQualifier(words []word, at span) bool {
	touch := func(i int) bool { return i > 0 && i < len(words) && words[i-1].to == words[i].from }
	if touch(at.end) && qualifiesLast(words[at.end-1], words[at.end]) && (!touch(at.end+1) || words[at.end+1].sign) {
		return true
	}
	opensLine := at.start == 1 || at.start > 1 && words[at.start-2].line != words[at.start].line
	return at.start > 0 && words[at.start-1].line == words[at.start].line && words[at.start-1].among("<>≤≥~≈") &&
		qualifiesNext(words[at.start-1], words[at.start]) && (touch(at.start) || opensLine)
}

// splitsNumber reports whether a match ends at a space that may only group a number's digits: "800" in "4 800".
func splitsNumber(words []word, at span) bool {
	digits := func(w word) bool { return strings.Trim(w.key, "0123456789") == "" }
	grouped := func(i int) bool {
		if i <= 0 || i >= len(words) {
			return false
		}
		head, tail := words[i-1], words[i]
		group, _, _ := strings.Cut(strings.ReplaceAll(tail.key, ",", "."), ".")
		return head.line == tail.line && digits(head) && len(head.key) <= 3 && len(group) == 3 && digits(word{key: group})
	}
	return grouped(at.start) || grouped(at.end)
}

// withoutSigns drops the signs at both ends, except those that belong to a value.
func withoutSigns(words []word) []word {
	spare := func(w word) bool { return w.sign && w.key != "%" && !isCurrency(w.key) }
	for len(words) > 1 && spare(words[0]) && !qualifiesNext(words[0], words[1]) {
		words = words[1:]
	}
	for n := len(words); n > 1 && spare(words[n-1]) && !qualifiesLast(words[n-2], words[n-1]); n-- {
		words = words[:n-1]
	}
	return words
}

// qualifiesNext reports whether a sign changes the word after it, as in "-5", ".5" and "< 5".
func qualifiesNext(sign, next word) bool {
	touching, number := sign.to == next.from, isDigit(next.key[0])
	return touching && (sign.key == "-" || sign.key == "." && number) || sign.among("-<>≤≥~≈") && (number || isCurrency(next.key))
}

// qualifiesLast reports whether a sign changes the word before it, as in "99+", "A-" and "C#".
func qualifiesLast(last, sign word) bool {
	return sign.key == "+" || last.to == sign.from && !last.sign && (sign.key == "-" || sign.key == "#")
}

func sameWords(a, b []word) bool {
	a, b = withoutSigns(a), withoutSigns(b)
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if a[i].key != b[i].key {
			return false
		}
	}
	return true
}

// SameText reports whether a person would read two texts as the same. A bare number equals itself with a currency.
func SameText(shown, wanted string) bool {
	have, want := withoutSigns(splitWords(shown)), withoutSigns(splitWords(wanted))
	if len(want) == 1 && len(have) == 2 && isDigit(want[0].key[0]) {
		if isCurrency(have[0].key) {
			have = have[1:]
		} else if isCurrency(have[1].key) {
			have = have[:1]
		}
	}
	return sameWords(have, want)
}

// Says reports whether text holds the wanted words, whole and not denied.
func Says(text, wanted string) bool {
	words := splitWords(text)
	for _, at := range occurrences(words, needleOf(wanted)) {
		if !negated(words, at) {
			return true
		}
	}
	return false
}

// hasWhole reports whether raw text holds part with nothing joined to it: "id=1" is not in "id=12", nor "30" in "30.5".
func hasWhole(text, part string) bool {
	inside := func(i int) bool { return i >= 0 && i < len(text) }
	alphanumeric := func(i int) bool { return inside(i) && (text[i] >= utf8.RuneSelf || isWordRune(rune(text[i]))) }
	joined := func(edge, direction int) bool {
		next, beyond := edge+direction, edge+2*direction
		decimal := isDigit(text[edge]) && inside(beyond) && text[next] == '.' && isDigit(text[beyond])
		return decimal || alphanumeric(edge) && alphanumeric(next)
	}
	for from := 0; part != ""; from++ {
		at := strings.Index(text[from:], part)
		if at < 0 {
			break
		}
		if from += at; !joined(from, -1) && !joined(from+len(part)-1, 1) {
			return true
		}
	}
	return false
}
