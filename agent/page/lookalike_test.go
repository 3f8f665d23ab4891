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
		pass:  say{`"Jam" is listed`, `Tax is $2`},
		never: say{`The Status of Tea is Paid`, `Price is $20`, `Fee is $3`, `Fee is not $3`},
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
