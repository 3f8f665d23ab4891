package server_test

import (
	"archive/zip"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"testhand/server"
	"testhand/server/runs"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/recipe"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

var keepFormat = flag.Bool("keep-format", false, "add a data folder of the present format to testdata")

const formatToken, formatPIN = "a-token-for-stored-formats", "4471"

func withFormatToken(_ testing.TB, c *server.Config) { c.AdminToken = formatToken }

func presentFormat(t *testing.T) string {
	migrations, err := os.ReadDir("store/migrations")
	must(t, err)
	return fmt.Sprintf("testdata/format-%d.zip", len(migrations))
}

func keepPresentFormat(t *testing.T) {
	s := servertest.Start(t, withFormatToken)
	digest := servertest.Call[struct{ Digest string }](s.Admin, http.MethodPut, project+"/attachments", []byte("hello")).Digest
	id := s.Case(store.CaseContent{Attachments: map[string]string{"note.txt": digest}, Case: testcase.Case{ID: "KEPT-1", Title: "Bücher", Attachments: []string{"note.txt"}}})
	s.Admin.Must(http.MethodPost, project+"/environments", map[string]any{"name": "Staging", "settings": run.Settings{Parameters: map[string]string{"pin": formatPIN}}})
	s.Admin.Must(http.MethodPost, project+"/sets", map[string]any{"name": "All", "environment": "Staging", "selection": store.Selection{Cases: []string{id}}})
	s.Admin.Must(http.MethodPost, project+"/schedules", map[string]any{"name": "Nightly", "set": "All", "cron": "0 2 * * *", "time_zone": "UTC", "paused": true})
	step := recipe.Step{Action: "Open the app"}
	must(t, s.Store.LearnRecipes(t.Context(), s.Project, "KEPT-1", []recipe.Step{step}, []recipe.Recipe{{Step: step, Clause: "kept"}}))
	s.Admin.Execute(runs.Order{Set: "All"})
	pass(s.Robot(1))
	s.Admin.Execute(runs.Order{Set: "All", Pending: true})
	s.Stop()
	file, err := os.Create(presentFormat(t))
	must(t, err)
	archive := zip.NewWriter(file)
	must(t, archive.AddFS(os.DirFS(s.Config.Dir)))
	must(t, archive.Close())
	must(t, file.Close())
}

// The folders in testdata are never made again: a later migration has to open each as it is.
func TestADataFolderOfEachFormatOpensWhole(t *testing.T) {
	if _, err := os.Stat(presentFormat(t)); err != nil && *keepFormat {
		keepPresentFormat(t)
	} else if err != nil {
		t.Error("there is a new migration: run this test once with -keep-format")
	}
	folders, err := filepath.Glob("testdata/format-*.zip")
	must(t, err)
	for _, name := range folders {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := zip.OpenReader(name)
			must(t, err)
			defer archive.Close()
			s := servertest.Start(t, withFormatToken, func(_ testing.TB, c *server.Config) { must(t, os.CopyFS(c.Dir, archive)) })
			executions := servertest.Call[store.Page[store.Execution]](s.Admin, http.MethodGet, project+"/executions", nil).Items
			trace := s.Admin.Trace(s.Admin.Runs(executions[1])[0].ID)
			picture := s.Admin.Must(http.MethodGet, project+"/runs/"+trace.Run.ID+"/files/a.jpg", nil).Body
			stored := servertest.Call[store.Case](s.Admin, http.MethodGet, project+"/cases/"+trace.Run.CaseID, nil)
			attachment := s.Admin.Must(http.MethodGet, project+"/attachments/"+stored.Attachments["note.txt"]+"?name=note.txt", nil).Body
			schedules := servertest.Call[[]store.Schedule](s.Admin, http.MethodGet, project+"/schedules", nil)
			s.Admin.Must(http.MethodPost, project+"/executions/"+executions[0].ID+"/start", nil)
			job := s.Robot(1).Job()
			got := fmt.Sprintln(trace.Result.Verdict, string(picture) == trace.Run.ID, stored.Case.Title, string(attachment), schedules[0].Cron, job.Settings.Parameters["pin"], job.Recipes[0].Clause)
			if want := "passed true Bücher hello 0 2 * * * " + formatPIN + " kept\n"; got != want {
				t.Errorf("got %swant %s", got, want)
			}
		})
	}
}
