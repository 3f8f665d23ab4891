// Package runner runs one case at a time in a browser. It is the only way to browser input.
package runner

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"testhand/agent/browser"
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
	// Runs is how many runs are to come, if known. A browser tab is kept ready for each next one.
	Runs int
}

// Runner runs cases, any number at once, in one browser that it starts again if it must.
type Runner struct {
	config   Config
	redactor *secret.Redactor
	// unusable is the ID of the case that reports why the model cannot be used.
	unusable atomic.Pointer[string]

	mu      sync.Mutex
	browser *browser.Browser
	started int
	spares  []chan *browser.Session
	work    sync.WaitGroup
}

// New returns a Runner. Its browser starts with the first run.
func New(config Config) *Runner {
	config.StepTimeout = cmp.Or(config.StepTimeout, DefaultStepTimeout)
	config.MaxStepCalls, config.MaxRunTokens = cmp.Or(config.MaxStepCalls, DefaultMaxStepCalls), cmp.Or(config.MaxRunTokens, DefaultMaxRunTokens)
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

// session returns a session that holds nothing of an earlier case.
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
		r.browser, r.spares = launched, nil
	}
	b := r.browser
	var spare chan *browser.Session
	if last := len(r.spares) - 1; last >= 0 {
		spare, r.spares = r.spares[last], r.spares[:last]
	}
	r.mu.Unlock()
	if spare != nil {
		if s := <-spare; s != nil && s.Browser == b {
			return s, nil
		}
	}
	return b.NewSession(ctx)
}

// stock makes a session for a later run in the background. If that fails, the run opens its own, and reports.
func (r *Runner) stock(open func() *browser.Session) {
	spare := make(chan *browser.Session, 1)
	r.spares = append(r.spares, spare)
	r.work.Go(func() { spare <- open() })
}

// anticipate opens the next run's session while this one is still in use, if this one will not serve.
func (r *Runner) anticipate(ctx context.Context, inUse *browser.Session) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.spares) == 0 && r.started < r.config.Runs && !inUse.Recyclable() {
		r.stock(func() *browser.Session {
			s, _ := inUse.NewSession(ctx)
			return s
		})
	}
}

// release gives a run's session back.
func (r *Runner) release(ctx context.Context, s *browser.Session, sound bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if sound && r.started < r.config.Runs && s.Recyclable() {
		r.stock(func() *browser.Session { return s.Recycle(ctx) })
	} else {
		s.Close()
	}
}
