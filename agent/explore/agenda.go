package explore

import (
	"context"
	"slices"

	"testhand/shared/exploration"
	"testhand/shared/testcase"
)

// Shares of the time after which mapping, and then the cases that need no model, give way to other work.
const (
	mappingShare = 0.3
	probingShare = 0.5
)

type task func(context.Context) error

// start plans the first work.
func (e *Explorer) start() {
	e.state.Leads = []exploration.Lead{{URL: e.URL, Route: []testcase.Step{e.open(e.URL)}}}
	if e.model != nil {
		return
	}
	for i, flow := range e.Flows {
		e.state.Scenarios = append(e.state.Scenarios, exploration.Scenario{
			Key: "flow " + flow, Suite: exploration.RequestedWorkflows, Kind: exploration.Positive, Probe: byModel, Flow: i + 1,
			Case: testcase.Case{Title: flow}, Status: exploration.Dropped, Reason: "a workflow needs a model, and none is chosen",
		})
	}
}

// next returns the most pressing task, or nil. Cases that only read come before the model's, which may change what they see.
func (e *Explorer) next() task {
	used := float64(e.state.WorkedMS) / float64(e.Budget.Time().Milliseconds())
	isEntry := func(s exploration.Scenario) bool { return s.Key == entryKey }
	probing := e.trial(exploration.Planned, func(s exploration.Scenario) bool { return s.Probe != byModel })
	if e.model != nil && len(e.state.Cases()) >= e.Budget.Cases/2 {
		used = max(used, probingShare)
	}
	var early []task
	if used < mappingShare {
		early = append(early, e.mapping())
	}
	if used < probingShare || e.model == nil {
		early = append(early, probing)
	}
	for _, t := range slices.Concat([]task{e.trial(exploration.Planned, isEntry), e.trial(exploration.ToRetry, isEntry), e.repairing(isEntry)}, early, []task{
		e.trial(exploration.Planned, func(s exploration.Scenario) bool { return s.Probe == byModel }), e.repairing(anyScenario), e.drafting(),
		probing, e.mapping(), e.trial(exploration.ToRetry, anyScenario),
	}) {
		if t != nil {
			return t
		}
	}
	return nil
}

func anyScenario(exploration.Scenario) bool { return true }

// trial picks the scenario whose sort and page have had the fewest turns, so that a short time still gives a broad suite.
func (e *Explorer) trial(status exploration.Status, fits func(exploration.Scenario) bool) task {
	sorts, pages := map[string]int{}, map[string]int{}
	for _, s := range e.state.Scenarios {
		if s.Status != status {
			sorts[s.Probe]++
			pages[s.Page]++
		}
	}
	best, least := -1, 0
	for i, s := range e.state.Scenarios {
		if turns := 2*sorts[s.Probe] + pages[s.Page] + 10*s.Tries; s.Status == status && fits(s) && (best < 0 || turns < least) {
			best, least = i, turns
		}
	}
	if best < 0 {
		return nil
	}
	return func(ctx context.Context) error { return e.try(ctx, best) }
}
