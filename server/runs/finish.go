package runs

import (
	"context"
	"strings"

	"testhand/server/store"
	"testhand/shared/protocol"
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

func (s *Service) finishReported(ctx context.Context, r store.Run, f protocol.Finish) error {
	if f.Result.Code == run.RobotBroke && f.Result.Verdict == run.Error && len(f.Result.AllSteps()) == 0 {
		return s.finishBrokenOff(ctx, r, f.Result.Outcome, f.Result.DurationMS)
	}
	f.Result.Outcome = supported(f.Result, r.Steps)
	ending, err := s.endingOf(ctx, r, f.Result)
	if err != nil {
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

// finishBrokenOff ends a run that has only the steps that it reported on the way.
func (s *Service) finishBrokenOff(ctx context.Context, r store.Run, outcome run.Outcome, durationMS int64) error {
	sofar, err := s.resultSoFar(ctx, r)
	if err != nil {
		return err
	}
	sofar.Conclude()
	sofar.Outcome, sofar.DurationMS = outcome, durationMS
	ending, err := s.endingOf(ctx, r, sofar)
	if err != nil {
		return err
	}
	return s.finish(ctx, r, ending, nil)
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
