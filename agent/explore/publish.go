package explore

import (
	"fmt"
	"slices"
	"strings"

	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/exploration"
	"testhand/shared/interpret"
	"testhand/shared/testcase"
)

// publish hands a proven scenario over as a case, unless it has turned out to be one that there is already.
func (e *Explorer) publish(s *exploration.Scenario) bool {
	if e.isDuplicate(s) {
		return false
	}
	c, others := &s.Case, slices.Concat(e.config.Existing, e.state.Cases())
	for n := 1; c.ID == ""; n++ {
		if id := fmt.Sprintf("EXP-%03d", n); !slices.ContainsFunc(others, func(other testcase.Case) bool { return other.ID == id }) {
			c.ID = id
		}
	}
	for n, title := 2, c.Title; slices.ContainsFunc(others, func(other testcase.Case) bool { return page.SameText(other.Title, c.Title) }); n++ {
		c.Title = fmt.Sprintf("%s (%d)", title, n)
	}
	c.Folder, c.Tags = string(s.Suite), []string{"explored", string(s.Kind)}
	switch {
	case s.Status == exploration.Partial:
		c.Tags = append(c.Tags, "partial")
	case s.Key == entryKey:
		c.Tags = []string{"explored", testcase.ComponentTag}
	case s.Reason != "":
		c.Tags, c.Description = append(c.Tags, "finds-violation"), "This case failed when it was written. "+s.Reason
	}
	c.Parameters = map[string]string{testcase.BaseURL: e.BaseURL()}
	if e.config.OnCase != nil {
		e.config.OnCase(*c)
	}
	return true
}

// isDuplicate marks a scenario that does what another case does, and links it to that case if it is the project's.
func (e *Explorer) isDuplicate(s *exploration.Scenario) bool {
	own := conductOf(s.Case)
	for _, c := range e.config.Existing {
		theirs := conductOf(c)
		alike := own.same(theirs) || len(own.acts) > 0 && slices.Equal(own.acts, theirs.acts) && (len(theirs.opens) == 0 || own.sharesCheck(theirs))
		switch {
		case s.Key == entryKey:
			// Only a component that does just the same can stand in for it.
			alike = c.IsComponent() && slices.EqualFunc(c.Steps, s.Case.Steps, func(a, b testcase.Step) bool { return a.Action == b.Action })
		case c.IsComponent():
			continue
		case page.SameText(c.Title, s.Case.Title):
			alike = true
		}
		if alike {
			s.Case.ID, s.Case.Title, s.Case.Tags = c.ID, c.Title, c.Tags
			s.Status, s.Reason = exploration.Duplicate, "the project has this case already"
			return true
		}
	}
	for _, other := range e.state.Scenarios {
		// A model may take the steps of a simple case, to expect more of them.
		stronger := s.Probe == byModel && other.Probe != byModel
		if (other.Status == exploration.Published || other.Status == exploration.Partial) && other.Key != s.Key && !stronger && own.same(conductOf(other.Case)) {
			s.Status, s.Reason = exploration.Duplicate, other.Case.ID+" does the same"
			return true
		}
	}
	return false
}

// conduct is what a case does, however it is worded.
type conduct struct {
	opens, acts, expects []string
	signsIn              bool
}

func conductOf(c testcase.Case) (does conduct) {
	var actions []action.Action
	for _, text := range c.Preconditions {
		actions = append(actions, interpret.Precondition(text)...)
	}
	for _, step := range c.Steps {
		actions = append(actions, interpret.Actions(step.Action)...)
		for _, check := range interpret.Checks(step.Expected) {
			does.expects = append(does.expects, page.Key(check.Subject.Name+check.Value))
		}
	}
	for _, a := range actions {
		switch {
		case a.Do == action.SignIn || a.Do == action.Unread && strings.HasPrefix(a.Clause, "Call "):
			does.signsIn = true
		case a.Do == action.Open:
			does.opens = append(does.opens, "/"+strings.Trim(strings.TrimPrefix(a.Value, "<<"+testcase.BaseURL+">>"), "/"))
		case a.Target == nil:
			does.acts = append(does.acts, a.String())
		default:
			act := strings.Replace(string(a.Do), string(action.GoTo), string(action.Click), 1) + " " + page.Key(a.Target.Name) + " " + a.Value
			for _, where := range a.Target.Where {
				act += " " + page.Key(where.Of.Name)
			}
			does.acts = append(does.acts, act)
		}
	}
	return does
}

func (c conduct) same(other conduct) bool {
	return c.signsIn == other.signsIn && slices.Equal(c.opens, other.opens) && slices.Equal(c.acts, other.acts)
}

func (c conduct) sharesCheck(other conduct) bool {
	return slices.ContainsFunc(c.expects, func(key string) bool { return key != "" && slices.Contains(other.expects, key) })
}
