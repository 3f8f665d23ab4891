package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/run"
)

const (
	// responseGrace is how long past a deadline a page may take to answer before it counts as hung.
	responseGrace = 5 * time.Second
	// A page that is still on its way gets this many step timeouts in all.
	loadingTimeouts = 3
	// paraphraseGrace is how long a settled page is watched for a name that may only be a paraphrase.
	paraphraseGrace = time.Second
	// recheck bounds a wait for a change, for those that no observer sees.
	recheck = 250 * time.Millisecond
)

// limited bounds the browser calls that are made towards a deadline.
func (s *stepRun) limited(ctx context.Context, deadline time.Time) (context.Context, context.CancelFunc) {
	if now := time.Now(); deadline.Before(now) {
		deadline = now
	}
	return context.WithDeadlineCause(ctx, deadline.Add(min(responseGrace, 2*s.config.StepTimeout)), errHung)
}

func (s *stepRun) loadingDeadline() time.Time {
	return time.Now().Add(loadingTimeouts * s.config.StepTimeout)
}

// pastSplash moves a deadline on while the app shows only its splash screen: that is a page still on its way.
func (s *stepRun) pastSplash(started, deadline time.Time) time.Time {
	limit := started.Add(loadingTimeouts * s.config.StepTimeout)
	if !s.snapshot.IsSplash() || deadline.After(limit) {
		return deadline
	}
	return slices.MinFunc([]time.Time{s.deadline(), limit}, time.Time.Compare)
}

// handsOn reports whether somebody else takes over a name that is not found. If not, waiting for it is all that is left.
func (s *stepRun) handsOn() bool { return s.config.Model != nil || s.mayAsk() || s.stepped }

// settle waits for the page to rest, and returns what it is still busy with, if anything.
func (s *stepRun) settle(ctx context.Context, patience browser.Patience, deadline time.Time, eager bool) (string, error) {
	wait := func(deadline time.Time, patience browser.Patience) (string, error) {
		ctx, cancel := s.limited(ctx, deadline)
		defer cancel()
		return s.session.Settle(ctx, patience, deadline, eager)
	}
	busy, err := wait(deadline, patience)
	if busy == browser.Loading {
		if busy, err = wait(time.Now().Add((loadingTimeouts-1)*s.config.StepTimeout), browser.Ready); busy == browser.Loading {
			return busy, errHung
		}
	}
	return busy, err
}

// observe settles the page and takes a snapshot of it. It returns what the page is still busy with.
func (s *stepRun) observe(ctx context.Context, patience browser.Patience, deadline time.Time) (string, error) {
	for {
		busy, err := s.settle(ctx, patience, deadline, false)
		if err == nil {
			err = s.read(ctx)
		}
		if !errors.Is(err, browser.ErrChanged) {
			return busy, err
		}
		if time.Since(deadline) > responseGrace {
			return "", errHung
		}
	}
}

// read takes a snapshot, and stops the step if the browser has landed on an error.
func (s *stepRun) read(ctx context.Context) error {
	if err := s.snap(ctx); err != nil {
		return err
	}
	return s.landed()
}

func (s *stepRun) snap(ctx context.Context) error {
	limited, cancel := s.limited(ctx, s.deadline())
	defer cancel()
	snapshot, err := s.session.Snapshot(limited)
	if err != nil {
		return err
	}
	if snapshot != s.snapshot {
		s.shot = nil
	}
	if snapshot.Native && (s.snapshot == nil || !s.snapshot.Native || s.dialogAnswered) {
		s.did("a dialog says %s", action.Quote(snapshot.Root.Children[0].Text()))
		s.dialogAnswered = false
	}
	if s.snapshot = snapshot; !snapshot.Native {
		s.viewport = snapshot.Viewport
	}
	s.absorb()
	return nil
}

func (s *stepRun) landed() error {
	place := s.session.Place()
	if place.Visit == s.visit {
		return nil
	}
	s.visit = place.Visit
	expected := strings.ToLower(s.step.Expected)
	switch {
	case place.Failure == browser.NotAllowed:
		return blocked(run.NotAllowed, "The browser was sent to %s, but %s. Add it to the allowed hosts if it belongs to the app.", place.URL, place.Failure)
	case place.Failure == browser.LinkLocal:
		return blocked(run.NotAllowed, "The browser was sent to %s, but %s.", place.URL, place.Failure)
	case place.Failure != "":
		return blocked(run.AppUnreachable, "Could not open %s: %s. %s", place.URL, place.Failure, unreachable(place.URL, place.Failure))
	case place.Status >= 500 && !page.Says(expected, fmt.Sprint(place.Status)) && !page.Says(expected, "server error") && !page.Says(expected, "unavailable"):
		return failed(run.ServerError, "The app answered with a server error (HTTP %d) at %s.", place.Status, place.URL)
	}
	return nil
}

func (s *stepRun) awaitChange(ctx context.Context, deadline time.Time) error {
	ctx, cancel := s.limited(ctx, deadline)
	defer cancel()
	return s.session.AwaitChange(ctx, max(min(recheck, time.Until(deadline)), time.Millisecond))
}

// awaitWhile reads the page at each change, for as long as a condition holds or until the deadline.
func (s *stepRun) awaitWhile(ctx context.Context, deadline time.Time, holds func() bool) (err error) {
	for err == nil && holds() && time.Now().Before(deadline) {
		if err = s.awaitChange(ctx, deadline); err == nil {
			_, err = s.observe(ctx, browser.Ready, deadline)
		}
	}
	return err
}

// sweep scrolls through the page's virtual lists until found says so. It reports whether it saw all of them.
// If nothing is found, it puts the lists back.
func (s *stepRun) sweep(ctx context.Context, lists []*page.Node, found func() bool) (complete bool, err error) {
	deadline := s.loadingDeadline()
	ctx, cancel := s.limited(ctx, deadline)
	defer cancel()
	scroll := func(ref page.Ref, top int) (*page.Node, error) {
		list := s.snapshot.Node(ref)
		if list == nil {
			return nil, nil
		}
		if err := s.session.ScrollTo(ctx, list, top); err != nil {
			return nil, err
		}
		_, err := s.observe(ctx, browser.Ready, deadline)
		return s.snapshot.Node(ref), err
	}
	for _, start := range lists {
		for top, more := 0, true; more; {
			list, err := scroll(start.Ref, top)
			if err != nil || list == nil || found() || time.Now().After(deadline) {
				return false, err
			}
			top, more = list.NextScrollTop()
		}
		if _, err := scroll(start.Ref, start.ScrollTop); err != nil {
			return false, err
		}
	}
	return true, nil
}
