package interpret

import (
	"strings"

	"testhand/shared/action"
)

// fieldFirst reads "Username admin" and its like, where only its looks tell the value from the name.
func fieldFirst(m *match) (actions, bool) {
	field, given := m.slot("field").trimArticle(), m.slot("value")
	for len(field) > 1 && field[0].isLower("valid", "invalid", "correct", "incorrect", "wrong", "existing", "registered") {
		field = field[1:]
	}
	if len(given) == 1 && given[0].kind == bracketed {
		given = example(given[0])
	}
	m.set("field", field)
	m.set("value", given)
	if len(given) == 0 || field.has(token.literal) && !field.isQuote() {
		return nil, false
	}
	if m.has("sign") || field.last().is(fieldWords...) && (given[0].literal() || m.has("as")) || !field.isQuote() && given.isQuote() {
		return fill(m)
	}
	return nil, false
}

// pairRules read one value and its field, after a verb such as "enter".
func pairRules() []rule[actions] {
	return []rule[actions]{
		newRule("{field} @sign::|= {value}", fieldFirst),
		newRule("{field} @as:as {value}", fieldFirst),
		newRule("{field} with {value}", func(m *match) (actions, bool) {
			if m.slot("field")[0].literal() && !m.slot("field")[0:1].isQuote() {
				return nil, false
			}
			return fill(m)
		}),
		newRule("{value} $into {field}", fill),
		newRule("{value} as {field}", func(m *match) (actions, bool) {
			all, ok := fill(m)
			return all, ok && m.slot("value").has(token.literal) && (!m.slot("field").isQuote() || m.slot("value")[0].hasPlaceholder())
		}),
		newRule("{what} {value} $into {field}", func(m *match) (actions, bool) {
			given := m.slot("value")
			if isExample := len(given) == 1 && given[0].kind == bracketed && strings.HasPrefix(given[0].text, "e.g"); isExample {
				m.set("value", example(given[0]))
			} else if !given.isQuote() {
				return nil, false
			}
			all, ok := fill(m)
			return all, ok && isDescription(m.slot("what").trimArticle())
		}),
		newRule("{field} {value}", func(m *match) (actions, bool) {
			if len(m.slot("value")) != 1 {
				return nil, false
			}
			return fieldFirst(m)
		}),
		newRule("{what} $into {field}", fromData),
		newRule("{field} with {what}", func(m *match) (actions, bool) {
			all, ok := fromData(m)
			return all, ok && m.slot("what").last().is(fieldWords...) && (m.slot("field").last().isNoun() || m.slot("field").trimArticle().isQuote())
		}),
		newRule("{what}", fromData),
	}
}

// isDescription reports whether words say what sort of value is meant, as "a valid email address" does.
func isDescription(ts tokens) bool {
	prose := ts.has(func(t token) bool { return t.kind != plain || t.literal() || proseWords[t.word] })
	sentence := ts.hasWord(clauseWords...) || ts.hasLower(functionWords...) || ts.hasLower("manually", "very", "extremely", "long")
	several := ts.hasWord("&", "credentials", "information") || ts.hasLower("all", "any", "some", "fields", "details", "data", "form")
	return len(ts) <= 5 && !prose && !sentence && !several
}

// fromData reads "Enter a valid email", whose value is in the Test Data.
func fromData(m *match) (actions, bool) {
	what := m.slot("what").trimArticle()
	if !isDescription(what) || !m.has("field") && !what.last().is(fieldWords...) && what[0].capitalised() {
		return nil, false
	}
	if !m.has("field") {
		m.set("field", what)
		for f := what; len(f) > 1 && (f[0].is(vagueWords...) || f[0].isLower("new") && !f[1].is("password")); f = f[1:] {
			m.set("field", f[1:])
		}
	}
	if field := m.slot("field"); len(field) == 1 && field[0].isLower("string", "text", "value", "values", "characters", "spaces", "numbers", "something", "anything", "nothing") {
		return nil, false
	}
	t, ok := m.field(m.slot("field"))
	return actions{{Do: action.Fill, Target: &t, FromData: what.String()}}, ok
}

// example returns the value in "(e.g. 42)".
func example(t token) tokens {
	return tokenize(t.text).trim("e.g", "e.g.", "e.g.,", "eg", ".", ",", ":")
}
