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
