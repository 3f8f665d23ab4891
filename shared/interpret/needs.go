package interpret

import (
	"regexp"
	"slices"
	"strings"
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
		for _, p := range testcase.Placeholders(text) {
			key := testcase.NameKey(p.Name)
			_, given := values[key]
			_, generated := testcase.Generate(p.Name, "", time.Time{})
			switch use := (Use{p, c.Source.At(row)}); {
			case p.Credential:
				if !done[p.String()] {
					credentials, done[p.String()] = append(credentials, use), true
				}
			case given || generated || done[key]:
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
		if a.Do == action.Note {
			names = append(names, a.Value)
		} else if m := noting.FindStringSubmatch(a.Clause); m != nil && a.Do == action.Unread {
			for _, p := range testcase.Placeholders(m[2]) {
				names = append(names, p.Name)
			}
		}
	}
	return names
}

// DataFor finds the value of a Fill action that takes it from Test Data: the step's own, and then the case's.
func DataFor(a action.Action, step, whole testcase.Data) (string, bool) {
	wanted := []string{a.FromData}
	if a.Target != nil {
		wanted = append(wanted, a.Target.Name)
	}
	for _, data := range []testcase.Data{step, whole} {
		// Keys only resemble labels, so a looser likeness counts if just one key has it.
		for _, like := range []func(key, name []string) bool{slices.Equal[[]string], sameButQualifiers, sharesStart} {
			for _, name := range wanted {
				found := slices.DeleteFunc(slices.Clone(data.Pairs), func(p testcase.Pair) bool { return !like(keyWords(p.Key), keyWords(name)) })
				if len(found) == 1 && name != "" {
					return found[0].Value, true
				}
			}
		}
	}
	// A bare value is meant as it stands only on the step's own row, and unless it describes one.
	if bare := tokenize(step.Bare); len(bare) > 0 && !strings.Contains(step.Bare, "\n") {
		if text, ok := value(bare); ok {
			return text, true
		}
	}
	return "", step.Blank
}

var keySeparator = regexp.MustCompile(`[^\pL\pN]+`)

func keyWords(name string) []string {
	name = strings.NewReplacer("user name", "username", "e-mail", "email").Replace(strings.ToLower(name))
	return strings.Fields(keySeparator.ReplaceAllString(name, " "))
}

// sameButQualifiers takes "Email" for "a valid email address", but never "Valid email" for "an invalid email".
func sameButQualifiers(key, name []string) bool {
	bare := func(words []string) []string {
		return slices.DeleteFunc(slices.Clone(words), func(w string) bool {
			return slices.Contains(vagueWords, w) || w == "address" && len(words) > 1 && slices.Contains(words, "email")
		})
	}
	qualified := func(words []string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(vagueWords, w) })
	}
	return len(bare(key)) > 0 && strings.Join(bare(key), "") == strings.Join(bare(name), "") && !(qualified(key) && qualified(name))
}

// sharesStart takes "Zip" for "Zip/Postal Code".
func sharesStart(key, name []string) bool {
	return len(key) > 0 && len(key) < len(name) && slices.Equal(key, name[:len(key)]) && !slices.Contains([]string{"name", "confirmation", "again"}, name[len(key)])
}
