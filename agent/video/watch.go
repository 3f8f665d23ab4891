package video

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"testhand/agent/browser"
	"testhand/shared/protocol"
	"testhand/shared/run"
)

const (
	framesPerSecond = 15
	// frameBurst lets the few frames that a click causes go out with no wait.
	frameBurst = 4
	// firstLimit and finalLimit bound how long a run waits for its first and last pictures.
	firstLimit = 10 * time.Second
	finalLimit = 2 * time.Second
)

// Watch films a session whenever there is a use for it, until stop. It is for runner.Config.Watch.
// A step's AtMS is its time in the recording.
func (f *Feed) Watch(session *browser.Session, result *run.Run) (stop func()) {
	recorded := f.config.Record != nil
	encoding := func() bool { return recorded || f.demand.Video }
	filming := func() bool { return encoding() || f.demand.Pictures }
	take := newTake(f, session, result.Started)

	ctx, cancel := context.WithCancel(context.Background())
	camera, stopCamera := context.WithCancel(ctx)
	var filmer, encoder sync.WaitGroup
	filmer.Go(func() {
		f.while(camera, "filming", filming, func(ctx context.Context) error { return f.film(ctx, session) })
	})
	encoder.Go(func() { f.while(ctx, "encoding video", encoding, take.encode) })
	f.within(ctx, firstLimit, func() bool { return !filming() || f.picture != nil && (!recorded || f.encoded > 0) })

	return func() {
		stopCamera()
		filmer.Wait()
		if wanted, _ := f.check(filming); wanted && !f.config.Serial {
			f.finish(ctx, session, encoding)
		}
		cancel()
		encoder.Wait()
		take.recorder.flush()
	}
}

func (f *Feed) film(ctx context.Context, session *browser.Session) error {
	defer f.change(func() { f.picture = nil })
	pace := rate.NewLimiter(framesPerSecond, frameBurst)
	return session.Film(ctx, func(jpeg []byte, drawn time.Time) {
		url := session.Place().URL
		f.change(func() {
			// Each browser of a series starts blank, which would flash between their pages.
			if blank := url == "" || url == "about:blank"; !f.config.Serial || !blank || f.lastPage == nil {
				f.lastPage = jpeg
			}
			f.picture, f.drawn, f.filmed, f.pictureDue = f.lastPage, drawn, f.filmed+1, true
		})
		_ = pace.Wait(ctx) // Film sees for itself that ctx has ended.
	})
}

// finish ends the film on the page as the run left it, which the screencast may not have reached yet.
func (f *Feed) finish(ctx context.Context, session *browser.Session, encoding func() bool) {
	ctx, cancel := context.WithTimeout(ctx, finalLimit)
	defer cancel()
	last, err := session.TakePicture(ctx).Data(ctx)
	if err != nil {
		return
	}
	if watched, _ := f.check(func() bool { return f.demand.Video || f.demand.Pictures }); watched {
		f.send(protocol.Live{Picture: true, Final: true}, last)
	}
	// A player gives the very last frame no time, so there are two.
	for range 2 {
		f.change(func() { f.picture, f.drawn, f.filmed, f.pictureDue = last, time.Now(), f.filmed+1, false })
		f.until(ctx, func() bool { return !encoding() || f.encoded == f.filmed })
	}
}
