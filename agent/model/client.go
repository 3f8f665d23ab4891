package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"testhand/agent/secret"
	"testhand/shared/run"
)

const (
	// DefaultTimeout bounds one call unless the Config says otherwise.
	DefaultTimeout = time.Minute

	defaultOutputTokens = 4096
	// maxTries bounds the calls of one Ask, apart from those that were told to wait.
	maxTries      = 3
	maxCauseRunes = 400
)

// Config sets up a Client.
type Config struct {
	Provider Provider
	// Name is how reports and errors call the model, such as "gemini:gemini-3.8-flash".
	Name string
	// Timeout bounds each call.
	Timeout time.Duration
	// Key is the provider's key, to be kept out of errors: some servers quote it back.
	Key secret.Value
}

// Client asks a model. It is safe for concurrent use.
type Client struct {
	config   Config
	redactor *secret.Redactor
	unusable atomic.Pointer[error]
}

// New returns a Client. It sends nothing.
func New(config Config) *Client {
	config.Timeout = cmp.Or(config.Timeout, DefaultTimeout)
	return &Client{config: config, redactor: secret.NewRedactor(config.Key)}
}

// Name returns the model's name.
func (c *Client) Name() string { return c.config.Name }

// Ask calls the model until accept takes a reply, and returns what all the answered calls used, also with an error.
//
// Rate limits and overload are waited out for two minutes in all. A timeout, a broken connection, and a refused,
// empty, cut-off or unaccepted reply get three tries in all; the model is told the error that accept returned.
// After ErrUnusable, every later Ask fails at once. If ctx ends, the error is its cause.
func (c *Client) Ask(ctx context.Context, request Request, accept func(text string) error) (run.Usage, error) {
	request.MaxOutputTokens = cmp.Or(request.MaxOutputTokens, defaultOutputTokens)
	var usage run.Usage
	var pauses backoff
	for tries := 0; ; {
		if err := c.stopped(ctx); err != nil {
			return usage, err
		}
		text, err := c.call(ctx, request, &usage)
		if err == nil {
			if err = accept(text); err == nil {
				return usage, nil
			}
			request.Text += "\n\nAn earlier reply to this request was rejected: " + err.Error() + "\nReply again, corrected."
			err = fmt.Errorf("%w: %w", errInvalid, err)
		}
		if ctx.Err() != nil {
			continue
		}
		if errors.Is(err, ErrCutOff) {
			request.MaxOutputTokens *= 2
		}

		var asked time.Duration
		status, isStatus := errors.AsType[*StatusError](err)
		if isStatus {
			asked, err = status.RetryAfter, status
		}
		switch {
		case isStatus && status.advice() != "":
			err = fmt.Errorf("%w: %s answered %s; %s", ErrUnusable, c.Name(), c.cause(err), status.advice())
			c.unusable.CompareAndSwap(nil, &err)
			return usage, err
		case isStatus && status.busy():
			// Costs no try.
		case isStatus && !status.transient():
			return usage, fmt.Errorf("the model %s rejected the request: %s", c.Name(), c.cause(err))
		default:
			if tries++; tries == maxTries {
				return usage, fmt.Errorf("the model %s gave no usable reply in %d tries; the last time, %s", c.Name(), tries, c.cause(err))
			}
		}
		if !answered(err) && !pauses.wait(ctx, asked) {
			return usage, fmt.Errorf("the model %s is rate-limited or overloaded for more than %s: %s", c.Name(), maxWait, c.cause(err))
		}
	}
}

var (
	errEmpty   = errors.New("the reply was empty")
	errInvalid = errors.New("the reply was invalid")
)

// answered reports whether the model replied, well or badly.
func answered(err error) bool {
	return err == nil || errors.Is(err, ErrRefused) || errors.Is(err, ErrCutOff) || errors.Is(err, errEmpty) || errors.Is(err, errInvalid)
}

func (c *Client) stopped(ctx context.Context) error {
	if err := c.unusable.Load(); err != nil {
		return *err
	}
	return context.Cause(ctx)
}

func (c *Client) call(ctx context.Context, request Request, usage *run.Usage) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, c.config.Timeout)
	defer cancel()
	reply, err := c.config.Provider.Complete(ctx, request)
	text := unfenced(reply.Text)
	if answered(err) {
		reply.Usage.ModelCalls = 1
		usage.Add(reply.Usage)
	}
	switch {
	case err == nil && text == "":
		return "", errEmpty
	case !answered(err) && ctx.Err() != nil:
		return "", fmt.Errorf("it did not answer within %s", c.config.Timeout)
	}
	return text, err
}

// unfenced drops the Markdown fence that servers with no support for schemas leave around JSON.
func unfenced(text string) string {
	text = strings.TrimSpace(text)
	if inner, ok := strings.CutPrefix(text, "```"); ok {
		return strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(inner, "json"), "```"))
	}
	return text
}

// cause returns text, not a wrapped error, so that the key is nowhere in the chain.
func (c *Client) cause(err error) string {
	text := []rune(strings.Join(strings.Fields(c.redactor.Redact(err.Error())), " "))
	if len(text) > maxCauseRunes {
		return string(text[:maxCauseRunes]) + "…"
	}
	return string(text)
}
