package interpret

import (
	"slices"

	"testhand/shared/action"
	"testhand/shared/testcase"
)

const (
	mailNouns = "email|e-mail|mail"
	mailKinds = "confirmation|verification|activation|welcome|invitation|reset|password_reset|sign-in|login"
	// someMail may be any mention of an email, and latestMail only one that cannot be an email field.
	someMail   = "[the] [latest|last|newest|received|most_recent] [" + mailKinds + "] " + mailNouns
	latestMail = "[the] latest|last|newest|received|most_recent " + mailNouns
)

func mailActionRules() []rule[actions] {
	open := func(m *match) (actions, bool) {
		if name := m.slot("name"); name.isQuote() {
			return actions{{Do: action.OpenMailLink, Value: name[0].text, Literal: true}}, true
		}
		return actions{{Do: action.OpenMailLink, Value: m.slot("kind").String()}}, !m.has("name")
	}
	return []rule[actions]{
		newRule("open|follow|visit|$click [on] [the] [@kind:"+mailKinds+"] link in|from "+someMail, open),
		newRule("open|follow|visit|$click [on] [the] {name} [link|button] in|from "+latestMail, open),
		newRule("open|follow|visit|$click [on] [the] {name} link in|from "+someMail, open),
		newRule("note|remember|save|store|copy [the] [one-time|security|"+mailKinds+"] code|otp|pin in|from "+someMail+" as {name}", func(m *match) (actions, bool) {
			names := testcase.Placeholders(m.slot("name").String())
			if len(m.slot("name")) != 1 || len(names) != 1 || names[0].Credential {
				return nil, false
			}
			return actions{{Do: action.NoteMailCode, Value: names[0].Name}}, true
		}),
		newRule("wait for [a|an] [new] "+someMail+" [to_arrive]", func(*match) (actions, bool) {
			arrival := action.Check{That: action.MailArrives}
			arrival.Clause = arrival.String()
			return actions{{Do: action.Wait, Checks: checks{arrival}}}, true
		}),
	}
}

func mailCheckRules() []rule[checks] {
	arrives := func(m *match) (checks, bool) {
		return checks{{That: action.MailArrives, Not: m.not != m.has("no")}}, !m.not || !m.has("no")
	}
	says := func(that action.Predicate) func(*match) (checks, bool) {
		return func(m *match) (checks, bool) {
			text := m.slot("text")
			return checks{{That: that, Value: text[0].text, Literal: true, Not: m.not}}, text.isQuote() || len(text) == 1 && text[0].hasPlaceholder()
		}
	}
	rules := []rule[checks]{
		newRule("[a|an] [@no:no] [new] "+mailNouns+" <is> received|delivered", arrives),
		newRule("[a|an] [@no:no] [new] "+mailNouns+" <does> arrive|arrives", arrives),
		newRule("$user <does> receive|receives|get|gets a|an [new] "+mailNouns, arrives),
		newRule(latestMail+" <does> $contains|$says {text}", says(action.MailSays)),
		newRule("[the] [latest|last] email|email's|e-mail body|text <does> $contains|$says {text}", says(action.MailSays)),
		newRule("[a|an] "+mailNouns+" with [the] subject {text} <is> received|delivered", func(m *match) (checks, bool) {
			subject, ok := says(action.MailSubjectIs)(m)
			return append(checks{{That: action.MailArrives}}, subject...), ok && !m.not
		}),
	}
	for _, subject := range []string{"[the] [latest|last] email|email's|e-mail subject", "[the] subject of " + someMail} {
		rules = append(rules, newRule(subject+" <is> {text}", says(action.MailSubjectIs)), newRule(subject+" <does> $contains {text}", says(action.MailSubjectSays)))
	}
	return rules
}

// ReadsMail reports whether the step needs the test mailbox.
func (r Reading) ReadsMail() bool {
	return slices.ContainsFunc(r.Checks, action.Check.AboutMail) || slices.ContainsFunc(r.Actions, func(a action.Action) bool {
		return a.AboutMail() || slices.ContainsFunc(a.Checks, action.Check.AboutMail)
	})
}

// WithoutMail leaves unread what is about an email: in a case with no test mailbox, the app itself may show it.
func (r Reading) WithoutMail() Reading {
	plain := Reading{Checks: withoutMail(r.Checks)}
	for _, a := range r.Actions {
		if a.Checks = withoutMail(a.Checks); a.AboutMail() {
			a = action.Action{Do: action.Unread, Clause: a.Clause}
		}
		plain.Actions = append(plain.Actions, a)
	}
	return plain
}

func withoutMail(all checks) checks {
	all = slices.Clone(all)
	for i, c := range all {
		if c.AboutMail() {
			all[i] = action.Check{That: action.Unchecked, Clause: c.Clause}
		}
	}
	return all
}
