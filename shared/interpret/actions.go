package interpret

import (
	"cmp"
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
		boxes := ok && verb != action.Click && strings.Contains(targets[len(targets)-1].Name, " ") && isEntryName(m.slot("target")) && !m.slot("target").hasWord("i", "terms", "agree", "accept") &&
			!slices.ContainsFunc(targets, func(t action.Target) bool { return !isNamed(t) || t.Noun != "" })
		if several := ok && (len(targets) == 1 || !unquoted || boxes || m.slot("target").last().isPluralNoun()); !several {
			if whole, isOne := m.target(m.slot("target")); isOne {
				targets, ok = []action.Target{whole}, true
			}
		}
		var all actions
		for i, t := range targets {
			t = clickable(t)
			// In `Click "Next" and proceed`, the last word is a verb.
			ok = ok && (i == 0 || isNamed(t))
			all = append(all, action.Action{Do: verb, Target: &t})
		}
		return all, ok
	}
}

// clickable reads a target as something to click: "Main page" is then a link of that name, and a header no part of the page.
func clickable(t action.Target) action.Target {
	switch {
	case t.Kind == action.Page && t.Name != "" && !t.Quoted:
		t.Kind, t.Noun, t.Name, t.Aliases = action.Anything, "", t.Name+" page", []string{t.Name}
		if !strings.Contains(t.Phrase, " ") {
			t.Name, t.Aliases = cmp.Or(t.Phrase, t.Aliases[0]), nil
		}
	case t.Noun == "header" && t.Name != "":
		t.Kind = action.Anything
	}
	return t
}

// byMeans reads "Confirm with Yes" and "Close the dialog by pressing Escape", where the means says it all.
func byMeans(m *match) (actions, bool) {
	means, object := m.slot("means"), m.slot("object")
	if len(object) > 2 || object.has(func(t token) bool { return !t.lowerCase() }) {
		return nil, false
	}
	// "Close the ticket with "Fixed"" and "Answer "42"" give values.
	dialog, isPart := m.target(object)
	isDialog := isPart && dialog.Kind == action.Dialog
	plain := len(object) == 0 || isDialog || object.last().is("menu", "panel", "deletion", "removal", "form", "changes") ||
		object.last().is("it") && means.last().is("x", "×", "escape", "esc")
	if m.word("how") != "by" && (!plain || means.has(token.hasPlaceholder) || strings.ContainsAny(means.String(), "0123456789")) {
		return nil, false
	}
	all, ok := apply(m.parser, m.actions, slices.Concat(words("press"), means))
	if !ok || len(all) != 1 || all[0].Do != action.Click {
		return all, ok && all[0].Do == action.Press
	}
	t := all[0].Target
	if len(t.Where) == 1 && isInDialog(t.Where[0]) {
		means = tokenize(t.Name)
	}
	caption := len(means) > 0 && isProperName(means.trimArticle()) && !means.last().is(fieldWords...) || means.hasWord("yes", "no", "x", "×") && len(means) <= 2
	if isDialog {
		t.Where = within(t.Where, action.In, dialog)
	}
	// "Save with "draft"" may give a value.
	control := m.word("how") == "by" || t.Kind == action.Button || t.Kind == action.Icon || t.Kind == action.Link
	return all, control || (caption || t.Quoted) && m.word("verb") != "save" && m.word("verb") != "submit"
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
		newRule("press|hit|tap [the] {key} [@sure:key|keys|keyboard_key|$onKeyboard] [$onKeyboard]", press),
		newRule("tab out|away of|from it|the_field|the_box", just(action.Press, "Tab")),
		newRule("press|hit [the] {key} [@sure:key|keys] in|on {target}", press),
		newRule("double-click|double_click|doubleclick|double-tap [on] {target}", on(action.DoubleClick)),
		newRule("right-click|right_click [on] {target}", on(action.RightClick)),
		newRule("@verb:confirm|answer|accept|close|dismiss|cancel|submit|save [{object}] @how:with|using|via|by_clicking|by_clicking_on|by_pressing {means}", byMeans),
		newRule("@verb:answer {means}", byMeans),
		newRule("@verb:$click|follow [on|in|inside|into] {target}", func(m *match) (actions, bool) {
			if m.word("verb") == "press" && m.slot("target").hasLower("key", "keys") {
				return nil, false
			}
			all, ok := onEach(action.Click)(m)
			return all, ok && (m.word("verb") != "follow" || all[0].Target.Kind == action.Link)
		}),
		newRule("@caption:save|submit|apply|send [@the:the|your] [{what}]", func(m *match) (actions, bool) {
			// "Apply the coupon" and "Submit the order" may take more than a click.
			what := m.slot("what")
			plain := len(what) == 0 && !m.has("the") || len(what) == 1 && (what[0].is("form", "changes", "change", "it") ||
				m.has("the") && m.word("caption") == "save" && what[0].isContentWord() && !what[0].is("file", "image", "page", "search", "link"))
			return actions{{Do: action.Click, Target: &action.Target{Kind: action.Button, Noun: "button", Name: m.slot("caption").String()}}}, plain
		}),
		newRule("hover|mouse|mouseover|move [the] [mouse|cursor|pointer] [cursor|pointer] over|on|onto {target}", on(action.Hover)),
		newRule("hover|point_at {target}", on(action.Hover)),
		newRule("expand|unfold {target}", on(action.Expand)),
		newRule("collapse {target}", on(action.Collapse)),
		newRule("drag|drag_and_drop {target} [and_drop_it] [over|across] @place:to|onto|on|into|over|above|before|below|after|under {to}", func(m *match) (actions, bool) {
			all, ok := on(action.Drag)(m)
			to, found := m.target(m.slot("to"))
			place := map[string]action.Place{"above": action.Above, "before": action.Above, "below": action.Below, "after": action.Below, "under": action.Below}[m.word("place")]
			if place == "" {
				place = action.In
			}
			ok = ok && !m.slot("target").last().isLower("over", "across")
			all[0].To = &action.Relation{Place: place, Of: to}
			return all, ok && found && isNamed(*all[0].Target) && isNamed(to)
		}),
		newRule("scroll [the_page] @to:down|up [the_page|on_the_page]", scroll),
		newRule("scroll [the_page] [down|up|back] to [the] @to:top|bottom|end [of] [{target}]", scroll),
		newRule("scroll [down|up] [in|through] [{scope}] [down|up|back] to|until|until_you_see {target} [is_visible|is_shown|is_in_view]", func(m *match) (actions, bool) {
			scope, ok := m.target(m.slot("scope"))
			all, found := on(action.Scroll)(m)
			// Whichever part holds the target is the one that scrolls.
			return all, found && (!m.has("scope") || ok && scope.Kind.Container())
		}),
	}
}

func otherRules() []rule[actions] {
	answer := func(verb action.Verb) func(*match) (actions, bool) {
		return func(m *match) (actions, bool) {
			t, ok := m.target(m.slot("target"))
			return actions{{Do: verb}}, !m.has("target") || ok && t.Kind == action.Dialog && t.Name == "" && len(t.Where) == 0
		}
	}
	expect := func(verb action.Verb) func(*match) (actions, bool) {
		return func(m *match) (actions, bool) {
			checks := m.checking().sentenceChecks(m.slot("result"))
			understood := slices.ContainsFunc(checks, func(c action.Check) bool { return c.That != action.Unchecked })
			claim := m.slot("result").has(token.isVerbOfChecks) || m.slot("result").hasWord("=") || m.has("that")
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
			if t, ok := eye.owned(ts); ok && ts[0].is("its") {
				return actions{{Do: action.Look, Target: &t}}, true
			}
			if t, ok := eye.target(ts); ok && !ts.has(token.isVerbOfChecks) {
				return actions{{Do: verb, Target: &t}}, true
			}
			return nil, false
		}
	}
	return []rule[actions]{
		newRule("$signIn [{who}]", signIn),
		newRule("log|sign into {app}", func(m *match) (actions, bool) {
			m.set("who", m.whole[1:])
			return signIn(m)
		}),
		newRule("log_out|logout|sign_out|signout from|via|using|through {target}", func(m *match) (actions, bool) {
			all, ok := on(action.GoTo)(m)
			return append(all, action.Action{Do: action.SignOut}), ok && all[0].Target.Noun == "menu" && all[0].Target.Name != ""
		}),
		newRule("log_out|logout|sign_out|signout|log_off [of|from] [the] [$app]", just(action.SignOut, "")),
		newRule("accept|confirm|confirm_in|say_yes_to|ok [{target}]", answer(action.Accept)),
		newRule("accept|keep the defaults|default_values", just(action.Pause, "0s")),
		newRule("confirm the deletion|removal|cancellation|action", just(action.Accept, "")),
		newRule("leave|keep [all] [the] rest|other_fields|remaining_fields|everything_else [as_is|as_it_is|as_they_are|alone|unchanged|as_default|at_their_defaults]", just(action.Pause, "0s")),
		newRule("dismiss|cancel|cancel_out_of|close|decline [{target}]", answer(action.Dismiss)),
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
		newRule("wait for {things}", func(m *match) (actions, bool) {
			m.set("result", slices.Concat(m.slot("things"), words("is", "shown")))
			all, ok := expect(action.Wait)(m)
			return all, ok && len(all[0].Checks) == 1 && (all[0].Checks[0].Subject.Quoted || all[0].Checks[0].Subject.Noun != "")
		}),
		newRule("see|sees {things}", func(m *match) (actions, bool) {
			things := m.slot("things")
			m.set("result", slices.Concat(words("user", "should", "see"), things))
			all, ok := expect(action.Verify)(m)
			return all, ok && !things.has(token.isVerbOfChecks)
		}),
		newRule("$verify [@that:that|if|whether|:] {result}", expect(action.Verify)),
		newRule("check {target}", look(action.LookOrTick)),
		newRule("@verb:$look|verify|find {target} [from_the_top|from_top_to_bottom|from_left_to_right]", func(m *match) (actions, bool) {
			// Anything but a row may have to be searched for.
			all, ok := look(action.Look)(m)
			return all, ok && (m.word("verb") != "find" || all[0].Target.Kind == action.Row)
		}),
	}
}
