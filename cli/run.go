package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"testhand/agent/runner"
	"testhand/agent/secret"
	"testhand/agent/video"
	"testhand/shared/recipe"
	"testhand/shared/report"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

const maxParallel = 64

// gcPercent is high because the heap is a few megabytes, and collecting it at every doubling takes time from the browser.
const gcPercent = 300

// runFlags say how to run cases.
type runFlags struct {
	inputFlags
	selectionFlags
	Out               string         `default:"testhand-results" placeholder:"DIR" help:"Where the report goes."`
	Parallel          int            `default:"1" placeholder:"N" help:"How many cases run at once."`
	StepTimeout       *time.Duration `placeholder:"DURATION" help:"How long to wait for a control, or for an expected result (default: 10s)."`
	ContinueOnFailure bool           `help:"Go on after an expectation that failed. The case still fails."`
	Record            bool           `help:"Record a video of each run, for the report."`
	Pace              time.Duration  `placeholder:"DURATION" help:"Wait this long before each action, so that a person can follow the video."`
	XrayEvidence      bool           `help:"Put the screenshots of failures inside junit.xml, for Xray."`
	modelFlags
	ladderFlags
	browserFlags
	mailboxFlags
}

type runCommand struct {
	caseFiles
	runFlags
	remoteFlags
}

// Run is called by kong.
func (c runCommand) Run(ctx context.Context, file *settings) error {
	read, err := c.read()
	if err != nil {
		return err
	}
	printProblems(read)
	err = c.start(ctx, read.Cases, file)
	if allPassed := err == nil || errors.Is(err, exitCode(0)); allPassed && read.Unreadable > 0 && len(c.Only) == 0 {
		fmt.Fprintf(os.Stderr, "testhand: %d of the cases could not be read, and did not run. Their rows are named above.\n", read.Unreadable)
		return exitCode(3)
	}
	return err
}

func (c runCommand) start(ctx context.Context, cases []testcase.Case, file *settings) error {
	if c.Server != "" && c.Mailbox != "" {
		return errors.New("--mailbox is for local runs: with --server, the server receives the mail")
	}
	if c.Server != "" {
		return c.executeRemotely(ctx, cases, c.parameters(*file))
	}
	if c.Environment != "" {
		return errors.New("--environment needs --server")
	}
	return c.execute(ctx, cases, c.parameters(*file), os.Environ())
}

// execute runs cases and writes their reports. Credentials come from environ.
func (f runFlags) execute(ctx context.Context, cases []testcase.Case, parameters map[string]string, environ []string) error {
	runs, err := f.runs(cases)
	if err != nil {
		return err
	}
	client, err := f.client(ctx)
	if err != nil {
		return err
	}
	config, err := f.runnerConfig(parameters)
	if err != nil {
		return err
	}
	closeMailbox, err := f.openMailbox(&config)
	if err != nil {
		return err
	}
	defer closeMailbox()
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	credentials := secret.Environment(environ)
	progress := newProgress(os.Stdout, len(runs))
	config.Credentials, config.Secrets = credentials, credentials.Secrets()
	config.Runs, config.OnStep = len(runs), progress.step

	execution := run.Execution{Started: time.Now(), Runs: make([]run.Run, len(runs))}
	if client != nil {
		config.Model, execution.Model = client, client.Name()
	}
	if f.Record {
		studio := video.NewStudio(config.Browser)
		defer studio.Close()
		config.Watch = studio.RecordTo(f.Out, slog.New(slog.NewTextHandler(os.Stderr, nil)))
	}
	engine := runner.New(config)
	var next atomic.Int64
	var workers sync.WaitGroup
	for range f.Parallel {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(runs)); i = next.Add(1) - 1 {
				execution.Runs[i] = engine.Run(ctx, runs[i])
				progress.finished(execution.Runs[i])
			}
		})
	}
	workers.Wait()
	execution.Browser = engine.BrowserVersion()
	workers.Go(engine.Close)
	defer workers.Wait()
	defer progress.lacking(runs, execution.Runs, f.readinessConfig(ctx, parameters, credentials))
	return f.conclude(execution, progress)
}

// conclude writes the reports of an execution that has just ended, and returns its exit code.
func (f runFlags) conclude(execution run.Execution, progress *progress) error {
	execution.DurationMS = time.Since(execution.Started).Milliseconds()
	for _, r := range execution.Runs {
		execution.Add(r.Usage)
	}
	err := report.Write(f.Out, execution, report.Options{XrayEvidence: f.XrayEvidence})
	progress.close(execution, f.Out)
	if err != nil {
		return err
	}
	return exitCode(run.ExitCode(execution.Runs))
}

func (f runFlags) runnerConfig(parameters map[string]string) (config runner.Config, err error) {
	if f.Parallel < 1 || f.Parallel > maxParallel {
		return config, fmt.Errorf("--parallel must be from 1 to %d", maxParallel)
	}
	settings, err := f.runSettings(parameters)
	if err != nil {
		return config, err
	}
	if config, err = runner.Configure(settings); err != nil {
		return config, asFlag(err)
	}
	if err := f.find(&config.Browser); err != nil {
		return config, err
	}
	if f.Memory != memoryOff {
		config.Memory = recipe.NewFolder(f.Memory)
	}
	config.SavePicture = func(name string, jpeg []byte) error {
		return os.WriteFile(filepath.Join(f.Out, name), jpeg, 0o644)
	}
	return config, clearOutput(f.Out)
}

// clearOutput removes what an earlier run wrote, so that a run which is killed leaves no old pass behind.
func clearOutput(dir string) error {
	if err := os.MkdirAll(filepath.Join(dir, runner.PictureFolder), 0o755); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	old := []string{report.ResultsFile, report.JUnitFile, report.HTMLFile}
	var err error
	for folder, ours := range map[string]func(string) bool{runner.PictureFolder: runner.IsPictureName, video.Folder: video.IsFileName} {
		files, failure := os.ReadDir(filepath.Join(dir, folder))
		if !errors.Is(failure, os.ErrNotExist) {
			err = errors.Join(err, failure)
		}
		for _, file := range files {
			if ours(file.Name()) {
				old = append(old, filepath.Join(folder, file.Name()))
			}
		}
	}
	for _, name := range old {
		if removed := os.Remove(filepath.Join(dir, name)); !errors.Is(removed, os.ErrNotExist) {
			err = errors.Join(err, removed)
		}
	}
	return err
}
