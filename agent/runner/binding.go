package runner

import (
	"maps"
	"slices"
	"strings"

	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/recipe"
	"testhand/shared/testcase"
)

// wording is some texts, taken apart into their plain words and the values of their placeholders.
type wording struct {
	plain  string
	values map[string]string
}

// wordings returns that of a recipe's clause, and that of what the recipe does or checks.
func (s *stepRun) wordings(r recipe.Recipe) (clause, body wording) {
	known := s.usedValues()
	for _, a := range r.Actions {
		if a.Do == action.Note {
			delete(known, a.Value)
		}
	}
	add := func(w *wording, text string) {
		for _, part := range testcase.Split(text) {
			w.plain += part.Text + "\n"
			if p := part.Placeholder; p != nil {
				if value, isKnown := known[strings.Trim(p.String(), "<>")]; isKnown {
					w.values[testcase.NameKey(p.String())] = s.redactor.Redact(value)
				}
			}
		}
	}
	clause.values, body.values, r.Page = map[string]string{}, map[string]string{}, ""
	add(&clause, r.Clause)
	eachText(r, func(text string) { add(&body, text) })
	return clause, body
}

// covers reports whether the wording has every placeholder of another.
func (w wording) covers(other wording) bool {
	for name := range other.values {
		if _, has := w.values[name]; !has {
			return false
		}
	}
	return true
}

// spellsOut reports whether the wording has in plain words what the other has as a placeholder.
func (w wording) spellsOut(other wording) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(other.values)), func(value string) bool { return page.Says(w.plain, value) })
}

func valuesFingerprint(wordings ...wording) string {
	var parts [][]byte
	for _, w := range wordings {
		for _, name := range slices.Sorted(maps.Keys(w.values)) {
			parts = append(parts, []byte(w.values[name]))
		}
	}
	return fingerprint(parts...)
}

// bind ties a recipe to today's values, unless it follows its clause wherever they change.
// Otherwise "<<count>> books" would go on passing by the "3 books" that it was learned as.
func (s *stepRun) bind(r recipe.Recipe) recipe.Recipe {
	if clause, body := s.wordings(r); !body.covers(clause) || body.spellsOut(clause) || clause.spellsOut(body) {
		r.Row, r.Values = s.DataRow, valuesFingerprint(clause, body)
	}
	return r
}

// fitsValues reports whether a recipe means what its clause means with this run's values.
func (s *stepRun) fitsValues(r recipe.Recipe) bool {
	clause, body := s.wordings(r)
	return r.Values == "" && body.covers(clause) || r.Values == valuesFingerprint(clause, body)
}
