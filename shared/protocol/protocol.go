// Package protocol is what a robot and a server say to each other, over one WebSocket that the robot dials.
//
// The robot sends Hello and gets Welcome. For each Job it sends events, numbered from 1, and resends those that
// have no Ack after each new Hello. The first event is Start, and the robot touches nothing until that has its
// Ack. The last is Finish or Decline. An Ack covers every event up to its number. Drop says that the run is not
// this robot's any more: it stops, and forgets the run and its events.
//
// A Heartbeat renews the lease of the runs that it lists, counted from when it was sent. So does Start. A robot
// stops a run's input before that lease can end.
package protocol

import (
	"net/http"

	"regexp"

	"testhand/shared/recipe"
	"testhand/shared/run"
	"testhand/shared/task"
)

// Version changes whenever an older robot or server could misread a message.
const Version = "2"

// How a robot reaches a server. Its token goes in an "Authorization: Bearer" header.
const (
	// ConnectPath is the WebSocket.
	ConnectPath = "/robot/connect"
	// RunsPath, followed by RUN/attachments/DIGEST, serves an attachment of a run that the robot holds.
	RunsPath = "/robot/runs/"
	// MailboxPath, after RunsPath and RUN, is the test mailbox. A POST gives a new address of the run's, and a GET with
	// ?address= that address's mail. A server with no mailbox answers MailboxOff.
	MailboxPath = "/mailbox"
	MailboxOff  = http.StatusGone
	// VersionHeader carries Version, in the request and in the reply. A mismatch is refused with 426.
	VersionHeader = "Testhand-Protocol"
	// InstanceHeader carries a random secret of at least 16 characters that lasts as long as the robot's process.
	// With the token, it is the robot's identity.
	InstanceHeader = "Testhand-Instance"
)

// Limits of what a robot sends.
const (
	MaxMessageBytes = 32 << 20
	// MaxPayloadBytes leaves room in a message for what surrounds its content.
	MaxPayloadBytes = MaxMessageBytes - 64<<10
	MaxSlots        = 64
	// MaxRunEvents and MaxRunBytes bound one run's events and their payloads. Past them, only Finish is kept.
	MaxRunEvents = 20_000
	MaxRunBytes  = 2 << 30
)

var poolName = regexp.MustCompile(`^[A-Za-z0-9._-]{1,64}$`)

// IsPoolName reports whether a pool may be called so.
func IsPoolName(name string) bool { return poolName.MatchString(name) }

// FromRobot is a robot's message. One field is set.
type FromRobot struct {
	Hello     *Hello     `json:"hello,omitempty"`
	Heartbeat *Heartbeat `json:"heartbeat,omitempty"`
	Event     *Event     `json:"event,omitempty"`
	// Drain asks for no more jobs.
	Drain bool  `json:"drain,omitempty"`
	Live  *Live `json:"live,omitempty"`
}

// ToRobot is a server's message. One field is set.
type ToRobot struct {
	Welcome *Welcome `json:"welcome,omitempty"`
	Job     *Job     `json:"job,omitempty"`
	Ack     *Ack     `json:"ack,omitempty"`
	Renewal *Renewal `json:"renewal,omitempty"`
	// Cancel ends a run as cancelled. The robot still sends its Finish.
	Cancel  *Lease   `json:"cancel,omitempty"`
	Drop    *Lease   `json:"drop,omitempty"`
	Command *Command `json:"command,omitempty"`
	Live    *Live    `json:"live,omitempty"`
	Orders  *Orders  `json:"orders,omitempty"`
}

// Orders are for the stretch of a task that a run is.
type Orders struct {
	Run string `json:"run"`
	task.Orders
}

// Lease names one assignment of a run. A later one has a higher epoch.
type Lease struct {
	Run   string `json:"run"`
	Epoch int64  `json:"epoch"`
}

// Hello opens every connection.
type Hello struct {
	Name     string `json:"name"`
	Pool     string `json:"pool"`
	Slots    int    `json:"slots"`
	Platform string `json:"platform"`
	Browser  string `json:"browser,omitempty"`
	// PublicKey is what credentials are sealed to, in base64.
	PublicKey string `json:"public_key,omitempty"`
	// Credentials are the names that the robot's own environment holds.
	Credentials []string `json:"credentials,omitempty"`
	Draining    bool     `json:"draining,omitempty"`
	// Obstacle is as in a Heartbeat.
	Obstacle string `json:"obstacle,omitempty"`
	// Holding lists the started runs whose last event has no Ack yet. The robot forgets a job whose Start it
	// had not sent when the connection broke.
	Holding []Lease `json:"holding,omitempty"`
}

// Welcome answers Hello.
type Welcome struct {
	// Refusal, if set, says why this robot cannot serve. Trying again is of no use.
	Refusal string `json:"refusal,omitempty"`
	// LeaseMS is how long a lease lasts. Send a Heartbeat at once, and then at a third of it.
	LeaseMS int64 `json:"lease_ms"`
	// PoolKey is the public key that the pool's credentials are sealed to.
	PoolKey string `json:"pool_key,omitempty"`
}

// Heartbeat asks for the renewal of leases.
type Heartbeat struct {
	Number  int64   `json:"number"`
	Holding []Lease `json:"holding,omitempty"`
	// Obstacle says why the robot wants no jobs for now. A Heartbeat goes at once when it changes.
	Obstacle string `json:"obstacle,omitempty"`
}

// Renewal answers the Heartbeat of the same Number. Held are the leases that were renewed, and Cancel those of
// them that somebody has cancelled. A run that is not renewed gets a Drop.
type Renewal struct {
	Number int64   `json:"number"`
	Held   []Lease `json:"held,omitempty"`
	Cancel []Lease `json:"cancel,omitempty"`
}

// Ack says that a run's events up to Number are stored.
type Ack struct {
	Lease
	Number int64 `json:"number"`
}

// Job is a run to carry out.
type Job struct {
	Lease
	Case     Case         `json:"case"`
	Settings run.Settings `json:"settings"`
	// Envelopes hold the sealed credentials that the case names, from Settings.CredentialFolder, by name.
	Envelopes map[string][]byte `json:"envelopes,omitempty"`
	Recipes   []recipe.Recipe   `json:"recipes,omitempty"`
	// TokensLeft is what remains of the project's monthly budget, if it has one.
	TokensLeft *int64 `json:"tokens_left,omitempty"`
	// Task, if set, makes the run a stretch of a task's work.
	Task *task.Work `json:"task,omitempty"`
}

// Event is something that happened in a run. One of its last fields is set.
type Event struct {
	Lease
	Number int64 `json:"number"`

	Start bool `json:"start,omitempty"`
	// Decline gives back a job that was not started, as a draining robot does.
	Decline bool `json:"decline,omitempty"`
	// Artifact names the screenshot that is the message's payload, as the trace names it. It goes before its step.
	Artifact string `json:"artifact,omitempty"`
	// Video says that the payload is the next piece of the run's recording.
	Video bool       `json:"video,omitempty"`
	Step  *StepEvent `json:"step,omitempty"`
	Log   []LogLine  `json:"log,omitempty"`
	// Pause says that the run stands still, or why it still does, and Resume that it goes on.
	Pause  *Pause       `json:"pause,omitempty"`
	Resume bool         `json:"resume,omitempty"`
	Task   *task.Report `json:"task,omitempty"`
	Finish *Finish      `json:"finish,omitempty"`
}

// StepEvent is a step that has ended.
type StepEvent struct {
	Precondition bool     `json:"precondition,omitempty"`
	Trace        run.Step `json:"trace"`
}

// LogLine is a line of the robot's log of a run. It holds no secret.
type LogLine struct {
	At   int64  `json:"at"`
	Text string `json:"text"`
}

// Finish is a run's result. That of a run which broke off has the code RobotBroke and no steps: its events stand for them.
type Finish struct {
	Result  run.Run `json:"result"`
	Browser string  `json:"browser,omitempty"`
	// Steps are the keys of all the case's steps. Learned is what a model worked out, and Taught what a person
	// did, which is only a proposal. Both count only if the run passed.
	Steps   []recipe.Step   `json:"steps,omitempty"`
	Learned []recipe.Recipe `json:"learned,omitempty"`
	Taught  []recipe.Recipe `json:"taught,omitempty"`
	// Task is how a stretch ended by itself. Its Result has only what it spent, and else why it broke off.
	Task *task.Conclusion `json:"task,omitempty"`
}
