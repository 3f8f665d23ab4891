package casefile

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
)

// caseHeading matches "TC-1 :: Title", "TC01 — Title", "[C12] Title" and "Test Case 3: Title".
var caseHeading = regexp.MustCompile(`^(?:(?i:test\s*case|test|case|scenario)\s*(?i:id)?\s*[:#]?\s*)??` +
	`(?:\[(` + idPattern + `)\]\s*[:–—-]?|(` + idPattern + `)(?:\s*(?:::?|[–—]|\s-\s|\.\s)|$)|((?i:TC)[\w.-]*\d)\s)\s*(.*)$`)

const idPattern = `(?:\p{L}[\p{L}\p{N}_.~-]*|(?i:TC) )?\p{N}[\p{L}\p{N}_.~-]*?`

// splitHeading cuts a case's ID, if it has one, from its title.
func splitHeading(heading string) (id, title string) {
	m := caseHeading.FindStringSubmatch(heading)
	if m == nil {
		return "", heading
	}
	return m[1] + m[2] + m[3], m[4]
}

// cutBanner separates a table's steps from the rows after them that introduce the next table.
func (l *layout) cutBanner(body []row) (steps, banner []row) {
	end := len(body)
	if l.namesCases() { // Only a lone cell among the steps, after a gap, could be mistaken here.
		if end > 1 && len(body[end-1].filled()) == 1 && body[end-1].number > body[end-2].number+1 && l.value(body[end-1], roleAction) != "" {
			end--
		}
		return body[:end], body[end:]
	}
	for ; end > 0; end-- {
		last := body[end-1]
		number := l.value(last, roleStepNumber)
		id, title := splitHeading(last.filled()[0])
		named := exactRole(last.filled()[0]) != roleUnknown || id != "" && title != "" && !startsWith(id, unicode.IsDigit)
		if !named && (number == "" || counter.MatchString(number)) {
			break
		}
	}
	return body[:end], body[end:]
}

// bannerDraft starts a case from the rows above a table of steps: labels with values beside them, or a heading.
func bannerDraft(s sheet, l *layout, banner []row, headerRow int) *draft {
	d := &draft{source: s.source.At(headerRow), dialect: l.dialect, stepsApart: l.has(roleStepNumber)}
	var heading string
	for _, above := range banner {
		cells := above.filled()
		for i := 0; i < len(cells); i++ {
			name, value, _ := strings.Cut(cells[i], ":")
			r := labelRole(name)
			if r != roleUnknown && value == "" && i+1 < len(cells) && exactRole(cells[i+1]) == roleUnknown {
				i++
				value = cells[i]
			}
			if id, _ := splitHeading(cells[i]); r != roleUnknown {
				d.add(r, name, strings.TrimSpace(value))
			} else if len(cells[i]) > len("►") && (heading == "" || id != "" && !startsWith(id, unicode.IsDigit)) {
				heading, d.source.Row = cells[i], above.number
			}
		}
	}
	if id, title := splitHeading(heading); d.cells[roleTitle] == "" && d.cells[roleDescription] == "" {
		d.cells[roleID], d.cells[roleTitle] = cmp.Or(d.cells[roleID], id), cmp.Or(title, s.source.Sheet)
	}
	return d
}
