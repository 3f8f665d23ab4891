package store

import (
	"context"
	"fmt"
)

// Robot is a process that carries out runs.
type Robot struct {
	ID      string `db:"id" json:"id"`
	Pool    string `db:"pool" json:"pool"`
	Name    string `db:"name" json:"name"`
	TokenID string `db:"token_id" json:"token_id"`
	// Server is the peer URL of the server that it is connected to.
	Server    string `db:"server" json:"-"`
	Slots     int    `db:"slots" json:"slots"`
	Busy      int    `db:"busy" json:"busy" doc:"How many runs it holds."`
	Platform  string `db:"platform" json:"platform"`
	Browser   string `db:"browser" json:"browser"`
	PublicKey string `db:"public_key" json:"public_key" doc:"Unless this is its pool's, it cannot open sealed credentials."`
	// Credentials is a JSON list of the names that its own environment holds.
	Credentials string `db:"credentials" json:"-"`
	Draining    bool   `db:"draining" json:"draining"`
	Obstacle    string `db:"obstacle" json:"obstacle,omitempty" doc:"Why it takes no runs for now."`
	SeenAt      int64  `db:"seen_at" json:"seen_at"`
	OnlineUntil int64  `db:"online_until" json:"-"`
	Online      bool   `db:"online" json:"online"`
}

// Pool is the robots that can stand in for each other.
type Pool struct {
	Name      string `db:"name" json:"name"`
	PublicKey string `db:"public_key" json:"public_key" doc:"What credentials are sealed to: the key of its first robot."`
	Robots    int    `db:"robots" json:"robots" doc:"Those that are online and take runs."`
	Slots     int    `db:"slots" json:"slots"`
	Queued    int    `db:"queued" json:"queued" doc:"Runs that have had their turn and wait for a robot."`
	Obstacle  string `db:"obstacle" json:"obstacle,omitempty" doc:"Why a robot that is online takes no runs, if there is such a one."`
}

// takesRuns is true of a robot that is online, and neither stopping nor held up.
const takesRuns = `online_until > ? AND NOT draining AND obstacle = ''`

// AddRobot notes a robot that has connected, and returns its pool's key. The first robot gives the pool its own.
func (s *Store) AddRobot(ctx context.Context, r Robot) (key string, err error) {
	err = s.Tx(ctx, func(tx *Store) error {
		// A robot that was restarted is a new one, and its former self is of no interest.
		err := tx.do(ctx, `DELETE FROM robots WHERE id = ? OR pool = ? AND name = ? AND online_until < ?`, r.ID, r.Pool, r.Name, Now())
		if err != nil {
			return err
		}
		err = tx.do(ctx, `INSERT INTO robots (id, pool, name, token_id, server, slots, platform, browser, public_key, credentials, draining, obstacle, seen_at, online_until) VALUES (?)`,
			[]any{r.ID, r.Pool, r.Name, r.TokenID, r.Server, r.Slots, r.Platform, r.Browser, r.PublicKey, r.Credentials, r.Draining, r.Obstacle, r.SeenAt, r.OnlineUntil})
		if err != nil {
			return err
		}
		if err := tx.do(ctx, `INSERT INTO pools (name, public_key) VALUES (?, ?) ON CONFLICT DO NOTHING`, r.Pool, r.PublicKey); err != nil {
			return err
		}
		key, err = one[string](ctx, tx, "pool", `SELECT public_key FROM pools WHERE name = ?`, r.Pool)
		return err
	})
	return key, err
}

// TouchRobot notes that a robot has been heard from.
func (s *Store) TouchRobot(ctx context.Context, r Robot) error {
	return s.do(ctx, `UPDATE robots SET seen_at = ?, draining = ?, obstacle = ?, online_until = ? WHERE id = ?`, Now(), r.Draining, r.Obstacle, r.OnlineUntil, r.ID)
}

// DisconnectRobot notes that a robot has left, unless it has connected again since it was last heard from here.
func (s *Store) DisconnectRobot(ctx context.Context, id string, onlineUntil int64) error {
	return s.do(ctx, `UPDATE robots SET online_until = 0 WHERE id = ? AND online_until <= ?`, id, onlineUntil)
}

// ForgetRobots drops the robots that were last seen before a time.
func (s *Store) ForgetRobots(ctx context.Context, before int64) error {
	return s.do(ctx, `DELETE FROM robots WHERE seen_at < ?`, before)
}

// Robots lists the robots, by pool and name.
func (s *Store) Robots(ctx context.Context, paging Paging) (Page[Robot], error) {
	busy := `(SELECT COUNT(*) FROM runs WHERE robot_id = robots.id AND lease_until > 0) AS busy`
	return page[Robot](ctx, s, paging, `robots.*, online_until > clock.now AS online, `+busy,
		`robots, (SELECT CAST(? AS BIGINT) AS now) clock`, "pool, name, id", Now())
}

// Pools lists the pools that a robot has ever joined.
func (s *Store) Pools(ctx context.Context) ([]Pool, error) {
	return all[Pool](ctx, s, `SELECT p.name, p.public_key, COUNT(r.id) AS robots, COALESCE(SUM(r.slots), 0) AS slots,
		(SELECT COUNT(*) FROM runs WHERE pool = p.name AND `+awaitsRobot+`) AS queued,
		(SELECT COALESCE(MAX(obstacle), '') FROM robots WHERE pool = p.name AND online_until > ?) AS obstacle
		FROM pools p LEFT JOIN robots r ON r.pool = p.name AND `+takesRuns+` GROUP BY p.name, p.public_key ORDER BY p.name`, Now(), Now())
}

// PoolLack says why no robot of a pool takes runs, or nothing if one does.
func (s *Store) PoolLack(ctx context.Context, pool string) (string, error) {
	obstacles, err := all[string](ctx, s, `SELECT obstacle FROM robots WHERE pool = ? AND online_until > ? AND NOT draining ORDER BY obstacle LIMIT 1`, pool, Now())
	switch {
	case len(obstacles) == 0:
		return fmt.Sprintf("none is online in the pool %q", pool), err
	case obstacles[0] != "":
		return fmt.Sprintf("those of the pool %q are held up, as %s", pool, obstacles[0]), nil
	}
	return "", nil
}

// RekeyPool makes a robot's key that of its pool.
func (s *Store) RekeyPool(ctx context.Context, pool, robot string) error {
	key, err := one[string](ctx, s, "robot in that pool", `SELECT public_key FROM robots WHERE id = ? AND pool = ?`, robot, pool)
	if err != nil {
		return err
	}
	return s.do(ctx, `UPDATE pools SET public_key = ? WHERE name = ?`, key, pool)
}

// ServerOfRun returns the peer URL of the server to which the robot that holds a run is connected.
func (s *Store) ServerOfRun(ctx context.Context, project, id string) (string, error) {
	return one[string](ctx, s, "robot", `SELECT b.server FROM runs r JOIN robots b ON b.id = r.robot_id
		WHERE r.id = ? AND r.project_id = ? AND r.lease_until > 0 AND b.online_until > ?`, id, project, Now())
}
