package planner

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"testhand/shared/testcase"
)

// usedValues lists the names of the case's values, the longest value first, and of equal ones that which the step names.
func (s Situation) usedValues() []string {
	own := map[string]int{}
	for _, p := range testcase.Placeholders(s.Action + "\n" + s.Expected) {
		own[nameOf(p)] = 1
	}
	return slices.SortedFunc(maps.Keys(s.Values), func(a, b string) int {
		return cmp.Or(len(s.Values[b])-len(s.Values[a]), own[b]-own[a], strings.Compare(a, b))
	})
}

func nameOf(p testcase.Placeholder) string { return strings.Trim(p.String(), "<>") }

// expand puts the known values in a text, and leaves other placeholders as they are.
func (s Situation) expand(text string) string {
	expanded, _ := testcase.Expand(text, func(p testcase.Placeholder) (string, error) {
		if value, known := s.Values[nameOf(p)]; known {
			return value, nil
		}
		return p.String(), nil
	})
	return expanded
}

// Template turns text from the page or from a model into a case's text: each value of the case becomes
// its placeholder, so that a recipe follows new values, and everything else stays plain text.
func (s Situation) Template(text string) string {
	for _, name := range s.usedValues() {
		value := s.Values[name]
		// A short value, such as 1, stands in many texts by chance.
		if text == value && value != "" && (len(value) > 2 || strings.Contains(s.Action+s.Expected+s.Data, name)) {
			return "<<" + name + ">>"
		}
		if at := regexp.MustCompile(`(^|[^\pL\pN])(` + regexp.QuoteMeta(value) + `)($|[^\pL\pN])`).FindStringSubmatchIndex(text); len(value) > 2 && at != nil {
			return s.Template(text[:at[4]]) + "<<" + name + ">>" + s.Template(text[at[5]:])
		}
	}
	return testcase.Escape(text)
}

// written is Template for a model's own words, in which the placeholders that it may use keep their meaning.
func (s Situation) written(text string) string {
	var out strings.Builder
	for _, part := range testcase.Split(text) {
		if p := part.Placeholder; p != nil && s.mayUse(*p) {
			out.WriteString(p.String())
		} else if p != nil {
			out.WriteString(testcase.Escape(part.Raw))
		} else {
			out.WriteString(s.Template(part.Text))
		}
	}
	return out.String()
}

func (s Situation) mayUse(p testcase.Placeholder) bool {
	_, known := s.Values[nameOf(p)]
	_, generated := testcase.Generate(p.Name, "", time.Time{})
	if p.Credential {
		return known || slices.Contains(s.Credentials, p.Name)
	}
	return known || generated
}
