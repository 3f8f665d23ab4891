package explore

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/exploration"
	"testhand/shared/testcase"
)

// The probes: the ways in which a scenario is drafted.
const (
	byModel      = "model"
	entering     = "sign in"
	signingUp    = "sign up"
	staying      = "reload"
	leaving      = "sign out"
	refusing     = "wrong account"
	protecting   = "protected page"
	arriving     = "link"
	searching    = "search"
	missing      = "no results"
	sorting      = "sort"
	narrowing    = "filter"
	omitting     = "empty form"
	mistyping    = "bad email"
	auditing     = "accessibility"
	maxScenarios = 1000
)

// toLearn is a draft's expected result where it is to be taken from the page, by the probe's observer.
const toLearn = "?"

type probe struct {
	suite exploration.Suite
	kind  exploration.Kind
	// most bounds how many are planned: further ones would test the same code again.
	most    int
	observe func(*observer)
}

var probes = map[string]probe{
	entering:   {exploration.Authentication, exploration.Positive, 1, (*observer).signedIn},
	signingUp:  {exploration.Authentication, exploration.Positive, 1, (*observer).signedIn},
	staying:    {exploration.Authentication, exploration.Positive, 1, nil},
	leaving:    {exploration.Authentication, exploration.Positive, 1, (*observer).signedOut},
	refusing:   {exploration.Authentication, exploration.Negative, 2, (*observer).complaint},
	protecting: {exploration.Authentication, exploration.Negative, 3, (*observer).lockedOut},
	arriving:   {exploration.Navigation, exploration.Positive, 60, (*observer).arrival},
	searching:  {exploration.PrimaryWorkflows, exploration.Positive, 5, (*observer).found},
	missing:    {exploration.PrimaryWorkflows, exploration.Negative, 3, (*observer).nothingFound},
	sorting:    {exploration.PrimaryWorkflows, exploration.Variation, 6, (*observer).sorted},
	narrowing:  {exploration.PrimaryWorkflows, exploration.Variation, 8, (*observer).narrowed},
	omitting:   {exploration.PrimaryWorkflows, exploration.Validation, 10, (*observer).complaint},
	mistyping:  {exploration.PrimaryWorkflows, exploration.Validation, 4, (*observer).complaint},
	auditing:   {exploration.AccessibilitySuite, exploration.Accessibility, 8, nil},
}

// site is a page that is open, and the way to it.
type site struct {
	*walk
	page     *exploration.Page
	route    []testcase.Step
	signedIn bool
}

// draft is a scenario to plan. Its key tells it from the probe's others.
type draft struct {
	probe, key, title, term string
	steps                   []testcase.Step
}

func (s site) plan(d draft) {
	how, key, count := probes[d.probe], d.probe+" "+d.key, 0
	if d.probe == entering || d.probe == signingUp {
		key = entryKey
	}
	for _, other := range s.state.Scenarios {
		if other.Key == key {
			return
		} else if other.Probe == d.probe {
			count++
		}
	}
	if count >= how.most || len(s.state.Scenarios) >= maxScenarios || !slices.Contains(s.Kinds, how.kind) && key != entryKey {
		return
	}
	c := testcase.Case{Title: d.title, Steps: slices.Clone(d.steps)}
	if last := &c.Steps[len(c.Steps)-1]; how.observe != nil && !slices.ContainsFunc(c.Steps, func(s testcase.Step) bool { return s.Expected == toLearn }) {
		last.Expected = toLearn
	}
	if s.signedIn {
		c.Preconditions = []string{s.enter()}
	}
	if s.page.Area == exploration.Gate && how.suite == exploration.PrimaryWorkflows {
		how.suite = exploration.Authentication
	}
	s.state.Scenarios = append(s.state.Scenarios, exploration.Scenario{
		Key: key, Suite: how.suite, Kind: how.kind, Page: s.page.Template, Case: c, Status: exploration.Planned, Probe: d.probe, Term: d.term,
	})
}

func (s site) then(steps ...testcase.Step) []testcase.Step { return slices.Concat(s.route, steps) }

func (s site) feature(format string, values ...any) {
	if text := s.runner.Redact(fmt.Sprintf(format, values...)); len(s.page.Features) < 20 && !slices.Contains(s.page.Features, text) {
		s.page.Features = append(s.page.Features, text)
	}
}

// planArrival plans the case that follows the lead.
func (s site) planArrival(lead exploration.Lead, isNew, moved bool) {
	name, from := s.name(lead.Label), s.Explorer.page(lead.From)
	switch {
	case from == nil && isNew && s.page.Area != exploration.SignedIn:
		s.plan(draft{probe: arriving, key: "start", title: "The app opens at " + action.Quote(name), steps: lead.Route})
	case from == nil || len(lead.Route) < 2:
	case !moved:
		if dialog, heading := s.sight.View.Dialog(), s.sight.View.Heading(); dialog != nil || heading != nil && !s.before.Shows(heading.Text()) || strings.HasSuffix(lead.Route[len(lead.Route)-1].Action, " tab") {
			s.feature("%s opens a view of its own", action.Quote(lead.Label))
			s.plan(draft{probe: arriving, key: "press " + lead.Label, title: fmt.Sprintf("%s: %s opens its view", from.Name, action.Quote(lead.Label)), steps: lead.Route})
		}
	case s.isGate() && s.page.Area != exploration.Gate:
	// Pages that share a template and no number are each a place of their own, as a wiki's are.
	case isNew || name != s.page.Name && !strings.Contains(s.page.Template, "*") && s.page.Area != exploration.Gate:
		title := fmt.Sprintf("%s: the %s link opens %s", from.Name, action.Quote(lead.Label), action.Quote(name))
		if page.SameText(lead.Label, name) {
			title = fmt.Sprintf("%s: the %s link opens its page", from.Name, action.Quote(name))
		}
		// The same link on pages that are made alike leads to the same code.
		key := lead.Label + " " + s.shape()
		s.plan(draft{probe: arriving, key: key, title: title, term: lead.Label, steps: lead.Route})
	}
}

// planPage plans what can be done on a page, or in a view that a button has opened on it.
func (s site) planPage(whole bool) {
	s.planAccount()
	for _, f := range forms(s.sight.View) {
		s.planForm(f)
	}
	if !whole {
		return
	}
	s.planSearch()
	s.planList()
	s.plan(draft{probe: auditing, key: s.page.Shape, title: s.page.Name + ": no serious accessibility violations",
		steps: s.then(testcase.Step{Action: auditStep, Expected: "There are no serious accessibility violations"})})
}

const auditStep = "Check accessibility"

func isSearchField(n *page.Node) bool {
	if n.Tag != "input" || !n.TakesText() || n.Is(page.Unseen|page.Disabled|page.Secret) {
		return false
	}
	if n.Type == "search" || n.Closest(func(above *page.Node) bool { return above.Role == "search" }) != nil {
		return true
	}
	// In a longer form, a field that speaks of searching is a setting, and Enter would save it.
	form := n.Closest(isForm)
	return hasWord(n.Name()+" "+n.Hint, "search", "q", "query") && (form == nil || len(form.All((*page.Node).TakesText)) == 1)
}

// nonsense is a search that finds nothing.
const nonsense = "zxqvwk"

func (s site) planSearch() {
	view := s.sight.View
	for _, field := range view.Root.All(isSearchField) {
		key, place, names := s.page.Template, s.page.Name+": ", entryNames(view)
		if field.InChrome() {
			if field.Closest(isForm) == nil {
				continue // It only filters a menu.
			}
			key, place = "site", "Site search: "
			if heading := view.Heading(); heading != nil && s.page.Area != exploration.Gate {
				names = append(names, heading.Text())
			}
		}
		s.feature("Search")
		search := func(probe, term, title string) {
			if typing, worded := s.step(action.Fill, field, term); worded && term != "" {
				s.plan(draft{probe, key, place + title, term, s.then(typing, testcase.Step{Action: "Press Enter"})})
			}
		}
		term := rareWord(names)
		search(searching, term, "searching for "+action.Quote(term)+" finds what matches")
		search(missing, nonsense, "a search with no match finds nothing")
	}
}

// rareWord picks a word that some of the names have, and the first does not if there are several.
func rareWord(names []string) string {
	for _, name := range slices.Concat(names[min(1, len(names)):], names) {
		for word := range strings.FieldsSeq(name) {
			others := slices.DeleteFunc(slices.Clone(names), func(other string) bool { return page.Says(other, word) })
			if len(word) > 4 && len(wordsOf(word)) == 1 && len(wordsOf(word)[0]) == len(word) && !isVariable(word) && (len(others) > 0 || len(names) == 1) {
				return word
			}
		}
	}
	return ""
}

// planList plans sorting, filters and paging: the links and dropdowns that show the same page in another way.
func (s site) planList() {
	view := s.sight.View
	if len(entryNames(view)) < 2 {
		return
	}
	s.feature("A list of %d", len(view.Entries()))
	planned := map[string]bool{queryKeys(view.URL): true}
	for n := range view.Root.Elements() {
		heading, name := n.Closest((*page.Node).IsColumnHeading), action.Quote(n.Name())
		switch {
		case n.Is(page.Unseen|page.Selected) || n.Unusable():
		case heading != nil && (n.Role == "link" || n.Role == "button") && n.Text() != "":
			s.feature("Sorting by column")
			if click, worded := s.step(action.Click, n, ""); worded && !planned["sort"] && heading.Text() == n.Text() && !s.isSorted(n.Text()) {
				planned["sort"] = true
				s.plan(draft{sorting, s.page.Template, fmt.Sprintf("%s: sort by %s", s.page.Name, name), n.Text(), s.then(click)})
			}
		case n.Role == "link" && heading == nil && n.Href != "#" && templateOf(n.Href) == templateOf(view.URL) && !planned[queryKeys(n.Href)] && n.Text() != "":
			if click, worded := s.step(action.Click, n, ""); worded && n.Closest(isRow) == nil && s.avoids(exploration.Lead{URL: n.Href, Label: n.Name()}) == "" {
				planned[queryKeys(n.Href)] = true
				s.feature("Filters or paging")
				s.plan(draft{narrowing, s.page.Template + queryKeys(n.Href), fmt.Sprintf("%s: the %s link changes what is listed", s.page.Name, name), "", s.then(click)})
			}
		case n.Tag == "select" && len(n.Options) > 1 && hasWord(n.Name()+" "+n.Hint, "sort", "order", "filter", "category", "status", "show"):
			option := n.Options[len(n.Options)-1]
			if choice, worded := s.step(action.Select, n, testcase.Escape(option)); worded && option != n.Value && len(forms(view)) == 0 {
				s.feature("The %s dropdown", name)
				s.plan(draft{narrowing, s.page.Template + name, fmt.Sprintf("%s: %s set to %s", s.page.Name, name, action.Quote(option)), "", s.then(choice)})
			}
		}
	}
}

func isRow(n *page.Node) bool { return n.Role == "row" }

func (s site) isSorted(column string) bool {
	return holds(s.sight.View, sortedBy(column, action.Ascending)) || holds(s.sight.View, sortedBy(column, action.Descending))
}

func queryKeys(rawURL string) string {
	address, err := url.Parse(rawURL)
	if err != nil {
		return ""
	}
	return "?" + strings.Join(slices.Sorted(maps.Keys(address.Query())), "&")
}
