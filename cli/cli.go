// Package cli is the command line: one file for each command.
package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/alecthomas/kong"
)

const exitBadInput = 2

type commands struct {
	Convert convertCommand `cmd:"" help:"Convert a case file to CSV, XLSX, Markdown or JSON."`
}

// exitCode ends a command that has already said everything.
type exitCode int

func (e exitCode) Error() string { return fmt.Sprintf("exit code %d", int(e)) }

// Main runs a command line and returns its exit code.
func Main(args []string) int {
	parser := kong.Must(&commands{}, kong.Name("testhand"), kong.DefaultEnvars("TESTHAND"),
		kong.Description("Runs manual web test cases as they are written."))
	command, err := parser.Parse(args)
	if err == nil {
		err = command.Run()
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "testhand:", err)
		return exitBadInput
	}
	return 0
}
