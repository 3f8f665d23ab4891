package page

import (
	"fmt"
	"slices"

	"testhand/shared/action"
	"testhand/shared/run"
)

// text decides whether words are shown or listed.
func (v View) text(c action.Check) Finding {
	c.Subject = v.focused(c.Subject)
	t := c.Subject
	now := v.sight(c)
	if now.sure != nil {
		return v.sighted(c, now.sure)
	}
	if f, found := v.textElsewhere(c); found {
		return f
	}
	if now.miss != nil {
		// Words that are nowhere on the page are not in the place either, whatever the place is.
		if c.Not || !t.Quoted || len(v.search(t.Name)) > 0 {
			f := now.miss.finding()
			if c.Not {
				f.Verdict, f.Code = run.Blocked, run.NotUnderstood
			}
			return f
		}
		return v.textMissing(c, []*Node{v.Root})
	}
	if m := now.doubtful; m != nil {
		if SameText(m.line(), t.Name) {
			return undecided(m.node, action.Quote(t.Name)+" is on the page, but not plainly in the way that is expected")
		}
		return undecided(m.node, fmt.Sprintf("%s stands only in %s", action.Quote(t.Name), action.Quote(m.line())))
	}
	if cell, found := v.asCell(c); found {
		return v.compare(cell)
	}
	scopes := v.scopesOf(t)
	if !c.Not {
		return v.textMissing(c, scopes)
	}
	seenBefore := v.Before != nil && len(v.Before.search(t.Name)) > 0
	if v.isLiteral(c) || seenBefore || v.inRow(t) || len(v.labelled(t.Name)) > 0 || v.sawLine(t.Name) {
		return v.absent(t, scopes)
	}
	return undecided(nil, action.Quote(t.Name)+" was never seen, so finding nothing proves nothing")
}

// isLiteral reports whether a check's words are the page's own, and no paraphrase.
func (v View) isLiteral(c action.Check) bool {
	return c.Subject.Quoted || c.Literal || v.familiar(c.Subject.Name)
}

func (v View) sighted(c action.Check, m *match) Finding {
	f := decided(!c.Not, m.node, action.Quote(m.line())+" is shown")
	toast := m.node.Closest((*Node).isToast)
	if c.Not || toast == nil || !v.Acted {
		return f
	}
	f.Final = v.isNew(m.node) || slices.ContainsFunc(v.Appeared, func(s *Snapshot) bool {
		again := s.Node(m.node.Ref)
		return again != nil && v.isNew(again)
	})
	calledMessage := c.Subject.Kind != action.Anything && c.Subject.Kind != action.Text
	markedMessage := toast.hasRole("alert", "status") || toast.mentions("toast", "snackbar")
	f.Lingering = !f.Final && !toast.isDialog() && (calledMessage || markedMessage)
	f.Final = f.Final && c.That == action.Shown && v.announces(toast)
	return f
}

// announces reports whether a toast's words are a message of their own.
// A dialog or live region that was there before may hold anything, and that may yet be taken back.
func (v View) announces(toast *Node) bool {
	if toast.lineCount() > 8 {
		return false
	}
	wasEmpty := v.Before == nil || v.Before.Node(toast.Ref) == nil || !v.Before.Node(toast.Ref).hasText()
	return wasEmpty || !toast.isDialog() && (toast.hasRole("alert") || toast.Is(Floating))
}

// textElsewhere looks for words that are no longer on the page, or that the browser itself shows.
func (v View) textElsewhere(c action.Check) (Finding, bool) {
	t := c.Subject
	if c.That != action.Shown || c.For != "" && !c.Not {
		return Finding{}, false
	}
	for _, n := range v.Root.All(func(n *Node) bool { return n.Complaint != "" && n.Is(Focused) }) {
		if Says(n.Complaint, t.Name) {
			return decided(!c.Not, n, "the browser says "+action.Quote(n.Complaint)), true
		}
	}
	var brief *match
	for _, s := range v.Appeared {
		m := View{s, v.History}.sight(c).sure
		if m == nil || !v.isNew(m.node) || !c.Not && v.waitedAway(*m) {
			continue
		}
		message, loading := m.node.Closest((*Node).isToast) != nil || t.Kind.IsMessage(), saysLoading(m.line())
		// The words of a dialog that the step itself went through are no message.
		if dialog := m.node.Closest((*Node).isToast); c.Not && dialog != nil && dialog.Ref == v.usedDialog && m.node.Closest((*Node).isMessageBox) == nil {
			continue
		}
		// "No longer shown" is about now, but a message that should never come has come.
		if c.Not && (!message || loading || !v.Acted || v.Before != nil && len(v.Before.search(t.Name)) > 0) {
			continue
		}
		if c.Not && v.Before == nil {
			return undecided(nil, action.Quote(m.line())+" appeared as the page opened, and went"), true
		}
		if message || loading {
			f := decided(!c.Not, nil, action.Quote(m.line())+" appeared")
			f.Final = true
			return f, true
		}
		brief = m
	}
	if brief != nil && !v.RequestFailed && !v.inRow(t) {
		return undecided(nil, action.Quote(brief.line())+" was shown for a moment only"), true
	}
	return Finding{}, false
}

// waitedAway reports whether all that the step did was to see a text go, which an earlier step had brought up.
func (v View) waitedAway(m match) bool {
	return !v.Acted && slices.ContainsFunc(v.Gone, func(t action.Target) bool {
		name := v.recall(t).Name
		return name == "" && t.Kind.IsMessage() || name != "" && Says(m.line(), name)
	})
}

func (v View) textMissing(c action.Check, scopes []*Node) Finding {
	t := c.Subject
	f := undecided(nil, action.Quote(t.Name)+" is not shown")
	if v.isLiteral(c) || v.inRow(t) || v.hasOtherNumber(t.Name) {
		f = contradicted(nil, f.Observed)
	}
	f.Missing = true
	if len(scopes) == 1 && scopes[0] != v.Root {
		f.Node = scopes[0]
	}
	if f.Node != nil && f.Node.lineCount() <= 12 && f.Node.hasText() {
		f.Observed += "; it shows " + quoteAll(f.Node.lines())
	} else if line := closestLine(scopes, t.Name); line != "" {
		f.Observed += "; the nearest text is " + action.Quote(line)
	}
	return f
}

// inRow reports whether the target is compared with a row or column that was found.
func (v View) inRow(t action.Target) bool {
	return slices.ContainsFunc(t.Where, func(r action.Relation) bool {
		kind := v.recall(r.Of).Kind
		return r.Place == action.In && (kind == action.Row || kind == action.Column || kind == action.Item)
	})
}

func (v View) scopesOf(t action.Target) []*Node {
	for _, r := range t.Where {
		if scopes, miss := v.scopes(v.asLane(r.Of)); r.Place == action.In && miss == nil {
			return scopes
		}
	}
	return []*Node{v.Root}
}

func (n *Node) isMessageBox() bool {
	return n.hasRole("alert", "status") || n.isSuccess() || n.isWarning() || n.hinted("toast", "messagelist", "notification")
}
