package video

import (
	"context"
	"time"

	"golang.org/x/time/rate"

	"testhand/agent/browser"
	"testhand/shared/recording"
	"testhand/shared/rtc"
)

const (
	// bitsPerPixel, each second, comes to 1.8 Mbit/s at 1280x720.
	bitsPerPixel = 2
	frameTime    = time.Second / framesPerSecond
	// A picture is encoded again soon, which sharpens it and shows a viewer that the last packets were lost,
	// and then now and again, because a viewer that hears nothing asks for keyframes.
	firstRepeat = 150 * time.Millisecond
	repeat      = 500 * time.Millisecond
	// These bound what viewers can cost the robot, however many they are. A first viewer needs the burst:
	// the stream starts, the uplink connects, and the viewer does.
	keyframesPerSecond, keyframeBurst = 2, 4
	// framesPerKeyframe bounds what a player decodes to seek in a recording.
	framesPerKeyframe = 50
	encodeLimit       = 10 * time.Second
	packetBytes       = 1150
)

// take turns one session's pictures into frames, for the viewers and the recording alike.
type take struct {
	*Feed
	started       time.Time
	width, height int
	recorder      *recorder
	// at is the time of the latest frame.
	at time.Duration
}

func newTake(f *Feed, session *browser.Session, started time.Time) *take {
	t := &take{Feed: f, started: started, recorder: newRecorder(f.config)}
	t.width, t.height = session.FilmSize()
	return t
}

// encode works until ctx ends or the encoder fails. It skips the pictures that it is too slow for.
func (t *take) encode(ctx context.Context) error {
	encoder, err := t.studio.borrow(ctx)
	if err != nil {
		return err
	}
	defer t.studio.giveBack(ctx, encoder)
	if err := encoder.Begin(ctx, t.width, t.height, t.width*t.height*bitsPerPixel, framesPerSecond); err != nil {
		return err
	}
	var last time.Time
	var number, sinceKeyframe int
	keyframes := rate.NewLimiter(keyframesPerSecond, keyframeBurst)
	keyframeDue := func() bool { return t.keyframeDue && keyframes.Tokens() >= 1 }
	for t.until(ctx, func() bool { return t.picture != nil }) {
		var jpeg []byte
		drawn := time.Now()
		keyframe := last.IsZero() || t.config.Record != nil && sinceKeyframe >= framesPerKeyframe
		t.change(func() {
			if t.filmed != number {
				jpeg, drawn, number = t.picture, t.drawn, t.filmed
			}
			if keyframe = keyframe || keyframeDue(); keyframe {
				t.keyframeDue, sinceKeyframe = false, 0
				keyframes.Allow()
			}
		})
		share := min(time.Since(last), 2*frameTime)
		last = time.Now()
		// A frame belongs where the page was drawn, however late it is encoded. The bounds are for a clock that is set.
		t.at = max(t.at+time.Millisecond, min(drawn.Sub(t.started), last.Sub(t.started)))
		if err := t.emit(ctx, encoder, jpeg, share, keyframe); err != nil {
			return err
		}
		sinceKeyframe++
		t.change(func() { t.encoded = number })
		idle := repeat
		if jpeg != nil {
			idle = firstRepeat
		}
		t.within(ctx, idle, func() bool { return t.filmed != number || keyframeDue() })
	}
	return nil
}

func (t *take) emit(ctx context.Context, encoder browser.Encoder, jpeg []byte, share time.Duration, keyframe bool) error {
	ctx, cancel := context.WithTimeout(ctx, encodeLimit)
	defer cancel()
	data, err := encoder.Encode(ctx, jpeg, t.at, share, keyframe)
	if len(data) == 0 {
		return err
	}
	for _, packet := range t.packetizer.Packetize(data, 0) {
		packet.Timestamp = uint32(t.started.Add(t.at).Sub(t.opened).Microseconds() * rtc.ClockRate / 1e6)
		_ = t.track.WriteRTP(packet) // The uplink sees a broken connection, and dials again.
	}
	t.recorder.add(recording.Frame{At: t.at, Data: data})
	return nil
}
