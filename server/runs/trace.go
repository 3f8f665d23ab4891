package runs

import (
	"context"
	"fmt"
	"slices"
	"time"

	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/run"
)

// Trace is all that is known of a run.
type Trace struct {
	Run store.Run `json:"run"`
	// Case is the version that the run froze.
	Case   protocol.Case      `json:"case"`
	Result run.Run            `json:"result" doc:"Until the run finishes, a step that has not ended has no verdict."`
	Log    []protocol.LogLine `json:"log"`
	// LastPass is the ID of the case's latest passing run before this one.
	LastPass string `json:"last_pass,omitempty"`
}

// Trace returns a run's trace, as far as it has come.
func (s *Service) Trace(ctx context.Context, r store.Run) (t Trace, err error) {
	runs := []store.Run{r}
	if err := s.Explain(ctx, r.ProjectID, runs); err != nil {
		return t, err
	}
	t = Trace{Run: runs[0], Log: []protocol.LogLine{}}
	if t.Case, err = s.Store.RunCase(ctx, r.ID); err != nil {
		return t, err
	}
	if t.Result, err = s.Store.RunResult(ctx, r.ID); refusal.IsNotFound(err) {
		t.Result, err = s.resultSoFar(ctx, r)
	}
	if err != nil {
		return t, err
	}
	if t.Result.Recording = ""; r.Recorded {
		t.Result.Recording = RecordingName
	}
	if err := s.forgetRemovedFiles(ctx, &t); err != nil {
		return t, err
	}
	logs, err := s.Store.RunEvents(ctx, r.ID, store.LogEvent)
	if err != nil {
		return t, err
	}
	for _, e := range logs {
		t.Log = append(t.Log, e.Log...)
	}
	t.LastPass, err = s.Store.LastPass(ctx, r)
	return t, err
}

// resultSoFar builds the result of a run that no robot has finished, from its case and its events.
func (s *Service) resultSoFar(ctx context.Context, r store.Run) (run.Run, error) {
	frozen, err := s.Store.RunCase(ctx, r.ID)
	if err != nil {
		return run.Run{}, err
	}
	result := run.Unstarted(frozen.Unpack())
	result.Outcome, result.DurationMS = run.Outcome{Verdict: r.Verdict, Code: r.Code, Reason: r.Reason}, r.DurationMS
	result.Started, result.ModelCalls = time.UnixMilli(max(r.StartedAt, r.CreatedAt)), r.ModelCalls
	events, err := s.Store.RunEvents(ctx, r.ID, store.StepEvent)
	for _, e := range events {
		steps := result.Steps
		if e.Step.Precondition {
			steps = result.Preconditions
		}
		if n := e.Step.Trace.Number; n >= 1 && n <= len(steps) {
			steps[n-1] = e.Step.Trace
		}
	}
	what, open := map[run.Code]string{run.RobotLost: "The robot was lost", run.RobotBroke: "Testhand broke"}[r.Code]
	for step := range result.EachStep {
		switch {
		case step.Verdict != "" || r.State != store.Finished:
		case open:
			step.Outcome, open = run.Outcome{Verdict: run.Error, Code: r.Code, Reason: what + ", so this step's effect is unknown."}, false
		default:
			step.Verdict = run.Skipped
		}
	}
	return result, err
}

// Explain says what each of a project's runs that has not started is waiting for.
func (s *Service) Explain(ctx context.Context, project string, runs []store.Run) (err error) {
	var locks []string
	lacks := map[string]string{}
	for i := range runs {
		r := &runs[i]
		if r.State == store.Pending {
			r.Waiting = "the execution to be started"
		}
		if r.State != store.Queued {
			continue
		}
		if locks == nil {
			if locks, err = s.Store.TakenLocks(ctx, project); err != nil {
				return err
			}
		}
		if _, known := lacks[r.Pool]; !known {
			if lacks[r.Pool], err = s.Store.PoolLack(ctx, r.Pool); err != nil {
				return err
			}
		}
		switch {
		case r.Type == store.Manual:
			r.Waiting = "a person"
		case lacks[r.Pool] != "":
			r.Waiting = "a robot: " + lacks[r.Pool]
		case r.ReleasedAt > 0:
			r.Waiting = fmt.Sprintf("a free robot in the pool %q", r.Pool)
		case slices.Contains(locks, r.Lock):
			r.Waiting = fmt.Sprintf("the lock %q, which another run holds", r.Lock)
		default:
			r.Waiting = "the runs before it"
		}
	}
	return nil
}
