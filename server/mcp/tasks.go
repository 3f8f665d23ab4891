package mcp

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"testhand/server/api"
	"testhand/server/store"
	"testhand/server/tasks"
	"testhand/shared/run"
	"testhand/shared/task"
)

const taskPoll = 300 * time.Millisecond

func (t tools) addTaskTools(server *sdk.Server) {
	add(server, changing("author_case", "Have Testhand's own agent plan a case from a description. It needs a model. Go on with continue_task."), t.authorCase)
	add(server, reading("get_task", "Wait for a task to need something, and read its outline, steps, question and possible bugs."), t.getTask)
	add(server, changing("continue_task", "Refine or build a task's outline, answer its question, accept its case, or stop or resume it. A build acts on the app."), t.continueTask)
}

type casePrompt struct {
	Prompt      string `json:"prompt" jsonschema:"What to test, and what must be true at the end. No passwords."`
	Environment string `json:"environment,omitempty" jsonschema:"The default is the project's only one."`
	URL         string `json:"url,omitempty" jsonschema:"Where to start, if not at the environment's address."`
	Model       string `json:"model,omitempty" jsonschema:"The default is the environment's or the project's."`
	Pool        string `json:"pool,omitempty"`
	Patience
}

func (t tools) authorCase(ctx context.Context, in casePrompt) (shown shownTask, err error) {
	prompt := tasks.Prompt{Prompt: in.Prompt, URL: in.URL, TaskSetup: store.TaskSetup{Settings: run.Settings{Model: in.Model, Pool: in.Pool}}}
	if prompt.Environment, err = t.orOnly(ctx, in.Environment); err != nil {
		return shown, err
	}
	made, err := post[store.Task](ctx, t, "/authoring", prompt)
	if err != nil {
		return shown, err
	}
	return t.getTask(ctx, taskID{made.ID, in.Patience})
}

type taskID struct {
	Task string `json:"task"`
	Patience
}

type shownTask struct {
	Task     string           `json:"task"`
	Status   store.TaskStatus `json:"status"`
	Actions  []string         `json:"possible_actions,omitempty"`
	Link     string           `json:"link"`
	Reason   string           `json:"reason,omitempty"`
	Waiting  string           `json:"waits_for,omitempty"`
	Latest   string           `json:"latest,omitempty"`
	Question string           `json:"question,omitempty"`
	Info     task.Info        `json:"info"`
	Outline  task.Outline     `json:"outline"`
	Steps    []task.Step      `json:"steps,omitempty"`
	Findings []task.Note      `json:"possible_bugs,omitempty"`
}

func actionsAt(status store.TaskStatus) []string {
	return map[store.TaskStatus][]string{
		store.TaskQueued: {"stop"}, store.TaskWorking: {"stop"}, store.TaskReady: {"refine", "build"}, store.TaskNeedsInput: {"answer", "stop"},
		store.TaskReview: {"accept", "refine", "stop"}, store.TaskPaused: {"resume", "stop"}, store.TaskStopped: {"resume", "refine", "build"},
	}[status]
}

func (t tools) getTask(ctx context.Context, in taskID) (shown shownTask, err error) {
	path := "/tasks/" + url.PathEscape(in.Task)
	waiting, cancel := in.limit(ctx)
	defer cancel()
	now, err := get[store.Task](ctx, t, path)
	for err == nil && now.UnderWay && waiting.Err() == nil {
		select {
		case <-time.After(taskPoll):
		case <-waiting.Done():
		}
		now, err = get[store.Task](ctx, t, path)
	}
	if err != nil {
		return shown, err
	}
	planned, err := get[api.Authoring](ctx, t, path+"/authoring")
	if err != nil {
		return shown, err
	}
	built, err := get[task.Checkpoint](ctx, t, path+"/steps")
	shown = shownTask{
		Task: now.ID, Status: now.Status, Actions: actionsAt(now.Status), Link: t.link(path), Reason: now.Reason, Waiting: now.Waiting, Latest: now.Latest,
		Info: planned.Info, Outline: planned.Outline, Steps: built.Steps, Findings: now.Findings,
	}
	if asked := now.Questions; len(asked) > 0 && asked[len(asked)-1].Answer == nil {
		shown.Question = asked[len(asked)-1].Text
	}
	return shown, err
}

type taskAction struct {
	Task   string `json:"task"`
	Action string `json:"action" jsonschema:"refine, build, answer, accept, stop or resume. Nothing is saved before accept."`
	Text   string `json:"text,omitempty" jsonschema:"For refine, the change that is wanted. For answer, the answer."`
	Patience
}

func (t tools) continueTask(ctx context.Context, in taskAction) (shownTask, error) {
	path := "/tasks/" + url.PathEscape(in.Task)
	now, err := get[store.Task](ctx, t, path)
	switch {
	case err != nil:
	case in.Action == "refine":
		_, err = post[store.Task](ctx, t, path+"/messages", api.Words{Text: in.Text})
	case in.Action == "answer":
		_, err = post[store.Task](ctx, t, fmt.Sprintf("%s/questions/%d/answer", path, max(len(now.Questions), 1)), task.Answer{Text: in.Text})
	case in.Action == "accept":
		_, err = post[store.Case](ctx, t, path+"/cases/1/accept", tasks.Filing{})
	case in.Action == "build" || in.Action == "stop" || in.Action == "resume":
		_, err = post[store.Task](ctx, t, path+"/"+in.Action, nil)
	default:
		err = errors.New("the action must be refine, build, answer, accept, stop or resume")
	}
	if err != nil {
		return shownTask{}, err
	}
	return t.getTask(ctx, taskID{in.Task, in.Patience})
}
