package runner

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"testhand/agent/page"
	"testhand/agent/secret"
	"testhand/shared/action"
	"testhand/shared/protocol"
	"testhand/shared/testcase"
)

const (
	// typedPassword stands for a password that a person typed.
	typedPassword = "<<typed password>>"
	// shortestDraft is the length from which a part of a password is masked for good. Until then it is only veiled.
	// Masking a letter or two all over the page would only tell what they are.
	shortestDraft = 4
	shiftKey      = 8
)

// edit is a field that a person is typing into. Their keys are never recorded: only what it holds in the end.
type edit struct {
	aim
	initial, value string
	changed        bool
	// page is the snapshot from before, and the counts are of what had been noted until then.
	page                       *page.Snapshot
	appeared, console, network int
	// unveil, if set, shows again what has changed on the page meanwhile.
	unveil func()
}

// keys sends a key or a text to wherever the focus is.
func (w *standstill) keys(ctx context.Context, c protocol.Command) error {
	send := func() error { return w.hand.KeyDown(ctx, c.Key, c.Code, c.Modifiers) }
	text := c.Text
	if c.Do == protocol.DoText {
		send = func() error { return w.hand.Insert(ctx, c.Text) }
	} else if text = ""; utf8.RuneCountInString(c.Key) == 1 && c.Modifiers&^shiftKey == 0 {
		text = c.Key
	} else if slices.Contains([]string{"Shift", "Control", "Alt", "Meta", "AltGraph", "CapsLock", "Dead", "Process", "Unidentified", ""}, c.Key) {
		return send()
	}
	at, err := w.focus(ctx)
	if err != nil {
		return err
	}
	w.changing()
	switch {
	case at.Node != nil && at.Is(page.Secret) && copies(c):
		return refusal("a password cannot be copied")
	case at.Node != nil && hasPicker(at.Node) && c.Key != "Tab" && c.Key != "Escape":
		return w.openPicker(ctx, at)
	case at.Node != nil && at.TakesText() && (text != "" || edits(c, at.Node)):
		return w.editWith(ctx, at, text, send)
	}
	w.endEdit()
	if text != "" && text != " " {
		// Outside a field, nobody knows whether they are a secret.
		w.lesson.spoil("keys were typed outside any field")
		w.lesson.deeds++
		w.sawLooking("typed outside any field")
	} else {
		w.record(at, action.Action{Do: action.Press, Value: chordOf(c)}, "pressed %s", chordOf(c))
	}
	return send()
}

// focus returns the control that has the keyboard, if one does.
func (w *standstill) focus(ctx context.Context) (aim, error) {
	if err := w.watchEdit(ctx); err != nil {
		return aim{}, err
	}
	if w.edit != nil {
		at := w.edit.aim
		at.hovers = nil
		return at, nil
	}
	if err := w.look(ctx); err != nil {
		return aim{}, err
	}
	if n := w.snapshot.Focused(); n != nil && n.IsControl() {
		return w.aimAt(n), nil
	}
	return aim{}, nil
}

// edits reports whether a key that types nothing only changes a field's text, or the place in it.
func edits(c protocol.Command, field *page.Node) bool {
	lines := field.Tag != "input"
	switch c.Key {
	case "Backspace", "Delete", "ArrowLeft", "ArrowRight", "Home", "End":
		return true
	case "Enter", "ArrowUp", "ArrowDown":
		return field.Tag == "textarea" && c.Key == "Enter" && c.Modifiers&^shiftKey == 0 || lines && c.Key != "Enter" && field.Role != "combobox"
	}
	// In a password, even a slip with Alt held tells of a key.
	return utf8.RuneCountInString(c.Key) == 1 && (field.Is(page.Secret) || strings.ContainsAny(strings.ToLower(c.Key), "acvxyz"))
}

func copies(c protocol.Command) bool {
	letter := c.Modifiers&^shiftKey != 0 && (c.Code == "KeyC" || c.Code == "KeyX" || strings.EqualFold(c.Key, "c") || strings.EqualFold(c.Key, "x"))
	return letter || c.Modifiers != 0 && (c.Key == "Insert" || c.Key == "Delete") || c.Key == "Copy" || c.Key == "Cut"
}

func chordOf(c protocol.Command) string {
	var keys []string
	for bit, name := range []string{"Alt", "Control", "Meta", "Shift"} {
		if c.Modifiers&(1<<bit) != 0 {
			keys = append(keys, name)
		}
	}
	return strings.Join(append(keys, cmp.Or(strings.TrimSpace(c.Key), "Space")), "+")
}

// editWith sends input that adds text to a field, or otherwise changes it.
func (w *standstill) editWith(ctx context.Context, at aim, text string, send func() error) error {
	if w.edit == nil {
		state, err := w.session.FieldState(ctx, at.Node)
		if err != nil || state == nil {
			return cmp.Or(err, error(refusal("the field has gone")))
		}
		var unveil func()
		if at.Is(page.Secret) {
			if unveil, err = w.session.Veil(ctx); err != nil {
				return err
			}
		}
		w.edit = &edit{
			unveil: unveil, aim: at, initial: state.Value, value: state.Value, page: w.snapshot,
			appeared: len(w.history.Appeared), console: len(w.trace.Console), network: len(w.trace.Network),
		}
	}
	e := w.edit
	// The page may echo a password, send it or clear it as soon as it has it.
	likely := e.value + text
	if e.Is(page.Secret) && text != "" {
		w.maskDraft(text)
		w.maskDraft(likely)
	}
	err := send()
	state, unread := w.session.FieldState(ctx, e.Node)
	if state == nil || state.Value == "" && text != "" && !e.Is(page.ReadOnly) {
		e.value, e.changed = likely, e.changed || text != ""
		w.endEdit()
		return cmp.Or(err, unread)
	}
	if e.value, e.changed = state.Value, e.changed || state.Value != e.value; e.Is(page.Secret) {
		w.maskDraft(e.value)
	}
	return err
}

func (w *standstill) maskDraft(text string) {
	if utf8.RuneCountInString(text) >= shortestDraft {
		w.session.Hide(secret.New(typedPassword, text))
	}
}

// watchEdit ends the edit once its field has lost the keyboard.
func (w *standstill) watchEdit(ctx context.Context) error {
	if w.edit == nil {
		return nil
	}
	state, err := w.session.FieldState(ctx, w.edit.Node)
	if state == nil || !state.Focused || state.Value == "" && w.edit.value != "" {
		w.endEdit()
	}
	return err
}

// endEdit records what was typed. It is called before any other input, which might send it.
func (w *standstill) endEdit() {
	e := w.edit
	if e != nil && e.unveil != nil {
		defer e.unveil()
	}
	if w.edit = nil; e == nil || !e.changed {
		return
	}
	if w.history.LastField = e.Ref; e.Is(page.Secret) {
		value, known := secret.New(typedPassword, e.value), w.redactor.Redact(e.value)
		w.redactor.Add(value)
		w.session.Hide(value)
		// What the page said meanwhile may hold a part of it, which no redactor knows.
		w.absorb()
		h, t := &w.history, &w.trace
		h.Appeared, t.Console, t.Network = h.Appeared[:min(e.appeared, len(h.Appeared))], t.Console[:e.console], t.Network[:e.network]
		if w.recording != nil {
			w.recordPassword(e, known)
			return
		}
		w.deed(`a password was typed by hand. With "Type credential", the recipe would hold only its name`, "typed a password into %s", e.Node)
		return
	}
	if e.Role != "combobox" {
		w.lesson.takeBack(e.Ref)
	}
	written := w.written(e.value)
	e.flaw = cmp.Or(e.flaw, w.flawOf(e, written))
	w.history.Entered(e.Node, e.value)
	w.record(e.aim, action.Action{Do: action.Fill, Value: written}, "typed %sinto %s", nameOnly(written), e.Node)
}

// flawOf says why typing the same text would not do on another day.
func (w *standstill) flawOf(e *edit, written string) string {
	literal := len(testcase.Placeholders(written)) == 0 && !page.Says(w.step.Action+"\n"+w.key.Data, e.value)
	switch {
	case e.initial != "" && e.initial != e.value && strings.Contains(e.value, e.initial):
		return "text was added to what " + e.String() + " held"
	case literal && (page.View{Snapshot: e.page, History: &page.History{}}).SignInForm().Code == e.Node, strings.Contains(e.Hint, "one-time-code"):
		return "a one-time code was typed by hand"
	case literal && len(e.value) > 3 && strings.ContainsAny(e.value, "0123456789") && page.Says(e.page.Root.Text(), e.value):
		return "the text for " + e.String() + " was copied from the page, and may differ next time"
	}
	return ""
}

// nameOnly returns a value for the trace if it is a placeholder. Anything else that a person types may be private.
func nameOnly(written string) string {
	if parts := testcase.Split(written); len(parts) == 1 && parts[0].Placeholder != nil {
		return written + " "
	}
	return ""
}

func (w *standstill) credentialOffers() (offers []protocol.CredentialOffer) {
	for _, name := range slices.Sorted(maps.Keys(w.credentials)) {
		fields := slices.DeleteFunc([]string{testcase.Username, testcase.Password, testcase.TOTP}, func(field string) bool {
			return w.credentials[name].Has(field) != nil
		})
		offers = append(offers, protocol.CredentialOffer{Name: name, Fields: fields})
	}
	return offers
}

// typeCredential types one of the run's credentials into the field that has the focus, by the rules for any step.
func (w *standstill) typeCredential(ctx context.Context, name, field string) error {
	if !slices.ContainsFunc(w.credentialOffers(), func(o protocol.CredentialOffer) bool { return o.Name == name && slices.Contains(o.Fields, field) }) {
		return refusal("this run has no such credential")
	}
	w.endEdit()
	at, err := w.focus(ctx)
	if err != nil {
		return err
	}
	if at.Node == nil || !at.TakesText() {
		return refusal("click the field for the credential first")
	}
	w.changing()
	written, done := testcase.Placeholder{Name: name, Credential: true, Field: field}.String(), len(w.trace.Done)
	if err := w.enter(ctx, at.Node, written); err != nil {
		return err
	}
	w.trace.Done = w.trace.Done[:done]
	w.lesson.takeBack(at.Ref)
	w.record(at, action.Action{Do: action.Fill, Value: written}, "typed %s into %s", written, at.Node)
	return nil
}
