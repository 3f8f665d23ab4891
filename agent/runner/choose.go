package runner

import (
	"context"
	"errors"
	"slices"
	"time"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/run"
)

const maxCalendarMoves = 240

// choose picks an option: of a plain dropdown, of a widget's list, among radio buttons, or a day in a calendar.
func (s *stepRun) choose(ctx context.Context, a action.Action) error {
	option, err := s.expand(a.Value)
	if err != nil {
		return err
	}
	if a.Target != nil && a.Target.Kind == action.Calendar {
		day, notDate := page.ParseDate(option, s.config.Browser.Locale)
		if notDate != nil {
			return unsure("%v.", notDate)
		}
		return s.pickDay(ctx, day)
	}
	// finish is what is left to do after the first input, which is never repeated.
	var finish func() error
	err = s.use(ctx, func(v page.View) (*page.Node, *page.Miss) { return v.FindChoice(a.Target, option, a.Literal) }, func(limited context.Context, n *page.Node) (err error) {
		finish = nil
		before, click := s.snapshot, browser.PressFor(action.Click)
		switch {
		case n.Tag == "select" && !n.Is(page.Unseen):
			s.history.LastField = n.Ref
			if err = s.session.PickOption(limited, n, n.OptionIndex(option)); errors.Is(err, browser.ErrUndone) {
				err, finish = nil, func() error { return s.awaitEffect(ctx, n, option, before) }
			}
		case n.Type == "date":
			err = s.setValue(limited, n, option)
		case n.IsTick() && n.Is(page.Checked):
		case n.IsTick():
			err, finish = s.session.Click(limited, n, click), func() error { return s.readTick(ctx, n, true) }
		case n.IsField():
			finish = func() error { return s.chooseInWidget(ctx, n, before, option, a.Literal) }
			if n.Face().Is(page.Expanded) {
				return nil
			}
			return s.session.Click(limited, n.Face(), click)
		case a.Target != nil && n.OpensChoices() && (!page.SameText(n.Name(), option) || a.Target.Kind == action.Dropdown && n.Is(page.Collapsed)):
			finish = func() error { return s.pickOption(ctx, before, option, a.Literal) }
			if err = s.session.Click(limited, n, click); err == nil {
				s.did("opened %s", n)
			}
			return err
		default:
			err = s.session.Click(limited, n, click)
		}
		if err == nil && n.IsField() && !n.IsTick() {
			s.did("chose %s in %s", action.Quote(option), n)
		} else if err == nil {
			s.did("chose %s", n)
		}
		return err
	})
	if err != nil || finish == nil {
		return err
	}
	return finish()
}

// awaitEffect reads back a dropdown that sprang back. A menu of actions does that too, but changes the page.
func (s *stepRun) awaitEffect(ctx context.Context, dropdown *page.Node, option string, before *page.Snapshot) error {
	return s.readBack(ctx, dropdown, "did not take "+action.Quote(option), func(n *page.Node) bool {
		return page.Says(n.Reading(), option) || len(s.history.Appeared) > 0 || !slices.Equal(before.Lines(), s.snapshot.Lines())
	})
}

// chooseInWidget picks an option or a day in a field that has just been opened, and reads the field back.
func (s *stepRun) chooseInWidget(ctx context.Context, field *page.Node, closed *page.Snapshot, option string, literal bool) (err error) {
	s.did("opened %s", field)
	day, notDate := page.ParseDate(option, s.config.Browser.Locale)
	if notDate == nil && field.Role != "combobox" {
		err = s.pickDay(ctx, day)
	} else {
		err = s.pickOption(ctx, closed, option, literal)
	}
	if s.history.LastField = field.Ref; err != nil {
		return err
	}
	return s.readBack(ctx, field, "did not take "+action.Quote(option), func(n *page.Node) bool {
		shown, notShown := page.ParseDate(n.Reading(), s.config.Browser.Locale)
		if notDate == nil && notShown == nil {
			return shown.Equal(day)
		}
		respelledDay := notDate == nil && n.Reading() != field.Reading()
		shownBeside := n.Tag != "select" && s.view().Shows(option)
		return page.Says(n.Reading(), option) || respelledDay || shownBeside
	})
}

// pickOption clicks an option in the list that has just opened, and searches for it if the list has a search box.
func (s *stepRun) pickOption(ctx context.Context, closed *page.Snapshot, option string, literal bool) error {
	if _, err := s.observe(ctx, browser.Ready, s.deadline()); err != nil {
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
