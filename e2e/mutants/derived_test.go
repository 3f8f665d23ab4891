//go:build linux

package mutants

import (
	"fmt"
	"slices"
	"strings"
)

// derived mutates true statements that are read off the page, since written cases name few rows, fields and parts.
func (m *mutator) derived() {
	if !m.plain() {
		return
	}
	for _, t := range m.Tables {
		m.table(t)
	}
	for _, list := range m.Lists {
		m.order(list)
	}
	m.fields(m.reading.Fields, `The "%s" field shows `, `The "%s" field is `)
	m.fields(m.Pairs, `%s is `, `"%s" is `)
	m.toggles(m.Ticks, `The "%s" checkbox is `, "checked", "unchecked")
	m.toggles(m.Buttons, `The "%s" button is `, "enabled", "disabled")
	m.texts()
}

// say adds the mutants of a sentence that has a value between head and tail.
func (m *mutator) say(head, truth, tail string, p *pointer, changes []change) {
	for _, c := range changes {
		quote := `"`
		if tail == "" && bare.MatchString(truth) && bare.MatchString(c.value) && len(head)%2 == 0 {
			quote = ""
		}
		m.mutants = append(m.mutants, mutant{
			scene: m.scene, kind: c.kind, truth: head + quote + truth + quote + tail, falsehood: head + quote + c.value + quote + tail,
			pointer: p, wrong: c.value,
		})
	}
}

func (m *mutator) oppose(kind, truth, falsehood string) {
	m.mutants = append(m.mutants, mutant{scene: m.scene, kind: kind, truth: truth, falsehood: falsehood})
}

func (m *mutator) table(t table) {
	if len(t.Rows) < 2 {
		return
	}
	column := func(at int) (cells []string) {
		for _, row := range t.Rows {
			cells = append(cells, row[at])
		}
		return cells
	}
	key := slices.IndexFunc(t.Rows[0], token.MatchString)
	if key < 0 {
		return
	}
	m.order(column(key))
	if n := len(t.Rows); len(m.Tables) == 1 && !m.Virtual {
		// One more might count the headings.
		m.oppose("count", fmt.Sprintf("The table has %d rows", n), fmt.Sprintf("The table has %d rows", pick(m.random, n-1, n+2)))
	}
	for range 4 {
		row, at := pick(m.random, t.Rows...), m.random.IntN(len(t.Columns))
		name, heading, value, whole := row[key], t.Columns[at], row[at], wordsOf(strings.Join(row, "\n"))
		if at == key || len(quotable(name, heading, value)) < 3 || m.seen.count(name) != 1 || whole.count(value) != 1 {
			continue
		}
		others := slices.Concat(nearly(m.random, value), oneOf(m.random, "other row", outside(whole, column(at))))
		if m.random.IntN(3) == 0 {
			m.say(fmt.Sprintf(`The row for "%s" shows `, name), value, "", nil, m.notIn(whole, value, others))
			continue
		}
		others = append(others, oneOf(m.random, "other column", slices.Delete(slices.Clone(row), at, at+1))...)
		head, tail := fmt.Sprintf(`%s in the row for "%s" is `, heading, name), ""
		p := &pointer{subject: heading + " of " + name, that: "equals", line: name, element: value, truth: value}
		m.say(head, value, tail, p, shorter(value, column(at)))
		if m.random.IntN(2) == 0 {
			head, tail = fmt.Sprintf(`The row for "%s" shows `, name), fmt.Sprintf(` in the "%s" column`, heading)
		}
		m.say(head, value, tail, p, m.notIn(wordsOf(value), value, others))
	}
}

// order swaps two entries that the page names only once.
func (m *mutator) order(entries []string) {
	if entries = quotable(entries...); len(entries) < 2 {
		return
	}
	at := m.random.IntN(len(entries) - 1)
	if a, b := entries[at], pick(m.random, entries[at+1:]...); m.seen.count(a) == 1 && m.seen.count(b) == 1 {
		const sentence = `"%s" is listed before "%s"`
		m.oppose("order", fmt.Sprintf(sentence, a, b), fmt.Sprintf(sentence, b, a))
	}
}

func (m *mutator) fields(fields []field, heads ...string) {
	var labels, values []string
	for _, f := range fields {
		labels, values = append(labels, f.Label), append(values, f.Value)
	}
	for _, f := range fields {
		if len(quotable(f.Label)) == 0 || wordsOf(strings.Join(labels, "\n")).count(f.Label) > 1 {
			continue
		}
		if f.Value == "" && len(f.Options) == 0 {
			m.oppose("state", fmt.Sprintf(`The "%s" field is empty`, f.Label), fmt.Sprintf(`The "%s" field is not empty`, f.Label))
		}
		if len(quotable(f.Value)) == 0 {
			continue
		}
		own := wordsOf(f.Value)
		others := slices.Concat(nearly(m.random, f.Value),
			oneOf(m.random, "other field", outside(own, values)), oneOf(m.random, "other option", outside(own, f.Options)))
		p := &pointer{subject: f.Label, that: "equals", element: f.Label, truth: f.Value}
		m.say(fmt.Sprintf(pick(m.random, heads...), f.Label), f.Value, "", p, append(m.notIn(own, f.Value, others), shorter(f.Value, f.Options)...))
	}
}

func (m *mutator) toggles(toggles []toggle, head, on, off string) {
	for _, t := range toggles {
		if len(quotable(t.Label)) > 0 && !slices.Contains(toggles, toggle{t.Label, !t.On}) {
			is, state := fmt.Sprintf(head, t.Label), map[bool]string{true: on, false: off}
			m.oppose("state", is+state[t.On], is+pick(m.random, state[!t.On], "not "+state[t.On]))
		}
	}
}

func (m *mutator) texts() {
	lines := quotable(m.Lines...)
	if len(lines) == 0 {
		return
	}
	line := pick(m.random, lines...)
	p := &pointer{subject: "the wording", that: "shows", element: line, truth: line}
	m.say("", line, " is displayed", p, m.nowhere(line, m.otherTexts(line)))
	m.oppose("negation", `"`+line+`" is displayed`, `"`+line+`" is not displayed`)
	if headings := quotable(m.Headings...); len(headings) > 0 {
		// A page's title, and the first of its lines, might pass for its heading.
		title, _, _ := strings.Cut(m.Text, "\n")
		all := wordsOf(strings.Join(append(m.Headings, title, lines[0]), "\n"))
		others := slices.Concat(oneOf(m.random, "other part", outside(all, lines)), oneOf(m.random, "step before", outside(all, m.before.Headings)))
		p := &pointer{subject: "the headline", that: "equals", element: headings[0], truth: headings[0]}
		m.say("The heading is ", headings[0], "", p, others)
	}
	for _, part := range m.Parts {
		if own := quotable(part.Lines...); len(own) > 0 {
			line := pick(m.random, own...)
			m.say("", line, " is displayed in the "+part.Name, nil, oneOf(m.random, "other part", outside(wordsOf(part.Text), lines)))
		}
	}
}
