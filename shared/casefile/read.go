// Package casefile reads and writes case files: sheets as testers keep them, Markdown, Gherkin, JSON and
// the exports of other test managers.
//
// Every reader but JSON's fills drafts, whose parts it recognises by the one table of names in roles.go.
// A draft then becomes a case in the same way, whatever the format.
package casefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"testhand/shared/testcase"
)

// Options say how to read a file. The zero value suits most files.
type Options struct {
	// Columns says what a column holds, where its header does not. A key is a header or a column's number,
	// counted from 1. A value is one of Roles.
	Columns map[string]string
	// Upload reads the file for a library of cases, not for a command. Messages name no flag, and a case that has
	// no ID, or only a running number, is left without one.
	Upload bool
}

// File is what was read. Its cases have unique IDs, and a title each.
type File struct {
	Cases    []testcase.Case
	Problems []Problem
	// Unreadable counts the cases that Problems name as left out.
	Unreadable int
	// Columns are those that Options.Columns can give a role. Parse returns them with an error too.
	Columns []Column
}

// Problem names a part of a file that was left out, or read in a way that needs a look.
type Problem struct {
	Source  testcase.Source
	Message string
}

func (p Problem) String() string { return p.Source.String() + ": " + p.Message }

// Read reads the case file at path.
func Read(path string, opts Options) (File, error) {
	content, err := readFile(path)
	if err != nil {
		return File{}, err
	}
	return Parse(path, content, opts)
}

// Parse reads the content of a case file. The name's extension gives the format. A file with no case is an error.
func Parse(name string, content []byte, opts Options) (File, error) {
	chosen, err := chosenRoles(opts.Columns)
	if err != nil {
		return File{}, err
	}
	r := &reader{source: testcase.Source{File: name}, chosen: chosen, upload: opts.Upload}
	if err = r.read(content); err == nil {
		err = r.buildCases()
	}
	if err == nil && len(r.file.Cases) == 0 {
		err = r.noCases()
	}
	if err != nil {
		return File{Columns: r.file.Columns}, err
	}
	return Join(r.file), nil
}

// Join puts files together. A case whose ID is taken is renamed ID~2, ID~3 and so on, and named in a problem.
func Join(files ...File) File {
	var all File
	for _, file := range files {
		all.Cases = append(all.Cases, file.Cases...)
		all.Problems = append(all.Problems, file.Problems...)
		all.Columns = append(all.Columns, file.Columns...)
		all.Unreadable += file.Unreadable
	}
	first := make(map[string]int, len(all.Cases))
	for i, c := range slices.Backward(all.Cases) {
		first[c.ID] = i
	}
	lastCopy := map[string]int{}
	for i, c := range all.Cases {
		if first[c.ID] == i || c.ID == "" {
			continue
		}
		id := c.ID
		for taken := true; taken; _, taken = first[id] {
			lastCopy[c.ID]++
			id = fmt.Sprintf("%s~%d", c.ID, lastCopy[c.ID]+1)
		}
		all.Cases[i].ID, first[id] = id, i
		all.Problems = append(all.Problems, Problem{c.Source,
			fmt.Sprintf("the ID %s is taken (%s), so this case is called %s", c.ID, all.Cases[first[c.ID]].Source, id)})
	}
	return all
}

// reader holds what has been read of one file.
type reader struct {
	source testcase.Source
	chosen map[string]role
	upload bool
	drafts []*draft
	file   File
	// steps and dataCells count what the cases hold, for the limits.
	steps, dataCells int
	// header is the latest header of a table of cases.
	header []string
}

func (r *reader) read(content []byte) error {
	if err := checkContent(r.source, content); err != nil {
		return err
	}
	var readText func(string) error
	switch extension(r.source.File) {
	case ".xlsx", ".xlsm":
		return r.readSheets(xlsxSheets(r.source, content))
	case ".xml":
		return r.readXML(content)
	case ".csv", ".tsv", ".txt":
		readText = func(text string) error { return r.readSheets(csvSheets(r.source, text, r.chosen)) }
	case ".md", ".markdown":
		readText = r.readMarkdown
	case ".feature":
		readText = r.readFeature
	case ".json":
		readText = r.readJSON
	default:
		return errorAt(r.source, "cannot read this kind of file. Save it as .xlsx, .csv, .tsv, .md, .feature, .xml or .json")
	}
	text, err := decodeText(r.source, content)
	if err != nil {
		return err
	}
	return readText(text)
}

func (r *reader) problem(at testcase.Source, format string, args ...any) {
	r.file.Problems = append(r.file.Problems, Problem{at, fmt.Sprintf(format, args...)})
}

// unreadable is a problem that costs a case.
func (r *reader) unreadable(at testcase.Source, format string, args ...any) {
	r.file.Unreadable++
	r.problem(at, format, args...)
}

// noCases explains an empty result by what was left out.
func (r *reader) noCases() error {
	const shown = 5
	if len(r.file.Problems) == 0 {
		return errorAt(r.source, "found no cases. A case needs steps and expected results, under those headers or labels")
	}
	var lines []string
	for _, p := range r.file.Problems[:min(shown, len(r.file.Problems))] {
		lines = append(lines, p.String())
	}
	return errorAt(r.source, "found no cases:\n  %s", strings.Join(lines, "\n  "))
}

func errorAt(at testcase.Source, format string, args ...any) error {
	return fmt.Errorf("%s: %w", at, fmt.Errorf(format, args...))
}

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

// readFile stops one byte past the limit, which is enough for checkContent to refuse the file.
func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxFileBytes+1))
}

func checkContent(at testcase.Source, content []byte) error {
	const compoundFileMark = "\xd0\xcf\x11\xe0"
	if len(content) > MaxFileBytes {
		return tooMany(at, MaxFileBytes>>20, "MB")
	}
	if bytes.HasPrefix(content, []byte(compoundFileMark)) || extension(at.File) == ".xls" {
		return errorAt(at, "this is an old .xls workbook, or one with a password. Save it as \"Excel Workbook (.xlsx)\", without a password")
	}
	return nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decodeText returns UTF-8 with \n for line ends.
func decodeText(at testcase.Source, content []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), content)
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		at = at.At(bytes.Count(text, []byte("\n")) + 1)
	}
	if err != nil {
		return "", errorAt(at, "this is not UTF-8 text. Save it as UTF-8: in a spreadsheet, as \"CSV UTF-8\" or .xlsx")
	}
	return lineEnds.Replace(string(text)), nil
}
