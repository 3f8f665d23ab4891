package interpret

import (
	"slices"
	"strings"

	"testhand/shared/action"
)

var (
	prepositions = []struct {
		phrases [][]string
		place   action.Place
	}{
		{phrases("next_to|alongside|beside|near|adjacent_to|against|for|to_the_left_of|to_the_right_of|in_front_of|belonging_to"), action.Near},
		{phrases("under|below|beneath|underneath"), action.Below},
		{phrases("above"), action.Above},
		{phrases("in|inside|within|among|from|on|of"), action.In},
	}
	edgePattern = newRule[any]("at|on|in|from [the] [very] @side:top|bottom|foot|upper|lower|left|right|left-hand|right-hand|top_right-hand|top_left-hand|top-right|top-left|bottom-right|bottom-left|"+
		"top_right|top_left|bottom_right|bottom_left|upper_right|upper_left|upper-right|upper-left|lower_right|lower_left [corner|side|hand_side|edge] [of] [{of}]", nil).pattern
	edgeWords = strings.NewReplacer("-hand", "", "foot", "bottom", "-", " ", "upper", "top", "lower", "bottom")
	// phrasalVerbs take "in" or "on" as a part of themselves.
	phrasalVerbs = strings.Fields("log sign logged signed check opt zoom plug built turn")
)

// target reads words that name one thing.
func (p *parser) target(ts tokens) (action.Target, bool) {
	if ts = ts.trim(","); len(ts) == 0 || hasVerb(ts) {
		return action.Target{}, false
	}
	// Many rules ask about the same words.
	key := span{&ts[0], len(ts), p.acting, p.looking}
	known, asked := p.read[key]
	if !asked {
		if t, ok := p.wholeTarget(ts); ok {
			known = &t
		}
		p.read[key] = known
	}
	if known == nil {
		return action.Target{}, false
	}
	return *known, true
}

// labelled reads what takes or has a value, whose label may be "Country or Region". Of any other thing, "or" offers a choice.
func (p *parser) labelled(ts tokens) (action.Target, bool) {
	at := slices.IndexFunc(ts, func(t token) bool { return t.isLower("or") })
	if at < 1 || at == len(ts)-1 || !ts[at-1].capitalised() || !ts[at+1].capitalised() {
		return p.target(ts)
	}
	joined := slices.Clone(ts)
	joined[at].word = ""
	t, ok := p.target(joined)
	return t, ok && !t.Quoted && strings.Contains(t.Name, " or ") && (t.Noun == "" || t.Kind.IsField())
}

// span identifies a run of tokens, and the way in which it was read.
type span struct {
	first           *token
	length          int
	acting, looking bool
}

// hasVerb is a quick way to rule out most of what is no target. Only a label that asks a question has a verb.
func hasVerb(ts tokens) bool {
	return ts.hasLower("is", "are", "should") && !ts.has(func(t token) bool { return strings.HasSuffix(t.raw, "?") })
}

func (p *parser) wholeTarget(ts tokens) (action.Target, bool) {
	t, ok := p.placedTarget(ts)
	if ok && !ts.hasQuote() && t.Name != "" {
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
		if !mayPlace(ts, i) {
			continue
		}
		head := ts[:i].trim(",")
		// In "the Save button located at the top", the word only leads to the place.
		if n := len(head); p.acting && n > 1 && head[n-1].isLower("present", "located", "available", "displayed", "shown", "right", "just") && (head[n-2].kind != plain || head[n-2].isNoun()) {
			head = head[:n-1]
		}
		if t, ok := apply(p, p.heads, head); ok {
			marked := t.Quoted || t.Noun != "" || t.Same || ts[i-1].kind == bracketed
			if p.place(&t, ts[i:], marked) {
				t.Same = t.Same && t.Name == "" && t.Noun == ""
				return t, true
			}
		}
	}
	return apply(p, p.heads, ts)
}

func mayPlace(ts tokens, i int) bool {
	phrasal := ts[i].is("in", "on") && ts[i-1].is(phrasalVerbs...)
	return ts[i].isLower("at", "next", "adjacent", "to", "beside", "alongside", "near", "against", "for", "under", "below", "beneath", "underneath",
		"belonging", "above", "in", "inside", "within", "from", "on", "of") && !phrasal
}

// rowOf reads "the row for Bob".
func (p *parser) rowOf(ts tokens) (action.Target, bool) {
	rest := ts.trimArticle()
	if len(rest) < 3 {
		return action.Target{}, false
	}
	persons := p.acting && rest[0].isLower(entryWords...) && rest[1].is("from", "by") && isProperName(rest[2:])
	if !persons && (!rest[0].is("row", "entry", "card", "record") || !rest[1].is("for", "with", "containing", "of", "named")) {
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
	m := match{parser: p}
	if m.fit(edgePattern, ts, func() bool {
		edge := edgeWords.Replace(strings.ToLower(m.slot("side").String()))
		if m.has("of") {
			before := ts[len(ts)-len(m.slot("of"))-1]
			of, ok := p.target(m.slot("of"))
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
			if len(rest) == 2 && rest.startsWith([]string{"the", "title"}) && preposition.place != action.In {
				of, ok = action.Target{Kind: action.Heading, Noun: "heading"}, true
			}
			if !ok || rest.last().isLower("second", "seconds", "minutes") {
				return false
			}
			definite := of.Quoted || of.Noun != "" || of.Same
			loose := len(phrase) > 1 || ts[0].is("beside", "below", "above", "beneath") || (p.acting || marked) && !ts[0].is("of")
			loose = loose || p.acting && ts[0].is("of") && (isControl(*t) || t.Kind == action.Icon) && isNamed(of)
			// In "available for selection", the place is none.
			loose = loose && (p.acting || !rest[0].lowerCase())
			if !definite && !loose || ts[0].is("of") && !marked && !of.Kind.Container() {
				return false
			}
			place := preposition.place
			if encloses(of, place) {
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

// encloses reports whether a thing "for" or "under" another is in fact inside it.
func encloses(of action.Target, place action.Place) bool {
	return of.Kind == action.Row || of.Kind == action.Item && place == action.Near || of.Kind == action.Region && place == action.Below && of.Name != ""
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

func endsInNumber(name string) bool {
	at := strings.LastIndexByte(name, ' ')
	return at > 0 && isNumber(name[at+1:])
}

func isInDialog(r action.Relation) bool { return r.Of.Kind == action.Dialog }

// targets reads "A and B", where a plural noun may follow the last for all: "the A and B fields".
func (p *parser) targets(ts tokens) ([]action.Target, bool) {
	one := func(ts tokens) ([]action.Target, bool) {
		t, ok := p.target(ts)
		return []action.Target{t}, ok
	}
	// "The Profit and loss heading" is one.
	if ts = ts.trim("both"); len(ts) < 3 || ts.last().isNoun() && isTitle(ts[:len(ts)-1].trimArticle()) {
		return one(ts)
	}
	noun, names := ts.last(), ts[:len(ts)-1]
	if first := ts.trimArticle(); first[0].is("columns", "buttons", "links", "fields", "tabs", "options", "headings") {
		noun, names = first[0], first[1:].trim(":")
	}
	singular := noun.singular()
	if kind, isNoun := nounKinds[singular]; isNoun && singular != noun.word && len(names) > 1 {
		if all, ok := series(names.trimArticle(), one); ok && len(all) > 1 {
			for i := range all {
				if all[i].Phrase != "" {
					all[i].Name = all[i].Phrase
				}
				all[i] = action.Target{Kind: kind, Noun: singular, Name: all[i].Name, Quoted: all[i].Quoted}
			}
			return all, true
		}
	}
	all, ok := series(ts, one)
	// In "Rooms 2 and 3", the last is no name by itself.
	if ok && len(all) > 1 && ts.last().kind == plain && isNumber(all[len(all)-1].Name) && endsInNumber(all[len(all)-2].Name) {
		return nil, false
	}
	// In "A and B in the palette", the place is that of both. A dialog may be what the first click opens.
	for i := 0; ok && i < len(all)-1; i++ {
		if last := all[len(all)-1]; len(all[i].Where) == 0 && all[i].Edge == "" && (!p.acting || !slices.ContainsFunc(last.Where, isInDialog)) {
			all[i].Where, all[i].Edge = last.Where, last.Edge
		}
	}
	return all, ok
}
