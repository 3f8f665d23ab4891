package runner

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/protocol"
)

// dragDistance is how far, in pixels, a press must travel to be no click.
const dragDistance = 6

// press is a button that is down.
type press struct {
	aim
	browser.Pointer
	// page is the snapshot from just before.
	page *page.Snapshot
}

// input carries out a command of the person in control.
func (w *standstill) input(ctx context.Context, c protocol.Command) error {
	at := browser.Pointer{
		X: c.X * float64(w.viewport.Width), Y: c.Y * float64(w.viewport.Height), Button: c.Button, Clicks: c.Clicks, Modifiers: c.Modifiers,
	}
	if c.Do != protocol.DoMove && c.Do != protocol.DoUp && c.Do != protocol.DoKeyUp {
		w.notice = ""
	}
	switch {
	case c.Do == protocol.DoPoint:
		w.endEdit()
		return w.point(ctx, at)
	case c.Do == protocol.DoProve:
		if offered := w.isAsked(c) && c.Index < len(w.proofs); offered && w.recording != nil {
			w.recordProof(w.proofs[c.Index])
		} else if offered {
			w.proof = w.proofs[c.Index]
			w.settleQuestion(c)
		}
		return nil
	case c.Do == protocol.DoDismiss && w.session.Dialog() == nil:
		w.picker, w.proofs = nil, nil
		w.session.StopChoosing()
		return nil
	}
	w.result.Assisted, w.shot = true, nil
	if w.session.Dialog() != nil {
		return w.answerDialog(ctx, c)
	}
	switch c.Do {
	case protocol.DoMove:
		return w.move(ctx, at)
	case protocol.DoDown:
		return w.down(ctx, at)
	case protocol.DoUp:
		return w.up(ctx, at)
	case protocol.DoWheel:
		return w.wheel(ctx, at, c.DX, c.DY)
	case protocol.DoKeyDown, protocol.DoText:
		return w.keys(ctx, c)
	case protocol.DoKeyUp:
		return w.hand.KeyUp(ctx, c.Key, c.Code, c.Modifiers)
	case protocol.DoCredential:
		return w.typeCredential(ctx, c.Name, c.Field)
	case protocol.DoChoose:
		return w.pick(ctx, c)
	case protocol.DoAttach:
		return w.attach(ctx, c.Name)
	case protocol.DoCloseTab:
		return w.closeTab(ctx)
	}
	return nil
}

// look reads the page as it is, without waiting for it to rest.
func (w *standstill) look(ctx context.Context) error {
	err := w.snap(ctx)
	if errors.Is(err, browser.ErrChanged) {
		if _, err = w.settle(ctx, browser.Ready, w.deadline(), false); err == nil {
			err = w.snap(ctx)
		}
	}
	if before := w.lesson.unsure; before != nil && err == nil {
		if w.lesson.unsure = nil; before.URL != w.snapshot.URL || !slices.Equal(before.Lines(), w.snapshot.Lines()) {
			w.deed("a click on no element in particular changed the page", "clicked on the page")
		}
	}
	return err
}

// under reads the page, and returns the element at a place, or nil.
func (w *standstill) under(ctx context.Context, at browser.Pointer) (*page.Node, error) {
	if err := w.look(ctx); err != nil || w.snapshot.Native {
		return nil, err
	}
	return w.session.Under(ctx, w.snapshot, at.X, at.Y)
}

// changing is called just before input that may change the page. Only what was asked for is the step's own action.
func (w *standstill) changing() {
	if w.proofs, w.picker = nil, nil; w.question != nil && w.claim == nil {
		w.acting()
	}
}

func (w *standstill) teaching() bool {
	return w.recording != nil || w.question != nil && w.question.Kind == protocol.AskAction && w.lesson.flaw == ""
}

func (w *standstill) move(ctx context.Context, at browser.Pointer) error {
	// A page that is on its way has nothing to hover over, and would hold the pointer up.
	if w.teaching() && w.press == nil && !w.session.Awaits(browser.Ready) {
		if n, _ := w.session.Under(ctx, w.snapshot, at.X, at.Y); n == nil || n.Ref != w.lesson.hovering.over {
			if n, _ = w.under(ctx, at); n != nil {
				w.noteHover(n)
			}
		}
	}
	w.sawLooking("moved the pointer")
	return w.hand.Move(ctx, at)
}

func (w *standstill) wheel(ctx context.Context, at browser.Pointer, dx, dy float64) error {
	if w.teaching() && w.lesson.unscrolled == nil && w.look(ctx) == nil {
		w.lesson.unscrolled = w.snapshot
	}
	w.lesson.hovering.before = nil
	w.sawLooking("scrolled")
	return w.hand.Wheel(ctx, at, dx, dy)
}

// sawLooking traces, once in a step, input that only looks around.
func (w *standstill) sawLooking(what string) {
	if w.told <= maxTold && !slices.Contains(w.trace.Done, w.controller+" "+what) {
		w.tell(w.controller, "%s", what)
	}
}

func (w *standstill) down(ctx context.Context, at browser.Pointer) error {
	w.endEdit()
	n, err := w.under(ctx, at)
	if err != nil {
		return err
	}
	p := &press{Pointer: at, page: w.snapshot}
	if n != nil {
		w.noteRevealed()
		if n = usable(n); n != nil {
			p.aim = w.aimAt(n)
		}
	}
	w.changing()
	if n != nil && hasPicker(n) {
		return w.openPicker(ctx, p.aim)
	}
	w.losePress()
	w.press = p
	if err := w.hand.Down(ctx, at); err != nil || w.session.Dialog() == nil {
		return err
	}
	return w.up(ctx, at)
}

// losePress gives up on a press that will not end as a click or a drag.
func (w *standstill) losePress() {
	if w.press != nil {
		w.lesson.spoil("a button was pressed, and not let go as usual")
		w.tell(w.controller, "held a button down")
	}
	w.press = nil
}

// usable returns the control or text that a press on an element means, or nil for the bare page around them.
func usable(n *page.Node) *page.Node {
	if control := n.Closest((*page.Node).IsControl); control != nil {
		return control
	}
	if n.Tag == "html" || n.Tag == "body" || n.ScrollHeight > 0 || len(n.All((*page.Node).IsControl)) > 0 {
		return nil
	}
	return n
}

func (w *standstill) up(ctx context.Context, at browser.Pointer) error {
	p := w.press
	if w.press = nil; p == nil {
		return w.hand.Up(ctx, at)
	}
	switch dragged := math.Hypot(at.X-p.X, at.Y-p.Y) > dragDistance; {
	case p.Node == nil:
		w.lesson.unsure = p.page
	case p.Type == "range":
		defer w.readSlider(ctx, p.aim)
	case p.Tag == "canvas" || p.Tag == "video":
		w.deed("what a "+p.Tag+" shows cannot be found again", "used the pointer on a %s", p.Tag)
	case dragged && !p.TakesText():
		w.recordDrag(ctx, p, at)
	default:
		w.recordClick(p)
	}
	if w.session.Dialog() != nil {
		return nil
	}
	return w.hand.Up(ctx, at)
}

func (w *standstill) recordClick(p *press) {
	if p.Modifiers != 0 || p.Button == 1 {
		p.flaw = cmp.Or(p.flaw, "a click with a key held, or with the middle button, cannot be repeated")
	}
	verb := action.Click
	switch {
	case p.Unusable():
		return
	case p.Button == 2:
		verb = action.RightClick
	case p.IsTick() && p.Is(page.Checked) && p.Role != "radio":
		verb = action.Untick
	case p.IsTick():
		verb = action.Tick
	case p.Clicks > 1 && p.TakesText():
		return // It only selects the text.
	case p.Clicks == 2:
		if _, second := w.lesson.takeBack(p.Ref); second {
			verb = action.DoubleClick
		}
	}
	w.record(p.aim, action.Action{Do: verb}, "%sed %s", verb, page.Describe(p.Node))
}

func (w *standstill) recordDrag(ctx context.Context, p *press, at browser.Pointer) {
	// The page as it was is what a replay will see. By now it may show a placeholder, or a copy under the pointer.
	now := w.snapshot
	defer func() { w.snapshot = now }()
	w.snapshot = p.page
	onto, _ := w.session.Under(ctx, p.page, at.X, at.Y)
	if onto != nil && p.Holds(onto) && p.Box.Contains(int(at.X), int(at.Y)) && p.IsControl() {
		w.recordClick(p)
		return
	}
	if onto != nil && !p.Entry().Holds(onto) {
		place := action.In
		if entry := onto.Entry(); entry.Parent == p.Entry().Parent && entry.Tag == p.Entry().Tag && entry.Hint == p.Entry().Hint {
			place = map[bool]action.Place{true: action.Above, false: action.Below}[int(at.Y) < entry.Box.Y+entry.Box.Height/2]
		}
		if to, found := w.situation().IdentifyPart(onto); found && onto.Tag != "canvas" && onto.Tag != "svg" {
			w.record(p.aim, action.Action{Do: action.Drag, To: &action.Relation{Place: place, Of: to}}, "dragged %s to %s", page.Describe(p.Node), page.Describe(onto))
			return
		}
	}
	w.deed("the end of a drag cannot be found again", "dragged %s", page.Describe(p.Node))
}

func (w *standstill) closeTab(ctx context.Context) error {
	w.endEdit()
	w.changing()
	if err := w.session.CloseTab(ctx); err != nil {
		return err
	}
	w.record(aim{}, action.Action{Do: action.CloseTab}, "closed the tab")
	return w.look(ctx)
}
