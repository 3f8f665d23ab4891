package agent_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"testhand/agent/model"
	"testhand/agent/model/modeltest"
	"testhand/agent/planner"
	"testhand/shared/origin"
	"testhand/shared/protocol"
	"testhand/shared/run"
)

func TestEachJobHasItsOwnSettingsAndNothingOfTheLast(t *testing.T) {
	s := newStage(t)
	p := s.accept()
	// More sizes than the robot keeps browsers for.
	for _, width := range []int{1280, 1280, 800, 700, 600, 1280} {
		job := s.job(fmt.Sprintf(`Open / => "Width %d cookie []" is shown`, width))
		if width != 1280 {
			job.Settings.Browser.Viewport = fmt.Sprint(width, "x500")
		}
		p.run(job, run.Passed, "")
	}
	job := s.job(simple)
	job.Settings.Browser.Device = "Abacus"
	if r := p.run(job, run.Blocked, "no device").Result; r.ID != "T-1" || len(r.Steps) != 1 || r.Steps[0].Verdict != run.Skipped {
		t.Errorf("got %+v", r)
	}
}

func TestTheRobotsHostsCapThoseOfARun(t *testing.T) {
	other := newStage(t)
	s := newStage(t, func(s *stage) { s.config.AllowedHosts, _ = origin.ParseHosts([]string{s.app}) })
	p := s.accept()
	p.run(s.job(simple), run.Passed, "")
	p.run(s.job(`Open `+other.app+` => "Ready" is shown`), run.Blocked, "not among the allowed hosts")
	job := s.job(simple)
	job.Settings.Browser.AllowedHosts = []string{s.app, other.app}
	p.run(job, run.Blocked, other.app+", which the robot rob may not reach")
	p.run(other.job(simple), run.Blocked, "may not reach "+other.app)
	if other.visits.has("/") {
		t.Error("a host that is not allowed was reached")
	}
}

func TestAttachmentsComeOnlyFromTheServerAndAreVerified(t *testing.T) {
	s := newStage(t)
	p := s.accept()
	digest := func(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
	s.files.Store(digest("My life"), "My life")
	s.files.Store(digest("Another life"), "Tampered")
	upload := func(name string, digests map[string]string) protocol.Job {
		job := s.job(fmt.Sprintf(`Upload %q => "My life" is shown`, filepath.Base(name)))
		job.Case.Case.Attachments, job.Case.Attachments = []string{name}, digests
		job.Case.Source.File = filepath.Join(s.config.Data, "cases.csv")
		return job
	}
	p.run(upload("papers/cv.txt", map[string]string{"papers/cv.txt": digest("My life")}), run.Passed, "")
	p.run(upload("cv.txt", map[string]string{"cv.txt": digest("Another life")}), run.Error, "not the file")
	p.run(upload("cv.txt", map[string]string{"cv.txt": digest("Lost")}), run.Error, "404")
	p.run(upload("../cv.txt", map[string]string{"../cv.txt": digest("My life")}), run.Blocked, "out of its folder")
	p.run(upload("pool-default.key", nil), run.Blocked, "no such file")
	if left, err := os.ReadDir(filepath.Join(s.config.Data, "attachments")); len(left) > 0 || err != nil {
		t.Errorf("left behind: %v, %v", left, err)
	}
}

func TestTheModelIsTheJobsAndItsRecipesGoToTheServer(t *testing.T) {
	s := newStage(t, func(s *stage) {
		s.config.Models = func(_ context.Context, name string) (planner.Model, error) {
			switch name {
			case "keyless":
				return nil, errors.New("it has no key")
			case "faulty":
				panic("a fault near marker-7731")
			}
			return modeltest.New(func(model.Request) string {
				return `{"reasoning": "", "status": "done", "checks": [{"claim": 1, "that": "shows", "value": "Ready"}]}`
			}).Client(), nil
		}
	})
	p := s.accept()
	const vague = `Open / => One gathers that all is "Ready"`
	with := func(model string, steps ...string) protocol.Job {
		job := s.job(steps...)
		job.Settings.Model, job.Settings.Parameters["password"] = model, "marker-7731"
		return job
	}
	p.run(with("keyless", simple), run.Passed, "")
	p.run(with("keyless", vague), run.Error, "the robot rob cannot use: it has no key")
	p.run(with(run.NoModel, vague), run.Blocked, "choose a model")

	broken := p.run(with("faulty", simple, vague), run.Error, "Testhand broke").Result
	if broken.Code != run.RobotBroke || len(broken.Steps) != 0 || !s.heard.has("a fault near") || s.heard.has("marker-7731") || s.log.has("marker-7731") {
		t.Errorf("a panic gave %+v, or its log is missing or holds a secret", broken)
	}

	learned := p.run(with("scripted", vague), run.Passed, "")
	again := with(run.NoModel, vague)
	again.Recipes = learned.Learned
	if step := p.run(again, run.Passed, "").Result.Steps[0]; step.DecidedBy != run.ByRecipe || len(learned.Steps) != 1 {
		t.Errorf("the second run was decided by %s, after %+v", step.DecidedBy, learned.Steps)
	}
	forgetful := with(run.NoModel, vague)
	forgetful.Recipes, forgetful.Settings.NoRecipes = learned.Learned, new(true)
	p.run(forgetful, run.Blocked, "")
}

// BenchmarkJob reports what a robot adds to a run: from the job to its start, and all the time outside the run itself.
func BenchmarkJob(b *testing.B) {
	s := newStage(b)
	p := s.accept()
	var toStart, outside time.Duration
	for b.Loop() {
		began := time.Now()
		start := p.offer(s.job(simple, simple, simple))
		toStart += time.Since(began)
		p.ack(start)
		inside := time.Duration(p.conclude(run.Passed, "").Result.DurationMS) * time.Millisecond
		outside += time.Since(began) - inside
	}
	b.ReportMetric(toStart.Seconds()*1000/float64(b.N), "ms-to-start")
	b.ReportMetric(outside.Seconds()*1000/float64(b.N), "ms-outside-run")
}

// BenchmarkCancel reports how long it takes from a cancel until the run has ended.
func BenchmarkCancel(b *testing.B) {
	p := newStage(b).accept()
	var toEnd time.Duration
	for b.Loop() {
		job := p.stall()
		began := time.Now()
		p.send(protocol.ToRobot{Cancel: &job.Lease})
		p.conclude(run.Cancelled, "")
		toEnd += time.Since(began)
	}
	b.ReportMetric(toEnd.Seconds()*1000/float64(b.N), "ms-to-end")
}
