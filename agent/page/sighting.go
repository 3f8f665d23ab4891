package page

import (
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode"

	"testhand/shared/action"
)

// sighting is what one snapshot shows of a text: a sure match, or else one that leaves room for doubt.
type sighting struct {
	sure, doubtful *match
	miss           *Miss
}

// sight looks for a check's text in its place.
func (v View) sight(c action.Check) sighting {
	t := c.Subject
	entry := c.That == action.Listed || v.inRow(t)
	if c.That == action.Listed {
		// "The list" is any list, and one that has lost its last entry may be gone.
		t.Where = slices.DeleteFunc(slices.Clone(t.Where), func(r action.Relation) bool {
			return r.Of.Name == "" && len(r.Of.Where) == 0 && (r.Of.Kind == action.List || r.Of.Kind == action.Table || r.Of.Noun == "results")
		})
	}
	placed, miss := v.placement(t)
	if miss != nil {
		return sighting{miss: miss}
	}
	if rows := v.scopesOf(t); v.inRow(t) && len(rows) > 1 && !rows[0].isCell() {
		return v.sightInEach(c, rows)
	}
	return v.sightAmong(c, v.matchesOf(t), v.Root, placed, entry, len(t.Where) > 0)
}

// sightInEach looks in each of the rows that a name could mean. They must agree.
func (v View) sightInEach(c action.Check, rows []*Node) sighting {
	matches := v.matchesOf(c.Subject)
	from := func(offset int) int {
		return sort.Search(len(matches), func(i int) bool { return v.words[matches[i].start].from >= offset })
	}
	in := func(row *Node) sighting {
		return v.sightAmong(c, matches[from(row.from):from(row.to)], row, within([]*Node{row}), true, true)
	}
	first := in(rows[0])
	for _, row := range rows[1:] {
		if (in(row).sure == nil) != (first.sure == nil) {
			return sighting{miss: ambiguous(c.Subject.Where[0].Of, len(rows))}
		}
	}
	return first
}

// matchesOf finds a subject's whole phrase, or else its name.
func (v View) matchesOf(t action.Target) []match {
	if t.Phrase != "" && t.Phrase != t.Name {
		if whole := v.search(t.Phrase); len(whole) > 0 {
			return whole
		}
	}
	return v.search(t.Name)
}

// sightAmong judges the matches in a part of the page, and then looks at that part's fields.
func (v View) sightAmong(c action.Check, matches []match, part *Node, placed func([]*Node) []*Node, entry, scoped bool) sighting {
	t := c.Subject
	noList := sync.OnceValue(func() bool { return len(v.mainLists()) == 0 })
	isPlain, mayBeRow := v.plainTextFor(c), v.tableRowTest()
	inTable := c.That == action.Listed && !scoped && slices.ContainsFunc(t.Where, func(r action.Relation) bool { return r.Of.Kind == action.Table })
	var holders []*Node
	for _, m := range matches {
		holders = append(holders, m.node)
	}
	inPlace := map[*Node]bool{}
	for _, n := range placed(holders) {
		inPlace[n] = true
	}
	var result sighting
	for _, m := range matches {
		typedHere := m.node.Closest(func(n *Node) bool { return n.Is(Editable) }) != nil && !scoped
		otherCase := c.MatchCase && !strings.Contains(m.line(), oneLine(t.Name))
		echo := v.familiar(t.Name) && echoes(m.line()) && len(m.line()) > len(t.Name)+4
		if !inPlace[m.node] || c.Not && v.onlyPointedAt(t, m) || m.negated || typedHere || otherCase || echo || v.partOfOther(m, t.Name) {
			continue
		}
		switch {
		case inTable && m.node.inEntry(false) && !mayBeRow(entryOf(m.node)):
			result.doubtful = &m
		case c.That == action.Listed && !m.node.inEntry(scoped || inTable && m.node.inAsideTable()):
			// Absence from a list is not undone by a message or a menu that has the words.
			// A page that has them and no list at all may be asking "Delete Bob?".
			aside := m.node.InChrome() || m.node.Closest((*Node).isMessageBox) != nil
			// But a whole entry of a menu or sidebar may be of the very list that is meant.
			inMenu := c.Not && m.whole && m.node.inEntry(true)
			if inMenu || !aside && (m.whole || c.Not && noList()) {
				result.doubtful = &m
			}
		case v.convinces(c, m, entry, scoped) && !isPlain(m) && (c.That != action.Listed || v.inRow(t) || !m.node.isMention()):
			return sighting{sure: &m}
		default:
			result.doubtful = &m
		}
	}
	if result.doubtful == nil && (t.Quoted || entry) {
		result.sure = shownByControl(c, part, placed, entry && scoped)
		// A placeholder is on the screen, but may be only an example of what is said to be gone.
		if c.Not && result.sure != nil && result.sure.node.Value == "" {
			result = sighting{doubtful: result.sure}
		}
	}
	if result.doubtful == nil && result.sure == nil && c.That == action.Shown {
		result.doubtful = v.prefilled(t.Name, part, placed)
	}
	return result
}

// onlyPointedAt reports whether a match is in a tooltip that the pointer has brought up, while the check is about the same words elsewhere.
func (v View) onlyPointedAt(t action.Target, m match) bool {
	inTooltip := func(m match) bool { return m.node.Closest((*Node).isTooltip) != nil }
	return inTooltip(m) && t.Noun == "" && len(t.Where) == 0 && v.Before != nil &&
		slices.ContainsFunc(v.Before.search(t.Name), func(old match) bool { return !inTooltip(old) })
}

// prefilled finds words that the app itself has put into a field. They are on the screen, but may not be what a check means.
func (v View) prefilled(text string, part *Node, placed func([]*Node) []*Node) *match {
	if slices.ContainsFunc(v.Typed, func(typed string) bool { return Says(typed, text) }) {
		return nil
	}
	fields := placed(part.All(func(n *Node) bool {
		return seen(n) && (n.TakesText() || n.Tag == "select") && !n.Is(Secret) && Says(n.Value, text)
	}))
	if len(fields) == 0 {
		return nil
	}
	return &match{node: fields[0], text: fields[0].Value}
}

// inEntry reports whether the node is part of a list's entry. A menu's count only where the check names a place.
func (n *Node) inEntry(scoped bool) bool {
	entry := entryOf(n)
	if entry == nil || entry.isRow() && entry.isHeaderRow() || n.Closest((*Node).isMessageBox) != nil {
		return false
	}
	return scoped || !n.InChrome()
}

// convinces reports whether a careful person would take a match for the thing that the check means.
func (v View) convinces(c action.Check, m match, entry, scoped bool) bool {
	t := c.Subject
	if t.Edge != "" && !v.onEdge(m.node, t.Edge) {
		return false
	}
	if !m.whole && (splitsNumber(v.allWords(), m.span) || hasQualifier(v.allWords(), m.span)) || !c.Not && (v.mayMeanOtherwise(t, m) || v.outOfFocus(t, m)) {
		return false
	}
	if mayBeNegative(m.node, m.line(), t.Name) {
		return false
	}
	control := m.node.Closest((*Node).isPressable)
	if control != nil && slices.Contains(tagNouns, t.Noun) && !control.looksLikeTag() && (!v.Acted || !v.isNew(control)) {
		return false
	}
	if entry {
		// A row's "Open" button or empty "Open" checkbox does not make its state Open.
		offered := control != nil && (control.Role == "button" || control.Href == "#") && control.lineCount() <= 1 || v.pieceAt(v.words[m.start].from).isUnchosen()
		return (m.whole || v.setApart(m) || t.Quoted && c.That == action.Shown && m.end-m.start >= 3) && (!offered || c.That == action.Listed)
	}
	if v.isLiteral(c) {
		return true
	}
	// "Dashboard is displayed" means more than a link to it that was there all along.
	stale := control != nil && !scoped && t.Noun == "" && (control.InChrome() && !v.Acted || v.Before != nil && len(v.Before.labelled(t.Name)) > 0)
	if stale && Says(c.Clause, "still") && v.Before != nil && v.Before.URL == v.URL {
		stale = !m.node.inEntry(false) || anyHolds(v.sidebars("sidebar"), m.node)
	}
	return (m.whole || len(strings.Fields(t.Name)) >= 3) && !stale
}

var tagNouns = []string{"tag", "chip", "badge", "pill"}

// looksLikeTag tells a tag that can be clicked from a control that would add one.
func (n *Node) looksLikeTag() bool {
	isTag := func(m *Node) bool { return m.mentions(tagNouns...) }
	if n.any(isTag) || isTag(n.Parent) && SameText(n.Parent.Text(), n.Text()) {
		return true
	}
	// Where a group marks its tags, an unmarked link among them is something else.
	group := n.Parent.Closest(func(above *Node) bool {
		return above.hinted("tags", "chips", "labels") || above == n.Parent && isTag(above)
	})
	return group != nil && !group.any(func(m *Node) bool { return !m.Holds(n) && isTag(m) })
}

// mayMeanOtherwise reports whether a match could be a denial, the echo of a search, or a caption in a message's place.
func (v View) mayMeanOtherwise(t action.Target, m match) bool {
	typed := slices.ContainsFunc(v.Typed, func(text string) bool { return SameText(text, t.Name) })
	if !m.whole && (deniedEarlier(v.allWords(), m.span) || onlyTheWhole(v.allWords(), m.span) || v.captionInProse(t.Name, m)) || typed && v.besideSearchWords(m) {
		return true
	}
	if t.Kind.IsMessage() && (answeredNo(v.allWords(), m.span) || m.node.markedAgainst(t.Kind)) {
		return true
	}
	caption := m.node.Closest(func(n *Node) bool { return n.isPressable() || n.IsColumnHeading() })
	inMessage := m.node.Closest(func(n *Node) bool { return n.isMessageBox() || n.isToast() && !n.isDialog() && !n.InChrome() }) != nil
	return t.Kind.IsMessage() && caption != nil && !inMessage && (!v.Acted || !v.isNew(caption) || caption.InChrome())
}

const proseWords = 10

// captionInProse reports whether a short text with a capital stands only in lower case amid a long sentence,
// as "Select all" does in a tip on how to select all nodes.
func (v View) captionInProse(wanted string, m match) bool {
	words, line := v.allWords(), v.lineAround(m.span)
	if m.end-m.start > 2 || line.end-line.start < proseWords+m.end-m.start || m.start == line.start || m.end == line.end {
		return false
	}
	startsUpper := func(text string) bool { return strings.IndexFunc(text, unicode.IsUpper) == 0 }
	return startsUpper(wanted) && !startsUpper(v.textOf(m.span)) && !words[m.start-1].sign && !words[m.end].sign && m.node.Closest((*Node).isMessageBox) == nil
}

// setApart reports whether signs or numbers part a match from the other words of its line: "Ann" in "#5, Ann (new)".
func (v View) setApart(m match) bool {
	words, line := v.allWords(), v.lineAround(m.span)
	parted := func(i int) bool {
		return i < line.start || i >= line.end || words[i].sign && words[i].key != `"` || v.holderAt(words[i].from) != m.node && !m.node.isEmphasis()
	}
	return parted(m.start-1) && parted(m.end)
}

// shownByControl finds words that a button shows by its value, or that a field shows in a row.
func shownByControl(c action.Check, part *Node, placed func([]*Node) []*Node, values bool) *match {
	for _, n := range placed(part.All(func(n *Node) bool { return seen(n) && (n.Tag == "input" || n.Tag == "select") && !n.IsTick() })) {
		caption := n.Role == "button" && c.That == action.Shown && !values
		text := n.Value
		if text == "" && !values && c.That == action.Shown && !c.Subject.Kind.IsMessage() {
			text, caption = n.Placeholder, true
		}
		if (caption || values && n.Role != "button") && SameText(text, c.Subject.Name) {
			return &match{node: n, whole: true, text: text}
		}
	}
	return nil
}
