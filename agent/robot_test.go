package agent_test

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"testhand/agent"
	"testhand/shared/protocol"
	"testhand/shared/run"
)

func shortLease(s *stage) { s.welcome.LeaseMS = 3000 }

func TestARunIsReportedInOrderAndOnlyBeginsOnceItsStartIsStored(t *testing.T) {
	s := newStage(t, shortLease)
	p := s.accept()
	if h := p.hello; h.Name != "rob" || h.Pool != run.DefaultPool || h.Slots != 1 || h.Browser == "" || h.PublicKey == "" {
		t.Errorf("the hello is %+v", h)
	}
	start := p.offer(s.job(simple))
	// Renewals alone permit nothing.
	await(t, p.beats)
	await(t, p.beats)
	if !start.Start || start.Number != 1 || s.visits.has("/") {
		t.Fatalf("the first event is %+v, and the app was reached: %t", start.Event, s.visits.has("/"))
	}
	p.ack(start)
	events, finish := p.follow(true)
	picture := slices.IndexFunc(events, func(e received) bool { return e.Artifact != "" && bytes.HasPrefix(e.payload, []byte("\xff\xd8")) })
	step := slices.IndexFunc(events, func(e received) bool { return e.Step != nil })
	if finish.Result.Verdict != run.Passed || picture < 0 || step < picture || events[picture].Artifact != events[step].Step.Trace.Screenshot {
		t.Fatalf("%+v, with the picture at %d and the step at %d", finish.Result.Outcome, picture, step)
	}
	if last := events[len(events)-1]; last.Number != int64(len(events))+1 || !s.heard.has("Step 1: passed") {
		t.Errorf("%d events end with number %d, or there is no log", len(events), last.Number)
	}
}

func TestEventsAreResentAndTheRunIsNotRepeated(t *testing.T) {
	s := newStage(t)
	p := s.accept()
	job := s.job(`Open /once => "Ready" is shown`)
	p.ack(p.offer(job))
	first, _ := p.follow(false)
	p.conn.Close()

	p = s.accept()
	again, finish := p.follow(true)
	if !slices.Equal(p.hello.Holding, []protocol.Lease{job.Lease}) || finish.Result.Verdict != run.Passed {
		t.Errorf("the robot holds %v, and ended with %+v", p.hello.Holding, finish.Result.Outcome)
	}
	if !slices.EqualFunc(first, again, func(a, b received) bool { return a.Number == b.Number && bytes.Equal(a.payload, b.payload) }) {
		t.Errorf("%d events were sent, and %d others resent", len(first), len(again))
	}
	if s.visits.has("/once\n/once") {
		t.Error("the step was repeated")
	}
}

func TestAStartWithNoAnswerIsResent(t *testing.T) {
	s := newStage(t)
	p := s.accept()
	p.offer(s.job(simple))
	p.conn.Close()
	p = s.accept()
	start := await(t, p.events)
	if !start.Start || len(p.hello.Holding) != 1 || s.visits.has("/") {
		t.Fatalf("got %+v, holding %v", start.Event, p.hello.Holding)
	}
	p.ack(start)
	p.conclude(run.Passed, "")
}

func TestARunStopsWhenItsLeaseIsNotRenewed(t *testing.T) {
	s := newStage(t, shortLease)
	p := s.accept()
	p.stall()
	// Renewals keep it going for longer than one lease.
	for range 4 {
		await(t, p.beats)
	}
	if s.heard.has(`"finish"`) {
		t.Fatal("the run ended although its lease was renewed")
	}
	p.stingy.Store(true)
	r := p.conclude(run.Error, "effect is unknown").Result
	if r.Code != run.RobotLost || r.Steps[0].Code != run.RobotLost || r.Steps[1].Verdict != run.Skipped || s.visits.has("/after") {
		t.Errorf("got %+v", r)
	}
}

func TestARunIsCancelledOrDropped(t *testing.T) {
	s := newStage(t, shortLease)
	p := s.accept()
	job := p.stall()
	p.send(protocol.ToRobot{Cancel: &job.Lease})
	p.conclude(run.Cancelled, "")

	p.stall()
	p.cancels.Store(true)
	p.conclude(run.Cancelled, "")
	p.cancels.Store(false)

	job = s.job(`Open /after => "Ready" is shown`)
	p.offer(job)
	p.send(protocol.ToRobot{Cancel: &job.Lease})
	p.conclude(run.Cancelled, "")

	job = p.stall()
	p.send(protocol.ToRobot{Drop: &job.Lease})
	// The only slot is free at once, and the dropped run reports no end.
	next := s.job(simple)
	p.send(protocol.ToRobot{Job: &next})
	p.conclude(run.Passed, "")
	if s.visits.has("/after") {
		t.Error("a run went on after it was stopped")
	}
}

func TestADrainingRobotFinishesWhatItHoldsAndDeclinesTheRest(t *testing.T) {
	s := newStage(t, func(s *stage) { s.config.Slots = 2 })
	p := s.accept()
	start := p.offer(s.job(simple))
	s.robot.Drain()
	await(t, p.drained)
	declined := p.offer(s.job(simple))
	if p.ack(declined); !declined.Decline {
		t.Fatalf("got %+v", declined.Event)
	}
	p.ack(start)
	p.follow(false)
	p.conn.Close()
	if p = s.accept(); !p.hello.Draining {
		t.Error("the robot forgot that it is draining")
	}
	p.conclude(run.Passed, "")
	if err := await(t, s.ended); err != nil {
		t.Error(err)
	}
}

func TestAFullRobotDeclinesAndAStoppedOneCancels(t *testing.T) {
	s := newStage(t)
	p := s.accept()
	p.stall()
	extra := s.job(simple)
	p.send(protocol.ToRobot{Job: &extra})
	e := await(t, p.events)
	for e.Run != extra.Run {
		e = await(t, p.events)
	}
	if p.ack(e); !e.Decline {
		t.Errorf("got %+v", e.Event)
	}
	s.stop()
	p.conclude(run.Cancelled, "")
	if err := await(t, s.ended); err != nil {
		t.Error(err)
	}
}

func answering(status int, version string) *http.HandlerFunc {
	return new(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set(protocol.VersionHeader, version)
		w.WriteHeader(status)
	}))
}

func TestARefusalEndsTheRobot(t *testing.T) {
	for want, option := range map[string]func(*stage){
		`speaks protocol "0"`: func(s *stage) { s.refuse.Store(answering(http.StatusUpgradeRequired, "0")) },
		"not as a Testhand":   func(s *stage) { s.refuse.Store(answering(http.StatusNotFound, "")) },
		"for another pool":    func(s *stage) { s.welcome.Refusal = "This token is for another pool." },
		"server's authority":  func(s *stage) { s.server.StartTLS() },
		"without TLS":         func(s *stage) { s.server.Start(); s.server.URL = "https" + s.server.URL[len("http"):] },
	} {
		if err := await(t, newStage(t, option).ended); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestARobotOutlastsAnOutageButNotItsToken(t *testing.T) {
	s := newStage(t, func(s *stage) {
		s.server.StartTLS()
		s.config.TLS = &tls.Config{RootCAs: x509.NewCertPool()}
		s.config.TLS.RootCAs.AddCert(s.server.Certificate())
	})
	p := s.accept()
	s.refuse.Store(new(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		s.refuse.Store(nil)
		w.WriteHeader(http.StatusNotFound)
	})))
	p.conn.Close()
	p = s.accept()
	p.stall()
	s.refuse.Store(answering(http.StatusUnauthorized, protocol.Version))
	p.conn.Close()
	if err := await(t, s.ended); err == nil || !strings.Contains(err.Error(), "revoked") || s.visits.has("/after") {
		t.Errorf("got %v", err)
	}
}

func TestThePoolsKeyIsPrivateAndKept(t *testing.T) {
	first := newStage(t)
	key := first.accept().hello.PublicKey
	second := newStage(t, func(s *stage) { s.config.Data, s.welcome.PoolKey = first.config.Data, "another" })
	p := second.accept()
	p.offer(second.job(simple))
	info, err := os.Stat(filepath.Join(first.config.Data, "pool-default.key"))
	if err != nil || info.Mode().Perm() != 0o600 || p.hello.PublicKey != key {
		t.Errorf("got %v, %v, and the keys %s and %s", info, err, key, p.hello.PublicKey)
	}
	if warning := "not its pool's"; !second.log.has(warning) || first.log.has(warning) {
		t.Error("the warning about the pool's key is missing, or given without cause")
	}
	second.stop()
	p.conclude(run.Cancelled, "")
}

func TestBadConfigurationsAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*agent.Config){
		"address": func(c *agent.Config) { c.Server = "localhost:8080" },
		"token":   func(c *agent.Config) { c.Token = "" },
		"pool":    func(c *agent.Config) { c.Pool = "../x" },
		"slots":   func(c *agent.Config) { c.Slots = 65 },
		"Copy the file": func(c *agent.Config) {
			_ = os.WriteFile(filepath.Join(c.Data, "pool-default.key"), []byte("half"), 0o600)
		},
	} {
		config := agent.Config{Server: "http://127.0.0.1:1", Token: "token", Data: t.TempDir()}
		spoil(&config)
		if _, err := agent.New(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
