package browser

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
)

// How long an open request keeps a page from counting as settled. One that outlasts this is taken for a long poll.
const (
	ambientGrace  = time.Second            // started by the page's loading
	followUpGrace = 5 * time.Second        // started after another request was answered
	bodyGrace     = 500 * time.Millisecond // answered, but with a body that stalls or that nobody reads
	repollWindow  = 250 * time.Millisecond
	forever       = time.Hour
)

type cause int

const (
	byLoading cause = iota
	byInput
	byFollowUp
	byPolling
)

type request struct {
	frame       *frame
	loader      cdp.LoaderID
	method, url string
	kind        string
	cause       cause
	started     time.Time
	// heard is when a part of the answer last came.
	heard time.Time
}

var queryValues = regexp.MustCompile(`=[^&]*|&?\b[\d.]+(&|$)`)

// endpoint is what the requests of one long poll have in common: all but the values in their query.
func (r *request) endpoint() string {
	path, query, _ := strings.Cut(r.url, "?")
	return r.method + " " + path + "?" + queryValues.ReplaceAllString(query, "")
}

func (r *request) isData() bool { return r.kind == "XHR" || r.kind == "Fetch" }

// awaited reports whether the page's content may depend on the answer. A document is awaited through its frame.
func (r *request) awaited() bool {
	return r.isData() || r.kind == "Script" || r.kind == "Stylesheet"
}

// requestEvent has the fields of all the events about a request. The full types are slow to decode.
type requestEvent struct {
	RequestID network.RequestID `json:"requestId"`
	LoaderID  cdp.LoaderID      `json:"loaderId"`
	FrameID   cdp.FrameID       `json:"frameId"`
	Type      string            `json:"type"`
	ErrorText string            `json:"errorText"`
	Canceled  bool              `json:"canceled"`
	Request   struct {
		URL    string `json:"url"`
		Method string `json:"method"`
	} `json:"request"`
	Response response `json:"response"`
	Redirect response `json:"redirectResponse"`
}

type response struct {
	Status   int               `json:"status"`
	MimeType string            `json:"mimeType"`
	Headers  map[string]string `json:"headers"`
}

func (s *Session) networkEvent(t *tab, m *cdproto.Message) (changed bool) {
	onRequest := func(handle func(*request, *requestEvent)) {
		on(m, func(e *requestEvent) {
			if r := s.requests[e.RequestID]; r != nil {
				changed = r.awaited()
				handle(r, e)
			}
		})
	}
	switch m.Method {
	case cdproto.EventNetworkRequestWillBeSent:
		on(m, s.requestBegan)
	case cdproto.EventNetworkResponseReceived:
		onRequest(s.answerBegan)
	case cdproto.EventNetworkDataReceived:
		onRequest(func(r *request, _ *requestEvent) { r.heard, changed = time.Now(), false })
	case cdproto.EventNetworkLoadingFinished:
		onRequest(s.requestEnded)
	case cdproto.EventNetworkLoadingFailed:
		onRequest(s.requestFailed)
	case cdproto.EventNetworkWebSocketCreated:
		t.sockets++
		on(m, func(e *network.EventWebSocketCreated) {
			if why := s.config.objection(e.URL); why != "" {
				note(&s.events.Network, fmt.Sprintf("WebSocket %s: %s", e.URL, why))
			}
		})
	case cdproto.EventNetworkWebSocketClosed:
		t.sockets = max(t.sockets-1, 0)
	}
	return changed
}

func (s *Session) requestBegan(e *requestEvent) {
	if redirected := s.requests[e.RequestID]; redirected != nil {
		s.tainted = s.tainted || redirected.carriesOver(&e.Redirect)
		redirected.url, redirected.method = e.Request.URL, e.Request.Method
		return
	}
	f := s.frames[e.FrameID]
	// A worker's script has no loader, and its end is reported elsewhere.
	if f == nil || e.LoaderID == "" || !strings.HasPrefix(e.Request.URL, "http") {
		return
	}
	r := &request{frame: f, loader: e.LoaderID, method: e.Request.Method, url: e.Request.URL, kind: e.Type, started: time.Now()}
	switch polled := s.repolls[r.endpoint()]; {
	case r.isData() && time.Since(polled) < repollWindow:
		r.cause = byPolling
	case !s.lastInput.After(f.committedAt):
		r.cause = byLoading
	case s.answered:
		r.cause = byFollowUp
	default:
		r.cause = byInput
	}
	s.requests[e.RequestID] = r
}

func (s *Session) answerBegan(r *request, e *requestEvent) {
	r.heard, s.tainted = time.Now(), s.tainted || r.carriesOver(&e.Response)
	if r.kind == "Document" {
		r.frame.status = e.Response.Status
	}
	if e.Response.MimeType == "text/event-stream" {
		r.cause = byPolling
	}
	if e.Response.Status >= 500 && r.isData() && r.cause != byPolling && r.started.After(s.lastInput) {
		s.serverError, _, _ = strings.Cut(r.endpoint(), "?")
	}
	if e.Response.Status >= 400 && !strings.HasSuffix(r.url, "/favicon.ico") {
		note(&s.events.Network, fmt.Sprintf("%s %s: HTTP %d", r.method, r.url, e.Response.Status))
		s.events.RequestFailed = s.events.RequestFailed || r.isData()
	}
}

func (s *Session) requestFailed(r *request, e *requestEvent) {
	// A beacon is reported as cancelled when its page goes, and is sent all the same.
	s.tainted = s.tainted || e.Canceled && r.mayOutlivePage()
	if !e.Canceled {
		why := cmp.Or(s.config.objection(r.url), e.ErrorText)
		note(&s.events.Network, fmt.Sprintf("%s %s: %s", r.method, r.url, why))
		s.events.RequestFailed = s.events.RequestFailed || r.isData()
		if r.kind == "Document" && e.ErrorText != "net::ERR_HTTP_RESPONSE_CODE_FAILURE" {
			r.frame.failure, r.frame.status = why, 0
		}
	}
	s.requestEnded(r, e)
}

func (s *Session) requestEnded(r *request, e *requestEvent) {
	delete(s.requests, e.RequestID)
	if !r.awaited() {
		return
	}
	if r.isData() && !e.Canceled {
		// Asking again as soon as a long wait is over is what polling looks like.
		if r.cause == byPolling || r.cause != byInput && (time.Since(r.started) > ambientGrace || s.polls[r.endpoint()]) {
			s.repolls[r.endpoint()] = time.Now()
		}
		delete(s.polls, r.endpoint())
	}
	s.answered = s.answered || r.cause == byInput && r.isData() && r.started.After(s.lastInput)
	if r.cause != byPolling {
		s.activity++
	}
}

// dropRequests forgets what a frame's earlier documents asked for.
func (s *Session) dropRequests(f *frame, kept cdp.LoaderID) {
	s.learnPolls()
	for id, r := range s.requests {
		if r.frame == f && r.loader != kept {
			s.tainted = s.tainted || r.mayOutlivePage()
			delete(s.requests, id)
		}
	}
}

// learnPolls spares later pages and cases the wait for a long poll.
func (s *Session) learnPolls() {
	for _, r := range s.requests {
		if r.isData() && r.cause == byLoading && r.heard.IsZero() && time.Since(r.started) >= ambientGrace && len(s.polls) < 1000 {
			s.polls[r.endpoint()] = true
		}
	}
}

func (s *Session) fetchingDocument(f *frame) bool {
	for _, r := range s.requests {
		if r.frame == f && r.kind == "Document" && r.heard.IsZero() {
			return true
		}
	}
	return false
}

// holdsUntil returns when an open request stops counting as work.
func (s *Session) holdsUntil(r *request, patience Patience) time.Time {
	grace := followUpGrace
	switch {
	case !r.awaited() || r.cause == byPolling || r.frame.tab != s.current:
		return time.Time{}
	case !r.isData():
	case !r.heard.IsZero():
		if stalled := r.heard.Add(bodyGrace); stalled.Before(r.started.Add(followUpGrace)) {
			return stalled
		}
	case r.cause == byInput && patience != Ready && r.started.After(s.lastInput):
		grace = forever
	case r.cause != byLoading || patience == Thorough:
	case s.polls[r.endpoint()] || r.started.Before(s.lastInput):
		grace = 0
	default:
		grace = ambientGrace
	}
	return r.started.Add(grace)
}
