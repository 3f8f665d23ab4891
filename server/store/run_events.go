package store

import (
	"context"
	"encoding/json"

	"testhand/shared/protocol"
)

// EventKind is a sort of event that is stored.
type EventKind string

// The kinds.
const (
	StepEvent  EventKind = "step"
	LogEvent   EventKind = "log"
	VideoEvent EventKind = "video"
	PauseEvent EventKind = "pause"
	TaskEvent  EventKind = "task"
)

// AddRunEvent stores an event, and reports whether it is new.
func (s *Store) AddRunEvent(ctx context.Context, kind EventKind, e protocol.Event) (bool, error) {
	doc, err := json.Marshal(e)
	if err != nil {
		return false, err
	}
	added, err := s.exec(ctx, `INSERT INTO run_events (run_id, epoch, number, kind, doc) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		e.Run, e.Epoch, e.Number, kind, string(doc))
	return added > 0, err
}

// RunEvents lists a run's events of one kind, in order.
func (s *Store) RunEvents(ctx context.Context, id string, kind EventKind) ([]protocol.Event, error) {
	return documents[protocol.Event](ctx, s, `SELECT doc FROM run_events WHERE run_id = ? AND kind = ? ORDER BY epoch, number`, id, kind)
}
