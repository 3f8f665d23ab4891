package run

import "testhand/shared/testcase"

// Of returns a run that says which case it is of, and has no steps yet.
func Of(c testcase.Case) Run {
	return Run{
		ID: c.ID, Title: c.Title, DataRow: c.DataRow, Folder: c.Folder, Tags: c.Tags, References: c.References,
		Source: c.Source.String(), Steps: []Step{},
	}
}

// Unstarted returns the trace of a case before anything has happened: no step has a verdict.
func Unstarted(c testcase.Case) Run {
	r := Of(c)
	for i, text := range c.Preconditions {
		r.Preconditions = append(r.Preconditions, Step{Number: i + 1, Action: text})
	}
	for i, step := range c.Steps {
		r.Steps = append(r.Steps, Step{Number: i + 1, Action: step.Action, Expected: step.Expected})
	}
	return r
}
