// Package runs is the only writer of the state of runs and executions: it creates, assigns, leases, cancels and reaps them.
//
// Steps have side effects, so a run that has started is never run again. Only one that is assigned can go back
// to the queue.
package runs

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"testhand/server/blob"
	"testhand/server/queue"
	"testhand/server/store"
)

// DefaultLease is how long a silent robot keeps its runs.
const DefaultLease = 30 * time.Second

// Rights says who may use which credentials.
type Rights interface {
	MayUseFolder(ctx context.Context, user, project, folder string) (bool, error)
}

// Config is what a Service works with.
type Config struct {
	Store  *store.Store
	Blobs  blob.Store
	Queue  queue.Queue
	Rights Rights
	Log    *slog.Logger
	Lease  time.Duration
	// KeepFiles, if set, is how long after an execution its screenshots and recordings are removed.
	KeepFiles time.Duration
}

// Service is safe for concurrent use, and any number of servers may each have one on the same store and queue.
type Service struct {
	Config
	// Tasks must be set before the Service is used.
	Tasks Tasks
	hub
	// queueDown says that the queue's last answer was an error.
	queueDown atomic.Bool
}

// New returns a Service. Nothing is reaped, and no other server is heard, until Run.
func New(config Config) *Service {
	config.Lease = cmp.Or(config.Lease, DefaultLease)
	return &Service{Config: config, hub: newHub()}
}

// Run does the background work until ctx ends.
func (s *Service) Run(ctx context.Context) {
	var work sync.WaitGroup
	work.Go(func() { s.Queue.Listen(ctx, s.hear) })
	work.Go(func() { s.tell(ctx, s.Queue) })
	work.Go(func() { s.retain(ctx) })
	s.sweep(ctx)
	work.Wait()
}

// LeaseEnd is when a lease that is given now ends.
func (s *Service) LeaseEnd() int64 { return store.Now() + s.Lease.Milliseconds() }
