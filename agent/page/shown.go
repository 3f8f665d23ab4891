package page

import (
	"fmt"
	"slices"
	"strings"

	"testhand/shared/action"
	"testhand/shared/run"
)

func (v View) shown(c action.Check) Finding {
	if c.Subject.Kind != action.Dialog && c.Subject.Kind != action.Window && v.lastUsed(c.Subject) == nil {
		c.Subject = v.recall(c.Subject)
	}
	if v.isTitledBox(c.Subject) {
		c.Subject.Kind = action.Region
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
	if len(nodes) > 0 && t.Kind == action.Image && !c.Not && !slices.ContainsFunc(nodes, (*Node).isDrawn) {
		return contradicted(nodes[0], fmt.Sprintf("%s did not load", nodes[0]))
	}
	if len(nodes) > 0 && t.Kind == action.Heading && len(t.Where) == 0 && !c.Not && nodes[0].inFooter() {
		f := v.headingMiss(t, &Miss{Target: t, Literal: t.Quoted})
		f.Observed = action.Quote(t.Name) + " stands in the footer; " + f.Observed
		return f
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
	if t.Quoted || v.familiar(t.Name) || v.wasThere(t) || t.Kind == action.Dialog && t.Name == "" && v.usedDialog != (Ref{}) {
		return v.absent(t, nil)
	}
	return undecided(nil, t.String()+" was never seen, so finding nothing proves nothing")
}

func (n *Node) isDrawn() bool { return n.Tag != "img" || !n.Is(Invalid) }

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
	nodes, _ := v.before().resolve(t)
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
