package runner

import (
	"context"
	"errors"
	"slices"
	"time"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/agent/planner"
	"testhand/shared/action"
	"testhand/shared/recipe"
	"testhand/shared/run"
)

// maxIdleRounds is how often the model may act without the page changing.
const maxIdleRounds = 3

// errRefused says that the model found that the app does not allow the step. Only the step's checks can make that a failure.
type errRefused struct{ *stop }

func (e errRefused) Unwrap() error { return e.stop }

func openStop(err error) (*stop, bool) {
	s, isStop := errors.AsType[*stop](err)
	return s, isStop && s.open
}

// climb carries out one action by the first that knows how: a recipe, the interpreter, or the model.
// It adds what the first and the last of them do to work.
func (s *stepRun) climb(ctx context.Context, a action.Action, last bool, work *recipe.Recipe) error {
	s.halfDone = false
	var outdated *action.Action
	var err error
	if known := s.recipesFor(work.Clause); len(known) > 0 {
		if err := s.lookFirst(ctx); err != nil {
			return err
		}
		if r, found := s.recall(known); found {
			work.Page = r.Page
			if outdated, err = s.replay(ctx, r, work); outdated == nil {
				return err
			}
		}
	}
	// Input that reached the page is never repeated: after a part of a recipe, only the model can go on.
	if len(work.Actions) == 0 && (outdated == nil || a.Do != action.Unread) {
		inputs := s.inputs
		err = s.perform(ctx, a)
		s.halfDone = s.inputs > inputs
	}
	why, open := openStop(err)
	adapt := why != nil && why.Code == run.TargetMissing && s.config.Adapt && a.Target != nil && a.Target.Quoted
	switch {
	case !open && !adapt:
		return err
	case page.MentionsCaptcha(a.Clause):
		return stoppedByCaptcha()
	case s.config.Model == nil && open:
		if why.Reason += NoModelAdvice; !s.mayAsk() {
			s.trace.ProposedEdit = why.edit
		}
		return why
	case s.config.Model == nil:
		return err
	}
	task := planner.Task{Action: &a, Adapt: adapt}
	if last {
		task.Claims = slices.DeleteFunc(slices.Clone(s.reading.Checks), func(c action.Check) bool { return c.That != action.Unchecked })
	}
	start := len(work.Actions)
	if err := s.workOut(ctx, task, work); err != nil {
		if stop, isStop := errors.AsType[*stop](err); adapt && isStop && stop.Code == run.NotUnderstood {
			return why
		}
		return err
	}
	if adapt {
		work.Adapted, outdated = true, &a
	}
	if outdated != nil && len(work.Actions) > start {
		s.adapted(*outdated, work.Actions[start])
	}
	s.learn(*work)
	return nil
}

func (s *stepRun) adapted(old, now action.Action) {
	if old.String() != now.String() {
		s.trace.Adapted = true
		s.did("adapted: %s, in place of: %s", now, old)
	}
}

// lookFirst takes the snapshot from which a higher rung starts.
func (s *stepRun) lookFirst(ctx context.Context) error {
	if err := s.ensureOpen(ctx); err != nil {
		return err
	}
	_, err := s.observe(ctx, browser.Ready, s.deadline())
	return err
}

// replay follows a recipe, and adds what it has done to work. It returns the action that no longer applies, if one does not.
func (s *stepRun) replay(ctx context.Context, r recipe.Recipe, work *recipe.Recipe) (*action.Action, error) {
	for _, a := range r.Actions {
		err := s.performPlanned(ctx, a)
		if _, open := openStop(err); open {
			return &a, unsure("The step's recipe no longer applies: could not %s.", a)
		} else if err != nil {
			s.usedRecipe()
			return nil, err
		}
		work.Actions = append(work.Actions, a)
	}
	if s.usedRecipe(); r.Adapted {
		s.trace.Adapted = true
		s.did("adapted: this stands in for: %s", r.Clause)
	}
	return nil, nil
}

// performPlanned carries out an action that names what was on the page when it was worked out.
func (s *stepRun) performPlanned(ctx context.Context, a action.Action) (err error) {
	s.following = true
	defer func() { s.following = false }()
	if a.Optional && a.Target != nil {
		if _, err := s.observe(ctx, browser.Settled, s.deadline()); err != nil {
			return err
		}
		if _, miss := s.view().Find(a.Target.Map(s.expanding(&err))); miss != nil {
			return err
		}
	}
	if a.At != nil {
		if err := s.pace(ctx, a.Do); err != nil {
			return err
		}
		return s.onPage(ctx, func(ctx context.Context) error {
			if n, _ := s.session.Under(ctx, s.snapshot, float64(a.At.X), float64(a.At.Y)); n != nil && n.InCaptcha() {
				return stoppedByCaptcha()
			} else if err := s.permitted(n.Closest((*page.Node).IsControl)); err != nil {
				return err
			}
			s.did("%sed at %d,%d", a.Do, a.At.X, a.At.Y)
			return s.session.ClickPoint(ctx, float64(a.At.X), float64(a.At.Y), browser.PressFor(a.Do))
		})
	}
	s.generated = append(s.generated, a.Value)
	err = s.perform(ctx, a)
	// The case never named this target, so its absence says that the plan is out of date, and nothing about the app.
	if stop, isStop := errors.AsType[*stop](err); isStop && (stop.Code == run.TargetMissing || stop.Code == run.Ambiguous) {
		return unsure("%s", stop.Reason)
	}
	return err
}

// workOut has the model plan, acts, and shows it the result, until the task is done.
func (s *stepRun) workOut(ctx context.Context, task planner.Task, work *recipe.Recipe) error {
	if err := s.lookFirst(ctx); err != nil {
		return err
	}
	var picture []byte
	for idle, last := 0, ""; ; {
		if _, err := s.observe(ctx, browser.Settled, s.deadline()); err != nil {
			return err
		}
		if err := s.passCaptcha(ctx); err != nil {
			return err
		}
		if work.Page == "" {
			work.Page = s.pagePath()
		}
		s.visited = append(s.visited[:min(len(s.visited), 100)], s.enteredAt(work)...)
		now := s.pageFingerprint()
		if idle++; now != last {
			idle, last = 0, now
		}
		if idle > maxIdleRounds {
			return blocked(run.NotUnderstood, "The page did not change in %d tries at %s.", maxIdleRounds, action.Quote(task.Action.Clause))
		}
		if !s.inApp(s.snapshot.URL) {
			return blocked(run.NotAllowed, "The model's actions led out of the app, to %s.", s.snapshot.URL)
		}
		plan, err := s.plan(ctx, task, picture)
		if picture = nil; err != nil {
			return err
		}
		switch plan.Status {
		case planner.NeedsPicture:
			if picture, err = s.screenshot(ctx); err != nil {
				return err
			}
			continue
		case planner.Refused:
			s.did("the model found no way to do it")
			return errRefused{blocked(run.NotUnderstood, "The model found no way to %s: %s", action.Quote(task.Action.Clause), plan.Reasoning)}
		case planner.Unclear:
			return blocked(run.NotUnderstood, "The model could not tell what %s asks for: %s", action.Quote(task.Action.Clause), plan.Reasoning)
		}
		if len(plan.Actions) == 0 && plan.Status == planner.More {
			share := time.Now().Add(s.config.StepTimeout / maxIdleRounds)
			if err := s.awaitWhile(ctx, share, func() bool { return s.pageFingerprint() == now }); err != nil {
				return err
			}
		}
		if slices.ContainsFunc(plan.Actions, pointsAtPage) {
			// A point is only good on the very page that it was seen on, so a recipe that gets there later is not kept.
			work.Seen = map[bool]string{true: now, false: "never"}[len(work.Actions) == 0]
		}
		finished, err := s.follow(ctx, plan, work)
		if err != nil || finished {
			s.planned = planned{task.Claims, plan.Checks}
			return err
		}
	}
}

// enteredAt returns the address at which the case itself has put the browser, before the model has acted.
func (s *stepRun) enteredAt(work *recipe.Recipe) []string {
	if len(work.Actions) > 0 || slices.Contains(s.visited, s.snapshot.URL) {
		return nil
	}
	return []string{s.snapshot.URL}
}

// follow carries out a plan's actions as far as they still apply, and reports whether the task is done.
func (s *stepRun) follow(ctx context.Context, plan planner.Plan, work *recipe.Recipe) (bool, error) {
	hadDialog := s.view().Dialog() != nil
	for _, a := range plan.Actions {
		err := s.performPlanned(ctx, a)
		if stop, open := openStop(err); open {
			s.did("could not %s: %s", a, stop.Reason)
			return false, nil
		} else if err != nil {
			return false, err
		}
		work.Actions = append(work.Actions, a)
	}
	if plan.Status != planner.Done {
		return false, nil
	}
	if _, err := s.observe(ctx, browser.Settled, s.deadline()); err != nil {
		return false, err
	}
	// The model could not know that the app would ask "Are you sure?".
	if s.inApp(s.snapshot.URL) {
		return hadDialog || s.view().Dialog() == nil, nil
	}
	// A step may name the link that leaves the app.
	if n := len(plan.Actions); n > 0 && plan.Actions[n-1].Target != nil && page.Says(s.step.Action, plan.Actions[n-1].Target.Name) {
		return true, nil
	}
	return false, nil
}

// screenshot returns a masked picture of the page as the latest snapshot has it.
func (s *stepRun) screenshot(ctx context.Context) ([]byte, error) {
	if s.shot == nil && !s.snapshot.Native {
		if err := s.shoot(ctx); err != nil {
			return nil, err
		}
	}
	return s.shot, nil
}

// joinUnread makes one task of neighbouring clauses that the interpreter has left, since one often leans on the other.
func joinUnread(actions []action.Action) []action.Action {
	var joined []action.Action
	for _, a := range actions {
		if last := len(joined) - 1; last >= 0 && a.Do == action.Unread && joined[last].Do == action.Unread {
			joined[last].Clause += ", then " + a.Clause
		} else {
			joined = append(joined, a)
		}
	}
	return joined
}
