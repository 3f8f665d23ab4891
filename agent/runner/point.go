package runner

import (
	"context"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/run"
)

func (s *stepRun) click(ctx context.Context, find finder, verb action.Verb) error {
	return s.use(ctx, find, func(ctx context.Context, n *page.Node) error {
		if n.Tag == "select" && !n.Is(page.Unseen) {
			// Its list would open outside the page, and take the next input.
			s.history.LastField = n.Ref
			s.did("opened %s", n)
			return s.session.Focus(ctx, n)
		}
		if err := s.session.Click(ctx, n.Handle(), browser.PressFor(verb)); err != nil {
			return err
		}
		if n.IsField() && !n.IsTick() {
			s.history.LastField = n.Ref
		}
		s.did("%sed %s", verb, n)
		return nil
	})
}

func (s *stepRun) hover(ctx context.Context, t action.Target) error {
	return s.reach(ctx, finding(t), func(ctx context.Context, n *page.Node) error {
		s.acting()
		if err := s.session.Hover(ctx, n); err != nil {
			return err
		}
		s.hovered = true
		s.mark(run.MarkTarget, n)
		s.did("moved the pointer over %s", n)
		return nil
	})
}

func (s *stepRun) unfold(ctx context.Context, t action.Target, open bool) error {
	if t.Kind.Container() {
		t.Kind = action.Anything
	}
	// silent is a control that does not say whether it is open, so that only its effect can tell.
	var silent *page.Node
	var before *page.Snapshot
	err := s.use(ctx, finding(t), func(ctx context.Context, n *page.Node) error {
		switch toggle := n.Toggle(); {
		case toggle == nil && !n.MayUnfold():
			return unsure("%s does not say whether it is open or closed. Write \"Click\" for it.", n)
		case toggle == nil:
			silent, before = n, s.snapshot
		case toggle.Is(page.Expanded) == open:
			s.did("left %s as it was", n)
			return nil
		}
		err := s.session.Click(ctx, n, browser.PressFor(action.Click))
		if err == nil {
			s.did("clicked %s", n)
		}
		return err
	})
	if err != nil || silent == nil {
		return err
	}
	if _, err := s.observe(ctx, browser.Settled, s.deadline()); err != nil {
		return err
	}
	if grown := len(s.snapshot.Lines()) - len(before.Lines()); grown == 0 || grown > 0 != open {
		return unsure("%s was clicked, but did not plainly %s.", silent, map[bool]string{true: "open", false: "close"}[open])
	}
	return nil
}

func (s *stepRun) drag(ctx context.Context, t action.Target, to *action.Relation) error {
	if to == nil {
		return blocked(run.NotUnderstood, "The drag has no destination.")
	}
	var destination *page.Node
	return s.use(ctx, func(v page.View) (n *page.Node, miss *page.Miss) {
		if destination, miss = firstOf(to.Of, action.Target{Kind: action.Region, Name: to.Of.Name})(v); miss != nil {
			return nil, miss
		}
		return v.Find(t)
	}, func(ctx context.Context, n *page.Node) error {
		if to.Place != action.In {
			destination = destination.Entry()
		}
		err := s.session.Drag(ctx, n, destination, to.Place)
		if err == nil {
			s.did("dragged %s to %s", n, destination)
		}
		return err
	})
}

func (s *stepRun) scroll(ctx context.Context, a action.Action) error {
	if a.Value == "" && a.Target != nil {
		return s.reach(ctx, firstOf(*a.Target, action.Target{Kind: action.Heading, Name: a.Target.Name}), func(ctx context.Context, n *page.Node) error {
			s.acting()
			s.did("scrolled to %s", n)
			return s.session.Reveal(ctx, n)
		})
	}
	return s.reach(ctx, func(v page.View) (*page.Node, *page.Miss) { return v.Scroller(a.Target) }, func(ctx context.Context, n *page.Node) error {
		s.acting()
		screen := s.snapshot.Viewport.Height * 4 / 5
		s.did("scrolled %s", map[string]string{"top": "to the top", "bottom": "to the bottom", "up": "up", "down": "down"}[a.Value])
		return s.session.ScrollTo(ctx, n, map[string]int{"top": 0, "bottom": n.ScrollHeight, "up": n.ScrollTop - screen, "down": n.ScrollTop + screen}[a.Value])
	})
}

// answer accepts or dismisses the dialog that is open, be it the browser's or the page's.
func (s *stepRun) answer(ctx context.Context, accept bool) error {
	names := []string{"cancel", "no", "close", "×", "dismiss"}
	if accept {
		names = []string{"ok", "yes", "confirm", "accept"}
	}
	return s.click(ctx, func(v page.View) (*page.Node, *page.Miss) {
		dialog := v.Dialog()
		if dialog != nil && dialog.Type == "alert" {
			return dialog.Button("ok"), nil
		}
		if dialog != nil && dialog.Button(names...) != nil {
			return dialog.Button(names...), nil
		}
		if accept && dialog != nil && dialog.OtherThanCancel() != nil {
			return dialog.OtherThanCancel(), nil
		}
		return nil, &page.Miss{Target: action.Target{Kind: action.Button, Name: names[0], Where: []action.Relation{{Place: action.In, Of: action.Target{Kind: action.Dialog}}}}}
	}, action.Click)
}
