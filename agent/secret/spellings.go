package secret

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// A spelling is the characters that a secret may appear as, once escapes are read.
type spelling []unit

// A unit is one character of a spelling.
type unit struct {
	kind unitKind
	// char is the folded letter, or the base64 digit.
	char rune
	// known are the bits of a base64 digit that come from the secret, and not from its neighbours.
	known rune
	// mayWrap lets white space come before it.
	mayWrap bool
}

type unitKind int

const (
	letter      unitKind = iota // in either case
	whiteSpace                  // a run of any length
	base64Digit                 // in the standard or the URL alphabet
)

func (u unit) accepts(char rune) bool {
	switch u.kind {
	case whiteSpace:
		return unicode.IsSpace(char)
	case base64Digit:
		digit := base64Value(char)
		return digit >= 0 && digit&u.known == u.char
	default:
		return fold(char) == u.char
	}
}

// wideChars lists the characters beyond ASCII that a letter accepts.
func (u unit) wideChars() []rune {
	chars := []rune{'İ', 'ı', u.char}
	for char := unicode.SimpleFold(u.char); char != u.char; char = unicode.SimpleFold(char) {
		chars = append(chars, char)
	}
	return slices.DeleteFunc(chars, func(char rune) bool { return char < utf8.RuneSelf || !u.accepts(char) })
}

// fold goes by way of upper case, which also joins the Turkish i's and the Greek sigmas.
func fold(char rune) rune { return unicode.ToLower(unicode.ToUpper(char)) }

func base64Value(char rune) rune {
	switch {
	case 'A' <= char && char <= 'Z':
		return char - 'A'
	case 'a' <= char && char <= 'z':
		return char - 'a' + 26
	case '0' <= char && char <= '9':
		return char - '0' + 52
	case char == '+' || char == '-':
		return 62
	case char == '/' || char == '_':
		return 63
	}
	return -1
}

// shortestSplit is the length from which a secret is found in pieces. A shorter one is often there by chance.
const shortestSplit = 6

// spellingsOf lists a secret's spellings, each once.
func spellingsOf(secret string) []spelling {
	var all []spelling
	add := func(s spelling) {
		for i := range s {
			s[i].mayWrap = utf8.RuneCountInString(secret) >= shortestSplit && s[i].kind != whiteSpace || s[i].kind == base64Digit
		}
		if len(s) > 0 && !slices.ContainsFunc(all, func(other spelling) bool { return slices.Equal(s, other) }) {
			all = append(all, s)
		}
	}
	if strings.TrimSpace(secret) != secret {
		add(letters(secret))
	}
	add(words(secret))
	// CSS text-transform may change more than the case: ß becomes SS, and Greek loses its accents.
	for _, transform := range []cases.Caser{
		cases.Upper(language.Und), cases.Upper(language.Greek), cases.Lower(language.Und), cases.Title(language.Und),
	} {
		add(words(transform.String(secret)))
	}
	for before := range 3 {
		add(base64Digits([]byte(secret), before))
		add(base64Digits(latin1(secret), before))
	}
	return all
}

func letters(text string) spelling {
	var s spelling
	for _, char := range text {
		s = append(s, unit{kind: letter, char: fold(char)})
	}
	return s
}

// words spells text as a page may render it, with its white space trimmed and collapsed.
func words(text string) spelling {
	var s spelling
	for word := range strings.FieldsSeq(text) {
		if len(s) > 0 {
			s = append(s, unit{kind: whiteSpace})
		}
		s = append(s, letters(word)...)
	}
	return s
}

// base64Digits spells data as it is encoded after so many other bytes of a group of three.
func base64Digits(data []byte, before int) spelling {
	var s spelling
	for i := range 8 * len(data) {
		place := (8*before + i) % 6
		if i == 0 || place == 0 {
			s = append(s, unit{kind: base64Digit})
		}
		digit, bit := &s[len(s)-1], rune(data[i/8]>>(7-i%8)&1)
		digit.known |= 1 << (5 - place)
		digit.char |= bit << (5 - place)
	}
	return s
}

// latin1 returns the bytes that JavaScript's btoa encodes, or none if it would refuse the text.
func latin1(text string) []byte {
	var data []byte
	for _, char := range text {
		if char > unicode.MaxLatin1 {
			return nil
		}
		data = append(data, byte(char))
	}
	return data
}
