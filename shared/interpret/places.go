package interpret

import (
	"strings"

	"testhand/shared/action"
)

// placeRules are about where the browser is, and what it has saved.
func placeRules() []rule[checks] {
	arrives := func(m *match) (checks, bool) {
		ts := m.slot("page")
		var all checks
		if url, ok := address(ts[len(ts)-1:]); ok {
			that := action.Equals
			if ts = ts[:len(ts)-1].trim("at", ":", "url"); strings.HasPrefix(url, "/") {
				that = action.EndsWith
			}
			all = checks{{That: that, Subject: action.Target{Kind: action.URL}, Value: url, Literal: true, Not: m.not}}
			if len(ts.trim("the")) == 0 {
				return all, true
			}
		}
		if len(ts) > 3 && ts.startsWith([]string{"the", "same"}) {
			ts = ts[2:]
		}
		t, ok := m.target(ts)
		if ok && ts[0].capitalised() && t.Phrase != "" && t.Kind != action.Page && t.Kind != action.Form && len(t.Where) == 0 {
			t = action.Target{Name: t.Phrase} // "Price list" is the page's name.
		}
		if !ok && len(ts.trimArticle()) == 1 {
			t, ok = m.name(ts.trimArticle())
		}
		ok = ok && t.Name != "" && len(t.Where) == 0 && (t.Kind == action.Page || t.Kind == action.Anything || t.Kind == action.Form)
		if len(all) > 0 && ok && !t.Quoted {
			return all, true // The address says which page is meant.
		}
		return append(all, action.Check{That: action.Shown, Subject: withPageName(action.Target{Kind: action.Page, Noun: "page", Name: t.Name, Quoted: t.Quoted}), Not: m.not}), ok
	}
	signedIn := func(m *match) (checks, bool) {
		return one(action.Check{That: action.SignedIn, Not: m.not != (m.word("way") == "out")}, true)
	}
	download := func(m *match) (checks, bool) {
		t := action.Target{Kind: action.Download, Noun: "file", Quoted: true}
		if name := m.slot("name"); len(name) == 1 && (name[0].kind == quoted || strings.Contains(name[0].raw, ".") || name[0].hasPlaceholder()) {
			t.Name = name[0].text
		} else if len(name) == 1 && name[0].is("csv", "pdf", "zip", "xlsx", "json", "xml") {
			t.Name = "." + name[0].word
		} else if len(name) > 0 || !m.whole.hasWord("file") {
			return nil, false
		}
		return one(action.Check{That: action.Shown, Subject: t, Not: m.not}, true)
	}
	return []rule[checks]{
		newRule("[$someone|the_browser|$system|the_page|it] <is> redirected|taken|navigated|returned|sent|brought|directed|forwarded [back] to {page}", arrives),
		newRule("[$user|the_browser|$system|the_page|it|page] <does> redirect|redirects|redirected|navigate|navigates|go|goes|return|returns [the_user|user] [back] to {page}", arrives),
		newRule("$someone <does> land|lands|stay|stays|remain|remains|arrive|arrives|end_up|ends_up on|at {page}", arrives),
		newRule("{page} <is> displayed|shown|opened|loaded", func(m *match) (checks, bool) {
			if ts := m.slot("page"); len(ts) < 3 || ts.last().kind != bracketed || !ts[len(ts)-2].is("page") {
				return nil, false
			}
			all, ok := arrives(m)
			return all, ok && all[0].Subject.Kind == action.URL
		}),
		newRule("$user <is> [back] on|at {page}", arrives),
		newRule("[the] page <is> titled|headed {value}", func(m *match) (checks, bool) {
			m.set("subject", words("page", "title"))
			return m.comparison(action.Equals)
		}),
		newRule("$user <is> logged|signed @way:in|out", signedIn),
		newRule("$user <does> logged|signed @way:in|out", signedIn),
		newRule("[a|the] [file] [named|called] [{name}] [file] [<is>] downloaded|downloads", download),
	}
}

// withPageName loosens the quoted names that no page shows as they stand: "Home", and "Checkout Page".
func withPageName(t action.Target) action.Target {
	if t.Kind != action.Page {
		return t
	}
	for _, noun := range []string{" page", " Page"} {
		if name, cut := strings.CutSuffix(t.Name, noun); cut {
			t.Name, t.Quoted = name, false
		}
	}
	t.Quoted = t.Quoted && !strings.EqualFold(t.Name, "home")
	return t
}
