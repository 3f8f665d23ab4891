package casefile

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"testhand/shared/testcase"
)

// ReadDataTable reads the rows for data-driven cases from a CSV or TSV file, or from a workbook's first sheet.
// The first row names the parameters.
func ReadDataTable(path string) (testcase.DataTable, error) {
	content, err := readFile(path)
	if err != nil {
		return testcase.DataTable{}, err
	}
	return ParseDataTable(path, content)
}

// ParseDataTable is ReadDataTable for a file's content.
func ParseDataTable(name string, content []byte) (testcase.DataTable, error) {
	at := testcase.Source{File: name}
	sheets, err := dataSheets(at, content)
	if err != nil {
		return testcase.DataTable{}, err
	}
	for s, err := range sheets {
		if err != nil {
			return testcase.DataTable{}, err
		}
		if len(s.rows) > 0 {
			return s.dataTable()
		}
	}
	return testcase.DataTable{}, errorAt(at, "%w", errNoDataRows)
}

var errNoDataRows = errors.New("the data rows need a row of parameter names, and a row of values for each run")

func dataSheets(at testcase.Source, content []byte) (iter.Seq2[sheet, error], error) {
	if err := checkContent(at, content); err != nil {
		return nil, err
	}
	if strings.HasPrefix(extension(at.File), ".xls") {
		return xlsxSheets(at, content), nil
	}
	text, err := decodeText(at, content)
	return csvSheets(at, text, nil), err
}

func (s sheet) dataTable() (testcase.DataTable, error) {
	const longestTitle = 3
	// Titles above the names have one cell each.
	if names := slices.IndexFunc(s.rows, func(r row) bool { return len(r.filled()) > 1 }); names > 0 && names <= longestTitle && names < len(s.rows)-1 {
		s.rows = s.rows[names:]
	}
	var cells [][]string
	for _, r := range s.rows {
		if r.fault != "" {
			return testcase.DataTable{}, errorAt(s.source.At(r.number), "%s", r.fault)
		}
		cells = append(cells, r.cells)
	}
	table, bad, err := newDataTable(cells)
	if err != nil {
		return table, errorAt(s.source.At(s.rows[bad].number), "%w", err)
	}
	return table, nil
}

// newDataTable takes the first row for names. With an error it returns the index of the row at fault.
func newDataTable(rows [][]string) (table testcase.DataTable, bad int, err error) {
	if len(rows) < 2 {
		return table, 0, errNoDataRows
	}
	if len(rows) > MaxDataRows+1 {
		return table, MaxDataRows + 1, fmt.Errorf("over the limit of %d data rows", MaxDataRows)
	}
	table.Columns = rows[0]
	for len(table.Columns) > 1 && table.Columns[len(table.Columns)-1] == "" {
		table.Columns = table.Columns[:len(table.Columns)-1]
	}
	width := len(table.Columns)
	if width == 0 || width > maxColumns || slices.Contains(table.Columns, "") || len(distinct(slices.Clone(table.Columns))) < width {
		return table, 0, errors.New("each column of the data rows needs a name of its own")
	}
	for i, cells := range rows[1:] {
		if len(cells) > width && strings.Join(cells[width:], "") != "" {
			return table, i + 1, fmt.Errorf("data row %d has more values than there are columns", i+1)
		}
		values := make([]string, width)
		copy(values, cells)
		table.Rows = append(table.Rows, values)
	}
	return table, 0, nil
}

// ApplyDataTable gives the table to each case that uses one of its columns and has no rows of its own.
// The column "First Name" also serves <<firstName>>. It returns how many there were.
func ApplyDataTable(cases []testcase.Case, table testcase.DataTable) int {
	applied := 0
	for i, c := range cases {
		texts := append(slices.Clone(c.Preconditions), c.Data)
		for _, step := range c.Steps {
			texts = append(texts, step.Action, step.Expected, step.Data)
		}
		own, uses := testcase.DataTable{Columns: slices.Clone(table.Columns), Rows: table.Rows}, false
		for _, p := range testcase.Placeholders(strings.Join(texts, "\n")) {
			column := slices.IndexFunc(table.Columns, func(name string) bool { return nameKey(name) == nameKey(p.Name) })
			if column < 0 || p.Credential {
				continue
			}
			if uses = true; !slices.Contains(own.Columns, p.Name) {
				own.Columns[column] = p.Name
			}
		}
		if uses && len(c.DataTable.Rows) == 0 {
			cases[i].DataTable = own
			applied++
		}
	}
	return applied
}

var (
	tableRule = regexp.MustCompile(`^\s*\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*\|\s*(:?-+:?\s*)?$`)
	tableCell = regexp.MustCompile(`((?:\\.|[^|\\]|\\$)*)(?:\||$)`)
)

// pipeCells splits a line of a pipe table, whose outer pipes are optional.
func pipeCells(line string) []string {
	var cells []string
	for _, m := range tableCell.FindAllStringSubmatch(strings.TrimPrefix(strings.TrimSpace(line), "|"), maxColumns+1) {
		cells = append(cells, strings.ReplaceAll(strings.TrimSpace(m[1]), `\|`, "|"))
	}
	return cells
}

// parseDataTable reads a pipe table. Double quotes around a value keep its spaces and allow escapes.
func parseDataTable(text string) (testcase.DataTable, error) {
	var rows [][]string
	for i, line := range nonBlankLines(text) {
		if i == 1 && tableRule.MatchString(line) {
			continue
		}
		cells := pipeCells(line)
		for j, cell := range cells {
			if value, err := strconv.Unquote(cell); err == nil && cell[0] == '"' {
				cells[j] = value
			}
		}
		rows = append(rows, cells)
	}
	table, _, err := newDataTable(rows)
	return table, err
}

func formatDataTable(table testcase.DataTable) string {
	if len(table.Rows) == 0 {
		return ""
	}
	line := func(values []string) string {
		cells := make([]string, len(values))
		for i, value := range values {
			if cells[i] = value; value != oneLine(value) || strings.HasPrefix(value, `"`) || strings.ContainsAny(value, `|\`) {
				cells[i] = strings.ReplaceAll(strconv.Quote(value), "|", `\x7c`)
			}
		}
		return "| " + strings.Join(cells, " | ") + " |"
	}
	lines := []string{line(table.Columns), "|" + strings.Repeat(" --- |", len(table.Columns))}
	for _, values := range table.Rows {
		lines = append(lines, line(values))
	}
	return joinLines(lines...)
}

// parseParameters reads defaults: a pipe table with one row, or "name: value" lines.
// Lines that give a name several values make a data row for each combination.
func parseParameters(text string) (map[string]string, testcase.DataTable, error) {
	table, err := parameterTable(text)
	if err != nil || len(table.Rows) != 1 {
		return nil, table, err
	}
	defaults := map[string]string{}
	for i, name := range table.Columns {
		defaults[name] = table.Rows[0][i]
	}
	return defaults, testcase.DataTable{}, nil
}

func parameterTable(text string) (testcase.DataTable, error) {
	if strings.HasPrefix(text, "|") {
		return parseDataTable(text)
	}
	table := testcase.DataTable{Rows: [][]string{nil}}
	values := map[string][]string{}
	for _, pair := range testcase.ParseData(text).Pairs {
		if values[pair.Key] == nil {
			table.Columns = append(table.Columns, pair.Key)
		}
		values[pair.Key] = append(values[pair.Key], pair.Value)
	}
	for _, name := range table.Columns {
		if len(table.Rows)*len(values[name]) > MaxDataRows || len(table.Columns) > maxColumns {
			return table, fmt.Errorf("the parameters make more than %d combinations", MaxDataRows)
		}
		var rows [][]string
		for _, start := range table.Rows {
			for _, value := range values[name] {
				rows = append(rows, append(slices.Clone(start), value))
			}
		}
		table.Rows = rows
	}
	return table, nil
}

func formatParameters(defaults map[string]string) string {
	if len(defaults) == 0 {
		return ""
	}
	table := testcase.DataTable{Columns: sortedKeys(defaults), Rows: [][]string{nil}}
	for _, name := range table.Columns {
		table.Rows[0] = append(table.Rows[0], defaults[name])
	}
	return formatDataTable(table)
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// addDataRow adds named values as a row, and new names as columns.
func addDataRow(table *testcase.DataTable, names, values []string) {
	added := make([]string, len(table.Columns))
	for i, name := range names {
		column := slices.Index(table.Columns, name)
		if column < 0 && name != "" && len(table.Columns) < maxColumns {
			table.Columns, added = append(table.Columns, name), append(added, values[i])
			for j := range table.Rows {
				table.Rows[j] = append(table.Rows[j], "")
			}
		} else if column >= 0 {
			added[column] = values[i]
		}
	}
	if len(added) > 0 {
		table.Rows = append(table.Rows, added)
	}
}
