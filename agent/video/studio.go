// Package video films a run while somebody watches or records it, and sends the film where it is wanted.
package video

import (
	"context"
	"sync"
	"time"

	"testhand/agent/browser"
)

// spareLife is how long an encoder's browser waits for another run.
const spareLife = time.Minute

// Studio lends encoders to feeds. It starts none until one is needed.
type Studio struct {
	browser browser.Config

	mu     sync.Mutex
	spares map[browser.Encoder]*time.Timer
}

// NewStudio takes the browser that encodes.
func NewStudio(config browser.Config) *Studio {
	return &Studio{browser: config, spares: map[browser.Encoder]*time.Timer{}}
}

// Close ends the encoders. Every feed must be closed first.
func (s *Studio) Close() {
	for encoder, found := s.spare(); found; encoder, found = s.spare() {
		encoder.Close()
	}
}

func (s *Studio) spare() (browser.Encoder, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for encoder, expiry := range s.spares {
		if expiry.Stop() {
			delete(s.spares, encoder)
			return encoder, true
		}
	}
	return browser.Encoder{}, false
}

func (s *Studio) borrow(ctx context.Context) (browser.Encoder, error) {
	if encoder, found := s.spare(); found {
		return encoder, nil
	}
	return browser.OpenEncoder(ctx, s.browser)
}

// giveBack keeps an encoder that still answers.
func (s *Studio) giveBack(ctx context.Context, encoder browser.Encoder) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), finalLimit)
	defer cancel()
	if encoder.Reset(ctx) != nil {
		encoder.Close()
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.spares[encoder] = time.AfterFunc(spareLife, func() {
		encoder.Close()
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.spares, encoder)
	})
}
