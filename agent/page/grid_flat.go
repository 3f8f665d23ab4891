package page

import (
	"slices"
	"strings"
)

// groupFlatGrid gives rows to a table that is one CSS grid of cells. Its first line has to be made otherwise than all the rest.
func (n *Node) groupFlatGrid() {
	if n.Role != "" || len(n.Children) < 6 || !n.Is(Block) {
		return
	}
	cells := n.childElements()
	width := slices.IndexFunc(cells, func(cell *Node) bool { return cell != cells[0] && cell.Box.X <= cells[0].Box.X })
	if width < 3 || len(cells)%width != 0 || cells[0].Box.Height > 60 ||
		slices.ContainsFunc(n.Children, func(child *Node) bool { return strings.TrimSpace(child.data) != "" }) {
		return
	}
	for i, cell := range cells {
		likeHeading := slices.ContainsFunc(cells[:width], func(head *Node) bool { return cell.Tag == head.Tag && cell.Hint == head.Hint })
		if !cell.Is(Block) || cell.Box.X != cells[i%width].Box.X || i >= width && likeHeading || i < width && (cell.IsField() || cell.Tag == "label") {
			return
		}
	}
	var rows []*Node
	role := "columnheader"
	for line := range slices.Chunk(cells, width) {
		var wrapped []*Node
		for _, cell := range line {
			wrapped = append(wrapped, wrap(role, cell))
		}
		rows, role = append(rows, wrap("row", wrapped...)), "cell"
	}
	table := wrap("table", rows...)
	table.Parent, n.Children = n, []*Node{table}
}

// wrap puts an element around others. The page has none there, so input meant for it goes to the first of them.
func wrap(role string, parts ...*Node) *Node {
	first, last := parts[0].Box, parts[len(parts)-1].Box
	n := &Node{Facts: &Facts{Role: role}, Ref: parts[0].Ref, Tag: "div", Role: role, Flags: Block, Children: parts}
	n.Box = Box{first.X, first.Y, last.right() - first.X, last.bottom() - first.Y}
	if !slices.ContainsFunc(parts, seen) {
		n.Flags |= Unseen
	}
	for _, part := range parts {
		part.Parent = n
	}
	return n
}
