package page

import (
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"testhand/shared/action"
)

var titleSeparator = regexp.MustCompile(`\s[|·•–—:-]+\s|:\s`)

// onPage decides whether this is the page of that name, by its heading, title or address.
func (v View) onPage(c action.Check) Finding {
	t := c.Subject
	headings := v.pageHeadings()
	observed := fmt.Sprintf("the page's title is %s, at %s", action.Quote(v.Title), v.URL)
	if len(headings) > 0 {
		observed = fmt.Sprintf("the page's heading is %s, at %s", action.Quote(headings[len(headings)-1].Text()), v.URL)
	}
	if t.Name == "" {
		return undecided(nil, observed)
	}
	node, found := v.pageNamed(t.Name, headings)
	if node != nil {
		observed = fmt.Sprintf("%s is shown, at %s", node, v.URL)
	}
	switch {
	case found && (v.Status < 400 || node != nil):
		return decided(!c.Not, node, observed)
	case t.Quoted && len(v.search(t.Name)) == 0 && !Says(v.Title, t.Name):
		f := decided(c.Not, nil, observed)
		f.Absence = c.Not
		return f
	case !c.Not && !IsSignIn(t.Name) && v.refusedSignIn():
		return contradicted(nil, "the sign-in form is still shown, with "+v.messages(action.Warning)[0].String())
	}
	return undecided(nil, observed)
}

// IsPage reports whether the page plainly has that name.
func (v View) IsPage(name string) bool {
	_, found := v.pageNamed(name, v.pageHeadings())
	return found
}

func (v View) pageNamed(name string, headings []*Node) (*Node, bool) {
	if IsSignIn(name) {
		if form := v.SignInForm(); form.Password != nil && form.Submit != nil && IsSignIn(form.Submit.Name()) {
			return form.Submit, true
		}
	}
	for _, called := range []string{name, "your " + name, "my " + name, name + " page"} {
		if titled := named(headings, called); len(titled) > 0 {
			return titled[0], true
		}
	}
	if v.Blank() || v.showsFailure() || len(v.messages(action.Warning)) > 0 && v.Root.lineCount() < 6 {
		return nil, false
	}
	// A title or address alone may outlive the page, as when an app shows its sign-in form in place.
	key := Key(name)
	byTitle := slices.ContainsFunc(titleSeparator.Split(v.Title, -1), func(part string) bool { return Key(part) == key })
	byAddress := false
	if address, err := url.Parse(v.URL); err == nil {
		route, _, _ := strings.Cut(address.Fragment, "?")
		if !strings.Contains(route, "/") {
			route = address.Path
		}
		last := path.Base(route)
		byAddress = Key(strings.TrimSuffix(last, path.Ext(last))) == key
	}
	if !byTitle && !byAddress || v.asksForPassword() && !IsSignIn(name) {
		return nil, false
	}
	said := filter(v.mentioning(name), func(n *Node) bool { return n.Closest((*Node).isPressable) == nil })
	current := slices.ContainsFunc(named(v.Root.All(func(n *Node) bool { return n.Role == "link" && seen(n) }), name), func(n *Node) bool {
		is, _ := n.hasState(action.Selected)
		return is
	})
	return nil, byAddress && (byTitle || current) || len(said) > 0 || len(headings) == 0
}

// Doubt says why finding nothing on this page proves nothing, or is empty.
// Anchored says that another check of the step has shown this to be the right page.
func (v View) Doubt(anchored bool) string {
	switch {
	case len(v.Gaps) > 0:
		return "part of the page could not be read: " + strings.Join(v.Gaps, ", ")
	case v.Native:
		return "a dialog hides the page"
	case anchored:
		return ""
	case v.Blank():
		return "the page is blank"
	case v.ServerError != "":
		return "the app's server broke on " + v.ServerError
	case v.Status >= 400:
		return fmt.Sprintf("the page is an error page (HTTP %d)", v.Status)
	case v.Acted && v.Before != nil && v.asksForPassword() && !v.before().asksForPassword():
		return "the app went to a sign-in page"
	case v.showsFailure(), v.Acted && v.Before != nil && v.Root.lineCount() <= 3 && v.Before.Root.lineCount() > 3 && Says(v.Root.Text(), "error"):
		return "the page shows only an error"
	}
	return ""
}

var failureWords = regexp.MustCompile(`(?i)\b(went wrong|(page|404) not found|(access|permission) denied|(server|application|unexpected) error|error (has )?occurred|service unavailable|bad gateway)\b|^(oops|error|[45]\d\d|(40\d )?(forbidden|not found|unauthori[sz]ed))\W*$`)

// showsFailure reports whether an error stands where the page should be, whatever its HTTP status.
func (v View) showsFailure() bool {
	leading := v.Lines()
	if len(leading) > 3 {
		leading = nil
	}
	for _, heading := range v.pageHeadings() {
		leading = append(leading, heading.Text())
	}
	return slices.ContainsFunc(leading, failureWords.MatchString)
}

// before is the page as it was before the step's input. It has no snapshot if there was none.
func (v View) before() View { return View{v.Before, v.History} }

func (v View) asksForPassword() bool { return v.Snapshot != nil && v.SignInForm().Password != nil }

// refusedSignIn reports whether the step stayed on a sign-in form, which now shows an error.
func (v View) refusedSignIn() bool {
	return v.Acted && v.asksForPassword() && v.before().asksForPassword() && v.Before.URL == v.URL && len(v.messages(action.Warning)) > 0
}
