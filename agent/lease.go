package agent

import (
	"context"
	"time"

	"testhand/agent/runner"
	"testhand/shared/protocol"
)

// hold is a robot's right to one run, and what it still owes the server of it.
// The robot's mutex guards it, and the methods here that do not take that mutex need it held.
type hold struct {
	robot *Robot
	lease protocol.Lease
	// ctx ends when the run must give no more input.
	ctx    context.Context
	stop   context.CancelCauseFunc
	outbox outbox
	// startSent is when Start first went out, and started says that the server has stored it.
	startSent time.Time
	started   bool
	// until is when input must stop, which expiry sees to. granted is closed once input may begin.
	until   time.Time
	expiry  *time.Timer
	granted chan struct{}
}

// claimed reports whether the server may have the run as started.
func (h *hold) claimed() bool { return !h.startSent.IsZero() }

func (h *hold) add(event protocol.Event, payload []byte) bool {
	event.Lease = h.lease
	h.robot.wakeWriter()
	return h.outbox.add(event, payload)
}

// send queues an event, and reports whether there was room. It takes the mutex, and never waits for the network.
func (h *hold) send(event protocol.Event, payload []byte) (kept bool) {
	// It would be sent again after each hang-up, and the run's end would never be heard.
	if event.Finish == nil && !protocol.Fits(event) {
		return false
	}
	h.robot.locked(func() { kept = h.add(event, payload) })
	return kept
}

func (h *hold) acknowledged(number int64) {
	h.outbox.acknowledge(number)
	if h.outbox.delivered() {
		h.forget()
	} else if h.claimed() && !h.started {
		h.started = true
		h.renew(h.startSent)
	}
}

// renew counts a lease from when it was asked for, which is before the server began to count it.
// The last sixth is left for input that is on its way, and for clocks that run at different speeds.
func (h *hold) renew(asked time.Time) {
	if until := asked.Add(h.robot.lease - h.robot.lease/6); until.After(h.until) {
		h.until = until
	}
	switch left := time.Until(h.until); {
	case h.expiry != nil:
		h.expiry.Reset(left)
	// If the start's Ack came too late to be of use, the run waits for a heartbeat's answer.
	case h.started && left > 0:
		h.expiry = time.AfterFunc(left, func() { h.stop(runner.ErrLost) })
		close(h.granted)
	}
}

// forget stops the run, and tells the server no more of it.
func (h *hold) forget() {
	h.stop(runner.ErrLost)
	if h.expiry != nil {
		h.expiry.Stop()
	}
	h.outbox = outbox{closed: true}
	delete(h.robot.jobs, h.lease)
	h.robot.changed.raise()
}
