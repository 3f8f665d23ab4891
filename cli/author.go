package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"testhand/agent/author"
	"testhand/agent/page"
	"testhand/agent/runner"
	"testhand/agent/secret"
	"testhand/shared/casefile"
	"testhand/shared/recipe"
	"testhand/shared/report"
	"testhand/shared/run"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

const (
	exitPossibleBug exitCode = 1
	exitNoCase      exitCode = 3
)

type authorCommand struct {
	Prompt      string            `arg:"" help:"What the case should test, in your own words."`
	URL         string            `name:"url" placeholder:"URL" help:"Where the case starts (default: the parameter baseUrl)."`
	Out         string            `required:"" placeholder:"FILE" help:"The file to write: .csv, .tsv, .xlsx, .md or .json."`
	Force       bool              `help:"Replace that file, if it exists."`
	Memory      string            `default:".testhand/memory" placeholder:"DIR|off" help:"Where recipes are kept, if the case needs any."`
	Guidance    map[string]string `mapsep:"none" placeholder:"NAME=NOTE" help:"A note for the model, such as menus=\"Orders are under Operations\"."`
	MaxCalls    int               `default:"40" placeholder:"N" help:"The most model calls for building the case."`
	StepTimeout *time.Duration    `placeholder:"DURATION" help:"How long to wait for a control, or for an expected result (default: 10s)."`
	inputFlags
	modelFlags
	browserFlags
}

// Run touches the output file only once there is a case.
func (c authorCommand) Run(ctx context.Context, file *settings) error {
	parameters, started := c.parameters(*file), time.Now()
	request := task.PlanRequest{Prompt: c.Prompt, Info: task.Info{URL: c.URL, Credential: c.Credential}}
	if c.URL == "" {
		request.Info.URL = testcase.BaseURLIn(parameters)
	}
	if err := c.check(request.Info.URL); err != nil {
		return err
	}
	credentials := secret.Environment(os.Environ())
	config, err := c.runnerConfig(ctx, parameters, credentials)
	if err != nil {
		return err
	}
	// The model may choose only a credential that the person has named.
	request.Project.Credentials = slices.DeleteFunc(credentials.Names(), func(name string) bool { return !page.Says(c.Prompt, name) })
	for name := range parameters {
		request.Project.Parameters = append(request.Project.Parameters, name)
	}
	slices.Sort(request.Project.Parameters)

	browsers := runner.NewBrowsers(config.Browser, runner.Endless)
	defer browsers.Close()
	agent := author.New(author.Config{Browsers: browsers, Runner: config, MaxCalls: c.MaxCalls, OnActivity: printActivity, Ask: askOnTerminal()})
	plan, usage, err := agent.Plan(ctx, request)
	if err != nil {
		fmt.Println("No case was written:", report.Line(err.Error()))
		return exitNoCase
	}
	printPlan(plan)
	result := agent.Build(ctx, task.BuildRequest{Prompt: c.Prompt, Info: plan.Info, Outline: plan.Outline})
	usage.Add(result.Checkpoint.Usage)
	defer func() {
		fmt.Printf("%s, %s\n", report.Duration(time.Since(started).Milliseconds()), report.Cost(usage))
	}()
	return c.conclude(result, parameters)
}

// check refuses bad input before anything is asked of the model.
func (c authorCommand) check(address string) error {
	if err := author.CheckPrompt(c.Prompt, nil); err != nil {
		return err
	}
	if address == "" {
		return errors.New("--url: say where the app is")
	}
	if err := author.CheckURL(address); err != nil {
		return fmt.Errorf("--url: %w", err)
	}
	if err := casefile.Write(io.Discard, c.Out, nil); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	if folder, err := os.Stat(filepath.Dir(c.Out)); err != nil || !folder.IsDir() {
		return fmt.Errorf("--out: there is no folder %s", filepath.Dir(c.Out))
	}
	if there, err := os.Stat(c.Out); err == nil && there.IsDir() {
		return fmt.Errorf("--out: %s is a folder", c.Out)
	} else if err == nil && !c.Force {
		return fmt.Errorf("--out: %s exists. Choose another name, or add --force to replace it", c.Out)
	}
	if c.MaxCalls < 1 {
		return errors.New("--max-calls must be at least 1")
	}
	return nil
}

func (c authorCommand) runnerConfig(ctx context.Context, parameters map[string]string, credentials *secret.Variables) (config runner.Config, err error) {
	client, err := c.client(ctx)
	if err != nil {
		return config, err
	}
	if client == nil {
		return config, fmt.Errorf("%w: add --model gemini, anthropic or openai", author.ErrNoModel)
	}
	if c.Credential != "" {
		if _, err := credentials.Lookup(ctx, c.Credential); err != nil {
			return config, fmt.Errorf("--credential: %w", err)
		}
	}
	var asRun runFlags
	asRun.browserFlags, asRun.Guidance, asRun.StepTimeout = c.browserFlags, c.Guidance, c.StepTimeout
	var chosen run.Settings
	if chosen, err = asRun.runSettings(parameters); err != nil {
		return config, err
	}
	if config, err = runner.Configure(chosen); err != nil {
		return config, asFlag(err)
	}
	config.Model, config.Credentials, config.Secrets = client, credentials, credentials.Secrets()
	err = c.find(&config.Browser)
	return config, err
}

func (c authorCommand) conclude(result task.Result, parameters map[string]string) error {
	switch result.Ending {
	case task.NeedsInput:
		fmt.Printf("\nNo case was written, because the agent needs input: %s\nAdd the answer to the prompt, or give it with --param or --credential.\n", report.Line(result.Reason))
		return exitNoCase
	case task.GaveUp:
		fmt.Println("\nNo case was written.", report.Line(result.Reason))
		return exitNoCase
	}
	written := withDefaults(*result.Case, parameters)
	written.ID = strings.TrimSuffix(filepath.Base(c.Out), filepath.Ext(c.Out))
	if err := writeCases(c.Out, []testcase.Case{written}); err != nil {
		return err
	}
	printCase(written.Title, result.Checkpoint.Steps)
	fmt.Printf("\nWrote %s (%s)\n", c.Out, report.Plural(len(written.Steps), "step"))
	if len(result.Recipes) > 0 && c.Memory != memoryOff {
		if err := recipe.NewFolder(c.Memory).Store(written.ID, result.RecipeSteps, result.Recipes); err != nil {
			return fmt.Errorf("--memory: %w", err)
		}
		fmt.Printf("Its recipes are in %s: keep them, and it needs no model.\n", c.Memory)
	}
	if bug := result.Bug; bug != nil {
		fmt.Printf("%s\n  Expected: %s\n  Observed: %s\nThe case fails there until the app is fixed.\n", report.Line(result.Reason), report.Line(bug.Expected), report.Line(bug.Observed))
		return exitPossibleBug
	}
	return nil
}

// withDefaults gives a case the values that it was built with, apart from secrets, so that its file runs as it is.
func withDefaults(c testcase.Case, parameters map[string]string) testcase.Case {
	values, used := c.Values(parameters), []testcase.Placeholder{{Name: testcase.BaseURL}}
	for _, step := range c.Steps {
		used = append(used, testcase.Placeholders(step.Action+"\n"+step.Expected)...)
	}
	c.Parameters = map[string]string{}
	for _, p := range used {
		if value, given := values[testcase.NameKey(p.Name)]; given && !p.Credential && !testcase.SecretName(p.Name) {
			c.Parameters[p.Name] = value
		}
	}
	return c
}

// askOnTerminal returns nil if nobody is there to answer.
func askOnTerminal() func(context.Context, task.Question) (task.Answer, error) {
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return nil
	}
	input := bufio.NewReader(os.Stdin)
	return func(ctx context.Context, _ task.Question) (task.Answer, error) {
		fmt.Print("Your answer, with no password in it (Enter alone to stop): ")
		typed := make(chan string, 1)
		// Nothing interrupts a read of standard input, so after a signal this goroutine ends with the process.
		go func() {
			line, _ := input.ReadString('\n')
			typed <- strings.TrimSpace(line)
		}()
		select {
		case <-ctx.Done():
		case line := <-typed:
			if line != "" {
				return task.Answer{Text: line}, nil
			}
		}
		return task.Answer{}, errors.New("nobody answered")
	}
}
