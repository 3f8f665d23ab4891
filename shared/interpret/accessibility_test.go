package interpret_test

import (
	"slices"
	"testing"

	"testhand/shared/action"
	"testhand/shared/interpret"
	"testhand/shared/testcase"
)

func TestTheLevelsThatAStepAuditsAt(t *testing.T) {
	for _, step := range []struct {
		action, expected string
		levels           []string
	}{
		{"Check the accessibility of the page", "", []string{"serious"}},
		{"Run axe", "The page is accessible", []string{"serious"}},
		{"Scan the page for accessibility issues", "No critical or serious violations are reported.", []string{"serious"}},
		{"Perform an a11y audit", "No critical issues", []string{"critical"}},
		{"Verify that there are no minor accessibility issues", "No critical issues", []string{"minor", "critical"}},
		{"Check accessibility", "No contrast issues", []string{"serious"}},
		{"Open /orders", "The page is accessible", nil},
		{"Open /orders", "No accessibility issues of the sort that we had", nil},
		{"Open /orders", "The page does not pass the accessibility check", nil},
		{`Check "Accessibility"`, "No errors", nil},
	} {
		reading := interpret.Step(testcase.Step{Action: step.action, Expected: step.expected})
		var levels []string
		for _, c := range slices.Concat(reading.Actions[0].Checks, reading.Checks) {
			if c.That == action.Accessible {
				levels = append(levels, c.Value)
			}
		}
		if !slices.Equal(levels, step.levels) {
			t.Errorf("%s => %s: got %q, want %q", step.action, step.expected, levels, step.levels)
		}
	}
}
