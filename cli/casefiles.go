package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"testhand/shared/casefile"
	"testhand/shared/report"
	"testhand/shared/testcase"
)

// caseOptions say how to read case files.
type caseOptions struct {
	Column   map[string]string `placeholder:"HEADER=ROLE" help:"Say what a column holds. HEADER may be the column's number. ROLE is id, title, step, expected, data, preconditions, description, folder, priority, tags, references, attachments, step-number, other or ignore."`
	DataRows string            `placeholder:"FILE" help:"A CSV or XLSX file with a column for each parameter. A case that uses one of them runs once for each row."`
}

// caseFiles are the arguments of a command that reads any number of case files.
type caseFiles struct {
	Files []string `arg:"" name:"file" help:"Case files: CSV, TSV, XLSX, Markdown, Gherkin, XML or JSON."`
	caseOptions
}

// read reads all the files, in order. A case whose ID an earlier one has is renamed, and named in a problem.
func (f caseFiles) read() (casefile.File, error) {
	// Most of what a large workbook allocates is garbage at once: collecting sooner cuts the peak by a quarter.
	defer debug.SetGCPercent(debug.SetGCPercent(50))
	var files []casefile.File
	seen := map[string]bool{}
	for _, path := range f.Files {
		if seen[filepath.Clean(path)] {
			continue
		}
		seen[filepath.Clean(path)] = true
		file, err := casefile.Read(path, casefile.Options{Columns: f.Column})
		if err != nil {
			return casefile.File{}, notACaseFile(path, err)
		}
		files = append(files, file)
	}
	all := casefile.Join(files...)
	if f.DataRows == "" {
		return all, nil
	}
	table, err := casefile.ReadDataTable(f.DataRows)
	if err != nil {
		return casefile.File{}, err
	}
	if casefile.ApplyDataTable(all.Cases, table) == 0 {
		return casefile.File{}, fmt.Errorf("%s: no case without rows of its own uses any of <<%s>>", f.DataRows, strings.Join(table.Columns, ">>, <<"))
	}
	return all, nil
}

// notACaseFile words the usual slips, and leaves any other error as it is.
func notACaseFile(path string, err error) error {
	info, missing := os.Stat(path)
	switch {
	case strings.HasPrefix(path, "http://") || strings.HasPrefix(path, "https://"):
		return errors.New("an address is no case file. Give the app's address as --param baseUrl=URL")
	case errors.Is(missing, os.ErrNotExist):
		here, _ := os.Getwd()
		return fmt.Errorf("%s: no such file (looking from %s)", path, here)
	case missing == nil && info.IsDir():
		return fmt.Errorf("%s is a folder. Name the case files in it, such as %s", path, filepath.Join(path, "*.xlsx"))
	}
	return err
}

func printProblems(read casefile.File) {
	for _, problem := range read.Problems {
		fmt.Fprintln(os.Stderr, "testhand:", report.Line(problem.String()))
	}
}

// writeCases touches the file only once all of its content is ready.
func writeCases(path string, cases []testcase.Case) error {
	var content bytes.Buffer
	if err := casefile.Write(&content, path, cases); err != nil {
		return err
	}
	return os.WriteFile(path, content.Bytes(), 0o666)
}
