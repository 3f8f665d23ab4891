package runner

import (
	"context"
	"errors"
	"math"
	"sync"

	"testhand/agent/browser"
)

// Endless is the number of runs to come for Browsers that serve until they are closed.
const Endless = math.MaxInt

// Browsers keeps a browser running, starts it again if it must, and has a session ready for each next run.
// Any number of Runners may share it.
type Browsers struct {
	config browser.Config
	// life is what spares are made under, since they outlast the run that leaves them.
	life context.Context
	end  context.CancelFunc

	mu      sync.Mutex
	browser *browser.Browser
	toCome  int
	spares  []chan *browser.Session
	work    sync.WaitGroup
}

// NewBrowsers returns Browsers for so many runs. The browser starts with the first of them, or with Warm.
func NewBrowsers(config browser.Config, runs int) *Browsers {
	life, end := context.WithCancel(context.Background())
	return &Browsers{config: config, toCome: runs, life: life, end: end}
}

// Warm starts the browser and opens a session for the next run.
func (b *Browsers) Warm(ctx context.Context) error {
	s, err := b.session(ctx)
	if err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.stock(func() *browser.Session { return s })
	return nil
}

// Version names the browser, once one has started.
func (b *Browsers) Version() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.browser == nil {
		return ""
	}
	return b.browser.Version
}

// Close ends the browser. No run may be under way.
func (b *Browsers) Close() {
	b.end()
	if b.browser != nil {
		b.browser.Close()
	}
	b.work.Wait()
}

// count notes that one of the runs to come has begun.
func (b *Browsers) count() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.toCome--
}

// session returns a session that holds nothing of an earlier case.
func (b *Browsers) session(ctx context.Context) (*browser.Session, error) {
	s, err := b.take(ctx)
	// Chromium now and then dies as it starts. Nothing has been done yet, so another try is safe.
	if errors.Is(err, browser.ErrCrashed) {
		return b.take(ctx)
	}
	return s, err
}

func (b *Browsers) take(ctx context.Context) (*browser.Session, error) {
	b.mu.Lock()
	if b.browser == nil || !b.browser.Alive() {
		if b.browser != nil {
			b.browser.Close()
		}
		launched, err := browser.Launch(ctx, b.config)
		if err != nil {
			b.mu.Unlock()
			return nil, err
		}
		b.browser, b.spares = launched, nil
	}
	running := b.browser
	var spare chan *browser.Session
	if last := len(b.spares) - 1; last >= 0 {
		spare, b.spares = b.spares[last], b.spares[:last]
	}
	b.mu.Unlock()
	if spare != nil {
		if s := <-spare; s != nil && s.Browser == running {
			return s, nil
		}
	}
	return running.NewSession(ctx)
}

// stock makes a session for a later run in the background. If that fails, the run opens its own, and reports.
func (b *Browsers) stock(open func() *browser.Session) {
	spare := make(chan *browser.Session, 1)
	b.spares = append(b.spares, spare)
	b.work.Go(func() { spare <- open() })
}

// stockFresh makes sure of a spare beside a session that will not serve again.
func (b *Browsers) stockFresh(spent *browser.Session) {
	if len(b.spares) == 0 && b.toCome > 0 {
		b.stock(func() *browser.Session {
			s, _ := spent.NewSession(b.life)
			return s
		})
	}
}

// anticipate opens the next run's session while this one is still in use, if this one will not serve.
func (b *Browsers) anticipate(inUse *browser.Session) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !inUse.Recyclable() {
		b.stockFresh(inUse)
	}
}

// release gives a run's session back.
func (b *Browsers) release(s *browser.Session, sound bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if sound && b.toCome > 0 && s.Recyclable() {
		b.stock(func() *browser.Session { return s.Recycle(b.life) })
		return
	}
	s.Close()
	b.stockFresh(s)
}
