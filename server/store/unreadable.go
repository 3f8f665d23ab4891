package store

import (
	"context"
	"encoding/json"
	"errors"

	"testhand/shared/run"
)

// Unreadable counts the webhooks, projects and environments whose secrets were encrypted under another key.
func (s *Store) Unreadable(ctx context.Context) (count int, err error) {
	hooks, err := all[struct{ ID, Encrypted string }](ctx, s, `SELECT destination_id AS id, encrypted FROM destination_secrets`)
	for _, hook := range hooks {
		if !s.Decrypt(hookPurpose(hook.ID), hook.Encrypted, &Hook{}) {
			count++
		}
	}
	layers, failed := all[struct{ Project, Doc string }](ctx, s, `SELECT id AS project, doc FROM projects
		UNION ALL SELECT project_id, doc FROM documents WHERE kind = ?`, s.Environments().Kind())
	for _, layer := range layers {
		var stored struct{ Settings run.Settings }
		failed = errors.Join(failed, json.Unmarshal([]byte(layer.Doc), &stored))
		if _, unreadable := s.Reveal(layer.Project, stored.Settings.Parameters); unreadable != nil {
			count++
		}
	}
	return count, errors.Join(err, failed)
}
