package runner

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/mailbox"
	"testhand/shared/origin"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// stemLength is how much of a word such as "verification" a link has to share: "verify" has that much.
const stemLength = 5

func (s *stepRun) openMailLink(ctx context.Context, a action.Action) error {
	name, err := s.expand(a.Value)
	if err != nil {
		return err
	}
	message, err := s.latestMail(ctx)
	if err != nil {
		return err
	}
	email, links := "The email "+action.Quote(message.Subject), slices.Clone(message.Links)
	if a.Literal {
		links = slices.DeleteFunc(links, func(l mailbox.Link) bool { return !page.SameText(l.Text, name) })
	}
	if len(links) == 0 && a.Literal {
		return failed(run.TargetMissing, "%s has no link %s.", email, action.Quote(name))
	} else if len(links) == 0 {
		return failed(run.TargetMissing, "%s has no link.", email)
	}
	elsewhere, _ := origin.Of(links[0].URL)
	if links = slices.DeleteFunc(links, func(l mailbox.Link) bool { return !s.inApp(l.URL) }); len(links) == 0 {
		return blocked(run.NotAllowed, "%s links to %s, which is not the app's address, so the link was not opened.", email, elsewhere)
	}
	if !a.Literal {
		links = meantLinks(links, strings.ToLower(name))
	}
	if slices.ContainsFunc(links, func(l mailbox.Link) bool { return l.URL != links[0].URL }) {
		return blocked(run.Ambiguous, "%s has %d links to the app. Name one, as in: Open the \"Confirm\" link in the latest email.", email, len(links))
	}
	s.did("read the email %s", action.Quote(message.Subject))
	return s.open(ctx, testcase.Escape(links[0].URL))
}

// meantLinks drops a logo's and a footer's links, and those of another sort than the step says, as long as any are left.
func meantLinks(links []mailbox.Link, sort string) []mailbox.Link {
	mentions := func(l mailbox.Link, word string) bool {
		return strings.Contains(strings.ToLower(l.Text+" "+l.URL), word)
	}
	for _, aside := range []func(mailbox.Link) bool{
		func(l mailbox.Link) bool { return mentions(l, "unsubscribe") },
		func(l mailbox.Link) bool {
			at, err := url.Parse(l.URL)
			return err != nil || strings.Trim(at.Path, "/")+at.RawQuery+at.Fragment == ""
		},
		func(l mailbox.Link) bool { return !mentions(l, sort[:min(len(sort), stemLength)]) },
	} {
		if left := slices.DeleteFunc(slices.Clone(links), aside); len(left) > 0 {
			links = left
		}
	}
	return links
}

func (s *stepRun) noteMailCode(ctx context.Context, name string) error {
	message, err := s.latestMail(ctx)
	if err != nil {
		return err
	}
	codes := message.Codes()
	switch email := "The email " + action.Quote(message.Subject); {
	case len(codes) != 1:
		return blocked(run.Ambiguous, "%s has %d things that look like a code, and the step needs one.", email, len(codes))
	case s.redactor.Contains(codes[0]):
		return blocked(run.NotAllowed, "%s holds a secret, which cannot be noted.", email)
	}
	s.values[testcase.NameKey(name)] = codes[0]
	s.did("noted %s from the email %s as <<%s>>", action.Quote(codes[0]), action.Quote(message.Subject), name)
	return nil
}
