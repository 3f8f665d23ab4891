package runner_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"testhand/agent/runner"
	"testhand/shared/protocol"
	"testhand/shared/recipe"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// inRows lays each child of the body out as a row, 40 pixels high, so that a person can aim at it by its number.
const inRows = `<style>body{margin:0} body>:not(script,style){display:block;box-sizing:border-box;height:40px;width:300px;margin:0;border-width:0}</style>`

// person steers one run, as Ann.
type person struct {
	t      *testing.T
	bench  *bench
	remote *runner.Remote
	cancel context.CancelFunc
	ended  chan struct{}
	result run.Run

	mu      sync.Mutex
	changed chan struct{}
	states  []protocol.ControlState
	pauses  []*protocol.Pause
	steps   int
}

type setup struct {
	idle time.Duration
	// first is sent before the run starts.
	first   protocol.Verb
	options []func(*runner.Config)
}

func asking(d time.Duration) func(*runner.Config) { return func(c *runner.Config) { c.Ask = d } }

// attend starts a run that asks a person, unless an option says otherwise.
func attend(t *testing.T, c testcase.Case, how setup) *person {
	p := &person{t: t, changed: make(chan struct{}), ended: make(chan struct{})}
	p.remote = runner.NewRemote(runner.RemoteConfig{
		Idle:    how.idle,
		OnState: func(state protocol.ControlState) { p.note(func() { p.states = append(p.states, state) }) },
		OnPause: func(pause *protocol.Pause) { p.note(func() { p.pauses = append(p.pauses, pause) }) },
	})
	p.bench = newBench(t, append([]func(*runner.Config){func(c *runner.Config) {
		c.Remote, c.Ask, c.Runs = p.remote, time.Hour, 1
		c.OnStep = func(*run.Run, run.Step, bool) { p.note(func() { p.steps++ }) }
	}}, how.options...)...)
	p.do(how.first)
	var ctx context.Context
	ctx, p.cancel = context.WithCancel(t.Context())
	go func() {
		defer close(p.ended)
		p.result = p.bench.Run(ctx, c)
	}()
	t.Cleanup(func() { <-p.ended })
	return p
}

func (p *person) note(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	close(p.changed)
	p.changed = make(chan struct{})
}

// await waits until the latest state passes the test, which may read the person's other records too.
func (p *person) await(what string, test func(protocol.ControlState) bool) (state protocol.ControlState) {
	p.t.Helper()
	for limit := time.After(time.Minute); ; {
		p.mu.Lock()
		if len(p.states) > 0 {
			state = p.states[len(p.states)-1]
		}
		holds, changed := test(state), p.changed
		p.mu.Unlock()
		if holds {
			return state
		}
		select {
		case <-changed:
		case <-p.ended:
			p.t.Fatalf("the run ended before %s: %s %s", what, p.result.Reason, asJSON(p.result.Steps))
		case <-limit:
			p.t.Fatalf("waited in vain for %s: %s", what, asJSON(state))
		}
	}
}

func (p *person) asked(number int, kind protocol.QuestionKind) {
	p.t.Helper()
	state := p.await("a question", func(s protocol.ControlState) bool { return s.Question != nil && s.Question.Number == number })
	if state.Question.Kind != kind {
		p.t.Fatalf("was asked %+v, want %s", state.Question, kind)
	}
}

func (p *person) noticed(words string) {
	p.t.Helper()
	p.await("the notice "+words, func(s protocol.ControlState) bool { return strings.Contains(s.Notice, words) })
}

func (p *person) send(c protocol.Command) {
	c.By = "Ann"
	p.remote.Send(c)
}

func (p *person) do(verb protocol.Verb) { p.send(protocol.Command{Do: verb}) }

func (p *person) take() protocol.ControlState {
	p.t.Helper()
	p.do(protocol.DoTake)
	return p.await("control", func(s protocol.ControlState) bool { return s.Controller == "Ann" })
}

// at aims a command at the middle of a row.
func at(verb protocol.Verb, row int) protocol.Command {
	return protocol.Command{Do: verb, X: 30.0 / 1280, Y: float64(40*row+20) / 720, Clicks: 1}
}

func (p *person) click(row int) {
	for _, verb := range []protocol.Verb{protocol.DoMove, protocol.DoDown, protocol.DoUp} {
		p.send(at(verb, row))
	}
}

func (p *person) press(key string) {
	p.send(protocol.Command{Do: protocol.DoKeyDown, Key: key})
	p.send(protocol.Command{Do: protocol.DoKeyUp, Key: key})
}

func (p *person) write(text string) {
	for _, r := range text {
		p.press(string(r))
	}
}

func (p *person) end() run.Run {
	p.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(time.Minute):
		p.await("the run's end", func(s protocol.ControlState) bool {
			p.t.Errorf("the run never ended: %s", asJSON(s))
			return true
		})
		p.t.FailNow()
	}
	return p.result
}

// handBack hands back, and wants the run to pass as assisted.
func (p *person) handBack() run.Run {
	p.t.Helper()
	p.do(protocol.DoHandBack)
	r := p.end()
	if want(p.t, r, run.Passed, 0); !r.Assisted {
		p.t.Error("the run is not marked as assisted")
	}
	return r
}

// taught returns the proposed actions and checks in words.
func (p *person) taught() string {
	var words []string
	_, recipes := p.remote.Taught()
	for _, r := range recipes {
		for _, a := range r.Actions {
			words = append(words, a.String())
		}
		for _, c := range r.Checks {
			words = append(words, c.String())
		}
	}
	return strings.Join(words, "; ")
}

// approved returns a bench that has what the person taught, and neither a person nor a model.
func (p *person) approved(options ...func(*runner.Config)) *bench {
	p.t.Helper()
	dir := p.t.TempDir()
	steps, taught := p.remote.Taught()
	if len(taught) == 0 {
		p.t.Fatalf("nothing was taught: %s", asJSON(p.result.Steps))
	}
	if err := recipe.NewFolder(dir).Store(p.result.ID, steps, taught); err != nil {
		p.t.Fatal(err)
	}
	return newBench(p.t, append(options, withMemory(dir))...)
}

// taughtNothing wants no recipe, and a trace that says why.
func (p *person) taughtNothing(why string) {
	p.t.Helper()
	if p.taught() != "" {
		p.t.Errorf("proposed: %s", p.taught())
	}
	traced(p.t, p.result, "No recipe is proposed: "+why)
}

func traced(t *testing.T, r run.Run, lines ...string) {
	t.Helper()
	var done strings.Builder
	for _, step := range r.AllSteps() {
		fmt.Fprintln(&done, strings.Join(step.Done, "\n"))
	}
	for _, line := range lines {
		if !strings.Contains(done.String(), line) {
			t.Errorf("the trace lacks %q:\n%s", line, &done)
		}
	}
}

func asJSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return text.String()
}
