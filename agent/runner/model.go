package runner

import (
	"context"
	"errors"
	"slices"
	"strings"

	"testhand/agent/model"
	"testhand/agent/planner"
	"testhand/shared/action"
	"testhand/shared/interpret"
	"testhand/shared/origin"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// The caps on a model's cost, unless set.
const (
	DefaultMaxStepCalls = 15
	DefaultMaxRunTokens = 400_000
)

// guidanceField is the column in which a case gives the model notes of its own.
const guidanceField = "guidance"

// NoModelAdvice ends the reason of a step that a model might have worked out.
const NoModelAdvice = " Or choose a model, to have it worked out once."

// consult makes one request of the model within the caps, and counts its cost.
func (s *stepRun) consult(ctx context.Context, ask func() (run.Usage, error)) error {
	switch {
	case s.trace.ModelCalls >= s.config.MaxStepCalls:
		return blocked(run.OverBudget, "The step was not done after %d model calls. Split it into smaller steps, or raise the limit on calls for a step.", s.trace.ModelCalls)
	case s.spent.InputTokens+s.spent.OutputTokens >= s.config.MaxRunTokens:
		return blocked(run.OverBudget, "The run has used %d tokens. Raise the limit on tokens for a run to go on.", s.spent.InputTokens+s.spent.OutputTokens)
	}
	usage, err := ask()
	s.trace.Add(usage)
	s.spent.Add(usage)
	switch {
	case err == nil || ctx.Err() != nil:
		return err
	case errors.Is(err, model.ErrUnusable) && !s.unusable.CompareAndSwap(nil, &s.ID):
		return stopped(run.Error, run.ModelBroke, "The model cannot be used: see %s.", *s.unusable.Load())
	}
	return stopped(run.Error, run.ModelBroke, "%v.", strings.TrimSuffix(err.Error(), "."))
}

// plan asks the model about the page as it is now.
func (s *stepRun) plan(ctx context.Context, task planner.Task, picture []byte) (plan planner.Plan, err error) {
	situation := s.situation()
	situation.Picture = picture
	err = s.consult(ctx, func() (usage run.Usage, err error) {
		plan, usage, err = planner.Work(ctx, s.config.Model, situation, task)
		return usage, err
	})
	if s.trace.DecidedBy = run.ByModel; err == nil && plan.Reasoning != "" {
		s.trace.Reasoning = append(s.trace.Reasoning, plan.Reasoning)
	}
	return plan, err
}

// explain adds the model's view of a failure to the trace. It is a courtesy: if it cannot be had, the failure stands as it is.
func (s *stepRun) explain(ctx context.Context) {
	if s.config.Model == nil || s.trace.Verdict != run.Failed || s.snapshot == nil || s.judgedFalse {
		return
	}
	_ = s.consult(ctx, func() (run.Usage, error) {
		cause, usage, err := planner.Explain(ctx, s.config.Model, s.situation(), s.trace.Reason, slices.Concat(s.trace.Network, s.trace.Console))
		if err == nil {
			s.trace.Reasoning = append(s.trace.Reasoning, "Likely cause: "+cause)
		}
		return usage, nil
	})
}

func (s *stepRun) situation() planner.Situation {
	situation := planner.Situation{
		View: s.view(), Guidance: s.config.Guidance, Earlier: s.earlier, Done: s.trace.Done, Redact: s.pageRedactor(),
		Action: s.step.Action, Expected: s.step.Expected, Data: s.key.Data,
		Values: s.usedValues(), Origins: s.inApp,
	}
	for name, note := range s.Fields {
		if strings.EqualFold(name, guidanceField) {
			situation.Guidance = append(slices.Clone(situation.Guidance), note)
		}
	}
	for _, p := range testcase.Placeholders(s.step.Action + "\n" + s.step.Data) {
		if p.Secret() && !slices.Contains(situation.Credentials, p.Name) {
			situation.Credentials = append(situation.Credentials, p.Name)
		}
	}
	if name := s.config.DefaultCredential; name != "" && len(situation.Credentials) == 0 && interpret.AsksForAccount(s.step.Action) {
		situation.Credentials = []string{name}
	}
	return situation
}

// usedValues returns what the placeholders of the case so far stand for, apart from secrets.
func (s *stepRun) usedValues() map[string]string {
	values := map[string]string{}
	for _, p := range testcase.Placeholders(strings.Join(slices.Concat(s.earlier, s.generated, []string{s.step.Action, s.step.Expected, s.step.Data, s.Data}), "\n")) {
		if p.Credential && p.Field == "" {
			p.Field = testcase.Username
		}
		if value, err := s.expand(p.String()); err == nil && !p.Secret() && testcase.NameKey(p.Name) != testcase.NameKey(testcase.BaseURL) {
			values[strings.Trim(p.String(), "<>")] = value
		}
	}
	return values
}

// inApp reports whether an address is on an origin that the case has opened, or that one of its credentials is for.
func (s *stepRun) inApp(url string) bool {
	at, web := origin.Of(url)
	if !web {
		return false
	}
	for _, credential := range s.credentials {
		if credential.Origins.Allows(url) {
			return true
		}
	}
	return slices.ContainsFunc(slices.Concat(s.visited, []string{s.home()}), func(known string) bool {
		other, _ := origin.Of(known)
		return other == at
	})
}

// remember adds a step to what a model is told of the case so far.
func (s *stepRun) remember() {
	text := strings.TrimSpace(s.step.Action)
	if s.step.Expected != "" {
		text += " => " + s.step.Expected
	}
	s.earlier = append(s.earlier, text)
	s.log = append(s.log, slices.Concat([]string{"Step: " + text}, s.trace.Done, s.trace.Console, s.trace.Network)...)
	for _, e := range s.trace.Evidence {
		s.log = append(s.log, "Observed: "+e.Observed)
	}
	s.log = s.log[max(0, len(s.log)-1000):]
}

func isOpinion(c action.Check) bool { return c.That == action.Opinion }
