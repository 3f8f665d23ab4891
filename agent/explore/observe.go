package explore

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/interpret"
	"testhand/shared/phrase"
	"testhand/shared/run"
)

// observer writes down what a step has brought about, as expected results that could fail.
type observer struct {
	*walk
	term  string
	lines []string
}

var (
	volatile = regexp.MustCompile(`(?i)\d:\d\d|\d{4}[-/.]\d\d?[-/.]\d|\d\d?[-/.]\d\d?[-/.]\d{2}|\b20\d\d\b|\bago\b|\b(today|yesterday|just now)\b|\b[0-9a-f]{12,}\b|\d ?ms\b`)
	saysNone = regexp.MustCompile(`(?i)^(no|0|nothing)\b|\bnothing\b|\b(not found|no (results?|match(es)?))\b`)
	letters  = regexp.MustCompile(`\pL{2}`)
)

// stable reports whether a text is likely to be the same on another day.
func stable(text string) bool { return text != "" && len(text) <= 160 && !volatile.MatchString(text) }

func holds(view page.View, c action.Check) bool {
	return view.Snapshot != nil && view.Check(c).Verdict == run.Passed
}

func shown(kind action.Kind, name string) action.Check {
	return action.Check{That: action.Shown, Subject: action.Target{Kind: kind, Name: name, Quoted: true}}
}

func gone(name string) action.Check {
	c := shown(action.Text, name)
	c.Not = true
	return c
}

func sortedBy(column, way string) action.Check {
	return action.Check{That: action.Sorted, Value: way, Subject: action.Target{Kind: action.Column, Name: column, Quoted: true}}
}

// also adds a check that holds now.
func (o *observer) also(c action.Check) bool {
	if name := c.Subject.Name; name != "" && !stable(name) {
		return false
	}
	sentence, worded := phrase.Check(c.Map(o.sight.Template))
	if !worded || o.runner.Redact(sentence) != sentence || slices.Contains(o.lines, sentence) || o.stepper.Try(interpret.Checks(sentence)[0]).Verdict != run.Passed {
		return false
	}
	o.lines = append(o.lines, sentence)
	return true
}

// first adds the first of the checks that holds now and did not before the step.
func (o *observer) first(checks ...action.Check) bool {
	return slices.ContainsFunc(checks[:min(len(checks), 40)], func(c action.Check) bool { return !holds(o.before, c) && o.also(c) })
}

func all(check func(string) action.Check, texts []string) (checks []action.Check) {
	for _, text := range texts {
		checks = append(checks, check(text))
	}
	return checks
}

func text(name string) action.Check { return shown(action.Text, name) }

// content has a check for each of the page's own elements that pass the test.
func (o *observer) content(kind action.Kind, test func(*page.Node) bool) (checks []action.Check) {
	for _, n := range o.sight.View.Root.All(test) {
		if name := n.Name(); !n.Is(page.Unseen) && !n.InChrome() && letters.MatchString(name) {
			checks = append(checks, shown(kind, name))
		}
	}
	return checks
}

func (o *observer) heading() bool {
	heading := o.sight.View.Heading()
	return heading != nil && o.first(shown(action.Heading, heading.Text()))
}

// entryNames has a name for each entry of the page's list that has one of its own.
func entryNames(view page.View) (names []string) {
	if view.Snapshot == nil {
		return nil
	}
	taken := map[string]bool{}
	for _, entry := range view.Entries() {
		named := func(test func(*page.Node) bool) []*page.Node {
			return entry.All(func(n *page.Node) bool {
				return test(n) && stable(n.Text()) && len(n.Text()) < 80 && letters.MatchString(n.Text()) && !taken[n.Text()]
			})
		}
		if found := named(func(n *page.Node) bool {
			return n.Role == "heading" || n.Role == "link" || n.Role == "cell" || len(n.Children) == 1 && n.Children[0].Tag == "" && !n.IsControl()
		}); len(found) > 0 {
			names, taken[found[0].Text()] = append(names, found[0].Text()), true
		}
	}
	return names
}

func (o *observer) arrival() {
	role := func(role string) func(*page.Node) bool { return func(n *page.Node) bool { return n.Role == role } }
	headed := o.heading()
	// A link that names a record leads to that record.
	var record []action.Check
	for _, n := range o.sight.View.Root.All(func(n *page.Node) bool { return n.TakesText() && o.term != "" && n.Reading() == o.term }) {
		record = append(record, action.Check{That: action.Equals, Subject: action.Target{Kind: action.Field, Name: n.Name(), Quoted: true}, Value: o.term, Literal: true})
	}
	detailed := o.first(slices.Concat(record,
		o.content(action.Field, func(n *page.Node) bool { return n.TakesText() && n.Label != "" && !isSearchField(n) }),
		o.content(action.Text, (*page.Node).IsColumnHeading), o.content(action.Heading, role("heading")),
		all(text, entryNames(o.sight.View)), o.content(action.Button, role("button")),
		o.content(action.Text, func(n *page.Node) bool { return n.Tag == "p" }), o.content(action.Link, role("link")),
	)...)
	if (headed || detailed) && o.before.Snapshot != nil {
		part, _, _ := strings.Cut(templateOf(o.sight.View.URL), "*")
		if _, operation, has := strings.Cut(part, "?"); has {
			part = operation[strings.LastIndexByte(operation, '&')+1:]
		}
		if len(part) > 1 {
			o.first(action.Check{That: action.Contains, Subject: action.Target{Kind: action.URL}, Value: part, Literal: true})
		}
	}
}

func (o *observer) signedIn() {
	view := o.sight.View
	if view.SignInForm().Password != nil || len(view.Complaints()) > 0 || view.SignInLink() != nil && view.SignOutLink() == nil {
		return
	}
	if inside := o.also(action.Check{That: action.SignedIn}); !o.heading() && !inside {
		o.arrival()
	}
}

func (o *observer) signedOut() { o.also(action.Check{That: action.SignedIn, Not: true}) }

func (o *observer) lockedOut() {
	password := o.sight.View.SignInForm().Password
	denied := o.sight.Status >= http.StatusBadRequest || hasWord(o.name(""), "denied", "forbidden", "unauthorized", "unauthorised")
	if password != nil && o.also(shown(action.Field, password.Name())) || denied && o.heading() {
		absent := shown(action.Heading, o.term)
		absent.Not = true
		o.also(absent)
	}
}

func (o *observer) complaint() {
	if o.steps[len(o.steps)-1].Action == o.signIn().Action {
		o.signedIn() // The step was the attempt that is meant to work.
		return
	}
	for _, n := range o.sight.View.Complaints() {
		if len(o.lines) < 4 {
			sentence, _, _ := strings.Cut(n.Text(), ". ")
			o.first(text(sentence))
		}
	}
	// The browser's own words differ by version and language.
	if field := o.sight.View.Focused(); len(o.lines) == 0 && field != nil && field.Complaint != "" {
		o.lines = append(o.lines, "An error is shown")
		o.also(action.Check{That: action.HasState, Value: action.Focused, Subject: action.Target{Kind: action.Field, Name: field.Name(), Quoted: true}})
	}
}

func (o *observer) found() {
	view := o.sight.View
	hits := slices.Concat(all(text, entryNames(view)), o.content(action.Link, func(n *page.Node) bool { return n.Role == "link" }))
	hits = slices.DeleteFunc(hits, func(c action.Check) bool {
		// The bare term may only be the page's echo of it.
		return !page.Says(c.Subject.Name, o.term) || c.Subject.Kind == action.Text && page.SameText(c.Subject.Name, o.term)
	})
	if !slices.ContainsFunc(hits, o.also) {
		return
	}
	if !o.heading() && !o.first(all(gone, entryNames(o.before))...) {
		o.lines = nil
	}
}

func (o *observer) nothingFound() {
	said := o.first(all(text, slices.DeleteFunc(o.sight.View.NewText(), func(line string) bool { return !saysNone.MatchString(line) }))...)
	// A count of all records changes with the data.
	if said && isVariable(o.lines[0]) {
		o.lines = nil
		o.first(all(text, regexp.MustCompile(`\b0 \pL+`).FindAllString(o.sight.View.Root.Text(), 1))...)
	}
	if !o.heading() {
		o.first(all(gone, entryNames(o.before))...)
	} else if !said {
		o.lines = nil
	}
}

func (o *observer) sorted() {
	if !o.first(sortedBy(o.term, action.Ascending), sortedBy(o.term, action.Descending)) {
		o.reordered()
	}
}

func (o *observer) reordered() {
	if names := entryNames(o.sight.View); len(names) > 2 {
		o.first(action.Check{That: action.InOrder, Values: names[:3], Literal: true})
	}
}

func (o *observer) narrowed() {
	names := entryNames(o.sight.View)
	if heading := o.sight.View.Heading(); heading != nil && !o.before.Shows(heading.Text()) || len(names) == 0 {
		return
	}
	if !o.first(all(gone, entryNames(o.before))...) {
		o.reordered()
	} else if !o.first(all(text, names)...) && !slices.ContainsFunc(all(text, names), o.also) {
		o.lines = nil
	}
}
