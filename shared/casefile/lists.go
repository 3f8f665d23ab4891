package casefile

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// item is one entry of a list in a cell, without its number or bullet.
type item struct {
	// number is 0 if the entry had none.
	number int
	text   string
}

var (
	// A digit after the mark makes it a version, an amount or a time.
	numberMark = regexp.MustCompile(`^\s*(?:(?i:step)\s*#?(\d{1,4})\s*[.):–—-]?|\(?(\d{1,4})\)|(\d{1,4}) ?[.:])(?:\s+|$|([^\d\s]))|^\s*(\d{1,2}) ?-\s*(\p{Lu}|(?:click|enter|select|open)\b)`)
	inlineMark = regexp.MustCompile(`[\s.;,]\s*((?:(?i:step)\s*)?(\d{1,3})[.):-])`)
	// beforeValue ends in a word after which "2." is a value and a full stop.
	beforeValue = regexp.MustCompile(`(?i)\b(to|of|is|be|as|than|by|step|page|enter|type|select)$|[=:]$`)
	bullet      = regexp.MustCompile(`^\s*(?:[-*+–]\s+|[•·▪●]\s*)`)
	keyedLine   = regexp.MustCompile(`^[^:]{1,40}:\s|\|`)
	quotation   = regexp.MustCompile("\"[^\"\n]*\"|“[^“”\n]*”|`[^`\n]*`|\\B'[^'\n]*'\\B|\\([^()\n]*\\)")
	bar         = regexp.MustCompile(`\s\|\s`)
	arrow       = regexp.MustCompile(`\s*(?:→|➔|➡|\s-+>\s|\s=>\s)\s*`)
	// commandWord tells "Open the menu → Click Save" from the path in "Go to Admin → Users".
	commandWord = regexp.MustCompile(`^(?:\p{Ll}|(?:Click|Enter|Select|Choose|Open|Go|Navigate|Press|Type|Verify|Check|Observe|Fill|Tap|Hover|Scroll)\s)`)
	sentenceEnd = regexp.MustCompile(`(?:[\p{Ll}\p{N}\x00>]{3}|\s\p{N}+)[.!](\s+)[\p{Lu}\x00]`)
)

// cutNumber splits "2. Save" into 2 and "Save".
func cutNumber(line string) (number int, rest string, ok bool) {
	first, _ := utf8.DecodeRuneInString(line[indent(line):])
	if !strings.ContainsRune("0123456789(sS", first) {
		return 0, line, false
	}
	m := numberMark.FindStringSubmatch(line)
	if m == nil {
		return 0, line, false
	}
	number, _ = strconv.Atoi(m[1] + m[2] + m[3] + m[5])
	return number, line[len(m[0])-len(m[4]+m[6]):], true
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func nonBlankLines(text string) []string {
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		if strings.TrimSpace(line) != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// splitList reads a numbered list, a bulleted one, or one entry a line.
func splitList(text string) []item {
	lines := nonBlankLines(text)
	numbers := make([]int, len(lines)+1)
	numbered := false
	for i, line := range lines {
		var ok bool
		numbers[i], _, ok = cutNumber(line)
		numbered = numbered || ok
	}
	var items []item
	nested, nestedIndent := 0, 0
	for i, line := range lines {
		number, rest, marked := cutNumber(line)
		if marked && len(items) > 0 && items[len(items)-1].number > 0 && number == nested+1 && indent(line) > nestedIndent {
			nested, nestedIndent, marked = number, indent(line)-1, false
		} else if marked {
			nested, nestedIndent = 0, 0
		}
		switch {
		case marked && numbers[i+1] == number+1:
			items = append(items, item{number, rest})
		case marked:
			items = append(items, splitInline(number, rest)...)
		case len(items) > 0 && continues(items[len(items)-1], line, numbered):
			items[len(items)-1].text = joinLine(items[len(items)-1].text, line)
		case len(lines) == 1 && !bulleted(line):
			items = append(items, item{text: strings.TrimSpace(line)})
		default:
			items = append(items, item{text: bullet.ReplaceAllString(strings.TrimSpace(line), "")})
		}
	}
	return items
}

// bulleted does not take the first word of "+ is enabled" or "* marks the field" for a bullet.
func bulleted(text string) bool {
	return bullet.MatchString(text) && (strings.Contains(text, "\n") || !strings.ContainsAny(strings.TrimSpace(text)[:1], "+*"))
}

// continues reports whether an unnumbered line belongs to the entry before it.
func continues(last item, line string, numbered bool) bool {
	if numbered {
		return last.number > 0
	}
	firstLine, _, _ := strings.Cut(last.text, "\n")
	if strings.HasSuffix(firstLine, ":") {
		return firstLine == last.text || bullet.MatchString(line) || keyedLine.MatchString(line)
	}
	wrapped := startsWith(line, unicode.IsLower) && startsWith(last.text, unicode.IsUpper) && !strings.HasSuffix(last.text, ".")
	wrapped = wrapped && !commandLine.MatchString(line) || indent(line) == 1 && !bullet.MatchString(line)
	inQuotes := strings.Count(last.text, `"`)%2 == 1 && strings.Count(line, `"`)%2 == 1
	return wrapped || inQuotes || indent(line) > 1 && bullet.MatchString(line)
}

// joinLine undoes wrapping, but keeps the lines of an inner list or table.
func joinLine(text, line string) string {
	line = strings.TrimSpace(line)
	_, _, numbered := cutNumber(line)
	if numbered || strings.HasSuffix(text, ":") || bullet.MatchString(line) || keyedLine.MatchString(line) {
		return text + "\n" + line
	}
	return strings.TrimSpace(text + " " + line)
}

// splitInline reads "Open the cart 2. Pay 3. Leave", the rest of a line that began with a number.
func splitInline(number int, rest string) []item {
	const longestWord = 12
	var items []item
	start := 0
	for _, m := range inlineMark.FindAllStringSubmatchIndex(maskQuotes(rest), -1) {
		before := strings.TrimRight(rest[start:m[2]], " \t;,|")
		after := rest[m[3]:]
		startsEntry := strings.HasPrefix(after, " ") || startsWith(after, unicode.IsLetter)
		if startsEntry && rest[m[4]:m[5]] == strconv.Itoa(number+1) && before != "" && !beforeValue.MatchString(before[max(len(before)-longestWord, 0):]) {
			items = append(items, item{number, strings.TrimSpace(before)})
			number, start = number+1, m[3]
		}
	}
	return append(items, item{number, strings.TrimSpace(rest[start:])})
}

// splitSteps also reads steps on one line, between bars or arrows.
func splitSteps(text string) []item {
	items := splitList(text)
	if len(items) != 1 || items[0].number > 0 || strings.Contains(text, "\n") {
		return items
	}
	text, items = items[0].text, nil
	for _, part := range splitOutsideQuotes(text, bar) {
		start := 0
		for _, m := range arrow.FindAllStringIndex(maskQuotes(part), -1) {
			if commandWord.MatchString(part[m[1]:]) {
				items = append(items, item{text: part[start:m[0]]})
				start = m[1]
			}
		}
		items = append(items, item{text: part[start:]})
	}
	return items
}

// splitSentences gives the entries of a list, cut at the ends of sentences.
func splitSentences(text string) []string {
	var sentences []string
	for _, entry := range splitList(text) {
		for _, line := range nonBlankLines(entry.text) {
			_, line, _ = cutNumber(bullet.ReplaceAllString(line, ""))
			start := 0
			for _, m := range sentenceEnd.FindAllStringSubmatchIndex(maskQuotes(line), -1) {
				sentences = append(sentences, line[start:m[2]])
				start = m[3]
			}
			sentences = append(sentences, line[start:])
		}
	}
	return sentences
}

// unnumbered drops the marks of a list, or a lone number that is the step's position. "404: Not found" stays whole.
func unnumbered(text string, position int) string {
	if bulleted(text) {
		return joinItems(splitList(text))
	}
	number, rest, ok := cutNumber(text)
	if !ok || rest == "" {
		return text
	}
	if items := splitList(text); len(items) > 1 || number == 1 || number == position {
		return joinItems(items)
	}
	return text
}

func joinItems(items []item) string {
	texts := make([]string, len(items))
	for i, entry := range items {
		texts[i] = entry.text
	}
	return joinLines(texts...)
}

// joinLines joins the texts that are not empty.
func joinLines(texts ...string) string {
	var out strings.Builder
	for _, text := range texts {
		if text != "" && out.Len() > 0 {
			out.WriteByte('\n')
		}
		out.WriteString(text)
	}
	return out.String()
}

// maskQuotes blanks out what is quoted or in brackets, and keeps every offset.
func maskQuotes(text string) string {
	return quotation.ReplaceAllStringFunc(text, func(s string) string { return strings.Repeat("\x00", len(s)) })
}

func splitOutsideQuotes(text string, separator *regexp.Regexp) []string {
	var parts []string
	start := 0
	for _, m := range separator.FindAllStringIndex(maskQuotes(text), -1) {
		parts = append(parts, text[start:m[0]])
		start = m[1]
	}
	return append(parts, text[start:])
}

func startsWith(text string, is func(rune) bool) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(text))
	return is(first)
}
