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

const maxCalendarMoves = 240

// errOtherWay says that a field is not one to type into, and leaves it untouched.
var errOtherWay = errors.New("the field takes its value in another way")

func (s *stepRun) fill(ctx context.Context, a action.Action) (err error) {
	if a.FromData != "" {
		if _, err = s.observe(ctx, browser.Ready, s.deadline(), false); err != nil {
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
	if !n.Is(page.Secret) {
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
		if n.Is(page.Checked) == on {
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
	return s.readBack(ctx, box, "did not change", func(n *page.Node) bool {
		// A list may give the element to another entry once this one is ticked.
		return n.Is(page.Checked) == on || n.Entry().Text() != box.Entry().Text()
	})
}

// readBack fails the step if a control is still there and input has not had its effect on it.
func (s *stepRun) readBack(ctx context.Context, control *page.Node, problem string, took func(*page.Node) bool) error {
	for _, patience := range []browser.Patience{browser.Ready, browser.Settled} {
		if _, err := s.observe(ctx, patience, s.deadline(), false); err != nil {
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

// choose picks an option: of a plain dropdown, of a widget's list, among radio buttons, or a day in a calendar.
func (s *stepRun) choose(ctx context.Context, a action.Action) error {
	option, err := s.expand(a.Value)
	if err != nil {
		return err
	}
	day, notDate := page.ParseDate(option, s.config.Browser.Locale)
	if a.Target != nil && a.Target.Kind == action.Calendar {
		if notDate != nil {
			return unsure("%v.", notDate)
		}
		return s.pickDay(ctx, day)
	}
	var opened *page.Node
	var closed *page.Snapshot
	err = s.use(ctx, func(v page.View) (*page.Node, *page.Miss) { return v.FindChoice(a.Target, option, a.Literal) }, func(ctx context.Context, n *page.Node) (err error) {
		switch {
		case n.Tag == "select" && !n.Is(page.Unseen):
			s.history.LastField = n.Ref
			err = s.session.PickOption(ctx, n, n.OptionIndex(option))
		case n.Type == "date":
			err = s.setValue(ctx, n, option)
		case n.IsTick() && n.Is(page.Checked):
		case n.IsField() && !n.IsTick():
			if !n.Face().Is(page.Expanded) {
				err = s.session.Click(ctx, n.Face(), browser.PressFor(action.Click))
			}
			opened, closed = n, s.snapshot
			return err
		default:
			err = s.session.Click(ctx, n, browser.PressFor(action.Click))
		}
		if err == nil && n.IsField() && !n.IsTick() {
			s.did("chose %s in %s", action.Quote(option), n)
		} else if err == nil {
			s.did("chose %s", n)
		}
		return err
	})
	if err != nil || opened == nil {
		return err
	}
	s.did("opened %s", opened)
	if notDate == nil && opened.Role != "combobox" {
		err = s.pickDay(ctx, day)
	} else {
		err = s.pickOption(ctx, closed, option, a.Literal)
	}
	if s.history.LastField = opened.Ref; err != nil {
		return err
	}
	return s.readBack(ctx, opened, "did not take "+action.Quote(option), func(n *page.Node) bool {
		shown, notShown := page.ParseDate(n.Reading(), s.config.Browser.Locale)
		if notDate == nil && notShown == nil {
			return shown.Equal(day)
		}
		return page.Says(n.Reading(), option) || n.Reading() != opened.Reading() && notDate == nil || n.Tag != "select" && s.view().Shows(option)
	})
}

// pickOption clicks an option in the list that has just opened, and searches for it if the list has a search box.
func (s *stepRun) pickOption(ctx context.Context, closed *page.Snapshot, option string, literal bool) error {
	if _, err := s.observe(ctx, browser.Ready, s.deadline(), false); err != nil {
		return err
	}
	find := func(v page.View) (*page.Node, *page.Miss) { return v.FindOption(option, literal, closed) }
	if _, miss := find(s.view()); miss != nil && s.view().FocusedField() != nil {
		err := s.reach(ctx, func(v page.View) (*page.Node, *page.Miss) {
			return v.FindField(action.Target{Kind: action.Field, Same: true})
		},
			func(ctx context.Context, n *page.Node) error {
				_, err := s.session.Type(ctx, n, option)
				s.suggesting = true
				return err
			})
		if err != nil {
			return err
		}
	}
	return s.click(ctx, find, action.Click)
}

func (s *stepRun) pickDay(ctx context.Context, day time.Time) error {
	for range maxCalendarMoves {
		var isDay bool
		done := len(s.trace.Done)
		err := s.click(ctx, func(v page.View) (n *page.Node, _ *page.Miss) {
			if n, isDay = v.CalendarMove(day); n == nil {
				return nil, &page.Miss{Target: action.Target{Name: day.Format("2 January 2006"), Where: []action.Relation{{Place: action.In, Of: action.Target{Kind: action.Calendar}}}}}
			}
			return n, nil
		}, action.Click)
		if err != nil {
			return err
		}
		if s.trace.Done = s.trace.Done[:done]; isDay {
			s.did("picked %s in the calendar", day.Format("2 January 2006"))
			return nil
		}
	}
	return failed(run.TargetUnusable, "The calendar did not reach %s in %d moves.", day.Format("January 2006"), maxCalendarMoves)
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
