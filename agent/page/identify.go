package page

import (
	"cmp"
	"slices"
	"strings"

	"testhand/shared/action"
)

var roleKinds = map[string]action.Kind{
	"button": action.Button, "link": action.Link, "tab": action.Tab, "option": action.Option, "menuitem": action.Option,
	"textbox": action.Field, "file": action.Field, "slider": action.Field, "combobox": action.Dropdown, "checkbox": action.Checkbox,
	"radio": action.Radio, "heading": action.Heading, "img": action.Image,
	"table": action.Table, "list": action.List, "listbox": action.List, "form": action.Form, "dialog": action.Dialog,
}

func inside(t action.Target, place action.Place, of action.Target) action.Target {
	t.Where = append(slices.Clone(t.Where), action.Relation{Place: place, Of: of})
	return t
}

// Identify returns a target that finds just this element again, by role, name and container.
// About is the case's own text: a row is known by what the case calls it, if it calls it anything.
func (v View) Identify(n *Node, about string) (action.Target, bool) {
	// What was last used or looked at is no help on another day.
	v = View{v.Snapshot, &History{}}
	finds := func(t action.Target) bool {
		found, miss := v.Find(t)
		return miss == nil && (found == n || found.Face() == n || n.Holds(found) && found.Text() == n.Text() || found.Holds(n) && found.IsControl())
	}
	row, inRow := v.identifyRow(n, about, n.Name())
	for _, t := range namesFor(n) {
		var tries []action.Target
		// A row's button is that row's, also while no other row has one.
		if inRow {
			tries = append(tries, inside(t, action.In, row), inside(t, action.Near, action.Target{Name: row.Name}))
		}
		if !inRow || t.Name != "" && Says(about, t.Name) && !n.isPressable() {
			tries = append(tries, t)
			for _, place := range v.placesAround(n) {
				tries = append(tries, inside(t, action.In, place))
			}
			for _, caption := range captionsAround(n) {
				tries = append(tries, inside(t, action.Near, action.Target{Name: caption}))
			}
		}
		if i := slices.IndexFunc(tries, finds); i >= 0 {
			return tries[i], true
		}
	}
	if t := namesFor(n); inRow && len(t) > 0 && t[0].Name != "" && finds(t[0]) {
		return t[0], true
	}
	// A row that was just added has nothing to go by but its place at the end.
	last := action.Target{Kind: roleKinds[n.Role], Name: n.Name(), Nth: -1}
	if !inRow && n.IsField() && last.Name != "" && finds(last) {
		return last, true
	}
	return action.Target{}, false
}

// namesFor lists the ways to name an element, those that outlast a restyle first.
func namesFor(n *Node) []action.Target {
	kind, name := roleKinds[n.Role], n.Name()
	if kind.Container() {
		return nil
	}
	var targets []action.Target
	// What stands before an unlabelled editor is rarely its name.
	if n.Label == "" && (n.Tag == "textarea" || n.Is(Editable)) {
		targets = append(targets, action.Target{Kind: action.Editor})
	} else if n.Label == "" && n.IsTick() {
		targets = append(targets, action.Target{Kind: kind})
	}
	if name != "" && len(name) <= 120 {
		targets = append(targets, action.Target{Kind: kind, Name: name})
	}
	if n.IsField() {
		targets = append(targets, action.Target{Kind: kind})
	}
	for inner := range n.Elements() {
		for _, hint := range slices.Backward(inner.hints()) {
			word := hint[len(hint)-1]
			switch {
			case len(targets) > 12:
			case n.IsField():
				targets = append(targets, action.Target{Kind: kind, Name: word})
			case name == "" || !n.hasText():
				targets = append(targets, action.Target{Kind: action.Icon, Name: word}, action.Target{Kind: action.Icon, Name: strings.Join(hint, " ")})
			}
		}
	}
	for above := n.Parent; above != nil && name != "" && kind == action.Anything && above.end-above.index < 40; above = above.Parent {
		for _, hint := range above.hints() {
			targets = append(targets, action.Target{Name: name, Noun: hint[len(hint)-1]})
		}
	}
	return targets
}

// identifyRow names the row or card around a node by one of its texts, other than the given one.
func (v View) identifyRow(n *Node, about, other string) (action.Target, bool) {
	for entry := entryOf(n); entry != nil && !entry.InChrome() && !entry.isFormGroup(); entry = entryOf(entry.Parent) {
		var texts []string
		for _, piece := range entry.snapshot.nodes[entry.index:entry.end] {
			control := piece.Closest((*Node).isPressable)
			if text := piece.Text(); piece.Tag == "" && len(Key(text)) > 1 && len(text) <= 80 && text != other && (control == nil || control.Role == "link") {
				texts = append(texts, text)
			}
		}
		mentioned := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return !Says(about, text) })
		for _, text := range slices.Concat(mentioned, texts) {
			row := action.Target{Kind: action.Row, Noun: "row", Name: text}
			if rows, _ := v.resolve(row); len(rows) == 1 && rows[0].Holds(n) {
				return row, true
			}
		}
		if len(texts) > 0 || entry.isRow() {
			break
		}
	}
	return action.Target{}, false
}

// isFormGroup reports whether the node is only one labelled field of a form, though it looks like one of many entries.
func (n *Node) isFormGroup() bool {
	fields := n.All((*Node).IsField)
	return n.Role == "" && len(fields) == 1 && fields[0].Label != "" && !n.any((*Node).isPressable) &&
		n.Closest(func(above *Node) bool { return above.Role == "form" }) != nil
}

// captionsAround lists the texts that stand closest to a node in the tree.
func captionsAround(n *Node) []string {
	for above := n.Parent; above != nil; above = above.Parent {
		if lines := slices.DeleteFunc(above.lines(), func(line string) bool { return line == n.Text() }); len(lines) > 0 {
			return lines[:min(len(lines), 2)]
		}
	}
	return nil
}

// placesAround lists the parts of the page that hold a node, the smallest first, and then those known only by a hint.
func (v View) placesAround(n *Node) []action.Target {
	var named, hinted []action.Target
	add := func(list *[]action.Target, t action.Target) {
		if scopes, miss := v.scopes(t); miss == nil && anyHolds(scopes, n) && (len(scopes) == 1 || t.Kind == action.Region && t.Name != "") {
			*list = append(*list, t)
		}
	}
	for above := n; above != nil && above.Tag != "body"; above = above.Parent {
		kind := roleKinds[above.Role]
		if above.isDialog() {
			kind = action.Dialog
		} else if kind == action.Anything && above.isList() || above.isListBox() {
			kind = action.List
		}
		if kind.Container() {
			if above.Label != "" {
				add(&named, action.Target{Kind: kind, Name: above.Label})
			}
			add(&named, action.Target{Kind: kind})
		}
		if heading := above.headingBefore(); heading != nil && !slices.Contains(v.pageHeadings(), heading) {
			add(&named, action.Target{Kind: action.Region, Noun: "section", Name: heading.Text()})
		}
		if above.isDrawing() {
			add(&named, action.Target{Kind: action.Region, Noun: "canvas"})
		}
		for _, noun := range []string{"header", "footer", "sidebar", "navigation"} {
			if above.hasRole(nounRoles[noun]...) {
				add(&named, action.Target{Kind: action.Region, Noun: noun})
			}
		}
		for _, hint := range above.hints() {
			if len(hinted) < 8 {
				add(&hinted, action.Target{Kind: action.Region, Noun: hint[len(hint)-1]})
			}
		}
	}
	return slices.Concat(named, hinted)
}

// isDrawing reports whether the node is a diagram, and no mere icon.
func (n *Node) isDrawing() bool { return n.Tag == "svg" && n.Box.Width > 200 && n.Box.Height > 200 }

// headingBefore returns the last heading among the node's earlier siblings, or nil.
func (n *Node) headingBefore() *Node {
	if n.Parent == nil {
		return nil
	}
	headings := filter(n.Parent.Children, func(sibling *Node) bool { return sibling.index <= n.index && sibling.isHeading() && sibling.hasText() })
	if len(headings) == 0 {
		return nil
	}
	return headings[len(headings)-1]
}

// IdentifyValue returns a target whose value is the node's, and that is found whatever that value is.
func (v View) IdentifyValue(n *Node, about string) (action.Target, bool) {
	// What a list box shows is its entries, and not just the chosen one.
	if n.IsField() && !n.isListBox() {
		return v.Identify(n, about)
	}
	if n.lineCount() > 1 && !n.isCell() || n.isListBox() {
		return action.Target{}, false
	}
	v = View{v.Snapshot, &History{}}
	var tries []action.Target
	row, inRow := v.identifyRow(n, about, n.Text())
	if cell := n.Closest((*Node).isCell); cell != nil && inRow {
		for _, heading := range v.Root.All((*Node).IsColumnHeading) {
			if heading.hasText() && cell.Closest((*Node).isRow).cellUnder(heading) == cell {
				tries = append(tries, inside(action.Target{Kind: action.Column, Noun: "column", Name: heading.Text()}, action.In, row))
			}
		}
	}
	labels := captionsAround(n)
	if label, _, pair := strings.Cut(n.Text(), ":"); pair {
		labels = []string{label}
	}
	for _, label := range labels {
		label, _, _ = strings.Cut(label, ":")
		tries = append(tries, action.Target{Name: label})
		if inRow {
			tries = append(tries, inside(action.Target{Name: label}, action.In, row))
		}
	}
	if slices.Contains(v.pageHeadings(), n) {
		return action.Target{Kind: action.Heading}, true
	}
	for _, t := range tries {
		if _, found, miss := v.Read(t); miss == nil && (n.Holds(found) || found.Holds(n) && found.Text() == n.Text()) {
			return t, true
		}
	}
	return action.Target{}, false
}

// IdentifyPlace returns the smallest part of the page around a node that can be found whatever the node says.
// It reports false if that is the whole page.
func (v View) IdentifyPlace(n *Node, about string) (action.Target, bool) {
	v = View{v.Snapshot, &History{}}
	if entry := entryOf(n); entry != nil && !entry.isMessageBox() && !entry.isFormGroup() && !n.isList() && !entry.InChrome() && (entry.Role != "" || entry.end-entry.index < 60) {
		row, named := v.identifyRow(n, about, "")
		if named && Says(about, row.Name) {
			row.Quoted = true
			return row, true
		}
		// A row that the case does not name is meant by its place, as "the newest" is.
		for _, nth := range []int{1, -1} {
			placed := action.Target{Kind: action.Row, Noun: "row", Nth: nth}
			if found, _ := v.Find(placed); found == entry {
				return placed, true
			}
		}
		if named {
			return row, true
		}
	}
	if n.Is(Editable) || n.Tag == "textarea" {
		return v.Identify(n, about)
	}
	places := v.placesAround(n)
	// A name that the makers gave goes with the next restyle, so it serves only to keep a check out of the site's frame.
	if len(places) == 0 || places[0].Name == "" && nounRoles[places[0].Noun] == nil && places[0].Kind == action.Region && !n.InChrome() && !n.isList() && n.lineCount() <= 1 {
		return action.Target{}, false
	}
	return places[0], true
}

// IdentifyPart returns a target for about as much of the page as the node is, for a judge to look at.
func (v View) IdentifyPart(n *Node, about string) (action.Target, bool) {
	if t, found := v.Identify(n, about); found && (n.IsControl() || n.lineCount() == 1 && !n.any((*Node).IsControl)) {
		return t, true
	}
	v = View{v.Snapshot, &History{}}
	places := v.placesAround(n)
	if row, named := v.identifyRow(n, about, ""); named {
		places = append(places, row)
	}
	if len(places) == 0 {
		return action.Target{}, false
	}
	size := func(t action.Target) (nodes int) {
		scopes, _ := v.scopes(t)
		for _, scope := range scopes {
			nodes += scope.end - scope.index
		}
		return nodes
	}
	return slices.MinFunc(places, func(a, b action.Target) int { return cmp.Compare(size(a), size(b)) }), true
}

// Parts returns the elements of a target that IdentifyPart made.
func (v View) Parts(t action.Target) ([]*Node, *Miss) {
	if t.Kind.Container() {
		return v.scopes(t)
	}
	n, miss := v.Find(t)
	return []*Node{n}, miss
}

// At returns the control or text at a place in the viewport, or nil.
func (s *Snapshot) At(x, y int) *Node {
	hits := s.Root.All(func(n *Node) bool {
		return seen(n) && n.Box.Contains(x, y) &&
			(n.IsControl() || n.lineCount() == 1 && len(n.childElements()) == 0) && n.Tag != "canvas" && n.Box.Height < 100
	})
	if len(hits) == 0 {
		return nil
	}
	return hits[len(hits)-1]
}

// NewText lists the text that the step brought up, whether or not it is still there.
func (v View) NewText() []string { return v.newLines() }

// ColumnValues lists what a column holds.
func (v View) ColumnValues(t action.Target) []string {
	cells, _ := v.scopes(t)
	var values []string
	for _, cell := range cells {
		values = append(values, readingOf(cell).text)
	}
	return values
}

// IdentifyList returns a target for the list that a node is, holds or stands in.
func (v View) IdentifyList(n *Node) action.Target {
	v = View{v.Snapshot, &History{}}
	for _, place := range append([]action.Target{{Kind: action.List}, {Kind: action.Table}}, v.placesAround(n)...) {
		if list, miss := v.list(place, nil); miss == nil && (list.Holds(n) || n.Holds(list)) {
			return place
		}
	}
	return action.Target{Kind: action.List}
}

// IdentifySorted returns a target for the values of which a node is one, or the heading.
func (v View) IdentifySorted(n *Node) (action.Target, bool) {
	v = View{v.Snapshot, &History{}}
	var names []string
	for _, heading := range v.Root.All((*Node).IsColumnHeading) {
		if heading.Holds(n) || anyHolds(columnOf(heading), n) {
			names = append(names, heading.Text())
		}
	}
	// Amounts of money are prices, whatever the makers call them.
	if words := splitWords(n.Text()); isAmount(words) && slices.ContainsFunc(words, func(w word) bool { return isCurrency(w.key) }) {
		names = append(names, "price")
	}
	for _, hint := range n.hints() {
		names = append(names, hint[len(hint)-1])
	}
	if len(names) == 0 {
		return action.Target{}, false
	}
	return action.Target{Kind: action.Column, Noun: "column", Name: names[0]}, true
}
