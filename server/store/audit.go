package store

import (
	"context"
	"fmt"
	"strconv"
	"time"
)

const maxAuditText = 2000

// AuditEntry says who did what.
type AuditEntry struct {
	ID       string `json:"id" db:"id"`
	At       int64  `json:"at" db:"at"`
	Project  string `json:"project,omitempty" db:"project_id"`
	UserID   string `json:"user_id,omitempty" db:"user_id"`
	UserName string `json:"user_name" db:"user_name"`
	Address  string `json:"address,omitempty" db:"address"`
	Action   string `json:"action" db:"action" doc:"Such as member.add."`
	Subject  string `json:"subject" db:"subject"`
	Detail   string `json:"detail,omitempty" db:"detail"`
}

// Audit adds an entry to the log, which nothing changes or deletes.
func (s *Store) Audit(ctx context.Context, e AuditEntry) error {
	// The ID is finer than NewID's, so that entries of one millisecond stay in order.
	id := strconv.FormatInt(time.Now().UnixNano(), 36) + NewID()
	return s.do(ctx, `INSERT INTO audit (id, at, project_id, user_id, user_name, address, action, subject, detail) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		id, Now(), e.Project, e.UserID, e.UserName, e.Address, e.Action, fmt.Sprintf("%.*s", maxAuditText, e.Subject), fmt.Sprintf("%.*s", maxAuditText, e.Detail))
}

// AuditLog lists a project's entries, or with no project the whole site's, newest first.
func (s *Store) AuditLog(ctx context.Context, project string, paging Paging) (Page[AuditEntry], error) {
	if project == "" {
		return page[AuditEntry](ctx, s, paging, "*", "audit", "id DESC")
	}
	return page[AuditEntry](ctx, s, paging, "*", "audit WHERE project_id = ?", "id DESC", project)
}
