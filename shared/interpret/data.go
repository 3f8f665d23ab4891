package interpret

import (
	"regexp"
	"slices"
	"strings"

	"testhand/shared/action"
	"testhand/shared/testcase"
)

// DataFor finds the value of a Fill action that takes it from Test Data: the step's own, and then the case's.
// All are the actions of its step.
func DataFor(a action.Action, all []action.Action, step, whole testcase.Data) (string, bool) {
	// One bare value cannot be meant for two fields.
	if slices.ContainsFunc(all, func(other action.Action) bool { return other.FromData != "" && other.FromData != a.FromData }) {
		step.Bare = ""
	}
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

// AccountIn finds the username and password that Test Data gives a sign-in.
func AccountIn(step, whole testcase.Data) (username, password string) {
	step.Bare = ""
	find := func(keys ...string) string {
		for _, key := range keys {
			if value, found := DataFor(action.Action{FromData: key}, nil, step, whole); found {
				return value
			}
		}
		return ""
	}
	return find("username", "email", "user", "login"), find("password")
}

// OwnField names the field of the default credential that words such as "valid password" ask for, if any.
func OwnField(what string) string {
	what = strings.Join(keyWords(what), "")
	for _, qualifier := range []string{"valid", "correct", "registered", "your"} {
		what = strings.TrimPrefix(what, qualifier)
	}
	switch what {
	case "username", "email", "emailaddress":
		return testcase.Username
	case "password":
		return testcase.Password
	}
	return ""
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
