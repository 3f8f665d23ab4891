package interpret

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"testhand/shared/action"
)

// headRules read a thing without its place.
func headRules() []rule[action.Target] {
	noun := "@noun:" + strings.ReplaceAll(strings.Join(slices.Sorted(maps.Keys(nounKinds)), "|"), " ", "_")
	const article = "[@article:the|a|an|its|that|this|your|my] "
	fixed := func(t action.Target) func(*match) (action.Target, bool) {
		return func(*match) (action.Target, bool) { return t, true }
	}
	return []rule[action.Target]{
		newRule("it|them|they", fixed(action.Target{Same: true})),
		newRule(article+"[@which:same|current|whole|entire|empty] [{nth}] "+noun, nounAlone),
		newRule("that|this {word}", func(m *match) (action.Target, bool) {
			word := m.slot("word")
			return action.Target{Kind: action.Item, Noun: word[0].word, Same: true}, m.acting && len(word) == 1 && (word[0].isLower(entryWords...) || word[0].isLower(namedThings...))
		}),
		newRule(article+"search_bar", fixed(action.Target{Kind: action.Field, Name: "search", Noun: "bar"})),
		newRule(article+"@page:homepage|dashboard", func(m *match) (action.Target, bool) {
			name := strings.TrimSuffix(m.word("page"), "page")
			return action.Target{Kind: action.Page, Name: name, Noun: "page"}, name == "home" || !m.acting && m.has("article") && m.slot("page")[0].lowerCase()
		}),
		newRule(article+"three_dots|three-dot|three-dots|3_dots [menu] [button|icon] [{alias}]", func(m *match) (action.Target, bool) {
			return m.aliased(action.Target{Kind: action.Icon, Noun: "icon", Name: "dots", Aliases: []string{"more", "ellipsis"}}, m.slot("alias"))
		}),
		newRule(article+"button with|having [a|an|the] {name} @noun:icon", nameThenNoun),
		newRule("@article:the|a @noun:list|table of {name}", listOf),
		newRule(article+noun+" [@saying:$saying] [@sign::|-] {name}", nounThenName),
		newRule(article+"{name} @region:header|footer|sidebar|toolbar|left_column|right_column @noun:link|option|button|icon", nameInRegion),
		newRule(article+"{name} "+noun+" [{alias}]", nameThenNoun),
		newRule(article+"{word} [@called:called|named|titled] {name}", wordThenName),
		newRule("@article:the {name} {word}", nameThenWord),
		newRule(article+"{name} [{word}]", nameAlone),
	}
}

// typed gives a target the kind of the match's noun.
func (m *match) typed(t action.Target) action.Target {
	t.Noun = m.word("noun")
	for _, part := range m.slot("noun")[1:] {
		t.Noun += " " + part.word
	}
	t.Kind, t.Noun = nounKinds[t.Noun], cmp.Or(plainNouns[t.Noun], t.Noun)
	return t
}

func (m *match) indefinite() bool { return m.word("article") == "a" || m.word("article") == "an" }

// nounAlone reads "the dialog" and "the second row".
func nounAlone(m *match) (action.Target, bool) {
	t, noun := m.typed(action.Target{}), m.slot("noun")
	if nth := m.slot("nth"); len(nth) == 1 {
		t.Nth = ordinal(nth[0])
		if nth[0].isLower("left", "right", "top", "bottom", "left-hand", "right-hand") {
			t.Edge = edgeWords.Replace(nth[0].word)
		}
		return t, (t.Nth != 0 || t.Edge != "") && !t.Kind.IsPlace() || m.acting && nth[0].isLower(looks...)
	}
	t.Same = m.has("article") && !m.indefinite()
	// A capital makes a name of a noun, unless it may be the capital that starts an expected result.
	opensCheck := !m.acting && !m.has("article") && (t.Kind.IsPlace() || t.Kind.IsMessage() || len(noun) > 1)
	if m.has("nth") || noun[0].capitalised() && t.Kind != action.URL && !opensCheck {
		return t, false
	}
	if m.acting {
		return t, t.Same || t.Kind.Container()
	}
	return t, m.word("which") != "empty"
}

// nounThenName reads `the button "Save"` and "a tab called Drafts".
func nounThenName(m *match) (action.Target, bool) {
	name := m.slot("name")
	t, ok := m.name(name)
	t = m.typed(t)
	titled := t.Kind == action.Heading || t.Kind == action.Column || t.Kind == action.Page && !m.acting
	control := m.acting && m.slot("noun")[0].lowerCase() && (isControl(t) || t.Kind == action.Tab) && name[0].capitalised()
	// In "the message Saved", the capital starts the name.
	apposed := m.has("article") && m.slot("noun")[0].lowerCase() && name[0].capitalised() && !name.last().isNoun() && !name.last().isPluralNoun() &&
		(t.Kind.IsMessage() || t.Kind == action.Text || t.Kind == action.Item || t.Kind == action.Line || t.Kind == action.Dialog || t.Kind == action.Option || isControl(t) || t.Kind == action.Tab)
	return t, ok && (name.isQuote() || control || apposed || m.has("saying") || m.word("sign") == ":" || titled && m.has("article") && name[0].capitalised())
}

// listOf reads "the list of users".
func listOf(m *match) (action.Target, bool) {
	name := m.slot("name")
	return m.typed(action.Target{Name: name.String()}), len(name) == 1 && name[0].kind == plain && strings.HasSuffix(name[0].word, "s") && m.slot("noun")[0].lowerCase() && !name[0].is("contents")
}

// wordThenName reads "the project called Website", whose noun is none that the grammar knows.
func wordThenName(m *match) (action.Target, bool) {
	word, name := m.slot("word"), m.slot("name")
	t, ok := m.name(name)
	t.Noun = word[0].word
	exact := t.Quoted || len(name) == 1 && (strings.Contains(name[0].raw, "@") || isCode(name[0]) && strings.Contains(name[0].raw, "."))
	known := word[0].is(namedThings...) || m.acting && m.has("article") && word[0].is("title") || !m.acting && exact && word[0].is(namedTexts...)
	return t, ok && (m.acting || exact || m.word("article") == "the") && len(word) == 1 && word[0].mayBeNoun() && (exact || name[0].capitalised()) &&
		(m.has("called") || known && !name.last().isNoun())
}

// nameThenWord reads "the Archive folder". A control that has all of these words for its name still comes first.
func nameThenWord(m *match) (action.Target, bool) {
	word, name := m.slot("word"), m.slot("name")
	if !m.acting || len(word) != 1 || !word[0].mayBeNoun() || !word[0].lowerCase() {
		return action.Target{}, false
	}
	t, ok := m.name(name)
	t.Noun = word[0].word
	// "The Delete account" is a caption, and "the new folder" a description.
	known := word[0].is(namedThings...) && len(name) == 1 && !name[0].is("delete", "add", "create", "remove", "edit", "close")
	known = known || word[0].is(namedThings...) && isProperName(name)
	return t, ok && (known && (len(name) > 1 || !selectors[name[0].word]) || len(name) == 1 && name[0].hasPlaceholder())
}

// nameThenNoun reads "the Save button".
func nameThenNoun(m *match) (action.Target, bool) {
	name, noun := m.slot("name"), m.slot("noun")[0]
	if owner, owned := strings.CutSuffix(name[0].word, "'s"); owned && len(name) == 1 && name[0].lowerCase() && nounKinds[owner].Container() {
		// "The dialog's text box" is the one in the dialog.
		return m.typed(action.Target{Where: within(nil, action.In, action.Target{Kind: nounKinds[owner], Noun: owner, Same: true})}), !m.has("alias")
	}
	t, ok := m.describedName(name)
	titled := len(name) > 1 && name[0].is("new") && noun.isLower("page", "form", "dialog", "screen", "button")
	if !ok && (m.has("article") || titled) && name[0].capitalised() && len(name) <= longestLabel && !judgements[name[0].word] && isPhrase(name) && !name[1:].has(token.capitalised) {
		// After an article, the capital of "the New user form" is no sentence's.
		t, ok = action.Target{Name: name.String()}, name[0].is("new", "previous", "all", "other", "active", "last", "first", "more")
	}
	if !ok && len(name) == 2 && name[0].capitalised() && name[1].is("by") && m.has("article") {
		t, ok = action.Target{Name: name.String()}, true // "Sort by" is a whole label.
	}
	t = m.typed(t)
	// A capitalised noun is a part of the name, as in "Add Item", unless an article or quotes say otherwise.
	isNoun := !noun.capitalised() || m.has("article") && name.last().capitalised() || name.isQuote() ||
		t.Kind == action.Page || t.Kind == action.Button || noun.is("field")
	anyOne := m.acting && m.indefinite() && !t.Quoted && name[0].lowerCase()
	// "The previous menu" and "New record" pick a thing out. "The Previous button" is called so.
	picked := !m.acting && len(name) == 1 && selectors[name[0].word] && (name[0].lowerCase() || !m.has("article") && t.Kind.Container())
	if !ok || !isNoun || anyOne || picked {
		return t, false
	}
	if t.Kind == action.Row {
		t.Name = strings.TrimSuffix(strings.TrimSuffix(t.Name, "'s"), "’s")
		if len(name) > 1 && name.last().isLower(namedThings...) {
			t.Aliases = append(t.Aliases, name[:len(name)-1].String())
		}
	}
	return m.aliased(t, m.slot("alias"))
}

// nameInRegion reads `the "Contact" footer link`.
func nameInRegion(m *match) (action.Target, bool) {
	t, ok := m.name(m.slot("name"))
	if len(m.slot("region")) > 1 {
		t.Edge = m.word("region")
	} else {
		t.Where = within(nil, action.In, action.Target{Kind: action.Region, Noun: m.word("region"), Same: true})
	}
	return m.typed(t), ok && t.Quoted
}

// nameAlone reads a name that no known noun follows.
func nameAlone(m *match) (action.Target, bool) {
	name, word := m.slot("name"), m.slot("word")
	if typed := name.last().kind == quoted && len(word) == 1 && (m.has("article") && word[0].mayBeNoun() || word[0].isLower(namedThings...)); m.has("word") && !typed {
		return action.Target{}, false
	}
	if m.word("article") == "this" && m.slot("article")[0].capitalised() && name[0].capitalised() && !m.has("word") {
		name = m.whole // "This Week" is a name.
	}
	t, ok := m.describedName(name)
	switch {
	case m.has("word"):
		// After a quotation, any one word may say what the thing is.
		t.Noun = word[0].word
	case ok && t.Nth != 0 && len(name) == 2 && name[1].lowerCase():
		t = action.Target{Kind: action.Item, Noun: name[1].word, Nth: t.Nth}
	case m.namesSeveral(name):
		ok = false
	case t.Quoted || !m.has("article"):
	case name[0].lowerCase():
		// "Your name" stands for the name itself.
		ok = ok && m.acting && (m.word("article") == "the" || m.slot("article")[0].is("your", "my") && !name.last().is(fieldWords...))
	case m.slot("article")[0].isLower("a", "an"):
		ok = false // "a Pending request" is any of them.
	}
	return t, ok
}

func (t token) mayBeNoun() bool {
	return t.kind == plain && !t.capitalised() && !t.is(clauseWords...) && !t.is(functionWords...) && !t.is(vagueWords...) &&
		!proseWords[t.word] && !t.isPluralNoun() && !strings.HasSuffix(t.word, "ly") && !t.is("twice")
}

// describedName reads a name with what may stand around it: "second", "green", or another name in brackets.
func (p *parser) describedName(ts tokens) (action.Target, bool) {
	nth := 0
	if len(ts) > 1 && ordinal(ts[0]) != 0 && !ts[1].isLower("name") {
		nth, ts = ordinal(ts[0]), ts[1:]
	}
	for len(ts) > 1 && (ts[0].isLower("whole", "entire") || p.acting && (ts[0].isLower(looks...) || ts[0].isLower("empty") && ts[1].kind == quoted)) {
		ts = ts[1:]
	}
	var alias tokens
	if last := ts.last(); len(ts) > 1 && last.kind == bracketed && (len(ts) == 2 && ts[0].kind == quoted || !ts[0].capitalised()) {
		ts, alias = ts[:len(ts)-1], tokens{last}
	}
	t, ok := p.name(ts)
	t.Nth = nth
	if !ok {
		return t, false
	}
	return p.aliased(t, alias)
}

// aliased adds a name in brackets. Brackets are only ever a hint for finding a control, never part of a check.
func (p *parser) aliased(t action.Target, alias tokens) (action.Target, bool) {
	if len(alias) == 0 {
		return t, true
	}
	if len(alias) > 1 || alias[0].kind != bracketed || !p.acting {
		return t, false
	}
	inner := tokenize(alias[0].text)
	switch {
	case len(inner) == 0 || len(inner) > 5 || inner.has(token.changesMeaning):
		return t, false
	case t.Quoted:
		// "(pencil icon)" adds nothing to a quotation, but "(Ann's row)" would.
		return t, inner.last().is("icon", "button", "link", "symbol")
	case inner.isQuote():
		t.Name, t.Quoted = inner[0].text, true
		if t.Kind == action.Icon {
			t.Kind = action.Anything
		}
	default:
		t.Aliases = append(t.Aliases, alias[0].text)
	}
	return t, true
}

// changesMeaning reports whether a word in brackets makes them more than a hint.
func (t token) changesMeaning() bool {
	return t.is(clauseWords...) || t.is("twice", "times", "optional", ",", "one", "middle") || strings.HasPrefix(t.word, "e.g") || ordinal(t) != 0
}

// namesSeveral reports whether words such as "the input fields" stand for more than the one thing that a target is.
func (p *parser) namesSeveral(ts tokens) bool {
	return !p.looking && !p.isCaption(ts) && ts.last().lowerCase() && ts.last().isPluralNoun() && !ts[0].literal()
}
