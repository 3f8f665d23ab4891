package browser

import (
	"context"
	_ "embed"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/runtime"

	"testhand/agent/page"
	"testhand/shared/run"
)

var (
	// axeScript is axe-core as its makers publish it, under the Mozilla Public License 2.0.
	//
	//go:embed script/dist/axe/axe.min.js
	axeScript string
	//go:embed script/dist/audit.js
	auditScript string
)

// ErrUnaudited says that axe-core could not work on the page.
var ErrUnaudited = errors.New("axe-core could not examine the page")

// auditPart is one document's results, and the frames whose results must follow them.
type auditPart struct {
	Result string `json:"result"`
	Frames []struct {
		Element int    `json:"element"`
		Context string `json:"context"`
	} `json:"frames"`
}

// Audit returns the accessibility violations of the current tab and its frames. A frame that shows no document
// is left out, and is among a snapshot's Gaps. It returns ErrChanged if a document went away meanwhile.
func (s *Session) Audit(ctx context.Context) (violations []run.Violation, err error) {
	documents := s.visibleDocuments()
	if len(documents) == 0 {
		return nil, ErrChanged
	}
	framed := map[page.Ref]document{}
	for _, d := range documents[1:] {
		if owner, err := s.ownerOf(ctx, d, documents); err == nil && s.loaded(d.frame) {
			framed[owner] = d
		}
	}
	parts, err := s.auditTree(ctx, documents[0], "", framed)
	if err == nil {
		violations, err = probe[[]run.Violation](ctx, s, documents[0], "auditFinish", parts)
	}
	if err != nil && ctx.Err() == nil && !errors.Is(err, ErrChanged) && !errors.Is(err, ErrCrashed) {
		err = fmt.Errorf("%w: %w", ErrUnaudited, err)
	}
	return violations, err
}

// auditTree returns the results of a document and then of its frames, depth first, as axe-core joins them.
func (s *Session) auditTree(ctx context.Context, d document, axeContext string, framed map[page.Ref]document) ([]string, error) {
	if err := s.loadAxe(ctx, d); err != nil {
		return nil, err
	}
	part, err := probe[auditPart](ctx, s, d, "auditPart", axeContext)
	if err != nil {
		return nil, err
	}
	parts := []string{part.Result}
	for _, f := range part.Frames {
		below := []string{"null"}
		if child, shown := framed[page.Ref{Document: d.document, Element: f.Element}]; shown {
			if below, err = s.auditTree(ctx, child, f.Context, framed); err != nil {
				return nil, err
			}
		}
		parts = append(parts, below...)
	}
	return parts, nil
}

func (s *Session) loadAxe(ctx context.Context, d document) error {
	evaluate := func(script string) (bool, error) {
		return resultOf[bool](ctx, s, send(s.conn, d.session, runtime.Evaluate, runtime.EvaluateParams{
			Expression: script + "\n;'auditPart' in probe", UniqueContextID: d.uniqueID, ReturnByValue: new(true),
		}), nil)
	}
	loaded, err := evaluate("")
	if err == nil && !loaded {
		_, err = evaluate(auditScript + ";probe.loadAxe((setTimeout) => {" + axeScript + "\n})")
	}
	return err
}
