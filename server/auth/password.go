package auth

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"testhand/server/refusal"
)

const (
	minPasswordLength = 12
	// maxHashing bounds the memory and the cores that signing in can take from everything else.
	maxHashing     = 2
	maxHashingWait = 10 * time.Second
	costFormat     = "m=%d,t=%d,p=%d"
)

// cost is argon2id's. A hash carries its own, so that it can be raised.
type cost struct {
	kibibytes, passes uint32
	threads           uint8
}

func presentCost() cost { return cost{kibibytes: 19 << 10, passes: 2, threads: 1} }

func (s *Service) derive(ctx context.Context, password string, salt []byte, c cost) (string, error) {
	select {
	case s.hashing <- struct{}{}:
		defer func() { <-s.hashing }()
	case <-time.After(maxHashingWait):
		return "", refusal.New(http.StatusTooManyRequests, "", "Too many people are signing in at once. Try again in a moment.")
	case <-ctx.Done():
		return "", ctx.Err()
	}
	// Keyboards differ in how they spell an accent.
	key := argon2.IDKey(norm.NFKC.Bytes([]byte(password)), salt, c.passes, c.kibibytes, c.threads, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s", argon2.Version, c.kibibytes, c.passes, c.threads, encode(salt), encode(key)), nil
}

// hashNew refuses a password that is too short.
func (s *Service) hashNew(ctx context.Context, password string) (string, error) {
	if utf8.RuneCountInString(strings.TrimSpace(password)) < minPasswordLength {
		return "", refusal.Invalid("password", "Choose a password of at least %d characters.", minPasswordLength)
	}
	return s.derive(ctx, password, []byte(rand.Text()), presentCost())
}

// matches takes as long with no hash as with one, and nothing matches no hash.
func (s *Service) matches(ctx context.Context, password, hash string) (bool, error) {
	c, salt := presentCost(), []byte(rand.Text())
	if parts := strings.Split(hash, "$"); len(parts) == 6 {
		// What is damaged will not match.
		_, _ = fmt.Sscanf(parts[3], costFormat, &c.kibibytes, &c.passes, &c.threads)
		salt, _ = base64.RawStdEncoding.DecodeString(parts[4])
	}
	derived, err := s.derive(ctx, password, salt, c)
	return err == nil && subtle.ConstantTimeCompare([]byte(derived), []byte(hash)) == 1, err
}
