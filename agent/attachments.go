package agent

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"testhand/shared/action"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

const (
	attachmentsFolder  = "attachments"
	maxAttachmentBytes = 1 << 30
	downloadLimit      = 10 * time.Minute
	// leftoverAge is older than any run. Robots may share a data folder, so what is newer may be in use.
	leftoverAge = 24 * time.Hour
)

// attachmentDir names a new folder for one run. Without it, a case's attachments would be looked for on the robot's disk.
func (r *Robot) attachmentDir() string {
	return filepath.Join(r.config.Data, attachmentsFolder, rand.Text())
}

// sweepAttachments removes what a robot that was killed has left.
func (r *Robot) sweepAttachments() {
	folder := filepath.Join(r.config.Data, attachmentsFolder)
	entries, _ := os.ReadDir(folder) // There is none before the first attachment.
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > leftoverAge {
			_ = os.RemoveAll(filepath.Join(folder, entry.Name())) // The next start tries again.
		}
	}
}

func (j *job) fetchAttachments(c testcase.Case) error {
	for _, name := range c.Attachments {
		digest, stored := j.Case.Attachments[name]
		if !filepath.IsLocal(name) {
			return blocked(run.NotAllowed, "The attachment %s has a name that leads out of its folder. Rename it.", action.Quote(name))
		} else if !stored {
			return blocked(run.MissingValue, "The case lists the attachment %s, but has no such file. Upload it to the case.", action.Quote(name))
		}
		if err := persist(j.ctx, func() error { return j.download(digest, filepath.Join(c.AttachmentDir, name)) }); err != nil {
			return fmt.Errorf("fetching the attachment %s: %w", action.Quote(name), err)
		}
		j.log.printf("Fetched an attachment, with the SHA-256 %s.", digest)
	}
	return nil
}

func (j *job) download(digest, path string) error {
	ctx, cancel := context.WithTimeout(j.ctx, downloadLimit)
	defer cancel()
	reply, err := j.request(ctx, http.MethodGet, "/attachments/"+url.PathEscape(digest))
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return statusError(reply, reply.Status)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return refusal{err}
	}
	file, err := os.Create(path)
	if err != nil {
		return refusal{err}
	}
	sum := sha256.New()
	_, err = io.Copy(io.MultiWriter(file, sum), io.LimitReader(reply.Body, maxAttachmentBytes))
	if err = errors.Join(err, file.Close()); err == nil && hex.EncodeToString(sum.Sum(nil)) != digest {
		return refusal{errors.New("what arrived is not the file that the case has")}
	}
	return err
}
