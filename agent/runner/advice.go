package runner

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/interpret"
	"testhand/shared/phrase"
	"testhand/shared/testcase"
)

// Advice names a few short things, and leaves a clause of many words alone.
const (
	maxAdvisedNames = 8
	maxAdvisedName  = 60
	maxAdvisedWords = 40
)

// unreadAction says how to word an action that the interpreter has left. The page is opened, so that the tester sees it.
func (s *stepRun) unreadAction(ctx context.Context, clause string) *stop {
	example, names := phrase.ActionLike(clause), ""
	if s.config.Model == nil && s.lookFirst(ctx) == nil {
		if like := interpret.Actions(example)[0]; like.Target != nil {
			names = s.namesOf(like.Target.Kind)
		}
	}
	return unsure("Testhand cannot tell what to do for %s. Give each click or entry a step, as in: %s.%s", action.Quote(clause), example, names)
}

// unfound says how to name a control that may be on the page under other words.
func (s *stepRun) unfound(miss *page.Miss) *stop {
	names := s.errorPage()
	if names == "" && len(miss.Nearest) == 0 {
		names = s.namesOf(miss.Target.Kind)
	}
	why := unsure("%v. Name it as the page does.%s", miss, names)
	if len(miss.Nearest) > 0 && (page.Says(miss.Nearest[0], miss.Target.Name) || page.Says(miss.Target.Name, miss.Nearest[0])) {
		edit := s.renamed(miss.Target.Name, action.Quote(miss.Nearest[0]))
		if (interpret.Reading{Actions: interpret.Actions(edit)}).Complete() {
			why.edit = edit
		}
	}
	return why
}

// renamed returns the step's action with another name in it, or nothing if the name's place is in doubt.
func (s *stepRun) renamed(name, other string) string {
	if strings.Count(s.step.Action, name) != 1 {
		return ""
	}
	return strings.Replace(s.step.Action, name, other, 1)
}

// whichOne gives the words that tell several matches apart.
func (s *stepRun) whichOne(miss *page.Miss) string {
	var ways []string
	for _, n := range miss.Among[:min(len(miss.Among), 3)] {
		if target, found := s.view().Identify(n, s.step.Action); found {
			if words, worded := phrase.Target(target); worded {
				ways = append(ways, words)
			}
		}
	}
	if len(ways) == 0 {
		return `Say which one: "the first", "in the row for" or "next to".`
	}
	return "Say which one, as in: " + strings.Join(ways, ", or: ") + "."
}

// namesOf lists what the page calls its controls of a kind, in a sentence to append.
func (s *stepRun) namesOf(kind action.Kind) string {
	noun, test := "buttons", func(n *page.Node) bool { return n.Role == "button" }
	switch {
	case kind.IsField():
		noun, test = "fields", (*page.Node).IsField
	case kind == action.Icon || kind == action.Image:
		noun, test = "icons", func(n *page.Node) bool {
			drawn := func(m *page.Node) bool { return m.Role == "img" }
			return n.IsControl() && !n.IsField() && (n.Text() == "" || len(n.All(drawn)) > 0)
		}
	case kind != action.Button:
		return ""
	}
	controls := s.snapshot.Root.All(func(n *page.Node) bool { return test(n) && !n.Is(page.Unseen) })
	var names []string
	for _, inChrome := range []bool{false, true} {
		for _, n := range controls {
			if len(names) == maxAdvisedNames {
				break
			}
			if name := n.Name(); n.InChrome() == inChrome && name != "" && len(name) <= maxAdvisedName && !slices.Contains(names, action.Quote(name)) {
				names = append(names, action.Quote(name))
			}
		}
	}
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf(" The page's %s include %s.", noun, strings.Join(names, ", "))
}

// errorPage says, in a sentence to append, that the app answered with an error in place of a page.
func (s *stepRun) errorPage() string {
	if s.snapshot.Status < 400 {
		return ""
	}
	return fmt.Sprintf(" The app answered with HTTP %d here, so check the address.", s.snapshot.Status)
}

// refusedSignIn gives the app's answer to the step's sign-in, in a sentence to append.
func (s *stepRun) refusedSignIn() string {
	signsIn := slices.ContainsFunc(s.reading.Actions, func(a action.Action) bool { return a.Do == action.SignIn })
	if !signsIn || s.view().SignInForm().Password == nil || s.view().Complaint() == "" {
		return ""
	}
	return " The app refused the sign-in: " + action.Quote(s.view().Complaint()) + "."
}

// plainerCheck says how to word an expected result that the interpreter has left. It is only advice: a check never adapts.
func (s *stepRun) plainerCheck(clause string) string {
	// A secret is taken out while it is whole.
	clause = s.clean(clause)
	example := "Write it like: " + phrase.CheckLike(clause) + "."
	if strings.ContainsAny(clause, `"“”`) || len(testcase.Placeholders(clause)) > 0 {
		return example
	}
	words := strings.Fields(strings.TrimRight(clause, ".!"))
	from, to := sharedWords(words, s.snapshot.Root.Text())
	if from == to {
		return example
	}
	quoted := action.Quote(strings.Join(words[from:to], " "))
	if edit := strings.Join(slices.Concat(words[:from], []string{quoted}, words[to:]), " "); (interpret.Reading{Checks: interpret.Checks(edit)}).Complete() {
		return "Write: " + edit + "."
	}
	if slices.ContainsFunc(slices.Concat(words[:from], words[to:]), denies) {
		return example
	}
	return fmt.Sprintf("If the page's words %s are proof enough, write: %[1]s is shown.", quoted)
}

func denies(word string) bool {
	word = strings.ToLower(word)
	return strings.HasSuffix(word, "n't") || slices.Contains(strings.Fields("no not never nothing none without cannot gone removed deleted hidden disappears"), word)
}

// sharedWords finds the longest stretch of two or more words that a text has too. Short words alone are no match.
func sharedWords(words []string, text string) (from, to int) {
	if len(words) > maxAdvisedWords {
		return 0, 0
	}
	for start, end := 0, 2; end <= len(words); end++ {
		stretch := words[start:end]
		if !page.Says(text, strings.Join(stretch, " ")) {
			start++
		} else if slices.ContainsFunc(stretch, func(word string) bool { return len(word) > 3 }) {
			from, to = start, end
		}
	}
	// In "is marked as Paid", the "as" is the tester's own.
	if to-from == 2 && len(words[from]) <= 3 && words[from] == strings.ToLower(words[from]) && unicode.IsLetter(rune(words[from][0])) {
		return 0, 0
	}
	return from, to
}

// unreachable says what to try when the browser could not open an address.
func unreachable(address, failure string) string {
	switch {
	case strings.Contains(failure, "NAME_NOT_RESOLVED"):
		return "No machine of that name is known here: check the spelling, and any VPN."
	case strings.Contains(failure, "_CERT_"):
		return "Its certificate is not trusted. For a test system, accept any certificate in the browser's settings, or with --insecure."
	case strings.HasPrefix(address, "https:") && (strings.Contains(failure, "SSL_PROTOCOL") || strings.Contains(failure, "CONNECTION_CLOSED")):
		return "It may not speak HTTPS: try the address with http://."
	}
	return "Check that the app is running and that the address is right."
}
