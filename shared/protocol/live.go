package protocol

// Live is a message about a run's live video, in either direction. It is neither stored nor resent.
type Live struct {
	Run string `json:"run"`
}
