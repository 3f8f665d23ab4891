package browser

import (
	"cmp"
	"context"
	"strings"
	"unicode/utf8"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp/kb"
)

const maxHeldKeys = 32

// The buttons in the DOM's order, and the bit of each among those held.
var (
	buttonNames = [...]input.MouseButton{"left", "middle", "right"}
	buttonBits  = [...]int64{1, 4, 2}
)

// Hand passes a person's mouse and keyboard on to the current tab, and knows what they hold down.
type Hand struct {
	session *Session
	keys    map[string]kb.Key
	buttons int64
	// dragTab is where native drags are being intercepted, and drag is the one under way.
	dragTab target.SessionID
	drag    *input.DragData
}

// Pointer is where the mouse is in the viewport, and what is done with it.
type Pointer struct {
	X, Y float64
	// Button is 0 for left, 1 for middle and 2 for right.
	Button, Clicks, Modifiers int
}

// NewHand returns a Hand that holds nothing.
func (s *Session) NewHand() *Hand { return &Hand{session: s, keys: map[string]kb.Key{}} }

func (h *Hand) mouse(kind input.DispatchMouseEventType, p Pointer) input.DispatchMouseEventParams {
	return input.DispatchMouseEventParams{Type: kind, X: p.X, Y: p.Y, Buttons: h.buttons, Modifiers: int64(p.Modifiers), ClickCount: int64(p.Clicks)}
}

func (h *Hand) sendMouse(ctx context.Context, params input.DispatchMouseEventParams) error {
	return h.deliver(ctx, send(h.session.conn, h.session.currentTab().id, input.DispatchMouseEvent, params))
}

func (h *Hand) deliver(ctx context.Context, batch ...call[cdp.Empty]) error {
	h.session.dirty, h.session.versionsKnown = true, false
	return delivered(h.session.deliver(ctx, batch...))
}

// Move moves the pointer, and with it whatever is being dragged.
func (h *Hand) Move(ctx context.Context, p Pointer) error {
	if dragging, err := h.dragOver(ctx, p); dragging {
		return err
	}
	params := h.mouse("mouseMoved", p)
	if h.buttons&buttonBits[0] != 0 {
		params.Button = buttonNames[0]
	}
	return h.sendMouse(ctx, params)
}

// dragOver moves a native drag, which takes the mouse over once the page has started one.
func (h *Hand) dragOver(ctx context.Context, p Pointer) (dragging bool, err error) {
	s := h.session
	if h.dragTab != "" && h.drag == nil {
		if s.locked(func() { h.drag = s.dragged }); h.drag != nil {
			err = h.deliver(ctx, s.dragEvent("dragEnter", p.X, p.Y, h.drag))
		}
	}
	if h.drag == nil || err != nil {
		return h.drag != nil, err
	}
	return true, h.deliver(ctx, s.dragEvent("dragOver", p.X, p.Y, h.drag))
}

// Down presses a button.
func (h *Hand) Down(ctx context.Context, p Pointer) error {
	s := h.session
	s.beginInput()
	if p.Button == 0 {
		h.dragTab, h.drag = s.currentTab().id, nil
		s.locked(func() { s.dragged = nil })
		post(s.conn, h.dragTab, input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: true})
	}
	h.buttons |= buttonBits[p.Button]
	params := h.mouse("mousePressed", p)
	params.Button, params.ClickCount = buttonNames[p.Button], max(params.ClickCount, 1)
	return h.sendMouse(ctx, params)
}

// Up lets a button go, if it is held.
func (h *Hand) Up(ctx context.Context, p Pointer) error {
	s := h.session
	if h.buttons&buttonBits[p.Button] == 0 {
		return nil
	}
	// The page tells of a drag that the last move started before it answers this.
	if err := s.flush(ctx); err != nil {
		return err
	}
	s.beginInput()
	return h.lift(ctx, p, "drop")
}

func (h *Hand) lift(ctx context.Context, p Pointer, dragEnd input.DispatchDragEventType) error {
	s := h.session
	h.buttons &^= buttonBits[p.Button]
	if p.Button == 0 {
		defer post(s.conn, h.dragTab, input.SetInterceptDrags, input.SetInterceptDragsParams{})
		dragging, err := h.dragOver(ctx, p)
		data := h.drag
		if h.dragTab, h.drag = "", nil; dragging {
			return cmp.Or(err, h.deliver(ctx, s.dragEvent(dragEnd, p.X, p.Y, data)))
		}
	}
	params := h.mouse("mouseReleased", p)
	params.Button, params.ClickCount = buttonNames[p.Button], max(params.ClickCount, 1)
	return h.sendMouse(ctx, params)
}

// Wheel scrolls what is under the pointer.
func (h *Hand) Wheel(ctx context.Context, p Pointer, dx, dy float64) error {
	params := h.mouse("mouseWheel", p)
	params.DeltaX, params.DeltaY = dx, dy
	return h.sendMouse(ctx, params)
}

// KeyDown presses a key, given as the DOM's key and code. One that no keyboard has is left out.
func (h *Hand) KeyDown(ctx context.Context, name, code string, modifiers int) error {
	key, known := keyNamed(name)
	if r, size := utf8.DecodeRuneInString(name); size > 0 && size == len(name) {
		key = keyFor(r)
		key.Code = cmp.Or(code, key.Code)
		// Shortcuts go by the key's place, in layouts that have no Latin letters.
		if letter, isLetter := strings.CutPrefix(code, "Key"); key.Windows == 0 && isLetter && len(letter) == 1 {
			key.Windows = int64(letter[0])
		}
	}
	if !known || len(h.keys) >= maxHeldKeys {
		return nil
	}
	key.Shift = false
	h.keys[cmp.Or(code, name)] = key
	h.session.beginInput()
	return h.deliver(ctx, h.session.key("keyDown", key, int64(modifiers)))
}

// KeyUp lets a key go, if it is held.
func (h *Hand) KeyUp(ctx context.Context, name, code string, modifiers int) error {
	key, held := h.keys[cmp.Or(code, name)]
	if !held {
		return nil
	}
	delete(h.keys, cmp.Or(code, name))
	return h.deliver(ctx, h.session.key("keyUp", key, int64(modifiers)))
}

// Insert types a text in one piece, as pasting and input methods do.
func (h *Hand) Insert(ctx context.Context, text string) error {
	h.session.beginInput()
	return h.deliver(ctx, h.session.insert(text, unidentified)...)
}

// Release lets go of all that is held. Buttons come up outside the page, so that nothing is clicked or dropped.
func (h *Hand) Release(ctx context.Context) (err error) {
	for held := range h.keys {
		err = cmp.Or(err, h.KeyUp(ctx, "", held, 0))
	}
	for button, bit := range buttonBits {
		if h.buttons&bit != 0 {
			err = cmp.Or(err, h.lift(ctx, Pointer{X: -1, Y: -1, Button: button}, "dragCancel"))
		}
	}
	return err
}
