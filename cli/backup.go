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

// keys lists what a backup leaves out, and what is lost without each.
func (f dataFlags) keys() string {
	return fmt.Sprintf("  %s, unless TESTHAND_SERVER_KEY is set, for secret parameters and webhooks\n  %s, and other robots' keys, for sealed credentials\n",
		filepath.Join(f.Data, "server.key"), filepath.Join(f.Data, "robot", "pool-default.key"))
}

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
	fmt.Printf("Wrote %s, from %s and the files in %s.\nIt holds no keys. Keep these apart from it:\n%s", c.File, c.database(), c.files(), c.keys())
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
	fmt.Printf("Restored %s to %s. Executions that had runs to come are now pending.\nBefore you start the server, put its keys back:\n%s", c.File, c.database(), c.keys())
	return nil
}
