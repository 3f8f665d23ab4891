//go:build unix

package runner_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"testhand/agent/runner"
	"testhand/shared/run"
)

// wantFault checks a run's cause, and that the next case is none the worse.
func wantFault(t *testing.T, b *bench, r run.Run, verdict run.Verdict, code run.Code) {
	t.Helper()
	if r.Verdict != verdict || r.Code != code {
		t.Errorf("got %+v, want %s for %s", r.Outcome, verdict, code)
	}
	want(t, b.run(t, site{"/": `Fine`}, `=> "Fine" is shown`), run.Passed, 0)
}

const goAndLook = `Click "Go" => "Error" is not shown`

func TestAnAppThatIsDown(t *testing.T) {
	app := httptest.NewServer(nil)
	app.Close()
	b := newBench(t, patient)
	wantFault(t, b, b.Run(t.Context(), caseOf(app.URL, `=> "Error" is not shown`)), run.Blocked, run.AppUnreachable)
}

func TestAPageThatHangs(t *testing.T) {
	endless := func(w http.ResponseWriter, r *http.Request) {
		answer(`<h1>Start</h1>`+strings.Repeat(" ", 2000), "Content-Type", "text/html")(w, r)
		w.(http.Flusher).Flush()
		never(w, r)
	}
	for name, app := range map[string]site{
		"a loop in a handler":       {"/": `<button onclick="for (;;);">Go</button>`},
		"a loop while loading":      {"/": `<script>for (;;);</script>`},
		"no answer":                 {"/": `<a href="/next">Go</a>`, "/next": never},
		"an answer that never ends": {"/": `<a href="/next">Go</a>`, "/next": endless},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := newBench(t)
			wantFault(t, b, b.run(t, app, goAndLook), run.Blocked, run.PageHung)
		})
	}
}

func TestATabThatCrashes(t *testing.T) {
	b := newBench(t, patient, func(c *runner.Config) { c.Browser.Args = []string{"--js-flags=--max-old-space-size=32"} })
	r := b.run(t, site{"/": `<button onclick="for (const all = []; ;) all.push(Array(9999).fill(0.5))">Go</button>`}, goAndLook)
	wantFault(t, b, r, run.Error, run.BrowserBroke)
}

func TestABrowserThatDies(t *testing.T) {
	wrapper := filepath.Join(t.TempDir(), "browser")
	b := newBench(t, patient, func(c *runner.Config) {
		script := fmt.Sprintf("#!/bin/sh\necho $$ > \"$0.pid\"\nexec %q \"$@\"\n", c.Browser.Path)
		if err := os.WriteFile(wrapper, []byte(script), 0o700); err != nil {
			t.Fatal(err)
		}
		c.Browser.Path = wrapper
	})
	kill := func(http.ResponseWriter, *http.Request) {
		text, _ := os.ReadFile(wrapper + ".pid")
		if group, err := strconv.Atoi(strings.TrimSpace(string(text))); err != nil || syscall.Kill(-group, syscall.SIGKILL) != nil {
			t.Errorf("could not end the browser %q", text)
		}
	}
	wantFault(t, b, b.run(t, site{"/": `<a href="/kill">Go</a>`, "/kill": kill}, goAndLook), run.Error, run.BrowserBroke)
}

func TestACancelledCase(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	app := site{"/": `<a href="/next">Go</a>`, "/next": func(w http.ResponseWriter, r *http.Request) {
		cancel()
		never(w, r)
	}}
	b := newBench(t, patient)
	wantFault(t, b, b.Run(ctx, caseOf(app.serve(t), goAndLook)), run.Cancelled, run.Interrupted)
}
