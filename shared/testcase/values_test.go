package testcase_test

import (
	"maps"
	"testing"

	"testhand/shared/testcase"
)

func TestValuesOutrankEachOther(t *testing.T) {
	c := testcase.Case{
		Data:       "A: data\nB: data\nC: data\nD: data\nLoop: <<loop>>",
		Steps:      []testcase.Step{{Data: "A: step\nRoom Type: step"}},
		Parameters: map[string]string{"b": "default", "c": "default", "d": "default"},
		RowValues:  map[string]string{"D": "row"},
	}
	want := map[string]string{"a": "data", "roomtype": "step", "b": "default", "c": "given", "d": "row", "baseurl": "given"}
	if got := c.Values(map[string]string{"C": "given", "d": "given", "Base_URL": "given"}); !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
