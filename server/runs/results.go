package runs

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"testhand/server/blob"
	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/run"
)

// maxReported bounds the runs of one report, whose traces are all in memory at once.
const maxReported = 5000

// Results is a finished execution as its page has it: one run for each case, with people's overrides.
type Results struct {
	run.Execution
	// Pictures holds the stored key of each screenshot, by its path in the results.
	Pictures map[string]string
}

// Results gathers what a report of an execution needs. Recordings are left out.
func (s *Service) Results(ctx context.Context, e store.Execution) (Results, error) {
	if e.State != store.Finished {
		return Results{}, refusal.Conflict("", "The execution has not finished. Wait for it, or cancel it.")
	} else if e.Total > maxReported {
		return Results{}, refusal.Conflict("", "A report holds up to %d runs, and this execution has %d.", maxReported, e.Total)
	}
	all, err := s.Store.RunsOfExecution(ctx, e.ProjectID, e.ID, store.Paging{Limit: maxReported})
	if err != nil {
		return Results{}, err
	}
	started := max(e.StartedAt, e.CreatedAt)
	results := Results{run.Execution{Started: time.UnixMilli(started), DurationMS: e.FinishedAt - started, Browser: e.Browser, Model: e.Model}, map[string]string{}}
	for i, r := range byCase(all.Items) {
		trace, err := s.Trace(ctx, r)
		if err != nil {
			return results, err
		}
		result := trace.Result
		result.Recording = ""
		switch {
		case r.Override != "":
			result.Reason = strings.TrimSpace(fmt.Sprintf("%s changed the verdict from %s to %s: %s", r.OverrideBy, r.Verdict, r.Override, r.OverrideReason))
			result.Verdict = r.Override
		case r.SecondTry && r.Verdict == run.Passed:
			result.Reason = "Flaky: it failed, then passed its second try."
		}
		for step := range result.EachStep {
			name := path.Base(step.Screenshot)
			if step.Screenshot = ""; screenshotName.MatchString(name) {
				step.Screenshot = fmt.Sprintf("screenshots/%d-%s", i+1, name)
				results.Pictures[step.Screenshot] = blob.RunKey(r.ProjectID, r.ID, name)
			}
		}
		results.Add(result.Usage)
		results.Runs = append(results.Runs, result)
	}
	return results, nil
}

// byCase puts a second try in the place of its failure, unless it ended with no word on the app.
func byCase(runs []store.Run) []store.Run {
	seconds := map[string]store.Run{}
	for _, r := range runs {
		if verdict := cmp.Or(r.Override, r.Verdict); r.SecondTry && (verdict == run.Passed || verdict == run.Failed) {
			seconds[r.RetryOf] = r
		}
	}
	runs = slices.DeleteFunc(runs, func(r store.Run) bool { return r.SecondTry })
	for i, r := range runs {
		if second, tried := seconds[r.ID]; tried {
			runs[i] = second
		}
	}
	return runs
}
