package runner_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"testhand/agent/browser"
	"testhand/agent/runner"
	"testhand/shared/run"
)

// out is where a fixture tells what reached it.
const out = `<p id="out"></p><script>const tell = (text) => out.textContent += text + ';'</script>`

func TestPointerInput(t *testing.T) {
	const cover = `position: fixed; inset: 0; background: #fff8`
	const rows = `<div id="panel" style="height: 300px; overflow: auto"><div id="rows" style="height: 6000px; position: relative"></div></div><script>
		const row = (n) => '<div class="row" style="position: absolute; height: 30px; top: ' + 30 * (n - 1) + 'px">Parcel ' + n + ' <button onclick="tell(\'took \' + ' + n + ')">Take</button></div>';
		const draw = (from, count) => rows.innerHTML = Array.from({length: count}, (_, i) => from + i).filter(n => n <= 200).map(row).join('');</script>`
	const virtual = out + rows + `<script>(panel.onscroll = () => draw(1 + Math.floor(panel.scrollTop / 30), 12))()</script>`
	takeRow := steps{`Click "Take" in the "Parcel 180" row => "took 180;" is shown`}
	play(t, []scenario{
		{name: "real clicks of each kind", html: out + `<button onclick="tell('trusted ' + event.isTrusted)">One</button><p ondblclick="tell('twice')">Two<p oncontextmenu="tell('menu')">Three`,
			steps: steps{`Click "One"`, `Double-click "Two"`, `Right-click "Three" => "trusted true;twice;menu;" is shown`}},
		{name: "a double click that the page times itself",
			html:  out + `<p onmousedown="if (event.detail == 2) tell(Date.now() > this.last + 1 ? 'apart' : 'at once'); this.last = Date.now()">Two`,
			steps: steps{`Double-click "Two"`, `Double-click "Two"`, `Double-click "Two" => "apart;apart;apart;" is shown`}},
		{name: "a press that removes its target is not repeated", html: out + `<div onpointerdown="tell('pressed'); innerHTML = '<button>Go</button>'"><button>Go</button></div>`,
			steps: steps{`Click "Go" => "pressed;" is shown and "pressed;pressed;" is not shown`}},
		{name: "nor is one whose release lands in a frame", html: out + `<button onpointerdown="tell('pressed'); veil.hidden = false">Go</button>
			<iframe id="veil" hidden srcdoc="Wait" style="position: fixed; inset: 0; width: 100%; height: 100%"></iframe>`,
			steps: steps{`Click "Go" => "pressed;" is shown and "pressed;pressed;" is not shown`}},
		{name: "a clickable thing with no role", html: out + `<h2>Next</h2><div style="cursor: pointer" id="go">Next</div><script>go.onclick = () => tell('went')</script>`,
			steps: steps{`Click "Next" => "went;" is shown`}},
		{name: "a menu that opens on hover", html: out + `<style>ul { display: none } div:hover ul { display: block }</style><div><b>Account</b><ul><li><button onclick="tell('left')">Leave</button></ul></div>`,
			steps: steps{`Hover over "Account" => "Leave" is shown`, `Click "Leave" => "left;" is shown`}},
		{name: "an overlay on hover takes no click", html: out + `<button onmouseenter="veil.hidden = false" onclick="tell('saved')">Save</button>
			<div id="veil" hidden style="` + cover + `" onclick="document.body.remove()">Offer</div>`, steps: steps{`Click "Save"`}, verdict: run.Failed, says: `covered by "Offer"`},
		{name: "a recycled row", html: out + `<ul><li><span>Bob</span> <button>Delete</button><li><span>Ann</span> <button>Delete</button></ul><script>
			const [a, b] = document.querySelectorAll('span');
			$('button').addEventListener('mouseenter', () => [a.textContent, b.textContent] = ['Ann', 'Bob'], {once: true});
			$('ul').onclick = (e) => tell('deleted ' + e.target.previousElementSibling.textContent)</script>`,
			steps: steps{`Click "Delete" in the "Bob" row => "deleted Bob;" is shown and "deleted Ann" is not shown`}},
		{name: "a row without the control", html: `<ul><li>Bob<li>Ann <button>Delete</button></ul>`, steps: steps{`Click "Delete" next to "Bob"`}, verdict: run.Failed},
		{name: "a sticky bar", html: `<div style="position: fixed; inset: 0 0 40% 0; background: grey">Bar</div><div style="height: 2000px"></div>
			<button onclick="tell('hit')">Deep</button>` + out + `<div style="height: 2000px"></div>`, steps: steps{`Click "Deep" => "hit;" is shown`}},
		{name: "a link that wraps", html: out + `<p style="width: 20ch; font: 16px/3 monospace">Please read it <a href="#" onclick="tell('read')">terms apply</a> to all`,
			steps: steps{`Click "terms apply" => "read;" is shown`}},
		{name: "a button that slides in", html: out + `<style>@keyframes in { from { translate: 600px } }</style><button style="animation: in .4s" onclick="tell('hit')">Go</button>`,
			steps: steps{`Click "Go" => "hit;" is shown`}},
		{name: "a cookie banner", html: out + `<button onclick="tell('bought')">Buy</button><div style="` + cover + `" onclick="tell(event.target.textContent); this.remove()">
			<p style="margin-top: 200px">We use cookies. <button>Accept all</button> <button>Reject all</button></div>`,
			steps: steps{`Click "Buy" => "Reject all;bought;" is shown`}, says: "cookie banner"},
		{name: "no other cover is closed", html: `<button>Buy</button><div style="` + cover + `" onclick="this.remove()"><p style="margin-top: 200px">Card expired <button>Close</button></div>`,
			steps: steps{`Click "Buy"`}, verdict: run.Failed, says: "Card expired"},
		{name: "open and closed shadow roots", html: out + `<div id="a"></div><div id="b"></div><script>for (const [host, mode] of [[a, 'open'], [b, 'closed']])
			host.attachShadow({mode}).innerHTML = '<button onclick="tell(\'' + mode + '\')">Save ' + host.id + '</button>'</script>`,
			steps: steps{`Click "Save b"`, `Click "Save a" => "closed;open;" is shown`}},
		{name: "a native drag", html: out + `<p draggable="true" ondragstart="event.dataTransfer.setData('text', 'card')">Card</p>
			<div style="height: 99px" ondragover="return false" ondrop="tell('got ' + event.dataTransfer.getData('text')); return false">Done</div>`,
			steps: steps{`Drag "Card" to "Done" => "got card;" is shown`}},
		{name: "a drag onto a board that is larger than the view", html: out + `<p style="user-select: none">Card</p>
			<div style="width: 5000px; height: 5000px" onpointerup="tell(event.clientX < innerWidth && event.clientY < innerHeight ? 'dropped' : 'lost')">Board</div>`,
			steps: steps{`Drag "Card" to "Board" => "dropped;" is shown`}},
		{name: "a pointer drag", html: out + `<p style="user-select: none" onpointerdown="window.held = 1">Card</p>
			<div style="height: 99px" onpointermove="window.held &&= 2" onpointerup="held == 2 && tell('dropped')">Done</div>`,
			steps: steps{`Drag "Card" to "Done" => "dropped;" is shown`}},
		{name: "a row deep in a panel", html: out + rows + `<script>draw(1, 200)</script>`, steps: takeRow},
		{name: "a row deep in a virtual list", html: virtual, steps: takeRow},
	})
	t.Run("absence from a virtual list", func(t *testing.T) {
		b := newBench(t, patient)
		want(t, b.run(t, site{"/": virtual}, `=> "Parcel 201" is not shown`, `=> "Parcel 180" is not shown`), run.Failed, 2)
	})
}

func TestFields(t *testing.T) {
	combobox := func(onpick string) string {
		return `<label id="l">Country</label> <div id="box" role="combobox" aria-labelledby="l" aria-expanded="false" onclick="list.hidden = false">Choose</div>
			<p>Other text</p><ul id="list" role="listbox" hidden onclick="` + onpick + `; hidden = true"><li role="option">Norway<li role="option">Northern Ireland</ul>`
	}
	calendar := func(onpick string) string {
		return `<label>Arrival <input readonly onclick="draw()"></label><div class="calendar" id="cal"></div><script>let month = 2;
			function draw() {
				cal.innerHTML = '<button aria-label="Next month" onclick="month++; draw()">›</button> ' + ['March', 'April', 'May'][month - 2] + ' 2031<p>' +
					Array.from({length: 30}, (_, i) => '<button onclick="pick(' + (i + 1) + ')">' + (i + 1) + '</button>').join('');
			}
			function pick(day) { ` + onpick + `; cal.innerHTML = '' }</script>`
	}
	const arrive = `Enter "2031-05-17" in the "Arrival" field`
	play(t, []scenario{
		{name: "typing replaces, and clearing empties", html: `<label>Name <input value="old"></label>`,
			steps: steps{`Type "Zoë 李" into "Name" => The "Name" field shows "Zoë 李"`, `Clear the "Name" field => The "Name" field is empty`}},
		{name: "labels that only stand near", html: `<table><tr><td>First<td><input id="a"><tr><td>Last<td><input id="b"></table><div>Town</div><div><input id="c"></div>
			<input type="checkbox" id="d"> Remember me <p><button onclick="tell([a.value, b.value, c.value, d.checked].join(' '))">Save</button>` + out,
			steps: steps{`Type "Lee" into "Last"`, `Type "Ann" into "First"`, `Type "Oslo" into "Town"`, `Tick "Remember me"`, `Click "Save" => "Ann Lee Oslo true;" is shown`}},
		{name: "a field that swallows the text", html: `<label>Name <input oninput="value = ''"></label>`, steps: steps{`Type "Ann" into "Name"`}, verdict: run.Failed},
		{name: "a read-only field", html: `<label>Name <input readonly></label>`, steps: steps{`Type "Ann" into "Name"`}, verdict: run.Failed, says: "read-only"},
		{name: "a rich-text editor", html: out + `<div contenteditable aria-label="Body" oninput="tell(event.inputType)"><p>Old <b>text</b></div>`,
			steps: steps{`Type "New words" into the "Body" field => The "Body" field shows "New words" and "insertText;" is shown`}},
		{name: "keys", html: out + `<input aria-label="A" onkeydown="event.ctrlKey && event.key == 'k' && tell('chord')"><input aria-label="B" onkeyup="event.key == 'Escape' && tell('escape')">`,
			steps: steps{`Click the "A" field`, `Press Ctrl+K`, `Press Tab => The "B" field is focused`, `Press Escape => "chord;escape;" is shown`}},
		{name: "a plain select", html: out + `<label>Size <select onchange="tell(value)"><option>Small<option value="xl">Extra large<option value="l">Large</select></label>`,
			steps: steps{`Select "Large" from "Size" => "l;" is shown and the "Size" dropdown shows "Large"`}},
		{name: "a select that springs back", html: `<label>Size <select onchange="selectedIndex = 0"><option>Small<option>Large</select></label>`,
			steps: steps{`Select "Large" from "Size"`}, verdict: run.Failed},
		{name: "a select that is a menu", html: out + `<label>Action <select onchange="tell(value); selectedIndex = 0"><option>None<option>Archive</select></label>`,
			steps: steps{`Select "Archive" from "Action" => "Archive;" is shown`}},
		{name: "a disabled option", html: `<label>Size <select><option>Small<option disabled>Large</select></label>`, steps: steps{`Select "Large" from "Size"`}, verdict: run.Failed},
		{name: "a custom combobox", html: combobox(`box.textContent = event.target.textContent`), steps: steps{`Select "Norway" from "Country" => The "Country" dropdown shows "Norway"`}},
		{name: "a combobox that ignores the choice", html: combobox(``), steps: steps{`Select "Norway" from "Country"`}, verdict: run.Failed},
		{name: "ticking is not toggling", html: `<label><input type="checkbox" checked> Terms</label> <label><input type="checkbox" checked hidden> News</label>`,
			steps: steps{`Tick "Terms" => The "Terms" checkbox is checked`, `Untick "News" => The "News" checkbox is unchecked`}},
		{name: "a checkbox that does not change", html: `<label><input type="checkbox" onclick="return false"> Terms</label>`, steps: steps{`Tick "Terms"`}, verdict: run.Failed},
		{name: "a radio button that does not change", html: `<label><input type="radio" onclick="return false"> Express</label>`, steps: steps{`Select "Express"`}, verdict: run.Failed},
		{name: "date and time fields", html: out + `<label>Day <input type="date" onchange="tell(value)"></label> <label>Hour <input type="time" onchange="tell(value)"></label>`,
			steps: steps{`Enter "17 April 2031" in "Day"`, `Enter "2:30 PM" in "Hour" => "2031-04-17;14:30;" is shown`}},
		{name: "a date that reads two ways", html: `<label>Day <input type="date"></label>`, steps: steps{`Enter "03/04/2031" in "Day"`}, verdict: run.Blocked},
		{name: "a calendar", html: calendar(`$('input').value = '2031-0' + (month + 1) + '-' + day`), steps: steps{arrive + ` => The "Arrival" field shows "2031-05-17"`}},
		{name: "a calendar that does nothing", html: calendar(``), steps: steps{arrive}, verdict: run.Failed},
		{name: "a calendar that is a day off", html: calendar(`$('input').value = '2031-05-' + (day - 1)`), steps: steps{arrive}, verdict: run.Failed},
	})
}

func TestDialogsAndWindows(t *testing.T) {
	const remove = out + `<button onclick="tell(confirm('Delete Bob?') ? 'deleted' : 'kept')">Delete</button>`
	picker := site{"/pick": `<h1>Colours</h1><button onclick="opener.postMessage('green'); window.close()">Green</button>`}
	const opener = out + `<button onclick="window.open('/pick', 'p', 'width=400,height=400')">Pick</button> <a href="/pick" target="_blank">More</a> <button>Nothing</button>
		<script>onmessage = (e) => tell('chose ' + e.data)</script>`
	play(t, []scenario{
		{name: "an alert", html: out + `<button onclick="alert('Too late'); tell('after')">Go</button>`, steps: steps{`Click "Go" => An alert "Too late" is shown`, `Click OK => "after;" is shown`}},
		{name: "an alert with other words", html: `<button onclick="alert('Too late')">Go</button>`, steps: steps{`Click "Go" => "Booked" is shown`}, verdict: run.Failed},
		{name: "a confirm is cancelled, then accepted", html: remove,
			steps: steps{`Click Delete, then cancel => "kept;" is shown`, `Click "Delete" => "Delete Bob?" is shown`, `Accept the dialog => "kept;deleted;" is shown`}},
		{name: "a confirm is never accepted unasked", html: remove, steps: steps{`Click "Delete" => "deleted" is shown`}, verdict: run.Blocked},
		{name: "a prompt", html: out + `<button onclick="tell('hello ' + prompt('Your name'))">Ask</button>`,
			steps: steps{`Click "Ask"`, `Type "Ann" into the "Your name" field`, `Click OK => "hello Ann;" is shown`}},
		{name: "a popup posts a value and closes", html: opener, site: picker,
			steps: steps{`Click "Pick" => A new window opens`, `Click "Green" => The window closes and "chose green;" is shown`}},
		{name: "no window opens", html: opener, steps: steps{`Click "Nothing" => A new window opens`}, verdict: run.Failed},
		{name: "a window that stays", html: opener, site: site{"/pick": `<button>Green</button>`}, steps: steps{`Click "Pick"`, `=> "Green" is shown`, `Click "Green" => The window closes`}, verdict: run.Failed},
		{name: "tabs", html: opener, site: picker, steps: steps{`Click "More" => The heading is "Colours"`, `Switch to the first tab => "Nothing" is shown`,
			`Switch to the new tab => The heading is "Colours"`, `Close the current tab => "Nothing" is shown`}},
		{name: "history", html: `<h1>Start</h1><a href="/next">On</a><script>onbeforeunload = (e) => e.preventDefault()</script>`, site: site{"/next": `<h1>Next</h1>`},
			steps: steps{`Click "On" => The heading is "Next"`, `Go back => The heading is "Start"`, `Go forward => The heading is "Next"`, `Reload the page => The heading is "Next"`}},
	})
}

// framed puts a page of another site far down a page, and a page of a third origin inside that.
func framed(t *testing.T, middle, inner string) string {
	innerOrigin := site{"/": inner}.serve(t)
	around := otherSite(site{"/": middle + `<iframe style="border: 9px solid; padding: 7px" width="500" src="` + innerOrigin + `"></iframe>`}.serve(t))
	return `<h1>Shop</h1><div style="height: 1500px"></div><iframe style="margin-left: 90px; border: 12px solid" width="700" height="400" src="` + around + `"></iframe>`
}

// inBothFrameModes runs a test with frames in their page's process, and in processes of their own.
func inBothFrameModes(t *testing.T, test func(*testing.T, func(*runner.Config))) {
	for name, args := range map[string][]string{"one process": nil, "a process for each site": {"--site-per-process"}} {
		t.Run(name, func(t *testing.T) { test(t, func(c *runner.Config) { c.Browser.Args = args }) })
	}
}

func TestFramesOfOtherOrigins(t *testing.T) {
	inBothFrameModes(t, func(t *testing.T, mode func(*runner.Config)) {
		form := func(label, button string) string {
			return fmt.Sprintf(`<label>%s <input></label> <button onclick="tell('got ' + $('input').value)">%s</button>`, label, button) + out
		}
		page := framed(t, form("Holder", "Keep"), form("Card", "Pay"))
		r := newBench(t, mode, patient).run(t, site{"/": page}, `Type "4242" into "Card"`, `Type "Ann" into "Holder"`,
			`Click "Pay" => "got 4242;" is shown`, `Click "Keep" => "got Ann;" is shown and "Declined" is not shown`)
		want(t, r, run.Passed, 0)
	})
}

func TestFramesThatLoadWhileAPopupOpensStillRun(t *testing.T) {
	play(t, []scenario{{
		name: "of another site", site: site{"/frame": `<script>parent.postMessage(1, '*')</script>`, "/help": "Help"},
		html: `<button onclick="go()">Go</button><p id="out"></p><script>let ran = 0; onmessage = () => out.textContent = ++ran + ' frames ran'
			function go() {
				for (let i = 0; i < 4; i++) document.body.append(Object.assign(document.createElement('iframe'), {src: 'http://localhost:' + location.port + '/frame'}))
				open('/help')
			}</script>`,
		steps: steps{`Click "Go" => "Help" is shown`, `Switch to the first tab => "4 frames ran" is shown`},
	}})
}

func TestOnlyAttachmentsAreUploaded(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"cv.txt", "private.txt", "cases/cv.txt", "cases/other.txt"} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte("text of "+name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	app := site{"/": out + `<input type="file" hidden onchange="files[0].text().then(tell)"><button onclick="$('input').click()">Attach</button>`}.serve(t)
	b := newBench(t, patient)
	upload := func(attachment, step string) run.Run {
		c := caseOf(app, step+` => "text of cases/cv.txt;" is shown`)
		c.Source.File, c.Attachments = filepath.Join(dir, "cases", "cases.csv"), []string{attachment}
		return b.Run(t.Context(), c)
	}
	want(t, upload("cv.txt", `Upload "cv.txt"`), run.Passed, 0)
	want(t, upload("cv.txt", `Click "Attach" and upload "cv.txt"`), run.Passed, 0)
	want(t, upload("cv.txt", `Upload "other.txt"`), run.Blocked, 1)
	want(t, upload("../private.txt", `Upload "private.txt"`), run.Blocked, 1)
}

func TestBrowserSettingsReachThePage(t *testing.T) {
	const page = out + `<meta name="viewport" content="width=device-width"><script>
		tell([innerWidth, /iPhone/.test(navigator.userAgent), navigator.language, (1234.5).toLocaleString(), Intl.DateTimeFormat().resolvedOptions().timeZone].join(' '));
		navigator.geolocation.getCurrentPosition((p) => tell('at ' + p.coords.latitude), () => tell('nowhere'))</script>
		<label>Day <input type="date" onchange="tell(value)"></label><button onclick="tell('tapped')">Go</button>`
	phone := newBench(t, patient, func(c *runner.Config) {
		c.Browser.Settings = browser.Settings{Device: "iPhone 12", Locale: "de-DE", TimeZone: "Asia/Tokyo", Geolocation: &run.Geolocation{Latitude: 59.91, Longitude: 10.75}}
	})
	address := site{"/": page}.serve(t)
	// The second run has the first one's browser context.
	for range 2 {
		want(t, phone.Run(t.Context(), caseOf(address, `=> "390 true de-DE 1.234,5 Asia/Tokyo;at 59.91;" is shown`,
			`Enter "03/04/2031" in "Day"`, `Click "Go" => "2031-04-03;tapped;" is shown`)), run.Passed, 0)
	}
	small := newBench(t, patient, func(c *runner.Config) { c.Browser.Width, c.Browser.Height = 800, 500 })
	r := small.Run(t.Context(), caseOf(address, `=> "800 false" is shown`))
	if want(t, r, run.Passed, 0); small.picture(t, r.Steps[0]).Bounds().Dy() != 500 {
		t.Error("the screenshot is not of the viewport's height")
	}
}
