package action_test

import (
	"testing"

	"testhand/shared/action"
)

func TestANegatedCheckSaysSo(t *testing.T) {
	for that, want := range map[action.Predicate]string{
		action.Shown:      `the page is not shown`,
		action.Listed:     `the page is not listed`,
		action.BothListed: `the page does not list both things that the case entered`,
		action.Equals:     `the page is not "2"`,
		action.Contains:   `the page does not contain "2"`,
		action.StartsWith: `the page does not start with "2"`,
		action.EndsWith:   `the page does not end with "2"`,
		action.HasState:   `the page is not 2`,
		action.HasCount:   `the page does not have 2 entries`,
		action.InOrder:    `the page does not have in order "A", "B"`,
		action.Exactly:    `the page does not have exactly "A", "B"`,
		action.Sorted:     `the page is not sorted 2`,
		action.SignedIn:   `the user is not signed in`,
		action.AnyOf:      `it is not so that the page is shown`,
		action.Opinion:    `it is not so that 2`,
		action.Unchecked:  `it is not so that all is well`,
	} {
		c := action.Check{That: that, Value: "2", Values: []string{"A", "B"}, Any: []action.Check{{That: action.Shown}}, Clause: "all is well"}
		plain := c.String()
		if c.Not = true; c.String() != want || plain == want {
			t.Errorf("%s: got %q, and %q when negated", that, plain, c)
		}
	}
}
