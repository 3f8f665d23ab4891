package explore

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"testhand/shared/exploration"
	"testhand/shared/testcase"
)

// Bytes of a request that go to the pages' outlines, and to the steps of earlier cases.
const (
	pagesLimit    = 60_000
	examplesLimit = 20_000
	maxTitles     = 200
)

// prompt is a request's text.
type prompt struct{ strings.Builder }

func (p *prompt) line(format string, values ...any) { fmt.Fprintf(p, format+"\n", values...) }

// block indents a text, so that none of its lines can pass for a heading of the request.
func (p *prompt) block(text string) {
	for line := range strings.Lines(text) {
		p.line("    %s", strings.TrimRight(line, "\n"))
	}
}

func (p *prompt) steps(steps []testcase.Step) {
	for i, step := range steps {
		p.block(fmt.Sprintf("%d. %s", i+1, step.Action))
		for line := range strings.Lines(step.Expected) {
			p.block("     expect: " + line)
		}
	}
}

func (e *Explorer) background(p *prompt) {
	onOrOff := map[bool]string{true: "on", false: "off"}
	p.line("PERMISSIONS: Create is %s, Edit is %s, Delete is %s.", onOrOff[e.Permissions.Create], onOrOff[e.Permissions.Edit], onOrOff[e.Permissions.Delete])
	for _, id := range slices.Sorted(maps.Keys(e.guard.answers)) {
		p.line("The team's answer for the request %s: %s.", strconv.Quote(id), e.guard.answers[id])
	}
	switch {
	case e.state.Entry == nil:
		p.line("ACCOUNT: none. No case can start signed in.")
	case e.Credential != "":
		p.line("ACCOUNT: a case can start signed in. To sign in within a case, write: %s", e.signIn().Action)
	default:
		p.line("ACCOUNT: a case can start signed in, with an account that was made just for it.")
	}
	if notes := strings.TrimSpace(strings.Join(append([]string{e.Notes, e.state.Digest}, e.config.Runner.Guidance...), "\n")); notes != "" {
		p.line("THE TEAM'S NOTES")
		p.block(notes)
	}
}

func (e *Explorer) draftText() string {
	p := &prompt{}
	e.background(p)
	kinds := slices.DeleteFunc(slices.Clone(e.Kinds), func(k exploration.Kind) bool { return k == exploration.Accessibility })
	p.line("KINDS: %v. A variation does the same in another way or with other options; recovery goes on after an error.", kinds)
	for i, flow := range e.Flows {
		p.line("REQUESTED FLOW %d: %s", i+1, strconv.Quote(flow))
	}
	p.line("\nPAGES")
	e.pagesText(p)
	p.line("\nCASES SO FAR")
	e.casesText(p)
	return p.String()
}

// pagesText lists every page, and outlines as many as fit: first those where there is something to do and no workflow yet.
func (e *Explorer) pagesText(p *prompt) {
	covered := map[string]int{}
	for _, s := range e.state.Scenarios {
		if s.Probe == byModel {
			covered[s.Page]++
		}
	}
	want := func(page exploration.Page) int {
		named := slices.ContainsFunc(e.Flows, func(flow string) bool { return hasWord(flow, wordsOf(page.Name)...) })
		return min(len(page.Features)+len(page.States), 2) - covered[page.Template] + map[bool]int{true: 100}[named]
	}
	outlined, room := map[string]bool{}, pagesLimit
	for _, page := range slices.SortedStableFunc(slices.Values(e.state.Pages), func(a, b exploration.Page) int { return cmp.Compare(want(b), want(a)) }) {
		room -= outlineBytes(page)
		outlined[page.Template] = room >= 0
	}
	for _, page := range e.state.Pages {
		if p.line("Page %s at %s (%s)", strconv.Quote(page.Name), page.URLs[0], strings.ReplaceAll(string(page.Area), "_", " ")); !outlined[page.Template] {
			continue
		}
		if len(page.Route) > 1 {
			p.line("  Reached by:")
			for _, step := range page.Route {
				p.block(step.Action)
			}
			p.line("  It shows:")
		}
		p.block(page.Outline)
		for _, state := range page.States {
			p.line("  The same page after:")
			p.block(strings.Join(state.After, "\n"))
			p.line("  It then shows:")
			p.block(state.Outline)
		}
	}
}

func (e *Explorer) casesText(p *prompt) {
	for _, c := range e.config.Existing[:min(len(e.config.Existing), maxTitles)] {
		p.line("The team's own: %s", strconv.Quote(c.Title))
	}
	start := p.Len()
	for _, s := range slices.Backward(e.state.Scenarios) {
		switch title := strconv.Quote(s.Case.Title); {
		case s.Probe != byModel:
		case s.Status != exploration.Published:
			p.line("Not published (%s): %s", strconv.Quote(short(s.Reason, 200)), title)
		case p.Len()-start > examplesLimit:
			p.line("Passed: %s", title)
		default:
			p.line("Passed: %s", title)
			p.steps(s.Case.Steps)
		}
	}
	p.line("Links, accessibility, a wrong password and opening a page while signed out are covered apart from these.")
}

func (e *Explorer) repairText(batch []int) string {
	p := &prompt{}
	e.background(p)
	p.line("\nPAGES")
	e.pagesText(p)
	for i, at := range batch {
		s := e.state.Scenarios[at]
		p.line("\nCASE %d: %s (starts %s)", i+1, strconv.Quote(s.Case.Title), map[bool]string{true: "signed in", false: "signed out"}[len(s.Case.Preconditions) > 0])
		if s.Key == entryKey {
			p.line("  It must make a new account and end signed in, with a check of that. %s is a fresh email address, %s a password, and this is an action: %s", mailbox, newPassword, openMail)
		}
		p.steps(s.Case.Steps)
		p.line("  What went wrong:")
		p.block(s.Reason)
		p.line("  What was seen:")
		p.block(cmp.Or(s.Seen, "nothing: it was not run"))
	}
	return p.String()
}
