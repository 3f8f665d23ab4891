package interpret

import "testhand/shared/action"

func preconditionRules() []rule[actions] {
	const user = "[$user] "
	opened := just(action.Open, "")
	return []rule[actions]{
		newRule(user+"[is|am|are|should_be|must_be|has] [already|successfully] logged_in|signed_in|logged_on|authenticated [{who}]", signIn),
		newRule(user+"[is|am|are|should_be|must_be|has] [already|successfully] logged|signed {who}", func(m *match) (actions, bool) {
			all, ok := signIn(m)
			return all, ok && m.word("who") == "into"
		}),
		// Every case starts with no cookies.
		newRule(user+"[is|am|are|should_be|must_be] not_logged_in|not_signed_in|logged_out|signed_out [to|of] [the] [$app]", opened),
		newRule("[the|a] [web] $app [is|should_be|must_be] open|opened|running|accessible|available|up|launched|loaded|reachable|up_and_running", opened),
		newRule(user+"[is|am|are|should_be|must_be] on|at {page}", func(m *match) (actions, bool) {
			if url, ok := address(m.slot("page")); ok {
				return actions{{Do: action.Open, Value: url}}, true
			}
			t, ok := m.target(m.slot("page"))
			return actions{{Do: action.GoTo, Target: &t}}, ok && t.Name != "" && len(t.Where) == 0
		}),
		newRule("{page} [is|should_be] open|opened|displayed|loaded", func(m *match) (actions, bool) {
			t, ok := m.target(m.slot("page"))
			return actions{{Do: action.GoTo, Target: &t}}, ok && t.Name != "" && t.Kind == action.Page
		}),
	}
}
