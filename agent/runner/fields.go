package runner

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// errOtherWay says that a field is not one to type into, and leaves it untouched.
var errOtherWay = errors.New("the field takes its value in another way")

func (s *stepRun) fill(ctx context.Context, a action.Action) (err error) {
	if a.FromData != "" {
		if _, err = s.observe(ctx, browser.Ready, s.deadline()); err != nil {
			return err
		}
		if a.Value, err = s.fromData(a); err != nil {
			return err
		}
	}
	var field *page.Node
	err = s.use(ctx, func(v page.View) (*page.Node, *page.Miss) { return v.FindField(*a.Target) }, func(ctx context.Context, n *page.Node) error {
		field = n
		return s.enter(ctx, n, a.Value)
	})
	switch {
	case !errors.Is(err, errOtherWay):
		return err
	case field.Role == "file":
		return s.upload(ctx, a)
	}
	return s.choose(ctx, a)
}

// enter puts a value, as the case wrote it, into a field.
func (s *stepRun) enter(ctx context.Context, n *page.Node, written string) error {
	for _, p := range testcase.Placeholders(written) {
		if p.Credential && !s.credentials[p.Name].Origins.Allows(s.session.Origin(n)) {
			return blocked(run.NotAllowed, "%s was not typed: the field is on %s, and the credential is for %s. Add the origin to it if that is right.",
				p, s.session.Origin(n), s.credentials[p.Name].Origins)
		}
		if p.Secret() && len(testcase.Split(strings.TrimSpace(written))) == 1 {
			return s.enterSecret(ctx, n, p)
		}
	}
	text, err := s.expand(written)
	if err != nil {
		return err
	}
	switch _, notDate := page.ParseDate(text, s.config.Browser.Locale); {
	case !n.TakesText() || n.Is(page.ReadOnly) && (notDate == nil || n.Role == "combobox") && text != "":
		return errOtherWay
	case n.Is(page.ReadOnly):
		return notYet("is read-only")
	case slices.Contains([]string{"date", "time", "month", "week", "datetime-local", "range", "color"}, n.Type):
		err = s.setValue(ctx, n, text)
	default:
		err = s.typeText(ctx, n, text)
	}
	if err != nil {
		return err
	}
	s.history.LastField, s.suggesting = n.Ref, n.Role == "combobox"
	switch {
	case text == "":
		s.did("cleared %s", n)
	case n.Is(page.Secret):
		s.did("typed a password into %s", n)
	default:
		s.history.Entered(n, text)
		s.did("typed %s into %s", action.Quote(text), n)
	}
	return nil
}

func (s *stepRun) typeText(ctx context.Context, n *page.Node, text string) error {
	after, err := s.session.Type(ctx, n, text)
	if err != nil || page.Key(after) == page.Key(text) {
		return err
	}
	// A case may well try what a field should refuse, and then it says what it expects.
	if page.Key(after) == page.Key(n.Reading()) || after == "" {
		if !s.expects(func(c action.Check) bool { return c.That != action.Shown || c.Subject.Kind.IsMessage() }) {
			return failed(run.TargetUnusable, "%s did not take the text.", n)
		}
	}
	// What a field makes of a secret is not a spelling that can be redacted.
	if !n.Is(page.Secret) && !s.redactor.Contains(text) {
		s.did("%s made %s of the text", n, action.Quote(after))
	}
	return nil
}

func (s *stepRun) setValue(ctx context.Context, n *page.Node, text string) error {
	value, err := page.Canonical(n.Type, text, s.config.Browser.Locale)
	if err != nil {
		return blocked(run.Ambiguous, "%v.", err)
	}
	return s.session.SetValue(ctx, n, value)
}

func (s *stepRun) enterSecret(ctx context.Context, n *page.Node, p testcase.Placeholder) error {
	if p.Field == "" {
		if p.Field = testcase.Password; !n.Is(page.Secret) {
			p.Field = testcase.Username
			return s.enter(ctx, n, p.String())
		}
	}
	if p.Field == testcase.Password && !n.Is(page.Secret) || !n.TakesText() {
		return blocked(run.NotAllowed, "%s was not typed: %s is not a password field.", p, n)
	}
	value, err := s.credentials[p.Name].Field(p.Field, time.Now())
	if err != nil {
		return blocked(run.MissingValue, "%v.", err)
	}
	if p.Field == testcase.TOTP {
		s.redactor.Add(value)
		s.session.Hide(value)
	}
	took, err := s.session.TypeSecret(ctx, n, value)
	if err == nil && !took {
		return failed(run.TargetUnusable, "%s did not take the text.", n)
	}
	if err == nil {
		s.history.LastField = n.Ref
		s.did("typed %s into %s", p, n)
	}
	return err
}

func (s *stepRun) tick(ctx context.Context, t action.Target, on bool) error {
	var box *page.Node
	err := s.use(ctx, finding(page.AsCheckbox(t)), func(ctx context.Context, n *page.Node) error {
		if n.Is(page.Checked) == on && !n.Is(page.Mixed) {
			s.did("left %s as it was", n)
			return nil
		}
		err := s.session.Click(ctx, n, browser.PressFor(action.Click))
		if err == nil {
			box = n
			s.did("%s %s", map[bool]string{true: "ticked", false: "unticked"}[on], n)
		}
		return err
	})
	if err != nil || box == nil {
		return err
	}
	return s.readTick(ctx, box, on)
}

func (s *stepRun) readTick(ctx context.Context, box *page.Node, on bool) error {
	return s.readBack(ctx, box, "did not change", func(n *page.Node) bool {
		// A list may give the element to another entry once this one is ticked.
		return n.Is(page.Checked) == on || n.Entry().Text() != box.Entry().Text()
	})
}

// readBack fails the step if a control is still there and input has not had its effect on it.
func (s *stepRun) readBack(ctx context.Context, control *page.Node, problem string, took func(*page.Node) bool) error {
	for _, patience := range []browser.Patience{browser.Ready, browser.Settled} {
		if _, err := s.observe(ctx, patience, s.deadline()); err != nil {
			return err
		}
		if n := s.snapshot.Node(control.Ref); n == nil || took(n) {
			return nil
		}
	}
	if s.expects(func(c action.Check) bool { return c.That == action.HasState || c.Subject.Kind.IsMessage() }) {
		return nil
	}
	return failed(run.TargetUnusable, "%s %s.", control, problem)
}

func (s *stepRun) upload(ctx context.Context, a action.Action) error {
	name, err := s.expand(a.Value)
	if err != nil {
		return err
	}
	path, err := s.attachment(name)
	if err != nil {
		return err
	}
	return s.use(ctx, func(v page.View) (*page.Node, *page.Miss) {
		if s.session.Choosing() {
			return v.Root, nil
		}
		return v.FindUpload(a.Target)
	}, func(ctx context.Context, n *page.Node) error {
		input := n
		if n.Role != "file" {
			input = nil
			if !s.session.Choosing() {
				if err := s.session.Click(ctx, n, browser.PressFor(action.Click)); err != nil {
					return err
				}
			}
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeoutCause(ctx, s.config.StepTimeout, failed(run.TargetUnusable, "%s did not ask for a file.", n))
			defer cancel()
		}
		err := s.session.Upload(ctx, input, []string{path})
		if err == nil {
			s.did("uploaded %s", action.Quote(name))
		}
		return err
	})
}
