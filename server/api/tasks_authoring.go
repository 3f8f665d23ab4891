package api

import (
	"context"
	"errors"
	"slices"

	"testhand/server/auth"
	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/server/tasks"
	"testhand/shared/task"
)

// Authoring is what a task that builds a case from a prompt has, beside what every task has.
type Authoring struct {
	Prompt       string          `json:"prompt"`
	Conversation []task.Message  `json:"conversation"`
	Info         task.Info       `json:"info"`
	Outline      task.Outline    `json:"outline"`
	References   []ReferenceCase `json:"references"`
}

// ReferenceCase is a case whose screenshots the model sees.
type ReferenceCase struct {
	ID          string   `json:"id"`
	Key         string   `json:"key"`
	Title       string   `json:"title"`
	Screenshots []string `json:"screenshots" doc:"Paths under the project's. A case that has not passed has none."`
}

// Words are what a person says to an agent.
type Words struct {
	Text string `json:"text" minLength:"1" maxLength:"8000"`
}

// AppSummary is what agents have written down about a project's app. People may correct it.
type AppSummary struct {
	Text string `json:"text" maxLength:"4000"`
}

func (a *API) authoringRoutes() {
	route(a, op(auth.Tester, "POST /api/projects/{project}/authoring", "Plan a case from a prompt"), a.author)
	route(a, op(auth.Viewer, "GET"+oneTask+"/authoring", "Get a task's outline"), ofTask(a, a.authoring))
	route(a, op(auth.Tester, "PUT"+oneTask+"/authoring", "Edit a task's outline"), ofTask(a, a.editAuthoring))
	route(a, op(auth.Tester, "POST"+oneTask+"/messages", "Refine a task's outline"), ofTask(a, func(ctx context.Context, t store.Task, in *inTaskWith[Words]) (store.Task, error) {
		credentials, err := a.credentialsFor(ctx, t.ProjectID, t.TaskSetup)
		if err != nil {
			return t, err
		}
		return a.Tasks.Say(ctx, t, in.Body.Text, credentials, person(ctx))
	}))
	route(a, op(auth.Tester, "POST"+oneTask+"/build", "Build a task's case"), ofTask(a, func(ctx context.Context, t store.Task, _ *InTask) (store.Task, error) {
		return a.Tasks.Build(ctx, t, person(ctx))
	}))
	route(a, op(auth.Viewer, "GET"+oneTask+"/steps", "Get the steps that a task has built or recorded"), ofTask(a, func(ctx context.Context, t store.Task, _ *InTask) (sofar task.Checkpoint, err error) {
		err = a.Store.ReadTaskPart(ctx, t.ID, store.TaskProgress, &sofar)
		return sofar, err
	}))
	route(a, taking(2*store.MaxCaseBytes, op(auth.Tester, "POST /api/projects/{project}/recording", "Record steps by hand")), a.record)
	route(a, op(auth.Viewer, "GET /api/projects/{project}/app-summary", "Get the app's summary"), func(ctx context.Context, in *InProject) (AppSummary, error) {
		text, err := a.Store.AppSummary(ctx, in.Project)
		return AppSummary{text}, err
	})
	command(a, op(auth.Tester, "PUT /api/projects/{project}/app-summary", "Correct the app's summary"), func(ctx context.Context, in *withBody[AppSummary]) error {
		return a.Store.SetAppSummary(ctx, in.Project, in.Body.Text)
	})
}

func (a *API) author(ctx context.Context, in *withBody[tasks.Prompt]) (t store.Task, err error) {
	if err := a.checkSettings(ctx, in.Project, &in.Body.Settings); err != nil {
		return t, err
	}
	credentials, err := a.credentialsFor(ctx, in.Project, in.Body.TaskSetup)
	if err != nil {
		return t, err
	}
	return a.Tasks.Author(ctx, in.Project, in.Body, credentials, person(ctx))
}

// credentialsFor lists the names that the caller could use in a task. If they may not be listed, there are none.
func (a *API) credentialsFor(ctx context.Context, project string, setup store.TaskSetup) (names []string, err error) {
	settings, err := a.Runs.Settings(ctx, project, setup)
	if err != nil {
		return nil, err
	}
	list, err := a.listCredentials(ctx, &InFolder{InProject: InProject{project}, Folder: settings.CredentialFolder})
	if _, refused := errors.AsType[*refusal.Error](err); refused {
		return nil, nil
	}
	for _, credential := range list.Credentials {
		if credential.Pool == "" || credential.Pool == settings.Pool {
			names = append(names, credential.Name)
		}
	}
	return slices.Compact(names), err
}

func (a *API) authoring(ctx context.Context, t store.Task, _ *InTask) (Authoring, error) {
	state, err := a.Tasks.Authoring(ctx, t)
	shown := Authoring{state.Prompt, append([]task.Message{}, state.Conversation...), state.Info, state.Outline, []ReferenceCase{}}
	for _, id := range state.References {
		c, err := a.Store.Case(ctx, t.ProjectID, id)
		if err != nil {
			return shown, err
		}
		passed, names, err := a.Tasks.Screenshots(ctx, t.ProjectID, c)
		if err != nil {
			return shown, err
		}
		reference := ReferenceCase{c.ID, c.Case.ID, c.Case.Title, []string{}}
		for _, name := range names {
			reference.Screenshots = append(reference.Screenshots, tasks.FilePath(passed, name))
		}
		shown.References = append(shown.References, reference)
	}
	return shown, err
}

func (a *API) editAuthoring(ctx context.Context, t store.Task, in *inTaskWith[tasks.Draft]) (Authoring, error) {
	err := a.checkSettings(ctx, t.ProjectID, &in.Body.Settings)
	if err == nil {
		err = a.Tasks.Edit(ctx, t, in.Body)
	}
	if err != nil {
		return Authoring{}, err
	}
	return a.authoring(ctx, t, nil)
}

func (a *API) record(ctx context.Context, in *withBody[tasks.Playback]) (store.Task, error) {
	if err := checkDraftLength(in.Body.Case); err != nil {
		return store.Task{}, err
	}
	err := a.checkSettings(ctx, in.Project, &in.Body.Settings)
	if err == nil {
		err = a.checkAttachments(ctx, in.Project, in.Body.CaseContent)
	}
	if err != nil {
		return store.Task{}, err
	}
	return a.Tasks.Record(ctx, in.Project, in.Body, person(ctx))
}
