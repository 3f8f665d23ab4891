package task

import (
	"encoding/json"
	"strings"

	"testhand/shared/recipe"
	"testhand/shared/testcase"
)

// A task's work is done in stretches. Each is one hidden run: the robot gets a Work, sends Reports, and finishes
// with a Conclusion. Between stretches a task holds no robot.

// Limits of what a task keeps.
const (
	// MaxStateBytes bounds a checkpoint, a task's progress and a stretch's result, each as JSON.
	MaxStateBytes  = 4 << 20
	MaxQuestions   = 200
	MaxFindings    = 500
	MaxCases       = 1000
	MaxSourceBytes = 256 << 10
)

// Stage is a sort of stretch, such as planning or building. It says what a Work's Input holds.
type Stage string

// The stages.
const (
	Planning  Stage = "plan"   // from a PlanRequest to a Plan
	Building  Stage = "build"  // from a BuildRequest to a Result
	Recording Stage = "record" // from a RecordRequest to steps
)

// Work is one stretch, as a robot gets it.
type Work struct {
	Stage Stage           `json:"stage"`
	Input json.RawMessage `json:"input"`
	// Checkpoint is the last one that was reported, if the stretch goes on from an earlier one.
	Checkpoint json.RawMessage `json:"checkpoint,omitempty"`
	// Credentials are the only ones that it may use.
	Credentials []string `json:"credentials,omitempty"`
	Orders
}

// Orders are what people have said to a task. Each replaces the last, and a server repeats it.
type Orders struct {
	// Halt asks the stretch to end at its next checkpoint.
	Halt bool `json:"halt,omitempty"`
	// Questions are all that the task has asked, in order.
	Questions []Inquiry `json:"questions,omitempty"`
}

// Report is news from a stretch. One field is set, and none holds a secret. A payload is its screenshot.
type Report struct {
	Activity *Note `json:"activity,omitempty"`
	Question *Note `json:"question,omitempty"`
	// Finding is a possible bug in the app.
	Finding *Note     `json:"finding,omitempty"`
	Case    *Proposal `json:"case,omitempty"`
	// Checkpoint is what a later stretch can go on from, and Progress what the task's page shows of the work so far.
	Checkpoint json.RawMessage `json:"checkpoint,omitempty"`
	Progress   json.RawMessage `json:"progress,omitempty"`
	// Source goes with a note, as the screenshot does: it is the page's structure and text.
	Source string `json:"source,omitempty"`
}

// Note is something that an agent says, with the page that it was on. The server sets At, Screenshot and Source.
type Note struct {
	// Key, if set, tells a question or a finding from the task's others. One with a known Key is dropped.
	Key  string `json:"key,omitempty"`
	Text string `json:"text"`
	// Details are further lines, such as the steps that show a bug.
	Details    []string `json:"details,omitempty"`
	URL        string   `json:"url,omitempty"`
	At         int64    `json:"at"`
	Screenshot string   `json:"screenshot,omitempty" doc:"A path under the project's."`
	Source     string   `json:"source,omitempty" doc:"A path under the project's: the page's structure and text, as plain text."`
}

// Repeats reports whether a note has the Key of another.
func (n Note) Repeats(other Note) bool { return n.Key != "" && n.Key == other.Key }

// Inquiry is a question that an agent has asked.
type Inquiry struct {
	Note
	Answer     *Answer `json:"answer,omitempty"`
	AnsweredBy string  `json:"answered_by,omitempty" doc:"A name."`
}

// Proposal is a case that an agent hands in.
type Proposal struct {
	Case    testcase.Case   `json:"case"`
	Recipes []recipe.Recipe `json:"recipes,omitempty"`
}

// Conclusion is how a stretch ended by itself. One that broke or was stopped has none.
type Conclusion struct {
	// Waiting says that it cannot go on until a question is answered. Otherwise its stage is done, with a Result.
	Waiting bool            `json:"waiting,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
}

// Sentence words an error's text as the reason why a task has stopped.
func Sentence(text string) string {
	letters := []rune(strings.TrimRight(text, ". ") + ".")
	return strings.ToUpper(string(letters[0])) + string(letters[1:])
}
