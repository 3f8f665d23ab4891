package casefile

import (
	"cmp"
	"errors"
	"iter"
	"slices"

	"testhand/shared/testcase"
)

// sheet is a grid of cells: a CSV file, a worksheet or a Markdown table.
type sheet struct {
	source testcase.Source
	// rows leaves out the empty ones.
	rows    []row
	dialect *dialect
	// delimited is set where a stray separator shifts the cells after it.
	delimited bool
}

type row struct {
	number int
	cells  []string
	// mergedTo gives, for a cell that is merged downwards, the number of its last row.
	mergedTo map[int]int
	// fault says why the row cannot be trusted.
	fault string
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r row) filled() []string {
	return slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
}

// addRow tidies a row's cells, and keeps it unless it is empty.
func (s *sheet) addRow(r row) error {
	empty := true
	for i, cell := range r.cells {
		if len(cell) > maxCellBytes {
			return tooMany(s.source.At(r.number), maxCellBytes>>20, "MB in a cell")
		}
		r.cells[i] = tidy(cell)
		if r.cells[i] != "" && i >= maxColumns {
			return tooMany(s.source.At(r.number), maxColumns, "columns")
		}
		empty = empty && r.cells[i] == ""
	}
	if len(s.rows) >= maxRows {
		return tooMany(s.source, maxRows, "rows")
	}
	if !empty {
		s.rows = append(s.rows, r)
	}
	return nil
}

// readSheets reads each sheet that has cases. The others are named, and are an error if there is nothing else.
func (r *reader) readSheets(sheets iter.Seq2[sheet, error]) error {
	var firstMissing error
	withCases := 0
	for s, err := range sheets {
		if err != nil {
			return err
		}
		before := len(r.drafts)
		if err := r.readSheet(s); err != nil {
			if err := r.leaveOut("sheet", err); err != nil {
				return err
			}
			firstMissing = cmp.Or(firstMissing, err)
		}
		if len(r.drafts) > before {
			withCases++
		}
	}
	if withCases == 0 && len(r.file.Problems) == 1 {
		return firstMissing
	}
	for _, d := range r.drafts {
		if withCases > 1 && !d.dialect.exact {
			d.cells[roleFolder] = cmp.Or(d.cells[roleFolder], d.source.Sheet)
		}
	}
	return nil
}

// leaveOut turns missing columns into a problem, and returns any other error.
func (r *reader) leaveOut(what string, err error) error {
	missing, ok := errors.AsType[*missingColumns](err)
	if !ok {
		return err
	}
	r.problem(missing.at, "the %s is left out: %s", what, missing.message)
	return nil
}

// readSheet reads the tables of a sheet: each header starts one.
func (r *reader) readSheet(s sheet) error {
	if len(s.rows) == 0 {
		return nil
	}
	headers := r.findHeaders(s.rows)
	if len(headers) == 0 {
		return r.noHeader(s)
	}
	t := tableReader{reader: r, source: s.source}
	above := s.rows[:headers[0]]
	for i, at := range headers {
		end := len(s.rows)
		if i+1 < len(headers) {
			end = headers[i+1]
		}
		body := s.rows[at+1 : end]
		l, err := r.newLayout(s, s.rows[at], body)
		if err != nil && len(headers) > 1 && r.leaveOut("table", err) == nil {
			continue
		} else if err != nil {
			return err
		}
		if l.isBugReport(s.source.Sheet) {
			r.problem(s.source.At(s.rows[at].number), "the table is left out: it holds bug reports")
			continue
		}
		var banner *draft
		if !l.namesCases() {
			banner = bannerDraft(s, l, above, s.rows[at].number)
		}
		if above = nil; end < len(s.rows) {
			body, above = l.cutBanner(body)
		}
		if l.namesCases() && len(above) > 0 {
			r.problem(s.source.At(above[0].number), "the row is left out: it is taken for the heading of the table below it")
		}
		if err := t.read(l, banner, body); err != nil {
			return err
		}
	}
	return t.finish()
}

// findHeaders allows misspellings in the first header only, which is near the top.
func (r *reader) findHeaders(rows []row) []int {
	const lowestFirstHeader = 100
	var headers []int
	for i, candidate := range rows {
		switch {
		case len(headers) > 0:
			if isRepeatedHeader(candidate, rows[headers[0]]) {
				headers = append(headers, i)
			}
		case i > lowestFirstHeader:
			return nil
		case isHeader(candidate.cells, r.chosen):
			if headers = append(headers, i); dialectOf(candidate.cells, plain).exact {
				return headers
			}
		}
	}
	return headers
}

// headerScore counts the cells that name a role, and reports whether one of them is for steps or results.
func headerScore(cells []string, chosen map[string]role) (known int, forSteps bool) {
	for i, cell := range cells[:min(len(cells), maxColumns)] {
		if cell == "" {
			continue
		}
		found := looseMeanings(cell)
		if r, ok := chosenRole(chosen, cell, i); ok {
			found = []meaning{{role: r}}
		}
		if found != nil {
			known++
		}
		forSteps = forSteps || hasRole(found, roleAction, roleExpected, roleScript)
	}
	return known, forSteps
}

func isHeader(cells []string, chosen map[string]role) bool {
	known, forSteps := headerScore(cells, chosen)
	return forSteps && (known >= 2 || len(cells) == 1 && chosen[nameKey(cells[0])] == roleAction)
}

func isRepeatedHeader(candidate, first row) bool {
	filled, known, forSteps := 0, 0, false
	for _, cell := range candidate.cells {
		if cell == "" {
			continue
		}
		filled++
		if found := exactMeanings(cell); found != nil {
			known++
			forSteps = forSteps || hasRole(found, roleAction, roleExpected, roleScript)
		}
	}
	return forSteps && known >= 2 && 2*known > filled || slices.Equal(candidate.cells, first.cells)
}

// noHeader names the row that comes nearest to being one.
func (r *reader) noHeader(s sheet) error {
	const rowsTried = 20
	best, bestScore := 0, 0
	for i, candidate := range s.rows[:min(len(s.rows), rowsTried)] {
		if score, _ := headerScore(candidate.cells, r.chosen); score > bestScore {
			best, bestScore = i, score
		}
	}
	header, body := s.rows[best], s.rows[best+1:]
	l := &layout{dialect: s.dialect, names: header.cells, roles: make([]role, len(header.cells))}
	l.assign(r.chosen, body)
	r.noteColumns(l, body)
	return r.missingColumn(s.source.At(header.number), header, "the steps and the expected results", "step")
}
