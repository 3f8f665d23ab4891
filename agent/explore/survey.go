package explore

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"testhand/agent/page"
	"testhand/shared/exploration"
	"testhand/shared/testcase"
)

const (
	outlineLimit = 5000
	storedLimit  = 1 << 20
	maxURLs      = 6
	maxStates    = 4
	// signedInSuffix tells a page from the sign-in form that has its address.
	signedInSuffix = " (signed in)"
)

func (e *Explorer) page(template string) *exploration.Page {
	if at := slices.IndexFunc(e.state.Pages, func(p exploration.Page) bool { return p.Template == template }); at >= 0 {
		return &e.state.Pages[at]
	}
	return nil
}

// survey puts the page on the map, and plans what can be done on it.
func (w *walk) survey(lead exploration.Lead) {
	moved := lead.URL != "" || templateOf(w.before.URL) != templateOf(w.url())
	route := []testcase.Step{w.open(w.url())}
	// A record is found by its name, since its number may differ in another copy of the app.
	if !moved || strings.Contains(templateOf(w.url()), "*") && len(lead.Route) < maxRoute {
		route = lead.Route
	}
	p, isNew := w.place(lead, route)
	if isNew {
		w.tell(exploration.Mapped, p.Name, "", w.url())
	}
	site := site{walk: w, page: p, route: route, signedIn: lead.SignedIn}
	site.planArrival(lead, isNew, moved)
	if isNew || !moved || lead.Question != "" {
		site.planPage(moved)
	}
	w.gather(p, route, lead.SignedIn)
}

// place finds the page on the map, or adds it.
func (w *walk) place(lead exploration.Lead, route []testcase.Step) (p *exploration.Page, isNew bool) {
	template, shape, area := templateOf(w.url()), w.shape(), exploration.Public
	switch gate := w.isGate(); {
	case gate:
		area = exploration.Gate
	case lead.SignedIn:
		area = exploration.SignedIn
	}
	if p = w.page(template); p != nil && p.Area == exploration.Gate && area == exploration.SignedIn {
		template += signedInSuffix
		p = w.page(template)
	}
	if p == nil {
		p = w.twin(template, shape, area, lead.From)
	}
	if isNew = p == nil; isNew {
		w.state.Pages = append(w.state.Pages, exploration.Page{Template: template, Area: area, Parent: lead.From, Route: route})
		p = &w.state.Pages[len(w.state.Pages)-1]
	}
	if isNew || lead.Question != "" {
		p.Name, p.Shape, p.Outline = w.name(lead.Label), shape, w.storedOutline()
	}
	if at := w.local(w.url()); len(p.URLs) < maxURLs && !slices.Contains(p.URLs, at) {
		p.URLs = append(p.URLs, at)
	}
	return p, isNew
}

// twin finds a page that is made alike, in the same folder and from the same list. It then stands for both.
func (w *walk) twin(template, shape string, area exploration.Area, parent string) *exploration.Page {
	siblings, outline := siblingsOf(template), w.outline(outlineLimit)
	for i := range w.state.Pages {
		p := &w.state.Pages[i]
		switch {
		case p.Shape != shape || p.Area != area:
		case area == exploration.Gate || p.Template == siblings || p.Outline == outline:
			return p
		case siblings != "" && siblingsOf(p.Template) == siblings && p.Parent == parent && w.page(siblings) == nil:
			w.rename(p.Template, siblings)
			return p
		}
	}
	return nil
}

func (e *Explorer) rename(from, to string) {
	change := func(template *string) {
		if *template == from {
			*template = to
		}
	}
	for i := range e.state.Pages {
		change(&e.state.Pages[i].Template)
		change(&e.state.Pages[i].Parent)
	}
	for i := range e.state.Leads {
		change(&e.state.Leads[i].From)
	}
	for i := range e.state.Scenarios {
		change(&e.state.Scenarios[i].Page)
	}
}

// remember keeps what a trial has brought up, so that a model knows it from then on. It returns the page's template.
func (w *walk) remember(signedIn bool, from string) string {
	if w.sight.View.Snapshot == nil || w.sight.View.Native || w.sight.Status >= http.StatusInternalServerError {
		return from
	}
	p, isNew := w.place(exploration.Lead{SignedIn: w.signedIn || signedIn, From: from}, slices.Clone(w.steps))
	shape := w.shape()
	if p.Shape != shape && len(p.States) < maxStates && !slices.ContainsFunc(p.States, func(s exploration.State) bool { return s.Shape == shape }) {
		state := exploration.State{Shape: shape, Outline: w.storedOutline()}
		for _, step := range w.steps {
			state.After = append(state.After, step.Action)
		}
		p.States, isNew = append(p.States, state), true
	}
	if isNew {
		w.state.Exhausted, w.discovered = false, true
	}
	return p.Template
}

// isGate reports whether the page is there for signing in, signing up or a forgotten password.
func (w *walk) isGate() bool {
	view := w.sight.View
	about := meaning(templateOf(view.URL) + " " + w.name(""))
	if view.SignInForm().Password != nil && view.SignOutLink() == nil {
		return about&(signsIn|signsUp) != 0 || len(view.Lines()) < 20 || w.sight.Status >= http.StatusBadRequest
	}
	return !w.signedIn && len(forms(view)) > 0 && (about&signsUp != 0 || hasWord(w.name(""), "password"))
}

var titleSeparator = regexp.MustCompile(`\s[|·•–—-]\s|\s\[`)

// name is what a person would call the page.
func (w *walk) name(label string) string {
	name := titleSeparator.Split(w.sight.View.Title, 2)[0]
	if heading := w.sight.View.Heading(); heading != nil {
		name = heading.Text()
	}
	return short(w.runner.Redact(cmp.Or(name, label, w.local(w.url()))), 60)
}

// shape is the same for pages that differ only in their data.
func (w *walk) shape() string {
	var parts []string
	for n := range w.sight.View.Root.Elements() {
		switch {
		case n.Is(page.Unseen) || n.InChrome():
		case n.IsColumnHeading(), (n.IsField() || n.Role == "button") && n.Closest(isRecord) == nil:
			parts = append(parts, n.Role+" "+n.Name())
		case n.IsField(), slices.Contains([]string{"button", "table", "form", "dialog", "article"}, n.Role):
			parts = append(parts, n.Role)
		}
	}
	if len(w.sight.View.Complaints()) > 0 {
		parts = append(parts, "error")
	}
	slices.Sort(parts)
	sum := sha256.Sum256([]byte(strings.Join(slices.Compact(parts), "\n")))
	return hex.EncodeToString(sum[:6])
}

func isRecord(n *page.Node) bool {
	return n.Role == "row" || n.Role == "listitem" || n.Role == "article"
}

// storedOutline is empty once the checkpoint has its fill of them.
func (w *walk) storedOutline() string {
	room := storedLimit
	for _, p := range w.state.Pages {
		room -= outlineBytes(p)
	}
	if room < 0 {
		return ""
	}
	return w.outline(outlineLimit)
}

func outlineBytes(p exploration.Page) int {
	size := len(p.Outline)
	for _, state := range p.States {
		size += len(state.Outline)
	}
	return size
}

var quotedOrNumber = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|(^|\s)#\d+ |#\d+`)

// outline describes the page without the numbers of its elements, which mean nothing in a case.
func (w *walk) outline(limit int) string {
	return quotedOrNumber.ReplaceAllStringFunc(w.sight.Outline("", limit).Text, func(match string) string {
		if strings.HasPrefix(match, `"`) {
			return match
		}
		return match[:strings.IndexByte(match, '#')]
	})
}
