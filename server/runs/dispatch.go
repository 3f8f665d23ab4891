package runs

import (
	"context"
	"time"

	"testhand/server/queue"
)

const (
	// urgentRuns is the size up to which an execution is taken for one that a person is waiting for.
	urgentRuns = 5
	// publishLimit keeps a queue that hangs from holding up the request or the robot that released a run.
	publishLimit = 250 * time.Millisecond
	// strandedAfter is how long a released run may wait before it is looked for in SQL, in case the queue lost it.
	strandedAfter = 2 * time.Second
	// pollEvery is how often SQL is asked while the queue is down.
	pollEvery = 100 * time.Millisecond
)

func (s *Service) publish(ctx context.Context, pool string, urgent bool, runs ...string) {
	if len(runs) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, publishLimit)
	defer cancel()
	s.noteQueue(s.Queue.Publish(ctx, pool, urgent, runs...))
}

// Return puts runs that were received, and found no robot after all, back at the front of their pool's line.
func (s *Service) Return(ctx context.Context, pool string, runs ...string) {
	s.publish(ctx, pool, true, runs...)
}

func (s *Service) noteQueue(err error) {
	switch wasDown := s.queueDown.Swap(err != nil); {
	case err != nil && !wasDown:
		s.Log.Warn("the queue is down, so runs are taken from the database", "error", err)
	case err == nil && wasDown:
		s.Log.Info("the queue is back")
	}
}

// Line is one server's place in a pool's queue. One goroutine at a time may use it.
type Line struct {
	*Service
	pool  string
	swept time.Time
}

// Line returns a place in a pool's queue.
func (s *Service) Line(pool string) *Line { return &Line{Service: s, pool: pool} }

// Next waits a little for runs that may be waiting for a robot. Assign tells which really are.
func (l *Line) Next(ctx context.Context, limit int) []string {
	limited, cancel := context.WithTimeout(ctx, 2*queue.Patience)
	runs, err := l.Queue.Receive(limited, l.pool, limit)
	if cancel(); ctx.Err() != nil {
		return nil
	}
	before := time.Now().Add(-strandedAfter)
	switch l.noteQueue(err); {
	case err != nil:
		select {
		case <-time.After(pollEvery):
		case <-ctx.Done():
		}
		before = time.Now()
	case l.swept.After(before):
		return runs
	}
	l.swept = time.Now()
	stranded, err := l.Store.RunsAwaitingRobot(ctx, l.pool, before.UnixMilli(), limit)
	if err != nil && ctx.Err() == nil {
		l.Log.Warn("could not look for waiting runs", "error", err)
	}
	if len(stranded) == limit && len(runs) == 0 {
		l.swept = time.Time{} // The queue has lost more than these.
	}
	return append(runs, stranded...)
}
