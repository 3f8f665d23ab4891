package task

import (
	"time"

	"testhand/shared/recipe"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// BuildRequest is all that a build goes by.
type BuildRequest struct {
	Prompt       string    `json:"prompt"`
	Conversation []Message `json:"conversation,omitempty"`
	Info         Info      `json:"info"`
	Outline      Outline   `json:"outline"`
	// Project needs only its Summary and Components.
	Project Project `json:"project,omitzero"`
	// Checkpoint and Answer let a build go on where an earlier one stopped.
	Checkpoint Checkpoint `json:"checkpoint,omitzero"`
	Answer     *Answer    `json:"answer,omitempty"`
}

// Checkpoint is how far a build has come. It holds no secret.
type Checkpoint struct {
	Steps []Step `json:"steps,omitempty"`
	// Goal counts the Outline's tasks that are done.
	Goal int `json:"task,omitempty"`
	// Notes are what the agent keeps in mind: what it has seen, and what did not work.
	Notes []string `json:"notes,omitempty"`
	// Asked are the questions that people have answered in words, and Answers what they said.
	Asked   []string `json:"asked,omitempty"`
	Answers []string `json:"answers,omitempty"`
	// Unmet are the lines of expected results that have not held since a person last answered.
	Unmet []string `json:"unmet,omitempty" hidden:"true"`
	// Contradicted is what the last step expected in vain, until that has been ruled on.
	Contradicted string `json:"contradicted,omitempty" hidden:"true"`
	// Recipes are for the steps that the interpreter cannot read.
	Recipes []recipe.Recipe `json:"recipes,omitempty"`
	// Question is the one that waits for an Answer.
	Question *Question `json:"question,omitempty"`
	Usage    run.Usage `json:"usage,omitzero"`
	// Spent is the part of Usage that counts against the build's budget.
	Spent run.Usage `json:"spent,omitzero" hidden:"true"`
}

// Step is a step of the case that is being built.
type Step struct {
	Action   string `json:"action,omitempty"`
	Expected string `json:"expected,omitempty"`
	// Goal is the index of its task in the Outline.
	Goal int `json:"task"`
	// Observations are the lines of Expected that were not shown able to fail, since they held before the step too.
	Observations []string `json:"observations,omitempty"`
	ByPerson     bool     `json:"by_person,omitempty"`
}

// Activity is one thing that the agent did. It holds no private reasoning.
type Activity struct {
	At   time.Time    `json:"at"`
	Kind ActivityKind `json:"kind" enum:"task,step,undo,replay,question,person,bug,proof"`
	Text string       `json:"text"`
	// Detail is a step's expected result, or why something was done.
	Detail string `json:"detail,omitempty"`
	URL    string `json:"url,omitempty"`
	// Picture is a masked JPEG of the page, if the activity changed it.
	Picture []byte `json:"-"`
}

// ActivityKind is a sort of Activity.
type ActivityKind string

// The kinds of activity.
const (
	BeganGoal ActivityKind = "task"
	AddedStep ActivityKind = "step"
	UndidStep ActivityKind = "undo"
	Replayed  ActivityKind = "replay"
	Asked     ActivityKind = "question"
	Helped    ActivityKind = "person"
	FoundBug  ActivityKind = "bug"
	Proved    ActivityKind = "proof"
)

// Question says what a build lacks.
type Question struct {
	Text string `json:"text"`
	// URL is the page that the agent was on.
	URL string `json:"url,omitempty"`
}

// Answer is a person's reply to a Question.
type Answer struct {
	Text string `json:"text,omitempty" maxLength:"8000"`
	// ByHand has the case played as far as it goes, for the person to go on by remote control.
	ByHand bool `json:"by_hand,omitempty"`
}

// Ending is how a build ended.
type Ending string

// The endings.
const (
	Built      Ending = "built"       // the case has passed from a fresh browser
	BugFound   Ending = "bug"         // the case ends at the step that the app contradicts, and has failed there twice
	NeedsInput Ending = "needs_input" // the Checkpoint has the Question
	GaveUp     Ending = "gave_up"     // there is no case
)

// Result is what a build comes to.
type Result struct {
	Ending Ending `json:"ending" enum:"built,bug,needs_input,gave_up"`
	// Reason says why, unless the case was built.
	Reason string `json:"reason,omitempty"`
	// Case is there if the Ending is Built or BugFound. It has no ID yet, and its steps are the Checkpoint's.
	Case *testcase.Case `json:"case,omitempty"`
	// Recipes let the case run with no model. RecipeSteps are the keys of all its steps, for recipe.Merge.
	Recipes     []recipe.Recipe `json:"recipes,omitempty"`
	RecipeSteps []recipe.Step   `json:"recipe_steps,omitempty"`
	Bug         *Bug            `json:"bug,omitempty"`
	Checkpoint  Checkpoint      `json:"checkpoint"`
	// Summary, if there is one, replaces the Project's.
	Summary string `json:"summary,omitempty"`
}

// Bug is where the app seems to contradict the prompt.
type Bug struct {
	// Step counts from 1.
	Step     int    `json:"step"`
	Summary  string `json:"summary"`
	Expected string `json:"expected"`
	Observed string `json:"observed"`
	URL      string `json:"url,omitempty"`
}

// RecordRequest has a case played for a person, who then adds steps by hand.
type RecordRequest struct {
	Case       testcase.Case   `json:"case"`
	Components []testcase.Case `json:"components,omitempty"`
	// After is how many of its steps are played first.
	After int `json:"after"`
}
