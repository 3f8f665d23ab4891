package runs_test

import (
	"database/sql"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"testhand/server"
	"testhand/server/runs"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/services"
	"testhand/shared/testcase"
)

func TestCancelAtEachState(t *testing.T) {
	each(t, func(t *testing.T, s *servertest.Server) {
		robot, e := s.Robot(3), s.Admin.Execute(order(s, 4, "", "", "", "", ""))
		running, paused, assigned := robot.Start(), robot.Start(), robot.Job()
		robot.Report(paused.Lease, protocol.Event{Pause: &protocol.Pause{Need: "Solve the CAPTCHA"}})
		expect(t, s.Admin.Trace(paused.Run).Run.State, store.Paused)

		post(s, "/executions/"+e.ID+"/cancel")
		expect(t, robot.Report(assigned.Lease, protocol.Event{Start: true}), false)
		for _, job := range []protocol.Job{running, paused} {
			robot.Await(func(m protocol.ToRobot) bool { return m.Cancel != nil && *m.Cancel == job.Lease })
			expect(t, len(robot.Beat(job.Lease).Cancel), 1)
			expect(t, robot.Finish(job, run.Cancelled), true)
		}
		expect(t, s.Admin.Await(e).Tally, store.Tally{Cancelled: 5})

		pending := order(s, 1, "")
		pending.Pending = true
		e = s.Admin.Execute(pending)
		post(s, "/executions/"+e.ID+"/cancel")
		expect(t, s.Admin.Await(e).Tally, store.Tally{Cancelled: 1})

		e = s.Admin.Execute(order(s, 1, "", "", ""))
		first := robot.Start()
		post(s, "/runs/"+s.Admin.Runs(e)[1].ID+"/cancel")
		robot.Finish(first, run.Passed)
		post(s, "/runs/"+first.Run+"/cancel")
		robot.Finish(robot.Start(), run.Passed)
		expectRuns(t, s, s.Admin.Await(e), "passed", "cancelled", "passed")
	})
}

func TestOnlyARunThatHasNotStartedGoesToAnotherRobot(t *testing.T) {
	each(t, func(t *testing.T, s *servertest.Server) {
		e, lost := s.Admin.Execute(order(s, 2, "", "")), s.Robot(2)
		started, assigned := lost.Start(), lost.Job()
		lost.Report(started.Lease, protocol.Event{Step: &protocol.StepEvent{Trace: servertest.Result(started, run.Passed).Steps[0]}})
		lost.Conn.Close()

		other := s.Robot(2)
		again := other.Start()
		expect(t, again.Lease, protocol.Lease{Run: assigned.Run, Epoch: assigned.Epoch + 1})
		other.Finish(again, run.Passed)
		expect(t, s.Admin.Await(e).Tally, store.Tally{Passed: 1, Errors: 1})
		result := s.Admin.Trace(started.Run).Result
		expect(t, result.Code, run.RobotLost)
		expect(t, result.Steps[0].Verdict, run.Passed)
		expect(t, strings.Contains(result.Steps[1].Reason, "effect is unknown"), true)

		lost.Connect(s, started.Lease, assigned.Lease)
		expect(t, lost.Finish(started, run.Passed), false)
		expect(t, s.Admin.Trace(started.Run).Run.Verdict, run.Error)
	}, shortLease)
}

func TestARestartedServerWaitsForItsRobots(t *testing.T) {
	each(t, func(t *testing.T, s *servertest.Server) {
		e, robot := s.Admin.Execute(order(s, 3, "", "", "", "")), s.Robot(2)
		running, _ := robot.Start(), robot.Job()
		s.Stop()
		time.Sleep(s.Config.Lease) // The lease ends while no server is there to renew it.
		s = s.Twin()
		robot.Connect(s, running.Lease)
		expect(t, len(robot.Beat(running.Lease).Held), 1)
		expect(t, robot.Report(running.Lease, protocol.Event{Number: 1, Start: true}), true)
		expect(t, robot.Finish(running, run.Passed), true)
		for range 3 {
			robot.Finish(robot.Start(), run.Passed)
		}
		expect(t, s.Admin.Await(e).Tally, store.Tally{Passed: 4})
	}, servertest.With(func(c *server.Config) { c.Lease = 6 * time.Second }))
}

func TestRunsGoOnWhenRedisIsLost(t *testing.T) {
	t.Parallel()
	redis := services.Redis(t)
	s := servertest.Start(t, servertest.With(func(c *server.Config) { c.Redis = redis.URL }))
	e := s.Admin.Execute(order(s, 1, "", "", "", ""))
	redis.Restart()
	robot := s.Robot(1)
	job := robot.Start()
	redis.Kill()
	post(s, "/runs/"+job.Run+"/cancel")
	robot.Await(func(m protocol.ToRobot) bool { return m.Cancel != nil })
	robot.Finish(job, run.Cancelled)
	robot.Finish(robot.Start(), run.Passed)
	redis.Restart()
	robot.Finish(robot.Start(), run.Passed)
	robot.Finish(robot.Start(), run.Passed)
	expect(t, s.Admin.Await(e).Tally, store.Tally{Passed: 3, Cancelled: 1})
}

func TestUpdatesAndCancelsCrossServers(t *testing.T) {
	t.Parallel()
	here := servertest.Start(t, withPostgres, withRedis)
	there := here.Twin()
	robot := there.Robot(1)
	e := here.Admin.Execute(order(here, 1, ""))
	updates := here.Admin.Dial(project + "/events")
	job := robot.Start()
	post(here, "/runs/"+job.Run+"/cancel")
	robot.Await(func(m protocol.ToRobot) bool { return m.Cancel != nil })
	robot.Finish(job, run.Cancelled)
	for update := (runs.Update{}); update.Execution == nil || update.Execution.State != store.Finished; {
		if err := updates.ReadJSON(&update); err != nil {
			t.Fatal(err)
		}
		expect(t, update.ExecutionID, e.ID)
	}
}

func robotGet(t *testing.T, s *servertest.Server, header http.Header, path string) (int, string) {
	t.Helper()
	c := s.Client("")
	for name, values := range header {
		c.Header.Set(name, values[0])
	}
	reply := c.Do(http.MethodGet, path, nil)
	return reply.Status, string(reply.Body)
}

func TestARobotTouchesOnlyTheRunsThatItHolds(t *testing.T) {
	each(t, func(t *testing.T, s *servertest.Server) {
		upload := func(content string) string {
			return servertest.Call[struct{ Digest string }](s.Admin, http.MethodPut, project+"/attachments", []byte(content)).Digest
		}
		own, unrelated := upload("own"), upload("unrelated")
		holder := s.Robot(1)
		s.Admin.Execute(runs.Order{Cases: []protocol.Case{{Case: testcase.Case{Steps: []testcase.Step{{Action: "Upload"}}}, Attachments: map[string]string{"a.txt": own}}}})
		job := holder.Job()
		expect(t, holder.Finish(job, run.Passed), false) // It has not started.
		holder.Conn.Close()
		holder.Connect(s)
		job = holder.Start()

		stranger := s.Robot(1)
		for _, e := range []protocol.Event{{Start: true}, {Artifact: "a.jpg"}, {Log: []protocol.LogLine{{}}}, {Pause: &protocol.Pause{}}} {
			expect(t, stranger.Report(job.Lease, e), false)
		}
		expect(t, stranger.Finish(job, run.Passed), false)
		stranger.Report(job.Lease, protocol.Event{Decline: true})
		expect(t, len(stranger.Beat(job.Lease).Held), 0)
		expect(t, s.Admin.Trace(job.Run).Run.State, store.Running)

		files := protocol.RunsPath + job.Run + "/attachments/"
		status, content := robotGet(t, s, holder.Header, files+own)
		expect(t, content, "own")
		expect(t, status, http.StatusOK)
		status, _ = robotGet(t, s, holder.Header, files+unrelated)
		expect(t, status, http.StatusNotFound)
		status, _ = robotGet(t, s, stranger.Header, files+own)
		expect(t, status, http.StatusNotFound)
	})
}

func TestAPassNeedsATraceThatBearsItOut(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	e, robot := s.Admin.Execute(order(s, 1, "", "", "", "")), s.Robot(1)
	for _, spoil := range []func(*run.Run){
		func(r *run.Run) { r.Steps = r.Steps[:1] },
		func(r *run.Run) { r.Steps[1].Verdict = run.Blocked },
		func(r *run.Run) { r.Steps[0].Evidence, r.Steps[1].Evidence = nil, nil },
		func(r *run.Run) { r.Verdict = "splendid" },
	} {
		job := robot.Start()
		result := servertest.Result(job, run.Passed)
		spoil(&result)
		robot.Report(job.Lease, protocol.Event{Finish: &protocol.Finish{Result: result}})
	}
	expect(t, s.Admin.Await(e).Tally, store.Tally{Errors: 4})
}

func TestARobotIsRefusedClearly(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	for header, want := range map[string]int{"Authorization": 401, protocol.VersionHeader: 426, protocol.InstanceHeader: 400} {
		robot := s.NewRobot(protocol.Hello{})
		robot.Header.Set(header, "0")
		status, _ := robotGet(t, s, robot.Header, protocol.ConnectPath)
		expect(t, status, want)
	}
	expect(t, s.NewRobot(protocol.Hello{Pool: "a b", Slots: 1}).Connect(s).Refusal, "A pool's name is up to 64 letters, digits, dots and dashes.")
	expect(t, s.NewRobot(protocol.Hello{Pool: "a", Slots: 65}).Connect(s).Refusal, "A robot has from 1 to 64 slots.")
}

func TestADrainingRobotGivesItsJobBack(t *testing.T) {
	each(t, func(t *testing.T, s *servertest.Server) {
		draining := s.Robot(1)
		s.Admin.Execute(order(s, 1, ""))
		job := draining.Job()
		draining.Send(protocol.FromRobot{Drain: true})
		draining.Report(job.Lease, protocol.Event{Decline: true})
		expect(t, s.Robot(1).Job().Run, job.Run)
	})
}

func TestRunsWaitForARobotThatIsHeldUpAndSayWhy(t *testing.T) {
	each(t, func(t *testing.T, s *servertest.Server) {
		robot := s.Robot(1)
		e := s.Admin.Execute(order(s, 1, ""))
		job := robot.Job()
		robot.Send(protocol.FromRobot{Heartbeat: &protocol.Heartbeat{Obstacle: "Vault is\nsealed"}})
		robot.Report(job.Lease, protocol.Event{Decline: true})
		expect(t, s.Admin.Runs(e)[0].Waiting, `a robot: those of the pool "default" are held up, as Vault is sealed`)
		pool := servertest.Call[[]store.Pool](s.Admin, http.MethodGet, "/api/pools", nil)[0]
		expect(t, pool.Robots, 0)
		expect(t, pool.Obstacle, "Vault is sealed")
		robot.Beat()
		expect(t, robot.Job().Lease, protocol.Lease{Run: job.Run, Epoch: job.Epoch + 1})
	})
}

func TestARevokedRobotIsCutOffThoughItSendsNoHeartbeat(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, shortLease)
	robot := s.Robot(1)
	s.Admin.Must(http.MethodDelete, "/api/robot-tokens/"+servertest.Call[[]store.Token](s.Admin, http.MethodGet, "/api/robot-tokens", nil)[0].ID, nil)
	ticks := time.Tick(s.Config.Lease / 20)
	for range 60 {
		if <-ticks; robot.Conn.Send(protocol.FromRobot{Event: &protocol.Event{Start: true}}, nil) != nil {
			return
		}
		if _, _, err := robot.Conn.Receive(time.Minute); err != nil {
			return
		}
	}
	t.Error("it was still answered after three leases")
}

func TestACancelAndAHeartbeatDoNotDeadlock(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, withPostgres)
	database, err := sql.Open("pgx", s.Config.Database)
	if err != nil {
		t.Fatal(err)
	}
	defer database.Close()
	e, robot := s.Admin.Execute(order(s, 8, make([]string, 8)...)), s.Robot(8)
	for range e.Total {
		robot.Start()
	}
	held := s.Admin.Runs(e)
	slices.SortFunc(held, func(a, b store.Run) int { return strings.Compare(a.ID, b.ID) })
	holder, err := s.Store.Run(t.Context(), s.Project, held[0].ID)
	if err != nil {
		t.Fatal(err)
	}
	cancelled := make(chan error, 1)
	// A heartbeat, in slow motion: the cancel comes when it has renewed its first lease.
	err = s.Store.Tx(t.Context(), func(tx *store.Store) (err error) {
		for i := 0; i < len(held) && err == nil; i++ {
			if _, err = tx.RenewLease(t.Context(), holder.RobotID, protocol.Lease{Run: held[i].ID, Epoch: 1}, s.Runs.LeaseEnd()); i > 0 {
				continue
			}
			go func() {
				_, err := s.Runs.Cancel(t.Context(), s.Project, e.ID, "", "Ann")
				cancelled <- err
			}()
			for waits := false; !waits && err == nil; {
				err = database.QueryRowContext(t.Context(), `SELECT COUNT(*) > 0 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`).Scan(&waits)
			}
		}
		return err
	})
	expect(t, errors.Join(err, <-cancelled), nil)
}

func TestARunThatBreaksOffKeepsTheStepsThatEnded(t *testing.T) {
	s := servertest.Start(t)
	steps := []testcase.Step{{Action: "Open the app"}, {Action: `Click "Buy"`}, {Expected: `"Thanks" is shown`}}
	e := s.Admin.Execute(runs.Order{Selection: &store.Selection{Cases: []string{s.Case(store.CaseContent{Case: testcase.Case{Title: "Buy", Steps: steps}})}}})
	robot := s.Robot(1)
	job := robot.Start()
	robot.Report(job.Lease, protocol.Event{Step: &protocol.StepEvent{Trace: servertest.Result(job, run.Passed).Steps[0]}})
	robot.Report(job.Lease, protocol.Event{Finish: &protocol.Finish{Result: run.Run{Outcome: run.Outcome{Verdict: run.Error, Code: run.RobotBroke}}}})
	result := s.Admin.Trace(s.Admin.Runs(e)[0].ID).Result
	expect(t, result.Code, run.RobotBroke)
	expect(t, result.Steps[0].Verdict+" "+result.Steps[1].Verdict+" "+result.Steps[2].Verdict, "passed error skipped")
}
