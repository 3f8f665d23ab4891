// Package rtc is what the robot's and the server's ends of WebRTC have in common.
package rtc

import (
	"errors"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/interceptor"
	"github.com/pion/interceptor/pkg/nack"
	"github.com/pion/logging"
	"github.com/pion/rtcp"
	"github.com/pion/webrtc/v4"
)

// ClockRate is how many ticks of an RTP timestamp make a second.
const ClockRate = 90_000

const (
	nackInterval = 20 * time.Millisecond
	// reorderedPackets is more than a keyframe has, so that a packet which is sent again is not taken for a replay.
	reorderedPackets = 1024
)

var vp8 = webrtc.RTPCodecCapability{MimeType: webrtc.MimeTypeVP8, ClockRate: ClockRate}

// Quiet drops pion's logs. What they tell of is a peer's network, and ends in a state that we act on.
func Quiet() logging.LoggerFactory { return &logging.DefaultLoggerFactory{} }

// NewAPI makes connections that carry VP8, send lost packets again, and use no mDNS.
func NewAPI(settings webrtc.SettingEngine) (*webrtc.API, error) {
	settings.LoggerFactory = Quiet()
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6, webrtc.NetworkTypeTCP4, webrtc.NetworkTypeTCP6})
	settings.SetSRTPReplayProtectionWindow(reorderedPackets)
	settings.SetICETimeouts(4*time.Second, 6*time.Second, time.Second)
	media, interceptors := &webrtc.MediaEngine{}, &interceptor.Registry{}
	interceptors.Add(noDelay{})
	err := errors.Join(
		media.RegisterCodec(webrtc.RTPCodecParameters{RTPCodecCapability: vp8, PayloadType: 96}, webrtc.RTPCodecTypeVideo),
		media.RegisterHeaderExtension(webrtc.RTPHeaderExtensionCapability{URI: playoutDelayURI}, webrtc.RTPCodecTypeVideo),
		webrtc.ConfigureNackWithOptions(media, interceptors,
			[]nack.GeneratorOption{nack.GeneratorInterval(nackInterval), nack.GeneratorMaxNacksPerPacket(10), nack.WithGeneratorLoggerFactory(Quiet())},
			nack.WithResponderLoggerFactory(Quiet())),
	)
	return webrtc.NewAPI(webrtc.WithSettingEngine(settings), webrtc.WithMediaEngine(media), webrtc.WithInterceptorRegistry(interceptors)), err
}

// NewTrack returns a track that any number of connections can send.
func NewTrack() *webrtc.TrackLocalStaticRTP {
	track, _ := webrtc.NewTrackLocalStaticRTP(vp8, "page", "run") // It never fails.
	return track
}

// HearFeedback calls keyframe whenever the receiver has lost the picture, until the connection closes.
// Lost packets are sent again only while it runs.
func HearFeedback(sender *webrtc.RTPSender, keyframe func()) {
	buffer := make([]byte, 1500)
	for {
		n, _, err := sender.Read(buffer)
		if err != nil {
			return
		}
		packets, _ := rtcp.Unmarshal(buffer[:n]) // What cannot be read asks for nothing.
		for _, packet := range packets {
			if _, lost := packet.(*rtcp.PictureLossIndication); lost {
				keyframe()
			}
		}
	}
}
