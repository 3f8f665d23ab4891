package interpret

import (
	"regexp"
	"slices"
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

// typedValue is value, where the sentence leaves no doubt that the words are the text itself.
func typedValue(ts tokens) (string, bool) {
	if text, ok := value(ts); ok || !isPlainText(ts) {
		return text, ok
	}
	return ts.String(), true
}

// aboutText are words with which testers say what sort of text they mean.
var aboutText = wordSet(`too very long short empty blank only just special numeric alphanumeric letter character digit word words space
	uppercase lowercase upper lower case format maximum minimum max min limit weak strong bad good sample dummy fake test old current
	criteria keyword amount price type code twice focus asterisks placeholder left leave default above below here previous future past today tomorrow yesterday`)

// isPlainText reports whether a few words without a capital are a text, as "weekly shop" is, and describe none.
func isPlainText(ts tokens) bool {
	describing := func(t token) bool {
		return !t.isContentWord() || t.isNoValue() || t.isNoun() || aboutText[t.word] || judgements[t.word] || t.is(fieldWords...) || t.is(vagueWords...) ||
			selectors[t.word] && !t.is("new") || strings.HasSuffix(t.word, "ed") || t.is(looks...)
	}
	return len(ts) > 0 && len(ts) <= longestLabel && !ts.has(describing) && !ts.last().is("new")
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
	if isTitle(ts) {
		return ts.String(), true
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
	aboutValues := t.isLower("characters", "digits", "spaces", "letters", "valid", "invalid", "e.g", "the", "them", "me", "myself",
		"more", "less", "fewer", "higher", "lower", "greater", "initially")
	gap := (strings.HasPrefix(t.raw, "<") || strings.HasPrefix(t.raw, "[")) && !t.hasPlaceholder() || hasStandIn(t.raw) || strings.Contains(t.raw, "YYYY")
	return t.kind == quoted || t.kind == bracketed || t.is(":", ";") || t.hasStrayQuote() || aboutValues || gap ||
		t.isLower(clauseWords...) || proseWords[t.word] && t.lowerCase()
}

// isCode reports whether a word without a capital is joined as a name is, and as "read-only" and "up-to-date" are not.
func isCode(t token) bool {
	prefix, _, joined := strings.Cut(strings.NewReplacer("_", "-", ".", "-", "/", "-").Replace(t.word), "-")
	english := slices.Contains([]string{"non", "pre", "auto", "re", "un", "up", "out", "read", "well", "case", "self", "user", "full", "pop", "n"}, prefix) ||
		t.isInflected() && !strings.HasSuffix(t.word, "s") || strings.HasSuffix(t.word, "ble") || strings.HasSuffix(t.word, "ive")
	return t.lowerCase() && joined && !english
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
