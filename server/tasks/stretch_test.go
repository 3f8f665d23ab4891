package tasks_test

import (
	"encoding/json"
	"testing"
	"time"

	"testhand/server"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/task"
)

var checkpoint = json.RawMessage(`{"task":1}`)

func TestAQuestionFreesTheSlotUntilItIsAnswered(t *testing.T) {
	onBoth(t, func(t *testing.T, d desk) {
		robot := d.Robot(1)
		path, job := d.building(robot)
		report(robot, job, task.Report{Question: &task.Note{Text: "Which coupon?"}})
		report(robot, job, task.Report{Checkpoint: checkpoint})
		end(robot, job, &task.Conclusion{Waiting: true}, "")
		d.wantStatus(path, store.TaskNeedsInput, "")
		d.wantStatus(d.planned(robot), store.TaskReady, "")

		d.Admin.Refused(422, "text", "POST", d.answerPath(path, 1), task.Answer{Text: " "})
		d.Admin.Refused(404, "", "POST", d.answerPath(path, 2), task.Answer{Text: "SPRING"})
		d.Admin.Must("POST", d.answerPath(path, 1), task.Answer{Text: "SPRING"})
		d.Admin.Refused(409, "", "POST", d.answerPath(path, 1), task.Answer{Text: "AUTUMN"})
		job = robot.Start()
		want(t, "the checkpoint", job.Task.Checkpoint, checkpoint)
		want(t, "the answer", job.Task.Questions[0].Answer, &task.Answer{Text: "SPRING"})

		// A question need not end its stretch.
		report(robot, job, task.Report{Question: &task.Note{Text: "Which size?"}})
		d.Admin.Must("POST", d.answerPath(path, 2), task.Answer{Text: "Large"})
		robot.Await(func(m protocol.ToRobot) bool {
			return m.Orders != nil && len(m.Orders.Questions) == 2 && m.Orders.Questions[1].Answer != nil
		})
		robot.Report(job.Lease, protocol.Event{Pause: &protocol.Pause{}})
		d.wantStatus(path, store.TaskNeedsInput, "")
	})
}

func TestATaskGoesOnThroughARestart(t *testing.T) {
	onBoth(t, func(t *testing.T, d desk) {
		robot := d.Robot(1)
		path, job := d.building(robot)
		opened := protocol.Event{Task: &task.Report{Activity: &task.Note{Text: "Opened the shop"}}}
		robot.Report(job.Lease, opened)
		queued := d.ask("Sell a mug")

		d.Server = d.Restart()
		robot.Connect(d.Server, job.Lease)
		opened.Number = 2
		robot.Report(job.Lease, opened)
		want(t, "activities, after one was sent again", d.total(path+"/activity"), 1)
		conclude(robot, job, built)
		d.wantStatus(path, store.TaskReview, "")
		conclude(robot, robot.Start(), planned)
		d.wantStatus(queued, store.TaskReady, "")
	})
}

func TestALostRobotStopsATaskUntilSomebodyResumesIt(t *testing.T) {
	onBoth(t, func(t *testing.T, d desk) {
		robot := d.Robot(1)
		path, job := d.building(robot)
		report(robot, job, task.Report{Checkpoint: checkpoint})
		robot.Conn.Close()
		robot.Connect(d.Server)
		d.wantStatus(path, store.TaskStopped, "The robot was lost")
		want(t, "the late result is taken", robot.Report(job.Lease, protocol.Event{Finish: &protocol.Finish{Task: &task.Conclusion{Result: asJSON(built)}}}), false)
		d.Admin.Refused(409, "", "POST", project+"/runs/"+job.Run+"/retry", nil)

		d.Admin.Must("POST", path+"/resume", nil)
		d.Admin.Refused(409, "", "POST", path+"/resume", nil)
		job = robot.Start()
		want(t, "the checkpoint", job.Task.Checkpoint, checkpoint)
		end(robot, job, nil, "The browser crashed.")
		d.Admin.Must("POST", path+"/build", nil)
		want(t, "a new build's checkpoint", robot.Start().Task.Checkpoint, nil)
	})
}

func TestStopAndPause(t *testing.T) {
	onBoth(t, func(t *testing.T, d desk) {
		queued := d.ask("Buy a mug")
		d.Admin.Refused(409, "", "DELETE", queued, nil)
		d.Admin.Must("POST", queued+"/stop", nil)
		d.wantStatus(queued, store.TaskStopped, "stopped it")
		d.Admin.Refused(409, "", "POST", queued+"/pause", nil)

		robot := d.Robot(1)
		path, job := d.building(robot)
		d.Admin.Must("POST", path+"/pause", nil)
		robot.Await(func(m protocol.ToRobot) bool { return m.Orders != nil && m.Orders.Halt })
		want(t, "cancels at a pause", robot.Beat(job.Lease).Cancel, nil)
		end(robot, job, nil, "It was interrupted.")
		d.wantStatus(path, store.TaskPaused, "paused it")
		want(t, "active tasks", d.total(project+"/tasks"), 1)

		d.Admin.Must("POST", path+"/resume", nil)
		job = robot.Start()
		want(t, "a halt after resuming", job.Task.Halt, false)
		d.Admin.Must("POST", path+"/stop", nil)
		want(t, "cancels at a stop", robot.Beat(job.Lease).Cancel, []protocol.Lease{job.Lease})
		end(robot, job, nil, "It was interrupted.")
		d.wantStatus(path, store.TaskStopped, "stopped it")
	})
}

func TestATaskStopsAtItsTimeLimit(t *testing.T) {
	onBoth(t, func(_ *testing.T, d desk) {
		d.awaitStatus(d.ask("Buy a mug"), store.TaskStopped, "after 1ms, which is the limit")
	}, servertest.With(func(config *server.Config) { config.TaskLimit, config.Lease = time.Millisecond, time.Second }))
}

func TestOnlyAStoppedTaskGetsItsTimeAnew(t *testing.T) {
	onBoth(t, func(t *testing.T, d desk) {
		robot := d.Robot(1)
		path, job := d.building(robot)
		stored := func() store.Task {
			stored, err := d.Store.Task(t.Context(), d.Project, d.task(path).ID)
			want(t, "reading the task", err, nil)
			return stored
		}
		hoursLeft := func() time.Duration { return time.Until(time.UnixMilli(stored().Deadline)).Round(time.Hour) }
		worked := stored()
		worked.Deadline -= 2 * time.Hour.Milliseconds()
		want(t, "saving the task", d.Store.SaveTask(t.Context(), worked), nil)

		report(robot, job, task.Report{Question: &task.Note{Text: "Which coupon?"}})
		end(robot, job, &task.Conclusion{Waiting: true}, "")
		robot.Conn.Close()
		d.Admin.Must("POST", d.answerPath(path, 1), task.Answer{Text: "SPRING"})
		want(t, "the time after an answer", hoursLeft(), time.Hour)
		for _, halt := range []string{"/pause", "/stop"} {
			d.Admin.Must("POST", path+halt, nil)
			d.Admin.Must("POST", path+"/resume", nil)
			want(t, "the time after "+halt, hoursLeft(), map[string]time.Duration{"/pause": time.Hour, "/stop": 3 * time.Hour}[halt])
		}
	})
}

func TestTenBuildsGoAtOnceAndTheEleventhWaits(t *testing.T) {
	onBoth(t, func(t *testing.T, d desk) {
		robot := d.Robot(10)
		var paths []string
		for range 11 {
			paths = append(paths, d.planned(robot))
		}
		var jobs []protocol.Job
		for i, path := range paths {
			if d.Admin.Must("POST", path+"/build", nil); i < 10 {
				jobs = append(jobs, robot.Start())
			}
		}
		statuses := map[store.TaskStatus]int{}
		for _, listed := range servertest.Call[store.Page[store.TaskSummary]](d.Admin, "GET", project+"/tasks", nil).Items {
			statuses[listed.Status]++
		}
		want(t, "statuses", statuses, map[store.TaskStatus]int{store.TaskWorking: 10, store.TaskQueued: 1})
		for _, job := range jobs {
			conclude(robot, job, built)
		}
		conclude(robot, robot.Start(), built)

		// Each is accepted twice at once, and saved once.
		done := make(chan int)
		for _, path := range append(paths, paths...) {
			go func() { done <- d.Admin.Do("POST", path+"/cases/1/accept", object{}).Status }()
		}
		replies := map[int]int{}
		for range 22 {
			replies[<-done]++
		}
		want(t, "replies", replies, map[int]int{200: 11, 409: 11})
		want(t, "cases", d.total(project+"/cases"), 11)
	})
}
