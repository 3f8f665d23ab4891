package store

import (
	"context"
	"slices"
	"strings"

	"testhand/shared/protocol"
	"testhand/shared/run"
)

// State is how far a run or an execution has come.
type State string

// The states. Only Assigned can go back, to Queued.
const (
	Pending  State = "pending"
	Queued   State = "queued"
	Assigned State = "assigned"
	Running  State = "running"
	Paused   State = "paused"
	Finished State = "finished"
)

// RunType is who carries a run out.
type RunType string

// The types.
const (
	Autonomous RunType = "autonomous"
	Manual     RunType = "manual"
	// TaskRun is a stretch of a task's work, which no list shows.
	TaskRun RunType = "task"
)

// Run is one case, carried out once.
type Run struct {
	ID          string  `db:"id" json:"id"`
	ProjectID   string  `db:"project_id" json:"-"`
	ExecutionID string  `db:"execution_id" json:"execution_id"`
	Position    int     `db:"position" json:"position"`
	CaseID      string  `db:"case_id" json:"case_id,omitempty" doc:"Missing for a case that was sent with its execution."`
	CaseVersion int64   `db:"case_version" json:"case_version,omitempty"`
	CaseKey     string  `db:"case_key" json:"case_key"`
	Title       string  `db:"title" json:"title"`
	DataRow     string  `db:"data_row" json:"data_row,omitempty"`
	Type        RunType `db:"type" json:"type" enum:"autonomous,manual,task"`
	TaskID      string  `db:"task_id" json:"task_id,omitempty"`
	State       State   `db:"state" json:"state" enum:"pending,queued,assigned,running,paused,finished"`
	Waiting     string  `db:"-" json:"waiting,omitempty" doc:"What a run that has not started waits for."`
	Pool        string  `db:"pool" json:"-"`
	Lock        string  `db:"lock_name" json:"lock,omitempty"`
	RetryOf     string  `db:"retry_of" json:"retry_of,omitempty" doc:"The run that this one tries again."`
	SecondTry   bool    `db:"second_try" json:"second_try,omitempty" doc:"It follows a failure in the same execution. If it passes, the case is flaky."`
	Steps       int     `db:"steps" json:"steps"`
	StepsDone   int     `db:"steps_done" json:"steps_done"`
	CreatedAt   int64   `db:"created_at" json:"created_at"`
	ReleasedAt  int64   `db:"released_at" json:"-"`
	RobotID     string  `db:"robot_id" json:"-"`
	Robot       string  `db:"robot" json:"robot,omitempty" doc:"The name of the robot, or of the person in a manual run."`
	Epoch       int64   `db:"epoch" json:"-"`
	LeaseUntil  int64   `db:"lease_until" json:"-"`
	Cancelling  bool    `db:"cancelling" json:"cancelling,omitempty"`
	Need        string  `db:"need" json:"need,omitempty" doc:"What a paused run asks of a person."`
	NeedUntil   int64   `db:"need_until" json:"need_until,omitempty"`
	StartedAt   int64   `db:"started_at" json:"started_at,omitempty"`
	FinishedAt  int64   `db:"finished_at" json:"finished_at,omitempty"`
	Ending
	Override       run.Verdict `db:"override" json:"override,omitempty" enum:"passed,failed,blocked" doc:"A person's verdict, beside the run's own."`
	OverrideReason string      `db:"override_reason" json:"override_reason,omitempty"`
	OverrideBy     string      `db:"override_by" json:"override_by,omitempty"`
	Revision       int64       `db:"revision" json:"revision" doc:"Grows with every change."`
}

// Ending is how a run finished.
type Ending struct {
	Verdict    run.Verdict `db:"verdict" json:"verdict,omitempty" enum:"passed,failed,blocked,error,cancelled"`
	Code       run.Code    `db:"code" json:"code,omitempty"`
	Reason     string      `db:"reason" json:"reason,omitempty"`
	Cause      string      `db:"cause" json:"cause,omitempty" doc:"The same for runs that one problem stopped."`
	DurationMS int64       `db:"duration_ms" json:"duration_ms,omitempty"`
	Adapted    bool        `db:"adapted" json:"adapted,omitempty"`
	Judged     bool        `db:"judged" json:"judged,omitempty"`
	Assisted   bool        `db:"assisted" json:"assisted,omitempty"`
	Recorded   bool        `db:"recorded" json:"recorded,omitempty" doc:"It has the file recording.webm."`
	Spending
}

// Lease names the run's present assignment.
func (r Run) Lease() protocol.Lease { return protocol.Lease{Run: r.ID, Epoch: r.Epoch} }

// NewRun is a run and the case that it freezes.
type NewRun struct {
	Run
	Case protocol.Case
}

// AddRuns stores runs, many to a statement.
func (s *Store) AddRuns(ctx context.Context, runs []NewRun) error {
	for batch := range slices.Chunk(runs, rowsInInsert) {
		var rows, cases []any
		for _, r := range batch {
			rows = append(rows, []any{r.ID, r.ProjectID, r.ExecutionID, r.Position, r.CaseID, r.CaseVersion, r.CaseKey, r.Title, r.DataRow,
				r.Type, r.State, r.Pool, r.Lock, r.RetryOf, r.SecondTry, r.Steps, r.CreatedAt, r.TaskID})
			cases = append(cases, []any{r.ID, asJSON(r.Case)})
		}
		err := s.insert(ctx, `runs (id, project_id, execution_id, position, case_id, case_version, case_key, title, data_row,
			type, state, pool, lock_name, retry_of, second_try, steps, created_at, task_id)`, rows, "")
		if err == nil {
			err = s.insert(ctx, `run_cases (run_id, doc)`, cases, "")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Run returns one of a project's runs.
func (s *Store) Run(ctx context.Context, project, id string) (Run, error) {
	return one[Run](ctx, s, "run", `SELECT * FROM runs WHERE id = ? AND project_id = ?`, id, project)
}

// RunsOfExecution lists runs in their execution's order.
func (s *Store) RunsOfExecution(ctx context.Context, project, execution string, paging Paging) (Page[Run], error) {
	return page[Run](ctx, s, paging, "*", `runs WHERE execution_id = ? AND project_id = ?`, "position", execution, project)
}

// RunsOfCase lists a case's finished runs, the latest first.
func (s *Store) RunsOfCase(ctx context.Context, project, caseID string, paging Paging) (Page[Run], error) {
	return page[Run](ctx, s, paging, "*", `runs WHERE case_id = ? AND finished_at > 0 AND project_id = ?`, "finished_at DESC", caseID, project)
}

// RunsUnderWay lists the runs of a project that robots hold.
func (s *Store) RunsUnderWay(ctx context.Context, project string, paging Paging) (Page[Run], error) {
	return page[Run](ctx, s, paging, "*", `runs WHERE lease_until > 0 AND project_id = ? AND type <> 'task'`, "released_at, id", project)
}

// FirstTries lists the runs that an execution was created with.
func (s *Store) FirstTries(ctx context.Context, execution string) ([]Run, error) {
	return all[Run](ctx, s, `SELECT * FROM runs WHERE execution_id = ? AND NOT second_try ORDER BY position`, execution)
}

// UnpassedRuns lists the runs of an execution that finished with no pass, neither their own nor a person's.
func (s *Store) UnpassedRuns(ctx context.Context, execution string) ([]Run, error) {
	return all[Run](ctx, s, `SELECT * FROM runs r WHERE execution_id = ? AND state = 'finished'
		AND (CASE WHEN override = '' THEN verdict ELSE override END) <> 'passed'
		AND id NOT IN (SELECT retry_of FROM runs WHERE execution_id = ? AND second_try) ORDER BY position`, execution, execution)
}

// LastPass returns the ID of the latest run of the same case and data row that a robot passed before this one, if any.
func (s *Store) LastPass(ctx context.Context, r Run) (string, error) {
	if r.CaseID == "" {
		return "", nil
	}
	before := r.FinishedAt
	if before == 0 {
		before = Now()
	}
	ids, err := all[string](ctx, s, `SELECT id FROM runs WHERE case_id = ? AND finished_at < ? AND data_row = ? AND verdict = 'passed'
		AND type = 'autonomous' ORDER BY finished_at DESC LIMIT 1`, r.CaseID, before, r.DataRow)
	return strings.Join(ids, ""), err
}

// RunCase returns the case that a run froze.
func (s *Store) RunCase(ctx context.Context, id string) (protocol.Case, error) {
	return document[protocol.Case](ctx, s, "run", `SELECT doc FROM run_cases WHERE run_id = ?`, id)
}

// RunResult returns the trace that a robot finished a run with. Other runs have only their events.
func (s *Store) RunResult(ctx context.Context, id string) (run.Run, error) {
	return document[run.Run](ctx, s, "result", `SELECT doc FROM run_results WHERE run_id = ?`, id)
}

// AddRunResult stores a run's whole trace in place of its steps' events.
func (s *Store) AddRunResult(ctx context.Context, id string, result run.Run) error {
	if err := s.do(ctx, `DELETE FROM run_events WHERE run_id = ? AND kind = ?`, id, StepEvent); err != nil {
		return err
	}
	return s.do(ctx, `INSERT INTO run_results (run_id, doc) VALUES (?, ?)`, id, asJSON(result))
}

// RunOutcome is the little of a run that a summary needs.
type RunOutcome struct {
	ID        string      `db:"id"`
	CaseKey   string      `db:"case_key"`
	Title     string      `db:"title"`
	DataRow   string      `db:"data_row"`
	RetryOf   string      `db:"retry_of"`
	SecondTry bool        `db:"second_try"`
	Verdict   run.Verdict `db:"verdict"`
	Reason    string      `db:"reason"`
}

// RunOutcomes lists those of an execution, in its order.
func (s *Store) RunOutcomes(ctx context.Context, execution string) ([]RunOutcome, error) {
	return all[RunOutcome](ctx, s, `SELECT id, case_key, title, data_row, retry_of, second_try, verdict, reason FROM runs WHERE execution_id = ? ORDER BY position`, execution)
}
