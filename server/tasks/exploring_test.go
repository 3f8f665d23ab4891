package tasks_test

import (
	"bytes"
	"context"
	"net/http"
	"slices"
	"testing"
	"time"

	"testhand/server"
	"testhand/server/notify"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/server/tasks"
	"testhand/shared/exploration"
	"testhand/shared/mailbox"
	"testhand/shared/protocol"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

// The robots here are simulated, so nothing is ever asked of this address.
const shop = "http://shop.test"

func (d desk) explore(assignment exploration.Assignment) string {
	d.t.Helper()
	return project + "/tasks/" + servertest.Call[store.Task](d.Admin, "POST", project+"/explorations", assignment).ID
}

func found(id, title string) testcase.Case {
	return testcase.Case{ID: id, Title: title, Folder: "Navigation", Steps: []testcase.Step{{Action: "Open /", Expected: `"` + title + `" is shown`}}}
}

func TestABadAssignmentStartsNothing(t *testing.T) {
	t.Parallel()
	d := newDesk(t, servertest.Start(t))
	file := exploration.Attachment{Name: "notes.txt", Data: bytes.Repeat([]byte("a"), exploration.MaxAttachmentBytes)}
	for _, bad := range []struct {
		field, says string
		exploration.Assignment
	}{
		{"url", "starts with http://", exploration.Assignment{URL: "ftp://shop.test"}},
		{"flows", "the limit is 12", exploration.Assignment{URL: shop, Flows: slices.Repeat([]string{"Buy"}, 13)}},
		{"attachments", "larger than 4 MB", exploration.Assignment{URL: shop, Attachments: []exploration.Attachment{{Name: "big.txt", Data: append(file.Data, 'a')}}}},
		{"attachments", "larger than 12 MB", exploration.Assignment{URL: shop, Attachments: slices.Repeat([]exploration.Attachment{file}, 4)}},
		{"budget.minutes", "from 1 to", exploration.Assignment{URL: shop, Budget: exploration.Budget{Minutes: -1}}},
	} {
		wantIn(t, string(d.Admin.Refused(http.StatusUnprocessableEntity, bad.field, "POST", project+"/explorations", bad.Assignment).Body), bad.says)
	}
	want(t, "tasks", d.total(project+"/tasks"), 0)
}

func TestAnExplorationPublishesAsksAndGoesOnAfterARestart(t *testing.T) {
	onBoth(t, func(t *testing.T, d desk) {
		robot := d.Robot(1)
		d.Case(store.CaseContent{Case: found("OLD-1", "Help")})
		path := d.explore(exploration.Assignment{URL: shop, Attachments: []exploration.Attachment{{Name: "notes.txt", Data: []byte("Mugs")}}})
		job := robot.Start()
		request := inputOf[task.ExploreRequest](t, job)
		want(t, "the project's case", request.Existing[0].Title, "Help")
		want(t, "the attachment that the robot may fetch", job.Case.Attachments[request.Digests[0]], request.Digests[0])

		// Somebody takes the explorer's next key meanwhile.
		d.Case(store.CaseContent{Case: found("EXP-002", "Theirs")})
		sofar := exploration.Checkpoint{Scenarios: []exploration.Scenario{{Case: testcase.Case{Title: "Pay"}, Status: exploration.Waiting}}}
		for _, c := range []testcase.Case{found("EXP-001", "Home"), found("EXP-002", "Cart"), found("EXP-003", "theirs")} {
			report(robot, job, task.Report{Case: &task.Proposal{Case: c}})
			sofar.Scenarios = append(sofar.Scenarios, exploration.Scenario{Case: c, Status: exploration.Published})
		}
		for range 2 {
			report(robot, job, task.Report{Question: &task.Note{Key: "POST /pay", Text: "May it?"}, Source: "<script>alert(1)</script>"})
		}
		report(robot, job, task.Report{Checkpoint: asJSON(sofar)})
		d.wantStatus(path, store.TaskWorking, "")
		end(robot, job, &task.Conclusion{Waiting: true}, "")

		d.Server = d.Restart()
		d.wantStatus(path, store.TaskNeedsInput, "")
		shown, questions := servertest.Call[tasks.Exploration](d.Admin, "GET", path+"/exploration", nil), d.task(path).Questions
		var keys []string
		for _, c := range shown.Cases {
			keys = append(keys, c.Node+" "+c.Key)
		}
		want(t, "the map's cases", keys, []string{"EXP-001 EXP-001", "EXP-002 TC-1", "EXP-003 EXP-002"})
		want(t, "retries", shown.Retries, []tasks.Retry{{Title: "Pay", Waiting: true}})
		want(t, "questions", len(questions), 1)
		wantIn(t, d.Admin.Must("GET", project+"/"+questions[0].Source, nil).Header.Get("Content-Type"), "text/plain")

		d.Admin.Refused(http.StatusUnprocessableEntity, "text", "POST", d.answerPath(path, 1), task.Answer{Text: "Perhaps"})
		d.Admin.Must("POST", d.answerPath(path, 1), task.Answer{Text: "refuse"})
		robot = d.Robot(1)
		job = robot.Start()
		want(t, "the checkpoint", string(job.Task.Checkpoint), string(asJSON(sofar)))
		want(t, "the answer", job.Task.Questions[0].Answer.Text, "refuse")

		d.Admin.Must("POST", path+"/stop?gently=true", nil)
		robot.Await(func(m protocol.ToRobot) bool { return m.Orders != nil && m.Orders.Halt })
		conclude(robot, job, exploration.Finished)
		wantIn(t, d.task(path).Latest, "2 cases")
		d.Admin.Must("DELETE", path, nil)
		want(t, "cases after the history has gone", d.total(project+"/cases"), 4)
	})
}

// postbox takes mail for anybody.
type postbox chan mailbox.Message

func (postbox) Expects(context.Context, string) error { return nil }

func (p postbox) Keep(_ context.Context, _ string, message mailbox.Message) error {
	p <- message
	return nil
}

func TestTheOwnerIsMailedOnceForOpenQuestionsAndAtTheEnd(t *testing.T) {
	t.Parallel()
	box := make(postbox, 10)
	relay, err := mailbox.Listen("127.0.0.1:0", box)
	want(t, "listening", err, nil)
	t.Cleanup(relay.Close)
	s := servertest.Start(t, servertest.With(func(c *server.Config) {
		c.Mail = notify.MailSettings{Server: "smtp://" + relay.Address(), From: "testhand@example.com"}
	}))
	wantMail := func(subject string) {
		t.Helper()
		select {
		case message := <-box:
			wantIn(t, message.Subject, subject)
		case <-time.After(90 * time.Second):
			t.Fatalf("no mail says %q", subject)
		}
	}
	robot := s.Robot(1)
	s.User(s.Project, store.Tester).Must("POST", project+"/explorations", object{"url": shop, "notify": true})
	job := robot.Start()
	for _, key := range []string{"POST /a", "POST /b"} {
		report(robot, job, task.Report{Question: &task.Note{Key: key, Text: "May it?"}})
	}
	wantMail("needs your input")
	conclude(robot, job, exploration.Finished)
	wantMail("has finished")
}
