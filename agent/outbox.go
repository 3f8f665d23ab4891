package agent

import (
	"slices"

	"testhand/shared/protocol"
)

// maxUnsentBytes bounds the screenshots and video that one run keeps for a slow or absent server.
const maxUnsentBytes = 64 << 20

// outbox holds a run's events until the server has stored them.
type outbox struct {
	entries []entry
	// sent counts the entries that went out on this connection.
	sent   int
	number int64
	bytes  int
	// closed says that the last event has been added.
	closed bool
}

type entry struct {
	event   protocol.Event
	payload []byte
}

// add numbers an event and keeps it, if there is room. There is always room for the last.
func (o *outbox) add(event protocol.Event, payload []byte) bool {
	last := event.Finish != nil || event.Decline
	full := o.number >= protocol.MaxRunEvents || len(payload) > protocol.MaxPayloadBytes || o.bytes+len(payload) > maxUnsentBytes
	if o.closed || full && !last {
		return false
	}
	o.number++
	event.Number = o.number
	o.entries, o.bytes, o.closed = append(o.entries, entry{event, payload}), o.bytes+len(payload), last
	return true
}

func (o *outbox) next() (protocol.Event, []byte, bool) {
	if o.sent == len(o.entries) {
		return protocol.Event{}, nil, false
	}
	o.sent++
	return o.entries[o.sent-1].event, o.entries[o.sent-1].payload, true
}

// rewind has all that is kept sent again.
func (o *outbox) rewind() { o.sent = 0 }

// acknowledge lets go of the events up to a number.
func (o *outbox) acknowledge(number int64) {
	n := 0
	for ; n < len(o.entries) && o.entries[n].event.Number <= number; n++ {
		o.bytes -= len(o.entries[n].payload)
	}
	o.entries, o.sent = slices.Delete(o.entries, 0, n), max(o.sent-n, 0)
}

// delivered reports whether the server has it all.
func (o *outbox) delivered() bool { return o.closed && len(o.entries) == 0 }
