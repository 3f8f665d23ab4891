package tasks_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"testhand/server/runs"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/server/tasks"
	"testhand/shared/protocol"
	"testhand/shared/recipe"
	"testhand/shared/run"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

const (
	project = "/api/projects/{project}"
	model   = "openai:scripted"
)

type object = map[string]any

var (
	planned = task.Plan{
		Info: task.Info{Name: "Buy a mug", Environment: "Shop"}, Reply: "One task will do.", Summary: "A shop for mugs.",
		Outline: task.Outline{Goals: []task.Goal{{Title: "Buy", Validation: "The order is confirmed"}}},
	}
	built = task.Result{
		Ending:  task.Built,
		Case:    &testcase.Case{Title: "Buy a mug", Steps: []testcase.Step{{Action: "Buy a mug", Expected: `"Thanks" is shown`}}},
		Recipes: []recipe.Recipe{{Step: recipe.Step{Action: "Buy a mug", Expected: `"Thanks" is shown`}, Clause: "Buy a mug"}},
	}
)

// desk is a server that allows a model, and has the environment Shop.
type desk struct {
	*servertest.Server
	t *testing.T
}

func newDesk(t *testing.T, s *servertest.Server) desk {
	s.Admin.Must("PUT", "/api/model-policy", object{"models": []object{{"name": model, "input_price": 2}}})
	s.Admin.Must("POST", project+"/environments", object{"name": "Shop", "settings": object{"model": model, "parameters": object{"baseUrl": "https://shop.example.com"}}})
	return desk{s, t}
}

func onBoth(t *testing.T, test func(*testing.T, desk), options ...servertest.Option) {
	t.Parallel()
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) { test(t, newDesk(t, s)) }, append(options, servertest.Quiet)...)
}

func want[T any](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if !reflect.DeepEqual(got, wanted) {
		t.Fatalf("%s: got %+v, want %+v", what, got, wanted)
	}
}

func wantIn(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Fatalf("wanted %q in %q", part, text)
	}
}

func asJSON(value any) json.RawMessage {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return text
}

func inputOf[T any](t *testing.T, job protocol.Job) (input T) {
	t.Helper()
	want(t, "reading the input", json.Unmarshal(job.Task.Input, &input), nil)
	return input
}

// ask makes a task, and returns its path.
func (d desk) ask(prompt string) string {
	d.t.Helper()
	order := tasks.Prompt{Prompt: prompt, TaskSetup: store.TaskSetup{Environment: "Shop"}}
	return project + "/tasks/" + servertest.Call[store.Task](d.Admin, "POST", project+"/authoring", order).ID
}

// planned returns the path of a task that is ready to build.
func (d desk) planned(robot *servertest.Robot) string {
	d.t.Helper()
	path := d.ask("Buy a mug")
	conclude(robot, robot.Start(), planned)
	return path
}

// building returns the path of a task whose build the robot has started.
func (d desk) building(robot *servertest.Robot) (string, protocol.Job) {
	d.t.Helper()
	path := d.planned(robot)
	d.Admin.Must("POST", path+"/build", nil)
	return path, robot.Start()
}

func (d desk) task(path string) store.Task {
	d.t.Helper()
	return servertest.Call[store.Task](d.Admin, "GET", path, nil)
}

func (d desk) wantStatus(path string, status store.TaskStatus, reason string) {
	d.t.Helper()
	now := d.task(path)
	want(d.t, "the status, with the reason "+now.Reason, now.Status, status)
	wantIn(d.t, now.Reason, reason)
}

// awaitStatus follows the project's updates, as the web app does.
func (d desk) awaitStatus(path string, status store.TaskStatus, reason string) {
	d.t.Helper()
	updates, stop := d.Runs.Subscribe(d.Project)
	defer stop()
	for giveUp := time.After(90 * time.Second); d.task(path).Status != status; {
		select {
		case update := <-updates:
			want(d.t, "an update", update, runs.Update{TaskID: update.TaskID})
		case <-giveUp:
			d.t.Fatalf("the task is not %s: %+v", status, d.task(path))
		}
	}
	d.wantStatus(path, status, reason)
}

func (d desk) total(list string) int {
	d.t.Helper()
	return servertest.Call[store.Page[object]](d.Admin, "GET", list, nil).Total
}

func (d desk) answerPath(path string, number int) string {
	return fmt.Sprintf("%s/questions/%d/answer", path, number)
}

func report(robot *servertest.Robot, job protocol.Job, news task.Report, payload ...byte) {
	robot.Report(job.Lease, protocol.Event{Task: &news}, payload...)
}

// end finishes a stretch that has asked its model once.
func end(robot *servertest.Robot, job protocol.Job, conclusion *task.Conclusion, reason string) {
	result := run.Run{Outcome: run.Outcome{Reason: reason}, Usage: run.Usage{ModelCalls: 1, InputTokens: 1_000_000}}
	robot.Report(job.Lease, protocol.Event{Finish: &protocol.Finish{Result: result, Task: conclusion}})
}

func conclude(robot *servertest.Robot, job protocol.Job, result any) {
	end(robot, job, &task.Conclusion{Result: asJSON(result)}, "")
}
