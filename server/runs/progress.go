package runs

import (
	"context"

	"testhand/server/notify"
	"testhand/server/store"
	"testhand/shared/task"
)

// progress is one transaction on an execution. The execution is locked before any of its runs.
type progress struct {
	*store.Store
	execution store.Execution
	changed   []store.Run
	released  []string
	// reload says that every run has changed, and freedLock that other executions may now go on too.
	reload, freedLock bool
	tasks             Tasks
	// stretch is how a task's run that is being finished ended by itself.
	stretch *task.Conclusion
}

// advance changes an execution, gives runs their turn where there is room, and tells everybody once that is stored.
func (s *Service) advance(ctx context.Context, project, execution string, change func(*progress) error) (store.Execution, error) {
	var p progress
	err := s.Store.Tx(ctx, func(tx *store.Store) (err error) {
		p = progress{Store: tx, tasks: s.Tasks}
		if p.execution, err = tx.LockExecution(ctx, project, execution); err != nil {
			return err
		}
		if err := change(&p); err != nil {
			return err
		}
		return p.conclude(ctx)
	})
	if err == nil {
		s.spread(context.WithoutCancel(ctx), p)
	}
	return p.execution, err
}

func (p *progress) conclude(ctx context.Context) error {
	e := &p.execution
	if !p.freedLock {
		if err := p.release(ctx); err != nil {
			return err
		}
	}
	if e.Finished() == e.Total && e.State != store.Finished {
		e.State, e.FinishedAt = store.Finished, store.Now()
		if err := notify.Finished(ctx, p.Store, *e); err != nil {
			return err
		}
	}
	if len(p.changed) == 0 && !p.reload {
		return nil
	}
	return p.SaveExecution(ctx, e)
}

func (s *Service) spread(ctx context.Context, p progress) {
	s.publish(ctx, p.execution.Pool, p.execution.Total <= urgentRuns, p.released...)
	if len(p.changed) > 0 || p.reload {
		s.announce(p.execution.ProjectID, Update{ExecutionID: p.execution.ID, Execution: &p.execution, Runs: p.changed, Reload: p.reload})
	}
	if p.freedLock {
		if err := s.releaseWaiting(ctx); err != nil {
			s.Log.Warn("could not pass a lock on; the next sweep will", "error", err)
		}
	}
}

// release gives waiting runs their turn, as far as the execution has room and their locks are free.
func (p *progress) release(ctx context.Context) error {
	e := &p.execution
	for e.State == store.Running && e.Released < e.Parallel && e.Released+e.Finished() < e.Total {
		inOrder, before := e.Parallel == 1, e.Released
		next, err := p.NextRuns(ctx, e.ID, inOrder, e.Parallel-e.Released)
		if err != nil {
			return err
		}
		for _, r := range next {
			if err := p.releaseRun(ctx, r); err != nil {
				return err
			}
		}
		if e.Released == before {
			break
		}
	}
	return nil
}

func (p *progress) releaseRun(ctx context.Context, r store.Run) error {
	if r.Lock != "" {
		if taken, err := p.TakeLock(ctx, r); err != nil || !taken {
			return err
		}
	}
	r, err := p.ReleaseRun(ctx, r.ID)
	p.changed, p.released = append(p.changed, r), append(p.released, r.ID)
	p.execution.Released++
	return err
}

// finished counts a run that has just been stored as finished.
func (p *progress) finished(ctx context.Context, r store.Run) error {
	p.changed = append(p.changed, r)
	p.execution.Count(r)
	if r.ReleasedAt == 0 {
		return nil
	}
	p.execution.Released--
	if r.Type == store.TaskRun {
		return p.tasks.Ended(ctx, p.Store, r, p.stretch)
	}
	if r.Lock == "" {
		return nil
	}
	p.freedLock = true
	return p.FreeLock(ctx, r.ID)
}

// releaseWaiting lets every execution that has room go on. Small ones come first, so that a long one cannot keep a lock to itself.
func (s *Service) releaseWaiting(ctx context.Context) error {
	executions, err := s.Store.ExecutionsWithRoom(ctx)
	for _, e := range executions {
		if _, failed := s.advance(ctx, e.ProjectID, e.ID, func(*progress) error { return nil }); failed != nil {
			err = failed
		}
	}
	return err
}
