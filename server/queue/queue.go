// Package queue delivers the IDs of runs to whichever server has a free robot, and news to the other servers.
// It holds no truth: an ID may be lost or come twice, and SQL decides what it means.
package queue

import (
	"context"
	"time"
)

// Patience is how long Receive waits.
const Patience = time.Second

// Queue has a line of runs for each pool.
type Queue interface {
	// Publish adds runs to the end of a pool's line. Urgent ones go before all that are not.
	Publish(ctx context.Context, pool string, urgent bool, runs ...string) error
	// Receive takes up to limit runs from the front of a pool's line: urgent ones or, only if there are none, others.
	// Both kinds may come if they arrive while it waits. After Patience it returns none.
	Receive(ctx context.Context, pool string, limit int) ([]string, error)
	// Tell sends news to the other servers that listen now.
	Tell(ctx context.Context, news []byte) error
	// Listen hands the other servers' news to hear, in order, until ctx ends.
	Listen(ctx context.Context, hear func(news []byte))
	Close() error
}
