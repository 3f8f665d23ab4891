// Package blob keeps screenshots, recordings and attachments, under keys such as PROJECT/runs/RUN/NAME.
package blob

import (
	"context"
	"io"

	"testhand/server/refusal"
)

// Content is a file's bytes, whose number is known.
type Content interface {
	io.Reader
	Size() int64
}

// Store is a place for files.
type Store interface {
	// Put stores a file whole, or not at all.
	Put(ctx context.Context, key string, content Content) error
	// Get returns a refusal.NotFound if there is no such file.
	Get(ctx context.Context, key string) (io.ReadSeekCloser, error)
	// Delete removes all the files in a folder.
	Delete(ctx context.Context, folder string) error
	// Walk visits the key of every file.
	Walk(ctx context.Context, visit func(key string) error) error
	Close() error
}

// Has reports whether a store holds a file.
func Has(ctx context.Context, s Store, key string) (bool, error) {
	file, err := s.Get(ctx, key)
	if refusal.IsNotFound(err) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	return true, file.Close()
}

// AttachmentKey is where a project's attachment is, by the SHA-256 of its content in hex.
func AttachmentKey(project, digest string) string { return project + "/attachments/" + digest }

const runsPart = "/runs/"

// RunFolder is where all the files of a run are.
func RunFolder(project, run string) string { return project + runsPart + run }

// RunKey is where a file of a run is.
func RunKey(project, run, name string) string { return RunFolder(project, run) + "/" + name }
