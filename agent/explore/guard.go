package explore

import (
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"testhand/agent/browser"
)

// The polite rate, in requests a second. A page's scripts, styles and pictures have a rate of their own.
const (
	requestRate = 8
	assetRate   = 100
	maxRefusals = 50
)

// guard holds the browser to the limits, and remembers what it stopped.
type guard struct {
	requests, assets *rate.Limiter

	mu sync.Mutex
	limits
	doing intent
	// redact changes a text that holds a secret.
	redact   func(string) string
	refusals []*refusal
}

func newGuard(l limits) *guard {
	return &guard{limits: l, requests: rate.NewLimiter(requestRate, requestRate), assets: rate.NewLimiter(assetRate, assetRate)}
}

// allow is called by the browser.
func (g *guard) allow(r browser.Request) (time.Duration, bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	carriesSecret := g.redact(r.Body) != r.Body || strings.Contains(r.Body, wrongPassword)
	if stop := g.judge(r, g.doing, carriesSecret); stop != nil {
		stop.reason, stop.question = g.redact(stop.reason), g.redact(stop.question)
		if !stop.harmless && len(g.refusals) < maxRefusals {
			g.refusals = append(g.refusals, stop)
		}
		return 0, false
	}
	if r.Asset {
		return g.assets.Reserve().Delay(), true
	}
	return g.requests.Reserve().Delay(), true
}

func (g *guard) change(do func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	do()
}

// reset is for a fresh browser. The requests that were still waiting for their turn have ended with the last one.
func (g *guard) reset() {
	g.change(func() {
		g.refusals = nil
		for _, limiter := range []**rate.Limiter{&g.requests, &g.assets} {
			if old := *limiter; old.Tokens() < 0 {
				*limiter = rate.NewLimiter(old.Limit(), old.Burst())
				(*limiter).ReserveN(time.Now(), old.Burst())
			}
		}
	})
}

// take returns what was stopped since the last call, those that no answer can help first.
func (g *guard) take() (refusals []*refusal) {
	g.change(func() { refusals, g.refusals = g.refusals, nil })
	slices.SortStableFunc(refusals, func(a, b *refusal) int { return min(len(a.question), 1) - min(len(b.question), 1) })
	return refusals
}
