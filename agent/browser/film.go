package browser

import (
	"bytes"
	"context"
	"errors"
	"image/jpeg"
	"math"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
)

const (
	filmQuality = 70
	// maxFilmSide bounds what a large viewport costs to encode.
	maxFilmSide = 1920
	// framesHeld leaves room for a browser that is too old to send one frame at a time.
	framesHeld = 4
)

// FilmSize returns the largest size of Film's pictures. Both sides are even.
func (s *Session) FilmSize() (width, height int) {
	longest := max(s.screen.Width, s.screen.Height, maxFilmSide)
	return int(s.screen.Width*maxFilmSide/longest) &^ 1, int(s.screen.Height*maxFilmSide/longest) &^ 1
}

// Film shows the current tab as a masked JPEG, at once and whenever it changes, until ctx ends or the browser does.
// Changes that come while show is busy make one picture. Unlike the session's other methods, it may be used
// from a goroutine of its own.
func (s *Session) Film(ctx context.Context, show func(jpeg []byte, drawn time.Time)) error {
	s.mask(";probe.maskEveryFrame();")
	for {
		t := s.currentTab()
		err := s.awaitMasks(ctx, t)
		if err == nil {
			err = s.filmTab(ctx, t, show)
		}
		if !errors.Is(err, ErrChanged) {
			return err
		}
		if err := s.sleep(ctx, s.locked(func() {}), 10*time.Millisecond); err != nil {
			return err
		}
	}
}

// awaitMasks waits until a tab's screen holds nothing that was drawn without the masks.
func (s *Session) awaitMasks(ctx context.Context, t *tab) error {
	var open, secrets bool
	err := s.until(ctx, func() bool {
		open, secrets = s.current == t && slices.Contains(s.tabs, t), s.hidesSecrets
		return !open || t.prepared && t.main.world.document != 0
	})
	switch {
	case err != nil:
		return err
	case !open:
		return ErrChanged
	case !secrets:
		return nil
	}
	left := func() bool { return s.current != t }
	patient, cancel := context.WithTimeoutCause(ctx, pictureLimit, ErrChanged)
	defer cancel()
	_, err = probeAll[struct{}](patient, s, s.visibleDocuments(), left, "maskEveryFrame")
	if errors.Is(err, errDialog) {
		if err := s.until(ctx, func() bool { return s.dialog == nil }); err != nil {
			return err
		}
	}
	if errors.Is(err, errDialog) || errors.Is(err, errWoken) {
		return ErrChanged
	}
	return err
}

// filmTab returns ErrChanged once another tab is the current one.
func (s *Session) filmTab(ctx context.Context, t *tab, show func(jpeg []byte, drawn time.Time)) error {
	frames := make(chan *cdppage.EventScreencastFrame, framesHeld)
	s.locked(func() { t.film = frames })
	defer s.locked(func() { t.film = nil })
	width, height := s.FilmSize()
	params := cdppage.StartScreencastParams{
		Format: "jpeg", Quality: new(int64(filmQuality)), MaxWidth: int64(width), MaxHeight: int64(height),
		// The page's final frame is otherwise lost when it comes before an acknowledgement.
		MaxFramesInFlight: 1, SendLastFrame: new(true),
	}
	// A tab that is between two documents refuses.
	if _, err := send(s.conn, t.id, cdppage.StartScreencast, params).wait(ctx, nil); isRefusal(err) {
		return ErrChanged
	}
	defer post(s.conn, t.id, cdppage.StopScreencast, cdp.Empty{})
	for {
		var current bool
		changed := s.locked(func() { current = s.current == t })
		if !current {
			return ErrChanged
		}
		select {
		case frame := <-frames:
			drawn := time.Now()
			if frame.Metadata != nil && frame.Metadata.Timestamp > 0 {
				drawn = time.UnixMicro(int64(frame.Metadata.Timestamp * 1e6))
			}
			if hasShape(frame.Data, width, height) {
				show(frame.Data, drawn)
			}
			post(s.conn, t.id, cdppage.ScreencastFrameAck, cdppage.ScreencastFrameAckParams{SessionID: frame.SessionID})
		case <-changed:
		case <-s.conn.closed:
			return ErrCrashed
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// hasShape reports whether a picture has the viewport's proportions. A popup's first may still have its window's.
func hasShape(picture []byte, width, height int) bool {
	size, err := jpeg.DecodeConfig(bytes.NewReader(picture))
	return err == nil && math.Abs(float64(size.Width*height)/float64(size.Height*width)-1) < 0.03
}

func (t *tab) filmed(frame *cdppage.EventScreencastFrame) {
	select {
	case t.film <- frame:
	default:
	}
}
