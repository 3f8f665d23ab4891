package auth

import (
	"context"
	"net/http"
	"time"

	"testhand/server/refusal"
	"testhand/server/store"
)

// SessionLife is how long a sign-in lasts.
const SessionLife = 30 * 24 * time.Hour

// Session is a sign-in that has just been made.
type Session struct {
	Caller Caller
	Secret string
}

func after(d time.Duration) int64 { return time.Now().Add(d).UnixMilli() }

func startSession(ctx context.Context, tx *store.Store, user store.User, how string) (Session, error) {
	return startSessionFor(ctx, tx, user, how, SessionLife)
}

func startSessionFor(ctx context.Context, tx *store.Store, user store.User, how string, life time.Duration) (Session, error) {
	token, secret, err := Issue(ctx, tx, store.Token{Kind: store.SessionToken, UserID: user.ID, ExpiresAt: after(life)})
	if err != nil {
		return Session{}, err
	}
	caller := callerOf(user, token)
	caller.Address = From(ctx).Address
	return Session{caller, secret}, tx.Audit(ctx, caller.Did("", "user.sign-in", user.Email, how))
}

// SignIn starts a session. Its answer, and the time that it takes, do not tell which accounts exist.
func (s *Service) SignIn(ctx context.Context, email, password string) (session Session, err error) {
	user, err := s.store.UserByEmail(ctx, email)
	if err != nil && !refusal.IsNotFound(err) {
		return session, err
	}
	wrong := refusal.New(http.StatusUnauthorized, "", "The email or the password is wrong.")
	if err := s.verify(ctx, user, email, password, wrong); err != nil {
		return session, err
	}
	err = s.whileUnchanged(ctx, user, wrong, func(tx *store.Store) error {
		session, err = startSession(ctx, tx, user, "by password")
		return err
	})
	return session, err
}

// verify returns wrong unless the password is that of the user, who may be nobody.
func (s *Service) verify(ctx context.Context, user store.User, email, password string, wrong error) error {
	forgive, err := s.attempts.begin(store.EmailKey(email), From(ctx).Address)
	if err != nil {
		return err
	}
	right, err := s.matches(ctx, password, user.PasswordHash)
	if err != nil || right && !user.Disabled {
		forgive()
		return err
	}
	// What was typed for an unknown account stays out of the log: it may be a password.
	if err := s.store.Audit(context.WithoutCancel(ctx), From(ctx).Did("", "user.wrong-password", user.Email, "")); err != nil {
		return err
	}
	return wrong
}

// whileUnchanged does work unless the password was changed, or the user disabled, while the password was verified.
func (s *Service) whileUnchanged(ctx context.Context, user store.User, changed error, work func(*store.Store) error) error {
	return s.store.Alone(ctx, func(tx *store.Store) error {
		now, err := tx.User(ctx, user.ID)
		if err != nil {
			return err
		} else if now.Disabled || now.PasswordHash != user.PasswordHash {
			return changed
		}
		return work(tx)
	})
}

// SignOut ends a session, if there is one.
func (s *Service) SignOut(ctx context.Context, secret string) error {
	token, err := s.store.LiveToken(ctx, digest(secret), store.SessionToken)
	if err == nil {
		_, err = s.store.RevokeToken(ctx, token.Kind, token.UserID, token.ID)
	}
	if refusal.IsNotFound(err) {
		return nil
	}
	return err
}

// ChangePassword changes the caller's password, and ends their other sessions.
func (s *Service) ChangePassword(ctx context.Context, current, password string) error {
	caller := From(ctx)
	user, err := s.store.User(ctx, caller.UserID)
	if err != nil {
		return err
	} else if !user.HasPassword {
		return refusal.Conflict("", "This account has no password to change.")
	}
	wrong := refusal.Invalid("current", "That is not your present password.")
	if err := s.verify(ctx, user, user.Email, current, wrong); err != nil {
		return err
	}
	hash, err := s.hashNew(ctx, password)
	if err != nil {
		return err
	}
	return s.whileUnchanged(ctx, user, wrong, func(tx *store.Store) error {
		if err := tx.SetPasswordHash(ctx, user.ID, hash, caller.token.ID); err != nil {
			return err
		}
		return tx.Audit(ctx, caller.Did("", "user.password", user.Email, ""))
	})
}
