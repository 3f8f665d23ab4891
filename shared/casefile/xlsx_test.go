package casefile_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"testhand/shared/casefile"
)

// worksheet has its rows on lines and its cells between commas.
type worksheet struct {
	name, rows string
	merged     []string
}

func workbook(t testing.TB, sheets ...worksheet) string {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	book := excelize.NewFile()
	for _, sheet := range sheets {
		_, err := book.NewSheet(sheet.name)
		check(err)
		for i, line := range strings.Split(sheet.rows, "\n") {
			cells := strings.Split(line, ",")
			check(book.SetSheetRow(sheet.name, fmt.Sprintf("A%d", i+1), &cells))
		}
		for _, area := range sheet.merged {
			from, to, _ := strings.Cut(area, ":")
			check(book.MergeCell(sheet.name, from, to))
		}
	}
	content, err := book.WriteToBuffer()
	check(err)
	return content.String()
}

func TestWorkbookWithManySheets(t *testing.T) {
	file := parse(t, "a.xlsx", workbook(t,
		worksheet{name: "History", rows: "Version,Date"},
		worksheet{name: "Cart", rows: "Cart cases\n\nID,Title,Steps,Expected,Bug ID\n<< Index\nC1,Add,Click Add,Added,B1"},
		worksheet{name: "Search", rows: "ID,Title,Steps, ,Bug ID\nS1,Find,Type mug,Found"},
		worksheet{name: "Bugs", rows: "ID,Title,Steps,Expected\nB1,Slow,Click Add,Quick"},
	))
	wantOutline(t, file, `
C1: Add
 folder Cart
 - Click Add
   => Added
S1: Find
 folder Search
 - Type mug
   => Found
! row 1: the sheet is left out: no column for the steps and the expected results among "Version", "Date". Add a header row or rename the header, or map it with --column "HEADER=step"
! row 1: column 4 has no header, and is read as "Expected" like the table before
! row 1: the table is left out: it holds bug reports`)
	if got := file.Cases[0].Source.String(); got != `a.xlsx, sheet "Cart", row 5` {
		t.Errorf("the first case is at %s", got)
	}
}

func TestMergedCells(t *testing.T) {
	file := parse(t, "a.xlsx", workbook(t, worksheet{name: "Cases", merged: []string{"A2:A3", "B2:B4", "D2:D3", "E2:E3"},
		rows: "ID,Preconditions,Step,Test Data,Expected\nA1,Signed in,Type it,mug,Found\n,,Press Enter\nA2,,Sign out,,Gone\nA3,,Open,,Shown"}))
	wantOutline(t, file, `
A1: A1
 given Signed in
 data mug
 - Type it
 - Press Enter
   => Found
A2: A2
 given Signed in
 - Sign out
   => Gone
A3: A3
 - Open
   => Shown`)
}

func TestNumbersAndDatesAsTheTesterMeantThem(t *testing.T) {
	book := excelize.NewFile()
	rows := [][]any{{"Step", "Expected", "Data"}, {"Pay", "", 4915112345678}, {"Pick", "", 45299}, {"Check", "", 29.9}}
	for i, format := range []int{0, 0, 14, 2} {
		style, err := book.NewStyle(&excelize.Style{NumFmt: format, Font: &excelize.Font{Bold: true}})
		if err := errors.Join(err, book.SetSheetRow("Sheet1", fmt.Sprintf("A%d", i+1), &rows[i]), book.SetRowStyle("Sheet1", i+1, i+1, style)); err != nil {
			t.Fatal(err)
		}
	}
	content, _ := book.WriteToBuffer()
	wantOutline(t, parse(t, "a.xlsx", content.String()),
		"sheet1: Sheet1\n - Pay\n   with 4915112345678\n - Pick\n   with 2024-01-08\n - Check\n   with 29.90")
}

// BenchmarkConvertXLSX reads cases of ten steps from a workbook, and writes them as JSON.
func BenchmarkConvertXLSX(b *testing.B) {
	for _, count := range []int{2_000, 20_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var rows strings.Builder
			rows.WriteString(strings.TrimSpace(header))
			for i := range count {
				head := fmt.Sprintf("TC-%d,Order number %d", i, i)
				for step := range 10 {
					fmt.Fprintf(&rows, "\n%s,Enter \"value %d\" in field %d,The total of order %d is %d", head, i, step, i, step)
					head = ","
				}
			}
			content := []byte(workbook(b, worksheet{name: "Cases", rows: rows.String()}))
			for b.Loop() {
				file, err := casefile.Parse("a.xlsx", content, casefile.Options{})
				if err != nil || len(file.Cases) != count {
					b.Fatal(len(file.Cases), err)
				}
				if err := casefile.Write(io.Discard, "a.json", file.Cases); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
