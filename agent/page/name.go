package page

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"testhand/shared/action"
)

// content is the text in a node that names it: also text for screen readers, and the labels of its pictures.
func (n *Node) content() string {
	var text strings.Builder
	for _, inner := range n.snapshot.nodes[n.index+1 : n.end] {
		switch {
		case inner.Tag == "":
			text.WriteString(inner.data)
		case inner.Role == "img":
			text.WriteString(" " + cmp.Or(inner.Label, inner.Title) + " ")
		case inner.Is(Block | Spaced):
			text.WriteByte(' ')
		}
	}
	return oneLine(text.String())
}

// names lists what a node is called, the most visible name first.
func (n *Node) names() []string {
	var names []string
	switch {
	case n.Tag == "input" && n.Role == "button":
		names = append(names, cmp.Or(n.Value, n.Label, n.Type))
	case n.TakesText(), n.Tag == "select", n.Role == "combobox":
	case n.end-n.index < 200:
		names = append(names, n.Text(), n.content())
	}
	names = append(names, strings.Split(n.Label, "\n")...)
	names = append(names, n.Placeholder, n.Title)
	return slices.DeleteFunc(names, func(name string) bool { return strings.TrimSpace(name) == "" })
}

// Name is what a person would call the node.
func (n *Node) Name() string {
	if names := n.names(); len(names) > 0 {
		return strings.TrimRight(oneLine(names[0]), ":* ")
	}
	if n.IsField() {
		return n.nearLabel()
	}
	return ""
}

var roleNouns = map[string]string{
	"textbox": "field", "combobox": "dropdown", "columnheader": "heading", "listitem": "entry", "img": "picture",
	"menuitem": "menu item", "contentinfo": "footer", "banner": "header", "complementary": "sidebar", "file": "file field",
}

// String names the node for a tester. Long names are for the reader of the text to shorten, after redaction.
func (n *Node) String() string {
	noun, name := cmp.Or(roleNouns[n.Role], n.Role), n.Name()
	switch {
	case name == "":
		return "the " + cmp.Or(noun, "element")
	case noun == "":
		return action.Quote(name)
	}
	return "the " + action.Quote(name) + " " + noun
}

var crosses = strings.NewReplacer("✖", "×", "✕", "×", "✗", "×", "✘", "×", "╳", "×", "⨯", "×", "\ufe0f", "", "&", "and")

// Key reduces a name to what tells it from another: "Log-in:" and "login" have one key.
// Signs count only in a name that has nothing else, or beside a number.
func Key(name string) string {
	name = strings.ToLower(crosses.Replace(norm.NFKC.String(name)))
	var key, signs strings.Builder
	runes := []rune(name)
	for i, r := range runes {
		switch {
		case isWordRune(r) || signCounts(runes, i):
			key.WriteRune(r)
		case !unicode.IsSpace(r):
			signs.WriteRune(r)
		}
	}
	if key.Len() == 0 {
		return strings.ReplaceAll(signs.String(), "×", "x")
	}
	return key.String()
}

// signCounts reports whether a sign tells one name from another, as in "1.5", "-5" and "C++".
func signCounts(name []rune, i int) bool {
	sign, last, next := name[i], ' ', ' '
	if i > 0 {
		last = name[i-1]
	}
	if i+1 < len(name) {
		next = name[i+1]
	}
	inNumber := unicode.IsDigit(last) && unicode.IsDigit(next) && strings.ContainsRune(".,-+/:", sign)
	signed := last == ' ' && unicode.IsDigit(next) && (sign == '-' || sign == '+')
	return inNumber || signed || (sign == '+' || sign == '#') && (unicode.IsLetter(last) || last == '+')
}

// recordNumber is what lists put before a title: "TC-2", "#14" or "3.".
var recordNumber = regexp.MustCompile(`^\s*(\[?[A-Z]+-\d+\]?|#\d+|\d+(\.\d+)*[.)])\s*[:·–-]?\s+`)

// undecorated drops what pages add to a name: a record's number, a count, a shortcut or a note in brackets.
func undecorated(name string) string {
	if number := recordNumber.FindString(name); number != "" {
		return name[len(number):]
	}
	name = strings.TrimRight(name, ":* ")
	if i := strings.LastIndexAny(name, "(["); i > 0 && strings.ContainsAny(name[len(name)-1:], ")]") {
		return name[:i]
	}
	return name
}

// How well a node's name fits, the best first.
const (
	fitsVisibly = iota
	fitsTooltip
	fitsUndecorated
	fitsNot
)

// units lists a name's currency and percent signs, which its key leaves out.
func units(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '%' || unicode.Is(unicode.Sc, r) {
			return r
		}
		return -1
	}, name)
}

var badge = regexp.MustCompile(`^[#(]?\d+[+)]?$`)

// unnumbered is a node's text without the number that its last element appends, as in "Slow start #6" and "Inbox 3". It is "" if there is none.
func (n *Node) unnumbered() string {
	pieces := stretch(n.snapshot.pieces, n.index, n.end)
	if len(pieces) > 12 {
		return ""
	}
	if pieces = filter(pieces, (*Node).hasText); len(pieces) < 2 {
		return ""
	}
	last := pieces[len(pieces)-1].Parent
	number := last.Text()
	if last == n || !badge.MatchString(number) || isDigit(number[0]) && !last.Is(Block|Spaced) && !last.mentions("badge", "count", "counter") {
		return ""
	}
	return strings.TrimSuffix(n.Text(), number)
}

func (n *Node) fit(key, unit string) int {
	best := fitsNot
	if short := n.unnumbered(); short != "" && Key(short) == key {
		best = fitsUndecorated
	}
	for _, name := range n.names() {
		switch {
		case unit != "" && units(name) != "" && !strings.Contains(units(name), unit):
		case Key(name) != key:
			if Key(undecorated(name)) == key {
				best = min(best, fitsUndecorated)
			}
		case name == n.Title && name != n.Text():
			best = min(best, fitsTooltip)
		default:
			return fitsVisibly
		}
	}
	return best
}

// named keeps the nodes whose names fit best.
func named(nodes []*Node, name string) []*Node {
	key, unit, best := Key(name), units(name), fitsNot
	var kept []*Node
	for _, n := range nodes {
		switch fit := n.fit(key, unit); {
		case fit < best:
			best, kept = fit, []*Node{n}
		case fit == best && fit != fitsNot:
			kept = append(kept, n)
		}
	}
	return kept
}

// nearLabel is the text that stands where a field's label would: before it, or after it for a tick.
func (n *Node) nearLabel() string {
	nodes, step := n.snapshot.nodes, -1
	start := n.index - 1
	if n.IsTick() {
		start, step = n.end, 1
	}
	for i := start; i >= 0 && i < len(nodes) && (i-start)*step < 60; i += step {
		other := nodes[i]
		if other.Tag != "" {
			if other.IsField() && seen(other) && !other.Holds(n) {
				return ""
			}
			continue
		}
		if !seen(other) || strings.TrimFunc(other.data, func(r rune) bool { return !isWordRune(r) }) == "" {
			continue
		}
		if field := other.Closest((*Node).IsField); field != nil && !field.Holds(n) {
			return ""
		}
		if holder := other.Parent; holder.Closest((*Node).isPressable) == nil {
			text := other.data
			if !holder.Holds(n) {
				text = holder.Text()
			}
			if n.IsTick() && !holder.Box.sharesLine(n.Box) && seen(n) {
				return ""
			}
			return strings.TrimRight(oneLine(text), ":* ")
		}
	}
	return ""
}

// nearest lists up to three of the nodes' names that are most like the wanted one.
func nearest(nodes []*Node, wanted string) []string {
	type candidate struct {
		name     string
		likeness float64
	}
	var candidates []candidate
	taken := map[string]bool{"": true}
	for _, n := range nodes {
		if name := n.Name(); !taken[name] && len(name) < 80 {
			taken[name] = true
			candidates = append(candidates, candidate{name, likeness(name, wanted)})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.likeness, a.likeness) })
	var names []string
	for _, c := range candidates[:min(3, len(candidates))] {
		if c.likeness >= 0.25 {
			names = append(names, c.name)
		}
	}
	return names
}

// likeness is the share of letter pairs that two texts have in common.
func likeness(a, b string) float64 {
	pairs := map[[2]rune]int{}
	x, y := []rune(" "+strings.ToLower(a)+" "), []rune(" "+strings.ToLower(b)+" ")
	for i := range len(x) - 1 {
		pairs[[2]rune{x[i], x[i+1]}]++
	}
	shared := 0
	for i := range len(y) - 1 {
		if pair := [2]rune{y[i], y[i+1]}; pairs[pair] > 0 {
			pairs[pair]--
			shared++
		}
	}
	return 2 * float64(shared) / float64(len(x)+len(y)-2)
}

func quoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = action.Quote(text)
	}
	return strings.Join(quoted, ", ")
}
