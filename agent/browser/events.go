package browser

import (
	"cmp"
	"strings"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"testhand/agent/page"
)

const maxAppeared = 200

// on decodes an event for its handler. One that does not decode is from a browser that we do not know, and is dropped.
func on[E any](message *cdproto.Message, handle func(*E)) {
	var event E
	if decode(message.Params, &event) == nil {
		handle(&event)
	}
}

// handle keeps the sessions' state in step with the browser.
func (b *Browser) handle(m *cdproto.Message) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.guardEvent(m)
	switch m.Method {
	case cdproto.EventTargetAttachedToTarget:
		on(m, func(e *target.EventAttachedToTarget) { b.attached(m.SessionID, e) })
	case cdproto.EventTargetDetachedFromTarget:
		on(m, func(e *target.EventDetachedFromTarget) { b.detached(e.SessionID) })
	case cdproto.EventBrowserDownloadWillBegin:
		on(m, b.downloadBegan)
	case cdproto.EventBrowserDownloadProgress:
		on(m, b.downloadProgressed)
	default:
		if s := b.workers[m.SessionID]; s != nil {
			on(m, s.workerHeard)
		}
		t := b.targets[m.SessionID]
		if t == nil {
			return
		}
		handle := map[string]func(*tab, *cdproto.Message) bool{
			"Network": t.session.networkEvent, "Runtime": t.session.runtimeEvent,
		}[m.Method.Domain()]
		if handle == nil {
			handle = t.session.pageEvent
		}
		if handle(t, m) {
			t.session.wake()
		}
	}
}

// frameEvent has the fields of all the events about a frame.
type frameEvent struct {
	FrameID       cdp.FrameID `json:"frameId"`
	ParentFrameID cdp.FrameID `json:"parentFrameId"`
	URL           string      `json:"url"`
	Reason        string      `json:"reason"`
	Disposition   string      `json:"disposition"`
	Frame         struct {
		ID             cdp.FrameID  `json:"id"`
		ParentID       cdp.FrameID  `json:"parentId"`
		LoaderID       cdp.LoaderID `json:"loaderId"`
		URL            string       `json:"url"`
		URLFragment    string       `json:"urlFragment"`
		UnreachableURL string       `json:"unreachableUrl"`
		SecurityOrigin string       `json:"securityOrigin"`
	} `json:"frame"`
}

func (s *Session) pageEvent(t *tab, m *cdproto.Message) bool {
	onFrame := func(handle func(*frame, *frameEvent)) {
		on(m, func(e *frameEvent) {
			if f := s.frames[e.FrameID]; f != nil {
				handle(f, e)
			}
		})
	}
	switch m.Method {
	case cdproto.EventPageFrameAttached:
		on(m, func(e *frameEvent) { s.frame(t, e.FrameID).parent = s.frames[e.ParentFrameID] })
	case cdproto.EventPageFrameDetached:
		onFrame(func(f *frame, e *frameEvent) {
			if e.Reason != "swap" {
				s.dropFrame(f)
			}
		})
	case cdproto.EventPageFrameRequestedNavigation:
		onFrame(func(f *frame, e *frameEvent) {
			if e.Disposition == "currentTab" && strings.HasPrefix(e.URL, "http") {
				f.requestedAt = time.Now()
			}
		})
	case cdproto.EventPageFrameStartedNavigating:
		onFrame(func(f *frame, _ *frameEvent) { f.requestedAt, f.loadingSince, f.failure = time.Time{}, time.Now(), "" })
	case cdproto.EventPageFrameStoppedLoading:
		onFrame(func(f *frame, _ *frameEvent) { f.loadingSince = time.Time{} })
	case cdproto.EventPageNavigatedWithinDocument:
		onFrame(func(f *frame, e *frameEvent) {
			f.url, f.requestedAt = e.URL, time.Time{}
			if !s.fetchingDocument(f) {
				f.loadingSince = time.Time{}
			}
		})
	case cdproto.EventPageFrameNavigated:
		on(m, func(e *frameEvent) { s.navigated(s.frame(t, e.Frame.ID), e) })
	case cdproto.EventPageWindowOpen:
		on(m, func(e *frameEvent) { s.popupDue, s.popupURL = time.Now().Add(requestedGrace), e.URL })
	case cdproto.EventPageJavascriptDialogOpening:
		on(m, func(e *cdppage.EventJavascriptDialogOpening) { s.dialogOpened(m.SessionID, e) })
	case cdproto.EventPageJavascriptDialogClosed:
		if s.dialog != nil && s.dialog.answered {
			s.dialog = nil
		}
	case cdproto.EventPageFileChooserOpened:
		on(m, func(e *cdppage.EventFileChooserOpened) { s.chooser = &chooser{m.SessionID, e.BackendNodeID} })
	case cdproto.EventInputDragIntercepted:
		on(m, func(e *input.EventDragIntercepted) { s.dragged = e.Data })
	case cdproto.EventPageScreencastFrame:
		on(m, t.filmed)
		return false
	case cdproto.EventInspectorTargetCrashed:
		t.crashed = true
	default:
		return false
	}
	return true
}

func (s *Session) navigated(f *frame, e *frameEvent) {
	f.url, f.origin = cmp.Or(e.Frame.UnreachableURL, e.Frame.URL+e.Frame.URLFragment), e.Frame.SecurityOrigin
	f.requestedAt, f.loadingSince, f.committedAt = time.Time{}, time.Time{}, time.Now()
	if e.Frame.UnreachableURL == "" {
		f.failure = ""
	} else if f.failure == "" {
		f.failure = "it could not be loaded"
	}
	if parent := s.frames[e.Frame.ParentID]; parent != nil {
		f.parent = parent
	}
	if strings.HasPrefix(f.origin, "http") {
		s.origins[f.origin] = true
		// What a frame of another origin stores is kept apart, under a key that we do not know.
		s.tainted = s.tainted || f.origin != f.tab.main.origin
	}
	s.dropRequests(f, e.Frame.LoaderID)
	s.dropChildren(f)
	if f == f.tab.main {
		f.tab.sockets, s.serverError = 0, ""
	}
	s.activity++
}

func (s *Session) runtimeEvent(t *tab, m *cdproto.Message) bool {
	forget := func(gone func(worldRef) bool) {
		for _, f := range s.frames {
			if f.world.session == m.SessionID && gone(f.world) {
				f.world = worldRef{}
			}
		}
	}
	switch m.Method {
	case cdproto.EventRuntimeExecutionContextCreated:
		on(m, func(e *runtime.EventExecutionContextCreated) {
			var about frameEvent
			if e.Context.Name == world && decode(e.Context.AuxData, &about) == nil {
				s.documents++
				s.activity++
				f := s.frame(t, about.FrameID)
				f.world, f.version, f.read = worldRef{m.SessionID, e.Context.ID, e.Context.UniqueID, s.documents}, 0, -1
			}
		})
	case cdproto.EventRuntimeExecutionContextDestroyed:
		on(m, func(e *runtime.EventExecutionContextDestroyed) {
			forget(func(w worldRef) bool { return w.uniqueID == e.ExecutionContextUniqueID })
		})
	case cdproto.EventRuntimeExecutionContextsCleared:
		forget(func(worldRef) bool { return true })
	case cdproto.EventRuntimeBindingCalled:
		on(m, func(e *runtime.EventBindingCalled) { s.appeared(m.SessionID, e) })
	case cdproto.EventRuntimeConsoleAPICalled:
		on(m, func(e *runtime.EventConsoleAPICalled) {
			if e.Type == "error" {
				note(&s.events.Console, consoleText(e.Args...))
			}
		})
		return false
	case cdproto.EventRuntimeExceptionThrown:
		on(m, func(e *runtime.EventExceptionThrown) {
			note(&s.events.Console, e.ExceptionDetails.Text+" "+consoleText(e.ExceptionDetails.Exception))
		})
		return false
	}
	return true
}

func consoleText(values ...*runtime.RemoteObject) string {
	var parts []string
	for _, value := range values {
		var text string
		if value != nil && decode(value.Value, &text) != nil {
			text = cmp.Or(value.Description, string(value.Value))
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " ")
}

func (s *Session) appeared(session target.SessionID, e *runtime.EventBindingCalled) {
	for _, f := range s.frames {
		if f.world.session != session || f.world.id != e.ExecutionContextID {
			continue
		}
		root, err := page.Parse(f.world.document, e.Payload)
		if err != nil {
			return
		}
		excerpt := page.New(root, nil)
		if toast := excerpt.HasToast(); !excerpt.Blank() && (len(s.events.Appeared) < maxAppeared/2 || toast && len(s.events.Appeared) < maxAppeared) {
			s.events.Appeared = append(s.events.Appeared, excerpt)
			s.interrupted = s.interrupted || toast
		}
	}
}
