package agent

import (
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
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

const (
	attachmentsFolder  = "attachments"
	maxAttachmentBytes = 1 << 30
	downloadLimit      = 10 * time.Minute
	downloadTries      = 8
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
	client := &http.Client{
		Timeout: downloadLimit, Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: j.robot.config.TLS},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	defer client.CloseIdleConnections()
	for _, name := range c.Attachments {
		digest, stored := j.Case.Attachments[name]
		if !filepath.IsLocal(name) {
			return blocked(run.NotAllowed, "The attachment %s has a name that leads out of its folder. Rename it.", action.Quote(name))
		} else if !stored {
			return blocked(run.MissingValue, "The case lists the attachment %s, but has no such file. Upload it to the case.", action.Quote(name))
		}
		var pauses backoff
		for try := 1; ; try++ {
			err := j.download(client, digest, filepath.Join(c.AttachmentDir, name))
			if err == nil {
				break
			}
			if _, final := errors.AsType[refusal](err); final || try == downloadTries || j.ctx.Err() != nil {
				return fmt.Errorf("fetching the attachment %s: %w", action.Quote(name), err)
			}
			pauses.wait(j.ctx)
		}
		j.log.printf("Fetched an attachment, with the SHA-256 %s.", digest)
	}
	return nil
}

func (j *job) download(client *http.Client, digest, path string) error {
	address := j.robot.config.Server + protocol.RunsPath + url.PathEscape(j.Run) + "/attachments/" + url.PathEscape(digest)
	request, err := http.NewRequestWithContext(j.ctx, http.MethodGet, address, nil)
	if err != nil {
		return refusal{err}
	}
	request.Header = j.robot.identity()
	reply, err := client.Do(request)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		if err = fmt.Errorf("the server answered %s", reply.Status); reply.StatusCode < 500 {
			return refusal{err}
		}
		return err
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
