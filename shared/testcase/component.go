package testcase

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// ComponentTag marks a case that is never run itself, only called by others.
const ComponentTag = "component"

const (
	maxCallDepth   = 8
	maxCalledSteps = 2000
)

var (
	call     = regexp.MustCompile(`(?is)^\s*(?:call(?: component)?|(?:use|run) component)\s+["“']([^"”']+)["”']\s*(?:with\s+(.+?))?\.?\s*$`)
	argument = regexp.MustCompile(`(?s)^([\pL\pN_ ]+?)\s*[=:]\s*(?:"([^"]*)"|“([^”]*)”|([^,]*?))\s*(?:,\s*|$)`)
)

// IsComponent reports whether the case is there to be called.
func (c Case) IsComponent() bool {
	return slices.ContainsFunc(c.Tags, func(tag string) bool { return strings.EqualFold(tag, ComponentTag) })
}

// CalledNames lists the names by which the case's own steps and preconditions call components.
func (c Case) CalledNames() []string {
	texts := slices.Clone(c.Preconditions)
	for _, step := range c.Steps {
		texts = append(texts, step.Action)
	}
	var names []string
	for _, text := range texts {
		if m := call.FindStringSubmatch(text); m != nil {
			names = append(names, m[1])
		}
	}
	return names
}

// Inline returns the cases that are no components, with the steps of each call put in the calling step.
// A precondition that is a call becomes the called steps' actions.
func Inline(cases []Case) ([]Case, error) {
	components := map[string]Case{}
	for _, c := range cases {
		if c.IsComponent() {
			components[NameKey(c.ID)], components[NameKey(c.Title)] = c, c
		}
	}
	var callers []Case
	for _, c := range cases {
		if c.IsComponent() {
			continue
		}
		in := inliner{components: components, caller: &c}
		var preconditions []string
		for _, text := range c.Preconditions {
			for _, step := range flatten(in.steps([]Step{{Action: text}}, 0)) {
				preconditions = append(preconditions, step.Action)
			}
		}
		if c.Steps, c.Preconditions = in.steps(c.Steps, 0), preconditions; in.err != nil {
			return nil, in.err
		}
		callers = append(callers, c)
	}
	return callers, nil
}

// Flat returns the case with each call replaced by the steps that it stands for.
func (c Case) Flat() Case {
	c.Steps = flatten(c.Steps)
	return c
}

func flatten(steps []Step) []Step {
	var flat []Step
	for _, step := range steps {
		flat = append(flat, step.Parts()...)
	}
	return flat
}

// Parts lists what a step comes to: itself, or the steps that it calls and then its own expected result.
func (s Step) Parts() []Step {
	if len(s.Called) == 0 {
		return []Step{s}
	}
	parts := flatten(s.Called)
	if s.Expected != "" {
		parts = append(parts, Step{Expected: s.Expected, Row: s.Row})
	}
	return parts
}

type inliner struct {
	components map[string]Case
	caller     *Case
	calls      int
	size       int
	err        error
}

func (in *inliner) steps(steps []Step, depth int) []Step {
	steps = slices.Clone(steps)
	for i, step := range steps {
		m := call.FindStringSubmatch(step.Action)
		if m == nil || in.err != nil {
			continue
		}
		component, known := in.components[NameKey(m[1])]
		where := in.caller.Source.At(step.Row)
		switch in.size += len(component.Steps); {
		case !known && len(in.components) == 0 && !strings.Contains(strings.ToLower(step.Action), ComponentTag):
			// In a suite without components, "Call" is a tester's own verb.
		case !known:
			in.err = fmt.Errorf("%s: no case called %q is tagged %q", where, m[1], ComponentTag)
		case depth == maxCallDepth || in.size > maxCalledSteps:
			in.err = fmt.Errorf("%s: %q calls itself, or comes to more than %d levels or %d steps", where, m[1], maxCallDepth, maxCalledSteps)
		default:
			steps[i].Called = in.steps(in.bind(component, m[2], step.Row), depth+1)
		}
	}
	return steps
}

// bind returns a component's steps with the call's arguments in place of its parameters.
func (in *inliner) bind(component Case, arguments string, row int) []Step {
	in.calls++
	in.caller.Calls = append(in.caller.Calls, component.ID)
	written := map[string]string{}
	for name, value := range component.Parameters {
		written[NameKey(name)] = Escape(value)
	}
	for rest := strings.TrimSpace(arguments); rest != ""; {
		m := argument.FindStringSubmatch(rest)
		if m == nil {
			in.err = fmt.Errorf(`%s: write a component's values like: with name="Ann", city=Oslo`, in.caller.Source.At(row))
			return nil
		}
		written[NameKey(m[1])], rest = m[2]+m[3]+m[4], rest[len(m[0]):]
	}
	substitute := func(text string) string {
		var out strings.Builder
		for _, part := range Split(text) {
			out.WriteString(in.substitute(part, written))
		}
		return out.String()
	}
	var steps []Step
	for _, step := range component.Steps {
		steps = append(steps, Step{Action: substitute(step.Action), Expected: substitute(step.Expected), Data: substitute(step.Data), Row: row})
	}
	in.caller.Attachments = slices.Concat(in.caller.Attachments, component.Attachments)
	return steps
}

// substitute keeps a plain argument as a parameter, so that its words cannot change how a sentence is read.
func (in *inliner) substitute(part Part, written map[string]string) string {
	if part.Placeholder == nil || part.Placeholder.Credential {
		return part.Raw
	}
	value, given := written[NameKey(part.Placeholder.Name)]
	if !given {
		return part.Raw
	}
	if len(Placeholders(value)) > 0 {
		return value
	}
	name := fmt.Sprintf("%s@%d", part.Placeholder.Name, in.calls)
	parameters := map[string]string{}
	maps.Copy(parameters, in.caller.Parameters)
	parameters[name], _ = Expand(value, nil)
	in.caller.Parameters = parameters
	return Placeholder{Name: name}.String()
}
