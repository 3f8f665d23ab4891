package interpret

import (
	"slices"
	"strings"

	"testhand/shared/action"
)

// fieldFirst reads "Username admin" and its like, where only its looks tell the value from the name.
func fieldFirst(m *match) (actions, bool) {
	field, given := m.slot("field").trimArticle(), m.slot("value")
	for len(field) > 1 && field[0].isLower("valid", "invalid", "correct", "incorrect", "wrong", "existing", "registered") {
		field = field[1:]
	}
	// In "the name Dana" and "username (Dana)", the capital sets the value apart.
	apart := m.slot("field")[0].is("the") || given[0].kind == bracketed || len(field) == 2 && field[0].capitalised()
	if len(given) == 1 && given[0].kind == bracketed {
		given = example(given[0])
	}
	m.set("field", field)
	m.set("value", given)
	if len(given) == 0 || field.has(token.literal) && !field.isQuote() {
		return nil, false
	}
	if m.has("sign") || m.has("as") && m.filling && field[0].capitalised() && !given[0].is("the") && !given.last().is(fieldWords...) || field.last().is(fieldWords...) && (given[0].literal() || m.has("as") || apart && isProperName(given) && !aboutText[given[0].word] && !field.last().capitalised()) || !field.isQuote() && given.isQuote() {
		return fill(m)
	}
	return nil, false
}

// pairRules read one value and its field, after a verb such as "enter".
func pairRules() []rule[actions] {
	return []rule[actions]{
		newRule("{field} @sign::|= {value}", fieldFirst),
		newRule("{name} / {password}", func(m *match) (actions, bool) {
			name, password := m.slot("name"), m.slot("password")
			return accountFills(name[0].text, password[0].text), len(name)+len(password) == 2 && password[0].hasPlaceholder() && strings.Contains(password[0].text, "password")
		}),
		newRule("{field} @as:as {value}", fieldFirst),
		newRule("a|an {field} of {value}", func(m *match) (actions, bool) {
			all, ok := fill(m)
			return all, ok && len(m.slot("value")) == 1 && m.slot("value")[0].literal() && !m.slot("field").has(func(t token) bool { return aboutText[t.word] && !t.is("amount", "price", "limit") || t.is("length") })
		}),
		newRule("{field} with [:] {value}", func(m *match) (actions, bool) {
			if m.slot("field")[0].literal() && !m.slot("field")[0:1].isQuote() {
				return nil, false
			}
			return fill(m)
		}),
		newRule("{value} $into {field}", fill),
		newRule("{value} as {field}", func(m *match) (actions, bool) {
			all, ok := fill(m)
			theField := m.slot("field")[0].isLower("the") && !m.slot("value")[0].is("the")
			return all, ok && (m.slot("value").has(token.literal) || theField) && (!m.slot("field").isQuote() || m.slot("value")[0].hasPlaceholder())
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

// remarks stand before a colon to say something about a step, and so are no labels there.
var remarks = wordSet(`note notes nb n.b ps precondition preconditions pre-condition pre-conditions prerequisite prerequisites pre-requisite
	postcondition post-condition condition expected expectation actual result results outcome output step steps test case scenario
	given when then and but or if else todo tip hint warning caution important attention remark remarks example e.g optional assumption
	setup cleanup teardown goal objective purpose action data input error info ref reference requirement
	url link page screen tab menu button section dialog browser device environment env os platform actor persona as
	success message toast notification alert`)

// pairsThenActions reads a sentence of a step that opens with "Label: value", once or several times.
func (p *parser) pairsThenActions(sentence tokens, earlier actions) actions {
	ts := sentence.withoutStop()
	if p.pastPairs || len(ts) > maxTokens {
		return p.sentenceActions(sentence, earlier)
	}
	first := clauses(ts)[0]
	fills, ok := series(first, p.barePair)
	if p.pastPairs = !ok || len(first) < len(ts); !ok {
		return p.sentenceActions(sentence, earlier)
	}
	if fills = withActionClause(fills, first); p.pastPairs {
		return append(fills, p.sentenceActions(ts[len(first):], fills)...)
	}
	return fills
}

// cutPair cuts "Label: value" or "Label = value", if the label may be one.
func cutPair(ts tokens) (label, given tokens, ok bool) {
	at := slices.IndexFunc(ts, func(t token) bool { return t.is(":", "=") })
	if at < 1 || at == len(ts)-1 {
		return nil, nil, false
	}
	return ts[:at], ts[at+1:], isBareLabel(ts[:at])
}

func (p *parser) barePair(ts tokens) (actions, bool) {
	label, given, ok := cutPair(ts)
	if !ok || !isBareValue(given) {
		return nil, false
	}
	t, isField := p.field(label)
	text, isValue := typedValue(given)
	return actions{{Do: action.Fill, Target: &t, Value: text}}, isField && isValue && t.Kind == action.Field && t.Name != "" && len(t.Where) == 0
}

func isBareLabel(ts tokens) bool {
	first := ts[0]
	repeats := len(ts) == 2 && first.is("confirm", "repeat") && ts[1].is("password", "email")
	opensSentence := first.isCommand() && !repeats || first.is(scopeWords...) || first.is("the", "i") ||
		first.is("user") && !continuesLabel(ts[1:])
	return first.capitalised() && len(ts) <= longestCaption && !opensSentence && !remarks[first.word] && !remarks[ts.last().word] &&
		!ts.has(func(t token) bool {
			return t.kind != plain || t.literal() || t.isLower(verbs...) || t.is("displayed", "shown", "visible")
		})
}

// isBareValue refuses what may be an instruction, a state or an address to open.
func isBareValue(ts tokens) bool {
	if ts.isQuote() {
		return true
	}
	text := strings.ToLower(ts.String())
	_, isAddress := address(ts)
	isAddress = isAddress && (!ts[0].hasPlaceholder() || strings.Contains(text, "/") || strings.Contains(text, "url"))
	aboutField := states[ts.last().word] != "" || isAboutPresence(text) || ts[0].is(vagueWords...) ||
		slices.Contains([]string{"n/a", "none", "-", "tbd", "yes", "true", "false", "optional", "default", "hidden"}, text)
	return len(ts) <= longestCaption && !isAddress && !aboutField && !ts[0].isCommand() && !ts[0].is(negations...) && ((len(ts) == 3 && ts[0].capitalised() && len(ts[1].word) <= 3 || !ts[1:].has(token.isContentWord)) && !ts[1:].hasWord("or", "and") && (len(ts) == 1 || !ts.last().lowerCase()) || isPlainText(ts) || ts[0].capitalised() && isPlainText(ts[1:])) && !ts.hasWord(">", "→", "->")
}

// isProperName reports whether words are all capitalised, and say nothing about a field.
func isProperName(ts tokens) bool {
	return len(ts) > 0 && isBareValue(ts) && !ts.has(func(t token) bool { return !t.capitalised() })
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
	if len(what) > 2 && what[0].isLower("any") && what[1].is("existing", "valid", "invalid", "registered") {
		what = what[1:]
	}
	if !isDescription(what) || len(what) == 1 && commands[what[0].word] && !m.has("field") || !m.has("field") && !what.last().is(fieldWords...) && what[0].capitalised() {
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
