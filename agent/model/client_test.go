package model_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"testhand/agent/model"
	"testhand/agent/model/modeltest"
	"testhand/agent/secret"
	"testhand/shared/run"
)

const (
	good = `{"ok":true}`
	key  = "sk-marker-key"
)

func acceptGood(text string) error {
	if text != good {
		return errors.New("ok must be true")
	}
	return nil
}

type turn struct {
	text string
	err  error
	hang bool
}

// turns is a provider that repeats its last turn for ever.
type turns struct {
	turns    []turn
	requests []model.Request
}

func (p *turns) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	next := p.turns[min(len(p.requests), len(p.turns)-1)]
	p.requests = append(p.requests, request)
	if next.hang {
		<-ctx.Done()
		return model.Reply{}, ctx.Err()
	}
	return model.Reply{Text: next.text, Usage: run.Usage{InputTokens: 10, OutputTokens: 1}}, next.err
}

func clientOf(provider model.Provider) *model.Client {
	return model.New(model.Config{Provider: provider, Name: "m", Key: secret.New("[key]", key)})
}

func status(code int, retryAfter time.Duration) turn {
	return turn{err: &model.StatusError{Status: code, RetryAfter: retryAfter, Message: strings.Repeat("x", 385) + key}}
}

func TestRetries(t *testing.T) {
	const s = time.Second
	ok, limited := turn{text: good}, status(429, s)
	for name, c := range map[string]struct {
		turns           []turn
		sent, answered  int
		atLeast, atMost time.Duration
		message         string
	}{
		"good":                  {[]turn{ok}, 1, 1, 0, 0, ""},
		"fenced":                {[]turn{{text: "```json\n" + good + "\n```\n"}}, 1, 1, 0, 0, ""},
		"limited twice":         {[]turn{status(429, 60*s), status(429, 60*s), ok}, 3, 1, 120 * s, 121 * s, ""},
		"waiting costs no try":  {[]turn{limited, limited, limited, {}, {}, ok}, 6, 3, 3 * s, 4 * s, ""},
		"overloaded":            {[]turn{status(529, 0), status(503, 0), status(529, 0), ok}, 4, 1, 7 * s, 8 * s, ""},
		"limited for ever":      {[]turn{status(429, 35*s)}, 4, 0, 105 * s, 120 * s, "overloaded for more than 2m"},
		"limited for an hour":   {[]turn{status(429, time.Hour)}, 1, 0, 0, 0, "rate-limited"},
		"server error":          {[]turn{status(500, 0)}, 3, 0, 3 * s, 4 * s, "HTTP 500"},
		"connection broke once": {[]turn{{err: errors.New("reset")}, ok}, 2, 1, s, 2 * s, ""},
		"bad request":           {[]turn{status(400, 0)}, 1, 0, 0, 0, "rejected the request"},
		"silent":                {[]turn{{hang: true}}, 3, 0, 183 * s, 184 * s, "did not answer within 1m"},
		"empty":                 {[]turn{{text: " \n"}}, 3, 3, 0, 0, "empty"},
		"refused":               {[]turn{{text: good, err: model.ErrRefused}}, 3, 3, 0, 0, "refused"},
		"cut off":               {[]turn{{text: good, err: model.ErrCutOff}}, 3, 3, 0, 0, "cut off"},
		"invalid":               {[]turn{{text: "{}"}}, 3, 3, 0, 0, "ok must be true"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				provider, start := &turns{turns: c.turns}, time.Now()
				usage, err := clientOf(provider).Ask(t.Context(), model.Request{}, acceptGood)
				if (err == nil) != (c.message == "") || errors.Is(err, model.ErrUnusable) {
					t.Fatalf("got %v", err)
				}
				if err != nil && (!strings.Contains(err.Error(), c.message) || strings.Contains(err.Error(), key[:4])) {
					t.Errorf("got %q; want %q and no part of the key", err, c.message)
				}
				want := run.Usage{ModelCalls: c.answered, InputTokens: 10 * c.answered, OutputTokens: c.answered}
				if usage != want || len(provider.requests) != c.sent {
					t.Errorf("sent %d and used %+v; want %d and %+v", len(provider.requests), usage, c.sent, want)
				}
				if took := time.Since(start); took < c.atLeast || took > c.atMost {
					t.Errorf("took %s; want %s to %s", took, c.atLeast, c.atMost)
				}
			})
		})
	}
}

func TestTheModelIsToldWhyItsReplyWasRejected(t *testing.T) {
	provider := modeltest.New(func(request model.Request) string {
		if strings.Contains(request.Text, "ok must be true") {
			return good
		}
		return "{}"
	})
	usage, err := provider.Client().Ask(t.Context(), model.Request{System: "rules", Text: "step"}, acceptGood)
	if err != nil || usage.ModelCalls != 2 {
		t.Fatalf("got %+v, %v", usage, err)
	}
	if retry := provider.Requests()[1]; retry.System != "rules" || !strings.HasPrefix(retry.Text, "step") {
		t.Errorf("the retry is %+v", retry)
	}
}

func TestACutOffReplyGetsMoreRoom(t *testing.T) {
	provider := &turns{turns: []turn{{err: model.ErrCutOff}, {text: good}}}
	_, err := clientOf(provider).Ask(t.Context(), model.Request{MaxOutputTokens: 100}, acceptGood)
	if err != nil || provider.requests[1].MaxOutputTokens != 200 {
		t.Errorf("got %+v, %v", provider.requests, err)
	}
}

func TestCancelEndsACallOrAWaitAtOnce(t *testing.T) {
	for _, first := range []turn{{hang: true}, status(429, time.Minute)} {
		synctest.Test(t, func(t *testing.T) {
			stop := errors.New("stopped")
			ctx, cancel := context.WithTimeoutCause(t.Context(), time.Second, stop)
			defer cancel()
			provider, start := &turns{turns: []turn{first}}, time.Now()
			_, err := clientOf(provider).Ask(ctx, model.Request{}, acceptGood)
			if !errors.Is(err, stop) || time.Since(start) != time.Second || len(provider.requests) != 1 {
				t.Errorf("got %v after %s and %d requests", err, time.Since(start), len(provider.requests))
			}
		})
	}
}
