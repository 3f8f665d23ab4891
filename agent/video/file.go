package video

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"sync/atomic"

	"testhand/agent/browser"
	"testhand/shared/recording"
	"testhand/shared/run"
)

// Folder is where, in an output folder, the recordings are.
const Folder = "recordings"

var fileName = regexp.MustCompile(`^case\d+\.webm(\.part)?$`)

// IsFileName reports whether RecordTo could have made a file of this name.
func IsFileName(name string) bool { return fileName.MatchString(name) }

// RecordTo returns a runner.Config.Watch that records each run in an output folder.
// A run whose recording fails keeps its verdict.
func (s *Studio) RecordTo(out string, log *slog.Logger) func(*browser.Session, *run.Run) (stop func()) {
	var count atomic.Int64
	return func(session *browser.Session, result *run.Run) func() {
		name := fmt.Sprintf("%s/case%d.webm", Folder, count.Add(1))
		path := filepath.Join(out, name)
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		var file *os.File
		if err == nil {
			file, err = os.Create(path)
		}
		if err != nil {
			log.Warn("there is no recording", "run", result.ID, "error", err)
			return func() {}
		}
		feed := s.NewFeed(FeedConfig{Run: result.ID, Record: file, Log: log})
		stop := feed.Watch(session, result)
		return func() {
			stop()
			feed.Close()
			if err := errors.Join(file.Close(), finishFile(path)); err != nil {
				log.Warn("there is no recording", "run", result.ID, "error", err)
				return
			}
			result.Recording = name
		}
	}
}

// finishFile replaces a stream with its seekable form. A crash at any point leaves one of the two.
func finishFile(path string) error {
	stream, err := os.Open(path)
	if err != nil {
		return err
	}
	draft, err := os.Create(path + ".part")
	if err != nil {
		return errors.Join(err, stream.Close())
	}
	if err := errors.Join(recording.Finish(draft, stream), stream.Close(), draft.Close()); err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return os.Rename(draft.Name(), path)
}
