package casefile

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"testhand/shared/testcase"
)

// Write writes cases in the format that the name's extension gives: .csv, .tsv, .xlsx, .md or .json.
// Cases that came from this package read back unchanged.
func Write(w io.Writer, name string, cases []testcase.Case) error {
	out := bufio.NewWriter(w)
	var err error
	switch extension(name) {
	case ".csv":
		err = writeCSV(out, cases, ',')
	case ".tsv":
		err = writeCSV(out, cases, '\t')
	case ".xlsx":
		err = writeXLSX(out, cases)
	case ".md", ".markdown":
		writeMarkdown(out, cases)
	case ".json":
		err = writeJSON(out, cases)
	default:
		return fmt.Errorf("%s: cannot write this kind of file. End the name in .csv, .tsv, .xlsx, .md or .json", name)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return out.Flush()
}

const (
	// exactHeader heads the step numbers of an export, and marks it as one.
	exactHeader = "Testhand Step"
	// fieldSuffix keeps a field apart from the export's own column of the same name.
	fieldSuffix = " (field)"
)

// exported is a column of an export, or a label in Markdown. It has either a case's text or a step's.
type exported struct {
	name   string
	role   role
	ofCase func(testcase.Case) string
	ofStep func(number int, s testcase.Step) string
	// always keeps the column even if it is empty.
	always bool
}

var exports = []exported{
	{name: "ID", role: roleID, ofCase: func(c testcase.Case) string { return c.ID }, always: true},
	{name: "Title", role: roleTitle, ofCase: func(c testcase.Case) string { return c.Title }, always: true},
	{name: "Preconditions", role: rolePreconditions, ofCase: func(c testcase.Case) string { return joinLines(c.Preconditions...) }},
	{name: exactHeader, role: roleStepNumber, ofStep: func(n int, _ testcase.Step) string { return strconv.Itoa(n) }, always: true},
	{name: "Step", role: roleAction, ofStep: func(_ int, s testcase.Step) string { return s.Action }, always: true},
	{name: "Test Data", role: roleData, ofStep: func(_ int, s testcase.Step) string { return s.Data }},
	{name: "Expected Result", role: roleExpected, ofStep: func(_ int, s testcase.Step) string { return s.Expected }, always: true},
	{name: "Description", role: roleDescription, ofCase: func(c testcase.Case) string { return c.Description }},
	{name: "Folder", role: roleFolder, ofCase: func(c testcase.Case) string { return c.Folder }},
	{name: "Priority", role: rolePriority, ofCase: func(c testcase.Case) string { return c.Priority }},
	{name: "Tags", role: roleTags, ofCase: func(c testcase.Case) string { return strings.Join(c.Tags, ", ") }},
	{name: "References", role: roleReferences, ofCase: func(c testcase.Case) string { return strings.Join(c.References, ", ") }},
	{name: "Attachments", role: roleAttachments, ofCase: func(c testcase.Case) string { return joinLines(c.Attachments...) }},
	{name: "Case Data", role: roleCaseData, ofCase: func(c testcase.Case) string { return c.Data }},
	{name: "Parameters", role: roleParameters, ofCase: func(c testcase.Case) string { return formatParameters(c.Parameters) }},
	{name: "Data Rows", role: roleDataRows, ofCase: func(c testcase.Case) string { return formatDataTable(c.DataTable) }},
}

// exportedRole reads a header of an export. For a field it also gives the field's name.
func exportedRole(header string) (role, string) {
	if name, ok := strings.CutSuffix(header, fieldSuffix); ok {
		return roleField, name
	}
	for _, column := range exports {
		if nameKey(column.name) == nameKey(header) {
			return column.role, header
		}
	}
	return roleField, header
}

func fieldHeader(name string) string {
	if r, same := exportedRole(name); r != roleField || same != name {
		return name + fieldSuffix
	}
	return name
}

// exportRows yields the header, then a row for each step. A case's own cells are on its first row.
func exportRows(cases []testcase.Case) iter.Seq[[]string] {
	columns := exportColumns(cases)
	return func(yield func([]string) bool) {
		header := make([]string, len(columns))
		for i, column := range columns {
			header[i] = column.name
		}
		if !yield(header) {
			return
		}
		for _, c := range cases {
			for i := range max(len(c.Steps), 1) {
				cells := make([]string, len(columns))
				for j, column := range columns {
					cells[j] = column.cell(c, i)
				}
				if !yield(cells) {
					return
				}
			}
		}
	}
}

func (e exported) cell(c testcase.Case, step int) string {
	switch {
	case e.ofCase != nil && step == 0:
		return e.ofCase(c)
	case e.ofStep != nil && step < len(c.Steps):
		return e.ofStep(step+1, c.Steps[step])
	}
	return ""
}

func exportColumns(cases []testcase.Case) []exported {
	columns := slices.DeleteFunc(slices.Clone(exports), func(column exported) bool {
		for _, c := range cases {
			for step := range max(len(c.Steps), 1) {
				if column.cell(c, step) != "" {
					return false
				}
			}
		}
		return !column.always
	})
	fields := map[string]bool{}
	for _, c := range cases {
		for name := range c.Fields {
			fields[name] = true
		}
	}
	for _, name := range sortedKeys(fields) {
		columns = append(columns, exported{name: fieldHeader(name), ofCase: func(c testcase.Case) string { return c.Fields[name] }})
	}
	return columns
}
