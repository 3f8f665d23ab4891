package runner

import (
	"context"
	"strings"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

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
		if value, n, miss = v.ReadLoosely(t); n == nil && miss == nil {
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
