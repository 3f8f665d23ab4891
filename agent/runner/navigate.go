package runner

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/run"
)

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
	if namesPage && s.view().IsPage(t.Name) || atStart || s.namesApp(t) {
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

// namesApp reports whether a case starts with "Open the shop", and no link is called so.
func (s *stepRun) namesApp(t action.Target) bool {
	sorts := []string{"wiki", "shop", "store", "blog", "forum", "editor", "tracker", "intranet", "webshop"}
	if s.history.LastUsed != (page.Ref{}) || t.Quoted || len(t.Where) > 0 || !slices.Contains(sorts, t.Name) {
		return false
	}
	_, miss := s.view().Find(action.Target{Kind: action.Link, Name: t.Name})
	return miss != nil && !miss.Ambiguous
}
