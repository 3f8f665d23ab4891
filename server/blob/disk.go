package blob

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"testhand/server/refusal"
)

const draftSuffix = ".part"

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
func (d *Disk) Put(_ context.Context, key string, content Content) error {
	if err := d.root.MkdirAll(path.Dir(key), 0o700); err != nil {
		return err
	}
	draft := key + "." + rand.Text() + draftSuffix
	file, err := d.root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	// A power cut may cost a screenshot, which is not worth a wait in every step, but never what somebody uploaded.
	if err == nil && !strings.Contains(key, runsPart) {
		err = file.Sync()
	}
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
func (d *Disk) Delete(_ context.Context, folder string) error { return d.root.RemoveAll(folder) }

// Walk implements Store.
func (d *Disk) Walk(ctx context.Context, visit func(key string) error) error {
	return fs.WalkDir(d.root.FS(), ".", func(key string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist): // It was deleted meanwhile.
		case err != nil:
			return err
		case entry.Type().IsRegular() && !strings.HasSuffix(key, draftSuffix):
			return visit(key)
		}
		return ctx.Err()
	})
}
