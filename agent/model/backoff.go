package model

import (
	"context"
	"math/rand/v2"
	"time"
)

const (
	firstPause = time.Second
	maxPause   = 16 * time.Second
	maxJitter  = 250 * time.Millisecond
	// maxWait bounds all the pauses of one Ask together.
	maxWait = 2 * time.Minute
)

// backoff is the pauses of one Ask.
type backoff struct{ last, total time.Duration }

// wait pauses for as long as the provider asked, or else twice as long as the last time, or until ctx ends.
// It returns false at once if the pause would go over the bound.
func (b *backoff) wait(ctx context.Context, asked time.Duration) bool {
	b.last = min(max(2*b.last, firstPause), maxPause)
	pause := b.last
	if asked > 0 {
		pause = max(asked, firstPause)
	}
	if b.total+pause > maxWait {
		return false
	}
	b.total += pause
	// Jitter keeps parallel cases from all coming back at the same moment. It is not counted, so two waits of a minute fit.
	pause += rand.N(maxJitter)
	select {
	case <-ctx.Done():
	case <-time.After(pause):
	}
	return true
}
