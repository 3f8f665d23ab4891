package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"testhand/shared/casefile"
	"testhand/shared/exploration"
)

const checkpointFile = "checkpoint.json"

func readCheckpoint(dir string) (reached exploration.Checkpoint, err error) {
	text, err := os.ReadFile(filepath.Join(dir, checkpointFile))
	if err == nil {
		err = json.Unmarshal(text, &reached)
	}
	return reached, err
}

// writeCheckpoint leaves the last one whole if the process is killed meanwhile.
func writeCheckpoint(dir string, reached exploration.Checkpoint) error {
	name := filepath.Join(dir, checkpointFile)
	if err := writeJSON(name+".new", reached); err != nil {
		return err
	}
	return os.Rename(name+".new", name)
}

func writeJSON[T any](name string, value T) error {
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(name, append(text, '\n'), 0o644)
}

func writeExploration(dir, app string, reached exploration.Checkpoint) error {
	var cases, tree bytes.Buffer
	return errors.Join(
		casefile.Write(&cases, "cases.csv", reached.Cases()), os.WriteFile(filepath.Join(dir, "cases.csv"), cases.Bytes(), 0o644),
		reached.WriteHTML(&tree, app), os.WriteFile(filepath.Join(dir, "map.html"), tree.Bytes(), 0o644),
		writeJSON(filepath.Join(dir, "map.json"), reached.Map(app)),
		writeJSON(filepath.Join(dir, "findings.json"), append([]exploration.Finding{}, reached.Findings...)),
		writeCheckpoint(dir, reached),
	)
}

// oneLine keeps a page's text from moving the terminal's cursor.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

func printExploring(a exploration.Activity, _ exploration.Scene) {
	if a.Kind == exploration.Began {
		return
	}
	if fmt.Printf("%-9s %s\n", a.Kind, oneLine(a.Text)); a.Detail != "" {
		fmt.Printf("%9s %s\n", "", oneLine(a.Detail))
	}
}

func summarize(w io.Writer, reached exploration.Checkpoint, ending exploration.Ending, dir string) {
	fmt.Fprintf(w, "\nPages: %d. Cases: %d. Findings: %d. Model calls: %d. See %s\n",
		len(reached.Pages), len(reached.Cases()), len(reached.Findings), reached.Usage.ModelCalls, filepath.Join(dir, "map.html"))
	for _, q := range reached.Questions {
		if q.Answer == "" {
			fmt.Fprintf(w, "\n%s\n  If so, run this again with: --resume --allow '%s'\n", oneLine(q.Text), strings.ReplaceAll(oneLine(q.ID), "'", `'\''`))
		}
	}
	switch ending {
	case exploration.OverBudget:
		fmt.Fprintln(w, "\nThe budget is used, and work is left. To go on, raise --minutes or --max-cases, and add --resume.")
	case exploration.Halted:
		fmt.Fprintln(w, "\nIt was stopped. To go on, add --resume.")
	}
}
