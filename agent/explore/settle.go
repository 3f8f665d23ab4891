package explore

import (
	"errors"
	"fmt"
	"strings"

	"testhand/shared/action"
	"testhand/shared/exploration"
)

// settle decides what becomes of a scenario after a try. The walk is nil if it never got in.
func (e *Explorer) settle(s exploration.Scenario, w *walk, err error, rehearsed bool) exploration.Scenario {
	s.Tries, s.Reason, s.Question = s.Tries+1, "", ""
	url, news := "", exploration.GaveUp
	if w != nil {
		url = w.url()
	}
	if err != nil {
		s.Reason = short(err.Error(), 3*maxNewsRunes)
	}
	stop, _ := errors.AsType[*refusal](err)
	broken, violated := errors.AsType[*violation](err)
	repairable := (s.Probe == byModel || s.Probe == signingUp) && e.model != nil && w != nil
	// A draft cannot be blamed for a page that nobody had seen.
	if repairable && w.discovered {
		s.Repairs = max(0, s.Repairs-1)
	}
	switch {
	case err == nil || violated:
		s.Case.Steps, s.Status, s.Seen = w.steps, exploration.Published, ""
		if violated {
			e.reportViolation(&s, broken, url)
		}
	case errors.Is(err, errCaptcha):
		s.Status = exploration.Dropped
		w.keepPartial(&s)
	case stop != nil && stop.question != "":
		s.Status, s.Question, s.Tries, news = exploration.Waiting, stop.question, s.Tries-1, exploration.Postponed
		w.ask()
	case stop != nil || errors.Is(err, errNothingToExpect):
		s.Status = exploration.Dropped
	case repairable && s.Repairs < maxRepairs && (!rehearsed || s.Tries > 1):
		if s.Status, s.Tries, news = exploration.ToRepair, 0, exploration.Postponed; s.Probe == signingUp {
			s.Case.Steps = w.steps
		}
		if rehearsed {
			s.Reason = "it passed once, and then not again. It must not depend on what an earlier run left behind.\n" + s.Reason
		}
	case s.Tries < maxTries && (rehearsed || !repairable && s.Tries == 1):
		s.Status, news = exploration.ToRetry, exploration.Postponed
	default:
		s.Status, s.Seen = exploration.Dropped, ""
	}
	if s.Status == exploration.Published || s.Status == exploration.Partial {
		if e.publish(&s) {
			news = exploration.Wrote
		}
	}
	e.tell(news, s.Case.Title, s.Reason, url)
	return s
}

// reportViolation keeps one failing case for each fault: pages that share a layout would all fail for the same one.
func (e *Explorer) reportViolation(s *exploration.Scenario, broken *violation, url string) {
	known := len(e.state.Findings)
	for _, v := range broken.rules {
		if !v.Tolerated {
			e.report(exploration.Violation, fmt.Sprintf("Accessibility: %s (%s)", v.Help, v.Rule), url, len(s.Case.Preconditions) > 0, s.Case.Steps)
		}
	}
	if len(e.state.Findings) == known {
		s.Status, s.Reason = exploration.Duplicate, "another case fails for the same violations"
	}
}

// keepPartial ends a scenario before its CAPTCHA, and expects the form that it stands in.
func (w *walk) keepPartial(s *exploration.Scenario) {
	o := &observer{walk: w}
	if heading := w.sight.View.Heading(); heading != nil {
		o.also(shown(action.Heading, heading.Text()))
	}
	for _, f := range forms(w.sight.View) {
		o.also(shown(action.Button, f.submit.Name()))
	}
	if len(o.lines) > 0 && len(w.steps) > 0 {
		w.steps[len(w.steps)-1].Expected = strings.Join(o.lines, "\n")
		s.Case.Steps, s.Status = w.steps, exploration.Partial
		s.Case.Title += " (as far as the CAPTCHA)"
		s.Case.Description = "This case stops at a CAPTCHA. Switch that off in the test environment, and add the remaining steps."
	}
}
