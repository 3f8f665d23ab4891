package author

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"testhand/agent/model"
	"testhand/agent/page"
	"testhand/agent/runner"
	"testhand/shared/action"
	"testhand/shared/phrase"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

var (
	//go:embed build.txt
	buildPrompt string
	//go:embed build.json
	buildSchema []byte
)

const (
	maxOutlineBytes  = 12_000
	maxStepsInTurn   = 25
	maxLinesInStep   = 12
	maxSentenceBytes = 1000
	maxPassingTexts  = 8
)

// status is what the model wants once its steps are done.
type status string

const (
	more         status = "more"
	done         status = "done"
	bug          status = "bug"
	needsInput   status = "ask"
	needsPicture status = "picture"
	giveUp       status = "give_up"
)

// turn is one reply of the model.
type turn struct {
	Reasoning string  `json:"reasoning"`
	Remember  string  `json:"remember"`
	UndoFrom  int     `json:"undo_from"`
	Steps     []draft `json:"steps"`
	Status    status  `json:"status"`
	Message   string  `json:"message"`
}

// draft is a step that has not been tried yet.
type draft struct {
	Task     int      `json:"task"`
	Action   string   `json:"action"`
	Expected []string `json:"expected"`
}

func (d draft) String() string { return stepText(d.Action, strings.Join(d.Expected, "\n")) }

// consult shows the model the case so far and the page, and returns what it wants next.
func (b *build) consult(ctx context.Context, sight runner.Sight, picture []byte) (turn, error) {
	text := b.background(sight)
	text.list("WHAT JUST HAPPENED", slices.Concat(b.failure.account(), b.feedback)...)
	b.feedback = nil
	outline := b.showPage(text, sight)
	request := model.Request{System: buildPrompt, Text: text.String(), Image: picture, SchemaName: "steps", Schema: buildSchema}
	t, _, err := ask(ctx, b.meter, request, b.redact, func(t *turn) error { return b.accept(t, sight, outline) })
	return t, err
}

// background puts what changes least first, so that a provider's cache holds the most.
func (b *build) background(sight runner.Sight) *brief {
	text := &brief{redact: b.redact}
	text.request(b.Prompt, b.Conversation)
	for i := range min(len(b.at.Asked), len(b.at.Answers)) {
		text.line("You asked", b.at.Asked[i])
		text.line("The person answered", b.at.Answers[i])
	}
	text.line("The app", b.Project.Summary)
	text.list("Guidance", b.config.Runner.Guidance...)
	text.outline(b.Outline)
	text.list("Components", each(b.suggested(), caseText)...)
	if name := b.Info.Credential; name != "" {
		text.line("Credential", fmt.Sprintf("%s; its parts are <<credential:%[2]s.username>> and <<credential:%[2]s.password>>", testcase.Placeholder{Name: name, Credential: true}, name))
	} else {
		text.line("Credential", "none")
	}
	var steps, values []string
	for i, step := range b.at.Steps {
		line := fmt.Sprintf("%d. (task %d) %s", i+1, step.Goal+1, stepText(step.Action, step.Expected))
		if len(step.Observations) > 0 {
			line += " [held before too: " + strings.Join(step.Observations, "; ") + "]"
		}
		steps = append(steps, line)
	}
	for _, name := range slices.Sorted(maps.Keys(sight.Values)) {
		values = append(values, fmt.Sprintf("<<%s>> is %q", name, cut(b.redact(sight.Values[name]), 300)))
	}
	for _, name := range slices.Sorted(maps.Keys(b.config.Runner.Parameters)) {
		if testcase.SecretName(name) {
			values = append(values, fmt.Sprintf("<<%s>> is a secret", name))
		}
	}
	text.list("Kept steps", steps...)
	text.list("Placeholders", values...)
	text.list("Remembered", b.at.Notes...)
	return text
}

func (b *build) suggested() []testcase.Case {
	return slices.DeleteFunc(slices.Clone(b.Project.Components), func(c testcase.Case) bool {
		return !slices.ContainsFunc(b.Outline.Components, func(s task.Suggestion) bool { return titled(s.Component)(c) })
	})
}

func (b *build) showPage(text *brief, sight runner.Sight) page.Outline {
	if sight.View.Acted && sight.View.Before != nil {
		passing := slices.DeleteFunc(sight.View.NewText(), sight.View.Shows)
		text.list("Shown after the last action, and gone again", each(passing[:min(len(passing), maxPassingTexts)], func(line string) string {
			return action.Quote(cut(b.redact(line), 300))
		})...)
	}
	text.line("PAGE", sight.View.URL)
	text.line("Title", sight.View.Title)
	outline := sight.Outline(b.Prompt+" "+strings.Join(slices.Collect(maps.Values(sight.Values)), " "), maxOutlineBytes)
	text.WriteString(outline.Text)
	return outline
}

// accept refuses a reply that makes no sense, and words the elements that it gives by number.
func (b *build) accept(t *turn, sight runner.Sight, outline page.Outline) (err error) {
	switch t.Message = strings.TrimSpace(t.Message); {
	case !slices.Contains([]status{more, done, bug, needsInput, needsPicture, giveUp}, t.Status):
		return fmt.Errorf("%q is no status", t.Status)
	case t.Status == more && len(t.Steps) == 0 && t.UndoFrom == 0:
		return errors.New("the status more needs a step")
	case t.Message == "" && (t.Status == bug || t.Status == needsInput || t.Status == giveUp):
		return fmt.Errorf("the status %s needs a message", t.Status)
	case t.UndoFrom < 0 || t.UndoFrom > len(b.at.Steps)+1:
		return fmt.Errorf("undo_from: there is no step %d", t.UndoFrom)
	case len(t.Steps) > maxStepsInTurn:
		return fmt.Errorf("give at most %d steps at a time", maxStepsInTurn)
	}
	for i := range t.Steps {
		d := &t.Steps[i]
		d.Action, d.Expected = oneLine(d.Action), slices.DeleteFunc(each(d.Expected, oneLine), func(line string) bool { return line == "" })
		switch {
		case d.Task < 1 || d.Task > len(b.Outline.Goals):
			return fmt.Errorf("step %d: the outline has no task %d", i+1, d.Task)
		case d.String() == "":
			return fmt.Errorf("step %d is empty", i+1)
		case len(d.Expected) > maxLinesInStep || slices.ContainsFunc(append([]string{d.Action}, d.Expected...), func(s string) bool { return len(s) > maxSentenceBytes }):
			return fmt.Errorf("step %d is too long", i+1)
		}
		if d.Action, err = withoutNumbers(d.Action, sight, outline); err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	return nil
}

// numbered matches an element's number, and quotations so that none is looked for in them.
var numbered = regexp.MustCompile(`"[^"]*"| (?:the )?[a-z]*#(\d+)\b`)

func withoutNumbers(sentence string, sight runner.Sight, outline page.Outline) (worded string, err error) {
	worded = numbered.ReplaceAllStringFunc(sentence, func(match string) string {
		number, quotation := strconv.Atoi(numbered.FindStringSubmatch(match)[1])
		if quotation != nil {
			return match
		}
		if n := outline.Node(number); n != nil {
			if target, found := sight.Identify(n); found {
				if words, ok := phrase.Target(target); ok {
					return " " + words
				}
			}
		}
		err = fmt.Errorf("#%d is no element that can be told from the others: describe it", number)
		return match
	})
	return worded, err
}
