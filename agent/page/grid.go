package page

import (
	"slices"
	"strings"
)

// edgeSlack is how many pixels a cell's sides may be off those of its heading.
const edgeSlack = 8

// markGrids gives their roles to tables that are only drawn as such: a strip of captions, and under it strips whose parts line up with them.
func (s *Snapshot) markGrids() {
	for i := 0; i < len(s.nodes); i++ {
		n := s.nodes[i]
		if n.hasRole("table", "row") || n.Tag == "svg" {
			i = n.end - 1
		} else if g := gridUnder(n); g != nil {
			if g.isHeaded() {
				g.mark()
			}
			i = g.rows[len(g.rows)-1].end - 1
		}
	}
}

// isDrawnTable reports whether the node is a table by markGrids. It may hold a title or a toolbar besides.
func (n *Node) isDrawnTable() bool { return n.isTable() && n.Tag != "table" && n.Facts.Role == "" }

type grid struct {
	table, head *Node
	headings    []*Node
	rows, cells []*Node
}

// gridUnder returns what lines up under a strip of captions, or nil.
func gridUnder(strip *Node) *grid {
	if strip.Tag == "" || strip.Box.Height > 90 || strip.Box.Width < 200 || strip.to-strip.from > 600 || len(strip.Children) < 2 || !seen(strip) || !strip.hasText() {
		return nil
	}
	next := strip.nextText()
	if next == nil || next.Box.sharesLine(strip.Box) {
		return nil
	}
	g := &grid{head: strip, headings: strip.columns(), table: commonAncestor(strip, next)}
	if len(g.headings) < 2 || slices.ContainsFunc(g.headings, func(n *Node) bool { return !n.isCaption() }) || next.Closest(g.linesUp) == nil {
		return nil
	}
	var line []*Node
	for i := strip.end; i < g.table.end; i++ {
		if n := strip.snapshot.nodes[i]; g.linesUp(n) {
			if len(line) > 0 && n.Box.X <= line[len(line)-1].Box.X {
				if !g.addRow(line) && len(g.rows) == 0 {
					return nil
				}
				line = nil
			}
			line, i = append(line, n), n.end-1
		}
	}
	if g.addRow(line); len(g.rows) == 0 {
		return nil
	}
	return g
}

// columns splits a strip into the parts with text that stand side by side in it.
func (n *Node) columns() []*Node {
	parts := filter(n.Children, (*Node).hasText)
	var columns []*Node
	for i, part := range parts {
		if part.Tag == "" || len(parts) > 1 && !part.Is(Block|Spaced) || i > 0 && part.Box.X < parts[i-1].Box.right()-edgeSlack {
			return []*Node{n}
		}
		columns = append(columns, part.columns()...)
	}
	if len(columns) < 2 {
		return []*Node{n}
	}
	return columns
}

// isCaption reports whether the node could head a column. A sum may stand under its words.
func (n *Node) isCaption() bool {
	first := n.lines()[0]
	return n.lineCount() <= 2 && len(first) <= 40 && !strings.ContainsAny(first, "0123456789") && !strings.HasSuffix(first, ":") &&
		!n.any(func(inner *Node) bool { return inner.Role == "heading" || inner.Is(Large) }) && !slices.ContainsFunc(n.shownFields(), (*Node).TakesText)
}

func (g *grid) linesUp(n *Node) bool {
	near := func(a, b int) bool { return max(a-b, b-a) <= edgeSlack }
	return n.Tag != "" && n.Is(Block|Spaced) && slices.ContainsFunc(g.headings, func(heading *Node) bool {
		return near(n.Box.X, heading.Box.X) && near(n.Box.right(), heading.Box.right())
	})
}

// addRow takes the cells of one line for a row, if they fill most columns and one element holds just that line.
func (g *grid) addRow(cells []*Node) bool {
	if len(cells) < 2 || 2*len(cells) <= len(g.headings) {
		return false
	}
	row := commonAncestor(cells[0], cells[len(cells)-1])
	// The columns of a page's layout line up too, but hold more than a row does.
	if row.Box.Height > 200 || row.any(func(n *Node) bool { return n.hasRole("table", "form") || n.Role == "heading" && n.level() <= 3 }) {
		return false
	}
	if row.Holds(g.head) || len(g.rows) > 0 && row.Holds(g.rows[len(g.rows)-1]) || !row.hasText() {
		return false
	}
	g.rows, g.cells = append(g.rows, row), append(g.cells, cells...)
	return true
}

// isHeaded reports whether the first strip is made otherwise than the rest, and so is no entry like them.
func (g *grid) isHeaded() bool {
	first := g.rows[0]
	styledAsHead := func(n *Node) bool {
		return n.Closest(func(above *Node) bool {
			return above == g.table || above.mentions("head", "header", "headers", "heading", "headings", "thead", "bold", "semibold", "uppercase")
		}) != g.table
	}
	if styledAsHead(g.head) && !styledAsHead(first) {
		return true
	}
	depth := func(n *Node) (depth int) {
		for ; n != g.table; n = n.Parent {
			depth++
		}
		return depth
	}
	// An entry that is unread or selected has the classes of the others, and more.
	unlike := func(row *Node) bool {
		return depth(row) != depth(g.head) ||
			slices.ContainsFunc(strings.Fields(row.Hint), func(name string) bool {
				return strings.Contains(g.rows[len(g.rows)-1].Hint, name) && strings.Contains(first.Hint, name) && !strings.Contains(g.head.Hint, name)
			})
	}
	return len(g.headings) >= 3 && len(g.rows) >= 2 && unlike(first) && unlike(g.rows[1])
}

func (g *grid) mark() {
	hasOwnRole := func(n *Node) bool { return n.Role != "" && !n.hasRole("list", "listitem", "banner", "region") }
	if hasOwnRole(g.table) || hasOwnRole(g.head) || g.table.Tag == "body" || g.head.Closest(func(n *Node) bool { return n.Role == "navigation" }) != nil {
		return
	}
	g.table.Role = "table"
	for role, nodes := range map[string][]*Node{"row": append(g.rows, g.head), "columnheader": g.headings, "cell": g.cells} {
		for _, n := range nodes {
			// A row that is a link, or a heading that is a button, has to stay one.
			if !hasOwnRole(n) {
				n.Role = role
			}
			n.gridRole = role
		}
	}
}

// withoutTrimmings replaces each drawn table by its rows.
func withoutTrimmings(tables []*Node) (parts []*Node) {
	for _, table := range tables {
		if table.isDrawnTable() {
			parts = append(parts, table.All((*Node).isRow)...)
		} else {
			parts = append(parts, table)
		}
	}
	return parts
}
