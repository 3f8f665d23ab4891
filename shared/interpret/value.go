package interpret

import (
	"regexp"
	"strings"
)

// value reads a text to enter. "A valid email", "Product name" and "300 chars" describe one, and are refused.
func value(ts tokens) (string, bool) {
	text, ok := wording(ts)
	if !ok || ts.last().kind == quoted {
		return text, ok
	}
	counted := len(ts) > 1 && ts[0].literal() && !ts[1:].has(func(t token) bool { return !t.lowerCase() })
	return text, !counted && !ts.last().is(fieldWords...)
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
	if len(ts) == 0 || len(ts) > 10 || opensDescription(ts) || ts.last().isLower(functionWords...) {
		return "", false
	}
	for i, t := range ts {
		joinsProse := t.isLower("and", "in", "as") && ts[i+1].lowerCase() || t.is(",") && ts.afterSeparator(i) != i
		if joinsProse || t.isNoValue() {
			return "", false
		}
	}
	return ts.String(), len(ts) == 1 || ts[0].capitalised() || ts[0].literal() || len(ts) == 2 && ts[1].hasPlaceholder()
}

func opensDescription(ts tokens) bool {
	first := ts[0]
	qualifies := len(ts) > 1 && (first.is("valid", "invalid", "incorrect", "wrong", "random", "any") || first.is("the", "a", "an") && ts[1].lowerCase())
	return qualifies || judgements[first.word] || first.isLower(vagueWords...) || first.isLower(functionWords...) ||
		len(ts) == 1 && first.is("today", "unchanged") ||
		first.isLower("new", "future", "past", "today", "tomorrow", "yesterday", "blank", "empty", "space", "null")
}

// isNoValue reports whether the token cannot be a part of an unquoted value.
func (t token) isNoValue() bool {
	aboutValues := t.isLower("characters", "digits", "spaces", "letters", "valid", "invalid", "e.g", "the", "them",
		"more", "less", "fewer", "higher", "lower", "greater", "initially")
	gap := (strings.HasPrefix(t.raw, "<") || strings.HasPrefix(t.raw, "[")) && !t.hasPlaceholder() || hasStandIn(t.raw) || strings.Contains(t.raw, "YYYY")
	return t.kind == quoted || t.kind == bracketed || t.is(":", ";") || t.hasStrayQuote() || aboutValues || gap ||
		t.isLower(clauseWords...) || proseWords[t.word] && t.lowerCase()
}

// firm reports whether unquoted words are so plainly a value that a different one contradicts them.
func firm(ts tokens) bool {
	if ts.last().kind == quoted || len(ts) == 1 && ts[0].literal() {
		return true
	}
	return len(ts) <= 4 && (ts[0].capitalised() || ts[0].literal()) && !ts[1:].hasLower(functionWords...) && !ts[1:].hasLower(fieldWords...)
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
