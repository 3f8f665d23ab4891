package casefile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"testhand/shared/testcase"
)

// Normalize brings a case that was written elsewhere to the form that every export can hold. It makes up no ID or title.
func Normalize(c testcase.Case) (testcase.Case, error) {
	err := checkValues(&c)
	return tidyCase(c), err
}

func tidyCase(c testcase.Case) testcase.Case {
	c.ID, c.Title = oneLine(c.ID), oneLine(c.Title)
	c.Description, c.Data = tidy(c.Description), tidy(c.Data)
	c.Folder, c.Priority = oneLine(c.Folder), oneLine(c.Priority)
	c.Preconditions, c.Attachments = entries(c.Preconditions, "\n"), entries(c.Attachments, "\n")
	c.Tags, c.References = distinct(entries(c.Tags, ",\n")), distinct(entries(c.References, ",\n"))
	c.Fields = tidyFields(c.Fields)
	if len(c.Parameters) == 0 {
		c.Parameters = nil
	}
	if len(c.DataTable.Rows) == 0 {
		c.DataTable = testcase.DataTable{}
	}
	steps := make([]testcase.Step, 0, len(c.Steps))
	for _, s := range c.Steps {
		s.Action, s.Expected, s.Data = tidy(s.Action), tidy(s.Expected), tidy(s.Data)
		if s.Action != "" || s.Expected != "" || s.Data != "" {
			steps = append(steps, s)
		}
	}
	c.Steps = steps
	return c
}

// addCase is the one way into a File.
func (r *reader) addCase(c testcase.Case) error {
	c = tidyCase(c)
	given := c.ID
	fillNames(&c)

	r.steps += len(c.Steps)
	r.dataCells += len(c.DataTable.Rows) * len(c.DataTable.Columns)
	switch {
	case len(r.file.Cases) >= MaxCases:
		return tooMany(c.Source, MaxCases, "cases in a file")
	case len(c.Steps) > MaxStepsInCase:
		return tooMany(c.Source, MaxStepsInCase, "steps in a case")
	case r.steps > MaxSteps:
		return tooMany(c.Source, MaxSteps, "steps in a file")
	case len(c.DataTable.Rows) > MaxDataRows:
		return tooMany(c.Source, MaxDataRows, "data rows in a case")
	case r.dataCells > maxCells:
		return tooMany(c.Source, maxCells, "cells of data rows in a file")
	case len(c.Steps) == 0:
		r.problem(c.Source, "%s has no steps", c.ID)
	}
	if r.upload {
		c.ID = given
	}
	r.file.Cases = append(r.file.Cases, c)
	return nil
}

// fillNames fills in a missing title or ID. An ID made of the title outlasts the case's moving in its file.
func fillNames(c *testcase.Case) {
	const wordsInID = 8
	var firstAction string
	if len(c.Steps) > 0 {
		firstAction = c.Steps[0].Action
	}
	c.Title = oneLine(cmp.Or(c.Title, c.Description, c.ID, firstAction, "Untitled"))
	if c.ID == "" {
		words := strings.FieldsFunc(strings.ToLower(c.Title), func(c rune) bool { return !unicode.In(c, unicode.L, unicode.M, unicode.N) })
		c.ID = cmp.Or(strings.Join(words[:min(len(words), wordsInID)], "-"), "case")
	}
}

// visible drops control and zero-width characters, and makes plain ones of odd spaces and line ends.
func visible(text string) string {
	if strings.IndexByte(text, '\r') >= 0 {
		text = lineEnds.Replace(text)
	}
	return strings.Map(func(c rune) rune {
		switch {
		case c >= ' ' && c <= '~', c == '\n', c == '\t':
			return c
		case c == '\u00a0', c == '\u202f':
			return ' '
		case c == '\v', c == '\u2028', c == '\u2029':
			return '\n'
		case unicode.IsControl(c), c == '\u200b', c == '\u2060', c == '\ufeff', c == '\ufffe', c == '\uffff':
			return -1
		}
		return c
	}, text)
}

// tidy drops all that nobody sees, including space at the ends of lines.
func tidy(text string) string {
	if text = visible(text); strings.Contains(text, "\n") {
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			lines[i] = strings.TrimRightFunc(line, unicode.IsSpace)
		}
		text = strings.Join(lines, "\n")
	}
	return strings.TrimSpace(text)
}

func oneLine(text string) string {
	text = tidy(text)
	if !strings.Contains(text, "\n") {
		return text
	}
	return strings.Join(entries([]string{text}, "\n"), " ")
}

// entries splits texts at any of the separators, and drops empty entries.
func entries(texts []string, separators string) []string {
	var list []string
	for _, text := range texts {
		for entry := range strings.FieldsFuncSeq(tidy(text), func(c rune) bool { return strings.ContainsRune(separators, c) }) {
			if entry = strings.TrimSpace(entry); entry != "" {
				list = append(list, entry)
			}
		}
	}
	return list
}

func distinct(list []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(list, func(entry string) bool {
		repeated := seen[entry]
		seen[entry] = true
		return repeated
	})
}

func tidyFields(fields map[string]string) map[string]string {
	var tidied map[string]string
	for _, name := range sortedKeys(fields) {
		if value := tidy(fields[name]); value != "" {
			if tidied == nil {
				tidied = map[string]string{}
			}
			name = cmp.Or(oneLine(name), "Unnamed")
			tidied[name] = joinLines(tidied[name], value)
		}
	}
	return tidied
}
