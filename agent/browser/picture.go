package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	cdppage "github.com/chromedp/cdproto/page"

	"testhand/agent/secret"
)

const (
	pictureQuality = 70
	// pictureLimit gives up on a frame that got lost, so that the caller can ask for another.
	pictureLimit = 4 * time.Second
)

// Hide masks a secret wherever a page of this session shows it, from now on.
func (s *Session) Hide(value secret.Value) {
	if value.Empty() {
		return
	}
	prints, _ := json.Marshal(value.Fingerprints())
	s.locked(func() { s.hidesSecrets = true })
	s.mask(fmt.Sprintf(";probe.hide(%s);", prints))
}

// Veil masks every text and field of the present page that changes, until lift.
func (s *Session) Veil(ctx context.Context) (lift func(), err error) {
	documents := s.visibleDocuments()
	lift = func() {
		for _, d := range documents {
			s.evaluate(d, true, "veil", false).abandon()
		}
		s.dirty = true // The last snapshot may hold a part of the password.
	}
	if _, err = probeAll[struct{}](ctx, s, documents, nil, "veil", true); err != nil {
		lift()
	}
	return lift, err
}

// mask runs a script once in every document of this session, now and later.
func (s *Session) mask(script string) {
	s.locked(func() {
		if strings.Contains(s.masks, script) {
			return
		}
		s.masks += script
		for id, t := range s.targets {
			if t.session == s {
				install(s.conn, id, world, script)
			}
		}
	})
}

// Picture is a screenshot that is being taken.
type Picture struct {
	session *Session
	call    call[cdppage.CaptureScreenshotResult]
	err     error
}

// TakePicture starts a screenshot of the current tab, with its secrets masked.
func (s *Session) TakePicture(ctx context.Context) *Picture { return s.takePicture(ctx, "jpeg") }

// ExactPicture returns a masked PNG of the current tab, whose pixels do not depend on where a thing stands in it.
func (s *Session) ExactPicture(ctx context.Context) ([]byte, error) {
	return s.takePicture(ctx, "png").Data(ctx)
}

func (s *Session) takePicture(ctx context.Context, format cdppage.CaptureScreenshotFormat) *Picture {
	p := &Picture{session: s}
	// Settling has just applied the masks, unless it was cut short.
	if !s.versionsKnown {
		_, p.err = probeAll[struct{}](ctx, s, s.visibleDocuments(), nil, "applyMasks")
	}
	if p.err == nil {
		p.call = send(s.conn, s.currentTab().id, cdppage.CaptureScreenshot, cdppage.CaptureScreenshotParams{
			Format: format, Quality: new(int64(pictureQuality)), OptimizeForSpeed: new(true),
		})
	}
	return p
}

// Data waits for the picture. Input that is sent any sooner may show in it. It returns ErrChanged if there can be none of this page.
func (p *Picture) Data(ctx context.Context) ([]byte, error) {
	p.session.versionsKnown = false
	var result cdppage.CaptureScreenshotResult
	err := p.err
	if err == nil {
		// A document that is on its way out never draws the frame that was asked for.
		patient, cancel := context.WithTimeoutCause(ctx, pictureLimit, ErrChanged)
		defer cancel()
		result, err = await(patient, p.session, p.call, p.session.leaving)
	}
	if isRefusal(err) || errors.Is(err, errDialog) || errors.Is(err, errWoken) {
		err = ErrChanged
	}
	return result.Data, err
}

// Discard gives up a picture that is not needed.
func (p *Picture) Discard() {
	if p != nil && p.err == nil {
		p.call.abandon()
	}
}
