package run

import (
	"slices"
	"time"
)

// Execution is the runs that were started together. It is what results.json holds.
type Execution struct {
	Started    time.Time `json:"started"`
	DurationMS int64     `json:"duration_ms"`
	Browser    string    `json:"browser,omitempty"`
	Model      string    `json:"model,omitempty"`
	Usage
	Runs []Run `json:"cases"`
}

// Run is one case, carried out once. Its texts hold no secrets.
type Run struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// DataRow names the row of a data-driven case that this run used.
	DataRow    string   `json:"data_row,omitempty"`
	Folder     string   `json:"folder,omitempty"`
	Tags       []string `json:"tags,omitempty"`
	References []string `json:"references,omitempty"`
	// Source is the case's file and row.
	Source string `json:"source,omitempty"`
	Outcome
	Started    time.Time `json:"started"`
	DurationMS int64     `json:"duration_ms"`
	Usage
	// Adapted says that some target was found under other words than before.
	Adapted bool `json:"adapted,omitempty"`
	// Judged says that some check rests on a model's reading or opinion.
	Judged bool `json:"judged,omitempty"`
	// Assisted says that a person did or decided some part of it.
	Assisted bool `json:"assisted,omitempty"`
	// Recording is a video of the run. It is relative to the output folder.
	Recording     string `json:"recording,omitempty"`
	Preconditions []Step `json:"preconditions,omitempty"`
	Steps         []Step `json:"steps"`
}

// AllSteps lists the preconditions and then the steps.
func (r *Run) AllSteps() []Step { return slices.Concat(r.Preconditions, r.Steps) }

// EachStep yields the same as AllSteps, to be changed in place.
func (r *Run) EachStep(yield func(*Step) bool) {
	for _, steps := range [][]Step{r.Preconditions, r.Steps} {
		for i := range steps {
			if !yield(&steps[i]) {
				return
			}
		}
	}
}

// Usage is what was asked of a model.
type Usage struct {
	ModelCalls   int `json:"model_calls"`
	InputTokens  int `json:"input_tokens,omitempty"`
	OutputTokens int `json:"output_tokens,omitempty"`
}

// Add counts other in.
func (u *Usage) Add(other Usage) {
	u.ModelCalls += other.ModelCalls
	u.InputTokens += other.InputTokens
	u.OutputTokens += other.OutputTokens
}

// Step is the trace of one step or precondition.
type Step struct {
	// Number counts from 1, apart for steps and for preconditions.
	Number   int    `json:"number"`
	Action   string `json:"action"`
	Expected string `json:"expected,omitempty"`
	Outcome
	DecidedBy Decider `json:"decided_by"`
	// AtMS is how long after the run's start the step began.
	AtMS       int64 `json:"at_ms,omitempty"`
	DurationMS int64 `json:"duration_ms"`
	Usage
	Adapted bool `json:"adapted,omitempty"`
	Judged  bool `json:"judged,omitempty"`
	// Done says in plain words what was done, such as: Clicked the "Save" button.
	Done     []string   `json:"done,omitempty"`
	Evidence []Evidence `json:"evidence,omitempty"`
	// Reasoning is the model's own account, if one was asked.
	Reasoning []string `json:"reasoning,omitempty"`
	// ProposedEdit is a wording of Action that would fit the page.
	ProposedEdit string `json:"proposed_edit,omitempty"`
	URL          string `json:"url,omitempty"`
	// Screenshot shows the page as the step left it. It is relative to the output folder.
	Screenshot string `json:"screenshot"`
	Marks      []Mark `json:"marks,omitempty"`
	// Console and Network hold the page's errors during the step.
	Console []string `json:"console,omitempty"`
	Network []string `json:"network,omitempty"`
}

// Include adds the trace of the step's next part: the step itself, or one of a component that it calls.
func (s *Step) Include(part Step) {
	if s.Verdict == Skipped {
		s.Outcome = part.Outcome
	}
	s.Outcome = s.Worse(part.Outcome)
	if rank := []Decider{ByInterpreter, ByRecipe, ByModel, ByPerson}; slices.Index(rank, part.DecidedBy) >= slices.Index(rank, s.DecidedBy) {
		s.DecidedBy = part.DecidedBy
	}
	s.DurationMS += part.DurationMS
	s.Add(part.Usage)
	s.Adapted, s.Judged = s.Adapted || part.Adapted, s.Judged || part.Judged
	s.Done, s.Evidence, s.Reasoning = append(s.Done, part.Done...), append(s.Evidence, part.Evidence...), append(s.Reasoning, part.Reasoning...)
	s.Console, s.Network = append(s.Console, part.Console...), append(s.Network, part.Network...)
	s.ProposedEdit, s.URL, s.Screenshot, s.Marks = part.ProposedEdit, part.URL, part.Screenshot, part.Marks
}

// Evidence is one check and what the page showed for it.
type Evidence struct {
	// Check is the clause of the expected result, as written.
	Check string `json:"check"`
	// Verdict is passed, failed or blocked.
	Verdict  Verdict `json:"verdict"`
	Expected string  `json:"expected"`
	Observed string  `json:"observed"`
	Element  string  `json:"element,omitempty"`
	URL      string  `json:"url,omitempty"`
	Judged   bool    `json:"judged,omitempty"`
	// Violations are what an accessibility check found, the gravest first.
	Violations []Violation `json:"violations,omitempty"`
}

// Mark is a place in a screenshot, in fractions of the picture's width and height.
type Mark struct {
	Kind MarkKind `json:"kind"`
	// Before says that the place is in the previous step's screenshot: the action took the target away.
	Before bool    `json:"before,omitempty"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// MarkKind is why a place is marked.
type MarkKind string

// The kinds of mark.
const (
	MarkTarget   MarkKind = "target"   // acted on
	MarkEvidence MarkKind = "evidence" // read for a check
)
