package casefile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// exactMark is the first line of a Markdown export.
const exactMark = "<!-- Testhand export: read exactly as written -->"

var (
	headingLine  = regexp.MustCompile(`^(#{1,6})\s+(.*?)(?:\s+#+)?$`)
	ruleLine     = regexp.MustCompile(`^\s*([-*_=─━]\s*){3,}$`)
	htmlComment  = regexp.MustCompile(`(?ms)^<!--.*?-->`)
	frontMatter  = regexp.MustCompile(`(?s)^---\n(.*?)\n---\n`)
	bugHeading   = regexp.MustCompile(`(?i)^(bug|defect)[\s#_-]*\d|\b(bugs|defects) found$|^known (bugs|defects|issues)$`)
	lettersFirst = regexp.MustCompile(`^\p{L}.*\d`)
)

// markdownReader reads cases that are tables, headings with labelled parts, or both.
type markdownReader struct {
	*reader
	dialect *dialect
	labels  labelReader
	// level is that of the current draft's heading, or 0 if it has none yet.
	level int
}

func (r *reader) readMarkdown(text string) error {
	if strings.Count(text, "\n") > maxRows {
		return tooMany(r.source, maxRows, "lines")
	}
	text = visible(text)
	m := markdownReader{reader: r, dialect: plainMarkdown}
	if strings.HasPrefix(strings.TrimSpace(text), exactMark) {
		m.dialect = exactMarkdown
	}
	m.open(1, 0, "")
	keepLines := func(s string) string { return strings.Repeat("\n", strings.Count(s, "\n")) }
	if front := frontMatter.FindStringSubmatch(text); front != nil && m.readFrontMatter(front[1]) {
		text = keepLines(front[0]) + text[len(front[0]):]
	}
	lines := strings.Split(htmlComment.ReplaceAllStringFunc(text, keepLines), "\n")
	fenced := false
	for i := 0; i < len(lines); i++ {
		line := strings.TrimRight(lines[i], " \t")
		var err error
		switch {
		case m.labels.lines > maxLinesInCase || m.labels.bytes+len(line) > maxCellBytes:
			err = tooMany(m.source.At(i+1), maxLinesInCase, "lines, or 1 MB, under one heading")
		case codeFence.MatchString(line) || fenced:
			if fenced = fenced != codeFence.MatchString(line); m.labels.section != roleUnknown {
				m.labels.readValue("  "+line, i+1)
			}
		case strings.TrimSpace(line) == "" || ruleLine.MatchString(line):
		case strings.Contains(line, "|") && i+1 < len(lines) && tableRule.MatchString(lines[i+1]):
			end := tableEnd(lines, i+2)
			err = m.readTable(lines[i:end], i+1)
			i = end - 1
		default:
			err = m.readLine(line, i+1)
		}
		if err != nil {
			return err
		}
	}
	return m.close()
}

// tableEnd lets a table go on after a blank line, unless a new one starts there.
func tableEnd(lines []string, from int) int {
	end := from
	for i := from; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		if line == "" {
			continue
		}
		startsTable := i+1 < len(lines) && tableRule.MatchString(lines[i+1])
		if !strings.Contains(line, "|") || i > end && (startsTable || line[0] != '|') || headingLine.MatchString(line) {
			break
		}
		end = i + 1
	}
	return end
}

func (m *markdownReader) readFrontMatter(text string) bool {
	var values map[string]any
	if len(text) > maxCellBytes || yaml.Unmarshal([]byte(text), &values) != nil {
		return false
	}
	for _, name := range sortedKeys(values) {
		list, ok := values[name].([]any)
		if !ok {
			list = []any{values[name]}
		}
		r := labelRole(name)
		if r == roleAction {
			r = roleField
		}
		for _, value := range list {
			if value != nil {
				m.labels.draft.add(r, name, fmt.Sprint(value))
			}
		}
	}
	return true
}

func (m *markdownReader) readLine(line string, row int) error {
	level, text := 0, line
	if h := headingLine.FindStringSubmatch(line); h != nil {
		level, text = len(h[1]), h[2]
	}
	found, isLabel := m.labels.parseLabel(line)
	if m.dialect.exact {
		isLabel = level != 2
	}
	d := m.labels.draft
	switch {
	case isLabel && found.role == roleID && !m.dialect.exact && m.labels.labelled && (d.cells[roleID] != "" || level > 0):
		// A second ID starts the next case.
		if err := m.close(); err != nil {
			return err
		}
		m.open(row, level, "")
		fallthrough
	case isLabel && (level == 0 || m.dialect.exact || found.role != roleTitle && found.role != roleID):
		m.labels.read(line, row)
		return nil
	}
	heading := ornament.ReplaceAllString(plainMarkdown.text(text, nil), "")
	id, title := splitHeading(heading)
	switch {
	case m.dialect.exact:
		heading = text
	case isLabel && found.value != "":
		heading = plainMarkdown.text(found.value, nil)
	case level == 0 && (indent(line) > 0 || !lettersFirst.MatchString(id) || title == "" || strings.HasPrefix(nameKey(id), "step")):
		m.labels.read(line, row)
		return nil
	case level > m.level && m.level > 0 && id == "" && d.cells[roleID] != "":
		m.labels.section, m.labels.field, m.labels.ofStep = roleField, heading, nil
		return nil
	}
	if m.level == 0 && !d.hasSteps() && d.source.Row == 1 && level == 1 { // The front matter is this heading's.
		m.level = level
		d.cells[roleID], d.cells[roleTitle] = cmp.Or(d.cells[roleID], id), cmp.Or(d.cells[roleTitle], m.markup(title))
		return nil
	}
	err := m.close()
	m.open(row, level, heading)
	return err
}

// markup undoes the reading of a heading, since a draft holds text as written.
func (m *markdownReader) markup(text string) string {
	if m.dialect.exact {
		return text
	}
	return escapeMarkdown(text)
}

func (m *markdownReader) open(row, level int, heading string) {
	d := &draft{source: m.source.At(row), dialect: m.dialect}
	id, title := splitHeading(heading)
	d.cells[roleID], d.cells[roleTitle] = m.markup(id), m.markup(title)
	m.labels, m.level = labelReader{draft: d}, level
}

// close files the current draft if it is a case, and not just a section of the document.
func (m *markdownReader) close() error {
	d := m.labels.draft
	hasID := lettersFirst.MatchString(d.cells[roleID])
	switch {
	case bugHeading.MatchString(cmp.Or(d.cells[roleID], d.cells[roleTitle])) && !m.dialect.exact && d.hasSteps():
		m.problem(d.source, "left out: this is a bug report")
	case len(d.steps) == 0 && d.hasSteps() && !hasID && !m.dialect.exact:
		m.problem(d.source, "left out: this section has an expected result, but no ID and no steps")
	case d.hasSteps() && (m.labels.labelled || hasID) || m.dialect.exact && m.level > 0:
		return m.addDraft(d)
	case hasID:
		m.problem(d.source, "%s is left out: it has no steps", d.cells[roleID])
	}
	return nil
}

// readTable reads a table of cases, of the current case's steps, of its data, or of its labels and their values.
func (m *markdownReader) readTable(lines []string, firstRow int) error {
	d := m.labels.draft
	if section := m.labels.section; section == roleDataRows || section == roleParameters {
		d.cells[section] = "|" + strings.TrimPrefix(strings.TrimSpace(joinLines(lines...)), "|")
		return nil
	}
	s := sheet{source: m.source, dialect: plainMarkdown, delimited: true}
	for i, line := range lines {
		if !tableRule.MatchString(line) {
			if err := s.addRow(row{number: firstRow + i, cells: pipeCells(line)}); err != nil {
				return err
			}
		}
	}
	if len(s.rows) == 0 {
		return nil
	}
	if !isHeader(s.rows[0].cells, m.chosen) {
		m.readOtherTable(s)
		return nil
	}
	for _, r := range s.rows[1:] {
		if width := len(s.rows[0].cells); len(r.cells) < width && len(r.filled()) > 1 {
			m.problem(m.source.At(r.number), "the row has %d cells and the header %d. Check that each is in its column", len(r.cells), width)
		}
	}
	before := len(m.drafts)
	if err := m.readSheet(s); err != nil {
		return m.leaveOut("table", err)
	}
	if added := m.drafts[before:]; len(added) == 1 && added[0].cells[roleID] == "" && added[0].cells[roleTitle] == "" {
		d.steps, d.stepsApart, d.broken = append(d.steps, added[0].steps...), true, added[0].broken
		m.drafts, m.labels.labelled, m.labels.section = m.drafts[:before], true, roleUnknown
	}
	return nil
}

func (m *markdownReader) readOtherTable(s sheet) {
	isForm := len(s.rows[0].cells) == 2 && m.labels.section != roleData &&
		slices.ContainsFunc(s.rows, func(r row) bool {
			return slices.Contains([]role{roleID, roleAction, roleExpected, rolePreconditions}, labelRole(r.cell(0)))
		})
	if !isForm {
		if known, _ := headerScore(s.rows[0].cells, nil); known >= 2 && m.labels.section == roleUnknown {
			_ = m.leaveOut("table", m.noHeader(s))
		}
		var cells [][]string
		for _, r := range s.rows {
			cells = append(cells, r.cells)
		}
		if m.labels.section != roleUnknown {
			m.labels.readValue("  "+tableText(cells, m.labels.section == roleData), s.rows[0].number)
		}
		return
	}
	for i, r := range s.rows {
		if name := strings.Trim(r.cell(0), "*_: "); i > 0 || labelRole(name) != roleUnknown {
			m.labels.section = roleUnknown
			m.labels.read("- "+name+": "+r.cell(1), r.number)
		}
	}
	m.labels.section = roleUnknown
}
