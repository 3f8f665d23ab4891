package notify_test

import (
	"encoding/pem"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"testhand/server/notify"
	"testhand/server/servertest"
	"testhand/server/store"
)

func addMail(s *servertest.Server, recipients ...string) string {
	body := object{"name": "Team", "kind": "mail", "events": everyEvent, "recipients": recipients}
	return destinations + "/" + servertest.Call[store.Destination](s.Admin, "POST", destinations, body).ID
}

func TestMailIsOffUntilItIsSet(t *testing.T) {
	s := servertest.Start(t)
	want(t, "mail", servertest.Call[struct{ Mail bool }](s.Client(""), "GET", "/api/site", nil).Mail, false)
	s.Admin.Refused(422, "kind", "POST", destinations, object{"name": "Team", "kind": "mail", "events": everyEvent, "recipients": []string{"a@example.com"}})
	for flag, settings := range map[string]notify.MailSettings{
		"--smtp:":         {Server: "smtp://user:password@127.0.0.1"},
		"--smtp-from:":    {Server: "smtp://127.0.0.1"},
		"--smtp-ca-cert:": {Server: "smtp://127.0.0.1", From: "a@example.com", CACert: filepath.Join(t.TempDir(), "none")},
	} {
		if _, err := notify.New(notify.Config{Mail: settings}); err == nil || !strings.HasPrefix(err.Error(), flag) {
			t.Errorf("%s got %v", flag, err)
		}
	}
}

func TestAnAddressThatIsGoneHoldsUpNoOther(t *testing.T) {
	box := newMailbox(t, nil, false)
	s := servertest.Start(t, box.option("smtp", ""))
	s.Admin.Refused(422, "recipients", "POST", destinations, object{"name": "Team", "kind": "mail", "events": everyEvent, "recipients": []string{"a@example.com\r\nBcc: b@example.com"}})
	sent := sendTest(s, addMail(s, "Team@example.com", "gone@example.com", "team@example.com"))
	want(t, "deliveries", len(sent), 2)
	wantIn(t, sent[0].Problem, "The mail server refused it")
	want(t, "the other", sent[1].State, store.DeliverySent)
	want(t, "the recipient", next(t, box.got).to, "team@example.com")
}

func TestAUserIsMailedTextAsText(t *testing.T) {
	box := newMailbox(t, nil, false)
	s := servertest.Start(t, box.option("smtp", ""))
	member, stranger := s.User(s.Project, store.Viewer), s.User(s.NewProject("Other"), store.Admin)
	message := notify.Message{Project: s.Project, Title: "Done\r\nBcc: b@example.com =?utf-8?q?=0A?=", Lines: []string{"<b>Größe</b>\r\n.\r\nQUIT\u202e"}, Path: "/tasks"}
	for _, user := range []string{stranger.UserID, s.Admin.UserID, member.UserID} {
		must(t, notify.MailUser(t.Context(), s.Store, user, message))
	}
	got := next(t, box.got)
	user, err := s.Store.User(t.Context(), member.UserID)
	must(t, err)
	want(t, "the recipient", got.to, user.Email)
	want(t, "the subject", strings.ReplaceAll(got.subject, "\u200b", ""), "[My project] Done Bcc: b@example.com =?utf-8?q?=0A?=")
	want(t, "Bcc", got.header.Get("Bcc"), "")
	wantIn(t, got.header.Get("Content-Type"), "text/plain")
	want(t, "the body", strings.TrimSpace(got.body), "<b>Größe</b> . QUIT\n\nhttps://testhand.example.com/tasks")
	queued, err := s.Store.Deliveries(t.Context(), "", 10)
	must(t, err)
	want(t, "deliveries", len(queued), 1)
}

func TestMailOverTLS(t *testing.T) {
	lender := httptest.NewTLSServer(nil)
	lender.Close()
	authority := filepath.Join(t.TempDir(), "ca.pem")
	must(t, os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}), 0o600))
	for name, c := range map[string]struct {
		box                        *mailbox
		scheme, authority, problem string
	}{
		"STARTTLS":             {newMailbox(t, lender.TLS, false), "smtp", authority, ""},
		"from the start":       {newMailbox(t, lender.TLS, true), "smtps", authority, ""},
		"not offered":          {newMailbox(t, nil, false), "smtp", authority, "STARTTLS"},
		"an unknown authority": {newMailbox(t, lender.TLS, true), "smtps", "", "certificate"},
	} {
		t.Run(name, func(t *testing.T) {
			s := servertest.Start(t, c.box.option(c.scheme, c.authority))
			problem := sendTest(s, addMail(s, "team@example.com"))[0].Problem
			if wantIn(t, problem, c.problem); c.problem != "" {
				want(t, "letters", len(c.box.got), 0)
			} else if problem != "" || !next(t, c.box.got).encrypted {
				t.Errorf("it did not come encrypted: %s", problem)
			}
		})
	}
}
