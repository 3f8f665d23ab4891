package runs

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/run"
)

// Mark is a person's verdict on one step of a manual run.
type Mark struct {
	Verdict run.Verdict `json:"verdict" enum:"passed,failed,blocked"`
	Note    string      `json:"note,omitempty" maxLength:"1000" doc:"What the person saw."`
}

// Mark notes a step's verdict in a manual run. Until the run is concluded, a later mark replaces it.
func (s *Service) Mark(ctx context.Context, r store.Run, number int, mark Mark, person string) (store.Run, error) {
	if err := markable(r); err != nil {
		return r, err
	}
	frozen, err := s.Store.RunCase(ctx, r.ID)
	if err != nil {
		return r, err
	}
	if number < 1 || number > len(frozen.Case.Steps) {
		return r, refusal.NotFound("step")
	}
	step := frozen.Case.Steps[number-1]
	trace := run.Step{Number: number, Action: step.Action, Expected: step.Expected, DecidedBy: run.ByPerson,
		Outcome: run.Outcome{Verdict: mark.Verdict, Reason: mark.Note}, Done: []string{fmt.Sprintf("%s marked it %s", person, mark.Verdict)}}
	return s.transition(ctx, func(tx *store.Store) (store.Run, error) {
		// This also locks the run, and its revision numbers the mark.
		r, err := tx.MarkRun(ctx, r.ID, person, r.StepsDone)
		if err != nil {
			return r, err
		}
		if _, err := tx.AddRunEvent(ctx, store.StepEvent, protocol.Event{Lease: r.Lease(), Number: r.Revision, Step: &protocol.StepEvent{Trace: trace}}); err != nil {
			return r, err
		}
		events, err := tx.RunEvents(ctx, r.ID, store.StepEvent)
		if err != nil {
			return r, err
		}
		marked := map[int]bool{}
		for _, e := range events {
			marked[e.Step.Trace.Number] = true
		}
		return tx.MarkRun(ctx, r.ID, person, len(marked))
	})
}

// Conclude finishes a manual run. It passes only if every step is marked passed.
func (s *Service) Conclude(ctx context.Context, r store.Run) error {
	if err := markable(r); err != nil {
		return err
	}
	result, err := s.resultSoFar(ctx, r)
	if err != nil {
		return err
	}
	result.Outcome, result.DurationMS = run.Outcome{Verdict: run.Passed}, store.Now()-r.StartedAt
	for _, step := range result.Steps {
		if step.Verdict == run.Failed || step.Verdict == run.Blocked {
			result.Outcome = result.Worse(run.Outcome{Verdict: step.Verdict, Reason: cmp.Or(step.Reason, fmt.Sprintf("Step %d was marked %s.", step.Number, step.Verdict))})
		}
	}
	switch open := slices.IndexFunc(result.Steps, func(step run.Step) bool { return step.Verdict == "" }); {
	case len(result.Steps) == 0:
		return refusal.Conflict("", "The case has no steps, so it cannot pass. Cancel the run.")
	case result.Verdict == run.Passed && open >= 0:
		return refusal.Conflict("", "Step %d is not marked. Mark every step, or the one that stopped the run.", open+1)
	}
	ending, err := s.endingOf(ctx, r, result)
	if err != nil {
		return err
	}
	return s.finish(ctx, r, ending, func(p *progress) error {
		// Finishing is the run's only change since its marks were read.
		if now, err := p.Run(ctx, r.ProjectID, r.ID); err != nil || now.Revision == r.Revision+1 {
			return err
		}
		return refusal.Conflict("", "Somebody has just marked a step. Look at the run again.")
	})
}

func markable(r store.Run) error {
	switch {
	case r.Type != store.Manual:
		return refusal.Conflict("", "A robot carries out this run, so its steps cannot be marked.")
	case r.State == store.Pending:
		return refusal.Conflict("", "The execution has not been started.")
	case r.State == store.Finished:
		return refusal.Conflict("", "The run has finished.")
	}
	return nil
}

// Override puts a person's verdict beside a finished run's own, in one transaction with audit.
func (s *Service) Override(ctx context.Context, r store.Run, verdict run.Verdict, reason, person string, audit func(*store.Store) error) (store.Run, error) {
	if r.State != store.Finished {
		return r, refusal.Conflict("", "The run has not finished.")
	}
	return s.transition(ctx, func(tx *store.Store) (store.Run, error) {
		if err := audit(tx); err != nil {
			return r, err
		}
		return tx.OverrideRun(ctx, r.ID, verdict, reason, person)
	})
}
