package interpret

import (
	"regexp"
	"slices"
	"strings"

	"testhand/shared/action"
)

// Unquoted words either name a thing or describe one. Only a name can be looked for as it stands.
var (
	// judgements leave it to the reader what is right.
	judgements = wordSet(`proper correct appropriate relevant respective corresponding expected suitable accurate good necessary`)
	// selectors pick a thing by what happened to it, or by its number, even with a sentence's capital.
	selectors = wordSet(`matching selected searched entered chosen added created updated deleted removed previous previously newly new loaded
		remaining other others same more fewer at active inactive full following several multiple all each every some any both
		one two three four five six seven eight nine ten first second third last`)
	// proseWords are at home in a sentence about a thing, and rare in its name.
	proseWords = wordSet(`that having according matching matches like such etc via using than given known based related displayed shown visible
		stays remains becomes loads opens closes successful updates increases decreases works it them accordingly correctly properly clearly
		length partial gibberish arbitrary functionality`)
)

const (
	// longestCaption is how many words a control's caption may have and still use a description's words: "Clear all filters".
	longestCaption = 4
	// longestLabel and longestName bound the names that start without a capital and with one.
	longestLabel = 3
	longestName  = 6
)

// name reads a quotation, or words that may be a name as they stand.
func (p *parser) name(ts tokens) (action.Target, bool) {
	if ts.isQuote() {
		return action.Target{Name: ts[0].text, Quoted: true}, strings.TrimSpace(ts[0].text) != "" && (p.acting || !hasStandIn(ts[0].text))
	}
	if !isPhrase(ts) || p.describes(ts) {
		return action.Target{}, false
	}
	return action.Target{Name: ts.String(), Quoted: len(ts) == 1 && ts[0].hasPlaceholder()}, true
}

// isPhrase reports whether the tokens are one run of words, and neither a clause nor a piece of one.
func isPhrase(ts tokens) bool {
	first, last := ts[0], ts.last()
	if len(ts) > 10 || first.kind != plain || first.isLower(functionWords...) || first.isLower("it", "them", "there", "you", "we") {
		return false
	}
	for i, t := range ts {
		inDate := t.is(",") && i > 0 && ts.afterSeparator(i) == i
		aside := t.kind == bracketed && strings.Count(t.text, " ") > 1
		if t.kind == quoted || t.kind == punctuation && !inDate || aside || t.hasStrayQuote() || t.is(">", "→", "->") || t.isLower(clauseWords...) && !ts.isQuestion() && !ts.isFilter() {
			return false
		}
	}
	dangling := last.isLower(functionWords...) && !last.is("in", "on", "as", "to")
	return !dangling && !last.isLower("again", "twice", "times", "be", "&")
}

// isFilter reports whether words are a caption such as "In stock only".
func (ts tokens) isFilter() bool {
	return len(ts) == 3 && ts[0].capitalised() && ts[1].isContentWord() && !ts[1].is(clauseWords...) && !ts[1].isNoun() && ts[2].is("only")
}

func (ts tokens) isQuestion() bool { return strings.HasSuffix(ts.last().raw, "?") }

// describes reports whether a phrase says what a thing is like rather than what it is called.
func (p *parser) describes(ts tokens) bool {
	first := ts[0]
	switch {
	case first.isLower(vagueWords...), len(ts) > 1 && first.is("the", "a", "an") && ts[1].lowerCase():
		return true
	case ts.isQuestion():
		return false
	case p.isCaption(ts):
		return first.is("valid", "invalid") && len(ts) > 1 || ts.hasLower("that", "it", "having")
	case !p.acting && selects(ts):
		return true
	case isTitle(ts):
		return false
	case first.lowerCase() && len(ts) > longestLabel, len(ts) > longestName && ts[1:].has(token.isContentWord):
		return true
	}
	for i := range ts {
		if ts[i].lowerCase() && p.isProse(ts, i) {
			return true
		}
	}
	return false
}

// isTitle reports whether a phrase is a name with small words in it, as "Feed the cat" and "Salt and pepper mill" are.
func isTitle(ts tokens) bool {
	if len(ts) < 3 || len(ts) > longestName || !ts[0].capitalised() || ts[0].isNoun() || ts[0].isPluralNoun() || ts[0].is(vagueWords...) || ts[0].is("the", "user") || selects(ts) {
		return false
	}
	at := slices.IndexFunc(ts, func(t token) bool { return t.isLower(functionWords...) || t.isLower("your", "my", "our") })
	if at < 0 || at > 2 || at == len(ts)-1 || at == 2 && ts[1].isInflected() || ts[at].is("and") && (at > 1 || !ts[at+1].lowerCase()) || plainVerb(words(ts[0].word)[0]).is(verbs...) {
		return false
	}
	if ts[at].is("in", "on", "at", "under", "above", "below", "from", "into", "by", "than", "as", "with") {
		return false
	}
	return !ts[at:].has(func(t token) bool {
		return t.kind != plain || t.isNoun() || t.isPluralNoun() || t.is(clauseWords...) || proseWords[t.word] || judgements[t.word] || selectors[t.word] && t.lowerCase() ||
			t.is(vagueWords...) && !t.is("a", "an", "your", "my") || t.isLower(fieldWords...) || t.isLower(verbs...) || t.lowerCase() && commands[t.word]
	}) && !ts[1:at].has(token.isNoun) && !ts[at+1:].trimArticle().hasLower(functionWords...)
}

func (p *parser) isCaption(ts tokens) bool {
	return p.acting && ts[0].capitalised() && len(ts) <= longestCaption
}

// selects reports whether a check's phrase opens as "Matching books" and "Items 2-6" do. "New Customer" is a name.
func selects(ts tokens) bool {
	if judgements[ts[0].word] || ts[0].isLower("others") {
		return true
	}
	if len(ts) == 1 || ts[1].isLower("name", "password") {
		return false
	}
	picked := selectors[ts[0].word] && (ts[0].lowerCase() || ts[1].lowerCase())
	counted := ts[0].isPluralNoun() && ts[1].literal() || len(ts) > 2 && ts[0].is(numberWords...)
	return picked || counted
}

// isProse reports whether the lower-case word at i gives its phrase away as a description.
func (p *parser) isProse(ts tokens, i int) bool {
	t := ts[i]
	if i == len(ts)-1 {
		return proseWords[t.word]
	}
	next := ts[i+1]
	switch {
	case proseWords[t.word], judgements[t.word], t.is("and", "with", "by", "&"), t.is(vagueWords...) && !t.is("a", "an", "details"):
		return true
	case t.is("the", "a", "an"):
		return next.lowerCase() || ts[0].lowerCase()
	case t.is("in", "on", "from", "for", "at", "into"):
		return i > 0 && (ts[0].lowerCase() || !p.acting && next.lowerCase()) && !ts[i-1].is(phrasalVerbs...)
	}
	return t.isNoun() && next.isLower(functionWords...)
}

func (t token) isContentWord() bool { return t.lowerCase() && !t.is(functionWords...) }

// isInflected reports whether a word ends as a verb or an adverb does. "Status" and "address" do not.
func (t token) isInflected() bool {
	ends := func(ending string) bool { return strings.HasSuffix(t.word, ending) }
	return ends("ed") || ends("ing") || ends("ly") || ends("s") && !ends("ss") && !ends("us")
}

func (t token) isNoun() bool {
	_, known := nounKinds[t.word]
	return known
}

func (t token) isPluralNoun() bool {
	singular := token{word: t.singular()}
	return singular.word != t.word && singular.isNoun() && !t.isNoun()
}

func (t token) singular() string {
	return strings.TrimSuffix(strings.Replace(t.word, "boxes", "boxs", 1), "s")
}

// hasStrayQuote finds the mark of a quotation that was never closed, or never opened.
func (t token) hasStrayQuote() bool {
	return t.kind == plain && (strings.HasPrefix(t.raw, "'") || strings.ContainsAny(t.raw, "\"“”‘")) && !t.hasPlaceholder()
}

var standIn = regexp.MustCompile(`(?i)(^|[^<{])[<\[{][a-z _]*(name|email|date|number|id|amount|value|count|price)[>\]}]|(?-i:[a-z] (Product|Item) Name [a-z]|\bX{3,}\b|\bX+\.XX\b)`)

// hasStandIn reports whether an expected text leaves a gap for a value, as "Welcome, [user name]" does.
func hasStandIn(text string) bool {
	return (strings.ContainsAny(text, "<[{X") || strings.Contains(text, " Name ")) && standIn.MatchString(text)
}

// isNamed reports whether a target says which thing it is, as "element" and "new position" do not.
func isNamed(t action.Target) bool {
	return t.Quoted || t.Noun != "" || t.Same || t.Name != "" && !token{raw: t.Name}.lowerCase()
}
