package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/protocol"
	"testhand/shared/testcase"
)

const maxPickerOptions = 1000

// picker is a control whose list or calendar would open outside the page, and so is shown by the viewer instead.
type picker struct {
	aim
	offer protocol.Picker
}

func hasPicker(n *page.Node) bool {
	dated := n.Tag == "input" && slices.Contains([]string{"date", "time", "month", "week", "datetime-local", "color"}, n.Type)
	return (dated || n.Tag == "select" && len(n.Children) == 0) && !n.Is(page.Unseen|page.ReadOnly) && !n.Unusable()
}

func (w *standstill) openPicker(ctx context.Context, at aim) (err error) {
	offer := protocol.Picker{Kind: at.Type, Label: w.clean(at.Name()), Value: w.clean(at.Value)}
	if at.Tag == "select" {
		if offer.Options, err = w.session.Options(ctx, at.Node); err != nil {
			return err
		}
		offer.Kind, offer.Options = "select", offer.Options[:min(len(offer.Options), maxPickerOptions)]
		for i := range offer.Options {
			offer.Options[i].Label = w.clean(offer.Options[i].Label)
		}
	}
	w.picker = &picker{at, offer}
	return w.session.Focus(ctx, at.Node)
}

func (w *standstill) pickerOffer() *protocol.Picker {
	if w.session.Choosing() {
		offer := &protocol.Picker{Kind: "file"}
		for _, name := range w.Attachments {
			offer.Options = append(offer.Options, protocol.Option{Label: name})
		}
		return offer
	}
	if w.picker == nil {
		return nil
	}
	return &w.picker.offer
}

// pick gives the open picker's control the value that a person chose.
func (w *standstill) pick(ctx context.Context, c protocol.Command) error {
	p := w.picker
	if p == nil {
		return refusal("no list is open")
	}
	w.changing()
	if err := w.look(ctx); err != nil {
		return err
	}
	n := w.snapshot.Node(p.Ref)
	if n == nil || n.Tag == "select" && (c.Index >= min(len(n.Options), len(p.offer.Options)) || w.clean(n.Options[c.Index]) != p.offer.Options[c.Index].Label) {
		return browser.ErrChanged
	}
	var err error
	a := action.Action{Do: action.Fill, Value: c.Text}
	if n.Tag == "select" {
		a = action.Action{Do: action.Select, Value: n.Options[c.Index]}
		if n.OptionIndex(a.Value) != c.Index {
			p.flaw = cmp.Or(p.flaw, "the option cannot be told from the others")
		}
		err = w.session.PickOption(ctx, n, c.Index)
	} else {
		err = w.session.SetValue(ctx, n, c.Text)
	}
	if err != nil && !errors.Is(err, browser.ErrUndone) {
		return fmt.Errorf("%s %w", n, err)
	}
	chosen := action.Quote(a.Value)
	a.Value, w.history.LastField = w.written(a.Value), n.Ref
	w.record(p.aim, a, "chose %s in %s", chosen, n)
	return nil
}

func (w *standstill) readSlider(ctx context.Context, at aim) {
	if state, _ := w.session.FieldState(ctx, at.Node); state != nil && state.Value != at.Value {
		w.record(at, action.Action{Do: action.Fill, Value: w.written(state.Value)}, "set %s to %s", at.Node, state.Value)
	}
}

// attach answers the open file dialog with one of the case's attachments.
func (w *standstill) attach(ctx context.Context, name string) error {
	if !w.session.Choosing() {
		return refusal("the page has not asked for a file")
	}
	path, err := w.attachment(name)
	if err != nil {
		return err
	}
	w.changing()
	if err := w.session.Upload(ctx, nil, []string{path}); err != nil {
		return err
	}
	upload := action.Action{Do: action.Upload, Value: testcase.Escape(name)}
	if click, taken := w.lesson.takeBack(w.lesson.last); taken {
		upload.Target = click.Target
	}
	w.record(aim{}, upload, "uploaded %s", action.Quote(name))
	return nil
}

// answerDialog takes the only input that a page stopped by the browser's own dialog can have.
func (w *standstill) answerDialog(ctx context.Context, c protocol.Command) error {
	if c.Do != protocol.DoAccept && c.Do != protocol.DoDismiss {
		return nil
	}
	w.endEdit()
	if err := w.look(ctx); err != nil || !w.snapshot.Native {
		return err
	}
	w.changing()
	verb := map[protocol.Verb]action.Verb{protocol.DoAccept: action.Accept, protocol.DoDismiss: action.Dismiss}[c.Do]
	if field := w.snapshot.Node(page.Ref{Element: page.DialogInput}); field != nil && verb == action.Accept && c.Text != w.clean(field.Value) {
		if _, err := w.session.Type(ctx, field, c.Text); err != nil {
			return err
		}
		written := w.written(c.Text)
		w.record(aim{}, action.Action{Do: action.Fill, Target: &action.Target{Kind: action.Field}, Value: written}, "typed %sinto the dialog", nameOnly(written))
	}
	w.history.Appeared, w.dialogAnswered = append(w.history.Appeared, w.snapshot), true
	w.record(aim{}, action.Action{Do: verb}, "%sed the dialog", verb)
	if err := w.session.Answer(ctx, verb == action.Accept); err != nil {
		return err
	}
	// The page heard of no key or button that came up meanwhile.
	return w.hand.Release(ctx)
}
