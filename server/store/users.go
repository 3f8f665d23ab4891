package store

import (
	"context"
	"net/mail"
	"strings"

	"testhand/server/refusal"
)

// User is a person, or one of the server's own accounts. None is ever deleted.
type User struct {
	ID                   string `json:"id" db:"id"`
	Email                string `json:"email" db:"email" doc:"The server's own accounts have a word here, with no @."`
	Name                 string `json:"name" db:"name"`
	Administrator        bool   `json:"administrator" db:"administrator"`
	Disabled             bool   `json:"disabled" db:"disabled"`
	HasPassword          bool   `json:"has_password" db:"has_password" doc:"False until an invitation is accepted."`
	SSO                  bool   `json:"sso,omitempty" db:"sso" doc:"Has signed in by single sign-on."`
	AdministratorByGroup bool   `json:"administrator_by_group,omitempty" db:"administrator_by_group"`
	CreatedAt            int64  `json:"created_at" db:"created_at"`
	PasswordHash         string `json:"-" db:"password_hash"`
}

const (
	ssoColumn   = `EXISTS (SELECT 1 FROM identities WHERE identities.user_id = users.id) AS sso`
	userColumns = `id, email, name, administrator, administrator_by_group, disabled, password_hash <> '' AS has_password, created_at, password_hash, ` + ssoColumn
)

// EmailKey is an address as it is stored and compared.
func EmailKey(email string) string { return strings.ToLower(strings.TrimSpace(email)) }

// User returns one user.
func (s *Store) User(ctx context.Context, id string) (User, error) {
	return one[User](ctx, s, "user", `SELECT `+userColumns+` FROM users WHERE id = ?`, id)
}

// UserByEmail returns the user with that address, in any letter case.
func (s *Store) UserByEmail(ctx context.Context, email string) (User, error) {
	return one[User](ctx, s, "user", `SELECT `+userColumns+` FROM users WHERE email = ?`, EmailKey(email))
}

// Users lists everybody.
func (s *Store) Users(ctx context.Context, paging Paging) (Page[User], error) {
	return page[User](ctx, s, paging, userColumns, "users", "email")
}

// IsEmail tells a person's address from the word that one of the server's own accounts has, and from a slip.
func IsEmail(email string) bool {
	parsed, err := mail.ParseAddress(email)
	return err == nil && parsed.Address == email
}

// CreateUser adds a person with no password.
func (s *Store) CreateUser(ctx context.Context, email, name string, administrator bool) (User, error) {
	if !IsEmail(EmailKey(email)) {
		return User{}, refusal.Invalid("email", "Write the email like name@example.com.")
	}
	return s.CreateAccount(ctx, email, name, administrator)
}

// CreateAccount is CreateUser with any word for an email, as the server's own accounts have.
func (s *Store) CreateAccount(ctx context.Context, email, name string, administrator bool) (User, error) {
	user := User{ID: NewID(), Email: EmailKey(email), Name: strings.TrimSpace(name), Administrator: administrator, CreatedAt: Now()}
	if user.Name == "" {
		user.Name = user.Email
	}
	added, err := s.exec(ctx, `INSERT INTO users (id, email, name, administrator, created_at) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		user.ID, user.Email, user.Name, user.Administrator, user.CreatedAt)
	if err == nil && added == 0 {
		err = refusal.Conflict("email", "%s already has an account.", user.Email)
	}
	return user, err
}

// RenameUser changes the name that others see.
func (s *Store) RenameUser(ctx context.Context, id, name string) error {
	if name = strings.TrimSpace(name); name == "" {
		return refusal.Invalid("name", "Give a name.")
	}
	return s.execOne(ctx, "user", `UPDATE users SET name = ? WHERE id = ?`, name, id)
}

// SetStanding says whether a user is an administrator, and whether disabled. The last administrator stays.
func (s *Store) SetStanding(ctx context.Context, id string, administrator, disabled bool) error {
	return s.Alone(ctx, func(tx *Store) error {
		user, err := tx.User(ctx, id)
		if err != nil {
			return err
		}
		if user.Administrator && !user.Disabled && (!administrator || disabled) {
			// One who has no password does not stand in for one who has.
			others, err := one[int](ctx, tx, "count", `SELECT COUNT(*) FROM users WHERE administrator AND NOT disabled AND id <> ? AND (password_hash <> '' OR ?)`, id, !user.HasPassword)
			if err != nil {
				return err
			} else if others == 0 {
				return refusal.Conflict("", "%s is the last administrator. Make somebody else one first.", user.Name)
			}
		}
		if disabled {
			if err := tx.endSessions(ctx, id, ""); err != nil {
				return err
			}
		}
		return tx.do(ctx, `UPDATE users SET administrator = ?, administrator_by_group = (administrator_by_group AND ?), disabled = ? WHERE id = ?`, administrator, administrator, disabled, id)
	})
}

// SetPasswordHash replaces a user's password, and ends their sessions but for the one with the ID keep.
func (s *Store) SetPasswordHash(ctx context.Context, id, hash, keep string) error {
	return s.Tx(ctx, func(tx *Store) error {
		if err := tx.execOne(ctx, "user", `UPDATE users SET password_hash = ? WHERE id = ?`, hash, id); err != nil {
			return err
		}
		return tx.endSessions(ctx, id, keep)
	})
}

// AdministratorCanSignIn reports whether the site has been set up.
func (s *Store) AdministratorCanSignIn(ctx context.Context) (bool, error) {
	return one[bool](ctx, s, "user", `SELECT EXISTS (SELECT 1 FROM users WHERE administrator AND NOT disabled AND password_hash <> '')`)
}
