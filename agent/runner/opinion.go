package runner

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"maps"
	"slices"
	"strings"
	"time"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/agent/planner"
	"testhand/shared/action"
	"testhand/shared/run"
)

const cropMargin = 4

// judge decides an opinion, and reports whether the model was asked for it. Others are its claim's checks.
func (s *stepRun) judge(ctx context.Context, t *trial, others []*trial) (asked bool, err error) {
	if t.Check = t.written.Map(s.expanding(&err)); err != nil || t.Question == nil {
		return false, cmp.Or(err, error(blocked(run.NotUnderstood, "The opinion %s is about nothing.", action.Quote(t.Value))))
	}
	if _, err := s.observe(ctx, browser.Settled, s.deadline()); err != nil {
		return false, err
	}
	evidence, pixels, err := s.evidenceFor(ctx, t)
	if err != nil {
		return false, err
	}
	if lacking, found := s.lacksLiteral(t, evidence, others); found {
		t.Finding = lacking
		return false, nil
	}
	strictness := cmp.Or(t.Question.Strictness, s.config.Strictness, action.Standard)
	seen := fingerprint([]byte(s.redactor.Redact(t.Value)), []byte(strictness), []byte(evidence.Text), pixels)
	switch {
	case seen == t.Question.Seen:
		t.Verdict, t.Observed = run.Passed, "it is just as it was when a model judged this to be true"
		return false, nil
	case s.config.Model == nil:
		t.Verdict, t.Code, t.Observed = run.Blocked, run.NotUnderstood, "only a model can judge this"
		return false, nil
	}
	s.trace.DecidedBy = run.ByModel
	err = s.consult(ctx, func() (usage run.Usage, err error) {
		t.Verdict, t.Observed, usage, err = planner.Judge(ctx, s.config.Model, s.situation(), t.Value, strictness, evidence)
		return usage, err
	})
	if err != nil {
		t.Verdict = ""
		return false, err
	}
	s.trace.Reasoning, s.judgedFalse = append(s.trace.Reasoning, t.Observed), t.Verdict == run.Failed
	t.Code, t.Observed = map[run.Verdict]run.Code{run.Failed: run.Contradicted, run.Blocked: run.Ambiguous}[t.Verdict], "the model says: "+strings.TrimSuffix(t.Observed, ".")
	t.written.Question = new(*t.written.Question)
	t.written.Question.Seen = seen
	return true, nil
}

// lacksLiteral finds a quoted text or a number of the statement that is not there. No opinion can make up for one.
func (s *stepRun) lacksLiteral(t *trial, evidence planner.Evidence, others []*trial) (page.Finding, bool) {
	for _, l := range planner.Literals(t.written.Value) {
		text, err := s.expand(l.Text)
		checked := slices.ContainsFunc(others, func(other *trial) bool {
			return !isOpinion(other.written) && other.Verdict == run.Passed && page.Says(other.Value+"\n"+other.Subject.Name, text)
		})
		if err != nil || l.Denied || checked || s.holdsLiteral(t, evidence, text) {
			continue
		}
		if l.Quoted {
			return page.Finding{Verdict: run.Failed, Code: run.Contradicted, Observed: action.Quote(text) + " is not there"}, true
		}
		return page.Finding{Verdict: run.Blocked, Code: run.Ambiguous, Observed: "the number " + text + " is not there"}, true
	}
	return page.Finding{}, false
}

func (s *stepRun) holdsLiteral(t *trial, evidence planner.Evidence, text string) bool {
	if t.Question.About != action.OnPage {
		return slices.ContainsFunc(evidence.Lines, func(line string) bool { return page.Says(line, text) })
	}
	says := func(other string) bool { return page.Says(other, text) }
	return says(s.snapshot.URL) || says(s.snapshot.Title) || slices.ContainsFunc(s.view().NewText(), says) ||
		slices.ContainsFunc(s.partsOf(t), func(part *page.Node) bool {
			return says(part.Text()) || len(part.All(func(n *page.Node) bool {
				return !n.Is(page.Unseen) && (n.IsControl() || n.Role == "img") && (says(n.Name()) || says(n.Reading()))
			})) > 0
		})
}

// partsOf finds what an opinion is about. If a part has gone, it is about the whole page.
func (s *stepRun) partsOf(t *trial) []*page.Node {
	var parts []*page.Node
	for _, target := range t.Question.Parts {
		found, miss := s.view().Parts(target)
		if miss != nil {
			return []*page.Node{s.snapshot.Root}
		}
		parts = append(parts, found...)
	}
	if len(parts) == 0 {
		return []*page.Node{s.snapshot.Root}
	}
	return parts
}

// evidenceFor gathers what a judge is shown. Pixels are those of its picture, if it has one.
func (s *stepRun) evidenceFor(ctx context.Context, t *trial) (evidence planner.Evidence, pixels []byte, err error) {
	switch t.Question.About {
	case action.OnLog:
		return s.situation().ListEvidence(slices.Concat(s.log, s.trace.Done, s.trace.Console, s.trace.Network)), nil, nil
	case action.OnVariables:
		var lines []string
		for _, name := range slices.Sorted(maps.Keys(s.values)) {
			lines = append(lines, name+" = "+strings.ReplaceAll(s.values[name], "\n", " | "))
		}
		return s.situation().ListEvidence(lines), nil, nil
	case action.OnCookies:
		lines, err := s.cookieLines(ctx, t.Value)
		return s.situation().ListEvidence(lines), nil, err
	}
	parts := s.partsOf(t)
	box, height := parts[0].Box, s.snapshot.Viewport.Height
	inView := min(box.Y+box.Height, height) - max(box.Y, 0)
	if t.Question.Picture && parts[0] != s.snapshot.Root && inView < min(box.Height, height/2) {
		limited, cancel := s.limited(ctx, s.deadline())
		defer cancel()
		if err := s.session.Reveal(limited, parts[0]); err != nil {
			return evidence, nil, err
		}
		if _, err := s.observe(ctx, browser.Ready, s.deadline()); err != nil {
			return evidence, nil, err
		}
		parts = s.partsOf(t)
	}
	if evidence = s.situation().PageEvidence(parts); parts[0] != s.snapshot.Root {
		t.Node = parts[0]
	}
	if !t.Question.Picture || s.snapshot.Native {
		return evidence, nil, nil
	}
	limited, cancel := s.limited(ctx, s.deadline())
	defer cancel()
	shot, err := s.session.ExactPicture(limited)
	if err == nil {
		evidence.Picture, pixels, err = crop(shot, s.snapshot, parts)
	}
	return evidence, pixels, err
}

// cookieLines describes the cookies. Their values are secrets: a judge only learns whether one is a text that the statement quotes.
func (s *stepRun) cookieLines(ctx context.Context, statement string) ([]string, error) {
	ctx, cancel := s.limited(ctx, s.deadline())
	defer cancel()
	cookies, err := s.session.Cookies(ctx)
	var lines []string
	for _, c := range cookies {
		life := "ends with the session"
		if c.Lifetime != 0 {
			life = fmt.Sprintf("expires in %.0f days (%.0f hours)", c.Lifetime.Round(24*time.Hour).Hours()/24, c.Lifetime.Hours())
		}
		line := fmt.Sprintf("cookie %s: domain %s, path %s, Secure %t, HttpOnly %t, SameSite %s, %s", c.Name, c.Domain, c.Path, c.Secure, c.HTTPOnly, cmp.Or(c.SameSite, "unset"), life)
		for _, l := range planner.Literals(statement) {
			if c.Holds(l.Text) {
				line += ", value " + l.Text
			}
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return lines, err
}

// crop cuts a screenshot down to the parts that a judge is asked about.
func crop(shot []byte, snapshot *page.Snapshot, parts []*page.Node) (picture, pixels []byte, err error) {
	whole, err := png.Decode(bytes.NewReader(shot))
	if err != nil {
		return nil, nil, fmt.Errorf("reading a screenshot: %w", err)
	}
	scale := func(length int) int { return length * whole.Bounds().Dx() / max(snapshot.Viewport.Width, 1) }
	rectangle := func(n *page.Node) image.Rectangle {
		return image.Rect(scale(n.Box.X), scale(n.Box.Y), scale(n.Box.X+n.Box.Width), scale(n.Box.Y+n.Box.Height))
	}
	var area image.Rectangle
	for _, part := range parts {
		var drawn image.Rectangle
		for n := range part.Elements() {
			if !n.Is(page.Unseen) {
				drawn = drawn.Union(rectangle(n))
			}
		}
		// What lies beyond a scrolling panel belongs to its neighbours, and may change for its own reasons.
		if panel := part.Closest(func(n *page.Node) bool { return n.ScrollHeight > 0 && n.Tag != "html" }); panel != nil {
			drawn = drawn.Intersect(rectangle(panel))
		}
		area = area.Union(drawn)
	}
	if area = area.Inset(-cropMargin).Intersect(whole.Bounds()); area.Empty() || parts[0] == snapshot.Root {
		area = whole.Bounds()
	}
	cut := image.NewRGBA(area)
	draw.Draw(cut, area, whole, area.Min, draw.Src)
	var encoded bytes.Buffer
	err = jpeg.Encode(&encoded, cut, &jpeg.Options{Quality: 90})
	return encoded.Bytes(), cut.Pix, err
}
