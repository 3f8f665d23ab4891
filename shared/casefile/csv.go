package casefile

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"regexp"
	"strings"

	"testhand/shared/testcase"
)

var (
	separatorLine = regexp.MustCompile(`^"?sep=([,;\t|])"?[,;\t]*\n`)
	// A spreadsheet takes these for formulas. Apostrophes are included so that adding one can be undone.
	formulaStart = regexp.MustCompile(`^'*[=+\-@]`)
)

const separators = ",;\t|"

// typedField matches, for each separator, a quoted cell or one with quotes inside, and what ends it.
var typedField = func() map[rune]*regexp.Regexp {
	const pattern = `^(?: *"((?:[^"]|"")*)" *|((?:[^"§\n]|"[^"\n]*"|\b")*))(§|\n|$)`
	fields := map[rune]*regexp.Regexp{}
	for _, separator := range separators {
		fields[separator] = regexp.MustCompile(strings.ReplaceAll(pattern, "§", regexp.QuoteMeta(string(separator))))
	}
	return fields
}()

// csvSheets yields the one sheet of a text whose cells are separated by commas, semicolons, tabs or bars.
func csvSheets(at testcase.Source, text string, chosen map[string]role) iter.Seq2[sheet, error] {
	return func(yield func(sheet, error) bool) {
		s := sheet{source: at, dialect: plain, delimited: true}
		separator := findSeparator(text, chosen)
		if strings.Count(text, string(separator))+strings.Count(text, "\n") > maxCells {
			yield(s, tooMany(at, maxCells, "cells"))
			return
		}
		for r := range csvRows(separatorLine.ReplaceAllString(text, ""), separator) {
			if err := s.addRow(r); err != nil {
				yield(s, err)
				return
			}
		}
		if len(s.rows) > 0 && dialectOf(s.rows[0].cells, plain).exact {
			dropFormulaGuards(s.rows)
		}
		yield(s, nil)
	}
}

// findSeparator picks the one that reveals the most known headers, or else the most cells in the first row.
func findSeparator(text string, chosen map[string]role) rune {
	const bytesTried, rowsTried = 64 << 10, 30
	if m := separatorLine.FindStringSubmatch(text); m != nil {
		return rune(m[1][0])
	}
	best, bestScore := ',', 0
	for _, separator := range separators {
		tried := 0
		for r := range csvRows(text[:min(len(text), bytesTried)], separator) {
			score, _ := headerScore(r.cells, chosen)
			if score *= maxColumns; len(r.cells) == 1 {
				score = 0
			}
			if tried == 0 {
				score += len(r.cells)
			}
			if score > bestScore {
				best, bestScore = separator, score
			}
			if tried++; tried == rowsTried {
				break
			}
		}
	}
	return best
}

// csvRows reads strictly, since a lenient reader lets one stray quote swallow the rows after it.
// A record that fails is read again by itself. Rows are numbered as a spreadsheet shows them.
func csvRows(text string, separator rune) iter.Seq[row] {
	return func(yieldRow func(row) bool) {
		breaksInCells := 0
		yield := func(r row) bool {
			r.number -= breaksInCells
			for _, cell := range r.cells {
				breaksInCells += strings.Count(cell, "\n")
			}
			return yieldRow(r)
		}
		for linesBefore := 0; text != ""; {
			records := newCSVReader(text, separator)
			var done int
			var err error
			for {
				var cells []string
				if cells, err = records.Read(); err != nil {
					break
				}
				line, _ := records.FieldPos(0)
				if done = int(records.InputOffset()); !yield(row{number: linesBefore + line, cells: cells}) {
					return
				}
			}
			failed, ok := errors.AsType[*csv.ParseError](err)
			if !ok {
				return
			}
			rest := strings.TrimLeft(text[done:], "\n")
			r, length := salvageRecord(rest, separator)
			r.number = linesBefore + failed.StartLine
			if !yield(r) {
				return
			}
			linesBefore, text = r.number-1+strings.Count(rest[:length], "\n"), rest[length:]
		}
	}
}

func newCSVReader(text string, separator rune) *csv.Reader {
	records := csv.NewReader(strings.NewReader(text))
	records.Comma, records.FieldsPerRecord, records.TrimLeadingSpace = separator, -1, separator != '\t'
	return records
}

// salvageRecord reads the record at the start of text, and returns its length. Quotes that were typed
// without CSV's rules in mind are kept as text, provided that they come in pairs.
func salvageRecord(text string, separator rune) (row, int) {
	var r row
	for done := 0; ; {
		m := typedField[separator].FindStringSubmatch(text[done:])
		if m == nil {
			line, _, _ := strings.Cut(text, "\n")
			return row{cells: strings.Split(line, string(separator)), fault: "a quotation mark is not closed"}, len(line)
		}
		r.cells = append(r.cells, strings.ReplaceAll(m[1], `""`, `"`)+m[2])
		if done += len(m[0]); m[3] != string(separator) {
			return r, done
		}
	}
}

func dropFormulaGuards(rows []row) {
	for _, r := range rows {
		for i, cell := range r.cells {
			if strings.HasPrefix(cell, "'") && formulaStart.MatchString(cell) {
				r.cells[i] = cell[1:]
			}
		}
	}
}

// writeCSV starts with a byte order mark, without which Excel does not read UTF-8.
func writeCSV(w io.Writer, cases []testcase.Case, separator rune) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	records := csv.NewWriter(w)
	records.Comma = separator
	for cells := range exportRows(cases) {
		for i, cell := range cells {
			if formulaStart.MatchString(cell) {
				cells[i] = "'" + cell
			}
		}
		if err := records.Write(cells); err != nil {
			return err
		}
	}
	records.Flush()
	return records.Error()
}
