// Package notify tells people and their programs what has happened, by mail and by webhook.
//
// A notification is queued in the transaction that causes it, and a Sender on any server takes it from there.
package notify

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"testhand/server/refusal"
	"testhand/server/store"
)

// The events. Destinations choose among the first three.
const (
	ExecutionFinished = "execution.finished"
	RunNeedsPerson    = "run.needs_person"
	ScheduleMissed    = "schedule.missed"
	testEvent         = "test"
	personalEvent     = "personal"
)

const maxLine = 300

// Message is a notification in words. All of it is plain text.
type Message struct {
	// Project is an ID.
	Project string   `json:"project_id"`
	Title   string   `json:"title"`
	Lines   []string `json:"lines"`
	// Path is the page of the web app that tells more.
	Path string `json:"path"`
}

// Notice is a Message, and its facts for programs. It is the body of a plain webhook.
type Notice struct {
	// ID is the delivery's, and the same in every attempt.
	ID    string `json:"id"`
	Event string `json:"event"`
	At    int64  `json:"at"`
	Message
	ProjectName string   `json:"project"`
	URL         string   `json:"url,omitempty"`
	Execution   *Summary `json:"execution,omitempty"`
	Run         *Asking  `json:"run,omitempty"`
	Schedule    *Missed  `json:"schedule,omitempty"`
}

// Asking is a run that waits for a person.
type Asking struct {
	ID    string `json:"id"`
	Case  string `json:"case"`
	Title string `json:"title"`
	Need  string `json:"need"`
	Until int64  `json:"until,omitempty"`
}

// Missed is a schedule that started nothing.
type Missed struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Problem string `json:"problem"`
}

// Finished queues the summary of an execution, in the transaction that finishes it.
func Finished(ctx context.Context, tx *store.Store, e store.Execution) error {
	to, err := wanting(ctx, tx, e.ProjectID, ExecutionFinished)
	to = slices.DeleteFunc(to, func(d store.Destination) bool { return d.OnlySets && e.SetID == "" })
	if err != nil || len(to) == 0 || e.TaskID != "" {
		return err
	}
	summary, err := summarize(ctx, tx, e)
	if err != nil {
		return err
	}
	to = slices.DeleteFunc(to, func(d store.Destination) bool { return d.OnlyProblems && summary.uneventful() })
	message := Message{e.ProjectID, summary.title(), summary.lines(), "/p/" + e.ProjectID + "/executions/" + e.ID}
	return queue(ctx, tx, Notice{Event: ExecutionFinished, Message: message, Execution: &summary}, to...)
}

// Paused queues a call for help if a run has one, in the transaction that pauses it.
func Paused(ctx context.Context, tx *store.Store, r store.Run) error {
	if r.Need == "" || r.Type == store.TaskRun {
		return nil
	}
	to, err := wanting(ctx, tx, r.ProjectID, RunNeedsPerson)
	if err != nil {
		return err
	}
	message := Message{r.ProjectID, "A run needs a person: " + r.CaseKey + " " + r.Title, []string{r.Need}, "/p/" + r.ProjectID + "/runs/" + r.ID}
	if r.NeedUntil > 0 {
		message.Lines = append(message.Lines, fmt.Sprintf("It waits for %d min.", max(1, (r.NeedUntil-store.Now()+30_000)/60_000)))
	}
	return queue(ctx, tx, Notice{Event: RunNeedsPerson, Message: message, Run: &Asking{r.ID, r.CaseKey, r.Title, r.Need, r.NeedUntil}}, to...)
}

// StartedNothing queues a schedule's problem, in the transaction that notes it.
func StartedNothing(ctx context.Context, tx *store.Store, project string, s store.Schedule, problem string) error {
	to, err := wanting(ctx, tx, project, ScheduleMissed)
	if err != nil {
		return err
	}
	message := Message{project, "A schedule started nothing: " + s.Name, []string{problem}, "/p/" + project + "/schedules"}
	return queue(ctx, tx, Notice{Event: ScheduleMissed, Message: message, Schedule: &Missed{s.ID, s.Name, problem}}, to...)
}

// MailUser queues mail to a user, unless they have no address or can no longer see the message's project.
func MailUser(ctx context.Context, tx *store.Store, userID string, message Message) error {
	if _, err := tx.Role(ctx, message.Project, userID); refusal.IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	user, err := tx.User(ctx, userID)
	if err != nil || !store.IsEmail(user.Email) {
		return err
	}
	return queue(ctx, tx, Notice{Event: personalEvent, Message: message}, store.Destination{Kind: store.Mail, Recipients: []string{user.Email}})
}

func wanting(ctx context.Context, tx *store.Store, project, event string) ([]store.Destination, error) {
	all, err := tx.Destinations().List(ctx, project)
	return slices.DeleteFunc(all, func(d store.Destination) bool { return !slices.Contains(d.Events, event) }), err
}

func queue(ctx context.Context, tx *store.Store, notice Notice, to ...store.Destination) error {
	deliveries, err := address(ctx, tx, notice, to...)
	for i := 0; i < len(deliveries) && err == nil; i++ {
		err = tx.AddDelivery(ctx, deliveries[i])
	}
	return err
}

// address makes a delivery for each webhook and each mailbox, so that one that fails holds up no other.
func address(ctx context.Context, s *store.Store, notice Notice, to ...store.Destination) (deliveries []store.Delivery, err error) {
	project, err := s.Project(ctx, notice.Project)
	if err != nil {
		return nil, err
	}
	notice.At, notice.ProjectName, notice.Title, notice.Lines = store.Now(), oneLine(project.Name), oneLine(notice.Title), slices.Clone(notice.Lines)
	for i, line := range notice.Lines {
		notice.Lines[i] = oneLine(line)
	}
	doc, err := json.Marshal(notice)
	for _, d := range to {
		if d.Kind != store.Mail {
			d.Recipients = []string{""}
		}
		for _, recipient := range d.Recipients {
			deliveries = append(deliveries, store.Delivery{
				ID: store.NewID(), ProjectID: project.ID, DestinationID: d.ID, Recipient: recipient, Event: notice.Event,
				Title: notice.Title, Doc: string(doc), State: store.DeliveryWaiting, CreatedAt: notice.At, DueAt: notice.At,
			})
		}
	}
	return deliveries, err
}

// oneLine keeps a text from starting a line of its own, or from turning the rest of one around.
func oneLine(text string) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	})
	if line := []rune(strings.Join(words, " ")); len(line) > maxLine {
		return string(line[:maxLine-1]) + "…"
	}
	return strings.Join(words, " ")
}

func (n Notice) heading() string { return "[" + n.ProjectName + "] " + n.Title }

func (n Notice) text() string { return strings.TrimSpace(strings.Join(n.Lines, "\n") + "\n\n" + n.URL) }
