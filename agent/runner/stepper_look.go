package runner

import (
	"context"
	"errors"
	"maps"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/agent/planner"
	"testhand/shared/action"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// Sight is the page as the latest step left it. Its View is not redacted: put whatever leaves it through Redact.
type Sight struct {
	planner.Situation
	// Status is the HTTP status of the page's document.
	Status int
}

// Outline describes the page in at most limit bytes, without secrets. Of long lists it keeps what about mentions.
func (s Sight) Outline(about string, limit int) page.Outline {
	return s.View.Root.Outline(page.Outlining{Redact: s.Redact, About: about, Limit: limit})
}

func (s *Stepper) aside() *stepRun { return &stepRun{caseRun: s.c} }

// Look lets the page settle, and reads it. It sends no input.
func (s *Stepper) Look(ctx context.Context) (Sight, error) {
	r := s.aside()
	for tries := 0; ; tries++ {
		_, err := r.settle(ctx, browser.Settled, r.deadline(), false)
		if err == nil {
			err = r.snap(ctx)
		}
		if err == nil {
			return s.Sight(), nil
		}
		if !errors.Is(err, browser.ErrChanged) || tries > maxRetakes {
			return Sight{}, &stop{Outcome: outcomeOf(ctx, err)}
		}
	}
}

// Sight returns the page as it was last read, by a step or by Look. Its Values include the run's parameters.
func (s *Stepper) Sight() Sight {
	situation := s.aside().situation()
	used := situation.Values
	situation.Values = map[string]string{}
	for name, value := range s.c.config.Parameters {
		if !testcase.SecretName(name) && testcase.NameKey(name) != testcase.NameKey(testcase.BaseURL) {
			situation.Values[name] = value
		}
	}
	maps.Copy(situation.Values, used)
	return Sight{situation, s.c.session.Place().Status}
}

// Picture returns a masked JPEG of the page, or nothing while a dialog of the browser's own hides it.
func (s *Stepper) Picture(ctx context.Context) ([]byte, error) {
	if s.c.snapshot == nil {
		return nil, nil
	}
	return s.aside().screenshot(ctx)
}

// Try evaluates a check on the page as it was last read. It neither acts nor waits, and is no evidence.
func (s *Stepper) Try(check action.Check) page.Finding { return s.try(s.c.view(), check) }

func (s *Stepper) try(view page.View, check action.Check) page.Finding {
	var err error
	if check = check.Map(s.c.expanding(&err)); err != nil || view.Snapshot == nil {
		return page.Finding{Verdict: run.Blocked, Code: run.MissingValue, Observed: "a value is missing, or no page is open"}
	}
	finding := view.Check(check)
	finding.Observed = s.c.clean(finding.Observed)
	return finding
}

// Address returns the whole URL that a step would open for a text such as /orders.
func (s *Stepper) Address(text string) (string, error) { return s.c.address(text) }
