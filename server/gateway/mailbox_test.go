package gateway_test

import (
	"encoding/json"
	"net/http"
	"net/smtp"
	"testing"

	"testhand/server"
	"testhand/server/runs"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/mailbox"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

func TestARobotReadsOnlyTheMailOfItsOwnRuns(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		id := s.Case(store.CaseContent{Case: testcase.Case{Title: "Sign up", Steps: []testcase.Step{{Action: "Type <<mailbox>> into Email", Expected: "An email is received"}}}})
		start := func() (*servertest.Robot, protocol.Job) {
			robot := s.Robot(1)
			s.Admin.Execute(runs.Order{Selection: &store.Selection{Cases: []string{id}}, Settings: run.Settings{Parameters: map[string]string{"baseUrl": "http://shop.test"}}})
			return robot, robot.Start()
		}
		ask := func(robot *servertest.Robot, method string, job protocol.Job, query string, status int, answer any) {
			t.Helper()
			request, _ := http.NewRequestWithContext(t.Context(), method, s.URL+protocol.RunsPath+job.Run+protocol.MailboxPath+query, nil)
			request.Header = robot.Header
			reply, err := http.DefaultClient.Do(request)
			if err != nil {
				t.Fatal(err)
			}
			defer reply.Body.Close()
			if reply.StatusCode != status || answer != nil && json.NewDecoder(reply.Body).Decode(answer) != nil {
				t.Fatalf("%s %s: got %s, want %d", method, query, reply.Status, status)
			}
		}
		own, job := start()
		other, otherJob := start()
		var address string
		ask(own, "POST", job, "", http.StatusOK, &address)
		for i := range mailbox.MaxMessages + 1 {
			if err := smtp.SendMail(s.SMTP.Address(), nil, "app@shop.test", []string{address}, []byte("Subject: Hi\r\n\r\nHello")); (err != nil) != (i == mailbox.MaxMessages) {
				t.Fatalf("message %d: %v", i+1, err)
			}
		}
		var messages []mailbox.Message
		if ask(own, "GET", job, "?address="+address, http.StatusOK, &messages); len(messages) != mailbox.MaxMessages || messages[0].Text != "Hello" {
			t.Errorf("got %+v", messages)
		}
		ask(other, "GET", job, "?address="+address, http.StatusNotFound, nil)
		ask(other, "GET", otherJob, "?address="+address, http.StatusConflict, nil)
		own.Finish(job, run.Passed)
		ask(own, "GET", job, "?address="+address, http.StatusNotFound, nil)
	}, servertest.With(func(c *server.Config) { c.Mailbox = "127.0.0.1:0" }))
}
