package notify_test

import (
	"crypto/tls"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/http"
	"net/http/httptest"
	"net/mail"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"testhand/server"
	"testhand/server/api"
	"testhand/server/notify"
	"testhand/server/runs"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

const (
	project      = "/api/projects/{project}"
	destinations = project + "/destinations"
	hookPath     = "/services/T0/the-secret-path"
	hookSecret   = "the secret that signs"
	smtpPassword = "the mail password"
	patience     = 90 * time.Second
)

type object = map[string]any

var everyEvent = []string{notify.ExecutionFinished, notify.RunNeedsPerson, notify.ScheduleMissed}

type request struct {
	header http.Header
	body   []byte
}

// receiver is a webhook's other end.
type receiver struct {
	*httptest.Server
	got    chan request
	status atomic.Int64
}

func newReceiver(t *testing.T) *receiver {
	r := &receiver{got: make(chan request, 100)}
	r.status.Store(http.StatusOK)
	r.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, in *http.Request) {
		body, _ := io.ReadAll(in.Body)
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(int(r.status.Load()))
		r.got <- request{in.Header, body}
	}))
	t.Cleanup(r.Close)
	return r
}

// addTo allows the receiver's host, makes it a destination, and returns that one's path.
func (r *receiver) addTo(s *servertest.Server, more object) string {
	s.Admin.Must("PUT", "/api/webhook-hosts", object{"hosts": []string{r.URL}})
	body := object{"name": "Hook", "kind": "webhook", "events": everyEvent, "url": r.URL + hookPath, "secret": hookSecret}
	for key, value := range more {
		body[key] = value
	}
	return destinations + "/" + servertest.Call[store.Destination](s.Admin, "POST", destinations, body).ID
}

func (r *receiver) notice(t *testing.T) (notice notify.Notice) {
	t.Helper()
	must(t, json.Unmarshal(next(t, r.got).body, &notice))
	return notice
}

type letter struct {
	to, subject, body string
	header            mail.Header
	encrypted         bool
}

// mailbox is a real SMTP server. It wants a password, and knows nobody who is called gone.
type mailbox struct {
	address string
	got     chan letter
}

func newMailbox(t *testing.T, secure *tls.Config, fromTheStart bool) *mailbox {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	box := &mailbox{listener.Addr().String(), make(chan letter, 100)}
	smtpServer := smtp.NewServer(smtp.BackendFunc(func(c *smtp.Conn) (smtp.Session, error) { return &session{box: box, conn: c}, nil }))
	if smtpServer.TLSConfig, smtpServer.AllowInsecureAuth = secure, true; fromTheStart {
		listener = tls.NewListener(listener, secure)
	}
	var serving sync.WaitGroup
	serving.Go(func() { _ = smtpServer.Serve(listener) })
	t.Cleanup(func() { listener.Close(); smtpServer.Close(); serving.Wait() })
	return box
}

func (b *mailbox) option(scheme, authority string) servertest.Option {
	return servertest.With(func(config *server.Config) {
		config.PublicURL = "https://testhand.example.com"
		config.Mail = notify.MailSettings{Server: scheme + "://" + b.address, From: "Testhand <testhand@example.com>", Username: "testhand", Password: smtpPassword, CACert: authority}
	})
}

type session struct {
	box      *mailbox
	conn     *smtp.Conn
	signedIn bool
	to       []string
}

func (s *session) AuthMechanisms() []string { return []string{sasl.Plain} }
func (s *session) Reset()                   { s.to = nil }
func (s *session) Logout() error            { return nil }

func (s *session) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, _, password string) error {
		if s.signedIn = password == smtpPassword; !s.signedIn {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (s *session) Mail(string, *smtp.MailOptions) error {
	if !s.signedIn {
		return smtp.ErrAuthRequired
	}
	return nil
}

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	if strings.HasPrefix(to, "gone@") {
		return &smtp.SMTPError{Code: 550, Message: "No such user"}
	}
	s.to = append(s.to, to)
	return nil
}

func (s *session) Data(r io.Reader) error {
	message, err := mail.ReadMessage(r)
	if err != nil {
		return err
	}
	body, unread := io.ReadAll(quotedprintable.NewReader(message.Body))
	subject, err := new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
	_, encrypted := s.conn.TLSConnectionState()
	s.box.got <- letter{strings.Join(s.to, ","), subject, strings.ReplaceAll(string(body), "\r\n", "\n"), message.Header, encrypted}
	return errors.Join(err, unread)
}

// addSet stores cases, each with its title, and the set Nightly of them.
func addSet(s *servertest.Server, titles ...string) {
	var ids []string
	for i, title := range titles {
		ids = append(ids, s.Case(store.CaseContent{Case: testcase.Case{ID: string(rune('A' + i)), Title: title}}))
	}
	s.Admin.Must("POST", project+"/sets", object{"name": "Nightly", "selection": store.Selection{Cases: ids}})
}

// execute has a robot end each run with the verdict that a letter starts.
func execute(s *servertest.Server, robot *servertest.Robot, order runs.Order, verdicts string) store.Execution {
	e := s.Admin.Execute(order)
	for _, initial := range verdicts {
		robot.Finish(robot.Start(), map[rune]run.Verdict{'p': run.Passed, 'f': run.Failed, 'b': run.Blocked, 'e': run.Error}[initial])
	}
	return e
}

func deliveries(s *servertest.Server) []store.Delivery {
	return servertest.Call[[]api.DestinationState](s.Admin, "GET", destinations, nil)[0].Deliveries
}

func sendTest(s *servertest.Server, destination string) []store.Delivery {
	return servertest.Call[[]store.Delivery](s.Admin, "POST", destination+"/test", nil)
}

// stopped ends a server, and returns its data and a sender of the test's own, with nothing going on in the background.
func stopped(t *testing.T, s *servertest.Server) *notify.Sender {
	s.Stop()
	data, err := store.Open(t.Context(), store.Config{Dir: s.Config.Dir, URL: s.Config.Database, Key: s.Config.Key})
	must(t, err)
	t.Cleanup(func() { data.Close() })
	sender, err := notify.New(notify.Config{Store: data, Log: s.Config.Log})
	must(t, err)
	return sender
}

func next[T any](t *testing.T, from chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(patience):
		t.Fatal("nothing came")
	}
	return value
}

func want[T any](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if !reflect.DeepEqual(got, wanted) {
		t.Errorf("%s: got %+v, want %+v", what, got, wanted)
	}
}

func wantIn(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%q is not in %q", part, text)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
