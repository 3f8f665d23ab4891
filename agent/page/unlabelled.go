package page

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"testhand/shared/action"
	"testhand/shared/run"
)

// underHeading compares what a heading stands over. Only its first line can be its value.
func (v View) underHeading(c action.Check) Finding {
	t := c.Subject
	t.Kind = action.Region
	section, miss := v.scopes(t)
	if miss != nil {
		return miss.finding()
	}
	if headings := v.headings(t.Name); len(headings) == 1 && anyHolds(section, headings[0].nextText()) {
		if f, isChoice := compareChoice(headings[0].nextText(), action.Quote(t.Name), c); isChoice {
			return f
		}
	}
	var lines []string
	for _, part := range section {
		lines = append(lines, part.lines()...)
	}
	title := slices.IndexFunc(lines, func(line string) bool { return Says(line, t.Name) })
	switch last := section[len(section)-1]; {
	case c.Not || c.That != action.Equals || len(v.headings(t.Name)) > 1:
	case slices.ContainsFunc(within(section)(v.labelled(c.Value)), (*Node).isOffered):
	case title == 0 && len(lines) > 1 && SameText(lines[1], c.Value) && (!c.MatchCase || lines[1] == c.Value):
		return held(commonAncestor(section[0], last), action.Quote(lines[1])+" stands under "+action.Quote(lines[0]))
	}
	return undecided(nil, "could not find a value labelled "+action.Quote(t.Name))
}

// unlabelled decides a row's value that has no label, as far as it can: a value that the row does not show at all is not its value.
func (v View) unlabelled(c action.Check) (Finding, bool) {
	t, _ := asAspect(v.focused(c.Subject))
	if len(t.Where) == 1 && !v.inRow(t) {
		// "Next to Ann" and "in it" may well mean a row.
		around := action.Target{Where: t.Where}
		if t.Where[0].Place == action.In {
			around = v.recall(t.Where[0].Of)
		}
		if place, found := v.placeOf(around); found && place.Name != "" {
			place.Kind, place.Noun = action.Row, "row"
			t.Where = []action.Relation{{Place: action.In, Of: place}}
		}
	}
	if !v.inRow(t) || t.Kind != action.Anything || c.Not || c.That != action.Equals && c.That != action.Contains {
		return Finding{}, false
	}
	rows := v.scopesOf(t)
	if len(rows) != 1 || rows[0] == v.Root || len(rows[0].All((*Node).IsColumnHeading)) > 0 {
		return Finding{}, false
	}
	row := rows[0]
	f := v.text(action.Check{That: action.Shown, MatchCase: c.MatchCase, Subject: action.Target{Kind: action.Text, Name: c.Value, Where: t.Where}})
	switch {
	case f.Verdict == run.Failed:
		// The page's own word for it, shown for another row, is neither a paraphrase nor a picture's meaning.
		return f, slices.ContainsFunc(each(v.labelled(c.Value), entryOf), func(n *Node) bool { return n.Parent == row.Parent })
	case f.Verdict == run.Passed && f.Node != nil && !row.isRow():
		// A state is the one thing that entries commonly show with no label.
		return f, slices.Contains([]string{"status", "state"}, Key(t.Name)) && !strings.Contains(row.Text(), ":") &&
			SameText(f.Node.Text(), c.Value) && f.Node.Closest((*Node).isCell) == nil && !f.Node.isOffered()
	}
	return Finding{}, false
}

// asCell reads "Grade B" in a row as the value of its Grade column, where there is one.
func (v View) asCell(c action.Check) (action.Check, bool) {
	t := c.Subject
	words := strings.Fields(t.Name)
	for at := min(len(words)-1, 3); at > 0 && !t.Quoted && !c.Not && v.inRow(t); at-- {
		if heading := strings.Join(words[:at], " "); len(v.column(heading)) > 0 {
			cell := action.Target{Kind: action.Column, Noun: "column", Name: heading, Where: t.Where}
			return action.Check{That: action.Equals, Subject: cell, Value: strings.Join(words[at:], " "), Literal: true}, true
		}
	}
	return c, false
}

// isOffered reports whether a text is all that a control says, and so may be what can be done rather than what is so.
func (n *Node) isOffered() bool {
	control := n.Closest((*Node).isPressable)
	return control != nil && SameText(control.Text(), n.Text())
}

var identifierNoun = regexp.MustCompile(`(?i)^(.+) (number|no\.?|id|code|reference)$`)

// ReadLoosely is Read for a value to note. It also finds "the order number" in "Order A-17 is on its way".
func (v View) ReadLoosely(t action.Target) (string, *Node, *Miss) {
	value, n, miss := v.Read(t)
	parts := identifierNoun.FindStringSubmatch(cmp.Or(t.Phrase, t.Name))
	placed, misplaced := v.placement(t)
	if miss == nil || miss.Ambiguous || parts == nil || misplaced != nil {
		return value, n, miss
	}
	after := regexp.MustCompile(`(?i)\b` + regexp.QuoteMeta(parts[1]) + `(?: ` + regexp.QuoteMeta(parts[2]) + `)?(?: is)?[ :#]+([\pL\d-]*\d[\pL\d-]*)(?:[.,!]?$|[.,!]? )`)
	for _, m := range v.search(parts[1]) {
		for _, found := range after.FindAllStringSubmatch(m.line(), -1) {
			switch {
			case len(placed([]*Node{m.node})) == 0:
			case n != nil && found[1] != value:
				return "", nil, ambiguous(t, 2)
			default:
				value, n = found[1], m.node
			}
		}
	}
	if n == nil {
		return "", nil, miss
	}
	return value, n, nil
}
