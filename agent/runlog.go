package agent

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"testhand/shared/protocol"
)

// logDelay gathers lines into few events, since each event costs the server a write.
const logDelay = time.Second

// runLog is the robot's log of one run. It is given only names, and texts that the runner has redacted.
type runLog struct {
	send func([]protocol.LogLine)

	mu    sync.Mutex
	lines []protocol.LogLine
	due   *time.Timer
}

func (l *runLog) printf(format string, args ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.lines) == 0 {
		l.due = time.AfterFunc(logDelay, l.flush)
	}
	l.lines = append(l.lines, protocol.LogLine{At: time.Now().UnixMilli(), Text: strings.TrimSpace(fmt.Sprintf(format, args...))})
}

func (l *runLog) step(event protocol.StepEvent) {
	step, kind := event.Trace, "Step"
	if event.Precondition {
		kind = "Precondition"
	}
	l.printf("%s %d: %s in %d ms, decided by: %s. %s", kind, step.Number, step.Verdict, step.DurationMS, step.DecidedBy, step.Reason)
}

func (l *runLog) flush() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.lines) > 0 {
		l.due.Stop()
		l.send(l.lines)
		l.lines = nil
	}
}
