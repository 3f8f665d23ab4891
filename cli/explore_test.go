package cli_test

import (
	"slices"
	"strings"
	"testing"
)

func TestExploreWritesCasesThatRun(t *testing.T) {
	w := newWorkplace(t, "")
	w.run(0, "explore", w.app, "--out", "testhand-results", "--kind", "positive")
	if tree := w.read("map.html"); !strings.Contains(tree, "EXP-001") || !strings.Contains(w.read("map.json"), "Ready") || w.read("findings.json") != "[]\n" {
		t.Errorf("the map is %s", tree)
	}
	cases := w.read("cases.csv")
	if again := w.run(0, "explore", w.app, "--out", "testhand-results", "--kind", "positive", "--resume"); strings.Contains(again, "mapped") || w.read("cases.csv") != cases {
		t.Errorf("it started over: %s", again)
	}
	w.run(0, "run", "testhand-results/cases.csv")
}

func TestExploreNamesBadInput(t *testing.T) {
	w := newWorkplace(t, "")
	w.write("big.pdf", strings.Repeat("x", 4<<20+1))
	w.write("broken.docx", "x")
	for want, line := range map[string][]string{
		"the URL: write an address":                 {"example.com"},
		"--flow: there are 13, and the limit is 12": append([]string{w.app}, slices.Repeat([]string{"--flow", "Buy"}, 13)...),
		"--flow needs a model":                      {w.app, "--flow", "Buy"},
		`--attach: "big.pdf" is larger than 4 MB`:   {w.app, "--attach", "big.pdf"},
		`--attach: "broken.docx" cannot be read`:    {w.app, "--attach", "broken.docx"},
		"TESTHAND_CREDENTIAL_NOBODY":                {w.app, "--credential", "nobody"},
	} {
		if got := w.run(2, append([]string{"explore", "--out", "out"}, line...)...); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
