package store

import (
	"context"

	"testhand/shared/run"
)

// Execution is the runs that were started together.
type Execution struct {
	ID            string `db:"id" json:"id"`
	ProjectID     string `db:"project_id" json:"project_id"`
	TaskID        string `db:"task_id" json:"-"`
	Number        int64  `db:"number" json:"number"`
	Name          string `db:"name" json:"name"`
	State         State  `db:"state" json:"state" enum:"pending,running,finished"`
	SetID         string `db:"set_id" json:"set_id,omitempty"`
	Environment   string `db:"environment" json:"environment,omitempty" doc:"The environment's name."`
	Pool          string `db:"pool" json:"pool"`
	Model         string `db:"model" json:"model,omitempty"`
	Browser       string `db:"browser" json:"browser,omitempty"`
	Parallel      int    `db:"parallel" json:"parallel"`
	RetryOf       string `db:"retry_of" json:"retry_of,omitempty" doc:"The execution that this one runs again."`
	RetryFailures bool   `db:"retry_failures" json:"retry_failures,omitempty"`
	CreatedBy     string `db:"created_by" json:"created_by" doc:"A name."`
	CreatedAt     int64  `db:"created_at" json:"created_at"`
	StartedAt     int64  `db:"started_at" json:"started_at,omitempty"`
	FinishedAt    int64  `db:"finished_at" json:"finished_at,omitempty"`
	Total         int    `db:"total" json:"total"`
	SecondTries   int    `db:"second_tries" json:"second_tries,omitempty" doc:"How many of the total are second tries."`
	Tally
	FilesRemoved bool `db:"files_removed" json:"files_removed,omitempty" doc:"Its screenshots and recordings were removed for their age."`
	// Released counts the runs that have had their turn and have not finished.
	Released int   `db:"released" json:"-"`
	Revision int64 `db:"revision" json:"revision" doc:"Grows with every change."`
}

// Tally adds up finished runs, by their own verdicts and not by overrides.
type Tally struct {
	Passed    int `db:"passed" json:"passed"`
	Failed    int `db:"failed" json:"failed"`
	Blocked   int `db:"blocked" json:"blocked"`
	Errors    int `db:"errors" json:"errors"`
	Cancelled int `db:"cancelled" json:"cancelled"`
	Flaky     int `db:"flaky" json:"flaky,omitempty" doc:"Second tries that passed. They are among the passed, and their first tries among the failed."`
	Spending
}

// Spending is what was asked of a model.
type Spending struct {
	ModelCalls int     `db:"model_calls" json:"model_calls,omitempty"`
	Tokens     int64   `db:"tokens" json:"tokens,omitempty"`
	Cost       float64 `db:"cost" json:"cost,omitempty" doc:"By the prices in the model policy, if it has them."`
}

// Count adds a finished run.
func (t *Tally) Count(r Run) {
	*map[run.Verdict]*int{run.Passed: &t.Passed, run.Failed: &t.Failed, run.Blocked: &t.Blocked, run.Error: &t.Errors, run.Cancelled: &t.Cancelled}[r.Verdict]++
	if r.SecondTry && r.Verdict == run.Passed {
		t.Flaky++
	}
	t.ModelCalls, t.Tokens, t.Cost = t.ModelCalls+r.ModelCalls, t.Tokens+r.Tokens, t.Cost+r.Cost
}

// Finished is how many runs have been counted.
func (t Tally) Finished() int { return t.Passed + t.Failed + t.Blocked + t.Errors + t.Cancelled }

// Plan is what an execution froze for all its runs.
type Plan struct {
	Settings run.Settings `json:"settings"`
	// Environment, an ID, and Asked are the upper layers of Settings.
	Environment string       `json:"environment,omitempty"`
	Asked       run.Settings `json:"asked,omitzero"`
	// Credentialed says that some case needs a credential. Authors are the users who wrote such cases, each with one's key.
	Credentialed bool              `json:"credentialed,omitempty"`
	Authors      map[string]string `json:"authors,omitempty"`
}

// AddExecution stores an execution, and gives it its project's next number. It must be inside Tx.
func (s *Store) AddExecution(ctx context.Context, e *Execution, plan Plan) error {
	err := s.holdProject(ctx, e.ProjectID) // One number at a time.
	if err != nil {
		return err
	}
	next := `SELECT COALESCE(MAX(number), 0) + 1 FROM executions WHERE project_id = ? AND number > 0`
	if e.TaskID != "" {
		next = `SELECT COALESCE(MIN(number), 0) - 1 FROM executions WHERE project_id = ? AND number < 0`
	}
	if e.Number, err = one[int64](ctx, s, "number", next, e.ProjectID); err != nil {
		return err
	}
	err = s.do(ctx, `INSERT INTO executions (id, project_id, number, name, state, set_id, environment, pool, model, parallel, retry_of, retry_failures, created_by, created_at, total, task_id)
		VALUES (?)`, []any{e.ID, e.ProjectID, e.Number, e.Name, e.State, e.SetID, e.Environment, e.Pool, e.Model, e.Parallel, e.RetryOf, e.RetryFailures, e.CreatedBy, e.CreatedAt, e.Total, e.TaskID})
	if err != nil {
		return err
	}
	return s.do(ctx, `INSERT INTO execution_plans (execution_id, doc) VALUES (?, ?)`, e.ID, asJSON(plan))
}

// Execution returns one of a project's executions.
func (s *Store) Execution(ctx context.Context, project, id string) (Execution, error) {
	return one[Execution](ctx, s, "execution", `SELECT * FROM executions WHERE id = ? AND project_id = ?`, id, project)
}

// Executions lists a project's executions, the newest first. The state may be empty.
func (s *Store) Executions(ctx context.Context, project string, state State, paging Paging) (Page[Execution], error) {
	if state == "" {
		return page[Execution](ctx, s, paging, "*", `executions WHERE project_id = ? AND number > 0`, "number DESC", project)
	}
	return page[Execution](ctx, s, paging, "*", `executions WHERE project_id = ? AND number > 0 AND state = ?`, "number DESC", project, state)
}

// Plan returns what an execution froze.
func (s *Store) Plan(ctx context.Context, execution string) (Plan, error) {
	return document[Plan](ctx, s, "execution", `SELECT doc FROM execution_plans WHERE execution_id = ?`, execution)
}

// LockExecution returns an execution, which nobody else can change until the Tx ends.
func (s *Store) LockExecution(ctx context.Context, project, id string) (Execution, error) {
	query := `SELECT * FROM executions WHERE id = ? AND project_id = ?`
	if s.pools.postgres {
		query += " FOR NO KEY UPDATE"
	}
	return one[Execution](ctx, s, "execution", query, id, project)
}

// SaveExecution stores the progress of a locked execution.
func (s *Store) SaveExecution(ctx context.Context, e *Execution) error {
	e.Revision++
	return s.do(ctx, `UPDATE executions SET state = ?, browser = ?, started_at = ?, finished_at = ?, total = ?, second_tries = ?, passed = ?, failed = ?, blocked = ?,
		errors = ?, cancelled = ?, flaky = ?, released = ?, model_calls = ?, tokens = ?, cost = ?, revision = ? WHERE id = ?`,
		e.State, e.Browser, e.StartedAt, e.FinishedAt, e.Total, e.SecondTries, e.Passed, e.Failed, e.Blocked, e.Errors, e.Cancelled, e.Flaky, e.Released,
		e.ModelCalls, e.Tokens, e.Cost, e.Revision, e.ID)
}

// ExecutionsWithRoom lists the executions that have a run waiting and room for it, the smallest first.
func (s *Store) ExecutionsWithRoom(ctx context.Context) ([]Execution, error) {
	return all[Execution](ctx, s, `SELECT * FROM executions e WHERE state = 'running' AND released < parallel AND EXISTS
		(SELECT 1 FROM runs WHERE execution_id = e.id AND `+awaitsTurn+`) ORDER BY total, created_at`)
}

// PreviousExecution returns what an execution is compared with: the one whose failures it repeats, or else the last
// whole one of its set in its environment.
func (s *Store) PreviousExecution(ctx context.Context, e Execution) (Execution, error) {
	if e.RetryOf != "" {
		return s.Execution(ctx, e.ProjectID, e.RetryOf)
	}
	return one[Execution](ctx, s, "execution", `SELECT * FROM executions WHERE project_id = ? AND number < ? AND set_id = ? AND set_id <> '' AND environment = ?
		AND state = 'finished' AND retry_of = '' AND cancelled < total ORDER BY number DESC LIMIT 1`, e.ProjectID, e.Number, e.SetID, e.Environment)
}
