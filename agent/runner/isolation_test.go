package runner_test

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"testhand/agent/runner"
	"testhand/shared/origin"
	"testhand/shared/run"
)

func TestOnlyAllowedHostsAreReached(t *testing.T) {
	var connections atomic.Int32
	outside := httptest.NewUnstartedServer(http.NotFoundHandler())
	outside.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
	outside.Start()
	defer outside.Close()
	app := site{
		"/": out + strings.ReplaceAll(`<a href="THERE">Link</a> <a href="/away">Redirect</a> <button onclick="window.open('THERE')">Popup</button>
			<button onclick="new WebSocket('THERE'.replace('http', 'ws')).onerror = () => tell('refused')">Socket</button>
			<button onclick="fetch('THERE').catch(() => tell('refused'))">Fetch</button>
			<button onclick="new Worker('/worker.js').onmessage = () => tell('refused')">Worker</button>`, "THERE", outside.URL),
		"/away":      func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, outside.URL, http.StatusFound) },
		"/worker.js": answer(`fetch('`+outside.URL+`').catch(() => postMessage(0))`, "Content-Type", "text/javascript"),
	}.serve(t)
	hosts, err := origin.ParseHosts([]string{app})
	if err != nil {
		t.Fatal(err)
	}
	b := newBench(t, patient, func(c *runner.Config) { c.Browser.AllowedHosts = hosts })
	for _, step := range []string{`Click "Link"`, `Click "Redirect"`, `Click "Popup"`, `Open ` + outside.URL} {
		r := b.Run(t.Context(), caseOf(app, step+` => "Secret" is not shown`))
		want(t, r, run.Blocked, 1)
		wantInTrace(t, r, "not among the allowed hosts")
	}
	for _, button := range []string{"Socket", "Fetch", "Worker"} {
		r := b.Run(t.Context(), caseOf(app, `Click "`+button+`" => "refused;" is shown`))
		if want(t, r, run.Passed, 0); button != "Worker" {
			wantInTrace(t, r, "not among the allowed hosts")
		}
	}
	if connections.Load() > 0 {
		t.Error("the other server was reached")
	}
}

func TestOnlyWebAddressesOpen(t *testing.T) {
	b := newBench(t, patient)
	for _, address := range []string{"file://" + t.TempDir(), "javascript:document.write('Index')", "data:text/html,Index", "chrome://version", "about:blank"} {
		if r := b.Run(t.Context(), caseOf(address, `Open <<baseUrl>> => "Index" is shown`)); r.Verdict != run.Blocked || r.Code != run.NotAllowed {
			t.Errorf("%s: got %+v", address, r.Outcome)
		}
	}
}

// keeper is a page whose Keep button stores something, and whose Look button says whether it is there.
func keeper(keep, look string) string {
	return out + `<script src="/library.js"></script><button id="keep">Keep</button> <button id="look">Look</button><script>
		const text = async (path) => (await fetch(path)).text();
		const done = (request) => new Promise((resolve) => request.onsuccess = resolve);
		const inWorker = (path) => new Promise((resolve) => new Worker(URL.createObjectURL(new Blob([
			'fetch("' + origin + path + '").then(r => r.text()).then(postMessage)']))).onmessage = (e) => resolve(e.data));
		const inSharedWorker = (path) => new Promise((resolve) => new SharedWorker(URL.createObjectURL(new Blob([
			'onconnect = (e) => fetch("' + origin + path + '").then(r => r.text()).then(t => { e.ports[0].postMessage(t); close() })']))).port.onmessage = (e) => resolve(e.data));
		$('#keep').onclick = async () => { ` + keep + `; tell('kept') };
		$('#look').onclick = async () => tell((` + look + `) ? 'found' : 'clean');</script>`
}

func TestNothingCarriesOverToTheNextCase(t *testing.T) {
	cached := func(path string) [2]string {
		return [2]string{`await text('` + path + `?keep')`, `await text('` + path + `?keep') == 'case 1'`}
	}
	for name, test := range map[string]struct {
		scripts [2]string
		// recycled says that the next case must get the same browser context, cleared.
		recycled bool
	}{
		"a cookie":           {[2]string{`document.cookie = 'a=1; max-age=99'`, `document.cookie`}, true},
		"a server's cookie":  {[2]string{`await text('/cookie')`, `await text('/cookies')`}, true},
		"localStorage":       {[2]string{`localStorage.a = 1`, `localStorage.a`}, true},
		"stored on leaving":  {[2]string{`localStorage.a = 1; onpagehide = () => localStorage.a = 1`, `localStorage.a`}, true},
		"sessionStorage":     {[2]string{`sessionStorage.a = window.name = 1`, `sessionStorage.a || window.name`}, true},
		"IndexedDB":          {[2]string{`await done(indexedDB.open('a'))`, `(await indexedDB.databases()).length`}, true},
		"Cache Storage":      {[2]string{`await (await caches.open('a')).put('/a', new Response('a'))`, `(await caches.keys()).length`}, true},
		"a private file":     {[2]string{`await (await navigator.storage.getDirectory()).getFileHandle('a', {create: true})`, `!(await (await navigator.storage.getDirectory()).keys().next()).done`}, true},
		"a service worker":   {[2]string{`navigator.serviceWorker.register('/worker.js'); await navigator.serviceWorker.ready`, `await navigator.serviceWorker.getRegistration()`}, false},
		"a shared worker":    {[2]string{`await inSharedWorker('/fresh')`, `await inSharedWorker('/fresh') == 'case 1'`}, false},
		"a cached API reply": {cached("/fresh"), false},
		"a guessed lifetime": {cached("/dated"), false},
		"a partial no-cache": {cached("/partial"), false},
		"a worker's reply":   {[2]string{`await inWorker('/fresh')`, `await inWorker('/fresh') == 'case 1'`}, false},
		"a harmless worker":  {[2]string{`await inWorker('/cookie')`, `await inWorker('/cookies')`}, true},
		"a cached document":  {[2]string{`await new Promise(onload => document.body.append(Object.assign(document.createElement('iframe'), {src: '/fresh', onload})))`, `await text('/fresh') == 'case 1'`}, false},
		"a user's script":    {[2]string{`await import('/user.js')`, `(await import('/user.js')).default == 'case 1'`}, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var number, libraries atomic.Int32
			numbered := func(format string, headers ...string) func(http.ResponseWriter, *http.Request) {
				return func(w http.ResponseWriter, r *http.Request) {
					answer(fmt.Sprintf(format, number.Load()), headers...)(w, r)
				}
			}
			app := site{
				"/":           keeper(test.scripts[0], test.scripts[1]),
				"/library.js": counted(&libraries, answer("", "Content-Type", "text/javascript", "Cache-Control", "max-age=600")),
				"/worker.js":  answer("", "Content-Type", "text/javascript"),
				"/cookie":     answer("", "Set-Cookie", "a=1; HttpOnly"),
				"/cookies":    func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Header.Get("Cookie")) },
				"/fresh":      numbered("case %d", "Cache-Control", "max-age=600"),
				"/dated":      numbered("case %d", "Last-Modified", "Mon, 01 Jan 2001 00:00:00 GMT"),
				"/partial":    numbered("case %d", "Cache-Control", `no-cache="set-cookie", max-age=600`),
				"/user.js":    numbered("export default 'case %d'", "Content-Type", "text/javascript", "Cache-Control", "max-age=600", "Vary", "Cookie"),
			}.serve(t)
			b := newBench(t, patient)
			number.Store(1)
			want(t, b.Run(t.Context(), caseOf(app, `Click "Keep" => "kept;" is shown`, `Click "Look" => "found;" is shown`)), run.Passed, 0)
			number.Store(2)
			r := b.Run(t.Context(), caseOf(app, `Click "Look" => "found;" or "clean;" is shown`))
			want(t, r, run.Passed, 0)
			if observed := r.Steps[0].Evidence; len(observed) == 0 || !strings.Contains(observed[0].Observed, "clean") {
				t.Errorf("the next case saw it: %+v", observed)
			}
			// A slow machine may give up on recycling, which is safe.
			if test.recycled && libraries.Load() > 1 {
				t.Skip("the context was not recycled")
			}
		})
	}
}

func TestALateAnswerToABeaconSetsNoCookieInTheNextCase(t *testing.T) {
	next, answered := make(chan struct{}), make(chan struct{})
	app := site{
		"/":     `<a href="/bye" onclick="navigator.sendBeacon('/beacon')">Leave</a>`,
		"/bye":  `Bye`,
		"/next": func(http.ResponseWriter, *http.Request) { close(next); <-answered },
		"/beacon": func(w http.ResponseWriter, r *http.Request) {
			defer close(answered)
			select {
			case <-next:
				w.Header().Set("Set-Cookie", "a=1")
				w.(http.Flusher).Flush()
			case <-r.Context().Done():
			}
		},
		"/look": `<script>document.write(document.cookie ? 'found' : 'clean')</script>`,
	}.serve(t)
	b := newBench(t, patient)
	want(t, b.Run(t.Context(), caseOf(app, `Click "Leave" => "Bye" is shown`)), run.Passed, 0)
	want(t, b.Run(t.Context(), caseOf(app, `Open /next`, `Open /look => "clean" is shown`)), run.Passed, 0)
}

func TestCasesThatRunAtOnceShareNothing(t *testing.T) {
	var arrived sync.WaitGroup
	arrived.Add(2)
	app := site{
		"/": `<label>User <input></label><button onclick="document.cookie = 'user=' + (localStorage.user = $('input').value); window.open('/meet')">Enter</button>`,
		// Each case has stored its user and opened its tab before either looks.
		"/meet": func(w http.ResponseWriter, r *http.Request) {
			arrived.Done()
			arrived.Wait()
			answer(`<script>document.write(document.cookie + ' stored ' + localStorage.user)</script> <a href="/export">Export</a>`, "Content-Type", "text/html")(w, r)
		},
		"/export": func(w http.ResponseWriter, r *http.Request) {
			answer(r.Header.Get("Cookie"), "Content-Disposition", `attachment; filename="me.txt"`)(w, r)
		},
	}.serve(t)
	b := newBench(t, patient)
	var cases sync.WaitGroup
	for _, user := range []string{"ann", "bob"} {
		cases.Go(func() {
			r := b.Run(t.Context(), caseOf(app, `Type "`+user+`" into "User"`, `Click "Enter" => "user=`+user+` stored `+user+`" is shown`,
				`Click "Export" => The file "me.txt" is downloaded`, `=> The downloaded file contains "user=`+user+`"`,
				`Close the current tab => The "User" field shows "`+user+`"`))
			if want(t, r, run.Passed, 0); strings.Count(traceOf(t, r), `"done":["Clicked the "Export" link",""me.txt" was downloaded"]`) != 1 {
				t.Errorf("%s did not get just one file: %s", user, traceOf(t, r))
			}
		})
	}
	cases.Wait()
}
