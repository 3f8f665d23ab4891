package browser

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"testhand/agent/page"
	"testhand/agent/secret"
)

// ErrUnknownKey refuses a key that no keyboard has.
var ErrUnknownKey = errors.New("there is no such key")

// ErrUndone says that input reached a control, and that the page put the control back.
var ErrUndone = errors.New("the page took the choice back")

// unidentified stands for a character that has no key, or that the page must not learn from a key.
var unidentified = kb.Key{Key: "Unidentified"}

func keyFor(r rune) kb.Key {
	if r == '\n' {
		r = '\r'
	}
	// The table keeps named keys at code points that are also letters.
	if key := kb.Keys[r]; key != nil && r < utf8.RuneSelf {
		return *key
	}
	return kb.Key{Key: string(r), Text: string(r)}
}

func keyNamed(name string) (kb.Key, bool) {
	if r, size := utf8.DecodeRuneInString(name); size == len(name) && size > 0 {
		return keyFor(unicode.ToLower(r)), true
	}
	if strings.EqualFold(name, "Space") {
		return keyFor(' '), true
	}
	for r, key := range kb.Keys {
		if strings.EqualFold(key.Key, name) && r != '\n' {
			return *key, true
		}
	}
	return kb.Key{}, false
}

func (s *Session) key(kind input.DispatchKeyEventType, key kb.Key, modifiers int64) call[cdp.Empty] {
	params := input.DispatchKeyEventParams{Type: kind, Key: key.Key, Code: key.Code, WindowsVirtualKeyCode: key.Windows, Modifiers: modifiers}
	if key.Shift {
		params.Modifiers |= int64(kb.ModifierShift)
	}
	if kind == "keyDown" && modifiers&^int64(kb.ModifierShift) == 0 {
		params.Text = key.Text
	}
	return send(s.conn, s.currentTab().id, input.DispatchKeyEvent, params)
}

func (s *Session) stroke(key kb.Key, modifiers int64) []call[cdp.Empty] {
	return []call[cdp.Empty]{s.key("keyDown", key, modifiers), s.key("keyUp", key, modifiers)}
}

// PressKey presses a key or a chord, such as "Enter" or "Control+z", wherever the focus is.
func (s *Session) PressKey(ctx context.Context, chord string) error {
	if s.openDialog() != nil && (chord == "Enter" || chord == "Escape") {
		return s.Answer(ctx, chord == "Enter")
	}
	var keys []kb.Key
	for name := range strings.SplitSeq(chord, "+") {
		key, known := keyNamed(name)
		if !known {
			return fmt.Errorf("%w: %s", ErrUnknownKey, name)
		}
		keys = append(keys, key)
	}
	s.beginInput()
	bits := map[string]int64{"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}
	var batch []call[cdp.Empty]
	var modifiers int64
	for _, key := range keys {
		modifiers |= bits[key.Key]
		batch = append(batch, s.key("keyDown", key, modifiers))
	}
	for i := range keys {
		key := keys[len(keys)-1-i]
		modifiers &^= bits[key.Key]
		batch = append(batch, s.key("keyUp", key, modifiers))
	}
	if err := s.deliver(ctx, batch...); err != nil {
		return delivered(err)
	}
	return s.flush(ctx)
}

// Focus gives an element the keyboard.
func (s *Session) Focus(ctx context.Context, n *page.Node) error {
	return s.operate(ctx, n, "focus", nil)
}

// Type replaces what a field holds, and returns what it holds afterwards.
// A field that reacts to single keys gets them one by one.
func (s *Session) Type(ctx context.Context, n *page.Node, text string) (string, error) {
	if d := s.openDialog(); d != nil && n.Ref == (page.Ref{Element: page.DialogInput}) {
		d.answer = text
		return text, nil
	}
	keyed := n.Is(page.Keyed) || n.Role == "combobox" || n.Type == "tel" || strings.Contains(n.Placeholder+n.Value, "__")
	return s.replace(ctx, n, text, func() (batch []call[cdp.Empty]) {
		if text == "" {
			return s.stroke(keyFor('\u007f'), 0)
		}
		if !keyed || strings.ContainsAny(text, "\t\n") {
			last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(text))
			return s.insert(text, keyFor(last))
		}
		for _, r := range text {
			batch = append(batch, s.stroke(keyFor(r), 0)...)
		}
		return batch
	})
}

// TypeSecret is Type for a secret: the one place that hands one to a page. It reports whether the field took anything.
// The text goes in one piece, so that a moving focus cannot carry a part of it elsewhere.
// Only a row of one-character boxes, as for a one-time code, gets single keys.
func (s *Session) TypeSecret(ctx context.Context, n *page.Node, value secret.Value) (bool, error) {
	text := value.Reveal()
	after, err := s.replace(ctx, n, text, func() (batch []call[cdp.Empty]) {
		if n.Is(page.Secret) || !n.Is(page.Keyed) {
			return s.insert(text, unidentified)
		}
		for _, r := range text {
			batch = append(batch, s.stroke(keyFor(r), 0)...)
		}
		return batch
	})
	return after != "", err
}

// insert types text in one piece, inside one key's events, for the pages that listen only to keys.
func (s *Session) insert(text string, key kb.Key) []call[cdp.Empty] {
	return []call[cdp.Empty]{
		s.key("rawKeyDown", key, 0),
		send(s.conn, s.currentTab().id, input.InsertText, input.InsertTextParams{Text: text}),
		s.key("keyUp", key, 0),
	}
}

func (s *Session) replace(ctx context.Context, n *page.Node, text string, keys func() []call[cdp.Empty]) (string, error) {
	at, err := s.aim(ctx, n, toType)
	if err != nil {
		return "", err
	}
	s.beginInput()
	if err := s.deliver(ctx, keys()...); err != nil {
		return text, delivered(err)
	}
	value := s.evaluate(at.documents[0], true, "currentValue", n.Ref.Element)
	defer value.abandon()
	if missed, err := s.disarm(ctx, at.documents); err != nil || missed {
		if missed {
			err = &Obstacle{Kind: "unfocused"}
		}
		return "", err
	}
	after, err := resultOf[*string](ctx, s, value, s.leaving)
	if after == nil && (err == nil || errors.Is(err, errWoken) || delivered(err) == nil) {
		return text, nil // The field went away on taking the text.
	}
	if err != nil {
		return "", err
	}
	return *after, nil
}

// SetValue sets a date, time, range or colour field to a value in its canonical spelling.
func (s *Session) SetValue(ctx context.Context, n *page.Node, value string) error {
	return s.operate(ctx, n, "setValue", value)
}

// PickOption chooses an option of a plain dropdown by its place. It returns ErrUndone if the page chose another at once.
func (s *Session) PickOption(ctx context.Context, n *page.Node, index int) error {
	return s.operate(ctx, n, "pickOption", index)
}

// operate uses a control whose picker is outside the page, provided that a user could reach the control.
func (s *Session) operate(ctx context.Context, n *page.Node, function string, value any) error {
	at, err := s.aim(ctx, n, toPoint)
	if err != nil {
		return err
	}
	s.beginInput()
	outcome, err := probe[any](ctx, s, at.documents[0], function, n.Ref.Element, value)
	switch outcome {
	case false:
		return &Obstacle{Kind: Refused}
	case "undone":
		return ErrUndone
	}
	return delivered(err)
}
