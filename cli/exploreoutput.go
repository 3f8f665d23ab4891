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

	"testhand/shared/exploration"
	"testhand/shared/report"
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
	var tree bytes.Buffer
	return errors.Join(
		writeCases(filepath.Join(dir, "cases.csv"), reached.Cases()),
		reached.WriteHTML(&tree, app), os.WriteFile(filepath.Join(dir, "map.html"), tree.Bytes(), 0o644),
		writeJSON(filepath.Join(dir, "map.json"), reached.Map(app)),
		writeJSON(filepath.Join(dir, "findings.json"), append([]exploration.Finding{}, reached.Findings...)),
		writeCheckpoint(dir, reached),
	)
}

func printExploring(a exploration.Activity, _ exploration.Scene) {
	if a.Kind == exploration.Began {
		return
	}
	if fmt.Printf("%-9s %s\n", a.Kind, report.Line(a.Text)); a.Detail != "" {
		fmt.Printf("%9s %s\n", "", report.Line(a.Detail))
	}
}

func summarize(w io.Writer, reached exploration.Checkpoint, ending exploration.Ending, dir string) {
	fmt.Fprintf(w, "\nPages: %d. Cases: %d. Findings: %d. Model calls: %d. See %s\n",
		len(reached.Pages), len(reached.Cases()), len(reached.Findings), reached.Usage.ModelCalls, filepath.Join(dir, "map.html"))
	for _, q := range reached.Questions {
		if q.Answer == "" {
			fmt.Fprintf(w, "\n%s\n  If so, run this again with: --resume --allow '%s'\n", report.Line(q.Text), strings.ReplaceAll(report.Line(q.ID), "'", `'\''`))
		}
	}
	switch ending {
	case exploration.OverBudget:
		fmt.Fprintln(w, "\nThe budget is used, and work is left. To go on, raise --minutes or --max-cases, and add --resume.")
	case exploration.Halted:
		fmt.Fprintln(w, "\nIt was stopped. To go on, add --resume.")
	}
}
