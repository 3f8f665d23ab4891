package page_test

import "testing"

const strips = `<style>.a, .b { display: flex; width: 600px } .a > *, .b > * { width: 200px }</style>`

func TestATableThatIsOnlyDrawnIsReadAsOne(t *testing.T) {
	judge(t, []sample{{
		name: "rows apart from their head",
		html: strips + `<div><p>Fleet</p><div class="a"><div><button>Boat</button></div><div>Out</div><div>Back</div></div><div>
			<div><div class="a"><div>Heron</div><div>25/03/2031</div><div></div></div></div>
			<div><div class="a"><div>Otter</div><div>02/04/2031</div><div><button>14</button></div></div></div>
			<div><div class="a"><div>Pike</div><div>01/05/2031</div><div>9</div></div></div></div></div>`,
		pass: say{`The table has 3 rows`, `The Back of Otter is 14`, `Back for Pike is 9`, `"Heron" is in the first row`, `The table has a Boat column`,
			`The table is sorted by Out in ascending order`, `The "Back" column in the row for "Pike" shows 9`, `Only Heron, Otter and Pike are listed`},
		fail: say{`The table has 4 rows`, `The Back of Otter is 9`, `The Back of Heron is 14`, `The table is sorted by Out in descending order`,
			`The "Back" column in the row for "Otter" shows 9`},
		never: say{`"Fleet" is shown in the table`, `The table contains "Fleet"`, `"Boat" is listed`, `The Back of Carp is 9`},
	}, {
		name: "a head that is called so, over rows that are links",
		html: strips + `<div><div class="a head"><div>Boat</div><div>Seats</div></div>
			<a class="a" href="/1"><div>Heron</div><div>2</div></a><a class="a" href="/2"><div>Otter</div><div>4</div></a></div>`,
		pass: say{`The Seats of Otter is 4`, `The table has 2 rows`}, fail: say{`The Seats of Heron is 4`},
	}, {
		name: "one grid of cells",
		html: `<div style="display: grid; grid-template-columns: 99px 99px 99px"><b>Boat</b><b>Seats</b><b>Fee</b>
			<div>Heron</div><div>2</div><div>14</div><div>Otter</div><div>4</div><div>30</div></div>`,
		pass: say{`The Seats of Otter is 4`, `The row for Heron shows 14`, `The table has 2 rows`},
		fail: say{`The Seats of Heron is 4`, `The row for Heron shows 30`}, never: say{`Boat is "Seats"`},
	}, {
		name:  "a grid of tiles",
		html:  `<div style="display: grid; grid-template-columns: 99px 99px 99px"><p>Ann<p>Bob<p>Cy<p>Di<p>Eve<p>Flo</div>`,
		never: say{`The table has 1 row`, `The Bob of Di is "Eve"`},
	}, {
		name:  "the columns of a layout",
		html:  strips + `<div><div class="a page-header"><div><h1>Fleet</h1></div><div>Help</div></div><div class="a"><div>Heron</div><div>Otter</div></div></div>`,
		never: say{`The table has 1 row`, `The Help of Heron is "Otter"`},
	}, {
		name:  "an empty table above another",
		html:  `<table><tr><th>Boat<th>Seats</table><br><table><tr><td>Fee<td>9</table>`,
		never: say{`The Seats of Fee is 9`},
	}, {
		name: "a first entry is no head",
		html: strips + `<div><div class="a unread"><div>Ann</div><div>Hello</div><div>Today</div></div>
			<div class="a"><div>Bob</div><div>Lunch</div><div>May</div></div><div class="a"><div>Cy</div><div>Keys</div><div>June</div></div></div>`,
		pass: say{`"Ann" is listed`}, never: say{`The table has 2 rows`, `The Hello of Bob is "Lunch"`},
	}, {
		name: "rows that are drawn out of order",
		html: `<div role="grid" style="display: flex; flex-direction: column"><div role="row"><b role="columnheader">Boat</b></div>
			<div role="row" style="order: 2"><b role="gridcell">Heron</b></div><div role="row"><b role="gridcell">Otter</b></div></div>`,
		pass: say{`"Otter" is in the first row`}, fail: say{`"Heron" is in the first row`, `The table is sorted by Boat in ascending order`},
	}})
}

const accordion = `<style>button { display: flex; gap: 40px }</style><h2>Boats</h2><div>
	<div class="fold"><button aria-expanded="true"><div>Heron</div><div>Moored</div></button><table><tr><th>Crew<td>Ann, Bob<tr><th>Seats<td>2</table></div>
	<div class="fold"><button aria-expanded="false"><div>Otter</div><div>At sea</div></button></div></div>
	<h2>Sailors</h2><ul><li>Cy<li>Di</ul><p>Fee: <b>7</b><p><label>Berths <input value="15"></label>`

func TestPanelsAndTheirValues(t *testing.T) {
	judge(t, []sample{{
		name: "an accordion", html: accordion,
		pass: say{`Otter is in the boat list`, `The Boats list has 2 items`, `The Heron panel is expanded`, `The Otter panel is collapsed`, `Otter shows "At sea"`,
			`The status of Heron is "Moored"`, `The row for Otter shows "At sea"`, `"Seats" is shown in the Heron panel`},
		fail: say{`The Boats list has 3 items`, `The Otter panel is expanded`, `Heron shows "At sea"`, `The status of Heron is "At sea"`,
			`"Seats" is shown in the Otter panel`},
		never: say{`Cy is in the boat list`, `The status of Heron is "2"`, `The owner of Heron is "Moored"`},
	}, {
		name: "what a step looks at", html: accordion,
		pass: say{`Look at Sailors => Cy is listed`, `Look at Crew => "Bob" is shown`, `Look at the "Berths" field => The value is 15`, `Look at the Fee => "7"`},
		fail: say{`Look at Sailors => "Otter" is listed`, `Look at Crew => "Cy" is shown`, `Look at the "Berths" field => The value is 5`,
			`Look at the status next to Heron => "At sea" is shown`},
		never: say{`Look at the Fee => "2" is shown`, `Look at the "Berths" field => "7" is shown`, `Look at the deposit => "7" is shown`},
	}, {
		name:  "one panel of several",
		html:  `<div class="panel">Tea</div><div class="panel">Milk</div>`,
		never: say{`"Tea" is shown in the panel`},
	}, {
		name: "figures over their captions, and beside them in a link",
		html: `<div style="display: flex; gap: 40px"><div><div>12</div><div>Open</div></div><div><div>30</div><div>Closed</div></div></div>
			<a href="/1" style="display: flex; gap: 40px"><div>Savings</div><div>80.50</div></a><a href="/2" style="display: flex; gap: 40px"><div>Cash</div><div>5.25</div></a>`,
		pass: say{`Open is 12`, `Closed is 30`, `Savings is 80.50`}, fail: say{`Open is 30`, `Savings is 5.25`},
	}, {
		name: "the line under a heading",
		html: `<h1>Trip</h1><h2>Skipper</h2><p>Ann<p>Bob<h2>Cook</h2><p>Cy`,
		pass: say{`Skipper is "Ann"`}, never: say{`Skipper is "Bob"`, `Skipper is "Cy"`, `Skipper is not "Ann"`},
	}, {
		name: "a list in groups",
		html: `<div class="letter"><h3>A</h3><ul><li>Ann</ul></div><div class="letter"><h3>B</h3><ul><li>Bob</ul></div>`,
		pass: say{`Only Ann and Bob are listed`}, never: say{`Only "Bob" is listed`, `The list has 1 item`},
	}, {
		name: "a table of facts beside a stack of panels", html: accordion,
		pass: say{`The first boat is Heron`}, fail: say{`The first boat is Otter`},
	}, {
		name: "entries with no labels",
		html: `<h1>Log</h1><ul class="changes"><li><a href="/a">Ann</a> <i>(New sail)</i><li><a href="/b">Bob</a> <i>(Fixed pump)</i></ul>`,
		pass: say{`The row for Ann's change shows "New sail"`, `The change list has 2 entries`},
		fail: say{`Look at the row for Ann => Its summary is "Fixed pump"`}, never: say{`The boat list has 2 entries`},
	}, {
		name:  "a branch of a tree",
		html:  `<ul><li>Deck<ul><li>Mast<li>Boom</ul><li>Cabin<ul><li>Stove</ul></ul>`,
		pass:  say{`Read the entries under Deck => They are in this order: Mast, Boom`},
		fail:  say{`Read the entries under Deck => They are in this order: Boom, Mast`},
		never: say{`Read the entries under Deck => They are in this order: Mast, Stove`},
	}})
}

func TestPartsAreFoundByWhereTheyStand(t *testing.T) {
	judge(t, []sample{{
		name: "a sidebar and a top bar with no names", path: "/trips",
		html: `<body style="margin: 0"><div style="height: 40px">Harbour <button>Help</button></div><div style="display: flex">
			<div style="width: 200px; height: 500px"><li><a href="/trips" class="active">Trips</a><li><a href="/boats">Boats</a><li><a href="/crew">Crew</a></div>
			<div style="flex: 1"><h1>June</h1><p>Regatta</div></div>`,
		pass: say{`"Boats" is shown in the sidebar`, `"Boats" is shown in the left menu`, `"Harbour" is shown in the top bar`, `"Harbour" is shown in the header`,
			`The Trips page is shown`, `The "Boats" tab is not selected`},
		fail:  say{`"Regatta" is shown in the sidebar`, `"Boats" is shown in the top bar`, `The "Boats" tab is selected`},
		never: say{`"Boats" is shown in the right menu`, `The Boats page is shown`},
	}, {
		name: "lines and boxes",
		html: `<p>Start the trip <a href="/1">Regatta</a> now<p>See <a href="/2">Cruise</a><div><h2>Index</h2><a href="/3">Knots</a></div>`,
		pass: say{`The "Regatta" link is shown in the "Start the trip" line`, `The "Knots" link is shown in the Index box`},
		fail: say{`The "Cruise" link is shown in the "Start the trip" line`, `The "Cruise" link is shown in the Index box`},
	}, {
		name:  "titles after their numbers",
		html:  `<p><a href="/1">BUG-2 The pump leaks</a><p><a href="/2">Why the mast creaks at night</a><p><a href="/3">12 oars</a>`,
		pass:  say{`The "The pump leaks" link is shown`},
		fail:  say{`The "oars" link is shown`, `The "pump" link is shown`},
		never: say{`The "the mast creaks" link is shown`},
	}})
}

func TestWhatComponentKitsMake(t *testing.T) {
	judge(t, []sample{{
		name: "a head and a body that are two tables",
		html: `<div><table width="400"><thead><tr><th>Guest<th>Paid</table></div><div><table width="400">
			<tr><td><div>Ann</div><small>Leeds</small><td><div>8</div><small>6</small><tr><td><div>Bob</div><div>Cy</div><td>9</table></div>`,
		pass:  say{`The table has 2 rows`, `The Paid of Bob is 9`, `The Guest of Leeds is Ann`},
		fail:  say{`The table is empty`, `The Paid of Bob is 8`, `The Guest of Leeds is "Bob"`},
		never: say{`The Paid of Ann is 8`, `The Guest of Ann is "Leeds"`, `The Guest of Cy is "Bob"`, `The Guest of Leeds is not "Ann"`},
	}, {
		name: "a title that is only large",
		html: `<div style="font-size: 30px">Booking 7</div><h3>Guests</h3>`,
		pass: say{`The heading is "Booking 7"`}, fail: say{`The heading is "Booking 8"`},
	}, {
		name: "counts and icon fonts in names",
		html: `<a href="/1">Inbox <span class="badge">3</span></a> <a href="/2">Page <i>2</i></a> <button><i class="material-icons">delete</i> Clear all</button>`,
		pass: say{`The "Inbox" link is shown`, `The "Clear all" button is shown`, `"delete" is not shown`},
		fail: say{`The "Page" link is shown`, `The "Inbox 4" link is shown`},
	}, {
		name: "the lanes of a board",
		html: `<div style="display: flex"><div><h4>To do</h4><p>Oars</div><div><h4>Done</h4><p>Hull</div></div>`,
		pass: say{`"Oars" is in the "To do" column`, `"Hull" is not in the "To do" column`}, fail: say{`"Hull" is in the "To do" column`},
	}, {
		name: "a table beside its filters",
		html: `<h1>Choose a boat</h1><input placeholder="Filter boats" value="he"><ul><li>All<li>Sold</ul><table><tr><th>Name<tr><td>Heron</table>`,
		pass: say{`The boats list has 1 entry`, `The filter box shows "he"`}, never: say{`The boats list has 2 entries`, `The crew list has 1 entry`},
	}, {
		name: "a form's row",
		html: `<div class="row"><label>Every <input value="15"></label><select><option>Days</select></div>`,
		pass: say{`Look at the Every row => The value is 15`}, fail: say{`Look at the Every row => The value is 5`},
	}, {
		name: "an order in a place that is not found", html: `<ul><li>Mast<li>Boom</ul>`,
		fail:  say{`Look at the part names => They are in this order: Boom, Mast`},
		never: say{`Look at the part names => They are in this order: Mast, Boom`},
	}, {
		name: "a label with a remark",
		html: `<p>Tax (25%): 37<p>Total (net): 148<p>Total: 185`,
		pass: say{`Tax is 37`, `Total is 185`}, fail: say{`Tax is 25`, `Total is 148`},
	}})
}

func TestThePagesHeadingMayStandBesideTheSitesName(t *testing.T) {
	const beside = `<style>body { display: flex } h1, h2 { font-size: 24px; margin: 0; width: 200px } h3 { font-size: 14px; margin: 0 }</style>`
	judge(t, []sample{{
		name: "a name above the menu", html: beside + `<div><h1>Ferry desk</h1></div><div><h2>Boats</h2><h2>Fees</h2></div>`,
		pass: say{`The page heading is "Boats"`}, never: say{`The page heading is "Fees"`},
	}, {
		name: "a smaller heading at the side", html: beside + `<div><h1>Boats</h1></div><div><h3>Filters</h3></div>`,
		pass: say{`The page heading is "Boats"`}, never: say{`The page heading is "Filters"`},
	}})
}

func TestACaptionReachesPastAnEmptyDropdown(t *testing.T) {
	judge(t, []sample{{
		name: "an operator before the value",
		html: `<table><tr><th>Boat<td><select><option><option>NULL</select><td><input value="Heron">
			<tr><th>Port<td><select><option><option>Oslo</select><td>Other <input value="Bergen"></table>`,
		pass: say{`The Boat field contains "Heron"`}, fail: say{`The Boat field is empty`}, never: say{`The Port field contains "Bergen"`},
	}})
}

func TestWordsThatOnlyStandNearbyProveNothing(t *testing.T) {
	judge(t, []sample{{
		name:  "a placeholder is no message",
		html:  `<input aria-label="Boat" placeholder="Boat is required">`,
		never: say{`The error "Boat is required" is shown`, `The message "Boat is required" is shown`},
	}, {
		name: "a control under a heading",
		html: `<h1>Fleet</h1><h2>Berth</h2><p>North</p><h2>State</h2><div><a href="#1">Open</a></div><div><a href="#2">Closed</a></div>`,
		pass: say{`Berth is North`}, never: say{`State is Open`},
	}, {
		name: "a link in an entry",
		html: `<ul><li><b>Heron</b> <span>Closed</span> <a href="/1">Open</a><li><b>Otter</b> <span>Closed</span> <a href="/2">Open</a></ul>`,
		pass: say{`The status of Heron is Closed`}, never: say{`The status of Heron is Open`},
	}, {
		name:  "a value that is struck out",
		html:  `<table><tr><th>Boat<th>Status<tr><td>Heron<td><s>Paid</s><br><small>Refunded</small></table>`,
		never: say{`The Status of Heron is Paid`},
	}, {
		name: "an entry that mentions another",
		html: `<ul><li><p>Heron</p><p>tows</p><p>Otter</p><li><p>Otter</p></ul>`,
		pass: say{`Heron is first`}, never: say{`Otter is first`},
	}})
}
