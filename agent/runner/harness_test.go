package runner_test

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"testhand/agent/browser"
	"testhand/agent/runner"
	"testhand/agent/secret"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// stepTimeout is what a check that must fail costs, so it is short. No test depends on its length.
const stepTimeout = 2 * time.Second

// site serves pages by path. A value is HTML, or a handler.
type site map[string]any

func (s site) serve(t testing.TB) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch page := s[r.URL.Path].(type) {
		case string:
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,"><script>const $ = (s) => document.querySelector(s)</script>`, page)
		case func(http.ResponseWriter, *http.Request):
			page(w, r)
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

// after answers late, as a slow app does.
func after(delay time.Duration, status int, body string) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-time.After(delay):
			w.WriteHeader(status)
			fmt.Fprint(w, body)
		case <-r.Context().Done():
		}
	}
}

// bench is a Runner with a real browser, and the screenshots that it saved.
type bench struct {
	*runner.Runner
	mu       sync.Mutex
	pictures map[string][]byte
}

func newBench(t testing.TB, options ...func(*runner.Config)) *bench {
	t.Helper()
	path, err := browser.Find(os.Getenv("TESTHAND_BROWSER"))
	if err != nil {
		t.Fatal(err)
	}
	b := &bench{pictures: map[string][]byte{}}
	config := runner.Config{Browser: browser.Config{Path: path}, StepTimeout: stepTimeout, Runs: 1 << 30}
	config.SavePicture = func(name string, data []byte) error {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.pictures[name] = data
		return nil
	}
	for _, option := range options {
		option(&config)
	}
	b.Runner = runner.New(config)
	t.Cleanup(b.Close)
	return b
}

// withCredentials takes NAME_FIELD=value entries.
func withCredentials(entries ...string) func(*runner.Config) {
	return func(c *runner.Config) {
		var environ []string
		for _, entry := range entries {
			environ = append(environ, "TESTHAND_CREDENTIAL_"+entry)
		}
		source := secret.Environment(environ)
		c.Credentials, c.Secrets = source, source.Secrets()
	}
}

// caseOf makes a case of steps written as "action => expected result". Either half may be left out.
func caseOf(baseURL string, steps ...string) testcase.Case {
	c := testcase.Case{ID: "T-1", Parameters: map[string]string{"baseUrl": baseURL}, Source: testcase.Source{File: "cases.csv", Row: 2}}
	for i, text := range steps {
		action, expected, _ := strings.Cut(text, "=>")
		c.Steps = append(c.Steps, testcase.Step{Action: strings.TrimSpace(action), Expected: strings.TrimSpace(expected), Row: 2 + i})
	}
	return c
}

// run serves a site and runs steps on it. The first step finds the site's "/" open.
func (b *bench) run(t testing.TB, s site, steps ...string) run.Run {
	return b.Run(t.Context(), caseOf(s.serve(t), steps...))
}

func (b *bench) picture(t testing.TB, step run.Step) image.Image {
	t.Helper()
	b.mu.Lock()
	defer b.mu.Unlock()
	picture, err := jpeg.Decode(bytes.NewReader(b.pictures[step.Screenshot]))
	if err != nil {
		t.Fatalf("step %d has no screenshot: %v", step.Number, err)
	}
	return picture
}

// want checks a run's verdict, and for any but a pass the first step that did not pass.
func want(t testing.TB, r run.Run, verdict run.Verdict, step int) {
	t.Helper()
	stopped := 0
	var account strings.Builder
	for _, s := range r.Steps {
		if s.Verdict != run.Passed && stopped == 0 {
			stopped = s.Number
		}
		fmt.Fprintf(&account, "\n  %d %s => %s: %s %s %q", s.Number, s.Action, s.Expected, s.Verdict, s.Reason, s.Done)
	}
	if r.Verdict != verdict || stopped != step {
		t.Errorf("got %s at step %d, want %s at step %d: %s%s", r.Verdict, stopped, verdict, step, r.Reason, &account)
	}
}
