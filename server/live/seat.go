package live

import (
	"context"
	"errors"
	"fmt"
	"time"

	"testhand/shared/protocol"
)

// grace is how long the seat is kept for a controller whose connection broke.
const grace = 10 * time.Second

// seat is the place of the one person in control.
type seat struct {
	// person has the seat. With no holder, it is only being kept for them.
	person *Person
	holder *viewer
	// known says that the robot has heard of this turn, so that its word on the turn's end is about this one.
	known bool
}

var (
	errNoRight      = errors.New("only a tester of this project who may use the run's credentials can steer it")
	errNotUnderWay  = errors.New("the run is not under way")
	errNotInControl = errors.New("take control first")
	errTooFast      = errors.New("that was too many commands at once: try again")
	errUnrecorded   = errors.New("the server could not check and record that: try again")
)

// obey passes a viewer's command on to the robot, if the viewer may give it.
func (v *viewer) obey(ctx context.Context, command protocol.Command) (err error) {
	if err := command.Validate(); err != nil {
		return err
	}
	m := v.room
	if command.Do.Audited() {
		if !v.deeds.Allow() {
			return errTooFast
		}
		if v.look(ctx) != nil {
			return errUnrecorded
		}
		if m.locked(func() { err = m.allows(v, command.Do) }); err != nil {
			return err
		}
		if v.person.Audit(ctx, command.Do) != nil {
			return errUnrecorded
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := m.allows(v, command.Do); err != nil {
		return err
	}
	m.command(v.person, command)
	switch command.Do {
	case protocol.DoTake:
		m.seat = seat{person: v.person, holder: v, known: m.control != nil && m.control.Controller == v.person.Name && m.seat.holder != nil}
		m.update()
	case protocol.DoHandBack:
		m.freeSeat()
	}
	return nil
}

func (m *room) allows(v *viewer, do protocol.Verb) error {
	switch {
	case !v.standing.MayControl || do == protocol.DoDrop:
		return errNoRight
	case v.standing.Robot == "" || v.standing.Finished || v.gone:
		return errNotUnderWay
	case m.seat.person != nil && m.seat.person.ID != v.person.ID:
		return fmt.Errorf("%s is in control", m.seat.person.Name)
	case (do.IsInput() || do == protocol.DoHandBack) && m.seat.holder != v:
		return errNotInControl
	}
	return nil
}

func (m *room) command(by *Person, command protocol.Command) {
	command.Run, command.By = m.run, by.Name
	m.send(protocol.ToRobot{Command: &command})
}

func (m *room) freeSeat() {
	m.seat = seat{}
	m.update()
}

// reserveSeat has the robot let go of held keys at once, and keeps others out for a moment.
func (m *room) reserveSeat() {
	m.command(m.seat.person, protocol.Command{Do: protocol.DoDrop})
	kept := seat{person: m.seat.person}
	m.seat = kept
	time.AfterFunc(grace, func() {
		m.locked(func() {
			if m.seat == kept {
				m.freeSeat()
			}
		})
	})
}

func (m *room) heardControl(state *protocol.ControlState) {
	m.control = state
	switch {
	case m.seat.holder != nil && state.Controller == m.seat.person.Name:
		m.seat.known = true
	case m.seat.known && state.Controller == "":
		m.seat = seat{}
	}
	m.update()
}
