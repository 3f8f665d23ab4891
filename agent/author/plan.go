package author

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"testhand/agent/model"
	"testhand/agent/secret"
	"testhand/shared/run"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

var (
	//go:embed plan.txt
	planPrompt string
	//go:embed plan.json
	planSchema []byte
)

const (
	maxRelated    = 5
	maxComponents = 20
	maxPlanNotes  = 10
)

type planReply struct {
	task.Info
	task.Outline
	Reply   string `json:"reply"`
	Summary string `json:"summary"`
}

// Plan is one turn of the conversation. It makes one request of the model, and needs no browser.
func (a *Author) Plan(ctx context.Context, r task.PlanRequest) (task.Plan, run.Usage, error) {
	if a.config.Runner.Model == nil {
		return task.Plan{}, run.Usage{}, ErrNoModel
	}
	if err := CheckPrompt(r.Prompt, r.Conversation); err != nil {
		return task.Plan{}, run.Usage{}, err
	}
	redact := a.redactor().Redact
	sheet, pictured := contactSheet(r.Project.References)
	request := model.Request{System: planPrompt, Text: a.planBrief(r, pictured, redact), Image: sheet, SchemaName: "outline", Schema: planSchema}
	reply, usage, err := ask(ctx, a.config.Runner.Model, request, redact, func(reply *planReply) (err error) {
		if reply.Info, err = chosenInfo(reply.Info, r); err == nil {
			reply.Outline, err = checkedOutline(reply.Outline, r.Project.Components)
		}
		return err
	})
	if err != nil {
		return task.Plan{}, usage, err
	}
	summary := cut(cmp.Or(strings.TrimSpace(reply.Summary), r.Project.Summary), task.MaxSummary)
	return task.Plan{Info: reply.Info, Outline: reply.Outline, Reply: cut(reply.Reply, 2000), Summary: summary}, usage, nil
}

// redactor knows the secrets that can be known before a browser opens.
func (a *Author) redactor() *secret.Redactor {
	redactor := secret.NewRedactor(a.config.Runner.Secrets...)
	for name, value := range a.config.Runner.Parameters {
		if testcase.SecretName(name) {
			redactor.Add(secret.New("<<"+name+">>", value))
		}
	}
	return redactor
}

func (a *Author) planBrief(r task.PlanRequest, pictured []string, redact func(string) string) string {
	b, project := brief{redact: redact}, r.Project
	b.line("The app", project.Summary)
	b.list("Guidance", a.config.Runner.Guidance...)
	b.list("Environments", each(project.Environments, func(e task.Environment) string {
		return fmt.Sprintf("%q: url %q, credential %q", e.Name, e.URL, e.Credential)
	})...)
	b.list("Credentials", project.Credentials...)
	b.list("Parameters", project.Parameters...)
	b.list("Components", each(project.Components[:min(len(project.Components), maxComponents)], caseText)...)
	b.list("Related cases", each(project.Related[:min(len(project.Related), maxRelated)], caseText)...)
	b.list("The picture has a row of screenshots from each of these cases", pictured...)
	b.line("Name", r.Info.Name)
	b.line("Description", r.Info.Description)
	b.line("Environment", r.Info.Environment)
	b.line("URL", r.Info.URL)
	b.line("Credential", r.Info.Credential)
	b.outline(r.Outline)
	b.request(r.Prompt, r.Conversation)
	return b.String()
}

// chosenInfo holds the model to the environments, addresses and credentials that it was given.
func chosenInfo(info task.Info, r task.PlanRequest) (task.Info, error) {
	// What a person has filled in stands, until they have said something that could change it.
	first, second := info, r.Info
	if len(r.Conversation) == 0 {
		first, second = second, first
	}
	info = task.Info{
		Name: cut(oneLine(cmp.Or(first.Name, second.Name)), 200), Description: cut(cmp.Or(first.Description, second.Description), 2000),
		Environment: cmp.Or(first.Environment, second.Environment), URL: cmp.Or(first.URL, second.URL), Credential: cmp.Or(first.Credential, second.Credential),
	}
	environments, addresses := []string{"", r.Info.Environment}, append(addressesIn(personsWords(r.Prompt, r.Conversation)), "", r.Info.URL)
	credentials := append([]string{"", r.Info.Credential}, r.Project.Credentials...)
	for _, e := range r.Project.Environments {
		environments, addresses, credentials = append(environments, e.Name), append(addresses, e.URL), append(credentials, e.Credential)
	}
	switch {
	case info.Name == "":
		return info, errors.New("the name is empty")
	case !slices.Contains(environments, info.Environment):
		return info, fmt.Errorf("there is no environment %q", info.Environment)
	case !slices.Contains(addresses, info.URL):
		return info, fmt.Errorf("nobody gave the address %q", info.URL)
	case !slices.Contains(credentials, info.Credential):
		return info, fmt.Errorf("there is no credential %q", info.Credential)
	}
	return info, nil
}

func checkedOutline(o task.Outline, components []testcase.Case) (task.Outline, error) {
	if len(o.Goals) == 0 || len(o.Goals) > task.MaxGoals {
		return o, fmt.Errorf("an outline has from 1 to %d tasks", task.MaxGoals)
	}
	for i, goal := range o.Goals {
		if o.Goals[i] = (task.Goal{Title: cut(oneLine(goal.Title), 300), Validation: cut(oneLine(goal.Validation), 2000)}); o.Goals[i].Title == "" || o.Goals[i].Validation == "" {
			return o, fmt.Errorf("task %d needs a title and a validation", i+1)
		}
	}
	o.Notes = each(o.Notes[:min(len(o.Notes), maxPlanNotes)], func(note string) string { return cut(note, 1000) })
	suggested := o.Components[:min(len(o.Components), maxComponents)]
	o.Components = nil
	for _, s := range suggested {
		if at := slices.IndexFunc(components, titled(s.Component)); at >= 0 {
			o.Components = append(o.Components, task.Suggestion{Component: components[at].Title, Reason: cut(s.Reason, 1000), Preferred: s.Preferred})
		}
	}
	return o, nil
}

func titled(title string) func(testcase.Case) bool {
	return func(c testcase.Case) bool { return testcase.NameKey(c.Title) == testcase.NameKey(title) }
}
