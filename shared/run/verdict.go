// Package run holds verdicts, evidence and traces, and the rule that makes a case's verdict.
package run

// Verdict is how a step or a run ended. The zero value is no verdict, and never a pass.
type Verdict string

// The verdicts.
const (
	Passed    Verdict = "passed"    // every check held
	Failed    Verdict = "failed"    // the app contradicted the case
	Blocked   Verdict = "blocked"   // Testhand could not decide
	Error     Verdict = "error"     // Testhand, its model or its machine broke
	Cancelled Verdict = "cancelled" // somebody stopped the run
	Skipped   Verdict = "skipped"   // a step after the one that stopped the run
)

// Code is a stable name for why a step or a run did not pass.
type Code string

// The reason codes.
const (
	Contradicted   Code = "contradicted"
	TargetMissing  Code = "target_missing"
	TargetUnusable Code = "target_unusable"
	ServerError    Code = "server_error"
	AppUnreachable Code = "app_unreachable"
	PageHung       Code = "page_hung"
	NotUnderstood  Code = "not_understood"
	Ambiguous      Code = "ambiguous"
	Unsettled      Code = "unsettled"
	NoCheck        Code = "no_check"
	MissingValue   Code = "missing_value"
	NotAllowed     Code = "not_allowed"
	Captcha        Code = "captcha"
	Precondition   Code = "precondition"
	BrowserBroke   Code = "browser_broke"
	ModelBroke     Code = "model_broke"
	OverBudget     Code = "over_budget"
	Interrupted    Code = "interrupted"
	RobotLost      Code = "robot_lost"
	RobotBroke     Code = "robot_broke"
)

// Decider is who worked out how to carry out a step.
type Decider string

// The deciders, in the order in which they are asked.
const (
	ByRecipe      Decider = "recipe"
	ByInterpreter Decider = "interpreter"
	ByModel       Decider = "model"
	ByPerson      Decider = "person"
)

// Outcome is a verdict with its cause.
type Outcome struct {
	Verdict Verdict `json:"verdict"`
	Code    Code    `json:"code,omitempty"`
	// Reason says what was wanted, what was seen and what to do next.
	Reason string `json:"reason"`
}

// Worse returns whichever outcome weighs more, and o if they weigh the same.
// A contradiction outweighs everything: nothing that happens later takes it back.
func (o Outcome) Worse(other Outcome) Outcome {
	if other.Verdict.weight() > o.Verdict.weight() {
		return other
	}
	return o
}

func (v Verdict) weight() int {
	switch v {
	case Passed:
		return 0
	case Skipped:
		return 1
	case Blocked:
		return 2
	case Cancelled:
		return 3
	case Failed:
		return 5
	default:
		return 4
	}
}

// Conclude sets the run's outcome from its steps. It passes only if every step did and some check held.
func (r *Run) Conclude() {
	outcome, checked := Outcome{Verdict: Passed}, false
	for _, step := range r.Preconditions {
		outcome = outcome.Worse(step.Outcome)
	}
	for _, step := range r.Steps {
		outcome = outcome.Worse(step.Outcome)
		checked = checked || len(step.Evidence) > 0
	}
	for _, step := range r.AllSteps() {
		r.Adapted = r.Adapted || step.Adapted
		r.Judged = r.Judged || step.Judged
		r.Add(step.Usage)
	}
	switch {
	case outcome.Verdict == Passed && !checked:
		outcome = Outcome{Blocked, NoCheck, "The case checks nothing, so it cannot pass. Add an expected result."}
	case outcome.Verdict == Skipped || outcome.Verdict == "":
		outcome = Outcome{Error, Interrupted, "A step was never carried out."}
	}
	r.Outcome = outcome
}

// ExitCode is 0 if all runs passed, 1 if any failed, and 3 otherwise.
func ExitCode(runs []Run) int {
	code := 0
	for _, r := range runs {
		if r.Verdict == Failed {
			return 1
		}
		if r.Verdict != Passed {
			code = 3
		}
	}
	return code
}
