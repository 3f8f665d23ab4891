package interpret

import (
	"slices"
	"strings"

	"testhand/shared/action"
)

// field reads the name of something that takes a value.
func (p *parser) field(ts tokens) (action.Target, bool) {
	t, ok := p.target(ts)
	switch {
	case !ok:
	case t.Kind == action.Dialog && t.Name == "":
		t = action.Target{Kind: action.Field, Where: []action.Relation{{Place: action.In, Of: t}}}
	case t.Kind == action.Anything && t.Noun == "":
		t.Kind = action.Field
	case !t.Kind.IsField() && t.Phrase != "" && len(t.Where) == 0 && !t.Kind.Container():
		// In "Enter Hello in Message text", the noun is a part of the label.
		t = action.Target{Kind: action.Field, Name: t.Phrase}
	case t.Name == "" && len(ts) <= 2 && len(t.Where) == 0 && !t.Kind.IsField() && !t.Kind.Container():
		t = action.Target{Kind: action.Field, Name: ts.last().raw}
	default:
		ok = t.Kind.IsField()
	}
	return t, ok
}

// fills makes the actions that put one value in the {field}, or in each of "both A and B".
func (m *match) fills(text string) (actions, bool) {
	ts := m.slots["field"]
	read := func(ts tokens) (actions, bool) {
		t, ok := m.field(ts)
		return actions{{Do: action.Fill, Target: &t, Value: text}}, ok
	}
	if ts[0].is("both") || text == "" {
		return series(ts.trim("both"), read)
	}
	return read(ts)
}

func fill(m *match) (actions, bool) {
	text, isValue := value(m.slots["value"])
	if !isValue {
		return nil, false
	}
	return m.fills(text)
}

// fieldFirst reads "Username admin" and its like, where only its looks tell the value from the name.
func fieldFirst(m *match) (actions, bool) {
	field, given := m.slots["field"].trimArticle(), m.slots["value"]
	for len(field) > 1 && field[0].isLower("valid", "invalid", "correct", "incorrect", "wrong") {
		field = field[1:]
	}
	if len(given) == 1 && given[0].kind == bracketed {
		given = tokenize(given[0].text).trim("e.g", "e.g.", "eg", ".", ",", ":")
	}
	m.slots["field"], m.slots["value"] = field, given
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
			if m.slots["field"][0].literal() && !m.slots["field"][0:1].isQuote() {
				return nil, false
			}
			return fill(m)
		}),
		newRule("{value} $into {field}", fill),
		newRule("{value} as {field}", func(m *match) (actions, bool) {
			all, ok := fill(m)
			return all, ok && m.slots["value"].has(token.literal) && (!m.slots["field"].isQuote() || m.slots["value"][0].hasPlaceholder())
		}),
		newRule("{what} {value} $into {field}", func(m *match) (actions, bool) {
			all, ok := fill(m)
			return all, ok && m.slots["value"].isQuote() && isDescription(m.slots["what"])
		}),
		newRule("{field} {value}", func(m *match) (actions, bool) {
			if len(m.slots["value"]) != 1 {
				return nil, false
			}
			return fieldFirst(m)
		}),
		newRule("{what} $into {field}", fromData),
		newRule("{what}", fromData),
	}
}

// isDescription reports whether words say what sort of value is meant, as "a valid email address" does.
func isDescription(ts tokens) bool {
	return len(ts) <= 5 && !ts.has(func(t token) bool {
		return t.kind != plain || t.literal() || t.is(clauseWords...) || t.isLower(functionWords...) || t.isLower("all", "any", "some", "fields", "details", "data", "form")
	})
}

// fromData reads "Enter a valid email", whose value is in the Test Data.
func fromData(m *match) (actions, bool) {
	what := m.slots["what"].trimArticle()
	if !isDescription(what) || !m.has("field") && !what.last().is(fieldWords...) && what[0].capitalised() {
		return nil, false
	}
	if !m.has("field") {
		m.slots["field"] = what
		for f := what; len(f) > 1 && (f[0].is(vagueWords...) || f[0].is("new") && !f[0].capitalised()); f = f[1:] {
			m.slots["field"] = f[1:]
		}
	}
	t, ok := m.field(m.slots["field"])
	return actions{{Do: action.Fill, Target: &t, FromData: what.String()}}, ok
}

func fieldRules() []rule[actions] {
	sameField := &action.Target{Kind: action.Field, Same: true}
	replace := func(m *match) (actions, bool) {
		if m.has("field") {
			return fill(m)
		}
		text, ok := value(m.slots["value"])
		return actions{{Do: action.Fill, Target: sameField, Value: text}}, ok
	}
	empty := func(m *match) (actions, bool) {
		targets, ok := m.targets(m.slots["field"])
		if ok && len(targets) > 1 && !slices.ContainsFunc(targets, func(t action.Target) bool { return t.Kind != action.Field }) {
			var all actions
			for _, t := range targets {
				all = append(all, action.Action{Do: action.Fill, Target: &t})
			}
			return all, true
		}
		return m.fills("")
	}
	tick := func(verb action.Verb, sure bool) func(*match) (actions, bool) {
		return func(m *match) (actions, bool) {
			all, ok := onEach(verb)(m)
			for _, a := range all {
				box := a.Target.Kind == action.Checkbox || a.Target.Kind == action.Radio || a.Target.Noun == "box" && verb != action.Tick
				ok = ok && (box || sure && (a.Target.Noun == "box" || a.Target.Kind == action.Anything || a.Target.Kind == action.Option || a.Target.Kind == action.Item || a.Target.Kind == action.Row))
			}
			return all, ok && !m.slots["target"].has(token.isVerbOfChecks)
		}
	}
	return []rule[actions]{
		newRule("$enter|fill_out {value}", func(m *match) (actions, bool) {
			ts := m.slots["value"]
			text, ok := value(ts)
			return actions{{Do: action.Fill, Target: sameField, Value: text}}, ok && len(ts) == 1 && ts[0].literal()
		}),
		newRule("$enter|fill_out {pairs}", func(m *match) (actions, bool) {
			// "Enter Salt and Pepper in Name" has one value, so pairs that all give theirs come first.
			for _, needValue := range []bool{true, false} {
				if all, ok := series(m.slots["pairs"], func(ts tokens) (actions, bool) {
					pair, ok := apply(m.parser, m.pairs, ts)
					return pair, ok && (!needValue || pair[0].FromData == "")
				}); ok {
					return all, true
				}
			}
			return nil, false
		}),
		newRule("replace [the] [existing|current] text|value|contents|content [in|of] [{field}] with|by {value}", replace),
		newRule("replace {field} text|value with|by {value}", replace),
		newRule("set|change|update|edit [the_value_of] {field} to {value}", fill),
		newRule("clear|empty|erase [the_text_in|the_text_from|the_value_in|the_contents_of] {field}", func(m *match) (actions, bool) {
			all, ok := empty(m)
			// "Clear the cart" is a goal.
			return all, ok && (all[0].Target.Noun != "" || all[0].Target.Quoted || m.slots["field"][0].capitalised())
		}),
		newRule("leave|keep {field} empty|blank", empty),
		newRule("do_not_enter|don't_enter anything|any_text|any_value in|into {field}", empty),
		newRule("tick|turn_on|switch_on|toggle_on {target}", tick(action.Tick, true)),
		newRule("check|$select|enable|mark {target}", tick(action.Tick, false)),
		newRule("untick|uncheck|turn_off|switch_off|toggle_off|deselect|unselect {target}", tick(action.Untick, true)),
		newRule("disable|clear {target}", tick(action.Untick, false)),
		newRule("$select {field} :|=|as {option}", func(m *match) (actions, bool) {
			if m.slots["field"].has(token.literal) {
				return nil, false
			}
			return choose(m)
		}),
		newRule("$select [the] [option|value] {option} [option] from|in|for|as|under|on {field}", choose),
		newRule("$select [the] [option] {option} [option]", choose),
		newRule("$select {target}", func(m *match) (actions, bool) {
			all, ok := on(action.Click)(m)
			return all, ok && (all[0].Target.Quoted || all[0].Target.Nth != 0 || all[0].Target.Noun != "" && all[0].Target.Name != "")
		}),
		newRule("upload|attach [the] [file] {file} [file] [to|in|into|as|using|with|via] [{field}]", func(m *match) (actions, bool) {
			file := m.slots["file"]
			a := action.Action{Do: action.Upload, Value: file[0].text}
			ok := len(file) == 1 && (file[0].literal() || strings.Contains(file[0].text, "."))
			if len(file) == 1 && file[0].is("attachment") {
				a.Value, ok = "", true
			}
			if m.has("field") {
				t, found := m.target(m.slots["field"])
				a.Target, ok = &t, ok && found
			}
			return actions{a}, ok
		}),
	}
}

// choose reads the picking of an {option}, from a {field} or from wherever it is offered.
func choose(m *match) (actions, bool) {
	option := m.slots["option"]
	text, ok := value(option)
	if named, isTarget := m.target(option); !option.isQuote() && isTarget && (named.Noun != "" && !option.last().capitalised() || named.Nth != 0 || len(named.Where) > 0 && !m.has("field") && !option.last().capitalised()) {
		return nil, false
	}
	a := action.Action{Do: action.Select, Value: text, Literal: option.isQuote() || option[0].hasPlaceholder()}
	if m.has("field") {
		t, found := m.target(m.slots["field"])
		a.Target, ok = &t, ok && found && !t.Kind.IsPlace()
	}
	return actions{a}, ok
}
