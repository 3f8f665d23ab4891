package planner_test

import (
	"strings"
	"testing"

	"testhand/agent/planner"
)

func TestLiteralsOfAClaim(t *testing.T) {
	for claim, want := range map[string]string{
		`It warmly says "Hello" to <<who>>`:                     "Hello, <<who>>",
		`It comes to $1,200.50 for 3 nights`:                    "1,200.50, 3",
		`Lot tea-01 of 03/20/2024 is at -18.90 (or 5 - 7)`:      "tea-01, 03/20/2024, -18.90, 5, 7",
		`The guest's room is 'Blue 2'`:                          "Blue 2",
		`Fewer than 10 remain, and the 2nd is bold`:             "",
		`"Tea" is in stock but "Jam" has gone`:                  "Tea, not Jam",
		`"Tea" and "Jam" have gone`:                             "not Tea, not Jam",
		`There is no trace of "Tea", and "Jam" leads the list`:  "not Tea, Jam",
		`It greets with "Do not enter"`:                         "Do not enter",
		`"Ten" stands there instead of "Nine"`:                  "Ten, not Nine",
		`« Bonjour » n'est pas visible`:                         "not Bonjour",
		`The name is not bold, and the badge has turned "Gold"`: "Gold",
	} {
		var got []string
		for _, l := range planner.Literals(claim) {
			got = append(got, map[bool]string{true: "not "}[l.Denied]+l.Text)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, want %s", claim, got, want)
		}
	}
}

func FuzzLiterals(f *testing.F) {
	f.Add(`"Tea" and 'Jam' cost 3.50, not <<price>>`)
	f.Fuzz(func(t *testing.T, claim string) {
		for _, l := range planner.Literals(claim) {
			if !strings.Contains(claim, l.Text) {
				t.Errorf("%q is no part of the claim", l.Text)
			}
		}
	})
}
