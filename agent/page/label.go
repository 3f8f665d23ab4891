package page

import (
	"slices"
	"strings"

	"testhand/shared/action"
)

// labelledValues finds what stands under a name: in a column, in a field, or beside a label.
func (v View) labelledValues(t action.Target, name string, placed func([]*Node) []*Node) []reading {
	if name == "" {
		return nil
	}
	var readings []reading
	collect := func(nodes []*Node) {
		for _, n := range nodes {
			r := readingOf(n)
			r.where, r.labelled = action.Quote(name), true
			readings = append(readings, r)
		}
	}
	cells := placed(v.column(name))
	if v.inRow(t) && len(cells) > 0 {
		collect(cells)
		return readings
	}
	if t.Kind != action.Column {
		fields := v.fieldTiers(action.Target{Kind: action.Field, Name: name, Quoted: true})
		for _, tier := range fields[:2] {
			if collect(v.narrowAll(placed(tier()))); len(readings) > 0 {
				return readings
			}
		}
		for _, tabular := range []bool{true, false} {
			for _, m := range v.search(name) {
				if r, inTable, found := v.valueAfter(m); found && inTable == tabular && len(placed([]*Node{r.node})) > 0 {
					r.where, r.labelled = action.Quote(name), true
					readings = append(readings, r)
				}
			}
			if len(readings) > 0 {
				return readings
			}
		}
	}
	if len(cells) == 0 && t.Kind != action.Column {
		for _, m := range v.search(name) {
			if r, _, found := v.valueAfter(v.withRemark(m)); found && len(placed([]*Node{r.node})) > 0 {
				r.where, r.labelled = action.Quote(name), true
				readings = append(readings, r)
			}
		}
		for _, label := range v.labelled(name) {
			if r, found := partner(label); found && len(placed([]*Node{r.node})) > 0 {
				cells = append(cells, r.node)
			}
		}
	}
	collect(cells)
	return readings
}

// asAspect reads "the Email of Ann" as a value in Ann's row.
func asAspect(t action.Target) (action.Target, bool) {
	for _, joint := range []string{" of ", " for "} {
		if aspect, row, found := strings.Cut(t.Name, joint); found && !t.Quoted && len(t.Where) == 0 {
			row := action.Target{Kind: action.Row, Noun: "row", Name: strings.TrimPrefix(row, "the ")}
			return inside(action.Target{Name: aspect}, action.In, row), true
		}
	}
	return t, false
}

// partner reads the one other text that shares a label's box: beside it on a line, or a figure above it.
func partner(label *Node) (reading, bool) {
	says := func(piece *Node) bool {
		return !label.Holds(piece) && strings.IndexFunc(piece.data, isWordRune) >= 0 &&
			piece.Closest((*Node).isTooltip) == nil
	}
	for pair := label.Parent; pair != nil && pair.lineCount() <= 3 && !pair.isRow(); pair = pair.Parent {
		others := filter(stretch(label.snapshot.pieces, pair.index, pair.end), says)
		if len(others) == 0 {
			continue
		}
		value := commonAncestor(others[0].Parent, others[len(others)-1].Parent)
		control := label.Closest((*Node).isPressable)
		oneControl := control != nil && control.Holds(value)
		if value.Holds(label) || value.lineCount() > 1 || value.Closest((*Node).isPressable) != control {
			return reading{}, false
		}
		figure := value.isFigure()
		own := pair.branch(label)
		return readingOf(value), oneControl && (figure || value.Box.sharesLine(label.Box)) && own != nil && own.Is(Block|Spaced) ||
			figure && value.index < label.index && pair.branch(value).Is(Block) && pair.lineCount() == 2
	}
	return reading{}, false
}

func (v View) narrowAll(nodes []*Node) []*Node {
	if len(nodes) == 0 {
		return nil
	}
	return v.narrow(nodes)
}

// withRemark widens a label by what follows it in brackets: "Tax (25%)".
func (v View) withRemark(label match) match {
	rest := v.allWords()[label.end:v.lineAround(label.span).end]
	if end := slices.IndexFunc(rest, func(w word) bool { return w.key == ")" }); end > 0 && rest[0].key == "(" {
		label.end += end + 1
	}
	return label
}

// valueAfter reads what follows a label: the next cell, the rest of the line, or the line that completes a pair.
func (v View) valueAfter(label match) (r reading, tabular, found bool) {
	words, line := v.allWords(), v.lineAround(label.span)
	opens := label.start == line.start || v.wordsIn(label.node)[0].from == words[label.start].from && !label.node.isEmphasis()
	if !opens || label.node.Closest(func(n *Node) bool { return n.isPressable() || n.IsColumnHeading() }) != nil {
		return r, false, false
	}
	next := label.end
	colon := next < line.end && words[next].among(":=#")
	if colon {
		next++
	}
	// A counter's minus button is no part of its value.
	if next < len(words) && words[next].among("-+") && v.holderAt(words[next].from).Closest((*Node).isIcon) != nil {
		next++
	}
	cell := label.node.Closest((*Node).isCell)
	if figure, doubt := v.figureBefore(label); !colon && cell == nil && figure != nil {
		return reading{node: figure.Parent, text: figure.Text()}, false, !doubt
	}
	switch {
	case next < line.end:
		r, found = v.restOfLine(label, span{next, line.end}, colon)
		return r, false, found
	case cell != nil && cell.lineCount() == 1 && cell.Closest((*Node).isRow) != nil:
		r, found = cellAfter(cell)
		return r, found, found
	case next == len(words):
		return r, false, false
	}
	return v.lineAfter(label, next, colon)
}

func (n *Node) isFigure() bool { return isAmount(splitWords(n.Text())) }

// figureBefore finds a caption's figure in a row such as "14 Posts 230 Followers", where the figure after it is the next one's.
// There is doubt if the row starts with words, which may be a title or the first caption.
func (v View) figureBefore(label match) (figure *Node, doubt bool) {
	words := v.allWords()
	if label.start == 0 || label.end == len(words) {
		return nil, false
	}
	before, after := v.pieceAt(words[label.start-1].from), v.pieceAt(words[label.end].from)
	alike := before.Parent.Tag == after.Parent.Tag && before.Parent.Hint == after.Parent.Hint
	if !alike || !before.isFigure() || !after.isFigure() || !before.Box.sharesLine(label.node.Box) {
		return nil, false
	}
	pair, row := commonAncestor(before, label.node), commonAncestor(label.node, after)
	if last := v.wordsIn(row); !row.Holds(pair) || v.pieceAt(last[len(last)-1].from).isFigure() {
		return nil, false
	}
	return before, !pair.firstText().isFigure()
}

// restOfLine reads a value on its label's own line, as far as the element in which it starts.
func (v View) restOfLine(label match, rest span, colon bool) (reading, bool) {
	words := v.allWords()
	startsAmount := func(w word) bool { return strings.ContainsAny(w.key, "0123456789") || isCurrency(w.key) }
	first := words[rest.start]
	apart := label.whole && (label.node.Is(Spaced) || label.node.Tag == "label")
	if !colon && !startsAmount(first) && !apart {
		return reading{}, false
	}
	holder := v.holderAt(first.from)
	end := rest.start + 1
	for end < rest.end && (words[end].from < holder.to || holder == label.node && !colon) {
		end++
	}
	// An amount that another follows may be the old price.
	if first.sign || end < rest.end && startsAmount(first) && startsAmount(words[end]) {
		end = rest.end
	}
	// Words after an emphasis go on with its sentence, as in "Paid in part", unless they are the next label.
	if holder.isEmphasis() && end < rest.end && !words[end].sign && !slices.ContainsFunc(words[end:rest.end], func(w word) bool { return w.key == ":" }) {
		end = rest.end
	}
	return reading{node: holder, text: v.textOf(span{rest.start, end})}, true
}

// cellAfter reads the cell that completes a label's row.
func cellAfter(cell *Node) (reading, bool) {
	later := filter(cell.Closest((*Node).isRow).cells(), func(n *Node) bool { return n.index > cell.index })
	filled := prefer(later, (*Node).hasText)
	if len(filled) == 1 || len(filled) > 1 && cell.Tag == "th" && filled[1].Tag == "th" {
		return readingOf(filled[0]), true
	}
	return reading{}, false
}

// lineAfter reads the line that starts at the word next, if it makes a pair with the label.
func (v View) lineAfter(label match, next int, colon bool) (r reading, term, found bool) {
	holder := v.holderAt(v.allWords()[next].from)
	pair := commonAncestor(label.node, holder)
	term = label.node.Closest(func(n *Node) bool { return n.Tag == "dt" }) != nil
	// In a row of figures with their captions under them, what follows a caption is the next one's figure.
	if _, paired := partner(label.node); paired && !term && !colon && pair.lineCount() != 2 {
		return r, false, false
	}
	// A card's one large figure is its caption's, whatever small print follows.
	large := func(n *Node) bool { return n.Is(Large) && n.isFigure() }
	headline := pair.lineCount() <= 4 && large(holder) && len(pair.All(large)) == 1
	if !term && !colon && !headline && pair.lineCount() != 2 && !holder.Box.sharesLine(label.node.Box) {
		return r, false, false
	}
	if value := pair.branch(holder); value != nil && value.Tag != "" && (term || value.lineCount() == 1) {
		return readingOf(value), term, true
	}
	return reading{node: holder, text: v.textOf(v.lineAround(span{next, next + 1}))}, term, true
}
