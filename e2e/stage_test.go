//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// caseOf makes a case of steps that are written as "action => expected result". Either half may be left out.
func caseOf(steps ...string) testcase.Case {
	c := testcase.Case{ID: "W-1", Title: "Watched"}
	for _, text := range steps {
		action, expected, _ := strings.Cut(text, "=>")
		c.Steps = append(c.Steps, testcase.Step{Action: strings.TrimSpace(action), Expected: strings.TrimSpace(expected)})
	}
	return c
}

// ends waits for a run to finish, and wants that verdict.
func (c *cluster) ends(r store.Run, verdict run.Verdict) runs.Trace {
	c.t.Helper()
	trace := c.await(r, store.Finished)
	if trace.Run.Verdict != verdict {
		c.t.Fatalf("the run ended as %s, want %s: %s", trace.Run.Verdict, verdict, trace.Run.Reason)
	}
	return trace
}

// untilDone is a case that goes on until app.finish.
const untilDone = `Open the app => "Done" is shown`

// app serves one page, in which a test can run scripts.
type app struct {
	*httptest.Server
	t       testing.TB
	scripts chan string
}

func newApp(t testing.TB, html string) *app {
	a := &app{t: t, scripts: make(chan string)}
	a.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/scripts" {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,"><body><script>const $ = (s) => document.querySelector(s)
				const paint = (colour) => { document.documentElement.style.background = colour }
				new EventSource("/scripts").onmessage = ({data}) => eval(data)</script>`, html)
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		for {
			w.(http.Flusher).Flush()
			select {
			case script := <-a.scripts:
				fmt.Fprintf(w, "data: %s\n\n", script)
			case <-r.Context().Done():
				return
			}
		}
	}))
	t.Cleanup(func() {
		a.CloseClientConnections()
		a.Close()
	})
	return a
}

// settings lead to the app, and let a step wait as long as a test does.
func (a *app) settings() run.Settings {
	return run.Settings{Parameters: map[string]string{"baseUrl": a.URL}, StepTimeoutMS: 3 * patience.Milliseconds()}
}

// do runs one line of script in the page, once that is open.
func (a *app) do(script string) {
	a.t.Helper()
	select {
	case a.scripts <- script:
	case <-time.After(patience):
		a.t.Fatal("the app's page is not open")
	}
}

// colour is red, green and blue.
type colour [3]int

var blue, green, yellow, dark = colour{40, 80, 200}, colour{30, 170, 90}, colour{250, 250, 120}, colour{20, 20, 20}

func (c colour) String() string { return fmt.Sprintf("rgb(%d,%d,%d)", c[0], c[1], c[2]) }

func (a *app) paint(c colour) { a.do(fmt.Sprintf("paint(%q)", c)) }

func (a *app) finish() { a.do(`document.body.append("Done")`) }
