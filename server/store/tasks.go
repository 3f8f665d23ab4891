package store

import (
	"context"
	"encoding/json"

	"testhand/server/refusal"
	"testhand/shared/run"
	"testhand/shared/task"
)

// TaskStatus is how far a task has come.
type TaskStatus string

// The statuses. TaskQueued is never stored: it is read from the run of a task that is working.
const (
	TaskQueued     TaskStatus = "queued"
	TaskWorking    TaskStatus = "working"
	TaskReady      TaskStatus = "ready" // for a person to start its next stage
	TaskNeedsInput TaskStatus = "needs_input"
	TaskPaused     TaskStatus = "paused"
	TaskReview     TaskStatus = "review"
	TaskDone       TaskStatus = "done"
	TaskStopped    TaskStatus = "stopped"
)

// TaskKind is what a task is for.
type TaskKind string

// TaskSummary is a task in a list.
type TaskSummary struct {
	ID        string     `db:"id" json:"id"`
	ProjectID string     `db:"project_id" json:"-"`
	Kind      TaskKind   `db:"kind" json:"kind"`
	Listed    bool       `db:"listed" json:"-"`
	Name      string     `db:"name" json:"name"`
	Stage     task.Stage `db:"stage" json:"stage" doc:"What its latest stretch of work is: plan, build, record or explore."`
	Status    TaskStatus `db:"status" json:"status" enum:"queued,working,ready,needs_input,paused,review,done,stopped"`
	Reason    string     `db:"reason" json:"reason,omitempty" doc:"Why it has paused or stopped."`
	Latest    string     `db:"latest" json:"latest,omitempty" doc:"Its latest activity or question."`
	RunID     string     `db:"run_id" json:"run_id,omitempty" doc:"The hidden run of its latest stretch, which has its live video and its log."`
	// UnderWay says that this run has not finished.
	UnderWay   bool       `db:"-" json:"under_way"`
	Waiting    string     `db:"-" json:"waiting,omitempty" doc:"What a queued task waits for."`
	Deadline   int64      `db:"deadline" json:"-"`
	Halt       TaskStatus `db:"halt" json:"halt,omitempty" enum:"paused,stopped" doc:"What it has been asked to become."`
	CreatedBy  string     `db:"created_by" json:"created_by" doc:"A name."`
	CreatedAt  int64      `db:"created_at" json:"created_at"`
	StartedAt  int64      `db:"started_at" json:"started_at,omitempty"`
	FinishedAt int64      `db:"finished_at" json:"finished_at,omitempty"`
	UpdatedAt  int64      `db:"updated_at" json:"updated_at"`
	Activities int        `db:"activities" json:"activities"`
	Spending
	Revision int64 `db:"revision" json:"-"`
}

// TaskSetup says where a task works, as an execution's order does.
type TaskSetup struct {
	Environment string       `json:"environment,omitempty" maxLength:"200" doc:"An environment's ID or name."`
	Settings    run.Settings `json:"settings,omitzero" doc:"They outrank the environment's, which outrank the project's."`
}

// TaskDetail is what every kind of task has beside its summary.
type TaskDetail struct {
	TaskSetup
	Questions []task.Inquiry `json:"questions,omitempty"`
	Findings  []task.Note    `json:"findings,omitempty" doc:"Possible bugs in the app."`
}

// Task is work that an agent does in the background.
type Task struct {
	TaskSummary
	TaskDetail
}

// TaskPart names one of the documents of a task.
type TaskPart string

// The parts.
const (
	taskDetail TaskPart = "detail"
	// TaskState is its kind's own, and TaskWork what its latest stretch was given.
	TaskState      TaskPart = "state"
	TaskWork       TaskPart = "work"
	TaskCheckpoint TaskPart = "checkpoint"
	TaskProgress   TaskPart = "progress"
)

// AddTask stores what never changes of a task. SaveTask must follow in the same Tx.
func (s *Store) AddTask(ctx context.Context, t TaskSummary) error {
	return s.do(ctx, `INSERT INTO tasks (id, project_id, kind, listed, created_by, created_at) VALUES (?)`,
		[]any{t.ID, t.ProjectID, t.Kind, t.Listed, t.CreatedBy, t.CreatedAt})
}

// Task returns one of a project's tasks.
func (s *Store) Task(ctx context.Context, project, id string) (Task, error) {
	return s.task(ctx, `SELECT * FROM tasks WHERE id = ? AND project_id = ?`, id, project)
}

// LockTask returns a task, which nobody else can change until the Tx ends.
func (s *Store) LockTask(ctx context.Context, project, id string) (Task, error) {
	return s.task(ctx, `UPDATE tasks SET revision = revision + 1 WHERE id = ? AND project_id = ? RETURNING *`, id, project)
}

func (s *Store) task(ctx context.Context, query string, args ...any) (t Task, err error) {
	if t.TaskSummary, err = one[TaskSummary](ctx, s, "task", query, args...); err == nil {
		err = s.ReadTaskPart(ctx, t.ID, taskDetail, &t.TaskDetail)
	}
	return t, err
}

// SaveTask stores a locked task.
func (s *Store) SaveTask(ctx context.Context, t Task) error {
	err := s.do(ctx, `UPDATE tasks SET name = ?, stage = ?, status = ?, reason = ?, latest = ?, run_id = ?, deadline = ?, halt = ?, started_at = ?,
		finished_at = ?, updated_at = ?, activities = ?, model_calls = ?, tokens = ?, cost = ? WHERE id = ?`, t.Name, t.Stage, t.Status, t.Reason, t.Latest,
		t.RunID, t.Deadline, t.Halt, t.StartedAt, t.FinishedAt, Now(), t.Activities, t.ModelCalls, t.Tokens, t.Cost, t.ID)
	if err != nil {
		return err
	}
	return s.WriteTaskPart(ctx, t.ID, taskDetail, t.TaskDetail)
}

// ReadTaskPart reads a part into a value, which stays as it is if there is none.
func (s *Store) ReadTaskPart(ctx context.Context, id string, part TaskPart, into any) error {
	text, err := one[[]byte](ctx, s, "part", `SELECT doc FROM task_parts WHERE task_id = ? AND part = ?`, id, part)
	if refusal.IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// WriteTaskPart replaces a part.
func (s *Store) WriteTaskPart(ctx context.Context, id string, part TaskPart, value any) error {
	return s.do(ctx, `INSERT INTO task_parts (task_id, part, doc) VALUES (?, ?, ?) ON CONFLICT (task_id, part) DO UPDATE SET doc = excluded.doc`, id, part, asJSON(value))
}

// ClearTaskWork forgets how far a task had come, and the cases that it handed in.
func (s *Store) ClearTaskWork(ctx context.Context, id string) error {
	if err := s.do(ctx, `DELETE FROM task_parts WHERE task_id = ? AND part IN (?)`, id, []TaskPart{TaskCheckpoint, TaskProgress}); err != nil {
		return err
	}
	return s.do(ctx, `DELETE FROM task_cases WHERE task_id = ?`, id)
}

// Tasks lists a project's active tasks, the newest first, or else its completed ones, the latest to end first.
func (s *Store) Tasks(ctx context.Context, project string, completed bool, paging Paging) (Page[TaskSummary], error) {
	if completed {
		return page[TaskSummary](ctx, s, paging, "*", `tasks WHERE project_id = ? AND finished_at > 0 AND listed`, "finished_at DESC, id", project)
	}
	return page[TaskSummary](ctx, s, paging, "*", `tasks WHERE project_id = ? AND finished_at = 0 AND listed`, "id DESC", project)
}

// WorkingTasks lists the tasks of all projects that have a stretch under way.
func (s *Store) WorkingTasks(ctx context.Context) ([]TaskSummary, error) {
	return all[TaskSummary](ctx, s, `SELECT * FROM tasks WHERE status = 'working'`)
}

// ForgottenTasks lists the tasks that no list shows, and that have done nothing since a time.
func (s *Store) ForgottenTasks(ctx context.Context, before int64) ([]TaskSummary, error) {
	return all[TaskSummary](ctx, s, `SELECT * FROM tasks WHERE NOT listed AND status <> 'working' AND updated_at < ?`, before)
}

// OpenStretches lists the runs of a project's tasks that have not finished.
func (s *Store) OpenStretches(ctx context.Context, project string) ([]Run, error) {
	return all[Run](ctx, s, `SELECT r.* FROM tasks t JOIN runs r ON r.id = t.run_id WHERE t.status = 'working' AND t.project_id = ?`, project)
}

// DeleteTask removes a locked task and its stretches, and returns the IDs of their runs.
func (s *Store) DeleteTask(ctx context.Context, id string) ([]string, error) {
	const stretches = ` FROM runs WHERE task_id = ? AND type = 'task'`
	runs, err := all[string](ctx, s, `SELECT id`+stretches, id)
	if err == nil {
		err = s.do(ctx, `DELETE FROM executions WHERE id IN (SELECT execution_id`+stretches+`)`, id)
	}
	if err != nil {
		return nil, err
	}
	return runs, s.do(ctx, `DELETE FROM tasks WHERE id = ?`, id)
}
