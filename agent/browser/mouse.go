package browser

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"

	"testhand/agent/page"
	"testhand/shared/action"
)

// Press is a way to click.
type Press struct {
	button  input.MouseButton
	buttons int64
	count   int64
}

// PressFor returns the way to click that a verb stands for.
func PressFor(verb action.Verb) Press {
	switch verb {
	case action.DoubleClick:
		return Press{"left", 1, 2}
	case action.RightClick:
		return Press{"right", 2, 1}
	}
	return Press{"left", 1, 1}
}

func (s *Session) mouse(kind input.DispatchMouseEventType, x, y float64, p Press) call[cdp.Empty] {
	if kind == "mouseReleased" {
		p.buttons = 0
	}
	return send(s.conn, s.currentTab().id, input.DispatchMouseEvent, input.DispatchMouseEventParams{
		Type: kind, X: x, Y: y, Button: p.button, Buttons: p.buttons, ClickCount: p.count,
	})
}

// Click clicks an element of the last snapshot with real input.
func (s *Session) Click(ctx context.Context, n *page.Node, p Press) error {
	if s.openDialog() != nil {
		if n.Ref.Element != page.DialogAccept && n.Ref.Element != page.DialogDismiss || n.Ref.Document != 0 {
			return ErrChanged
		}
		return s.Answer(ctx, n.Ref.Element == page.DialogAccept)
	}
	at, err := s.aim(ctx, n, toPress)
	if err != nil {
		return err
	}
	return s.clickAt(ctx, at, p)
}

// ClickPoint clicks a place in the viewport, for what has no element of its own.
func (s *Session) ClickPoint(ctx context.Context, x, y float64, p Press) error {
	return s.clickAt(ctx, shot{point{X: x, Y: y}, s.visibleDocuments()}, p)
}

// doubleClickGap parts two clicks: an app that times them itself takes two in one millisecond for one.
const doubleClickGap = 3 * time.Millisecond

func (s *Session) clickAt(ctx context.Context, at shot, p Press) error {
	s.beginInput()
	batch := []call[cdp.Empty]{s.mouse("mouseMoved", at.X, at.Y, Press{})}
	for count := range p.count {
		if p.count = count + 1; count > 0 {
			time.Sleep(doubleClickGap)
			batch = nil
		}
		batch = append(batch, s.mouse("mousePressed", at.X, at.Y, p), s.mouse("mouseReleased", at.X, at.Y, p))
		if err := s.deliver(ctx, batch...); err != nil {
			return delivered(err)
		}
	}
	missed, err := s.disarm(ctx, at.documents)
	if missed {
		return &Obstacle{Kind: "missed"}
	}
	return err
}

// Hover moves the pointer onto an element.
func (s *Session) Hover(ctx context.Context, n *page.Node) error {
	at, err := s.aim(ctx, n, toPoint)
	if err != nil {
		return err
	}
	s.beginInput()
	return delivered(s.deliver(ctx, s.mouse("mouseMoved", at.X, at.Y, Press{})))
}

// Drag drags an element onto another, or to its upper or lower edge.
func (s *Session) Drag(ctx context.Context, from, to *page.Node, place action.Place) error {
	goal, err := s.aim(ctx, to, toPoint)
	if err != nil {
		return err
	}
	start, err := s.aim(ctx, from, toPoint)
	if err != nil {
		return err
	}
	tab, held := s.currentTab().id, Press{"left", 1, 0}
	s.beginInput()
	s.locked(func() { s.dragged = nil })
	post(s.conn, tab, input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: true})
	defer post(s.conn, tab, input.SetInterceptDrags, input.SetInterceptDragsParams{})

	// A native drag takes the mouse over, and from then on gets drag events instead.
	var data *input.DragData
	move := func(x, y float64) error {
		first := data == nil
		if s.locked(func() { data = s.dragged }); data == nil {
			err = s.deliver(ctx, s.mouse("mouseMoved", x, y, held))
		} else if first {
			err = s.deliver(ctx, s.dragEvent("dragEnter", x, y, data))
		} else {
			err = s.deliver(ctx, s.dragEvent("dragOver", x, y, data))
		}
		if err == nil {
			_, err = probe[struct{}](ctx, s, start.documents[0], "nextFrame")
		}
		return err
	}
	if err := s.deliver(ctx, s.mouse("mouseMoved", start.X, start.Y, Press{}), s.mouse("mousePressed", start.X, start.Y, PressFor(action.Click))); err != nil {
		return delivered(err)
	}
	// The boxes come from one snapshot, so the way between them holds wherever the page has scrolled.
	endX := start.X + float64(to.Box.X+to.Box.Width/2-from.Box.X-from.Box.Width/2)
	share := map[action.Place]float64{action.Above: 0.15, action.Below: 0.85, action.In: 0.5, action.Near: 0.5}[place]
	endY := start.Y + float64(to.Box.Y-from.Box.Y-from.Box.Height/2) + share*float64(to.Box.Height)
	if (place == action.In || place == action.Near) && !start.Scrolled {
		// The middle of a large canvas may be far out of view.
		endX, endY = goal.X, goal.Y
	}
	for _, at := range [][2]float64{{start.X + 6, start.Y + 6}, {start.X + 12, start.Y}, {endX + 2, endY}, {endX + 1, endY}, {endX, endY}} {
		if err := move(at[0], at[1]); err != nil {
			return delivered(err)
		}
	}
	if data != nil {
		err = s.deliver(ctx, s.dragEvent("drop", endX, endY, data))
	} else {
		err = s.deliver(ctx, s.mouse("mouseReleased", endX, endY, PressFor(action.Click)))
	}
	if err != nil {
		return delivered(err)
	}
	return s.flush(ctx)
}

func (s *Session) dragEvent(kind input.DispatchDragEventType, x, y float64, data *input.DragData) call[cdp.Empty] {
	return send(s.conn, s.currentTab().id, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: x, Y: y, Data: data})
}

// ScrollTo scrolls the page, or a scrolling part of it, to an offset.
func (s *Session) ScrollTo(ctx context.Context, scroller *page.Node, top int) error {
	return s.scroll(ctx, scroller, "scrollTo", top)
}

// Reveal scrolls an element to the middle of the view.
func (s *Session) Reveal(ctx context.Context, n *page.Node) error {
	return s.scroll(ctx, n, "reveal", 0)
}

func (s *Session) scroll(ctx context.Context, n *page.Node, function string, top int) error {
	d, err := s.documentOf(n.Ref)
	if err != nil {
		return err
	}
	s.beginInput()
	_, err = probe[struct{}](ctx, s, d, function, n.Ref.Element, top)
	return delivered(err)
}
