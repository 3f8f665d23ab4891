// Package page is a snapshot of what a browser shows. It finds targets and evaluates checks, and does no I/O.
package page

import (
	"iter"
	"slices"
	"sort"
	"strings"
)

// Ref identifies an element for as long as its document lives.
type Ref struct{ Document, Element int }

// Flags are an element's yes-or-no facts.
type Flags uint32

// The flags, in the order of the page script's.
const (
	Block    Flags = 1 << iota // starts a line
	Spaced                     // stands apart from the text beside it
	Unseen                     // transparent, clipped away or out of reach
	Pointer                    // looks clickable
	Floating                   // fixed over the page
	Large                      // its text is of a heading's size
	Disabled
	ReadOnly
	Checked
	Selected
	Expanded
	Collapsed
	Focused
	Editable
	Secret // is or was a password field
	Busy
	Modal
	Fresh // its text was written just now
	Required
	Invalid // a field that is marked so, or a picture that did not load
	Keyed   // reacts to single keys
	Mixed   // neither ticked nor clear
	Inert   // takes no clicks, though it does not say that it is disabled
	Struck  // a line runs through its text
	Red     // its own text is red
	Bold
)

// Box is a rectangle in the top frame's viewport.
type Box struct{ X, Y, Width, Height int }

func (b Box) right() int   { return b.X + b.Width }
func (b Box) bottom() int  { return b.Y + b.Height }
func (b Box) centreX() int { return b.X + b.Width/2 }
func (b Box) centreY() int { return b.Y + b.Height/2 }

// Contains reports whether a point is in the box.
func (b Box) Contains(x, y int) bool { return b.X <= x && x < b.right() && b.Y <= y && y < b.bottom() }

// gapTo is the room between two boxes on a line.
func (b Box) gapTo(other Box) int { return max(b.X-other.right(), other.X-b.right()) }

func (b Box) sharesLine(other Box) bool {
	return min(b.bottom(), other.bottom())-max(b.Y, other.Y) > min(b.Height, other.Height)/2
}

// Facts are what few elements have to say.
type Facts struct {
	Role string `json:"role"`
	Type string `json:"type"`
	// Label has a line for each label.
	Label       string   `json:"label"`
	Title       string   `json:"title"`
	Placeholder string   `json:"placeholder"`
	Value       string   `json:"value"`
	Href        string   `json:"href"`
	Options     []string `json:"options"`
	// Complaint is the browser's own validation message.
	Complaint    string `json:"complaint"`
	Span         int    `json:"span"`
	Level        int    `json:"level"`
	RowCount     int    `json:"rowCount"`
	ScrollTop    int    `json:"scrollTop"`
	ScrollHeight int    `json:"scrollHeight"`
}

// Node is an element, or a piece of text if it has no Tag.
type Node struct {
	*Facts
	Ref   Ref
	Tag   string
	Role  string
	Flags Flags
	Box   Box
	// Hint holds the id, classes and other names that the page's makers gave it.
	Hint     string
	Parent   *Node
	Children []*Node

	data       string
	snapshot   *Snapshot
	index, end int // its subtree is snapshot.nodes[index:end]
	from, to   int // its visible text is snapshot.text[from:to]
	hintWords  [][]string
	gridRole   string         // its part in a table that is only drawn as one
	referring  map[*Node]bool // a table's referringCells, once asked for
}

// Is reports whether the node has any of the flags.
func (n *Node) Is(flags Flags) bool { return n.Flags&flags != 0 }

// Text is the node's visible text on one line.
func (n *Node) Text() string { return oneLine(n.snapshot.text[n.from:n.to]) }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (n *Node) hasText() bool { return strings.TrimSpace(n.snapshot.text[n.from:n.to]) != "" }

// Holds reports whether other is this node or lies inside it.
func (n *Node) Holds(other *Node) bool {
	return other != nil && other.snapshot == n.snapshot && n.index <= other.index && other.index < n.end
}

// Elements yields the node and the elements inside it, in document order.
func (n *Node) Elements() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, node := range n.snapshot.nodes[n.index:n.end] {
			if node.Tag != "" && !yield(node) {
				return
			}
		}
	}
}

// All lists the elements in the node, itself included, that pass the test.
func (n *Node) All(test func(*Node) bool) []*Node {
	var found []*Node
	for node := range n.Elements() {
		if test(node) {
			found = append(found, node)
		}
	}
	return found
}

func (n *Node) any(test func(*Node) bool) bool {
	for node := range n.Elements() {
		if test(node) {
			return true
		}
	}
	return false
}

// Closest returns the node or its nearest ancestor that passes the test, or nil.
func (n *Node) Closest(test func(*Node) bool) *Node {
	for n != nil && !test(n) {
		n = n.Parent
	}
	return n
}

func (n *Node) childElements() []*Node {
	return filter(n.Children, func(child *Node) bool { return child.Tag != "" })
}

// Unusable reports whether the node, or the control that it is part of, is disabled.
func (n *Node) Unusable() bool {
	return n.Closest(func(above *Node) bool {
		return above.Is(Disabled) && above.Tag != "fieldset" || above == n && above.IsControl() && above.hasClass("disabled")
	}) != nil
}

func commonAncestor(a, b *Node) *Node {
	return a.Closest(func(above *Node) bool { return above.Holds(b) })
}

// branch returns the child of n that holds inner, or nil if n is inner.
func (n *Node) branch(inner *Node) *Node {
	return inner.Closest(func(above *Node) bool { return above.Parent == n })
}

func filter(nodes []*Node, test func(*Node) bool) []*Node {
	var kept []*Node
	for _, node := range nodes {
		if test(node) {
			kept = append(kept, node)
		}
	}
	return kept
}

// prefer keeps the nodes that pass the test, unless none does.
func prefer(nodes []*Node, test func(*Node) bool) []*Node {
	if kept := filter(nodes, test); len(kept) > 0 {
		return kept
	}
	return nodes
}

// inOrder sorts nodes as the document does, and drops repeats and nils.
func inOrder(nodes []*Node) []*Node {
	nodes = filter(nodes, func(n *Node) bool { return n != nil })
	slices.SortFunc(nodes, func(a, b *Node) int { return a.index - b.index })
	return slices.Compact(nodes)
}

// stretch returns those of some nodes, in the document's order, that stand from one index up to another.
func stretch(nodes []*Node, start, end int) []*Node {
	at := func(index int) int {
		return sort.Search(len(nodes), func(i int) bool { return nodes[i].index >= index })
	}
	return nodes[at(start):at(max(start, end))]
}

// texts lists the pieces of visible text in the node.
func (n *Node) texts() []*Node {
	return filter(stretch(n.snapshot.pieces, n.index, n.end), (*Node).hasText)
}

// firstText returns the first piece of visible text in the node, or nil.
func (n *Node) firstText() *Node { return firstWithText(stretch(n.snapshot.pieces, n.index, n.end)) }

// nextText returns the first piece of visible text after the node, or nil.
func (n *Node) nextText() *Node {
	return firstWithText(stretch(n.snapshot.pieces, n.end, len(n.snapshot.nodes)))
}

func firstWithText(pieces []*Node) *Node {
	if at := slices.IndexFunc(pieces, (*Node).hasText); at >= 0 {
		return pieces[at]
	}
	return nil
}

// shownFields lists the visible fields in the node.
func (n *Node) shownFields() []*Node { return stretch(n.snapshot.shownFields, n.index, n.end) }

func innermost(nodes []*Node) []*Node {
	nodes = inOrder(nodes)
	var kept []*Node
	for i, node := range nodes {
		if i+1 == len(nodes) || !node.Holds(nodes[i+1]) {
			kept = append(kept, node)
		}
	}
	return kept
}

func outermost(nodes []*Node) []*Node {
	var kept []*Node
	for _, node := range inOrder(nodes) {
		if len(kept) == 0 || !kept[len(kept)-1].Holds(node) {
			kept = append(kept, node)
		}
	}
	return kept
}

func each(nodes []*Node, to func(*Node) *Node) []*Node {
	mapped := make([]*Node, len(nodes))
	for i, node := range nodes {
		mapped[i] = to(node)
	}
	return inOrder(mapped)
}

func anyHolds(scopes []*Node, n *Node) bool {
	return slices.ContainsFunc(scopes, func(scope *Node) bool { return scope.Holds(n) })
}

func seen(n *Node) bool { return !n.Is(Unseen) }
