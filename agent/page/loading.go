package page

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// atWork is "Saving…" or "Loading your orders…". A longer text that ends so may only be cut short.
	atWork = regexp.MustCompile(`(?i)^(please wait[.…]*|(\w+ing|(loading|fetching|initiali[sz]ing|connecting|preparing) .{1,60}?) ?(…|\.{2,}))$`)
	// starting is what a screen with nothing to use says while the app starts.
	starting = regexp.MustCompile(`(?i)^loading\b|(…|\.\.\.)$`)
)

// LoadingIndicator returns something that says that the page is still at work, or nil.
func (s *Snapshot) LoadingIndicator() *Node {
	for _, n := range s.nodes {
		if n.Is(Unseen) {
			continue
		}
		if n.Is(Busy) || n.Role == "progressbar" && n.Value == "" && n.Tag != "progress" {
			return n
		}
		if n.Tag == "" && saysLoading(n.data) && saysLoading(n.Parent.Text()) {
			return n.Parent
		}
	}
	return nil
}

func saysLoading(text string) bool {
	text = strings.TrimSpace(text)
	trailsOff := strings.HasSuffix(text, "…") || strings.HasSuffix(text, "..") || len(text) <= len("please wait.")
	return trailsOff && atWork.MatchString(text)
}

// IsSplash reports whether the page says little but that it is on its way. It may have its bar of controls already.
func (s *Snapshot) IsSplash() bool {
	if s.Root.lineCount() > 4 {
		return false
	}
	if s.Root.any(func(n *Node) bool { return seen(n) && n.IsControl() }) {
		return slices.ContainsFunc(s.Lines(), func(line string) bool { return strings.HasPrefix(line, "Loading") })
	}
	return s.Blank() || s.LoadingIndicator() != nil || slices.ContainsFunc(s.Lines(), starting.MatchString)
}
