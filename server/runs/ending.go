package runs

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"testhand/server/store"
	"testhand/shared/report"
	"testhand/shared/run"
)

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

func (s *Service) endingOf(ctx context.Context, r store.Run, result run.Run) (store.Ending, error) {
	cost, err := s.cost(ctx, r, result.Usage)
	ending := store.Ending{
		Verdict: report.VerdictOf(&result), Code: result.Code, Reason: result.Reason, DurationMS: result.DurationMS,
		Adapted: result.Adapted, Judged: result.Judged, Assisted: result.Assisted,
		Spending: store.Spending{ModelCalls: result.ModelCalls, Tokens: int64(result.InputTokens + result.OutputTokens), Cost: cost},
	}
	ending.Cause = cause(ending, result.Source)
	return ending, err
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
