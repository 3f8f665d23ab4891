package video

import (
	"bytes"
	"time"

	"testhand/shared/recording"
)

const (
	// pieceTime is about how much of a recording a crash can lose.
	pieceTime = 1500 * time.Millisecond
	// A recording ends early at either of these.
	maxRecordingTime  = 2 * time.Hour
	maxRecordingBytes = 500 << 20
)

// recorder writes a recording in pieces of whole frames.
type recorder struct {
	config  FeedConfig
	stream  *recording.Stream
	piece   bytes.Buffer
	due     time.Duration
	written int
	ended   bool
}

func newRecorder(config FeedConfig) *recorder {
	r := &recorder{config: config, ended: config.Record == nil}
	r.stream = recording.NewStream(&r.piece)
	return r
}

func (r *recorder) add(frame recording.Frame) {
	if r.ended {
		return
	}
	_ = r.stream.Add(frame) // A buffer takes everything.
	if frame.At >= r.due {
		r.due = frame.At + pieceTime
		r.flush()
		r.ended = r.ended || frame.At > maxRecordingTime || r.written > maxRecordingBytes
	}
}

func (r *recorder) flush() {
	if r.piece.Len() == 0 {
		return
	}
	r.written += r.piece.Len()
	if _, err := r.config.Record.Write(r.piece.Bytes()); err != nil {
		r.ended = true
		r.config.Log.Warn("the recording ends early", "run", r.config.Run, "error", err)
	}
	r.piece = bytes.Buffer{}
}
