package store

import "context"

// library is the counters of a project's cases.
type library struct {
	Revision     int64
	LastNumber   int64 `db:"last_number"`
	LastPosition int64 `db:"last_position"`
}

// inLibrary runs work in a transaction, with no other of the project's beside it, and stores the counters as it leaves them.
// So revisions are committed in their order, which the catalog relies on.
func (s *Store) inLibrary(ctx context.Context, project string, work func(*Store, *library) error) error {
	return s.Tx(ctx, func(tx *Store) error {
		counters, err := one[library](ctx, tx, "project", `INSERT INTO libraries (project_id, revision) SELECT id, 1 FROM projects WHERE id = ?
			ON CONFLICT (project_id) DO UPDATE SET revision = libraries.revision + 1 RETURNING revision, last_number, last_position`, project)
		if err != nil {
			return err
		}
		before := counters
		if err := work(tx, &counters); err != nil || counters == before {
			return err
		}
		return tx.do(ctx, `UPDATE libraries SET last_number = ?, last_position = ? WHERE project_id = ?`, counters.LastNumber, counters.LastPosition, project)
	})
}
