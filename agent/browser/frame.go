package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"testhand/agent/page"
)

type frame struct {
	id     cdp.FrameID
	tab    *tab
	parent *frame
	world  worldRef
	// owner is the frame's element in its parent's document, once known.
	owner       page.Ref
	url, origin string
	status      int
	// failure is why the last navigation brought no page.
	failure string
	// A navigation is first requested, which may come to nothing, and then loading.
	requestedAt, loadingSince, committedAt time.Time
	// version counts the document's changes, and read is its value at the last snapshot.
	version, read int
}

// worldRef is where the probe runs for one document.
type worldRef struct {
	session  target.SessionID
	id       runtime.ExecutionContextID
	uniqueID string
	document int
}

// document is a frame's present document, as a copy that is safe to use without the mutex.
type document struct {
	*frame
	worldRef
}

func (s *Session) frame(t *tab, id cdp.FrameID) *frame {
	if s.frames[id] == nil {
		s.frames[id] = &frame{id: id, tab: t}
	}
	return s.frames[id]
}

func (s *Session) dropFrame(f *frame) {
	delete(s.frames, f.id)
	s.dropRequests(f, "")
	s.dropChildren(f)
}

func (s *Session) dropChildren(f *frame) {
	for _, child := range s.frames {
		if child.parent == f {
			s.dropFrame(child)
		}
	}
}

// visibleDocuments lists the current tab's documents, the top one first.
func (s *Session) visibleDocuments() (documents []document) {
	s.locked(func() {
		for _, f := range s.frames {
			if f.tab == s.current && f.world.document != 0 {
				documents = append(documents, document{f, f.world})
			}
		}
		slices.SortFunc(documents, func(a, b document) int { return a.depth() - b.depth() })
	})
	return documents
}

func (f *frame) depth() int {
	if f.parent == nil {
		return 0
	}
	return f.parent.depth() + 1
}

func (s *Session) documentOf(ref page.Ref) (document, error) {
	for _, d := range s.visibleDocuments() {
		if d.document == ref.Document {
			return d, nil
		}
	}
	return document{}, ErrChanged
}

// Origin returns the origin of the document that an element is in, or "" if it is gone.
func (s *Session) Origin(n *page.Node) (origin string) {
	if d, err := s.documentOf(n.Ref); err == nil {
		s.locked(func() { origin = d.origin })
	}
	return origin
}

type evaluation = call[runtime.EvaluateResult]

func (s *Session) evaluate(d document, byValue bool, function string, args ...any) evaluation {
	// Arguments go as JSON, so that no text can become code.
	list, _ := json.Marshal(append([]any{}, args...))
	return send(s.conn, d.session, runtime.Evaluate, runtime.EvaluateParams{
		Expression: fmt.Sprintf("probe.%s(...%s)", function, list), UniqueContextID: d.uniqueID,
		ReturnByValue: &byValue, AwaitPromise: new(true),
	})
}

// remote awaits an evaluation. A document that went away gives ErrChanged.
func (s *Session) remote(ctx context.Context, e evaluation, stop func() bool) (*runtime.RemoteObject, error) {
	reply, err := await(ctx, s, e, stop)
	if isRefusal(err) {
		return nil, ErrChanged
	}
	if err != nil {
		return nil, err
	}
	if reply.ExceptionDetails != nil {
		return nil, fmt.Errorf("reading the page: %s", reply.Result.Description)
	}
	return reply.Result, nil
}

func resultOf[R any](ctx context.Context, s *Session, e evaluation, stop func() bool) (result R, err error) {
	object, err := s.remote(ctx, e, stop)
	if err == nil && len(object.Value) > 0 {
		err = decode(object.Value, &result)
	}
	return result, err
}

// probe calls a function of the page script in one document.
func probe[R any](ctx context.Context, s *Session, d document, function string, args ...any) (R, error) {
	return resultOf[R](ctx, s, s.evaluate(d, true, function, args...), nil)
}

// probeAll calls a function in all the documents at once.
func probeAll[R any](ctx context.Context, s *Session, documents []document, stop func() bool, function string, args ...any) ([]R, error) {
	calls := make([]evaluation, len(documents))
	for i, d := range documents {
		calls[i] = s.evaluate(d, true, function, args...)
		defer calls[i].abandon()
	}
	results := make([]R, len(documents))
	for i, call := range calls {
		var err error
		if results[i], err = resultOf[R](ctx, s, call, stop); err != nil {
			return nil, err
		}
	}
	return results, nil
}
