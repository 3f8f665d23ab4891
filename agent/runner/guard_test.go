package runner_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"testhand/agent/browser"
	"testhand/agent/runner"
	"testhand/shared/origin"
	"testhand/shared/run"
)

// Each sender tries to reach /write/<its name>.
const guardedPage = `<!doctype html><link rel="icon" href="data:,"><script>
const send = (name) => fetch("/write/" + name, {method: "POST", body: "a=1"}).catch(() => {});
async function go() {
	send("fetch");
	fetch("/write/keepalive", {method: "POST", keepalive: true}).catch(() => {});
	fetch("/hop").catch(() => {});
	navigator.sendBeacon("/write/beacon", "x");
	new Image().src = "/write/image";
	new EventSource("/write/events");
	new WebSocket("ws://" + location.host + "/write/socket");
	new Worker("/worker.js?worker");
	new SharedWorker("/worker.js?shared");
	navigator.serviceWorker.register("/worker.js?service");
	document.body.insertAdjacentHTML("beforeend", '<iframe src="/inner?frame"></iframe><iframe src="http://localhost:' + location.port + '/inner?far"></iframe>' +
		'<iframe name="sink"></iframe><form method="post" action="/write/form" target="sink"></form><a id="a" href="#x" ping="/write/ping">a</a>');
	document.forms[0].submit();
	a.click();
	open("/inner?popup");
}</script><button onclick="go()">Go</button>`

const guardedScript = `{const name = location.search.slice(1);
fetch("/write/" + name, {method: "POST"}).catch(() => {});
new WebSocket("ws://" + location.host + "/write/" + name + "-socket");
if (name === "worker") new Worker("/worker.js?nested");
if (name === "frame") { addEventListener("pagehide", () => navigator.sendBeacon("/write/leaving")); location.replace("/blank"); }}`

func TestAGuardStopsRequestsFromEverywhere(t *testing.T) {
	var mu sync.Mutex
	var arrived, stopped []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		switch r.URL.Path {
		case "/":
			fmt.Fprint(w, guardedPage)
		case "/inner":
			fmt.Fprint(w, "<script>", guardedScript, "</script>")
		case "/worker.js":
			w.Header().Set("Content-Type", "text/javascript")
			fmt.Fprint(w, guardedScript)
		case "/hop":
			http.Redirect(w, r, "/write/redirect", http.StatusFound)
		case "/blank", "/favicon.ico":
		default:
			mu.Lock()
			defer mu.Unlock()
			arrived = append(arrived, r.URL.Path)
		}
	}))
	defer server.Close()
	senders := strings.Fields(`fetch keepalive redirect beacon image events socket form ping leaving frame far far-socket popup popup-socket
		worker worker-socket nested nested-socket shared shared-socket service service-socket`)
	missing := func() []string {
		return slices.DeleteFunc(slices.Clone(senders), func(name string) bool { return slices.Contains(stopped, name) })
	}
	all, body := make(chan struct{}), ""
	done := sync.OnceFunc(func() { close(all) })
	b := newBench(t, func(c *runner.Config) {
		c.StepTimeout = runner.DefaultStepTimeout
		c.Browser.AllowedHosts, _ = origin.ParseHosts([]string{"127.0.0.1", "localhost"})
		c.Browser.Guard = &browser.Guard{Allow: func(r browser.Request) (time.Duration, bool) {
			mu.Lock()
			defer mu.Unlock()
			_, name, writes := strings.Cut(r.URL, "/write/")
			if stopped = append(stopped, name); len(missing()) == 0 {
				done()
			}
			if name == "fetch" {
				body = r.Body
			}
			return 0, !writes
		}}
	})
	c := caseOf(server.URL, `Click "Go"`)
	s, err := b.Open(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	if step := s.Do(t.Context(), c.Steps[0]); step.Verdict != run.Passed {
		t.Error(step.Reason)
	}
	select {
	case <-all:
	case <-time.After(30 * time.Second):
	}
	s.Close()
	b.Close()
	mu.Lock()
	defer mu.Unlock()
	if len(arrived) > 0 || len(missing()) > 0 || body != "a=1" {
		t.Errorf("these arrived: %v; the guard never heard of: %v; the body was %q", arrived, missing(), body)
	}
}
