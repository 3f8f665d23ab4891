package runner

import (
	"context"
	"time"

	"testhand/shared/action"
)

// gate is a place between inputs at which people may stop the run. It returns how long they did, which no deadline may count.
func (s *stepRun) gate(ctx context.Context) (time.Duration, error) {
	if r := s.config.Remote; r == nil || !r.called() && !s.paused {
		return 0, nil
	}
	w := s.standstill(nil)
	err := w.stand(ctx)
	s.meddled, s.unasked = s.meddled || w.lesson.deeds > 0, s.unasked+w.lesson.deeds
	return time.Since(w.started), err
}

// gateStep is the gate before a step.
func (s *stepRun) gateStep(ctx context.Context) error {
	s.paused, s.stepping = s.paused || s.stepping, false
	_, err := s.gate(ctx)
	return err
}

// pace lets a person follow the run. What only looks is not held up, since the page may be about to change.
func (s *stepRun) pace(ctx context.Context, verb action.Verb) error {
	if s.config.Pace == 0 || verb == action.Verify || verb == action.Wait || verb == action.Look || verb == action.Note || verb == action.Pause {
		return nil
	}
	return s.sleep(ctx, s.config.Pace)
}

// sleep waits by the clock, and lets people in meanwhile.
func (s *stepRun) sleep(ctx context.Context, length time.Duration) error {
	var called <-chan struct{}
	if s.config.Remote != nil {
		called = s.config.Remote.wake
	}
	for over := time.After(length); ; {
		select {
		case <-over:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		case <-called:
			if _, err := s.gate(ctx); err != nil {
				return err
			}
		}
	}
}
