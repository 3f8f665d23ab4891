package browser

import (
	"context"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"testhand/agent/page"
)

// dialog is an alert, confirm or prompt. The page stands still until it is answered.
type dialog struct {
	session                    target.SessionID
	kind, message, answer, url string
	answered                   bool
}

func (s *Session) dialogOpened(session target.SessionID, e *cdppage.EventJavascriptDialogOpening) {
	// Only a step's own navigation asks this, so leaving is what the step wants.
	if e.Type == "beforeunload" {
		post(s.conn, session, cdppage.HandleJavaScriptDialog, cdppage.HandleJavaScriptDialogParams{Accept: true})
		return
	}
	s.dialog = &dialog{session: session, kind: string(e.Type), message: e.Message, answer: e.DefaultPrompt, url: e.URL}
	s.activity++
}

func (s *Session) openDialog() (d *dialog) {
	s.locked(func() { d = s.dialog })
	return d
}

func (d *dialog) snapshot() *page.Snapshot {
	snapshot := page.NativeDialog(d.kind, d.message, d.answer)
	snapshot.URL = d.url
	return snapshot
}

// Answer closes the open dialog with OK or Cancel.
func (s *Session) Answer(ctx context.Context, accept bool) error {
	d := s.openDialog()
	if d == nil {
		return ErrChanged
	}
	s.beginInput()
	s.locked(func() { d.answered = true })
	post(s.conn, d.session, cdppage.HandleJavaScriptDialog, cdppage.HandleJavaScriptDialogParams{Accept: accept, PromptText: d.answer})
	if err := s.until(ctx, func() bool { return s.dialog != d }); err != nil {
		return err
	}
	return s.flush(ctx)
}
