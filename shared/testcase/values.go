package testcase

import (
	"strings"
	"unicode"
)

// BaseURL is the parameter that relative paths and "open the app" use.
const BaseURL = "baseUrl"

// IsBaseURL reports whether a name is BaseURL, in any spelling.
func IsBaseURL(name string) bool { return NameKey(name) == NameKey(BaseURL) }

// BaseURLIn returns the value of BaseURL among some parameters, if they have it.
func BaseURLIn(parameters map[string]string) string {
	return Case{}.Values(parameters)[NameKey(BaseURL)]
}

// NameKey reduces a parameter's name to what counts: "Base URL" and "base_url" are both baseUrl.
func NameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Values returns the parameters of one run of the case, by NameKey.
// A data row outranks what the run was given, and that outranks the case's defaults and its Test Data.
func (c Case) Values(given map[string]string) map[string]string {
	values := map[string]string{}
	data := []string{c.Data}
	for _, step := range c.Steps {
		data = append(data, step.Data)
	}
	for _, text := range data {
		for _, pair := range ParseData(text).Pairs {
			if _, taken := values[NameKey(pair.Key)]; !taken && len(Placeholders(pair.Value)) == 0 {
				values[NameKey(pair.Key)] = pair.Value
			}
		}
	}
	for _, layer := range []map[string]string{c.Parameters, given, c.RowValues} {
		for name, value := range layer {
			values[NameKey(name)] = value
		}
	}
	return values
}
