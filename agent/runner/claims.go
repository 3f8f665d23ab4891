package runner

import (
	"context"
	"slices"

	"testhand/agent/browser"
	"testhand/agent/planner"
	"testhand/shared/action"
	"testhand/shared/recipe"
	"testhand/shared/run"
)

// claim is one check as the interpreter left it, and the checks that stand for it now.
type claim struct {
	action.Check
	trials []*trial
	// rung is who worked the trials out, and page is where.
	rung run.Decider
	page string
}

// planned is the checks that came with a plan for the step's last action.
type planned struct {
	claims []action.Check
	checks [][]action.Check
}

func (c *claim) adopt(checks []action.Check, rung run.Decider, page string) {
	c.trials, c.rung, c.page = nil, rung, page
	for _, check := range checks {
		c.trials = append(c.trials, &trial{written: check})
	}
}

// open reports whether a higher rung may still decide the claim. A contradiction is final, and so is a page that never settled.
func (c *claim) open() bool {
	return c.rung != run.ByModel && c.That != action.Opinion && slices.ContainsFunc(c.trials, func(t *trial) bool {
		return t.Verdict == run.Blocked && (t.Code == run.NotUnderstood || t.Code == run.Ambiguous && !t.Subject.Quoted)
	})
}

// verify decides checks and records their evidence. It returns an error only if the step cannot go on at all.
func (s *stepRun) verify(ctx context.Context, checks []action.Check) error {
	claims, err := s.claimsOf(ctx, checks)
	for _, stage := range []func(context.Context, []*claim) error{s.hearClaims, s.workOutClaims, s.hearClaims, s.examineClaims, s.judgeClaims} {
		if err == nil && !slices.ContainsFunc(trialsOf(claims), is(run.Failed)) {
			err = stage(ctx, claims)
		}
	}
	if why, _ := helpable(err); err == nil || why != nil && why.Code == run.OverBudget {
		if asking := s.askClaims(ctx, claims); asking != nil || !slices.ContainsFunc(trialsOf(claims), undecided) {
			err = asking
		}
	}
	for _, c := range claims {
		for _, t := range c.trials {
			if t.Verdict != "" {
				s.testify(t)
			}
		}
		s.learnClaim(c)
	}
	s.unchecked = false
	return err
}

func trialsOf(claims []*claim) (trials []*trial) {
	for _, c := range claims {
		trials = append(trials, c.trials...)
	}
	return trials
}

// claimsOf gives each check its recipe, if it has one for this page.
func (s *stepRun) claimsOf(ctx context.Context, checks []action.Check) ([]*claim, error) {
	if err := s.ensureOpen(ctx); err != nil {
		return nil, err
	}
	var claims []*claim
	for _, check := range checks {
		c := &claim{Check: check}
		c.adopt([]action.Check{check}, run.ByInterpreter, "")
		claims = append(claims, c)
		if known := s.recipesFor(check.String()); len(known) > 0 {
			if _, err := s.observe(ctx, browser.Settled, s.deadline()); err != nil {
				return nil, err
			}
			r, found := s.recall(known)
			if !found {
				r, found = s.refutedHere(known)
			}
			if found && len(r.Checks) > 0 && !s.decidesAlone(check) {
				c.adopt(r.Checks, run.ByRecipe, r.Page)
				s.usedRecipe()
			}
		}
	}
	return claims, nil
}

// refutedHere finds checks that were learned on another page, and that this one contradicts. A step that ends up
// elsewhere must not have its expected result worked out anew. Nor may it pass by them: an absence holds on any page.
func (s *stepRun) refutedHere(recipes []recipe.Recipe) (recipe.Recipe, bool) {
	var err error
	for _, r := range recipes {
		refuted := slices.ContainsFunc(r.Checks, func(c action.Check) bool {
			return s.view().Check(c.Map(s.expanding(&err))).Verdict == run.Failed
		})
		if refuted && r.Row == s.DataRow {
			return r, true
		}
	}
	return recipe.Recipe{}, false
}

// decidesAlone reports whether the interpreter's own check can be decided today. Then no recipe may stand in for it.
func (s *stepRun) decidesAlone(c action.Check) bool {
	var err error
	return !isOpinion(c) && s.view().Check(c.Map(s.expanding(&err))).Verdict != run.Blocked
}

func (s *stepRun) hearClaims(ctx context.Context, claims []*claim) error {
	fresh := slices.DeleteFunc(trialsOf(claims), func(t *trial) bool { return t.Verdict != "" || isOpinion(t.written) || isApart(t.written) })
	if len(fresh) == 0 {
		return nil
	}
	for {
		err := s.hear(ctx, fresh)
		why, canHelp := helpable(err)
		switch {
		case canHelp && s.snapshot != nil && s.snapshot.Native:
			err = s.askAside(ctx, "Answer the dialog", why)
		case err == nil && s.hiddenByCaptcha(fresh):
			err = s.passCaptcha(ctx)
		default:
			return err
		}
		if forget(fresh); err != nil {
			return err
		}
	}
}

// isApart reports whether something other than a snapshot decides a check.
func isApart(c action.Check) bool { return c.That == action.Accessible || c.AboutMail() }

// examineClaims decides the checks that are apart, once the page has come to be as the others expect.
func (s *stepRun) examineClaims(ctx context.Context, claims []*claim) (err error) {
	trials := trialsOf(claims)
	for _, t := range trials {
		switch {
		case t.written.That == action.Accessible:
			t.Check = t.written
			err = s.audit(ctx, t, trials)
		case t.written.AboutMail():
			err = s.hearMail(ctx, t)
		}
		if err != nil || t.Verdict == run.Failed {
			return err
		}
	}
	return nil
}

// forget readies trials to be heard again. One that is not heard keeps its finding.
func forget(trials []*trial) {
	for _, t := range trials {
		if !isOpinion(t.written) && !isApart(t.written) {
			*t = trial{written: t.written}
		}
	}
}

// workOutClaims has the model say, in checks, what the claims mean that are still open.
func (s *stepRun) workOutClaims(ctx context.Context, claims []*claim) error {
	open := slices.DeleteFunc(slices.Clone(claims), func(c *claim) bool { return !c.open() })
	if len(open) == 0 || s.config.Model == nil {
		return nil
	}
	var task planner.Task
	for _, c := range open {
		task.Claims = append(task.Claims, c.Check)
	}
	checks := s.planned.checks
	if !slices.EqualFunc(s.planned.claims, task.Claims, func(a, b action.Check) bool { return a.String() == b.String() }) {
		checks = nil
	}
	for picture := []byte(nil); checks == nil; {
		plan, err := s.plan(ctx, task, picture)
		if err != nil || plan.Status == planner.Unclear || plan.Status == planner.NeedsPicture && picture != nil {
			return err
		}
		if checks = plan.Checks; checks == nil {
			if picture, err = s.screenshot(ctx); err != nil || picture == nil {
				return err
			}
		}
	}
	for i, c := range open {
		c.adopt(checks[i], run.ByModel, s.pagePath())
	}
	return nil
}

func (s *stepRun) judgeClaims(ctx context.Context, claims []*claim) error {
	for _, c := range claims {
		for _, t := range c.trials {
			if !isOpinion(t.written) {
				continue
			}
			asked, err := s.judge(ctx, t, c.trials)
			if err != nil || t.Verdict == run.Failed {
				return err
			}
			if asked {
				c.rung, c.page = run.ByModel, s.pagePath()
			}
		}
	}
	return nil
}

func (s *stepRun) learnClaim(c *claim) {
	if c.rung == run.ByModel {
		s.learn(s.recipeOf(c))
	}
}

func (s *stepRun) recipeOf(c *claim) recipe.Recipe {
	r := recipe.Recipe{Clause: c.String(), Page: c.page}
	for _, t := range c.trials {
		r.Checks = append(r.Checks, t.written)
		// Words that the model took from the page may be right for this row only.
		if t.written.Judged {
			r.Row = s.DataRow
		}
	}
	return r
}
