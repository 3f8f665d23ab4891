// Package casefile reads and writes case files.
package casefile

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"strings"

	"testhand/shared/testcase"
)

// Options say how to read a file.
type Options struct {
	// Columns maps a header to its role.
	Columns map[string]string
}

// File is what was read.
type File struct {
	Cases    []testcase.Case
	Problems []Problem
}

// Problem is a part of a file that was left out or needs a look.
type Problem struct {
	Source  testcase.Source
	Message string
}

func (p Problem) String() string { return p.Source.String() + ": " + p.Message }

// Read reads the case file at path.
func Read(path string, opts Options) (File, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return File{}, err
	}
	return Parse(path, content, opts)
}

// Parse reads a case file's content. The name's extension gives the format.
func Parse(name string, content []byte, _ Options) (File, error) {
	var file File
	rows, err := csv.NewReader(bytes.NewReader(content)).ReadAll()
	if err != nil {
		return file, fmt.Errorf("%s: %w", name, err)
	}
	for i := 1; i < len(rows); i++ {
		cell := map[string]string{}
		for j, header := range rows[0] {
			cell[header] = rows[i][j]
		}
		if cell["ID"] != "" || file.Cases == nil {
			file.Cases = append(file.Cases, testcase.Case{ID: cell["ID"], Title: cell["Title"],
				Preconditions: strings.FieldsFunc(cell["Preconditions"], func(r rune) bool { return r == '\n' }),
				Source:        testcase.Source{File: name, Row: i + 1}})
		}
		c := &file.Cases[len(file.Cases)-1]
		c.Steps = append(c.Steps, testcase.Step{Action: cell["Step"], Expected: cell["Expected Result"], Data: cell["Test Data"], Row: i + 1})
	}
	return file, nil
}
