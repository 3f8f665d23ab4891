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
		t, ok := m.target(m.slots["target"])
		return actions{{Do: verb, Target: &t}}, ok && !t.Kind.IsPlace()
	}
}

// onEach is like on, for "A and B".
func onEach(verb action.Verb) func(*match) (actions, bool) {
	return func(m *match) (actions, bool) {
		targets, ok := m.targets(m.slots["target"])
		// "Terms and conditions" is one name.
		if whole, isOne := m.target(m.slots["target"]); isOne && (!ok || slices.ContainsFunc(targets, func(t action.Target) bool { return !t.Quoted }) && !strings.HasSuffix(m.slots["target"].last().word, "boxes")) {
			targets, ok = []action.Target{whole}, true
		}
		var all actions
		for _, t := range targets {
			all = append(all, action.Action{Do: verb, Target: &t})
		}
		return all, ok
	}
}

func navigationRules() []rule[actions] {
	open := func(m *match) (actions, bool) {
		url, ok := address(m.slots["url"])
		return actions{{Do: action.Open, Value: url}}, ok
	}
	switchTab := func(m *match) (actions, bool) {
		which := map[string]string{"first": "1", "main": "1", "original": "1", "previous": "0", "parent": "0", "second": "2"}[m.word("which")]
		if which == "" {
			which = "-1"
		}
		return actions{{Do: action.SwitchTab, Value: which}}, true
	}
	return []rule[actions]{
		newRule("$open|enter|hit [the] [$app|page|link|address] [at|:|-] {url} [in] [the|a|any] [browser|web_browser|address_bar]", open),
		newRule("$open [the] {name} page|url|site|website [at|:|-] {url}", open),
		newRule("$open|start [the|a] [web] $app [in] [the|a|any] [supported] [browser]", just(action.Open, "")),
		newRule("reload|refresh [the] [current] [page|browser|screen|tab]", just(action.Reload, "")),
		newRule("press|hit f5", just(action.Reload, "")),
		newRule("go|navigate back [to_the_previous_page] [using|with|in] [the] [browser|browser's] [back] [button]", just(action.Back, "")),
		newRule("$click|use [on] [the] browser|browser's back [button|arrow]", just(action.Back, "")),
		newRule("go|navigate forward", just(action.Forward, "")),
		newRule("$click|use [on] [the] browser|browser's forward [button|arrow]", just(action.Forward, "")),
		newRule("switch|go|return|move [back] to [the] @which:new|newly_opened|first|main|original|previous|parent|second|popup|pop-up [browser] tab|window", switchTab),
		newRule("close [the] [current|new|newly_opened|this] browser_tab|window|popup_window|pop-up_window|new_tab|current_tab", just(action.CloseTab, "")),
		newRule("$open|$look|check [the] downloaded_file", func(*match) (actions, bool) {
			return actions{{Do: action.Look, Target: &action.Target{Kind: action.Download, Noun: "downloaded file"}}}, true
		}),
		newRule("$open|$click|$select [on] [the] {path}", func(m *match) (actions, bool) {
			var all actions
			for rest := m.slots["path"]; len(rest) > 0; {
				end := slices.IndexFunc(rest, func(t token) bool { return t.is(">", "→", "->", "»") })
				if end < 0 {
					end = len(rest)
				}
				t, ok := m.target(rest[:end])
				if !ok {
					return nil, false
				}
				all, rest = append(all, action.Action{Do: action.GoTo, Target: &t}), rest[min(end+1, len(rest)):]
			}
			return all, len(all) > 1
		}),
		newRule("$open|switch_to {target}", func(m *match) (actions, bool) {
			t, ok := m.target(m.slots["target"])
			words := m.slots["target"].trimArticle()
			if t.Name == "" && len(words) == 1 && words[0].is("homepage") {
				t.Name = "home"
			}
			// "The list of loans" describes a page; it does not name one.
			named := t.Quoted || words[0].capitalised() || len(words) == 1 || t.Kind == action.Page && len(words) <= 3 || t.Kind != action.Anything && t.Kind != action.List && len(t.Where) == 0
			return actions{{Do: action.GoTo, Target: &t}}, ok && named && (t.Name != "" || t.Kind == action.Dropdown || t.Noun == "menu")
		}),
	}
}

func pointerRules() []rule[actions] {
	press := func(m *match) (actions, bool) {
		key, ok := chord(m.slots["key"], m.has("sure"))
		a := action.Action{Do: action.Press, Value: key}
		if m.has("target") {
			field, isField := m.field(m.slots["target"])
			a.Target, ok = &field, ok && isField
		}
		return actions{a}, ok
	}
	scroll := func(m *match) (actions, bool) {
		a := action.Action{Do: action.Scroll, Value: strings.Replace(m.word("to"), "end", "bottom", 1)}
		ok := true
		if m.has("target") {
			t, read := m.target(m.slots["target"])
			if ok = read && t.Kind.Container(); t.Kind != action.Page {
				a.Target = &t
			}
		}
		return actions{a}, ok
	}
	return []rule[actions]{
		newRule("press|hit|tap [the] {key} [@sure:key|keys|keyboard_key] [on_the_keyboard]", press),
		newRule("press|hit [the] {key} [@sure:key|keys] in|on {target}", press),
		newRule("double-click|double_click|doubleclick|double-tap [on] {target}", on(action.DoubleClick)),
		newRule("right-click|right_click [on] {target}", on(action.RightClick)),
		newRule("$click [on|in|inside|into] {target} twice", func(m *match) (actions, bool) {
			once, ok := on(action.Click)(m)
			return slices.Concat(once, once), ok
		}),
		newRule("$click [on|in|inside|into] {target}", onEach(action.Click)),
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
			to, found := m.target(m.slots["to"])
			place := map[string]action.Place{"above": action.Above, "before": action.Above, "below": action.Below, "after": action.Below, "under": action.Below}[m.word("place")]
			if place == "" {
				place = action.In
			}
			all[0].To = &action.Relation{Place: place, Of: to}
			return all, ok && found
		}),
		newRule("scroll [the_page] @to:down|up [the_page|on_the_page]", scroll),
		newRule("scroll [the_page] [down|up|back] to [the] @to:top|bottom|end [of] [{target}]", scroll),
		newRule("scroll [the_page] [down|up|back] to {target}", on(action.Scroll)),
		newRule("scroll [down|up] [in|through] {scope} to {target}", func(m *match) (actions, bool) {
			scope, ok := m.target(m.slots["scope"])
			all, found := on(action.Scroll)(m)
			// Whichever part holds the target is the one that scrolls.
			return all, ok && found && scope.Kind.Container()
		}),
	}
}

func otherRules() []rule[actions] {
	answer := func(verb action.Verb) func(*match) (actions, bool) {
		return func(m *match) (actions, bool) {
			t, ok := m.target(m.slots["target"])
			return actions{{Do: verb}}, !m.has("target") || ok && t.Kind == action.Dialog && t.Name == ""
		}
	}
	expect := func(verb action.Verb) func(*match) (actions, bool) {
		return func(m *match) (actions, bool) {
			checks := m.checking().sentenceChecks(m.slots["result"])
			understood := slices.ContainsFunc(checks, func(c action.Check) bool { return c.That != action.Unchecked })
			claim := m.slots["result"].has(token.isVerbOfChecks) || m.has("that")
			return actions{{Do: verb, Checks: checks}}, claim && (understood || verb == action.Verify)
		}
	}
	look := func(verb action.Verb) func(*match) (actions, bool) {
		return func(m *match) (actions, bool) {
			ts := m.slots["target"]
			if t, ok := m.target(ts); ok && !ts.has(token.isVerbOfChecks) {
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
			t, ok := m.subject(m.slots["target"])
			names := testcase.Placeholders(m.slots["name"].String())
			if !ok || len(m.slots["name"]) != 1 || len(names) != 1 || names[0].Credential {
				return nil, false
			}
			return actions{{Do: action.Note, Target: &t, Value: names[0].Name}}, true
		}),
		newRule("wait|pause [for] {time} [$seconds]", func(m *match) (actions, bool) {
			d, ok := duration(m.slots["time"])
			return actions{{Do: action.Pause, Value: d}}, ok
		}),
		newRule("wait for|until [the] page [to] load|loads|finish_loading|has_loaded|is_loaded [completely|fully]", just(action.Pause, "0s")),
		newRule("wait for {thing} to {verb}", func(m *match) (actions, bool) {
			m.slots["result"] = slices.Concat(m.slots["thing"], tokens{{raw: "should", word: "should"}}, m.slots["verb"])
			return expect(action.Wait)(m)
		}),
		newRule("wait until|till {result}", expect(action.Wait)),
		newRule("$verify [@that:that|if|whether] {result}", expect(action.Verify)),
		newRule("check {target}", look(action.LookOrTick)),
		newRule("$look|verify {target}", look(action.Look)),
		newRule("observe|look", just(action.Pause, "0s")),
	}
}

// signIn reads who signs in: a credential, a name and password, or the default account.
func signIn(m *match) (actions, bool) {
	who := m.slots["who"]
	if len(who) == 0 {
		return actions{{Do: action.SignIn}}, true
	}
	return apply(m.parser, m.accounts, who)
}

func accountRules() []rule[actions] {
	return []rule[actions]{
		newRule("[a|the] [valid|correct|registered|existing] credentials|user|account|username_and_password|user_credentials|login_credentials|email_and_password", just(action.SignIn, "")),
		newRule("[the] [user|account|credential] {name}", func(m *match) (actions, bool) {
			name := m.slots["name"]
			names := testcase.Placeholders(name.String())
			if len(name) != 1 || len(names) != 1 || !names[0].Credential || names[0].Field != "" {
				return nil, false
			}
			return actions{{Do: action.SignIn, Value: names[0].String()}}, true
		}),
		newRule("[valid] [credentials] [username|user|email] [:] {name} and|/|,|with [the] [password] [:] {password}", func(m *match) (actions, bool) {
			name, isName := value(m.slots["name"])
			password, isPassword := value(m.slots["password"])
			return actions{{Do: action.SignIn, Value: name, Password: password}}, isName && isPassword && len(m.slots["name"])+len(m.slots["password"]) == 2
		}),
	}
}

func preconditionRules() []rule[actions] {
	const user = "[$user] "
	opened := just(action.Open, "")
	return []rule[actions]{
		newRule(user+"[is|am|are|should_be|must_be|has] [already|successfully] logged_in|signed_in|logged_into|logged_on|authenticated [to] [the] [$app] [as|with|using] [{who}]", signIn),
		// Every case starts with no cookies.
		newRule(user+"[is|am|are|should_be|must_be] not_logged_in|not_signed_in|logged_out|signed_out [to|of] [the] [$app]", opened),
		newRule("[the|a] [web] $app [is|should_be|must_be] open|opened|running|accessible|available|up|launched|loaded|reachable|up_and_running", opened),
		newRule(user+"has|have|should_have [a] [stable|working|active] internet [connection|access]", opened),
		newRule(user+"[is|am|are|should_be|must_be] on|at {page}", func(m *match) (actions, bool) {
			if url, ok := address(m.slots["page"]); ok {
				return actions{{Do: action.Open, Value: url}}, true
			}
			t, ok := m.target(m.slots["page"])
			return actions{{Do: action.GoTo, Target: &t}}, ok && t.Name != "" && len(t.Where) == 0
		}),
		newRule("{page} is|should_be open|opened|displayed|loaded", func(m *match) (actions, bool) {
			t, ok := m.target(m.slots["page"])
			return actions{{Do: action.GoTo, Target: &t}}, ok && t.Name != "" && t.Kind == action.Page
		}),
	}
}
