package interpret

import (
	"slices"
	"strings"

	"testhand/shared/action"
	"testhand/shared/testcase"
)

// field reads the name of something that takes a value.
func (p *parser) field(ts tokens) (action.Target, bool) {
	t, ok := p.labelled(ts)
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
	ts := m.slot("field")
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
	text, isValue := value(m.slot("value"))
	// In "Type spare coupon in Coupon", the words describe the value.
	if echoes := m.slot("value").has(func(t token) bool { return m.slot("field").hasWord(t.word) }); !echoes && (m.has("sign") || m.verbatim) {
		text, isValue = typedValue(m.slot("value"))
	}
	if !isValue {
		return nil, false
	}
	all, ok := m.fills(text)
	// In "Enter surname in the Surname field", the word says which value, and is not the value.
	given := m.slot("value")
	return all, ok && (given.has(token.literal) || m.has("sign") || !sameLetters(text, all[0].Target.Name))
}

// search reads "Search for mugs" as typing and Enter. What is only described is a goal.
func search(m *match) (actions, bool) {
	given := m.slot("value")
	if m.has("field") != m.has("in") {
		return nil, false
	}
	if !m.has("field") {
		m.set("field", words("search"))
	}
	all, ok := fill(m)
	named := !m.has("in") || ok && all[0].Target.Noun != ""
	return append(all, action.Action{Do: action.Press, Value: "Enter"}), ok && named && (len(given) == 1 && (given[0].literal() || m.has("in") && isPlainText(given)) || isProperName(given) && m.whole.hasWord("for"))
}

func sameLetters(a, b string) bool { return testcase.NameKey(a) == testcase.NameKey(b) }

func fieldRules() []rule[actions] {
	sameField := &action.Target{Kind: action.Field, Same: true}
	replace := func(m *match) (actions, bool) {
		if m.has("field") {
			return fill(m)
		}
		text, ok := value(m.slot("value"))
		return actions{{Do: action.Fill, Target: sameField, Value: text}}, ok
	}
	empty := func(m *match) (actions, bool) {
		targets, ok := m.targets(m.slot("field"))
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
				t := a.Target
				if sure {
					*t = asSwitch(*t)
				}
				box := t.Kind == action.Checkbox || t.Kind == action.Radio || t.Noun == "box" && verb != action.Tick
				mayHaveBox := t.Noun == "box" || slices.Contains([]action.Kind{action.Anything, action.Option, action.Item, action.Row}, t.Kind)
				ok = ok && (box || sure && mayHaveBox)
			}
			return all, ok && !m.slot("target").has(token.isVerbOfChecks)
		}
	}
	turn := func(m *match) (actions, bool) {
		return tick(map[string]action.Verb{"on": action.Tick, "off": action.Untick}[m.word("way")], true)(m)
	}
	return []rule[actions]{
		newRule("$enter [the] valid|correct [login|user] credentials", func(*match) (actions, bool) {
			return actions{
				{Do: action.Fill, Target: &action.Target{Kind: action.Field, Name: "username"}, FromData: "valid username"},
				{Do: action.Fill, Target: &action.Target{Kind: action.Field, Name: "password"}, FromData: "valid password"},
			}, true
		}),
		newRule("$enter {whose} credentials|login_details|username_and_password [of|for|from] {who}", enterAccount),
		newRule("@verb:$enter|fill_out {value} [there|here]", func(m *match) (actions, bool) {
			ts := m.slot("value")
			text, ok := value(ts)
			// "Enter Surname" names a field, and "Type Oslo" gives a text.
			typed := m.word("verb") == "type" && !ts.has(func(t token) bool { return !t.capitalised() && !isNumber(t.word) }) && (len(ts) > 1 && ts.last().literal() || !aboutText[ts[0].word] && !ts.hasWord("surname") && !isKey(ts))
			return actions{{Do: action.Fill, Target: sameField, Value: text}}, ok && (len(ts) == 1 && ts[0].literal() || typed)
		}),
		newRule("use {field} @in:to search_for|look_for|look_up {value}", search),
		newRule("search [for|with] {value} [@in:in|using|with|from] [{field}]", search),
		newRule("@verb:$enter|fill_out|complete [only|just] [the_form_with|the_form_:|the_following_:|:] {pairs}", func(m *match) (actions, bool) {
			if m.word("verb") == "complete" && !m.slot("pairs").hasWord(":", "=", "with") && !m.whole.hasWord("form") {
				return nil, false
			}
			typist := *m.parser
			typist.verbatim, typist.filling = m.slot("verb").hasWord("type", "typing"), m.slot("verb").hasWord("fill", "complete")
			// "Enter Salt and Pepper in Name" has one value, so pairs that all give theirs come first.
			for _, needValue := range []bool{true, false} {
				if all, ok := series(m.slot("pairs"), func(ts tokens) (actions, bool) {
					pair, ok := apply(&typist, m.pairs, ts)
					return pair, ok && (!needValue || pair[0].FromData == "")
				}); ok {
					return all, true
				}
			}
			return nil, false
		}),
		newRule("replace|overwrite [the] [existing|current] $text [in|of] [{field}] with|by {value}", replace),
		newRule("replace|overwrite [the_existing|the_current|the_generated|the_default|the_old] {field} [text|value] with|by {value}", func(m *match) (actions, bool) {
			// `Replace "Ann" with "Bob"` is about a part of a text.
			all, ok := fill(m)
			return all, ok && (m.whole[1].is("the") || all[0].Target.Noun != "")
		}),
		newRule("set|change|update {field} from {old} to {value}", func(m *match) (actions, bool) {
			before, was := apply(m.checking(), m.checks, slices.Concat(m.slot("field"), words("is"), m.slot("old")))
			all, ok := fill(m)
			return append(actions{{Do: action.Verify, Checks: withClause(before, m.whole)}}, all...), ok && was
		}),
		newRule("set|change|update|edit|amend|modify|correct|increase|decrease|raise|reduce [the_value_of] {settings}", func(m *match) (actions, bool) {
			if m.slot("settings")[0].isLower("up") {
				return nil, false
			}
			return series(m.slot("settings"), func(ts tokens) (actions, bool) { return apply(m.parser, m.settings, ts) })
		}),
		newRule("clear|empty|erase|delete|remove [the] $text in|from|of {field}", func(m *match) (actions, bool) {
			// "Remove everything from Drafts" is a goal.
			all, ok := empty(m)
			return all, ok && (all[0].Target.Noun != "" || !m.whole.hasWord("everything", "whatever", "what", "contents", "content"))
		}),
		newRule("clear|remove|delete the search term|text|query|keyword", func(m *match) (actions, bool) {
			m.set("field", words("search"))
			return m.fills("")
		}),
		newRule("clear|clear_out|empty|erase|wipe|blank_out {field}", func(m *match) (actions, bool) {
			all, ok := empty(m)
			// "Clear the cart" is a goal.
			return all, ok && (all[0].Target.Noun != "" || all[0].Target.Quoted || m.slot("field")[0].capitalised())
		}),
		newRule("leave|keep {field} empty|blank", empty),
		newRule("leave|keep {field} as|at|on|set_to {value}", func(m *match) (actions, bool) {
			kept, ok := apply(m.checking(), m.checks, slices.Concat(m.slot("field"), words("is"), m.slot("value")))
			return actions{{Do: action.Verify, Checks: withClause(kept, m.whole)}}, ok && kept[0].That == action.Equals && kept[0].Literal && !m.slot("value").hasWord("default")
		}),
		newRule("do_not_enter|don't_enter anything|any_text|any_value in|into {field}", empty),
		newRule("do_not_enter|don't_enter|do_not_fill|do_not_fill_in [a|an|any] {field}", func(m *match) (actions, bool) {
			all, ok := empty(m)
			return all, ok && m.slot("field").last().is("field", "username", "password", "email", "name")
		}),
		newRule("leave|keep {target} unchecked|unticked", tick(action.Untick, true)),
		newRule("tick|turn_on|switch_on|toggle_on {target}", tick(action.Tick, true)),
		newRule("tick|check|$select [the] boxes|checkboxes for|next_to|of|beside|against {target}", tickBoxes),
		newRule("tick|$select {target} using|with|via the|its|their box|boxes|checkbox|checkboxes", tickBoxes),
		newRule("$select|$click [on] {name} from|in [the] suggestions|suggestion_list|list_of_suggestions|autocomplete|autocomplete_list", func(m *match) (actions, bool) {
			t, ok := m.name(m.slot("name"))
			t.Kind, t.Noun = action.Option, "suggestion"
			return actions{{Do: action.Click, Target: &t}}, ok
		}),
		newRule("$click [on] {target} to turn|switch|toggle it @way:on|off", turn),
		newRule("turn|switch|toggle {target} @way:on|off", turn),
		newRule("check|$select|enable|activate|mark {target}", tick(action.Tick, false)),
		newRule("untick|uncheck|turn_off|switch_off|toggle_off|deselect|unselect {target}", tick(action.Untick, true)),
		newRule("disable|deactivate|clear {target}", tick(action.Untick, false)),
		newRule("toggle|flip {target}", func(m *match) (actions, bool) {
			all, ok := on(action.Click)(m)
			return all, ok && (all[0].Target.Kind == action.Checkbox || m.slot("target").isQuote())
		}),
		newRule("$select {field} :|=|as {option}", func(m *match) (actions, bool) {
			if m.slot("field").has(token.literal) {
				return nil, false
			}
			return choose(m)
		}),
		newRule("$select [the] [option|value] {option} [option] @from:from|in|for|as|under|on {field}", func(m *match) (actions, bool) {
			all, ok := choose(m)
			// Of two quotations around "as", either could be the option.
			return all, ok && (m.word("from") != "as" || !m.slot("field").isQuote())
		}),
		newRule("$select {first} and {second}", func(m *match) (actions, bool) {
			first, isFirst := apply(m.parser, m.actions, slices.Concat(words("select"), m.slot("first").trim(",")))
			second, isSecond := apply(m.parser, m.actions, slices.Concat(words("select"), m.slot("second")))
			all := slices.Concat(first, second)
			return all, isFirst && isSecond && !slices.ContainsFunc(all, func(a action.Action) bool { return a.Do != action.Select || a.Target == nil })
		}),
		newRule("$select [the] [option] {option} [option]", choose),
		newRule("$select {target}", func(m *match) (actions, bool) {
			all, ok := on(action.Click)(m)
			// "Show ID" is a caption, though it ends as a field's name does.
			ts := m.slot("target")
			command := ts[0].capitalised() && commands[ts[0].word] && ts.last().raw == strings.ToUpper(ts.last().raw)
			return all, ok && (command || all[0].Target.Quoted || all[0].Target.Nth != 0 || all[0].Target.Noun != "" && all[0].Target.Name != "" || len(ts) <= longestLabel && ts[0].capitalised() && ts[0].is(phrasalVerbs...))
		}),
		newRule("upload|attach [the] [file] {file} [file] [to|in|into|as|using|with|via] [{field}]", func(m *match) (actions, bool) {
			file := m.slot("file")
			a := action.Action{Do: action.Upload, Value: file[0].text}
			ok := len(file) == 1 && (file[0].literal() || strings.Contains(file[0].text, "."))
			if len(file) == 1 && file[0].is("attachment") {
				a.Value, ok = "", true
			}
			if m.has("field") {
				t, found := m.target(m.slot("field"))
				a.Target, ok = &t, ok && found
			}
			return actions{a}, ok
		}),
	}
}
