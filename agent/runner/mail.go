package runner

import (
	"context"
	"errors"
	"strings"
	"time"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/mailbox"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

const (
	// mailPoll is how often a step that waits for mail looks for it.
	mailPoll      = 200 * time.Millisecond
	mailboxAdvice = " To read an email that the app sends, give the app <<mailbox>> as the address."
)

// Mailbox hands out addresses, and holds their mail. One that is off returns mailbox.ErrOff.
type Mailbox interface {
	NewAddress(ctx context.Context) (string, error)
	// Messages returns an address's mail, the oldest first.
	Messages(ctx context.Context, address string) ([]mailbox.Message, error)
}

// inbox is a run's address, and what its steps have made of its mail.
type inbox struct {
	address  string
	messages []mailbox.Message
	// read is how many messages there were when a step last read one, and sent how many inputs had been sent by then.
	read, sent int
	// earlier is how many messages there were as the step began, and unread is where those began that no step had read.
	earlier, unread int
}

// takeAddress gives <<mailbox>> its value, unless it has one.
func (c *caseRun) takeAddress(ctx context.Context) (err error) {
	if _, given := c.values[testcase.Mailbox]; given {
		return nil
	}
	if err = mailbox.ErrOff; c.config.Mailbox != nil {
		c.inbox.address, err = c.config.Mailbox.NewAddress(ctx)
	}
	if err == nil {
		c.values[testcase.Mailbox] = c.inbox.address
	}
	return mailboxStop(ctx, err)
}

func mailboxStop(ctx context.Context, err error) error {
	switch {
	case err == nil || ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, mailbox.ErrOff):
		return blocked(run.MissingValue, "<<mailbox>> has no value: %v. Start Testhand with a mailbox address, and have the app send its mail there.", err)
	}
	return stopped(run.Error, run.RobotBroke, "The test mailbox could not be used: %v.", err)
}

// prepareMail notes what mail there is before the step does anything.
func (s *stepRun) prepareMail(ctx context.Context) error {
	if s.step.NamesMailbox() {
		if err := s.takeAddress(ctx); err != nil {
			return err
		}
	}
	switch {
	case !s.reading.ReadsMail():
		return nil
	case s.inbox.address == "":
		s.reading, s.lacksMailbox = s.reading.WithoutMail(), true
		return nil
	}
	err := s.awaitMail(ctx, func() bool { return true })
	s.inbox.earlier, s.inbox.unread = len(s.inbox.messages), s.inbox.read
	return err
}

// awaitMail looks at the run's mail until enough says so, or the step's time is up.
func (s *stepRun) awaitMail(ctx context.Context, enough func() bool) (err error) {
	for deadline := s.deadline(); ; {
		late := time.Now().After(deadline)
		if s.inbox.messages, err = s.config.Mailbox.Messages(ctx, s.inbox.address); err != nil {
			return mailboxStop(ctx, err)
		}
		if enough() || late {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(mailPoll):
		}
	}
}

func (s *stepRun) markMailRead() { s.inbox.read, s.inbox.sent = len(s.inbox.messages), s.sent }

// latestMail waits for a new email if the case may have brought one about, and else takes the one that it read last.
func (s *stepRun) latestMail(ctx context.Context) (mailbox.Message, error) {
	box := &s.inbox
	if box.address == "" {
		return mailbox.Message{}, unsure("The case has no address at the test mailbox.")
	}
	err := s.awaitMail(ctx, func() bool { return len(box.messages) > box.read || box.read > 0 && box.sent == s.sent })
	if err != nil {
		return mailbox.Message{}, err
	}
	if len(box.messages) == 0 {
		return mailbox.Message{}, failed(run.TargetMissing, "No email came for %s. Check that the app sends its mail to the test mailbox.", box.address)
	}
	s.markMailRead()
	box.earlier = min(box.earlier, box.read-1)
	return box.messages[box.read-1], nil
}

// hearMail decides a check of the run's mail.
func (s *stepRun) hearMail(ctx context.Context, t *trial) (err error) {
	if t.Check = t.written.Map(s.expanding(&err)); err != nil {
		return err
	}
	if _, err := s.observe(ctx, browser.Ready, s.deadline()); err != nil {
		return err
	}
	// Mail from before a step's own input says nothing of that input, and no email arrives twice.
	old := 0
	if s.acted {
		old = s.inbox.earlier
	} else if t.That == action.MailArrives {
		old = s.inbox.unread
	}
	var found page.Finding
	err = s.awaitMail(ctx, func() bool {
		found = weighMail(t.Check, s.inbox.messages[min(old, len(s.inbox.messages)):], s.inbox.address)
		return found.Final
	})
	if err == nil {
		t.Finding = found
		s.markMailRead()
	}
	return err
}

// weighMail evaluates a check on the emails that count for it.
func weighMail(c action.Check, messages []mailbox.Message, address string) page.Finding {
	finding := func(holds, final bool, observed string) page.Finding {
		if holds {
			return page.Finding{Verdict: run.Passed, Final: final, Observed: observed}
		}
		return page.Finding{Verdict: run.Failed, Code: run.Contradicted, Final: final, Observed: observed}
	}
	if len(messages) == 0 {
		return finding(c.That == action.MailArrives && c.Not, false, "no new email came for "+address)
	}
	latest := messages[len(messages)-1]
	text, observed := latest.Subject, "its subject is "+action.Quote(latest.Subject)
	switch c.That {
	case action.MailArrives:
		return finding(!c.Not, true, "an email came, with the subject "+action.Quote(latest.Subject))
	case action.MailSays:
		text, observed = latest.Subject+"\n"+latest.Text, "it says: "+latest.Text
	}
	says := page.Says(text, c.Value)
	if c.That == action.MailSubjectIs {
		says = page.SameText(text, c.Value)
	}
	if says = says && (!c.MatchCase || strings.Contains(text, c.Value)); !says && latest.Cut && c.That == action.MailSays {
		return page.Finding{Verdict: run.Blocked, Code: run.Unsettled, Observed: "the email is too long to be read to its end"}
	}
	// Another email may yet make it hold, but none takes back what one has said.
	return finding(says != c.Not, says || c.Not, observed)
}
