package page

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Outline is a page in few words, for a model to read. Each element in it has a number.
type Outline struct {
	Text  string
	nodes []*Node
}

// Node returns the element with that number, or nil.
func (o Outline) Node(number int) *Node {
	if number < 1 || number > len(o.nodes) {
		return nil
	}
	return o.nodes[number-1]
}

// Outlining says how to make an outline.
type Outlining struct {
	// Redact is applied to each of the page's texts, before any is cut.
	Redact func(string) string
	// About is the text at hand. Of a long list, the entries that share a rare word with it are kept.
	About string
	// Limit is the most bytes that the outline may take.
	Limit int
}

const (
	maxOutlineText    = 400
	maxOutlineOptions = 15
)

// Outline describes a node and what it holds. It keeps fewer entries of each long list until the limit is met.
func (n *Node) Outline(how Outlining) Outline { return OutlineAll([]*Node{n}, how) }

// Len returns how many elements have a number.
func (o Outline) Len() int { return len(o.nodes) }

// OutlineAll is Outline for several parts of a page.
func OutlineAll(parts []*Node, how Outlining) Outline {
	var w *outliner
	for _, entries := range []int{60, 24, 10, 4} {
		w = &outliner{Outlining: how, entries: entries}
		for _, part := range parts {
			w.visit(part, 0, false)
		}
		if w.flush(0); w.text.Len() <= how.Limit {
			return Outline{w.text.String(), w.nodes}
		}
	}
	text := w.text.String()
	text = text[:strings.LastIndexByte(text[:how.Limit], '\n')+1]
	return Outline{text + "(the rest of the page is left out)\n", w.nodes}
}

type outliner struct {
	Outlining
	entries int
	text    strings.Builder
	nodes   []*Node
	items   []string
	// run is the text since the last item.
	run []*Node
}

func (w *outliner) quote(text string) string { return w.quoteUpTo(oneLine(text), maxOutlineText) }

func (w *outliner) quoteUpTo(text string, limit int) string {
	if text = w.Redact(text); len(text) > limit {
		text = strings.ToValidUTF8(text[:limit], "") + "…"
	}
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string always encodes.
	return strings.TrimSpace(quoted.String())
}

func (w *outliner) number(n *Node, kind string) string {
	w.nodes = append(w.nodes, n)
	return fmt.Sprintf("%s#%d", kind, len(w.nodes))
}

func (w *outliner) endRun() {
	run := filter(w.run, (*Node).hasText)
	if w.run = nil; len(run) > 0 {
		first, last := run[0], run[len(run)-1]
		w.items = append(w.items, w.number(commonAncestor(first.Parent, last.Parent), "")+" "+w.quote(first.snapshot.text[first.from:last.to]))
	}
}

func (w *outliner) flush(depth int) {
	if w.endRun(); len(w.items) > 0 && w.text.Len() <= w.Limit {
		w.text.WriteString(strings.Repeat(" ", depth) + strings.Join(w.items, " ") + "\n")
	}
	w.items = nil
}

var outlinedParts = []string{
	"table", "list", "form", "dialog", "navigation", "banner", "contentinfo", "complementary", "group", "region", "article",
	"listbox", "menu", "tablist", "tree", "alert", "status", "toolbar",
}

// visit writes a node. Inside a row, everything stays on the row's line.
func (w *outliner) visit(n *Node, depth int, inRow bool) {
	if n.Tag == "" {
		// A field's line has its label already.
		if seen(n) && !n.Parent.labelsField() {
			w.run = append(w.run, n)
		}
		return
	}
	if w.text.Len() > w.Limit {
		return
	}
	breaks := func(depth int) {
		if inRow {
			w.endRun()
		} else {
			w.flush(depth)
		}
	}
	if item := w.item(n); item != "" {
		if n.Is(Block) && !inRow {
			defer w.flush(depth)
		}
		w.items = append(w.items, item)
		return
	}
	inner, oneRow := depth, n.isRow() && n.end-n.index < 150 || (n.Role == "listitem" || n.isRepeated() && n.any((*Node).isPressable) && !n.isList() && !n.isTable()) && n.end-n.index < 40 && len(n.All((*Node).hasOwnText)) > 1
	switch part := slices.Contains(outlinedParts, n.Role) || n.Tag == "iframe" || n.isDialog() || n.isDrawing() || n.isListBox(); {
	case !n.hasText() && !n.isDrawing() && !n.any(func(m *Node) bool { return m.IsControl() || m.Role == "img" || m.Tag == "canvas" }):
		return
	case oneRow && !inRow:
		w.flush(depth)
		w.items = append(w.items, w.number(n, "row")+w.states(n)+":")
		defer w.flush(depth)
		inRow = true
	case part && !inRow:
		w.flush(depth)
		head := w.number(n, cmp.Or(map[string]string{"iframe": "frame", "svg": "canvas", "select": "listbox"}[n.Tag], roleNouns[n.Role], n.Role, "dialog"))
		if name := cmp.Or(n.Label, n.Title); name != "" {
			head += " " + w.quote(name)
		}
		w.items, inner = append(w.items, head), depth+1
		w.flush(depth)
		defer w.flush(inner)
	case n.Is(Block):
		breaks(depth)
		defer breaks(depth)
	}
	w.children(n, inner, inRow)
}

func (n *Node) hasOwnText() bool {
	return slices.ContainsFunc(n.Children, func(child *Node) bool { return child.Tag == "" && child.hasText() })
}

func (n *Node) labelsField() bool {
	label := n.Closest(func(above *Node) bool { return above.Tag == "label" })
	return label != nil && label.Parent.any(func(m *Node) bool { return m.IsField() && m.Label != "" && Key(m.Name()) == Key(label.Text()) })
}

// children writes what a node holds, and of a long run of entries only some.
func (w *outliner) children(n *Node, depth int, inRow bool) {
	entries := filter(n.Children, func(child *Node) bool { return child.Is(Block) && child.hasText() })
	dropped := map[*Node]bool{}
	if len(entries) > w.entries && entries[1].resembles(entries[len(entries)-2]) {
		for _, entry := range entries[w.entries*3/4 : len(entries)-w.entries/4] {
			dropped[entry] = true
		}
		for word := range strings.FieldsSeq(w.About) {
			if matches := n.snapshot.search(strings.Trim(word, `"'(),`)); len(word) > 2 && len(matches) <= 5 {
				for _, m := range matches {
					delete(dropped, n.branch(m.node))
				}
			}
		}
	}
	skipped := 0
	for _, child := range n.Children {
		if dropped[child] {
			skipped++
			continue
		}
		if skipped > 0 && child.Tag != "" {
			w.flush(depth)
			w.items, skipped = append(w.items, fmt.Sprintf("(%d more like these are left out)", skipped)), 0
			w.flush(depth)
		}
		w.visit(child, depth, inRow)
	}
}

// item describes a node that is written whole, or returns "".
func (w *outliner) item(n *Node) string {
	kind := cmp.Or(roleNouns[n.Role], n.Role)
	holdsControls := func() bool {
		return n.any(func(m *Node) bool { return m != n && (m.isPressable() || m.IsField()) })
	}
	switch {
	case n.IsField() && (seen(n) || n.hasStandIn()) && (n.TakesText() || !holdsControls()):
	case n.Is(Unseen) && (!n.isPressable() || !n.Parent.hasText() || n.Box.Width <= 1 || n.Box.X < 0):
		return ""
	case n.isPressable() && !holdsControls(), n.Tag == "canvas", n.Role == "img" && !n.hasText() && n.Name() != "":
	case n.Is(Pointer) && n.Tag != "label" && n.lineCount() <= 1 && !holdsControls():
		kind = "clickable"
	case n.Role == "heading" && n.hasText() && !holdsControls():
		kind = fmt.Sprint("h", min(n.level(), 6))
	default:
		return ""
	}
	w.endRun()
	text := w.number(n, cmp.Or(kind, n.Tag))
	if name := n.Name(); name != "" {
		text += " " + w.quote(name)
	} else if hint := n.pictureHint(); hint != "" {
		text += " looks:" + w.quote(hint)
	}
	if n.IsField() && !n.IsTick() {
		// Filling a field replaces all of it, so the model has to see all of it, line by line.
		text += "=" + w.quoteUpTo(n.Reading(), w.Limit/2)
	}
	if len(n.Options) > 0 {
		text += " options:" + w.options(n)
	}
	return text + w.states(n)
}

// options lists a dropdown's first options, and those that the text at hand names.
func (w *outliner) options(n *Node) string {
	var quoted []string
	for i, option := range n.Options {
		if i < maxOutlineOptions || len(quoted) < 2*maxOutlineOptions && Says(w.About, option) {
			quoted = append(quoted, w.quote(option))
		}
	}
	if more := len(n.Options) - len(quoted); more > 0 {
		quoted = append(quoted, fmt.Sprintf("(%d more)", more))
	}
	return strings.Join(quoted, ",")
}

// pictureHint returns what the makers called a control that has no words.
func (n *Node) pictureHint() string {
	// The picture's own name, which is innermost and last, says the most.
	var words []string
	for _, inner := range slices.Backward(n.All(func(m *Node) bool { return m.Hint != "" })) {
		for _, hint := range slices.Backward(inner.hints()) {
			if last := strings.Join(hint[max(0, len(hint)-2):], "-"); len(words) < 2 && len(last) > 2 && !slices.Contains(words, last) {
				words = append(words, last)
			}
		}
	}
	return strings.Join(words, " ")
}

func (w *outliner) states(n *Node) string {
	var states []string
	selected, _ := n.hasState("selected")
	for _, state := range []struct {
		name string
		is   bool
	}{
		{"checked", n.Is(Checked)}, {"selected", selected && !n.Is(Checked)}, {"disabled", n.Unusable()}, {"read-only", n.Is(ReadOnly)},
		{"expanded", n.Is(Expanded)}, {"collapsed", n.Is(Collapsed)}, {"password", n.Is(Secret)}, {"invalid", n.Is(Invalid)},
		{"shows on hover", n.Is(Unseen) && n.isPressable()}, {n.Type, n.Tag == "input" && slices.Contains([]string{"date", "time", "range"}, n.Type)},
	} {
		if state.is {
			states = append(states, state.name)
		}
	}
	if len(states) == 0 {
		return ""
	}
	return " (" + strings.Join(states, ", ") + ")"
}
