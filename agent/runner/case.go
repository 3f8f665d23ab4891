package runner

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/agent/secret"
	"testhand/shared/interpret"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// caseRun is one case under way.
type caseRun struct {
	*Runner
	testcase.Case
	number  int
	result  run.Run
	session *browser.Session
	history page.History

	values      map[string]string
	credentials map[string]secret.Credential
	seed        string
	inbox       inbox

	recipes notebook
	spent   run.Usage
	// earlier are the steps so far, log is all that they did and saw, and generated are the values that a model made up.
	earlier, log, generated []string
	// visited are addresses that the case itself has led to.
	visited []string

	// snapshot is the latest one. pictured is what the latest screenshot, picture, shows.
	snapshot, pictured *page.Snapshot
	picture            string
	// suggesting says that a field's list of suggestions may still be on its way.
	suggesting bool
	// sent counts the inputs so far.
	sent int
	// opened says that the tab is no longer blank.
	opened bool
	// visit is the last document that was looked at for errors.
	visit int
	// unchecked says that the last input has not been followed by any check.
	unchecked bool
	// dialogAnswered says that the dialog in the latest snapshot is gone.
	dialogAnswered bool
	// viewport is that of the latest page, which a dialog may hide.
	viewport page.Box

	// paused stops the run at its next gate, and stepping before its next step.
	paused, stepping bool
	// questions counts what people were asked, and unanswered says that one was in vain.
	questions  int
	unanswered bool
	// solved is the CAPTCHA that a person has last dealt with.
	solved page.Ref
	// stepped says that a Stepper drives the run, and tries other words for a step that is blocked.
	stepped bool
}

// Run carries out a case. Whatever goes wrong is in the result.
func (r *Runner) Run(ctx context.Context, c testcase.Case) run.Run { return *r.run(ctx, c) }

func (r *Runner) newRun(c testcase.Case, number int) *caseRun {
	flat := c.Flat()
	cr := &caseRun{Runner: r, Case: flat, number: number, values: flat.Values(r.config.Parameters), seed: rand.Text()}
	cr.result = run.Of(c)
	cr.result.Started = time.Now()
	return cr
}

func (r *Runner) run(ctx context.Context, c testcase.Case) *run.Run {
	cr := r.newRun(c, r.number())
	err := cr.begin(ctx)
	cr.result.Title, cr.result.DataRow = cr.clean(c.Title), cr.clean(c.DataRow)
	if err == nil {
		defer func() { r.browsers.release(cr.session, ctx.Err() == nil && cr.sound()) }()
		if r.config.Watch != nil {
			stop := r.config.Watch(cr.session, &cr.result)
			defer stop()
		}
	}
	going := err == nil
	for i, text := range c.Preconditions {
		cr.result.Preconditions = append(cr.result.Preconditions, cr.carryOut(ctx, i+1, testcase.Step{Action: text}, true, &going))
	}
	for i, step := range c.Steps {
		cr.result.Steps = append(cr.result.Steps, cr.carryOut(ctx, i+1, step, false, &going))
	}
	cr.result.Conclude()
	if err != nil {
		cr.result.Outcome = outcomeOf(ctx, err)
	}
	cr.result.Outcome = cr.result.Worse(outcomeOf(ctx, cr.storeRecipes()))
	cr.handOverTaught()
	cr.result.Reason = cr.clean(cr.result.Reason)
	cr.result.DurationMS = time.Since(cr.result.Started).Milliseconds()
	return &cr.result
}

// sound reports whether the run came to an end that leaves its browser fit for another. A panic leaves no verdict.
func (c *caseRun) sound() bool {
	return c.result.Verdict != "" && c.result.Verdict != run.Error && c.result.Code != run.PageHung
}

// begin gets all that the case needs, and only then a browser.
func (c *caseRun) begin(ctx context.Context) error {
	secrets, err := c.gather(ctx)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return err
	case len(c.Steps) == 0:
		return blocked(run.NoCheck, "%s: the case has no steps.", c.Source)
	}
	if err := c.loadRecipes(); err != nil {
		return err
	}
	if c.session, err = c.browsers.session(ctx); err != nil {
		return err
	}
	for _, value := range slices.Concat(c.config.Secrets, secrets) {
		c.session.Hide(value)
	}
	return nil
}

// carryOut runs a step or a precondition, or skips it once going is false.
func (c *caseRun) carryOut(ctx context.Context, number int, step testcase.Step, precondition bool, going *bool) run.Step {
	trace := run.Step{Number: number, Action: step.Action, Expected: step.Expected, Outcome: run.Outcome{Verdict: run.Skipped}}
	if !*going {
		return c.redacted(trace)
	}
	trace.AtMS = time.Since(c.result.Started).Milliseconds()
	for _, part := range step.Parts() {
		if !*going {
			break
		}
		s := &stepRun{caseRun: c, step: part, key: c.recipes.steps.Next(part, c.Data), precondition: precondition, trace: run.Step{Number: number}}
		if precondition {
			s.reading.Actions = interpret.Precondition(part.Action)
		} else {
			s.reading = interpret.Step(part)
		}
		*going = s.run(ctx)
		trace.Include(s.trace)
	}
	if precondition && trace.Verdict != run.Passed {
		*going = false
		// The case never reached what it is about, so it says nothing of that.
		if trace.Verdict == run.Failed {
			trace.Verdict, trace.Code = run.Blocked, run.Precondition
		}
	}
	trace = c.redacted(trace)
	if c.config.OnStep != nil {
		c.config.OnStep(&c.result, trace, precondition)
	}
	c.browsers.anticipate(c.session)
	return trace
}
