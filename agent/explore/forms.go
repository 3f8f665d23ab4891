package explore

import (
	"fmt"
	"slices"
	"strings"

	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/testcase"
)

// form is one that takes text, and is no search.
type form struct {
	fields []*page.Node
	submit *page.Node
}

func forms(view page.View) []form {
	var found []form
	for _, n := range view.Root.All(isForm) {
		f := form{fields: n.All(func(m *page.Node) bool {
			return m.IsField() && !m.Is(page.Unseen|page.Disabled|page.ReadOnly) && !isSearchField(m)
		})}
		buttons := n.All(func(m *page.Node) bool { return m.Role == "button" && m.Type == "submit" && !m.Is(page.Unseen) })
		if len(buttons) > 0 && slices.ContainsFunc(f.fields, (*page.Node).TakesText) {
			f.submit = buttons[0]
			found = append(found, f)
		}
	}
	return found
}

func (f form) names() string {
	var names []string
	for _, field := range f.fields {
		if name := field.Name(); name != "" && len(names) < 8 {
			names = append(names, short(name, 40))
		}
	}
	return strings.Join(names, ", ")
}

func isEmailField(n *page.Node) bool {
	return n.TakesText() && (n.Type == "email" || hasWord(n.Name(), "email", "mail"))
}

// planForm plans the ways to send a form that it should refuse. The guard stops any that would reach the app unasked.
func (s site) planForm(f form) {
	s.feature("A form: %s", f.names())
	send, worded := s.step(action.Click, f.submit, "")
	signIn := s.sight.View.SignInForm().Submit == f.submit
	required := slices.ContainsFunc(f.fields, func(n *page.Node) bool { return n.Is(page.Required) && n.Reading() == "" })
	blank := !slices.ContainsFunc(f.fields, func(n *page.Node) bool { return n.TakesText() && n.Reading() != "" })
	changesPassword := s.signedIn && slices.ContainsFunc(f.fields, func(n *page.Node) bool { return n.Is(page.Secret) })
	if !worded || f.submit.Unusable() || changesPassword {
		return
	}
	if required || blank && (signIn || s.Permissions.Create || hasCaptcha(s.sight.View, f.submit)) {
		s.plan(draft{probe: omitting, key: f.names(), title: s.page.Name + ": the form is refused while it is empty", steps: s.then(send)})
	}
	if at := slices.IndexFunc(f.fields, isEmailField); at >= 0 && !signIn && (blank || f.fields[at].Type == "email") {
		steps := s.fill(f, func(n *page.Node) string {
			if n == f.fields[at] {
				return "not-an-address"
			} else if n.Is(page.Required) && n.Reading() == "" {
				return sampleFor(n)
			}
			return ""
		})
		title := fmt.Sprintf("%s: %s refuses what is no email address", s.page.Name, action.Quote(f.fields[at].Name()))
		s.plan(draft{probe: mistyping, key: f.names(), title: title, steps: s.then(append(steps, send)...)})
	}
}

// fill words the steps that give each field its value. A field with none, and a CAPTCHA, are left alone.
func (w *walk) fill(f form, valueOf func(*page.Node) string) (steps []testcase.Step) {
	for _, n := range f.fields {
		verb, value := action.Fill, valueOf(n)
		switch {
		case value == "" || n.InCaptcha():
			continue
		case n.IsTick():
			verb, value = action.Tick, ""
		case n.Tag == "select":
			verb = action.Select
		}
		if step, worded := w.step(verb, n, value); worded {
			steps = append(steps, step)
		}
	}
	return steps
}

// newPassword meets the usual rules, and is another in each run.
const newPassword = "Aa1!<<unique:word>>"

// sampleFor is a value that a field is likely to accept.
func sampleFor(n *page.Node) string {
	switch name := n.Name(); {
	case n.Is(page.Secret):
		return newPassword
	case n.Tag == "select" && len(n.Options) > 0:
		return testcase.Escape(n.Options[min(1, len(n.Options)-1)])
	case isEmailField(n):
		return "<<unique:email>>"
	case n.Type == "date":
		return "<<today-30y>>"
	case n.Type == "number":
		return "1"
	case n.Type == "tel" || hasWord(name, "phone"):
		return "<<unique:number>>"
	case n.Type == "url":
		return "https://example.com"
	case hasWord(name, "user", "username", "login", "handle", "nickname"):
		return "<<unique:user>>"
	}
	return "Tester"
}
