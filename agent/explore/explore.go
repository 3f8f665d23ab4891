// Package explore maps an app, and turns what it finds into ordinary cases, which it proves through the runner.
// A guard outside the model decides on every request that the browser makes meanwhile.
package explore

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"testhand/agent/browser"
	"testhand/agent/planner"
	"testhand/agent/runner"
	"testhand/shared/exploration"
	"testhand/shared/origin"
	"testhand/shared/testcase"
)

// trialTimeout is shorter than a run's, so that a draft which is wrong costs less, and one that passes has time to spare.
const trialTimeout = 6 * time.Second

// Config sets up an Explorer. Its callbacks are optional, and are called on the goroutine of Explore.
type Config struct {
	Assignment exploration.Assignment
	// Runner is as for a run. Its parameters, default credential and recipes are not used.
	Runner runner.Config
	// Existing are the project's cases and components. None of them is written again.
	Existing   []testcase.Case
	Checkpoint exploration.Checkpoint
	// Halt and Answers are asked between tasks. Answers go by the ID of a question, which need not have been asked yet.
	Halt    func() bool
	Answers func() map[string]exploration.Answer

	OnActivity   func(exploration.Activity, exploration.Scene)
	OnFinding    func(exploration.Finding, exploration.Scene)
	OnQuestion   func(exploration.Question, exploration.Scene)
	OnCase       func(testcase.Case)
	OnCheckpoint func(exploration.Checkpoint)
}

// Explorer carries out one assignment, in a browser of its own. It is for one goroutine.
type Explorer struct {
	config Config
	exploration.Assignment
	state    exploration.Checkpoint
	model    planner.Model
	attached attached
	guard    *guard

	runner *runner.Runner
	// crawl stays open from one lead to the next.
	crawl *walk
	// scene is the page as the latest task left it.
	scene exploration.Scene
	// shot is the latest step's screenshot, until the page is seen to have changed.
	shot []byte
}

// New returns an Explorer, or says what is wrong with the assignment. It opens nothing.
func New(config Config) (*Explorer, error) {
	if err := config.Assignment.Validate(); err != nil {
		return nil, err
	}
	files, err := attach(config.Assignment.Attachments)
	if err != nil {
		return nil, err
	}
	e := &Explorer{config: config, attached: files, Assignment: config.Assignment.Filled(), state: clone(config.Checkpoint), model: config.Runner.Model}
	origins, _ := e.AppOrigins() // It is valid.
	e.guard = newGuard(limits{origins: origins, permissions: e.Permissions})
	return e, nil
}

// clone shares nothing with its original. Neither call can fail on this type.
func clone(c exploration.Checkpoint) (copied exploration.Checkpoint) {
	text, _ := json.Marshal(c)
	_ = json.Unmarshal(text, &copied)
	return copied
}

// Close ends the browser.
func (e *Explorer) Close() {
	e.endCrawl()
	if e.runner != nil {
		e.runner.Close()
		e.runner = nil
	}
}

// Explore works until nothing is left, the budget is used or it is halted. The Checkpoint is good with an error too.
func (e *Explorer) Explore(ctx context.Context) (exploration.Checkpoint, exploration.Ending, error) {
	started, before := time.Now(), time.Duration(e.state.WorkedMS)*time.Millisecond
	timed, cancel := context.WithDeadline(ctx, started.Add(e.Budget.Time()-before))
	defer cancel()
	defer e.endCrawl()
	if len(e.state.Followed) == 0 && len(e.state.Leads) == 0 {
		e.start()
	}
	for {
		err := e.takeAnswers()
		task := e.next()
		var ending exploration.Ending
		switch {
		case err != nil:
		case ctx.Err() != nil:
			err = context.Cause(ctx)
		case task == nil && slices.ContainsFunc(e.state.Questions, func(q exploration.Question) bool { return q.Answer == "" }):
			ending = exploration.NeedsInput
		case task == nil:
			ending = exploration.Finished
		case timed.Err() != nil || len(e.state.Cases()) >= e.Budget.Cases:
			ending = exploration.OverBudget
		case e.config.Halt != nil && e.config.Halt():
			ending = exploration.Halted
		default:
			// A task that is cut short stays to be done.
			if err = task(timed); timed.Err() != nil {
				err = nil
			}
		}
		e.state.WorkedMS = (before + time.Since(started)).Milliseconds()
		if e.config.OnCheckpoint != nil {
			e.config.OnCheckpoint(clone(e.state))
		}
		if ending != "" || err != nil {
			return clone(e.state), ending, err
		}
	}
}

// takeAnswers frees the work that waited, and starts a browser that can reach what is now allowed.
func (e *Explorer) takeAnswers() error {
	answers := map[string]exploration.Answer{}
	if e.config.Answers != nil {
		maps.Copy(answers, e.config.Answers())
	}
	for i := range e.state.Questions {
		q := &e.state.Questions[i]
		if q.Answer = cmp.Or(answers[q.ID], q.Answer); q.Answer != "" {
			answers[q.ID] = q.Answer
		}
	}
	for i, s := range e.state.Scenarios {
		if s.Status == exploration.Waiting && answers[s.Question] == exploration.Allow {
			e.state.Scenarios[i].Status = exploration.Planned
		} else if s.Status == exploration.Waiting && answers[s.Question] == exploration.Refuse {
			e.state.Scenarios[i].Status, e.state.Scenarios[i].Reason = exploration.Dropped, s.Reason+", and it was refused"
		}
	}
	if e.runner != nil && maps.Equal(answers, e.guard.answers) {
		return nil
	}
	e.Close()
	return e.startRunner(answers)
}

func (e *Explorer) startRunner(answers map[string]exploration.Answer) error {
	hosts := []string{e.guard.origins.String()}
	for id, answer := range answers {
		if host, foreign := strings.CutPrefix(id, originQuestion); foreign && answer == exploration.Allow && strings.HasPrefix(host, "http") {
			hosts = append(hosts, host)
		}
	}
	reachable, err := origin.Parse(strings.Join(hosts, " "))
	if err != nil {
		return err
	}
	config := e.config.Runner
	if own := config.Browser.AllowedHosts; !own.Empty() && !own.Lacks(reachable).Empty() {
		return errors.New("add these to the allowed hosts: " + own.Lacks(reachable).String())
	}
	config.Browser.AllowedHosts = reachable
	config.Browser.Guard = &browser.Guard{Allow: e.guard.allow, Sockets: answers[socketQuestion] == exploration.Allow}
	config.Parameters, config.DefaultCredential = map[string]string{testcase.BaseURL: e.BaseURL()}, ""
	config.Model, config.Memory, config.Remote, config.OnStep = nil, nil, nil, nil
	config.SavePicture = func(_ string, jpeg []byte) error {
		e.shot = jpeg
		return nil
	}
	config.Runs, config.StepTimeout = runner.Endless, cmp.Or(config.StepTimeout, trialTimeout)
	e.runner = runner.New(config)
	e.guard.change(func() { e.guard.answers, e.guard.redact = answers, e.runner.Redact })
	return nil
}
