package runs_test

import (
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"testhand/server/runs"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

var setups = []struct {
	name    string
	options []servertest.Option
}{{"sqlite", nil}, {"sqlite+redis", []servertest.Option{withRedis}}, {"postgres+redis", []servertest.Option{withPostgres, withRedis}}}

// simulate passes every job at once, with one step's event, until its connection ends.
func simulate(robot *servertest.Robot, started func(protocol.Job)) {
	var mu sync.Mutex
	jobs := map[protocol.Lease]protocol.Job{}
	done := make(chan struct{})
	defer close(done)
	go func() {
		for beats := time.Tick(runs.DefaultLease / 3); ; {
			select {
			case <-done:
				return
			case <-beats:
				beat := &protocol.Heartbeat{}
				mu.Lock()
				for lease := range jobs {
					beat.Holding = append(beat.Holding, lease)
				}
				mu.Unlock()
				_ = robot.Conn.Send(protocol.FromRobot{Heartbeat: beat}, nil)
			}
		}
	}()
	send := func(e protocol.Event) { _ = robot.Conn.Send(protocol.FromRobot{Event: &e}, nil) }
	for {
		m, _, err := robot.Conn.Receive(time.Hour)
		if err != nil {
			return
		}
		mu.Lock()
		switch {
		case m.Job != nil:
			jobs[m.Job.Lease] = *m.Job
			send(protocol.Event{Lease: m.Job.Lease, Number: 1, Start: true})
		case m.Ack != nil && m.Ack.Number == 1:
			job := jobs[m.Ack.Lease]
			started(job)
			result := servertest.Result(job, run.Passed)
			send(protocol.Event{Lease: job.Lease, Number: 2, Step: &protocol.StepEvent{Trace: result.Steps[0]}})
			send(protocol.Event{Lease: job.Lease, Number: 3, Finish: &protocol.Finish{Result: result}})
		case m.Ack != nil && m.Ack.Number == 3:
			delete(jobs, m.Ack.Lease)
		}
		mu.Unlock()
	}
}

// flood spreads runs over robots and servers, checks that each starts and finishes once, and returns the times of API calls made meanwhile.
func flood(t testing.TB, servers []*servertest.Server, robots, total int) (took time.Duration, calls []time.Duration) {
	var starts sync.Map
	var repeats atomic.Int64
	for i := range robots {
		go simulate(servers[i%len(servers)].Robot(1), func(job protocol.Job) {
			if _, again := starts.LoadOrStore(job.Run, true); again {
				repeats.Add(1)
			}
		})
	}
	s := servers[0]
	one := protocol.Pack(testcase.Case{ID: "A", Title: "Buy", Steps: []testcase.Step{{Action: `Click "Buy"`, Expected: `"Thanks" is shown`}}})
	began := time.Now()
	e := s.Admin.Execute(runs.Order{Cases: slices.Repeat([]protocol.Case{one}, total), Parallel: robots})
	for pace := time.Tick(50 * time.Millisecond); e.State != store.Finished; <-pace {
		if time.Since(began) > 8*time.Minute {
			t.Fatalf("only %d runs finished", e.Finished())
		}
		asked := time.Now()
		s.Admin.Must(http.MethodGet, project+"/executions/"+e.ID+"/runs", nil)
		calls = append(calls, time.Since(asked))
		e = servertest.Call[store.Execution](s.Admin, http.MethodGet, project+"/executions/"+e.ID, nil)
	}
	took = time.Since(began)
	started := 0
	starts.Range(func(_, _ any) bool { started++; return true })
	if e.Tally != (store.Tally{Passed: total}) || started != total || repeats.Load() > 0 {
		t.Errorf("of %d runs %d started, %d of them twice: %+v", total, started, repeats.Load(), e.Tally)
	}
	return took, calls
}

func TestManyRobotsFinishEachRunOnce(t *testing.T) {
	each(t, func(t *testing.T, s *servertest.Server) {
		servers := []*servertest.Server{s}
		if s.Config.Redis != "" {
			servers = append(servers, s.Twin())
		}
		flood(t, servers, 30, 300)
	})
}

func percentile(times []time.Duration, share float64) float64 {
	slices.Sort(times)
	return times[int(float64(len(times)-1)*share)].Seconds() * 1000
}

func BenchmarkFlood(b *testing.B) {
	measure := func(b *testing.B, robots int, servers ...*servertest.Server) {
		const total = 10_000
		took, calls := flood(b, servers, robots, total)
		b.ReportMetric(total/took.Seconds(), "runs/s")
		b.ReportMetric(percentile(calls, 0.95), "api-p95-ms")
	}
	for _, setup := range setups {
		b.Run("200 robots/"+setup.name, func(b *testing.B) { measure(b, 200, servertest.Start(b, append(setup.options, servertest.Quiet)...)) })
	}
	b.Run("1000 robots/two servers", func(b *testing.B) {
		s := servertest.Start(b, withPostgres, withRedis, servertest.Quiet)
		measure(b, 1000, s, s.Twin())
	})
}

// BenchmarkDispatch times from sending the request to the robot's hearing that its start is committed.
func BenchmarkDispatch(b *testing.B) {
	for _, setup := range setups {
		b.Run(setup.name, func(b *testing.B) {
			s := servertest.Start(b, append(setup.options, servertest.Quiet)...)
			started, one := make(chan time.Time, 1), order(s, 1, "")
			go simulate(s.Robot(1), func(protocol.Job) { started <- time.Now() })
			var times []time.Duration
			for range 500 {
				asked := time.Now()
				e := s.Admin.Execute(one)
				times = append(times, (<-started).Sub(asked))
				s.Admin.Await(e)
			}
			b.ReportMetric(percentile(times, 0.5), "median-ms")
			b.ReportMetric(percentile(times, 0.99), "p99-ms")
		})
	}
}
