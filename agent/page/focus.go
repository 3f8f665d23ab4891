package page

// Framed returns the document that a frame shows, or nil.
func (n *Node) Framed() *Node {
	if len(n.Children) == 1 && n.Children[0].Tag == "#document" {
		return n.Children[0]
	}
	return nil
}

// Focused returns the element that keys would reach, or nil. A frame's own focus counts only while the frame has it.
func (s *Snapshot) Focused() (focused *Node) {
	for root := s.Root; root != nil; root = focused.Framed() {
		found := root.All(func(n *Node) bool { return n.Is(Focused) && n.Ref.Document == root.Ref.Document })
		if len(found) == 0 {
			return nil
		}
		focused = found[0]
	}
	return focused
}
