package tasks

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"testhand/server/refusal"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/report"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

// building turns an Author's outline into a case.
type building struct{ *Service }

func (s building) prepare(ctx context.Context, t store.Task, state json.RawMessage) (runs.Stretch, any, error) {
	stretch := runs.Stretch{TaskSetup: t.TaskSetup}
	var a Authoring
	settings, err := s.settingsWithModel(ctx, t)
	if err = errors.Join(err, json.Unmarshal(state, &a)); err != nil {
		return stretch, nil, err
	}
	if len(a.Outline.Goals) == 0 || slices.ContainsFunc(a.Outline.Goals, func(g task.Goal) bool { return strings.TrimSpace(g.Title) == "" }) {
		return stretch, nil, refusal.Invalid("outline.tasks", "The outline needs at least one task, and each needs a title.")
	}
	if testcase.BaseURLIn(settings.Parameters) == "" && !strings.Contains(a.Info.URL, "://") {
		return stretch, nil, refusal.Invalid("info.url", "Say where the app is: choose an environment that has its address, or give a whole URL.")
	}
	var suggested []string
	for _, suggestion := range a.Outline.Components {
		suggested = append(suggested, suggestion.Component)
	}
	if stretch.Components, err = s.componentsCalled(ctx, t.ProjectID, suggested); err != nil {
		return stretch, nil, err
	}
	request := task.BuildRequest{Prompt: a.Prompt, Conversation: a.Conversation, Info: a.Info, Outline: a.Outline}
	request.Info.Name, request.Info.Credential = t.Name, settings.Credential
	request.Project.Components = casesOf(stretch.Components)
	request.Project.Summary, err = s.summary(ctx, t.ProjectID)
	return stretch, request, err
}

func (s building) conclude(ctx context.Context, tx *store.Store, t *store.Task, raw json.RawMessage) error {
	var result task.Result
	switch {
	case json.Unmarshal(raw, &result) != nil:
		return errUnreadable()
	case result.Ending != task.Built && result.Ending != task.BugFound:
		return refusal.Conflict("", "%s", cmp.Or(result.Reason, "The agent gave up, and did not say why."))
	case result.Case == nil || !slices.ContainsFunc(result.Case.Steps, func(step testcase.Step) bool { return step.Expected != "" }):
		return refusal.Conflict("", "The agent's case checks nothing, so it was not kept.")
	}
	// A build that is resumed after its review finds anew whether there is a bug.
	t.Findings = t.Findings[max(len(t.Findings)-1, 0):]
	if result.Ending == task.Built {
		t.Findings, t.Latest = nil, fmt.Sprintf("The case has %s, and passed from a fresh browser.", report.Plural(len(result.Case.Steps), "step"))
	} else {
		t.Latest = "The app seems to contradict the prompt, so the case ends at a step that fails."
	}
	settle(t, store.TaskReview, "")
	proposed := store.TaskCase{Number: 1, Proposal: task.Proposal{Case: *result.Case, Recipes: result.Recipes}}
	return errors.Join(tx.SaveTaskCase(ctx, t.ID, proposed), keepSummary(ctx, tx, t.ProjectID, result.Summary))
}

// componentsCalled returns the components of these names, and all that they call.
func (s *Service) componentsCalled(ctx context.Context, project string, names []string) (called []store.Case, err error) {
	left, err := s.Store.Components(ctx, project)
	for len(names) > 0 {
		name := testcase.NameKey(names[0])
		names = names[1:]
		if at := slices.IndexFunc(left, func(c store.Case) bool {
			return testcase.NameKey(c.Case.ID) == name || testcase.NameKey(c.Case.Title) == name
		}); at >= 0 {
			called, names = append(called, left[at]), append(names, left[at].Case.CalledNames()...)
			left = slices.Delete(left, at, at+1)
		}
	}
	return called, err
}

func casesOf(stored []store.Case) (cases []testcase.Case) {
	for _, c := range stored {
		cases = append(cases, c.Case)
	}
	return cases
}
