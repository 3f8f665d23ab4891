package author

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"testhand/agent/page"
	"testhand/shared/action"
)

var (
	destroys = regexp.MustCompile(`(?i)(\b|_)((delet|remov|eras|purg|wip|deactivat|revok|terminat)(e|es|ing|ion|al)|destroy|trash|(cancel|cancell?ing|empty|clear|reset) ` +
		`(all|everything|data|history|(the |an? |my |this )?(order|booking|subscription|account|reservation|database)s?))(\b|_)`)
	// A few clicks bring back what is taken from a cart or a search.
	cart        = regexp.MustCompile(`(?i)\b(cart|basket)\b`)
	search      = regexp.MustCompile(`(?i)^\w+ (all )?(filters?|search)$`)
	confirms    = regexp.MustCompile(`(?i)^(ok|yes|sure|confirm|accept|continue|go ahead)\b`)
	denies      = regexp.MustCompile(`(?i)\b(no|not|never|except|but|keep|without)\b|n['’]t\b`)
	sentenceEnd = regexp.MustCompile(`[.;!?](\s|$)|\n`)
)

// permit refuses a control that would destroy something which the case did not create, and which no person has named for that.
func (b *build) permit(control *page.Node, view page.View) error {
	dialog := view.Dialog()
	confirming := b.destroying && (dialog != nil || control.Entry() == control && confirms.MatchString(control.Name()))
	if b.destroying = false; b.byPerson || confirming || !isDestructive(control, view) {
		return nil
	}
	for _, victim := range victims(control, view) {
		if !b.created(victim) && !b.namedForDeletion(victim, control) {
			return fmt.Errorf("%s may destroy %s, which this case did not create. Create one with <<unique>> in its name, or else ask the person, "+
				"with its name in the question", control, action.Quote(cut(strings.Join(victim, ", "), 200)))
		}
	}
	b.destroying = true
	return nil
}

func isDestructive(control *page.Node, view page.View) bool {
	says := control.Name()
	if heading := view.Heading(); control.IsField() || heading != nil && cart.MatchString(heading.Text()) {
		return false
	}
	if says == "" {
		for icon := range control.Elements() {
			says += " " + icon.Hint
		}
	}
	if dialog := view.Dialog(); dialog != nil && dialog.Holds(control) && confirms.MatchString(says) {
		says = dialog.Text()
	}
	// A form's button carries out what is chosen beside it.
	if form := control.Closest(func(n *page.Node) bool { return n.Tag == "form" }); form != nil && control.Type == "submit" {
		for _, choice := range form.All(func(n *page.Node) bool { return n.Tag == "select" }) {
			says += " " + choice.Value
		}
	}
	return destroys.MatchString(says) && !cart.MatchString(says) && !search.MatchString(says)
}

// victims returns the texts of each thing that a control acts on: its entry, the ticked ones, or else what the page is about.
func victims(control *page.Node, view page.View) (all [][]string) {
	if entry := control.Entry(); entry != control && len(textsOf(entry)) > 0 {
		return [][]string{textsOf(entry)}
	}
	for _, tick := range view.Root.All(func(n *page.Node) bool { return n.IsTick() && n.Is(page.Checked) }) {
		if entry := tick.Entry(); entry.Role == "row" || entry.Role == "listitem" {
			all = append(all, textsOf(entry))
		}
	}
	if len(all) > 0 {
		return all
	}
	if dialog := view.Dialog(); dialog != nil {
		return [][]string{textsOf(dialog)}
	}
	var about []string
	if heading := view.Heading(); heading != nil {
		about = append(about, heading.Text())
	}
	// Of a list, one entry that the case made says nothing about the others.
	around := control.Closest(func(n *page.Node) bool { return n.Parent == nil || len(textsOf(n)) > 0 })
	if len(around.All(func(n *page.Node) bool { return n.Role == "row" || n.Role == "listitem" })) == 0 {
		about = append(about, textsOf(around)...)
	}
	return [][]string{about}
}

// textsOf lists what a part's innermost elements and its fields say, leaving out its buttons.
func textsOf(part *page.Node) (texts []string) {
	for n := range part.Elements() {
		text := n.Text()
		if n.TakesText() {
			text = n.Value
		} else if !slices.ContainsFunc(n.Children, func(child *page.Node) bool { return child.Tag == "" && child.Text() != "" }) {
			continue
		}
		if text != "" && n.Closest(isCommand) == nil {
			texts = append(texts, text)
		}
	}
	return texts
}

func isCommand(n *page.Node) bool {
	return n.Role == "button" || n.Role == "link" && destroys.MatchString(n.Name())
}

// created reports whether a thing bears a value that was made up for this run.
func (b *build) created(victim []string) bool {
	for name, value := range b.stepper.Sight().Values {
		if strings.HasPrefix(strings.ToLower(name), "unique") && strings.Contains(strings.ToLower(strings.Join(victim, "\n")), value) {
			return true
		}
	}
	return false
}

// namedForDeletion reports whether a person has spoken of destroying a thing by its name, or has said yes to that.
func (b *build) namedForDeletion(victim []string, control *page.Node) bool {
	words := personsWords(b.Prompt, b.Conversation)
	for i, answer := range b.at.Answers {
		if words += "\n" + answer; confirms.MatchString(answer) && !denies.MatchString(answer) {
			words += "\n" + b.at.Asked[i]
		}
	}
	return slices.ContainsFunc(sentenceEnd.Split(words, -1), func(sentence string) bool {
		named := slices.ContainsFunc(victim, func(text string) bool { return len(text) > 2 && page.Says(sentence, text) })
		return named && destroys.MatchString(sentence) && !denies.MatchString(sentence) && (page.Says(sentence, "all") || !page.Says(control.Name(), "all"))
	})
}
