package runs

import (
	"context"
	"time"

	"testhand/server/blob"
)

// retain removes old screenshots and recordings until ctx ends. Several servers may do so at once.
func (s *Service) retain(ctx context.Context) {
	for ticks := time.Tick(min(s.KeepFiles, time.Hour)); s.KeepFiles > 0; {
		if err := s.removeOldFiles(ctx); err != nil && ctx.Err() == nil {
			s.Log.Warn("could not remove old screenshots", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
	}
}

func (s *Service) removeOldFiles(ctx context.Context) error {
	old, err := s.Store.ExecutionsWithFiles(ctx, time.Now().Add(-s.KeepFiles).UnixMilli())
	for i := 0; i < len(old) && err == nil; i++ {
		var ids []string
		ids, err = s.Store.StartedRuns(ctx, old[i].ID)
		for j := 0; j < len(ids) && err == nil; j++ {
			err = s.Blobs.Delete(ctx, blob.RunFolder(old[i].ProjectID, ids[j]))
		}
		if err == nil {
			err = s.Store.NoteFilesRemoved(ctx, old[i].ID)
		}
	}
	return err
}

// forgetRemovedFiles keeps a trace from naming files that are gone.
func (s *Service) forgetRemovedFiles(ctx context.Context, t *Trace) error {
	e, err := s.Store.Execution(ctx, t.Run.ProjectID, t.Run.ExecutionID)
	if !e.FilesRemoved {
		return err
	}
	t.Result.Recording, t.Run.Recorded = "", false
	for step := range t.Result.EachStep {
		step.Screenshot, step.Marks = "", nil
	}
	return nil
}
