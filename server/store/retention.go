package store

import "context"

// ExecutionsWithFiles lists the executions that finished before a time, and still have their files.
func (s *Store) ExecutionsWithFiles(ctx context.Context, before int64) ([]Execution, error) {
	return all[Execution](ctx, s, `SELECT * FROM executions WHERE NOT files_removed AND finished_at > 0 AND finished_at < ?`, before)
}

// StartedRuns lists the IDs of an execution's runs that may have files.
func (s *Store) StartedRuns(ctx context.Context, execution string) ([]string, error) {
	return all[string](ctx, s, `SELECT id FROM runs WHERE execution_id = ? AND started_at > 0`, execution)
}

// NoteFilesRemoved marks an execution whose files are gone.
func (s *Store) NoteFilesRemoved(ctx context.Context, execution string) error {
	return s.do(ctx, `UPDATE executions SET files_removed = TRUE WHERE id = ?`, execution)
}
