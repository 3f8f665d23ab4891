package browser

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"

	"testhand/agent/page"
)

// Obstacle says why input could not reach an element. None was delivered, so it is safe to try again.
type Obstacle struct {
	Kind string
	// Cover is what lies over the element, if that is the obstacle.
	Cover page.Ref
}

// The kinds of obstacle that the caller may do something about.
const (
	Covered = "covered"
	Refused = "refused"
)

func (o *Obstacle) Error() string {
	return map[string]string{
		Covered: "is covered", Refused: "does not take that value", "stale": "keeps changing", "moving": "keeps moving",
		"unreachable": "cannot be scrolled into view", "unfocused": "does not take the focus", "missed": "moves away from the pointer",
	}[o.Kind]
}

type point struct {
	X        float64 `json:"x"`
	Y        float64 `json:"y"`
	Obstacle string  `json:"obstacle"`
	Cover    int     `json:"cover"`
	Scrolled bool    `json:"scrolled"`
}

// The purposes of aiming. Pressing and typing arm a guard that swallows input which lands elsewhere.
const (
	toPoint = "point"
	toPress = "press"
	toType  = "type"
)

// shot is where to send input for an element, and the documents on the way to it, its own first.
type shot struct {
	point
	documents []document
}

func (s *Session) aim(ctx context.Context, n *page.Node, purpose string) (shot, error) {
	d, err := s.documentOf(n.Ref)
	if err != nil {
		return shot{}, err
	}
	var read int
	s.locked(func() { read = d.read })
	aimed := shot{documents: []document{d}}
	aimed.point, err = probe[point](ctx, s, d, "aim", n.Ref.Element, read, purpose)
	scrolled := aimed.Scrolled
	for err == nil && aimed.Obstacle == "" && d.frame != d.tab.main {
		owner := d.owner
		if d, err = s.documentOf(owner); err == nil {
			aimed.documents = append(aimed.documents, d)
			aimed.point, err = probe[point](ctx, s, d, "throughFrame", owner.Element, aimed.X, aimed.Y, purpose != toPoint)
			scrolled = scrolled || aimed.Scrolled
		}
	}
	s.dirty, s.versionsKnown = s.dirty || scrolled, false
	if err == nil && aimed.Obstacle != "" {
		err = &Obstacle{aimed.Obstacle, page.Ref{Document: d.document, Element: aimed.Cover}}
	}
	if errors.Is(err, errDialog) {
		return aimed, ErrChanged
	}
	if err != nil && len(aimed.documents) > 1 {
		_, _ = probeAll[string](ctx, s, aimed.documents, nil, "disarm") // The first error says more.
	}
	return aimed, err
}

// beginInput notes that what the page does from now on is an answer to input.
func (s *Session) beginInput() {
	s.locked(func() {
		s.lastInput, s.answered, s.interrupted = time.Now(), false, false
		s.chooser, s.serverError = nil, ""
	})
	s.dirty, s.versionsKnown = true, false
}

// delivered drops the errors that only show that input had its effect: a dialog, or a page that went away.
func delivered(err error) error {
	if errors.Is(err, errDialog) || errors.Is(err, ErrChanged) {
		return nil
	}
	return err
}

// deliver waits for input that was sent in one batch.
func (s *Session) deliver(ctx context.Context, batch ...call[cdp.Empty]) error {
	for _, c := range batch {
		defer c.abandon()
	}
	for _, c := range batch {
		if _, err := await(ctx, s, c, nil); err != nil {
			if ctx.Err() == nil && !errors.Is(err, ErrCrashed) && !errors.Is(err, errDialog) {
				return ErrChanged // The browser refuses input for a page that is going away.
			}
			return err
		}
	}
	return nil
}

// leaving reports whether the top document is being replaced. Calls to it then wait for the next one.
func (s *Session) leaving() bool { return !s.current.main.loadingSince.IsZero() }

// flush makes a round trip, after which the navigations and requests that input started are known.
func (s *Session) flush(ctx context.Context) error {
	_, err := s.disarm(ctx, s.visibleDocuments())
	return err
}

// disarm lifts the guards, and reports whether the first document's element was missed.
func (s *Session) disarm(ctx context.Context, documents []document) (missed bool, err error) {
	verdicts, err := probeAll[string](ctx, s, documents, s.leaving, "disarm")
	if errors.Is(err, errWoken) {
		return false, nil
	}
	return slices.Contains(verdicts, "missed"), delivered(err)
}
