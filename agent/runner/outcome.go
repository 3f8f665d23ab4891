package runner

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"testhand/agent/browser"
	"testhand/shared/run"
)

// stop is why a step cannot go on as it is.
type stop struct {
	run.Outcome
	// open says that a higher rung may still work the clause out.
	open bool
	// edit is a wording of the step that would fit the page, for when no higher rung is there.
	edit string
}

func (s *stop) Error() string { return s.Reason }

func stopped(verdict run.Verdict, code run.Code, format string, args ...any) *stop {
	return &stop{Outcome: run.Outcome{Verdict: verdict, Code: code, Reason: sentence(fmt.Sprintf(format, args...))}}
}

func failed(code run.Code, format string, args ...any) *stop {
	return stopped(run.Failed, code, format, args...)
}

func blocked(code run.Code, format string, args ...any) *stop {
	return stopped(run.Blocked, code, format, args...)
}

// unsure blocks a step unless a higher rung can work it out.
func unsure(format string, args ...any) *stop {
	s := blocked(run.NotUnderstood, format, args...)
	s.open = true
	return s
}

// ErrLost is a cause for a context's end. It says that the run was stopped because its server could not be reached.
var ErrLost = errors.New("the robot lost touch with the server")

var errHung = errors.New("the page does not respond")

// outcomeOf turns whatever ended a step into its verdict.
func outcomeOf(ctx context.Context, err error) run.Outcome {
	if s, ok := errors.AsType[*stop](err); ok {
		return s.Outcome
	}
	switch {
	case err == nil:
		return run.Outcome{Verdict: run.Passed}
	case errors.Is(context.Cause(ctx), ErrLost):
		return stopped(run.Error, run.RobotLost, "%v and stopped, so the step's effect is unknown. Check the app before running the case again.", ErrLost).Outcome
	case ctx.Err() != nil:
		return stopped(run.Cancelled, run.Interrupted, "The run was cancelled.").Outcome
	case errors.Is(err, errHung):
		return blocked(run.PageHung, "The page stopped responding. If the app is only slow, raise the step timeout.").Outcome
	case errors.Is(err, browser.ErrCrashed):
		return stopped(run.Error, run.BrowserBroke, "The browser crashed, so the step's effect is unknown. Check the machine's memory.").Outcome
	}
	return stopped(run.Error, run.BrowserBroke, "%v.", err).Outcome
}

func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	// A file's name or an address stays as it is spelled.
	if word, _, _ := strings.Cut(text, " "); size == 0 || strings.ContainsAny(strings.TrimRight(word, "."), "./") {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
