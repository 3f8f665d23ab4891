package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/interpret"
	"testhand/shared/recipe"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// stepRun is one step or precondition under way.
type stepRun struct {
	*caseRun
	step         testcase.Step
	reading      interpret.Reading
	precondition bool
	trace        run.Step
	key          recipe.Step
	planned      planned
	// judgedFalse says that a model has said already why the step fails.
	judgedFalse bool
	// lacksMailbox says that the step speaks of an email, in a case that has no address at the test mailbox.
	lacksMailbox bool

	acted, hovered bool
	// inputs counts what has been sent to a page. halfDone says that the interpreter gave up on an action after sending some.
	inputs   int
	halfDone bool
	// following says that the action under way comes from a model or a recipe.
	following bool
	// answered says that a person settled a question, and meddled that one changed the page other than by doing an action as asked.
	answered, meddled bool
	// told counts what the trace says of people, and unasked what they did to the page of their own accord.
	told, unasked int
	// verdict is the worst that the step's checks have come to.
	verdict run.Outcome
	marks   []mark
	// shot is a screenshot of the latest snapshot, if one has been taken.
	shot []byte
}

// run carries the step out, and reports whether the case can go on.
func (s *stepRun) run(ctx context.Context) bool {
	started := time.Now()
	s.trace.DecidedBy, s.verdict = run.ByInterpreter, run.Outcome{Verdict: run.Passed}
	// "Click Save" and then "Verify that the message appears" are one observation in two steps.
	if !s.unchecked {
		s.history.Step = page.Step{OldDownloads: len(s.history.Downloads)}
	}
	s.history.Focus, s.history.Expected = nil, nil
	err := s.gateStep(ctx)
	if err == nil {
		err = s.prepareMail(ctx)
	}
	if err == nil {
		err = s.performAll(ctx, s.reading.Actions)
	}
	if err == nil && s.verdict.Verdict != run.Failed {
		err = s.conclude(ctx)
	}
	s.trace.Outcome = s.verdict.Worse(outcomeOf(ctx, err))
	if err != nil && s.verdict.Verdict == run.Blocked {
		s.trace.Outcome = outcomeOf(ctx, err)
	}
	if s.lacksMailbox && s.trace.Code == run.NotUnderstood {
		s.trace.Reason += mailboxAdvice
	}
	if !errors.Is(err, errHung) && ctx.Err() == nil {
		if err := s.record(ctx); err != nil {
			s.trace.Outcome = s.trace.Worse(outcomeOf(ctx, err))
		}
	}
	s.absorb()
	s.explain(ctx)
	s.remember()
	if s.answered {
		s.trace.DecidedBy = run.ByPerson
	}
	s.trace.URL, s.trace.DurationMS = s.session.Place().URL, time.Since(started).Milliseconds()
	return err == nil && s.trace.Verdict != run.Error && (s.trace.Verdict != run.Failed || s.config.ContinueOnFailure)
}

func (s *stepRun) performAll(ctx context.Context, actions []action.Action) error {
	actions = joinUnread(actions)
	for i, a := range actions {
		// Some input, such as opening an address, goes out before anything is awaited.
		if ctx.Err() != nil {
			return ctx.Err()
		}
		work := recipe.Recipe{Clause: a.String()}
		err := s.climb(ctx, a, i+1 == len(actions), &work)
		err = s.askAction(ctx, a, work, err)
		if refused, isRefusal := errors.AsType[errRefused](err); isRefusal && len(s.reading.Checks) > 0 {
			// Whether the app is at fault is for the expected result to show, and it cannot pass the step.
			s.verdict = refused.Outcome
			if err := s.verify(ctx, s.reading.Checks); err != nil {
				return err
			}
		}
		if err != nil {
			return err
		}
		if s.verdict.Verdict == run.Failed && !s.config.ContinueOnFailure {
			break
		}
	}
	return nil
}

// conclude checks the expected result, or else only lets the page take in the last action.
func (s *stepRun) conclude(ctx context.Context) error {
	if len(s.reading.Checks) > 0 {
		return s.verify(ctx, s.reading.Checks)
	}
	if s.shot != nil {
		return nil
	}
	for {
		if _, err := s.settle(ctx, browser.Ready, s.deadline(), false); err != nil {
			return err
		}
		if done, err := s.readPictured(ctx); done || err != nil {
			return err
		}
	}
}

// readPictured reads the page while its screenshot is taken, and reports whether the page stayed to be read.
func (s *stepRun) readPictured(ctx context.Context) (bool, error) {
	picture := s.takePicture(ctx)
	defer picture.Discard()
	if err := s.read(ctx); errors.Is(err, browser.ErrChanged) {
		return false, nil
	} else if err != nil || picture == nil {
		return true, err
	}
	return true, s.keep(ctx, picture)
}

// expects reports whether the step has a check that passes the test.
func (s *stepRun) expects(test func(action.Check) bool) bool {
	return slices.ContainsFunc(s.reading.Checks, test) || slices.ContainsFunc(s.reading.Actions, func(a action.Action) bool {
		return slices.ContainsFunc(a.Checks, test)
	})
}

func (s *stepRun) deadline() time.Time { return time.Now().Add(s.config.StepTimeout) }

func (c *caseRun) view() page.View { return page.View{Snapshot: c.snapshot, History: &c.history} }

// acting starts the step's record of what its input brings about. It is called just before any input.
func (s *stepRun) acting() {
	s.shot, s.unchecked, s.hovered = nil, true, false
	s.sent++
	if s.snapshot != nil {
		s.inputs++
		s.history.Saw(s.snapshot)
	}
	if s.acted {
		// A step that began by opening the app has had no page to compare with so far.
		if s.history.Before == nil {
			s.history.Before = s.snapshot
		}
		return
	}
	s.absorb()
	s.acted = true
	s.history.Step = page.Step{Before: s.snapshot, Acted: true, Focus: s.history.Focus, OldDownloads: len(s.history.Downloads)}
}

// absorb takes in what the browser has seen.
func (s *stepRun) absorb() {
	events, h := s.session.Take(), &s.history
	h.Appeared, h.Downloads = append(h.Appeared, events.Appeared...), append(h.Downloads, events.Downloads...)
	h.Appeared = h.Appeared[max(0, len(h.Appeared)-maxAppeared):]
	h.WindowOpened, h.WindowClosed = h.WindowOpened || events.WindowOpened, h.WindowClosed || events.WindowClosed
	h.RequestFailed = h.RequestFailed || events.RequestFailed
	s.trace.Console, s.trace.Network = append(s.trace.Console, events.Console...), append(s.trace.Network, events.Network...)
	for _, file := range events.Downloads {
		s.did("%s was downloaded", action.Quote(file.Name))
	}
}

const maxAppeared = 300

func (s *stepRun) did(format string, args ...any) {
	s.trace.Done = append(s.trace.Done, sentence(fmt.Sprintf(format, args...)))
}
