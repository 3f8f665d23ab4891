package runner

import (
	"cmp"
	"reflect"
	"slices"
	"sync"
	"time"

	"testhand/shared/protocol"
	"testhand/shared/recipe"
)

const (
	// DefaultIdle is how long a run waits for a person who has paused it or is in control, and does nothing.
	DefaultIdle = 5 * time.Minute
	// maxWaitingInput bounds the input that the page has not taken yet. Other commands get as much room again.
	maxWaitingInput = 1024
)

// RemoteConfig says how a Remote reports.
type RemoteConfig struct {
	// Idle replaces DefaultIdle. A controller who is cut off is awaited for a fifth of it.
	Idle time.Duration
	// OnState must neither block nor call Send.
	OnState func(protocol.ControlState)
	// OnPause hears that the run stands still or why it still does, and with nil that it goes on.
	OnPause func(*protocol.Pause)
}

// Remote lets people steer one run. Their commands wait here, and the run carries them out between its own actions.
type Remote struct {
	config RemoteConfig
	wake   chan struct{}

	mu      sync.Mutex
	waiting []protocol.Command
	// overrun says that input was dropped.
	overrun bool
	state   protocol.ControlState
	steps   []recipe.Step
	taught  []recipe.Recipe
}

// NewRemote returns a Remote for Config.Remote.
func NewRemote(config RemoteConfig) *Remote {
	config.Idle = cmp.Or(config.Idle, DefaultIdle)
	return &Remote{config: config, wake: make(chan struct{}, 1)}
}

// Send passes a command on to the run, also before it has started. It never blocks, and drops what is not valid.
func (r *Remote) Send(c protocol.Command) {
	if c.Validate() != nil {
		return
	}
	c.By = cmp.Or(c.By, "a person")
	r.mu.Lock()
	defer r.mu.Unlock()
	last := len(r.waiting) - 1
	switch {
	case c.Do == protocol.DoMove && last > 0 && r.waiting[last].Do == c.Do && r.waiting[last-1].Do == c.Do:
		// Two moves are kept, since a page takes a drag's first for its start.
		r.waiting[last] = c
	case c.Do == protocol.DoWheel && last >= 0 && r.waiting[last].Do == c.Do:
		r.waiting[last].DX += c.DX
		r.waiting[last].DY += c.DY
	case c.Do.IsInput() && last >= maxWaitingInput, last >= 2*maxWaitingInput:
		r.overrun = true
	default:
		r.waiting = append(r.waiting, c)
	}
	if next := r.state; !next.Paused && (c.Do == protocol.DoPause || c.Do == protocol.DoTake) {
		next.Pausing = true
		r.report(next)
	}
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// Taught returns what people taught a run that passed, as recipes to propose, and the keys of all its steps.
func (r *Remote) Taught() ([]recipe.Step, []recipe.Recipe) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.steps, r.taught
}

// called reports whether a command waits. It first drops input, which was aimed at a page that has moved on.
func (r *Remote) called() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.waiting, r.overrun = slices.DeleteFunc(r.waiting, func(c protocol.Command) bool { return c.Do.IsInput() }), false
	return len(r.waiting) > 0
}

// next returns the oldest command. Once none is left, overrun says whether some were lost.
func (r *Remote) next() (c protocol.Command, overrun bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.waiting) == 0 {
		overrun, r.overrun = r.overrun, false
		return c, overrun
	}
	c, r.waiting[0] = r.waiting[0], protocol.Command{}
	r.waiting = r.waiting[1:]
	return c, false
}

func (r *Remote) publish(state protocol.ControlState) {
	r.mu.Lock()
	old := r.state
	r.report(state)
	r.mu.Unlock()
	// Only the run's own goroutine comes here, and it may wait for a lock that a caller of Send holds.
	if pause := pauseOf(state); r.config.OnPause != nil && !reflect.DeepEqual(pause, pauseOf(old)) {
		r.config.OnPause(pause)
	}
}

// report tells of a state that differs from the last. The caller holds the mutex, which keeps reports in order.
func (r *Remote) report(state protocol.ControlState) {
	old := r.state
	if r.state = state; r.config.OnState != nil && !reflect.DeepEqual(old, state) {
		r.config.OnState(state)
	}
}

func pauseOf(state protocol.ControlState) *protocol.Pause {
	if !state.Paused {
		return nil
	}
	pause := &protocol.Pause{Until: state.Until}
	if q := state.Question; q != nil {
		pause.Need = map[protocol.QuestionKind]string{
			protocol.AskAction: "Do this: ", protocol.AskCaptcha: "Solve a CAPTCHA: ", protocol.AskExpectation: "Decide whether this holds: ",
			protocol.AskSteps: "Go on by hand",
		}[q.Kind] + q.Clause
	}
	return pause
}

// end keeps what the run was taught.
func (r *Remote) end(steps []recipe.Step, taught []recipe.Recipe) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.waiting, r.steps, r.taught = nil, steps, taught
	r.report(protocol.ControlState{})
}
