//go:build linux

package mutants

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"testhand/shared/casefile"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// app is something to measure on. The -apps file is a list of them.
type app struct {
	Name  string
	Cases string
	// Up serves the app on fresh data. It is given a port of 127.0.0.1 and an empty folder, and has started once Ready answers.
	Up, Ready string
	Params    map[string]string
	// Env holds the variables of its credentials.
	Env map[string]string
	// handler stands in for Up, in an app whose runs share no data.
	handler http.Handler
}

func (a app) read(t *testing.T) []testcase.Case {
	file, err := casefile.Read(a.Cases, casefile.Options{})
	must(t, err)
	return file.Cases
}

func (a app) passwords() (passwords []string) {
	for name, value := range a.Env {
		if strings.HasSuffix(name, "_PASSWORD") {
			passwords = append(passwords, value)
		}
	}
	return passwords
}

// start serves the app on fresh data.
func (a app) start(t *testing.T) (url string, stop func()) {
	if a.handler != nil {
		server := httptest.NewServer(a.handler)
		return server.URL, server.Close
	}
	// Another socket may take the port before the app does.
	var err error
	for range 3 {
		if url, stop, err = a.launch(t); err == nil {
			break
		}
	}
	must(t, err)
	return url, stop
}

func (a app) launch(t *testing.T) (url string, stop func(), err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	must(t, listener.Close())
	var output bytes.Buffer
	up := exec.Command(a.Up, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), t.TempDir())
	up.Stderr, up.SysProcAttr, up.WaitDelay = &output, &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}, time.Second
	must(t, up.Start())
	running, ended := context.WithTimeout(t.Context(), 2*time.Minute)
	var waiter sync.WaitGroup
	waiter.Go(func() {
		defer ended()
		_ = up.Wait()
	})
	url, stop = "http://"+listener.Addr().String(), func() {
		_ = syscall.Kill(-up.Process.Pid, syscall.SIGKILL)
		waiter.Wait()
	}
	client := http.Client{Timeout: time.Minute, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	for ; running.Err() == nil; time.Sleep(100 * time.Millisecond) {
		if answer, err := client.Get(url + a.Ready); err == nil && answer.Body.Close() == nil && answer.StatusCode < http.StatusBadRequest {
			return url, stop, nil
		}
	}
	stop()
	return "", func() {}, fmt.Errorf("%s did not start: %s", a.Up, &output)
}

// run has Testhand run the cases on the app at an address.
func (a app) run(t *testing.T, url string, cases []testcase.Case, flags ...string) []run.Run {
	dir, err := os.MkdirTemp("", "mutants")
	must(t, err)
	defer os.RemoveAll(dir)
	var file bytes.Buffer
	must(t, casefile.Write(&file, "cases.json", cases))
	must(t, os.WriteFile(filepath.Join(dir, "cases.json"), file.Bytes(), 0o600))
	self, err := os.Executable()
	must(t, err)
	command := exec.CommandContext(t.Context(), cmp.Or(*binary, self), "run", "cases.json", "--out", ".", "--param", "baseUrl="+url)
	command.Dir, command.Args, command.Env = dir, append(command.Args, flags...), append(os.Environ(), asTesthand+"=1")
	for name, value := range a.Params {
		command.Args = append(command.Args, "--param", name+"="+value)
	}
	for name, value := range a.Env {
		command.Env = append(command.Env, name+"="+value)
	}
	output, failure := command.CombinedOutput()
	results, _ := os.ReadFile(filepath.Join(dir, "results.json"))
	var execution run.Execution
	if json.Unmarshal(results, &execution) != nil || len(execution.Runs) != len(cases) {
		t.Fatalf("testhand did not run the %d cases: %v\n%s", len(cases), failure, output)
	}
	return execution.Runs
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
