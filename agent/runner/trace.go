package runner

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/run"
)

// PictureFolder is where a trace says that its screenshots are.
const PictureFolder = "screenshots"

const (
	maxTraceText  = 1000
	maxTraceNotes = 20
)

type mark struct {
	kind run.MarkKind
	ref  page.Ref
}

func (s *stepRun) mark(kind run.MarkKind, n *page.Node) {
	if m := (mark{kind, n.Face().Ref}); !slices.Contains(s.marks, m) {
		s.marks = append(s.marks, m)
	}
}

var (
	unsafeInName = regexp.MustCompile(`[^A-Za-z0-9_-]+`)
	pictureName  = regexp.MustCompile(`^case\d+-[\w-]*-(step|pre)\d+\.jpg$`)
)

// IsPictureName reports whether a Runner could have given a screenshot this name.
func IsPictureName(name string) bool { return pictureName.MatchString(name) }

// record gives the step its screenshot and marks. Where the page is as the last one shows it, that one serves again.
func (s *stepRun) record(ctx context.Context) error {
	if s.snapshot == nil {
		return nil
	}
	before := s.pictured
	if s.shot == nil && (s.snapshot != s.pictured || s.acted) && !s.snapshot.Native {
		if err := s.shoot(ctx); err != nil {
			return err
		}
	}
	if s.shot != nil {
		id := unsafeInName.ReplaceAllString(s.clean(s.ID), "_")
		kind := map[bool]string{true: "pre", false: "step"}[s.precondition]
		s.picture = fmt.Sprintf("%s/case%d-%.40s-%s%d.jpg", PictureFolder, s.number, id, kind, s.trace.Number)
		if err := s.config.SavePicture(s.picture, s.shot); err != nil {
			return fmt.Errorf("saving a screenshot: %w", err)
		}
		s.pictured = s.snapshot
	}
	s.trace.Screenshot = s.picture
	for _, m := range s.marks {
		if placed, visible := m.in(s.pictured); visible {
			s.trace.Marks = append(s.trace.Marks, placed)
		} else if placed, visible := m.in(before); visible && m.kind == run.MarkTarget {
			placed.Before = true
			s.trace.Marks = append(s.trace.Marks, placed)
		}
	}
	return nil
}

// takePicture starts a screenshot, if the step has done anything that could show in one.
func (s *stepRun) takePicture(ctx context.Context) *browser.Picture {
	if !s.acted {
		return nil
	}
	ctx, cancel := s.limited(ctx, s.deadline())
	defer cancel()
	return s.session.TakePicture(ctx)
}

// keep makes a screenshot the step's own, unless the page went away under it.
func (s *stepRun) keep(ctx context.Context, picture *browser.Picture) error {
	ctx, cancel := s.limited(ctx, s.deadline())
	defer cancel()
	var err error
	if s.shot, err = picture.Data(ctx); errors.Is(err, browser.ErrChanged) {
		return nil
	}
	return err
}

func (s *stepRun) shoot(ctx context.Context) error {
	limited, cancel := s.limited(ctx, s.deadline())
	defer cancel()
	for range maxRetakes + 1 {
		if err := s.keep(ctx, s.session.TakePicture(limited)); err != nil || s.shot != nil {
			return err
		}
		if _, err := s.settle(ctx, browser.Ready, s.deadline(), false); err != nil {
			return err
		}
	}
	return nil
}

// in places a mark in the screenshot of a snapshot.
func (m mark) in(snapshot *page.Snapshot) (run.Mark, bool) {
	if snapshot == nil || snapshot.Node(m.ref) == nil {
		return run.Mark{}, false
	}
	box, view := snapshot.Node(m.ref).Box, snapshot.Viewport
	share := func(pixels, of int) float64 { return float64(min(max(pixels, 0), of)*10_000/max(of, 1)) / 10_000 }
	left, top := share(box.X, view.Width), share(box.Y, view.Height)
	placed := run.Mark{Kind: m.kind, X: left, Y: top, Width: share(box.X+box.Width, view.Width) - left, Height: share(box.Y+box.Height, view.Height) - top}
	return placed, placed.Width > 0 && placed.Height > 0 && placed.Width*placed.Height < 0.8
}

// clean is the exit for every text: secrets go first, and only then is it cut.
func (c *caseRun) clean(text string) string { return shortened(c.redactor.Redact(text)) }

// pageRedactor also hides the pieces of a secret that the present page has spread over several elements.
func (c *caseRun) pageRedactor() func(string) string {
	snapshot := c.snapshot
	across := sync.OnceValue(func() func(string) string { return c.redactor.Across(snapshot.Texts) })
	return func(text string) string {
		if text == "" {
			return ""
		}
		return across()(text)
	}
}

func shortened(text string) string {
	if len(text) > maxTraceText {
		return strings.ToValidUTF8(text[:maxTraceText], "") + "…"
	}
	return text
}

func (c *caseRun) redacted(step run.Step) run.Step {
	step.Action, step.Expected = c.redactor.Redact(step.Action), c.redactor.Redact(step.Expected)
	step.Console, step.Network = step.Console[:min(len(step.Console), maxTraceNotes)], step.Network[:min(len(step.Network), maxTraceNotes)]
	texts := []*string{&step.Reason, &step.ProposedEdit, &step.URL}
	for _, list := range [][]string{step.Done, step.Reasoning, step.Console, step.Network} {
		for i := range list {
			texts = append(texts, &list[i])
		}
	}
	for i := range step.Evidence {
		e := &step.Evidence[i]
		texts = append(texts, &e.Check, &e.Expected, &e.Observed, &e.Element, &e.URL)
		for j := range e.Violations {
			v := &e.Violations[j]
			texts = append(texts, &v.Advice)
			for k := range v.Elements {
				texts = append(texts, &v.Elements[k].Markup, &v.Elements[k].Path)
			}
		}
	}
	redact := c.pageRedactor()
	for _, text := range texts {
		*text = shortened(redact(*text))
	}
	return step
}
