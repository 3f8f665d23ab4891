package page

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"testhand/shared/action"
)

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
			case t.Kind == action.Success && !c.Not && setback.MatchString(n.Text()):
				return undecided(n, action.Quote(n.Text())+" looks like a success, but does not read like one")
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
	if c.Not && t.Same && v.Before != nil && len(v.before().messages(t.Kind)) > 0 {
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

// messages lists what the page says in the manner of a message, the step's own first.
func (v View) messages(kind action.Kind) []*Node {
	nodes := v.Root.All(func(n *Node) bool {
		switch {
		case !n.hasText():
			return false
		case kind == action.Warning:
			return n.isWarning()
		case kind == action.Success:
			return n.isSuccess()
		}
		return n.hasRole("alert", "status") || n.isWarning() || n.isSuccess() || n.Role == "dialog" && v.Native ||
			n.hinted("toast", "message", "notification", "snackbar", "flash", "alert") && !n.IsField()
	})
	return prefer(innermost(nodes), v.isNew)
}

// markedAgainst reports whether the page marks the node as a success where an error is wanted, or the other way round.
func (n *Node) markedAgainst(kind action.Kind) bool {
	marked := n.Closest(func(above *Node) bool { return above.isWarning() || above.isSuccess() })
	return marked != nil && (kind == action.Warning && !marked.isWarning() || kind == action.Success && !marked.isSuccess())
}

// plainTextFor returns a test for words that should be an error or a success, are not dressed as one,
// and either stood on the page from the start, as a hint does, or stand beside the real error.
func (v View) plainTextFor(c action.Check) func(match) bool {
	t := c.Subject
	if c.Not || t.Kind != action.Warning && t.Kind != action.Success {
		return func(match) bool { return false }
	}
	dressed := func(n *Node) bool {
		return n.isMessageBox() || n.isToast() || n.mentions("alert", "warning", "message", "msg")
	}
	old, hasError := v.firstLines(), t.Kind == action.Warning && len(v.messages(t.Kind)) > 0
	return func(m match) bool {
		red := t.Kind == action.Warning && m.node.any(func(n *Node) bool { return n.Is(Red) })
		return !red && m.node.Closest(dressed) == nil && (hasError || old[m.line()] && !v.familiar(t.Name))
	}
}

var setback = regexp.MustCompile(`(?i)^error\b|\b(could ?n.t|can ?not|unable to|failed to|went wrong)\b`)
