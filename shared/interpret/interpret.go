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
	r := Reading{Actions(step.Action), Checks(step.Expected)}
	for i, a := range r.Actions {
		if a.Do != action.Look {
			continue
		}
		switch ts := tokenize(a.Clause); {
		case len(r.Checks) == 0 && (ts.hasWord("verify") || ts.hasWord("check") && hasAspect(ts)):
			// "Verify the total" asks for a check. With no expected result to say which, a mere look would drop it.
			r.Actions[i] = action.Action{Do: action.Verify, Checks: unread(ts), Clause: a.Clause}
		case hasAspect(ts) && r.hasPronoun() && (a.Target.Kind.Container() || !ts.hasLower("state")):
			// After "Observe the number of rooms", "it" is the number, which no target stands for.
			r.Actions[i] = action.Action{Do: action.Unread, Clause: a.Clause}
		}
	}
	r.joinTopic(step.Expected)
	r.joinAudit(step.Expected)
	return r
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
	all := readActions(text, (*parser).sentenceActions)
	if len(all) > 0 && isUnread(all[0]) {
		if withPairs := readActions(text, (*parser).pairsThenActions); !slices.ContainsFunc(withPairs, isUnread) {
			return withPairs
		}
	}
	return all
}

func isUnread(a action.Action) bool { return a.Do == action.Unread }

// Precondition reads a state that a case starts from, as the actions that bring it about.
func Precondition(text string) []action.Action {
	return readActions(text, func(p *parser, sentence tokens, earlier actions) actions {
		states, ok := series(sentence.withoutStop(), func(ts tokens) (actions, bool) {
			read, ok := apply(p, p.preconditions, ts)
			return withActionClause(read, ts), ok
		})
		if !ok {
			return p.sentenceActions(sentence, earlier)
		}
		return states
	})
}

func readActions(text string, read func(p *parser, sentence tokens, earlier actions) actions) actions {
	var all actions
	p := newParser(true)
	for _, sentence := range sentences(text) {
		next := read(p, sentence, all)
		if p.exhausted() {
			next = withActionClause(actions{{Do: action.Unread}}, sentence)
		}
		all = append(all, next...)
	}
	return all
}

// Checks reads an expected result. A clause that is not understood becomes an Unchecked check.
func Checks(text string) []action.Check {
	if rest, opinions := assertions(text); len(opinions) > 0 {
		return append(Checks(rest), opinions...)
	}
	p, parts := newParser(false), sentences(text)
	// "Error: Wrong password. Try again." is one message.
	if len(parts) > 1 && !strings.Contains(strings.TrimSpace(text), "\n") {
		whole := slices.Concat(parts...)
		if message, ok := apply(p, p.messages, whole); ok && !whole[1:].has(token.isVerbOfChecks) && !parts[len(parts)-1].hasLower(stateWords...) && (message[0].Subject.Kind.IsMessage() || !isBareText(whole.withoutStop())) {
			return withClause(message, whole)
		}
	}
	var all checks
	p.alone = len(parts) == 1
	for _, sentence := range parts {
		next := p.sentenceChecks(sentence)
		if p.exhausted() {
			next = unread(sentence)
		}
		if next[len(next)-1].That == action.Unchecked {
			p.lastClause = nil
		}
		all = append(all, withoutRepeats(withPages(next))...)
	}
	return all
}

// tables are the rules of the grammar, in the order in which they are tried.
type tables struct {
	actions, pairs, settings, preconditions *ruleSet[actions]
	checks, cellRules, messages, audits     *ruleSet[checks]
	heads                                   *ruleSet[action.Target]
}

var grammar = sync.OnceValue(func() *tables {
	return &tables{
		actions:       newRuleSet(asideRules(), auditActionRules(), mailActionRules(), navigationRules(), fieldRules(), pointerRules(), otherRules()),
		pairs:         newRuleSet(pairRules()),
		settings:      newRuleSet([]rule[actions]{newRule("{field} to|to_read|to_say|to_be|so_it_reads|so_that_it_reads|so_it_says|:|= [:] {value}", fill)}),
		preconditions: newRuleSet(preconditionRules()),
		checks:        newRuleSet(auditCheckRules(auditWords), mailCheckRules(), placeRules(), orderRules(), listRules(), presenceRules(), valueRules(), detailRules()),
		cellRules:     newRuleSet(cellRules()),
		audits:        newRuleSet(auditResultRules()),
		messages:      newRuleSet(messageRules()),
		heads:         newRuleSet(headRules()),
	}
})

// parser reads one text.
type parser struct {
	*tables
	// acting says that the text is an instruction, where a description may be looser than in a check.
	acting bool
	// looking says that the target only directs the eye, and so may be several things.
	looking bool
	// verbatim says that the verb is "type", whose object is more likely the text than its description.
	verbatim bool
	// filling says that the verb is "fill in", whose object is the field.
	filling bool
	// pastPairs says that a clause with a verb has been read, after which "Label: value" may be a remark.
	pastPairs bool
	// alone says that the sentence is all of an expected result.
	alone bool
	// lastClause is the latest clause that was read, on which "B is not" leans.
	lastClause tokens
	// fuel bounds the work on the text. What is read as it runs out is not to be trusted.
	fuel *int
	// read holds the targets tried so far, and nil for words that are none.
	read map[span]*action.Target
}

func newParser(acting bool) *parser {
	return &parser{tables: grammar(), acting: acting, fuel: new(1_000_000), read: map[span]*action.Target{}}
}

func (p *parser) exhausted() bool { return *p.fuel < 0 }
