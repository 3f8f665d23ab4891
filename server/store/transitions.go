package store

import (
	"context"

	"testhand/shared/protocol"
	"testhand/shared/run"
)

// Each transition is one conditional update, inside Tx. It returns a refusal.NotFound if its condition does not hold.

// These conditions are spelled as in their indexes.
const (
	awaitsTurn  = `state = 'queued' AND released_at = 0 AND type = 'autonomous'`
	awaitsRobot = `state = 'queued' AND released_at > 0`
)

const heldBy = `id = ? AND epoch = ? AND robot_id = ? AND lease_until > 0`

func (s *Store) changeRun(ctx context.Context, set, where string, args ...any) (Run, error) {
	return one[Run](ctx, s, "run", `UPDATE runs SET revision = revision + 1, `+set+` WHERE `+where+` RETURNING *`, args...)
}

// QueueRuns starts the runs of a pending execution.
func (s *Store) QueueRuns(ctx context.Context, execution string) error {
	return s.do(ctx, `UPDATE runs SET state = 'queued', revision = revision + 1 WHERE execution_id = ? AND state = 'pending'`, execution)
}

// NextRuns lists the first runs that wait for their turn in an execution. Unless they must go in order, those
// whose lock is taken are passed over.
func (s *Store) NextRuns(ctx context.Context, execution string, inOrder bool, limit int) ([]Run, error) {
	query := `SELECT * FROM runs r WHERE execution_id = ? AND ` + awaitsTurn
	if !inOrder {
		query += ` AND (lock_name = '' OR NOT EXISTS (SELECT 1 FROM locks WHERE project_id = r.project_id AND name = r.lock_name))`
	}
	return all[Run](ctx, s, query+` ORDER BY position LIMIT ?`, execution, limit)
}

// TakeLock reports whether the run now has its lock.
func (s *Store) TakeLock(ctx context.Context, r Run) (bool, error) {
	// Two executions that took two locks in opposite orders would wait for each other.
	if err := s.holdProject(ctx, r.ProjectID); err != nil {
		return false, err
	}
	taken, err := s.exec(ctx, `INSERT INTO locks (project_id, name, run_id) VALUES (?, ?, ?) ON CONFLICT DO NOTHING`, r.ProjectID, r.Lock, r.ID)
	return taken > 0, err
}

// FreeLock gives up the lock of a run.
func (s *Store) FreeLock(ctx context.Context, id string) error {
	return s.do(ctx, `DELETE FROM locks WHERE run_id = ?`, id)
}

// TakenLocks lists the names of a project's locks that runs hold.
func (s *Store) TakenLocks(ctx context.Context, project string) ([]string, error) {
	return all[string](ctx, s, `SELECT name FROM locks WHERE project_id = ?`, project)
}

// ReleaseRun gives a run its turn.
func (s *Store) ReleaseRun(ctx context.Context, id string) (Run, error) {
	return s.changeRun(ctx, `released_at = ?`, `id = ? AND state = 'queued' AND released_at = 0`, Now(), id)
}

// RunsAwaitingRobot lists the IDs of a pool's runs that were released before a time, the oldest first.
func (s *Store) RunsAwaitingRobot(ctx context.Context, pool string, before int64, limit int) ([]string, error) {
	return all[string](ctx, s, `SELECT id FROM runs WHERE pool = ? AND released_at <= ? AND `+awaitsRobot+` ORDER BY released_at LIMIT ?`, pool, before, limit)
}

// AssignRun gives a run to a robot of its pool, under a new epoch.
func (s *Store) AssignRun(ctx context.Context, id string, robot Robot, until int64) (Run, error) {
	return s.changeRun(ctx, `state = 'assigned', epoch = epoch + 1, robot_id = ?, robot = ?, lease_until = ?`,
		`id = ? AND pool = ? AND `+awaitsRobot, robot.ID, robot.Name, until, id, robot.Pool)
}

// RequeueRun takes back a run that was not started.
func (s *Store) RequeueRun(ctx context.Context, robot string, l protocol.Lease) (Run, error) {
	return s.changeRun(ctx, `state = 'queued', robot_id = '', robot = '', lease_until = 0`, heldBy+` AND state = 'assigned'`, l.Run, l.Epoch, robot)
}

// StartRun commits a run's start. To start it again changes nothing but its lease.
func (s *Store) StartRun(ctx context.Context, robot string, l protocol.Lease, until int64) (Run, error) {
	return s.changeRun(ctx, `state = CASE WHEN state = 'assigned' THEN 'running' ELSE state END,
		started_at = CASE WHEN state = 'assigned' THEN ? ELSE started_at END, lease_until = ?`, heldBy, Now(), until, l.Run, l.Epoch, robot)
}

// RenewLease extends a lease, and reports whether its run has been cancelled.
func (s *Store) RenewLease(ctx context.Context, robot string, l protocol.Lease, until int64) (bool, error) {
	return one[bool](ctx, s, "run", `UPDATE runs SET lease_until = ? WHERE `+heldBy+` RETURNING cancelling`, until, l.Run, l.Epoch, robot)
}

// HeldRun returns a run if the robot holds it.
func (s *Store) HeldRun(ctx context.Context, robot, id string) (Run, error) {
	return one[Run](ctx, s, "run", `SELECT * FROM runs WHERE id = ? AND robot_id = ? AND lease_until > 0`, id, robot)
}

// HeldRuns lists the runs that a robot holds.
func (s *Store) HeldRuns(ctx context.Context, robot string) ([]Run, error) {
	return all[Run](ctx, s, `SELECT * FROM runs WHERE robot_id = ? AND lease_until > 0`, robot)
}

// ExpiredRuns lists the runs whose leases have ended.
func (s *Store) ExpiredRuns(ctx context.Context) ([]Run, error) {
	return all[Run](ctx, s, `SELECT * FROM runs WHERE lease_until > 0 AND lease_until < ?`, Now())
}

// AdvanceRun notes how many steps are done.
func (s *Store) AdvanceRun(ctx context.Context, robot string, l protocol.Lease, steps int) (Run, error) {
	return s.changeRun(ctx, `steps_done = ?`, heldBy, steps, l.Run, l.Epoch, robot)
}

// PauseRun sets a started run to Paused or Running.
func (s *Store) PauseRun(ctx context.Context, robot string, l protocol.Lease, state State, pause protocol.Pause) (Run, error) {
	return s.changeRun(ctx, `state = ?, need = ?, need_until = ?`, heldBy+` AND state <> 'assigned'`, state, pause.Need, pause.Until, l.Run, l.Epoch, robot)
}

// MarkRun notes a person's progress in a manual run.
func (s *Store) MarkRun(ctx context.Context, id, person string, steps int) (Run, error) {
	return s.changeRun(ctx, `state = 'running', started_at = CASE WHEN started_at = 0 THEN ? ELSE started_at END, robot = ?, steps_done = ?`,
		`id = ? AND type = 'manual' AND state IN ('queued', 'running')`, Now(), person, steps, id)
}

// FinishRun ends a run that is still in the epoch in which it was read, and as started or not.
func (s *Store) FinishRun(ctx context.Context, r Run, e Ending) (Run, error) {
	finished, err := s.changeRun(ctx, `state = 'finished', finished_at = ?, lease_until = 0, cancelling = FALSE, need = '', need_until = 0,
		verdict = ?, code = ?, reason = ?, cause = ?, duration_ms = ?, adapted = ?, judged = ?, assisted = ?, recorded = ?, model_calls = ?, tokens = ?, cost = ?`,
		`id = ? AND epoch = ? AND started_at = ? AND state <> 'finished'`,
		Now(), e.Verdict, e.Code, e.Reason, e.Cause, e.DurationMS, e.Adapted, e.Judged, e.Assisted, e.Recorded, e.ModelCalls, e.Tokens, e.Cost,
		r.ID, r.Epoch, r.StartedAt)
	if err != nil || r.CaseID == "" || e.Verdict == run.Cancelled {
		return finished, err
	}
	return finished, s.noteLastVerdict(ctx, finished, finished.Verdict)
}

// noteLastVerdict lets no data row's pass hide that another row of its execution did not pass.
func (s *Store) noteLastVerdict(ctx context.Context, r Run, verdict run.Verdict) error {
	query, args := `UPDATE cases SET last_verdict = ? WHERE id = ? AND last_verdict <> ?`, []any{verdict, r.CaseID, verdict}
	if verdict == run.Passed && r.DataRow != "" {
		// The || keeps the planner to the case's runs.
		query += ` AND NOT EXISTS (SELECT 1 FROM runs WHERE case_id = ? AND finished_at >= (SELECT created_at FROM executions WHERE id = ?)
			AND execution_id || '' = ? AND data_row <> ? AND COALESCE(NULLIF(override, ''), verdict) IN ('failed', 'blocked', 'error'))`
		args = append(args, r.CaseID, r.ExecutionID, r.ExecutionID, r.DataRow)
	}
	return s.do(ctx, query, args...)
}

// CancelRuns cancels an execution's runs, or one of them. Those that no robot has started are finished at once,
// and the others are flagged.
func (s *Store) CancelRuns(ctx context.Context, execution, only, reason string) ([]Run, error) {
	where, args := `execution_id = ? AND state <> 'finished'`, []any{execution}
	if only != "" {
		where, args = where+` AND id = ?`, append(args, only)
	}
	if s.pools.postgres {
		// A heartbeat locks its runs in the order of their IDs, and any other order could deadlock with it.
		if err := s.do(ctx, `SELECT 1 FROM runs WHERE `+where+` AND lease_until > 0 ORDER BY id COLLATE "C" FOR NO KEY UPDATE`, args...); err != nil {
			return nil, err
		}
	}
	finished, err := all[Run](ctx, s, `UPDATE runs SET revision = revision + 1, state = 'finished', finished_at = ?, lease_until = 0, verdict = 'cancelled', code = ?, reason = ?
		WHERE `+where+` AND (started_at = 0 OR type = 'manual') RETURNING *`, append([]any{Now(), run.Interrupted, reason}, args...)...)
	if err != nil {
		return nil, err
	}
	flagged, err := all[Run](ctx, s, `UPDATE runs SET revision = revision + 1, cancelling = TRUE WHERE `+where+` RETURNING *`, args...)
	return append(flagged, finished...), err
}

// OverrideRun puts a person's verdict beside that of a finished run. An empty verdict takes it away.
func (s *Store) OverrideRun(ctx context.Context, id string, verdict run.Verdict, reason, person string) (Run, error) {
	r, err := s.changeRun(ctx, `override = ?, override_reason = ?, override_by = ?`, `id = ? AND state = 'finished'`, verdict, reason, person, id)
	if err != nil || r.CaseID == "" {
		return r, err
	}
	last, err := s.lastResults(ctx, []string{r.CaseID})
	if results := last[r.CaseID]; err == nil && len(results) > 0 && results[0].RunID == r.ID {
		err = s.noteLastVerdict(ctx, r, results[0].Verdict)
	}
	return r, err
}
