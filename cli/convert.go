package cli

import (
	"fmt"
	"os"
)

type convertCommand struct {
	In  string `arg:"" help:"The case file to read."`
	Out string `arg:"" help:"The file to write: .csv, .tsv, .xlsx, .md or .json."`
	caseOptions
}

// Run is called by kong.
func (c convertCommand) Run() error {
	if sameFile(c.In, c.Out) {
		return fmt.Errorf("%s: converting a file onto itself would lose whatever is not a case. Give another name", c.Out)
	}
	file, err := caseFiles{Files: []string{c.In}, caseOptions: c.caseOptions}.read()
	if err != nil {
		return err
	}
	printProblems(file)
	if err := writeCases(c.Out, file.Cases); err != nil {
		return err
	}
	steps := 0
	for _, written := range file.Cases {
		steps += len(written.Steps)
	}
	fmt.Printf("Wrote %s (cases: %d, steps: %d)\n", c.Out, len(file.Cases), steps)
	return nil
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
