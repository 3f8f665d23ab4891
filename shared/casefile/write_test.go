package casefile_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"flag"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"testhand/shared/casefile"
	"testhand/shared/testcase"
)

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func written(t failer, name string, cases []testcase.Case) []byte {
	t.Helper()
	var content bytes.Buffer
	if err := casefile.Write(&content, name, cases); err != nil {
		t.Fatalf("%v", err)
	}
	return content.Bytes()
}

// wantRoundTrip compares cases as JSON, which holds all but where they were read from.
func wantRoundTrip(t failer, cases []testcase.Case, names ...string) {
	t.Helper()
	want := written(t, "a.json", cases)
	for _, name := range names {
		content := written(t, name, cases)
		file, err := casefile.Parse(name, content, casefile.Options{})
		if err != nil {
			t.Fatalf("%v\nfor %s", err, want)
		}
		if got := written(t, "a.json", file.Cases); !bytes.Equal(got, want) {
			t.Fatalf("%s read back as:\n%s\nwant:\n%s", name, got, want)
		}
	}
}

var exportNames = []string{"a.csv", "a.tsv", "a.xlsx", "a.md", "a.json"}

func TestFixturesReadBackUnchanged(t *testing.T) {
	for name := range fixtures {
		wantRoundTrip(t, parse(t, name, fixture(t, name)).Cases, exportNames...)
	}
}

// awkwardText is made of all that some reader gives a meaning to.
var awkwardText = rapid.Custom(func(t *rapid.T) string {
	pieces := rapid.SampledFrom([]string{
		"Open", "é", "首", "🟩", "TC-1", "1", "1.0", "1. ", "2) ", " ", "\n", "\r\n", "\t", "\u00a0", "\x01", ",", ";", ":", "|", " → ", `"`, "'",
		"=", "+", "-", "- ", "@", "#", "## ", "*", "**", "_", "`", "```", `\`, "<", ">", "<<", "{{", "}}", "[a](b)", "!", "&amp;", "<br>", "<p>", "</p>",
		"<!--", "-->", "---", "<<a_b_c>>", "{{x}}", `\<<`, "<<credential:a.password>>", "N/A", "(ER-1)", "Expected: ", "Steps", "Title", "Data",
		" (field)", "Testhand Step", "Given ", "Bug 1", "_x000A_", "sep=",
	})
	return strings.Join(rapid.SliceOfN(pieces, 0, 5).Draw(t, "pieces"), "")
})

var awkwardCase = rapid.Custom(func(t *rapid.T) testcase.Case {
	text := func() string { return awkwardText.Draw(t, "text") }
	list := func() []string { return rapid.SliceOfN(awkwardText, 0, 2).Draw(t, "list") }
	name := awkwardText.Filter(func(s string) bool { return s != "" })
	named := func() map[string]string { return rapid.MapOfN(name, awkwardText, 0, 2).Draw(t, "named") }
	c := testcase.Case{ID: text(), Title: text(), Description: text(), Folder: text(), Priority: text(), Data: text(),
		Tags: list(), References: list(), Preconditions: list(), Attachments: list(), Fields: named(), Parameters: named()}
	for range rapid.IntRange(0, 3).Draw(t, "steps") {
		c.Steps = append(c.Steps, testcase.Step{Action: text(), Expected: text(), Data: text()})
	}
	columns := rapid.SliceOfNDistinct(name, 1, 2, rapid.ID).Draw(t, "columns")
	c.DataTable = testcase.DataTable{Columns: columns, Rows: rapid.SliceOfN(rapid.SliceOfN(awkwardText, len(columns), len(columns)), 0, 2).Draw(t, "rows")}
	return c
})

func TestAnyCasesReadBackUnchanged(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("1")
	}
	rapid.Check(t, func(t *rapid.T) {
		content, _ := json.Marshal(map[string]any{"cases": rapid.SliceOfN(awkwardCase, 1, 3).Draw(t, "cases")})
		file, err := casefile.Parse("a.json", content, casefile.Options{})
		if err != nil {
			t.Fatal(err)
		}
		wantRoundTrip(t, file.Cases, exportNames...)
	})
}

func TestFormulasStayText(t *testing.T) {
	cases := []testcase.Case{{ID: "=1+1", Title: "+1", Steps: []testcase.Step{{Action: "-2+3", Expected: "@SUM(A1)"}}, Fields: map[string]string{"=A1": "x"}}}
	rows, err := csv.NewReader(bytes.NewReader(written(t, "a.csv", cases))).ReadAll()
	if err != nil || rows[0][5] != "'=A1" || strings.Join(rows[1], " ") != "'=1+1 '+1 1 '-2+3 '@SUM(A1) x" {
		t.Errorf("got %q, %v", rows, err)
	}
	book, err := excelize.OpenReader(bytes.NewReader(written(t, "a.xlsx", cases)))
	if err != nil {
		t.Fatal(err)
	}
	formula, _ := book.GetCellFormula("Cases", "A2")
	if value, _ := book.GetCellValue("Cases", "A2"); formula != "" || value != "=1+1" {
		t.Errorf("A2 has the formula %q and the value %q", formula, value)
	}
}

func TestWhatCannotBeWritten(t *testing.T) {
	long := []testcase.Case{{ID: "a", Title: strings.Repeat("x", excelize.TotalCellChars+1)}}
	for _, name := range []string{"a.xlsx", "a.pdf"} {
		if err := casefile.Write(io.Discard, name, long); err == nil {
			t.Errorf("%s was written", name)
		}
	}
}
