// Package modeltest is a scripted model for tests.
package modeltest

import (
	"context"
	"slices"
	"sync"

	"testhand/agent/model"
	"testhand/shared/run"
)

// Provider answers from a script, one call at a time, and keeps the requests.
type Provider struct {
	mu       sync.Mutex
	script   func(model.Request) string
	requests []model.Request
}

// New returns a Provider whose replies are what script returns.
func New(script func(model.Request) string) *Provider { return &Provider{script: script} }

// Client returns a client, named "scripted", that asks this provider.
func (p *Provider) Client() *model.Client {
	return model.New(model.Config{Provider: p, Name: "scripted"})
}

// Complete runs the script, and counts a token for every four bytes of text.
func (p *Provider) Complete(_ context.Context, request model.Request) (model.Reply, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.requests = append(p.requests, request)
	text := p.script(request)
	usage := run.Usage{InputTokens: (len(request.System) + len(request.Text)) / 4, OutputTokens: len(text) / 4}
	return model.Reply{Text: text, Usage: usage}, nil
}

// Requests lists the requests so far. The script must not call it.
func (p *Provider) Requests() []model.Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.requests)
}
