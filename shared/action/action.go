package action

import (
	"fmt"
	"strconv"
	"strings"
)

// Action is one thing to do.
type Action struct {
	Do     Verb    `json:"do"`
	Target *Target `json:"target,omitempty"`
	// Value is a text, option, address, key, file, duration, credential or the name of a noted value.
	Value string `json:"value,omitempty"`
	// FromData says that the value is in the Test Data, under this key or the target's name.
	FromData string `json:"from_data,omitempty"`
	// Literal says that the value was quoted, so an option that lacks it contradicts the case.
	Literal bool `json:"literal,omitempty"`
	// Password is what SignIn types, where the case writes it out and Value is the user name.
	Password string `json:"password,omitempty"`
	// To is where Drag drops its target.
	To *Relation `json:"to,omitempty"`
	// At is where to click in the viewport, for something that has no element of its own.
	At *Point `json:"at,omitempty"`
	// Optional says that the action only gets something out of the way, and is left out if that is not there.
	Optional bool `json:"optional,omitempty"`
	// Checks are what Verify and Wait expect.
	Checks []Check `json:"checks,omitempty"`
	// Clause is the tester's words for this action.
	Clause string `json:"-"`
}

// Point is a place in the viewport, in CSS pixels.
type Point struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// Verb is a sort of action. The zero value is none, and is refused.
type Verb string

// The verbs.
const (
	Open        Verb = "open"
	GoTo        Verb = "go to" // a page known by its name
	Back        Verb = "back"
	Forward     Verb = "forward"
	Reload      Verb = "reload"
	Click       Verb = "click"
	DoubleClick Verb = "double-click"
	RightClick  Verb = "right-click"
	Hover       Verb = "hover"
	Fill        Verb = "fill"
	Select      Verb = "select"
	Tick        Verb = "tick"
	Untick      Verb = "untick"
	Expand      Verb = "expand"
	Collapse    Verb = "collapse"
	Press       Verb = "press"
	Drag        Verb = "drag"
	Upload      Verb = "upload"
	Scroll      Verb = "scroll"
	Accept      Verb = "accept"
	Dismiss     Verb = "dismiss"
	SwitchTab   Verb = "switch tab"
	CloseTab    Verb = "close tab"
	SignIn      Verb = "sign in"
	SignOut     Verb = "sign out"
	Note        Verb = "note"
	Look        Verb = "look"  // says where the step's checks look
	LookOrTick  Verb = "check" // "Check X": a tick if X is a checkbox, else a look
	Pause       Verb = "pause"
	Wait        Verb = "wait"
	Verify      Verb = "verify"
	Unread      Verb = "unread" // words that somebody else has to work out
)

// The verbs that read the latest email at the test mailbox.
const (
	OpenMailLink Verb = "open mail link" // Value is the link's words if Literal, and else its sort, if any
	NoteMailCode Verb = "note mail code"
)

// AboutMail reports whether the action reads the test mailbox.
func (a Action) AboutMail() bool { return a.Do == OpenMailLink || a.Do == NoteMailCode }

// Map returns the action with change applied to each text that names something on the page.
func (a Action) Map(change func(string) string) Action {
	a.Target = mapTarget(a.Target, change)
	if a.To != nil {
		a.To = &Relation{a.To.Place, a.To.Of.Map(change)}
	}
	return a
}

// String says in plain words what the action does.
func (a Action) String() string {
	value := Quote(a.Value)
	if a.FromData != "" {
		value = "the Test Data for " + Quote(a.FromData)
	}
	target := ""
	if a.Target != nil {
		target = a.Target.String()
	} else if a.At != nil {
		target = fmt.Sprintf("the point %d,%d", a.At.X, a.At.Y)
	}
	switch a.Do {
	case Fill:
		if a.Value == "" && a.FromData == "" {
			return "clear " + target
		}
		return join("type "+value, " into ", target)
	case Select, Upload:
		return join(string(a.Do)+" "+value, " in ", target)
	case Press:
		return join("press "+a.Value, " in ", target)
	case Drag:
		if a.To != nil {
			return fmt.Sprintf("drag %s %s %s", target, strings.Replace(string(a.To.Place), "in", "onto", 1), a.To.Of)
		}
	case SignIn:
		return join("sign in", " as ", a.Value)
	case SwitchTab:
		return "switch to the " + tabName(a.Value) + " tab"
	case Note:
		return fmt.Sprintf("note %s as <<%s>>", target, a.Value)
	case OpenMailLink:
		if !a.Literal {
			value = a.Value
		}
		return join("open the", " ", value) + " link in the latest email"
	case NoteMailCode:
		return fmt.Sprintf("note the code in the latest email as <<%s>>", a.Value)
	case Look, LookOrTick:
		return "look at " + target
	case Verify, Wait:
		checks := make([]string, len(a.Checks))
		for i, c := range a.Checks {
			checks[i] = c.String()
		}
		return map[Verb]string{Verify: "verify that ", Wait: "wait until "}[a.Do] + strings.Join(checks, " and ")
	case Unread:
		return a.Clause
	}
	return join(join(string(a.Do), " ", target), " ", a.Value)
}

// tabName words the value of SwitchTab: a position, or -1 for the newest tab and 0 for the one before.
func tabName(value string) string {
	switch n, _ := strconv.Atoi(value); {
	case n < 0:
		return "newest"
	case n > 0:
		return ordinal(n)
	}
	return "previous"
}

func join(head, glue, tail string) string {
	if tail == "" {
		return head
	}
	return head + glue + tail
}
