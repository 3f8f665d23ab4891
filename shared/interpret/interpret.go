// Package interpret reads the common shapes of a tester's sentences as actions and checks, by tables.
// It accounts for every word of a clause, or hands the clause on unread. It is pure.
package interpret

import (
	"slices"
	"strings"
	"sync"

	"testhand/shared/action"
	"testhand/shared/testcase"
)

// Reading is how a step was understood.
type Reading struct {
	Actions []action.Action
	Checks  []action.Check
}

// Step reads a step's action and its expected result.
func Step(step testcase.Step) Reading {
	return Reading{Actions(step.Action), Checks(step.Expected)}
}

// Complete reports whether every clause was understood.
func (r Reading) Complete() bool {
	unread := func(c action.Check) bool { return c.That == action.Unchecked || c.That == action.Opinion }
	return !slices.ContainsFunc(r.Checks, unread) && !slices.ContainsFunc(r.Actions, func(a action.Action) bool {
		return a.Do == action.Unread || slices.ContainsFunc(a.Checks, unread)
	})
}

// Actions reads what a step says to do. A clause that is not understood becomes an Unread action.
func Actions(text string) []action.Action {
	if rest, opinions := assertions(text); len(opinions) > 0 {
		return append(Actions(rest), action.Action{Do: action.Verify, Checks: opinions, Clause: opinions[0].Clause})
	}
	var actions []action.Action
	for _, sentence := range sentences(text) {
		actions = append(actions, newParser(true).sentenceActions(sentence, actions)...)
	}
	return actions
}

// Checks reads an expected result. A clause that is not understood becomes an Unchecked check.
func Checks(text string) []action.Check {
	if rest, opinions := assertions(text); len(opinions) > 0 {
		return append(Checks(rest), opinions...)
	}
	var checks []action.Check
	all := sentences(text)
	// "Error: Wrong password. Try again." is one message.
	if whole := slices.Concat(all...); len(all) > 1 && !strings.Contains(strings.TrimSpace(text), "\n") {
		if message, ok := apply(newParser(false), grammar().messages, whole); ok && !slices.ContainsFunc(whole[1:], token.isVerbOfChecks) {
			return withClause(message, whole)
		}
	}
	for _, sentence := range all {
		checks = append(checks, newParser(false).sentenceChecks(sentence)...)
	}
	return checks
}

// Precondition reads a state that a case starts from, as the actions that bring it about.
func Precondition(text string) []action.Action {
	var actions []action.Action
	for _, sentence := range sentences(text) {
		p := newParser(true)
		states, ok := series(sentence.withoutStop(), func(ts tokens) ([]action.Action, bool) {
			read, ok := apply(p, p.preconditions, ts)
			return withActionClause(read, ts), ok
		})
		if !ok {
			states = p.sentenceActions(sentence, actions)
		}
		actions = append(actions, states...)
	}
	return actions
}

// tables are the rules of the grammar, in the order in which they are tried.
type tables struct {
	actions, pairs, accounts, preconditions []rule[[]action.Action]
	checks, messages                        []rule[[]action.Check]
	heads                                   []rule[action.Target]
}

var grammar = sync.OnceValue(func() *tables {
	return &tables{
		actions: slices.Concat(navigationRules(), fieldRules(), pointerRules(), otherRules()),
		pairs:   pairRules(), accounts: accountRules(), preconditions: preconditionRules(),
		checks: slices.Concat(placeRules(), listRules(), presenceRules(), valueRules()), messages: messageRules(),
		heads: headRules(),
	}
})

// parser reads one sentence.
type parser struct {
	*tables
	// acting says that the sentence is an instruction, where a description may be looser than in a check.
	acting bool
	// fuel bounds the work on one sentence.
	fuel int
}

func newParser(acting bool) *parser { return &parser{grammar(), acting, 400_000} }
