package server_test

import (
	"database/sql"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"testhand/server"
	"testhand/server/servertest"
	"testhand/shared/run"
)

func TestAFullDiskIsNamedAndCorruptsNothing(t *testing.T) {
	dir := t.TempDir()
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=8m"); err != nil {
		t.Skip("a small disk cannot be mounted:", err)
	}
	t.Cleanup(func() { must(t, syscall.Unmount(dir, syscall.MNT_DETACH)) })
	s := servertest.Start(t, servertest.With(func(c *server.Config) { c.Dir = dir }))
	e, robot := execute(s, 2), s.Robot(1)
	pass(robot)
	job := robot.Start()

	filler := filepath.Join(dir, "filler")
	if os.WriteFile(filler, make([]byte, 8<<20), 0o600) == nil {
		t.Fatal("the disk is not full")
	}
	for path, request := range map[string]struct {
		method string
		body   any
	}{
		"/attachments": {http.MethodPut, make([]byte, 100_000)},
		"/guidance":    {http.MethodPost, map[string]string{"name": "Long", "text": strings.Repeat("x", 20_000)}},
	} {
		if reply := s.Admin.Refused(http.StatusInsufficientStorage, "", request.method, project+path, request.body); !strings.Contains(string(reply.Body), "disk is full") {
			t.Errorf("%s: %s", path, reply.Body)
		}
	}
	if verdict := s.Admin.Runs(e)[0].Verdict; verdict != run.Passed {
		t.Errorf("meanwhile the first run reads as %q", verdict)
	}

	must(t, os.Remove(filler))
	robot.Finish(job, run.Passed)
	if e = s.Admin.Await(e); e.Passed != 2 || len(servertest.Call[[]any](s.Admin, http.MethodGet, project+"/guidance", nil)) != 0 {
		t.Errorf("afterwards: %+v", e)
	}
	s.Stop()
	db, err := sql.Open("sqlite", filepath.Join(dir, "testhand.db"))
	must(t, err)
	defer db.Close()
	var integrity string
	if must(t, db.QueryRowContext(t.Context(), "PRAGMA integrity_check").Scan(&integrity)); integrity != "ok" {
		t.Error(integrity)
	}
}
