package runs

import (
	"context"
	"slices"
	"strings"

	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/run"
)

// transition stores one change of a run's state, and announces it.
func (s *Service) transition(ctx context.Context, change func(*store.Store) (store.Run, error)) (r store.Run, err error) {
	err = s.Store.Tx(ctx, func(tx *store.Store) (err error) {
		r, err = change(tx)
		return err
	})
	if err == nil {
		s.announceRun(r)
	}
	return r, err
}

// Assign gives a run to a robot. It returns a refusal.NotFound if the run does not wait for one.
func (s *Service) Assign(ctx context.Context, id string, robot store.Robot) (protocol.Job, error) {
	r, err := s.transition(ctx, func(tx *store.Store) (store.Run, error) { return tx.AssignRun(ctx, id, robot, s.LeaseEnd()) })
	if err != nil {
		return protocol.Job{}, err
	}
	return s.job(ctx, r)
}

// Requeue takes a run back from a robot, unless it has started.
func (s *Service) Requeue(ctx context.Context, robot string, l protocol.Lease) error {
	r, err := s.transition(ctx, func(tx *store.Store) (store.Run, error) { return tx.RequeueRun(ctx, robot, l) })
	if err == nil {
		s.Return(ctx, r.Pool, r.ID)
	} else if refusal.IsNotFound(err) {
		return nil
	}
	return err
}

// Rejoin settles what a robot that has connected again holds. It returns the leases that are still its own.
func (s *Service) Rejoin(ctx context.Context, robot string, holding []protocol.Lease) (held []protocol.Lease, err error) {
	runs, err := s.Store.HeldRuns(ctx, robot)
	for i := 0; i < len(runs) && err == nil; i++ {
		if slices.Contains(holding, runs[i].Lease()) {
			held = append(held, runs[i].Lease())
		} else {
			err = s.abandon(ctx, runs[i])
		}
	}
	return held, err
}

// Renew answers a heartbeat.
func (s *Service) Renew(ctx context.Context, robot store.Robot, beat protocol.Heartbeat) (renewal protocol.Renewal, err error) {
	renewal.Number = beat.Number
	slices.SortFunc(beat.Holding, func(a, b protocol.Lease) int { return strings.Compare(a.Run, b.Run) })
	err = s.Store.Tx(ctx, func(tx *store.Store) error {
		for _, l := range beat.Holding {
			cancelled, err := tx.RenewLease(ctx, robot.ID, l, robot.OnlineUntil)
			if refusal.IsNotFound(err) {
				continue
			} else if err != nil {
				return err
			}
			if renewal.Held = append(renewal.Held, l); cancelled {
				renewal.Cancel = append(renewal.Cancel, l)
			}
		}
		return tx.TouchRobot(ctx, robot)
	})
	return renewal, err
}

const lostReason = "The robot was lost during the run, so the effect of its last step is unknown. Look at the app's data before you run the case again."

// abandon deals with a run whose robot is gone: it goes back to the queue if it has not started, and else it ends.
func (s *Service) abandon(ctx context.Context, r store.Run) error {
	if r.State == store.Assigned {
		return s.Requeue(ctx, r.RobotID, r.Lease())
	}
	lastHeard := r.LeaseUntil - s.Lease.Milliseconds()
	err := s.finishBrokenOff(ctx, r, run.Outcome{Verdict: run.Error, Code: run.RobotLost, Reason: lostReason}, max(lastHeard-r.StartedAt, 0))
	if refusal.IsNotFound(err) {
		return nil
	}
	s.Send(r.RobotID, protocol.ToRobot{Drop: new(r.Lease())})
	return err
}
