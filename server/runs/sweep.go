package runs

import (
	"context"
	"errors"
	"time"

	"testhand/server/store"
)

const robotMemory = 7 * 24 * time.Hour

// sweep reaps the runs of lost robots, and does what a server that died between two transactions left undone.
func (s *Service) sweep(ctx context.Context) {
	ticker := time.NewTicker(s.Lease / 10)
	defer ticker.Stop()
	// While the server or its database was away no lease could be renewed, so robots get a whole one to come back.
	for working := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		err := s.releaseWaiting(ctx)
		if err == nil && time.Since(working) > s.Lease {
			err = s.reap(ctx)
		}
		if err != nil && ctx.Err() == nil {
			working = time.Now()
			s.Log.Warn("a sweep failed", "error", err)
		}
	}
}

func (s *Service) reap(ctx context.Context) error {
	expired, err := s.Store.ExpiredRuns(ctx)
	for _, r := range expired {
		s.Log.Warn("a robot's lease ended", "robot", r.Robot, "run", r.ID, "state", r.State)
		err = errors.Join(err, s.abandon(ctx, r))
	}
	return errors.Join(err, s.Store.ForgetRobots(ctx, store.Now()-robotMemory.Milliseconds()))
}
