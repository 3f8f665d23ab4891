package runs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"testhand/server/blob"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/recording"
	"testhand/shared/run"
)

// RecordingName is the file of a run that is Recorded.
const RecordingName = "recording.webm"

func videoPiece(e protocol.Event) string { return fmt.Sprintf("video/%d", e.Number) }

// joinRecording makes one file of a run's pieces of video, if its settings keep it, and reports whether it did.
func (s *Service) joinRecording(ctx context.Context, r store.Run, verdict run.Verdict) bool {
	pieces, err := s.Store.RunEvents(ctx, r.ID, store.VideoEvent)
	if err != nil || len(pieces) == 0 {
		return false
	}
	// An earlier try at ending the run may have joined the pieces, and deleted them.
	if joined, _ := blob.Has(ctx, s.Blobs, blob.RunKey(r.ProjectID, r.ID, RecordingName)); joined {
		return true
	}
	plan, err := s.Store.Plan(ctx, r.ExecutionID)
	wanted := plan.Settings.Record == run.RecordAll || verdict != run.Passed
	if err == nil && wanted {
		if err = s.storeRecording(ctx, r, pieces); errors.Is(err, recording.ErrEmpty) {
			wanted, err = false, nil
		}
	}
	if err == nil {
		err = s.Blobs.Delete(ctx, blob.RunKey(r.ProjectID, r.ID, "video"))
	}
	if err != nil {
		s.Log.Error("could not store a recording", "run", r.ID, "error", err)
	}
	return wanted && err == nil
}

func (s *Service) storeRecording(ctx context.Context, r store.Run, pieces []protocol.Event) error {
	draft, err := os.CreateTemp("", "testhand-recording-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	joined, writer := io.Pipe()
	defer joined.Close()
	go func() { writer.CloseWithError(s.copyPieces(ctx, writer, r, pieces)) }()
	if err := recording.Finish(draft, joined); err != nil {
		return err
	}
	size, err := draft.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	return s.Blobs.Put(ctx, blob.RunKey(r.ProjectID, r.ID, RecordingName), io.NewSectionReader(draft, 0, size))
}

func (s *Service) copyPieces(ctx context.Context, to io.Writer, r store.Run, pieces []protocol.Event) error {
	for _, piece := range pieces {
		file, err := s.Blobs.Get(ctx, blob.RunKey(r.ProjectID, r.ID, videoPiece(piece)))
		if err != nil {
			return err
		}
		_, err = io.Copy(to, file)
		if file.Close(); err != nil {
			return err
		}
	}
	return nil
}
