package casefile

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"testhand/shared/testcase"
)

// builder makes one case of one draft.
type builder struct {
	*reader
	draft *draft
	c     testcase.Case
	// declared are the names of the case's parameters and data columns.
	declared []string
}

func (r *reader) build(d draft, byID map[string]*draft) error {
	if d.lines() > maxLinesInCase {
		return tooMany(d.source, maxLinesInCase, "lines in a case")
	}
	b := &builder{reader: r, draft: &d, c: testcase.Case{Source: d.source}}
	if err := b.readValues(); err != nil {
		r.unreadable(d.source, "%v. The case is left out", err)
		return nil
	}
	d.steps = b.expandCalls(d.steps, byID, 0)
	if err := b.readScript(); err != nil {
		r.unreadable(d.source, "cannot read the steps: %v. The case is left out", err)
		return nil
	}
	if len(d.steps) > MaxStepsInCase {
		return tooMany(d.source, MaxStepsInCase, "steps in a case")
	}
	b.readHead(byID)
	if len(b.c.Steps) == 0 {
		b.readSteps()
	}
	if !d.dialect.exact {
		b.respell()
	}
	if d.numbered && counter.MatchString(b.c.ID) {
		b.c.ID = ""
	}
	return r.addCase(b.c)
}

// text reads a cell's markup. "N/A" and the like give nothing.
func (b *builder) text(cell string) string {
	const longestNothing = 30
	if cell == "" {
		return ""
	}
	cell = b.draft.dialect.text(cell, b.declared)
	if !b.draft.dialect.exact && len(cell) < longestNothing && testcase.NoData(cell) {
		return ""
	}
	return cell
}

func (b *builder) cell(r role) string { return b.text(b.draft.cells[r]) }

var (
	wholeNumber   = regexp.MustCompile(`^(\d+)\.0$`)
	ornament      = regexp.MustCompile(`^[\p{So}\x{fe0f}\s]+|[\p{So}\x{fe0f}\s]+$`)
	listSeparator = regexp.MustCompile(`[,;\n]`)
)

// readHead reads all that is not a step.
func (b *builder) readHead(byID map[string]*draft) {
	d, c := b.draft, &b.c
	c.ID, c.Title, c.Description = b.cell(roleID), b.cell(roleTitle), b.cell(roleDescription)
	c.Folder, c.Priority, c.Data = b.cell(roleFolder), b.cell(rolePriority), b.cell(roleData)
	c.Fields = make(map[string]string, len(d.fields))
	for name, value := range d.fields {
		c.Fields[name] = d.dialect.text(value, nil)
	}
	if d.dialect.exact {
		c.Tags, c.References, c.Attachments = []string{b.cell(roleTags)}, []string{b.cell(roleReferences)}, []string{b.cell(roleAttachments)}
		c.Preconditions = []string{b.cell(rolePreconditions)}
		return
	}
	c.ID = wholeNumber.ReplaceAllString(ornament.ReplaceAllString(c.ID, ""), "$1")
	c.Folder = strings.Trim(strings.ReplaceAll(c.Folder, " > ", "/"), "/")
	c.Tags = append(c.Tags, listSeparator.Split(b.cell(roleTags), -1)...)
	c.References = listSeparator.Split(b.cell(roleReferences), -1)
	c.Attachments = listSeparator.Split(b.cell(roleAttachments), -1)
	c.Preconditions = append(splitSentences(linkedPreconditions(b.cell(rolePreconditions), byID)), c.Preconditions...)
}

// linkedPreconditions replaces "1;2", the IDs of precondition rows, with their text.
func linkedPreconditions(cell string, byID map[string]*draft) string {
	var texts []string
	for _, id := range listSeparator.Split(cell, -1) {
		linked := byID[strings.TrimSpace(id)]
		if linked == nil || nameKey(linked.cells[roleKind]) != "precondition" {
			return cell
		}
		texts = append(texts, linked.cells[roleTitle])
	}
	return joinLines(texts...)
}

// readValues reads the parameters and the data rows, whose names the rest of the text may use.
func (b *builder) readValues() (err error) {
	d, c := b.draft, &b.c
	c.Parameters, c.DataTable = d.parameters, d.table
	if cell := d.cells[roleParameters]; cell != "" {
		if c.Parameters, c.DataTable, err = parseParameters(cell); err != nil {
			return err
		}
	}
	if cell := d.cells[roleDataRows]; strings.HasPrefix(cell, "|") {
		if c.DataTable, err = parseDataTable(cell); err != nil {
			return err
		}
	} else {
		d.add(roleData, "", cell)
	}
	b.declared = slices.AppendSeq(slices.Clone(c.DataTable.Columns), maps.Keys(c.Parameters))
	return nil
}

// expandCalls puts shared steps in place of the references to them.
func (b *builder) expandCalls(steps []draftStep, byID map[string]*draft, depth int) []draftStep {
	const deepestCall = 5
	var expanded []draftStep
	for _, step := range steps {
		called := byID[step.calls]
		switch {
		case len(expanded) > MaxStepsInCase:
			return expanded
		case step.calls == "":
			expanded = append(expanded, step)
		case called == nil || len(called.steps) < max(step.callsStep, 1) || depth == deepestCall:
			b.problem(b.c.Source.At(step.Row), "this step stands for the steps of %s, which are not in the file. Export them too, or write them out", step.calls)
			if step.Action == "" {
				step.Action = "Carry out the steps of " + step.calls
			}
			expanded = append(expanded, step)
		case step.callsStep > 0:
			expanded = append(expanded, b.expandCalls(called.steps[step.callsStep-1:step.callsStep], byID, depth+1)...)
		default:
			expanded = append(expanded, b.expandCalls(called.steps, byID, depth+1)...)
		}
	}
	return expanded
}

// readScript reads a cell that holds the whole case: Xray's JSON, Gherkin, or text with labels.
func (b *builder) readScript() error {
	d := b.draft
	script := d.cells[roleScript]
	switch {
	case script == "" || len(d.steps) > 0:
	case strings.HasPrefix(script, "[{") || script == "[]":
		var steps []struct{ Fields map[string]any }
		if err := json.Unmarshal([]byte(script), &steps); err != nil {
			return err
		}
		for _, step := range steps {
			var cells [roleCount]string
			for name, value := range step.Fields {
				cells[exactRole(name)], _ = value.(string)
			}
			d.addStep(draftStep{Step: testcase.Step{Action: cells[roleAction], Expected: cells[roleExpected], Data: cells[roleData], Row: d.source.Row}})
		}
		d.stepsApart = true
	case gherkinStart.MatchString(script):
		return b.readGherkin(script, d.source.Row)
	default:
		// The markup goes first, since it may hide the labels. What is left must not be read as markup again.
		script = b.text(script)
		for _, r := range []role{roleDescription, rolePreconditions, roleData, roleExpected} {
			d.cells[r] = b.cell(r)
		}
		d.dialect = &dialect{parameter: d.dialect.parameter}
		labels := labelReader{draft: d, section: roleAction}
		for _, line := range nonBlankLines(script) {
			labels.read(line, d.source.Row)
		}
	}
	return nil
}

// respell makes the file's parameters ours, and drops pointers to the Test Data column.
func (b *builder) respell() {
	respell := func(text *string) { *text = b.draft.dialect.ownParameters(*text, b.declared) }
	respell(&b.c.Data)
	for i := range b.c.Preconditions {
		respell(&b.c.Preconditions[i])
	}
	for i := range b.c.Steps {
		step := &b.c.Steps[i]
		if strings.Contains(strings.ToLower(step.Action), "refer") {
			step.Action = dataReference.ReplaceAllString(step.Action, "")
		}
		respell(&step.Action)
		respell(&step.Expected)
		respell(&step.Data)
	}
}
