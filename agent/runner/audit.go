package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/run"
)

// audit decides whether the page is free of accessibility violations. Others are the step's checks.
func (s *stepRun) audit(ctx context.Context, t *trial, others []*trial) error {
	for range maxRetakes + 1 {
		busy, err := s.observe(ctx, browser.Settled, s.deadline())
		if err != nil {
			return err
		}
		if s.snapshot.Native {
			t.Finding = unaudited("a dialog of the browser's own hides it")
			return nil
		}
		limited, cancel := s.limited(ctx, s.loadingDeadline())
		t.violations, err = s.session.Audit(limited)
		cancel()
		switch {
		case errors.Is(err, browser.ErrChanged):
			continue
		case errors.Is(err, errHung):
			t.Finding = unaudited("axe-core did not finish in time")
		case errors.Is(err, browser.ErrUnaudited):
			t.Finding = unaudited(err.Error())
		case err != nil:
			return err
		default:
			t.Finding = weighViolations(t.violations, t.Value)
			if gap := s.auditGap(busy, others); gap != "" && t.Verdict == run.Passed {
				t.Finding = unaudited(gap)
			}
		}
		return nil
	}
	t.Finding = unaudited("it kept being replaced")
	return nil
}

func unaudited(why string) page.Finding {
	return page.Finding{Verdict: run.Blocked, Code: run.Unsettled, Observed: "the page could not be audited: " + why}
}

// auditGap says why finding no violation proves nothing, if it does not.
func (s *stepRun) auditGap(busy string, others []*trial) string {
	switch {
	case busy != "":
		return "it was still busy with " + busy
	case len(s.snapshot.Gaps) > 0:
		return "Testhand cannot read " + s.snapshot.Gaps[0]
	case slices.ContainsFunc(others, func(t *trial) bool { return t.Verdict == run.Passed && !t.Absence && !isApart(t.written) }):
		return "" // The step has shown that this is the page that it means.
	case s.snapshot.Status >= 400:
		return fmt.Sprintf("the app answered with HTTP %d in its place", s.snapshot.Status)
	case s.snapshot.Root.Text() == "" && s.snapshot.Root.All((*page.Node).IsControl) == nil:
		return "it is blank"
	}
	return ""
}

// weighViolations puts the gravest first, and marks those below a level as tolerated.
func weighViolations(violations []run.Violation, level string) page.Finding {
	rank := func(impact string) int { return slices.Index(action.Impacts(), impact) }
	slices.SortStableFunc(violations, func(a, b run.Violation) int { return rank(b.Impact) - rank(a.Impact) })
	var broken []string
	for i, v := range violations {
		if violations[i].Tolerated = rank(v.Impact) >= 0 && rank(v.Impact) < rank(level); !violations[i].Tolerated {
			broken = append(broken, fmt.Sprintf("%s (%s)", v.Rule, v.Impact))
		}
	}
	switch {
	case len(broken) > 0:
		return page.Finding{Verdict: run.Failed, Code: run.Contradicted, Observed: "it breaks " + strings.Join(broken, ", ")}
	case len(violations) > 0:
		return page.Finding{Verdict: run.Passed, Observed: "axe-core found only violations of less impact"}
	}
	return page.Finding{Verdict: run.Passed, Observed: "axe-core found no violations"}
}
