package exploration

import (
	"time"

	"testhand/shared/run"
	"testhand/shared/testcase"
)

// Checkpoint is all that an exploration has learned and has yet to do. It goes on from there, and holds no secret.
type Checkpoint struct {
	Pages []Page `json:"pages,omitempty"`
	// Leads are the links that are still to be followed, and Followed the addresses of those that were.
	Leads     []Lead     `json:"leads,omitempty"`
	Followed  []Lead     `json:"followed,omitempty"`
	Scenarios []Scenario `json:"scenarios,omitempty"`
	Findings  []Finding  `json:"findings,omitempty"`
	Questions []Question `json:"questions,omitempty"`
	// Entry is the component that gets into the signed-in area, once it is known to work.
	Entry *testcase.Case `json:"entry,omitempty"`
	// Rounds counts the times that a model was asked for workflows, and Exhausted says that it has no more.
	Rounds    int  `json:"rounds,omitempty"`
	Exhausted bool `json:"exhausted,omitempty"`
	// Digest is what the model took from the attachments, which are sent only once.
	Digest   string    `json:"digest,omitempty"`
	Usage    run.Usage `json:"usage,omitzero"`
	WorkedMS int64     `json:"worked_ms,omitempty"`
}

// Page stands for all the pages of one template.
type Page struct {
	// Template is the address with a * for what varies.
	Template string `json:"template"`
	Name     string `json:"name"`
	Area     Area   `json:"area"`
	// URLs are some of its addresses. The first is the one that was studied.
	URLs []string `json:"urls"`
	// Parent is the Template of the page that links to it.
	Parent string `json:"parent,omitempty"`
	// Route is the steps that lead to it, after the Entry if it is signed in.
	Route []testcase.Step `json:"route,omitempty"`
	// Features say what can be done there, and Skipped which controls were left alone.
	Features []string `json:"features,omitempty"`
	Skipped  []string `json:"skipped,omitempty"`
	// Shape is a digest of its structure, and Outline what a model is shown of it.
	Shape   string `json:"shape,omitempty"`
	Outline string `json:"outline,omitempty"`
	// States are other ways that it looked in trials.
	States []State `json:"states,omitempty"`
}

// State is a page as some steps left it, such as a cart that is not empty.
type State struct {
	After   []string `json:"after"`
	Shape   string   `json:"shape"`
	Outline string   `json:"outline"`
}

// Area is a part of an app.
type Area string

// The areas.
const (
	Public   Area = "public"
	Gate     Area = "sign_in" // signing in and signing up
	SignedIn Area = "signed_in"
)

// Lead is a way to a page that may be new.
type Lead struct {
	URL      string `json:"url,omitempty"`
	SignedIn bool   `json:"signed_in,omitempty"`
	// From is the Template of the page that it is on, Label its words, and Route the steps that end with following it.
	From  string          `json:"from,omitempty"`
	Label string          `json:"label,omitempty"`
	Route []testcase.Step `json:"route,omitempty"`
	// Question is the ID of one whose answer may show more of the page.
	Question string `json:"question,omitempty"`
}

// Suite is a group of cases. It is their folder.
type Suite string

// The suites.
const (
	Authentication     Suite = "Authentication"
	Navigation         Suite = "Navigation"
	AccessibilitySuite Suite = "Accessibility"
	PrimaryWorkflows   Suite = "Primary Workflows"
	RequestedWorkflows Suite = "Requested Workflows"
)

// Scenario is a case from the time that it is planned.
type Scenario struct {
	// Key tells it from all others of the exploration.
	Key   string `json:"key"`
	Suite Suite  `json:"suite"`
	Kind  Kind   `json:"kind"`
	// Page is the Template of the page that it is about.
	Page string `json:"page,omitempty"`
	// Case has an ID once it is published. Until then, its steps are a draft.
	Case   testcase.Case `json:"case"`
	Status Status        `json:"status"`
	// Reason says why it has that status.
	Reason string `json:"reason,omitempty"`
	Tries  int    `json:"tries,omitempty"`
	// Probe names the way in which it was drafted, and Term what it searches for or sorts by.
	Probe string `json:"probe"`
	Term  string `json:"term,omitempty"`
	// Flow counts from 1 among the Assignment's.
	Flow int `json:"flow,omitempty"`
	// Repairs counts the times that a model was asked to correct it.
	Repairs int `json:"repairs,omitempty"`
	// Seen is what the page showed when the draft last went wrong.
	Seen string `json:"seen,omitempty"`
	// Question is the ID of the one that it waits for.
	Question string `json:"question,omitempty"`
}

// Status is how far a Scenario has come.
type Status string

// The statuses.
const (
	Planned   Status = "planned"
	ToRetry   Status = "retry"     // it was unreliable, and is tried again later
	ToRepair  Status = "repair"    // the app did not do as drafted, and the model will be told
	Waiting   Status = "waiting"   // for the answer to a Question
	Published Status = "published" // it passed its hidden runs, or found a real accessibility violation
	Partial   Status = "partial"   // published as far as a CAPTCHA
	Duplicate Status = "duplicate" // another case does the same
	Dropped   Status = "dropped"
)

// Finding is something wrong with the app.
type Finding struct {
	Kind FindingKind `json:"kind" enum:"broken_link,server_error,script_error,accessibility,suspected_bug"`
	Text string      `json:"text"`
	URL  string      `json:"url,omitempty"`
	// Steps reproduce it from a fresh browser.
	Steps []string `json:"steps"`
}

// FindingKind is a sort of Finding.
type FindingKind string

// The kinds of finding.
const (
	BrokenLink   FindingKind = "broken_link"
	ServerError  FindingKind = "server_error"
	ScriptError  FindingKind = "script_error"
	Violation    FindingKind = "accessibility"
	SuspectedBug FindingKind = "suspected_bug"
)

// Question asks whether a request that was stopped may be sent. It holds up only the scenarios that need it.
type Question struct {
	// ID names the request, such as "POST /checkout", and is the same in every exploration of the app.
	ID   string `json:"id"`
	Text string `json:"text"`
	URL  string `json:"url,omitempty"`
	// Answer is empty while the question is open.
	Answer Answer `json:"answer,omitempty" enum:"allow,refuse"`
}

// Answer settles a Question.
type Answer string

// The answers.
const (
	Allow  Answer = "allow"
	Refuse Answer = "refuse"
)

// Activity is one thing that the explorer does. It holds no private reasoning.
type Activity struct {
	At   time.Time    `json:"at"`
	Kind ActivityKind `json:"kind" enum:"began,mapped,published,retry,dropped"`
	Text string       `json:"text"`
	// Detail is the reason for a retry or a drop.
	Detail string `json:"detail,omitempty"`
	URL    string `json:"url,omitempty"`
}

// ActivityKind is a sort of Activity.
type ActivityKind string

// The kinds of activity. Began names the current task, and the others say how it ended.
const (
	Began     ActivityKind = "began"
	Mapped    ActivityKind = "mapped"
	Wrote     ActivityKind = "published"
	Postponed ActivityKind = "retry"
	GaveUp    ActivityKind = "dropped"
)

// Scene is the page that goes with an activity, a finding or a question. Secrets are masked, and either part may be empty.
type Scene struct {
	JPEG []byte
	// Source is the page's structure and text, as plain text.
	Source string
}

// Ending is why an exploration returned.
type Ending string

// The endings.
const (
	Finished   Ending = "finished"    // nothing is left to do
	OverBudget Ending = "over_budget" // the time or the number of cases is used up
	NeedsInput Ending = "needs_input" // all that is left waits for answers
	Halted     Ending = "halted"      // it was asked to pause or stop
)

// Cases lists the published cases. A component comes before those that call it.
func (c Checkpoint) Cases() []testcase.Case {
	var cases []testcase.Case
	for _, s := range c.Scenarios {
		if s.Status == Published || s.Status == Partial {
			cases = append(cases, s.Case)
		}
	}
	return cases
}
