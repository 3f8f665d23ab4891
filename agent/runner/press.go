package runner

import (
	"context"
	"errors"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/run"
)

func (s *stepRun) press(ctx context.Context, a action.Action) error {
	send := func(ctx context.Context, n *page.Node) error {
		if err := s.permitted(s.pressedBy(a, n)); err != nil {
			return err
		}
		s.acting()
		if a.Target != nil {
			if err := s.session.Focus(ctx, n); err != nil {
				return err
			}
		}
		s.did("pressed %s", a.Value)
		return s.session.PressKey(ctx, a.Value)
	}
	find := func(v page.View) (*page.Node, *page.Miss) {
		if v.Native && a.Value != "Enter" && a.Value != "Escape" {
			return nil, &page.Miss{}
		}
		if a.Target != nil {
			return v.Find(*a.Target)
		}
		return v.Root, nil
	}
	err := s.reach(ctx, find, send)
	if errors.Is(err, browser.ErrUnknownKey) {
		return blocked(run.NotUnderstood, "%v.", err)
	}
	return err
}

// pressedBy returns the control that a key would press, if Config.Permit has to know.
func (s *stepRun) pressedBy(a action.Action, target *page.Node) *page.Node {
	switch {
	case s.config.Permit == nil || a.Value != "Enter" && a.Value != "Space":
		return nil
	case s.snapshot.Native:
		return s.snapshot.Root.Button("ok")
	case a.Target != nil:
		return target
	}
	return s.snapshot.Focused()
}
