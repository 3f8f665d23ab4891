package runner

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/run"
	"testhand/shared/testcase"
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

// ensureOpen opens the app if nothing has been opened yet. Most cases take that for granted.
func (s *stepRun) ensureOpen(ctx context.Context) error {
	if s.opened {
		return nil
	}
	return s.open(ctx, "")
}

func (s *stepRun) open(ctx context.Context, text string) error {
	address, err := s.address(text)
	if err != nil {
		return err
	}
	load := func(ctx context.Context) error { return s.session.Open(ctx, address) }
	switch {
	case !s.opened:
		s.opened = true
		limited, cancel := s.limited(ctx, s.loadingDeadline())
		defer cancel()
		s.acting()
		err = load(limited)
	case s.precondition && text == "":
		return nil // "The app is open" already holds.
	default:
		err = s.onPage(ctx, load)
	}
	if errors.Is(err, browser.ErrNotWeb) {
		return blocked(run.NotAllowed, "%s was not opened: %v.", action.Quote(address), err)
	}
	s.did("opened %s", address)
	return err
}

func (s *stepRun) travel(ctx context.Context, verb action.Verb) error {
	err := s.onPage(ctx, func(ctx context.Context) error {
		if verb == action.Reload {
			return s.session.Reload(ctx)
		}
		return s.session.Travel(ctx, map[action.Verb]int{action.Back: -1, action.Forward: 1}[verb])
	})
	if errors.Is(err, browser.ErrNoHistory) {
		return blocked(run.TargetMissing, "Could not go %s: %v.", verb, err)
	}
	s.did("%s", map[action.Verb]string{action.Back: "went back", action.Forward: "went forward", action.Reload: "reloaded the page"}[verb])
	return err
}

func (s *stepRun) changeTab(ctx context.Context, a action.Action) error {
	return s.onPage(ctx, func(ctx context.Context) error {
		n, _ := strconv.Atoi(a.Value)
		switch {
		case s.session.Tabs() < 2 && a.Do == action.SwitchTab && (n == 0 || n == 1):
			return nil // The other one has closed by itself.
		case s.session.Tabs() < 2:
			return unsure("Only one browser tab is open.")
		case a.Do == action.CloseTab:
			s.did("closed the tab")
			return s.session.CloseTab(ctx)
		case !s.session.SwitchTab(n):
			return unsure("There is no such browser tab.")
		}
		s.did("switched to the tab at %s", s.session.Place().URL)
		return nil
	})
}

// goTo reaches a page by the link of its name, unless the browser is there already.
func (s *stepRun) goTo(ctx context.Context, t action.Target) error {
	if _, err := s.observe(ctx, browser.Ready, s.deadline()); err != nil {
		return err
	}
	atStart := s.history.LastUsed == page.Ref{} && slices.Contains([]string{"home", "main", "landing", "start"}, page.Key(t.Name))
	namesPage := t.Kind == action.Page || t.Kind == action.Form || t.Kind == action.Anything && s.precondition
	if namesPage && s.view().IsPage(t.Name) || atStart {
		s.did("the %s page is open", action.Quote(t.Name))
		return nil
	}
	if t.Kind.IsField() {
		return s.click(ctx, finding(t), action.Click)
	}
	link := t
	if t.Kind != action.Tab && t.Name != "" {
		link.Kind = action.Link
	}
	// A page's name need not be that of any link.
	link.Quoted = t.Quoted && t.Kind == action.Tab
	return s.click(ctx, func(v page.View) (*page.Node, *page.Miss) {
		if n := v.SignInLink(); n != nil && page.IsSignIn(t.Name) && n.Role == "link" {
			return n, nil
		}
		if t.Name == "" {
			return v.Find(action.Target{Kind: action.Icon, Name: t.Noun, Where: t.Where, Edge: t.Edge})
		}
		return v.Find(link)
	}, action.Click)
}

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
	return s.use(ctx, finding(t), func(ctx context.Context, n *page.Node) error {
		toggle := n.Closest(func(above *page.Node) bool { return above.Is(page.Expanded | page.Collapsed) })
		if toggle == nil {
			return unsure("%s does not say whether it is open or closed.", n)
		}
		if toggle.Is(page.Expanded) == open {
			s.did("left %s as it was", n)
			return nil
		}
		err := s.session.Click(ctx, n, browser.PressFor(action.Click))
		if err == nil {
			s.did("clicked %s", n)
		}
		return err
	})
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
		return nil, &page.Miss{Target: action.Target{Kind: action.Button, Name: names[0], Where: []action.Relation{{Place: action.In, Of: action.Target{Kind: action.Dialog}}}}}
	}, action.Click)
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

func (s *stepRun) note(ctx context.Context, t action.Target, name string) error {
	if _, err := s.observe(ctx, browser.Settled, s.deadline()); err != nil {
		return err
	}
	var value string
	return s.reach(ctx, func(v page.View) (n *page.Node, miss *page.Miss) {
		if list := v.ColumnValues(t); t.Kind == action.Column && len(t.Where) == 0 && len(list) > 0 {
			value = strings.Join(list, "\n")
			return v.Find(t)
		}
		if value, n, miss = v.Read(t); n == nil && miss == nil {
			n = v.Root
		}
		return n, miss
	}, func(_ context.Context, n *page.Node) error {
		if n.Is(page.Secret) || s.redactor.Contains(value) {
			return blocked(run.NotAllowed, "%s holds a secret, which cannot be noted.", t)
		}
		if value == "" {
			return notYet("is empty")
		}
		s.values[testcase.NameKey(name)] = value
		s.history.Known = append(s.history.Known, value)
		s.mark(run.MarkEvidence, n)
		s.did("noted %s as <<%s>>", action.Quote(value), name)
		return nil
	})
}

// lookAt says where the step's checks look. "Check X" ticks X instead, if X is a checkbox.
func (s *stepRun) lookAt(ctx context.Context, t action.Target, orTick bool) error {
	if orTick && (t.Kind == action.Anything || t.Noun == "box") {
		if _, err := s.observe(ctx, browser.Ready, s.deadline()); err != nil {
			return err
		}
		box := t
		box.Kind = action.Checkbox
		if n, miss := s.view().Find(box); miss == nil && (t.Noun == "box" || page.Key(n.Name()) == page.Key(t.Name)) {
			if t.Noun != "box" && s.expects(func(c action.Check) bool { return c.That == action.HasState }) {
				return blocked(run.Ambiguous, "\"Check\" could mean to tick %s or to look at it. Write \"Tick\" or \"Look at\".", n)
			}
			return s.tick(ctx, box, true)
		}
	}
	if len(s.reading.Checks) == 0 && len(s.reading.Actions) == 1 && orTick {
		return unsure("The step says to check %s, but not what to expect. Add an expected result.", t)
	}
	if t.Kind != action.Page {
		s.history.Focus = &t
	}
	return nil
}
