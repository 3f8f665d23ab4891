package server

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"testhand/server/blob"
	"testhand/server/refusal"
	"testhand/server/store"
)

const (
	dumpName    = "database.jsonl"
	filesPrefix = "files/"
)

// Backup writes a zip of a server's database and files, but not of its keys. The server may be running:
// a file is stored before anything refers to it, so the files are taken after the database.
func Backup(ctx context.Context, config Config, out io.Writer) error {
	if _, err := os.Stat(config.Dir); err != nil && (config.Database == "" || config.S3.URL == "") {
		return fmt.Errorf("the data folder: %w", err)
	}
	files, err := config.openFiles(ctx)
	if err != nil {
		return err
	}
	defer files.Close()
	archive := zip.NewWriter(out)
	dump, err := archive.Create(dumpName)
	if err == nil {
		err = store.Dump(ctx, store.Config{Dir: config.Dir, URL: config.Database}, dump)
	}
	if err == nil {
		err = files.Walk(ctx, func(key string) error { return pack(ctx, archive, files, key) })
	}
	if err != nil {
		return err
	}
	return archive.Close()
}

func pack(ctx context.Context, archive *zip.Writer, files blob.Store, key string) error {
	file, err := files.Get(ctx, key)
	if refusal.IsNotFound(err) { // It was deleted meanwhile.
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	entry, err := archive.CreateHeader(&zip.FileHeader{Name: filesPrefix + key, Method: zip.Store})
	if err == nil {
		_, err = io.Copy(entry, file)
	}
	return err
}

// Restore fills a new database, and its place for files, from a backup. If it fails, the database is left empty.
func Restore(ctx context.Context, config Config, archive *zip.Reader) error {
	dump, err := archive.Open(dumpName)
	if err != nil {
		return errors.New("this is not a backup of Testhand's")
	}
	defer dump.Close()
	files, err := config.openFiles(ctx)
	if err != nil {
		return err
	}
	defer files.Close()
	return store.Restore(ctx, store.Config{Dir: config.Dir, URL: config.Database}, dump, func() error {
		_, err := io.Copy(io.Discard, dump) // Its checksum is checked at its end.
		for i := 0; i < len(archive.File) && err == nil; i++ {
			if key, isFile := strings.CutPrefix(archive.File[i].Name, filesPrefix); isFile && fs.ValidPath(key) {
				err = unpack(ctx, archive.File[i], files, key)
			}
		}
		return err
	})
}

type sizedReader struct {
	io.Reader
	size int64
}

func (r sizedReader) Size() int64 { return r.size }

func unpack(ctx context.Context, entry *zip.File, files blob.Store, key string) error {
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	return files.Put(ctx, key, sizedReader{content, entry.FileInfo().Size()})
}
