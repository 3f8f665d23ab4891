//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"testhand/server/store"
	"testhand/shared/run"
	"testhand/shared/services"
	"testhand/shared/testcase"
)

// stage is a server, Redis, a robot and the shop, on which a run is brought to a state and held there.
type stage struct {
	*cluster
	redis  *services.RedisServer
	shop   *shop
	worker *process
}

// reach starts a run that places an order, and holds it in a state until goOn is called.
func (s *stage) reach(state string) (r store.Run, goOn func()) {
	one, settings := orderCase(s.t), s.shop.settings()
	switch state {
	case "queued":
		// The robot's only slot is taken.
		h := s.shop.holdAt("GET /login")
		s.execute(demoCases(s.t)[0], settings)
		<-h.reached
		return s.execute(one, settings), func() { close(h.released) }
	case "assigned":
		worker := s.worker
		worker.signal(syscall.SIGSTOP)
		r = s.execute(one, settings)
		s.await(r, store.Assigned)
		return r, func() { worker.signal(syscall.SIGCONT) }
	case "paused":
		one.Steps, settings.AskSeconds = append(one.Steps, testcase.Step{Action: "Do what any sensible shopper would"}), new(5)
		r = s.execute(one, settings)
		if reached := s.await(r, store.Paused).Run; reached.State != store.Paused {
			s.t.Errorf("the run ended %s without pausing", reached.Verdict)
		}
		return r, func() {}
	}
	h := s.shop.holdAt(map[string]string{"running": "GET /cart", "ordering": "POST /checkout"}[state])
	r = s.execute(one, settings)
	<-h.reached
	return r, func() { close(h.released) }
}

func TestNoFaultLosesARunOrRepeatsAnOrder(t *testing.T) {
	states := []string{"queued", "assigned", "running", "ordering", "paused"}
	for _, fault := range []struct {
		name   string
		strike func(*stage, store.Run)
		// want has, for each state, the verdict and the number of orders.
		want []string
	}{
		{"the robot is killed", func(s *stage, _ store.Run) { s.worker.kill(); s.worker = s.robot(s.shop.credential()) },
			[]string{"passed 1", "passed 1", "error 0", "error 1", "error 1"}},
		{"the server is killed", func(s *stage, _ store.Run) { s.server.kill(); s.serve() },
			[]string{"passed 1", "passed 1", "passed 1", "passed 1", "blocked 1"}},
		{"redis is killed", func(s *stage, _ store.Run) { s.redis.Restart() },
			[]string{"passed 1", "passed 1", "passed 1", "passed 1", "blocked 1"}},
		{"the run is cancelled", func(s *stage, r store.Run) { s.cancel(r); s.await(r, store.Finished) },
			[]string{"cancelled 0", "cancelled 0", "cancelled 0", "cancelled 1", "cancelled 1"}},
	} {
		t.Run(fault.name, func(t *testing.T) {
			t.Parallel()
			s := &stage{redis: services.Redis(t), shop: newShop(t)}
			s.cluster = newCluster(t, nil, "--redis", s.redis.URL, "--lease", "10s")
			s.worker = s.robot(s.shop.credential())
			orders := 0
			for i, state := range states {
				r, goOn := s.reach(state)
				fault.strike(s, r)
				goOn()
				ended := s.await(r, store.Finished).Run
				// A run that was to come again would come before this one.
				if next := s.await(s.execute(demoCases(t)[0], s.shop.settings()), store.Finished).Run; next.Verdict != run.Passed {
					t.Errorf("after %s, the next run ended %s: %s", state, next.Verdict, next.Reason)
				}
				placed := s.shop.OrdersPlaced() - orders
				if orders += placed; fmt.Sprint(ended.Verdict, " ", placed) != fault.want[i] {
					t.Errorf("while %s: %s with %d orders, want %s (%s)", state, ended.Verdict, placed, fault.want[i], ended.Reason)
				}
			}
		})
	}
}

func TestARobotFinishesItsRunBeforeItStops(t *testing.T) {
	t.Parallel()
	s := &stage{cluster: newCluster(t, nil), shop: newShop(t)}
	s.worker = s.robot(s.shop.credential())
	r, goOn := s.reach("running")
	next := s.execute(orderCase(t), s.shop.settings())
	s.worker.signal(syscall.SIGTERM)
	eventually(t, "the robot drains", func() bool {
		return call[store.Page[store.Robot]](s.cluster, http.MethodGet, "/api/robots", nil).Items[0].Draining
	})
	goOn()
	if code, verdict := s.worker.exit(t), s.await(r, store.Finished).Run.Verdict; code != 0 || verdict != run.Passed {
		t.Errorf("the robot exited with %d, and its run %s", code, verdict)
	}
	if state := s.await(next, store.Queued).Run.State; state != store.Queued {
		t.Errorf("the next run is %s", state)
	}
}

// BenchmarkCancel times from sending a cancel to the last click that reaches a page.
func BenchmarkCancel(b *testing.B) {
	var clicks, last atomic.Int64
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/click" {
			clicks.Add(1)
			last.Store(time.Now().UnixMicro())
			return
		}
		fmt.Fprint(w, `<!doctype html><button onclick="fetch('/click')">Go</button>`)
	}))
	defer app.Close()
	c := newCluster(b, nil, "--redis", services.Redis(b).URL)
	c.robot(nil)
	var input, end time.Duration
	for round := range 30 {
		clicks.Store(0)
		r := c.execute(testcase.Case{Steps: slices.Repeat([]testcase.Step{{Action: `Click "Go"`}}, 900)}, run.Settings{Parameters: map[string]string{testcase.BaseURL: app.URL}})
		eventually(b, "clicks arrive", func() bool { return clicks.Load() > int64(3+round%5) })
		asked := time.Now()
		c.cancel(r)
		ended := c.await(r, store.Finished).Run
		time.Sleep(300 * time.Millisecond) // For any click that is still on its way.
		input, end = max(input, time.UnixMicro(last.Load()).Sub(asked)), max(end, time.UnixMilli(ended.FinishedAt).Sub(asked))
	}
	b.ReportMetric(input.Seconds()*1000, "last-input-max-ms")
	b.ReportMetric(end.Seconds()*1000, "finished-max-ms")
}
