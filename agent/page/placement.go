package page

import (
	"cmp"
	"slices"

	"testhand/shared/action"
)

// placement returns a filter that keeps the nodes which stand where the target says.
func (v View) placement(t action.Target) (func([]*Node) []*Node, *Miss) {
	var inside, around []func([]*Node) []*Node
	for _, r := range t.Where {
		if r.Place == action.With {
			inside = append(inside, v.notInRivalOf(r.Of))
			continue
		}
		if r.Place == action.In {
			scopes, miss := v.scopes(v.asLane(r.Of))
			if miss != nil {
				return nil, miss
			}
			if r.Of.Kind == action.Table {
				scopes = withoutTrimmings(scopes)
			}
			inside = append(inside, within(scopes))
			continue
		}
		anchors, miss := v.anchors(r.Of)
		if miss != nil {
			return nil, miss
		}
		around = append(around, func(nodes []*Node) []*Node {
			if r.Place == action.Near {
				return beside(nodes, anchors)
			}
			return beyond(nodes, anchors, r.Place)
		})
	}
	return func(nodes []*Node) []*Node {
		for _, keep := range slices.Concat(inside, around) {
			nodes = keep(nodes)
		}
		return nodes
	}, nil
}

func within(scopes []*Node) func([]*Node) []*Node {
	set := make(map[*Node]bool, len(scopes))
	for _, scope := range scopes {
		set[scope] = true
	}
	return func(nodes []*Node) []*Node {
		return filter(nodes, func(n *Node) bool { return n.Closest(func(above *Node) bool { return set[above] }) != nil })
	}
}

// notInRivalOf returns a filter that drops what stands in another form than the given one.
func (v View) notInRivalOf(form action.Target) func([]*Node) []*Node {
	own, _ := v.resolve(form)
	return func(nodes []*Node) []*Node {
		return filter(nodes, func(n *Node) bool {
			return len(own) == 0 || anyHolds(own, n) || n.Closest(func(above *Node) bool { return above.Role == "form" }) == nil
		})
	}
}

// scopes resolves a target as a place to look in.
func (v View) scopes(t action.Target) ([]*Node, *Miss) {
	t = v.recall(t)
	if t.Name != "" && (t.Kind == action.Anything || t.Kind == action.Text || t.Kind == action.Tab) || v.isTitledBox(t) {
		t.Kind = action.Region
	}
	t.Phrase = phraseAsHeading(t)
	nodes, miss := v.resolve(t)
	if miss != nil || t.Kind != action.Column || v.inRow(t) {
		return nodes, miss
	}
	var cells []*Node
	for _, heading := range nodes {
		cells = append(cells, columnOf(heading)...)
	}
	return cells, nil
}

// phraseAsHeading keeps a container's phrase only where it may be a heading, such as "User list".
func phraseAsHeading(t action.Target) string {
	if t.Kind == action.Row || t.Kind == action.Item || t.Name == "" {
		return ""
	}
	return t.Phrase
}

// anchors resolves a target as something to measure from.
func (v View) anchors(t action.Target) ([]*Node, *Miss) {
	if t = v.recall(t); t.Name != "" && t.Kind == action.Anything && len(t.Where) == 0 {
		if nodes := v.labelled(t.Name); len(nodes) > 0 {
			return prefer(nodes, func(n *Node) bool { return !n.InChrome() }), nil
		}
		if nodes := v.partlyNaming(t.Name); len(nodes) > 0 {
			return nodes, nil
		}
	}
	nodes, miss := v.resolve(t)
	if miss != nil && !t.Quoted && t.Name != "" && t.Kind == action.Anything {
		// "The account name" is no text of the page, but may be what its makers call one.
		if called := v.byHint(action.Target{Kind: action.Line, Noun: cmp.Or(t.Phrase, t.Name)}); len(called) == 1 {
			return called, nil
		}
	}
	return nodes, miss
}

// beside keeps the nodes that belong with an anchor: those of its entry, or else the closest in the tree.
// Where the anchor's row has no such node, it never settles for that of another row.
func beside(nodes, anchors []*Node) []*Node {
	var kept []*Node
	nodes = inOrder(nodes)
	for _, anchor := range anchors {
		var group []*Node
		for holder := anchor; holder != nil && len(group) == 0; holder = holder.Parent {
			group = filter(stretch(nodes, holder.index, holder.end), func(n *Node) bool { return n != anchor })
			if holder.hasRole("row", "listitem", "article") {
				break
			}
		}
		group = filter(group, func(n *Node) bool { return belongsWith(n, anchor) })
		if group = prefer(group, func(n *Node) bool { return n.Box.sharesLine(anchor.Box) }); len(group) > 1 && group[0].Box.sharesLine(anchor.Box) && entryOf(anchor) == nil {
			group = least(group, func(n *Node) int { return n.Box.gapTo(anchor.Box) }, 0)
		}
		if len(group) == 0 && anchor.InChrome() {
			// A bar's controls are neighbours on the screen, however its makers have grouped them.
			group = filter(nodes, func(n *Node) bool {
				return n.isIcon() && n.Box.sharesLine(anchor.Box) && n.Box.gapTo(anchor.Box) <= 3*edgeSlack
			})
		}
		kept = append(kept, group...)
	}
	return inOrder(kept)
}

func belongsWith(n, anchor *Node) bool {
	common := commonAncestor(n, anchor)
	ours, theirs := common.branch(anchor), common.branch(n)
	if ours == nil || theirs == nil || common.hasRole("row", "listitem") {
		return true
	}
	// The node's branch is another entry if it has a caption of its own.
	captioned := slices.ContainsFunc(theirs.snapshot.nodes[theirs.index:theirs.end], func(piece *Node) bool {
		return piece.Tag == "" && piece.hasText() && !n.Holds(piece) && piece.Closest((*Node).isPressable) == nil
	})
	if captioned && ours.resembles(theirs) && ours.Is(Block|Spaced) {
		return false
	}
	if n.Box.sharesLine(anchor.Box) || common.isRepeated() || entryOf(anchor) == common {
		return true
	}
	return common.lineCount() <= 6 && !captioned && common.Tag != "body" && common.Role != "main"
}

// beyond keeps the nodes that are the next ones above or below an anchor.
func beyond(nodes, anchors []*Node, place action.Place) []*Node {
	var kept []*Node
	for _, anchor := range anchors {
		if heading := anchor.Closest((*Node).looksLikeHeading); heading != nil && place == action.Below {
			kept = append(kept, within(sectionOf(heading))(filter(nodes, func(n *Node) bool { return !heading.Holds(n) }))...)
			continue
		}
		if members := slices.Concat(groupUnder(anchor), branchUnder(anchor)); len(members) > 0 && place == action.Below {
			kept = append(kept, within(members)(nodes)...)
			continue
		}
		gap := func(n *Node) int {
			if place == action.Below {
				return n.Box.centreY() - anchor.Box.centreY()
			}
			return anchor.Box.centreY() - n.Box.centreY()
		}
		side := filter(nodes, func(n *Node) bool {
			return gap(n) > 0 && (!n.Box.sharesLine(anchor.Box) || anchor.Holds(n))
		})
		if place == action.Below {
			// What stands under an entry's name is in that entry.
			if entry := entryOf(anchor); entry != nil && !anchor.IsField() && anchor.lineCount() == 1 && entry.lineCount() > 1 {
				side = filter(side, entry.Holds)
			}
		}
		// The nearest come first, since asking about each entry of a long list would be slow.
		slices.SortFunc(side, func(a, b *Node) int { return gap(a) - gap(b) })
		reached := func(n *Node) bool { return !fieldBetween(anchor, n) }
		if first := slices.IndexFunc(side, reached); first >= 0 {
			kept = append(kept, filter(least(side[first:], gap, 0), reached)...)
		}
	}
	return inOrder(kept)
}

// fieldBetween reports whether a text stands nearer to another field than to the anchor.
func fieldBetween(anchor, n *Node) bool {
	if n.IsControl() || !anchor.IsField() && anchor.Tag != "label" {
		return false
	}
	if wrappedWithAnotherField(anchor, n) || speaksOfAnotherField(anchor, n) {
		return true
	}
	between := stretch(n.snapshot.shownFields, min(anchor.index, n.index)+1, max(anchor.index, n.index))
	others := len(between) - len(stretch(between, anchor.index, anchor.end))
	if anchor.IsField() || len(anchor.All((*Node).IsField)) > 0 {
		return others > 0
	}
	return others > 1
}

// speaksOfAnotherField reports whether a text in a form with no wrappers is plainly about a field next to the anchor:
// it follows that one's label, stands in its column, or is an error while only that one is marked as wrong.
func speaksOfAnotherField(anchor, n *Node) bool {
	if !anchor.IsField() {
		return false
	}
	inColumn := func(field *Node) bool { return n.Box.X < field.Box.right() && field.Box.X < n.Box.right() }
	fields := commonAncestor(anchor, n).shownFields()
	at := slices.Index(fields, anchor)
	for _, other := range fields[max(at-1, 0):min(at+2, len(fields))] {
		between := (anchor.index < n.index) == (n.index < other.index)
		labelled := between && anchor.index < n.index && slices.ContainsFunc(n.snapshot.nodes[anchor.index:n.index], func(m *Node) bool {
			return m.Tag == "label" && !m.Holds(n) && SameText(m.Text(), other.Label)
		})
		marked := between && other.Is(Invalid) && !anchor.Is(Invalid) && n.Closest((*Node).isWarning) != nil
		if other != anchor && (labelled || marked || other.Box.sharesLine(anchor.Box) && inColumn(other) && !inColumn(anchor)) {
			return true
		}
	}
	return false
}

// wrappedWithAnotherField reports whether a text is in the wrapper of one field that is not the anchor.
// A message above its own field is also under the field before, and says nothing of that one.
func wrappedWithAnotherField(anchor, n *Node) bool {
	for wrapper := n; wrapper != nil && !wrapper.Holds(anchor); wrapper = wrapper.Parent {
		if fields := wrapper.shownFields(); len(fields) > 0 {
			// A label may stand apart from the wrapper of its own field.
			return len(fields) == 1 && (anchor.IsField() || len(anchor.All((*Node).IsField)) > 0)
		}
	}
	return false
}

// onEdge reports whether a node lies towards a side or corner of the page.
func (v View) onEdge(n *Node, edge string) bool {
	page := v.Viewport
	if html := v.Root.childElements(); len(html) > 0 {
		page.Y, page.Height = -html[0].ScrollTop, max(page.Height, html[0].ScrollHeight)
	}
	for _, side := range splitWords(edge) {
		holds := map[string]bool{
			"top":    n.Box.Y < page.Y+v.Viewport.Height/3 || n.Box.Y >= 0 && n.Box.Y < v.Viewport.Height/3,
			"bottom": n.Box.bottom() > page.bottom()-v.Viewport.Height/2,
			"left":   n.Box.X < page.Width/2,
			"right":  n.Box.right() > page.Width/2,
		}
		if !holds[side.key] {
			return false
		}
	}
	return true
}
