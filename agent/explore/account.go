package explore

import (
	"context"
	"regexp"
	"slices"

	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/exploration"
	"testhand/shared/testcase"
)

const (
	// entryKey is that of the scenario which becomes the Entry.
	entryKey      = "entry"
	wrongPassword = "not-the-right-one-1"
	mailbox       = "<<mailbox>>"
	openMail      = "Open the link in the latest email"
)

// planAccount plans getting in, being refused, and being kept out.
func (s site) planAccount() {
	view := s.sight.View
	form := view.SignInForm()
	switch {
	case s.signedIn:
		if heading := view.Heading(); heading != nil && s.page.Area == exploration.SignedIn && len(s.route) == 1 && stable(heading.Text()) {
			s.signedIn = false
			s.plan(draft{protecting, s.page.Template, s.page.Name + ": it is not shown before signing in", s.page.Name, s.route})
		}
		return
	case s.Access == exploration.BySignUp && meaning(templateOf(view.URL)+" "+s.page.Name)&signsUp != 0 && len(forms(view)) > 0:
		s.plan(draft{probe: signingUp, title: "Sign up", steps: s.route})
		return
	case s.Credential != "" && (view.SignInLink() != nil || form.Password != nil):
		s.plan(draft{probe: entering, title: "Sign in", steps: s.then(s.signIn())})
	}
	if form.Username == nil || form.Password == nil || form.Submit == nil || s.page.Area != exploration.Gate || !page.IsSignIn(form.Submit.Name()) {
		return
	}
	s.feature("Sign-in")
	attempt := func(user, title string, after ...testcase.Step) {
		name, hasName := s.step(action.Fill, form.Username, user)
		password, hasPassword := s.step(action.Fill, form.Password, wrongPassword)
		if send, hasButton := s.step(action.Click, form.Submit, ""); hasName && hasPassword && hasButton {
			send.Expected = toLearn
			s.plan(draft{probe: refusing, key: user, title: title, steps: append(s.then(name, password, send), after...)})
		}
	}
	attempt("nobody.<<unique:email>>", "An unknown user cannot sign in")
	if s.Credential != "" {
		// Signing in afterwards keeps failed attempts from adding up to a lock.
		right := s.signIn()
		right.Expected = toLearn
		attempt(s.credential(testcase.Username), "A wrong password is refused, and the right one then works", right)
	}
}

var asksToVerify = regexp.MustCompile(`(?i)\b(check|verify|confirm|sent|activate)\b.*\b(e-?mail|inbox|link)\b|\be-?mail\b.*\b(sent|verif|confirm)`)

// signUp makes an account by the form that is open, and gets as far as being signed in.
func (w *walk) signUp(ctx context.Context) error {
	found := forms(w.sight.View)
	if len(found) == 0 {
		return &setback{"the sign-up form is gone"}
	}
	f := slices.MaxFunc(found, func(a, b form) int { return len(a.fields) - len(b.fields) })
	address := "<<unique:email>>"
	if box := w.config.Runner.Mailbox; box != nil {
		if _, err := box.NewAddress(ctx); err == nil {
			address = mailbox
		}
	}
	value := func(n *page.Node) string {
		switch {
		case isEmailField(n):
			return address
		case !n.TakesText() && !n.Is(page.Required) && !hasWord(n.Name(), "terms", "agree", "accept"):
			return ""
		}
		return sampleFor(n)
	}
	err := w.send(ctx, f, value)
	if view := w.sight.View; err == nil && view.SignOutLink() == nil && slices.ContainsFunc(view.Lines(), asksToVerify.MatchString) && len(view.Complaints()) == 0 {
		if address != mailbox {
			return &refusal{reason: "the app verifies new accounts by email, and no test mailbox is set up"}
		}
		err = w.play(ctx, testcase.Step{Action: openMail})
	}
	if view := w.sight.View; err == nil && view.SignOutLink() == nil && view.SignInForm().Password == nil && view.SignInLink() != nil && len(view.Complaints()) == 0 {
		if click, worded := w.step(action.Click, view.SignInLink(), ""); worded {
			err = w.play(ctx, click)
		}
	}
	if signIn := w.sight.View.SignInForm(); err == nil && signIn.Username != nil && signIn.Submit != nil && page.IsSignIn(signIn.Submit.Name()) && signIn.Password != nil {
		hasName := slices.ContainsFunc(f.fields, func(n *page.Node) bool { return value(n) == "<<unique:user>>" })
		err = w.send(ctx, form{[]*page.Node{signIn.Username, signIn.Password}, signIn.Submit}, func(n *page.Node) string {
			if n == signIn.Username && !hasName {
				return address
			}
			return value(n)
		})
	}
	return err
}

func (w *walk) send(ctx context.Context, f form, value func(*page.Node) string) error {
	click, worded := w.step(action.Click, f.submit, "")
	if !worded {
		return &setback{"the form's button cannot be told from the others"}
	}
	return w.play(ctx, append(w.fill(f, value), click)...)
}

// admit makes a proven scenario the Entry, and opens the signed-in area to the rest of the work.
func (w *walk) admit(s exploration.Scenario) {
	entry := s.Case
	w.state.Entry = &entry
	for _, address := range slices.Compact([]string{w.url(), w.URL}) {
		w.state.Leads = append(w.state.Leads, exploration.Lead{URL: address, SignedIn: true, Route: []testcase.Step{w.open(address)}})
	}
	at, inside := site{walk: w, page: &exploration.Page{Template: s.Page}}, entry.Steps[len(entry.Steps)-1].Expected
	at.plan(draft{probe: staying, title: entry.Title + ", and stay signed in after a reload", steps: []testcase.Step{
		{Action: w.enter()}, {Action: "Reload the page", Expected: inside},
	}})
	if at.signedIn = true; w.Permissions.Any() && w.sight.View.SignOutLink() != nil {
		at.plan(draft{probe: leaving, title: "Signing out ends the session", steps: []testcase.Step{{Action: "Log out", Expected: toLearn}, {Action: w.open(w.url()).Action, Expected: toLearn}}})
	}
}
