package protocol

// Command is what a person asks of a run under way.
type Command struct {
	Run string `json:"run"`
}

// Pause says why a run stands still.
type Pause struct {
	// Need says what the run asks of a person. It is empty if a person paused it.
	Need string `json:"need,omitempty"`
	// Until is when the run stops waiting, in milliseconds since 1970.
	Until int64 `json:"until,omitempty"`
}
