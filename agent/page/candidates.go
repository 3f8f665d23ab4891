package page

import (
	"iter"

	"testhand/shared/action"
)

// tier lists elements that could be a target. A later tier is asked only if the earlier ones gave nothing.
type tier func() []*Node

func (v View) candidates(t action.Target) iter.Seq[[]*Node] {
	return func(yield func([]*Node) bool) {
		for _, tier := range v.tiers(t) {
			if nodes := tier(); len(nodes) > 0 && !yield(nodes) {
				return
			}
		}
	}
}

func (v View) tiers(t action.Target) []tier {
	visible := func(test func(*Node) bool) tier {
		return func() []*Node {
			nodes := v.Root.All(func(n *Node) bool { return seen(n) && test(n) })
			if t.Name == "" {
				return nodes
			}
			return named(nodes, t.Name)
		}
	}
	withRole := func(roles ...string) tier { return visible(func(n *Node) bool { return n.hasRole(roles...) }) }
	text := func(test func(*Node) bool) tier { return func() []*Node { return filter(v.labelled(t.Name), test) } }
	pressable := visible(func(n *Node) bool { return n.isPressable() })
	clickable := visible(func(n *Node) bool { return n.Is(Pointer) && !n.IsField() && n.Tag != "label" })
	inControl := text(func(n *Node) bool {
		return n.Closest(func(above *Node) bool { return above.IsControl() && !above.IsField() }) != nil
	})
	plain := text(func(n *Node) bool {
		return n.Closest(func(above *Node) bool { return above.Role == "heading" || above.Is(Editable) }) == nil
	})
	titled := visible(func(n *Node) bool { return (n.Label != "" || n.Title != "") && !n.IsField() })

	switch t.Kind {
	case action.Button:
		return []tier{withRole("button"), pressable, clickable, inControl, titled, func() []*Node { return v.icons(t.Name) }}
	case action.Link:
		return []tier{withRole("link"), pressable, clickable, inControl}
	case action.Tab:
		return []tier{withRole("tab"), pressable, clickable, inControl, plain}
	case action.Option:
		return []tier{withRole("option", "menuitem"), visible((*Node).IsTick), pressable, clickable, inControl, plain}
	case action.Icon:
		return []tier{visible((*Node).isIcon), pressable, func() []*Node { return v.icons(t.Name) }}
	case action.Image:
		return []tier{withRole("img"), visible(func(n *Node) bool { return n.Role == "link" && !n.hasText() }), func() []*Node {
			return v.Root.All(func(n *Node) bool { return seen(n) && n.hinted(Key(t.Name)) })
		}}
	case action.Heading:
		if t.Name == "" {
			return []tier{v.pageHeadings}
		}
		return []tier{func() []*Node { return v.headings(t.Name) }}
	case action.Field, action.Editor, action.Dropdown, action.Checkbox, action.Radio:
		return v.fieldTiers(t)
	case action.Anything, action.Text:
		if t.Name == "" {
			return []tier{func() []*Node { return v.byHint(t) }}
		}
		control := visible(func(n *Node) bool { return n.isPressable() || n.IsTick() })
		field := func() []*Node { return named(v.fields(action.Anything), t.Name) }
		tiers := []tier{control, clickable, inControl, field, plain, titled, func() []*Node { return v.icons(t.Name) }}
		switch {
		case t.Noun == "header":
			t.Kind = action.Column
			return append(v.containerTiers(t), tiers...)
		case v.inRow(t) && !t.Quoted:
			return append(tiers, func() []*Node { return v.column(t.Name) })
		}
		return tiers
	}
	return v.containerTiers(t)
}
