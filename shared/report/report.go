// Package report writes an execution's results as results.json, JUnit XML and an HTML page.
package report

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"testhand/shared/run"
)

// The files that Write makes.
const (
	ResultsFile = "results.json"
	JUnitFile   = "junit.xml"
	HTMLFile    = "report.html"
)

// Options are the choices in how results are written. The zero value suits most uses.
type Options struct {
	// XrayEvidence embeds one screenshot for each case in the JUnit file, which can take it past GitLab's size limit.
	XrayEvidence bool
	// Workspace is the folder against which CI resolves attachments.
	// It defaults to GitLab's CI_PROJECT_DIR, and then to the working directory.
	Workspace string
}

// Write puts the three reports into dir, which already holds the screenshots.
// Each file appears whole or not at all, and a fault in one does not stop the others.
func Write(dir string, e run.Execution, opts Options) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("cannot make the folder for results: %w", err)
	}
	files := reportsOf(dir, e, opts)
	errs := make([]error, len(files))
	var writers sync.WaitGroup
	for i, file := range files {
		writers.Go(func() {
			path := filepath.Join(dir, file.name)
			if err := replaceFile(path, file.write); err != nil {
				errs[i] = fmt.Errorf("cannot write %s: %w", path, err)
			}
		})
	}
	writers.Wait()
	return errors.Join(errs...)
}

type reportFile struct {
	name  string
	write func(*bufio.Writer) error
}

func reportsOf(dir string, e run.Execution, opts Options) []reportFile {
	return []reportFile{
		{ResultsFile, func(w *bufio.Writer) error { return writeResults(w, e) }},
		{JUnitFile, func(w *bufio.Writer) error { return writeJUnit(w, dir, e, opts) }},
		{HTMLFile, func(w *bufio.Writer) error { return writeHTML(w, e) }},
	}
}

// replaceFile hands write a bufio.Writer, which keeps its first error for Flush to report.
func replaceFile(path string, write func(*bufio.Writer) error) error {
	// Not os.CreateTemp: its mode would hide the file from a CI agent that runs as another user.
	draft, err := os.OpenFile(path+"."+rand.Text()+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	buffered := bufio.NewWriterSize(draft, 64<<10)
	if err = write(buffered); err == nil {
		err = buffered.Flush()
	}
	if err = errors.Join(err, draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
