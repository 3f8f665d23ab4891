package interpret

import (
	"slices"
	"strings"

	"testhand/shared/action"
)

func navigationRules() []rule[actions] {
	open := func(m *match) (actions, bool) {
		url, ok := address(m.slot("url"))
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
		newRule("$open|enter|hit|point_the_browser_at|point_the_browser_to [the] [$app|page|webpage|link|address] [url] [at|:|-] {url} [in] [the|a|any] [supported] [browser|web_browser|address_bar]", open),
		newRule("$enter {url} in|into|on [the] [browser|browser's] address_bar|url_bar", open),
		newRule("$open {url} directly", open),
		newRule("$open [the] [{name}] page|homepage|url|site|website [at|:|-] {url}", open),
		newRule("$open|start [the|a] [web] $app [in] [the|a|any] [supported] [browser]", just(action.Open, "")),
		newRule("launch|start the {name} portal|app|application|website|site", func(m *match) (actions, bool) {
			return actions{{Do: action.Open}}, len(m.slot("name")) == 1 && isRole(m.slot("name")) && !m.slot("name")[0].is("admin", "mobile")
		}),
		newRule("enter|hit the_url|url|the_application_url", just(action.Open, "")),
		newRule("reload|refresh|press_f5|hit_f5 [the] [current] [browser] [page|screen|tab|window]", just(action.Reload, "")),
		newRule("go|navigate back [to_the_previous_page|one_page|a_page] [using|with|in] [the] [browser|browser's] [back] [button]", just(action.Back, "")),
		newRule("$click|use [on] [the] browser_back|browser's_back|back_in_the_browser|back_button_in_the_browser|back_button_of_the_browser [button|arrow] [to_go_back|to_return|to_return_to_the_previous_page|to_go_back_to_the_previous_page]", just(action.Back, "")),
		newRule("go|navigate forward [in_the_browser]", just(action.Forward, "")),
		newRule("switch|go|return|move [back] to [the] @which:new|newly_opened|first|main|original|previous|parent|second|popup|pop-up [browser] tab|window", switchTab),
		newRule("close [the] [current|new|newly_opened|this] browser_tab|window|popup_window|pop-up_window|new_tab|current_tab", just(action.CloseTab, "")),
		newRule("$open|$look|check [the] downloaded_file", func(*match) (actions, bool) {
			return actions{{Do: action.Look, Target: &action.Target{Kind: action.Download, Noun: "downloaded file"}}}, true
		}),
		newRule("[@verb:$open|$click|$select|menu_:] [on] [the] {path}", path),
		newRule("@verb:$open|switch_to|switch_over_to|switch_back_to|move_to|change_to {target}", goTo),
	}
}

// path reads "Settings > Users". With no verb before it, each part has to look like a caption.
func path(m *match) (actions, bool) {
	var all actions
	for rest := m.slot("path"); len(rest) > 0; {
		end := slices.IndexFunc(rest, func(t token) bool { return t.is(">", "→", "->", "»", "›") })
		if end < 0 {
			end = len(rest)
		}
		if end == len(m.slot("path")) {
			return nil, false
		}
		t, ok := m.target(rest[:end])
		if !ok || !m.has("verb") && !t.Quoted && t.Kind != action.Icon && (!m.isCaption(rest[:end]) || end > 1 && rest[0].is(verbs...) && (len(all) == 0 || !rest[0].is("cancel", "close", "log", "sign", "change", "confirm")) || rest[:end].has(isThirdPerson) || rest[:end].has(token.isVerbOfChecks)) {
			return nil, false
		}
		all, rest = append(all, action.Action{Do: action.GoTo, Target: &t}), rest[min(end+1, len(rest)):]
	}
	return all, len(all) > 1
}

// goTo reads the way to a page, tab or menu that is known by its name.
func goTo(m *match) (actions, bool) {
	t, ok := m.target(m.slot("target"))
	given := m.slot("target").trimArticle()
	// "The list of loans" describes a page, and "launch the search" is about none.
	typed := t.Noun != "" && t.Kind != action.List && len(t.Where) == 0
	oneWord := len(given) == 1 && m.word("verb") != "launch" && m.word("verb") != "load"
	numbered := len(given) == 2 && given[0].is(namedThings...) && given[1].literal()
	if numbered && t.Noun == "" {
		t.Aliases = append(t.Aliases, given[1].text)
	}
	inMenu := len(t.Where) == 1 && t.Where[0].Of.Noun == "menu" && !strings.Contains(t.Name, " ") || t.Noun == "menu" && len(t.Where) == 1 && t.Where[0].Of.Kind == action.Row
	named := t.Quoted || numbered || inMenu || given[0].capitalised() || oneWord || typed || t.Kind == action.Page && len(given) <= 3
	// "Move to Trash" and "Bring up the history" are goals, and an address is no link's name.
	if _, isAddress := address(given[:1]); isAddress && len(t.Where) > 0 {
		return nil, false
	}
	switch m.word("verb") {
	case "move", "change":
		named = t.Kind == action.Tab
	case "switch", "back":
		named = named && (t.Noun != "" || !given[0].lowerCase())
	case "bring", "pull", "start", "begin":
		named = typed && t.Kind != action.Anything
	}
	return actions{{Do: action.GoTo, Target: &t}}, ok && named && (t.Name != "" || t.Kind == action.Dropdown || t.Noun == "menu")
}
