package api

import (
	"context"

	"testhand/server/auth"
	"testhand/server/store"
	"testhand/server/tasks"
	"testhand/shared/task"
)

const oneTask = " /api/projects/{project}/tasks/{task}"

// InTask is embedded in the input of the routes of one task.
type InTask struct {
	InProject
	Task string `path:"task" maxLength:"64"`
}

func (in InTask) names() InTask { return in }

// ofTask makes a handler of what needs the task that the path names, as it is stored.
func ofTask[I interface{ names() InTask }, O any](a *API, handler func(context.Context, store.Task, *I) (O, error)) func(context.Context, *I) (O, error) {
	return func(ctx context.Context, in *I) (out O, err error) {
		path := (*in).names()
		t, err := a.Store.Task(ctx, path.Project, path.Task)
		if err != nil {
			return out, err
		}
		return handler(ctx, t, in)
	}
}

type inTaskWith[T any] struct {
	InTask
	Body T
}

type inTaskItem[T any] struct {
	InTask
	Number int `path:"number" minimum:"1"`
	Body   T
}

func (a *API) taskRoutes() {
	route(a, op(auth.Viewer, "GET /api/projects/{project}/tasks", "List tasks"), func(ctx context.Context, in *struct {
		InProject
		store.Paging
		Completed bool `query:"completed" doc:"Those that are done or stopped, and not the active ones."`
	}) (store.Page[store.TaskSummary], error) {
		return a.Tasks.List(ctx, in.Project, in.Completed, in.Paging)
	})
	route(a, op(auth.Viewer, "GET"+oneTask, "Get a task"), func(ctx context.Context, in *InTask) (store.Task, error) {
		return a.Tasks.Get(ctx, in.Project, in.Task)
	})
	command(a, op(auth.Tester, "DELETE"+oneTask, "Delete a task"), a.deleteTask)
	route(a, op(auth.Viewer, "GET"+oneTask+"/activity", "List a task's activity"), ofTask(a, func(ctx context.Context, t store.Task, in *struct {
		InTask
		store.Paging
	}) (store.Page[store.TaskActivity], error) {
		return a.Store.TaskActivities(ctx, t.TaskSummary, in.Paging)
	}))
	route(a, op(auth.Viewer, "GET"+oneTask+"/cases", "List the cases that a task has handed in"), ofTask(a, func(ctx context.Context, t store.Task, _ *InTask) ([]store.TaskCase, error) {
		return a.Store.TaskCases(ctx, t.ID)
	}))
	route(a, op(auth.Tester, "POST"+oneTask+"/cases/{number}/accept", "Accept a task's case"), ofTask(a, a.acceptTaskCase))
	route(a, op(auth.Tester, "POST"+oneTask+"/questions/{number}/answer", "Answer a task's question"), ofTask(a, func(ctx context.Context, t store.Task, in *inTaskItem[task.Answer]) (store.Task, error) {
		return a.Tasks.Answer(ctx, t, in.Number, in.Body, person(ctx))
	}))
	route(a, op(auth.Tester, "POST"+oneTask+"/pause", "Pause a task"), ofTask(a, func(ctx context.Context, t store.Task, _ *InTask) (store.Task, error) {
		return a.Tasks.Pause(ctx, t, person(ctx))
	}))
	route(a, op(auth.Tester, "POST"+oneTask+"/resume", "Resume a task"), ofTask(a, func(ctx context.Context, t store.Task, _ *InTask) (store.Task, error) {
		return a.Tasks.Resume(ctx, t, person(ctx))
	}))
	route(a, op(auth.Tester, "POST"+oneTask+"/stop", "Stop a task"), ofTask(a, func(ctx context.Context, t store.Task, in *struct {
		InTask
		Gently bool `query:"gently" doc:"Let it finish the piece of work that it is on."`
	}) (store.Task, error) {
		return a.Tasks.Stop(ctx, t, in.Gently, person(ctx))
	}))
	a.authoringRoutes()
	a.exploringRoutes()
}

func (a *API) deleteTask(ctx context.Context, in *InTask) error {
	t, err := a.Store.Task(ctx, in.Project, in.Task)
	if err == nil {
		err = a.Tasks.Delete(ctx, in.Project, in.Task)
	}
	if err != nil {
		return err
	}
	return a.audit(ctx, in.Project, "task.delete", t.Name, "")
}

func (a *API) acceptTaskCase(ctx context.Context, t store.Task, in *inTaskItem[tasks.Filing]) (store.Case, error) {
	proposed, err := a.Tasks.Proposed(ctx, t, in.Number)
	if err == nil {
		err = a.checkCredentials(ctx, t.ProjectID, "", []store.CaseContent{{Case: proposed.Case}})
	}
	if err != nil {
		return store.Case{}, err
	}
	return a.Tasks.Accept(ctx, t, proposed, in.Body, person(ctx))
}
