package secret

import (
	"html"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// reading is one way to understand the text at some place: a character, and where the next one starts.
type reading struct {
	char rune
	next int
}

// endOfText is the character that is read past the last one.
const endOfText = -1

// A reader reads the character at a place of the text.
type reader func(text string, at int) reading

// An escape reads the rest of an escape sequence whose first character has been read.
// It goes through a reader because its own characters may be escaped again, as with JSON inside a URL.
type escape func(read reader, text string, first reading) (reading, bool)

// maxLayers is enough for an address in an address in JSON in HTML.
const maxLayers = 4

// A layer reads text that has been escaped in some ways, one over the other. Inner adds one more to those.
type layer struct {
	read  reader
	inner []layer
}

// layers are all the ways to read escaped text, by the outermost escape.
var layers = layersOver(readPlain, maxLayers)

func layersOver(read reader, depth int) (all []layer) {
	if depth == 0 {
		return nil
	}
	for _, rest := range []escape{percentEscape, backslashEscape, entityEscape} {
		next := unescaping(rest, read)
		all = append(all, layer{next, layersOver(next, depth-1)})
	}
	return all
}

// escaping reports whether a character may stand for something other than itself.
func escaping(char rune) bool { return char == '%' || char == '+' || char == '\\' || char == '&' }

// appendReadings adds every way to read the text at a place. None is preferred: a secret may itself hold "%41".
func appendReadings(readings []reading, text string, at int) []reading {
	if at >= len(text) {
		return readings
	}
	if readings = append(readings, readPlain(text, at)); !escaping(rune(text[at])) {
		return readings
	}
	return appendUnescaped(readings, layers, text, at, mayNest(text, at))
}

func appendUnescaped(readings []reading, layers []layer, text string, at int, nested bool) []reading {
	for _, l := range layers {
		r := l.read(text, at)
		if !slices.Contains(readings, r) {
			readings = append(readings, r)
		}
		if escaping(r.char) && (nested || r.next > at+1) {
			readings = appendUnescaped(readings, l.inner, text, at, nested)
		}
	}
	return readings
}

// mayNest reports whether an escape may have another among its own characters.
func mayNest(text string, at int) bool {
	for _, char := range text[at+1 : min(at+longestEntity, len(text))] {
		if !inEntity(char) {
			return escaping(char)
		}
	}
	return false
}

func readPlain(text string, at int) reading {
	if at >= len(text) {
		return reading{endOfText, at}
	}
	char, size := utf8.DecodeRuneInString(text[at:])
	return reading{char, at + size}
}

func unescaping(rest escape, read reader) reader {
	return func(text string, at int) reading {
		first := read(text, at)
		if whole, ok := rest(read, text, first); ok {
			return whole
		}
		return first
	}
}

func percentEscape(read reader, text string, first reading) (reading, bool) {
	if first.char == '+' {
		return reading{' ', first.next}, true
	}
	var bytes [utf8.UTFMax]byte
	var invalid reading
	for n, mark := 0, first; n < len(bytes) && mark.char == '%'; n++ {
		b, ok := readHex(read, text, mark.next, 2)
		if !ok {
			break
		}
		bytes[n] = byte(b.char)
		if char, size := utf8.DecodeRune(bytes[:n+1]); size == n+1 && utf8.Valid(bytes[:size]) {
			return reading{char, b.next}, true
		}
		if n == 0 {
			invalid = reading{utf8.RuneError, b.next}
		}
		mark = read(text, b.next)
	}
	return invalid, invalid != reading{}
}

// backslashEscape reads the escapes of JSON, and those that JavaScript and Go's %q add.
func backslashEscape(read reader, text string, first reading) (reading, bool) {
	if first.char != '\\' {
		return first, false
	}
	kind := read(text, first.next)
	switch kind.char {
	case 'x':
		return readHex(read, text, kind.next, 2)
	case 'U':
		return readHex(read, text, kind.next, 8)
	case 'u':
		high, ok := readHex(read, text, kind.next, 4)
		if !ok || !utf16.IsSurrogate(high.char) {
			return high, ok
		}
		slash := read(text, high.next)
		u := read(text, slash.next)
		low, ok := readHex(read, text, u.next, 4)
		return reading{utf16.DecodeRune(high.char, low.char), low.next}, ok && slash.char == '\\' && u.char == 'u'
	}
	if i := strings.IndexRune(`"'\/abfnrtv`, kind.char); i >= 0 {
		return reading{rune("\"'\\/\a\b\f\n\r\t\v"[i]), kind.next}, true
	}
	return first, false
}

const longestEntity = len("&CounterClockwiseContourIntegral;")

func entityEscape(read reader, text string, first reading) (reading, bool) {
	if first.char != '&' {
		return first, false
	}
	entity := append(make([]byte, 0, longestEntity), '&')
	for r := read(text, first.next); len(entity) < longestEntity && inEntity(r.char); r = read(text, r.next) {
		if entity = append(entity, byte(r.char)); r.char == ';' {
			plain := html.UnescapeString(string(entity))
			char, size := utf8.DecodeRuneInString(plain)
			return reading{char, r.next}, size == len(plain)
		}
	}
	return first, false
}

func inEntity(char rune) bool {
	return char == '#' || char == ';' || char < utf8.RuneSelf && (unicode.IsLetter(char) || unicode.IsDigit(char))
}

// readHex reads a number of so many digits as a character.
func readHex(read reader, text string, at, digits int) (reading, bool) {
	number := reading{0, at}
	for range digits {
		r := read(text, number.next)
		digit := strings.IndexRune("0123456789abcdefABCDEF", r.char)
		if digit < 0 {
			return number, false
		}
		if digit >= 16 {
			digit -= 6
		}
		number = reading{number.char<<4 | rune(digit), r.next}
	}
	return number, number.char >= 0
}
