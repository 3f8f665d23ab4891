package page

import "slices"

func (v View) headings(name string) []*Node {
	text := v.labelled(name)
	marked := each(text, func(n *Node) *Node { return n.Closest((*Node).isHeading) })
	marked = inOrder(append(marked, named(v.Root.All(func(n *Node) bool { return n.isHeading() && n.hasText() }), name)...))
	if len(marked) > 0 {
		return marked
	}
	return filter(text, func(n *Node) bool {
		return n.Closest(func(above *Node) bool { return above.looksLikeHeading() || above.IsColumnHeading() }) != nil &&
			n.Closest(func(above *Node) bool { return above.isPressable() && above.InChrome() }) == nil
	})
}

// pageHeadings lists the headings that say what page this is: the highest ones outside the site's frame.
func (v View) pageHeadings() []*Node {
	headings := v.Root.All(func(n *Node) bool { return n.Role == "heading" && n.hasText() })
	if own := filter(headings, func(n *Node) bool { return !n.InChrome() }); len(own) > 0 {
		highest := least(own, (*Node).level, 0)
		// The highest may be the site's name at the top of a menu, with the page's own beside it, and as large.
		first := highest[0].Box
		beside := filter(own, func(n *Node) bool {
			return n.level() > highest[0].level() && n.Box.sharesLine(first) && n.Box.X >= first.right() && n.Box.Height >= first.Height && 4*first.Width < v.Viewport.Width
		})
		return slices.Concat(v.titleAbove(own[0], highest[0]), beside, highest)
	}
	if len(headings) > 0 {
		return least(headings, (*Node).level, 0)
	}
	return innermost(v.Root.All(func(n *Node) bool {
		return n.looksLikeHeading() && n.Closest(func(above *Node) bool { return above.IsControl() || above.isRow() }) == nil
	}))
}

// titleAbove finds a page's title that is only large text, where the headings under it are those of its sections.
func (v View) titleAbove(first, highest *Node) []*Node {
	if highest.level() == 1 {
		return nil
	}
	titles := filter(v.nodes[:first.index], func(n *Node) bool {
		return n.Is(Large) && n.looksLikeHeading() && n.Box.Height > highest.Box.Height && !n.InChrome() && n.Closest((*Node).IsControl) == nil
	})
	return titles[max(0, len(titles)-1):]
}

func (n *Node) level() int {
	if len(n.Tag) == 2 && n.Tag[0] == 'h' && isDigit(n.Tag[1]) {
		return int(n.Tag[1] - '0')
	}
	if n.Level > 0 {
		return n.Level
	}
	return 7
}
