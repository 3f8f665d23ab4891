package runner

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/run"
)

const (
	// socketWindow is how long an absence must last where a server could push something.
	socketWindow = 300 * time.Millisecond
	// indicatorGrace is how long a loading indicator holds back checks that already hold.
	indicatorGrace = 3 * time.Second
	// maxRetakes bounds the screenshots of a page that changes while each is taken.
	maxRetakes = 2
)

// trial is a check and what the page has said of it so far.
type trial struct {
	// written is the check with its placeholders.
	written action.Check
	action.Check
	page.Finding
	swept bool
	// helped says that a person used the page, unasked, while the check did not hold.
	helped     bool
	violations []run.Violation
}

// hearing is the state of one wait for a group of checks.
type hearing struct {
	trials              []*trial
	started, deadline   time.Time
	settledAt, heldFrom time.Time
	patience            browser.Patience
	retakes             int
}

// postpone takes a time in which nobody watched the page out of the hearing.
func (h *hearing) postpone(by time.Duration) {
	for _, at := range []*time.Time{&h.started, &h.deadline, &h.settledAt, &h.heldFrom} {
		if !at.IsZero() {
			*at = at.Add(by)
		}
	}
}

func (h *hearing) some(test func(*trial) bool) bool { return slices.ContainsFunc(h.trials, test) }

func is(verdict run.Verdict) func(*trial) bool {
	return func(t *trial) bool { return t.Verdict == verdict }
}

func absent(t *trial) bool { return t.Absence && t.Verdict == run.Passed }

// hear watches the page until the trials are decided.
func (s *stepRun) hear(ctx context.Context, trials []*trial) (err error) {
	h := &hearing{trials: trials, started: time.Now(), deadline: s.deadline(), patience: browser.Settled}
	for _, t := range trials {
		t.Check = t.written.Map(s.expanding(&err))
		s.history.Expected = append(s.history.Expected, t.Subject.Name, t.Value)
	}
	if !h.some(func(t *trial) bool { return t.That != action.HasState && (t.That != action.Shown || t.Not) }) {
		h.patience = browser.Presented
	}
	if s.hovered {
		h.patience = browser.Hovered
	}
	for done := false; err == nil && !done; {
		if done, err = s.round(ctx, h); err == nil && !done {
			var stood time.Duration
			deeds := s.unasked
			stood, err = s.gate(ctx)
			h.postpone(stood)
			for _, t := range trials {
				t.helped = t.helped || s.unasked > deeds && t.Verdict != run.Passed
			}
		}
	}
	for _, t := range trials {
		if err != nil {
			t.Verdict = "" // What the page had said so far is no verdict.
		} else if t.helped && t.Verdict == run.Passed {
			t.Verdict, t.Code, t.Observed = run.Blocked, run.Interrupted, "it held only after a person had used the page"
		}
	}
	return err
}

// round looks at the page once, and reports whether that was the last look.
func (s *stepRun) round(ctx context.Context, h *hearing) (done bool, err error) {
	busy, err := s.settle(ctx, h.patience, h.deadline, true)
	if err != nil {
		return false, err
	}
	// The first look is usually the last, so its screenshot is taken while the page is read.
	var early *browser.Picture
	if busy == "" && h.settledAt.IsZero() {
		early = s.takePicture(ctx)
		defer early.Discard()
	}
	if err := s.read(ctx); errors.Is(err, browser.ErrChanged) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	if err := s.evaluate(ctx, h); err != nil {
		return false, err
	}
	h.deadline = s.pastSplash(h.started, h.deadline)
	late := time.Now().After(h.deadline)
	indicator := s.snapshot.LoadingIndicator()
	if busy == "" && indicator != nil && (h.some(absent) || h.some(is(run.Blocked)) || time.Since(h.started) < indicatorGrace && !late) {
		busy = "a loading indicator"
	} else if busy == "" && !late && s.snapshot.IsSplash() && (h.some(absent) || h.some(is(run.Blocked))) {
		busy = "starting"
	}
	switch {
	case h.some(func(t *trial) bool { return t.Final && t.Verdict == run.Failed }):
		return true, nil
	case !h.some(func(t *trial) bool { return !t.Final || t.That == action.Unchecked }):
		return true, nil
	case s.snapshot.Native && h.some(func(t *trial) bool { return t.Verdict != run.Passed || t.Absence }):
		return s.behindDialog(ctx, h)
	case busy == browser.Message && !late:
		return false, nil
	case busy != "" && !late:
		return false, s.awaitChange(ctx, h.deadline)
	case busy != "":
		for _, t := range h.trials {
			if !t.Final && t.Verdict == run.Passed {
				t.Verdict, t.Code, t.Observed = run.Blocked, run.Unsettled, t.Observed+", but the page was still busy with "+busy
			}
		}
		return true, nil
	}
	if h.settledAt.IsZero() {
		h.settledAt = time.Now()
	}
	if swept, err := s.sweepFor(ctx, h); swept || err != nil {
		return false, err
	}
	if needed := s.patienceFor(h); needed != h.patience {
		h.patience = needed
		if busy, err := s.settle(ctx, needed, time.Now(), false); busy != "" || err != nil {
			return false, err
		}
	}
	if wait := s.longer(h, late); wait > 0 {
		return false, s.awaitChange(ctx, time.Now().Add(wait))
	}
	s.doubt(h)
	return s.confirm(ctx, h, early)
}

// evaluate tries the checks that are still open on the page as it was just read.
func (s *stepRun) evaluate(ctx context.Context, h *hearing) error {
	open := slices.DeleteFunc(slices.Clone(h.trials), func(t *trial) bool { return t.Final })
	for _, t := range open {
		t.Finding = s.view().Check(t.Check)
	}
	err := s.discountObscured(ctx, open)
	for _, t := range open {
		t.Final = t.Final && (t.For == "" || t.Verdict != run.Passed) || t.Verdict == run.Failed && t.For != "" && !h.heldFrom.IsZero()
	}
	return err
}

// patienceFor returns how much of the page's work could still change what has been found.
func (s *stepRun) patienceFor(h *hearing) browser.Patience {
	switch {
	case h.some(absent) && !s.wasSeen(h), h.some(func(t *trial) bool { return t.Verdict == run.Passed && !t.Not && page.SaysNothing(t.Check) }):
		return browser.Thorough
	case h.patience == browser.Presented && h.some(func(t *trial) bool { return !t.Final && (t.Verdict != run.Passed || !s.view().InNewView(t.Node)) }):
		return browser.Settled
	}
	return h.patience
}

// longer returns how much longer a settled page has to be watched.
func (s *stepRun) longer(h *hearing, late bool) time.Duration {
	if h.some(func(t *trial) bool { return !t.Final && (t.Verdict == run.Failed || t.Lingering) }) && !late {
		return time.Until(h.deadline)
	}
	if h.some(is(run.Failed)) {
		return 0
	}
	if h.heldFrom.IsZero() {
		h.heldFrom = time.Now()
	}
	var wait time.Duration
	for _, t := range h.trials {
		if hold, err := time.ParseDuration(t.For); err == nil && t.Verdict == run.Passed {
			wait = max(wait, min(hold, longestPause)-time.Since(h.heldFrom))
		}
		if t.Verdict == run.Blocked && !t.Final && !late {
			wait = max(wait, paraphraseGrace-time.Since(h.settledAt))
			if t.Missing && !s.handsOn() {
				wait = max(wait, time.Until(h.deadline))
			}
		}
	}
	if h.some(absent) && s.session.HasSocket() && !s.wasSeen(h) {
		wait = max(wait, socketWindow-time.Since(h.heldFrom))
	}
	return wait
}

// wasSeen reports whether all that is absent was there before the step. Then it has gone, and is not just late.
func (s *stepRun) wasSeen(h *hearing) bool {
	before := page.View{Snapshot: s.history.Before, History: &s.history}
	return before.Snapshot != nil && before.Root.Ref == s.snapshot.Root.Ref && !h.some(func(t *trial) bool {
		return absent(t) && (t.Subject.Name == "" && !t.Subject.Same || before.Check(t.Check).Verdict != run.Failed)
	})
}

// doubt takes back the absences that were found on a page which proves nothing.
func (s *stepRun) doubt(h *hearing) {
	anchored := h.some(func(t *trial) bool {
		return t.Verdict == run.Passed && !t.Absence && !t.Not && t.Subject.Kind != action.URL && t.Subject.Kind != action.Title
	})
	if doubt := s.view().Doubt(anchored); doubt != "" {
		for _, t := range h.trials {
			if absent(t) {
				t.Verdict, t.Code, t.Observed = run.Blocked, run.Unsettled, t.Observed+", but "+doubt
			}
		}
	}
}

// confirm takes the step's screenshot, and looks again if the page changed during that frame.
func (s *stepRun) confirm(ctx context.Context, h *hearing, early *browser.Picture) (bool, error) {
	if s.snapshot.Native || s.snapshot == s.pictured && early == nil {
		return true, nil
	}
	ctx, cancel := s.limited(ctx, s.deadline())
	defer cancel()
	if early == nil {
		early = s.session.TakePicture(ctx)
	}
	if err := s.keep(ctx, early); err != nil {
		return false, err
	}
	stale, err := s.session.Stale(ctx)
	h.retakes++
	return !stale && s.shot != nil && !s.session.Awaits(h.patience) || h.retakes > maxRetakes, err
}

// behindDialog handles checks that are not about the browser's own dialog, which hides the page.
func (s *stepRun) behindDialog(ctx context.Context, h *hearing) (bool, error) {
	aboutDialog := h.some(func(t *trial) bool {
		return t.Verdict == run.Failed && (t.Subject.Kind == action.Dialog || slices.ContainsFunc(t.Subject.Where, func(r action.Relation) bool { return r.Of.Kind == action.Dialog }))
	})
	if aboutDialog || h.some(func(t *trial) bool { return t.That == action.Unchecked }) {
		s.doubt(h)
		return true, nil
	}
	for _, t := range h.trials {
		t.Final = t.Final || t.Verdict == run.Passed && !t.Absence
	}
	return false, s.passDialog(ctx)
}

// sweepFor scrolls through virtual lists for the first check that may depend on rows which are not drawn.
func (s *stepRun) sweepFor(ctx context.Context, h *hearing) (bool, error) {
	for _, t := range h.trials {
		if t.swept || t.Final || !absent(t) && !t.Missing {
			continue
		}
		lists := s.snapshot.Virtual()
		if absent(t) && len(t.Scopes) > 0 {
			lists = slices.DeleteFunc(lists, func(list *page.Node) bool {
				return !slices.ContainsFunc(t.Scopes, func(scope *page.Node) bool { return scope.Holds(list) || list.Holds(scope) })
			})
		}
		if len(lists) == 0 || t.Subject.Name == "" {
			continue
		}
		t.swept = true
		start := t.Finding
		complete, err := s.sweep(ctx, lists, func() bool {
			t.Finding = s.view().Check(t.Check)
			t.Final = t.Verdict != run.Blocked && !t.Absence && !t.Missing
			return t.Final
		})
		if !complete && !t.Final {
			t.Finding = start
			t.Verdict, t.Code, t.Final, t.Observed = run.Blocked, run.Unsettled, true, "the list could not be read to its end"
		}
		if h.deadline = s.deadline(); err != nil {
			return true, err
		}
		return true, s.discountObscured(ctx, []*trial{t})
	}
	return false, nil
}

// testify records a decided check.
func (s *stepRun) testify(t *trial) {
	evidence := run.Evidence{Check: t.Clause, Verdict: t.Verdict, Expected: t.String(), Observed: t.Observed, URL: s.snapshot.URL, Judged: t.Judged}
	evidence.Violations = t.violations
	s.trace.Judged = s.trace.Judged || t.Judged
	if t.Node != nil {
		evidence.Element = page.Describe(t.Node)
		s.mark(run.MarkEvidence, t.Node)
	}
	s.trace.Evidence = append(s.trace.Evidence, evidence)
	switch t.Verdict {
	case run.Passed:
		if t.Absence {
			s.history.Gone = append(s.history.Gone, t.Subject)
		}
		if !t.Not && !isApart(t.written) {
			s.history.Mention(t.Subject)
			s.history.Known = append(s.history.Known, t.Subject.Name)
		}
	case run.Failed:
		observed := strings.Replace(t.Observed, action.Quote(t.Subject.Name)+" is ", "it is ", 1)
		s.verdict = s.verdict.Worse(failed(t.Code, "Expected that %s, but %s.%s", evidence.Expected, observed, s.refusedSignIn()).Outcome)
	default:
		advice := "Say more exactly where to look, or what else should be shown."
		switch {
		case isApart(t.written):
			advice = "Check it by hand."
		case t.helped:
			advice = "Run the case again, and leave the page alone while a step waits for its result."
		case t.That == action.Unchecked:
			advice = s.plainerCheck(t.written.Clause)
		case t.Code == run.NotUnderstood && !t.Subject.Quoted:
			advice = "Use the page's own words, in quotes. " + s.plainerCheck(t.written.Clause)
		}
		if s.config.Model == nil && t.Code == run.NotUnderstood {
			advice += NoModelAdvice
		}
		s.verdict = s.verdict.Worse(blocked(t.Code, "Could not decide %s: %s. %s", action.Quote(t.Clause), t.Observed, advice).Outcome)
	}
}
