package runner

import (
	"context"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/interpret"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// account is what to type into each field of a sign-in, as a case would write it.
type account struct{ username, password, code string }

func (s *stepRun) accountFor(a action.Action) (account, error) {
	if a.Password != "" {
		return account{username: a.Value, password: a.Password}, nil
	}
	name := s.config.DefaultCredential
	if named := testcase.Placeholders(a.Value + " " + s.step.Data); len(named) > 0 && named[0].Credential {
		name = named[0].Name
	} else if username, password := interpret.AccountIn(testcase.ParseData(s.step.Data), testcase.ParseData(s.Data)); password != "" {
		return account{username: username, password: password}, nil
	}
	if name == "" {
		return account{}, blocked(run.MissingValue, "The step does not say whom to sign in as. Write \"as <<credential:name>>\", or choose a default credential.")
	}
	field := func(field string) string {
		return testcase.Placeholder{Name: name, Credential: true, Field: field}.String()
	}
	who := account{username: field(testcase.Username), password: field(testcase.Password)}
	if !s.credentials[name].TOTP.Empty() {
		who.code = field(testcase.TOTP)
	}
	return who, nil
}

// signIn fills in an ordinary sign-in form, screen by screen. Each field is filled in once at most.
func (s *stepRun) signIn(ctx context.Context, a action.Action) error {
	if a.Value == "" && a.Password == "" && s.step.Data == "" && s.awaitsSending() {
		if err := s.submitSignIn(ctx); err != nil {
			return err
		}
		return s.signedIn(ctx, account{}, false)
	}
	who, err := s.accountFor(a)
	if err != nil {
		return err
	}
	if err := s.reachSignIn(ctx); err != nil {
		return err
	}
	hasCode := who.code != ""
	parts := []struct {
		value *string
		field func(page.SignInForm) *page.Node
	}{
		{&who.username, func(f page.SignInForm) *page.Node { return f.Username }},
		{&who.password, func(f page.SignInForm) *page.Node { return f.Password }},
		{&who.code, func(f page.SignInForm) *page.Node { return f.Code }},
	}
	for {
		filled := false
		for _, part := range parts {
			if *part.value == "" || part.field(s.view().SignInForm()) == nil {
				continue
			}
			if err := s.use(ctx, signInPart(part.field), func(ctx context.Context, n *page.Node) error { return s.enter(ctx, n, *part.value) }); err != nil {
				return err
			}
			*part.value, filled = "", true
		}
		if !filled {
			return s.signedIn(ctx, who, hasCode && who.code == "")
		}
		if err := s.submitSignIn(ctx); err != nil {
			return err
		}
	}
}

// awaitsSending reports whether the case has just filled in the sign-in form itself, so that "Log in" only sends it.
func (s *stepRun) awaitsSending() bool {
	if s.snapshot == nil {
		return false
	}
	password := s.view().SignInForm().Password
	return password != nil && password.Ref == s.history.LastUsed && s.view().Complaint() == ""
}

func signInPart(part func(page.SignInForm) *page.Node) finder {
	return func(v page.View) (*page.Node, *page.Miss) {
		if n := part(v.SignInForm()); n != nil {
			return n, nil
		}
		return nil, &page.Miss{Target: action.Target{Kind: action.Form, Name: "sign-in"}}
	}
}

// reachSignIn waits for the form, and follows the link to it if there is one.
func (s *stepRun) reachSignIn(ctx context.Context) error {
	var link *page.Node
	err := s.reach(ctx, func(v page.View) (*page.Node, *page.Miss) {
		if link = nil; v.SignInForm().Form == nil {
			if link = v.SignInLink(); link != nil {
				return link, nil
			}
		}
		return signInPart(func(f page.SignInForm) *page.Node { return f.Form })(v)
	}, func(ctx context.Context, _ *page.Node) error {
		if link == nil {
			return nil
		}
		s.acting()
		return s.session.Click(ctx, link, browser.PressFor(action.Click))
	})
	if err != nil || link == nil {
		return err
	}
	s.did("clicked %s", link)
	return s.reach(ctx, signInPart(func(f page.SignInForm) *page.Node { return f.Form }), func(context.Context, *page.Node) error { return nil })
}

func (s *stepRun) submitSignIn(ctx context.Context) error {
	if _, err := s.observe(ctx, browser.Ready, s.deadline()); err != nil {
		return err
	}
	var err error
	if form := s.view().SignInForm(); form.Submit != nil {
		err = s.click(ctx, signInPart(func(f page.SignInForm) *page.Node { return f.Submit }), action.Click)
	} else if form.Form != nil {
		err = s.press(ctx, action.Action{Do: action.Press, Value: "Enter"})
	}
	if err == nil {
		_, err = s.observe(ctx, browser.Ready, s.deadline())
	}
	if err == nil && s.view().SignInForm().Form != nil {
		_, err = s.observe(ctx, browser.Settled, s.deadline())
	}
	return err
}

// signedIn fails a sign-in that the app refused, unless the step has its own idea of what should happen.
func (s *stepRun) signedIn(ctx context.Context, left account, gaveCode bool) error {
	// The answer may come through a worker or a socket, where settling does not see it.
	unanswered := func() bool { return s.view().SignInForm().Password != nil && s.view().Complaint() == "" }
	if len(s.reading.Checks) == 0 {
		if err := s.awaitWhile(ctx, s.deadline(), unanswered); err != nil {
			return err
		}
	}
	form := s.view().SignInForm()
	codeRefused := gaveCode && form.Code != nil && s.view().Complaint() != ""
	switch {
	case left.password != "" && s.view().Complaint() == "":
		return unsure("The sign-in never asked for a password.")
	case len(s.reading.Checks) > 0 || form.Password == nil && left.password == "" && !codeRefused:
		return nil
	case s.view().Complaint() != "":
		return failed(run.Contradicted, "The app refused the sign-in: %s.", action.Quote(s.view().Complaint()))
	}
	return failed(run.Contradicted, "The sign-in form is still shown. Check the credential.")
}

func (s *stepRun) signOut(ctx context.Context) error {
	return s.click(ctx, func(v page.View) (*page.Node, *page.Miss) {
		if n := v.SignOutLink(); n != nil {
			return n, nil
		}
		return nil, &page.Miss{Target: action.Target{Kind: action.Link, Name: "Log out"}}
	}, action.Click)
}
