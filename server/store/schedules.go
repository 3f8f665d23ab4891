package store

import (
	"context"
	"encoding/json"

	"testhand/server/refusal"
)

// Schedule starts a set at set times.
type Schedule struct {
	Named
	Set           string `json:"set" minLength:"1" maxLength:"100" doc:"A set's ID or name."`
	Environment   string `json:"environment,omitempty" maxLength:"100" doc:"The default is the set's."`
	Cron          string `json:"cron" minLength:"1" maxLength:"200" doc:"Minute, hour, day of the month, month and weekday, such as 30 2 * * 1-5."`
	TimeZone      string `json:"time_zone" minLength:"1" maxLength:"100" doc:"Such as Europe/Oslo."`
	RetryFailures bool   `json:"retry_failures,omitempty"`
	Paused        bool   `json:"paused,omitempty"`
	Owner         string `json:"owner" readOnly:"true" doc:"The ID of whoever saved it last. It runs with that user's rights."`
}

// Schedules returns their collection.
func (s *Store) Schedules() Collection[Schedule, *Schedule] {
	return Collection[Schedule, *Schedule]{s, "schedule"}
}

// Firing is the last time that a schedule came due.
type Firing struct {
	At          int64  `db:"at" json:"at,omitempty"`
	ExecutionID string `db:"execution_id" json:"execution_id,omitempty" doc:"The latest execution that it has started."`
	Problem     string `db:"problem" json:"problem,omitempty" doc:"Why it started nothing that time."`
}

// Scheduled is a schedule, and what became of it.
type Scheduled struct {
	Project  string `db:"project_id"`
	Schedule Schedule
	Firing
}

// Scheduled lists the schedules of a project or, with none, of all.
func (s *Store) Scheduled(ctx context.Context, project string) ([]Scheduled, error) {
	rows, err := all[struct {
		Scheduled
		Doc []byte
	}](ctx, s, `SELECT d.project_id, d.doc, COALESCE(f.at, 0) AS at, COALESCE(f.execution_id, '') AS execution_id, COALESCE(f.problem, '') AS problem
		FROM documents d LEFT JOIN schedule_firings f ON f.schedule_id = d.id WHERE d.kind = 'schedule' AND ? IN ('', d.project_id) ORDER BY d.name_key`, project)
	list := make([]Scheduled, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		list[i] = rows[i].Scheduled
		err = json.Unmarshal(rows[i].Doc, &list[i].Schedule)
	}
	return list, err
}

// Fire notes that a schedule came due. It returns a refusal.NotFound if another server has noted that since it was read.
func (s *Store) Fire(ctx context.Context, read Scheduled, now Firing) error {
	changed, err := s.exec(ctx, `INSERT INTO schedule_firings AS f (schedule_id, at, execution_id, problem) VALUES (?, ?, ?, ?)
		ON CONFLICT (schedule_id) DO UPDATE SET at = excluded.at, execution_id = excluded.execution_id, problem = excluded.problem WHERE f.at = ?`,
		read.Schedule.ID, now.At, now.ExecutionID, now.Problem, read.At)
	if err == nil && changed == 0 {
		return refusal.NotFound("schedule")
	}
	return err
}
