// Package cli is the command line: one file for each command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"
)

const exitBadInput = 2

type commands struct {
	Settings kong.ConfigFlag  `placeholder:"FILE" help:"A YAML file with a key for each flag (default: testhand.yaml, if there is one)."`
	Version  kong.VersionFlag `env:"-" help:"Print the commit that this was built from."`

	Run        runCommand        `cmd:"" help:"Run cases in a browser, and write a report."`
	Robot      robotCommand      `cmd:"" help:"Carry out the runs of a server."`
	Check      checkCommand      `cmd:"" help:"Say how cases will be read and what they lack, with no browser and no model."`
	Author     authorCommand     `cmd:"" help:"Have a model write a case from a prompt, and prove it in a browser."`
	Explore    exploreCommand    `cmd:"" help:"Map an app, and write cases for it."`
	Demo       demoCommand       `cmd:"" help:"Run the demo's cases on a small shop that is built in."`
	Convert    convertCommand    `cmd:"" help:"Convert a case file to CSV, XLSX, Markdown or JSON."`
	Serve      serveCommand      `cmd:"" help:"Serve the test manager."`
	Credential credentialCommand `cmd:"" help:"Set, list and delete a server's credentials."`
	MCP        mcpCommand        `cmd:"" name:"mcp" help:"Offer a server's project to a coding agent, over the Model Context Protocol."`
	Backup     backupCommand     `cmd:"" help:"Copy a server's database and files into one archive. The server may be running."`
	Doctor     doctorCommand     `cmd:"" help:"Try the browser, and the server, services and model that are set, and say how to mend each."`
	Restore    restoreCommand    `cmd:"" help:"Fill a new database and data folder from a backup."`
}

// exitCode ends a command that has already said everything.
type exitCode int

func (e exitCode) Error() string { return fmt.Sprintf("exit code %d", int(e)) }

// Main runs a command line and returns its exit code.
func Main(args []string) int {
	err := execute(args)
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "testhand:", err)
		return exitBadInput
	}
	return 0
}

// release is the commit that Go built the binary from.
func release() string {
	if info, known := debug.ReadBuildInfo(); known {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return fmt.Sprintf("%.12s", setting.Value)
			}
		}
	}
	return "unknown"
}

func execute(args []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// After the first signal, a second one ends the process at once.
	defer context.AfterFunc(ctx, stop)()
	file := &settings{}
	parser, err := kong.New(&commands{}, kong.Name("testhand"), kong.DefaultEnvars("TESTHAND"),
		kong.Vars{"version": release()}, kong.Description("Runs manual web test cases as they are written."),
		kong.Configuration(file.load, "testhand.yaml"), kong.Bind(file), kong.BindTo(ctx, (*context.Context)(nil)))
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if misuse, isMisuse := errors.AsType[*kong.ParseError](err); isMisuse && misuse.Context != nil && misuse.Context.Selected() != nil {
		return fmt.Errorf("%w. See: %s --help", err, misuse.Context.Selected().FullPath())
	} else if err != nil {
		return err
	}
	return command.Run()
}
