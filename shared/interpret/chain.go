package interpret

import (
	"slices"
	"strings"

	"testhand/shared/action"
)

// verbs begin an action, and so are where a chain of actions is cut.
var verbs = strings.Fields(`click tap press hit enter type input put fill select choose pick tick untick uncheck check open go navigate
	hover double-click double right-click drag upload attach scroll wait verify ensure confirm accept dismiss cancel clear leave
	replace set change reload refresh note observe look log sign login logout close switch turn expand collapse visit launch`)

// leadIns say who acts or when, which changes nothing.
var leadIns = phrases("then|and|now|next|first|finally|please|when|given|after_that|again|,|the_user|user|i|you|should|will|must")

func (p *parser) sentenceActions(ts tokens, earlier []action.Action) []action.Action {
	var actions []action.Action
	var scope tokens
	for _, clause := range clauses(ts.withoutStop()) {
		read, ok := p.action(clause, &scope)
		if previous := slices.Concat(earlier, actions); !ok && len(previous) > 0 {
			read, ok = p.elliptical(clause, previous[len(previous)-1])
		}
		if !ok {
			read = []action.Action{{Do: action.Unread}}
		}
		actions = append(actions, withActionClause(read, clause)...)
	}
	return actions
}

func withActionClause(actions []action.Action, clause tokens) []action.Action {
	for i := range actions {
		actions[i].Clause = clause.String()
	}
	return actions
}

// clauses cuts a sentence before each verb that follows "and", "then" or a comma.
func clauses(ts tokens) []tokens {
	var all []tokens
	start := 0
	for i := 1; i < len(ts)-1; i++ {
		next := i
		for next < len(ts) && (ts[next].is(",") || ts[next].isLower("and", "then", "now")) {
			next++
		}
		_, key := chord(ts[min(i+1, len(ts)):], false)
		switch {
		case ts[i].is("+") && key && modifierKeys[ts[i-1].word] == "":
			next = i + 1
		case next == i || next == len(ts):
			continue
		case ts[start].is("if", "when", "unless", "while", "until", "without") && ts[start].word != "when" || isOpeningScope(ts[start:i]):
			continue
		case !ts[i:next].has(func(t token) bool { return t.is("then") }) && !startsAction(ts[start:i], ts[next:]):
			continue
		}
		all, start, i = append(all, ts[start:i]), next, next
	}
	return append(all, ts[start:])
}

func isOpeningScope(ts tokens) bool {
	return ts[0].is("in", "on", "under", "from", "within", "inside", "for", "next") && !ts[1:].has(func(t token) bool { return t.isLower(verbs...) })
}

// startsAction tells "and click Save" from the rest of a caption, as in "Save and close".
func startsAction(before, ts tokens) bool {
	if len(ts) == 1 {
		return ts[0].isLower("confirm", "cancel", "accept", "dismiss", "reload", "refresh", "login", "logout") && (before.last().kind == quoted || ts[0].is("confirm", "accept"))
	}
	if ts[0].is("confirm") && ts[1].is("password", "email") || ts[1].is(":") {
		return false
	}
	return stem(ts[0]).isLower(verbs...) || ts[0].is("click", "press", "enter", "select")
}

// stem turns "clicks" into "click".
func stem(t token) token {
	for _, ending := range []string{"s", "es"} {
		if verb, cut := strings.CutSuffix(t.word, ending); cut && slices.Contains(verbs, verb) {
			t.word = verb
		}
	}
	return t
}

// action reads one clause. An opening "In the dialog," sets scope, which holds for the rest of the sentence.
func (p *parser) action(ts tokens, scope *tokens) ([]action.Action, bool) {
	for again := true; again; {
		again = false
		for _, phrase := range leadIns {
			if ts.startsWith(phrase) && len(ts) > len(phrase) && !ts[len(phrase)].is("to") {
				ts, again = ts[len(phrase):], true
			}
		}
	}
	if ts[0].is("in", "on", "under", "from", "within", "inside", "for", "next") {
		at := slices.IndexFunc(ts[min(2, len(ts)):], func(t token) bool { return t.isLower(verbs...) })
		if at < 0 {
			return nil, false
		}
		*scope, ts = ts[:at+2].trim(","), ts[at+2:]
	}
	ts = slices.Concat(tokens{stem(ts[0])}, ts[1:])
	if len(ts) > 2 && ts.last().isLower("again") && !(ts[len(ts)-2].kind == plain && ts[len(ts)-2].is("once", "try")) {
		ts = ts[:len(ts)-1]
	}
	actions, ok := apply(p, p.actions, ts)
	for i, a := range actions {
		if *scope == nil || a.Target == nil {
			continue
		}
		t := *a.Target
		// In: In "Search" type mugs, the scope is the field itself.
		if field, isField := p.field((*scope)[1:]); a.Do == action.Fill && t.Same && t.Name == "" && isField {
			t = field
		} else if !p.place(&t, *scope, true) {
			return nil, false
		}
		actions[i].Target = &t
	}
	return actions, ok
}

// elliptical reads the second half of "Click Admin, then Users" and of "type mugs + Enter".
func (p *parser) elliptical(ts tokens, previous action.Action) ([]action.Action, bool) {
	if key, ok := chord(ts, false); ok {
		return []action.Action{{Do: action.Press, Value: key}}, true
	}
	t, ok := p.target(ts)
	named := ts[0].kind == quoted || ts[0].capitalised() && !ts.has(func(t token) bool { return t.kind == plain && !t.capitalised() }) || ts[0].isLower("the")
	return []action.Action{{Do: action.Click, Target: &t}}, ok && named && previous.Do == action.Click && !ts[0].is(verbs...)
}
