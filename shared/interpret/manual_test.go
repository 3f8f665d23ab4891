package interpret_test

import (
	"os"
	"strings"
	"testing"

	"testhand/shared/interpret"
)

func TestTheManualsExamplesAreReadAsItSays(t *testing.T) {
	manual, err := os.ReadFile("../../docs/writing-steps.md")
	if err != nil {
		t.Fatal(err)
	}
	tables := map[string]string{}
	header := ""
	for line := range strings.Lines(string(manual)) {
		cells := strings.Split(line, "|")
		switch {
		case len(cells) != 4:
			header = ""
		case cells[2] == " Read as ":
			header = strings.TrimSpace(cells[1])
		case header != "" && cells[1] != "---":
			tables[header] += strings.Trim(cells[1], " `") + " => " + strings.ReplaceAll(strings.Trim(cells[2], " `"), "; ", " | ") + "\n"
		}
	}
	if len(tables) != 3 {
		t.Fatalf("the manual has %d kinds of table", len(tables))
	}
	compare(t, interpret.Actions, tables["Step"])
	compare(t, interpret.Checks, tables["Expected result"])
	compare(t, interpret.Precondition, tables["Precondition"])
}
