package runner

import (
	"context"
	"errors"
	"time"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/run"
)

// finder picks an element from the page.
type finder func(page.View) (*page.Node, *page.Miss)

// notYet is an obstacle that the page may still remove.
type notYet string

func (n notYet) Error() string { return string(n) }

func finding(t action.Target) finder {
	return func(v page.View) (*page.Node, *page.Miss) { return v.Find(t) }
}

// firstOf finds the first of the targets that is there. If none is, the first one's miss stands.
func firstOf(targets ...action.Target) finder {
	return func(v page.View) (*page.Node, *page.Miss) {
		var first *page.Miss
		for _, t := range targets {
			n, miss := v.Find(t)
			if miss == nil || miss.Ambiguous {
				return n, miss
			}
			if first == nil {
				first = miss
			}
		}
		return nil, first
	}
}

// search is the state of one wait for an element.
type search struct {
	deadline, settledAt           time.Time
	patience                      browser.Patience
	swept, hovered, closedCookies bool
	// unswept says that a virtual list could not be read to its end.
	unswept bool
}

// reach waits until an element is there and use succeeds with it. Only input that was not delivered is tried again.
func (s *stepRun) reach(ctx context.Context, find finder, use func(context.Context, *page.Node) error) error {
	started, state := time.Now(), search{deadline: s.deadline(), patience: browser.Ready}
	if s.suggesting {
		state.patience, s.suggesting = browser.Settled, false
	}
	for {
		stood, err := s.gate(ctx)
		if err != nil {
			return err
		}
		started, state.deadline = started.Add(stood), state.deadline.Add(stood)
		busy, err := s.observe(ctx, state.patience, state.deadline)
		if err != nil {
			return err
		}
		state.deadline = s.pastSplash(started, state.deadline)
		late := time.Now().After(state.deadline)
		node, miss := find(s.view())
		var again bool
		if miss != nil {
			again, err = s.missed(ctx, &state, find, miss, busy, late)
		} else {
			again, err = s.try(ctx, &state, node, use, late)
			if !again && err == nil {
				return nil
			}
		}
		if err == nil && !again {
			err = s.awaitChange(ctx, state.deadline)
		}
		if err != nil {
			return err
		}
	}
}

// try uses an element, and reports whether to look for it again.
func (s *stepRun) try(ctx context.Context, state *search, n *page.Node, use func(context.Context, *page.Node) error, late bool) (bool, error) {
	limited, cancel := s.limited(ctx, s.loadingDeadline())
	defer cancel()
	if s.snapshot.Native {
		s.dialogAnswered = !n.IsField()
	}
	err := use(limited, n)
	obstacle, obstructed := errors.AsType[*browser.Obstacle](err)
	if _, waiting := errors.AsType[notYet](err); !obstructed && !waiting && !errors.Is(err, browser.ErrChanged) {
		return false, err
	}
	problem := err.Error()
	if obstructed && obstacle.Kind == browser.Covered {
		if cover := s.snapshot.Node(obstacle.Cover); cover != nil {
			if button := page.CookieButton(cover); button != nil && !state.closedCookies {
				if state.closedCookies = s.session.Click(limited, button, browser.PressFor(action.Click)) == nil; state.closedCookies {
					s.did("closed a cookie banner that was in the way, with %s", button)
					return true, nil
				}
			}
			problem += " by " + page.Describe(cover)
		}
	}
	if late {
		s.mark(run.MarkTarget, n)
		if errors.Is(err, browser.ErrChanged) {
			problem = "keeps changing"
		}
		return false, failed(run.TargetUnusable, "%s %s, so it could not be used.", n, problem)
	}
	if state.patience == browser.Ready {
		state.patience = browser.Settled
		return true, nil
	}
	return true, s.awaitChange(ctx, state.deadline)
}

// missed does what a person would do on not finding something. It reports whether to look again at once.
func (s *stepRun) missed(ctx context.Context, state *search, find finder, miss *page.Miss, busy string, late bool) (bool, error) {
	if s.snapshot.Native {
		return true, s.passDialog(ctx)
	}
	if lists := s.snapshot.Virtual(); !state.swept && len(lists) > 0 && !miss.Ambiguous {
		var found bool
		complete, err := s.sweep(ctx, lists, func() bool {
			_, miss := find(s.view())
			found = miss == nil
			return found
		})
		state.swept, state.unswept = true, !complete && !found
		if state.deadline = s.deadline(); found {
			s.did("scrolled the list to find it")
		}
		return true, err
	}
	if state.patience == browser.Ready {
		state.patience = browser.Settled
		return true, nil
	}
	// A row often shows its buttons only under the pointer.
	if t := miss.Target; !state.hovered && len(t.Where) == 1 && !miss.Ambiguous && (t.Where[0].Of.Kind == action.Row || t.Where[0].Place == action.Near) {
		state.hovered = true
		if row, miss := s.view().Find(t.Where[0].Of); miss == nil {
			limited, cancel := s.limited(ctx, state.deadline)
			defer cancel()
			return s.session.Hover(limited, row) == nil, nil
		}
	}
	if busy != "" || s.snapshot.LoadingIndicator() != nil || s.snapshot.IsSplash() || state.settledAt.IsZero() {
		state.settledAt = time.Now()
	}
	switch {
	case !late && (miss.Literal || !miss.Ambiguous && !s.handsOn() || time.Since(state.settledAt) < paraphraseGrace):
		return false, nil
	case !miss.Ambiguous && s.openCaptcha() != nil:
		if page.MentionsCaptcha(s.step.Action) {
			return false, stoppedByCaptcha()
		}
		err := s.passCaptcha(ctx)
		state.deadline, state.settledAt = s.deadline(), time.Time{}
		return true, err
	case miss.Ambiguous:
		return false, blocked(run.Ambiguous, "%v. %s", miss, s.whichOne(miss))
	case miss.Literal && !state.unswept && len(s.snapshot.Gaps) == 0:
		if len(miss.Nearest) > 0 {
			s.trace.ProposedEdit = s.renamed(miss.Target.Name, miss.Nearest[0])
		}
		return false, failed(run.TargetMissing, "%v. If it was renamed, edit the step.%s", miss, s.errorPage())
	}
	return false, s.unfound(miss)
}

// passDialog gets past an alert, which asks nothing. Any other dialog is for a step to answer.
func (s *stepRun) passDialog(ctx context.Context) error {
	text := s.snapshot.Root.Children[0].Text()
	if s.snapshot.Root.Type != "alert" {
		return blocked(run.NotUnderstood, "A dialog asks %s, and no step answers it. Add \"Click OK\" or \"Click Cancel\".", action.Quote(text))
	}
	ctx, cancel := s.limited(ctx, s.deadline())
	defer cancel()
	s.history.Appeared, s.dialogAnswered = append(s.history.Appeared, s.snapshot), true
	s.did("closed the alert")
	return s.session.Answer(ctx, true)
}

// use is reach for a control that a step operates: it must be enabled, and the trace marks it.
func (s *stepRun) use(ctx context.Context, find finder, operate func(context.Context, *page.Node) error) error {
	return s.reach(ctx, find, func(ctx context.Context, n *page.Node) error {
		if n.Unusable() {
			return notYet("is disabled")
		}
		// A case may give the answer itself, where a test system takes a fixed one.
		if n.InCaptcha() && (s.following || !n.TakesText()) {
			return stoppedByCaptcha()
		}
		if err := s.permitted(n); err != nil {
			return err
		}
		s.acting()
		if err := operate(ctx, n); err != nil {
			return err
		}
		s.mark(run.MarkTarget, n)
		s.history.Used(n)
		return nil
	})
}

// permitted asks Config.Permit about a control, if there is one.
func (s *stepRun) permitted(control *page.Node) error {
	if s.config.Permit == nil || control == nil {
		return nil
	}
	if err := s.config.Permit(control, s.view()); err != nil {
		return blocked(run.NotAllowed, "%v.", err)
	}
	return nil
}
