// Package tasks keeps the work that agents do in the background, and has robots do it a stretch at a time.
//
// What a kind of task does is in its stages. All else here is the same for every kind.
package tasks

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"time"

	"testhand/server/blob"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/task"
)

// DefaultLimit is how long a task goes on, apart from its pauses and its waits for an answer.
const DefaultLimit = 3 * time.Hour

// Config is what a Service works with.
type Config struct {
	Store *store.Store
	Blobs blob.Store
	Runs  *runs.Service
	Log   *slog.Logger
	Limit time.Duration
}

// Service is safe for concurrent use, and any number of servers may each have one on the same store.
type Service struct {
	Config
	stages map[task.Stage]stage
}

// stage is the server's side of one sort of stretch.
type stage interface {
	// prepare returns what the stretch may use, and its Work's Input. It runs outside any transaction.
	prepare(ctx context.Context, t store.Task, state json.RawMessage) (runs.Stretch, any, error)
	// conclude takes in the stretch's result, and sets the task's status. A refusal stops the task, with its words.
	conclude(ctx context.Context, tx *store.Store, t *store.Task, result json.RawMessage) error
}

// New returns a Service, and has the runs' Service tell it of stretches. No limit is kept until Run.
func New(config Config) *Service {
	config.Limit = cmp.Or(config.Limit, DefaultLimit)
	s := &Service{Config: config}
	s.stages = map[task.Stage]stage{task.Planning: planning{s}, task.Building: building{s}, task.Recording: recording{s}, task.Exploring: exploring{s}}
	config.Runs.Tasks = s
	return s
}

// Get returns a task as people see it.
func (s *Service) Get(ctx context.Context, project, id string) (store.Task, error) {
	t, err := s.Store.Task(ctx, project, id)
	if err == nil {
		err = s.explain(ctx, project, &t.TaskSummary)
	}
	return t, err
}

// List returns a project's active or completed tasks, as people see them.
func (s *Service) List(ctx context.Context, project string, completed bool, paging store.Paging) (store.Page[store.TaskSummary], error) {
	page, err := s.Store.Tasks(ctx, project, completed, paging)
	if err != nil {
		return page, err
	}
	shown := make([]*store.TaskSummary, len(page.Items))
	for i := range page.Items {
		shown[i] = &page.Items[i]
	}
	return page, s.explain(ctx, project, shown...)
}

// explain tells apart the working tasks that wait for a robot, or for a person in their browser.
func (s *Service) explain(ctx context.Context, project string, tasks ...*store.TaskSummary) error {
	open, err := s.Store.OpenStretches(ctx, project)
	if err == nil {
		err = s.Runs.Explain(ctx, project, open)
	}
	byID := map[string]store.Run{}
	for _, r := range open {
		byID[r.ID] = r
	}
	for _, t := range tasks {
		t.UnderWay = t.Status == store.TaskWorking
		switch r, found := byID[t.RunID]; {
		case !t.UnderWay || !found:
		case r.StartedAt == 0:
			t.Status, t.Waiting = store.TaskQueued, r.Waiting
		case r.State == store.Paused:
			t.Status = store.TaskNeedsInput
			fallthrough
		default:
			t.StartedAt = cmp.Or(t.StartedAt, r.StartedAt)
		}
	}
	return err
}

// change edits a task in one transaction, and tells everybody.
func (s *Service) change(ctx context.Context, project, id string, edit func(*store.Store, *store.Task) error) (t store.Task, err error) {
	err = s.Store.Tx(ctx, func(tx *store.Store) (err error) {
		if t, err = tx.LockTask(ctx, project, id); err != nil {
			return err
		}
		if err := edit(tx, &t); err != nil {
			return err
		}
		return tx.SaveTask(ctx, t)
	})
	if err == nil {
		s.Runs.AnnounceTask(project, id)
	}
	return t, err
}

// settle gives a status to a task that has no stretch under way.
func settle(t *store.Task, status store.TaskStatus, reason string) {
	t.Status, t.Reason, t.Halt, t.FinishedAt = status, reason, "", 0
	if status == store.TaskDone || status == store.TaskStopped {
		t.FinishedAt = store.Now()
	}
}
