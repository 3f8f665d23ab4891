package tasks

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"testhand/server/refusal"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/origin"
	"testhand/shared/run"
	"testhand/shared/task"
)

// Author is the kind of task that builds one case from a prompt.
const Author store.TaskKind = "author"

// Prompt asks for a case.
type Prompt struct {
	Prompt string `json:"prompt" minLength:"1" maxLength:"8000" doc:"What to test. It goes to the model, so keep passwords out of it."`
	store.TaskSetup
	URL        string   `json:"url,omitempty" maxLength:"2000" doc:"Where the case starts, if not at the environment's address."`
	References []string `json:"references,omitempty" maxItems:"3" doc:"IDs of cases whose screenshots the model sees. With none, they are found by search."`
}

// Draft is all that a person may edit between planning turns.
type Draft struct {
	Info       task.Info    `json:"info"`
	Outline    task.Outline `json:"outline"`
	References []string     `json:"references" maxItems:"3" doc:"IDs of cases."`
	Settings   run.Settings `json:"settings,omitzero" doc:"Such as the pool and the model."`
}

// Authoring is the state of an Author task.
type Authoring struct {
	Prompt       string         `json:"prompt"`
	Conversation []task.Message `json:"conversation,omitempty"`
	Info         task.Info      `json:"info"`
	Outline      task.Outline   `json:"outline"`
	References   []string       `json:"references,omitempty"`
	// Credentials are the names that the model may choose from.
	Credentials []string `json:"credentials,omitempty"`
}

// Author makes a task, and has its first outline planned.
func (s *Service) Author(ctx context.Context, project string, prompt Prompt, credentials []string, by runs.Person) (store.Task, error) {
	a := Authoring{Prompt: strings.TrimSpace(prompt.Prompt), References: prompt.References, Credentials: credentials}
	t := store.Task{TaskDetail: store.TaskDetail{TaskSetup: prompt.TaskSetup}}
	t.ProjectID, t.Kind, t.Listed, t.Stage = project, Author, true, task.Planning
	if err := checkText("prompt", a.Prompt); err != nil {
		return t, err
	}
	var err error
	if a.Info, err = s.checkInfo(ctx, project, "", task.Info{Environment: prompt.Environment, URL: prompt.URL, Credential: prompt.Settings.Credential}); err != nil {
		return t, err
	}
	if len(a.References) == 0 {
		a.References, err = s.findReferences(ctx, project, a.Prompt)
	} else {
		err = s.checkReferences(ctx, project, a.References)
	}
	if err != nil {
		return t, err
	}
	a.showIn(&t)
	return s.begin(ctx, next{Task: t, state: a}, by)
}

// showIn keeps a task's name and environment those of its test information.
func (a Authoring) showIn(t *store.Task) {
	t.Name, t.Environment, t.Settings.Credential = cmp.Or(a.Info.Name, shortened(strings.Join(strings.Fields(a.Prompt), " "), 100)), a.Info.Environment, a.Info.Credential
}

// Authoring returns the state of a task, if it is an Author.
func (s *Service) Authoring(ctx context.Context, t store.Task) (a Authoring, err error) {
	if t.Kind != Author {
		return a, refusal.NotFound("outline")
	}
	err = s.Store.ReadTaskPart(ctx, t.ID, store.TaskState, &a)
	a.Outline.Goals = append([]task.Goal{}, a.Outline.Goals...)
	return a, err
}

// editable is Authoring for a task that may still change.
func (s *Service) editable(ctx context.Context, t store.Task) (Authoring, error) {
	switch t.Status {
	case store.TaskWorking:
		return Authoring{}, errWorking()
	case store.TaskDone:
		return Authoring{}, refusal.Conflict("", "The case has been saved. Change it in the editor, or start a new task.")
	}
	return s.Authoring(ctx, t)
}

// Edit stores a person's changes. Other tasks in the outline make void what was built for the old ones.
func (s *Service) Edit(ctx context.Context, seen store.Task, draft Draft) error {
	a, err := s.editable(ctx, seen)
	if err != nil {
		return err
	}
	if draft.Info, err = s.checkInfo(ctx, seen.ProjectID, "info.", draft.Info); err != nil {
		return err
	}
	if err := s.checkReferences(ctx, seen.ProjectID, draft.References); err != nil {
		return err
	}
	void := !slices.Equal(a.Outline.Goals, draft.Outline.Goals)
	a.Info, a.Outline, a.References = draft.Info, draft.Outline, draft.References
	_, err = s.change(ctx, seen.ProjectID, seen.ID, func(tx *store.Store, t *store.Task) error {
		if t.RunID != seen.RunID || t.Status != seen.Status {
			return errChanged()
		}
		t.Settings = draft.Settings
		if a.showIn(t); void {
			t.Stage, t.Questions, t.Findings, t.Latest = task.Planning, nil, nil, ""
			settle(t, store.TaskReady, "")
			if err := tx.ClearTaskWork(ctx, t.ID); err != nil {
				return err
			}
		}
		return tx.WriteTaskPart(ctx, t.ID, store.TaskState, a)
	})
	return err
}

// Say adds a person's message to the conversation, and has the outline planned again.
func (s *Service) Say(ctx context.Context, t store.Task, text string, credentials []string, by runs.Person) (store.Task, error) {
	a, err := s.editable(ctx, t)
	if text = strings.TrimSpace(text); err == nil {
		err = checkText("text", text)
	}
	if err != nil {
		return t, err
	} else if len(a.Conversation)+2 > task.MaxMessages {
		return t, refusal.Conflict("text", "A conversation may have %d messages. Edit the outline yourself, or start a new task.", task.MaxMessages)
	}
	a.Conversation, a.Credentials, t.Stage = append(a.Conversation, task.Message{From: task.FromPerson, Text: text}), credentials, task.Planning
	return s.begin(ctx, next{Task: t, state: a, afresh: true}, by)
}

// Build has the outline built from its start.
func (s *Service) Build(ctx context.Context, t store.Task, by runs.Person) (store.Task, error) {
	if _, err := s.editable(ctx, t); err != nil {
		return t, err
	}
	t.Stage = task.Building
	return s.begin(ctx, next{Task: t, afresh: true}, by)
}

func checkText(field, text string) error {
	if text == "" || len(text) > task.MaxPromptBytes {
		return refusal.Invalid(field, "Say what you want, in at most %d bytes.", task.MaxPromptBytes)
	}
	return nil
}

// checkInfo returns test information with its environment by name.
func (s *Service) checkInfo(ctx context.Context, project, prefix string, info task.Info) (task.Info, error) {
	info.Name, info.URL = strings.TrimSpace(info.Name), strings.TrimSpace(info.URL)
	if _, absolute := origin.Of(info.URL); !absolute && info.URL != "" && !strings.HasPrefix(info.URL, "/") && !strings.HasPrefix(info.URL, "<<") {
		return info, refusal.Invalid(prefix+"url", "Write the address like https://app.example.com/cart, or like /cart.")
	}
	if info.Environment == "" {
		return info, nil
	}
	environment, err := s.Store.Environments().Get(ctx, project, info.Environment)
	info.Environment = environment.Name
	return info, refusal.MissingAs(prefix+"environment", err)
}

func (s *Service) checkReferences(ctx context.Context, project string, ids []string) error {
	for _, id := range ids {
		if _, err := s.Store.Case(ctx, project, id); err != nil {
			return refusal.MissingAs("references", err)
		}
	}
	return nil
}

// settingsWithModel returns a task's settings, and refuses those that have no model.
func (s *Service) settingsWithModel(ctx context.Context, t store.Task) (run.Settings, error) {
	settings, err := s.Runs.Settings(ctx, t.ProjectID, t.TaskSetup)
	if err != nil || settings.Model != "" {
		return settings, err
	}
	policy, err := s.Store.ModelPolicy(ctx)
	switch {
	case err != nil:
		return settings, err
	case len(policy.Models) == 0:
		return settings, refusal.Invalid("settings.model", "Building a case needs a model, and none is allowed on this server. An administrator can allow one under Settings, Models.")
	}
	return settings, refusal.Invalid("settings.model", "Building a case needs a model, and none is chosen. Choose from: %s.", strings.Join(policy.Names(), ", "))
}
