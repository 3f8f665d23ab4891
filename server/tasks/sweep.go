package tasks

import (
	"context"
	"errors"
	"fmt"
	"time"

	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/report"
)

// unlistedLife is how long a task that no list shows is kept.
const unlistedLife = 24 * time.Hour

// Run stops the tasks that are out of time, and repeats orders that may have been lost, until ctx ends.
func (s *Service) Run(ctx context.Context) {
	sweeps, tidyings := time.Tick(s.Runs.Lease/10), time.Tick(time.Hour)
	for {
		var err error
		select {
		case <-ctx.Done():
			return
		case <-sweeps:
			err = s.sweep(ctx)
		case <-tidyings:
			err = s.tidy(ctx)
		}
		if err != nil && ctx.Err() == nil {
			s.Log.Warn("a sweep of tasks failed", "error", err)
		}
	}
}

func (s *Service) sweep(ctx context.Context) error {
	working, err := s.Store.WorkingTasks(ctx)
	for _, summary := range working {
		t, failed := s.Store.Task(ctx, summary.ProjectID, summary.ID)
		if failed == nil && t.Status == store.TaskWorking && t.Halt == "" && t.Deadline <= store.Now() {
			t, failed = s.change(ctx, t.ProjectID, t.ID, s.timeOut)
		}
		if failed == nil {
			failed = s.enforce(ctx, t)
		}
		if !refusal.IsNotFound(failed) {
			err = errors.Join(err, failed)
		}
	}
	return err
}

func (s *Service) timeOut(_ *store.Store, t *store.Task) error {
	limit := s.Limit.String()
	if s.Limit%time.Hour == 0 {
		limit = report.Plural(int(s.Limit.Hours()), "hour")
	}
	if t.Status == store.TaskWorking && t.Deadline <= store.Now() {
		t.Halt, t.Reason = store.TaskStopped, fmt.Sprintf("It was stopped after %s, which is the limit.", limit)
	}
	return nil
}

func (s *Service) tidy(ctx context.Context) error {
	forgotten, err := s.Store.ForgottenTasks(ctx, store.Now()-unlistedLife.Milliseconds())
	for _, t := range forgotten {
		err = errors.Join(err, s.Delete(ctx, t.ProjectID, t.ID))
	}
	return err
}
