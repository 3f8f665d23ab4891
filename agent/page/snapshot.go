package page

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// Snapshot is a page at one moment, with its frames and shadow trees in place.
type Snapshot struct {
	URL, Title string
	// Status is the HTTP status of the top document.
	Status   int
	Viewport Box
	// Gaps names the parts that could not be read.
	Gaps []string
	// ServerError names a request for data, made since the last input, on which the app's server broke.
	ServerError string
	// Native says that this is a dialog of the browser's own, which hides the page.
	Native bool
	// Popup says that another tab opened this one.
	Popup bool
	Root  *Node

	nodes       []*Node
	text        string
	pieces      []*Node // the visible text nodes
	shownFields []*Node
	words       []word
	refs        map[Ref]*Node
}

// Parse reads the lines that the page script writes for one document, and returns its root.
func Parse(document int, lines string) (*Node, error) {
	none := &Facts{}
	root := &Node{Facts: none, Tag: "#document", Flags: Block, Ref: Ref{Document: document}}
	open := []*Node{root}
	nodes := make([]Node, strings.Count(lines, "\n")+1)
	for line := range strings.Lines(lines) {
		node := &nodes[0]
		nodes = nodes[1:]
		node.Facts, node.Ref.Document = none, document
		level, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		depth, err := strconv.Atoi(level)
		if err != nil || depth < 0 || depth >= len(open) {
			return nil, fmt.Errorf("a snapshot line has the depth %q", level)
		}
		node.Parent, open = open[depth], open[:depth+1]
		node.Parent.Children = append(node.Parent.Children, node)
		if text, more, hidden := strings.Cut(rest, "\t"); more == "" {
			node.data = strings.ReplaceAll(text, "\r", "\n")
			if hidden {
				node.Flags = Unseen
			}
			continue
		}
		if err := node.parseElement(rest); err != nil {
			return nil, fmt.Errorf("reading a snapshot line: %w", err)
		}
		open = append(open, node)
	}
	return root, nil
}

func (n *Node) parseElement(line string) (err error) {
	next := func() (field string) {
		field, line, _ = strings.Cut(line, "\t")
		return field
	}
	number := func() int {
		value, bad := strconv.Atoi(next())
		if bad != nil {
			err = bad
		}
		return value
	}
	n.Ref.Element, n.Tag, n.Flags = number(), next(), Flags(number())
	n.Box = Box{number(), number(), number(), number()}
	n.Hint = next()
	if err == nil && line != "" {
		n.Facts = &Facts{}
		err = json.Unmarshal([]byte(line), n.Facts)
	}
	if n.Tag == "" && err == nil {
		err = fmt.Errorf("element %d has no tag", n.Ref.Element)
	}
	n.Role = roleOf(n)
	return err
}

// New makes a snapshot of a parsed document. Each frame's document stands under the ref of its element.
func New(root *Node, frames map[Ref]*Node) *Snapshot {
	s := &Snapshot{Root: root}
	var text []byte
	separate := func(n *Node) {
		switch {
		case n.Is(Block):
			text = append(text, '\n')
		case n.Is(Spaced):
			text = append(text, ' ')
		}
	}
	var visit func(n *Node, offset Box, hidden Flags)
	visit = func(n *Node, offset Box, hidden Flags) {
		n.snapshot, n.index, n.Flags = s, len(s.nodes), n.Flags|hidden
		n.Box.X, n.Box.Y = n.Box.X+offset.X, n.Box.Y+offset.Y
		s.nodes = append(s.nodes, n)
		separate(n)
		n.from = len(text)
		if n.isLigature() {
			n.Flags, n.Parent.Hint = n.Flags|Unseen, n.Parent.Hint+" "+n.data
		}
		if n.Tag == "" && seen(n) {
			n.Box = n.Parent.Box
			text = append(text, n.data...)
			s.pieces = append(s.pieces, n)
		}
		if n.Tag != "" && n.IsField() && seen(n) {
			s.shownFields = append(s.shownFields, n)
		}
		if inner := frames[n.Ref]; inner != nil && n.Tag != "" && inner.Parent == nil && inner != root {
			inner.Parent, n.Children = n, []*Node{inner}
			offset, hidden = n.Box, n.Flags&Unseen
		}
		n.groupFlatGrid()
		for _, child := range n.Children {
			visit(child, offset, hidden)
		}
		n.to, n.end = len(text), len(s.nodes)
		separate(n)
	}
	visit(root, Box{}, 0)
	s.text = string(text)
	s.markGrids()
	return s
}

// The elements of a native dialog's snapshot.
const (
	DialogInput = iota + 1
	DialogAccept
	DialogDismiss
)

// NativeDialog makes a snapshot of an alert, confirm or prompt, so that steps can name its parts.
func NativeDialog(kind, message, answer string) *Snapshot {
	dialog := &Node{Facts: &Facts{Type: kind}, Tag: "dialog", Role: "dialog", Flags: Block | Modal}
	add := func(node *Node, text string) {
		node.Parent, node.Flags = dialog, node.Flags|Block
		node.Box = Box{Y: 20 * len(dialog.Children), Width: 100, Height: 20}
		node.Role = roleOf(node)
		node.Children = []*Node{{Facts: node.Facts, Parent: node, data: text}}
		dialog.Children = append(dialog.Children, node)
	}
	add(&Node{Facts: &Facts{}, Tag: "p"}, message)
	if kind == "prompt" {
		facts := &Facts{Type: "text", Label: message, Value: answer}
		add(&Node{Facts: facts, Tag: "input", Flags: Focused, Ref: Ref{Element: DialogInput}}, "")
	}
	add(&Node{Facts: &Facts{}, Tag: "button", Ref: Ref{Element: DialogAccept}}, "OK")
	if kind != "alert" {
		add(&Node{Facts: &Facts{}, Tag: "button", Ref: Ref{Element: DialogDismiss}}, "Cancel")
	}
	s := New(dialog, nil)
	s.Native = true
	return s
}

// Node returns the element with that ref, or nil.
func (s *Snapshot) Node(ref Ref) *Node {
	if ref.Element == 0 {
		return nil
	}
	if s.refs == nil {
		s.refs = make(map[Ref]*Node, len(s.nodes))
		for n := range s.Root.Elements() {
			s.refs[n.Ref] = n
		}
	}
	return s.refs[ref]
}

// Blank reports whether the page shows no text at all.
func (s *Snapshot) Blank() bool { return !s.Root.hasText() }

// Lines lists the visible text.
func (s *Snapshot) Lines() []string { return s.Root.lines() }

// Texts yields the visible text, node by node. A nil Snapshot has none.
func (s *Snapshot) Texts(yield func(string) bool) {
	if s == nil {
		return
	}
	for _, piece := range s.pieces {
		if !yield(piece.data) {
			return
		}
	}
}

func (n *Node) lines() []string {
	var lines []string
	for line := range strings.Lines(n.snapshot.text[n.from:n.to]) {
		if line = oneLine(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// manyLines is more than any message, entry or label has.
const manyLines = 20

// lineCount counts the node's lines up to manyLines, so that it is as quick for a whole page.
func (n *Node) lineCount() (count int) {
	for line := range strings.Lines(n.snapshot.text[n.from:n.to]) {
		if strings.TrimSpace(line) != "" {
			if count++; count == manyLines {
				break
			}
		}
	}
	return count
}

// HasToast reports whether the snapshot shows a toast, an alert or a dialog.
func (s *Snapshot) HasToast() bool {
	return s.Root.any(func(n *Node) bool { return n.hasText() && n.isToast() })
}
