package browser

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/cdproto/target"
)

const (
	// maxUses bounds what a renderer process can gather.
	maxUses = 30
	// storageTypes is all but the HTTP cache.
	storageTypes = "cookies,file_systems,indexeddb,local_storage,websql,service_workers,cache_storage,storage_buckets"
	recycleLimit = 2 * time.Second
)

var errTainted = errors.New("the session holds something that cannot be cleared")

// Recycle ends the session, and returns a new one that has only its process and its cached scripts, styles and pictures.
// That spares the next case most of its first page load. It returns nil if anything else might carry over.
func (s *Session) Recycle(ctx context.Context) *Session {
	ctx, cancel := context.WithTimeout(ctx, recycleLimit)
	defer cancel()
	next, err := s.recycle(ctx)
	if err != nil {
		s.Close()
		return nil
	}
	return next
}

// Recyclable reports whether Recycle could succeed, as far as is known yet.
func (s *Session) Recyclable() (clean bool) {
	s.locked(func() {
		clean = !s.tainted && s.uses < maxUses && s.dialog == nil && !slices.ContainsFunc(s.tabs, func(t *tab) bool { return t.crashed })
		for _, r := range s.requests {
			clean = clean && !r.mayOutlivePage()
		}
	})
	return clean
}

// mayOutlivePage reports whether the request could be a beacon, whose answer may set a cookie at any later time.
func (r *request) mayOutlivePage() bool {
	return r.method != http.MethodGet && r.kind != "Document" && r.kind != "XHR" && r.heard.IsZero()
}

func (s *Session) recycle(ctx context.Context) (*Session, error) {
	if !s.Recyclable() {
		return nil, errTainted
	}
	var old []*tab
	s.locked(func() { old = slices.Clone(s.tabs) })
	for _, t := range old {
		s.releaseOverrides(t.id)
		// No handler may store or send anything on the way out.
		stopped := send(s.conn, t.id, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
		if _, err := await(ctx, s, stopped, nil); err != nil {
			return nil, err
		}
	}
	if !s.Recyclable() {
		return nil, errTainted
	}
	next := s.successor()
	if err := next.openTab(ctx); err != nil {
		return nil, err
	}
	for _, t := range old {
		post(s.conn, "", target.CloseTarget, target.CloseTargetParams{TargetID: target.ID(t.main.id)})
	}
	if err := s.until(ctx, func() bool { return len(s.tabs) == 0 }); err != nil {
		return nil, err
	}
	if !s.Recyclable() {
		return nil, errTainted
	}
	var err error
	clearing := []call[cdp.Empty]{send(s.conn, "", storage.ClearCookies, storage.ClearCookiesParams{BrowserContextID: s.id})}
	s.locked(func() {
		for origin := range s.origins {
			clearing = append(clearing, send(s.conn, next.current.id, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: origin, StorageTypes: storageTypes}))
		}
	})
	for _, c := range clearing {
		_, failure := c.wait(ctx, nil)
		err = errors.Join(err, failure)
	}
	return next, err
}

// successor takes over the session's browser context.
func (s *Session) successor() (next *Session) {
	s.locked(s.learnPolls)
	next = s.newSession(s.id)
	next.uses = s.uses + 1
	return next
}

// workerHeard notes what a worker's requests may leave in the cache.
func (s *Session) workerHeard(e *requestEvent) {
	r := request{method: http.MethodGet, kind: e.Type}
	s.tainted = s.tainted || r.carriesOver(&e.Response) || r.carriesOver(&e.Redirect)
}

// carriesOver reports whether the cache could hand this answer to another case without asking the server,
// although it is a document, data, or meant for one user.
func (r *request) carriesOver(answer *response) bool {
	headers := map[string]string{}
	for name, value := range answer.Headers {
		headers[strings.ToLower(name)] = strings.ToLower(value)
	}
	directives := strings.FieldsFunc(headers["cache-control"], func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	has := func(directive string) bool { return slices.Contains(directives, directive) }
	sets := func(name string) bool { return strings.Contains(headers["cache-control"], name+"=") }
	switch {
	case answer.Status == http.StatusUnauthorized && headers["www-authenticate"] != "":
		return true // The browser remembers the password that it is given.
	case r.method != http.MethodGet || has("no-store") || has("no-cache") || has("max-age=0") && !sets("stale-while-revalidate"):
		return false
	}
	permanent := answer.Status == http.StatusMovedPermanently || answer.Status == http.StatusPermanentRedirect || answer.Status == http.StatusGone
	expires, _ := http.ParseTime(headers["expires"])
	fresh := sets("max-age") || sets("stale-while-revalidate") || expires.After(time.Now()) || headers["expires"] == "" && (permanent || headers["last-modified"] != "")
	static := slices.Contains([]string{"Script", "Stylesheet", "Image", "Font"}, r.kind) || strings.HasPrefix(answer.MimeType, "image/")
	personal := has("private") || sets("private") || !has("public") && strings.Contains(headers["vary"], "cookie")
	return fresh && (!static || personal)
}
