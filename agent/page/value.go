package page

import (
	"fmt"
	"net/url"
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
}

func readingOf(n *Node) reading {
	if fields := filter(n.All((*Node).IsField), seen); !n.IsField() && len(fields) == 1 && !n.hasText() && !fields[0].IsTick() {
		n = fields[0]
	}
	where := "it"
	if n.IsField() {
		where = n.String()
	}
	return reading{n, n.Reading(), where}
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
	switch t := c.Subject; {
	case t.Kind == action.URL:
		return v.address(c)
	case t.Kind == action.Download:
		return v.fileContent(c)
	case t.Kind.Container() && t.Kind != action.Editor && (c.That == action.Contains || t.Kind == action.Row):
		inside := action.Target{Kind: action.Text, Name: c.Value, Quoted: c.Literal, Where: []action.Relation{{Place: action.In, Of: t}}}
		return v.text(action.Check{That: action.Shown, Subject: inside, Not: c.Not, MatchCase: c.MatchCase})
	case t.Name == "" && t.Kind.IsMessage():
		t.Name, t.Quoted, t.Same = c.Value, c.Literal, false
		return v.text(action.Check{That: action.Shown, Subject: t, Not: c.Not, MatchCase: c.MatchCase})
	}
	readings, miss := v.readings(v.focused(c.Subject))
	if miss != nil {
		f := miss.finding()
		// A quoted value that is nowhere on the page is not the subject's value either.
		if c.Literal && !c.Not && !miss.Ambiguous && c.Subject.Kind != action.Anything && !c.Subject.Kind.IsField() && len(v.search(c.Value)) == 0 {
			f = contradicted(nil, action.Quote(c.Value)+" is not shown")
		}
		return f
	}
	evaluate := func(r reading) Finding { return r.compare(c) }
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

func (r reading) compare(c action.Check) Finding {
	if r.node != nil && r.node.Is(Secret) {
		return undecided(r.node, "a password field is never read")
	}
	observed := fmt.Sprintf("%s shows %s", r.where, action.Quote(r.text))
	have, want := splitWords(r.text), needleOf(c.Value)
	found := slices.DeleteFunc(occurrences(have, want), func(at span) bool { return negated(have, at) })
	var holds bool
	switch c.That {
	case action.Equals:
		holds = SameText(r.text, c.Value) || len(found) == 1 && isAmount(want) && numbers(have) == 1 || sameDay(r, c.Value)
	case action.StartsWith:
		holds = strings.HasPrefix(strings.ToLower(r.text), strings.ToLower(c.Value)) && (len(found) > 0 || !isAmount(want))
	case action.EndsWith:
		holds = strings.HasSuffix(strings.ToLower(r.text), strings.ToLower(c.Value)) && (len(found) > 0 || !isAmount(want))
	default:
		holds = len(found) > 0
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

// sameDay compares a date field, whose value is not spelled as it is shown.
func sameDay(r reading, wanted string) bool {
	day, err := ParseDate(wanted, "")
	return err == nil && r.node != nil && r.node.Type == "date" && r.text == day.Format("2006-01-02")
}

// readings lists the values that a subject could stand for.
func (v View) readings(t action.Target) ([]reading, *Miss) {
	if t.Kind == action.URL {
		return []reading{{nil, v.URL, "the address"}}, nil
	}
	if t.Kind == action.Title {
		readings := []reading{{nil, v.Title, "the page's title"}}
		if t.Noun != "tab title" {
			for _, n := range v.pageHeadings() {
				readings = append(readings, reading{n, n.Text(), "the page's heading"})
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
		if t.Kind == action.Anything || t.Kind == action.Column {
			t.Kind = action.Line
			if nodes := placed(v.byHint(action.Target{Kind: action.Line, Noun: strings.ToLower(t.Name)})); len(nodes) == 1 && !t.Quoted && len(nodes[0].lines()) == 1 {
				return []reading{readingOf(nodes[0])}, nil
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

// labelledValues finds what stands under a name: in a column, in a field, or beside a label.
func (v View) labelledValues(t action.Target, name string, placed func([]*Node) []*Node) []reading {
	if name == "" {
		return nil
	}
	var readings []reading
	collect := func(nodes []*Node) {
		for _, n := range nodes {
			r := readingOf(n)
			r.where = action.Quote(name)
			readings = append(readings, r)
		}
	}
	cells, _ := v.scopes(action.Target{Kind: action.Column, Name: name})
	cells = placed(cells)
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
					r.where = action.Quote(name)
					readings = append(readings, r)
				}
			}
			if len(readings) > 0 {
				return readings
			}
		}
	}
	collect(cells)
	return readings
}

func (v View) narrowAll(nodes []*Node) []*Node {
	if len(nodes) == 0 {
		return nil
	}
	return v.narrow(nodes)
}

// valueAfter reads what follows a label: the next cell, the rest of the line, or the line that completes a pair.
func (v View) valueAfter(label match) (r reading, tabular, found bool) {
	words, line := v.allWords(), v.lineAround(label.span)
	opens := label.start == line.start || v.wordsIn(label.node)[0].from == words[label.start].from && !label.node.isEmphasis()
	if !opens || label.node.Closest(func(n *Node) bool { return n.isPressable() || n.isColumnHeading() }) != nil {
		return r, false, false
	}
	next := label.end
	colon := next < line.end && strings.Contains(":=#", words[next].key)
	if colon {
		next++
	}
	if next < line.end {
		first := words[next]
		amount := strings.ContainsAny(first.key, "0123456789") || isCurrency(first.key)
		if !colon && !amount && (!label.whole || !label.node.Is(Spaced) && label.node.Tag != "label") {
			return r, false, false
		}
		holder := v.holderAt(first.from)
		end := next + 1
		for end < line.end && (words[end].from < holder.to || holder == label.node && !colon) {
			end++
		}
		if first.sign {
			end = line.end
		}
		return reading{node: holder, text: v.textOf(span{next, end})}, false, true
	}
	if cell := label.node.Closest((*Node).isCell); cell != nil && len(cell.lines()) == 1 && cell.Closest((*Node).isRow) != nil {
		cells := filter(cell.Closest((*Node).isRow).cells(), func(n *Node) bool { return n.index > cell.index })
		if filled := prefer(cells, (*Node).hasText); len(filled) == 1 || len(filled) > 1 && cell.Tag == "th" && filled[1].Tag == "th" {
			return readingOf(filled[0]), true, true
		}
		return r, false, false
	}
	if next == len(words) {
		return r, false, false
	}
	holder := v.holderAt(words[next].from)
	pair := commonAncestor(label.node, holder)
	term := label.node.Closest(func(n *Node) bool { return n.Tag == "dt" }) != nil
	if !term && !colon && len(pair.lines()) != 2 && !holder.Box.sharesLine(label.node.Box) {
		return r, false, false
	}
	if value := pair.branch(holder); value != nil && value.Tag != "" && (term || len(value.lines()) == 1) {
		return readingOf(value), term, true
	}
	return reading{node: holder, text: v.textOf(v.lineAround(span{next, next + 1}))}, term, true
}

func (v View) address(c action.Check) Finding {
	have, want := v.URL, c.Value
	if plain, err := url.PathUnescape(have); err == nil && !strings.Contains(want, "%") {
		have = plain
	}
	if !c.MatchCase {
		have, want = strings.ToLower(have), strings.ToLower(want)
	}
	trim := func(s string) string { return strings.TrimSuffix(s, "/") }
	_, bare, _ := strings.Cut(have, "://")
	_, route, _ := strings.Cut(bare, "/")
	forms := []string{have, bare, "/" + route}
	var holds bool
	switch c.That {
	case action.Equals:
		holds = slices.ContainsFunc(forms, func(form string) bool {
			short, _, _ := strings.Cut(form, "?")
			return trim(form) == trim(want) || trim(short) == trim(want)
		})
	case action.StartsWith:
		holds = slices.ContainsFunc(forms, func(form string) bool { return strings.HasPrefix(form, want) })
	case action.EndsWith:
		holds = want != "" && strings.HasSuffix(trim(have), trim(want)) && hasWhole(have, trim(want))
	default:
		holds = hasWhole(have, want)
	}
	if !holds && !c.Literal {
		return undecided(nil, "the address is "+v.URL)
	}
	return decided(holds != c.Not, nil, "the address is "+v.URL)
}

// hasWhole reports whether text holds part, with no letter or digit joined to it: "id=1" is not in "id=12".
func hasWhole(text, part string) bool {
	alphanumeric := func(s string, i int) bool { return i >= 0 && i < len(s) && (s[i] >= 0x80 || isWordRune(rune(s[i]))) }
	for from := 0; part != ""; from++ {
		at := strings.Index(text[from:], part)
		if at < 0 {
			break
		}
		from += at
		joinedBefore := alphanumeric(part, 0) && alphanumeric(text, from-1)
		joinedAfter := alphanumeric(part, len(part)-1) && alphanumeric(text, from+len(part))
		if !joinedBefore && !joinedAfter {
			return true
		}
	}
	return false
}

func (v View) fileContent(c action.Check) Finding {
	files := v.Downloads
	if c.Subject.Name != "" {
		files = slices.DeleteFunc(slices.Clone(files), func(d Download) bool { return !strings.EqualFold(d.Name, c.Subject.Name) })
	}
	if len(files) == 0 {
		return contradicted(nil, "nothing of that kind was downloaded")
	}
	file := files[len(files)-1]
	if !file.Readable || c.That != action.Contains {
		return undecided(nil, action.Quote(file.Name)+" cannot be compared as plain text")
	}
	observed := fmt.Sprintf("%s does not hold %s", action.Quote(file.Name), action.Quote(c.Value))
	text, want := file.Text, c.Value
	if !c.MatchCase {
		text, want = strings.ToLower(text), strings.ToLower(want)
	}
	holds := hasWhole(oneLine(text), oneLine(want))
	if holds {
		observed = fmt.Sprintf("%s holds %s", action.Quote(file.Name), action.Quote(c.Value))
	} else if !c.Literal {
		return undecided(nil, observed)
	}
	f := decided(holds != c.Not, nil, observed)
	f.Final = !v.Acted
	return f
}
