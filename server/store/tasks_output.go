package store

import (
	"context"

	"testhand/shared/task"
)

// TaskActivity is something that a task's agent did.
type TaskActivity struct {
	Number int `json:"number"`
	task.Note
}

// AddTaskActivity stores the activity that a locked task has just counted.
func (s *Store) AddTaskActivity(ctx context.Context, id string, activity TaskActivity) error {
	return s.do(ctx, `INSERT INTO task_activity (task_id, number, doc) VALUES (?, ?, ?)`, id, activity.Number, asJSON(activity))
}

// TaskActivities lists what a task's agent did, the latest first.
func (s *Store) TaskActivities(ctx context.Context, t TaskSummary, paging Paging) (Page[TaskActivity], error) {
	items, err := documents[TaskActivity](ctx, s, `SELECT doc FROM task_activity WHERE task_id = ? AND number <= ? ORDER BY number DESC LIMIT ?`,
		t.ID, t.Activities-paging.Offset, paging.Limit)
	return Page[TaskActivity]{Items: items, Total: t.Activities}, err
}

// TaskCase is a case that a task has handed in.
type TaskCase struct {
	Number int `json:"number"`
	task.Proposal
	CaseID string `json:"case_id,omitempty" doc:"The case that it was saved as, once it is accepted."`
}

// TaskCases lists the cases that a task has handed in.
func (s *Store) TaskCases(ctx context.Context, id string) ([]TaskCase, error) {
	return documents[TaskCase](ctx, s, `SELECT doc FROM task_cases WHERE task_id = ? ORDER BY number`, id)
}

// CountTaskCases returns how many cases a task has handed in.
func (s *Store) CountTaskCases(ctx context.Context, id string) (int, error) {
	return one[int](ctx, s, "count", `SELECT COUNT(*) FROM task_cases WHERE task_id = ?`, id)
}

// SaveTaskCase adds or replaces a case of a locked task.
func (s *Store) SaveTaskCase(ctx context.Context, id string, c TaskCase) error {
	return s.do(ctx, `INSERT INTO task_cases (task_id, number, doc) VALUES (?, ?, ?) ON CONFLICT (task_id, number) DO UPDATE SET doc = excluded.doc`, id, c.Number, asJSON(c))
}
