// Package blob keeps screenshots, recordings and attachments, under keys such as PROJECT/runs/RUN/NAME.
package blob

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"

	"testhand/server/refusal"
)

// Store is a place for files.
type Store interface {
	// Put stores a file whole, or not at all.
	Put(ctx context.Context, key string, content io.Reader) error
	// Get returns a refusal.NotFound if there is no such file.
	Get(ctx context.Context, key string) (io.ReadSeekCloser, error)
	// Delete removes a file, or all files under a key.
	Delete(ctx context.Context, key string) error
}

// AttachmentKey is where a project's attachment is, by the SHA-256 of its content in hex.
func AttachmentKey(project, digest string) string { return project + "/attachments/" + digest }

// RunKey is where a file of a run is.
func RunKey(project, run, name string) string { return project + "/runs/" + run + "/" + name }

// Disk is a Store in a folder.
type Disk struct{ root *os.Root }

// OpenDisk makes the folder if it must.
func OpenDisk(dir string) (*Disk, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	return &Disk{root}, err
}

// Close gives up the folder.
func (d *Disk) Close() error { return d.root.Close() }

// Put implements Store.
func (d *Disk) Put(_ context.Context, key string, content io.Reader) error {
	if err := d.root.MkdirAll(path.Dir(key), 0o700); err != nil {
		return err
	}
	draft := key + "." + rand.Text()
	file, err := d.root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, d.root.Remove(draft))
	}
	return d.root.Rename(draft, key)
}

// Get implements Store.
func (d *Disk) Get(_ context.Context, key string) (io.ReadSeekCloser, error) {
	file, err := d.root.Open(key)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, refusal.NotFound("file")
	} else if err != nil {
		return nil, err
	}
	return file, nil
}

// Delete implements Store.
func (d *Disk) Delete(_ context.Context, key string) error { return d.root.RemoveAll(key) }
