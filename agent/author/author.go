// Package author turns a prompt into an ordinary case, and proves it through the runner.
// The page may have persuaded the model of anything, so nothing in a reply is taken on trust.
package author

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"testhand/agent/model"
	"testhand/agent/planner"
	"testhand/agent/runner"
	"testhand/shared/run"
	"testhand/shared/task"
)

// The bounds of one Build, unless set.
const (
	DefaultMaxCalls  = 40
	DefaultMaxTokens = 1_000_000
	DefaultMaxTime   = 3 * time.Hour
)

// ErrNoModel says that there is no model to plan or build with.
var ErrNoModel = errors.New("authoring a case needs a model, and none is chosen")

// Config sets up an Author.
type Config struct {
	// Browsers are not needed for Plan.
	Browsers *runner.Browsers
	// Runner is as for a run. Its Watch is given each fresh browser in turn, and its Remote serves only while a person works by hand.
	Runner              runner.Config
	MaxCalls, MaxTokens int
	MaxTime             time.Duration
	// OnActivity and OnCheckpoint, if set, are called on the goroutine that builds.
	OnActivity   func(task.Activity)
	OnCheckpoint func(task.Checkpoint)
	// Ask, if set, waits for a person's answer. Without one, a build that needs input ends, and can be resumed.
	Ask func(context.Context, task.Question) (task.Answer, error)
}

// Author plans, builds and records cases.
type Author struct{ config Config }

// New returns an Author. It starts nothing.
func New(config Config) *Author {
	config.MaxCalls, config.MaxTokens = cmp.Or(config.MaxCalls, DefaultMaxCalls), cmp.Or(config.MaxTokens, DefaultMaxTokens)
	config.MaxTime = cmp.Or(config.MaxTime, DefaultMaxTime)
	if config.OnActivity == nil {
		config.OnActivity = func(task.Activity) {}
	}
	if config.OnCheckpoint == nil {
		config.OnCheckpoint = func(task.Checkpoint) {}
	}
	return &Author{config}
}

// ask returns the first reply that is JSON of the type and that accept takes.
func ask[Reply any](ctx context.Context, m planner.Model, request model.Request, redact func(string) string, accept func(*Reply) error) (Reply, run.Usage, error) {
	var taken Reply
	usage, err := m.Ask(ctx, request, func(text string) error {
		var reply Reply
		if err := json.Unmarshal([]byte(text), &reply); err != nil {
			return fmt.Errorf("the reply is not JSON of the schema: %w", err)
		}
		if err := accept(&reply); err != nil {
			return errors.New(redact(err.Error()))
		}
		taken = reply
		return nil
	})
	return taken, usage, err
}

// CheckPrompt refuses a prompt that is empty, and one or a conversation that is too long.
func CheckPrompt(prompt string, conversation []task.Message) error {
	switch {
	case strings.TrimSpace(prompt) == "":
		return errors.New("the prompt is empty. Say what the case should test")
	case len(prompt) > task.MaxPromptBytes:
		return fmt.Errorf("the prompt may have at most %d bytes", task.MaxPromptBytes)
	case len(conversation) > task.MaxMessages:
		return fmt.Errorf("a conversation may have at most %d messages", task.MaxMessages)
	}
	return nil
}

// personsWords is all that a person has said, which alone may be taken for an order.
func personsWords(prompt string, conversation []task.Message) string {
	for _, m := range conversation {
		if m.From == task.FromPerson {
			prompt += "\n" + m.Text
		}
	}
	return prompt
}
