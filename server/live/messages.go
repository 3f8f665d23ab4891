package live

import "testhand/shared/protocol"

// FromViewer is a text message on a viewer's WebSocket. One field is set.
// A data channel carries bare commands.
type FromViewer struct {
	// Offer asks for WebRTC, in place of any earlier offer.
	Offer *protocol.Description `json:"offer,omitempty"`
	// Pictures turns them on or off. They start on.
	Pictures *bool `json:"pictures,omitempty"`
	// Next says that the last picture has been shown.
	Next    bool              `json:"next,omitempty"`
	Command *protocol.Command `json:"command,omitempty"`
}

// ToViewer is a text message on a viewer's WebSocket. A binary one is a JPEG.
type ToViewer struct {
	// Welcome is in the first message.
	Welcome *Welcome `json:"welcome,omitempty"`
	// State comes at every change, and every few seconds.
	State  *State                `json:"state,omitempty"`
	Answer *protocol.Description `json:"answer,omitempty"`
	// Refusal says why a command was not passed on.
	Refusal string `json:"refusal,omitempty"`
}

// Welcome has what a viewer needs to make an offer.
type Welcome struct {
	ICEServers []protocol.ICEServer `json:"ice_servers,omitempty"`
}

// State is how a run stands for one viewer.
type State struct {
	Started bool `json:"started"`
	// Ended is the last word: the server closes the socket.
	Ended   bool `json:"ended"`
	Viewers int  `json:"viewers"`
	// Controller names the person who has the seat, and InControl says that this viewer holds it.
	Controller string                 `json:"controller"`
	InControl  bool                   `json:"in_control"`
	MayControl bool                   `json:"may_control"`
	Control    *protocol.ControlState `json:"control,omitempty"`
}
