// Package planner asks a model how to carry out and check what the interpreter cannot, and validates its replies.
// The page may have persuaded the model of anything, so nothing in a reply is taken on trust.
package planner

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"

	"testhand/agent/model"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/run"
)

var (
	//go:embed plan.txt
	planPrompt string
	//go:embed plan.json
	planSchema []byte
)

const (
	maxOutline    = 9000
	maxEarlier    = 12
	maxChanges    = 12
	maxPromptLine = 2000
)

// Model answers one request. *model.Client is one.
type Model interface {
	Ask(ctx context.Context, request model.Request, accept func(text string) error) (run.Usage, error)
}

// Situation is what a model is told about a step. Its texts are as the case wrote them, with their placeholders.
type Situation struct {
	View     page.View
	Guidance []string
	// Earlier are the case's steps so far, and Done is what this step has done.
	Earlier, Done          []string
	Action, Expected, Data string
	// Values are the placeholders that the case uses, and what they stand for. No secret is among them.
	Values map[string]string
	// Credentials are the only ones that this step may type.
	Credentials []string
	// Origins reports whether an address is part of the app.
	Origins func(url string) bool
	// Picture is a masked screenshot, if the model has asked for one.
	Picture []byte
	Redact  func(string) string
}

// Task is what to work out: an action, claims to check, or both.
type Task struct {
	// Action is as the interpreter left it.
	Action *action.Action
	// Adapt asks for the control that the action's quoted one has become.
	Adapt  bool
	Claims []action.Check
}

// Status is how far a plan gets its task.
type Status string

// The statuses.
const (
	Done         Status = "done"
	More         Status = "more"
	NeedsPicture Status = "picture"
	Refused      Status = "refused"
	Unclear      Status = "unclear"
)

// Plan is a reply that has passed validation.
type Plan struct {
	Reasoning string
	Status    Status
	Actions   []action.Action
	// Checks has the checks of each of the task's claims, or is empty.
	Checks [][]action.Check
}

type reply struct {
	Reasoning string          `json:"reasoning"`
	Status    Status          `json:"status"`
	Actions   []plannedAction `json:"actions"`
	Checks    []plannedCheck  `json:"checks"`
}

// reading turns one reply into the closed vocabulary.
type reading struct {
	Situation
	Task
	outline page.Outline
}

// Work asks for a plan.
func Work(ctx context.Context, m Model, s Situation, task Task) (plan Plan, usage run.Usage, err error) {
	r := reading{s, task, s.outline(s.View.Root, maxOutline)}
	request := model.Request{System: planPrompt, Text: r.prompt(), Image: s.Picture, SchemaName: "plan", Schema: planSchema}
	usage, err = m.Ask(ctx, request, func(text string) (err error) {
		var answer reply
		if err := json.Unmarshal([]byte(text), &answer); err != nil {
			return fmt.Errorf("the reply is not JSON of the schema: %w", err)
		}
		plan, err = r.plan(answer)
		return redacted(err, s.Redact)
	})
	return plan, usage, err
}

// redacted keeps the page's secrets out of an error, which goes back to the model.
func redacted(err error, redact func(string) string) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s", redact(err.Error()))
}

func (r reading) plan(answer reply) (plan Plan, err error) {
	plan = Plan{Reasoning: answer.Reasoning, Status: answer.Status}
	switch answer.Status {
	case NeedsPicture, Unclear:
		return plan, nil
	case Done, More, Refused:
	default:
		return plan, fmt.Errorf("%q is no status", answer.Status)
	}
	if r.Task.Action == nil {
		// Whatever else is proposed, a check changes nothing.
		plan.Checks, err = r.checks(answer.Checks)
		return plan, err
	}
	if answer.Status == Refused {
		return plan, nil
	}
	plan.Actions, err = r.actions(answer.Actions)
	if len(plan.Actions) == 0 && answer.Status == Done && len(r.Claims) > 0 {
		// Checks that come early save a call. If they are not good, that call is made after all.
		plan.Checks, _ = r.checks(answer.Checks)
	}
	return plan, err
}

func (s Situation) outline(n *page.Node, limit int) page.Outline {
	return n.Outline(page.Outlining{Redact: s.Redact, About: s.expand(s.Action + " " + s.Expected + " " + s.Data), Limit: limit})
}

// caseText is all that the case has said so far, with its values in place.
func (s Situation) caseText() string {
	return s.expand(strings.Join(append([]string{s.Action, s.Expected, s.Data}, s.Earlier...), "\n"))
}

// prompt puts what changes least first, so that a provider's cache holds the most.
func (r reading) prompt() string {
	var p prompt
	r.background(&p)
	p.list("Done in this step", r.Done)
	if a := r.Task.Action; a != nil {
		p.line("TO DO", a.Clause)
		if a.Do != action.Unread {
			p.line("Only this part", a.String())
		}
		if r.Adapt {
			p.line("Note", "The quoted control is gone. If one control is plainly the same under other words, use it. If not, the status is refused.")
		}
	}
	for i, claim := range r.Claims {
		p.line(fmt.Sprint("TO CHECK ", i+1), claim.Clause)
		if claim.That != action.Unchecked {
			p.line("Only this part", claim.String())
		}
	}
	r.changes(&p)
	return p.text(r.Redact) + r.place() + r.outline.Text
}

func (s Situation) background(p *prompt) {
	p.list("Guidance", s.Guidance)
	p.list("Earlier steps", s.Earlier[max(0, len(s.Earlier)-maxEarlier):])
	p.line("Step", s.Action)
	p.line("Test data", s.Data)
	p.line("Expected", s.Expected)
	for _, name := range s.usedValues() {
		p.line("<<"+name+">>", s.Values[name])
	}
}

// changes lists the step's new text, and says which of it has gone again.
func (s Situation) changes(p *prompt) {
	if !s.View.Acted || s.View.Before == nil {
		return
	}
	var lines []string
	for _, line := range s.View.NewText() {
		if !s.View.Shows(line) {
			lines = append(lines, line+" (gone again)")
		} else if s.View.Before.Root.Ref == s.View.Root.Ref {
			lines = append(lines, line)
		}
	}
	p.list("New text", lines[:min(len(lines), maxChanges)])
}

func (s Situation) place() string {
	var p prompt
	p.line("PAGE", s.View.URL)
	p.line("Title", s.View.Title)
	return p.text(s.Redact)
}

// prompt is labelled texts. Each is quoted as JSON, so that none can pass for a label.
type prompt struct{ lines [][2]string }

func (p *prompt) line(label, text string) {
	if text != "" {
		p.lines = append(p.lines, [2]string{label + ": ", text})
	}
}

func (p *prompt) list(label string, texts []string) {
	for i, text := range texts {
		prefix := "- "
		if i == 0 {
			prefix = label + ":\n- "
		}
		p.lines = append(p.lines, [2]string{prefix, text})
	}
}

func (p *prompt) text(redact func(string) string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	for _, line := range p.lines {
		text := redact(line[1])
		out.WriteString(line[0])
		_ = encoder.Encode(strings.ToValidUTF8(text[:min(len(text), maxPromptLine)], "")) // A string always encodes.
	}
	return out.String()
}
