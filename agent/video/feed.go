package video

import (
	"context"
	"io"
	"log/slog"
	"sync"
	"time"

	"github.com/pion/rtp"
	"github.com/pion/rtp/codecs"
	"github.com/pion/webrtc/v4"

	"testhand/shared/protocol"
	"testhand/shared/rtc"
)

// FeedConfig says where one run's video goes.
type FeedConfig struct {
	Run string
	// Send, if set, reaches the server. A message that it cannot deliver is lost.
	Send func(message protocol.Live, payload []byte) error
	// Record, if set, gets the run as a recording.Stream, in pieces of a second or two that it may keep.
	Record io.Writer
	// Serial says that it shows one browser after another, so that none has the final picture.
	Serial bool
	Log    *slog.Logger
}

// Feed is one run's video. It does nothing while nobody watches or records.
type Feed struct {
	config FeedConfig
	studio *Studio
	track  *webrtc.TrackLocalStaticRTP
	// The packets' numbers and times go on from one browser to the next, or a viewer would drop them as old.
	packetizer rtp.Packetizer
	opened     time.Time
	stop       context.CancelFunc
	work       sync.WaitGroup

	// state guards the rest.
	state
	demand protocol.Demand
	// connection counts the robot's connections to the server.
	connection int
	answer     protocol.Description
	control    *protocol.ControlState
	// controlDue and pictureDue say that the server lacks the latest, and invited that it is ready for a picture.
	controlDue, pictureDue, invited bool
	// picture is the latest, if the page is being filmed. filmed is its number, and encoded that of the last one encoded.
	picture         []byte
	drawn           time.Time
	filmed, encoded int
	keyframeDue     bool
	// lastPage outlasts its browser.
	lastPage []byte
}

// NewFeed returns a feed, which must be closed.
func (s *Studio) NewFeed(config FeedConfig) *Feed {
	ctx, stop := context.WithCancel(context.Background())
	f := &Feed{config: config, studio: s, track: rtc.NewTrack(), opened: time.Now(), stop: stop}
	f.packetizer = rtp.NewPacketizer(packetBytes, 0, 0, &codecs.VP8Payloader{}, rtp.NewRandomSequencer(), rtc.ClockRate)
	if config.Send != nil {
		f.work.Go(func() { f.tell(ctx) })
		f.work.Go(func() { f.while(ctx, "sending video", func() bool { return f.demand.Video }, f.uplink) })
	}
	return f
}

// Close stops sending.
func (f *Feed) Close() {
	f.stop()
	f.work.Wait()
}

// Announce asks the server who watches. Call it before the run starts, and after each new connection.
func (f *Feed) Announce() {
	ready := protocol.Live{Ready: true}
	f.change(func() {
		f.connection++
		ready.Control = f.control
	})
	f.send(ready, nil)
}

// Receive takes a message from the server. It never blocks.
func (f *Feed) Receive(message protocol.Live) {
	f.change(func() {
		switch {
		case message.Demand != nil:
			f.demand, f.invited, f.pictureDue, f.controlDue = *message.Demand, true, true, f.control != nil
		case message.Answer != nil:
			f.answer = *message.Answer
		case message.Next:
			f.invited = true
		}
	})
}

// SetControl tells the viewers how the run can be steered. It never blocks.
func (f *Feed) SetControl(control protocol.ControlState) {
	f.change(func() { f.control, f.controlDue = &control, true })
}

func (f *Feed) send(message protocol.Live, payload []byte) {
	message.Run = f.config.Run
	_ = f.config.Send(message, payload) // The next connection starts anew, with Announce.
}

// tell sends the server the latest of what it lacks, so that a slow link holds up nothing else.
func (f *Feed) tell(ctx context.Context) {
	pictureReady := func() bool { return f.demand.Pictures && f.invited && f.pictureDue && f.picture != nil }
	for f.until(ctx, func() bool { return f.controlDue || pictureReady() }) {
		var message protocol.Live
		var payload []byte
		f.change(func() {
			if f.controlDue {
				message.Control, f.controlDue = f.control, false
			}
			if pictureReady() {
				message.Picture, payload, f.invited, f.pictureDue = true, f.picture, false, false
			}
		})
		f.send(message, payload)
	}
}
