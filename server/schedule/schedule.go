// Package schedule starts sets at set times: once each time, however many servers there are.
package schedule

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"testhand/server/auth"
	"testhand/server/notify"
	"testhand/server/refusal"
	"testhand/server/runs"
	"testhand/server/store"
)

const (
	lookEvery = 5 * time.Second
	// lateLimit is how long after its time a schedule is still started: a nightly must not run at noon.
	lateLimit = time.Hour
)

// Scheduler looks at the clock for one server.
type Scheduler struct {
	Store *store.Store
	Runs  *runs.Service
	Auth  *auth.Service
	Log   *slog.Logger
}

// Run fires schedules until ctx ends.
func (s Scheduler) Run(ctx context.Context) {
	for ticks := time.Tick(lookEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		if err := s.FireDue(ctx, time.Now()); err != nil && ctx.Err() == nil {
			s.Log.Warn("a schedule could not be started, and will be tried again", "error", err)
		}
	}
}

// FireDue starts the schedules that have come due by now, since they were saved or last fired.
func (s Scheduler) FireDue(ctx context.Context, now time.Time) error {
	all, err := s.Store.Scheduled(ctx, "")
	for _, one := range all {
		times, bad := ParseTimes(one.Schedule.Cron, one.Schedule.TimeZone)
		due := func(since time.Time) bool { next := times.After(since); return !next.IsZero() && !next.After(now) }
		if bad != nil || one.Schedule.Paused || !due(time.UnixMilli(max(one.At, one.Schedule.UpdatedAt))) {
			continue
		}
		failed := refusal.Conflict("", "No server was running at its time, or in the hour after.")
		if due(now.Add(-lateLimit)) {
			failed = s.start(ctx, one, now)
		}
		if refused, isRefusal := errors.AsType[*refusal.Error](failed); isRefusal {
			// If another server was first, this changes nothing either.
			if failed = s.miss(ctx, one, now, refused.Message); failed == nil {
				s.Log.Warn("a schedule started nothing", "schedule", one.Schedule.Name, "why", refused.Message)
			}
		}
		if !refusal.IsNotFound(failed) {
			err = errors.Join(err, failed)
		}
	}
	return err
}

func (s Scheduler) miss(ctx context.Context, one store.Scheduled, now time.Time, problem string) error {
	return s.Store.Tx(ctx, func(tx *store.Store) error {
		if err := tx.Fire(ctx, one, store.Firing{At: now.UnixMilli(), ExecutionID: one.ExecutionID, Problem: problem}); err != nil {
			return err
		}
		return notify.StartedNothing(ctx, tx, one.Project, one.Schedule, problem)
	})
}

func (s Scheduler) start(ctx context.Context, one store.Scheduled, now time.Time) error {
	if last, err := s.Store.Execution(ctx, one.Project, one.ExecutionID); err == nil {
		// Runs that wait for a lock count too, and those that wait for a person do not.
		if waiting, err := s.Store.NextRuns(ctx, last.ID, true, 1); err != nil {
			return err
		} else if last.Released > 0 || len(waiting) > 0 {
			return refusal.Conflict("", "Its execution #%d was still running.", last.Number)
		}
	}
	owner, err := s.Store.User(ctx, one.Schedule.Owner)
	if err != nil {
		return err
	}
	err = s.Auth.Allow(ctx, auth.Caller{UserID: owner.ID, Administrator: owner.Administrator}, one.Project, auth.Tester)
	if _, refused := errors.AsType[*refusal.Error](err); refused || owner.Disabled {
		return refusal.Forbidden("", "%s, who saved it last, may no longer run this project's cases. Save it again yourself.", owner.Name)
	} else if err != nil {
		return err
	}
	order := runs.Order{Name: one.Schedule.Name, Set: one.Schedule.Set, Environment: one.Schedule.Environment, RetryFailures: one.Schedule.RetryFailures}
	return s.Runs.CreateWith(ctx, one.Project, order, runs.Person{ID: owner.ID, Name: "Schedule of " + owner.Name}, func(tx *store.Store, execution string) error {
		return tx.Fire(ctx, one, store.Firing{At: now.UnixMilli(), ExecutionID: execution})
	})
}
