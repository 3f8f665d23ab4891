package interpret

import (
	"slices"
	"strings"

	"testhand/shared/action"
)

const (
	auditWords     = "accessibility|a11y|axe|axe-core"
	auditNouns     = "check|checks|audit|scan|test|tests|analysis"
	auditedPage    = "the_page|this_page|the_current_page|page|the_screen"
	violationNouns = "violations|violation|issues|issue|errors|problems|defects|failures"
	reported       = "[<is>] [found|reported|detected|present|shown|listed] [on|in] [" + auditedPage + "]"
)

func accessible(level string) action.Check {
	return action.Check{That: action.Accessible, Value: level}
}

func isAudit(c action.Check) bool { return c.That == action.Accessible }

func auditActionRules() []rule[actions] {
	audit := func(*match) (actions, bool) {
		check := accessible(action.Serious)
		check.Clause = check.String()
		return actions{{Do: action.Verify, Checks: checks{check}}}, true
	}
	const verbs = "check|verify|test|audit|scan|validate|analyze|analyse"
	return []rule[actions]{
		newRule(verbs+" [for] [the] [page|page's] "+auditWords+" ["+violationNouns+"] [of|on] ["+auditedPage+"] [with|using] [axe|axe-core]", audit),
		newRule(verbs+" "+auditedPage+" for|with|using "+auditWords+" ["+violationNouns+"]", audit),
		newRule("run|perform|do|execute [a|an|the] [automated] [axe|axe-core] "+auditWords+" ["+auditNouns+"] [of|on] ["+auditedPage+"]", audit),
	}
}

// auditCheckRules read results that speak of accessibility. With an optional topic, they read those of a step that audits.
func auditCheckRules(topic string) []rule[checks] {
	none := func(m *match) (checks, bool) {
		level, ok := lowestImpact(slices.Concat(m.slot("level"), m.slot("more")))
		return checks{accessible(level)}, ok && !m.not
	}
	passes := func(m *match) (checks, bool) { return checks{accessible(action.Serious)}, !m.not }
	const lead = "[there_are|there_is|there_should_be|the_page_has|page_has|the_page_should_have|it_has|it_finds|it_reports] no|zero|0"
	return []rule[checks]{
		newRule(lead+" [{level}] "+topic+" "+violationNouns+" "+reported, none),
		newRule(lead+" "+topic+" "+violationNouns+" of|at|with {more}", none),
		newRule("["+auditedPage+"|it] <does> pass|passes [the|an|all] "+topic+" "+auditNouns, passes),
		newRule("[the] "+topic+" "+auditNouns+" <does> pass|passes", passes),
	}
}

// lowestImpact reads words such as "critical or serious". With none, every violation counts.
func lowestImpact(ts tokens) (string, bool) {
	var named []string
	for _, t := range ts {
		for word := range strings.SplitSeq(t.word, "/") {
			if slices.Contains(action.Impacts(), word) {
				named = append(named, word)
			} else if !t.is("or", "and", "nor", ",", "higher", "worse", "above", "impact", "level", "severity") {
				return "", false
			}
		}
	}
	for _, impact := range action.Impacts() {
		if len(ts) == 0 || slices.Contains(named, impact) {
			return impact, true
		}
	}
	return "", false
}

// joinAudit lets the expected result of a step that audits leave out the word "accessibility", and choose the level.
func (r *Reading) joinAudit(expected string) {
	at := len(r.Actions) - 1
	if at < 0 || len(r.Actions[at].Checks) != 1 || !isAudit(r.Actions[at].Checks[0]) {
		return
	}
	if parts := sentences(expected); len(parts) == 1 {
		p, clause := newParser(false), parts[0].withoutStop()
		if read, ok := apply(p, p.audits, clause); ok {
			r.Checks = withClause(read, clause)
		}
	}
	// An action with a clause of its own, such as "Verify that there are no violations", keeps its check.
	if a := r.Actions[at]; a.Checks[0].Clause == a.Checks[0].String() && slices.ContainsFunc(r.Checks, isAudit) {
		r.Actions[at] = action.Action{Do: action.Look, Target: &action.Target{Kind: action.Page, Noun: "page"}, Clause: a.Clause}
	}
}

func auditResultRules() []rule[checks] {
	// Anywhere else, a page that "is accessible" is one that can be reached.
	return append(auditCheckRules("["+auditWords+"]"), newRule(auditedPage+"|it <is> accessible", func(m *match) (checks, bool) {
		return checks{accessible(action.Serious)}, !m.not
	}))
}
