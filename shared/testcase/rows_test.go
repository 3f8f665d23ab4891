package testcase_test

import (
	"reflect"
	"testing"

	"testhand/shared/testcase"
)

func TestAPlainCaseRunsOnce(t *testing.T) {
	c := testcase.Case{ID: "A", Steps: []testcase.Step{{Action: "Open"}}}
	if runs := c.Runs(); !reflect.DeepEqual(runs, []testcase.Case{c}) {
		t.Errorf("got %v", runs)
	}
}

func TestEachDataRowIsARunWithASafeName(t *testing.T) {
	c := testcase.Case{ID: "A", DataTable: testcase.DataTable{
		Columns: []string{"user", "New Password", "again", "PIN", "shipping"},
		Rows:    [][]string{{"zoë", "s3cret", "s3cret", "1234", "post"}, {"zoë", "other", "other", "1234", "post"}, {"", "x"}},
	}}
	runs := c.Runs()
	var names []string
	for _, run := range runs {
		names = append(names, run.DataRow)
	}
	if want := []string{"row 1: zoë, post", "row 2: zoë, post", "row 3"}; !reflect.DeepEqual(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
	if runs[0].RowValues["New Password"] != "s3cret" || runs[1].RowValues["New Password"] != "other" || len(runs[2].RowValues) != 5 {
		t.Errorf("got %v", runs)
	}
	if again := runs[1].Runs(); !reflect.DeepEqual(again, runs[1:2]) {
		t.Errorf("a run was expanded again: %v", again)
	}
}
