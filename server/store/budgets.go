package store

import (
	"context"
	"time"
)

// Budget bounds what a project asks of models in a calendar month, in UTC.
type Budget struct {
	MonthlyTokens int64 `db:"monthly_tokens" json:"monthly_tokens" minimum:"0" doc:"0 is no limit."`
	Used          int64 `db:"used" json:"used" readOnly:"true" doc:"By the runs and tasks that have finished this month."`
}

func thisMonth() int {
	now := time.Now().UTC()
	return (now.Year()-1970)*12 + int(now.Month()-time.January)
}

// Budget returns a project's budget.
func (s *Store) Budget(ctx context.Context, project string) (Budget, error) {
	return one[Budget](ctx, s, "project", `SELECT COALESCE(b.monthly_tokens, 0) AS monthly_tokens, COALESCE(u.tokens, 0) AS used FROM projects p
		LEFT JOIN token_budgets b ON b.project_id = p.id LEFT JOIN token_use u ON u.project_id = p.id AND u.month = ? WHERE p.id = ?`, thisMonth(), project)
}

// SetBudget changes a project's budget.
func (s *Store) SetBudget(ctx context.Context, project string, tokens int64) error {
	return s.do(ctx, `INSERT INTO token_budgets (project_id, monthly_tokens) VALUES (?, ?)
		ON CONFLICT (project_id) DO UPDATE SET monthly_tokens = excluded.monthly_tokens`, project, tokens)
}

// SpendTokens counts tokens against a project's budget.
func (s *Store) SpendTokens(ctx context.Context, project string, tokens int64) error {
	return s.do(ctx, `INSERT INTO token_use AS u (project_id, month, tokens) VALUES (?, ?, ?)
		ON CONFLICT (project_id, month) DO UPDATE SET tokens = u.tokens + excluded.tokens`, project, thisMonth(), tokens)
}
