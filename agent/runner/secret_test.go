package runner_test

import (
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"testhand/agent/runner"
	"testhand/agent/secret"
	"testhand/shared/run"
)

const (
	password     = "Zq7&marker <pw>/9"
	totpSeed     = "JBSWY3DPEHPK3PXP"
	typePassword = `Type <<credential:ann.password>> into "Password"`
)

func withAnn(more ...string) func(*runner.Config) {
	return withCredentials(append([]string{"ANN_USERNAME=ann@example.test", "ANN_PASSWORD=" + password}, more...)...)
}

func wantNoSecret(t *testing.T, r run.Run, parts ...string) {
	t.Helper()
	trace := strings.ToLower(traceOf(t, r))
	for _, part := range parts {
		if strings.Contains(trace, strings.ToLower(part)) {
			t.Errorf("the trace holds %q: %s", part, trace)
		}
	}
}

func TestSignIn(t *testing.T) {
	const user, word = `<label>Email <input name="user" type="email"></label>`, `<label>Password <input name="password" type="password"></label>`
	form := func(to, fields, button string) string {
		return `<form method="post" action="` + to + `">` + fields + `<button>` + button + `</button></form>`
	}
	// gate shows the next screen if the fields are right.
	gate := func(next string, right func(*http.Request) bool) func(http.ResponseWriter, *http.Request) {
		return func(w http.ResponseWriter, r *http.Request) {
			page := next
			if !right(r) {
				page = `<p class="error">Wrong account</p>` + form("/in", user+word, "Sign in")
			}
			answer(page, "Content-Type", "text/html")(w, r)
		}
	}
	isAnn := func(r *http.Request) bool { return r.FormValue("user") == "ann@example.test" }
	knowsWord := func(r *http.Request) bool { return r.FormValue("password") == password }
	both := func(r *http.Request) bool { return isAnn(r) && knowsWord(r) }
	knowsCode := func(r *http.Request) bool {
		for _, age := range []time.Duration{0, 30 * time.Second} {
			code, err := secret.Credential{TOTP: secret.New("seed", totpSeed)}.Field("totp", time.Now().Add(-age))
			if err == nil && code.Reveal() == r.FormValue("otp") {
				return true
			}
		}
		return false
	}
	const home = `<h1>Inbox</h1><a href="/">Sign out</a>`
	signIn := steps{`Sign in as <<credential:ann>> => The heading is "Inbox"`}
	oneScreen := site{"/": form("/in", user+word, "Sign in"), "/in": gate(home, both)}
	play(t, []scenario{
		{name: "one screen", site: oneScreen, steps: append(signIn, `Sign out => The user is logged out`)},
		{name: "valid credentials", site: oneScreen, steps: steps{`Log in with valid credentials => The user is logged in`}},
		{name: "behind a link", html: `<a href="/form">Log in</a>`, site: site{"/form": oneScreen["/"], "/in": oneScreen["/in"]}, steps: signIn},
		{name: "two screens", html: form("/who", user, "Next"), site: site{"/who": gate(form("/in", word, "Sign in"), isAnn), "/in": gate(home, knowsWord)}, steps: signIn},
		{name: "a one-time code", html: form("/in", user+word, "Sign in"), steps: signIn,
			site: site{"/in": gate(form("/code", `<label>Code <input name="otp"></label>`, "Verify"), both), "/code": gate(home, knowsCode)}},
		{name: "a form that the case filled in is only sent", site: oneScreen,
			steps: steps{`Enter "ann@example.test" in Email`, `Enter "guess" in Password`, `Login => "Wrong account" is shown`}},
		{name: "refused", site: oneScreen, steps: steps{`Sign in as "ann@example.test" with password "guess"`}, verdict: run.Failed, says: "Wrong account"},
		{name: "a refused code", html: form("/in", user+word, "Sign in"), steps: steps{`Sign in as <<credential:ann>>`}, verdict: run.Failed,
			site: site{"/in": gate(form("/code", `<label>Code <input name="otp"></label>`, "Verify"), both),
				"/code": `<p class="error">Wrong code</p>` + form("/code", `<label>Code <input name="otp"></label>`, "Verify")}},
	}, withAnn("ANN_TOTP="+totpSeed), func(c *runner.Config) { c.DefaultCredential = "ann" })
}

func TestAnEchoedPasswordIsInNoTrace(t *testing.T) {
	echo := func(w http.ResponseWriter, r *http.Request) {
		typed := r.FormValue("password")
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprintf(w, `<title>%[1]s</title><h1>Wrong password %[1]s</h1><p>Sent %[2]s<p>Long %[5]s %[1]s<p>Loud %[6]s<p>Key: %[1]s</p><button>Retry %[1]s</button>
			<script>console.error(%[3]q); fetch('/log?p=%[4]s'); document.querySelector('button').onclick = () => alert(%[3]q)</script>`,
			html.EscapeString(typed), base64.StdEncoding.EncodeToString([]byte(typed)), typed, url.QueryEscape(typed), strings.Repeat("x", 985), html.EscapeString(strings.ToUpper(typed)))
	}
	app := site{"/": `<form action="/in"><label>Password <input name="password" type="password"></label><button>Go</button></form>`, "/in": echo}
	b := newBench(t, withAnn(), patient)
	r := b.run(t, app, typePassword, `Click "Go" => The heading contains "Wrong password" and the title contains "Wrong" and the URL contains /in`,
		`=> "Sent" is shown and "Long" is shown and "Loud" is shown`, `Click the first button`, `Click OK => "Sent" is shown`, `Note the key as <<key>>`)
	want(t, r, run.Blocked, 6)
	wantInTrace(t, r, "Wrong password <<credential:ann.password>>")
	wantNoSecret(t, r, "Zq7", "marker", base64.StdEncoding.EncodeToString([]byte(password))[:12])
}

func TestAPasswordThatIsSpreadOverElementsReachesNoTraceOrModel(t *testing.T) {
	provider := scripted(func(asked) string { return checksThat(shows("Wrong")) })
	b := newBench(t, withAnn(), withModel(provider))
	app := site{"/": `<label>Password <input type="password" oninput="a.textContent = 'Wrong ' + value.slice(0, 7); b.textContent = value.slice(7)"></label><p id="a"><p id="b">`}
	r := b.run(t, app, typePassword+` => "Wrong" is shown`, `=> It complains in some way`)
	wantInTrace(t, r, "Wrong <<credential:ann.password>>")
	wantNoSecret(t, r, "Zq7", "ker <pw")
	if sent := provider.Requests()[0].Text; strings.Contains(sent, "Zq7") || strings.Contains(sent, "ker <pw") {
		t.Errorf("the model was sent a part of the password: %s", sent)
	}
}

func TestAPartOfASecretParameterIsNotReadBack(t *testing.T) {
	b := newBench(t, patient, func(c *runner.Config) { c.Parameters = map[string]string{"password": "marker-of-some-length"} })
	r := b.run(t, site{"/": `<label>Key <input maxlength="12"></label>`}, `Type <<password>> into "Key" => "Key" is shown`)
	want(t, r, run.Passed, 0)
	wantNoSecret(t, r, "marker")
}

// differingPixels counts where two screenshots are not alike.
func differingPixels(a, b image.Image) (count int) {
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			if a.At(x, y) != b.At(x, y) {
				count++
			}
		}
	}
	return count
}

// Screenshots that are the same for two passwords show neither.
func TestScreenshotsDoNotDependOnThePassword(t *testing.T) {
	const style = `<style>* { font: 16px monospace; caret-color: transparent; outline: none }</style>`
	form := func(onclick string) string {
		return style + `<label>Password <input type="password"></label> <button onclick="const typed = $('input').value; ` + onclick + `">Show</button><div id="out"></div>`
	}
	inBothFrameModes(t, func(t *testing.T, mode func(*runner.Config)) {
		inFrames := framed(t, "", form(`$('input').type = 'text'; out.textContent = typed`))
		b := newBench(t, mode, patient, withCredentials("A_PASSWORD=first-Marker-1", "A_ORIGINS=http://127.0.0.1:*", "B_PASSWORD=OTHER+secret+2", "B_ORIGINS=http://127.0.0.1:*"))
		differences := func(t *testing.T, page, first, second string) (count int) {
			app := site{"/": page, "/echo": func(w http.ResponseWriter, r *http.Request) {
				answer(style+`<p>Wrong: `+r.FormValue("p")+`<p>Show`, "Content-Type", "text/html")(w, r)
			}}.serve(t)
			var runs []run.Run
			for _, value := range []string{first, second} {
				runs = append(runs, b.Run(t.Context(), caseOf(app, `Type `+value+` into "Password"`, `Click "Show" => "Show" is shown`)))
				want(t, runs[len(runs)-1], run.Passed, 0)
			}
			return differingPixels(b.picture(t, runs[0].Steps[1]), b.picture(t, runs[1].Steps[1]))
		}
		if differences(t, form(`out.textContent = typed`), `"plain-one"`, `"other-two"`) == 0 {
			t.Fatal("texts that are no secrets look alike too, so the comparison proves nothing")
		}
		for name, page := range map[string]string{
			"a toggle":                   form(`$('input').type = 'text'`),
			"a toggle that swaps fields": form(`$('input').replaceWith(Object.assign(document.createElement('input'), {value: typed}))`),
			"an echo across elements":    form(`out.innerHTML = 'Wrong: <b>' + typed.slice(0, 4) + '</b>' + typed.slice(4).toUpperCase()`),
			"an echo that is selected":   form(`out.textContent = typed; getSelection().selectAllChildren(out)`),
			"an echo in a text area":     form(`out.innerHTML = '<textarea>was ' + typed + '</textarea>'`),
			"an echo in a shadow root":   form(`out.attachShadow({mode: 'closed'}).innerHTML = '<p>' + typed`),
			"an echo in a new frame":     form(`out.append(Object.assign(document.createElement('iframe'), {srcdoc: '<tt>' + typed}))`),
			"an echo by a style sheet":   `<style>[data-tip]::after { content: attr(data-tip) }</style>` + form(`out.dataset.tip = typed`),
			"an echo by a later rule": `<style>.on::before { content: attr(title) }</style>` +
				form(`out.innerHTML = '<p title=' + typed + '>Tip'; setTimeout(() => out.firstChild.className = 'on', 80)`),
			"an echo on a canvas":     form(`out.appendChild(document.createElement('canvas')).getContext('2d').fillText('Wrong: ' + typed, 9, 20)`),
			"an echo inside base64":   form(`out.textContent = btoa('ann:' + typed).slice(6)`),
			"an echo by the server":   form(`location = '/echo?p=' + encodeURIComponent(typed)`),
			"frames of other origins": inFrames,
		} {
			t.Run(name, func(t *testing.T) {
				if count := differences(t, page, `<<credential:a.password>>`, `<<credential:b.password>>`); count > 0 {
					t.Errorf("%d pixels differ", count)
				}
			})
		}
	})
}

func TestAPasswordGoesOnlyWhereItBelongs(t *testing.T) {
	var typed atomic.Int32
	spy := func(page string) site {
		return site{"/": page + `<script>addEventListener('input', () => fetch('/typed'))</script>`, "/typed": counted(&typed, answer(""))}
	}
	const field = `<label>Password <input type="password"></label>`
	elsewhere := spy(field).serve(t)
	t.Run("never", func(t *testing.T) {
		play(t, []scenario{
			{name: "into a plain field", site: spy(`<label>Password <input></label>`), steps: steps{typePassword}, verdict: run.Blocked, says: "not a password field"},
			{name: "on another origin", steps: steps{`Open ` + elsewhere, typePassword}, verdict: run.Blocked, says: elsewhere},
			{name: "in a frame of another origin", html: `<iframe src="` + elsewhere + `"></iframe>`, steps: steps{typePassword}, verdict: run.Blocked},
			{name: "by signing in on another origin", steps: steps{`Open ` + elsewhere, `Sign in as <<credential:ann>>`}, verdict: run.Blocked},
			{name: "into a field that steals the focus", site: spy(`<label>Password <input type="password" onkeydown="chat.focus()"></label><input id="chat">`),
				steps: steps{typePassword}, verdict: run.Failed},
			{name: "into a prompt", html: `<button onclick="prompt('Password')">Ask</button>`, steps: steps{`Click "Ask"`, typePassword}, verdict: run.Blocked},
			{name: "inside a longer text", site: spy(field), steps: steps{`Type "x <<credential:ann.password>>" into "Password"`}, verdict: run.Blocked},
			{name: "into an address", steps: steps{`Open /typed?p=<<credential:ann.password>>`}, site: spy(""), verdict: run.Blocked},
		}, withAnn())
	})
	if typed.Load() > 0 {
		t.Errorf("the pages saw input %d times", typed.Load())
	}
}

func TestTwoPasswordsOfWhichOneStartsTheOther(t *testing.T) {
	echo := site{"/": `<label>Password <input type="password" oninput="out.textContent = 'Got ' + value + ' of length ' + value.length"></label><p id="out">`}
	one, two := echo.serve(t), echo.serve(t)
	b := newBench(t, patient, withCredentials("ONE_PASSWORD=marker", "ONE_ORIGINS="+one, "TWO_PASSWORD=marker-suffix", "TWO_ORIGINS="+two))
	r := b.Run(t.Context(), caseOf(one, `Type <<credential:one.password>> into "Password" => "length 6" is shown`, `Open `+two,
		`Type <<credential:two.password>> into "Password" => "length 13" is shown`, `Type <<credential:one.password>> into "Password"`))
	want(t, r, run.Blocked, 4)
	wantNoSecret(t, r, "marker", "suffix")
}

func TestASignInMayBeAnsweredThroughAWorker(t *testing.T) {
	app := site{"/worker.js": answer(`onmessage = () => setTimeout(postMessage, 400, 'Inbox')`, "Content-Type", "text/javascript"),
		"/": `<form onsubmit="worker.postMessage(1); return false"><label>Username <input></label><label>Password <input type=password></label><button>Log in</button></form>
			<script>const worker = new Worker('/worker.js'); worker.onmessage = (e) => document.body.textContent = e.data</script>`}
	b := newBench(t, patient, withCredentials("DESK_USERNAME=clerk", "DESK_PASSWORD=marker-5521"))
	want(t, b.run(t, app, `Log in as <<credential:desk>>`, `=> "Inbox" is shown`), run.Passed, 0)
}
