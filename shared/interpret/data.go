package interpret

import (
	"regexp"
	"slices"
	"strings"

	"testhand/shared/action"
	"testhand/shared/testcase"
)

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
	// "A different password" is anything but the one that is given.
	if slices.ContainsFunc(name, func(w string) bool { return w == "different" || w == "another" || w == "other" }) {
		return false
	}
	return len(bare(key)) > 0 && strings.Join(bare(key), "") == strings.Join(bare(name), "") && (!qualified(key) || !qualified(name))
}

// sharesStart takes "Zip" for "Zip/Postal Code".
func sharesStart(key, name []string) bool {
	return len(key) > 0 && len(key) < len(name) && slices.Equal(key, name[:len(key)]) && !slices.Contains([]string{"name", "confirmation", "again"}, name[len(key)])
}
