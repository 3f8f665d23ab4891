package page

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"testhand/shared/action"
	"testhand/shared/run"
)

// reading is a value and where it stands.
type reading struct {
	node  *Node
	text  string
	where string
	// labelled says that it was found by a name that stands apart from it.
	labelled bool
}

func readingOf(n *Node) reading {
	if fields := filter(n.All((*Node).IsField), seen); !n.IsField() && len(fields) == 1 && !n.hasText() && !fields[0].IsTick() {
		n = fields[0]
	}
	where := "it"
	if n.IsField() {
		where = n.String()
	}
	return reading{node: n, text: n.Reading(), where: where}
}

// Read returns the one value that a target has.
func (v View) Read(t action.Target) (string, *Node, *Miss) {
	readings, miss := v.readings(t)
	if miss != nil {
		return "", nil, miss
	}
	if slices.ContainsFunc(readings, func(r reading) bool { return r.text != readings[0].text }) {
		return "", nil, ambiguous(t, len(readings))
	}
	return readings[0].text, readings[0].node, nil
}

func (v View) compare(c action.Check) Finding {
	if v.lastUsed(c.Subject) == nil {
		c.Subject = v.recall(c.Subject)
	}
	if v.headsSection(c.Subject) {
		if c.That != action.Contains {
			return v.underHeading(c)
		}
		c.Subject.Kind = action.Region
	}
	if c.That == action.Contains && v.isTitledBox(c.Subject) {
		c.Subject.Kind = action.Region
	}
	switch t := c.Subject; {
	case t.Kind == action.URL:
		return v.address(c)
	case t.Kind == action.Download:
		return v.fileContent(c)
	case t.Kind == action.Column && v.inRow(t):
	case t.Kind.Container() && t.Kind != action.Editor && (c.That == action.Contains || t.Kind == action.Row):
		inside := action.Target{Kind: action.Text, Name: c.Value, Quoted: c.Literal, Where: []action.Relation{{Place: action.In, Of: t}}}
		return v.text(action.Check{That: action.Shown, Subject: inside, Not: c.Not, MatchCase: c.MatchCase})
	case t.Name == "" && t.Kind.IsMessage():
		t.Name, t.Quoted, t.Same = c.Value, c.Literal, false
		return v.text(action.Check{That: action.Shown, Subject: t, Not: c.Not, MatchCase: c.MatchCase})
	}
	readings, miss := v.readings(v.focused(c.Subject))
	if miss != nil {
		if f, found := v.unlabelled(c); found && !miss.Ambiguous {
			return f
		}
		f := miss.finding()
		// A quoted value that is nowhere on the page is not the subject's value either.
		shownAsText := c.Subject.Kind != action.Anything && !c.Subject.Kind.IsField()
		if c.Literal && !c.Not && !miss.Ambiguous && shownAsText && len(v.search(c.Value)) == 0 {
			f = contradicted(nil, action.Quote(c.Value)+" is not shown")
		}
		return f
	}
	evaluate := func(r reading) Finding {
		// What another entry shows word for word is no paraphrase.
		c := c
		c.Literal = c.Literal || !Says(r.text, c.Value) && r.node != nil && entryOf(r.node) != nil &&
			slices.ContainsFunc(each(v.labelled(c.Value), entryOf), func(n *Node) bool { return n.Parent == entryOf(r.node).Parent })
		return r.compare(c)
	}
	if c.Subject.Kind == action.Heading || c.Subject.Kind == action.Title {
		// Any of the page's headings may be the one that is meant.
		for _, r := range readings {
			if f := evaluate(r); (f.Verdict == run.Passed) != c.Not {
				return f
			}
		}
		return evaluate(readings[0])
	}
	return agree(c.Subject, readings, evaluate)
}

// headsSection reports whether a bare name is a heading and labels no value: "Monday says" is then about what follows it.
func (v View) headsSection(t action.Target) bool {
	if t.Kind != action.Anything || t.Name == "" || t.Noun != "" || len(t.Where) > 0 || !slices.ContainsFunc(v.headings(t.Name), (*Node).isHeading) {
		return false
	}
	_, miss := v.readings(t)
	return miss != nil
}

// bracketedAmount is how accountants write a negative sum.
var bracketedAmount = regexp.MustCompile(`^\pS?\(.*(\p{Sc}|\d[.,]\d).*\)$`)

// mayBeNegative reports whether brackets that the wanted amount lacks may turn the shown one's sign.
// Outside a table, a whole number in brackets is a count.
func mayBeNegative(n *Node, shown, wanted string) bool {
	inner, opens := strings.CutPrefix(shown, "(")
	wholeCell := opens && strings.HasSuffix(inner, ")") && n.Closest((*Node).isCell) != nil && isAmount(splitWords(inner[:len(inner)-1]))
	return isAmount(needleOf(wanted)) && !strings.Contains(wanted, "(") && (wholeCell || bracketedAmount.MatchString(shown))
}

func (r reading) compare(c action.Check) Finding {
	if r.node != nil && r.node.Is(Secret) {
		return undecided(r.node, "a password field is never read")
	}
	if f, isChoice := compareChoice(r.start(), r.where, c); isChoice {
		return f
	}
	if c.That == action.Equals && r.node != nil && r.text != "" {
		if r.text = r.withoutStruck(); r.text == "" {
			return undecided(r.node, "what "+r.where+" shows is struck out")
		}
	}
	observed := fmt.Sprintf("%s shows %s", r.where, action.Quote(r.text))
	have, want := splitWords(r.text), needleOf(c.Value)
	found := slices.DeleteFunc(occurrences(have, want), func(at span) bool { return negated(have, at) })
	var holds bool
	switch c.That {
	case action.Equals:
		if mayBeNegative(r.node, r.text, c.Value) {
			return undecided(r.node, observed)
		}
		holds = SameText(r.text, c.Value) || sameDay(r, c.Value)
		if !holds && len(found) == 1 && isAmount(want) && numbers(have) == 1 {
			if slices.ContainsFunc(slices.Concat(have[:found[0].start], have[found[0].end:]), qualifies) {
				return undecided(r.node, observed)
			}
			holds = true
		}
	case action.StartsWith:
		holds = strings.HasPrefix(strings.ToLower(r.text), strings.ToLower(c.Value)) && (!isAmount(want) || hasWhole(r.text, c.Value))
	case action.EndsWith:
		holds = strings.HasSuffix(strings.ToLower(r.text), strings.ToLower(c.Value)) && (!isAmount(want) || hasWhole(r.text, c.Value))
	default:
		// "No milk" neither says "milk" nor lacks the word.
		if holds = len(found) > 0; !holds && c.Not && len(occurrences(have, want)) > 0 {
			return undecided(r.node, observed)
		}
	}
	// A cell often has a second line in small print, such as an address under a name.
	if !holds && c.That == action.Equals && r.node != nil && r.node.isCell() && r.node.lineCount() > 1 && len(found) > 0 {
		at := slices.IndexFunc(r.node.lines(), func(line string) bool { return SameText(line, c.Value) })
		if holds = at == 0 && !isAmount(want) && r.node.lineCount() == 2 && r.node.hasSmallPrint(); at >= 0 && !holds {
			return undecided(r.node, observed)
		}
	}
	if !holds && r.node != nil && r.node.isListBox() && Says(r.node.Text(), c.Value) {
		return undecided(r.node, action.Quote(c.Value)+" is an entry, but is not selected")
	}
	if holds && c.MatchCase {
		holds = strings.Contains(r.text, oneLine(c.Value))
	}
	// "Lost (since May)" may well be "Lost", and "Lost for good" may be a tester's way to say "Lost".
	annotated := len(found) > 0 && found[0].start == 0 && found[0].end < len(have) && have[found[0].end].sign && !c.MatchCase
	if !holds && (!c.Literal || c.That == action.Equals && annotated) {
		return undecided(r.node, observed)
	}
	return decided(holds != c.Not, r.node, observed)
}

// hasSmallPrint reports whether a node's last text is made otherwise than its first, and so is no second value like it.
func (n *Node) hasSmallPrint() bool {
	pieces := n.texts()
	first, last := pieces[0].Parent, pieces[len(pieces)-1].Parent
	return first.Tag != last.Tag || last.Box.Height < first.Box.Height
}

// start returns the piece of text with which a labelled value starts. A control's own caption is none.
func (r reading) start() *Node {
	if r.node == nil || !r.labelled || r.node.IsField() && !r.node.IsTick() {
		return nil
	}
	return firstWithText(filter(r.node.texts(), func(piece *Node) bool { return strings.HasPrefix(r.text, piece.Text()) }))
}

// withoutStruck drops an old value that is struck out beside the new. A line through a whole entry only marks that as done.
func (r reading) withoutStruck() string {
	isStruck, text := func(n *Node) bool { return n.Is(Struck) }, r.text
	around := cmp.Or(r.node.Closest(isStruck), r.node)
	for _, old := range outermost(around.All(isStruck)) {
		if !old.Holds(entryOf(r.node)) && !old.IsField() {
			text = strings.Replace(text, old.Text(), "", 1)
		}
	}
	return oneLine(text)
}

func numbers(words []word) int {
	count := 0
	for _, w := range words {
		if isDigit(w.key[0]) {
			count++
		}
	}
	return count
}

func isAmount(words []word) bool {
	return numbers(words) == 1 && !slices.ContainsFunc(words, func(w word) bool { return !w.sign && !isDigit(w.key[0]) })
}

// qualifies reports whether a word makes the number near it a bound or another number, as in "over 50", "99+" and "3 million".
func qualifies(w word) bool {
	return slices.Contains([]string{
		"+", "-", "<", ">", "≤", "≥", "~", "≈", "over", "under", "than", "least", "most", "up", "from", "about", "approx",
		"k", "thousand", "million", "billion",
	}, w.key)
}

// sameDay compares a date field, whose value is not spelled as it is shown.
func sameDay(r reading, wanted string) bool {
	day, err := ParseDate(wanted, "")
	return err == nil && r.node != nil && r.node.Type == "date" && r.text == day.Format("2006-01-02")
}

// readings lists the values that a subject could stand for.
func (v View) readings(t action.Target) ([]reading, *Miss) {
	if t.Kind == action.URL {
		return []reading{{text: v.URL, where: "the address"}}, nil
	}
	if t.Kind == action.Title {
		readings := []reading{{text: v.Title, where: "the page's title"}}
		if t.Noun != "tab title" {
			for _, n := range v.pageHeadings() {
				readings = append(readings, reading{node: n, text: n.Text(), where: "the page's heading"})
			}
		}
		return readings, nil
	}
	if t.Name != "" && (t.Kind == action.Anything || t.Kind == action.Column || t.Kind == action.Line || t.Kind == action.Field) {
		placed, miss := v.placement(t)
		if miss != nil {
			return nil, miss
		}
		for _, name := range []string{t.Phrase, t.Name} {
			if readings := v.labelledValues(t, name, placed); name != "" && len(readings) > 0 {
				return readings, nil
			}
		}
		// A counter often has its name only for screen readers.
		named := placed(v.Root.All(func(n *Node) bool { return n.Role == "status" && seen(n) && n.hasText() && SameText(n.Label, t.Name) }))
		if t.Kind == action.Anything && len(named) == 1 {
			return []reading{readingOf(named[0])}, nil
		}
		if t.Kind == action.Anything || t.Kind == action.Column {
			t.Kind = action.Line
			nodes := placed(v.byHint(action.Target{Kind: action.Line, Noun: strings.ToLower(t.Name)}))
			if len(nodes) == 1 && !t.Quoted && nodes[0].lineCount() == 1 && Key(nodes[0].Text()) != Key(t.Name) {
				return []reading{readingOf(nodes[0])}, nil
			}
			if t.Name == "value" && !t.Quoted && v.inRow(t) {
				// The value of a form's row is what the row's name labels.
				if readings := v.labelledValues(action.Target{}, v.recall(t.Where[0].Of).Name, placed); len(readings) == 1 && readings[0].node.IsField() {
					return readings, nil
				}
			}
			if aspect, found := asAspect(t); found {
				if readings, miss := v.readings(aspect); miss == nil {
					return readings, nil
				}
			}
			if t.Noun == "" {
				return nil, &Miss{Target: t, reason: "could not find a value labelled " + action.Quote(t.Name)}
			}
		}
	}
	nodes, miss := v.resolve(t)
	if t.Kind != action.Heading && miss == nil {
		nodes = v.narrow(nodes)
	}
	var readings []reading
	for _, n := range nodes {
		r := readingOf(n)
		if t.Kind == action.Heading {
			r.where = "the heading"
		}
		readings = append(readings, r)
	}
	return readings, miss
}
