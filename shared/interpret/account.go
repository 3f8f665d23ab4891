package interpret

import (
	"strings"
	"unicode"

	"testhand/shared/action"
	"testhand/shared/testcase"
)

// signIn reads who signs in: a credential, a name and password, or the default account.
func signIn(m *match) (actions, bool) {
	who := m.slot("who")
	if len(who) == 1 && who[0].kind == bracketed {
		who = bracketedWords(who[0])
	} else if len(who) == 0 {
		return actions{{Do: action.SignIn}}, true
	}
	return apply(m.parser, m.accounts, who)
}

func accountRules() []rule[actions] {
	return []rule[actions]{
		newRule("[a|the] [valid|correct|registered|existing] credentials|user|account|username_and_password|user_credentials|login_credentials|email_and_password", just(action.SignIn, "")),
		newRule("[the] [user|account|credential|admin|administrator] {name}", func(m *match) (actions, bool) {
			name := m.slot("name")
			names := testcase.Placeholders(name.String())
			if len(name) != 1 || len(names) != 1 || !names[0].Credential || names[0].Field != "" {
				return nil, false
			}
			return actions{{Do: action.SignIn, Value: names[0].String()}}, true
		}),
		newRule("[the] password [:] {password}", func(m *match) (actions, bool) {
			password := m.slot("password")
			return actions{{Do: action.SignIn, Password: password[0].text}}, len(password) == 1 && password[0].literal()
		}),
		newRule("[valid|the_following] [credentials|details] [username|user|email|account] [:] {name} @and:and|/|,|with [the] [@label:password] [:] {password}", func(m *match) (actions, bool) {
			name, isName := value(m.slot("name"))
			password, isPassword := value(m.slot("password"))
			// "With Google and Facebook" names ways to sign in.
			if m.word("and") == "and" && !m.has("label") && strings.TrimFunc(m.slot("password").String(), unicode.IsLetter) == "" {
				return nil, false
			}
			return actions{{Do: action.SignIn, Value: name, Password: password}}, isName && isPassword && len(m.slot("name"))+len(m.slot("password")) == 2
		}),
	}
}

func preconditionRules() []rule[actions] {
	const user = "[$user] "
	opened := just(action.Open, "")
	return []rule[actions]{
		newRule(user+"[is|am|are|should_be|must_be|has] [already|successfully] logged_in|signed_in|logged_into|logged_on|authenticated [to] [the] [$app] [as|with|using] [{who}]", signIn),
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
