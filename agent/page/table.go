package page

import (
	"slices"
	"sync"

	"testhand/shared/action"
)

func (n *Node) isRow() bool   { return n.Role == "row" || n.gridRole == "row" }
func (n *Node) isTable() bool { return n.Role == "table" }

// cells lists a row's own cells.
func (n *Node) cells() []*Node {
	return n.All(func(inner *Node) bool { return inner.isCell() && inner.Parent.Closest((*Node).isRow) == n })
}

func (n *Node) isHeaderRow() bool {
	if n.Parent.Tag == "thead" {
		return true
	}
	if n.gridRole != "" {
		return n.any(func(inner *Node) bool { return inner.gridRole == "columnheader" })
	}
	var heads, band bool
	for inner := range n.Elements() {
		if inner.hasRole("cell", "rowheader") && inner.hasText() {
			return false
		}
		heads, band = heads || inner.Role == "columnheader", band || inner.Span > 1
	}
	if table := n.Closest((*Node).isTable); heads && !band && table != nil && len(filter(n.cells(), (*Node).hasText)) == 1 {
		// Under the table's own head, a row that has only a heading for text is an entry with a name.
		return !slices.ContainsFunc(table.Children, func(part *Node) bool { return part.Tag == "thead" })
	}
	return heads
}

// rows lists a table's rows of data.
func (n *Node) rows() []*Node {
	return n.All(func(row *Node) bool {
		return row.isRow() && seen(row) && row.Closest((*Node).isTable) == n && row.Parent.Tag != "tfoot" &&
			row.hasText() && !row.isHeaderRow()
	})
}

// IsColumnHeading tells the heading of a column from that of a row, which HTML writes alike.
func (n *Node) IsColumnHeading() bool {
	if !n.isCell() {
		return false
	}
	row := n.Closest((*Node).isRow)
	return row != nil && row.isHeaderRow()
}

// cellUnder returns the cell of a row that stands in a heading's column, or nil.
// It goes by place on the screen, which holds for spanned cells and for grids that are not tables.
func (n *Node) cellUnder(heading *Node) *Node {
	cells, headings := n.cells(), heading.Closest((*Node).isRow).cells()
	if i := slices.Index(headings, heading); len(cells) == len(headings) && i >= 0 {
		return cells[i]
	}
	for _, cell := range cells {
		if x := heading.Box.centreX(); cell.Box.X <= x && x < cell.Box.right() && cell.Span <= max(heading.Span, 1) {
			return cell
		}
	}
	return nil
}

// columnOf lists the cells under a heading.
func columnOf(heading *Node) []*Node {
	table := heading.Closest((*Node).isTable)
	if table == nil {
		return nil
	}
	if body := table.bodyApart(); body != nil {
		table = body
	}
	return each(table.rows(), func(row *Node) *Node { return row.cellUnder(heading) })
}

// bodyApart returns the table with the rows, where this one is only a head that stays in place while they scroll.
func (n *Node) bodyApart() *Node {
	if !n.isTable() || len(n.rows()) > 0 {
		return nil
	}
	body := n.nextText().Closest((*Node).isTable)
	if body == nil || body.Holds(n) || body.Box.Y > n.Box.bottom()+edgeSlack || max(body.Box.X-n.Box.X, n.Box.X-body.Box.X) > edgeSlack ||
		!n.any((*Node).IsColumnHeading) || body.any(func(inner *Node) bool { return inner.IsColumnHeading() && inner.hasText() }) {
		return nil
	}
	return body
}

// entryOf returns the row, list entry or card that a node is part of, or nil.
func entryOf(n *Node) *Node {
	if entry := n.Closest(func(above *Node) bool { return above.isRow() || above.hasRole("listitem", "option", "treeitem") }); entry != nil {
		return entry
	}
	// A card holds more than the text that names it.
	saysMore := func(above *Node) bool { return above.to-above.from > n.to-n.from+2 }
	card := n.Closest(func(above *Node) bool {
		return above.hinted("item", "row", "card", "result", "entry", "tile") && above.Is(Block|Spaced) || above.Role == "article" ||
			above.isRepeated() && (saysMore(above) || above.any((*Node).IsControl))
	})
	if card == nil && n.Parent != nil && n.Parent.hinted("list", "results") {
		return n
	}
	if card != nil && !saysMore(card) && card.isPartOfStrip() {
		return card.Parent
	}
	return card
}

// isPartOfStrip reports whether the node stands in one line with things of another make, as a row's subject does with its buttons.
func (n *Node) isPartOfStrip() bool {
	otherMake := false
	for _, part := range n.Parent.Children {
		if part.Tag == "" || !seen(part) {
			continue
		}
		if !part.Box.sharesLine(n.Box) || part.lineCount() > 2 {
			return false
		}
		otherMake = otherMake || part.Tag != n.Tag
	}
	return otherMake
}

// inAsideTable reports whether the node is in a table at the side of a page that has no other, as a cart's often is.
func (n *Node) inAsideTable() bool {
	table := n.Closest((*Node).isTable)
	return table != nil && table.Closest(func(above *Node) bool { return above.Role == "complementary" }) != nil &&
		table.any((*Node).IsColumnHeading) && !n.snapshot.Root.any(func(other *Node) bool { return other != table && other.isTable() && other.present() })
}

// tableRowTest returns a test for entries that a tester could call a table's rows. Beside a real table, no card is one.
func (s *Snapshot) tableRowTest() func(entry *Node) bool {
	hasTable := sync.OnceValue(func() bool { return s.Root.any(func(n *Node) bool { return n.isTable() && !n.isFactSheet() }) })
	return func(entry *Node) bool { return entry.isRow() || !hasTable() && !entry.any((*Node).isHeading) }
}

func (n *Node) isList() bool {
	if n.hasRole("list", "table", "listbox", "tree") || n.isListBox() {
		return true
	}
	return n.Hint != "" && n.hinted("list", "results", "grid", "items") && !n.IsControl() && !n.isHeading() && n.Closest((*Node).isDrawing) == nil
}

// isListBox reports whether the node is a select that shows its options without being opened.
func (n *Node) isListBox() bool {
	return n.Tag == "select" && (len(n.Children) > 0 || n.Type == "select-multiple" && len(n.Options) == 0)
}

// entries lists what a list or table holds.
func (n *Node) entries() []*Node {
	if body := n.bodyApart(); body != nil {
		return body.entries()
	}
	if n.isTable() {
		rows := n.rows()
		// One wide cell says that there is nothing.
		if len(rows) == 1 && len(rows[0].cells()) == 1 && rows[0].cells()[0].Span > 1 {
			return nil
		}
		return rows
	}
	if n.hasRole("list", "listbox", "tree") || n.isListBox() {
		return outermost(n.All(func(inner *Node) bool {
			return inner != n && inner.hasRole("listitem", "option", "treeitem") && inner.hasText()
		}))
	}
	if inner := outermost(n.All(func(inner *Node) bool { return inner != n && inner.hasRole("list", "table", "listbox") })); len(inner) == 1 && !n.isStack() {
		return inner[0].entries()
	}
	return filter(n.childElements(), func(child *Node) bool {
		return child.hasText() && (child.isRepeated() || child.Role == "article" || child.hinted("item", "card", "row", "result"))
	})
}

// Virtual lists the scrolling parts of the page that draw only some of what they hold.
func (s *Snapshot) Virtual() []*Node {
	return s.Root.All(func(n *Node) bool {
		if n.ScrollHeight == 0 || n.Is(Unseen) {
			return false
		}
		top, bottom, pieces := n.drawnRange()
		return pieces >= 8 && n.ScrollHeight > 2*n.window() && bottom-top >= n.window()/2 && 2*(bottom-top) < n.ScrollHeight &&
			n.any(func(inner *Node) bool {
				return inner.hasText() && (inner.isRow() || inner.isRepeated()) && inner.Tag != "g"
			}) &&
			!n.any(func(inner *Node) bool { return inner.Tag == "svg" && inner.hasText() })
	})
}

// window is the height through which a scrolling node is seen.
func (n *Node) window() int {
	if n.Tag == "html" {
		return n.snapshot.Viewport.Height
	}
	return n.Box.Height
}

// drawnRange returns from where to where, in the viewport, a scrolling node has text.
func (n *Node) drawnRange() (top, bottom, pieces int) {
	for _, piece := range n.snapshot.nodes[n.index:n.end] {
		if piece.Tag != "" || piece.Is(Unseen) || !piece.hasText() {
			continue
		}
		if pieces++; pieces == 1 {
			top, bottom = piece.Box.Y, piece.Box.bottom()
		}
		top, bottom = min(top, piece.Box.Y), max(bottom, piece.Box.bottom())
	}
	return top, bottom, pieces
}

// NextScrollTop returns where to scroll a virtual list so that it draws on from its last drawn row.
// It reports false at the list's end.
func (n *Node) NextScrollTop() (int, bool) {
	if n.ScrollTop+n.window() >= n.ScrollHeight-1 {
		return 0, false
	}
	origin := n.Box.Y
	if n.Tag == "html" {
		origin = 0
	}
	_, bottom, _ := n.drawnRange()
	return n.ScrollTop + min(max(bottom-origin-20, n.window()/2), 8*n.window()), true
}

// isStack reports whether all that the node holds is several blocks made alike, as an accordion's panels are.
func (n *Node) isStack() bool {
	blocks := filter(n.Children, (*Node).hasText)
	return n.Role == "" && len(blocks) > 1 && !slices.ContainsFunc(blocks, func(block *Node) bool {
		return block.Hint == "" || !block.Is(Block) || block.Tag == "p" || block.isHeading() || !block.resembles(blocks[0])
	})
}

// downTheScreen sorts rows, or a column's cells, as they are drawn: a grid that reuses its rows has them in any order.
func downTheScreen(nodes []*Node) []*Node {
	if slices.ContainsFunc(nodes, func(n *Node) bool { return !n.isRow() && !n.isCell() }) {
		return nodes
	}
	return slices.SortedStableFunc(slices.Values(nodes), func(a, b *Node) int { return a.Box.Y - b.Box.Y })
}

// column lists the cells under the headings of that name.
func (v View) column(name string) []*Node {
	cells, _ := v.scopes(action.Target{Kind: action.Column, Name: name})
	return cells
}

// isFactSheet reports whether a table only pairs labels with values, and so lists nothing.
func (n *Node) isFactSheet() bool {
	if !n.isTable() || n.any((*Node).IsColumnHeading) {
		return false
	}
	rows := n.rows()
	return len(rows) > 0 && !slices.ContainsFunc(rows, func(row *Node) bool {
		cells := row.cells()
		return len(cells) != 2 || cells[0].Tag != "th"
	})
}
