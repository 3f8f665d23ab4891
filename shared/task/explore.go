package task

import (
	"testhand/shared/exploration"
	"testhand/shared/testcase"
)

// Exploring is the stage that goes from an ExploreRequest to an exploration.Ending. Its checkpoint is an
// exploration.Checkpoint, and its progress the exploration.Activity that is under way.
const Exploring Stage = "explore"

// ExploreRequest is the input of Exploring.
type ExploreRequest struct {
	// Assignment has its attachments' names only. Their data is in the job's attachments, under these Digests.
	Assignment exploration.Assignment `json:"assignment"`
	Digests    []string               `json:"digests,omitempty"`
	// Existing are the project's cases, with only their wording.
	Existing []testcase.Case `json:"existing,omitempty"`
}
