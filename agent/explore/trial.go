package explore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"testhand/agent/runner"
	"testhand/shared/exploration"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

const (
	maxTries   = 3
	maxRepairs = 2
	// maxProblems is how many expected results of a model's draft may be wrong before its trial ends.
	maxProblems = 3
)

var errNothingToExpect = errors.New("nothing changed on the page that a case could expect")

// violation is an accessibility check that failed, which is the app's fault and not the case's.
type violation struct {
	reason string
	rules  []run.Violation
}

func (v *violation) Error() string { return v.reason }

// try rehearses a scenario, runs what came of that from a fresh browser, and publishes it if both went well.
func (e *Explorer) try(ctx context.Context, at int) error {
	e.endCrawl()
	s := e.state.Scenarios[at]
	if e.isDuplicate(&s) && s.Key != entryKey {
		e.state.Scenarios[at] = s
		return nil
	}
	e.tell(exploration.Began, "Trying "+s.Case.Title, "", "")
	w, err := e.rehearse(ctx, &s)
	_, violated := errors.AsType[*violation](err)
	rehearsed := err == nil || violated
	// One that has been unreliable must pass more often.
	for runs := 0; runs <= min(s.Tries, 1) && (err == nil || violated && runs == 0); runs++ {
		proof := s
		proof.Case.Steps, proof.Probe = w.steps, ""
		w, err = e.rehearse(ctx, &proof)
		s.Seen = proof.Seen
		if _, again := errors.AsType[*violation](err); again != violated && (again || err == nil) {
			err = &setback{"the accessibility check gave two different results"}
		}
	}
	if _, isSetback := errors.AsType[*setback](err); ctx.Err() != nil || w == nil && !isSetback {
		return err
	}
	e.state.Scenarios[at] = e.settle(s, w, err, rehearsed)
	if s = e.state.Scenarios[at]; s.Key == entryKey && err == nil {
		w.admit(s)
	}
	return nil
}

// rehearse plays a scenario in a fresh browser, which is closed on return. The walk's steps have what was learned.
func (e *Explorer) rehearse(ctx context.Context, s *exploration.Scenario) (*walk, error) {
	signedIn := len(s.Case.Preconditions) > 0
	w, err := e.begin(ctx, signedIn)
	if err != nil {
		return nil, err
	}
	err = w.rehearse(ctx, s, signedIn)
	if err == nil {
		err = w.look(ctx)
	}
	w.capture(ctx)
	w.stepper.Close()
	// Whatever else happened, a case with a request that was stopped would do more without the guard.
	if stop := w.refused(); stop != nil {
		return w, stop
	}
	return w, err
}

func (w *walk) rehearse(ctx context.Context, s *exploration.Scenario, signedIn bool) error {
	var problems []string
	at, proves := "", false
	s.Seen = ""
	for i, step := range s.Case.Steps {
		learn := step.Expected == toLearn && probes[s.Probe].observe != nil
		if learn {
			step.Expected = ""
		}
		done, err := w.do(ctx, step)
		if err != nil {
			return err
		}
		if len(done.Network)+len(done.Console) > 0 {
			w.capture(ctx)
			w.reportFaults(done, signedIn, w.steps)
		}
		if s.Probe == byModel {
			if at = w.remember(signedIn, at); step.Expected != "" || s.Page == "" {
				s.Page = at
			}
		}
		proves = proves || provesSomething(done)
		switch err := failure(done); {
		case err != nil && step.Action == auditStep && done.Code == run.Contradicted && len(done.Evidence) > 0:
			return &violation{done.Reason, done.Evidence[0].Violations}
		case err != nil:
			problems = append(problems, fmt.Sprintf("step %d: %s", i+1, err))
			s.Seen += fmt.Sprintf("After step %d, at %s:\n%s", i+1, w.local(w.url()), w.outline(outlineLimit))
			// Going on shows the model all that is wrong in one call.
			if s.Probe != byModel || len(done.Evidence) == 0 || len(problems) == maxProblems {
				return &setback{strings.Join(problems, "\n")}
			}
		case learn:
			if err := w.learn(ctx, s); err != nil {
				return err
			}
		}
	}
	switch {
	case len(problems) > 0:
		return &setback{strings.Join(problems, "\n")}
	case s.Probe == byModel && !proves:
		return &setback{"every expected result was already true before its step, so the case could not fail. Expect what the steps change"}
	}
	return nil
}

func provesSomething(done runner.Stepped) bool {
	return slices.ContainsFunc(done.Evidence, func(e run.Evidence) bool { return !slices.Contains(done.HeldBefore, e.Check) })
}

// learn gives the latest step the expected results that its probe sees.
func (w *walk) learn(ctx context.Context, s *exploration.Scenario) error {
	err := w.look(ctx)
	if err == nil && s.Probe == signingUp {
		err = w.signUp(ctx)
	}
	o := &observer{walk: w, term: s.Term}
	if err == nil {
		probes[s.Probe].observe(o)
		w.steps[len(w.steps)-1].Expected = strings.Join(o.lines, "\n")
	}
	_, refused := errors.AsType[*refusal](err)
	switch {
	case len(o.lines) > 0 || refused || errors.Is(err, errCaptcha):
		return err
	case s.Probe == signingUp:
		s.Seen = fmt.Sprintf("After the last step, at %s:\n%s", w.local(w.url()), w.outline(outlineLimit))
		return errors.Join(&setback{"the sign-up did not end signed in"}, err)
	case err != nil:
		return err
	}
	return errNothingToExpect
}

// play carries out steps that must all pass.
func (w *walk) play(ctx context.Context, steps ...testcase.Step) error {
	for _, step := range steps {
		done, err := w.do(ctx, step)
		if err == nil {
			err = failure(done)
		}
		if err != nil {
			return err
		}
	}
	return w.look(ctx)
}
