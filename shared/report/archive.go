package report

import (
	"archive/zip"
	"bufio"
	"errors"
	"time"

	"testhand/shared/run"
)

// Archive adds the three reports to a zip. The caller adds the screenshots, at the paths that the runs give.
func Archive(out *zip.Writer, e run.Execution) error {
	for _, file := range reportsOf(".", e, Options{Workspace: "."}) {
		entry, err := out.CreateHeader(&zip.FileHeader{Name: file.name, Method: zip.Deflate, Modified: time.Now()})
		if err != nil {
			return err
		}
		buffered := bufio.NewWriter(entry)
		if err := errors.Join(file.write(buffered), buffered.Flush()); err != nil {
			return err
		}
	}
	return nil
}
