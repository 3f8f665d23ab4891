package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"testhand/agent/explore"
	"testhand/agent/runner"
	"testhand/agent/secret"
	"testhand/shared/casefile"
	"testhand/shared/exploration"
	"testhand/shared/run"
)

type exploreCommand struct {
	URL        string             `arg:"" help:"Where to start."`
	Out        string             `required:"" placeholder:"DIR" help:"Where the cases, the map and the findings go."`
	Minutes    int                `default:"15" placeholder:"N" help:"The longest time to work."`
	MaxPages   int                `default:"150" placeholder:"N" help:"The most pages to open while mapping."`
	MaxCases   int                `default:"100" placeholder:"N" help:"The most cases to write."`
	MaxCalls   int                `default:"60" placeholder:"N" help:"The most model calls in all."`
	Credential string             `placeholder:"NAME" xor:"access" help:"The credential to sign in with."`
	SignUp     bool               `xor:"access" help:"Make accounts by the app's own sign-up. Turns on --create."`
	Create     bool               `help:"It may create data."`
	Edit       bool               `help:"It may edit data."`
	Delete     bool               `help:"It may delete data."`
	Allow      []string           `sep:"none" placeholder:"REQUEST" help:"Answer a question with yes, as in --allow \"POST /checkout\"."`
	Refuse     []string           `sep:"none" placeholder:"REQUEST" help:"Answer a question with no."`
	Origin     []string           `placeholder:"URL" help:"Another origin that belongs to the app."`
	Flow       []string           `sep:"none" placeholder:"TEXT" help:"A workflow to cover, up to 12. It needs a model."`
	Kind       []exploration.Kind `placeholder:"KIND" help:"Only these of: positive, negative, variation, boundary, validation, recovery, accessibility."`
	Notes      string             `placeholder:"TEXT" help:"What the model should know about the app."`
	Attach     []string           `sep:"none" placeholder:"FILE" help:"A file for the model, up to 4."`
	Existing   []string           `sep:"none" placeholder:"FILE" help:"Cases that there are already, and that are not to be written again."`
	Resume     bool               `help:"Go on from where the exploration in --out ended."`
	mailboxFlags
	modelFlags
	browserFlags
}

// Run is called by kong.
func (c exploreCommand) Run(ctx context.Context) error {
	config, err := c.config(ctx)
	if err != nil {
		return err
	}
	closeMailbox, err := c.openMailbox(&config.Runner)
	if err != nil {
		return err
	}
	defer closeMailbox()
	explorer, err := explore.New(config)
	if err != nil {
		return asExploreFlag(err)
	}
	defer explorer.Close()
	if err := explorer.CheckAccess(ctx); err != nil {
		return err
	}
	if err := os.MkdirAll(c.Out, 0o755); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	reached, ending, err := explorer.Explore(ctx)
	if ctx.Err() != nil {
		ending, err = exploration.Halted, nil
	}
	written := writeExploration(c.Out, config.Assignment.BaseURL(), reached)
	if summarize(os.Stdout, reached, ending, c.Out); err != nil || written != nil {
		fmt.Fprintln(os.Stderr, "testhand:", errors.Join(err, written))
		return exitCode(3)
	}
	return nil
}

func asExploreFlag(err error) error {
	bad, isSetting := errors.AsType[*run.SettingError](err)
	if !isSetting {
		return err
	}
	flag := map[string]string{
		"url": "the URL", "origins": "--origin", "flows": "--flow", "kinds": "--kind", "attachments": "--attach",
		"pages": "--max-pages", "cases": "--max-cases", "model_calls": "--max-calls",
	}[bad.Field]
	if flag == "" {
		return asFlag(err)
	}
	return fmt.Errorf("%s: %s", flag, bad.Problem)
}

func (c exploreCommand) assignment() (exploration.Assignment, error) {
	a := exploration.Assignment{
		URL: c.URL, Origins: c.Origin, Credential: c.Credential, Flows: c.Flow, Kinds: c.Kind, Notes: c.Notes,
		Permissions: exploration.Permissions{Create: c.Create, Edit: c.Edit, Delete: c.Delete},
		Budget:      exploration.Budget{Minutes: c.Minutes, Pages: c.MaxPages, Cases: c.MaxCases, ModelCalls: c.MaxCalls},
	}
	if c.SignUp {
		a.Access = exploration.BySignUp
	} else if c.Credential != "" {
		a.Access = exploration.WithCredential
	}
	for _, name := range c.Attach {
		file, err := os.Open(name)
		if err != nil {
			return a, fmt.Errorf("--attach: %w", err)
		}
		data, err := io.ReadAll(io.LimitReader(file, exploration.MaxAttachmentBytes+1))
		if err = errors.Join(err, file.Close()); err != nil {
			return a, fmt.Errorf("--attach: %w", err)
		}
		a.Attachments = append(a.Attachments, exploration.Attachment{Name: filepath.Base(name), Data: data})
	}
	return a, asExploreFlag(a.Validate())
}

func (c exploreCommand) config(ctx context.Context) (config explore.Config, err error) {
	if config.Assignment, err = c.assignment(); err != nil {
		return config, err
	}
	if config.Runner, err = runner.Configure(run.Settings{Browser: c.browserSettings()}); err != nil {
		return config, asFlag(err)
	}
	switch client, err := c.client(ctx); {
	case err != nil:
		return config, err
	case client != nil:
		config.Runner.Model = client
	case len(c.Flow) > 0:
		return config, errors.New("--flow needs a model: add --model")
	}
	for _, name := range c.Existing {
		read, err := casefile.Read(name, casefile.Options{})
		if err != nil {
			return config, err
		}
		config.Existing = append(config.Existing, read.Cases...)
	}
	if c.Resume {
		if config.Checkpoint, err = readCheckpoint(c.Out); err != nil {
			return config, fmt.Errorf("--resume: %w", err)
		}
	}
	credentials := secret.Environment(os.Environ())
	config.Runner.Credentials, config.Runner.Secrets = credentials, credentials.Secrets()
	config.Answers, config.OnActivity = c.answers, printExploring
	// One that cannot be written now is reported when the last one is.
	config.OnCheckpoint = func(reached exploration.Checkpoint) { _ = writeCheckpoint(c.Out, reached) }
	return config, c.find(&config.Runner.Browser)
}

func (c exploreCommand) answers() map[string]exploration.Answer {
	answers := map[string]exploration.Answer{}
	for _, id := range c.Allow {
		answers[id] = exploration.Allow
	}
	for _, id := range c.Refuse {
		answers[id] = exploration.Refuse
	}
	return answers
}
