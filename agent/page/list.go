package page

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"testhand/shared/action"
	"testhand/shared/run"
)

// list finds the one list that a subject means. Of several, it is the one that holds the given names.
func (v View) list(t action.Target, names []string) (*Node, *Miss) {
	if t = v.recall(t); v.Focus != nil && t.Name == "" && len(t.Where) == 0 && v.Focus.Kind.Container() && v.Focus.Kind != action.Column {
		t = *v.Focus
	}
	lists := v.mainLists()
	if scopes, miss := v.scopes(t); t.Name != "" || len(t.Where) > 0 || t.Kind == action.Region && (t.Noun != "results" || miss == nil) {
		if miss != nil {
			return nil, miss
		}
		lists = nil
		for _, scope := range scopes {
			lists = append(lists, scope.All(func(n *Node) bool { return n.isList() && n.present() })...)
		}
		lists = outermost(prefer(lists, func(n *Node) bool { return n.Role != "" }))
	}
	if t.Kind == action.Table {
		lists = prefer(lists, (*Node).isTable)
	}
	for _, known := range [][]string{names, v.Typed} {
		var holders []*Node
		for _, name := range known {
			holders = append(holders, v.labelled(name)...)
		}
		lists = prefer(lists, func(list *Node) bool { return slices.ContainsFunc(holders, list.Holds) })
	}
	switch {
	case len(lists) == 0:
		return nil, &Miss{Target: t}
	case len(lists) > 1:
		return nil, ambiguous(t, len(lists))
	case lists[0].RowCount > len(lists[0].entries())+2 || slices.ContainsFunc(v.Virtual(), func(n *Node) bool { return n.Holds(lists[0]) || lists[0].Holds(n) }):
		return nil, &Miss{Target: t, Ambiguous: true, reason: "the list draws only some of its rows at a time"}
	}
	return lists[0], nil
}

func (v View) count(c action.Check) Finding {
	wanted, err := strconv.Atoi(c.Value)
	if err != nil {
		return undecided(nil, action.Quote(c.Value)+" is not a number")
	}
	list, miss := v.list(c.Subject, nil)
	if miss != nil {
		return miss.finding()
	}
	entries := list.entries()
	observed := fmt.Sprintf("it has %d entries on this page", len(entries))
	if len(entries) == 1 && wanted <= 1 && (echoes(entries[0].Text()) || strings.HasPrefix(entries[0].Text(), "No ")) ||
		len(entries) == 0 && list.hasText() && !list.isTable() {
		return undecided(list, "it shows "+action.Quote(list.Text()))
	}
	f := decided((len(entries) == wanted) != c.Not, list, observed)
	f.Absence = len(entries) == 0
	return f
}

func (v View) exactly(c action.Check) Finding {
	list, miss := v.list(c.Subject, c.Values)
	if miss != nil {
		return miss.finding()
	}
	entries := list.entries()
	wanted := map[*Node]bool{}
	for _, value := range c.Values {
		holders := v.labelled(value)
		holding := filter(entries, func(entry *Node) bool { return slices.ContainsFunc(holders, entry.Holds) })
		if len(holding) == 0 {
			f := contradicted(list, action.Quote(value)+" is not an entry; "+describeEntries(entries))
			if !c.Literal && !v.familiar(value) || slices.ContainsFunc(v.partlyNaming(value), list.Holds) {
				f = undecided(list, f.Observed)
			}
			return f
		}
		for _, entry := range holding {
			wanted[entry] = true
		}
	}
	return decided(len(wanted) == len(entries), list, describeEntries(entries))
}

func describeEntries(entries []*Node) string {
	var texts []string
	for _, entry := range entries[:min(len(entries), 8)] {
		texts = append(texts, entry.Text())
	}
	return fmt.Sprintf("it has %d entries: %s", len(entries), quoteAll(texts))
}

func (v View) order(c action.Check) Finding {
	scopes := []*Node{v.Root}
	t := v.recall(c.Subject)
	if t.Kind == action.Anything && v.Focus != nil {
		t = *v.Focus
	}
	if t.Name != "" || len(t.Where) > 0 || t.Kind == action.Region {
		var miss *Miss
		if scopes, miss = v.scopes(t); miss != nil {
			return miss.finding()
		}
	}
	var nodes []*Node
	for _, value := range c.Values {
		found := within(scopes)(v.labelled(value))
		found = prefer(prefer(found, func(n *Node) bool { return !n.inChrome() }), func(n *Node) bool { return entryOf(n) != nil })
		named := action.Target{Name: value}
		if len(found) == 0 {
			return (&Miss{Target: named, Literal: (c.Literal || v.familiar(value)) && len(v.search(value)) == 0}).finding()
		}
		if len(found) > 1 && len(each(found, entryOf)) != 1 {
			return ambiguous(named, len(found)).finding()
		}
		nodes = append(nodes, found[0])
	}
	onScreen := slices.Clone(nodes)
	slices.SortStableFunc(onScreen, func(a, b *Node) int {
		if a.Box.sharesLine(b.Box) {
			return cmp.Or(a.Box.X-b.Box.X, a.index-b.index)
		}
		return a.Box.Y - b.Box.Y
	})
	var texts []string
	for _, n := range onScreen {
		texts = append(texts, c.Values[slices.Index(nodes, n)])
	}
	if len(nodes) < 2 || len(inOrder(nodes)) < len(nodes) {
		return undecided(nil, "the order of these cannot be told")
	}
	return decided(slices.Equal(nodes, onScreen) != c.Not, commonAncestor(nodes[0], nodes[len(nodes)-1]), "the order is "+quoteAll(texts))
}

// sorted decides whether a column, or the like-named part of each card, runs up or down.
func (v View) sorted(c action.Check) Finding {
	cells, miss := v.scopes(c.Subject)
	if miss != nil {
		cells = innermost(v.Root.All(func(n *Node) bool { return n.hasText() && n.hinted(Key(c.Subject.Name)) && entryOf(n.Parent) != nil }))
	}
	if len(cells) < 2 || anyHolds(v.Virtual(), cells[0]) {
		return undecided(nil, "could not find a whole column of "+action.Quote(c.Subject.Name)+" values")
	}
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = cell.Text()
	}
	compare, certain := comparison(texts)
	if !certain {
		return undecided(cells[0], "the order of values like "+action.Quote(texts[0])+" cannot be told")
	}
	for i := 1; i < len(texts); i++ {
		order := compare(texts[i-1], texts[i])
		if c.Value == action.Descending {
			order = -order
		}
		if order > 0 {
			return decided(c.Not, cells[i], action.Quote(texts[i-1])+" comes before "+action.Quote(texts[i]))
		}
	}
	return decided(!c.Not, cells[0], fmt.Sprintf("%d values run from %s to %s", len(texts), action.Quote(texts[0]), action.Quote(texts[len(texts)-1])))
}

// comparison picks how texts are ordered: as days, as amounts or as words.
func comparison(texts []string) (compare func(a, b string) int, certain bool) {
	days, amounts, digits := map[string]time.Time{}, map[string]float64{}, 0
	units := map[string]bool{}
	for _, text := range texts {
		if day, err := ParseDate(text, ""); err == nil {
			days[text] = day
		}
		words := splitWords(text)
		at := slices.IndexFunc(words, func(w word) bool { return isDigit(w.key[0]) })
		if at >= 0 && (at == 0 || words[at-1].sign) {
			digits++
			amount, err := strconv.ParseFloat(words[at].key, 64)
			prefix := text[:words[at].from]
			if minus := strings.IndexAny(prefix, "-−"); minus >= 0 && strings.IndexFunc(prefix, isWordRune) < 0 {
				amount, prefix = -amount, strings.NewReplacer("-", "", "−", "").Replace(prefix)
			}
			if err == nil && numbers(words) == 1 {
				amounts[text], units[prefix+" "+strings.TrimSuffix(text[words[at].to:], "s")] = amount, true
			}
		}
	}
	distinct := len(slices.Compact(slices.Sorted(slices.Values(texts))))
	switch distinct {
	case len(days):
		return func(a, b string) int { return days[a].Compare(days[b]) }, true
	case len(amounts):
		return func(a, b string) int { return cmp.Compare(amounts[a], amounts[b]) }, len(units) == 1
	}
	return collate.New(language.Und, collate.IgnoreCase, collate.Numeric).CompareString, len(days) == 0 && 2*digits < len(texts)
}

// bothListed decides "both tasks are listed", which is plain only if the case has entered just two things.
func (v View) bothListed() (f Finding) {
	entered := v.typedInto[v.lastLabel]
	if len(entered) != 2 {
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
