package casefile

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"testhand/shared/testcase"
)

// textFormat is the built-in number format "@".
const textFormat = 49

// xlsxSheets yields a workbook's sheets one at a time, with each cell's text as the spreadsheet shows it.
func xlsxSheets(at testcase.Source, content []byte) iter.Seq2[sheet, error] {
	return func(yield func(sheet, error) bool) {
		book, err := openWorkbook(at, content)
		if err != nil {
			yield(sheet{}, err)
			return
		}
		defer book.Close()
		for _, name := range book.GetSheetList() {
			at.Sheet = name
			if !yield(book.sheet(at)) {
				return
			}
		}
	}
}

type workbook struct {
	*excelize.File
	cells int
}

func openWorkbook(at testcase.Source, content []byte) (*workbook, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, damaged(at, err)
	}
	var unzipped uint64
	for _, part := range archive.File {
		if unzipped += min(part.UncompressedSize64, MaxUnzippedBytes+1); unzipped > MaxUnzippedBytes {
			return nil, tooMany(at, MaxUnzippedBytes>>20, "MB unzipped")
		}
	}
	// With both limits alike, no part goes to a temporary file.
	file, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{
		UnzipSizeLimit: MaxUnzippedBytes, UnzipXMLSizeLimit: MaxUnzippedBytes,
		ShortDatePattern: "yyyy-mm-dd", // A file does not say which country's order its author saw.
	})
	if err != nil {
		return nil, damaged(at, err)
	}
	// The library holds each part in a buffer of twice its size, which for a large workbook is most of the heap.
	file.Pkg.Range(func(name, part any) bool {
		if markup, ok := part.([]byte); ok {
			file.Pkg.Store(name, bytes.Clone(markup))
		}
		return true
	})
	keepAllDigits(file)
	return &workbook{File: file}, nil
}

// keepAllDigits takes the General format off every style, since it shows a phone number as 4.915E+12.
func keepAllDigits(file *excelize.File) {
	const general, noFormat = 0, -1
	if file.Styles == nil || file.Styles.CellXfs == nil {
		return
	}
	for i, style := range file.Styles.CellXfs.Xf {
		if style.NumFmtID == nil || *style.NumFmtID == general || *style.NumFmtID == textFormat {
			file.Styles.CellXfs.Xf[i].NumFmtID = new(noFormat)
		}
	}
}

func damaged(at testcase.Source, err error) error {
	return errorAt(at, "cannot read this as an .xlsx workbook (%w). Open it in a spreadsheet and save it again", err)
}

func (b *workbook) sheet(at testcase.Source) (sheet, error) {
	s := sheet{source: at, dialect: plain}
	markup := b.sheetXML(at.Sheet)
	// The row reader takes a sheet that breaks off for a short one.
	if !bytes.HasSuffix(bytes.TrimSpace(markup), []byte("sheet>")) && markup != nil {
		return s, damaged(at, io.ErrUnexpectedEOF)
	}
	rows, err := b.Rows(at.Sheet)
	if err != nil {
		return s, damaged(at, err)
	}
	defer rows.Close()
	merges := findMerges(markup)
	for number := 1; rows.Next(); number++ {
		cells, err := rows.Columns()
		if err != nil {
			return s, damaged(at.At(number), err)
		}
		if number == 1 && b.SharedStrings != nil {
			b.Pkg.Delete("xl/sharedStrings.xml") // It has been parsed.
		}
		if b.cells += len(cells) + 1; b.cells > maxCells {
			return s, tooMany(at, maxCells, "cells")
		}
		if err := s.addRow(row{number: number, cells: cells, mergedTo: merges[number]}); err != nil {
			return s, err
		}
	}
	if err := rows.Error(); err != nil {
		return s, damaged(at, err)
	}
	return s, nil
}

// sheetXML finds a sheet's markup, or returns nil.
func (b *workbook) sheetXML(name string) []byte {
	part := func(name string) []byte {
		content, _ := b.Pkg.Load(name)
		markup, _ := content.([]byte)
		return markup
	}
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		}
	}
	if xml.Unmarshal(part("xl/_rels/workbook.xml.rels"), &links) != nil {
		return nil
	}
	for _, entry := range b.WorkBook.Sheets.Sheet {
		for _, link := range links.Relationship {
			if entry.Name == name && entry.ID == link.ID {
				return part(path.Join("xl", strings.TrimPrefix(link.Target, "/xl/")))
			}
		}
	}
	return nil
}

var mergedRange = regexp.MustCompile(`mergeCell\s+ref="(\w+):(\w+)"`)

// findMerges gives the last row of each merged range, by its first row and column. The library's own
// GetMergeCells loads the whole sheet as a tree and compares every range with every other.
func findMerges(markup []byte) map[int]map[int]int {
	merges := map[int]map[int]int{}
	tail := markup[max(bytes.LastIndex(markup, []byte("sheetData>")), 0):]
	for _, m := range mergedRange.FindAllSubmatch(tail, maxRows) {
		column, first, err := excelize.CellNameToCoordinates(string(m[1]))
		_, last, lastErr := excelize.CellNameToCoordinates(string(m[2]))
		if errors.Join(err, lastErr) != nil || column > maxColumns {
			continue
		}
		if merges[first] == nil {
			merges[first] = map[int]int{}
		}
		merges[first][column-1] = last
	}
	return merges
}

// writeXLSX formats every cell as text, so that "=A1" stays text even after it is edited.
func writeXLSX(w io.Writer, cases []testcase.Case) error {
	const sheetName = "Cases"
	book := excelize.NewFile()
	defer book.Close()
	wrapped := &excelize.Alignment{WrapText: true, Vertical: "top"}
	body, bodyErr := book.NewStyle(&excelize.Style{NumFmt: textFormat, Alignment: wrapped})
	style, headErr := book.NewStyle(&excelize.Style{NumFmt: textFormat, Alignment: wrapped, Font: &excelize.Font{Bold: true}})
	if err := errors.Join(bodyErr, headErr, book.SetSheetName(book.GetSheetName(0), sheetName)); err != nil {
		return err
	}
	stream, err := book.NewStreamWriter(sheetName)
	if err != nil {
		return err
	}
	number := 0
	for cells := range exportRows(cases) {
		if number++; number == 1 {
			err = layOutSheet(stream, cells)
		}
		if err == nil {
			err = writeXLSXRow(stream, number, cells, style)
		}
		if err != nil {
			return err
		}
		style = body
	}
	if err := stream.Flush(); err != nil {
		return err
	}
	return book.Write(w)
}

func layOutSheet(stream *excelize.StreamWriter, header []string) error {
	for i, name := range slices.Backward(header) {
		width := 16.0
		if r, _ := exportedRole(name); slices.Contains([]role{roleTitle, roleAction, roleExpected, rolePreconditions, roleDescription}, r) {
			width = 48
		}
		if err := stream.SetColWidth(i+1, i+1, width); err != nil {
			return err
		}
	}
	return stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})
}

func writeXLSXRow(stream *excelize.StreamWriter, number int, cells []string, style int) error {
	values := make([]any, len(cells))
	for i, cell := range cells {
		// The library would cut the text short without a word.
		if len(cell) > excelize.TotalCellChars && len(utf16.Encode([]rune(cell))) > excelize.TotalCellChars {
			return fmt.Errorf("row %d has a text of over %d characters, which no workbook can hold. Choose another format", number, excelize.TotalCellChars)
		}
		if cell != "" {
			values[i] = excelize.Cell{StyleID: style, Value: cell}
		}
	}
	return stream.SetRow(fmt.Sprintf("A%d", number), values)
}
