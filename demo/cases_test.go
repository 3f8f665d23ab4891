package demo_test

import (
	"bytes"
	"encoding/csv"
	"slices"
	"testing"

	"testhand/demo"
)

func hasCase(t *testing.T, file []byte, id string) bool {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return id != "" && slices.ContainsFunc(rows, func(row []string) bool { return row[0] == id })
}

func TestEachBugNamesACaseAndAGoalThatExist(t *testing.T) {
	for _, bug := range demo.Bugs() {
		if !hasCase(t, demo.Cases, bug.Case) || !hasCase(t, demo.Goals, bug.Goal) {
			t.Errorf("%s names %q and %q", bug.Bug, bug.Case, bug.Goal)
		}
	}
}
