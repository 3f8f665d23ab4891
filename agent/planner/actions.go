package planner

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/testcase"
)

const maxActions = 20

type plannedAction struct {
	Do       action.Verb `json:"do"`
	Ref      int         `json:"ref"`
	Value    string      `json:"value"`
	To       int         `json:"to"`
	Optional bool        `json:"optional"`
}

var (
	pointing = []action.Verb{action.Click, action.DoubleClick, action.RightClick}
	// onlyGoing is how a clause starts that asks for a page and nothing else.
	onlyGoing = regexp.MustCompile(`(?i)^(open|reopen|go (back )?to|get to|navigate|bring up|return to|visit|browse to)\b`)
	goesOn    = regexp.MustCompile(`(?i)\b(and|then|with|by|using)\b|,`)
	// detourKeys would get a model around a control that does not work.
	detourKeys = regexp.MustCompile(`(?i)^(tab|shift\+tab|f5|(control|meta)\+(r|l)|alt\+.*)$`)
)

func (r reading) actions(planned []plannedAction) ([]action.Action, error) {
	if len(planned) > maxActions || r.Adapt && len(planned) > 1 {
		return nil, errors.New("there are too many actions")
	}
	var actions []action.Action
	for i, p := range planned {
		a, err := r.action(p)
		if err != nil {
			return nil, fmt.Errorf("action %d: %w", i+1, err)
		}
		actions = append(actions, a)
	}
	return actions, nil
}

func (r reading) action(p plannedAction) (a action.Action, err error) {
	a = action.Action{Do: p.Do, Optional: p.Optional && p.Do == action.Click, Clause: r.Task.Action.Clause}
	n := r.outline.Node(p.Ref)
	if slices.Contains(pointing, p.Do) && n == nil && r.Picture != nil {
		a.At = &action.Point{}
		if _, err := fmt.Sscanf(p.Value, "%d,%d", &a.At.X, &a.At.Y); err != nil {
			return a, errors.New(`a point's value is "x,y"`)
		}
		n = r.View.At(a.At.X, a.At.Y)
	}
	if err := r.allowed(p, n); err != nil {
		return a, err
	}
	switch p.Do {
	case action.SignIn:
		if len(r.Credentials) == 0 {
			return a, errors.New("the step names no credential")
		}
		a.Value = testcase.Placeholder{Name: r.Credentials[0], Credential: true}.String()
		return a, nil
	case action.Press:
		a.Value = strings.NewReplacer("Ctrl", "Control", "Cmd", "Meta").Replace(p.Value)
		if n == nil || !n.IsField() {
			return a, nil
		}
	case action.Note:
		return r.note(a, n, p.Value)
	case action.Fill, action.Select, action.Upload:
		a.Value = r.written(p.Value)
	case action.Drag:
		if a.To, err = r.destination(p); err != nil {
			return a, err
		}
	case action.Click, action.DoubleClick, action.RightClick, action.Hover, action.Tick, action.Untick:
	default:
		return a, fmt.Errorf("there is no action %q", p.Do)
	}
	switch t, found := r.target(n); {
	case found:
		a.Target, a.At = &t, nil
	case a.At != nil:
	case n == nil:
		return a, fmt.Errorf("there is no element #%d", p.Ref)
	case slices.Contains(pointing, p.Do) && n.Box.Y >= 0 && n.Box.Y+n.Box.Height <= r.View.Viewport.Height:
		a.At = &action.Point{X: n.Box.X + n.Box.Width/2, Y: n.Box.Y + n.Box.Height/2}
	default:
		return a, fmt.Errorf("element #%d cannot be told from the others", p.Ref)
	}
	return a, nil
}

func (r reading) target(n *page.Node) (action.Target, bool) {
	if n == nil {
		return action.Target{}, false
	}
	t, found := r.View.Identify(n, r.caseText())
	return t.Map(r.Template), found
}

func (r reading) destination(p plannedAction) (*action.Relation, error) {
	if n := r.outline.Node(p.To); n != nil {
		if to, found := r.View.IdentifyPart(n, r.caseText()); found {
			place := cmp.Or(map[string]action.Place{"above": action.Above, "below": action.Below}[p.Value], action.In)
			return &action.Relation{Place: place, Of: to.Map(r.Template)}, nil
		}
	}
	return nil, errors.New("to is no element that can be told from the others")
}

func (r reading) note(a action.Action, n *page.Node, name string) (action.Action, error) {
	names := testcase.Placeholders(name)
	if len(names) != 1 || names[0].Credential || !slices.Contains(testcase.Placeholders(a.Clause), names[0]) || n == nil {
		return a, errors.New("note needs an element, and a placeholder of the step as its value")
	}
	t, found := r.View.IdentifyValue(n, r.caseText())
	if !found {
		// Known only by what it says, it is found again only while it says the same.
		if t, found = r.View.Identify(n, r.caseText()); t.Kind == action.Anything {
			t.Kind = action.Text
		}
	}
	if !found {
		return a, errors.New("that element cannot be told from the others")
	}
	a.Target, a.Value = new(t.Map(r.Template)), names[0].Name
	return a, nil
}

// allowed refuses what the step does not ask for, whatever the page has talked the model into.
func (r reading) allowed(p plannedAction, n *page.Node) error {
	task := r.Task.Action
	going := task.Do == action.GoTo || onlyGoing.MatchString(task.Clause) && !goesOn.MatchString(task.Clause)
	submits := n != nil && n.Type == "submit" && n.Closest(func(above *page.Node) bool {
		return above.Role == "form" && len(above.All((*page.Node).IsField)) > 0
	}) != nil
	if going && (submits || !slices.Contains(pointing, p.Do) && p.Do != action.Hover) {
		return errors.New("the step only goes to a page, so nothing may be entered or sent")
	}
	for _, placeholder := range testcase.Placeholders(p.Value) {
		if placeholder.Credential && !slices.Contains(r.Credentials, placeholder.Name) {
			return fmt.Errorf("the step does not name %s", placeholder)
		}
	}
	if p.Do == action.Press && detourKeys.MatchString(p.Value) && !page.Says(task.Clause, p.Value) {
		return fmt.Errorf("the step does not ask for the key %s", p.Value)
	}
	if n == nil {
		return nil
	}
	link := n.Closest(func(above *page.Node) bool { return above.Href != "" && above.Href != "#" })
	if link != nil && p.Do != action.Hover && !r.Origins(link.Href) && (link.Name() == "" || !page.Says(r.expand(task.Clause), link.Name())) {
		return errors.New("that link leads out of the app")
	}
	if r.Adapt && (p.Do != task.Do || differsInReach(r.expand(task.Target.Name), n.Name())) {
		return fmt.Errorf("%s is not the quoted control under other words", n)
	}
	return nil
}

// differsInReach reports whether one name only adds words to the other. "Save" does not do what "Save as new" does.
func differsInReach(a, b string) bool { return page.Says(a, b) || page.Says(b, a) || b == "" }
