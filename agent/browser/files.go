package browser

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/target"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"testhand/agent/page"
)

const maxReadableDownload = 16 << 20

// download is saved under its id. Its name comes from the page, and is only ever text.
type download struct {
	id, name    string
	size        float64
	done, whole bool
}

func (b *Browser) downloadBegan(e *cdpbrowser.EventDownloadWillBegin) {
	for _, s := range b.contexts {
		f := s.frames[e.FrameID]
		if f == nil {
			continue
		}
		f.requestedAt, f.loadingSince = time.Time{}, time.Time{}
		s.tainted = true
		s.downloads = append(s.downloads, &download{id: e.GUID, name: e.SuggestedFilename})
		// A tab that was opened only for the file would stay blank.
		if f == f.tab.main && f.tab.opener != nil && f.committedAt.IsZero() {
			post(b.conn, "", target.CloseTarget, target.CloseTargetParams{TargetID: target.ID(f.id)})
			s.current = f.tab.opener
		}
		s.wake()
	}
}

func (b *Browser) downloadProgressed(e *cdpbrowser.EventDownloadProgress) {
	for _, s := range b.contexts {
		for _, d := range s.downloads {
			if d.id == e.GUID && e.State != "inProgress" {
				d.done, d.whole, d.size = true, e.State == "completed", e.ReceivedBytes
				s.interrupted = true
				s.activity++
				s.wake()
			}
		}
	}
}

func (s *Session) takeDownloads() (whole []*download) {
	s.downloads = slices.DeleteFunc(s.downloads, func(d *download) bool {
		if d.whole {
			whole = append(whole, d)
		}
		return d.done
	})
	return whole
}

func (d *download) read(dir string) page.Download {
	file := page.Download{Name: d.name}
	if d.size > maxReadableDownload {
		return file
	}
	data, err := os.ReadFile(filepath.Join(dir, filepath.Base(d.id)))
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), data)
	}
	// A PDF can be valid text and still not show what it says.
	if err == nil && !slices.Contains(data, 0) && string(data[:min(len(data), 5)]) != "%PDF-" {
		file.Text, file.Readable = string(data), true
	}
	return file
}

// chooser is a file dialog that the page has opened.
type chooser struct {
	session target.SessionID
	input   cdp.BackendNodeID
}

// Choosing reports whether the page has opened a file dialog that is still unanswered.
func (s *Session) Choosing() (open bool) {
	s.locked(func() { open = s.chooser != nil })
	return open
}

// Upload gives files to a file input, or with no input to the open file dialog.
func (s *Session) Upload(ctx context.Context, input *page.Node, paths []string) error {
	params := dom.SetFileInputFilesParams{Files: paths}
	var session target.SessionID
	if input == nil {
		if err := s.until(ctx, func() bool { return s.chooser != nil }); err != nil {
			return err
		}
		s.locked(func() { session, params.BackendNodeID = s.chooser.session, s.chooser.input })
	} else {
		d, err := s.documentOf(input.Ref)
		if err != nil {
			return err
		}
		element, err := s.remote(ctx, s.evaluate(d, false, "element", input.Ref.Element), nil)
		if err != nil || element.ObjectID == "" {
			return ErrChanged
		}
		session, params.ObjectID = d.session, element.ObjectID
	}
	s.beginInput()
	if _, err := await(ctx, s, send(s.conn, session, dom.SetFileInputFiles, params), nil); err != nil {
		return delivered(err)
	}
	return s.flush(ctx)
}
