package runs

import (
	"bytes"
	"context"
	"path"
	"regexp"

	"testhand/server/blob"
	"testhand/server/notify"
	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/protocol"
)

var screenshotName = regexp.MustCompile(`^[\w-]{1,100}\.jpg$`)

// Report stores a robot's event, once however often it comes. It returns a refusal.NotFound if the run is not that robot's.
func (s *Service) Report(ctx context.Context, robot string, e protocol.Event, payload []byte) error {
	switch {
	case e.Start:
		_, err := s.transition(ctx, func(tx *store.Store) (store.Run, error) { return tx.StartRun(ctx, robot, e.Lease, s.LeaseEnd()) })
		return err
	case e.Decline:
		return s.Requeue(ctx, robot, e.Lease)
	}
	r, err := s.Store.HeldRun(ctx, robot, e.Run)
	switch {
	case err != nil:
		return err
	case r.Epoch != e.Epoch || r.State == store.Assigned:
		return refusal.NotFound("run")
	case e.Finish != nil && r.Type == store.TaskRun:
		return s.finishStretch(ctx, r, *e.Finish)
	case e.Task != nil && r.Type == store.TaskRun:
		return s.taskReported(ctx, r, e, payload)
	case e.Finish != nil:
		return s.finishReported(ctx, r, *e.Finish)
	case e.Artifact != "" && screenshotName.MatchString(path.Base(e.Artifact)):
		return s.keep(ctx, r, path.Base(e.Artifact), payload)
	case e.Video:
		if err := s.keep(ctx, r, videoPiece(e), payload); err != nil {
			return err
		}
		_, err = s.Store.AddRunEvent(ctx, store.VideoEvent, e)
	case e.Step != nil:
		return s.stepEnded(ctx, r, e)
	case e.Pause != nil || e.Resume:
		return s.paused(ctx, r, e)
	case len(e.Log) > 0:
		_, err = s.Store.AddRunEvent(ctx, store.LogEvent, e)
	}
	return err
}

// keep stores a run's file. A full disk costs the picture, and not the verdict.
func (s *Service) keep(ctx context.Context, r store.Run, name string, content []byte) error {
	if err := s.Blobs.Put(ctx, blob.RunKey(r.ProjectID, r.ID, name), bytes.NewReader(content)); err != nil && ctx.Err() == nil {
		s.Log.Error("could not store a file of a run", "run", r.ID, "file", name, "error", err)
	}
	return ctx.Err()
}

func (s *Service) stepEnded(ctx context.Context, r store.Run, e protocol.Event) error {
	var added bool
	err := s.Store.Tx(ctx, func(tx *store.Store) (err error) {
		done := r.StepsDone
		if !e.Step.Precondition {
			done = min(max(done, e.Step.Trace.Number), r.Steps)
		}
		if r, err = tx.AdvanceRun(ctx, r.RobotID, e.Lease, done); err == nil {
			added, err = tx.AddRunEvent(ctx, store.StepEvent, e)
		}
		return err
	})
	if err == nil && added {
		s.announce(r.ProjectID, Update{ExecutionID: r.ExecutionID, Runs: []store.Run{r}, Step: e.Step})
	}
	return err
}

func (s *Service) paused(ctx context.Context, r store.Run, e protocol.Event) error {
	state, pause := store.Running, protocol.Pause{}
	if e.Pause != nil {
		state, pause = store.Paused, *e.Pause
	}
	_, err := s.transition(ctx, func(tx *store.Store) (store.Run, error) {
		if added, err := tx.AddRunEvent(ctx, store.PauseEvent, e); err != nil || !added {
			return r, err
		}
		r, err := tx.PauseRun(ctx, r.RobotID, e.Lease, state, pause)
		if err != nil {
			return r, err
		}
		return r, notify.Paused(ctx, tx, r)
	})
	return err
}
