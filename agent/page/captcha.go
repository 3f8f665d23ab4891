package page

import (
	"regexp"
	"slices"
	"strings"
)

var (
	humanWords   = regexp.MustCompile(`(?i)\bnot a robot\b|\b(i am|i['’]m|you are|you['’]re) (a )?human\b`)
	captchaFrame = regexp.MustCompile(`(?i)captcha|turnstile|security challenge`)
)

// MentionsCaptcha reports whether a text speaks of a CAPTCHA.
func MentionsCaptcha(text string) bool {
	return strings.Contains(strings.ToLower(text), "captcha") || humanWords.MatchString(text)
}

// isCaptcha goes by what the element is as well as by its name, since a page of settings may speak of CAPTCHAs too.
func (n *Node) isCaptcha() bool {
	switch {
	case n.Is(Unseen):
		return false
	case n.Tag == "iframe":
		// The badge of an invisible one asks nothing.
		return captchaFrame.MatchString(n.Title+" "+n.Hint) && n.Box.Height > 40 &&
			n.Closest(func(above *Node) bool { return above.hinted("badge") }) == nil
	case n.Role == "checkbox":
		return humanWords.MatchString(n.Label + n.Text())
	case n.Role == "img" || n.Tag == "canvas":
		return n.Box.Width > 60 && n.Box.Height > 20 && (n.mentions("captcha") || MentionsCaptcha(n.Label))
	}
	return n.TakesText() && (n.hinted("captcha", "captchacode", "captchaanswer", "captchainput") || Key(n.Label) == "captcha")
}

// InCaptcha reports whether the node is a part of a CAPTCHA.
func (n *Node) InCaptcha() bool {
	return n.Closest((*Node).isCaptcha) != nil || n.TakesText() && MentionsCaptcha(n.Label+n.Hint) && n.snapshot.Root.any((*Node).isCaptcha)
}

// Captcha returns a part of a CAPTCHA that is in view, or nil.
func (s *Snapshot) Captcha() *Node {
	parts := s.Root.All((*Node).isCaptcha)
	if at := slices.IndexFunc(parts, func(n *Node) bool { return n.Box.bottom() > 0 && n.Box.Y < s.Viewport.Height }); at >= 0 {
		return parts[at]
	}
	return nil
}
