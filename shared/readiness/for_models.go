package readiness

import (
	"slices"

	"testhand/shared/testcase"
)

// Wording is what a model may see of a case: none of its data, and only the title of one with a password written in it.
func Wording(c testcase.Case) testcase.Case {
	read, _ := checkCase(c.Runs()[0], Config{})
	wording := testcase.Case{ID: c.ID, Title: read.Title, Tags: c.Tags}
	if slices.ContainsFunc(read.allFindings(), func(f Finding) bool { return f.Code == WrittenPassword }) {
		return wording
	}
	wording.Description, wording.Preconditions = c.Description, c.Preconditions
	for _, step := range c.Steps {
		wording.Steps = append(wording.Steps, testcase.Step{Action: step.Action, Expected: step.Expected})
	}
	return wording
}

// WrittenSecrets lists the passwords written in a case that can be hidden wherever they appear.
// A plain word, such as "password", cannot: it would take the page's own words with it.
func WrittenSecrets(c testcase.Case) []string {
	_, written := checkCase(c.Runs()[0], Config{})
	return slices.DeleteFunc(written, func(password string) bool { return !looksSecret(password) })
}
