package page

import (
	"slices"
	"strings"

	"testhand/shared/action"
)

// History is what a case has done and seen so far. It gives meaning to "it", "appears" and "no longer".
type History struct {
	// Typed is what the case entered, and Known is what it named in a step that held.
	Typed, Known        []string
	LastField, LastUsed Ref
	// Mentioned are the targets that the case has named, the latest last.
	Mentioned []action.Target
	Downloads []Download
	Step

	// typedInto has what was entered under each label.
	typedInto map[string][]string
	lastLabel string
	// pages has the latest pages that the case acted on.
	pages []pageText
}

type pageText struct{ url, text string }

const maxPages = 20

// Saw records a page that the case is about to act on.
func (h *History) Saw(s *Snapshot) {
	if p := (pageText{s.URL, s.text}); !slices.Contains(h.pages, p) {
		h.pages = append(h.pages[max(0, len(h.pages)-maxPages):], p)
	}
}

// sawLine reports whether an earlier page had a line of just this text.
func (h *History) sawLine(text string) bool {
	return slices.ContainsFunc(h.pages, func(p pageText) bool {
		for line := range strings.Lines(p.text) {
			if strings.EqualFold(strings.TrimSpace(line), text) {
				return true
			}
		}
		return false
	})
}

// firstLines has the lines of the page that was last acted on, from before the case did anything there.
func (h *History) firstLines() map[string]bool {
	lines := map[string]bool{}
	if first := slices.IndexFunc(h.pages, func(p pageText) bool { return p.url == h.pages[len(h.pages)-1].url }); first >= 0 {
		for line := range strings.Lines(h.pages[first].text) {
			lines[oneLine(line)] = true
		}
	}
	return lines
}

// Entered records that the case typed a text into a field.
func (h *History) Entered(field *Node, text string) {
	if h.typedInto == nil {
		h.typedInto = map[string][]string{}
	}
	h.Typed, h.lastLabel = append(h.Typed, text), field.Name()
	h.typedInto[h.lastLabel] = append(h.typedInto[h.lastLabel], text)
}

// Used records that the step operated a control.
func (h *History) Used(control *Node) {
	h.LastUsed = control.Ref
	if dialog := control.Closest((*Node).isDialog); dialog != nil {
		h.usedDialog = dialog.Ref
	}
}

// Step is the part of a History that starts anew with each step.
type Step struct {
	// Before is the page before the step's first input, if there was input and a page.
	Before *Snapshot
	Acted  bool
	// Appeared holds the short texts that came up, which may be gone again.
	Appeared []*Snapshot
	// Gone is what the step has already found to be absent, as by waiting for it to go.
	Gone []action.Target
	// Focus is what the step says to look at.
	Focus *action.Target
	// Expected are the texts that the step's checks look for.
	Expected                   []string
	WindowOpened, WindowClosed bool
	RequestFailed              bool
	// usedDialog is the dialog in which the step has last used a control.
	usedDialog Ref
	// OldDownloads counts the files that came before this step.
	OldDownloads int
}

// Download is a file that the page saved.
type Download struct {
	Name string
	// Text is the file's content, if Readable.
	Text     string
	Readable bool
}

// View is a snapshot, read in the light of a case's history.
type View struct {
	*Snapshot
	*History
}

// Mention records a target for later steps to refer to.
func (h *History) Mention(t action.Target) {
	if t.Name != "" {
		h.Mentioned = append(h.Mentioned, t)
	}
}

// familiar reports whether the case typed or saw just this text.
func (h *History) familiar(text string) bool {
	same := func(other string) bool { return SameText(other, text) }
	return slices.ContainsFunc(h.Typed, same) || slices.ContainsFunc(h.Known, same)
}

// recall replaces "it" or "the bar" by the target that was last named so.
func (v View) recall(t action.Target) action.Target {
	if t.Name != "" || t.Nth != 0 || len(t.Where) > 0 {
		return t
	}
	pronoun := t.Same && t.Noun == "" && t.Kind == action.Anything
	if v.Focus != nil && (pronoun || t.Kind == v.Focus.Kind && t.Kind.Container()) {
		return *v.Focus
	}
	if !t.Same {
		return t
	}
	for _, earlier := range slices.Backward(v.Mentioned) {
		if pronoun || t.Noun != "" && earlier.Noun == t.Noun || t.Kind == earlier.Kind && t.Kind != action.Region && t.Kind != action.Anything {
			return earlier
		}
	}
	return t
}

// newLines lists the text that the step brought up, whether or not it is still there.
func (v View) newLines() []string {
	old := map[string]bool{}
	if v.Before != nil {
		for _, line := range v.Before.Lines() {
			old[line] = true
		}
	}
	var lines []string
	for _, s := range append([]*Snapshot{v.Snapshot}, v.Appeared...) {
		for _, line := range s.Lines() {
			if !old[line] {
				old[line] = true
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// isNew reports whether the step brought the node's text up.
func (v View) isNew(n *Node) bool {
	if v.Before == nil || n.Closest(func(above *Node) bool { return above.Is(Fresh) }) != nil {
		return true
	}
	old := v.Before.Node(n.Ref)
	return old == nil || old.Text() != n.Text()
}

const viewSize = 150

// InNewView reports whether a node came with a whole page or panel that the step brought up.
// That is no optimistic update, which a timer might take back.
func (v View) InNewView(n *Node) bool {
	isNew := func(m *Node) bool {
		return m != nil && (v.Before == nil || v.Before.Root.Ref != v.Root.Ref || v.Before.Node(m.Ref) == nil)
	}
	for v.Acted && isNew(n) {
		if n.end-n.index >= viewSize || v.isNewPanel(n) {
			return true
		}
		n = n.Parent
	}
	return false
}

// isNewPanel reports whether a new node fills a quarter of the screen, and is not something drawn again in its place.
func (v View) isNewPanel(n *Node) bool {
	if v.Before == nil || 4*n.Box.Width*n.Box.Height < v.Viewport.Width*v.Viewport.Height {
		return false
	}
	return v.Before.Root.All(func(old *Node) bool { return old.Box.X == n.Box.X && old.Box.Width == n.Box.Width }) == nil
}

// SaysNothing reports whether a check expects what pages also show while their data is on its way: none, zero or empty.
func SaysNothing(c action.Check) bool {
	return slices.ContainsFunc(splitWords(c.Subject.Name+" "+c.Value), func(w word) bool {
		return slices.Contains([]string{"0", "no", "none", "nothing", "not", "empty"}, w.key)
	})
}
