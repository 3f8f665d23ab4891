package interpret

import (
	"slices"
	"strings"

	"testhand/shared/action"
)

// verbs begin an action, and so are where a chain of actions is cut.
var verbs = strings.Fields(`click tap press hit enter type input put fill select choose pick tick untick uncheck check open go navigate
	hover double-click double right-click drag upload attach scroll wait verify ensure confirm accept dismiss cancel clear leave
	replace set change reload refresh note observe look log sign login logout close switch turn expand collapse visit launch inspect reopen toggle
	write paste overwrite search authenticate enable disable amend`)

// submitting are the verbs that stand alone for the button of their name.
var submitting = strings.Fields("save submit apply send")

// leadIns say who acts or when, which changes nothing.
var leadIns = phrases("then|and|now|next|first|finally|please|when|given|after_that|again|,|the_user|user|i|you|should|will|must|just|simply|go_ahead_and|once_more|lastly|afterwards|when_prompted|when_asked|" +
	"this_time|also|still|immediately|quickly|manually|directly|to_start|to_finish|to_begin|the_tester|tester|he|she|we|try_again_,|from_there|once_there")

func (p *parser) sentenceActions(ts tokens, earlier actions) actions {
	// A sentence that is too long, or that brings a list with it, is not taken apart.
	if ts = ts.withoutStop(); len(ts) > maxTokens || ts.hasWord(";") {
		return withActionClause(actions{{Do: action.Unread}}, ts)
	}
	var all actions
	var scope tokens
	var previous action.Action
	if len(earlier) > 0 {
		previous = earlier[len(earlier)-1]
	}
	parts := clauses(withAnswer(ts))
	for i, clause := range parts {
		// Whoever works out "Edit the note and save" needs all of it, or the note is saved twice.
		if len(all) > 0 && previous.Do == action.Unread && len(clause) == 1 && (clause[0].is(submitting...) || clause[0].is("login", "confirm")) {
			all[len(all)-1].Clause += " and " + clause.String()
			continue
		}
		read, ok := p.action(clause, &scope)
		if !ok && i == 0 && len(clause) < len(ts) && clause[0].is("when", "once", "after") {
			// "Once the dialog appears, click OK" waits for it.
			read, ok = apply(p, p.actions, slices.Concat(words("wait", "until"), clause[1:]))
		}
		if !ok {
			// "Given I am logged in as <<credential:ann>>" is a precondition among the steps.
			read, ok = apply(p, p.preconditions, withoutLeadIns(clause))
			ok = ok && read[0].Do == action.SignIn && read[0].Value != ""
		}
		if !ok && i+1 < len(parts) {
			read, ok = p.retry(clause)
		}
		if !ok && previous.Do != "" {
			read, ok = p.elliptical(clause, previous, i > 0)
		}
		if !ok {
			read = actions{{Do: action.Unread}}
		}
		// After typing, "log in" sends what was typed. Signing in afresh would replace a wrong password with the right one.
		if previous.Do == action.Fill && read[0].Do == action.SignIn && read[0].Value == "" {
			read = actions{{Do: action.Click, Target: &action.Target{Kind: action.Button, Noun: "button", Name: "Log in"}}}
		}
		// Enter in the address bar is a part of opening the address.
		if previous.Do == action.Open && strings.HasSuffix(previous.Clause, " bar") && clause.last().text == "Enter" {
			read = actions{{Do: action.Pause, Value: "0s"}}
		}
		all = append(all, withActionClause(read, clause)...)
		previous = all[len(all)-1]
	}
	// Whoever works out "Edit the note but click Cancel" needs all of it.
	if ts.hasLower("but") && slices.ContainsFunc(all, isUnread) {
		return withActionClause(actions{{Do: action.Unread}}, ts)
	}
	return all
}

// withAnswer keeps a caption such as "Yes, delete it" in one piece.
func withAnswer(ts tokens) tokens {
	for at := len(ts) - 3; at > 0 && at >= len(ts)-4; at-- {
		rest := ts[at+2:]
		if ts[at].capitalised() && ts[at].is("yes", "no") && ts[at+1].is(",") && ts[at-1].is("click", "on", "press", "tap", "hit", "choose", "select", "answer") &&
			rest[0].kind == plain && (len(rest) == 1 || rest[1].is("it") && !rest[0].is("then", "and")) {
			text := ts[at:].String()
			return append(ts[:at:at], token{raw: text, text: text})
		}
	}
	return ts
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
		for next < len(ts) && (ts[next].is(",") || ts[next].isLower("and", "then", "now", "but")) {
			next++
		}
		switch {
		case ts[i].is("+") && isKey(ts[i+1:]) && modifierKeys[ts[i-1].word] == "":
			next = i + 1
		case ts[i:].startsWith([]string{"followed", "by"}) && i+2 < len(ts) && (ts[start].is("click", "press", "tap", "go", "open", "select", "choose", "navigate") || isKey(ts[i+2:])):
			all, start = append(all, ts[start:i]), i+2
			continue
		case next == i || next == len(ts):
			continue
		case len(withoutLeadIns(ts[start:next+1])) == 1:
			continue
		case ts[start].is("if", "unless", "while", "until", "without") || isOpeningScope(ts[start:i]):
			continue
		case !ts[i:next].hasWord("then") && !startsAction(ts[start:i], withoutManner(ts[next:])) && !startsScopedAction(ts[next:]):
			continue
		}
		all, start, i = append(all, ts[start:i]), next, next
	}
	return append(all, ts[start:])
}

// withoutManner is withoutLeadIns within a sentence, where a capital marks a name.
func withoutManner(ts tokens) tokens {
	if ts[0].capitalised() || ts[0].is("should", "will", "must", "when", "user", "the", "you") {
		return ts
	}
	return withoutLeadIns(ts)
}

func isKey(ts tokens) bool {
	_, ok := chord(ts, false)
	return ok
}

// startsAction tells "and click Save" from the rest of a caption, as in "Save and close".
func startsAction(before, ts tokens) bool {
	if len(ts) == 1 {
		mayBeCaption := before[0].is("click", "press", "tap") && before.last().kind != quoted && !before.last().isNoun()
		alone := ts[0].isLower("cancel", "dismiss", "reload", "refresh") || ts[0].isLower(submitting...) || ts[0].is("login", "logout")
		return ts[0].isLower("confirm", "accept") || ts[0].raw == "Enter" && before[0].is("type") || alone && !mayBeCaption
	}
	if ts[0].isLower("tab") && ts[1].isLower("out", "away") {
		return true
	}
	if ts[0].isLower("answer", "try", "attempt", "locate") && !ts[1].is("again") || ts[0].raw == "OK" && ts[1].is("the") || ts[0].isLower(submitting...) && ts[1].isLower("the", "it", "changes") {
		return true
	}
	if ts[0].isLower("search") && !ts[1].is("for") {
		return false
	}
	if ts[0].is("confirm") && ts[1].is("password", "email") || ts[1].is(":") {
		return false
	}
	return stem(ts[0]).isLower(verbs...) || ts[0].is("click", "press", "enter", "select")
}

// isCommand reports whether the word may tell somebody to do something.
func (t token) isCommand() bool { return stem(t).is(verbs...) || commands[t.word] }

// stem turns "clicks" into "click".
func stem(t token) token {
	for _, ending := range []string{"s", "es"} {
		if verb, cut := strings.CutSuffix(t.word, ending); cut && slices.Contains(verbs, verb) {
			t.word = verb
		}
	}
	return t
}

func isThirdPerson(t token) bool { return t.lowerCase() && stem(t).word != t.word }

func withoutLeadIns(ts tokens) tokens {
	for _, phrase := range leadIns {
		if ts.startsWith(phrase) && len(ts) > len(phrase) && !ts[len(phrase)].is("to") {
			return withoutLeadIns(ts[len(phrase):])
		}
	}
	return ts
}

// action reads one clause. An opening "In the dialog," sets scope, which holds for the rest of the sentence.
func (p *parser) action(ts tokens, scope *tokens) ([]action.Action, bool) {
	ts = withoutLeadIns(ts)
	if at := slices.IndexFunc(ts, func(t token) bool { return t.is(":") }); at > 1 && at < len(ts)-2 && ts[at-1].isLower("field", "box", "dropdown", "dialog", "row", "menu") && ts[at+1].is(verbs...) {
		// "Name field: type Ann" opens with its scope.
		*scope, ts = slices.Concat(words("in"), ts[:at]), ts[at+1:]
	}
	if ts[0].is(scopeWords...) {
		at := verbAfterScope(ts)
		if at < 0 {
			return nil, false
		}
		opening := ts[:at].trim(",")
		if all, ok := apply(p, p.actions, slices.Concat(ts[at:], words(opening[0].word), opening[1:])); ok && all[len(all)-1].Do == action.SignIn {
			return all, true
		}
		if opening[0].is("as") {
			return nil, false
		}
		if *scope, ts = opening, ts[at:]; opening[0].is("using") {
			*scope = slices.Concat(words("in"), opening[1:])
			if t, ok := p.target(opening[1:]); !ok || t.Noun == "" || !t.Kind.Container() && !t.Kind.IsField() {
				return nil, false
			}
		}
	}
	ts = slices.Concat(tokens{stem(ts[0])}, ts[1:])
	if len(*scope) > 1 && len(ts) > 1 && ts[0].is("type", "enter", "write", "put", "input", "paste") && (scope.last().isLower("field", "box") || ts[1].capitalised() && isProperName(ts[1:]) && !scope.has(token.isNoun)) {
		// In "In the Name field, type ann", the scope is the field.
		if all, ok := apply(p, p.actions, slices.Concat(ts, words("in"), (*scope)[1:])); ok && len(all) == 1 && all[0].Do == action.Fill && len(all[0].Target.Where) == 0 {
			*scope = nil
			return all, true
		}
	}
	all, ok := apply(p, p.actions, ts)
	for i := 0; ok && *scope != nil && i < len(all); i++ {
		chosen := all[i].Do == action.Select && all[i].Target == nil || all[i].Do == action.Fill && all[i].Target.Same
		// A scope that was the field itself holds nothing more.
		if ok = p.confine(&all[i], *scope); ok && chosen && !all[i].Target.Kind.Container() && len(all[i].Target.Where) == 0 {
			*scope = nil
		}
	}
	return all, ok
}

// retry reads the values of "Try again with 5 in Nights". What sends them has to follow.
func (p *parser) retry(ts tokens) (actions, bool) {
	with := slices.IndexFunc(ts, func(t token) bool { return t.is("with") })
	if with < 2 || !ts.startsWith([]string{"try", "again"}) || len(withoutLeadIns(ts[2:with+1])) > 1 {
		return nil, false
	}
	all, ok := apply(p, p.actions, slices.Concat(words("enter"), ts[with+1:]))
	return all, ok && !slices.ContainsFunc(all, func(a action.Action) bool { return a.Do != action.Fill || a.Target.Name == "" })
}

// elliptical reads the second half of "Click Admin, then Users" and of "type mugs + Enter".
// Within a sentence, a capital marks a name.
func (p *parser) elliptical(ts tokens, previous action.Action, within bool) ([]action.Action, bool) {
	if key, ok := chord(ts, false); ok {
		return []action.Action{{Do: action.Press, Value: key}}, true
	}
	if ts = withoutManner(ts); len(ts) > 1 && ts[0].isLower("on") {
		ts = ts[1:]
	}
	if at := slices.IndexFunc(ts, func(t token) bool { return t.isLower("again") }); at > 0 && previous.Target != nil && ts[:at].String() == previous.Target.Name {
		ts = slices.Concat(ts[:at], ts[at+1:])
	}
	t, ok := p.target(ts)
	capitals := !ts.has(func(t token) bool { return t.kind == plain && !t.capitalised() })
	named := ts[0].kind == quoted || ts[0].isLower("the") || ts[0].capitalised() && (capitals || within && (!ts.hasLower("the", "a", "an") || len(t.Where) > 0 && !strings.Contains(t.Name, " ")) && !ts.has(token.isVerbOfChecks))
	follows := previous.Do == action.Click || (previous.Do == action.GoTo || previous.Do == action.Select && previous.Target == nil) && within
	return []action.Action{{Do: action.Click, Target: new(clickable(t))}}, ok && named && follows && (!ts[0].is(verbs...) || within && len(ts) == 1 && ts[0].capitalised())
}
