package interpret

import (
	"regexp"
	"strings"
)

// value reads a text to enter. "A valid email" and "Product name" describe one, and are refused.
func value(ts tokens) (string, bool) {
	text, ok := wording(ts)
	return text, ok && (!ts.last().is(fieldWords...) || ts.last().literal())
}

// wording reads a text that may be meant as it stands.
func wording(ts tokens) (string, bool) {
	if len(ts) > 1 && ts.last().kind == quoted {
		if lead := ts[:len(ts)-1].trimArticle().trim(":"); len(lead) == 1 && lead[0].is("text", "value", "word", "number", "date", "words", "keyword") {
			ts = ts[len(ts)-1:]
		}
	}
	if ts.isQuote() {
		return ts[0].text, true
	}
	if len(ts) == 0 || len(ts) > 10 || ts[0].isLower(vagueWords...) || ts[0].isLower(functionWords...) || ts[0].isLower("new", "it", "them", "more", "less") ||
		ts.last().isLower(functionWords...) {
		return "", false
	}
	for i, t := range ts {
		if t.kind == quoted || t.kind == bracketed || t.isLower(clauseWords...) || t.is(",") && i > 0 && ts.afterSeparator(i) != i || t.is(":", ";") ||
			t.isLower("characters", "digits", "spaces", "letters", "valid", "invalid", "e.g", "the") || strings.HasPrefix(t.raw, "<") && !t.hasPlaceholder() {
			return "", false
		}
	}
	return ts.String(), len(ts) == 1 || ts[0].capitalised() || ts.has(token.literal)
}

// firm reports whether unquoted words are so plainly a value that a different one contradicts them.
func firm(ts tokens) bool {
	if ts.last().kind == quoted || len(ts) == 1 && ts[0].literal() {
		return true
	}
	return len(ts) <= 4 && (ts[0].capitalised() || ts[0].literal()) && !ts[1:].has(func(t token) bool { return t.isLower(functionWords...) || t.isLower(fieldWords...) })
}

var addressShape = regexp.MustCompile(`(?i)^([a-z][a-z0-9+.-]*:[^\s]|/|<<|\{\{|www\.|localhost\b|[a-z0-9-]+(\.[a-z0-9-]+)+(:\d+)?/|[a-z0-9.-]+\.(com|org|net|io|test)$)`)

// address reads a URL or a path.
func address(ts tokens) (string, bool) {
	if len(ts) != 1 || ts[0].kind == punctuation {
		return "", false
	}
	text := strings.TrimSpace(ts[0].text)
	if strings.HasPrefix(text, "<http") {
		text = strings.Trim(text, "<>")
	}
	return text, addressShape.MatchString(text) && (ts[0].hasPlaceholder() || !strings.Contains(text, " "))
}

// chord reads a key or a combination. Unless sure is set, a name that could be a button's caption is refused.
func chord(ts tokens, sure bool) (string, bool) {
	text := ts.String()
	if ts.isQuote() {
		text = ts[0].text
	}
	parts := strings.Split(strings.ToLower(text), "+")
	for i, part := range parts {
		part = strings.TrimSpace(part)
		switch last := i == len(parts)-1; {
		case !last:
			parts[i] = modifierKeys[part]
		case keyNames[part] != "":
			parts[i] = keyNames[part]
		case !sure && len(parts) == 1:
			return "", false
		case len(part) == 1:
			parts[i] = part
		default:
			parts[i] = captionKeys[part]
		}
		if parts[i] == "" {
			return "", false
		}
	}
	return strings.Join(parts, "+"), true
}

// duration reads "5 seconds" from a number, or "5s".
func duration(ts tokens) (string, bool) {
	if len(ts) != 1 {
		return "", false
	}
	digits := strings.TrimSuffix(ts[0].word, "s")
	n, ok := number(token{word: digits, raw: digits})
	return n + "s", ok && len(n) <= 3
}
