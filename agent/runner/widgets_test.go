package runner_test

import (
	"strings"
	"testing"

	"testhand/shared/run"
)

func TestWidgetsAreUsedAsAPersonWould(t *testing.T) {
	const log = `<p id="log"></p><script>const say = (text) => { log.textContent = text }</script>`
	const folds = log + `<script>const fold = (b) => { b.ariaExpanded = true; b.nextElementSibling.hidden = false }</script>
		<div><button aria-expanded="true">Heron</button><div>Two seats <button onclick="say('Editing Heron')">Edit</button></div></div>
		<div><button aria-expanded="false" onclick="fold(this)">Otter</button><div hidden>Four seats <button onclick="say('Editing Otter')">Edit</button></div></div>`
	const silent = `<button onclick="more.hidden = !more.hidden">More</button><p id="more" hidden>Rules`
	const tray = `<div class="info-panel" id="info">Old name</div>
		<div id="tray" style="height:400px"><button onclick="tray.remove(); info.textContent = 'New name'">Done</button></div>`
	editing := func(save string) string {
		return `<table><tr><th>Name<th>Role<th><tr><td>Tom<td id="role"><select aria-label="Role"><option>Editor<option>Viewer</select>
			<td><button onclick="` + save + `">Save</button></table>`
	}
	play(t, []scenario{{
		name: "a row whose Save does nothing", html: editing(""), verdict: run.Blocked,
		steps: steps{`Select "Viewer" from the Role dropdown => The row for Tom shows "Viewer"`, `Click Save => The row for Tom shows "Viewer"`},
	}, {
		name: "a cell whose Save does nothing", html: editing(""), verdict: run.Blocked,
		steps: steps{`Select "Viewer" from the Role dropdown`, `Click Save => The Role of Tom is "Viewer"`},
	}, {
		name: "a row that is saved", html: editing("document.getElementById('role').textContent = 'Viewer'"),
		steps: steps{`Select "Viewer" from the Role dropdown`, `Click Save => The row for Tom shows "Viewer"`},
	}, {
		name: "a panel that stood beside the one that closed", html: tray, verdict: run.Blocked,
		steps: steps{`Click Done => The panel does not close`},
	}, {
		name: "a panel that closes beside another", html: tray,
		steps: steps{`Click Done => The panel closes`},
	}, {
		name: "the panel that was just opened", html: folds,
		steps: steps{`Click Otter => "Four seats" is shown in the panel`, `Click Edit => "Editing Otter" is shown`},
	}, {
		name: "another panel's text", html: folds, verdict: run.Failed,
		steps: steps{`Click Otter => "Two seats" is shown in the panel`},
	}, {
		name: "a panel that opens elsewhere", verdict: run.Failed,
		html: `<div><button aria-expanded="false" onclick="this.ariaExpanded = true; drawer.hidden = false">Filters</button><p>Heron</div>
			<div id="drawer" class="panel" hidden>Sold</div>`,
		steps: steps{`Click Filters => "Sold" is not shown in the panel`},
	}, {
		name: "a control that does not say whether it is open", html: silent,
		steps: steps{`Expand More => "Rules" is shown`, `Collapse More => "Rules" is not shown`},
	}, {
		name: "expanding what was open", html: silent, verdict: run.Blocked,
		steps: steps{`Click More`, `Expand More => "More" is shown`},
	}, {
		name: "a button that serves as a dropdown",
		html: `<div><div>Week starts</div><button id="day" aria-expanded="false" onclick="days.hidden = false">Sunday</button></div>
			<div id="days" role="menu" hidden><button onclick="day.textContent = 'Monday'; days.hidden = true">Monday</button></div>`,
		steps: steps{`Select "Monday" from the "Week starts" dropdown => "Week starts" is "Monday"`},
	}, {
		name:  "cells and fields go by their columns",
		html:  log + `<table><tr><th>Boat<th>Seats<th>Fee<tr><td>Heron<td><input><td>5<tr><td>Otter<td><input oninput="say('Otter has ' + value)"><td onclick="say('Fee of Otter')">5</table>`,
		steps: steps{`Type 4 into Seats in the row for Otter => "Otter has 4" is shown`, `Click Fee in the row for Otter => "Fee of Otter" is shown`},
	}, {
		name:  "one button above and below a form",
		html:  log + `<form onsubmit="say('Compared'); return false"><button>Compare</button><p><input type="checkbox"></p><button>Compare</button></form>`,
		steps: steps{`Click Compare => "Compared" is shown`},
	}, {
		name: "two buttons among a form's fields", verdict: run.Blocked,
		html:  `<form><input><button>Apply</button><input><button>Apply</button></form>`,
		steps: steps{`Click Apply`},
	}, {
		name: "an icon by its picture, and directions that only describe",
		html: log + `<nav style="display: flex"><ul><li><a href="/h">History</a></ul><ul style="padding: 0; list-style: none"><li><button title="Bookmark this" onclick="say('Marked')">&nbsp;</button></ul></nav>
			<button onclick="say('Added')">Add</button>`,
		steps: steps{`Click the star icon next to History => "Marked" is shown`, `Click "Add" below the boats => "Added" is shown`},
	}, {
		name:  "a confirmation that names the deed",
		html:  log + `<dialog open>Sure? <button>Cancel</button><button onclick="say('Scrapped')">Scrap it</button></dialog>`,
		steps: steps{`Accept the confirmation => "Scrapped" is shown`},
	}, {
		name:  "a value with no label",
		html:  `<p>Thank you. Booking BK-204 is confirmed.<p><label>Find <input></label>`,
		steps: steps{`Note the booking number as <<booking>>`, `Type <<booking>> into Find => The Find field shows "BK-204"`},
	}, {
		name: "two values with no label", verdict: run.Blocked,
		html:  `<p>Booking BK-204 replaces booking BK-203.`,
		steps: steps{`Note the booking number as <<booking>>`},
	}, {
		name:  "the tooltip of what was clicked",
		html:  `<button onclick="key.hidden = true; tip.hidden = false">Heron</button><p id="key">H-17<p id="tip" role="tooltip" hidden>H-17`,
		steps: steps{`Click Heron => "H-17" is not shown`},
	}, {
		name:  "an entry that is still there",
		html:  `<ul><li><a href="/1">Heron</a><li id="otter"><a href="/2">Otter</a></ul><button onclick="otter.remove()">Scrap</button>`,
		steps: steps{`Click Scrap => Heron is still there`},
	}, {
		name:  "text of several lines",
		html:  log + `<textarea aria-label="Notes" oninput="say(value.split('\n').length + ' lines')"></textarea>`,
		steps: steps{"Type \"Oars\nRopes\" into Notes => \"2 lines\" is shown"},
	}, {
		name:  "fields that a step describes",
		html:  `<label>Work email <input></label><label><input type="checkbox"> I accept the terms of hire</label>`,
		steps: steps{`Type "a@b.c" into the email field => The "Work email" field shows "a@b.c"`, `Tick the terms checkbox => The checkbox is checked`},
	}, {
		name:  "the search term",
		html:  `<input placeholder="Search boats"><input placeholder="Name">`,
		steps: steps{`Change the search term to "otter" => The "Search boats" field shows "otter"`},
	}, {
		name: "a field that only speaks of the thing", verdict: run.Blocked,
		html:  `<label>Email subject <input></label><label>Title <input></label>`,
		steps: steps{`Type "a@b.c" into the email field`},
	}, {
		name:  "an absence of what an earlier page showed",
		html:  `<ul><li>Plum jam<li>Pear jam</ul><a href="/next">Next</a>`,
		site:  site{"/next": `<a href="/last">Last</a>`, "/last": `<ul><li>Pear jam<li>Fig jam</ul>`},
		steps: steps{`Click Next`, `Click Last => Plum jam is not listed`},
	}})
}

func TestASplashScreenIsAPageOnItsWay(t *testing.T) {
	// It outlasts one step timeout.
	page := `<p id="splash">Setting up your desk…</p><script>const start = Date.now(); setInterval(() => { if (Date.now() - start > 2500 && !$("input")) splash.innerHTML = "<input placeholder=Name>" }, 100)</script>`
	b := newBench(t)
	want(t, b.run(t, site{"/": page}, `Open the shop => The "Name" field is shown`), run.Passed, 0)
	page = `<button>Menu</button>` + strings.Replace(page, "Setting up your desk…", "Loading desks", 1)
	want(t, b.run(t, site{"/": page}, `Type Ann into Name => The "Name" field shows "Ann"`), run.Passed, 0)
}

func TestWithNoModelAnUnquotedNameIsAwaitedLikeAnyOther(t *testing.T) {
	// Nothing tells of the work of a worker.
	const late = `<h1>Desk</h1><a href="/">Home</a><div id="desk"></div><script>
		const later = (html) => { new Worker(URL.createObjectURL(new Blob(["setTimeout(() => postMessage(0), 2000)"]))).onmessage = () => { desk.innerHTML = html } }
		later('<button onclick="later(\'<ul><li>Heron<li>Otter</ul>\')">Boats</button>')</script>`
	play(t, []scenario{{name: "a control and a result", html: late, steps: steps{`Click Boats => Heron is listed`}}})
}

func TestARowsLinkIsClickedAndItsCheckboxTicked(t *testing.T) {
	const row = `<table><tr><td><input type="checkbox" aria-labelledby="name"><td><a id="name" href="/boat">Heron</a><td>4 seats</table>`
	play(t, []scenario{
		{name: "click", html: row, site: site{"/boat": `Moored`}, steps: steps{`Click Heron => "Moored" is shown`}},
		{name: "tick", html: row, steps: steps{`Tick Heron => Heron is ticked`}},
	})
}
