package cli

import (
	"context"
	"log/slog"
	"os"
	"sync"
	"time"
)

// repeatPause is how long a fault that has been logged is not logged again.
const repeatPause = time.Minute

// logFlags say how a server or a robot logs.
type logFlags struct {
	LogFormat string `default:"text" enum:"text,json" help:"How to write the log: ${enum}."`
}

func (f logFlags) logger(level slog.Level) *slog.Logger {
	options := &slog.HandlerOptions{Level: level}
	var handler slog.Handler = slog.NewTextHandler(os.Stderr, options)
	if f.LogFormat == "json" {
		handler = slog.NewJSONHandler(os.Stderr, options)
	}
	return slog.New(&withoutRepeats{Handler: handler, seen: map[string]bool{}})
}

// withoutRepeats keeps an outage, which fails every sweep and every request alike, from burying the rest of the log.
// A logger that is derived from it, as for one run, leaves nothing out.
type withoutRepeats struct {
	slog.Handler
	mu    sync.Mutex
	seen  map[string]bool
	since time.Time
}

// Handle leaves out a record with an error if the very same was logged a moment ago.
func (h *withoutRepeats) Handle(ctx context.Context, record slog.Record) error {
	text, fault := record.Message, false
	for attr := range record.Attrs {
		text, fault = text+" "+attr.String(), fault || attr.Key == "error"
	}
	if fault && h.repeats(text, record.Time) {
		return nil
	}
	return h.Handler.Handle(ctx, record)
}

func (h *withoutRepeats) repeats(text string, now time.Time) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if now.Sub(h.since) > repeatPause || len(h.seen) > 1000 {
		clear(h.seen)
		h.since = now
	}
	seen := h.seen[text]
	h.seen[text] = true
	return seen
}
