package tasks

import (
	"context"
	"encoding/json"
	"net/http"

	"testhand/server/refusal"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/task"
)

// MaxWorking bounds the tasks of one project that are queued or at work.
const MaxWorking = 100

// next is a task as it will be once its next stretch is queued. A new one has no ID.
type next struct {
	store.Task
	// state, if set, replaces its kind's own.
	state any
	// afresh forgets its checkpoint, questions, findings and cases.
	afresh bool
}

// begin queues a stretch of the task's Stage, with the rights of the person who asks. If it is refused, nothing changes.
func (s *Service) begin(ctx context.Context, n next, by runs.Person) (t store.Task, err error) {
	t, isNew := n.Task, n.ID == ""
	if isNew {
		t.ID, t.CreatedBy, t.CreatedAt = store.NewID(), by.Name, store.Now()
	}
	if err := s.checkRoom(ctx, t); err != nil {
		return t, err
	}
	state, err := s.stateOf(ctx, n)
	if err != nil {
		return t, err
	}
	prepared, work, err := s.prepare(ctx, t, state, by)
	if err != nil {
		return t, err
	}
	left, err := s.timeLeft(ctx, n)
	if err != nil {
		return t, err
	}
	err = s.Runs.Launch(ctx, prepared, func(tx *store.Store, run string) error {
		if err := claim(ctx, tx, t, isNew); err != nil {
			return err
		}
		if n.afresh {
			t.Questions, t.Findings, t.StartedAt = nil, nil, 0
			if err := tx.ClearTaskWork(ctx, t.ID); err != nil {
				return err
			}
		}
		settle(&t, store.TaskWorking, "")
		t.RunID, t.Deadline, t.Latest = run, store.Now()+left, ""
		if err := tx.WriteTaskPart(ctx, t.ID, store.TaskState, state); err != nil {
			return err
		}
		if err := tx.WriteTaskPart(ctx, t.ID, store.TaskWork, work); err != nil {
			return err
		}
		return tx.SaveTask(ctx, t)
	})
	if err != nil {
		return t, err
	}
	return s.Get(ctx, t.ProjectID, t.ID)
}

// timeLeft is in milliseconds. A pause or a question only stops the clock.
func (s *Service) timeLeft(ctx context.Context, n next) (int64, error) {
	if n.afresh || n.Status != store.TaskPaused && n.Status != store.TaskNeedsInput {
		return s.Limit.Milliseconds(), nil
	}
	last, err := s.Store.Run(ctx, n.ProjectID, n.RunID)
	return n.Deadline - last.FinishedAt, err
}

func (s *Service) checkRoom(ctx context.Context, t store.Task) error {
	if t.Status == store.TaskWorking {
		return errWorking()
	}
	open, err := s.Store.OpenStretches(ctx, t.ProjectID)
	if len(open) >= MaxWorking {
		return refusal.New(http.StatusTooManyRequests, "", "This project has %d tasks queued or at work. Wait for some to end, or stop them.", len(open))
	}
	return err
}

func errWorking() error {
	return refusal.Conflict("", "The task is at work. Wait for it, or stop it first.")
}

func (s *Service) stateOf(ctx context.Context, n next) (state json.RawMessage, err error) {
	if n.state != nil {
		return json.Marshal(n.state)
	}
	err = s.Store.ReadTaskPart(ctx, n.ID, store.TaskState, &state)
	return state, err
}

func (s *Service) prepare(ctx context.Context, t store.Task, state json.RawMessage, by runs.Person) (prepared runs.Prepared, work task.Work, err error) {
	stretch, input, err := s.stages[t.Stage].prepare(ctx, t, state)
	if err == nil {
		prepared, err = s.Runs.Prepare(ctx, t.TaskSummary, stretch, by)
	}
	if err == nil {
		work.Input, err = json.Marshal(input)
	}
	work.Stage, work.Credentials = t.Stage, prepared.Credentials
	return prepared, work, err
}

// claim locks a task, unless it has changed since it was read.
func claim(ctx context.Context, tx *store.Store, t store.Task, isNew bool) error {
	if isNew {
		return tx.AddTask(ctx, t.TaskSummary)
	}
	locked, err := tx.LockTask(ctx, t.ProjectID, t.ID)
	if err == nil && locked.Revision != t.Revision+1 {
		return errChanged()
	}
	return err
}

func errChanged() error {
	return refusal.Conflict("", "The task changed just then. Look at it, and try again.")
}
