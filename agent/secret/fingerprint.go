package secret

import (
	"encoding/base64"
	"html"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// Fingerprint lets a page find a secret in its own text without being told the secret:
// a length and a rolling hash, over UTF-16 in lower case and without white space.
type Fingerprint [2]int32

const fingerprintBase = 0x01000193

// Fingerprints covers the spellings in which an app may show the secret.
func (v Value) Fingerprints() []Fingerprint {
	if v.Empty() {
		return nil
	}
	plain := v.Reveal()
	query, quoted := url.QueryEscape(plain), strconv.Quote(plain)
	var prints []Fingerprint
	for _, spelling := range append([]string{
		plain, query, strings.ReplaceAll(query, "+", "%20"), url.PathEscape(plain), quoted[1 : len(quoted)-1],
		html.EscapeString(plain), strings.ReplaceAll(html.EscapeString(plain), "&#34;", "&quot;"),
		base64.RawStdEncoding.EncodeToString([]byte(plain)),
	}, insideBase64(plain)...) {
		var next Fingerprint
		for _, unit := range utf16.Encode([]rune(strings.ToLower(strings.Join(strings.Fields(spelling), "")))) {
			next = Fingerprint{next[0] + 1, next[1]*fingerprintBase + int32(unit)}
		}
		if next[0] > 0 && !slices.Contains(prints, next) {
			prints = append(prints, next)
		}
	}
	return prints
}

// insideBase64 returns the digits that come from the secret alone when it is encoded among other text, as after a user name.
func insideBase64(plain string) (spellings []string) {
	for before := 0; before < 3 && len(plain) >= shortestSplit; before++ {
		digits := base64.RawStdEncoding.EncodeToString(append(make([]byte, before), plain...))
		spellings = append(spellings, digits[(8*before+5)/6:8*(before+len(plain))/6])
	}
	return spellings
}
