package live

import (
	"context"
	"encoding/json"
	"errors"
	"sync"

	"github.com/pion/webrtc/v4"

	"testhand/shared/protocol"
	"testhand/shared/rtc"
)

var errBadOffer = errors.New("the offer of WebRTC could not be answered")

// offered answers a viewer's offer in the background. Video is in demand for as long as that connection lasts.
func (v *viewer) offered(ctx context.Context, offer protocol.Description) {
	if !v.deeds.Allow() {
		v.refuse(errTooFast)
		return
	}
	count := func(change int) {
		v.room.locked(func() {
			if v.peers += change; !v.gone {
				v.room.update()
			}
		})
	}
	count(+1)
	v.hangUp()
	ctx, v.hangUp = context.WithCancel(ctx)
	v.work.Go(func() {
		defer count(-1)
		if v.downlink(ctx, offer) != nil && ctx.Err() == nil {
			v.refuse(errBadOffer)
		}
	})
}

// downlink sends the room's video to the viewer, and hears its commands, until the connection ends.
func (v *viewer) downlink(ctx context.Context, offer protocol.Description) error {
	m := v.room
	peer, ended, err := m.port.newPeer(ctx, m.stream.askForKeyframe)
	if err != nil {
		return err
	}
	var feedback sync.WaitGroup
	defer feedback.Wait()
	defer peer.Close()
	sender, err := peer.AddTrack(m.stream.track)
	if err != nil {
		return err
	}
	feedback.Go(func() { rtc.HearFeedback(sender, m.stream.askForKeyframe) })
	peer.OnDataChannel(func(channel *webrtc.DataChannel) {
		channel.OnMessage(func(message webrtc.DataChannelMessage) { v.hear(ended, message.Data) })
	})
	answer, err := answer(ended, peer, offer.SDP)
	if err != nil {
		return err
	}
	m.locked(func() { v.next.Answer = &protocol.Description{Number: offer.Number, SDP: m.port.forViewer(answer)} })
	v.wake()
	<-ended.Done()
	return nil
}

func (v *viewer) hear(ctx context.Context, data []byte) {
	var command protocol.Command
	switch {
	case v.messages.Wait(ctx) != nil:
	case len(data) > protocol.MaxCommandBytes || json.Unmarshal(data, &command) != nil:
		v.refuse(errUnreadable)
	default:
		v.refuse(v.obey(ctx, command))
	}
}
