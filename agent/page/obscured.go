package page

import (
	"fmt"
	"slices"
)

const (
	// maxExhibits is how many texts of a large part, such as a table, are examined at a time.
	maxExhibits = 8
	// maxNeighbours bounds what is compared with each.
	maxNeighbours = 100
)

// Exhibit is an element with text of its own, or a frame, that a finding rests on. Only a browser can tell whether it can be read.
type Exhibit struct {
	Element *Node
	// Covers and Others share its place. Others may be what it is drawn on, but do not count as hiding it.
	Covers, Others []*Node
}

// Obscured is an element whose text cannot be read. With no Cover, it has the colour of its background.
type Obscured struct{ Element, Cover *Node }

func (o Obscured) String() string {
	if o.Cover == nil {
		return Describe(o.Element) + " has the colour of its background"
	}
	cover := "another element"
	if o.Cover.hasText() {
		cover = Describe(o.Cover)
	}
	return fmt.Sprintf("%s is covered by %s", Describe(o.Element), cover)
}

// Exhibits lists what has to be readable for a node to count as shown.
func (v View) Exhibits(n *Node) (exhibits []Exhibit) {
	if n == nil || n.snapshot != v.Snapshot || v.Native {
		return nil
	}
	for element := range n.Elements() {
		if element.hasOwnText() {
			if exhibits = append(exhibits, v.exhibit(element)); len(exhibits) == maxExhibits {
				break
			}
		}
	}
	for frame := n.Parent; frame != nil; frame = frame.Parent {
		if frame.Framed() != nil {
			exhibits = append(exhibits, v.exhibit(frame))
		}
	}
	return exhibits
}

func (v View) exhibit(element *Node) Exhibit {
	e, box := Exhibit{Element: element}, element.Box
	for _, n := range v.nodes {
		across := n.Box.X < box.right() && box.X < n.Box.right()
		// Scrolling may bring the element to what is fixed.
		meets := across && (n.Box.Y < box.bottom() && box.Y < n.Box.bottom() || n.Is(Floating) || v.fills(n))
		switch {
		case !meets || n.Tag == "" || !seen(n) || n.Ref.Document != element.Ref.Document || n.Holds(element):
		case len(e.Covers)+len(e.Others) == maxNeighbours:
			return e
		case v.canBePutAway(n, element):
			e.Others = append(e.Others, n)
		default:
			e.Covers = append(e.Covers, n)
		}
	}
	return e
}

func (v View) fills(n *Node) bool {
	return n.Box.Width >= v.Viewport.Width*9/10 && n.Box.Height >= v.Viewport.Height*9/10 && n.Box.Y < v.Viewport.Height/10 && n.Box.bottom() > 0
}

// canBePutAway reports whether a cover is part of a menu, toast or dialog, which a reader would close or wait out.
// A message that comes up behind a dialog is lost on them, though.
func (v View) canBePutAway(cover, text *Node) bool {
	popup := cover.Closest(func(n *Node) bool {
		return n.isDialog() || n.hasRole("menu", "listbox", "tooltip", "alert", "status") ||
			n.mentions("toast", "snackbar", "notification", "dropdown", "popover", "tooltip", "autocomplete", "datepicker", "cookie", "consent")
	})
	if popup == nil || popup.Holds(text) || v.fills(cover) {
		return false
	}
	message := text.Closest(func(n *Node) bool { return n.isMessageBox() && v.isNew(n) })
	return message == nil || !popup.isDialog()
}

// Without returns the snapshot as it reads with the elements' own texts and frames out of sight.
func (s *Snapshot) Without(obscured []Obscured) *Snapshot {
	var clone func(n, parent *Node, lost bool) *Node
	clone = func(n, parent *Node, lost bool) *Node {
		c := &Node{Facts: n.Facts, Ref: n.Ref, Tag: n.Tag, Role: roleOf(n), Flags: n.Flags, Box: n.Box, Hint: n.Hint, Parent: parent, data: n.data}
		hidden := n.Tag != "" && slices.ContainsFunc(obscured, func(o Obscured) bool { return o.Element.Ref == n.Ref })
		if lost || hidden {
			c.Flags |= Unseen
		}
		for _, child := range n.Children {
			c.Children = append(c.Children, clone(child, c, lost || hidden && (child.Tag == "" || n.Framed() != nil)))
		}
		return c
	}
	rest := New(clone(s.Root, nil, false), nil)
	rest.URL, rest.Title, rest.Status, rest.Viewport = s.URL, s.Title, s.Status, s.Viewport
	rest.Gaps, rest.ServerError, rest.Popup = s.Gaps, s.ServerError, s.Popup
	return rest
}
