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
			case confirms(t) && !c.Not && !v.Native && !n.readsAsConfirmation():
				return undecided(n, action.Quote(n.Text())+" does not read like a confirmation")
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
	// What is marked as the other kind of message is not this kind.
	if other := v.messages(opposites[t.Kind]); !c.Not && t.Kind != action.Message && len(other) > 0 && len(unexplained) == 1 && v.Before != nil &&
		other[0].Text() == unexplained[0] && (t.Kind == action.Success || !setback.MatchString(unexplained[0])) {
		return contradicted(other[0], "the only new text is the "+string(opposites[t.Kind])+" message "+action.Quote(unexplained[0]))
	}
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

var opposites = map[action.Kind]action.Kind{action.Warning: action.Success, action.Success: action.Warning}

func confirms(t action.Target) bool { return strings.HasPrefix(t.Noun, "confirmation") }

// readsAsConfirmation reports whether a message says that something was done, or asks whether to do it.
func (n *Node) readsAsConfirmation() bool {
	text := n.Text()
	if n.markedAgainst(action.Success) || setback.MatchString(text) || Says(text, "failed") {
		return false
	}
	return n.Closest((*Node).isSuccess) != nil || strings.HasSuffix(text, "?") || goodNews.MatchString(text) && !denial.MatchString(text)
}

// plainTextFor returns a test for words that should be a message and are not marked as one of that kind:
// they stood on the page from the start, as a hint does, or they are bare text beside the real error.
func (v View) plainTextFor(c action.Check) func(match) bool {
	t := c.Subject
	comesUp := Says(c.Clause, "appears") || Says(c.Clause, "toast")
	if c.Not || !t.Kind.IsMessage() || t.Kind == action.Message && !comesUp {
		return func(match) bool { return false }
	}
	boxed := func(n *Node) bool {
		return n.isMessageBox() || n.isToast() || n.mentions("alert", "warning", "message", "msg")
	}
	old, hasError := v.firstLines(), t.Kind == action.Warning && len(v.messages(t.Kind)) > 0
	return func(m match) bool {
		marked := m.node.Closest(func(n *Node) bool { return n.isWarning() || n.isSuccess() || n.mentions("warning") }) != nil
		if marked || t.Kind == action.Warning && m.node.any(func(n *Node) bool { return n.Is(Red) }) {
			return false
		}
		toast := m.node.Closest((*Node).isToast) != nil && v.Before != nil && v.Before.Root.Ref == v.Root.Ref && v.isNew(m.node)
		return old[m.line()] && !toast && !v.familiar(t.Name) || hasError && m.node.Closest(boxed) == nil
	}
}

var (
	setback  = regexp.MustCompile(`(?i)^error\b|\b(could ?n.t|could not|can ?not|unable to|failed to|went wrong)\b`)
	goodNews = regexp.MustCompile(`(?i)\b(success(ful|fully)?|thanks?|done|complete|sent|(sav|creat|add|updat|chang|delet|remov|submitt|plac|confirm|complet|receiv|copi|mov|archiv|book|upload)ed)\b`)
)
