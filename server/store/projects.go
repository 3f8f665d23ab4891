package store

import (
	"context"

	"testhand/shared/run"
)

// Project is a team's cases, and everything that runs them.
type Project struct {
	ID      string `json:"id" readOnly:"true"`
	Name    string `json:"name" minLength:"1" maxLength:"100"`
	Version int64  `json:"version" required:"false"`
	// Settings are the lowest layer of every run's, and hold the default credential folder.
	Settings run.Settings `json:"settings" required:"false"`
}

// Project returns one project.
func (s *Store) Project(ctx context.Context, id string) (Project, error) {
	return document[Project](ctx, s, "project", `SELECT doc FROM projects WHERE id = ?`, id)
}
