// Package task holds the work that an agent does in the background, as it crosses between server and robot.
package task

import "testhand/shared/testcase"

// Limits of what an author is given.
const (
	MaxPromptBytes = 8000
	MaxMessages    = 40
	MaxReferences  = 3
	MaxGoals       = 12
	MaxSummary     = 4000
)

// Info is the test information: what the case is called, and where and as whom it runs. A person may edit all of it.
type Info struct {
	Name        string `json:"name" maxLength:"200"`
	Description string `json:"description,omitempty" maxLength:"4000"`
	Environment string `json:"environment,omitempty" maxLength:"100"`
	// URL is where the case starts. Without one it starts at baseUrl.
	URL string `json:"url,omitempty" maxLength:"2000"`
	// Credential is the only one that the case may name.
	Credential string `json:"credential,omitempty" maxLength:"100"`
}

// Outline is the plan of a case.
type Outline struct {
	Notes      []string     `json:"notes,omitempty" maxItems:"20" doc:"Implementation notes."`
	Goals      []Goal       `json:"tasks" maxItems:"12"`
	Components []Suggestion `json:"components,omitempty" maxItems:"20"`
}

// Goal is one task of an Outline, which comes to a few steps.
type Goal struct {
	Title string `json:"title" maxLength:"300"`
	// Validation is what must be true at its end.
	Validation string `json:"validation" maxLength:"2000"`
}

// Suggestion is a component that the case could call.
type Suggestion struct {
	// Component is its title.
	Component string `json:"component" maxLength:"500"`
	Reason    string `json:"reason" maxLength:"1000"`
	// Preferred ones are called where they fit. The others are secondary.
	Preferred bool `json:"preferred,omitempty"`
}

// Message is one turn of the conversation that refines an Outline.
type Message struct {
	From Speaker `json:"from" enum:"person,agent"`
	Text string  `json:"text" maxLength:"8000"`
}

// Speaker is who wrote a Message.
type Speaker string

// The speakers.
const (
	FromPerson Speaker = "person"
	FromAgent  Speaker = "agent"
)

// Project is what an author is told of the project. All of it is optional, and none of it is secret.
type Project struct {
	// Summary describes the app. It is that of the last Plan or Result.
	Summary string `json:"summary,omitempty"`
	// Related are cases like the one that is wanted, the nearest first.
	Related      []testcase.Case `json:"related,omitempty"`
	Components   []testcase.Case `json:"components,omitempty"`
	Credentials  []string        `json:"credentials,omitempty"`
	Parameters   []string        `json:"parameters,omitempty"`
	Environments []Environment   `json:"environments,omitempty"`
	References   []Reference     `json:"references,omitempty"`
}

// Environment is one that Info may choose.
type Environment struct {
	Name       string `json:"name"`
	URL        string `json:"url,omitempty"`
	Credential string `json:"credential,omitempty"`
}

// Reference is a case whose run shows what the app looks like.
type Reference struct {
	Title string `json:"title"`
	// Screenshots are JPEG pictures, in the order of the steps. Up to three of them are used.
	Screenshots [][]byte `json:"screenshots"`
}

// PlanRequest is all that one planning turn goes by.
type PlanRequest struct {
	Prompt string `json:"prompt"`
	// Conversation is what was said after the prompt. It is empty in the first turn, and else ends with a person's message.
	Conversation []Message `json:"conversation,omitempty"`
	// Info and Outline are as they stand, with a person's edits.
	Info    Info    `json:"info,omitzero"`
	Outline Outline `json:"outline,omitzero"`
	Project Project `json:"project,omitzero"`
}

// Plan is what a planning turn comes to.
type Plan struct {
	Info    Info    `json:"info"`
	Outline Outline `json:"outline"`
	// Reply is the agent's Message.
	Reply string `json:"reply"`
	// Summary replaces the Project's.
	Summary string `json:"summary,omitempty"`
}
