package page

import (
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"testhand/shared/action"
	"testhand/shared/run"
)

func (v View) shown(c action.Check) Finding {
	if c.Subject.Kind != action.Dialog && c.Subject.Kind != action.Window && v.lastUsed(c.Subject) == nil {
		c.Subject = v.recall(c.Subject)
	}
	if c.Subject.Noun == "box" && c.Subject.Name != "" && len(v.headings(c.Subject.Name)) > 0 {
		if _, miss := v.resolve(c.Subject); miss != nil {
			c.Subject.Kind = action.Region // A box need not be one to type in.
		}
	}
	t := c.Subject
	switch {
	case t.Kind == action.Window || t.Kind == action.Dialog && t.Name == "" && strings.HasPrefix(t.Noun, "pop") && (v.WindowOpened || v.WindowClosed):
		return v.window(c)
	case t.Kind == action.Download:
		return v.downloaded(c)
	case t.Kind == action.Page:
		return v.onPage(c)
	case t.Name == "" && t.Kind.IsMessage():
		return v.someMessage(c)
	case t.Name == "":
	case t.Kind == action.Row || t.Kind == action.Item && t.Nth == 0:
		c.That, c.Subject.Kind = action.Listed, action.Text
		return v.text(c)
	case t.Kind == action.Anything, t.Kind == action.Text, t.Kind == action.Line, t.Kind.IsMessage():
		return v.text(c)
	case t.Kind == action.Region || t.Kind == action.Form || t.Kind == action.Dialog:
		return v.part(c)
	}
	return v.element(c)
}

// element decides whether a control, heading or container is there.
func (v View) element(c action.Check) Finding {
	t := v.focused(c.Subject)
	nodes, miss := v.resolve(t)
	nodes = filter(nodes, func(n *Node) bool { return n.present() || n.IsField() })
	if t.Edge != "" && len(nodes) > 0 && !v.onEdge(nodes[0], t.Edge) {
		return undecided(nodes[0], fmt.Sprintf("%s is shown, but not plainly at the %s", nodes[0], t.Edge))
	}
	if len(nodes) > 0 {
		f := decided(!c.Not, nodes[0], fmt.Sprintf("%s is shown", nodes[0]))
		f.Final = !c.Not && nodes[0].Closest((*Node).isDialog) != nil && v.Acted && v.isNew(nodes[0]) && t.Kind == action.Dialog
		if c.Not && t.Name == "" && v.isNew(nodes[0]) && v.Acted {
			return undecided(nodes[0], "another "+t.Noun+" is shown now")
		}
		return f
	}
	if miss == nil {
		miss = &Miss{Target: t}
	}
	if _, misplaced := v.placement(t); misplaced != nil && c.Not {
		return undecided(nil, misplaced.Error())
	}
	if !c.Not {
		if t.Kind == action.Heading {
			return v.headingMiss(t, miss)
		}
		if miss.Literal && len(t.Where) == 0 && len(v.labelled(t.Name)) > 0 {
			return undecided(nil, fmt.Sprintf("%s is on the page, but not plainly as a %s", action.Quote(t.Name), t.Kind))
		}
		return miss.finding()
	}
	if t.Quoted || v.familiar(t.Name) || v.wasThere(t) {
		return v.absent(t, nil)
	}
	return undecided(nil, t.String()+" was never seen, so finding nothing proves nothing")
}

func (v View) headingMiss(t action.Target, miss *Miss) Finding {
	f := miss.finding()
	if headings := v.pageHeadings(); len(headings) > 0 {
		f.Node, f.Observed = headings[0], "the page's heading is "+action.Quote(headings[0].Text())
		if slices.ContainsFunc(v.Root.All((*Node).isHeading), func(n *Node) bool { return Says(n.Text(), t.Name) }) {
			return undecided(f.Node, "a heading has these words among others; "+f.Observed)
		}
	}
	return f
}

func (v View) wasThere(t action.Target) bool {
	if v.Before == nil {
		return false
	}
	nodes, _ := View{v.Before, v.History}.resolve(t)
	return len(nodes) > 0
}

func (v View) absent(t action.Target, scopes []*Node) Finding {
	if scopes == nil {
		scopes = []*Node{v.Root}
	}
	return Finding{Verdict: run.Passed, Absence: true, Scopes: scopes, Observed: t.String() + " is not shown"}
}

// part decides whether a named form, dialog, panel or bar is there.
func (v View) part(c action.Check) Finding {
	t := c.Subject
	if t.Kind != action.Region && !c.Not {
		if f := v.element(c); f.Verdict == run.Passed {
			return f
		}
	}
	if t.Kind == action.Form && !t.Quoted && len(v.fields(action.Anything)) == 0 && !c.Not {
		return undecided(nil, "the page has no form")
	}
	if t.Quoted && t.Kind == action.Region {
		return v.text(c)
	}
	titles := append(v.headings(t.Name), v.headings(t.Phrase)...)
	if t.Kind == action.Dialog {
		titles = filter(titles, func(n *Node) bool {
			return n.Closest(func(above *Node) bool { return above.isDialog() || above.Is(Floating) }) != nil || v.WindowOpened
		})
	}
	if len(titles) > 0 && len(t.Where) == 0 && t.Edge == "" {
		return decided(!c.Not, titles[0], fmt.Sprintf("%s is shown", titles[0]))
	}
	f := v.element(c)
	if f.Verdict == run.Passed && !c.Not && (!v.isNew(f.Node) && v.Acted || len(v.byHint(t)) == 0) {
		return undecided(f.Node, fmt.Sprintf("the words %s are on the page, but not plainly as a %s", action.Quote(t.Name), t.Noun))
	}
	return f
}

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
	case !c.Not && v.Acted && v.Before != nil && v.Before.URL == v.URL && v.SignInForm().Password != nil && !IsSignIn(t.Name) &&
		(View{v.Before, v.History}).SignInForm().Password != nil && len(v.messages(action.Warning)) > 0:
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
	if v.Blank() || len(v.messages(action.Warning)) > 0 && len(v.Lines()) < 6 {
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
	if !byTitle && !byAddress || v.SignInForm().Password != nil && !IsSignIn(name) {
		return nil, false
	}
	said := filter(v.mentioning(name), func(n *Node) bool { return n.Closest((*Node).isPressable) == nil })
	return nil, byTitle && byAddress || len(said) > 0 || len(headings) == 0
}

func (v View) window(c action.Check) Finding {
	switch {
	case c.Not && v.WindowClosed:
		return held(nil, "the window closed")
	case c.Not && !v.WindowOpened && !c.Subject.Same:
		f := held(nil, "no window opened")
		f.Absence = true
		return f
	case v.WindowOpened:
		return decided(!c.Not, nil, "a window opened at "+v.URL)
	case v.Dialog() != nil || c.Not && v.wasThere(action.Target{Kind: action.Dialog}):
		c.Subject.Kind = action.Dialog
		return v.element(c)
	case c.Not:
		return contradicted(nil, "no window closed")
	}
	return contradicted(nil, "no window opened")
}

// recentDownloads lists the files of this step, or of the case if the step did nothing.
func (v View) recentDownloads() []Download {
	if v.Acted {
		return v.Downloads[v.OldDownloads:]
	}
	return v.Downloads
}

func (v View) downloaded(c action.Check) Finding {
	var names []string
	for _, file := range v.recentDownloads() {
		wanted := c.Subject.Name
		if wanted == "" || strings.EqualFold(file.Name, wanted) || strings.HasPrefix(wanted, ".") && strings.EqualFold(path.Ext(file.Name), wanted) {
			f := decided(!c.Not, nil, action.Quote(file.Name)+" was downloaded")
			f.Final = true
			return f
		}
		names = append(names, file.Name)
	}
	f := decided(c.Not, nil, "nothing was downloaded")
	if f.Absence = c.Not; len(names) > 0 {
		f.Observed = quoteAll(names) + " was downloaded"
	}
	return f
}

// someMessage decides "an error is shown" and "no error is shown", by the page's own marking or by its silence.
func (v View) someMessage(c action.Check) Finding {
	t := c.Subject
	for _, s := range append([]*Snapshot{v.Snapshot}, v.Appeared...) {
		there := View{s, v.History}
		placed, miss := there.placement(t)
		if miss != nil {
			if s == v.Snapshot {
				return undecided(nil, miss.Error())
			}
			continue
		}
		for _, n := range placed(there.messages(t.Kind)) {
			switch {
			case t.Same && c.Not && s != v.Snapshot: // "The message goes away" is about now.
			case there.isNew(n) || c.Not && t.Same:
				f := decided(!c.Not, n, action.Quote(n.Text())+" is shown")
				f.Final = !t.Same && (c.Not || n.Closest((*Node).isToast) != nil)
				return f
			case s == v.Snapshot:
				return undecided(n, action.Quote(n.Text())+" was already shown before this step")
			}
		}
	}
	complaining := v.Root.All(func(n *Node) bool { return n.Complaint != "" && n.Is(Focused) })
	if len(complaining) > 0 && t.Kind != action.Success && len(t.Where) == 0 {
		return decided(!c.Not, complaining[0], "the browser says "+action.Quote(complaining[0].Complaint))
	}
	if c.Not && t.Same && v.Before != nil && len((View{v.Before, v.History}).messages(t.Kind)) > 0 {
		return v.absent(t, nil)
	}
	unexplained := slices.DeleteFunc(v.newLines(), func(line string) bool {
		return strings.IndexFunc(line, unicode.IsLetter) < 0 ||
			c.Not && slices.ContainsFunc(v.Expected, func(expected string) bool { return SameText(line, expected) })
	})
	switch {
	case len(unexplained) > 0 || v.Before == nil:
		return undecided(nil, "nothing is marked as such a message, but there is new text that might be one: "+quoteAll(unexplained[:min(3, len(unexplained))]))
	case c.Not:
		f := v.absent(t, nil)
		f.Observed = "no unexpected text appeared"
		return f
	}
	return contradicted(nil, "no new text appeared")
}
