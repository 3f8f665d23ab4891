// Package runner runs one case at a time in a browser. It is the only way to browser input.
package runner

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/agent/planner"
	"testhand/agent/secret"
	"testhand/shared/action"
	"testhand/shared/run"
)

// DefaultStepTimeout is how long an action or a step's checks may take, unless set.
const DefaultStepTimeout = 10 * time.Second

// Credentials is a source of accounts.
type Credentials interface {
	Lookup(ctx context.Context, name string) (secret.Credential, error)
}

// Config is what all the runs of a Runner share.
type Config struct {
	Browser     browser.Config
	Parameters  map[string]string
	Credentials Credentials
	// Mailbox, if set, gives <<mailbox>> its value.
	Mailbox Mailbox
	// Secrets are hidden in every output, whether or not a case names them.
	Secrets []secret.Value
	// DefaultCredential is the one that "valid credentials" names.
	DefaultCredential string
	StepTimeout       time.Duration
	// ContinueOnFailure goes on after an expectation that failed. The case still fails.
	ContinueOnFailure bool
	// Model, if set, works out what the interpreter cannot, and Memory, if set, keeps that for later runs.
	Model  planner.Model
	Memory Memory
	// Adapt lets the model use a control that is plainly a quoted one under other words.
	Adapt bool
	// Guidance is notes for the model about the app.
	Guidance                   []string
	Strictness                 action.Strictness
	MaxStepCalls, MaxRunTokens int
	// SavePicture stores a screenshot under the path that traces give for it.
	SavePicture func(path string, jpeg []byte) error
	// OnStep, if set, hears of each step as it ends.
	OnStep func(r *run.Run, step run.Step, precondition bool)
	// Watch, if set, is given a run's browser once its secrets are masked. Stop is called when the result is
	// whole and before the browser is given up, and may still add to the result.
	Watch func(session *browser.Session, result *run.Run) (stop func())
	// Remote, if set, lets people steer the run, and the Runner is then for one run only.
	// Ask is how long the run waits for one of them where it would be blocked.
	Remote *Remote
	Ask    time.Duration
	// Permit, if set, is asked before a control is used. Its error blocks the step.
	Permit func(control *page.Node, view page.View) error
	// Pace is a wait before each action.
	Pace time.Duration
	// Runs is how many runs are to come, if known. A browser tab is kept ready for each next one.
	Runs int
}

// Runner runs cases, any number at once.
type Runner struct {
	config   Config
	browsers *Browsers
	redactor *secret.Redactor
	// unusable is the ID of the case that reports why the model cannot be used.
	unusable atomic.Pointer[string]
	started  atomic.Int64
}

// New returns a Runner with a browser of its own, which starts with the first run.
func New(config Config) *Runner { return NewBrowsers(config.Browser, config.Runs).Runner(config) }

// Runner returns a Runner that uses these Browsers, whatever the Config's Browser and Runs say. It needs no Close.
func (b *Browsers) Runner(config Config) *Runner {
	config.Browser, config.StepTimeout = b.config, cmp.Or(config.StepTimeout, DefaultStepTimeout)
	config.MaxStepCalls, config.MaxRunTokens = cmp.Or(config.MaxStepCalls, DefaultMaxStepCalls), cmp.Or(config.MaxRunTokens, DefaultMaxRunTokens)
	return &Runner{config: config, browsers: b, redactor: secret.NewRedactor(config.Secrets...)}
}

// BrowserVersion names the browser, once one has started.
func (r *Runner) BrowserVersion() string { return r.browsers.Version() }

// Redact hides the secrets that the Runner has met so far.
func (r *Runner) Redact(text string) string { return r.redactor.Redact(text) }

// Close ends the browser. No run may be under way.
func (r *Runner) Close() { r.browsers.Close() }

// number gives each run its own.
func (r *Runner) number() int {
	r.browsers.count()
	return int(r.started.Add(1))
}
