package interpret

import (
	"regexp"
	"slices"
	"time"

	"testhand/shared/action"
	"testhand/shared/testcase"
)

// Use is a placeholder and where it stands.
type Use struct {
	testcase.Placeholder
	Source testcase.Source
}

// Needs lists, once each, the credentials that a case names and the parameters that it lacks.
// A name is not lacking if it is among values, is generated, or is noted before it is used.
func Needs(c testcase.Case, values map[string]string) (credentials, unknown []Use) {
	done := map[string]bool{}
	scan := func(text string, row int, instruction bool) {
		if !mayHavePlaceholder(text) {
			return
		}
		for _, p := range testcase.Placeholders(text) {
			key := testcase.NameKey(p.Name)
			_, given := values[key]
			_, generated := testcase.Generate(p.Name, "", time.Time{})
			switch use := (Use{p, c.Source.At(row)}); {
			case p.Credential:
				if !done[p.String()] {
					credentials, done[p.String()] = append(credentials, use), true
				}
			case given || generated || key == testcase.Mailbox || done[key]:
			case instruction && slices.Contains(Noted(text), p.Name):
				done[key] = true
			default:
				unknown, done[key] = append(unknown, use), true
			}
		}
	}
	for _, text := range c.Preconditions {
		scan(text, 0, true)
	}
	for _, step := range c.Steps {
		scan(step.Action, step.Row, true)
		scan(step.Data+"\n"+step.Expected, step.Row, false)
	}
	scan(c.Data, 0, false)
	return credentials, unknown
}

var noting = regexp.MustCompile(`(?i)\b(note|remember|store|capture|record|write down)\b.*\bas\s+(<<.*?>>|\{\{.*?\}\})`)

// Noted lists the names under which an instruction notes values.
func Noted(text string) []string {
	var names []string
	for _, a := range Actions(text) {
		if a.Do == action.Note || a.Do == action.NoteMailCode {
			names = append(names, a.Value)
		} else if m := noting.FindStringSubmatch(a.Clause); m != nil && a.Do == action.Unread {
			for _, p := range testcase.Placeholders(m[2]) {
				names = append(names, p.Name)
			}
		}
	}
	return names
}

var asksForAccount = regexp.MustCompile(`(?i)\b(valid|correct)\b.*\b(credentials|password)|\b(log|sign)(ged|ed)? ?(in|on)\b`)

// AsksForAccount reports whether an instruction that names no credential may be given the default one.
func AsksForAccount(text string) bool {
	return asksForAccount.MatchString(text) || slices.ContainsFunc(slices.Concat(Actions(text), Precondition(text)), func(a action.Action) bool {
		return a.Do == action.SignIn || OwnField(a.FromData) != ""
	})
}
