// Package testcase holds cases, their steps and the placeholders in their text.
package testcase

import (
	"fmt"
	"strings"
)

// Case is one manual test case, in the words of its author.
type Case struct {
	ID          string   `json:"id"`
	Title       string   `json:"title"`
	Description string   `json:"description,omitempty"`
	Folder      string   `json:"folder,omitempty"`
	Priority    string   `json:"priority,omitempty"`
	Tags        []string `json:"tags,omitempty"`
	References  []string `json:"references,omitempty"`
	// Fields keeps the columns that mean nothing to Testhand.
	Fields map[string]string `json:"fields,omitempty"`
	// Preconditions are carried out in order, before the steps.
	Preconditions []string `json:"preconditions,omitempty"`
	// Data is the Test Data of the whole case, as written.
	Data string `json:"data,omitempty"`
	// Attachments name files beside the case file: the only ones that a step may upload.
	Attachments []string `json:"attachments,omitempty"`
	// Parameters are defaults, which a run's own parameters override.
	Parameters map[string]string `json:"parameters,omitempty"`
	// DataTable makes the case data-driven: see Runs.
	DataTable DataTable `json:"data_table,omitzero"`
	// DataRow names the row of the DataTable that this case stands for. Runs sets it.
	DataRow string `json:"data_row,omitempty"`
	// RowValues are that row's values by column. They outrank a run's own parameters.
	RowValues map[string]string `json:"row_values,omitempty"`
	Steps     []Step            `json:"steps"`
	Source    Source            `json:"-"`
	// Calls are the IDs of the components that Inline has called in.
	Calls []string `json:"-"`
	// AttachmentDir holds the attachments, where they are not beside the Source's file.
	AttachmentDir string `json:"-"`
}

// Step is an action and what should follow from it. Either may be empty.
type Step struct {
	Action   string `json:"action,omitempty"`
	Expected string `json:"expected,omitempty"`
	// Data is the step's own Test Data, as written.
	Data string `json:"data,omitempty"`
	// Called holds the steps of the component that this step calls, once Inline has put them there.
	Called []Step `json:"-"`
	// Row is the step's row or line in the case's Source, or 0.
	Row int `json:"-"`
}

// Source is where a case was read from. Row is a spreadsheet's row, in a CSV file too, and else a line.
type Source struct {
	File  string `json:"file,omitempty"`
	Sheet string `json:"sheet,omitempty"`
	Row   int    `json:"row,omitempty"`
}

// At returns the same file and sheet at another row, if that row is known.
func (s Source) At(row int) Source {
	if row > 0 {
		s.Row = row
	}
	return s
}

func (s Source) String() string {
	parts := []string{s.File}
	if s.Sheet != "" {
		parts = append(parts, fmt.Sprintf("sheet %q", s.Sheet))
	}
	if s.Row > 0 {
		parts = append(parts, fmt.Sprintf("row %d", s.Row))
	}
	return strings.Join(parts, ", ")
}
