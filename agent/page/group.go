package page

import "slices"

// groupUnder returns what a caption heads that is no heading element: a band across a table, or a bold line that has others like it.
// It returns nothing for any other text.
func groupUnder(caption *Node) []*Node {
	first := caption.firstText()
	if first == nil || !isBand(first) && !first.Parent.Is(Bold) || caption.lineCount() > 1 {
		return nil
	}
	// Only a count may stand beside it.
	strip := caption
	for strip.Parent != nil && strip.Parent.firstText() == first && strip.Parent.lineCount() <= 2 && !slices.ContainsFunc(strip.Parent.texts(), func(piece *Node) bool {
		return !caption.Holds(piece) && (!badge.MatchString(piece.Text()) || !piece.Box.sharesLine(caption.Box))
	}) {
		strip = strip.Parent
	}
	if strip.Parent == nil || !strip.Is(Block) || strip.isCell() {
		return nil
	}
	startsAlike := func(n *Node) bool {
		other := n.firstText()
		return other != nil && other != first && isBand(other) == isBand(first) && other.Parent.Is(Bold) == first.Parent.Is(Bold) &&
			other.Parent.Tag == first.Parent.Tag && other.Parent.Hint == first.Parent.Hint
	}
	siblings := strip.Parent.Children
	members := stretch(siblings, strip.end, strip.Parent.end)
	if next := slices.IndexFunc(members, startsAlike); next >= 0 {
		members = members[:next]
	}
	wrapped := strip.Parent.firstText() == first && strip.Parent.Parent != nil && slices.ContainsFunc(strip.Parent.Parent.Children, startsAlike)
	if !slices.ContainsFunc(members, (*Node).hasText) || !isBand(first) && !wrapped && !slices.ContainsFunc(siblings, startsAlike) {
		return nil
	}
	return members
}

// isBand reports whether a text is in a cell that spans its whole row.
func isBand(piece *Node) bool {
	cell := piece.Closest((*Node).isCell)
	return cell != nil && cell.Span > 1 && len(cell.Parent.childElements()) == 1
}

// groups lists what stands under the captions of that name.
func (v View) groups(name string) (members []*Node) {
	for _, caption := range v.mentioning(name) {
		if Key(undecorated(caption.Text())) == Key(name) {
			members = append(members, groupUnder(caption)...)
		}
	}
	return members
}

// branchUnder returns the entries of a tree that belong to the one which a node names, or nothing if that has none.
func branchUnder(name *Node) []*Node {
	isEntry := func(n *Node) bool { return n.hasRole("treeitem", "listitem") }
	entry := name.Closest(isEntry)
	if entry == nil || entry.firstText() != name.firstText() {
		return nil
	}
	branch := entry.All(func(n *Node) bool { return n != entry && isEntry(n) })
	for _, later := range filter(stretch(entry.Parent.Children, entry.end, entry.Parent.end), isEntry) {
		if later.Level <= entry.Level {
			break
		}
		branch = append(branch, later)
	}
	return branch
}
