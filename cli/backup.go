package cli

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"testhand/server"
)

const keysAdvice = "A backup holds no keys. Without the server's key (server.key, or TESTHAND_SERVER_KEY) and the robots' pool-*.key, " +
	"secret parameters and sealed credentials have to be entered again."

type backupCommand struct {
	File string `arg:"" help:"The zip file to write."`
	dataFlags
}

// Run replaces an earlier backup of the same name only with a whole one.
func (c backupCommand) Run(ctx context.Context) error {
	draft, err := os.CreateTemp(filepath.Dir(c.File), filepath.Base(c.File)+".*.part")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(server.Backup(ctx, c.data(), draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), c.File); err != nil {
		return err
	}
	fmt.Printf("Wrote %s.\n%s\n", c.File, keysAdvice)
	return nil
}

type restoreCommand struct {
	File string `arg:"" help:"A file from testhand backup."`
	dataFlags
}

// Run is called by kong.
func (c restoreCommand) Run(ctx context.Context) error {
	archive, err := zip.OpenReader(c.File)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	defer archive.Close()
	if err := server.Restore(ctx, c.data(), &archive.Reader); err != nil {
		return fmt.Errorf("restoring %s: %w", c.File, err)
	}
	fmt.Printf("Restored %s. Executions that had runs to come are now pending.\n%s\n", c.File, keysAdvice)
	return nil
}
