package protocol

import "testhand/shared/testcase"

// Case is a case as one run takes it: one data row, its components called in, and its attachments by content.
type Case struct {
	Case   testcase.Case   `json:"case"`
	Source testcase.Source `json:"source,omitzero"`
	// Rows are the rows of the steps in the Source, and Called the steps that each one calls.
	Rows   []int             `json:"rows,omitempty"`
	Called [][]testcase.Step `json:"called,omitempty"`
	// Attachments give the SHA-256, in hex, of each attachment that the case lists.
	Attachments map[string]string `json:"attachments,omitempty"`
}

// Pack prepares a case that has been through testcase.Inline and Runs.
func Pack(c testcase.Case) Case {
	packed := Case{Case: c, Source: c.Source}
	for _, step := range c.Steps {
		packed.Rows = append(packed.Rows, step.Row)
		packed.Called = append(packed.Called, append([]testcase.Step{}, testcase.Case{Steps: step.Called}.Flat().Steps...))
	}
	return packed
}

// Unpack returns the case that was packed.
func (p Case) Unpack() testcase.Case {
	c := p.Case
	c.Source, c.Steps = p.Source, make([]testcase.Step, len(c.Steps))
	for i, step := range p.Case.Steps {
		if i < len(p.Rows) {
			step.Row = p.Rows[i]
		}
		if step.Called = nil; i < len(p.Called) {
			for _, called := range p.Called[i] {
				called.Row = step.Row
				step.Called = append(step.Called, called)
			}
		}
		c.Steps[i] = step
	}
	return c
}
