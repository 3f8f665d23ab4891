package interpret

import (
	"maps"
	"slices"
	"strings"

	"testhand/shared/action"
)

var (
	prepositions = []struct {
		phrases [][]string
		place   action.Place
	}{
		{phrases("next_to|beside|near|adjacent_to|against|for|to_the_left_of|to_the_right_of"), action.Near},
		{phrases("under|below|beneath|underneath"), action.Below},
		{phrases("above"), action.Above},
		{phrases("in|inside|within|from|on|of"), action.In},
	}
	edgePattern = newRule[any]("at|on|in|from [the] @side:top|bottom|upper|lower|left|right|top-right|top-left|bottom-right|bottom-left|"+
		"top_right|top_left|bottom_right|bottom_left|upper_right|upper_left|upper-right|upper-left|lower_right|lower_left [corner|side|hand_side|edge] [of] [{of}]", nil).pattern
	edgeWords = strings.NewReplacer("-", " ", "upper", "top", "lower", "bottom")
	// phrasalVerbs take "in" or "on" as a part of themselves.
	phrasalVerbs = strings.Fields("log sign logged signed check opt zoom plug built turn")
)

// target reads words that name one thing.
func (p *parser) target(ts tokens) (action.Target, bool) {
	if ts = ts.trim(","); len(ts) == 0 {
		return action.Target{}, false
	}
	t, ok := p.placedTarget(ts)
	if ok && !ts.has(func(t token) bool { return t.kind == quoted }) && t.Name != "" {
		if t.Phrase = ts.trimArticle().String(); ts[0].raw == "The" && t.Noun == "" {
			t.Phrase = ts.String()
		}
		if t.Phrase == t.Name {
			t.Phrase = ""
		}
	}
	return t, ok
}

func (p *parser) placedTarget(ts tokens) (action.Target, bool) {
	if t, ok := p.rowOf(ts); ok {
		return t, true
	}
	for i := 1; i < len(ts)-1; i++ {
		if !p.mayPlace(ts, i) {
			continue
		}
		if t, ok := apply(p, p.heads, ts[:i].trim(",")); ok {
			marked := t.Quoted || t.Noun != "" || t.Same || ts[i-1].kind == bracketed
			if p.place(&t, ts[i:], marked) {
				t.Same = t.Same && t.Name == "" && t.Noun == ""
				return t, true
			}
		}
	}
	return apply(p, p.heads, ts)
}

func (p *parser) mayPlace(ts tokens, i int) bool {
	return ts[i].isLower("at", "next", "adjacent", "to", "beside", "near", "against", "for", "under", "below", "beneath", "underneath",
		"above", "in", "inside", "within", "from", "on", "of") && !(ts[i].is("in", "on") && ts[i-1].is(phrasalVerbs...))
}

// rowOf reads "the row for Bob".
func (p *parser) rowOf(ts tokens) (action.Target, bool) {
	rest := ts.trimArticle()
	if len(rest) < 3 || !rest[0].is("row", "entry", "card", "record") || !rest[1].is("for", "with", "containing", "of", "named") {
		return action.Target{}, false
	}
	t, ok := p.target(rest[2:])
	if !ok || t.Name == "" {
		return t, false
	}
	if t.Noun != "" && !t.Quoted && len(t.Where) == 0 {
		t.Name = t.Phrase
	}
	t.Kind, t.Noun, t.Phrase = action.Row, rest[0].word, ""
	return t, true
}

// place adds a phrase such as "in the Filter panel" or "at the top right" to a target.
// Unless the target is marked as one by quotes or a noun, the phrase must be: "Walls of Vienna" is one name.
func (p *parser) place(t *action.Target, ts tokens, marked bool) bool {
	m := match{parser: p, slots: map[string]tokens{}}
	if m.fit(edgePattern, ts, func() bool {
		edge := edgeWords.Replace(strings.ToLower(m.slots["side"].String()))
		if m.has("of") {
			before := ts[len(ts)-len(m.slots["of"])-1]
			of, ok := p.target(m.slots["of"])
			if !ok || !before.is("of") || !of.Kind.Container() {
				return false
			}
			t.Where = within(t.Where, action.In, of)
		}
		t.Edge = edge
		return true
	}) {
		return true
	}
	for _, preposition := range prepositions {
		for _, phrase := range preposition.phrases {
			if !ts.startsWith(phrase) {
				continue
			}
			rest := ts[len(phrase):]
			of, ok := p.target(rest)
			if !ok {
				return false
			}
			definite := of.Quoted || of.Noun != "" || of.Same
			loose := len(phrase) > 1 || ts[0].is("beside", "below", "above", "beneath") || (p.acting || marked) && !ts[0].is("of")
			if !definite && !loose || ts[0].is("of") && !marked && !of.Kind.Container() {
				return false
			}
			place := preposition.place
			if of.Kind == action.Row || of.Kind == action.Item && place == action.Near || of.Kind == action.Region && place == action.Below && of.Name != "" {
				place = action.In
			} else if ts[0].is("of") && !of.Kind.Container() {
				place = action.Near
			}
			t.Where = within(t.Where, place, of)
			return true
		}
	}
	return false
}

// within adds a relation, unless it only says "on the page".
func within(where []action.Relation, place action.Place, of action.Target) []action.Relation {
	if of.Kind == action.Page && of.Name == "" {
		return where
	}
	return append(slices.Clone(where), action.Relation{Place: place, Of: of})
}

func (ts tokens) trimArticle() tokens {
	if len(ts) > 1 && ts[0].is("the", "a", "an") {
		return ts[1:]
	}
	return ts
}

func headRules() []rule[action.Target] {
	kinds := map[string]action.Kind{}
	for kind, words := range nouns {
		for word := range strings.SplitSeq(words, "|") {
			kinds[strings.ReplaceAll(word, "_", " ")] = kind
		}
	}
	noun := "@noun:" + strings.ReplaceAll(strings.Join(slices.Sorted(maps.Keys(kinds)), "|"), " ", "_")
	const article = "[@article:the|a|an|its|that|this] "
	typed := func(m *match, t action.Target) action.Target {
		var words []string
		for _, part := range m.slots["noun"] {
			words = append(words, part.word)
		}
		t.Noun = strings.Join(words, " ")
		if t.Kind = kinds[t.Noun]; plainNouns[t.Noun] != "" {
			t.Noun = plainNouns[t.Noun]
		}
		return t
	}
	// A capitalised noun is a part of the name, as in "Add Item", unless an article or quotes say otherwise.
	isNoun := func(m *match) bool {
		noun := m.slots["noun"]
		kind := typed(m, action.Target{}).Kind
		return !noun[0].capitalised() || m.has("article") && m.slots["name"].last().capitalised() || m.slots["name"].isQuote() || kind == action.Page || kind == action.Button || kind == action.Field && noun[0].is("field")
	}
	return []rule[action.Target]{
		newRule("it|them|they", func(*match) (action.Target, bool) { return action.Target{Same: true}, true }),
		newRule(article+"[@which:same|current|whole|entire|empty] [{nth}] "+noun, func(m *match) (action.Target, bool) {
			t := typed(m, action.Target{})
			if nth := m.slots["nth"]; len(nth) == 1 {
				t.Nth = ordinal(nth[0])
				if nth[0].isLower("left", "right", "top", "bottom") {
					t.Edge = nth[0].word
				}
				return t, (t.Nth != 0 || t.Edge != "") && !t.Kind.IsPlace() || m.acting && nth[0].isLower(looks...)
			}
			t.Same = m.word("article") != "a" && m.word("article") != "an" && m.has("article")
			capital := m.slots["noun"][0].capitalised()
			return t, !m.has("nth") && (!capital || t.Kind == action.URL || !m.acting && !m.has("article") && (t.Kind.IsPlace() || t.Kind.IsMessage() || len(m.slots["noun"]) > 1)) && (m.acting || m.word("which") != "empty") &&
				(!m.acting || t.Same || t.Kind.Container())
		}),
		newRule(article+"search_bar", func(*match) (action.Target, bool) {
			return action.Target{Kind: action.Field, Name: "search", Noun: "bar"}, true
		}),
		newRule(article+noun+" [@saying:$saying|:|-] {name}", func(m *match) (action.Target, bool) {
			t, ok := m.name(m.slots["name"])
			t = typed(m, t)
			headed := m.has("article") && (t.Kind == action.Heading || t.Kind == action.Column) && m.slots["name"][0].capitalised()
			return t, ok && (m.slots["name"].isQuote() || m.has("saying") && m.word("saying") != "-" || headed)
		}),
		newRule(article+"{name} "+noun+" [{alias}]", func(m *match) (action.Target, bool) {
			t, ok := m.describedName(m.slots["name"])
			if !ok || !isNoun(m) || m.acting && (m.word("article") == "a" || m.word("article") == "an") && !t.Quoted && m.slots["name"][0].lowerCase() {
				return t, false
			}
			if t = typed(m, t); t.Kind == action.Row {
				t.Name = strings.TrimSuffix(strings.TrimSuffix(t.Name, "'s"), "’s")
			}
			return m.aliased(t, m.slots["alias"])
		}),
		newRule(article+"{name} [{word}]", func(m *match) (action.Target, bool) {
			name, word := m.slots["name"], m.slots["word"]
			t, ok := m.describedName(name)
			if m.has("word") {
				// After a quotation, any one word may say what the thing is.
				t.Noun = word[0].word
				return t, ok && name.last().kind == quoted && len(word) == 1 && word[0].kind == plain && !word[0].capitalised() && m.has("article") &&
					!word[0].is(clauseWords...) && !word[0].is(functionWords...) && !word[0].is(vagueWords...) && !strings.HasSuffix(word[0].word, "ly") && !word[0].is("twice")
			}
			if ok && t.Nth != 0 && len(name) == 2 && name[1].lowerCase() {
				return action.Target{Kind: action.Item, Noun: name[1].word, Nth: t.Nth}, true
			}
			described := m.has("article") && !t.Quoted && name[0].lowerCase()
			if described && (!m.acting || m.word("article") != "the") {
				return t, false
			}
			// "The Harbour Master" keeps its article, which the phrase tries first.
			return t, ok
		}),
	}
}

// describedName reads a name with what may stand around it: "second", "green", or another name in brackets.
func (p *parser) describedName(ts tokens) (action.Target, bool) {
	nth := 0
	if len(ts) > 1 && ordinal(ts[0]) != 0 && !ts[1].isLower("name") {
		nth, ts = ordinal(ts[0]), ts[1:]
	}
	for len(ts) > 1 && (ts[0].isLower("whole", "entire") || p.acting && (ts[0].isLower(looks...) || ts[0].isLower("empty") && ts[1].kind == quoted)) {
		ts = ts[1:]
	}
	var alias tokens
	if last := ts.last(); len(ts) > 1 && last.kind == bracketed && (len(ts) == 2 && ts[0].kind == quoted || !ts[0].capitalised()) {
		ts, alias = ts[:len(ts)-1], tokens{last}
	}
	t, ok := p.name(ts)
	t.Nth = nth
	if !ok {
		return t, false
	}
	return p.aliased(t, alias)
}

// aliased adds a name in brackets. Brackets are only ever a hint for finding a control, never part of a check.
func (p *parser) aliased(t action.Target, alias tokens) (action.Target, bool) {
	if len(alias) == 0 {
		return t, true
	}
	if len(alias) > 1 || alias[0].kind != bracketed || !p.acting {
		return t, false
	}
	inner := tokenize(alias[0].text)
	switch {
	case len(inner) == 0 || len(inner) > 5 || inner.has(func(t token) bool { return t.is(clauseWords...) || t.is("twice", "times") }):
		return t, false
	case t.Quoted:
	case inner.isQuote():
		t.Name, t.Quoted = inner[0].text, true
		if t.Kind == action.Icon {
			t.Kind = action.Anything
		}
	default:
		t.Aliases = append(t.Aliases, alias[0].text)
	}
	return t, true
}

// name reads a quotation, or words that may be a name as they stand.
func (p *parser) name(ts tokens) (action.Target, bool) {
	if ts.isQuote() {
		return action.Target{Name: ts[0].text, Quoted: true}, strings.TrimSpace(ts[0].text) != ""
	}
	t := action.Target{Name: ts.String(), Quoted: len(ts) == 1 && ts[0].hasPlaceholder()}
	if len(ts) > 10 || ts[0].isLower(vagueWords...) || ts[0].isLower(functionWords...) || ts[0].kind != plain || ts[0].isLower("it", "them", "there") {
		return t, false
	}
	if len(ts) > 1 && ts[0].is("the", "a", "an") && ts[1].lowerCase() {
		return t, false
	}
	question := strings.HasSuffix(ts.last().raw, "?")
	for i, part := range ts {
		inDate := part.is(",") && i > 0 && ts.afterSeparator(i) == i
		if part.kind == quoted || part.kind == punctuation && !inDate || part.isLower(clauseWords...) && !question || part.is(">", "→", "->") ||
			part.isLower("and") && !p.acting {
			return t, false
		}
	}
	dangling := ts.last().isLower(functionWords...) && len(ts) > 1 && !ts.last().is("in", "on", "as", "to")
	return t, !dangling && !ts.last().isLower("again", "twice", "times", "correctly", "properly")
}

// targets reads "A and B", where a plural noun may follow the last for all: "the A and B fields".
func (p *parser) targets(ts tokens) ([]action.Target, bool) {
	one := func(ts tokens) ([]action.Target, bool) {
		t, ok := p.target(ts)
		return []action.Target{t}, ok
	}
	if ts = ts.trim("both"); len(ts) < 3 {
		return one(ts)
	}
	noun, names := ts.last(), ts[:len(ts)-1]
	if first := ts.trimArticle(); first[0].is("columns", "buttons", "links", "fields", "tabs", "options", "headings") {
		noun, names = first[0], first[1:].trim(":")
	}
	singular := strings.TrimSuffix(strings.Replace(noun.word, "boxes", "boxs", 1), "s")
	if kind, isNoun := apply(p, p.heads, tokens{{word: "the", raw: "the"}, {word: singular, raw: singular}}); isNoun && kind.Name == "" && singular != noun.word && len(names) > 1 {
		if all, ok := series(names.trimArticle(), one); ok && len(all) > 1 {
			for i := range all {
				if all[i].Phrase != "" {
					all[i].Name = all[i].Phrase
				}
				all[i] = action.Target{Kind: kind.Kind, Noun: kind.Noun, Name: all[i].Name, Quoted: all[i].Quoted}
			}
			return all, true
		}
	}
	all, ok := series(ts, one)
	// In "A and B in the palette", the place is that of both.
	for i := 0; ok && i < len(all)-1; i++ {
		if last := all[len(all)-1]; len(all[i].Where) == 0 && all[i].Edge == "" {
			all[i].Where, all[i].Edge = last.Where, last.Edge
		}
	}
	return all, ok
}
