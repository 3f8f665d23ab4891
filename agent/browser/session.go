package browser

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/target"

	"testhand/agent/page"
)

const maxNotes = 50

// errDialog ends a wait for a page that a dialog of the browser's own has stopped.
var errDialog = errors.New("a dialog is open")

// Session is one case's browsing: its own cookies, storage, cache, tabs and downloads.
// One goroutine at a time may use it.
type Session struct {
	*Browser
	id cdp.BrowserContextID

	// These are guarded by the browser's mutex.
	changed     chan struct{}
	tabs        []*tab
	current     *tab
	frames      map[cdp.FrameID]*frame
	documents   int
	requests    map[network.RequestID]*request
	activity    int
	lastInput   time.Time
	answered    bool // a request that the last input caused has been answered
	serverError string
	repolls     map[string]time.Time
	popupDue    time.Time
	popupURL    string
	dialog      *dialog
	chooser     *chooser
	dragged     *input.DragData
	downloads   []*download
	masks       string
	events      Events
	interrupted bool
	// hidesSecrets says that Hide was called.
	hidesSecrets bool
	// origins may have stored something. tainted says that something may be stored which Recycle cannot clear.
	origins map[string]bool
	tainted bool
	uses    int

	last          *page.Snapshot
	lastDocuments []document
	// dirty says that input may have changed what no observer sees, such as a hover style.
	dirty bool
	// versionsKnown says that the frames' versions were read a moment ago.
	versionsKnown bool
	// confirmedAt is when the page was last found to be as the last snapshot has it.
	confirmedAt time.Time
}

// Events is what happened in the browser since it was last asked.
type Events struct {
	// Appeared holds short texts as they came up.
	Appeared                   []*page.Snapshot
	Downloads                  []page.Download
	WindowOpened, WindowClosed bool
	// Console and Network are the page's errors. They may hold secrets.
	Console, Network []string
	RequestFailed    bool
}

// NewSession opens a blank tab that shares nothing with any other session.
func (b *Browser) NewSession(ctx context.Context) (*Session, error) {
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	created, err := send(b.conn, "", target.CreateBrowserContext, b.config.contextParams()).wait(ctx, nil)
	if err != nil {
		return nil, fmt.Errorf("opening a browser context: %w", err)
	}
	s := b.newSession(created.BrowserContextID)
	post(b.conn, "", cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: "allowAndName", BrowserContextID: s.id, DownloadPath: s.downloadDir(), EventsEnabled: new(true),
	})
	if b.config.Geolocation != nil {
		post(b.conn, "", cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
			Permission: &cdpbrowser.PermissionDescriptor{Name: "geolocation"}, Setting: "granted", BrowserContextID: s.id,
		})
	}
	if err := s.openTab(ctx); err != nil {
		s.Close()
		return nil, fmt.Errorf("opening a tab: %w", err)
	}
	return s, nil
}

func (b *Browser) newSession(id cdp.BrowserContextID) *Session {
	s := &Session{
		Browser: b, id: id, changed: make(chan struct{}), frames: map[cdp.FrameID]*frame{},
		requests: map[network.RequestID]*request{}, repolls: map[string]time.Time{}, origins: map[string]bool{},
	}
	s.locked(func() { b.contexts[id] = s })
	return s
}

func (s *Session) openTab(ctx context.Context) error {
	_, err := send(s.conn, "", target.CreateTarget, target.CreateTargetParams{URL: "about:blank", BrowserContextID: s.id}).wait(ctx, nil)
	if err != nil {
		return err
	}
	return s.until(ctx, func() bool { return s.current != nil && s.current.prepared })
}

func (s *Session) downloadDir() string {
	return filepath.Join(s.process.profile, "downloads", string(s.id))
}

// Close drops the session and all that it stored.
func (s *Session) Close() {
	s.mu.Lock()
	s.learnPolls()
	delete(s.contexts, s.id)
	for id, t := range s.targets {
		if t.session.id == s.id {
			delete(s.targets, id)
		}
	}
	maps.DeleteFunc(s.workers, func(_ target.SessionID, owner *Session) bool { return owner.id == s.id })
	s.mu.Unlock()
	post(s.conn, "", target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: s.id})
	_ = os.RemoveAll(s.downloadDir()) // It goes with the profile otherwise.
}

// Take returns what has happened since the last call.
func (s *Session) Take() Events {
	s.mu.Lock()
	events, downloads := s.events, s.takeDownloads()
	s.events = Events{}
	s.mu.Unlock()
	for _, d := range downloads {
		events.Downloads = append(events.Downloads, d.read(s.downloadDir()))
	}
	return events
}

func note(notes *[]string, text string) {
	if len(*notes) < maxNotes && len(text) < 1<<16 {
		*notes = append(*notes, text)
	}
}

// wake tells every waiter to look again. The caller holds the mutex.
func (s *Session) wake() {
	close(s.changed)
	s.changed = make(chan struct{})
}

// locked runs read under the mutex, and returns a channel that is closed at the next change after it.
func (s *Session) locked(read func()) <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	read()
	return s.changed
}

// until waits for a condition on the session's state.
func (s *Session) until(ctx context.Context, condition func() bool) error {
	for {
		var holds bool
		changed := s.locked(func() { holds = condition() })
		if holds {
			return nil
		}
		if err := s.sleep(ctx, changed, time.Hour); err != nil {
			return err
		}
	}
}

// sleep waits for a change, or for limit.
func (s *Session) sleep(ctx context.Context, changed <-chan struct{}, limit time.Duration) error {
	timer := time.NewTimer(limit)
	defer timer.Stop()
	select {
	case <-changed:
	case <-timer.C:
	case <-s.conn.closed:
		return ErrCrashed
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	return nil
}

// await waits for a reply from a page, unless the page stops, closes or crashes first, or stop says so.
func await[R any](ctx context.Context, s *Session, c call[R], stop func() bool) (result R, err error) {
	for {
		changed := s.locked(func() {
			switch t := s.targets[c.session]; {
			case t == nil:
				err = ErrChanged
			case t.crashed:
				err = ErrCrashed
			case s.dialog != nil:
				err = errDialog
			case stop != nil && stop():
				err = errWoken
			}
		})
		if err != nil && len(c.reply) == 0 {
			c.abandon()
			return result, err
		}
		if result, err = c.wait(ctx, changed); !errors.Is(err, errWoken) {
			return result, err
		}
		err = nil
	}
}
