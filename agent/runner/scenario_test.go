package runner_test

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"testhand/agent/runner"
	"testhand/shared/run"
)

// scenario is a case on a small site. With no verdict it must pass. Otherwise its last step must be the one that does not.
type scenario struct {
	name string
	// html is the page at "/", and site has any others.
	html    string
	site    site
	steps   []string
	verdict run.Verdict
	// says is a text that the trace must hold.
	says string
}

type steps = []string

// patient is for cases that never wait for a deadline, so that a busy machine cannot fail them.
func patient(c *runner.Config) { c.StepTimeout = 20 * time.Second }

// play runs scenarios side by side. Only those that must not pass get the short step timeout.
func play(t *testing.T, scenarios []scenario, options ...func(*runner.Config)) {
	hasty, calm := newBench(t, options...), newBench(t, append(options, patient)...)
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			pages := site{"/": s.html}
			for path, page := range s.site {
				pages[path] = page
			}
			b, stop := calm, 0
			if s.verdict != "" {
				b, stop = hasty, len(s.steps)
			}
			r := b.run(t, pages, s.steps...)
			want(t, r, cmp.Or(s.verdict, run.Passed), stop)
			wantInTrace(t, r, s.says)
		})
	}
}

func traceOf(t testing.TB, r run.Run) string {
	t.Helper()
	data, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	return strings.NewReplacer(`\"`, `"`, `\u003c`, "<", `\u003e`, ">", `\u0026`, "&").Replace(string(data))
}

func wantInTrace(t testing.TB, r run.Run, text string) {
	t.Helper()
	if trace := traceOf(t, r); !strings.Contains(trace, text) {
		t.Errorf("the trace does not say %q: %s", text, trace)
	}
}

// answer serves a body with headers, given as names and values.
func answer(body string, headers ...string) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		_, _ = w.Write([]byte(body))
	}
}

func counted(count *atomic.Int32, handle func(http.ResponseWriter, *http.Request)) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, r *http.Request) {
		count.Add(1)
		handle(w, r)
	}
}

func never(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

// otherSite gives a server's address a host of another site, which is still this machine.
func otherSite(address string) string { return strings.Replace(address, "127.0.0.1", "localhost", 1) }
