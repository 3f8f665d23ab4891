package interpret

import (
	"strings"

	"testhand/shared/action"
)

// scopeWords open a phrase such as "In the dialog,".
var scopeWords = strings.Fields("in on under from within inside for next at beside below above using as")

func isOpeningScope(ts tokens) bool {
	return ts[0].is(scopeWords...) && verbAfterScope(ts) < 0
}

// verbAfterScope finds the verb in "In the dialog, click OK". With a capital, it needs the comma.
func verbAfterScope(ts tokens) int {
	for i := 2; i < len(ts); i++ {
		// In "On the Tea note, click Edit", the first is a noun.
		noun := ts[i-1].is("the", "that") || i+1 < len(ts) && (ts[i+1].is(",") || ts[i+1].isNoun() || ts[i+1].isLower("click")) || i+1 == len(ts) && !ts[i].is("confirm", "accept", "cancel", "dismiss")
		if ts[i].isLower(verbs...) && !noun || ts[i].is(verbs...) && ts[i-1].is(",") {
			return i
		}
	}
	return -1
}

// startsScopedAction reports whether words open as "in the dialog, click OK" does.
func startsScopedAction(ts tokens) bool {
	at := verbAfterScope(ts)
	return ts[0].isLower(scopeWords...) && at > 0 && !ts[:at].hasWord("and", "then") && !ts[:at-1].hasWord(",")
}

// confine puts an action inside a scope, and refuses where the scope would be lost.
func (p *parser) confine(a *action.Action, scope tokens) bool {
	for i := range a.Checks {
		if !p.confineCheck(&a.Checks[i], scope) {
			return false
		}
	}
	if a.Target == nil && (a.Do == action.Select || a.Do == action.Upload) {
		t, ok := p.target(scope[1:])
		a.Target = &t
		return ok && !t.Kind.IsPlace()
	}
	if a.Target == nil {
		return a.Do != action.SignIn || isRole(scope[1:])
	}
	t := *a.Target
	a.Target = &t
	// In: In "Search" type mugs, the scope is the field itself.
	if field, isField := p.field(scope[1:]); a.Do == action.Fill && t.Same && t.Name == "" && isField {
		t = field
		return true
	}
	return p.place(&t, scope, true)
}
