package runner

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/agent/planner"
	"testhand/shared/action"
	"testhand/shared/protocol"
	"testhand/shared/recipe"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// mayAsk reports whether asking is on. A run that has once waited in vain does not wait again.
func (s *stepRun) mayAsk() bool { return s.config.Remote != nil && s.config.Ask > 0 && !s.unanswered }

// ask waits for a person. If nobody settles the question, the standstill that it returns has no answer.
func (s *stepRun) ask(ctx context.Context, kind protocol.QuestionKind, clause, why string, about *claim) (*standstill, error) {
	s.questions++
	why = strings.TrimSuffix(why, NoModelAdvice) + s.valuesIn(clause)
	w := s.standstill(&protocol.Question{Number: s.questions, Kind: kind, Clause: s.clean(clause), Why: s.clean(why)})
	w.claim = about
	w.remote.called()
	err := w.stand(ctx)
	if w.answer.Do == protocol.DoGiveUp {
		w.tell(w.answer.By, "left it undecided%s", noteOf(w.answer))
		w.answer = protocol.Command{}
	}
	s.unanswered, s.answered = w.answer.Do == "", s.answered || w.answer.Do != ""
	return w, err
}

// valuesIn tells a person what a clause's parameters stand for, in sentences to append.
func (s *stepRun) valuesIn(clause string) (told string) {
	for _, p := range testcase.Placeholders(clause) {
		if value, err := s.expand(p.String()); err == nil && !p.Credential && !testcase.SecretName(p.Name) {
			told += " " + p.String() + " is " + action.Quote(value) + "."
		}
	}
	return told
}

func noteOf(answer protocol.Command) string {
	if note := strings.TrimSpace(answer.Text); note != "" {
		return ": " + action.Quote(note)
	}
	return ""
}

// askToAct has a person do something on the page. Its error is why the step cannot go on.
func (s *stepRun) askToAct(ctx context.Context, clause string, why *stop) (*standstill, error) {
	kind := protocol.AskAction
	if why.Code == run.Captcha {
		kind = protocol.AskCaptcha
	}
	w, err := s.ask(ctx, kind, clause, why.Reason, nil)
	switch {
	case err != nil:
		return w, err
	case w.answer.Do == "":
		return w, &stop{Outcome: why.Outcome}
	case w.answer.Do == protocol.DoFail:
		w.tell(w.answer.By, "failed the step%s", noteOf(w.answer))
		return w, failed(run.Contradicted, "%s failed the step%s.", w.answer.By, noteOf(w.answer))
	case w.answer.Do == protocol.DoYes:
		w.tell(w.answer.By, "said that it is done%s", noteOf(w.answer))
	}
	return w, nil
}

// helpable returns the stop, if a person could get the run past it. What is not allowed stays so.
func helpable(err error) (*stop, bool) {
	why, isStop := errors.AsType[*stop](err)
	return why, isStop && why.Verdict == run.Blocked &&
		slices.Contains([]run.Code{run.NotUnderstood, run.Ambiguous, run.OverBudget, run.MissingValue, run.Captcha}, why.Code)
}

// askAction is the ladder's last rung for an action that ended in err. Work holds what the other rungs did of it.
func (s *stepRun) askAction(ctx context.Context, a action.Action, work recipe.Recipe, err error) error {
	why, canHelp := helpable(err)
	_, refused := errors.AsType[errRefused](err)
	doable := !slices.Contains([]action.Verb{action.Open, action.Verify, action.Wait, action.Note}, a.Do)
	if !canHelp || !doable || !s.mayAsk() || refused && len(s.reading.Checks) > 0 {
		return err
	}
	if err := s.lookFirst(ctx); err != nil {
		return err
	}
	work.Page = cmp.Or(work.Page, s.pagePath())
	w, err := s.askToAct(ctx, cmp.Or(a.Clause, a.String()), why)
	if err != nil {
		return err
	}
	switch {
	case why.Code == run.Captcha:
		w.lesson.flaw = captchaFlaw
	case s.halfDone || slices.ContainsFunc(work.Actions, pointsAtPage):
		w.lesson.spoil("Testhand had already done a part of it")
	case len(w.lesson.actions) == 0:
		w.lesson.spoil("nothing was done that could be repeated")
	}
	work.Actions = append(work.Actions, w.lesson.actions...)
	s.propose(work, w.lesson.flaw)
	return nil
}

// askAside has a person clear the way, after which the run goes on with what it was doing.
func (s *stepRun) askAside(ctx context.Context, what string, why *stop) error {
	if !s.mayAsk() {
		return why
	}
	_, err := s.askToAct(ctx, what, why)
	s.meddled = true
	return err
}

func stoppedByCaptcha() *stop {
	return blocked(run.Captcha, "A CAPTCHA is in the way, and only a person may solve it. Switch it off for tests, or let runs ask a person.")
}

// openCaptcha returns the CAPTCHA in view, unless a person has dealt with it.
func (s *stepRun) openCaptcha() *page.Node {
	if n := s.snapshot.Captcha(); n != nil && n.Ref != s.solved {
		return n
	}
	return nil
}

// passCaptcha has a person solve the CAPTCHA in view, if there is one.
func (s *stepRun) passCaptcha(ctx context.Context) error {
	if s.openCaptcha() == nil {
		return nil
	}
	if err := s.askAside(ctx, "Solve the CAPTCHA, and leave the rest of the step to Testhand", stoppedByCaptcha()); err != nil {
		return err
	}
	_, err := s.observe(ctx, browser.Settled, s.deadline())
	if n := s.snapshot.Captcha(); n != nil {
		s.solved = n.Ref
	}
	return err
}

// hiddenByCaptcha reports whether the step brought up a CAPTCHA, and nothing but absences speaks against its checks.
func (s *stepRun) hiddenByCaptcha(trials []*trial) bool {
	unmet := slices.DeleteFunc(slices.Clone(trials), is(run.Passed))
	return len(unmet) > 0 && s.acted && s.openCaptcha() != nil && (s.history.Before == nil || s.history.Before.Captcha() == nil) &&
		!page.MentionsCaptcha(s.step.Expected) && !slices.ContainsFunc(unmet, func(t *trial) bool { return !t.Missing })
}

// askClaims has a person decide the claims that nobody else could. Once a check is contradicted, nobody is asked.
func (s *stepRun) askClaims(ctx context.Context, claims []*claim) error {
	for _, c := range claims {
		for s.mayAsk() && s.verdict.Verdict == run.Passed && !slices.ContainsFunc(trialsOf(claims), is(run.Failed)) {
			at := slices.IndexFunc(c.trials, undecided)
			if at < 0 {
				break
			}
			if err := s.askClaim(ctx, c, cmp.Or(c.trials[at].Observed, "the model's budget is used up")); err != nil {
				return err
			}
		}
	}
	return nil
}

func undecided(t *trial) bool { return t.Verdict != run.Passed && t.Verdict != run.Failed }

func (s *stepRun) askClaim(ctx context.Context, c *claim, why string) error {
	here := s.pagePath()
	w, err := s.ask(ctx, protocol.AskExpectation, cmp.Or(c.Clause, c.String()), sentence(why)+".", c)
	s.meddled = s.meddled || w.lesson.deeds > 0
	if err != nil {
		return err
	}
	switch who := w.answer.By; w.answer.Do {
	case protocol.DoHandBack:
		forget(c.trials)
		return s.hearClaims(ctx, []*claim{c})
	case protocol.DoProve:
		w.tell(who, "pointed at the proof: %s", w.proof.Words)
		c.adopt(w.proof.Checks, run.ByPerson, here)
		proposal := s.recipeOf(c)
		for i, t := range c.trials {
			t.written.Judged, proposal.Checks[i].Judged = false, false
		}
		s.propose(proposal, "")
		return s.hearClaims(ctx, []*claim{c})
	case protocol.DoYes:
		w.tell(who, "said that it holds%s", noteOf(w.answer))
		c.decide(page.Finding{Verdict: run.Passed, Observed: who + " says that it holds" + noteOf(w.answer)})
		s.propose(recipe.Recipe{}, "a bare yes holds for this run only")
	case protocol.DoFail:
		w.tell(who, "said that it does not hold%s", noteOf(w.answer))
		c.decide(page.Finding{Verdict: run.Failed, Code: run.Contradicted, Observed: who + " says that it does not hold" + noteOf(w.answer)})
		s.judgedFalse = true
	}
	return nil
}

// decide makes a person's word the claim's only evidence.
func (c *claim) decide(f page.Finding) {
	c.rung, c.trials = run.ByPerson, []*trial{{written: c.Check, Check: c.Check, Finding: f}}
}

// point offers the checks that could be made of what a person points at.
func (w *standstill) point(ctx context.Context, at browser.Pointer) error {
	claim := action.Check{That: action.Unchecked}
	if w.proofs = nil; w.claim != nil {
		claim = w.claim.Check
	} else if w.recording == nil {
		return refusal("no expectation is waiting for a proof")
	}
	n, err := w.under(ctx, at)
	if err != nil {
		return err
	}
	var lack error
	if n != nil {
		w.proofs, lack = w.situation().Proofs(claim, n)
		w.proofs = slices.DeleteFunc(w.proofs, func(p planner.Proof) bool {
			return w.redactor.Contains(p.Words) || w.recording != nil && w.unwritable(p)
		})
	}
	switch {
	case lack != nil:
		return refusal("that does not prove it: " + lack.Error())
	case len(w.proofs) == 0:
		return refusal("no check can be made of that. Point at a text, a field or a control")
	}
	return nil
}
