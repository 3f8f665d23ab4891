package page

import (
	"fmt"
	"slices"

	"testhand/shared/action"
)

// option is one of several answers, of which only the chosen one is a value.
type option struct {
	control *Node
	caption string
}

// optionOf returns the tick, or the button in a group, that a piece of text is the caption of.
func optionOf(piece *Node) (option, bool) {
	holder := piece.Closest(func(n *Node) bool { return n.Tag == "label" || n.IsTick() || n.Role == "button" })
	if holder == nil {
		holder = piece
	}
	// A row's name may well label the checkbox that selects it.
	if holder.Parent == nil || piece == piece.Closest((*Node).isRow).ownName() {
		return option{}, false
	}
	if ticks := holder.All((*Node).IsTick); len(ticks) == 1 {
		return option{ticks[0], holder.Text()}, true
	}
	before, after := holder.neighbours()
	for _, n := range []*Node{before, after} {
		switch {
		case n == nil:
		case holder.Role == "button" && n.Role == "button" && n.hasText():
			return option{holder, holder.Text()}, true
		case n.IsTick() && (holder.Tag == "label" && SameText(n.Label, holder.Text()) || holder == piece && n == before && n.Label == ""):
			return option{n, holder.Text()}, true
		}
	}
	return option{}, false
}

// neighbours returns the siblings on either side of a node, past white space. Either may be nil.
func (n *Node) neighbours() (before, after *Node) {
	siblings := n.Parent.Children
	at := len(stretch(siblings, 0, n.index))
	near := func(step int) *Node {
		for i := at + step; i >= 0 && i < len(siblings); i += step {
			if siblings[i].Tag != "" || siblings[i].hasText() {
				return siblings[i]
			}
		}
		return nil
	}
	return near(-1), near(1)
}

// isUnchosen reports whether a piece of text is the caption of a tick that is clear.
func (n *Node) isUnchosen() bool {
	o, found := optionOf(n)
	return found && o.control.IsTick() && !o.control.Is(Checked)
}

// optionsFrom lists the options that follow each other from a piece of text on, with no other words between.
func optionsFrom(first *Node) (options []option) {
	for piece := first; piece != nil && piece.Closest((*Node).isCell) == first.Closest((*Node).isCell); piece = piece.nextText() {
		o, found := optionOf(piece)
		if !found || len(options) > 0 && (o.control.Role != options[0].control.Role || !o.control.IsTick() && o.control.Parent != options[0].control.Parent) {
			break
		}
		if len(options) == 0 || o != options[len(options)-1] {
			options = append(options, o)
		}
	}
	return options
}

// compareChoice decides a value that is given by options, if the text at its place is the caption of one.
func compareChoice(first *Node, where string, c action.Check) (Finding, bool) {
	options := optionsFrom(first)
	if len(options) == 0 || !options[0].control.IsTick() && c.That != action.Equals {
		return Finding{}, false
	}
	var chosen []string
	for _, o := range options {
		if is, _ := o.control.hasState(action.Selected); is {
			chosen = append(chosen, o.caption)
		}
	}
	observed := fmt.Sprintf("%s has %s chosen", where, quoteAll(chosen))
	if len(chosen) == 0 {
		observed = where + " has nothing chosen"
	}
	at := slices.IndexFunc(options, func(o option) bool { return SameText(o.caption, c.Value) })
	if at < 0 {
		return undecided(first.Parent, observed), true
	}
	is, known := options[at].control.hasState(action.Selected)
	if !known || is && len(chosen) > 1 && c.That == action.Equals {
		return undecided(first.Parent, observed), true
	}
	return decided(is != c.Not, options[at].control, observed), true
}
