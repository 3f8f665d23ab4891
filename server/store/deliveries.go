package store

import "context"

// DeliveryState is how far a delivery has come.
type DeliveryState string

// The states.
const (
	DeliveryWaiting DeliveryState = "waiting"
	DeliverySent    DeliveryState = "sent"
	DeliveryFailed  DeliveryState = "failed"
)

// Delivery is one notification on its way to one webhook or one mailbox.
type Delivery struct {
	ID            string        `db:"id" json:"id"`
	ProjectID     string        `db:"project_id" json:"-"`
	DestinationID string        `db:"destination_id" json:"-"`
	Recipient     string        `db:"recipient" json:"recipient,omitempty"`
	Event         string        `db:"event" json:"event"`
	Title         string        `db:"title" json:"title"`
	Doc           string        `db:"doc" json:"-"`
	State         DeliveryState `db:"state" json:"state" enum:"waiting,sent,failed"`
	Attempts      int           `db:"attempts" json:"attempts"`
	Problem       string        `db:"problem" json:"problem,omitempty" doc:"Why the last attempt failed."`
	CreatedAt     int64         `db:"created_at" json:"created_at"`
	DueAt         int64         `db:"due_at" json:"due_at" doc:"While it waits, when it is tried next."`
}

// AddDelivery queues a delivery.
func (s *Store) AddDelivery(ctx context.Context, d Delivery) error {
	return s.do(ctx, `INSERT INTO deliveries (id, project_id, destination_id, recipient, event, title, doc, state, attempts, problem, created_at, due_at) VALUES (?)`,
		[]any{d.ID, d.ProjectID, d.DestinationID, d.Recipient, d.Event, d.Title, d.Doc, d.State, d.Attempts, d.Problem, d.CreatedAt, d.DueAt})
}

// DueDeliveries lists the deliveries that have waited longest.
func (s *Store) DueDeliveries(ctx context.Context, now int64, limit int) ([]Delivery, error) {
	return all[Delivery](ctx, s, `SELECT * FROM deliveries WHERE state = 'waiting' AND due_at <= ? ORDER BY due_at LIMIT ?`, now, limit)
}

// ClaimDelivery counts an attempt, and keeps other servers off until a time. It reports false if one of them was first.
func (s *Store) ClaimDelivery(ctx context.Context, d *Delivery, until int64) (bool, error) {
	d.Attempts++
	claimed, err := s.exec(ctx, `UPDATE deliveries SET attempts = ?, due_at = ? WHERE id = ? AND state = 'waiting' AND attempts = ?`, d.Attempts, until, d.ID, d.Attempts-1)
	return claimed > 0, err
}

// SettleDelivery stores how an attempt went, unless a later one has begun.
func (s *Store) SettleDelivery(ctx context.Context, d Delivery) error {
	return s.do(ctx, `UPDATE deliveries SET state = ?, problem = ?, due_at = ? WHERE id = ? AND attempts = ?`, d.State, d.Problem, d.DueAt, d.ID, d.Attempts)
}

// Deliveries lists a destination's latest deliveries.
func (s *Store) Deliveries(ctx context.Context, destination string, limit int) ([]Delivery, error) {
	return all[Delivery](ctx, s, `SELECT * FROM deliveries WHERE destination_id = ? ORDER BY id DESC LIMIT ?`, destination, limit)
}

// CountDeliveries counts a project's deliveries of one event since a time.
func (s *Store) CountDeliveries(ctx context.Context, project, event string, since int64) (int, error) {
	return one[int](ctx, s, "count", `SELECT COUNT(*) FROM deliveries WHERE project_id = ? AND event = ? AND created_at > ?`, project, event, since)
}

// ForgetDeliveries deletes the deliveries from before a time.
func (s *Store) ForgetDeliveries(ctx context.Context, before int64) error {
	return s.do(ctx, `DELETE FROM deliveries WHERE created_at < ?`, before)
}
