package queue

import (
	"context"
	"slices"
	"sync"
	"time"
)

// Memory is the Queue of a server that is alone.
type Memory struct {
	mu    sync.Mutex
	lines map[string]*line
}

type line struct {
	urgent, others []string
	// grown is closed when a run is added.
	grown chan struct{}
}

// NewMemory returns an empty queue.
func NewMemory() *Memory { return &Memory{lines: map[string]*line{}} }

func (m *Memory) line(pool string) *line {
	if m.lines[pool] == nil {
		m.lines[pool] = &line{grown: make(chan struct{})}
	}
	return m.lines[pool]
}

// Publish implements Queue.
func (m *Memory) Publish(_ context.Context, pool string, urgent bool, runs ...string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	l := m.line(pool)
	if urgent {
		l.urgent = append(l.urgent, runs...)
	} else {
		l.others = append(l.others, runs...)
	}
	close(l.grown)
	l.grown = make(chan struct{})
	return nil
}

// Receive implements Queue.
func (m *Memory) Receive(ctx context.Context, pool string, limit int) ([]string, error) {
	for timeout := time.After(Patience); ; {
		m.mu.Lock()
		l := m.line(pool)
		runs, grown := take(&l.urgent, limit), l.grown
		if len(runs) == 0 {
			runs = take(&l.others, limit)
		}
		m.mu.Unlock()
		if len(runs) > 0 {
			return runs, nil
		}
		select {
		case <-grown:
		case <-timeout:
			return nil, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func take(runs *[]string, limit int) []string {
	taken := slices.Clone((*runs)[:min(limit, len(*runs))])
	*runs = (*runs)[len(taken):]
	return taken
}

// Tell has nobody to tell.
func (m *Memory) Tell(context.Context, []byte) error { return nil }

// Listen has nobody to hear from.
func (m *Memory) Listen(ctx context.Context, _ func([]byte)) { <-ctx.Done() }

// Close implements Queue.
func (m *Memory) Close() error { return nil }
