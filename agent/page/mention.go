package page

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var relationHeading = regexp.MustCompile(`(?i)( by|\b(manager|supervisor|parent|reports to|depends on))\W*$`)

// isMention reports whether a text stands in a column that refers to other entries or people, as "Manager" does.
// The row is then not that name's own.
func (n *Node) isMention() bool {
	cell := n.Closest((*Node).isCell)
	table := cell.Closest((*Node).isTable)
	if table == nil || cell.Holds(cell.Closest((*Node).isRow).ownName()) {
		return false
	}
	if table.referring == nil {
		table.referring = table.referringCells()
	}
	return table.referring[cell]
}

// referringCells finds a table's columns that are headed as a relation, or that repeat the name of another row.
func (n *Node) referringCells() map[*Node]bool {
	referring, earlier := map[*Node]bool{}, map[string]*Node{}
	for _, heading := range n.All((*Node).IsColumnHeading) {
		cells, refers := columnOf(heading), relationHeading.MatchString(heading.Text())
		for _, cell := range cells {
			other := earlier[cell.Text()]
			refers = refers || other != nil && other.Parent != cell.Parent
		}
		for _, cell := range cells {
			if referring[cell] = refers; cell.Holds(cell.Closest((*Node).isRow).ownName()) {
				earlier[cell.Text()] = cell
			}
		}
	}
	return referring
}

// ownName returns an entry's first piece of text that has letters, or nil.
func (n *Node) ownName() *Node {
	if n == nil {
		return nil
	}
	pieces := stretch(n.snapshot.pieces, n.index, n.end)
	if at := slices.IndexFunc(pieces, func(p *Node) bool { return strings.IndexFunc(p.data, unicode.IsLetter) >= 0 }); at >= 0 {
		return pieces[at]
	}
	return nil
}

func withoutMentions(nodes []*Node) []*Node {
	return filter(nodes, func(n *Node) bool { return !n.isMention() })
}
