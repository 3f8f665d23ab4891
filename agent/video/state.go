package video

import (
	"context"
	"sync"
	"time"
)

const (
	firstRetry   = 250 * time.Millisecond
	longestRetry = 30 * time.Second
)

// state is a mutex whose holders can be waited for.
type state struct {
	mu      sync.Mutex
	changed chan struct{}
}

// change runs write under the mutex, and has every waiter look again.
func (s *state) change(write func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	write()
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}

// check tests a condition under the mutex, and returns a channel that is closed at the next change.
func (s *state) check(condition func() bool) (bool, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.changed == nil {
		s.changed = make(chan struct{})
	}
	return condition(), s.changed
}

// until waits for a condition, and returns false once ctx has ended.
func (s *state) until(ctx context.Context, condition func() bool) bool {
	for ctx.Err() == nil {
		holds, changed := s.check(condition)
		if holds {
			return true
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
	return false
}

// within is until with a time limit.
func (s *state) within(ctx context.Context, limit time.Duration, condition func() bool) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	s.until(ctx, condition)
}

// while runs work whenever it is wanted, and again after it fails, until ctx ends. No failure touches the run.
func (f *Feed) while(ctx context.Context, doing string, wanted func() bool, work func(context.Context) error) {
	unwanted := func() bool { return !wanted() }
	for retry := firstRetry; f.until(ctx, wanted); {
		working, stop := context.WithCancel(ctx)
		var watcher sync.WaitGroup
		watcher.Go(func() {
			f.until(working, unwanted)
			stop()
		})
		err := work(working)
		failed := err != nil && working.Err() == nil
		stop()
		watcher.Wait()
		if failed {
			f.config.Log.Warn(doing+" failed", "run", f.config.Run, "error", err)
			f.within(ctx, retry, unwanted)
			retry = min(2*retry, longestRetry)
		}
	}
}
