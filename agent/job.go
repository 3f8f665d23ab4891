package agent

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"time"

	"testhand/agent/runner"
	"testhand/agent/video"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// job is one run on this robot.
type job struct {
	protocol.Job
	hold
	feed   *video.Feed
	remote *runner.Remote
	log    runLog

	// These belong to the job's own goroutine.
	engine  *runner.Runner
	recipes jobRecipes
}

// newJob is called with the robot's mutex held.
func (r *Robot) newJob(assigned protocol.Job) *job {
	j := &job{Job: assigned, hold: hold{robot: r, lease: assigned.Lease, granted: make(chan struct{})}}
	j.ctx, j.stop = context.WithCancelCause(context.Background())
	j.log.send = func(lines []protocol.LogLine) { j.send(protocol.Event{Log: lines}, nil) }
	j.recipes.known = assigned.Recipes
	feed := video.FeedConfig{Run: j.Run, Send: r.sendLive, Serial: j.Task != nil, Log: r.config.Log.With("run", j.Run)}
	if slices.Contains([]run.Record{run.RecordFailures, run.RecordAll}, j.Settings.Record) {
		feed.Record = recorder{j}
	}
	j.feed = r.studio.NewFeed(feed)
	j.remote = runner.NewRemote(runner.RemoteConfig{OnState: j.feed.SetControl, OnPause: func(pause *protocol.Pause) {
		j.send(protocol.Event{Pause: pause, Resume: pause == nil}, nil)
	}})
	return j
}

// steer takes a message from those who watch a run, if it is this one. It holds the robot's mutex, and must not wait.
func (j *job) steer(message protocol.ToRobot) {
	if message.Live != nil && message.Live.Run == j.Run {
		j.feed.Receive(*message.Live)
	}
	if message.Command != nil && message.Command.Run == j.Run {
		j.remote.Send(*message.Command)
	}
	if message.Orders != nil && message.Orders.Run == j.Run && j.Task != nil {
		j.Task.Orders = message.Orders.Orders
	}
}

// reconnected repeats what the server keeps only for as long as a connection lasts.
func (j *job) reconnected() {
	j.feed.Announce()
	// Input may have been lost with the connection, so whatever a person held is let go.
	j.remote.Send(protocol.Command{Do: protocol.DoDrop})
}

// carryOut claims the run, waits until it may begin, and runs and reports it.
func (j *job) carryOut() {
	defer j.feed.Close()
	var declined bool
	if j.robot.locked(func() { declined = j.outbox.closed }); declined {
		return
	}
	if !j.robot.checkVault(j.ctx) {
		j.send(protocol.Event{Decline: true}, nil)
		return
	}
	j.feed.Announce()
	j.send(protocol.Event{Start: true}, nil)
	select {
	case <-j.granted:
	case <-j.ctx.Done():
	}
	finish := j.execute(j.Case.Unpack())
	j.log.printf("The run ended: %s. %s", finish.Result.Verdict, finish.Result.Reason)
	j.log.flush()
	j.send(protocol.Event{Finish: fitted(finish)}, nil)
	j.robot.config.Log.Info("a run ended", "run", j.Run, "case", finish.Result.ID, "verdict", finish.Result.Verdict, "ms", finish.Result.DurationMS)
}

// execute turns whatever goes wrong into the run's result.
func (j *job) execute(c testcase.Case) (finish protocol.Finish) {
	defer func() {
		if cause := recover(); cause != nil {
			finish = protocol.Finish{Result: j.panicked(cause)}
		}
	}()
	j.log.printf("The robot %s of the pool %s took the run.", j.robot.config.Name, j.robot.config.Pool)
	config, err := j.configure()
	c.AttachmentDir = j.robot.attachmentDir()
	if err == nil && len(c.Attachments) > 0 {
		defer os.RemoveAll(c.AttachmentDir)
		err = j.fetchAttachments(c)
	}
	if err != nil {
		return protocol.Finish{Result: j.unstarted(c, err)}
	}
	browsers, giveBack := j.robot.browsers.borrow(config.Browser.Settings)
	defer giveBack()
	if j.Task != nil {
		return j.work(config, browsers, c.AttachmentDir)
	}
	j.engine = browsers.Runner(config)
	finish.Result = j.engine.Run(j.ctx, c)
	finish.Browser, finish.Steps, finish.Learned = browsers.Version(), j.recipes.steps, j.recipes.learned
	if steps, taught := j.remote.Taught(); config.Memory != nil && len(taught) > 0 {
		finish.Steps, finish.Taught = steps, taught
	}
	return finish
}

// configure joins the job's settings with what the robot has and allows.
func (j *job) configure() (runner.Config, error) {
	config, err := runner.Configure(j.Settings)
	if err != nil {
		return config, blocked(run.NotAllowed, "A browser setting is wrong. %v.", err)
	}
	if err := j.robot.restrict(&config); err != nil {
		return config, err
	}
	config.Credentials, config.Secrets = j.credentials(), j.robot.variables.Secrets()
	if name := j.Settings.Model; name != "" && name != run.NoModel {
		config.Model = &jobModel{job: j}
	}
	if !run.Or(j.Settings.NoRecipes) {
		config.Memory = &j.recipes
	}
	config.SavePicture, config.OnStep, config.Watch = j.savePicture, j.stepEnded, j.feed.Watch
	config.Remote, config.Mailbox = j.remote, jobMailbox{j}
	return config, nil
}

func (j *job) savePicture(name string, jpeg []byte) error {
	if !j.send(protocol.Event{Artifact: name}, jpeg) {
		j.log.printf("The screenshot %s was left out: too much was waiting for the server.", name)
	}
	return nil
}

func (j *job) stepEnded(_ *run.Run, step run.Step, precondition bool) {
	event := protocol.StepEvent{Precondition: precondition, Trace: step}
	j.send(protocol.Event{Step: &event}, nil)
	j.log.step(event)
}

// panicked returns a result with no steps. The server has those that ended.
func (j *job) panicked(cause any) run.Run {
	said := fmt.Sprint(cause)
	if j.engine != nil {
		said = j.engine.Redact(said)
	}
	j.robot.config.Log.Error("a run panicked", "run", j.Run, "cause", said, "stack", string(debug.Stack()))
	j.log.printf("Testhand broke: %.1000s", said)
	reason := "Testhand broke during the run, so the last step's effect is unknown. The robot log says more."
	return run.Run{Outcome: run.Outcome{Verdict: run.Error, Code: run.RobotBroke, Reason: reason}, DurationMS: time.Since(j.startSent).Milliseconds()}
}

// recorder sends a run's recording, which ends at the first piece that finds no room.
type recorder struct{ job *job }

func (r recorder) Write(piece []byte) (int, error) {
	if !r.job.send(protocol.Event{Video: true}, piece) {
		return 0, errors.New("too much was waiting for the server")
	}
	return len(piece), nil
}
