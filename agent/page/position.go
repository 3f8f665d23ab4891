package page

import (
	"slices"
	"strconv"

	"testhand/shared/action"
)

// position decides "Tea is first": whether the entry at that place of the list has the text.
func (v View) position(c action.Check) Finding {
	name := c.Subject.Name
	place, err := strconv.Atoi(c.Value)
	if err != nil || place == 0 {
		return undecided(nil, action.Quote(c.Value)+" is not a place in a list")
	}
	list, miss := v.list(action.Target{Kind: action.List, Noun: "list", Where: c.Subject.Where}, []string{name})
	if miss != nil {
		return miss.finding()
	}
	entries, holders := downTheScreen(list.entries()), withoutMentions(v.labelled(name))
	if len(c.Values) == 2 {
		// "First class" may be a label, and the "guest" of "the first guest" a column.
		if label := c.Values[0] + " " + c.Values[1]; len(v.labelled(label)) > 0 {
			return undecided(list, action.Quote(label)+" is on the page, so it may be no place in a list")
		}
		if cells, miss := v.scopes(action.Target{Kind: action.Column, Name: c.Values[1]}); miss == nil && len(cells) > 0 {
			holders = within(cells)(v.labelled(name))
		}
	}
	holds := func(entry *Node) bool { return slices.ContainsFunc(holders, entry.Holds) }
	if !slices.ContainsFunc(entries, holds) {
		observed := action.Quote(name) + " is not an entry; " + describeEntries(entries)
		if c.Not || !v.isLiteral(c) || len(v.search(name)) > 0 {
			return undecided(list, observed)
		}
		return contradicted(list, observed)
	}
	for i, entry := range entries[1:] {
		if before := entries[i].Box; entry.Box.bottom() <= before.Y || entry.Box.sharesLine(before) && entry.Box.X < before.X {
			return undecided(list, "its entries are not drawn in their own order")
		}
	}
	index := place - 1
	if place < 0 {
		index = len(entries) + place
	}
	if index < 0 || index >= len(entries) {
		return decided(c.Not, list, describeEntries(entries))
	}
	if holds(entries[index]) && len(c.Subject.Where) == 0 && v.Focus == nil && v.continues(list, place > 0) {
		return undecided(entries[index], "that is so only in one of several lists")
	}
	if holds(entries[index]) && entries[index].any(func(n *Node) bool { return n.isList() && !n.isFactSheet() }) {
		return undecided(entries[index], "that entry has entries of its own")
	}
	if holds(entries[index]) && !Says(entries[index].firstText().Text(), name) && slices.ContainsFunc(entries, func(n *Node) bool { return SameText(n.firstText().Text(), name) }) {
		return undecided(entries[index], "that entry mentions "+action.Quote(name)+", but another is called so")
	}
	return decided(holds(entries[index]) != c.Not, entries[index], "that entry is "+action.Quote(entries[index].Text()))
}

// continues reports whether another list of like entries comes before this one, or else after it, as pinned entries do.
func (v View) continues(list *Node, before bool) bool {
	ours := list.entries()
	return slices.ContainsFunc(v.mainLists(), func(other *Node) bool {
		theirs := other.entries()
		return other != list && (other.index < list.index) == before && other.resembles(list) && len(theirs) > 0 && theirs[0].resembles(ours[0])
	})
}
