package interpret

import (
	"slices"
	"strings"

	"testhand/shared/action"
	"testhand/shared/testcase"
)

type actions = []action.Action

// just makes a rule's function for an action that needs no more words.
func just(verb action.Verb, value string) func(*match) (actions, bool) {
	return func(*match) (actions, bool) { return actions{{Do: verb, Value: value}}, true }
}

// on makes a rule's function for a verb and its {target}.
func on(verb action.Verb) func(*match) (actions, bool) {
	return func(m *match) (actions, bool) {
		t, ok := m.target(m.slot("target"))
		return actions{{Do: verb, Target: &t}}, ok && !t.Kind.IsPlace()
	}
}

// onEach is like on, for "A and B".
func onEach(verb action.Verb) func(*match) (actions, bool) {
	return func(m *match) (actions, bool) {
		targets, ok := m.targets(m.slot("target"))
		// "Terms and conditions" is one name.
		unquoted := slices.ContainsFunc(targets, func(t action.Target) bool { return !t.Quoted })
		if several := ok && (len(targets) == 1 || !unquoted || m.slot("target").last().isPluralNoun()); !several {
			if whole, isOne := m.target(m.slot("target")); isOne {
				targets, ok = []action.Target{whole}, true
			}
		}
		var all actions
		for i, t := range targets {
			if t.Kind == action.Page && strings.EqualFold(t.Phrase, "homepage") {
				t = action.Target{Name: t.Phrase} // What is clicked is a link of that name.
			}
			// In `Click "Next" and proceed`, the last word is a verb.
			ok = ok && (i == 0 || isNamed(t))
			all = append(all, action.Action{Do: verb, Target: &t})
		}
		return all, ok
	}
}

func pointerRules() []rule[actions] {
	press := func(m *match) (actions, bool) {
		key, ok := chord(m.slot("key"), m.has("sure"))
		a := action.Action{Do: action.Press, Value: key}
		if m.has("target") {
			field, isField := m.field(m.slot("target"))
			a.Target, ok = &field, ok && isField
		}
		return actions{a}, ok
	}
	scroll := func(m *match) (actions, bool) {
		a := action.Action{Do: action.Scroll, Value: strings.Replace(m.word("to"), "end", "bottom", 1)}
		ok := true
		if m.has("target") {
			t, read := m.target(m.slot("target"))
			if ok = read && t.Kind.Container(); t.Kind != action.Page {
				a.Target = &t
			}
		}
		return actions{a}, ok
	}
	return []rule[actions]{
		newRule("press|hit|tap [the] {key} [@sure:key|keys|keyboard_key] [on_the_keyboard]", press),
		newRule("$click [on] [the] {key} [button|key] @sure:on_keyboard|on_the_keyboard|from_keyboard|from_the_keyboard", press),
		newRule("press|hit [the] {key} [@sure:key|keys] in|on {target}", press),
		newRule("double-click|double_click|doubleclick|double-tap [on] {target}", on(action.DoubleClick)),
		newRule("right-click|right_click [on] {target}", on(action.RightClick)),
		newRule("$click [on|in|inside|into] {target} twice", func(m *match) (actions, bool) {
			once, ok := on(action.Click)(m)
			return slices.Concat(once, once), ok
		}),
		newRule("@verb:$click [on|in|inside|into] {target}", func(m *match) (actions, bool) {
			if m.word("verb") == "press" && m.slot("target").hasLower("key", "keys") {
				return nil, false
			}
			return onEach(action.Click)(m)
		}),
		newRule("@caption:save|submit|apply [the_form|form|the_changes|changes]", func(m *match) (actions, bool) {
			return actions{{Do: action.Click, Target: &action.Target{Kind: action.Button, Noun: "button", Name: m.slot("caption").String()}}}, true
		}),
		newRule("follow {target}", func(m *match) (actions, bool) {
			all, ok := on(action.Click)(m)
			return all, ok && all[0].Target.Kind == action.Link
		}),
		newRule("hover|mouse|mouseover|move [the] [mouse|cursor|pointer] [cursor|pointer] over|on|onto {target}", on(action.Hover)),
		newRule("hover {target}", on(action.Hover)),
		newRule("expand|unfold {target}", on(action.Expand)),
		newRule("collapse {target}", on(action.Collapse)),
		newRule("drag|drag_and_drop {target} [and_drop_it] @place:to|onto|on|into|over|above|before|below|after|under {to}", func(m *match) (actions, bool) {
			all, ok := on(action.Drag)(m)
			to, found := m.target(m.slot("to"))
			place := map[string]action.Place{"above": action.Above, "before": action.Above, "below": action.Below, "after": action.Below, "under": action.Below}[m.word("place")]
			if place == "" {
				place = action.In
			}
			all[0].To = &action.Relation{Place: place, Of: to}
			return all, ok && found && isNamed(*all[0].Target) && isNamed(to)
		}),
		newRule("scroll [the_page] @to:down|up [the_page|on_the_page]", scroll),
		newRule("scroll [the_page] [down|up|back] to [the] @to:top|bottom|end [of] [{target}]", scroll),
		newRule("scroll [the_page] [down|up|back] to {target}", on(action.Scroll)),
		newRule("scroll [down|up] [in|through] {scope} to {target}", func(m *match) (actions, bool) {
			scope, ok := m.target(m.slot("scope"))
			all, found := on(action.Scroll)(m)
			// Whichever part holds the target is the one that scrolls.
			return all, ok && found && scope.Kind.Container()
		}),
	}
}

func otherRules() []rule[actions] {
	answer := func(verb action.Verb) func(*match) (actions, bool) {
		return func(m *match) (actions, bool) {
			t, ok := m.target(m.slot("target"))
			return actions{{Do: verb}}, !m.has("target") || ok && t.Kind == action.Dialog && t.Name == ""
		}
	}
	expect := func(verb action.Verb) func(*match) (actions, bool) {
		return func(m *match) (actions, bool) {
			checks := m.checking().sentenceChecks(m.slot("result"))
			understood := slices.ContainsFunc(checks, func(c action.Check) bool { return c.That != action.Unchecked })
			claim := m.slot("result").has(token.isVerbOfChecks) || m.has("that")
			return actions{{Do: verb, Checks: checks}}, claim && (understood || verb == action.Verify)
		}
	}
	look := func(verb action.Verb) func(*match) (actions, bool) {
		return func(m *match) (actions, bool) {
			ts := m.slot("target")
			eye := *m.parser
			eye.looking = true
			if owner, isAspect := aspectOf(ts); isAspect {
				t, ok := eye.whereToLook(owner)
				return actions{{Do: action.Look, Target: &t}}, ok && !ts.has(token.isVerbOfChecks)
			}
			if t, ok := eye.target(ts); ok && !ts.has(token.isVerbOfChecks) {
				return actions{{Do: verb, Target: &t}}, true
			}
			return nil, false
		}
	}
	return []rule[actions]{
		newRule("$signIn [in|into|to] [the] [$app] [as|with|using] [{who}]", signIn),
		newRule("log_out|logout|sign_out|signout|log_off [of|from] [the] [$app]", just(action.SignOut, "")),
		newRule("accept|confirm|ok [{target}]", answer(action.Accept)),
		newRule("dismiss|cancel|close|decline [{target}]", answer(action.Dismiss)),
		newRule("note|remember|save|store|capture|record|copy|note_down|write_down {target} as|into {name}", func(m *match) (actions, bool) {
			t, ok := m.subject(m.slot("target"))
			names := testcase.Placeholders(m.slot("name").String())
			if !ok || len(m.slot("name")) != 1 || len(names) != 1 || names[0].Credential {
				return nil, false
			}
			return actions{{Do: action.Note, Target: &t, Value: names[0].Name}}, true
		}),
		newRule("wait|pause [for] {time} [$seconds]", func(m *match) (actions, bool) {
			d, ok := duration(m.slot("time"))
			return actions{{Do: action.Pause, Value: d}}, ok
		}),
		newRule("wait for|until [the] page [to] load|loads|finish_loading|has_loaded|is_loaded [completely|fully]", just(action.Pause, "0s")),
		newRule("wait for {thing} to {verb}", func(m *match) (actions, bool) {
			m.set("result", slices.Concat(m.slot("thing"), words("should"), m.slot("verb")))
			return expect(action.Wait)(m)
		}),
		newRule("wait until|till {result}", expect(action.Wait)),
		newRule("see|sees {things}", func(m *match) (actions, bool) {
			things := m.slot("things")
			m.set("result", slices.Concat(words("user", "should", "see"), things))
			all, ok := expect(action.Verify)(m)
			return all, ok && !things.has(token.isVerbOfChecks)
		}),
		newRule("$verify [@that:that|if|whether] {result}", expect(action.Verify)),
		newRule("check {target}", look(action.LookOrTick)),
		newRule("$look|verify {target}", look(action.Look)),
		newRule("observe|look", just(action.Pause, "0s")),
	}
}
