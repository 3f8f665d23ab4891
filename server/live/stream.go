package live

import (
	"context"
	"sync"
	"time"

	"github.com/pion/rtcp"
	"github.com/pion/rtp"
	"github.com/pion/rtp/codecs"
	"github.com/pion/webrtc/v4"

	"testhand/shared/rtc"
)

// stream is one run's video as its viewers get it: unbroken, however often the robot connects.
// Writing to a viewer never waits, so one that is slow loses packets and holds up nobody.
type stream struct {
	track *webrtc.TrackLocalStaticRTP

	mu     sync.Mutex
	source *source
	// newest is the packet that is furthest along, and newestAt when it went out.
	newest   rtp.Header
	newestAt time.Time
}

// source is one connection's track. The offsets make its numbers go on from those of the one before.
type source struct {
	peer           *webrtc.PeerConnection
	ssrc           webrtc.SSRC
	sequenceOffset uint16
	timeOffset     uint32
}

func newStream() *stream { return &stream{track: rtc.NewTrack(), newestAt: time.Now()} }

// receive answers a robot's offer, and forwards its video until ctx or the connection ends.
func (s *stream) receive(ctx context.Context, port *port, offer string, reply func(sdp string)) error {
	peer, ended, err := port.newPeer(ctx, func() {})
	if err != nil {
		return err
	}
	defer peer.Close()
	peer.OnTrack(func(track *webrtc.TrackRemote, _ *webrtc.RTPReceiver) {
		from := &source{peer: peer, ssrc: track.SSRC()}
		for first := true; ; first = false {
			packet, _, err := track.ReadRTP()
			if err != nil {
				return
			}
			s.forward(from, packet, first)
			if first && !startsKeyframe(packet) {
				s.askForKeyframe()
			}
		}
	})
	sdp, err := answer(ended, peer, offer)
	if err != nil {
		return err
	}
	reply(port.forRobot(sdp))
	<-ended.Done()
	return nil
}

func startsKeyframe(packet *rtp.Packet) bool {
	var vp8 codecs.VP8Packet
	frame, err := vp8.Unmarshal(packet.Payload)
	return err == nil && vp8.S == 1 && len(frame) > 0 && frame[0]&1 == 0
}

func (s *stream) forward(from *source, packet *rtp.Packet, first bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if first {
		s.source = from
		from.sequenceOffset = s.newest.SequenceNumber + 1 - packet.SequenceNumber
		from.timeOffset = s.newest.Timestamp + 1 + uint32(time.Since(s.newestAt).Milliseconds()*rtc.ClockRate/1000) - packet.Timestamp
	}
	if s.source != from {
		return
	}
	// Each viewer has its own numbers for header extensions, so the robot's go.
	packet.Header = rtp.Header{
		Version: packet.Version, Marker: packet.Marker,
		SequenceNumber: packet.SequenceNumber + from.sequenceOffset, Timestamp: packet.Timestamp + from.timeOffset,
	}
	if int16(packet.SequenceNumber-s.newest.SequenceNumber) > 0 {
		s.newest, s.newestAt = packet.Header, time.Now()
	}
	_ = s.track.WriteRTP(packet) // An error is one viewer's loss.
}

// askForKeyframe may be called at any rate: the robot sends no more than a few each second.
func (s *stream) askForKeyframe() {
	s.mu.Lock()
	from := s.source
	s.mu.Unlock()
	if from != nil {
		_ = from.peer.WriteRTCP([]rtcp.Packet{&rtcp.PictureLossIndication{MediaSSRC: uint32(from.ssrc)}}) // The next source starts with one.
	}
}
