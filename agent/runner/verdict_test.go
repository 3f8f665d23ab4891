package runner_test

import (
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"testhand/agent/runner"
	"testhand/shared/run"
)

const toast = `<script>function toast(text, ms) {
	const box = Object.assign(document.createElement('div'), {role: 'status', textContent: text});
	document.body.append(box);
	setTimeout(() => box.remove(), ms);
}</script>`

func TestVerdicts(t *testing.T) {
	bar := func(onclick string) string {
		return `<h1>Inbox</h1><p>One<p>Two<div id="bar">Trial ends soon <button onclick="` + onclick + `">Hide</button></div>`
	}
	hideBar := steps{`Click "Hide" => "Trial ends soon" is gone`}
	tasks := func(keep string) string {
		return `<label>Task <input onchange="if (` + keep + `) $('ul').insertAdjacentHTML('beforeend', '<li>' + value); value = ''"></label><ul></ul>`
	}
	hinted := func(onclick string) string {
		return `<label>Code <input></label><p id="hint">Use six digits</p><button onclick="` + onclick + `">Save</button>`
	}
	tooShort := steps{`Type "1" into "Code"`, `Click "Save" => Error message "Use six digits" is shown`}
	confirmed := steps{`Click "Save" => A confirmation message is shown`}
	addTwo := steps{`Type "Tea" into "Task" and press Enter`, `Type "Milk" into "Task" and press Enter => Both tasks are listed`}
	saveShows := func(markup string) string {
		return `<h1>Form</h1><button onclick="$('#out').innerHTML = '` + markup + `'">Save</button><div id="out"></div>`
	}
	play(t, []scenario{
		{name: "a heading that moved to the footer", html: `<h1>Hello again</h1><footer>Welcome back</footer>`,
			steps: steps{`=> The heading is "Welcome back"`}, verdict: run.Failed, says: "Hello again"},
		{name: "a hint that was always there is no error", html: hinted(``), steps: tooShort, verdict: run.Blocked},
		{name: "a hint that turns red is one", html: hinted(`hint.style.color = '#dc3545'`), steps: tooShort},
		{name: "a notice that was always there does not appear", html: `<p role="status" class="alert-info">Fill in all fields</p><button>Save</button>`,
			steps: steps{`Click "Save" => A toast "Fill in all fields" appears`}, verdict: run.Blocked},
		{name: "a confirmation", html: saveShows(`<p role=status>Your order was placed</p>`), steps: confirmed},
		{name: "an error is no confirmation", html: saveShows(`<p role=alert class=error>Order placed twice</p>`), steps: confirmed, verdict: run.Blocked},
		{name: "nor is bad news", html: saveShows(`<p role=status>Your session has expired</p>`), steps: confirmed, verdict: run.Blocked},
		{name: "a quoted subject that runs on into its preview", html: `<ul><li>Budget <span>- the numbers</span><li>Lunch <span>- at noon</span></ul>`,
			steps: steps{`Click "Budget"`}, verdict: run.Blocked},
		{name: "the bar is removed", html: bar(`bar.remove()`), steps: hideBar},
		{name: "the bar stays", html: bar(``), steps: hideBar, verdict: run.Failed},
		{name: "the bar goes with the whole page", html: bar(`document.body.innerHTML = ''`), steps: hideBar, verdict: run.Blocked},
		{name: "the bar goes on a missing page", html: bar(`location = '/gone'`), steps: hideBar, verdict: run.Blocked},
		{name: "the bar goes on a page that broke", html: bar(`document.body.innerHTML = '<p>Oops, something went wrong.'`), steps: hideBar, verdict: run.Blocked},
		{name: "the bar goes on a sign-in page", html: bar(`location = '/in'`), site: site{"/in": `<input type="password"><button>Log in</button>`},
			steps: hideBar, verdict: run.Blocked},
		{name: "the bar goes on a request that broke", html: bar(`bar.remove(); fetch('/x')`), site: site{"/x": after(0, 500, "")}, steps: hideBar, verdict: run.Blocked, says: "/x"},
		{name: "a frame that did not load", html: `<h1>Shop</h1><iframe src="/x"></iframe>`, site: site{"/x": answer("Declined", "X-Frame-Options", "deny")},
			steps: steps{`=> "Declined" is not shown`}, verdict: run.Blocked},
		{name: "a server error", html: bar(`location = '/x'`), site: site{"/x": after(0, 500, "Sorry")}, steps: hideBar, verdict: run.Failed, says: "HTTP 500"},
		{name: "an expected server error", site: site{"/x": after(0, 503, "Service unavailable")}, steps: steps{`Open /x => "Service unavailable" is shown`}},
		{name: "a brief toast counts once", html: toast + `<button onclick="toast('Saved', 800); onclick = null">Save</button>`,
			steps: steps{`Click "Save" and wait 1 second => "Saved" is shown`, `Click "Save" => "Saved" is shown`}, verdict: run.Failed},
		{name: "a toast that lingers does not count again", html: toast + `<button onclick="toast('Saved', 1500); onclick = null">Save</button>`,
			steps: steps{`Click "Save" => The message "Saved" is shown`, `Click "Save" => The message "Saved" is shown`}, verdict: run.Failed},
		{name: "a toast that should not come", html: toast + `<button onclick="toast('Upload failed', 400)">Send</button>`,
			steps: steps{`Click "Send" => "Upload failed" is not shown`}, verdict: run.Failed},
		{name: "an error is shown", html: saveShows(`<p class=error>Too short`), steps: steps{`Click "Save" => An error message is shown`}},
		{name: "no error is shown", html: saveShows(``), steps: steps{`Click "Save" => No error is shown`, `Click "Save" => An error message is shown`}, verdict: run.Failed},
		{name: "a success is shown", html: saveShows(`<p class=success>Done`), steps: steps{`Click "Save" => A success message is shown`}},
		{name: "an error is no success", html: saveShows(`<p class=error>Too short`), steps: steps{`Click "Save" => A success message is shown`}, verdict: run.Failed, says: "Too short"},
		{name: "unmarked text may be an error", html: saveShows(`<p>Try later`), steps: steps{`Click "Save" => No error is shown`}, verdict: run.Blocked},
		{name: "the browser's own complaint", html: `<form><input required aria-label="Name"><button>Save</button></form>`,
			steps: steps{`Click "Save" => An error message is shown`}},
		{name: "both are listed", html: tasks(`true`), steps: addTwo},
		{name: "one of both is lost", html: tasks(`value != 'Tea'`), steps: addTwo, verdict: run.Failed},
		{name: "a dialog opens and closes", html: `<button onclick="$('dialog').showModal()">Edit</button><dialog><form method="dialog">Sure? <button>Cancel</button></form></dialog>`,
			steps: steps{`Click "Edit" => A dialog is shown`, `Click "Cancel" => The dialog is closed`}},
		{name: "one step goes through a dialog", html: `<h1>Files</h1><button onclick="$('dialog').innerHTML = '<form method=dialog><p>Sure?</p><button>Yes</button></form>'; $('dialog').showModal()">Edit</button><dialog></dialog>`,
			steps: steps{`Open /`, `Click "Edit" and then click "Yes" => The dialog closes and "Sure?" is not shown`}},
		{name: "a dialog stays open", html: `<button onclick="$('dialog').showModal()">Edit</button><dialog>Sure? <button>Cancel</button></dialog>`,
			steps: steps{`Click "Edit" => A dialog is shown`, `Click "Cancel" => The dialog is closed`}, verdict: run.Failed},
		{name: "a text that does not last", html: `<h1>Feed</h1><button onclick="out.textContent = 'Live'; setTimeout(() => out.remove(), 1500)">Start</button><p id="out">`,
			steps: steps{`Click "Start" => "Live" is shown for 5 seconds`}, verdict: run.Failed},
		{name: "a toast that does not last", html: toast + `<button onclick="toast('Saved', 600)">Save</button>`,
			steps: steps{`Click "Save" => "Saved" is shown for 5 seconds`}, verdict: run.Failed},
		{
			name: "a message that the step only saw go", verdict: run.Failed,
			html: `<h1>Settings</h1><p id=note role=status></p><button onclick="note.textContent = 'Saved'; leave(); this.onclick = null">Save</button>
				<script>const leave = async () => { for (const text of ['Saved.', '']) { await new Promise((go) => setTimeout(go, 300)); note.textContent = text } }</script>`,
			steps: steps{`Click "Save" => "Saved" is shown`, `Wait until "Saved" is not shown => "Saved" is shown`},
		},
		{name: "a loading text comes and goes", html: toast + `<button onclick="toast('Loading…', 300)">Find</button>`, steps: steps{`Click "Find" => "Loading…" disappears`}},
		{name: "a toast as the page opens", html: toast + `<h1>Files</h1><script>onload = () => setTimeout(toast, 100, 'Sync failed', 600)</script>`,
			steps: steps{`Open / => "Sync failed" is not shown`}, verdict: run.Blocked},
		{name: "a quoted control that is gone", html: `<button>Save as new</button>`, steps: steps{`Click "Save"`}, verdict: run.Failed, says: `Click "Save as new"`},
		{name: "two controls of one name", html: `<p><button>Edit</button><p><button>Edit</button>`, steps: steps{`Click "Edit"`}, verdict: run.Blocked},
		{name: "two links to one place", html: `<a href="/a">Help</a> <a href="/a">Help</a>`, site: site{"/a": `Answers`}, steps: steps{`Click "Help" => "Answers" is shown`}},
		{name: "a disabled control", html: `<button disabled>Pay</button>`, steps: steps{`Click "Pay"`}, verdict: run.Failed, says: "disabled"},
		{name: "a clause that is not understood", html: `Saved`, steps: steps{`=> "Saved" is shown and the layout feels pleasant`}, verdict: run.Blocked},
	})
}

func TestACaseWithNoCheckIsBlocked(t *testing.T) {
	r := newBench(t, patient).run(t, site{"/": `<button>Go</button>`}, `Click "Go"`)
	if r.Verdict != run.Blocked || r.Code != run.NoCheck {
		t.Errorf("got %+v", r.Outcome)
	}
}

func TestAFailureStopsTheCaseUnlessToldOtherwise(t *testing.T) {
	for goOn, last := range map[bool]run.Verdict{false: run.Skipped, true: run.Passed} {
		b := newBench(t, func(c *runner.Config) { c.ContinueOnFailure = goOn })
		r := b.run(t, site{"/": `Ready`}, `=> "Ready" is shown`, `=> "Done" is shown`, `=> "Ready" is shown`)
		if want(t, r, run.Failed, 2); r.Steps[2].Verdict != last {
			t.Errorf("going on is %t, and the last step is %s", goOn, r.Steps[2].Verdict)
		}
	}
}

func TestChecksWaitForThePageToSettle(t *testing.T) {
	const clock = `<p id="clock"></p><script>setInterval(() => clock.textContent = Date.now(), 50);
		(function tick() { document.title = Date.now(); setTimeout(tick, 200) })()</script>`
	const search = `<label>Search <input oninput="clearTimeout(window.due); due = setTimeout(async () => $('ul').innerHTML = await (await fetch('/find')).text(), 300)"></label>
		<ul><li>Tea<li>Milk</ul>`
	const like = `<h1>Post</h1><button onclick="out.textContent = 'Liked'; fetch('/like', {method: 'POST'}).then(r => r.ok || (out.textContent = ''))">Like</button><p id="out">`
	const save = `<h1>Form</h1><button onclick="out.textContent = 'Stored'">Save</button><p id="out"></p>`
	saved := steps{`Click "Save" => "Stored" is shown and "Lost" is not shown`}
	play(t, []scenario{
		{name: "a late error", html: `<button onclick="setTimeout(() => out.textContent = 'No room', 300)">Save</button><p id="out" class="error">`,
			steps: steps{`Click "Save" => No error is shown`}, verdict: run.Failed},
		{name: "debounce then fetch", html: search, site: site{"/find": after(300*time.Millisecond, 200, `<li>Tea`)},
			steps: steps{`Type "t" into "Search" => Only "Tea" is listed`}},
		{name: "the list before the search is no result", html: search, site: site{"/find": after(300*time.Millisecond, 200, `<li>Milk`)},
			steps: steps{`Type "t" into "Search" => "Tea" is listed`}, verdict: run.Failed},
		{name: "an optimistic update that stands", html: like, site: site{"/like": after(300*time.Millisecond, 200, "")}, steps: steps{`Click "Like" => "Liked" is shown`}},
		{name: "an optimistic update that is taken back", html: like, site: site{"/like": after(300*time.Millisecond, 409, "")},
			steps: steps{`Click "Like" => "Liked" is shown`}, verdict: run.Failed, says: "HTTP 409"},
		{name: "an update that a timer takes back", html: `<h1>Post</h1><button onclick="out.textContent = 'Liked'; setTimeout(() => out.textContent = 'Gone', 500)">Like</button><p id="out">`,
			steps: steps{`Click "Like" => "Liked" is shown`}, verdict: run.Blocked},
		{name: "a large list is drawn again, and then taken back", html: `<button onclick="draw('Tea'); fetch('/add').then(() => setTimeout(draw, 400, 'Empty'))">Add</button><div id="out"></div>
			<script>const draw = (text) => out.innerHTML = '<ul style="height: 500px"><li>' + text + '</ul>'; draw('Empty')</script>`,
			site: site{"/add": after(0, 200, "")}, steps: steps{`Click "Add" => "Tea" is shown`}, verdict: run.Blocked},
		{name: "an update that is never confirmed", html: like, site: site{"/like": never}, steps: steps{`Click "Like" => "Liked" is shown`}, verdict: run.Blocked, says: "/like"},
		{name: "late hydration", html: `<button>Save</button><p id="out"></p><script async src="/app.js"></script>`,
			site: site{"/app.js": after(400*time.Millisecond, 200, `setTimeout(() => $('button').onclick = () => out.textContent = 'Stored', 300)`)}, steps: saved},
		{name: "a worker", html: `<button>Save</button><p id="out"></p><script>$('button').onclick = () => new Worker('/outer.js').onmessage = (e) => out.textContent = e.data</script>`,
			site: site{"/outer.js": answer(`new Worker('/inner.js').onmessage = (e) => postMessage(e.data)`, "Content-Type", "text/javascript"),
				"/inner.js": answer(`postMessage('Stored')`, "Content-Type", "text/javascript")}, steps: saved},
		{name: "a ticking clock", html: save + clock, steps: saved},
		{name: "long polling", html: save + `<script>(async () => { for (;;) await fetch('/poll') })()</script>`, site: site{"/poll": never},
			steps: steps{`Click "Save" => "Stored" is shown`}},
		{name: "an endless animation", html: save + `<style>@keyframes turn { to { rotate: 1turn } } h1 { animation: turn 1s infinite }</style>`, steps: saved},
		{name: "a list that is still loading", html: `<h1>Orders</h1><p>Loading…`, steps: steps{`=> "Order 7" is not shown`}, verdict: run.Blocked},
		{name: "data that comes after the page", html: `<h1>Orders</h1><p id="out"></p><script>fetch('/data').then(r => r.text()).then(t => out.textContent = t)</script>`,
			site: site{"/data": after(1200*time.Millisecond, 200, "Order 7")}, steps: steps{`=> "Order 7" is not shown`}, verdict: run.Failed},
		{name: "a reply with no content", html: save + `<a href="/ping">Ping</a>`, site: site{"/ping": after(0, http.StatusNoContent, "")}, steps: append(steps{`Click "Ping"`}, saved...)},
	})
}

func TestDownloads(t *testing.T) {
	export := site{"/export": answer("name,total\nAnn,30.50\nBob,-7\n", "Content-Disposition", `attachment; filename="orders.csv"`)}
	const link = `<h1>Orders</h1><a href="/export">Export</a> <button>Print</button>`
	const exported = `Click "Export" => The file "orders.csv" is downloaded`
	play(t, []scenario{
		{name: "in a new tab", html: `<a href="/export" target="_blank">Export</a>`, site: export, steps: steps{exported, `=> "Export" is shown`}},
		{name: "made by the page", html: `<a download="orders.csv" href="data:text/csv,Ann">Export</a>`, steps: steps{exported}},
		{name: "another name", html: link, site: export, steps: steps{`Click "Export" => The file "users.csv" is downloaded`}, verdict: run.Failed},
		{name: "an earlier file does not count", html: link, site: export, steps: steps{exported, `Click "Print" => A file is downloaded`}, verdict: run.Failed},
		{name: "nor does its content", html: link, site: export, steps: steps{exported, `Click "Print" => The downloaded file contains "Ann"`}, verdict: run.Blocked},
		{name: "a part of a number", html: link, site: export, steps: steps{exported, `=> The downloaded file contains "Ann,30"`}, verdict: run.Failed},
		{name: "a file that should not come", html: link, site: export, steps: steps{`Click "Export" => A file is not downloaded`}, verdict: run.Failed},
	})
	t.Run("a slow export is asked for once", func(t *testing.T) {
		var requests atomic.Int32
		slow := counted(&requests, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Disposition", `attachment; filename="orders.csv"`)
			after(2*time.Second, 200, "name,total\nAnn,30\n")(w, r)
		})
		r := newBench(t, patient).run(t, site{"/": link, "/export": slow}, exported, `=> The downloaded file contains "Ann,30"`)
		if want(t, r, run.Passed, 0); requests.Load() != 1 {
			t.Errorf("the app got %d requests", requests.Load())
		}
	})
}
