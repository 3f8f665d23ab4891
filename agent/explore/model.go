package explore

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"testhand/agent/model"
	"testhand/shared/action"
	"testhand/shared/exploration"
	"testhand/shared/interpret"
	"testhand/shared/testcase"
)

var (
	//go:embed steps.txt
	stepsPrompt string
	//go:embed draft.txt
	draftPrompt string
	//go:embed repair.txt
	repairPrompt string
	//go:embed draft.json
	draftSchema []byte
	//go:embed repair.json
	repairSchema []byte
)

const (
	// callsPerAsk is the most that one request can come to, with its retries.
	callsPerAsk  = 3
	outputTokens = 16_000
	maxDrafts    = 12
	maxSteps     = 40
	maxStepRunes = 2000
	repairBatch  = 5
	// minRounds has a model look for gaps after it first thinks that there are none.
	minRounds = 3
)

type draftedStep struct {
	Action   string `json:"action"`
	Expected string `json:"expected"`
}

type drafts struct {
	Digest string `json:"digest"`
	Cases  []struct {
		Title    string           `json:"title"`
		Kind     exploration.Kind `json:"kind"`
		Flow     int              `json:"flow"`
		SignedIn bool             `json:"signed_in"`
		Steps    []draftedStep    `json:"steps"`
	} `json:"cases"`
	More bool `json:"more"`
}

type repairs struct {
	Cases []struct {
		Number  int           `json:"number"`
		Reason  string        `json:"reason"`
		Verdict string        `json:"verdict"`
		Steps   []draftedStep `json:"steps"`
	} `json:"cases"`
}

func (e *Explorer) callsLeft() int {
	if e.model == nil {
		return 0
	}
	return e.Budget.ModelCalls - e.state.Usage.ModelCalls
}

// consult makes one request. A model that gives nothing usable ends the exploration, which can be resumed.
func consult[Reply any](ctx context.Context, e *Explorer, request model.Request) (reply Reply, err error) {
	request.System, request.Text, request.MaxOutputTokens = request.System+stepsPrompt, e.runner.Redact(request.Text), outputTokens
	usage, err := e.model.Ask(ctx, request, func(text string) error {
		reply = *new(Reply)
		if err := json.Unmarshal([]byte(text), &reply); err != nil {
			return fmt.Errorf("the reply is not JSON of the schema: %w", err)
		}
		return nil
	})
	e.state.Usage.Add(usage)
	return reply, err
}

// drafting asks for more cases, while enough calls are left to correct them too.
func (e *Explorer) drafting() task {
	needed := callsPerAsk + min(e.state.Rounds, 1)
	if e.callsLeft() < needed || e.state.Exhausted || len(e.state.Pages) == 0 || slices.Equal(e.Kinds, []exploration.Kind{exploration.Accessibility}) {
		return nil
	}
	return e.draft
}

func (e *Explorer) draft(ctx context.Context) error {
	e.tell(exploration.Began, "Planning workflows", "", "")
	request := model.Request{System: draftPrompt, Text: e.draftText(), SchemaName: "cases", Schema: draftSchema}
	if e.state.Rounds == 0 {
		request.Text, request.Files = request.Text+e.attached.text, e.attached.files
	}
	reply, err := consult[drafts](ctx, e, request)
	if err != nil {
		return err
	}
	if e.state.Rounds++; e.state.Rounds == 1 && len(e.Attachments) > 0 {
		e.state.Digest = short(reply.Digest, exploration.MaxNotesBytes)
	}
	known := len(e.state.Scenarios)
	for _, d := range reply.Cases[:min(len(reply.Cases), maxDrafts)] {
		title := short(strings.Join(strings.Fields(d.Title), " "), 200)
		s := exploration.Scenario{Key: byModel + " " + title, Suite: exploration.PrimaryWorkflows, Kind: d.Kind, Probe: byModel, Case: testcase.Case{Title: title}}
		if d.Flow >= 1 && d.Flow <= len(e.Flows) {
			s.Suite, s.Flow = exploration.RequestedWorkflows, d.Flow
		}
		if d.SignedIn && e.state.Entry != nil {
			s.Case.Preconditions = []string{e.enter()}
		}
		isKnown := slices.ContainsFunc(e.state.Scenarios, func(other exploration.Scenario) bool { return other.Key == s.Key })
		if title != "" && !isKnown && slices.Contains(e.Kinds, d.Kind) && len(e.state.Scenarios) < maxScenarios {
			e.adopt(&s, d.Steps)
			e.state.Scenarios = append(e.state.Scenarios, s)
		}
	}
	e.state.Exhausted = !reply.More && e.state.Rounds >= minRounds || len(e.state.Scenarios) == known
	return nil
}

// adopt gives a scenario a model's steps. Those that break a rule go back to the model unrun.
func (e *Explorer) adopt(s *exploration.Scenario, steps []draftedStep) {
	s.Case.Steps, s.Status, s.Reason, s.Seen = nil, exploration.Planned, "", ""
	for _, step := range steps[:min(len(steps), maxSteps)] {
		s.Case.Steps = append(s.Case.Steps, testcase.Step{
			Action: short(strings.TrimSpace(step.Action), maxStepRunes), Expected: short(strings.TrimSpace(step.Expected), maxStepRunes),
		})
	}
	if err := e.vet(s.Case.Steps); err != nil {
		if s.Status, s.Reason = exploration.ToRepair, err.Error(); s.Repairs == maxRepairs {
			s.Status = exploration.Dropped
		}
	}
}

func (e *Explorer) vet(steps []testcase.Step) error {
	if !slices.ContainsFunc(steps, func(s testcase.Step) bool { return s.Expected != "" }) {
		return errors.New("it expects nothing")
	}
	for i, step := range steps {
		for _, a := range interpret.Actions(step.Action) {
			if a.Do == action.Open && !e.isMapped(a.Value) {
				return fmt.Errorf("step %d opens %s, which is not among the app's pages. Get there by the page's own controls", i+1, a.Value)
			}
		}
	}
	return nil
}

func (e *Explorer) isMapped(address string) bool {
	address = e.local(address)
	template := templateOf(address)
	return address == "" || strings.HasPrefix(address, "/") && (template == templateOf(e.URL) || e.page(template) != nil || e.page(siblingsOf(template)) != nil)
}

// repairing tells the model of several drafts that went wrong, in one call.
func (e *Explorer) repairing(fits func(exploration.Scenario) bool) task {
	var batch []int
	for i, s := range e.state.Scenarios {
		if s.Status == exploration.ToRepair && fits(s) && len(batch) < repairBatch {
			batch = append(batch, i)
		}
	}
	if len(batch) == 0 || e.callsLeft() < callsPerAsk {
		return nil
	}
	return func(ctx context.Context) error { return e.repair(ctx, batch) }
}

func (e *Explorer) repair(ctx context.Context, batch []int) error {
	e.tell(exploration.Began, "Correcting drafts", "", "")
	reply, err := consult[repairs](ctx, e, model.Request{System: repairPrompt, Text: e.repairText(batch), SchemaName: "repairs", Schema: repairSchema})
	if err != nil {
		return err
	}
	e.scene = exploration.Scene{}
	for i, at := range batch {
		s := &e.state.Scenarios[at]
		s.Status, s.Seen, s.Repairs = exploration.Dropped, "", s.Repairs+1
		for _, r := range reply.Cases {
			switch {
			case r.Number != i+1:
			case r.Verdict == "corrected":
				if e.adopt(s, r.Steps); s.Key == entryKey {
					s.Probe = byModel
				}
			case r.Verdict == "bug":
				e.report(exploration.SuspectedBug, s.Case.Title+": "+r.Reason, "", len(s.Case.Preconditions) > 0, s.Case.Steps)
				fallthrough
			default:
				s.Reason = short(r.Reason, maxNewsRunes)
			}
		}
		if s.Status == exploration.Dropped {
			e.tell(exploration.GaveUp, s.Case.Title, s.Reason, "")
		}
	}
	return nil
}
