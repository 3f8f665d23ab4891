package browser

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"

	"testhand/shared/origin"
)

// NotAllowed is the Failure of a page whose host is not among the allowed ones.
const NotAllowed = "its host is not among the allowed hosts"

// LinkLocal is the Failure of a page that Config.RefuseLinkLocal rules out.
const LinkLocal = "robots do not reach link-local addresses or clouds' metadata services"

var (
	// ErrNotWeb refuses an address that is not http or https.
	ErrNotWeb = errors.New("only http and https addresses can be opened")
	// ErrNoHistory says that there is no page to go back or forward to.
	ErrNoHistory = errors.New("there is no such page in the browser's history")
)

// Open starts to load an address in the current tab.
func (s *Session) Open(ctx context.Context, url string) error {
	if _, web := origin.Of(url); !web {
		return ErrNotWeb
	}
	// The browser would remember a password in the address.
	s.locked(func() { s.tainted = s.tainted || strings.Contains(url, "@") })
	return s.navigate(ctx, url)
}

func (s *Session) navigate(ctx context.Context, url string) error {
	t := s.navigating()
	_, err := await(ctx, s, send(s.conn, t.id, cdppage.Navigate, cdppage.NavigateParams{URL: url}), nil)
	return delivered(err)
}

// Reload starts to load the current page again.
func (s *Session) Reload(ctx context.Context) error {
	t := s.navigating()
	_, err := await(ctx, s, send(s.conn, t.id, cdppage.Reload, cdppage.ReloadParams{}), nil)
	return delivered(err)
}

// Travel goes back (-1) or forward (1) in the current tab's history.
func (s *Session) Travel(ctx context.Context, direction int) error {
	history, err := await(ctx, s, send(s.conn, s.currentTab().id, cdppage.GetNavigationHistory, cdp.Empty{}), nil)
	if err != nil {
		return err
	}
	index := int(history.CurrentIndex) + direction
	if index < 0 || index >= len(history.Entries) || history.Entries[index].URL == "about:blank" {
		return ErrNoHistory
	}
	params := cdppage.NavigateToHistoryEntryParams{EntryID: history.Entries[index].ID}
	_, err = await(ctx, s, send(s.conn, s.navigating().id, cdppage.NavigateToHistoryEntry, params), nil)
	return delivered(err)
}

func (s *Session) navigating() (t *tab) {
	s.locked(func() {
		t = s.current
		t.main.requestedAt = time.Now()
	})
	s.dirty, s.versionsKnown = true, false
	return t
}

// Place is where the current tab is.
type Place struct {
	URL    string
	Status int
	// Failure says why no page came from URL, if none did.
	Failure string
	// Visit is different for each document that is loaded.
	Visit int
}

// Place returns where the current tab is.
func (s *Session) Place() (p Place) {
	s.locked(func() {
		top := s.current.main
		p = Place{top.url, top.status, top.failure, top.world.document}
		if p.Status >= 400 {
			p.Failure = ""
		}
	})
	return p
}
