package runner

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"time"

	"testhand/agent/planner"
	"testhand/shared/action"
	"testhand/shared/interpret"
	"testhand/shared/phrase"
	"testhand/shared/protocol"
	"testhand/shared/recipe"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

const maxRecordedActions = 300

// recording is what a standstill has been written down as.
type recording struct {
	steps    []testcase.Step
	onChange func([]testcase.Step)
	// unworded counts the actions that no sentence says.
	unworded int
}

// Record stands still for a person on the Config's Remote, until they hand back or nobody comes. It returns what they
// did as steps, and gives onChange the steps so far. Why, if set, tells them what is needed.
// A first step with no action belongs to the last one that was carried out.
func (s *Stepper) Record(ctx context.Context, why string, onChange func([]testcase.Step)) ([]testcase.Step, error) {
	if s.shared.Remote == nil {
		return nil, errors.New("nobody can take control of this browser")
	}
	r := s.aside()
	if err := r.lookFirst(ctx); err != nil {
		return nil, &stop{Outcome: outcomeOf(ctx, err)}
	}
	s.c.config.Remote = s.shared.Remote
	defer func() { s.c.config.Remote, s.c.paused, s.c.stepping = nil, false, false }()
	s.c.questions++
	w := r.standstill(&protocol.Question{Number: s.c.questions, Kind: protocol.AskSteps, Why: s.c.clean(why)})
	w.due, w.recording, w.acted = time.Now().Add(w.remote.config.Idle), &recording{onChange: onChange}, false
	w.remote.called()
	err := w.stand(ctx)
	if w.transcribe(); err != nil {
		return w.recording.steps, &stop{Outcome: outcomeOf(ctx, err)}
	}
	if len(w.lesson.actions) > 0 {
		s.before = w.history.Before
	}
	return w.recording.steps, nil
}

// transcribe brings the steps up to date, and tells the person of what could not be written down as it was done.
func (w *standstill) transcribe() {
	r := w.recording
	if r == nil {
		return
	}
	// A text may have become a secret since it was typed.
	steps, unworded := phrase.Steps(slices.DeleteFunc(slices.Clone(w.lesson.actions), func(a action.Action) bool {
		return w.holdsSecret(recipe.Recipe{Actions: []action.Action{a}, Checks: a.Checks})
	}))
	if unworded > r.unworded {
		w.notice = w.clean("That was not recorded: " + cmp.Or(w.lesson.flaw, "no step can say it") + ".")
	} else if w.lesson.flaw != "" {
		w.notice = w.clean("The steps may not repeat that: " + w.lesson.flaw + ".")
	}
	if w.lesson.flaw, r.unworded = "", unworded; !reflect.DeepEqual(steps, r.steps) {
		// The next input starts a step of its own.
		r.steps, w.acted = steps, false
		r.onChange(slices.Clone(steps))
	}
}

// recordPassword writes down where a password goes. It is the placeholder of the run's secret, if it was one,
// and else one that has no value yet.
func (w *standstill) recordPassword(e *edit, redacted string) {
	written := typedPassword
	if parts := testcase.Split(redacted); len(parts) == 1 && parts[0].Placeholder != nil && redacted != e.value {
		p := parts[0].Placeholder
		_, credential := w.credentials[p.Name]
		if _, parameter := w.values[testcase.NameKey(p.Name)]; p.Credential && credential || !p.Credential && parameter {
			written = redacted
		}
	}
	if e.value == "" {
		written = ""
	} else if written == typedPassword {
		e.flaw = cmp.Or(e.flaw, "the password is not kept, so "+typedPassword+` stands for it. Use "Type credential", or edit the step`)
	}
	w.lesson.takeBack(e.Ref)
	w.record(e.aim, action.Action{Do: action.Fill, Value: written}, "typed a password into %s", e.Node)
}

// unwritable reports whether a proof has no sentence, or one that the page does not bear out.
func (w *standstill) unwritable(p planner.Proof) bool {
	var err error
	return slices.ContainsFunc(p.Checks, func(c action.Check) bool {
		sentence, worded := phrase.Check(c)
		return !worded || strings.Contains(sentence, typedPassword) ||
			w.view().Check(interpret.Checks(sentence)[0].Map(w.expanding(&err))).Verdict != run.Passed
	})
}

// recordProof adds an expectation, and leaves the person in control.
func (w *standstill) recordProof(p planner.Proof) {
	w.proofs = nil
	w.record(aim{}, action.Action{Do: action.Verify, Checks: p.Checks}, "expected that %s", p.Words)
}
