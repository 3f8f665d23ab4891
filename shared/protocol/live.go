package protocol

// Live is a message about a run's live video, in either direction. It is neither stored nor resent.
//
// A robot sends Ready for each of its runs, before Start and again after each new Hello, and gets the Demand.
// It gets it again whenever it changes, and answers each with its Control, so that a server need keep nothing
// of a run that nobody watches. While video is in demand, the robot sends an Offer and dials the addresses in
// the answer. While pictures are, it sends one, and the next one only after Next or a new Demand.
type Live struct {
	Run string `json:"run"`

	// These come from the robot. Picture says that the payload is the page as a masked JPEG,
	// and Final that the run left it so. A final picture needs no Next.
	Ready   bool          `json:"ready,omitempty"`
	Offer   *Description  `json:"offer,omitempty"`
	Picture bool          `json:"picture,omitempty"`
	Final   bool          `json:"final,omitempty"`
	Control *ControlState `json:"control,omitempty"`

	// These come from the server.
	Demand *Demand      `json:"demand,omitempty"`
	Answer *Description `json:"answer,omitempty"`
	Next   bool         `json:"next,omitempty"`
}

// Demand is what a run's viewers need between them. With the zero value, nobody watches.
type Demand struct {
	Video      bool        `json:"video,omitempty"`
	Pictures   bool        `json:"pictures,omitempty"`
	ICEServers []ICEServer `json:"ice_servers,omitempty"`
}

// Description is a WebRTC offer or answer. An answer has its offer's Number.
type Description struct {
	Number int    `json:"number"`
	SDP    string `json:"sdp"`
}

// ICEServer is a STUN or TURN server, as a browser's RTCIceServer.
type ICEServer struct {
	URLs       []string `json:"urls"`
	Username   string   `json:"username,omitempty"`
	Credential string   `json:"credential,omitempty"`
}
