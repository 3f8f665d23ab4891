package page

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"testhand/shared/action"
	"testhand/shared/run"
)

// list finds the one list that a subject means. Of several, it is the one that holds the given names.
func (v View) list(t action.Target, names []string) (*Node, *Miss) {
	if t = v.recall(t); v.Focus != nil && t.Name == "" && len(t.Where) == 0 {
		if place, found := v.placeOf(*v.Focus); found && place.Kind != action.Column {
			t = place
		}
	}
	t = v.asLane(t)
	lists := v.mainLists()
	if scopes, miss := v.scopes(t); t.Name != "" || len(t.Where) > 0 || t.Kind == action.Region && (t.Noun != "results" || miss == nil) {
		if miss != nil {
			return nil, miss
		}
		lists = nil
		for _, scope := range scopes {
			lists = append(lists, scope.All(func(n *Node) bool { return n.isList() && n.present() })...)
		}
		lists = outermost(append(prefer(lists, func(n *Node) bool { return n.Role != "" }), accordionsIn(scopes)...))
	}
	if t.Kind == action.Table {
		if len(lists) == 0 && t.Name == "" && len(t.Where) == 0 {
			lists = v.Root.All(func(n *Node) bool { return n.isTable() && n.inAsideTable() })
		}
		lists = prefer(lists, (*Node).isTable)
	} else {
		lists = append(filter(lists, func(n *Node) bool { return !n.isFactSheet() }), v.stacksOf(names, lists, t)...)
	}
	all := lists
	for _, known := range [][]string{names, v.Typed} {
		var holders []*Node
		for _, name := range known {
			holders = append(holders, v.labelled(name)...)
		}
		lists = prefer(lists, func(list *Node) bool { return slices.ContainsFunc(holders, list.Holds) })
	}
	if len(lists) > 0 {
		// One group of a list in groups is not the list.
		lists = inOrder(append(filter(all, lists[0].isFellowGroup), lists...))
	}
	switch {
	case len(lists) == 0:
		return nil, &Miss{Target: t}
	case len(lists) > 1:
		miss := ambiguous(t, len(lists))
		if len(filter(lists, lists[0].isFellowGroup)) == len(lists)-1 {
			miss.groups = lists
		}
		return nil, miss
	case lists[0].RowCount > len(lists[0].entries())+2 || slices.ContainsFunc(v.Virtual(), func(n *Node) bool { return n.Holds(lists[0]) || lists[0].Holds(n) }):
		return nil, &Miss{Target: t, Ambiguous: true, reason: "the list draws only some of its rows at a time"}
	}
	return lists[0], nil
}

// stacksOf finds the stacks of cards or panels that hold the names, where the page has no list for them.
func (v View) stacksOf(names []string, lists []*Node, t action.Target) (stacks []*Node) {
	if t.Name != "" || len(t.Where) > 0 || v.Focus != nil {
		return nil
	}
	for _, name := range names {
		for _, entry := range each(v.labelled(name), entryOf) {
			if !anyHolds(lists, entry) && !entry.InChrome() && entry.Parent.isStack() {
				stacks = append(stacks, entry.Parent)
			}
		}
	}
	return inOrder(stacks)
}

// isFellowGroup reports whether another list stands beside this one and is made like it, as under the letters of an index.
func (n *Node) isFellowGroup(other *Node) bool {
	if n.Holds(other) || other.Holds(n) {
		return false
	}
	common := commonAncestor(n, other)
	ours, theirs := common.branch(n), common.branch(other)
	return ours.Hint != "" && ours.Hint == theirs.Hint && n.Hint == other.Hint && n.Tag == other.Tag && !n.isTable()
}

// together takes a list's groups for one list.
func together(groups []*Node) (list *Node, entries []*Node) {
	for _, group := range groups {
		entries = append(entries, group.entries()...)
	}
	return commonAncestor(groups[0], groups[len(groups)-1]), entries
}

func (v View) count(c action.Check) Finding {
	wanted, err := strconv.Atoi(c.Value)
	if err != nil {
		return undecided(nil, action.Quote(c.Value)+" is not a number")
	}
	list, miss := v.list(c.Subject, nil)
	var entries []*Node
	switch {
	case miss == nil:
		entries = list.entries()
	case miss.groups != nil && miss.Target.Name != "" && len(v.Virtual()) == 0:
		list, entries = together(miss.groups)
	default:
		return miss.finding()
	}
	observed := fmt.Sprintf("it has %d entries on this page", len(entries))
	saysNone := len(entries) == 1 && (echoes(entries[0].Text()) || strings.HasPrefix(entries[0].Text(), "No "))
	unreadEntries := len(entries) == 0 && list.hasText() && !list.isTable()
	if saysNone && wanted <= 1 || unreadEntries {
		return undecided(list, "it shows "+action.Quote(list.Text()))
	}
	f := decided((len(entries) == wanted) != c.Not, list, observed)
	f.Absence = len(entries) == 0
	return f
}

func (v View) exactly(c action.Check) Finding {
	list, miss := v.list(c.Subject, c.Values)
	if miss == nil {
		return v.holdsExactly(c, list, list.entries())
	}
	// Whichever group is meant, none has anything else if all together do not.
	if miss.groups != nil && !c.Not && len(v.Virtual()) == 0 {
		list, entries := together(miss.groups)
		if f := v.holdsExactly(c, list, entries); f.Verdict == run.Passed {
			return f
		}
	}
	return miss.finding()
}

func (v View) holdsExactly(c action.Check, list *Node, entries []*Node) Finding {
	wanted, repeated := map[*Node]bool{}, ""
	for _, value := range c.Values {
		holders := withoutMentions(v.labelled(value))
		holding := filter(entries, func(entry *Node) bool { return len(stretch(holders, entry.index, entry.end)) > 0 })
		if len(holding) == 0 {
			f := decided(c.Not, list, action.Quote(value)+" is not an entry; "+describeEntries(entries))
			if !c.Literal && !v.familiar(value) || slices.ContainsFunc(v.partlyNaming(value), list.Holds) {
				f = undecided(list, f.Observed)
			}
			return f
		}
		namesakes := filter(holding, func(entry *Node) bool { return entry.ownName() != nil && SameText(entry.ownName().Text(), value) })
		if len(namesakes) > 1 && !c.Not {
			repeated = value
		}
		for _, entry := range holding {
			wanted[entry] = true
		}
	}
	if repeated != "" && len(wanted) == len(entries) && len(entries) != len(c.Values) {
		return undecided(list, action.Quote(repeated)+" is there more than once; "+describeEntries(entries))
	}
	return decided((len(wanted) == len(entries)) != c.Not, list, describeEntries(entries))
}

func describeEntries(entries []*Node) string {
	var texts []string
	for _, entry := range entries[:min(len(entries), 8)] {
		texts = append(texts, entry.Text())
	}
	return fmt.Sprintf("it has %d entries: %s", len(entries), quoteAll(texts))
}

// bothListed decides "both tasks are listed", which is plain only if the case has entered just two things.
func (v View) bothListed(c action.Check) (f Finding) {
	entered := v.typedInto[v.lastLabel]
	if len(entered) != 2 || c.Not {
		return undecided(nil, "it is not plain which two are meant")
	}
	for _, name := range entered {
		if f = v.text(action.Check{That: action.Listed, Subject: action.Target{Name: name}}); f.Verdict != run.Passed {
			return f
		}
	}
	f.Observed = quoteAll(entered) + " are listed"
	return f
}
