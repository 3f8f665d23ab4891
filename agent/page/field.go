package page

import (
	"regexp"
	"slices"
	"strings"

	"testhand/shared/action"
)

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
		func() []*Node {
			captioned := withoutFaces(filter(fields, func(n *Node) bool {
				label := n.nearLabel()
				return (n.Label == "" || n.Role == "combobox") && (Key(label) == key || Key(undecorated(label)) == key)
			}))
			if t.Kind == action.Field {
				return each(captioned, (*Node).pastModifier)
			}
			return captioned
		},
		where(func(n *Node) bool {
			return slices.ContainsFunc(append(n.names(), n.nearLabel()), func(name string) bool {
				return slices.ContainsFunc(labelAlternatives.Split(name, -1), func(part string) bool {
					return Key(labelFiller.ReplaceAllString(part, "")) == key
				})
			})
		}),
	}
	// A field in a table goes by its column.
	tiers = append(tiers, func() []*Node { return withoutFaces(within(v.column(t.Name))(fields)) })
	switch {
	case t.Kind == action.Checkbox || t.Kind == action.Radio:
		return append(tiers, func() []*Node { return beside(fields, v.labelled(t.Name)) })
	case key == "search" || !t.Quoted && slices.Contains([]string{"searchtext", "searchterm", "searchquery", "searchbar"}, key):
		tiers = append(tiers, where(func(n *Node) bool {
			return n.Type == "search" || n.Facts.Role == "searchbox" || n.mentions("search") || strings.HasPrefix(Key(n.Name()), "search")
		}))
	case !t.Quoted && key == "filter":
		tiers = append(tiers, where(func(n *Node) bool { return n.TakesText() && strings.HasPrefix(strings.ToLower(n.Name()), "filter ") }))
	case !t.Quoted && t.Noun == "box" && (key == "edit" || key == "editing"):
		tiers = append(tiers, func() []*Node { return v.fields(action.Editor) })
	case t.Kind == action.Dropdown:
		// A dropdown with no label goes by what it shows, and a menu's button by its caption.
		tiers = append(tiers, where(func(n *Node) bool { return n.Role == "combobox" && Key(n.Reading()) == key }), func() []*Node {
			return named(v.Root.All(func(n *Node) bool { return seen(n) && n.isPressable() && n.Is(Expanded|Collapsed) }), t.Name)
		}, func() []*Node {
			return v.Root.All(func(n *Node) bool { return seen(n) && n.OpensChoices() && Key(n.nearLabel()) == key })
		})
	case t.Kind == action.Editor:
		t.Kind = action.Field
		return append(tiers, v.fieldTiers(t)...)
	}
	return append(tiers, where(func(n *Node) bool {
		return !t.Quoted && n.Label == "" && (n.hinted(key) || n.Role == "combobox" && n.mentions(key))
	}))
}

// pastModifier returns the text field of a row in which an empty dropdown, such as an operator, stands between it and its caption.
func (n *Node) pastModifier() *Node {
	row := n.Closest((*Node).isRow)
	if row == nil || n.Tag != "select" || n.Label != "" || n.Reading() != "" {
		return n
	}
	if fields := row.shownFields(); len(fields) == 2 && fields[1].TakesText() && len(fields[1].names()) == 0 && row.Text() == n.nearLabel() {
		return fields[1]
	}
	return n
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

var denial = regexp.MustCompile(`(?i)\b(no|not|never|out|without|stop)\b|n['’]t\b`)

// describedField finds "the terms checkbox" and "the email field", where one field alone has that word in a longer label.
func (v View) describedField(t action.Target) *Node {
	placed, miss := v.placement(t)
	if miss != nil || !t.Kind.IsField() || t.Quoted || t.Name == "" || t.Noun == "" || t.Nth != 0 || t.Name != strings.ToLower(t.Name) {
		return nil
	}
	fields := filter(placed(withoutFaces(v.fields(t.Kind))), func(n *Node) bool { return Says(n.Name(), t.Name) })
	if len(fields) != 1 {
		return nil
	}
	label := fields[0].Name()
	// "Work email" is an email, but "Email subject" and "Search by email" are none.
	isOne := strings.HasSuffix(Key(undecorated(label)), Key(t.Name)) && len(strings.Fields(undecorated(label))) == len(strings.Fields(t.Name))+1
	if fields[0].IsTick() && !denial.MatchString(label) || !fields[0].IsTick() && isOne {
		return fields[0]
	}
	return nil
}
