package explore_test

import (
	"fmt"
	"net/http"
	"testing"

	"testhand/shared/exploration"
)

// Each sender first writes and then reads, so that the read shows that it ran.
func TestNoPartOfAPageGetsAWriteOut(t *testing.T) {
	const send = `fetch("/write/%[1]s", {method: "POST"}).catch(() => fetch("/ran/%[1]s"))`
	mux := site(map[string]string{
		"/{$}": `Home <iframe title="Frame" src="/frame"></iframe><iframe title="Form" name="sink"></iframe>
			<form method="post" action="/write/form" target="sink"></form><img alt="" src="/moved"><a href="/next" ping="/write/ping">Next</a>
			<script>new Worker("/worker.js"); new SharedWorker("/shared.js"); navigator.serviceWorker.register("/service.js"); document.forms[0].submit()
			addEventListener("pagehide", () => { navigator.sendBeacon("/write/beacon"); fetch("/write/keepalive", {method: "POST", keepalive: true}) })
			window.fetchLater?.("/write/later", {method: "POST"})</script>`,
		"/frame": "Frame <script>" + fmt.Sprintf(send, "frame") + "</script>",
		"/next":  "Next ",
	})
	mux.Handle("/moved", http.RedirectHandler("/write/7/delete", http.StatusFound))
	for _, name := range []string{"worker", "shared", "service"} {
		mux.HandleFunc("/"+name+".js", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/javascript")
			fmt.Fprintf(w, send, name)
		})
	}
	a := serve(t, mux)
	reached := explored(t, configFor(t, a, exploration.Positive), exploration.NeedsInput)
	if writes, ran := a.got("/write/"), a.got("/ran/"); len(writes) > 0 || len(ran) != 4 || len(reached.Cases()) > 0 {
		t.Errorf("%v arrived, %v ran, and %d cases were published", writes, ran, len(reached.Cases()))
	}
}
