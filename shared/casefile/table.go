package casefile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"testhand/shared/testcase"
)

// tableReader groups the rows of one sheet into drafts.
type tableReader struct {
	*reader
	*layout
	source  testcase.Source
	current *draft
	// lone is the current draft's row, while it may turn out to be a band.
	lone *row
	band string
	// merged holds, by column, the latest row whose cell there is merged downwards.
	merged map[int]row
}

// read reads the rows under a header. A case may go on from the table before, as after a page break.
func (t *tableReader) read(l *layout, banner *draft, body []row) error {
	if banner != nil || t.layout != nil && !t.namesCases() {
		if err := t.finish(); err != nil {
			return err
		}
		t.open(banner)
	}
	t.layout, t.merged = l, map[int]row{}
	t.markShifted(body)
	for _, r := range t.joinBottomAligned(body) {
		if err := t.readRow(r); err != nil {
			return err
		}
		for column := range r.mergedTo {
			t.merged[column] = r
		}
	}
	return nil
}

func (t *tableReader) finish() error {
	if t.lone != nil && !t.current.hasSteps() {
		t.problem(t.source.At(t.lone.number), "the row is left out: it is not part of a case")
		return nil
	}
	return t.close()
}

func (t *tableReader) readRow(r row) error {
	id, title := t.value(r, roleID), t.value(r, roleTitle)
	step := t.step(r)
	hasStep := step.Action != "" || step.Expected != "" || step.Data != "" || step.calls != "" || t.value(r, roleScript) != ""
	switch {
	case t.current != nil && t.isSharedStep(r):
		step.Action, step.calls = title, id
		t.current.addStep(step)
		return nil
	case t.startsCase(r, id, title):
		if err := t.close(); err != nil {
			return err
		}
		r = t.withMerged(r)
		step = t.step(r)
		t.open(&draft{source: t.source.At(r.number), dialect: t.dialect, stepsApart: t.dialect.rowIsStep, numbered: t.upload && t.numbersCases()})
		if ids := t.columns[roleID]; len(ids) > 1 {
			t.current.alias = r.cell(ids[len(ids)-1])
		}
		t.current.cells[roleID], t.current.cells[roleTitle] = t.value(r, roleID), t.value(r, roleTitle)
		if !hasStep && !t.dialect.exact && t.isBand(r) {
			t.lone = &r
		}
	case !hasStep && !t.dialect.exact && (t.value(r, roleFolder) != "" && t.value(r, rolePreconditions) == "" || t.isMarginNote(r)):
		err := t.close()
		t.band = cmp.Or(t.value(r, roleFolder), r.filled()[0])
		return err
	case t.current == nil:
		t.problem(t.source.At(r.number), "the row is left out: it has no ID or title, and no case comes before it")
		return nil
	}
	t.addRow(r, step)
	return nil
}

func (t *tableReader) step(r row) draftStep {
	return draftStep{calls: t.value(r, roleCall), Step: testcase.Step{
		Action: t.value(r, roleAction), Expected: t.value(r, roleExpected), Data: t.value(r, roleData), Row: r.number}}
}

// isSharedStep matches a row that stands, inside a case, for steps kept elsewhere.
func (t *tableReader) isSharedStep(r row) bool {
	return t.has(roleKind) && strings.HasPrefix(nameKey(t.value(r, roleKind)), "sharedstep") &&
		t.value(r, roleStepNumber) != "" && t.value(r, roleAction) == ""
}

// isMarginNote matches a lone cell left of everything that a case is made of.
func (t *tableReader) isMarginNote(r row) bool {
	first := slices.IndexFunc(t.names, func(name string) bool { return name != "" })
	return r.cell(first) != "" && len(r.filled()) == 1 && t.namesCases() && !counter.MatchString(r.cell(first))
}

// startsCase allows later rows of a case to leave its ID and title blank, or to repeat them.
func (t *tableReader) startsCase(r row, id, title string) bool {
	current := t.current
	if current == nil {
		return id != "" || title != "" || !t.namesCases()
	}
	if id != "" && id != current.cells[roleID] && id != current.alias || title != "" && title != current.cells[roleTitle] {
		return true
	}
	if len(current.steps) == 0 || t.dialect.exact || t.namesCases() && id == "" && title == "" {
		return false
	}
	number, _, _ := cutNumber(t.value(r, roleAction))
	return number == 1 || t.value(r, roleStepNumber) == "1" && !t.namesCases() && len(current.steps) > 1
}

func (t *tableReader) open(d *draft) { t.current, t.lone = d, nil }

// close files the current draft. One that is a lone name with no steps was a band: the name of a section.
func (t *tableReader) close() error {
	d, lone := t.current, t.lone
	t.open(nil)
	switch {
	case d == nil || !t.namesCases() && !d.hasSteps():
		return nil
	case lone != nil && !d.hasSteps():
		if text := cmp.Or(d.cells[roleID], d.cells[roleTitle]); !navigation.MatchString(text) {
			t.band = text
		}
		return nil
	}
	if t.dialect.marks == nil { // An export names each case's folder itself.
		d.cells[roleFolder] = cmp.Or(d.cells[roleFolder], t.band)
	}
	return t.addDraft(d)
}

var navigation = regexp.MustCompile(`(?i)^(<|←|«|(go )?back to\b)`)

// isBand tells the name of a section from the ID or the title of a case that is still to be written.
func (t *tableReader) isBand(r row) bool {
	id, title := t.value(r, roleID), t.value(r, roleTitle)
	if id == "" {
		return r.mergedTo != nil && len(r.filled()) == 1
	}
	bareID, rest := splitHeading(id)
	return title == "" && t.value(r, roleDescription) == "" && r.fault == "" && (bareID == "" || rest != "")
}

// withMerged fills a case's first row from cells that an earlier case's row merges down to it.
func (t *tableReader) withMerged(r row) row {
	for column, above := range t.merged {
		if above.mergedTo[column] >= r.number && r.cell(column) == "" {
			r.cells = append(slices.Clone(r.cells), make([]string, max(column+1-len(r.cells), 0))...)
			r.cells[column] = above.cell(column)
		}
	}
	return r
}

func (t *tableReader) addRow(r row, step draftStep) {
	d := t.current
	if r.fault != "" && d.broken == nil {
		d.broken = &Problem{t.source.At(r.number), r.fault}
	}
	for column, cell := range r.cells {
		of, name := roleUnknown, ""
		if column < len(t.roles) {
			of, name = t.roles[column], t.names[column]
		}
		switch {
		case cell == "" || of == roleID || of == roleTitle || of == roleAction || of == roleExpected || of == roleStepNumber || of == roleCall:
		case of == roleData && r.mergedTo[column] > r.number:
			d.add(roleData, name, cell)
			step.Data = ""
		case of == roleData:
		case of == roleCaseData:
			d.add(roleData, name, cell)
		case name == "":
			d.add(of, fmt.Sprintf("Column %d", column+1), cell)
		default:
			d.add(of, name, cell)
		}
	}
	// A result that is merged over several steps follows the last of them.
	for _, column := range t.columns[roleExpected] {
		if last := len(d.steps) - 1; last >= 0 && step.Action != "" && step.Expected == "" && t.merged[column].mergedTo[column] >= r.number {
			step.Expected, d.steps[last].Expected = d.steps[last].Expected, ""
		}
	}
	if len(d.steps) == 0 && step.Action != "" {
		d.parallelLists = t.dialect.parallelLists && t.filledColumn(r, roleAction) == t.columns[roleAction][0] && nameKey(t.names[t.columns[roleAction][0]]) != "steps"
	}
	d.addStep(step)
}

// markShifted finds rows with a separator too many, whose later cells are in the wrong columns.
func (t *tableReader) markShifted(body []row) {
	if !t.delimited {
		return
	}
	width, long := len(t.names), 0
	for _, r := range body {
		if len(r.cells) > width {
			long++
		}
	}
	for i, r := range body {
		if len(r.cells) > width && (2*long < len(body) || strings.Join(r.cells[width:], "") != "") {
			body[i].fault = cmp.Or(r.fault, fmt.Sprintf("the row has %d cells and the header %d. Put quotes around a cell that holds the separator", len(r.cells), width))
		}
	}
}

// joinBottomAligned reads a table that was copied from a PDF: each line of a cell is a row of its own,
// and a case's ID is on its last one.
func (t *tableReader) joinBottomAligned(body []row) []row {
	hasID := func(r row) bool { return t.value(r, roleID) != "" }
	first := slices.IndexFunc(body, hasID)
	if first < 2 || first == len(body)-1 || !hasID(body[len(body)-1]) || hasID(body[len(body)-2]) || t.value(body[first-1], roleAction) == "" {
		return body
	}
	var joined []row
	for start := 0; start < len(body); {
		end := start + slices.IndexFunc(body[start:], hasID) + 1
		whole := row{number: body[start].number, cells: make([]string, len(t.names))}
		for column := range whole.cells {
			var lines []string
			for _, r := range body[start:end] {
				lines, whole.fault = append(lines, r.cell(column)), cmp.Or(whole.fault, r.fault)
			}
			whole.cells[column] = joinLines(lines...)
		}
		joined, start = append(joined, whole), end
	}
	return joined
}
