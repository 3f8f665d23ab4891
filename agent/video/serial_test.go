package video_test

import (
	"log/slog"
	"net"
	"os"
	"testing"
	"time"

	"github.com/pion/rtp"
	"github.com/pion/webrtc/v4"

	"testhand/agent/browser"
	"testhand/agent/video"
	"testhand/shared/protocol"
	"testhand/shared/rtc"
	"testhand/shared/run"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// receiver stands in for the server. It returns its answer to an offer, and the packets that then come.
func receiver(t *testing.T, offer protocol.Description) (protocol.Description, <-chan rtp.Header) {
	var settings webrtc.SettingEngine
	settings.SetIPFilter(net.IP.IsLoopback)
	peer, packets := must(must(rtc.NewAPI(settings)).NewPeerConnection(webrtc.Configuration{})), make(chan rtp.Header, 10_000)
	t.Cleanup(func() { peer.Close() })
	peer.OnTrack(func(track *webrtc.TrackRemote, _ *webrtc.RTPReceiver) {
		for packet, _, err := track.ReadRTP(); err == nil; packet, _, err = track.ReadRTP() {
			packets <- packet.Header
		}
	})
	gathered := webrtc.GatheringCompletePromise(peer)
	must(0, peer.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: offer.SDP}))
	must(0, peer.SetLocalDescription(must(peer.CreateAnswer(nil))))
	<-gathered
	return protocol.Description{Number: offer.Number, SDP: peer.LocalDescription().SDP}, packets
}

func TestTheVideoGoesOnFromOneBrowserToTheNext(t *testing.T) {
	config := browser.Config{Path: must(browser.Find(os.Getenv("TESTHAND_BROWSER")))}
	b, studio, offers := must(browser.Launch(t.Context(), config)), video.NewStudio(config), make(chan protocol.Description, 10)
	defer b.Close()
	defer studio.Close()
	feed := studio.NewFeed(video.FeedConfig{Serial: true, Log: slog.New(slog.DiscardHandler), Send: func(message protocol.Live, _ []byte) error {
		if message.Final {
			t.Error("a picture was called final, so the server shows no other")
		} else if message.Offer != nil {
			offers <- *message.Offer
		}
		return nil
	}})
	defer feed.Close()
	feed.Receive(protocol.Live{Demand: &protocol.Demand{Video: true}})
	answer, packets := receiver(t, <-offers)
	feed.Receive(protocol.Live{Answer: &answer})

	var last rtp.Header
	for turn := range 2 {
		stop := feed.Watch(must(b.NewSession(t.Context())), &run.Run{Started: time.Now()})
		for frames := 0; frames < 3 && !t.Failed(); {
			select {
			case next := <-packets:
				if turn > 0 && (next.SequenceNumber-last.SequenceNumber > 20 || next.Timestamp < last.Timestamp) {
					t.Errorf("packet %d at %d follows %d at %d", next.SequenceNumber, next.Timestamp, last.SequenceNumber, last.Timestamp)
				}
				if last = next; next.Marker {
					frames++
				}
			case <-time.After(time.Minute):
				t.Errorf("no frame came from browser %d", turn+1)
			}
		}
		stop()
	}
}
