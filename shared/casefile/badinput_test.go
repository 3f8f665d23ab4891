package casefile_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"testhand/shared/casefile"
)

const header = "ID,Title,Step,Expected Result\n"

func TestUnreadableFiles(t *testing.T) {
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	_, _ = archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", UncompressedSize64: casefile.MaxUnzippedBytes + 1})
	archive.Close()

	for _, test := range []struct{ name, content, want string }{
		{"a.csv", "", "a.csv: found no cases"},
		{"a.csv", header + "1,Caf\xe9,x,y\n", `a.csv, row 2: this is not UTF-8 text. Save it as UTF-8: in a spreadsheet, as "CSV UTF-8"`},
		{"a.csv", "Notes\nID,Title,Expected\n1,a,b\n", `a.csv, row 2: no column for the steps among "ID", "Title", "Expected"`},
		{"a.csv", "ID,Title,Steps,Actual Result,Result\n1,a,b,c,d\n", "a.csv, row 1: no column for the expected results"},
		{"a.csv", "ID,Steps,Action,Expected\n1,a,b,c\n", `columns 2 ("Steps") and 3 ("Action") could both be "step"`},
		{"a.csv", "Bug ID,Title,Steps,Expected\n1,a,b,c\n", "it holds bug reports"},
		{"a.xls", "\xd0\xcf\x11\xe0", `Save it as "Excel Workbook (.xlsx)"`},
		{"a.xlsx", header, "cannot read this as an .xlsx workbook"},
		{"a.xlsx", bomb.String(), "over the limit of 250 MB unzipped"},
		{"a.docx", "x", "cannot read this kind of file"},
		{"a.md", "# Notes\n\n1. Buy milk\n", "found no cases"},
		{"a.feature", "Feature: a\nScenario: b\nGiven c\nnonsense\n", "(4:1)"},
		{"a.xml", "<suite>\n<case></suite>", "a.xml, row 2: this is not valid XML"},
		{"a.xml", `<testsuite><testcase classname="a" name="b"/></testsuite>`, "JUnit report"},
		{"a.xml", strings.Repeat("<a>", 200), "levels of XML"},
		{"a.json", "{\"cases\": [\n{\"id\": \"a\"},\n{\"step\": []}]}", `a.json, row 3: in the case that starts here: unknown field "step"`},
		{"a.json", `{"cases": [{"id": "a"}], "more": 1}`, `found "more"`},
		{"a.json", `{"cases": [{"id": "a"}]} null`, "nothing else"},
		{"a.json", `{"cases": [{"id": "a"}`, "the end of"},
		{"a.json", `{"cases": [{"data_table": {"columns": ["a"], "rows": [["1", "2"]]}}]}`, "more values than there are columns"},
		{"a.csv", header + "1,a,x,y\n" + strings.Repeat(",,x,y\n", casefile.MaxStepsInCase), "row 2: over the limit of 1000 steps in a case"},
		{"a.csv", manyCases(casefile.MaxCases + 1), "over the limit of 100000 cases"},
		{"a.csv", strings.Repeat("x", casefile.MaxFileBytes+1), "over the limit of 100 MB"},
	} {
		if _, err := casefile.Parse(test.name, []byte(test.content), casefile.Options{}); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s, %.50q: got %v, want %q", test.name, test.content, err, test.want)
		}
	}
}

func manyCases(count int) string {
	var text strings.Builder
	text.WriteString(header)
	for i := range count {
		fmt.Fprintf(&text, "T%d,t,x,y\n", i)
	}
	return text.String()
}

func TestBadRowsAreNamed(t *testing.T) {
	const first, last = "A1,First,x,y\n", "A3,Last,\"x\",y\n"
	for _, test := range []struct {
		rows    string
		cases   int
		row     int
		message string
	}{
		{first + "A2,Second,Open,\n,,Click a, then b,Done\n" + last, 2, 4, "5 cells and the header 4"},
		{first + "A2,Second,\"Open,Done\n" + last, 2, 3, "quotation mark is not closed"},
		{",,Open,Done\n" + first, 1, 2, "no case comes before it"},
		{first + "A2,Second,,\n" + last, 3, 3, "A2 has no steps"},
		{first + "A2,,,\n" + last, 3, 3, "A2 has no steps"},
		{first + "Signed off by QA,,,\n", 1, 3, "not part of a case"},
		{first + "A1,Other,x,y\n", 2, 3, "this case is called A1~2"},
		{"A1,First,1. Open (ER-2) 2. Save,1. Done\n", 1, 2, "refers to expected result 2"},
	} {
		file := parse(t, "a.csv", header+test.rows)
		if len(file.Cases) != test.cases || len(file.Problems) != 1 || file.Problems[0].Source.Row != test.row || !strings.Contains(file.Problems[0].Message, test.message) {
			t.Errorf("%q gave:\n%s", test.rows, outline(file))
		}
	}
}

func TestQuotesTypedByHandAreText(t *testing.T) {
	file := parse(t, "a.csv", header+"A1,First,Click \"Save, then go\",\"Saved\" is shown\n,,Pick the 30\" screen,Done\n")
	wantOutline(t, file, "A1: First\n - Click \"Save, then go\"\n   => \"Saved\" is shown\n - Pick the 30\" screen\n   => Done")
}

func TestAMistypedGherkinStepIsNamed(t *testing.T) {
	file := parse(t, "a.feature", "Feature: a\nScenario: b\ngiven a cart\nWhen\u00a0I pay\n")
	if len(file.Problems) != 1 || !strings.Contains(file.Problems[0].Message, "given a cart") || file.Cases[0].Steps[0].Action != "I pay" {
		t.Errorf("got:\n%s", outline(file))
	}
}

func TestNotesInMarkdownAreNotCases(t *testing.T) {
	file := parse(t, "a.md", "## A-1: Open\n1. Open it\n## Browsers\nExpected: new tabs\n## Bugs found\n1. Slow\n   - Expected: quick\n")
	if len(file.Cases) != 1 || len(file.Problems) != 2 {
		t.Errorf("got:\n%s", outline(file))
	}
}

func TestSharedStepsThatCannotBeFound(t *testing.T) {
	file := parse(t, "a.csv", "TCID,Test Summary,Action,Result,Call Test\n1,Loop,,,1\n2,Missing,,,X-9\n")
	if len(file.Problems) != 2 || file.Cases[1].Steps[0].Action != "Carry out the steps of X-9" {
		t.Errorf("got:\n%s", outline(file))
	}
}

func TestCSVRowsAreThoseOfASpreadsheet(t *testing.T) {
	const rows = "A1,First,\"Open\nit\",\"One\nTwo\"\n\n,,Click \"Go\",\"Three\nFour\"\n,,Save,\n"
	for _, text := range []string{header + rows + header + "A2,Next,x,y\n", "sep=,\n" + header + rows, strings.ReplaceAll(header+rows, "\n", "\r\n")} {
		file := parse(t, "a.csv", text)
		var got []int
		for _, step := range file.Cases[0].Steps {
			got = append(got, step.Row)
		}
		if !slices.Equal(got, []int{2, 4, 5}) || len(file.Problems) > 0 {
			t.Errorf("%q gave the rows %v:\n%s", text, got, outline(file))
		}
	}
}
