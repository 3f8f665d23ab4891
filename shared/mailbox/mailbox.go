// Package mailbox receives the mail that an app under test sends. It relays nothing, and takes mail only for
// addresses that it has handed out.
package mailbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
)

// DefaultDomain is under a top-level domain that is reserved for tests, so no real server would deliver to it.
const DefaultDomain = "mailbox.test"

// Limits of a mailbox.
const (
	MaxMessageBytes = 2 << 20
	// MaxMessages is how many messages an address takes.
	MaxMessages = 20
	// MaxAddresses is how many addresses can be in use at once.
	MaxAddresses = 10_000
	// Life is how long an address and its mail are kept.
	Life = time.Hour
)

// The refusals.
var (
	ErrOff     = errors.New("the test mailbox is off")
	ErrUnknown = errors.New("the test mailbox has no such address")
	ErrFull    = errors.New("the test mailbox is full")
)

// Keeper keeps what a Server receives. Addresses are in lower case.
type Keeper interface {
	// Expects returns ErrUnknown unless the address was handed out and is still in use.
	Expects(ctx context.Context, address string) error
	// Keep returns ErrFull past MaxMessages.
	Keep(ctx context.Context, address string, message Message) error
}

// NewAddress returns an address that nobody can guess.
func NewAddress(domain string) string {
	return strings.ToLower("t" + rand.Text()[:15] + "@" + cmp.Or(domain, DefaultDomain))
}

var domainShape = regexp.MustCompile(`(?i)^([a-z0-9-]{1,63}\.){1,5}[a-z]{2,63}$`)

// CheckDomain refuses what cannot be the domain of an address.
func CheckDomain(domain string) error {
	if domain != "" && !domainShape.MatchString(domain) {
		return fmt.Errorf("%q is not a domain, such as %s", domain, DefaultDomain)
	}
	return nil
}
