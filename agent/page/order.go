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

func (v View) order(c action.Check) Finding {
	scopes := []*Node{v.Root}
	t := v.recall(c.Subject)
	if t.Kind == action.Anything && v.Focus != nil {
		t, _ = v.placeOf(*v.Focus)
	}
	if t.Name != "" || len(t.Where) > 0 || t.Kind == action.Region {
		var miss *Miss
		if scopes, miss = v.scopes(t); miss != nil {
			return v.orderAnywhere(c, miss)
		}
	}
	return v.orderIn(c, scopes)
}

// orderAnywhere is for a place that was not found. Names that stand once each, in another order, are out of order wherever that is.
func (v View) orderAnywhere(c action.Check, miss *Miss) Finding {
	once := !slices.ContainsFunc(c.Values, func(value string) bool {
		found := v.labelled(value)
		return len(found) != 1 || !found[0].inEntry(false)
	})
	if f := v.orderIn(c, []*Node{v.Root}); once && !c.Not && f.Verdict == run.Failed {
		return f
	}
	return miss.finding()
}

func (v View) orderIn(c action.Check, scopes []*Node) Finding {
	var nodes []*Node
	for _, value := range c.Values {
		found := within(scopes)(v.labelled(value))
		if len(found) > 0 && !scopes[0].isCell() {
			found = withoutMentions(found)
		}
		found = prefer(prefer(found, func(n *Node) bool { return !n.InChrome() }), func(n *Node) bool { return entryOf(n) != nil })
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
	if nodes[0].Box.sharesLine(nodes[1].Box) && (Says(c.Clause, "above") || Says(c.Clause, "below")) {
		return undecided(nodes[0], "they stand side by side")
	}
	return decided(slices.Equal(nodes, onScreen) != c.Not, commonAncestor(nodes[0], nodes[len(nodes)-1]), "the order is "+quoteAll(texts))
}

// sorted decides whether a column, or the like-named part of each card, runs up or down.
func (v View) sorted(c action.Check) Finding {
	cells, miss := v.scopes(c.Subject)
	if miss != nil {
		cells = innermost(v.Root.All(func(n *Node) bool { return n.hasText() && n.hinted(Key(c.Subject.Name)) && entryOf(n.Parent) != nil }))
	}
	if len(cells) == 0 && Key(c.Subject.Name) == "price" {
		cells = v.prices()
	}
	if len(cells) == 0 && miss != nil && miss.Literal && len(v.search(c.Subject.Name)) == 0 && v.Root.any((*Node).IsColumnHeading) {
		return miss.finding()
	}
	if len(cells) < 2 || anyHolds(v.Virtual(), cells[0]) {
		return undecided(nil, "could not find a whole column of "+action.Quote(c.Subject.Name)+" values")
	}
	texts := make([]string, len(cells))
	cells = downTheScreen(cells)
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

// prices lists the sum of money in each entry of the page's list, provided that each has just one.
func (v View) prices() []*Node {
	list, miss := v.list(action.Target{Kind: action.List}, nil)
	if miss != nil || list.isTable() {
		return nil
	}
	var prices []*Node
	for _, entry := range list.entries() {
		sums := innermost(entry.All(func(n *Node) bool {
			words := v.wordsIn(n)
			return isAmount(words) && slices.ContainsFunc(words, func(w word) bool { return isCurrency(w.key) })
		}))
		if len(sums) != 1 {
			return nil
		}
		prices = append(prices, sums[0])
	}
	return prices
}

// comparison picks how texts are ordered: as days, as amounts or as words.
func comparison(texts []string) (compare func(a, b string) int, certain bool) {
	days, amounts, units := map[string]time.Time{}, map[string]float64{}, map[string]bool{}
	var numeric, dated int
	locale := localeOfDates(texts)
	for _, text := range texts {
		if day, err := ParseDate(text, locale); err == nil {
			days[text] = day
		}
		if monthAndYear.MatchString(text) {
			dated++
		}
		amount, unit, leads := amountIn(text)
		if leads {
			numeric++
		}
		if unit != "" {
			amounts[text], units[unit] = amount, true
		}
	}
	switch len(slices.Compact(slices.Sorted(slices.Values(texts)))) {
	case len(days):
		return func(a, b string) int { return days[a].Compare(days[b]) }, true
	case len(amounts):
		return func(a, b string) int { return cmp.Compare(amounts[a], amounts[b]) }, len(units) == 1
	}
	return collate.New(language.Und, collate.IgnoreCase, collate.Numeric).CompareString, len(days) == 0 && 2*(numeric+dated) < len(texts)
}

// amountIn reports whether a text leads with a number. If that is its only one, it also returns it, and how it is spelled:
// only amounts of one spelling can be compared.
func amountIn(text string) (amount float64, spelling string, leads bool) {
	words := splitWords(text)
	at := slices.IndexFunc(words, func(w word) bool { return isDigit(w.key[0]) })
	if at < 0 || at > 0 && !words[at-1].sign {
		return 0, "", false
	}
	amount, err := strconv.ParseFloat(words[at].key, 64)
	if err != nil || numbers(words) != 1 {
		return 0, "", true
	}
	prefix, number := text[:words[at].from], "#"
	if strings.ContainsAny(prefix, "-−") && strings.IndexFunc(prefix, isWordRune) < 0 {
		amount, prefix = -amount, strings.NewReplacer("-", "", "−", "").Replace(prefix)
	}
	if _, fraction, _ := strings.Cut(words[at].key, "."); len(fraction) == 3 {
		number = "#.###" // These may be thousands.
	}
	return amount, prefix + number + strings.TrimSuffix(text[words[at].to:], "s"), true
}
