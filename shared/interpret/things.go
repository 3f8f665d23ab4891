package interpret

import (
	"slices"
	"strings"

	"testhand/shared/action"
)

// things reads the {things} that a clause says are shown, each placed by {place}.
func (m *match) things(that action.Predicate, not bool) (checks, bool) {
	ts := m.slot("things")
	if ts[0].is("no") && len(ts) > 1 && !not && (!ts[0].capitalised() || !ts[1].capitalised() || len(ts) > 2 && ts.last().isLower("button", "link", "tab", "row")) {
		return m.absence(ts[1:], that)
	}
	if either := joinedBy("or", ts[1:]); ts[0].is("neither") && either != nil && !not {
		ts, not = either, true
	}
	if at := slices.IndexFunc(ts, func(t token) bool { return t.isLower("or") }); at > 0 && at < len(ts)-1 {
		return m.alternatives(ts[:at], ts[at+1:], that, not)
	}
	if place := m.slot("place"); len(place) > 2 && place[1].isLower("both") && !not {
		return series(place[2:], func(one tokens) (checks, bool) {
			m.set("place", slices.Concat(place[:1], one))
			all, ok := m.things(that, not)
			return all, ok && len(one) < len(place)-2
		})
	}
	targets, ok := m.targets(ts)
	quantified := ts[0].is("all", "both", "each", "every", "nothing", "some", "any") && len(ts) > 1 && !ts[1].capitalised()
	if ts[0].is("only") || len(ts) == 1 && ts[0].is("nothing", "nobody", "everything") {
		return nil, false
	}
	if !ok || ts.hasLower("nor") || quantified && len(targets) == 1 {
		return nil, false
	}
	var all checks
	for _, t := range targets {
		if m.has("place") && !m.place(&t, m.slot("place"), true) {
			return nil, false
		}
		// "Products are displayed" describes; it does not name.
		generic := t.Name != "" && !t.Quoted && t.Noun == "" && m.plural && len(targets) == 1
		spelledOut := (ts.hasWord(":", "saying", "containing") || ts[0].is("the", "a", "an")) && strings.HasSuffix(ts.String(), t.Name)
		paraphrased := t.Kind.IsMessage() && t.Name != "" && !t.Quoted && !spelledOut
		// In "Login succeeds and Home is shown", the first is a clause.
		clause := len(targets) > 1 && !m.plural && m.whole.hasLower("is") && !t.Quoted && t.Noun == "" && endsInflected(t.Name)
		if t.Kind == action.Page && that == action.Listed && t.Phrase != "" {
			t = action.Target{Name: t.Phrase}
		}
		if generic || paraphrased || clause || !canBeSeen(t) {
			return nil, false
		}
		c := action.Check{That: action.Shown, Subject: withPageName(t), Not: not}
		if t.Kind == action.Anything || t.Kind == action.Text {
			if that == action.Listed || slices.ContainsFunc(t.Where, isInList) {
				c.That = action.Listed
			}
			c.Literal = strings.ContainsAny(t.Name, "0123456789") && len(strings.Fields(t.Name)) <= 3 && !m.plural
		}
		all = append(all, c)
	}
	return all, true
}

func endsInflected(name string) bool {
	ts := tokenize(name)
	return len(ts) > 1 && ts.last().lowerCase() && ts.last().isInflected()
}

// absence reads what follows "no". "No error" is an absence, but "No products found" may be a message.
func (m *match) absence(ts tokens, that action.Predicate) (checks, bool) {
	if len(ts) <= 2 && ts.last().isPluralNoun() && nounKinds[ts.last().singular()].IsMessage() {
		ts = slices.Concat(ts[:len(ts)-1], words(ts.last().singular()))
	}
	t, ok := m.target(slices.Concat(words("a"), ts))
	if first := m.whole[0]; !ok && first.raw == "No" && m.whole.hasLower("is") && !m.has("place") && isPlainText(ts) && strings.HasSuffix(ts[0].word, "s") {
		// Only as a text does "No orders" go with "is".
		return checks{{That: action.Shown, Subject: action.Target{Kind: action.Text, Name: "No " + ts.String()}}}, that == action.Shown
	}
	detectable := t.Name == "" && (t.Kind.IsMessage() || t.Kind == action.Dialog || t.Kind == action.Window)
	ok = ok && (t.Quoted || detectable || t.Kind == action.Row && t.Name != "" || (isControl(t) || t.Kind == action.Tab) && ts[0].capitalised())
	ok = ok && (!m.has("place") || m.place(&t, m.slot("place"), true))
	return one(action.Check{That: that, Subject: t, Not: true}, ok)
}

// canBeSeen reports whether finding the target would prove what the tester meant. "A button" could be any.
func canBeSeen(t action.Target) bool {
	switch {
	case t.Kind == action.URL || t.Kind == action.Title:
		return false
	case t.Kind == action.Page:
		return t.Name != "" && len(t.Where) == 0
	case t.Name == "":
		return t.Same || t.Noun == "menu" || t.Kind.IsMessage() || slices.Contains([]action.Kind{action.Dialog, action.Window, action.Calendar, action.Table, action.Form}, t.Kind)
	case t.Quoted || t.Noun != "":
		return true
	}
	// "Product is removed" does not mean the word, and neither does "has rounded corners".
	_, isNoun := nounKinds[strings.ToLower(t.Name)]
	return !isNoun && (isNamed(t) || !strings.Contains(t.Name, " "))
}

func isInList(r action.Relation) bool {
	return r.Place == action.In && (r.Of.Kind == action.List || r.Of.Kind == action.Table || r.Of.Noun == "results")
}

// alternatives reads `a "Saved" or "Stored" message`.
func (m *match) alternatives(first, second tokens, that action.Predicate, not bool) (checks, bool) {
	var options checks
	// "Neither" has become an "or" that the tester did not write.
	// In "I do not see A or B", the denial comes first, and so is of both.
	denial := slices.IndexFunc(m.whole, func(t token) bool { return t.is(negations...) })
	neither := denial > 0 && len(m.whole)-denial > len(first)+len(second)+1 && m.whole.last() == second.last() || m.whole[0].is("neither") || m.whole.has(func(t token) bool { return t.supplied && t.is("or") })
	for _, ts := range []tokens{first, second} {
		m.set("things", ts)
		read, ok := m.things(that, not)
		if !ok || len(read) != 1 || !read[0].Subject.Quoted && (!not || !neither) {
			return nil, false
		}
		options = append(options, read...)
	}
	if not {
		return options, true
	}
	return checks{{That: action.AnyOf, Any: options}}, true
}
