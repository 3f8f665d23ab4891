package runner

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"testhand/agent/browser"
	"testhand/agent/planner"
	"testhand/shared/protocol"
)

const (
	// longestStandstill ends even one in which somebody never stops moving the mouse.
	longestStandstill = 3 * time.Hour
	// maxTold bounds what a step's trace says of people.
	maxTold = 200
)

// standstill is one stretch in which the run sends no input, and people may.
type standstill struct {
	*stepRun
	remote *Remote
	// question is nil if a person stopped the run. claim is the expectation that it is about, if any.
	question *protocol.Question
	claim    *claim
	// answer is the command that settled the question, and proof what it chose.
	answer protocol.Command
	proof  planner.Proof

	controller string
	// due is the question's own deadline, and patience how long somebody who was here is waited for.
	started, due, patience time.Time
	notice                 string
	proofs                 []planner.Proof

	hand   *browser.Hand
	lesson lesson
	picker *picker
	press  *press
	edit   *edit
	// recording is set if what people do becomes steps.
	recording *recording
}

func (s *stepRun) standstill(question *protocol.Question) *standstill {
	w := &standstill{stepRun: s, remote: s.config.Remote, question: question, started: time.Now(), hand: s.session.NewHand()}
	if question != nil {
		w.due = w.started.Add(s.config.Ask)
	} else if s.paused {
		w.patience = w.started.Add(w.remote.config.Idle)
	}
	return w
}

// stand carries out commands until the run may go on. Its error ends the step.
func (w *standstill) stand(ctx context.Context) (err error) {
	defer func() {
		// A blank tab is no page for the step to compare with.
		if !w.opened {
			w.snapshot = nil
		}
		w.remote.publish(protocol.ControlState{})
	}()
	ticks := time.NewTicker(recheck)
	defer ticks.Stop()
	for err == nil && w.answer.Do == "" {
		w.transcribe()
		c, overrun := w.remote.next()
		switch {
		case ctx.Err() != nil:
			err = ctx.Err()
		case w.session.Crashed():
			err = browser.ErrCrashed
		case c.Do != "" && time.Since(w.started) < longestStandstill:
			w.obey(ctx, c)
		case overrun:
			w.attempt(ctx, w.letGo)
			w.notice = "Some input was lost: it came faster than the page took it."
		case w.question == nil && !w.paused:
			return nil
		case time.Now().After(w.until()):
			w.lapse(ctx)
			return nil
		default:
			w.remote.publish(w.state())
			select {
			case <-w.remote.wake:
			case <-ticks.C:
				w.attempt(ctx, w.watchEdit)
			case <-ctx.Done():
			}
		}
	}
	w.unseat(ctx)
	return err
}

func (w *standstill) until() time.Time {
	until := w.due
	if w.patience.After(until) {
		until = w.patience
	}
	if last := w.started.Add(longestStandstill); until.After(last) {
		return last
	}
	return until
}

func (w *standstill) lapse(ctx context.Context) {
	w.unseat(ctx)
	if w.paused = false; w.question == nil {
		w.did("nobody resumed the run, so it went on by itself")
	} else {
		w.did("a person was asked, and nobody answered in time")
	}
}

// active gives a person more time. It does so in strides, since each new deadline is reported.
func (w *standstill) active() {
	if idle := w.remote.config.Idle; time.Until(w.patience) < idle*9/10 {
		w.patience = time.Now().Add(idle)
	}
}

func (w *standstill) obey(ctx context.Context, c protocol.Command) {
	mine := c.By == w.controller || c.Do == protocol.DoDrop && w.controller != ""
	if c.Do != protocol.DoTake && !mine && (w.controller != "" || !c.Do.IsOrder()) {
		return
	}
	if c.Do.IsInput() {
		w.active()
		w.attempt(ctx, func(ctx context.Context) error { return w.input(ctx, c) })
		return
	}
	w.notice = ""
	switch c.Do {
	case protocol.DoTake:
		if !mine {
			w.unseat(ctx)
			w.tell(c.By, "took control")
		}
		w.controller, w.paused = c.By, true
		w.active()
		w.attempt(ctx, w.look)
	case protocol.DoDrop:
		w.unseat(ctx)
		w.awaitBriefly()
	case protocol.DoPause:
		if !w.paused {
			w.tell(c.By, "paused the run")
		}
		w.paused = true
		w.active()
	case protocol.DoResume, protocol.DoStep, protocol.DoHandBack:
		w.goOn(ctx, c)
	default:
		if w.isAsked(c) {
			w.settleQuestion(c)
		}
	}
}

func (w *standstill) awaitBriefly() { w.patience = time.Now().Add(w.remote.config.Idle / 5) }

// goOn lets the run go on. A question stays open while nothing has been done about it.
func (w *standstill) goOn(ctx context.Context, c protocol.Command) {
	if w.controller != "" {
		w.unseat(ctx)
		w.tell(c.By, "handed back")
		w.awaitBriefly()
	}
	w.paused, w.stepping = false, c.Do == protocol.DoStep
	switch {
	case w.question == nil:
	case w.lesson.deeds > 0 || w.recording != nil:
		w.answer = protocol.Command{Do: protocol.DoHandBack, By: c.By}
	default:
		w.notice = "Nothing was done on the page, so the run still waits for an answer."
	}
}

func (w *standstill) isAsked(c protocol.Command) bool {
	return w.question != nil && w.question.Number == c.Question
}

func (w *standstill) settleQuestion(c protocol.Command) {
	w.answer, w.paused = c, w.paused && w.controller == ""
	w.result.Assisted = true
}

// unseat ends the controller's turn, and leaves nothing held or half recorded.
func (w *standstill) unseat(ctx context.Context) {
	if w.controller != "" {
		w.endEdit()
		w.attempt(ctx, w.letGo)
	}
	w.controller, w.picker, w.proofs = "", nil, nil
}

func (w *standstill) letGo(ctx context.Context) error {
	w.losePress()
	if err := w.hand.Release(ctx); err != nil || w.lesson.unsure == nil {
		return err
	}
	return w.look(ctx)
}

// refusal is why a person's command was not carried out.
type refusal string

func (r refusal) Error() string { return string(r) }

// attempt does something for a person. What goes wrong is theirs to hear of, and never ends the run.
func (w *standstill) attempt(ctx context.Context, do func(context.Context) error) {
	limited, cancel := w.limited(ctx, time.Now())
	defer cancel()
	if err := do(limited); errors.Is(err, browser.ErrChanged) {
		w.notice = "The page changed just then. Try again."
	} else if err != nil {
		w.notice = w.clean(sentence(strings.TrimSuffix(err.Error(), ".") + "."))
	}
}

// tell adds to the trace what a person did.
func (w *standstill) tell(who, format string, args ...any) {
	if w.told++; w.told <= maxTold {
		w.trace.Done = append(w.trace.Done, who+" "+fmt.Sprintf(format, args...))
	} else if w.told == maxTold+1 {
		w.did("people did more, which is left out")
	}
}

func (w *standstill) state() protocol.ControlState {
	state := protocol.ControlState{Paused: true, Until: w.until().UnixMilli(), Controller: w.controller, Question: w.question, Notice: w.notice}
	if w.controller == "" {
		return state
	}
	state.Width, state.Height = w.viewport.Width, w.viewport.Height
	state.Credentials, state.Picker, state.Tabs = w.credentialOffers(), w.pickerOffer(), w.session.Tabs()
	if state.Dialog = w.session.Dialog(); state.Dialog != nil {
		state.Dialog.Message, state.Dialog.Default = w.clean(state.Dialog.Message), w.clean(state.Dialog.Default)
	}
	for _, proof := range w.proofs {
		state.Proofs = append(state.Proofs, w.clean(sentence(proof.Words)))
	}
	return state
}
