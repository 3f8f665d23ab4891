package casefile_test

import (
	"reflect"
	"strings"
	"testing"

	"testhand/shared/casefile"
	"testhand/shared/testcase"
)

func TestDataRowsFromAFile(t *testing.T) {
	want := testcase.DataTable{Columns: []string{"user", "city"}, Rows: [][]string{{"a", "Oslo"}, {"b", ""}}}
	for name, content := range map[string]string{
		"rows.csv":  "Buyers;;\nuser;city;\na;Oslo;\n\nb\n",
		"rows.xlsx": workbook(t, worksheet{name: "Rows", rows: "user,city\na,Oslo\nb"}),
	} {
		if got, err := casefile.ParseDataTable(name, []byte(content)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	cases := parse(t, "a.csv", "ID,Step,Expected,Data Rows\n1,Enter <<User>>,x,\n2,Enter <<other>>,x,\n3,Enter <<user>>,x,\"| user |\n| own |\"\n").Cases
	applied := casefile.ApplyDataTable(cases, want)
	if applied != 1 || cases[0].Runs()[1].RowValues["User"] != "b" || cases[1].Runs()[0].DataRow != "" || cases[2].Runs()[0].RowValues["user"] != "own" {
		t.Errorf("applied to %d: %v", applied, cases)
	}
}

func TestBadDataRows(t *testing.T) {
	for content, want := range map[string]string{
		"user\n":            "a row of values",
		"a,a\n1,2\n":        "row 1: each column",
		"a,b\n1,2\n1,2,3":   "row 3: data row 2 has more values",
		"a,b\n1,2\n1,\"2\n": "row 3: a quotation mark",
	} {
		if _, err := casefile.ParseDataTable("rows.csv", []byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}
