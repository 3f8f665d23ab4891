package runner

import (
	"context"
	"errors"
	"slices"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/run"
)

// maxDiscounts bounds how often checks are evaluated again without a text that cannot be read.
const maxDiscounts = 12

func restsOnText(t *trial) bool {
	return t.Verdict == run.Passed && t.Node != nil && !t.Not && t.That != action.HasState
}

// discountObscured takes back each pass that rests on text which nobody could read.
func (s *stepRun) discountObscured(ctx context.Context, trials []*trial) error {
	ctx, cancel := s.limited(ctx, s.deadline())
	defer cancel()
	view := s.view()
	for tries := 1; ; tries++ {
		var exhibits []page.Exhibit
		resting := slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return !restsOnText(t) })
		for _, t := range resting {
			exhibits = append(exhibits, view.Exhibits(t.Node)...)
		}
		obscured, err := s.session.Obscured(ctx, exhibits)
		// A page that has gone can be asked no more than a toast that has.
		if errors.Is(err, browser.ErrChanged) {
			return nil
		}
		if err != nil || len(obscured) == 0 {
			return err
		}
		view.Snapshot = view.Without(obscured)
		// Nor was it read as it appeared.
		for i, excerpt := range s.history.Appeared {
			s.history.Appeared[i] = excerpt.Without(obscured)
		}
		for _, t := range resting {
			why := obscured[max(0, slices.IndexFunc(obscured, func(o page.Obscured) bool { return t.Node.Holds(o.Element) }))]
			switch t.Finding = view.Check(t.Check); {
			case t.Missing: // The words were found, so they are no paraphrase.
				t.Verdict, t.Code, t.Observed = run.Failed, run.Contradicted, why.String()
			case t.Verdict != run.Passed:
				t.Observed = why.String()
			case tries == maxDiscounts:
				t.Finding = page.Finding{Verdict: run.Blocked, Code: run.Unsettled, Observed: why.String() + ", and so it is with many others"}
			}
		}
	}
}
