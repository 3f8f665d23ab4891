package browser

import (
	"context"
	"errors"
	"time"
)

// Patience is how much of a page's work to wait for.
type Patience string

// The degrees of patience.
const (
	// Ready is enough to act: the page has loaded, and what is due at once is done.
	Ready Patience = "ready"
	// Presented is Settled without the timers that a view's parts set for themselves.
	Presented Patience = "presented"
	// Settled is enough to judge: the requests, short timers and animations that were started are over.
	Settled Patience = "settled"
	// Hovered is Settled, with the timers that hovering started.
	Hovered Patience = "hovered"
	// Thorough is enough to trust that nothing came: it gives slow requests longer before it takes them for long polls.
	Thorough Patience = "thorough"
)

const (
	requestedGrace = time.Second
	// A page whose timers never all rest has a clock of some kind.
	restlessReady   = 1500 * time.Millisecond
	restlessSettled = 4 * time.Second
	stillFresh      = 3 * time.Millisecond
	probeSlice      = 500 * time.Millisecond
)

const (
	// Loading is what a page is busy with while its top document is on the way.
	Loading = "loading"
	// Message says that an eager wait was cut short by a toast or a download.
	Message = "a message"
)

// Settle waits until the page is at rest, and returns "". At the deadline it returns what the page is busy with.
// With eager set it also returns as soon as a toast or a download has come.
func (s *Session) Settle(ctx context.Context, patience Patience, deadline time.Time, eager bool) (string, error) {
	// The last step has just seen the page at rest, and nothing has been sent to it since.
	if patience == Ready && !s.dirty && time.Since(s.confirmedAt) < stillFresh && !s.Awaits(Ready) {
		s.versionsKnown = true
		return "", nil
	}
	s.versionsKnown = false
	stop := func() bool { return eager && s.interrupted }
	restless := restlessSettled
	if patience == Ready {
		restless = restlessReady
	}
	for quietSince := time.Now(); ; {
		var work work
		var activity int
		var stopped, paused bool
		changed := s.locked(func() {
			work, activity, stopped, paused = s.outsideWork(patience), s.activity, stop(), s.dialog != nil
			s.interrupted = s.interrupted && !stopped
		})
		left := time.Until(deadline)
		switch {
		case work.err != nil || paused:
			return "", work.err
		case stopped && work.what != Loading:
			return Message, nil
		case work.what != "" && left <= 0:
			return work.what, nil
		case work.what != "":
			if err := s.sleep(ctx, changed, min(left, time.Until(work.until))); err != nil {
				return "", err
			}
			quietSince = time.Now()
			continue
		}
		busy, err := s.settleInside(ctx, patience, min(left, probeSlice), stop)
		switch {
		case errors.Is(err, ErrChanged) || errors.Is(err, errDialog) || errors.Is(err, errWoken):
			if err := s.sleep(ctx, changed, 10*time.Millisecond); err != nil {
				return "", err
			}
			continue
		case err != nil:
			return "", err
		case busy != "" && (busy == Loading || time.Since(quietSince) < restless):
			if left <= 0 {
				return busy, nil
			}
			continue
		}
		s.locked(func() { work, stopped = s.outsideWork(patience), s.activity != activity })
		// Requests that come and go without end are polling, as long as there are gaps between them.
		if work.what == "" && (!stopped || left <= 0) {
			return "", nil
		}
	}
}

type work struct {
	what  string
	until time.Time
	err   error
}

// outsideWork returns something that the page still waits for, and when that wait lapses.
func (s *Session) outsideWork(patience Patience) (pending work) {
	if s.current.crashed {
		return work{err: ErrCrashed}
	}
	now := time.Now()
	consider := func(what string, until time.Time) {
		if until.After(now) && pending.what == "" {
			pending = work{what: what, until: until}
		}
	}
	top := s.current.main
	consider(Loading, top.requestedAt.Add(requestedGrace))
	consider(Loading, top.loadingSince.Add(forever))
	if top.world.document == 0 {
		consider(Loading, top.committedAt.Add(requestedGrace))
	}
	consider("a new window", s.popupDue)
	for _, f := range s.frames {
		if f.tab == s.current {
			consider("a frame", f.requestedAt.Add(requestedGrace))
			consider("a frame", f.loadingSince.Add(followUpGrace))
		}
	}
	for _, r := range s.requests {
		consider(r.method+" "+r.url, s.holdsUntil(r, patience))
	}
	for _, d := range s.downloads {
		if !d.done && patience != Ready {
			consider("a download", now.Add(forever))
		}
	}
	return pending
}

func (s *Session) settleInside(ctx context.Context, patience Patience, limit time.Duration, stop func() bool) (string, error) {
	type rest struct {
		Busy    string `json:"busy"`
		Version int    `json:"version"`
	}
	documents := s.visibleDocuments()
	results, err := probeAll[rest](ctx, s, documents, stop, "settle", patience, max(limit.Milliseconds(), 0))
	busy := ""
	s.locked(func() {
		for i, result := range results {
			documents[i].version = result.Version
			if busy == "" && result.Busy == Loading && i > 0 {
				busy = "a frame"
			} else if busy == "" {
				busy = result.Busy
			}
		}
	})
	s.versionsKnown = err == nil
	return busy, err
}

// AwaitChange returns when the page may look different from the last snapshot, or after limit.
func (s *Session) AwaitChange(ctx context.Context, limit time.Duration) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.versionsKnown = false
	var activity int
	s.locked(func() { activity = s.activity })
	documents := s.visibleDocuments()
	first := make(chan error, len(documents)+1)
	for _, d := range documents {
		var read int
		s.locked(func() { read = d.read })
		call := s.evaluate(d, true, "changed", read, limit.Milliseconds())
		go func() {
			_, err := s.remote(ctx, call, func() bool { return s.activity != activity || s.interrupted })
			first <- err
		}()
	}
	var err error
	if len(documents) > 0 {
		err = <-first
		cancel()
		for range documents[1:] {
			<-first
		}
	}
	if len(documents) == 0 || errors.Is(err, errDialog) {
		return s.sleep(context.WithoutCancel(ctx), s.locked(func() {}), limit)
	}
	if errors.Is(err, ErrChanged) || errors.Is(err, errWoken) {
		return nil
	}
	return err
}

// Awaits reports whether a navigation or a request is under way that Settle would wait for.
func (s *Session) Awaits(patience Patience) (busy bool) {
	s.locked(func() { busy = s.outsideWork(patience).what != "" })
	return busy
}

// HasSocket reports whether a server could push a change at any moment.
func (s *Session) HasSocket() (open bool) {
	s.locked(func() { open = s.current.sockets > 0 })
	return open
}
