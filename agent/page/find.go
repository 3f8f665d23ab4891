package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"testhand/shared/action"
)

// Miss says why a target was not found.
type Miss struct {
	Target    action.Target
	Ambiguous bool
	// Literal says that the page contradicts the case. Otherwise the name may be a paraphrase.
	Literal bool
	Nearest []string
	// Among holds the matches, where a control was ambiguous.
	Among  []*Node
	reason string
	// groups holds the matches, where they are the groups of one list.
	groups []*Node
}

func (m *Miss) Error() string {
	if m.reason != "" {
		return m.reason
	}
	text := "could not find " + m.Target.String()
	if len(m.Nearest) > 0 {
		text += "; the nearest names are " + quoteAll(m.Nearest)
	}
	return text
}

func ambiguous(t action.Target, count int) *Miss {
	return &Miss{Target: t, Ambiguous: true, reason: fmt.Sprintf("%d things could be %s", count, t)}
}

// Find returns the one element that a target names.
func (v View) Find(t action.Target) (*Node, *Miss) {
	nodes, miss := v.resolve(t)
	if miss != nil {
		if n := cmp.Or(v.needsNoDirections(t), v.describedField(t)); n != nil && !miss.Ambiguous {
			return n, nil
		}
		return nil, miss
	}
	if nodes = v.narrow(nodes); len(nodes) > 1 {
		miss = ambiguous(t, len(nodes))
		miss.Among = nodes
		return nil, miss
	}
	return nodes[0], nil
}

// needsNoDirections finds `"Add" below the entries`, where the directions are only a description and the page has one such control.
func (v View) needsNoDirections(t action.Target) *Node {
	if len(t.Where) != 1 || !t.Quoted {
		return nil
	}
	r := t.Where[0]
	described := r.Of.Kind == action.Anything && !r.Of.Quoted && strings.HasSuffix(r.Of.Name, "s") && r.Of.Name == strings.ToLower(r.Of.Name)
	if r.Place != action.Above && r.Place != action.Below || !described || v.familiar(r.Of.Name) || len(v.search(r.Of.Name)) > 0 {
		return nil
	}
	t.Where = nil
	if nodes, _ := v.resolve(t); len(nodes) == 1 && nodes[0].isPressable() && nodes[0].Closest(func(n *Node) bool { return n.isRow() || n.Role == "listitem" }) == nil {
		return nodes[0]
	}
	return nil
}

// narrow settles the ties that would not make a person hesitate.
func (v View) narrow(nodes []*Node) []*Node {
	if len(nodes) == 1 {
		return nodes
	}
	if dialog := v.Dialog(); dialog != nil {
		nodes = prefer(nodes, dialog.Holds)
	}
	nodes = innermost(nodes)
	nodes = prefer(nodes, func(n *Node) bool { return n.Is(Focused) && n.TakesText() && !v.isLastField(n) })
	if field := v.Node(v.LastField); field != nil {
		if form := field.Closest(func(n *Node) bool { return n.Role == "form" }); form != nil {
			nodes = prefer(nodes, func(n *Node) bool { return form.Holds(n) && n.Role != "link" })
		}
	}
	if panel := v.usedPanel(); len(nodes) > 1 && nodes[0].isPressable() {
		nodes = prefer(nodes, func(n *Node) bool { return anyHolds(panel, n) })
	}
	// A row's checkbox goes by the row's link, and a step that means the checkbox says so.
	if len(nodes) == 2 && nodes[0].IsTick() && nodes[1].Role == "link" && commonAncestor(nodes[0], nodes[1]).isRow() {
		return nodes[1:]
	}
	if len(nodes) == 2 && submitAlike(nodes[0], nodes[1]) {
		return nodes[:1]
	}
	place := func(n *Node) string {
		if link := n.Closest(func(above *Node) bool { return above.Role == "link" }); link != nil && link.Href != "#" {
			return link.Href
		}
		return ""
	}
	if first := place(nodes[0]); first != "" && !slices.ContainsFunc(nodes, func(n *Node) bool { return place(n) != first }) {
		return prefer(nodes, func(n *Node) bool { return !n.InChrome() })[:1]
	}
	return nodes
}

// submitAlike reports whether two buttons are one, repeated above and below a form's fields.
func submitAlike(upper, lower *Node) bool {
	form := commonAncestor(upper, lower).Closest(func(n *Node) bool { return n.Role == "form" })
	if form == nil || upper.Type != "submit" || lower.Type != "submit" || upper.Hint != lower.Hint || anyHolds(form.All((*Node).isRow), upper) {
		return false
	}
	fields := form.shownFields()
	return len(fields) > 0 && len(stretch(fields, upper.index, lower.index)) == len(fields)
}

func (v View) isLastField(n *Node) bool { return n.Ref == v.LastField }

// Dialog returns the dialog that is on top, or nil. A cookie banner is none.
func (v View) Dialog() *Node {
	dialogs := filter(v.Root.All((*Node).isDialog), func(n *Node) bool { return n.Is(Modal) || !n.aboutCookies() })
	if dialogs = outermost(prefer(dialogs, func(n *Node) bool { return n.Role == "dialog" })); len(dialogs) == 0 {
		return nil
	}
	return dialogs[len(dialogs)-1]
}

// resolve lists the elements that fit a target best. It never returns an empty list without a Miss.
func (v View) resolve(t action.Target) ([]*Node, *Miss) {
	if t.Phrase != "" && t.Phrase != t.Name {
		if nodes := named(v.Root.All(func(n *Node) bool { return seen(n) && n.IsControl() }), t.Phrase); len(nodes) > 0 {
			if nodes = filter(nodes, func(n *Node) bool { return n.IsField() == t.Kind.IsField() }); len(nodes) > 0 {
				return nodes, nil
			}
		}
	}
	if used := v.lastUsed(t); used != nil {
		return []*Node{used}, nil
	}
	t = v.recall(t)
	placed, miss := v.placement(t)
	if miss != nil {
		return nil, miss
	}
	for _, name := range append([]string{t.Name}, t.Aliases...) {
		called := t
		called.Name = name
		for tier := range v.candidates(called) {
			if nodes := placed(tier); len(nodes) > 0 {
				return v.pick(t, nodes)
			}
		}
	}
	miss = &Miss{Target: t, Literal: t.Name != "" && (t.Quoted || t.Kind == action.Row && v.familiar(t.Name))}
	if t.Name != "" {
		miss.Nearest = nearest(placed(v.Root.All(func(n *Node) bool { return seen(n) && sameFamily(t.Kind, n) })), t.Name)
	}
	// The words are on the page, so the tester may only have called the thing by another kind.
	if miss.Literal && (t.Kind.Container() || t.Kind == action.Line || t.Kind == action.Icon || t.Kind == action.Image) && len(v.search(t.Name)) > 0 {
		miss.Literal = false
	}
	// A row's subject may run on into its preview.
	if miss.Literal && t.Kind == action.Anything && slices.ContainsFunc(v.search(t.Name), func(m match) bool {
		return v.setApart(m) && m.node.inEntry(false) && m.node.Closest((*Node).isPressable) == nil && len(placed([]*Node{m.node})) > 0
	}) {
		miss.Literal = false
	}
	// A link's words are often a title, of which a tester quotes a part.
	if miss.Literal && !t.Kind.IsField() && len(strings.Fields(t.Name)) >= 3 && slices.ContainsFunc(placed(v.partlyNaming(t.Name)), func(n *Node) bool {
		return n.Closest(func(above *Node) bool { return above.Role == "link" }) != nil
	}) {
		miss.Literal = false
	}
	return nil, miss
}

func sameFamily(k action.Kind, n *Node) bool {
	switch {
	case k.IsField():
		return n.IsField()
	case k == action.Column:
		return n.IsColumnHeading()
	case k == action.Heading || k.Container():
		return n.isHeading()
	}
	return n.IsControl() && !n.TakesText()
}

// lastUsed returns the element meant by "the same field", "the box" or "the button".
func (v View) lastUsed(t action.Target) *Node {
	if !t.Same || t.Name != "" || len(t.Where) > 0 || t.Nth != 0 {
		return nil
	}
	used, field := v.Node(v.LastUsed), v.Node(v.LastField)
	switch {
	case used == nil && field == nil:
		return nil
	case t.Kind == action.Checkbox || t.Kind == action.Radio:
		if used != nil && used.IsTick() {
			return used
		}
	case t.Kind.IsField():
		if used != nil && used.IsField() && !used.IsTick() {
			return used
		}
		return field
	case t.Kind == action.Button || t.Kind == action.Link:
		if used != nil && used.isPressable() {
			return used
		}
	}
	return nil
}

// pick applies "at the top" and "the second".
func (v View) pick(t action.Target, nodes []*Node) ([]*Node, *Miss) {
	if t.Kind == action.Anything && t.Noun != "" {
		// The page's makers may well use the tester's word for the thing.
		nodes = prefer(nodes, func(n *Node) bool {
			return n.Closest(func(above *Node) bool { return above.hinted(t.Noun) && above.end-above.index < 40 }) != nil || n.mentions(t.Noun)
		})
	}
	if t.Edge != "" {
		nodes = atEdge(nodes, t.Edge)
	}
	if t.Nth == 0 {
		return nodes, nil
	}
	nodes = downTheScreen(outermost(nodes))
	index := t.Nth - 1
	if t.Nth < 0 {
		index = len(nodes) + t.Nth
	}
	if index < 0 || index >= len(nodes) {
		return nil, &Miss{Target: t, reason: fmt.Sprintf("could not find %s: there are only %d", t, len(nodes))}
	}
	if t.Nth < 0 && anyHolds(v.Virtual(), nodes[index]) {
		return nil, &Miss{Target: t, reason: "the list draws only some of its rows, so the last one is unknown"}
	}
	return nodes[index : index+1], nil
}

// atEdge keeps the nodes that are furthest towards a side or corner.
func atEdge(nodes []*Node, edge string) []*Node {
	distance := func(n *Node) int {
		sum := 0
		for side := range strings.FieldsSeq(edge) {
			sum += map[string]int{"top": n.Box.Y, "bottom": -n.Box.bottom(), "left": n.Box.X, "right": -n.Box.right()}[side]
		}
		return sum
	}
	return least(nodes, distance, 8)
}

// least keeps the nodes whose measure is within slack of the smallest.
func least(nodes []*Node, measure func(*Node) int, slack int) []*Node {
	measures := make([]int, len(nodes))
	for i, n := range nodes {
		measures[i] = measure(n)
	}
	var kept []*Node
	if len(nodes) > 0 {
		limit := slices.Min(measures) + slack
		for i, n := range nodes {
			if measures[i] <= limit {
				kept = append(kept, n)
			}
		}
	}
	return kept
}
