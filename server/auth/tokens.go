package auth

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/http"
	"strings"
	"time"

	"testhand/server/refusal"
	"testhand/server/store"
)

const (
	minAdoptedLength = 16
	touchInterval    = 10 * time.Minute
)

// Bearer returns the token in an Authorization header, if there is one.
func Bearer(header http.Header) string {
	if scheme, token, _ := strings.Cut(header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	return ""
}

func digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// Issue stores a new token, and returns its secret, which is not kept.
func Issue(ctx context.Context, s *store.Store, token store.Token) (store.Token, string, error) {
	// The prefix lets a scanner of repositories and logs know one.
	secret := "th_" + rand.Text()
	token.Hash = digest(secret)
	token, err := s.AddToken(ctx, token)
	return token, secret, err
}

func (s *Service) use(ctx context.Context, kind store.TokenKind, hash string) (store.Token, error) {
	token, err := s.store.LiveToken(ctx, hash, kind)
	if refusal.IsNotFound(err) {
		return token, unknownCaller()
	}
	if err == nil && kind != store.SessionToken && store.Now()-token.UsedAt > touchInterval.Milliseconds() {
		_ = s.store.TouchToken(ctx, token.ID) // A full disk must not lock everybody out.
	}
	return token, err
}

// Robot returns a robot's token, or a refusal if it is unknown or revoked.
func (s *Service) Robot(ctx context.Context, secret string) (store.Token, error) {
	return s.use(ctx, store.RobotToken, digest(secret))
}

// AdoptRobotToken accepts a robot token from the server's settings, in place of the earlier one of that name.
// One that was revoked stays so.
func (s *Service) AdoptRobotToken(ctx context.Context, name, secret string) error {
	return s.adopt(ctx, store.Token{Kind: store.RobotToken, Name: name}, secret)
}

// AdoptAdminToken is AdoptRobotToken for an API token. It belongs to an administrator who has no password.
func (s *Service) AdoptAdminToken(ctx context.Context, name, secret string) error {
	user, err := s.ownAccount(ctx, "admin-token", "Admin token", true)
	if err != nil {
		return err
	}
	return s.adopt(ctx, store.Token{Kind: store.APIToken, Name: name, UserID: user.ID}, secret)
}

func (s *Service) adopt(ctx context.Context, token store.Token, secret string) error {
	if secret = strings.TrimSpace(secret); len(secret) < minAdoptedLength {
		return fmt.Errorf("%s must have at least %d characters", token.Name, minAdoptedLength)
	}
	token.Hash = digest(secret)
	return s.store.AdoptToken(ctx, token)
}

// ownAccount returns a user whose email is no address, so that no person can have it.
func (s *Service) ownAccount(ctx context.Context, word, name string, administrator bool) (user store.User, err error) {
	err = s.store.Alone(ctx, func(tx *store.Store) error {
		if user, err = tx.UserByEmail(ctx, word); refusal.IsNotFound(err) {
			user, err = tx.CreateAccount(ctx, word, name, administrator)
		}
		return err
	})
	return user, err
}
