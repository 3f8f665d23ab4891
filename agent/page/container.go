package page

import (
	"regexp"
	"slices"
	"strings"

	"testhand/shared/action"
)

// nounRoles are the roles that testers' words for parts of a page stand for.
var nounRoles = map[string][]string{
	"header": {"banner"}, "footer": {"contentinfo"}, "sidebar": {"complementary"}, "toolbar": {"toolbar"},
	"menu": {"menu", "menubar", "navigation"}, "navigation": {"navigation"}, "navbar": {"navigation"},
	"tooltip": {"tooltip"}, "results": {"listbox"},
}

// nounHints are other words that makers use for those parts.
var nounHints = map[string][]string{
	"breadcrumbs": {"breadcrumb"}, "breadcrumb": {"breadcrumbs"}, "counter": {"count", "badge"}, "count": {"counter", "badge"},
	"badge": {"count", "counter"}, "navigation": {"nav", "navbar"}, "navbar": {"nav"}, "menu": {"nav", "navbar"},
	"sidebar": {"sidenav", "sidepanel"}, "results": {"result"}, "calendar": {"datepicker"},
}

func (v View) containerTiers(t action.Target) []tier {
	all := func(test func(*Node) bool) tier {
		return func() []*Node { return v.Root.All(func(n *Node) bool { return n.present() && test(n) }) }
	}
	switch t.Kind {
	case action.Page, action.Window:
		return []tier{func() []*Node { return []*Node{v.Root} }}
	case action.Row, action.Item:
		if t.Name == "" {
			return []tier{func() []*Node { return v.entriesOf(t) }}
		}
		return v.rowTiers(t)
	case action.Column:
		if v.inRow(t) {
			return []tier{func() []*Node { return v.column(t.Name) }}
		}
		headings := all((*Node).IsColumnHeading)
		return []tier{func() []*Node { return named(headings(), t.Name) }, func() []*Node {
			return each(v.labelled(t.Name), func(n *Node) *Node { return n.Closest((*Node).IsColumnHeading) })
		}}
	case action.Calendar:
		return []tier{v.calendars}
	case action.Message, action.Warning, action.Success:
		if t.Name != "" {
			return []tier{func() []*Node { return v.mentioning(t.Name) }}
		}
		return []tier{func() []*Node { return v.messages(t.Kind) }}
	case action.Line:
		return []tier{func() []*Node { return v.byHint(t) }, func() []*Node { return v.linesBeside(t) }, func() []*Node { return v.linesSaying(t) }}
	}
	isKind := map[action.Kind]func(*Node) bool{
		action.Table:  (*Node).isTable,
		action.List:   (*Node).isList,
		action.Form:   func(n *Node) bool { return n.Role == "form" || n.hinted("form") },
		action.Dialog: (*Node).isDialog,
	}[t.Kind]
	switch {
	case t.Name == "" && (t.Kind == action.List || t.Kind == action.Table):
		content := func() []*Node { return prefer(v.mainLists(), isKind) }
		if t.Kind == action.List {
			return []tier{v.openMenus, content}
		}
		return []tier{content}
	case t.Name == "" && t.Kind == action.Dialog:
		return []tier{func() []*Node { return inOrder([]*Node{v.Dialog()}) }, all(func(n *Node) bool { return n == v.Root && v.Popup && strings.HasPrefix(t.Noun, "pop") })}
	case t.Name == "" && isKind != nil:
		return []tier{func() []*Node {
			return prefer(all(isKind)(), func(n *Node) bool { return n.Holds(v.Node(v.LastField)) })
		}}
	case t.Name == "":
		return v.unnamedRegionTiers(t)
	case t.Noun == "menu" && !t.Quoted && strings.EqualFold(t.Name, "open"):
		return []tier{all(func(n *Node) bool { return n.Role == "listbox" }), all(func(n *Node) bool { return n.Role == "menu" })}
	case isKind == nil:
		isKind = func(n *Node) bool { return n.Is(Block) && !n.IsControl() }
	}
	tiers := []tier{
		all(func(n *Node) bool {
			return isKind(n) && (n.Label != "" && (Key(n.Label) == Key(t.Name) || n.isList() && !t.Quoted && strings.HasSuffix(strings.ToLower(n.Label), " "+t.Name)) || n.Tag == "iframe" && Key(n.Title) == Key(t.Name))
		}),
		func() []*Node { return v.titledParts(t, isKind) },
		func() []*Node { return v.byHint(t) },
	}
	if t.Kind == action.Dialog && v.Native {
		// The browser's own dialog has no title, and goes by what it says.
		tiers = append(tiers, all(func(n *Node) bool { return n == v.Root && Says(n.Children[0].Text(), t.Name) }))
	}
	if t.Kind == action.Form && IsSignIn(t.Name) {
		tiers = append(tiers, func() []*Node { return inOrder([]*Node{v.SignInForm().Form}) })
	}
	if (t.Kind == action.Table || t.Kind == action.List) && !t.Quoted {
		tiers = append(tiers, func() []*Node { return v.onlyListOf(t) })
	}
	if t.Kind == action.Region {
		tiers = append(tiers, func() []*Node { return v.groups(t.Name) }, func() []*Node { return each(v.labelled(t.Name), blockAround) },
			func() []*Node { return each(v.owners(t.Name), entryOf) })
	}
	return tiers
}

// present reports whether anything of a container can be seen: one that holds only floats has no size itself.
func (n *Node) present() bool { return seen(n) || n.hasText() || n.any(seen) }

// byHint finds a part of the page by what its makers called it.
func (v View) byHint(t action.Target) []*Node {
	if t.Noun == "canvas" {
		return v.Root.All(func(n *Node) bool { return n.isDrawing() && seen(n) })
	}
	nouns, name := append([]string{Key(t.Noun)}, nounHints[t.Noun]...), Key(t.Name)
	return outermost(v.Root.All(func(n *Node) bool {
		wholePage := 10*(n.to-n.from) > 9*v.Root.to && v.Root.to > 200
		if n.Hint == "" && n.Label == "" || !n.present() || n.IsField() || wholePage {
			return false
		}
		if n.Label != "" && !n.IsControl() && name != "" && Key(n.Label) == name+nouns[0] {
			return true
		}
		if t.Noun == "sidebar" && n.isWide() {
			return false
		}
		if name == "" {
			return n.hinted(nouns...)
		}
		if t.Quoted {
			return false
		}
		return n.hinted(name+nouns[0]) || n.hinted(name) && t.Kind.Container() && n.Is(Block) && !n.IsControl() ||
			n.hinted(nouns...) && n.Closest(func(above *Node) bool {
				return above.mentions(name) && above.end-above.index < n.end-n.index+12 || above.isPressable() && Says(above.Name(), t.Name)
			}) != nil
	}))
}

// rowTiers finds the rows that hold a text. A row of a table comes before a list's entry, and that before a card.
func (v View) rowTiers(t action.Target) []tier {
	var tiers []tier
	for _, holders := range []func(string) []*Node{v.labelled, v.partlyNaming, v.owners} {
		rows := each(withoutMentions(holders(t.Name)), entryOf)
		rows = prefer(rows, func(n *Node) bool {
			return !n.InChrome() || len(t.Where) > 0 || t.Kind == action.Row && n.inAsideTable()
		})
		rows = filter(rows, func(n *Node) bool { return !n.isRow() || !n.isHeaderRow() })
		tiers = append(tiers, func() []*Node { return filter(rows, (*Node).isRow) }, func() []*Node { return rows })
		if len(rows) > 0 {
			break
		}
	}
	return tiers
}

// partlyNaming lists the elements in which a name stands among other words, unless they are another known name.
func (v View) partlyNaming(name string) []*Node {
	var nodes []*Node
	for _, m := range v.search(name) {
		if !m.negated && !v.partOfOther(m, name) && m.node.Closest((*Node).isToast) == nil && !m.node.isSuccess() {
			nodes = append(nodes, m.node)
		}
	}
	return nodes
}

var possessive = regexp.MustCompile(`^(.+)['’]s (\p{Ll}+)$`)

// owners finds Ann for "Ann's comment", unless the thing has a column and so may have a row of its own.
func (v View) owners(name string) []*Node {
	if parts := possessive.FindStringSubmatch(name); parts != nil && len(v.column(parts[2])) == 0 {
		return v.mentioning(parts[1])
	}
	return nil
}

// partOfOther reports whether a match is only a piece of a longer name that the case knows: "Buy milk" in "Buy milk powder".
func (v View) partOfOther(m match, name string) bool {
	return !m.whole && slices.ContainsFunc(v.Typed, func(other string) bool {
		return len(other) > len(name) && SameText(m.node.Text(), other)
	}) && v.familiar(name)
}

// mainLists lists the lists and tables that are the page's content.
func (v View) mainLists() []*Node {
	lists := v.Root.All(func(n *Node) bool {
		return n.isList() && (n.present() || n.Role != "") && !n.InChrome() && !n.isSuccess() && !n.mentions("message", "messagelist")
	})
	lists = filter(lists, func(list *Node) bool {
		entries := list.entries()
		inRow := len(entries) > 1 && entries[0].Box.sharesLine(entries[1].Box) && entries[0].lineCount() == 1
		return !inRow && list.bodyApart() == nil && (list.Role != "" || len(entries) > 0)
	})
	if dialog := v.Dialog(); dialog != nil {
		lists = prefer(lists, dialog.Holds)
	}
	return innermost(filter(lists, func(list *Node) bool {
		return entryOf(list.Parent) == nil || list.isTable() || !anyHolds(lists, list.Parent)
	}))
}

// entriesOf lists the entries meant by "the first row" or "the last product". They must be of one list.
func (v View) entriesOf(t action.Target) []*Node {
	lists := filter(v.mainLists(), func(list *Node) bool { return len(list.entries()) > 0 })
	if placed, miss := v.placement(t); miss == nil {
		lists = filter(lists, func(list *Node) bool { return len(placed(list.entries())) > 0 })
	}
	if t.Kind == action.Row {
		lists = prefer(lists, (*Node).isTable)
	}
	if lists = prefer(lists, func(n *Node) bool { return n.mentions(t.Noun, t.Noun+"s") }); len(lists) != 1 {
		return nil
	}
	return lists[0].entries()
}

// linesSaying finds "the line for Ann": the row or block in which the words stand.
func (v View) linesSaying(t action.Target) []*Node {
	if t.Noun != "line" || t.Name == "" {
		return nil
	}
	return each(prefer(v.mentioning(t.Name), func(n *Node) bool { return !n.InChrome() }), func(n *Node) *Node {
		if row := n.Closest((*Node).isRow); row != nil {
			return row
		}
		return n.Closest(func(above *Node) bool { return above.Is(Block) })
	})
}

// linesBeside finds "the line under the table": the text that comes next in that direction.
func (v View) linesBeside(t action.Target) []*Node {
	if len(t.Where) != 1 || t.Name != "" || t.Where[0].Place != action.Below && t.Where[0].Place != action.Above {
		return nil
	}
	anchor, miss := v.Find(t.Where[0].Of)
	if miss != nil {
		return nil
	}
	pieces := filter(v.pieces, func(p *Node) bool {
		if t.Where[0].Place == action.Below {
			return p.index >= anchor.end && p.hasText() && p.Box.bottom() > anchor.Box.bottom()
		}
		return p.index < anchor.index && p.hasText() && p.Box.Y < anchor.Box.Y
	})
	if len(pieces) == 0 {
		return nil
	}
	if t.Where[0].Place == action.Above {
		slices.Reverse(pieces)
	}
	if block := pieces[0].Closest(func(n *Node) bool { return n.Is(Block) }); !block.Holds(anchor) {
		return []*Node{block}
	}
	return nil
}

func (n *Node) aboutCookies() bool {
	text := strings.ToLower(n.Text())
	return len(text) < 3000 && (strings.Contains(text, "cookie") || strings.Contains(text, "consent"))
}

// onlyListOf finds "the orders table": the one table of a page that is about orders, or that its makers call so.
func (v View) onlyListOf(t action.Target) []*Node {
	lists := v.mainLists()
	if t.Kind == action.Table {
		lists = filter(lists, (*Node).isTable)
	}
	// Beside a table, the lists of a page are its filters and links.
	if lists = prefer(filter(lists, func(n *Node) bool { return !n.isFactSheet() }), (*Node).isTable); len(lists) != 1 {
		return nil
	}
	one := strings.TrimSuffix(strings.ToLower(t.Name), "s")
	about := func(n *Node) bool { return Says(n.Text(), one) || Says(n.Text(), one+"s") }
	called := func(n *Node) bool {
		return n.mentions(one, one+"s") && n.Closest((*Node).isCell) == nil && !n.IsControl()
	}
	if slices.ContainsFunc(v.pageHeadings(), about) || lists[0].any(called) {
		return lists
	}
	return nil
}
