package runner

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/recipe"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

const (
	maxTaughtActions = 50
	captchaFlaw      = "a CAPTCHA always goes to a person"
)

// lesson is what a person has done in one standstill, as typed actions.
type lesson struct {
	actions []action.Action
	// deeds counts what could have had an effect. Moving and scrolling only look around.
	deeds int
	// flaw says why the actions would not repeat it faithfully.
	flaw string
	// last is the element of the latest action.
	last page.Ref
	// unsure is the page before a click on nothing in particular, which counts only if it changes the page.
	unsure *page.Snapshot
	// unscrolled is the page before the wheel was first turned since the latest action.
	unscrolled *page.Snapshot
	hovering   hovering
}

// hovering finds out which elements are only there because of where the pointer has been.
type hovering struct {
	over page.Ref
	// before is the page as it was when the pointer came to over, and hovers lead there.
	before *page.Snapshot
	hovers []action.Action
	// revealed has the hovers that brought each element up.
	revealed map[page.Ref][]action.Action
}

func (l *lesson) spoil(flaw string) { l.flaw = cmp.Or(l.flaw, flaw) }

// aim is an element that a person is about to use, as it was before they did.
type aim struct {
	*page.Node
	target *action.Target
	// hovers have to go first.
	hovers []action.Action
	flaw   string
}

// aimAt identifies an element of the latest snapshot.
func (w *standstill) aimAt(n *page.Node) aim {
	a := aim{Node: n, hovers: w.lesson.hovering.revealed[n.Ref]}
	if t, found := w.situation().Identify(n); found {
		a.target = &t
	} else {
		a.flaw = page.Describe(n) + " cannot be told from the others"
	}
	if before := w.lesson.unscrolled; before != nil && len(before.Virtual()) == 0 && a.hovers == nil {
		if old := before.Node(n.Ref); old == nil || old.Unusable() {
			a.flaw = page.Describe(n) + " was only there after scrolling"
		}
	}
	if n.InCaptcha() {
		a.flaw = captchaFlaw
	}
	return a
}

// record adds a deed to the lesson and to the trace.
func (w *standstill) record(at aim, a action.Action, format string, args ...any) {
	w.deed(at.flaw, format, args...)
	l := &w.lesson
	if l.last = (page.Ref{}); at.Node != nil {
		a.Target, l.last, w.history.LastUsed = at.target, at.Ref, at.Ref
		w.mark(run.MarkTarget, at.Node)
	}
	if len(l.actions) >= maxRecordedActions || len(l.actions) >= maxTaughtActions && w.recording == nil {
		l.spoil("it took too many actions")
	} else if at.flaw != captchaFlaw {
		l.actions = slices.Concat(l.actions, at.hovers, []action.Action{a})
	}
}

// deed counts and traces something that a person did. With a flaw, it cannot be repeated.
func (w *standstill) deed(flaw, format string, args ...any) {
	w.tell(w.controller, format, args...)
	w.lesson.deeds++
	w.lesson.spoil(flaw)
	w.lesson.unscrolled, w.lesson.hovering = nil, hovering{}
}

// takeBack removes the latest action, if it was a click on this element that the next action makes needless.
func (l *lesson) takeBack(ref page.Ref) (click action.Action, taken bool) {
	last := len(l.actions) - 1
	if last < 0 || l.last != ref || l.actions[last].Do != action.Click {
		return click, false
	}
	click, l.actions = l.actions[last], l.actions[:last]
	return click, true
}

// noteHover is told of the element that the pointer is about to reach, with a snapshot from just before.
func (w *standstill) noteHover(n *page.Node) {
	h := &w.lesson.hovering
	w.noteRevealed()
	if h.over = n.Ref; w.session.Awaits(browser.Settled) {
		h.before = nil
		return
	}
	h.before, h.hovers = w.snapshot, h.revealed[n.Ref]
	if t, found := w.situation().Identify(cmp.Or(n.Closest((*page.Node).IsControl), n)); found {
		h.hovers = append(slices.Clone(h.hovers), action.Action{Do: action.Hover, Target: &t, Optional: true})
	}
}

// noteRevealed puts what has come up since the pointer reached its element down to that.
func (w *standstill) noteRevealed() {
	h := &w.lesson.hovering
	if h.before == nil || h.before.Root.Ref != w.snapshot.Root.Ref {
		return
	}
	if h.revealed == nil {
		h.revealed = map[page.Ref][]action.Action{}
	}
	for n := range w.snapshot.Root.Elements() {
		if old := h.before.Node(n.Ref); !n.Is(page.Unseen) && (old == nil || old.Is(page.Unseen)) {
			h.revealed[n.Ref] = h.hovers
		}
	}
}

// written returns what a person entered as a case would write it: as the placeholder of a value that the run has.
func (w *standstill) written(text string) string {
	if written := w.situation().Template(text); len(testcase.Placeholders(written)) > 0 || len(text) <= 2 {
		return written
	}
	for _, name := range slices.Sorted(maps.Keys(w.credentials)) {
		if w.credentials[name].Username == text {
			return testcase.Placeholder{Name: name, Credential: true, Field: testcase.Username}.String()
		}
	}
	for _, name := range slices.Sorted(maps.Keys(w.values)) {
		if w.values[name] == text {
			return testcase.Placeholder{Name: name}.String()
		}
	}
	return testcase.Escape(text)
}

// propose keeps a recipe for somebody to approve, or says in the trace why there is none.
func (s *stepRun) propose(r recipe.Recipe, flaw string) {
	if s.meddled {
		flaw = cmp.Or(flaw, "the page was also changed by hand in this step")
	}
	if s.holdsSecret(r) {
		flaw = cmp.Or(flaw, "it would hold a secret")
	}
	if flaw != "" {
		s.did("no recipe is proposed: %s", flaw)
		return
	}
	// What was done for one row may be wrong for the next, unless it follows all the values that the step names.
	var used []testcase.Placeholder
	eachText(r, func(text string) { used = append(used, testcase.Placeholders(text)...) })
	named := testcase.Placeholders(strings.Join([]string{r.Clause, s.step.Data}, "\n"))
	if slices.ContainsFunc(named, func(p testcase.Placeholder) bool { return !p.Credential && !slices.Contains(used, p) }) {
		r.Row = s.DataRow
	}
	r.Step = s.key
	s.recipes.taught = append(s.recipes.taught, s.bind(r))
}
