package interpret

import (
	"slices"

	"testhand/shared/action"
)

// joinTopic reads an expected result that has no subject but "the value", after a step that ends by looking at something.
func (r *Reading) joinTopic(expected string) {
	bare := !slices.ContainsFunc(r.Checks, func(c action.Check) bool { return c.That != action.Shown || c.Subject.Quoted || c.Subject.Noun != "" }) && !tokenize(expected).has(token.isVerbOfChecks)
	if len(r.Actions) == 0 || len(r.Checks) == 0 || len(r.Checks) > 1 && !bare {
		return
	}
	last, c := r.Actions[len(r.Actions)-1], &r.Checks[0]
	switch {
	case last.Do != action.Look && last.Do != action.LookOrTick || hasAspect(tokenize(last.Clause)):
	case c.That == action.Unchecked, (bare || c.Subject.Kind == action.Text) && !last.Target.Kind.Container() && !tokenize(expected).has(token.isVerbOfChecks):
		if read, ok := aboutTopic(expected, *last.Target); ok {
			r.Checks = read
		}
	case c.Subject.Name == "value" && !c.Subject.Quoted && len(c.Subject.Where) == 0 && !last.Target.Kind.Container():
		c.Subject = *last.Target
	}
}

// aboutTopic reads a result with no subject, such as "Paused" or "Still reads 5", as one about what its step looks at.
func aboutTopic(expected string, topic action.Target) (checks, bool) {
	all := sentences(expected)
	if len(all) != 1 || topic.Name == "" && topic.Kind != action.Row && !topic.Kind.IsPlace() || topic.Kind == action.Page {
		return nil, false
	}
	ts, p := all[0].withoutStop(), newParser(false)
	lowered := slices.Concat(words(ts[0].word), ts[1:])
	if ts[0].is("still", "now", "should", "shows", "says", "reads", "contains", "mentions", "includes", "starts", "ends", "has", "is") || len(ts) == 1 && states[ts[0].word] != "" && topic.Kind != action.Anything {
		if len(ts) == 1 {
			lowered = slices.Concat(words("is"), lowered)
		}
		read, ok := apply(p, p.checks, slices.Concat(words("it"), lowered))
		return withClause(read, ts), ok
	}
	text, ok := bareText(ts)
	c := action.Check{That: action.Equals, Subject: topic, Value: text, Literal: firm(ts) && (ts[0].literal() || isProperName(ts[1:]))}
	if topic.Kind.Container() && topic.Kind != action.Column {
		c.That = action.Contains
	}
	return withClause(checks{c}, ts), ok
}

// bareText reads words that are nothing but a value, or several with commas between them.
func bareText(ts tokens) (string, bool) {
	if ts.isQuote() {
		return ts[0].text, true
	}
	_, ok := series(ts, func(ts tokens) ([]string, bool) {
		_, ok := value(ts)
		verdict := ts.has(func(t token) bool {
			return judgements[t.word] || proseWords[t.word] || t.is(vagueWords...) || t.is(negations...)
		})
		return nil, ok && !verdict && len(ts) <= 2 && !ts[0].lowerCase() && !ts.has(token.isNoun)
	})
	return ts.String(), ok && !ts.hasQuote()
}
