// Package phrase words actions and checks as a tester would. It gives only sentences that the interpreter reads back
// to the same meaning, so a text from a page cannot make one say anything else. It is pure.
package phrase

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"testhand/shared/action"
	"testhand/shared/interpret"
)

// Action returns the sentence for an action, or false if there is none. Its texts keep their placeholders and escapes.
func Action(a action.Action) (string, bool) {
	return first(func(s style) string { return s.action(a) }, func(sentence string) bool {
		read := interpret.Actions(sentence)
		return len(read) == 1 && sameAction(a, read[0])
	})
}

// Check returns the expected result for a check, or false if there is none.
func Check(c action.Check) (string, bool) {
	return first(func(s style) string { return s.check(c) }, func(sentence string) bool {
		read := interpret.Checks(sentence)
		return len(read) == 1 && sameCheck(c, read[0])
	})
}

// Target returns the words for something to act on, or false if there are none.
func Target(t action.Target) (string, bool) {
	sentence, ok := Action(action.Action{Do: action.Click, Target: &t})
	return strings.TrimPrefix(sentence, "Click "), ok
}

func first(word func(style) string, readsBack func(string) bool) (string, bool) {
	for _, s := range styles {
		// A case file may take a second line for another step.
		if sentence := word(s); sentence != "" && !strings.Contains(sentence, "\n") {
			_, size := utf8.DecodeRuneInString(sentence)
			if sentence = strings.ToUpper(sentence[:size]) + sentence[size:]; readsBack(sentence) {
				return sentence, true
			}
		}
	}
	return "", false
}

var (
	bareActions = map[action.Verb]string{
		action.Back: "go back", action.Forward: "go forward", action.Reload: "reload the page", action.SignOut: "log out",
		action.Accept: "accept the dialog", action.Dismiss: "dismiss the dialog", action.CloseTab: "close the current tab",
	}
	targetVerbs = map[action.Verb]string{
		action.Click: "click", action.DoubleClick: "double-click", action.RightClick: "right-click", action.Hover: "hover over", action.GoTo: "go to",
		action.Tick: "tick", action.Untick: "untick", action.Expand: "expand", action.Collapse: "collapse", action.Look: "look at",
	}
	tabs = map[string]string{"-1": "new", "0": "previous", "1": "first", "2": "second"}
)

func (s style) action(a action.Action) string {
	target := ""
	if a.Target != nil {
		target = s.target(*a.Target)
	}
	at := func(preposition string) string {
		if target == "" {
			return ""
		}
		return " " + preposition + " " + target
	}
	switch a.Do {
	case action.Open:
		return "open " + map[bool]string{true: "the app", false: a.Value}[a.Value == ""]
	case action.Fill:
		if a.Value == "" {
			return "clear " + target
		}
		return "type " + s.quote(a.Value) + at("into")
	case action.Select:
		return "select " + s.quote(a.Value) + at("from")
	case action.Upload:
		return "upload " + s.quote(a.Value) + at("with")
	case action.Press:
		return "press " + a.Value + at("in")
	case action.SignIn:
		return "log in " + map[bool]string{true: "with valid credentials", false: "as " + a.Value}[a.Value == ""]
	case action.SwitchTab:
		return "switch to the " + tabs[a.Value] + " tab"
	case action.Note:
		return fmt.Sprintf("note %s as <<%s>>", target, a.Value)
	case action.Drag:
		if a.To != nil {
			return fmt.Sprintf("drag %s %s %s", target, strings.Replace(string(a.To.Place), "in", "onto", 1), s.target(a.To.Of))
		}
	}
	if verb := targetVerbs[a.Do]; verb != "" {
		return verb + " " + target
	}
	return bareActions[a.Do]
}

func sameAction(meant, read action.Action) bool {
	return meant.Do == read.Do && strings.EqualFold(meant.Value, read.Value) && meant.FromData == read.FromData && meant.Password == read.Password &&
		meant.At == nil && both(meant.Target, read.Target, sameTarget) && both(meant.To, read.To, sameRelation)
}

var (
	comparisons = map[action.Predicate][2]string{
		action.Equals: {"is", "is not"}, action.Contains: {"contains", "does not contain"},
		action.StartsWith: {"starts with", "does not start with"}, action.EndsWith: {"ends with", "does not end with"},
	}
	opposites = map[string]string{action.Enabled: "disabled", action.Expanded: "collapsed"}
)

func (s style) check(c action.Check) string {
	subject, is, way := s.target(c.Subject), " is ", 0
	if c.Not {
		is, way = " is not ", 1
	}
	var values []string
	for _, value := range c.Values {
		values = append(values, s.quote(value))
	}
	switch c.That {
	case action.Shown, action.Listed:
		return subject + is + strings.TrimPrefix(string(c.That), "is ")
	case action.HasState:
		if c.Not && opposites[c.Value] != "" {
			return subject + " is " + opposites[c.Value]
		}
		return subject + is + c.Value
	case action.SignedIn:
		return "the user is logged " + []string{"in", "out"}[way]
	case action.HasCount:
		return subject + " has " + c.Value + map[bool]string{true: " row", false: " rows"}[c.Value == "1"]
	case action.Sorted:
		return subject + is + "sorted in " + c.Value + " order"
	case action.InOrder:
		return strings.Join(values, ", ") + " are listed in this order"
	case action.Exactly:
		return subject + " shows only " + strings.Join(values, ", ")
	}
	if verbs, compares := comparisons[c.That]; compares {
		return subject + " " + verbs[way] + " " + s.quote(c.Value)
	}
	return ""
}

func sameCheck(meant, read action.Check) bool {
	// A text in a list is read as one of its entries, which says no less.
	that := meant.That == read.That || meant.That == action.Shown && read.That == action.Listed && !meant.Not
	anyList := meant.That == action.InOrder && meant.Subject.Kind == action.Anything && meant.Subject.Name == ""
	return that && meant.Not == read.Not && meant.Value == read.Value && slices.Equal(meant.Values, read.Values) &&
		meant.For == read.For && meant.MatchCase == read.MatchCase && (anyList || sameTarget(meant.Subject, read.Subject))
}
