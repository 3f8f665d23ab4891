package author

import (
	"fmt"
	"slices"
	"strings"

	"testhand/shared/readiness"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

const maxStepsShown = 25

// brief is the text of a request: labelled items, each redacted and on one line, so that none can pass for a label.
type brief struct {
	strings.Builder
	redact func(string) string
}

func (b *brief) line(label, text string) {
	if text = b.item(text); text != "" {
		fmt.Fprintf(b, "%s: %s\n", label, text)
	}
}

func (b *brief) list(label string, items ...string) {
	if len(items) > 0 {
		fmt.Fprintf(b, "%s:\n", label)
	}
	for _, text := range items {
		fmt.Fprintf(b, "- %s\n", b.item(text))
	}
}

func (b *brief) item(text string) string { return cut(oneLine(b.redact(text)), task.MaxPromptBytes) }

func (b *brief) request(prompt string, conversation []task.Message) {
	b.line("REQUEST", prompt)
	b.list("Conversation since", each(conversation, func(m task.Message) string { return string(m.From) + ": " + m.Text })...)
}

func (b *brief) outline(o task.Outline) {
	b.list("Implementation notes", o.Notes...)
	var goals []string
	for i, goal := range o.Goals {
		goals = append(goals, fmt.Sprintf("Task %d: %s. Validation: %s", i+1, strings.TrimSuffix(goal.Title, "."), goal.Validation))
	}
	b.list("Outline", goals...)
	b.list("Suggested components", each(o.Components, func(s task.Suggestion) string {
		return fmt.Sprintf("%q (%s): %s", s.Component, map[bool]string{true: "preferred", false: "secondary"}[s.Preferred], s.Reason)
	})...)
}

// caseText gives a case's title, the values that it takes, and its first steps.
func caseText(c testcase.Case) string {
	var parameters []string
	for _, p := range testcase.Placeholders(strings.Join(stepTexts(c), "\n")) {
		if !p.Credential && !generated(p) && !testcase.IsBaseURL(p.Name) && !slices.Contains(parameters, p.Name) {
			parameters = append(parameters, p.Name)
		}
	}
	c = readiness.Wording(c)
	text, steps := fmt.Sprintf("%q", c.Title), stepTexts(c)
	if c.IsComponent() && len(parameters) > 0 {
		text += " with " + strings.Join(parameters, ", ")
	}
	return cut(text+": "+strings.Join(slices.Concat(c.Preconditions, steps[:min(len(steps), maxStepsShown)]), " | "), 2000)
}

func stepTexts(c testcase.Case) []string {
	return each(c.Steps, func(step testcase.Step) string { return stepText(step.Action, step.Expected) })
}

func stepText(action, expected string) string {
	if expected == "" {
		return action
	}
	return strings.TrimSpace(action + " => " + strings.ReplaceAll(expected, "\n", "; "))
}

func each[T, U any](things []T, change func(T) U) (changed []U) {
	for _, thing := range things {
		changed = append(changed, change(thing))
	}
	return changed
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// cut shortens a text to at most so many bytes.
func cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-len("…")], "") + "…"
}
