package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"testhand/agent/model"
	"testhand/agent/planner"
	"testhand/agent/runner"
	"testhand/agent/secret"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/task"
)

// errWaiting ends a stretch that cannot go on until one of its questions is answered.
var errWaiting = errors.New("the task waits for an answer")

// worker does one stage's work. Its result goes to the server as JSON, and its error is for testers.
type worker func(ctx context.Context, s *stretch) (result any, err error)

// stretch is a job that is a part of a task's work. A worker reports through it, and redacts what it reports.
type stretch struct {
	*job
	config   runner.Config
	browsers *runner.Browsers
	// attachmentDir holds the files that the job's case lists.
	attachmentDir string
	halt          context.CancelFunc
}

// work carries out a stretch.
func (j *job) work(config runner.Config, browsers *runner.Browsers, attachmentDir string) protocol.Finish {
	ctx, halt := context.WithCancel(j.ctx)
	defer halt()
	meter := &meteredModel{Model: config.Model}
	if config.Model != nil {
		config.Model = meter
	}
	// A task's screenshots go with its reports, and its page shows no steps of a run.
	config.Credentials, config.SavePicture, config.OnStep, config.Ask = givenCredentials{config.Credentials, j.Task.Credentials}, nil, nil, 0
	// It only redacts: the worker makes runners of its own.
	j.engine = browsers.Runner(config)
	finish := protocol.Finish{Result: run.Run{Started: time.Now(), Steps: []run.Step{}}}
	result, err := workerOf(j.Task.Stage)(ctx, &stretch{j, config, browsers, attachmentDir, halt})
	var text []byte
	if err == nil {
		text, err = json.Marshal(result)
	}
	switch {
	case err == nil || errors.Is(err, errWaiting):
		finish.Task, finish.Result.Verdict = &task.Conclusion{Waiting: err != nil, Result: text}, run.Passed
	case errors.Is(context.Cause(ctx), runner.ErrLost):
		finish.Result.Outcome = run.Outcome{Verdict: run.Error, Code: run.RobotLost, Reason: "The robot lost the server."}
	case ctx.Err() != nil:
		finish.Result.Outcome = run.Outcome{Verdict: run.Cancelled, Code: run.Interrupted, Reason: "Its robot was shut down, or its work was cancelled. Look at the app's data before you resume the task."}
	default:
		finish.Result.Outcome = run.Outcome{Verdict: run.Error, Code: run.RobotBroke, Reason: task.Sentence(j.engine.Redact(err.Error()))}
	}
	finish.Result.Usage, finish.Result.DurationMS = meter.spent, time.Since(finish.Result.Started).Milliseconds()
	return finish
}

// report sends news, without its screenshot if there is no room for that.
func (s *stretch) report(report task.Report, jpeg []byte) {
	if event := (protocol.Event{Task: &report}); !s.send(event, jpeg) && len(jpeg) > 0 {
		s.send(event, nil)
	}
}

// show replaces what the task's page shows of the work so far.
func (s *stretch) show(progress any) { s.report(task.Report{Progress: s.fitting(progress)}, nil) }

// checkpoint stores what a later stretch can go on from. If a person has asked for a halt, the worker's context then ends.
func (s *stretch) checkpoint(state any) {
	if s.report(task.Report{Checkpoint: s.fitting(state)}, nil); s.orders().Halt {
		s.halt()
	}
}

func (s *stretch) fitting(value any) json.RawMessage {
	text, err := json.Marshal(value)
	if err != nil || len(text) > task.MaxStateBytes {
		s.log.printf("The task's state, of %d bytes, could not be sent.", len(text))
		return nil
	}
	return text
}

// orders returns the latest that has come from the server, with the answers to the task's questions.
func (s *stretch) orders() (orders task.Orders) {
	s.robot.locked(func() { orders = s.Task.Orders })
	return orders
}

// givenCredentials are those that the server checked somebody's right to.
type givenCredentials struct {
	runner.Credentials
	names []string
}

func (c givenCredentials) Lookup(ctx context.Context, name string) (secret.Credential, error) {
	if !slices.Contains(c.names, name) {
		return secret.Credential{}, fmt.Errorf("there is %w as %q among those that this task was given", secret.ErrNotFound, name)
	}
	return c.Credentials.Lookup(ctx, name)
}

// meteredModel adds up what is asked of a model.
type meteredModel struct {
	planner.Model
	mu    sync.Mutex
	spent run.Usage
}

func (m *meteredModel) Ask(ctx context.Context, request model.Request, accept func(string) error) (run.Usage, error) {
	usage, err := m.Model.Ask(ctx, request, accept)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.spent.Add(usage)
	return usage, err
}
