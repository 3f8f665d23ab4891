package browser

import (
	"context"
	_ "embed"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
)

const (
	world           = "testhand"
	appearedBinding = "testhandAppeared"
)

var (
	//go:embed script/dist/hooks.js
	hooksScript string
	//go:embed script/dist/probe.js
	probeScript string
)

// unbuffered keeps no bodies: nobody asks for them.
var unbuffered = network.EnableParams{MaxTotalBufferSize: new(int64(1)), MaxResourceBufferSize: new(int64(1)), MaxPostDataSize: new(int64(1))}

// tab is a top-level page. Its frames in other processes have protocol sessions of their own.
type tab struct {
	session           *Session
	id                target.SessionID
	main              *frame
	opener            *tab
	prepared, crashed bool
	sockets           int
	// film takes the frames of a screencast, while there is one.
	film chan<- *cdppage.EventScreencastFrame
}

// attached prepares a new tab, a frame in another process or a worker, and lets it go on.
func (b *Browser) attached(parent target.SessionID, e *target.EventAttachedToTarget) {
	defer post(b.conn, e.SessionID, runtime.RunIfWaitingForDebugger, cdp.Empty{})
	s, t := b.contexts[e.TargetInfo.BrowserContextID], b.targets[parent]
	if t != nil {
		s = t.session
	}
	if strings.HasSuffix(e.TargetInfo.Type, "worker") {
		b.watchWorker(s, e)
		return
	}
	if s == nil {
		return
	}
	top := t == nil
	if top {
		t = &tab{session: s, id: e.SessionID, opener: s.current}
	}
	b.targets[e.SessionID] = t
	f := s.frame(t, cdp.FrameID(e.TargetInfo.TargetID))
	if top {
		t.main = f
		if s.current != nil {
			s.events.WindowOpened = true
			if s.popupURL != "about:blank" {
				f.loadingSince = time.Now()
			}
		}
		s.tabs, s.current, s.popupDue, s.popupURL = append(s.tabs, t), t, time.Time{}, ""
	}
	c, id := b.conn, e.SessionID
	post(c, id, cdppage.Enable, cdppage.EnableParams{})
	post(c, id, runtime.Enable, cdp.Empty{})
	post(c, id, runtime.SetMaxCallStackSizeToCapture, runtime.SetMaxCallStackSizeToCaptureParams{})
	post(c, id, network.Enable, unbuffered)
	post(c, id, runtime.AddBinding, runtime.AddBindingParams{Name: appearedBinding, ExecutionContextName: world})
	install(c, id, "", hooksScript)
	install(c, id, world, probeScript+s.masks)
	post(c, id, cdppage.SetInterceptFileChooserDialog, cdppage.SetInterceptFileChooserDialogParams{Enabled: true})
	b.emulate(id, top)
	// A worker is paused whether or not it is asked for, and only its session can let it go on.
	attachTo(c, id, "iframe", "worker")
	// A document may have come before its process took the commands above, and then no event told of it.
	c.write(id, cdppage.GetFrameTree.Method, cdp.Empty{}, func(m *cdproto.Message) {
		var reply struct {
			Tree frameEvent `json:"frameTree"`
		}
		b.mu.Lock()
		defer b.mu.Unlock()
		if decode(m.Result, &reply) == nil && f.committedAt.IsZero() && strings.HasPrefix(reply.Tree.Frame.URL, "http") {
			s.navigated(f, &reply.Tree)
		}
		t.prepared = true
		s.wake()
	})
	s.activity++
	s.wake()
}

// watchWorker makes a worker's WebSockets known to the guard, and its answers to its session.
func (b *Browser) watchWorker(s *Session, e *target.EventAttachedToTarget) {
	post(b.conn, e.SessionID, network.Enable, unbuffered)
	attachTo(b.conn, e.SessionID, "worker")
	if s != nil {
		b.workers[e.SessionID] = s
		s.tainted = s.tainted || e.TargetInfo.Type != "worker" // Shared and service workers outlive their pages.
	}
}

func install(c *conn, session target.SessionID, world, source string) {
	post(c, session, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{
		Source: source, WorldName: world, RunImmediately: new(true),
	})
}

func (b *Browser) detached(id target.SessionID) {
	delete(b.workers, id)
	t := b.targets[id]
	if t == nil {
		return
	}
	delete(b.targets, id)
	s := t.session
	for _, f := range s.frames {
		if t.id == id && f.tab == t {
			s.dropFrame(f)
		} else if f.world.session == id {
			f.world = worldRef{}
		}
	}
	if t.id == id {
		s.tabs = slices.DeleteFunc(s.tabs, func(other *tab) bool { return other == t })
		s.events.WindowClosed = true
		if s.dialog != nil && s.dialog.session == id {
			s.dialog = nil
		}
		if s.current == t && len(s.tabs) > 0 {
			s.current = s.tabs[len(s.tabs)-1]
			if slices.Contains(s.tabs, t.opener) {
				s.current = t.opener
			}
		}
	}
	s.activity++
	s.wake()
}

func (s *Session) currentTab() (t *tab) {
	s.locked(func() { t = s.current })
	return t
}

// Tabs returns how many tabs are open.
func (s *Session) Tabs() (count int) {
	s.locked(func() { count = len(s.tabs) })
	return count
}

// SwitchTab goes to the nth tab in the order of opening, counted from 1. -1 is the newest.
// 0 is the tab that opened the current one.
func (s *Session) SwitchTab(n int) (found bool) {
	s.locked(func() {
		if n == 0 {
			n = slices.Index(s.tabs, s.current.opener) + 1
		} else if n < 0 {
			n += len(s.tabs) + 1
		}
		if found = n >= 1 && n <= len(s.tabs); found {
			s.current = s.tabs[n-1]
			post(s.conn, s.current.id, cdppage.BringToFront, cdp.Empty{})
			s.wake()
		}
	})
	s.dirty = true
	return found
}

// CloseTab closes the current tab, and returns to the one that opened it.
func (s *Session) CloseTab(ctx context.Context) error {
	if s.Tabs() < 2 {
		return errors.New("only one tab is open")
	}
	t := s.currentTab()
	post(s.conn, "", target.CloseTarget, target.CloseTargetParams{TargetID: target.ID(t.main.id)})
	return s.until(ctx, func() bool { return s.current != t })
}
