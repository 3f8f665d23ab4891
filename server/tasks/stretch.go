package tasks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"testhand/server/refusal"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/run"
	"testhand/shared/task"
)

const (
	maxNoteText    = 2000
	maxNoteDetails = 50

	lostReason = "The robot was lost, so the effect of its last action is unknown. Look at the app's data before you resume the task."
)

// Work implements runs.Tasks.
func (s *Service) Work(ctx context.Context, r store.Run) (*task.Work, error) {
	t, err := s.Store.Task(ctx, r.ProjectID, r.TaskID)
	if err != nil {
		return nil, err
	}
	var work task.Work
	if err := s.Store.ReadTaskPart(ctx, t.ID, store.TaskWork, &work); err != nil {
		return nil, err
	}
	work.Orders = ordersOf(t)
	return &work, s.Store.ReadTaskPart(ctx, t.ID, store.TaskCheckpoint, &work.Checkpoint)
}

func ordersOf(t store.Task) task.Orders {
	return task.Orders{Halt: t.Halt != "", Questions: t.Questions}
}

// Hear implements runs.Tasks. What is past a limit is dropped.
func (s *Service) Hear(ctx context.Context, tx *store.Store, r store.Run, report task.Report, scene runs.Scene) error {
	t, err := tx.LockTask(ctx, r.ProjectID, r.TaskID)
	if err != nil || t.RunID != r.ID || t.Status != store.TaskWorking {
		return err
	}
	for _, name := range []*string{&scene.Screenshot, &scene.Source} {
		if *name != "" {
			*name = FilePath(r.ID, *name)
		}
	}
	switch {
	case report.Activity != nil:
		err = addActivity(ctx, tx, &t, noted(*report.Activity, scene))
	case report.Question != nil && len(t.Questions) < task.MaxQuestions:
		err = addQuestion(ctx, tx, &t, noted(*report.Question, scene))
	case report.Finding != nil && len(t.Findings) < task.MaxFindings:
		if note := noted(*report.Finding, scene); !slices.ContainsFunc(t.Findings, note.Repeats) {
			t.Findings = append(t.Findings, note)
		}
	case report.Case != nil:
		err = handIn(ctx, tx, &t, *report.Case)
	case report.Checkpoint != nil && len(report.Checkpoint) <= task.MaxStateBytes:
		err = tx.WriteTaskPart(ctx, t.ID, store.TaskCheckpoint, report.Checkpoint)
	case report.Progress != nil && len(report.Progress) <= task.MaxStateBytes:
		err = tx.WriteTaskPart(ctx, t.ID, store.TaskProgress, report.Progress)
	}
	if err != nil {
		return err
	}
	return tx.SaveTask(ctx, t)
}

func addActivity(ctx context.Context, tx *store.Store, t *store.Task, note task.Note) error {
	t.Activities, t.Latest = t.Activities+1, note.Text
	return tx.AddTaskActivity(ctx, t.ID, store.TaskActivity{Number: t.Activities, Note: note})
}

func addQuestion(ctx context.Context, tx *store.Store, t *store.Task, note task.Note) error {
	if slices.ContainsFunc(t.Questions, func(asked task.Inquiry) bool { return note.Repeats(asked.Note) }) {
		return nil
	}
	// One mail stands for all the questions that are open together.
	told := slices.ContainsFunc(t.Questions, isOpen)
	if t.Questions, t.Latest = append(t.Questions, task.Inquiry{Note: note}), note.Text; t.Kind != Explorer || told {
		return nil
	}
	return tellOwner(ctx, tx, *t, "needs your input", note.Text)
}

// FilePath is where the API has a run's file, under its project's path.
func FilePath(run, name string) string { return "runs/" + run + "/files/" + name }

func noted(note task.Note, scene runs.Scene) task.Note {
	note.Key, note.Text, note.URL = shortened(note.Key, maxNoteText), shortened(note.Text, maxNoteText), shortened(note.URL, maxNoteText)
	note.At, note.Screenshot, note.Source = store.Now(), scene.Screenshot, scene.Source
	note.Details = note.Details[:min(len(note.Details), maxNoteDetails)]
	for i, line := range note.Details {
		note.Details[i] = shortened(line, maxNoteText)
	}
	return note
}

func shortened(text string, characters int) string { return fmt.Sprintf("%.*s", characters, text) }

func handIn(ctx context.Context, tx *store.Store, t *store.Task, proposal task.Proposal) error {
	count, err := tx.CountTaskCases(ctx, t.ID)
	if err != nil || count >= task.MaxCases {
		return err
	}
	proposed := store.TaskCase{Number: count + 1, Proposal: proposal}
	if t.Kind == Explorer {
		return publish(ctx, tx, t, proposed)
	}
	return tx.SaveTaskCase(ctx, t.ID, proposed)
}

// Ended implements runs.Tasks.
func (s *Service) Ended(ctx context.Context, tx *store.Store, r store.Run, conclusion *task.Conclusion) error {
	t, err := tx.LockTask(ctx, r.ProjectID, r.TaskID)
	if err != nil {
		return err
	}
	t.ModelCalls, t.Tokens, t.Cost, t.StartedAt = t.ModelCalls+r.ModelCalls, t.Tokens+r.Tokens, t.Cost+r.Cost, cmp.Or(t.StartedAt, r.StartedAt)
	switch {
	case r.Code == run.RobotLost:
		settle(&t, store.TaskStopped, lostReason)
	case conclusion != nil && !conclusion.Waiting:
		err = s.conclude(ctx, tx, &t, *conclusion)
	case t.Halt != "":
		settle(&t, t.Halt, t.Reason)
	case conclusion == nil:
		settle(&t, store.TaskStopped, cmp.Or(r.Reason, "The robot ended its work and did not say why."))
	case slices.ContainsFunc(t.Questions, isOpen):
		settle(&t, store.TaskNeedsInput, "")
	default:
		settle(&t, store.TaskPaused, "Its questions were answered just as it stopped to wait. Resume it.")
	}
	if err == nil {
		err = tx.WriteTaskPart(ctx, t.ID, store.TaskWork, nil)
	}
	if err != nil {
		return err
	}
	return tx.SaveTask(ctx, t)
}

func isOpen(question task.Inquiry) bool { return question.Answer == nil }

func (s *Service) conclude(ctx context.Context, tx *store.Store, t *store.Task, conclusion task.Conclusion) error {
	err := errUnreadable()
	if len(conclusion.Result) <= task.MaxStateBytes {
		err = s.stages[t.Stage].conclude(ctx, tx, t, conclusion.Result)
	}
	// Any other error has the robot send the same again.
	if refused, isRefusal := errors.AsType[*refusal.Error](err); isRefusal {
		settle(t, store.TaskStopped, shortened(refused.Message, maxNoteText))
		return nil
	}
	return err
}

func errUnreadable() error {
	return refusal.Conflict("", "The robot's result could not be used. See that it runs the same release as the server.")
}
