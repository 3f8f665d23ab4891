package page_test

import "testing"

func TestALookalikeProvesNothing(t *testing.T) {
	judge(t, []sample{{
		name:  "plain words beside an error",
		html:  `<p>Saved</p><div class="alert alert-danger">The disk is full</div>`,
		pass:  say{`An error message is displayed showing "The disk is full"`, `"Saved" is shown`},
		never: say{`An error message is displayed showing "Saved"`, `Error message "Saved" is shown`, `Error: "Saved"`},
	}, {
		name: "an error that is only plain words",
		html: `<p style="color:red">The disk is full</p>`,
		pass: say{`Error message "The disk is full" is shown`},
	}, {
		name: "icons that do something to the thing",
		html: `<button aria-label="Remove from cart" class="remove-from-cart">×</button> <button title="Clear search">×</button>
			<button aria-label="Open settings"><svg width=9 height=9></svg></button> <button aria-label="Add user"><i class="icon-user" style="padding:5px"></i></button>`,
		pass:  say{`The remove icon is shown`, `The settings icon is shown`, `The user icon is shown`, `The clear search icon is shown`},
		never: say{`The cart icon is shown`, `The search icon is shown`},
	}, {
		name:  "a list in two parts",
		html:  `<h2>Pinned</h2><ul><li>Tea<li>Jam</ul><h2>Others</h2><ul><li>Milk<li>Rice</ul>`,
		pass:  say{`Tea is first`, `Rice is last`, `Milk is first in the Others list`},
		never: say{`Milk is first`, `Jam is last`, `Jam is not last`},
	}, {
		name: "values that are struck out",
		html: `<style>.was{text-decoration:line-through}</style>
			<table><tr><th>Item<th>Status<tr><td>Tea<td><div class=was>Paid</div><small>Refunded</small></table>
			<div><div>Price:</div><div class=was><span>$20</span></div><div>$15</div></div><p>Fee: <s>$3</s></p><p>Tax: $2</p><ul><li class=was>Jam</ul>`,
		pass:  say{`"Jam" is listed`, `Tax is $2`, `The Status of Tea is Refunded`},
		never: say{`The Status of Tea is Paid`, `Price is $20`, `Fee is $3`, `Fee is not $3`},
	}, {
		name: "an old price beside the new",
		html: `<table><tr><th>Item<th>Price<tr><td>Tea<td><del>$40</del> <b>$30</b></table><p>Fee: <s>$5</s> Free</p>`,
		pass: say{`Tea is listed with price $30`, `Fee is Free`},
		fail: say{`Tea is listed with price $40`, `Fee is $5`},
	}, {
		name: "names that other rows only refer to",
		html: `<table><tr><th>No<th>Name<th>Role<th>Manager<th>Buddy<tr><td>1<td>Bob<td>Viewer<td>Ann<td>Cy<tr><td>2<td>Cy<td>Editor<td>Eva<td>Dan</table>`,
		pass: say{`Cy is listed with role Editor`, `The row for Bob shows Ann`, `Cy is last`, `The order is Bob, Cy`, `Only Bob and Cy are listed`,
			`"Ann" is listed in the Manager column`, `The first manager is Ann`, `The row for Viewer shows Bob`},
		never: say{`Ann is listed`, `Dan is listed`, `Ann is first`, `Cy is first`, `The row for Ann shows Viewer`, `Ann is listed with role Viewer`,
			`Only Ann and Cy are listed`, `The order is Ann, Cy`, `The table has a row for Dan`, `Bob is not listed`},
	}, {
		name:  "an entry that is there twice",
		html:  `<table><tr><th>No<th>Item<th>Kind<tr><td>1<td>Tea<td>Drink<tr><td>2<td>Milk<td>Drink<tr><td>3<td>Milk<td>Drink</table>`,
		pass:  say{`Only "Drink" is listed`, `Only Tea, Milk and Milk are listed`},
		never: say{`Only Tea and Milk are listed`},
	}, {
		name: "figures before their captions",
		html: `<style>.row{display:flex;gap:9px}</style><h1>Ann</h1>
			<div class=row><div><b>14</b> <span>Posts</span></div><div><b>230</b> <span>Fans</span></div><div><b>87</b> <span>Likes</span></div></div>
			<div class=row><span>950</span><span>Visits</span><span>31</span><span>Sales</span></div>
			<div class=row><span>Rooms</span><span>4</span><span>Beds</span><span>2</span><span>Baths</span><span>1</span></div>
			<div class=row><span>Today</span><span>7</span><span>Calls</span><span>9</span><span>Mails</span></div>`,
		pass:  say{`Posts is 14`, `Fans is 230`, `Visits is 950`, `Beds is 2`},
		fail:  say{`Posts is 230`, `Fans is 87`, `Fans is not 230`, `Visits is 31`, `Beds is 4`},
		never: say{`Calls is 9`, `Likes is 950`},
	}, {
		name: "a figure between a caption and small print, and one between buttons",
		html: `<div><div>Revenue</div><div style="font-size:30px">$120</div><small>Target $150</small></div>
			<div style="display:flex"><span>Adults</span><button>−</button><span>2</span><button>+</button></div><p>Children <button>-</button> <span>0</span> <button>+</button>`,
		pass: say{`Revenue is $120`, `Adults is 2`, `Children is 0`},
		fail: say{`Revenue is $150`, `Adults is 3`},
	}, {
		name:  "some of a whole",
		html:  `<p>2 of 5 tasks completed</p><p>Showing 1-10 of 120 results</p>`,
		pass:  say{`"2 of 5 tasks completed" is shown`, `"120 results" is shown`},
		never: say{`"5 tasks completed" is shown`},
	}, {
		name:  "cards side by side",
		html:  `<ul style="display:flex;gap:40px"><li>Tea<li>Milk</ul>`,
		pass:  say{`The order is Tea, Milk`},
		never: say{`"Tea" is listed above "Milk"`, `"Milk" is listed below "Tea"`},
	}, {
		name: "answers that are only offered",
		html: `<h1>Quote</h1><fieldset><legend>Smoker</legend><label><input type=radio>Yes</label><label><input type=radio checked>No</label></fieldset>
			<fieldset><legend>Payment</legend><div><input type=radio id=m><label for=m>Monthly</label></div><div><input type=radio id=y checked><label for=y>Yearly</label></div></fieldset>
			<p>Fuel: <input type=radio> Petrol <input type=radio checked> Diesel</p>
			<div><div>Excess</div><div><button aria-pressed=false>Low</button> <button aria-pressed=true>High</button></div></div>
			<p>Size: <button>Small</button> <button>Large</button></p>
			<table><tr><th>Name<th>Roll<th>Status<th><tr><td>Lou<td><label><input type=radio>Present</label> <label><input type=radio checked>Absent</label>
			<td><label><input type=checkbox> Called</label><td><a href=#>Complete</a></table>`,
		pass:  say{`Smoker is No`, `Payment is Yearly`, `Payment is not Monthly`, `Fuel is Diesel`, `Excess is High`, `Lou is marked Absent`, `Roll in the row for Lou is Absent`},
		fail:  say{`Smoker is Yes`, `Payment is Monthly`, `Fuel is Petrol`, `Excess is Low`, `Lou is listed with status Called`},
		never: say{`Smoker is Yearly`, `Size is Small`, `Size is not Small`, `Lou is marked Present`, `The row for Lou shows Complete`, `Look at Payment => Monthly`},
	}, {
		name: "a name that labels its row's checkbox",
		html: `<table><tr><th>Item<th>Code<tr><td><label><input type=checkbox> Milk</label><td>M1<tr><td><label><input type=checkbox> Tea</label><td>T1</table>`,
		pass: say{`Item in the row for M1 is Milk`, `The row for T1 shows Tea`},
	}, {
		name: "a tree",
		html: `<ul role=tree><li role=treeitem>Deeds<ul role=group><li role=treeitem>lease<li role=treeitem>will</ul><li role=treeitem>Old<ul role=group><li role=treeitem>bill</ul></ul>`,
		pass: say{`"lease" is shown under Deeds`, `"will" is listed under Deeds`, `"bill" is not shown under Deeds`},
		fail: say{`"bill" is shown under Deeds`, `"lease" is not shown under Deeds`},
	}, {
		name: "groups under bands and bold lines",
		html: `<style>.t{font-weight:600}</style><table><tr><th>Parcel<th>To<tr><td colspan=2>Sent (1)<tr><td>P-1<td>Bergen<tr><td colspan=2>Lost (1)<tr><td>P-2<td>Oslo</table>
			<div><div class=t>Pending</div><div>Tea</div><div class=t>Shipped</div><div>Jam</div></div>
			<div style="display:flex;gap:50px"><div><div style="display:flex"><b>Doing</b><span>1</span></div><p>Paint</div><div><div style="display:flex"><b>Done</b><span>1</span></div><p>Sand</div></div>`,
		pass: say{`P-1 is listed under Sent`, `P-2 is listed under Lost`, `"Tea" is shown under Pending`, `"Jam" is shown in the Shipped section`,
			`"Sand" is shown in the Done column`, `P-1 is listed with To Bergen`},
		fail: say{`"P-2" is listed under Sent`, `"Jam" is shown under Pending`, `"Jam" is shown in the Pending section`, `"Paint" is shown in the Done column`, `P-1 is listed with To Oslo`},
	}, {
		name:  "signs that make another value",
		html:  `<table><tr><th>Name<th>Grade<th>Plan<th>Visits<tr><td>Cy<td>A-<td>Pro+<td>&lt;5</table><p>Rating: AA-</p><p>Orders > 1001</p><p>Tea + Milk</p>`,
		pass:  say{`The row for Cy shows "A-"`, `Cy is listed with Grade A-`, `"1001" is shown`, `"Tea" is shown`},
		never: say{`The row for Cy shows "A"`, `The row for Cy shows "Pro"`, `The row for Cy shows "5"`, `"Rating: AA" is shown`},
	}, {
		name:  "tags, and controls that would add one",
		html:  `<span class=chip>Big</span> <div class=tags><a href=/t>Old</a></div><p>Add: <button>Hot</button> <a href=/u>Urgent</a>`,
		pass:  say{`The "Big" tag is shown`, `The "Old" tag is shown`},
		never: say{`The "Hot" chip is shown`, `The "Urgent" tag is shown`, `The "Urgent" badge is shown`},
	}, {
		name: "links among tags",
		html: `<div class=tags><span class=badge>New</span> <a href=/a>Archived</a></div>
			<div class=badge-row><span class=badge>Won</span> <a href=/b>Lost</a></div><span class=chip><a href=/c>Gold</a> <button>×</button></span>`,
		pass:  say{`The "New" badge is shown`, `The "Gold" chip is shown`},
		never: say{`The "Archived" badge is shown`, `The "Lost" badge is shown`},
	}, {
		name:  "debts in brackets",
		html:  `<table><tr><th>Name<th>Balance<tr><td>Gus<td>(250)<tr><td>Ida<td>($12.50)</table><p>Reviews <span>(31)</span></p>`,
		pass:  say{`The row for Gus shows "(250)"`, `The Balance of Gus is "(250)"`, `"31" is shown`},
		never: say{`The row for Gus shows "250"`, `The Balance of Gus is 250`, `The row for Ida shows "$12.50"`, `"$12.50" is shown`},
	}, {
		name:  "words that a field shows while it is empty",
		html:  `<h1>Wiki</h1><input placeholder="Search"><input placeholder="Title" value="Tea">`,
		pass:  say{`"Search" is shown`, `"Title" is not shown`, `The error "Search" is not shown`},
		never: say{`"Search" is not shown`},
	}, {
		name: "a caption's words in a sentence",
		html: `<p>Hold the shift key while you click a shape to select all of its neighbours at once</p>
			<p>Your changes have been saved successfully</p><p role=status>The three files that you chose were moved to the folder which you last used</p>`,
		pass:  say{`"select all" is shown`, `"Saved" is shown`, `"Moved" is shown`, `"Select all of its neighbours" is shown`},
		never: say{`"Select all" is shown`, `"Select all" is not shown`},
	}, {
		name: "cards beside a table",
		html: `<div class=card><h3>Tea</h3>$4</div><div class=card><h3>Jam</h3>$3</div>
			<aside><table><tr><th>Item<th>Amount<tr><td>Tea<td>$8</table></aside>`,
		pass:  say{`The table contains "Tea"`, `The row for Tea shows $8`, `The table has 1 row`, `"Jam" is listed`},
		fail:  say{`The row for Tea shows $4`},
		never: say{`The table contains "Jam"`, `"Tea" is not listed in the table`},
	}, {
		name:  "cards where a table has gone",
		html:  `<div class=card><h3>Tea</h3>$4</div><div class=card><h3>Jam</h3>$3</div><p>Your cart is empty`,
		never: say{`The table contains "Tea"`},
	}, {
		name: "strips whose parts are made alike",
		html: `<style>div{display:flex;gap:9px}</style><section>
			<div><span>Ann</span><span onclick="" style="cursor:pointer">Lunch</span><button>Archive</button></div>
			<div><span>Bob</span><span onclick="" style="cursor:pointer">Invoice</span><button>Restore</button></div></section>`,
		pass: say{`The "Archive" button is shown in the row for Lunch`, `The row for Lunch shows Ann`},
		fail: say{`The "Restore" button is shown in the row for Lunch`, `The row for Lunch shows Bob`},
	}, {
		name: "two forms",
		html: `<form><h2>Guest</h2><label>Name <input value=Ann></label></form>
			<form><h2>Host</h2><label>City <input value=Oslo></label><label><input type=checkbox checked> Breakfast</label></form>`,
		pass:  say{`The Guest form opens with Name set to Ann`, `The Host form opens with Breakfast ticked and City set to Oslo`},
		never: say{`The Guest form opens with City set to Oslo`, `The Guest form opens with Breakfast ticked`},
	}, {
		name: "a form that is only its page's heading",
		html: `<h1>Guest</h1><div><label>Name <input value=Ann></label></div>`,
		pass: say{`The Guest form opens with Name set to Ann`},
	}})
}
