package browser

import (
	"context"
	"errors"

	"testhand/agent/page"
	"testhand/shared/protocol"
)

// Under returns the element of the last snapshot that input at a place in the viewport would reach, or nil.
func (s *Session) Under(ctx context.Context, snapshot *page.Snapshot, x, y float64) (*page.Node, error) {
	var hit *page.Node
	for root, corner := snapshot.Root, (page.Box{}); root != nil; root, corner = hit.Framed(), hit.Box {
		d, err := s.documentOf(root.Ref)
		if err != nil {
			return nil, err
		}
		element, err := probe[int](ctx, s, d, "under", x-float64(corner.X), y-float64(corner.Y))
		if err != nil {
			return nil, err
		}
		if hit = snapshot.Node(page.Ref{Document: d.document, Element: element}); hit == nil {
			break
		}
	}
	return hit, nil
}

// FieldState is what a field holds, be it a password, and whether it has the keyboard.
type FieldState struct {
	Focused bool   `json:"focused"`
	Value   string `json:"value"`
}

// FieldState reads a field. It returns nil if the field is gone, or on its way out.
func (s *Session) FieldState(ctx context.Context, n *page.Node) (*FieldState, error) {
	d, err := s.documentOf(n.Ref)
	if err != nil {
		return nil, delivered(err)
	}
	state, err := resultOf[*FieldState](ctx, s, s.evaluate(d, true, "fieldState", n.Ref.Element), s.leaving)
	if errors.Is(err, errWoken) {
		return nil, nil
	}
	return state, delivered(err)
}

// Options lists the entries of a plain dropdown.
func (s *Session) Options(ctx context.Context, n *page.Node) ([]protocol.Option, error) {
	d, err := s.documentOf(n.Ref)
	if err != nil {
		return nil, err
	}
	return probe[[]protocol.Option](ctx, s, d, "optionsOf", n.Ref.Element)
}

// Dialog returns the browser's own dialog, if one is open. Its texts may hold secrets.
func (s *Session) Dialog() *protocol.Dialog {
	d := s.openDialog()
	if d == nil {
		return nil
	}
	return &protocol.Dialog{Kind: d.kind, Message: d.message, Default: d.answer}
}

// StopChoosing leaves the open file dialog unanswered.
func (s *Session) StopChoosing() { s.locked(func() { s.chooser = nil }) }

// Crashed reports whether the browser or the current tab has died.
func (s *Session) Crashed() (crashed bool) {
	s.locked(func() { crashed = s.current.crashed })
	return crashed || !s.Alive()
}
