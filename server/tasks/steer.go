package tasks

import (
	"context"
	"errors"
	"slices"
	"strings"

	"testhand/server/blob"
	"testhand/server/refusal"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/exploration"
	"testhand/shared/protocol"
	"testhand/shared/task"
)

// Stop ends a task. Gently, its stretch first goes on to its next checkpoint.
func (s *Service) Stop(ctx context.Context, t store.Task, gently bool, by runs.Person) (store.Task, error) {
	return s.halt(ctx, t.TaskSummary, store.TaskStopped, by.Name+" stopped it.", gently)
}

// Pause has a task give up its robot at its next checkpoint.
func (s *Service) Pause(ctx context.Context, t store.Task, by runs.Person) (store.Task, error) {
	return s.halt(ctx, t.TaskSummary, store.TaskPaused, by.Name+" paused it.", true)
}

func (s *Service) halt(ctx context.Context, which store.TaskSummary, status store.TaskStatus, reason string, gently bool) (store.Task, error) {
	return s.steer(ctx, which, func(_ *store.Store, t *store.Task) error {
		switch {
		case t.Status == store.TaskWorking:
			if t.Halt != store.TaskStopped {
				t.Halt, t.Reason = status, reason
			}
			if !gently {
				t.Deadline = 0
			}
		case status == store.TaskPaused:
			return refusal.Conflict("", "The task is not at work.")
		case t.FinishedAt == 0:
			settle(t, status, reason)
		}
		return nil
	})
}

// steer changes a task, passes that on to its stretch, and returns it as people see it.
func (s *Service) steer(ctx context.Context, which store.TaskSummary, edit func(*store.Store, *store.Task) error) (store.Task, error) {
	t, err := s.change(ctx, which.ProjectID, which.ID, edit)
	if err == nil {
		err = s.enforce(ctx, t)
	}
	if err != nil {
		return t, err
	}
	return s.Get(ctx, t.ProjectID, t.ID)
}

// enforce brings a task's orders to its stretch. It may be repeated.
func (s *Service) enforce(ctx context.Context, t store.Task) error {
	if t.Status != store.TaskWorking {
		return nil
	}
	r, err := s.Store.Run(ctx, t.ProjectID, t.RunID)
	switch {
	case err != nil || r.Cancelling:
	case t.Halt != "" && (r.StartedAt == 0 || t.Deadline <= store.Now()):
		_, err = s.Runs.Cancel(ctx, t.ProjectID, r.ExecutionID, "", "Testhand")
	case t.Halt != "" || len(t.Questions) > 0:
		s.Runs.Send(r.RobotID, protocol.ToRobot{Orders: &protocol.Orders{Run: r.ID, Orders: ordersOf(t)}})
	}
	return err
}

// Resume has a task that was paused or stopped go on from its checkpoint.
func (s *Service) Resume(ctx context.Context, t store.Task, by runs.Person) (store.Task, error) {
	if t.Status != store.TaskPaused && t.Status != store.TaskStopped {
		return t, refusal.Conflict("", "Only a task that is paused or stopped can be resumed.")
	}
	return s.begin(ctx, next{Task: t}, by)
}

// Answer settles a question, by its number from 1. A task that was waiting goes on.
func (s *Service) Answer(ctx context.Context, t store.Task, number int, answer task.Answer, by runs.Person) (store.Task, error) {
	note := func(_ *store.Store, t *store.Task) error {
		switch answer.Text = strings.TrimSpace(answer.Text); {
		case number < 1 || number > len(t.Questions):
			return refusal.NotFound("question")
		case !isOpen(t.Questions[number-1]):
			return refusal.Conflict("", "%s has already answered that.", t.Questions[number-1].AnsweredBy)
		case t.Kind == Explorer && !slices.Contains([]exploration.Answer{exploration.Allow, exploration.Refuse}, exploration.Answer(answer.Text)):
			return refusal.Invalid("text", "Answer %q or %q.", exploration.Allow, exploration.Refuse)
		case answer.Text == "" && !answer.ByHand:
			return refusal.Invalid("text", "Write an answer, or choose to do it by hand.")
		}
		t.Questions = slices.Clone(t.Questions)
		t.Questions[number-1].Answer, t.Questions[number-1].AnsweredBy = &answer, by.Name
		return nil
	}
	if t.Status == store.TaskNeedsInput {
		if err := note(nil, &t); err != nil {
			return t, err
		}
		return s.begin(ctx, next{Task: t}, by)
	}
	if t.RunID != "" {
		r, err := s.Store.Run(ctx, t.ProjectID, t.RunID)
		if err == nil {
			err = s.Runs.CheckSteering(ctx, r, by)
		}
		if err != nil {
			return t, err
		}
	}
	return s.steer(ctx, t.TaskSummary, func(tx *store.Store, t *store.Task) error {
		if t.Status == store.TaskNeedsInput {
			return errChanged()
		}
		return note(tx, t)
	})
}

// Delete removes a task that is not at work, with its history. The cases that were saved from it stay.
func (s *Service) Delete(ctx context.Context, project, id string) error {
	var stretches []string
	err := s.Store.Tx(ctx, func(tx *store.Store) error {
		t, err := tx.LockTask(ctx, project, id)
		if err != nil {
			return err
		} else if t.Status == store.TaskWorking {
			return errWorking()
		}
		stretches, err = tx.DeleteTask(ctx, id)
		return err
	})
	if err != nil {
		return err
	}
	s.Runs.AnnounceTask(project, id)
	for _, run := range stretches {
		err = errors.Join(err, s.Blobs.Delete(ctx, blob.RunFolder(project, run)))
	}
	return err
}
