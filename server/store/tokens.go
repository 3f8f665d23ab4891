package store

import (
	"context"

	"testhand/server/refusal"
)

// TokenKind says what a token is good for. It is good for nothing else.
type TokenKind string

// The kinds of token. The last three are one-time links.
const (
	SessionToken TokenKind = "session"
	APIToken     TokenKind = "api"
	RobotToken   TokenKind = "robot"
	SetUpLink    TokenKind = "set-up"
	PasswordLink TokenKind = "password"
	SignInLink   TokenKind = "sign-in"
)

// Token is what is kept of a secret that lets its bearer in.
type Token struct {
	ID        string    `json:"id" db:"id"`
	Kind      TokenKind `json:"-" db:"kind"`
	Hash      string    `json:"-" db:"hash"`
	Name      string    `json:"name" db:"name"`
	UserID    string    `json:"-" db:"user_id"`
	Project   string    `json:"project,omitempty" db:"project_id" doc:"The only project that an API token reaches."`
	Pool      string    `json:"pool,omitempty" db:"pool" doc:"The only pool that a robot token joins."`
	Adopted   bool      `json:"-" db:"adopted"`
	CreatedAt int64     `json:"created_at" db:"created_at"`
	ExpiresAt int64     `json:"expires_at,omitempty" db:"expires_at"`
	UsedAt    int64     `json:"used_at,omitempty" db:"used_at" doc:"To within ten minutes."`
}

const (
	selectTokens = `SELECT id, kind, hash, name, user_id, project_id, pool, adopted, created_at, expires_at, used_at FROM tokens WHERE NOT revoked`
	unexpired    = ` AND (expires_at = 0 OR expires_at > ?)`
)

// AddToken stores a token, and gives it its ID. A hash that is known already stays as it is, even if revoked.
func (s *Store) AddToken(ctx context.Context, t Token) (Token, error) {
	t.ID, t.CreatedAt = NewID(), Now()
	// An expired API token stays in its owner's list, which explains why it stopped working.
	if err := s.do(ctx, `DELETE FROM tokens WHERE expires_at BETWEEN 1 AND ? AND kind <> ?`, t.CreatedAt, APIToken); err != nil {
		return t, err
	}
	return t, s.do(ctx, `INSERT INTO tokens (id, kind, hash, name, user_id, project_id, pool, adopted, created_at, expires_at)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (hash) DO NOTHING`,
		t.ID, t.Kind, t.Hash, t.Name, t.UserID, t.Project, t.Pool, t.Adopted, t.CreatedAt, t.ExpiresAt)
}

// AdoptToken stores a token from the server's settings, in place of the earlier one of its kind and name.
func (s *Store) AdoptToken(ctx context.Context, t Token) error {
	t.Adopted = true
	return s.Tx(ctx, func(tx *Store) error {
		if err := tx.do(ctx, `DELETE FROM tokens WHERE adopted AND NOT revoked AND kind = ? AND name = ? AND hash <> ?`, t.Kind, t.Name, t.Hash); err != nil {
			return err
		}
		_, err := tx.AddToken(ctx, t)
		return err
	})
}

// LiveToken returns the token with that hash, if it is of one of the kinds, and neither revoked nor expired.
func (s *Store) LiveToken(ctx context.Context, hash string, kinds ...TokenKind) (Token, error) {
	return one[Token](ctx, s, "token", selectTokens+unexpired+` AND hash = ? AND kind IN (?)`, Now(), hash, kinds)
}

// Tokens lists a user's tokens of one kind, newest first. Robot tokens have no user.
func (s *Store) Tokens(ctx context.Context, kind TokenKind, user string) ([]Token, error) {
	return all[Token](ctx, s, selectTokens+` AND kind = ? AND user_id = ? ORDER BY id DESC`, kind, user)
}

// TouchToken notes that a token has been used.
func (s *Store) TouchToken(ctx context.Context, id string) error {
	return s.do(ctx, `UPDATE tokens SET used_at = ? WHERE id = ?`, Now(), id)
}

// RevokeToken ends a user's token of one kind, and returns its name. Of two calls at once, one gets a NotFound.
func (s *Store) RevokeToken(ctx context.Context, kind TokenKind, user, id string) (name string, err error) {
	err = s.Tx(ctx, func(tx *Store) error {
		name, err = one[string](ctx, tx, "token", `UPDATE tokens SET revoked = TRUE WHERE NOT revoked AND kind = ? AND user_id = ? AND id = ? RETURNING name`, kind, user, id)
		if err != nil {
			return err
		}
		return tx.do(ctx, `DELETE FROM tokens WHERE id = ? AND NOT adopted`, id)
	})
	return name, err
}

// DropTokens ends all of a user's tokens of one kind.
func (s *Store) DropTokens(ctx context.Context, kind TokenKind, user string) error {
	return s.do(ctx, `DELETE FROM tokens WHERE kind = ? AND user_id = ?`, kind, user)
}

// endSessions ends a user's sessions and unused links, but for the session with the ID keep.
func (s *Store) endSessions(ctx context.Context, user, keep string) error {
	return s.do(ctx, `DELETE FROM tokens WHERE user_id = ? AND kind <> ? AND id <> ?`, user, APIToken, keep)
}

// maxTokens is how many API tokens a user may have, and how many robot tokens the site.
const maxTokens = 1000

// RoomForToken refuses once there are maxTokens.
func (s *Store) RoomForToken(ctx context.Context, kind TokenKind, user string) error {
	count, err := one[int](ctx, s, "count", `SELECT COUNT(*) FROM tokens WHERE NOT revoked AND kind = ? AND user_id = ?`, kind, user)
	if err == nil && count >= maxTokens {
		return refusal.Conflict("", "There are %d tokens already. Revoke some first.", maxTokens)
	}
	return err
}
