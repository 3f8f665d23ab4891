package browser

import (
	"context"
	"encoding/base64"
	"net/http"
	"strings"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
)

// Guard decides on each request of the whole browser before it leaves: those of frames, popups and workers too,
// and each hop of a redirect. It needs AllowedHosts, which stop the connections that are no requests.
type Guard struct {
	// Allow says whether a request may go, and after how long. It must not block or use the browser.
	Allow func(Request) (wait time.Duration, allowed bool)
	// Sockets lets WebSockets connect. Without it none can, and Allow is only told of each.
	Sockets bool
}

// WebSocket is the Method of a Request that opens one.
const WebSocket = "WebSocket"

// Request is what a page is about to send. It may hold secrets.
type Request struct {
	Method, URL string
	Header      http.Header
	// Body lacks the content of files. Partial says that more than that could not be read.
	Body    string
	Partial bool
	// Page says that it would load a tab's whole page, and Asset that it is for a script, style, font or picture.
	Page, Asset bool
	// Ornament says that it is for a font, a picture or a sound, on which nothing that the page does depends.
	Ornament bool
}

type pausedRequest struct {
	RequestID fetch.RequestID `json:"requestId"`
	FrameID   cdp.FrameID     `json:"frameId"`
	Type      string          `json:"resourceType"`
	Request   struct {
		URL     string            `json:"url"`
		Method  string            `json:"method"`
		Headers map[string]string `json:"headers"`
		HasBody bool              `json:"hasPostData"`
		Entries []struct {
			Bytes string `json:"bytes"`
		} `json:"postDataEntries"`
	} `json:"request"`
}

// postGuard has the browser hold every request. One that is never decided on stays held.
func (b *Browser) postGuard(ctx context.Context) error {
	if b.config.Guard == nil {
		return nil
	}
	_, err := send(b.conn, "", fetch.Enable, fetch.EnableParams{}).wait(ctx, nil)
	return err
}

func (b *Browser) guardEvent(m *cdproto.Message) {
	switch guard := b.config.Guard; {
	case guard == nil:
	case m.Method == cdproto.EventFetchRequestPaused:
		on(m, b.decide)
	case m.Method == cdproto.EventNetworkWebSocketCreated:
		on(m, func(e *network.EventWebSocketCreated) { guard.Allow(Request{Method: WebSocket, URL: e.URL}) })
	}
}

func (b *Browser) decide(e *pausedRequest) {
	r := Request{Method: e.Request.Method, URL: e.Request.URL, Header: http.Header{}}
	for name, value := range e.Request.Headers {
		r.Header.Set(name, value)
	}
	for _, entry := range e.Request.Entries {
		part, _ := base64.StdEncoding.DecodeString(entry.Bytes) // A file's entry has none.
		r.Body += string(part)
	}
	r.Partial = e.Request.HasBody && r.Body == ""
	failure := network.ErrorReasonBlockedByClient
	switch e.Type {
	case "Document":
		// The page then stays as it is, with no error page in its place.
		r.Page, failure = !b.isInnerFrame(e.FrameID), network.ErrorReasonAborted
	case "Script", "Stylesheet":
		// Fonts are mostly named by a style sheet of their own.
		r.Asset, r.Ornament = true, e.Type == "Stylesheet" && strings.Contains(strings.ToLower(r.URL), "font")
	case "Font", "Image", "Media":
		r.Asset, r.Ornament = true, true
	}
	wait, allowed := b.config.Guard.Allow(r)
	if !allowed {
		post(b.conn, "", fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: failure})
		return
	}
	time.AfterFunc(wait, func() { post(b.conn, "", fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID}) })
}

func (b *Browser) isInnerFrame(id cdp.FrameID) bool {
	for _, s := range b.contexts {
		if f := s.frames[id]; f != nil {
			return f != f.tab.main
		}
	}
	return false
}
