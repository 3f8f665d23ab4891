package runner

import (
	"context"
	"time"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/run"
)

const longestPause = 5 * time.Minute

// perform carries out one action, whoever worked it out.
func (s *stepRun) perform(ctx context.Context, written action.Action) (err error) {
	a := written.Map(s.expanding(&err))
	if err != nil {
		return err
	}
	if a.Do == action.Unread {
		return s.unreadAction(ctx, a.Clause)
	}
	if err := s.pace(ctx, a.Do); err != nil {
		return err
	}
	if a.Do != action.Open {
		if err := s.ensureOpen(ctx); err != nil {
			return err
		}
	}
	if err = s.dispatch(ctx, a); err == nil && a.Target != nil {
		s.history.Mention(*a.Target)
	}
	return err
}

func (s *stepRun) dispatch(ctx context.Context, a action.Action) error {
	switch a.Do {
	case action.Open:
		return s.open(ctx, a.Value)
	case action.Back, action.Forward, action.Reload:
		return s.travel(ctx, a.Do)
	case action.SwitchTab, action.CloseTab:
		return s.changeTab(ctx, a)
	case action.Press:
		return s.press(ctx, a)
	case action.Select:
		return s.choose(ctx, a)
	case action.Upload:
		return s.upload(ctx, a)
	case action.Scroll:
		return s.scroll(ctx, a)
	case action.Accept, action.Dismiss:
		return s.answer(ctx, a.Do == action.Accept)
	case action.SignIn:
		return s.signIn(ctx, a)
	case action.SignOut:
		return s.signOut(ctx)
	case action.Pause:
		return s.pause(ctx, a.Value)
	case action.OpenMailLink:
		return s.openMailLink(ctx, a)
	case action.NoteMailCode:
		return s.noteMailCode(ctx, a.Value)
	case action.Verify, action.Wait:
		return s.verify(ctx, a.Checks)
	}
	if a.Target == nil {
		return blocked(run.NotUnderstood, "The action %q has no target.", a.Do)
	}
	switch t := *a.Target; a.Do {
	case action.GoTo:
		return s.goTo(ctx, t)
	case action.Click, action.DoubleClick, action.RightClick:
		return s.click(ctx, finding(t), a.Do)
	case action.Hover:
		return s.hover(ctx, t)
	case action.Fill:
		return s.fill(ctx, a)
	case action.Tick, action.Untick:
		return s.tick(ctx, t, a.Do == action.Tick)
	case action.Expand, action.Collapse:
		return s.unfold(ctx, t, a.Do == action.Expand)
	case action.Drag:
		return s.drag(ctx, t, a.To)
	case action.Note:
		return s.note(ctx, t, a.Value)
	case action.Look, action.LookOrTick:
		return s.lookAt(ctx, t, a.Do == action.LookOrTick)
	}
	return blocked(run.NotUnderstood, "There is no action %q.", a.Do)
}

// onPage sends input that has no target, once the page is ready for it.
func (s *stepRun) onPage(ctx context.Context, send func(context.Context) error) error {
	return s.reach(ctx, func(v page.View) (*page.Node, *page.Miss) {
		if v.Native {
			return nil, &page.Miss{}
		}
		return v.Root, nil
	}, func(ctx context.Context, _ *page.Node) error {
		s.acting()
		return send(ctx)
	})
}

// pause is the one wait by the clock: the case asked for it.
func (s *stepRun) pause(ctx context.Context, length string) error {
	d, err := time.ParseDuration(length)
	if err != nil || d > longestPause {
		return blocked(run.NotAllowed, "A step may wait for at most %v.", longestPause)
	}
	if err := s.sleep(ctx, d); err != nil {
		return err
	}
	if d > 0 {
		s.did("waited for %v", d)
	}
	_, err = s.observe(ctx, browser.Settled, s.deadline())
	return err
}
