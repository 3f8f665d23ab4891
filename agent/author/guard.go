package author

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"testhand/agent/page"
	"testhand/agent/runner"
	"testhand/shared/action"
	"testhand/shared/interpret"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

var quotation = regexp.MustCompile(`"[^"]*"`)

// written puts placeholders where a model's sentence spells out a value of the run.
func (b *build) written(sentence string, sight runner.Sight) string {
	sentence = strings.ReplaceAll(sentence, b.base+"/", testcase.Placeholder{Name: testcase.BaseURL}.String()+"/")
	if isCall(sentence) {
		return sentence
	}
	return quotation.ReplaceAllStringFunc(sentence, func(quoted string) string {
		var text strings.Builder
		for _, part := range testcase.Split(quoted[1 : len(quoted)-1]) {
			// A user name such as "admin" stands in many paths by chance.
			if part.Placeholder != nil || strings.HasPrefix(part.Text, "/") {
				text.WriteString(part.Raw)
			} else {
				text.WriteString(sight.Template(part.Text))
			}
		}
		return action.Quote(text.String())
	})
}

// allowed refuses a step that a case should not have, whatever the page has talked the model into.
// The runner refuses credentials that are not the case's, and types its own only on their origins.
func (b *build) allowed(step task.Step, sight runner.Sight) error {
	text := stepText(step.Action, step.Expected)
	switch last := b.last(); {
	case step.Goal > last.Goal && !validates(*last):
		return fmt.Errorf("task %d does not end in an expected result yet. Add one to it first", last.Goal+1)
	case step.Goal > last.Goal+1:
		return fmt.Errorf("task %d has no step yet", last.Goal+2)
	case b.redact(text) != text:
		return errors.New("it spells out a secret")
	case step.Expected != "" && len(clauses(step.Expected)) == 0:
		return errors.New("its expected result says nothing")
	}
	if !isCall(step.Action) {
		for _, a := range interpret.Actions(step.Action) {
			if err := b.allowedAction(a, sight); err != nil {
				return err
			}
		}
	}
	if words := unread(step); len(words) > 0 && !b.insists(strings.Join(words, "\n")) {
		return fmt.Errorf("this is in none of the listed shapes: %s. Reword it. Only if no shape can say it, send it again as it is, "+
			"and it will be worked out at a higher cost", strings.Join(words, "; "))
	}
	return nil
}

func (b *build) allowedAction(a action.Action, sight runner.Sight) error {
	switch {
	case a.Do == action.Verify || a.Do == action.Wait || a.Do == action.Pause:
		return errors.New("an action neither checks nor waits. Put that in expected")
	case a.FromData != "":
		return errors.New("it gives no value. Write the value in quotes")
	case a.Do == action.SignIn && (a.Password != "" || len(testcase.Placeholders(a.Value)) != 1 || !testcase.Placeholders(a.Value)[0].Credential):
		return errors.New("signing in needs the listed credential, as in: Log in as <<credential:NAME>>")
	case a.Do == action.Open && !b.mayOpen(a.Value, sight):
		return errors.New("neither the person nor the app has given that address. Use the page's own controls")
	case a.Target == nil:
		return nil
	}
	find := sight.View.Find
	if a.Do == action.Fill {
		find = sight.View.FindField
	}
	// A target that is not on the page yet is caught by where it leads.
	n, _ := find(*a.Target)
	if n == nil {
		return nil
	}
	link := n.Closest(func(above *page.Node) bool { return strings.HasPrefix(above.Href, "http") })
	switch {
	case link != nil && a.Do != action.Hover && a.Do != action.Note && a.Do != action.Look && !b.inApp(link.Href, sight):
		return errors.New("that link leads out of the app")
	case a.Do == action.Fill && n.Is(page.Secret) && a.Value != "" && page.Says(sight.View.Root.Text(), a.Value):
		return errors.New("a password may not be taken from the page")
	}
	return nil
}

// validates reports whether a task may end with the step. A component brings its own checks.
func validates(step task.Step) bool { return step.Expected != "" || isCall(step.Action) }

// unread lists the clauses of a step that would need a model.
func unread(step task.Step) (words []string) {
	if isCall(step.Action) {
		step.Action = ""
	}
	reading := interpret.Step(plain(step))
	for _, a := range reading.Actions {
		if a.Do == action.Unread {
			words = append(words, a.Clause)
		}
	}
	for _, c := range reading.Checks {
		if c.That == action.Unchecked || c.That == action.Opinion {
			words = append(words, c.Clause)
		}
	}
	return words
}

func generated(p testcase.Placeholder) bool {
	_, madeUp := testcase.Generate(p.Name, "", time.Time{})
	return madeUp
}
