package agent

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"testhand/agent/browser"
	"testhand/agent/runner"
	"testhand/shared/run"
)

const (
	idleLimit = 5 * time.Minute
	// spareBrowsers is how many more browsers than slots are kept.
	spareBrowsers = 2
)

// browserShelf keeps a browser for each distinct choice of settings.
type browserShelf struct {
	program browser.Config
	room    int
	closing sync.WaitGroup

	mu sync.Mutex
	// kept is in the order of use, the latest last.
	kept []*keptBrowser
}

type keptBrowser struct {
	*runner.Browsers
	key   string
	users int
	used  time.Time
}

func newBrowserShelf(program browser.Config, slots int) *browserShelf {
	return &browserShelf{program: program, room: slots + spareBrowsers}
}

// warm starts a browser ahead of its first run, and returns its version.
func (s *browserShelf) warm(ctx context.Context, settings browser.Settings) (string, error) {
	browsers, giveBack := s.borrow(settings)
	defer giveBack()
	err := browsers.Warm(ctx)
	return browsers.Version(), err
}

// borrow returns the browser for these settings, which stays open until it is given back.
func (s *browserShelf) borrow(settings browser.Settings) (*runner.Browsers, func()) {
	plain := settings
	plain.Geolocation = nil
	key := fmt.Sprintf("%#v %t %v", plain, settings.Geolocation != nil, run.Or(settings.Geolocation))
	s.mu.Lock()
	defer s.mu.Unlock()
	var b *keptBrowser
	if at := slices.IndexFunc(s.kept, func(b *keptBrowser) bool { return b.key == key }); at >= 0 {
		b = s.kept[at]
		s.kept = slices.Delete(s.kept, at, at+1)
	} else {
		config := s.program
		config.Settings = settings
		b = &keptBrowser{Browsers: runner.NewBrowsers(config, runner.Endless), key: key}
	}
	b.users++
	s.kept = append(s.kept, b)
	s.trim()
	return b.Browsers, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		b.users, b.used = b.users-1, time.Now()
	}
}

// trim closes the unused browsers that are too many or have been idle too long. The latest always stays warm.
func (s *browserShelf) trim() {
	excess, latest := len(s.kept)-s.room, s.kept[len(s.kept)-1]
	s.kept = slices.DeleteFunc(s.kept, func(b *keptBrowser) bool {
		if b.users > 0 || b == latest || excess <= 0 && time.Since(b.used) < idleLimit {
			return false
		}
		excess--
		s.closing.Go(b.Close)
		return true
	})
}

func (s *browserShelf) closeIdle(ctx context.Context) {
	for checks := time.Tick(idleLimit / 5); ; {
		select {
		case <-ctx.Done():
			return
		case <-checks:
			s.mu.Lock()
			s.trim()
			s.mu.Unlock()
		}
	}
}

// close ends all the browsers. None may be in use.
func (s *browserShelf) close() {
	for _, b := range s.kept {
		s.closing.Go(b.Close)
	}
	s.closing.Wait()
}
