package protocol

import (
	"errors"
	"fmt"
	"math"
)

// Limits of what a person sends.
const (
	// MaxCommandBytes bounds a Command as JSON.
	MaxCommandBytes = 64 << 10
	MaxTextBytes    = 10_000
	MaxNoteBytes    = 500
	maxNameBytes    = 255
	maxWheel        = 10_000
)

// Command is what a person asks of a run under way. The server sets Run and By, whatever the viewer sent.
type Command struct {
	Run string `json:"run,omitempty"`
	// By is the person's name, for the trace.
	By string `json:"by,omitempty"`
	Do Verb   `json:"do"`

	// X and Y are a place, in fractions of the picture's width and height.
	X float64 `json:"x,omitempty"`
	Y float64 `json:"y,omitempty"`
	// Button counts as in the DOM: 0 is left, 1 middle and 2 right. Clicks is 2 for a double click's second press.
	Button int `json:"button,omitempty"`
	Clicks int `json:"clicks,omitempty"`
	// DX and DY turn the wheel, in the page's pixels.
	DX float64 `json:"dx,omitempty"`
	DY float64 `json:"dy,omitempty"`
	// Key and Code are those of the DOM's KeyboardEvent. Like Text, they may be part of a secret: never log them.
	Key  string `json:"key,omitempty"`
	Code string `json:"code,omitempty"`
	// Modifiers is the sum of Alt 1, Control 2, Meta 4 and Shift 8.
	Modifiers int    `json:"modifiers,omitempty"`
	Text      string `json:"text,omitempty"`
	// Name and Field name a credential, or Name an attachment.
	Name  string `json:"name,omitempty"`
	Field string `json:"field,omitempty"`
	// Index picks among the options or proofs that ControlState offers.
	Index int `json:"index,omitempty"`
	// Question is the number of the one that is answered, so that a late answer cannot land on the next.
	Question int `json:"question,omitempty"`
}

// Verb is a sort of Command.
type Verb string

// Any tester may send these, unless somebody else is in control.
const (
	DoPause  Verb = "pause"
	DoResume Verb = "resume"
	DoStep   Verb = "step" // go on, and pause before the next step
	// DoYes says that an expectation holds or that an action is done, DoFail fails the step, and DoGiveUp leaves it blocked.
	// Text is the person's note.
	DoYes    Verb = "yes"
	DoFail   Verb = "fail"
	DoGiveUp Verb = "give_up"
)

// The server sends these as control changes hands.
const (
	DoTake     Verb = "take"
	DoHandBack Verb = "hand_back" // the run goes on
	DoDrop     Verb = "drop"      // the controller is gone: the run waits a while for somebody
)

// Only the person in control sends these.
const (
	DoMove       Verb = "move"
	DoDown       Verb = "down"
	DoUp         Verb = "up"
	DoWheel      Verb = "wheel"
	DoKeyDown    Verb = "key_down"
	DoKeyUp      Verb = "key_up"
	DoText       Verb = "text"       // pasted, or composed with an input method
	DoChoose     Verb = "choose"     // the Picker's option at Index, or Text as its value
	DoAccept     Verb = "accept"     // the Dialog, with Text for a prompt
	DoDismiss    Verb = "dismiss"    // the Dialog, the Picker or the Proofs
	DoCredential Verb = "credential" // typed into the field that has the focus
	DoAttach     Verb = "attach"     // one of the case's attachments, for a Picker of files
	DoCloseTab   Verb = "close_tab"  // a popup, say, whose frame is in no picture
	DoPoint      Verb = "point"      // at what proves an expectation; the page gets no input
	DoProve      Verb = "prove"      // answers the Question with the proof at Index
)

// IsInput reports whether only the person in control may send it.
func (v Verb) IsInput() bool {
	switch v {
	case DoMove, DoDown, DoUp, DoWheel, DoKeyDown, DoKeyUp, DoText, DoChoose, DoAccept, DoDismiss, DoCredential, DoAttach, DoCloseTab, DoPoint, DoProve:
		return true
	}
	return false
}

// IsOrder reports whether a tester may send it without being in control.
func (v Verb) IsOrder() bool {
	switch v {
	case DoPause, DoResume, DoStep, DoYes, DoFail, DoGiveUp:
		return true
	}
	return false
}

// Audited reports whether the audit log should have it. Give the log the verb, and nothing else of the Command.
func (v Verb) Audited() bool {
	return v.IsOrder() || v == DoTake || v == DoHandBack || v == DoCredential || v == DoProve
}

// Validate refuses a command that is unknown or out of bounds. Its errors quote nothing of the command.
func (c Command) Validate() error {
	switch {
	case !c.Do.IsInput() && !c.Do.IsOrder() && c.Do != DoTake && c.Do != DoHandBack && c.Do != DoDrop:
		return errors.New("do: there is no such command")
	case !(c.X >= 0 && c.X <= 1 && c.Y >= 0 && c.Y <= 1):
		return errors.New("x and y must be between 0 and 1")
	case !(math.Abs(c.DX) <= maxWheel && math.Abs(c.DY) <= maxWheel):
		return fmt.Errorf("dx and dy must be within %d", maxWheel)
	case c.Button < 0 || c.Button > 2 || c.Clicks < 0 || c.Clicks > 3 || c.Modifiers < 0 || c.Modifiers > 15 || c.Index < 0:
		return errors.New("button, clicks, modifiers or index is out of range")
	case max(len(c.Key), len(c.Code), len(c.Name), len(c.Field)) > maxNameBytes:
		return fmt.Errorf("key, code, name and field may have at most %d bytes", maxNameBytes)
	case len(c.Text) > MaxTextBytes:
		return fmt.Errorf("text may have at most %d bytes", MaxTextBytes)
	case c.Do.IsOrder() && len(c.Text) > MaxNoteBytes:
		return fmt.Errorf("text: a note may have at most %d bytes", MaxNoteBytes)
	}
	return nil
}

// String keeps keys and text out of whatever prints a Command.
func (c Command) String() string { return string(c.Do) }

// Pause says why a run stands still.
type Pause struct {
	// Need says what the run asks of a person. It is empty if a person paused it.
	Need string `json:"need,omitempty"`
	// Until is when the run stops waiting, in milliseconds since 1970.
	Until int64 `json:"until,omitempty"`
}

// ControlState is all that viewers need to steer a run. Each one replaces the last. It holds no secret.
type ControlState struct {
	// Paused says that the run stands still, and Pausing that it will after the action under way.
	Paused  bool `json:"paused,omitempty"`
	Pausing bool `json:"pausing,omitempty"`
	// Until is when a run that stands still stops waiting, in milliseconds since 1970.
	Until int64 `json:"until,omitempty"`
	// Controller names the person in control. When it goes empty, the robot has ended their turn.
	Controller string    `json:"controller,omitempty"`
	Question   *Question `json:"question,omitempty"`

	// Width and Height are the viewport's, in the page's pixels.
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`
	// Tabs counts the open tabs and popups.
	Tabs   int     `json:"tabs,omitempty"`
	Dialog *Dialog `json:"dialog,omitempty"`
	Picker *Picker `json:"picker,omitempty"`
	// Credentials are those that the run has.
	Credentials []CredentialOffer `json:"credentials,omitempty"`
	// Proofs say in words the checks that could be made of what was pointed at.
	Proofs []string `json:"proofs,omitempty"`
	// Notice says why the last command was refused.
	Notice string `json:"notice,omitempty"`
}

// Question is what a run asks of a person.
type Question struct {
	// Number counts a run's questions from 1.
	Number int          `json:"number"`
	Kind   QuestionKind `json:"kind"`
	// Clause is the tester's words, and Why says what stopped Testhand.
	Clause string `json:"clause"`
	Why    string `json:"why"`
}

// QuestionKind is what a Question asks for.
type QuestionKind string

// The kinds of question.
const (
	AskAction      QuestionKind = "action"      // do it, and hand back
	AskCaptcha     QuestionKind = "captcha"     // solve it, and hand back
	AskExpectation QuestionKind = "expectation" // prove it, say yes, or fail it
	AskSteps       QuestionKind = "steps"       // go on by hand, point at what to expect, and hand back
)

// Dialog is an alert, confirm or prompt of the browser's own, which is in no picture.
type Dialog struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
	Default string `json:"default,omitempty"`
}

// Picker stands for a list or calendar of the browser's own, which is in no picture.
type Picker struct {
	// Kind is select, file, or an input's type, such as date.
	Kind  string `json:"kind"`
	Label string `json:"label,omitempty"`
	// Options are a select's, or the case's attachments.
	Options []Option `json:"options,omitempty"`
	Value   string   `json:"value,omitempty"`
}

// Option is an entry of a Picker.
type Option struct {
	Label    string `json:"label"`
	Selected bool   `json:"selected,omitempty"`
	Disabled bool   `json:"disabled,omitempty"`
}

// CredentialOffer is a credential that a person may have typed, and the fields that it has.
type CredentialOffer struct {
	Name   string   `json:"name"`
	Fields []string `json:"fields"`
}
