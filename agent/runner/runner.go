// Package runner runs one case at a time in a browser. It is the only way to browser input.
package runner

import (
	"cmp"
	"context"
	"sync"
	"time"

	"testhand/agent/browser"
	"testhand/agent/secret"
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
	// Secrets are hidden in every output, whether or not a case names them.
	Secrets []secret.Value
	// DefaultCredential is the one that "valid credentials" names.
	DefaultCredential string
	StepTimeout       time.Duration
	// ContinueOnFailure goes on after an expectation that failed. The case still fails.
	ContinueOnFailure bool
	// SavePicture stores a screenshot under a name that is unique in this Runner, and returns what a trace calls it.
	SavePicture func(name string, jpeg []byte) (string, error)
	// OnStep, if set, hears of each step as it ends.
	OnStep func(*run.Run, run.Step)
	// Runs is how many runs are to come, if known. A browser tab is kept ready for each next one.
	Runs int
}

// Runner runs cases, any number at once, in one browser that it starts again if it must.
type Runner struct {
	config   Config
	redactor *secret.Redactor

	mu      sync.Mutex
	browser *browser.Browser
	started int
	spare   chan *browser.Session
	work    sync.WaitGroup
}

// New returns a Runner. Its browser starts with the first run.
func New(config Config) *Runner {
	config.StepTimeout = cmp.Or(config.StepTimeout, DefaultStepTimeout)
	return &Runner{config: config, redactor: secret.NewRedactor(config.Secrets...)}
}

// BrowserVersion names the browser, once one has started.
func (r *Runner) BrowserVersion() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.browser == nil {
		return ""
	}
	return r.browser.Version
}

// Close ends the browser. No run may be under way.
func (r *Runner) Close() {
	if r.browser != nil {
		r.browser.Close()
	}
	r.work.Wait()
}

// number gives each run its own.
func (r *Runner) number() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.started++
	return r.started
}

// session returns a session that no case has used.
func (r *Runner) session(ctx context.Context) (*browser.Session, error) {
	r.mu.Lock()
	if r.browser == nil || !r.browser.Alive() {
		if r.browser != nil {
			r.browser.Close()
		}
		launched, err := browser.Launch(ctx, r.config.Browser)
		if err != nil {
			r.mu.Unlock()
			return nil, err
		}
		r.browser, r.spare = launched, nil
	}
	b, spare := r.browser, r.spare
	r.spare = nil
	r.mu.Unlock()
	if spare != nil {
		if s := <-spare; s != nil {
			return s, nil
		}
	}
	return b.NewSession(ctx)
}

// prepare opens the next run's session in the background, if a run is to come.
func (r *Runner) prepare(ctx context.Context) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.spare != nil || r.started >= r.config.Runs {
		return
	}
	b, spare := r.browser, make(chan *browser.Session, 1)
	r.spare = spare
	r.work.Go(func() {
		s, _ := b.NewSession(ctx) // The run that wants it will try again, and report.
		spare <- s
	})
}
