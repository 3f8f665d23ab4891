package page

import (
	"slices"
	"strings"

	"testhand/shared/action"
)

// isToggle reports whether the node opens and closes something.
func (n *Node) isToggle() bool { return n.Is(Expanded|Collapsed) && n.IsControl() && !n.IsField() }

// Toggle returns what says whether the node, or the panel that it is, is open. It may return nil.
func (n *Node) Toggle() *Node {
	says := func(m *Node) bool { return m.Is(Expanded | Collapsed) }
	if own := n.All(func(m *Node) bool { return says(m) && m.hasText() }); len(own) > 0 && !n.IsControl() && strings.HasPrefix(n.Text(), own[0].Text()) {
		return own[0]
	}
	return n.Closest(says)
}

// MayUnfold reports whether the node is part of a control that could open something in place, as a link to a page does not.
func (n *Node) MayUnfold() bool {
	control := n.Closest((*Node).IsControl)
	return control != nil && !control.IsField() && control.Type != "submit" && (control.Href == "" || strings.Contains(control.Href, "#"))
}

// usedPanel returns the panel that the case last opened, or nothing.
func (v View) usedPanel() []*Node {
	toggle := v.Node(v.LastUsed).Closest((*Node).isToggle)
	if toggle == nil || !toggle.Is(Expanded) {
		return nil
	}
	// What it opened may be elsewhere, as a drawer is.
	panel, first := sectionOf(toggle), toggle.nextText()
	if !anyHolds(panel, first) || first.Box.Y < toggle.Box.centreY() || first.Box.Y > toggle.Box.bottom()+80 {
		return nil
	}
	if v.Before != nil && v.Before.Node(toggle.Ref) != nil && v.Before.Node(toggle.Ref).Is(Collapsed) && !v.isNew(first.Parent) {
		return nil
	}
	return panel
}

// closedPart returns the large part of the earlier page that went away with the control that the step used, or nil.
func (v View) closedPart() (part *Node) {
	if v.Before == nil {
		return nil
	}
	for old := v.Before.Node(v.LastUsed); old != nil; old = old.Parent {
		if now := v.Node(old.Ref); now != nil && now.present() {
			break
		}
		if 10*old.Box.Width*old.Box.Height >= v.Viewport.Width*v.Viewport.Height {
			part = old
		}
	}
	return part
}

// anyOfSeveral are the nouns of which a page has many, so that "the panel" has to be the one in use.
var anyOfSeveral = []string{"panel", "pane", "card", "tile", "section", "block", "widget"}

// unnamedRegionTiers finds "the sidebar": by its role, by what its makers call it, or by where it stands.
func (v View) unnamedRegionTiers(t action.Target) []tier {
	byRole := func() []*Node {
		return v.Root.All(func(n *Node) bool { return n.hasRole(nounRoles[t.Noun]...) && n.present() })
	}
	byHint := func() []*Node { return v.byHint(t) }
	switch {
	case t.Edge == "left" || t.Edge == "right":
		// A bar across the page reaches both sides, and is at neither.
		atSide := func(nodes []*Node) []*Node {
			return filter(nodes, func(n *Node) bool { return !n.isWide() && v.onEdge(n, t.Edge) })
		}
		return []tier{
			func() []*Node { return atSide(inOrder(append(byRole(), byHint()...))) },
			func() []*Node { return atSide(v.sidebars(t.Noun)) },
		}
	case t.Noun == "sidebar":
		return []tier{byRole, byHint, func() []*Node { return v.sidebars(t.Noun) }}
	case t.Noun == "bar" && t.Edge == "top":
		return []tier{v.topBars, byHint}
	case t.Noun == "header":
		return []tier{byRole, byHint, v.topBars}
	case t.Noun == "menu":
		return []tier{v.openMenus, byRole, byHint}
	case slices.Contains(anyOfSeveral, t.Noun) && t.Nth == 0 && t.Edge == "" && len(t.Where) == 0:
		return []tier{v.usedPanel, func() []*Node {
			parts := byHint()
			if closed := v.closedPart(); closed != nil {
				// That was the panel in use, and one that stood beside it all along does not take its place.
				parts = filter(parts, func(n *Node) bool {
					old := v.Before.Node(n.Ref)
					return old == nil || !old.present() || old.Holds(closed)
				})
			}
			parts = prefer(parts, func(n *Node) bool { return n.Holds(v.Node(v.LastUsed)) || v.Acted && v.isNew(n) })
			if len(parts) > 1 {
				return nil
			}
			return parts
		}}
	}
	return []tier{byRole, byHint}
}

// sidebars finds the narrow columns of links that stand against a side of the screen.
func (v View) sidebars(noun string) []*Node {
	if !slices.Contains([]string{"sidebar", "menu", "navigation", "navbar", "bar", "panel", "pane"}, noun) {
		return nil
	}
	screen := v.Viewport
	return outermost(v.Root.All(func(n *Node) bool {
		atSide := 10*n.Box.X <= screen.Width || 10*n.Box.right() >= 9*screen.Width
		return atSide && n.Is(Block) && seen(n) && 3*n.Box.Width <= screen.Width && n.Box.Height > n.Box.Width && 3*n.Box.Y < screen.Height &&
			!n.isDialog() && len(n.All(func(inner *Node) bool { return seen(inner) && inner.isPressable() })) >= 3
	}))
}

// topBars finds the strip of controls across the top of the page.
func (v View) topBars() []*Node {
	return outermost(v.Root.All(func(n *Node) bool {
		return n.Box.Y <= edgeSlack && n.Box.Height <= 120 && 3*n.Box.Width >= 2*v.Viewport.Width && n.Is(Block) && seen(n) &&
			(n.Box.Y >= -edgeSlack || n.isChrome()) && n.Tag != "html" && n.Tag != "body" && n.any((*Node).isPressable)
	}))
}

// openMenus finds the menus and lists of choices that have been opened, unlike those that are always there.
func (v View) openMenus() []*Node {
	return outermost(v.Root.All(func(n *Node) bool {
		if !n.hasRole("menu", "listbox") || !n.hasText() || n.InChrome() {
			return false
		}
		cameUp := v.Before != nil && v.Before.Root.Ref == v.Root.Ref && (v.Before.Node(n.Ref) == nil || !v.Before.Node(n.Ref).hasText())
		return cameUp || n.Role == "menu" && n.any(func(inner *Node) bool { return inner.Is(Focused) })
	}))
}

// titles lists what heads a part of that name: a heading, or else what opens and closes the part.
func (v View) titles(t action.Target) []*Node {
	names := []string{t.Name, t.Phrase}
	if !t.Quoted && (t.Kind == action.List || t.Kind == action.Table) {
		names = append(names, t.Name+"s") // The order list stands under "Orders".
	}
	for _, name := range names {
		if headings := v.headings(name); name != "" && len(headings) > 0 {
			return headings
		}
	}
	return each(v.labelled(t.Name), func(n *Node) *Node {
		return n.Closest(func(above *Node) bool { return above.isToggle() && !above.InChrome() && above.Role == "button" })
	})
}

// accordionsIn finds the stacks of panels in a section.
func accordionsIn(section []*Node) (lists []*Node) {
	for _, part := range section {
		lists = append(lists, part.All(func(n *Node) bool { return n.isStack() && n.any((*Node).isToggle) })...)
	}
	return outermost(lists)
}

// titledParts finds the parts of the page that stand under a heading.
func (v View) titledParts(t action.Target, isKind func(*Node) bool) []*Node {
	var parts []*Node
	for _, heading := range v.titles(t) {
		section := sectionOf(heading)
		if t.Kind == action.Region {
			parts = append(parts, section...)
			continue
		}
		var inside []*Node
		for _, part := range section {
			inside = append(inside, part.All(func(n *Node) bool { return n.present() && isKind(n) })...)
		}
		if t.Kind == action.List {
			inside = append(inside, accordionsIn(section)...)
		}
		if around := heading.Closest(isKind); around != nil && (len(inside) == 0 || t.Kind == action.Dialog) {
			inside = []*Node{around}
		}
		parts = append(parts, inside...)
	}
	return outermost(parts)
}

// sectionOf returns a heading and what follows it, up to the next heading of its rank.
func sectionOf(heading *Node) []*Node {
	for head := heading; head.Parent != nil; head = head.Parent {
		siblings := head.Parent.Children
		at := slices.Index(siblings, head)
		section, filled := []*Node{head}, false
		for _, sibling := range siblings[at+1:] {
			if sibling.Tag != "" && sibling.any(func(n *Node) bool {
				return n.hasText() && (n.Role == "heading" && n.level() <= heading.level() && heading.level() < 7 ||
					n.Tag == heading.Tag && n.Hint == heading.Hint && n.looksLikeHeading() ||
					n.isToggle() && heading.isToggle() && n.resembles(heading))
			}) {
				return section
			}
			section = append(section, sibling)
			filled = filled || sibling.Tag != "" && sibling.present() && !sibling.Box.sharesLine(heading.Box) || sibling.Tag == "" && sibling.hasText()
		}
		first := !slices.ContainsFunc(siblings[:at], (*Node).hasText)
		if first && (filled || head.Parent.hasRole("group", "region", "article", "dialog")) {
			return []*Node{head.Parent}
		}
		if filled || !first {
			return section
		}
	}
	return []*Node{heading}
}

// blockAround returns the bar, card or entry that a text is part of.
func blockAround(n *Node) *Node {
	block := n.Closest(func(above *Node) bool { return above.Is(Block) })
	if block.any((*Node).isPressable) && !n.isPressable() {
		return block
	}
	if entry := entryOf(n); entry != nil {
		return entry
	}
	if block.Parent != nil && block.Parent.lineCount() <= 6 && !block.Parent.hasRole("main") && block.Parent.Tag != "body" {
		return block.Parent
	}
	return block
}

// isTitledBox reports whether "the Contents box" is a part of the page. A box need not be one to type in.
func (v View) isTitledBox(t action.Target) bool {
	if t.Noun != "box" || t.Name == "" || !t.Kind.IsField() || len(v.headings(t.Name)) == 0 {
		return false
	}
	_, miss := v.resolve(t)
	return miss != nil
}

// asLane takes "the Done column" for a section, where it is no column of a table but a lane of a board.
func (v View) asLane(t action.Target) action.Target {
	if t.Kind == action.Column && t.Name != "" && (len(v.headings(t.Name)) > 0 || len(v.groups(t.Name)) > 0) {
		if _, miss := v.resolve(t); miss != nil {
			t.Kind = action.Region
		}
	}
	return t
}
