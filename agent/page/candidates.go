package page

import (
	"iter"
	"regexp"
	"slices"
	"strings"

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
		return []tier{control, clickable, inControl, field, plain, titled, func() []*Node { return v.icons(t.Name) }}
	}
	return v.containerTiers(t)
}

func (n *Node) isIcon() bool {
	return n.IsControl() && !n.IsField() && strings.IndexFunc(n.Text(), isWordRune) < 0
}

// icons finds controls without words by a word of their tooltip, or by what their picture is called.
func (v View) icons(name string) []*Node {
	words := strings.Fields(strings.ToLower(name))
	if len(words) == 0 {
		return nil
	}
	// A cart's badge is no caption.
	controls := v.Root.All(func(n *Node) bool {
		return seen(n) && (n.IsControl() || n.Tag == "a") && !n.IsField() && len(Key(n.Text())) <= 2
	})
	byName := filter(controls, func(n *Node) bool {
		return slices.ContainsFunc(n.names(), func(called string) bool { return Says(called, name) })
	})
	if len(byName) > 0 {
		return byName
	}
	// Where a control spells the name out, a picture that only suggests it is another thing.
	if len(named(v.Root.All(func(n *Node) bool { return seen(n) && n.isPressable() && n.hasText() }), name)) > 0 {
		return nil
	}
	drawn := func(n *Node) bool {
		return !slices.ContainsFunc(words, func(w string) bool { return !n.mentions(append(pictureNames(w), w)...) })
	}
	// What the picture is called says more than what its control is called.
	controls = filter(controls, func(n *Node) bool { return n.any(drawn) })
	return prefer(controls, func(n *Node) bool { return n.any(func(inner *Node) bool { return inner != n && drawn(inner) }) })
}

// pictureNames lists what icon sets call the picture for a word.
func pictureNames(word string) []string {
	for _, alike := range []string{
		"menu hamburger burger bars", "close times xmark cross", "delete trash bin", "edit pencil pen", "settings gear cog",
		"add plus", "cart basket", "user profile account person avatar", "notification notifications bell", "search magnifier magnifying",
	} {
		if names := strings.Fields(alike); slices.Contains(names, word) {
			return names
		}
	}
	return nil
}

func (v View) headings(name string) []*Node {
	text := v.labelled(name)
	marked := each(text, func(n *Node) *Node { return n.Closest((*Node).isHeading) })
	marked = inOrder(append(marked, named(v.Root.All(func(n *Node) bool { return n.isHeading() && n.hasText() }), name)...))
	if len(marked) == 0 {
		marked = v.Root.All(func(n *Node) bool { return n.isHeading() && n.hasText() && Key(n.unnumbered()) == Key(name) })
	}
	if len(marked) > 0 {
		return marked
	}
	return filter(text, func(n *Node) bool {
		return n.Closest(func(above *Node) bool { return above.looksLikeHeading() || above.IsColumnHeading() }) != nil &&
			n.Closest(func(above *Node) bool { return above.isPressable() && above.InChrome() }) == nil
	})
}

var badge = regexp.MustCompile(`^[#(]\d+\)?$`)

// unnumbered is a heading's text without the number that its last element appends, as in "Slow start #6".
func (n *Node) unnumbered() string {
	if inner := n.childElements(); len(inner) > 0 && badge.MatchString(inner[len(inner)-1].Text()) {
		return strings.TrimSuffix(n.Text(), inner[len(inner)-1].Text())
	}
	return n.Text()
}

// pageHeadings lists the headings that say what page this is: the highest ones outside the site's frame.
func (v View) pageHeadings() []*Node {
	headings := v.Root.All(func(n *Node) bool { return n.Role == "heading" && n.hasText() })
	if own := filter(headings, func(n *Node) bool { return !n.InChrome() }); len(own) > 0 {
		return least(own, (*Node).level, 0)
	}
	if len(headings) > 0 {
		return least(headings, (*Node).level, 0)
	}
	return innermost(v.Root.All(func(n *Node) bool {
		return n.looksLikeHeading() && n.Closest(func(above *Node) bool { return above.IsControl() || above.isRow() }) == nil
	}))
}

func (n *Node) level() int {
	if len(n.Tag) == 2 && n.Tag[0] == 'h' && isDigit(n.Tag[1]) {
		return int(n.Tag[1] - '0')
	}
	if n.Level > 0 {
		return n.Level
	}
	return 7
}

// fields lists the fields of a kind. Ticks, file inputs and selects are often hidden behind something prettier.
func (v View) fields(kind action.Kind) []*Node {
	return v.Root.All(func(n *Node) bool {
		if !n.IsField() || n.Is(Unseen) && !n.hasStandIn() {
			return false
		}
		switch kind {
		case action.Checkbox:
			return n.IsTick()
		case action.Radio:
			return n.Role == "radio"
		case action.Editor:
			return n.Tag == "textarea" || n.Is(Editable)
		case action.Field, action.Dropdown:
			return !n.IsTick()
		}
		return true
	})
}

func (n *Node) hasStandIn() bool {
	if n.Tag == "select" {
		return n.Face() != n
	}
	return n.Role == "file" || (n.IsTick() || n.Role == "combobox") && (seen(n.Parent) || n.Parent.hasText())
}

// Face returns what a user sees of a field: for a hidden select, the widget that follows it.
func (n *Node) Face() *Node {
	if n.Tag != "select" || seen(n) {
		return n
	}
	siblings := n.Parent.childElements()
	if i := slices.Index(siblings, n); i+1 < len(siblings) && seen(siblings[i+1]) {
		for inner := range siblings[i+1].Elements() {
			if seen(inner) && inner.hasRole("combobox", "button", "textbox") {
				return inner
			}
		}
	}
	return n
}

var labelFiller = regexp.MustCompile(`(?i)^(please )?(enter|type|select|choose|pick)( (in )?(your|an?|the))? |^your |( address| here| number)?[ .…*:]*$`)
var labelAlternatives = regexp.MustCompile(`(?i) ?/ ?| or `)

func (v View) fieldTiers(t action.Target) []tier {
	fields := v.fields(t.Kind)
	if t.Kind == action.Dropdown && t.Name == "" {
		fields = filter(fields, func(n *Node) bool { return n.Role == "combobox" })
	}
	if t.Name == "" {
		return []tier{func() []*Node { return withoutFaces(fields) }}
	}
	key := Key(t.Name)
	where := func(test func(*Node) bool) tier { return func() []*Node { return withoutFaces(filter(fields, test)) } }
	tiers := []tier{
		func() []*Node { return withoutFaces(named(fields, t.Name)) },
		where(func(n *Node) bool {
			label := n.nearLabel()
			return (n.Label == "" || n.Role == "combobox") && (Key(label) == key || Key(undecorated(label)) == key)
		}),
		where(func(n *Node) bool {
			return slices.ContainsFunc(append(n.names(), n.nearLabel()), func(name string) bool {
				return slices.ContainsFunc(labelAlternatives.Split(name, -1), func(part string) bool {
					return Key(labelFiller.ReplaceAllString(part, "")) == key
				})
			})
		}),
	}
	switch {
	case t.Kind == action.Checkbox || t.Kind == action.Radio:
		return append(tiers, func() []*Node { return beside(fields, v.labelled(t.Name)) })
	case key == "search":
		tiers = append(tiers, where(func(n *Node) bool {
			return n.Type == "search" || n.Facts.Role == "searchbox" || n.mentions("search") || strings.HasPrefix(Key(n.Name()), "search")
		}))
	case t.Kind == action.Dropdown:
		// A dropdown with no label goes by what it shows, and a menu's button by its caption.
		tiers = append(tiers, where(func(n *Node) bool { return n.Role == "combobox" && Key(n.Reading()) == key }), func() []*Node {
			return named(v.Root.All(func(n *Node) bool { return seen(n) && n.isPressable() && n.Is(Expanded|Collapsed) }), t.Name)
		})
	case t.Kind == action.Editor:
		t.Kind = action.Field
		return append(tiers, v.fieldTiers(t)...)
	}
	return append(tiers, where(func(n *Node) bool {
		return !t.Quoted && n.Label == "" && (n.hinted(key) || n.Role == "combobox" && n.mentions(key))
	}))
}

// withoutFaces keeps one of a hidden select and its widget.
func withoutFaces(fields []*Node) []*Node {
	faces := each(filter(fields, func(n *Node) bool { return n.Face() != n }), (*Node).Face)
	return innermost(filter(fields, func(n *Node) bool { return !slices.Contains(faces, n) }))
}

// Reading is what a user reads in the node: a field's value, or else its text.
func (n *Node) Reading() string {
	if n.Tag == "input" && n.Role == "combobox" && n.Value == "" {
		// A search dropdown shows the choice beside its empty input.
		for holder, hops := n.Parent, 0; holder != nil && hops < 3; holder, hops = holder.Parent, hops+1 {
			if holder.Box.Height > 2*n.Box.Height+24 {
				break
			}
			if text := holder.Text(); text != "" && Key(text) != Key(n.Name()) {
				return text
			}
		}
	}
	if n.Tag == "input" || n.Tag == "textarea" || n.Tag == "select" || n.Role == "slider" {
		return n.Value
	}
	return n.Text()
}
