package live

import (
	"context"
	"slices"

	"testhand/shared/protocol"
)

// maxPictureBytes is several times what the busiest page comes to.
const maxPictureBytes = 8 << 20

// room is a run and its viewers. Its methods need the relay's mutex.
type room struct {
	*Relay
	run, robot string
	viewers    []*viewer
	seat       seat
	control    *protocol.ControlState

	video, pictures bool
	// picture is the latest, while pictures are in demand. final says that none will follow.
	picture []byte
	final   bool
	stream  *stream
	// hangUp ends the robot's present connection for video.
	hangUp context.CancelFunc
}

func (r *Relay) newRoom(run string) *room {
	return &room{Relay: r, run: run, stream: newStream(), hangUp: func() {}}
}

func (r *Relay) enter(run string, v *viewer) {
	if r.rooms[run] == nil {
		r.rooms[run] = r.newRoom(run)
	}
	v.room = r.rooms[run]
	v.room.viewers = append(v.room.viewers, v)
	v.room.update()
}

func (m *room) leave(v *viewer) {
	m.viewers = slices.DeleteFunc(m.viewers, func(other *viewer) bool { return other == v })
	if m.seat.holder == v {
		m.reserveSeat()
	}
	m.update()
}

// update tells the robot and the viewers what has changed, and forgets a room that nobody needs.
func (m *room) update() {
	video := slices.ContainsFunc(m.viewers, func(v *viewer) bool { return v.peers > 0 })
	pictures := slices.ContainsFunc(m.viewers, func(v *viewer) bool { return v.pictures })
	if video != m.video || pictures != m.pictures {
		m.video, m.pictures = video, pictures
		m.sendDemand()
	}
	if !video {
		m.hangUp()
	}
	if !pictures && !m.final {
		m.picture = nil
	}
	for _, v := range m.viewers {
		v.stateDue = true
		v.wake()
	}
	if len(m.viewers) == 0 && m.seat.person == nil {
		delete(m.rooms, m.run)
	}
}

func (m *room) send(message protocol.ToRobot) {
	if m.robot != "" {
		m.config.Send(m.robot, message)
	}
}

func (m *room) tell(message protocol.Live) {
	message.Run = m.run
	m.send(protocol.ToRobot{Live: &message})
}

func (m *room) sendDemand() {
	demand := protocol.Demand{Video: m.video, Pictures: m.pictures}
	if m.video {
		demand.ICEServers = m.config.ICEServers
	}
	m.tell(protocol.Live{Demand: &demand})
}

// greet brings a robot that is new, or back, up to date.
func (m *room) greet() {
	m.sendDemand()
	switch robotHasOne := m.control != nil && m.control.Controller != ""; {
	case m.seat.holder != nil:
		m.command(m.seat.person, protocol.Command{Do: protocol.DoTake})
	case robotHasOne:
		m.command(&Person{Name: m.control.Controller}, protocol.Command{Do: protocol.DoDrop})
	}
}

// show hands a picture to each viewer, in place of any that it has not taken yet.
func (m *room) show(picture []byte, final bool) {
	if (m.pictures || final) && !m.final && len(picture) <= maxPictureBytes {
		m.picture, m.final = picture, final
		for _, v := range m.viewers {
			v.pictureDue = true
			v.wake()
		}
	}
	m.tell(protocol.Live{Next: true})
}

// dialled answers a robot's offer of video, in place of any earlier one.
func (m *room) dialled(offer protocol.Description) {
	if !m.video {
		return
	}
	m.hangUp()
	ctx, hangUp := context.WithCancel(m.ctx)
	m.hangUp = hangUp
	m.work.Go(func() {
		defer hangUp()
		err := m.stream.receive(ctx, m.port, offer.SDP, func(sdp string) {
			m.locked(func() { m.tell(protocol.Live{Answer: &protocol.Description{Number: offer.Number, SDP: sdp}}) })
		})
		if err != nil && ctx.Err() == nil {
			m.config.Log.Warn("could not take a robot's video", "run", m.run, "error", err)
		}
	})
}
