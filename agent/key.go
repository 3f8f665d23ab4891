package agent

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"testhand/shared/seal"
)

func (c Config) keyFile() string { return filepath.Join(c.Data, "pool-"+c.Pool+".key") }

// loadKey reads the pool's private key, and makes one first if there is none.
func loadKey(path string) (*seal.Key, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) {
		if err = makeKey(path); err == nil || errors.Is(err, os.ErrExist) {
			text, err = os.ReadFile(path)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the pool's key: %w", err)
	}
	key, err := seal.ParseKey(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w. Copy the file again from another robot of the pool", path, err)
	}
	return key, nil
}

// makeKey never replaces a file or leaves half of one, even if two robots start at once.
func makeKey(path string) error {
	key, err := seal.NewKey()
	if err != nil {
		return err
	}
	text, err := key.Export()
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "draft-") // Only its owner may read it.
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(text + "\n")
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Link(draft.Name(), path)
}
