package auth

import (
	"maps"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"testhand/server/refusal"
)

// How many wrong passwords one server takes within attemptWindow.
const (
	attemptWindow      = 15 * time.Minute
	maxAccountAttempts = 10
	maxAddressAttempts = 50
	// Past maxAttemptKeys, accounts and addresses that are not being counted yet must wait.
	maxAttemptKeys = 200_000
)

// attempts counts tries at a password, alike for accounts that exist and those that do not.
type attempts struct {
	mutex   sync.Mutex
	windows map[string]*window
	swept   time.Time
}

type window struct {
	count int
	ends  time.Time
}

// begin counts a try before its password is looked at, so that tries made at once cannot pass the limit.
// Call forgive if the password was not wrong.
func (a *attempts) begin(account, address string) (forgive func(), err error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	now := time.Now()
	if now.Sub(a.swept) > time.Minute {
		maps.DeleteFunc(a.windows, func(_ string, w *window) bool { return !now.Before(w.ends) })
		a.swept = now
	}
	counted := map[string]*window{}
	var until time.Time
	for key, limit := range map[string]int{accountKey(account): maxAccountAttempts, addressKey(address): maxAddressAttempts} {
		w, known := a.windows[key]
		if !known || !now.Before(w.ends) {
			w = &window{ends: now.Add(attemptWindow)}
		}
		if full := w.count >= limit || !known && len(a.windows) >= maxAttemptKeys; full && w.ends.After(until) {
			until = w.ends
		}
		counted[key] = w
	}
	if !until.IsZero() {
		return nil, refusal.New(http.StatusTooManyRequests, "", "There have been too many wrong passwords. Try again in %d min.", (until.Sub(now)+time.Minute-1)/time.Minute)
	}
	for key, w := range counted {
		w.count++
		a.windows[key] = w
	}
	return func() {
		a.mutex.Lock()
		defer a.mutex.Unlock()
		for _, w := range counted {
			w.count--
		}
	}, nil
}

// forget lets an account with a new password sign in at once.
func (a *attempts) forget(account string) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	delete(a.windows, accountKey(account))
}

// accountKey is a digest, because people type passwords into the wrong field.
func accountKey(account string) string { return digest(account) }

// addressKey takes an IPv6 network as one address, since one machine has all of it.
func addressKey(address string) string {
	if ip, err := netip.ParseAddr(address); err == nil && ip.Unmap().Is6() {
		return netip.PrefixFrom(ip, 64).Masked().String()
	}
	return address
}
