package server_test

import (
	"archive/zip"
	"bytes"
	"database/sql"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"testhand/server"
	"testhand/server/blob"
	"testhand/server/runs"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/services"
	"testhand/shared/testcase"
)

const project = "/api/projects/{project}"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func onPostgresAndS3(t testing.TB, c *server.Config) {
	s3 := services.S3(t)
	c.Database, c.S3 = services.Postgres(t), blob.S3Config{URL: s3.URL, AccessKey: s3.AccessKey, SecretKey: s3.SecretKey}
}

func onDisk(testing.TB, *server.Config) {}

func execute(s *servertest.Server, rows int) store.Execution {
	table := testcase.DataTable{Columns: []string{"n"}}
	for i := range rows {
		table.Rows = append(table.Rows, []string{fmt.Sprint(i)})
	}
	id := s.Case(store.CaseContent{Lock: "one", Case: testcase.Case{Title: "Bücher \"kaufen\"", DataTable: table}})
	return s.Admin.Execute(runs.Order{Selection: &store.Selection{Cases: []string{id}}})
}

// pass finishes the next job with a screenshot that holds its run's ID.
func pass(robot *servertest.Robot) {
	job := robot.Start()
	robot.Report(job.Lease, protocol.Event{Artifact: "screenshots/a.jpg"}, []byte(job.Run)...)
	result := servertest.Result(job, run.Passed)
	result.Steps[0].Screenshot = "screenshots/a.jpg"
	robot.Report(job.Lease, protocol.Event{Finish: &protocol.Finish{Result: result}})
}

func restore(t *testing.T, config server.Config, backup []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(backup), int64(len(backup)))
	must(t, err)
	return server.Restore(t.Context(), config, archive)
}

func TestABackupUnderLoadRestoresWholeOnTheOtherKindOfStorage(t *testing.T) {
	for name, kinds := range map[string][2]servertest.Option{"from disk": {onDisk, onPostgresAndS3}, "to disk": {onPostgresAndS3, onDisk}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := servertest.Start(t, kinds[0])
			e, robot := execute(s, 400), s.Robot(1)
			for range 5 {
				pass(robot)
			}
			// Its row has a NULL.
			administrators := []store.GroupRole{{Group: "it", Role: store.AdministratorRole}}
			must(t, s.Store.SetGroupRoles(t.Context(), administrators))
			var backup bytes.Buffer
			taken := make(chan error, 1)
			go func() { taken <- server.Backup(t.Context(), s.Config, &backup) }()
			for left := 300; len(taken) == 0 && left > 0; left-- {
				pass(robot)
			}
			must(t, <-taken)
			if err := restore(t, s.Config, backup.Bytes()); err == nil || !strings.Contains(err.Error(), "in use") {
				t.Errorf("restoring over a database gives %v", err)
			}

			restored := servertest.Start(t, kinds[1], func(_ testing.TB, c *server.Config) {
				c.AdminToken, c.Lease = s.Config.AdminToken, 2*time.Second
				damaged := bytes.Clone(backup.Bytes())
				damaged[200]++
				if restore(t, *c, damaged) == nil {
					t.Error("restored a damaged backup")
				}
				must(t, restore(t, *c, backup.Bytes()))
			})
			if groups, err := restored.Store.GroupRoles(t.Context()); err != nil || len(groups) != 1 || groups[0] != administrators[0] {
				t.Errorf("the groups are %v, %v", groups, err)
			}
			passed := 0
			for _, r := range restored.Admin.Runs(e) {
				if r.Verdict == run.Passed {
					passed++
					picture := restored.Admin.Must(http.MethodGet, project+"/runs/"+r.ID+"/files/a.jpg", nil).Body
					if trace := restored.Admin.Trace(r.ID); string(picture) != r.ID || trace.Result.Title != "Bücher \"kaufen\"" {
						t.Errorf("run %d has the picture %q and the title %q", r.Position, picture, trace.Result.Title)
					}
				}
			}
			now := servertest.Call[store.Execution](restored.Admin, http.MethodGet, project+"/executions/"+e.ID, nil)
			if passed < 5 || now.Passed != passed || now.State != store.Pending {
				t.Errorf("%d runs passed, in %+v", passed, now)
			}
			restored.Admin.Must(http.MethodPost, project+"/executions/"+e.ID+"/start", nil)
			patient := restored.Robot(1)
			for beats := time.Tick(300 * time.Millisecond); restored.Admin.Runs(e)[passed].State == store.Running; <-beats {
				patient.Beat()
			}
			pass(patient)
		})
	}
}

func TestOldScreenshotsGoAndVerdictsStay(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	e := execute(s, 1)
	pass(s.Robot(1))
	id := s.Admin.Runs(e)[0].ID
	s.Config.KeepFiles = time.Hour
	s = s.Restart()
	s.Admin.Must(http.MethodGet, project+"/runs/"+id+"/files/a.jpg", nil)
	s.Config.KeepFiles = 10 * time.Millisecond
	s = s.Restart()
	for began := time.Now(); s.Admin.Trace(id).Result.Steps[0].Screenshot != ""; time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			t.Fatal("the screenshot stays")
		}
	}
	s.Admin.Refused(http.StatusNotFound, "", http.MethodGet, project+"/runs/"+id+"/files/a.jpg", nil)
	if trace := s.Admin.Trace(id); trace.Run.Verdict != run.Passed || len(trace.Result.Steps[1].Evidence) != 1 {
		t.Errorf("the trace is now %+v", trace)
	}
}

func TestMetricsGiveEachPoolsQueue(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		robot := s.Robot(1)
		one := &store.Selection{Cases: []string{s.Case(store.CaseContent{Case: testcase.Case{Title: "A"}})}}
		for _, pool := range []string{"", "", "", "windows"} {
			s.Admin.Execute(runs.Order{Selection: one, Settings: run.Settings{Pool: pool}})
		}
		pass(robot)
		robot.Start()
		metrics := string(s.Admin.Must(http.MethodGet, "/metrics", nil).Body)
		for _, want := range []string{`queued_runs{pool="default"} 1`, `queued_runs{pool="windows"} 1`, `active_runs{pool="default"} 1`,
			`slots{pool="default"} 1`, `robots{pool="windows"} 0`, `runs_total{verdict="passed"} 1`} {
			if !strings.Contains(metrics, "testhand_"+want+"\n") {
				t.Errorf("no %s in:\n%s", want, metrics)
			}
		}
		s.Client("").Must(http.MethodGet, "/readyz", nil)
	})
}

func TestANewerDatabaseIsRefusedAndLeftAlone(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	s.Stop()
	path := filepath.Join(s.Config.Dir, "testhand.db")
	db, err := sql.Open("sqlite", path)
	must(t, err)
	_, err = db.ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`)
	must(t, err)
	must(t, db.Close())
	before, _ := os.ReadFile(path)
	if _, err := server.Open(t.Context(), s.Config); err == nil || !strings.Contains(err.Error(), "newer Testhand") {
		t.Errorf("opening it gives %v", err)
	}
	if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
		t.Error("the database was changed")
	}
}
