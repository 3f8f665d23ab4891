package runs

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/report"
	"testhand/shared/run"
)

const maxReason = 2000

// finish ends a run, and stores with it whatever more belongs to its end.
func (s *Service) finish(ctx context.Context, r store.Run, ending store.Ending, more func(*progress) error) error {
	ending.Reason = strings.ToValidUTF8(ending.Reason[:min(len(ending.Reason), maxReason)], "")
	if ending.Cause == "" {
		ending.Cause = cause(ending, "")
	}
	ending.Recorded = s.joinRecording(ctx, r, ending.Verdict)
	_, err := s.advance(ctx, r.ProjectID, r.ExecutionID, func(p *progress) error {
		// A cancel may have come since the run was read, and finishing forgets it.
		if p.execution.RetryFailures {
			now, err := p.Run(ctx, r.ProjectID, r.ID)
			if err != nil {
				return err
			}
			r.Cancelling = now.Cancelling
		}
		finished, err := p.FinishRun(ctx, r, ending)
		if err == nil && more != nil {
			err = more(p)
		}
		if err == nil && r.Type != store.TaskRun {
			err = p.CountRun(ctx, r.ID)
		}
		if err == nil && ending.Tokens > 0 {
			err = p.SpendTokens(ctx, r.ProjectID, ending.Tokens)
		}
		if err == nil {
			err = p.tryAgain(ctx, finished, r.Cancelling)
		}
		if err != nil {
			return err
		}
		return p.finished(ctx, finished)
	})
	return err
}

func (s *Service) finishReported(ctx context.Context, r store.Run, f protocol.Finish) (err error) {
	f.Result.Outcome = supported(f.Result, r.Steps)
	ending := endingOf(f.Result)
	if ending.Cost, err = s.cost(ctx, r, f.Result.Usage); err != nil {
		return err
	}
	return s.finish(ctx, r, ending, func(p *progress) error {
		if f.Browser != "" {
			p.execution.Browser = f.Browser
		}
		if ending.Verdict == run.Passed && len(f.Learned)+len(f.Taught) > 0 {
			if err := p.keepRecipes(ctx, r, f); err != nil {
				return err
			}
		}
		return p.AddRunResult(ctx, r.ID, f.Result)
	})
}

func (p *progress) keepRecipes(ctx context.Context, r store.Run, f protocol.Finish) error {
	// A case that was sent may differ from the stored one of its key, whose recipes it must not drop.
	if r.CaseID == "" {
		known, err := p.Recipes(ctx, r.ProjectID, r.CaseKey)
		if err != nil {
			return err
		}
		for _, kept := range known {
			f.Steps = append(f.Steps, kept.Step)
		}
	}
	if len(f.Learned) > 0 {
		if err := p.LearnRecipes(ctx, r.ProjectID, r.CaseKey, f.Steps, f.Learned); err != nil || len(f.Taught) == 0 {
			return err
		}
	}
	return p.ProposeRecipes(ctx, r.ProjectID, r.CaseKey, r.ID, f.Steps, f.Taught)
}

// supported returns a robot's outcome, unless that is no verdict, or a pass that its own trace does not bear out.
func supported(result run.Run, steps int) run.Outcome {
	claimed := result.Outcome
	result.Conclude()
	switch {
	case claimed.Verdict == run.Passed && (result.Verdict != run.Passed || len(result.Steps) != steps):
		return run.Outcome{Verdict: run.Error, Code: run.RobotBroke, Reason: "The robot reported a pass that its trace does not bear out."}
	case !slices.Contains([]run.Verdict{run.Passed, run.Failed, run.Blocked, run.Error, run.Cancelled}, claimed.Verdict):
		return run.Outcome{Verdict: run.Error, Code: run.RobotBroke, Reason: "The robot reported no verdict."}
	}
	return claimed
}

func endingOf(result run.Run) store.Ending {
	ending := store.Ending{
		Verdict: report.VerdictOf(&result), Code: result.Code, Reason: result.Reason, DurationMS: result.DurationMS,
		Adapted: result.Adapted, Judged: result.Judged, Assisted: result.Assisted,
		Spending: store.Spending{ModelCalls: result.ModelCalls, Tokens: int64(result.InputTokens + result.OutputTokens)},
	}
	ending.Cause = cause(ending, result.Source)
	return ending
}

var (
	pathOfURL = regexp.MustCompile(`(https?://[^/\s"]+)/([^\s"]*[^\s".,:])?`)
	rowPrefix = regexp.MustCompile(`^(, row \d+)?: `)
)

// cause is a run's reason without what is particular to its case.
func cause(e store.Ending, source string) string {
	if e.Verdict == run.Passed || e.Verdict == run.Cancelled {
		return ""
	}
	text := e.Reason
	if file, _, _ := strings.Cut(source, ", row "); file != "" && len(text) > len(file) && strings.EqualFold(text[:len(file)], file) && rowPrefix.MatchString(text[len(file):]) {
		text = rowPrefix.ReplaceAllString(text[len(file):], "")
		first, size := utf8.DecodeRuneInString(text)
		text = strings.ToUpper(string(first)) + text[size:]
	}
	if e.Code == run.AppUnreachable || e.Code == run.NotAllowed {
		text = pathOfURL.ReplaceAllString(text, "$1")
	}
	return text
}

func (s *Service) cost(ctx context.Context, r store.Run, usage run.Usage) (float64, error) {
	if usage.ModelCalls == 0 {
		return 0, nil
	}
	execution, err := s.Store.Execution(ctx, r.ProjectID, r.ExecutionID)
	if err != nil {
		return 0, err
	}
	policy, err := s.Store.ModelPolicy(ctx)
	model, _ := policy.Find(execution.Model)
	return (model.InputPrice*float64(usage.InputTokens) + model.OutputPrice*float64(usage.OutputTokens)) / 1e6, err
}

// abandon deals with a run whose robot is gone: it goes back to the queue if it has not started, and else it ends.
func (s *Service) abandon(ctx context.Context, r store.Run) error {
	if r.State == store.Assigned {
		return s.Requeue(ctx, r.RobotID, r.Lease())
	}
	sofar, err := s.resultSoFar(ctx, r)
	if err != nil {
		return err
	}
	for _, step := range sofar.AllSteps() {
		sofar.Add(step.Usage)
	}
	sofar.Outcome = run.Outcome{Verdict: run.Error, Code: run.RobotLost, Reason: lostReason}
	sofar.DurationMS = max(r.LeaseUntil-s.Lease.Milliseconds()-r.StartedAt, 0)
	ending := endingOf(sofar)
	if ending.Cost, err = s.cost(ctx, r, sofar.Usage); err != nil {
		return err
	}
	if err = s.finish(ctx, r, ending, nil); refusal.IsNotFound(err) {
		return nil
	}
	s.Send(r, protocol.ToRobot{Drop: new(r.Lease())})
	return err
}

const lostReason = "The robot was lost during the run, so the effect of its last step is unknown. Look at the app's data before you run the case again."
