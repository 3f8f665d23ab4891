package video

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/pion/webrtc/v4"

	"testhand/shared/protocol"
	"testhand/shared/rtc"
)

const answerLimit = 10 * time.Second

var errNoVideoPath = errors.New("the server's video port cannot be reached, so viewers get pictures")

// uplink dials the server and keeps the track flowing to it, for as long as that connection lasts.
func (f *Feed) uplink(ctx context.Context) error {
	var connection int
	var settings webrtc.Configuration
	f.change(func() {
		connection = f.connection
		for _, server := range f.demand.ICEServers {
			settings.ICEServers = append(settings.ICEServers, webrtc.ICEServer{URLs: server.URLs, Username: server.Username, Credential: server.Credential})
		}
	})
	api, err := rtc.NewAPI(webrtc.SettingEngine{})
	if err != nil {
		return err
	}
	peer, err := api.NewPeerConnection(settings)
	if err != nil {
		return err
	}
	var feedback sync.WaitGroup
	defer feedback.Wait()
	defer peer.Close()
	video, err := peer.AddTransceiverFromTrack(f.track, webrtc.RTPTransceiverInit{Direction: webrtc.RTPTransceiverDirectionSendonly})
	if err != nil {
		return err
	}
	feedback.Go(func() { rtc.HearFeedback(video.Sender(), func() { f.change(func() { f.keyframeDue = true }) }) })
	var connected, ended bool
	peer.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		f.change(func() {
			switch state {
			case webrtc.PeerConnectionStateConnected:
				connected, f.keyframeDue = true, true
			case webrtc.PeerConnectionStateFailed, webrtc.PeerConnectionStateClosed:
				ended = true
			}
		})
	})
	// The server of a new connection may know nothing of this one.
	outdated := func() bool { return f.connection != connection }
	if err := f.negotiate(ctx, peer, outdated); err != nil {
		return err
	}
	f.until(ctx, func() bool { return ended || outdated() })
	if failed, _ := f.check(func() bool { return ended && !connected }); failed {
		return errNoVideoPath
	}
	return nil
}

func (f *Feed) negotiate(ctx context.Context, peer *webrtc.PeerConnection, outdated func() bool) error {
	own, err := peer.CreateOffer(nil)
	if err != nil {
		return err
	}
	if err := peer.SetLocalDescription(own); err != nil {
		return err
	}
	// The offer was made before any address was gathered: nobody can dial a robot.
	offer := protocol.Description{Number: 1 + rand.IntN(1<<30), SDP: own.SDP}
	f.send(protocol.Live{Offer: &offer}, nil)
	var answer protocol.Description
	f.within(ctx, answerLimit, func() bool {
		answer = f.answer
		return answer.Number == offer.Number || outdated()
	})
	if answer.Number != offer.Number {
		return errors.New("the server did not answer the offer of video")
	}
	return peer.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: answer.SDP})
}
