package page

import (
	"slices"

	"testhand/shared/action"
)

// Heading returns the page's own main heading, or nil. A heading that is a link is taken for the site's logo.
func (v View) Heading() *Node {
	own := v.Root.All(func(n *Node) bool {
		if n.Role != "heading" || !seen(n) || !n.hasText() || n.InChrome() {
			return false
		}
		return n.Closest((*Node).isPressable) == nil && !n.any(func(m *Node) bool { return m.Role == "link" && m.Text() == n.Text() })
	})
	if own = least(own, (*Node).level, 0); len(own) == 0 {
		return nil
	}
	return own[0]
}

// Entries lists what the page's longest list or table holds.
func (v View) Entries() (entries []*Node) {
	var lists []*Node
	for _, list := range v.mainLists() {
		if len(list.entries()) > 0 {
			lists = append(lists, list)
		}
	}
	for _, list := range prefer(lists, (*Node).isTable) {
		if own := list.entries(); len(own) > len(entries) {
			entries = own
		}
	}
	return entries
}

// Complaints lists the errors that the page shows.
func (v View) Complaints() []*Node {
	return slices.Concat(v.messages(action.Warning), filter(v.messages(action.Message), func(n *Node) bool { return n.Role == "alert" }))
}
