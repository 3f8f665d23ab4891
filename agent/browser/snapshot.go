package browser

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"testhand/agent/page"
)

type reading struct {
	Version  int    `json:"version"`
	Title    string `json:"title"`
	Width    int    `json:"width"`
	Height   int    `json:"height"`
	Tree     string `json:"tree"`
	Complete bool   `json:"complete"`
}

// Snapshot reads the current tab, or returns the last snapshot if that still stands.
// It returns ErrChanged if a document went away meanwhile.
func (s *Session) Snapshot(ctx context.Context) (*page.Snapshot, error) {
	snapshot, err := s.read(ctx)
	if d := s.openDialog(); d != nil {
		return d.snapshot(), nil
	}
	if errors.Is(err, errDialog) {
		err = ErrChanged
	}
	if err == nil {
		s.locked(func() { snapshot.ServerError = s.serverError })
	}
	return snapshot, err
}

func (s *Session) read(ctx context.Context) (*page.Snapshot, error) {
	if stale, err := s.Stale(ctx); err != nil || !stale {
		return s.last, err
	}
	documents := s.visibleDocuments()
	readings, err := probeAll[reading](ctx, s, documents, nil, "snapshot")
	if err != nil {
		return nil, err
	}
	top, _ := page.Parse(0, "")
	frames, complete := map[page.Ref]*page.Node{}, true
	var first reading
	for i, d := range documents {
		root, err := page.Parse(d.document, readings[i].Tree)
		if err != nil {
			return nil, err
		}
		complete = complete && readings[i].Complete
		if d.frame == d.tab.main {
			top, first = root, readings[i]
		} else if owner, err := s.ownerOf(ctx, d, documents); err == nil && s.loaded(d.frame) {
			frames[owner] = root
		}
	}
	snapshot := page.New(top, frames)
	snapshot.Title, snapshot.Viewport = first.Title, page.Box{Width: first.Width, Height: first.Height}
	s.locked(func() {
		snapshot.URL, snapshot.Status = s.current.main.url, s.current.main.status
		snapshot.Popup = s.current.opener != nil
		for i, d := range documents {
			d.version, d.read = readings[i].Version, readings[i].Version
		}
	})
	if !complete {
		snapshot.Gaps = append(snapshot.Gaps, "what lies past 200,000 elements or 500 levels")
	}
	if snapshot.Root.All(isUnreadEmbed) != nil {
		snapshot.Gaps = append(snapshot.Gaps, "an embedded document")
	}
	s.last, s.lastDocuments, s.dirty = snapshot, documents, false
	return snapshot, nil
}

// loaded reports whether a frame shows a page, and not the browser's own excuse for one.
func (s *Session) loaded(f *frame) (ok bool) {
	s.locked(func() { ok = f.failure == "" })
	return ok
}

func isUnreadEmbed(n *page.Node) bool {
	embeds := n.Tag == "iframe" || n.Tag == "frame" || n.Tag == "embed" || n.Tag == "object"
	return embeds && !n.Is(page.Unseen) && len(n.Children) == 0 && n.Box.Width > 20 && n.Box.Height > 20
}

// Stale reports whether the page may differ from the last snapshot.
func (s *Session) Stale(ctx context.Context) (stale bool, err error) {
	documents := s.visibleDocuments()
	if s.last == nil || s.dirty || len(documents) != len(s.lastDocuments) ||
		slices.ContainsFunc(documents, func(d document) bool { return !slices.Contains(s.lastDocuments, d) }) {
		return true, nil
	}
	var versions []int
	if !s.versionsKnown {
		if versions, err = probeAll[int](ctx, s, documents, nil, "version"); errors.Is(err, ErrChanged) || errors.Is(err, errDialog) {
			return true, nil
		}
	}
	s.locked(func() {
		for i, version := range versions {
			documents[i].version = version
		}
		stale = s.current.main.url != s.last.URL || slices.ContainsFunc(documents, func(d document) bool { return d.version != d.read })
	})
	if !stale && versions != nil {
		s.confirmedAt = time.Now()
	}
	return stale, err
}

// ownerOf returns the element that shows a frame.
func (s *Session) ownerOf(ctx context.Context, d document, documents []document) (page.Ref, error) {
	at := -1
	s.locked(func() { at = slices.IndexFunc(documents, func(other document) bool { return other.frame == d.parent }) })
	if at < 0 {
		return page.Ref{}, ErrChanged
	}
	parent := documents[at]
	if d.owner.Document == parent.document {
		return d.owner, nil
	}
	session := parent.session
	owner, err := await(ctx, s, send(s.conn, session, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: d.frame.id}), nil)
	if err != nil {
		return page.Ref{}, err
	}
	node, err := await(ctx, s, send(s.conn, session, dom.ResolveNode, dom.ResolveNodeParams{
		BackendNodeID: owner.BackendNodeID, ExecutionContextID: parent.worldRef.id,
	}), nil)
	if err != nil {
		return page.Ref{}, err
	}
	ref, err := await(ctx, s, send(s.conn, session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		FunctionDeclaration: "function () { return probe.refOf(this) }", ObjectID: node.Object.ObjectID, ReturnByValue: new(true),
	}), nil)
	if err != nil {
		return page.Ref{}, err
	}
	d.owner.Document = parent.document
	err = decode(ref.Result.Value, &d.owner.Element)
	return d.owner, err
}
