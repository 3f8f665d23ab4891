package store

import "context"

// Load is how much work a pool has, and how many robots for it.
type Load struct {
	Pool string
	// Queued runs have had their turn and wait for a robot. Active ones have a robot.
	Queued, Active, Robots, Slots int64
	// Oldest is when the longest-waiting of the queued runs was released, or 0.
	Oldest int64
}

// Loads lists every pool that has ever had a robot, or has work.
func (s *Store) Loads(ctx context.Context) ([]Load, error) {
	return all[Load](ctx, s, `SELECT pool, SUM(queued) AS queued, SUM(active) AS active, SUM(robots) AS robots, SUM(slots) AS slots, MAX(oldest) AS oldest FROM (
		SELECT pool, COUNT(*) AS queued, 0 AS active, 0 AS robots, 0 AS slots, MIN(released_at) AS oldest FROM runs WHERE `+awaitsRobot+` GROUP BY pool
		UNION ALL SELECT pool, 0, 1, 0, 0, 0 FROM runs WHERE lease_until > 0
		UNION ALL SELECT pool, 0, 0, 1, slots, 0 FROM robots WHERE `+takesRuns+`
		UNION ALL SELECT name, 0, 0, 0, 0, 0 FROM pools) parts GROUP BY pool`, Now())
}

// Totals adds up all the runs that have been counted for the overview.
func (s *Store) Totals(ctx context.Context) (Tally, error) {
	return one[Tally](ctx, s, "total", `SELECT COALESCE(SUM(passed), 0) AS passed, COALESCE(SUM(failed), 0) AS failed, COALESCE(SUM(blocked), 0) AS blocked,
		COALESCE(SUM(errors), 0) AS errors, COALESCE(SUM(tokens), 0) AS tokens FROM run_totals`)
}
