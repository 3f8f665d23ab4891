package page_test

import (
	"testing"

	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/run"
)

func TestTextIsReadAsACarefulPersonReadsIt(t *testing.T) {
	judge(t, []sample{{
		name: "whole numbers",
		html: `<p>13 books<p>Weight 2.5 kg<p>Balance -$40<p>Opens 19:30<p>Price 1,250 EUR<p>Rate .7 percent<p>Rent 4 800 kr<p><b>2</b><b>6</b> seats`,
		pass: say{`"13 books" is shown`, `"13  BOOKS" is shown`, `"1250 EUR" is shown`, `"3 books" is not shown`, `"4 800 kr" is shown`, `"26 seats" is shown`},
		fail: say{`"3 books" is shown`, `"5 kg" is shown`, `"$40" is shown`, `"9:30" is shown`, `"250 EUR" is shown`, `"Weight 2" is shown`,
			`"13 books" is not shown`, `"6 seats" is shown`, `"7 percent" is shown`, `3 books`},
		never: say{`3 volumes`, `"800 kr" is shown`, `"Rent 4" is shown`},
	}, {
		name: "denials",
		html: `<p>Not saved<p>The file couldn’t be uploaded<p>Unpaid<p>Non-refundable<p>The mail has <b>not</b> been sent<p>No changes were applied
			<p>The order was not successfully placed<p>None of the rows were imported<p>Nothing has been deleted`,
		pass:  say{`"Not saved" is shown`, `"couldn't be uploaded" is shown`, `"Saved" is not shown`, `"No changes were applied" is shown`},
		fail:  say{`"Saved" is shown`, `"Uploaded" is shown`, `"Paid" is shown`, `"Refundable" is shown`, `"Sent" is shown`},
		never: say{`"Applied" is shown`, `"Placed" is shown`, `"Imported" is shown`, `"Deleted" is shown`},
	}, {
		name: "a denial in another clause",
		html: `<p>No problem, your order is confirmed<p>Do not close this tab. Payment received`,
		pass: say{`"order is confirmed" is shown`, `"Payment received" is shown`},
	}, {
		name: "text that nobody sees",
		html: `<body style="overflow-x: hidden"><h1>Report</h1><p hidden>Alpha<p style="visibility: hidden">Bravo<p style="opacity: 0">Charlie
			<p style="position: absolute; left: -9999px">Delta<p style="height: 0; overflow: hidden">Echo<p style="font-size: 0">Foxtrot
			<p style="-webkit-text-fill-color: transparent">Uniform<p style="color: transparent">Golf<details><summary>More</summary>Hotel</details><p style="transform: scale(0)">India<p style="filter: opacity(0)">Victor
			<p style="position: absolute; clip: rect(0 0 0 0)">Juliet<p style="clip-path: inset(100%)">Kilo<p style="clip-path: circle(0)">Lima
			<p style="position: fixed; right: 0; top: 0; transform: translateX(100%)">Mike<p style="position: absolute; left: 100%; top: 0">November</p>
			<select><option>First<option>Oscar</select><p title="Papa" aria-label="Papa">Tip<input type="hidden" value="Quebec">
			<iframe style="visibility: hidden" srcdoc="Romeo"></iframe><dialog>Sierra</dialog><div hidden="until-found">Tango</div>
			<p style="margin-top: 3000px">Far below`,
		pass: say{`"Far below" is shown`, `"Alpha" is not shown`, `"Charlie" is not shown`, `"Hotel" is not shown`},
		fail: say{`"Alpha" is shown`, `"Bravo" is shown`, `"Charlie" is shown`, `"Delta" is shown`, `"Echo" is shown`, `"Foxtrot" is shown`, `"Golf" is shown`,
			`"Hotel" is shown`, `"India" is shown`, `"Juliet" is shown`, `"Kilo" is shown`, `"Lima" is shown`, `"Mike" is shown`, `"November" is shown`,
			`"Oscar" is shown`, `"Papa" is shown`, `"Quebec" is shown`, `"Romeo" is shown`, `"Sierra" is shown`, `"Tango" is shown`, `"Uniform" is shown`, `"Victor" is shown`,
			`"Far below" is not shown`},
	}, {
		name: "text that is drawn in unusual ways",
		html: `<style>.new::after { content: "Fresh" }</style><p class="new"></p><p aria-hidden="true">Decor<p>Ac<i>cess</i> <span>denied</span>
			<div><template shadowrootmode="open">Shadowed</template></div><iframe srcdoc="Framed"></iframe><svg><text y="20">Drawn</text></svg>
			<div style="height: 20px; overflow: auto"><p style="margin-top: 400px">Scrolled</div><input type="submit" value="Send">`,
		fail: say{`"Fresh" is not shown`, `"Decor" is not shown`, `"Access denied" is not shown`, `"Shadowed" is not shown`, `"Framed" is not shown`,
			`"Drawn" is not shown`, `"Scrolled" is not shown`, `"Send" is not shown`},
	}, {
		name: "words of neighbours do not join",
		html: `<table><tr><td>Ann<td>Paid<tr><td>Bob<td>Due</table><p>Order 7<p>shipped late`,
		fail: say{`"Paid Bob today" is shown`, `"7 shipped" is shown`},
	}, {
		name: "what was typed is no result", typed: "piano violin cello harp flute tuba",
		html: `<input aria-label="Search" value="piano"><div contenteditable>violin</div><p>No results for “cello”<p>We could not find harp anywhere
			<p>0 products match <b>flute</b><p>Search: tuba</p>`,
		pass:  say{`"piano" is not shown`, `"cello" is not listed`, `The "Search" field contains "piano"`},
		fail:  say{`"piano" is shown`, `"violin" is shown`, `"cello" is shown`},
		never: say{`"harp" is shown`, `"flute" is shown`, `"tuba" is shown`, `"flute" is listed`},
	}, {
		name:  "what the app put into a field is on the page",
		html:  `<h1>Profile</h1><label>Salary <input value="90000"></label><textarea>Call the bank today</textarea><select><option>Norway</select>`,
		never: say{`"90000" is not shown`, `"the bank" is not shown`, `"Norway" is not shown`},
	}, {
		name:  "a control's caption is no message",
		html:  `<nav><a href="/saved">Saved</a></nav><table><tr><th>Name<th>Updated<tr><td>Ann<td>May</table><button>Done</button><p role="status">Sent`,
		pass:  say{`The message "Sent" is shown`, `"Saved" is shown`, `"Sent" or "Queued" is shown`},
		fail:  say{`"Lost" or "Queued" is shown`, `The message "Sent" is not shown`},
		never: say{`The message "Saved" is shown`, `The success message "Updated" is shown`, `The message "Done" is shown`},
	}, {
		name: "a message of the other sort",
		html: `<p class="error">Card declined<p class="alert-success">Could not save<p>Payment accepted: No`,
		pass: say{`The error message "Card declined" is shown`},
		never: say{`The success message "Card declined" is shown`, `The error message "Could not save" is shown`, `A success message is shown`,
			`The message "Payment accepted" is shown`},
	}, {
		name:  "a footer's heading is not the page's",
		html:  `<h1>Sign up</h1><footer><h4>Welcome back</h4></footer>`,
		pass:  say{`The heading "Welcome back" is shown in the footer`},
		never: say{`The heading "Welcome back" is shown`, `The heading is "Welcome back"`},
	}, {
		name: "an error under another field",
		html: `<form><div><label>Email <input></label></div><div><label>Phone <input></label><p class="error">Required</div><div><label>Zip <input></label></div></form>`,
		pass: say{`"Required" is shown under the "Phone" field`},
		never: say{`"Required" is shown under the "Email" field`, `"Required" is shown next to the "Email" field`, `"Required" is shown under the "Zip" field`,
			`An error is shown under the "Email" field`, `No error is shown under the "Phone" field`},
	}, {
		name: "the card next door",
		html: `<div class="card"><h3>Mug</h3><p>$14</p><button>Add</button></div><div class="card"><h3>Lamp</h3><p>$120<p>Sold out</div>`,
		pass: say{`"Sold out" is shown for "Lamp"`, `The "Add" button is shown for "Mug"`},
		never: say{`"Sold out" is shown for "Mug"`, `"Sold out" is shown next to "Mug"`, `"$120" is shown under "Mug"`, `The "Add" button is shown for "Lamp"`,
			`"Sold out" is not shown for "Lamp"`},
	}, {
		name: "a check keeps its region",
		html: `<h1>Sign up</h1><section><h2>Billing</h2><p>Oslo</section><section><h2>Shipping</h2><p>Bergen</section><footer><p>Welcome back</footer>`,
		pass: say{`The heading is "Sign up"`, `"Oslo" is shown in the "Billing" section`, `"Welcome back" is shown in the footer`, `"Oslo" is not shown in the "Shipping" section`},
		fail: say{`The heading is "Welcome back"`, `The heading "Welcome back" is shown`, `"Bergen" is shown in the "Billing" section`,
			`"Oslo" is shown in the footer`, `"Oslo" is not shown in the "Billing" section`},
		never: say{`"Oslo" is not shown in the "Payment" section`, `Premium badge is not shown`},
	}})
}

func TestValuesAreComparedWhole(t *testing.T) {
	judge(t, []sample{{
		name: "labelled values",
		html: `<p>Subtotal: $30.00<p>Total: $31.00<p>Status: Not active<dl><dt>Owner<dd>Ann Lee<dt>Grade<dd>A-</dl><p>Change: -5<p>Price: <del>$80</del> <ins>$60</ins>
			<p>Cost: <s>80</s> <b>60</b><p>Shipping: Free over $50<p>Sum: 3 million<p>Debt: − $9<p>Size: 5 GB<p>Tax: $5<p>Tax: $6
			<p>Unread: 99+<p>Delay: &lt;5<p>Discount: 10%<p>Reference: INV-2031-77<p>Fee: <span>$4</span> <span>per month</span>
			<p><b role="status" aria-label="Open tasks">7</b>`,
		pass: say{`"Open tasks" is "7"`, `The total is 31`, `The total is $31.00`, `The total is not 30`, `The owner is "Ann Lee"`, `The grade is "A-"`, `The change is -5`, `The fee is $4`,
			`The reference starts with "INV-"`, `The reference ends with "77"`, `The owner contains "Lee"`, `The discount is 10%`, `The size is 5`, `The unread is "99+"`},
		fail: say{`"Open tasks" is "8"`, `The total is 30`, `The total is 3`, `The total is €31`, `The total is not 31`, `The status is "Active"`, `The owner is "Ann"`, `The change is 5`,
			`The reference starts with "ORD-"`, `The reference ends with "78"`, `The owner contains "Le"`, `The owner does not contain "Lee"`, `The discount is $10`},
		never: say{`The price is $80`, `The cost is 80`, `The grade is "A"`, `The unread is 99`, `The delay is 5`, `The duty is 31`,
			`The shipping is $50`, `The sum is 3`, `The debt is $9`, `The tax is $5`},
	}, {
		name: "fields",
		html: `<p><label>Name <input value="Ann" placeholder="Bob"></label><p><label>City <input placeholder="Oslo"></label><p><label>Notes <input value="no milk"></label>
			<p><label>Size <select><option>Small<option selected>Large</select></label><p><label>Due <input type="date" value="2031-04-17"></label>
			<p><label>Password <input type="password" value="open sesame"></label>`,
		pass: say{`The "Name" field shows "Ann"`, `The "Size" dropdown shows "Large"`, `The "Due" field shows "17 April 2031"`, `"Large" is selected`},
		fail: say{`The "Name" field shows "Bob"`, `The "City" field shows "Oslo"`, `The "Size" dropdown shows "Small"`, `The "Due" field shows "18 April 2031"`,
			`"Small" is selected`},
		never: say{`The "Password" field shows "••••"`, `The "Notes" field does not contain "milk"`},
	}, {
		name: "rows and columns",
		html: `<table><tr><th>Name<th>Status<th>Manager<th><tr><td>Ann<td>Inactive<td>Cy<td><button>Active</button><tr><td>Joann<td>Active<td>Di<td>
			<tr><td>Bob<td>Open<td>Closed<td><tr><td>Eve<td>Open<td>Cy<td><tr><td>Eve<td>Closed<td>Cy<td></table>`,
		pass: say{`The "Joann" row shows "Active"`, `The "Status" column of the "Bob" row is "Open"`, `Bob has status Open`, `"Bob" is listed`, `"Zed" is not listed`},
		fail: say{`The "Bob" row shows "Active"`, `Ann has status Active`, `Bob has status Closed`, `"Zed" is listed`, `"Bob" is not listed`, `"Jo" is listed`,
			`No row has the status "Open"`},
		never: say{`The "Ann" row shows "Active"`, `Eve has status Open`, `"Manager" is listed`, `The "Zed" row does not show "Active"`},
	}, {
		name: "the address", path: "/orders/12?tab=lines", html: `<title>Order 12 | Shop</title><h1>Order 12</h1>`,
		pass: say{`The URL contains /orders/12`, `The URL is /orders/12`, `The URL contains "tab=lines"`, `The URL does not contain /login`, `The title contains "Shop"`},
		fail: say{`The URL contains /orders/1`, `The URL is /orders`, `The URL ends with /orders`, `The URL does not contain /orders`, `The title is "Order 1"`,
			`The user is redirected to /`},
	}, {
		name: "an address to come back to is not where the browser is", path: "/login?next=/dashboard", html: `<h1>Sign in</h1>`,
		pass:  say{`The URL contains /login`, `The URL contains "next=/dashboard"`},
		fail:  say{`The user is redirected to /dashboard`},
		never: say{`The URL contains /dashboard`},
	}, {
		name: "the root address", path: "/", html: `<h1>Home</h1>`,
		pass: say{`The user is redirected to /`},
	}})
}

func TestControlsAndTheirStates(t *testing.T) {
	judge(t, []sample{{
		name: "presence",
		html: `<button>Save as new</button> <a href="/in">Log in</a> <button hidden>Delete</button> <button style="opacity: 0">Undo</button> <button>€10</button>
			<img alt="Logo" src="/missing.png" width="80" height="80"><img alt="Map" width="80" height="80" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">`,
		pass: say{`The "Save as new" button is shown`, `The "Login" link is shown`, `The "Delete" button is not shown`, `The "Map" image is shown`, `The user is logged out`},
		fail: say{`The "Save" button is shown`, `The "Delete" button is shown`, `The "Undo" button is shown`, `The "Log in" link is not shown`,
			`The "Logo" image is shown`, `The user is logged in`, `The "$10" button is shown`},
	}, {
		name: "signed in", html: `<a href="/out">Sign out</a>`,
		pass: say{`The user is logged in`}, fail: say{`The user is logged out`},
	}, {
		name: "states",
		html: `<button>Go</button><button disabled>Pay</button><fieldset disabled><button>Ship</button></fieldset><button aria-disabled="true">Print</button>
			<p><label><input type="checkbox" checked> Terms</label> <label><input type="checkbox"> News</label>
			<p><span role="checkbox" aria-checked="mixed">Toppings</span> <label><input type="checkbox" id="all" checked> All</label><script>all.indeterminate = true</script>
			<div role="tablist"><button role="tab" aria-selected="true">Open</button><button role="tab" class="tab not-selected">Archive</button></div>
			<p><label>Name <input id="first" value="Ann"></label><script>first.focus()</script><p><label>City <input placeholder="Oslo"></label><p><label>Code <input readonly></label>
			<p><label>Pin <input type="password" value="1"></label><details open><summary>Help</summary>Text</details><button aria-expanded="false">Filters</button>`,
		pass: say{`The "Go" button is enabled`, `The "Pay" button is disabled`, `The "Terms" checkbox is checked`, `The "News" checkbox is unchecked`,
			`The "Open" tab is selected`, `The "Name" field is focused`, `The "City" field is empty`, `The "Code" field is read-only`, `The "Name" field is editable`,
			`The "Pin" field is masked`, `"Help" is expanded`, `The "Filters" button is collapsed`},
		fail: say{`The "Go" button is disabled`, `The "Pay" button is enabled`, `The "Ship" button is enabled`, `The "Print" button is enabled`,
			`The "Terms" checkbox is unchecked`, `The "News" checkbox is checked`, `The "Archive" tab is selected`, `The "City" field is focused`,
			`The "Name" field is empty`, `The "Pin" field is empty`, `The "Name" field is read-only`, `The "Code" field is editable`, `The "Name" field is masked`,
			`"Help" is collapsed`, `The "Filters" button is expanded`, `The "Refund" button is disabled`},
		never: say{`The "Toppings" checkbox is checked`, `The "Toppings" checkbox is unchecked`, `The "All" checkbox is checked`, `The "Go" button is collapsed`},
	}, {
		name:  "controls that take no clicks",
		html:  `<a href="/2" style="pointer-events: none">Next</a><div inert><button>Send</button></div>`,
		never: say{`The "Next" link is enabled`, `The "Send" button is enabled`},
	}, {
		name:  "twins that differ",
		html:  `<p><button>Edit</button><p><button disabled>Edit</button>`,
		never: say{`The "Edit" button is enabled`, `The "Edit" button is disabled`},
	}})
}

func TestListsAreCountedAndOrdered(t *testing.T) {
	judge(t, []sample{{
		name: "a table",
		html: `<table><thead><tr><th>Name<th>Price<th>Due<th>Size<th>Changed<th>Rent<tbody>
			<tr><td>Ann<td>$120.00<td>9 May 2031<td>2 GB<td>Apr. 3, 2032, 10:00<td>1.200 €<tr><td>bob<td>$14.00<td>1 June 2031<td>30 MB<td>May 3, 2031, 10:00<td>800 €
			<tr hidden><td>Zed<tr><td>Cy<td>$9.50<td>2 June 2031<td>400 KB<td>Sept. 1, 2030, 10:00<td>950 €<tfoot><tr><td>Sum<td>$143.50</table>`,
		pass: say{`The table has 3 rows`, `The table is sorted by Name in ascending order`, `The table is sorted by Price in descending order`,
			`The table is sorted by Due in ascending order`, `"Ann" is above "Cy"`, `"Ann" is in the first row`, `Only "Ann", "bob" and "Cy" are listed`},
		fail: say{`The table has 4 rows`, `The table has 2 rows`, `The table is empty`, `The table is sorted by Price in ascending order`, `"Cy" is above "Ann"`,
			`The table is sorted by Due in descending order`, `The "Nam" column is sorted in ascending order`, `"Cy" is in the first row`, `Only "Ann" and "Cy" are listed`, `Only "Ann", "bob", "Cy" and "Zed" are listed`},
		never: say{`The table is sorted by Size in ascending order`, `The table is sorted by Changed in ascending order`, `The table is sorted by Rent in ascending order`},
	}, {
		name: "cards with one price each",
		html: `<b aria-label="Cart badge">12</b><ul><li><h2>Mug</h2><b>$14</b><li><h2>Lamp</h2><b>$120</b></ul>`,
		pass: say{`The products are sorted by price in ascending order`, `The cart badge shows 12`},
		fail: say{`The products are sorted by price in descending order`, `The cart badge shows 2`},
	}, {
		name:  "a card with two prices",
		html:  `<ul><li><h2>Mug</h2><s>$14</s> <b>$200</b><li><h2>Lamp</h2><b>$120</b></ul>`,
		never: say{`The products are sorted by price in ascending order`},
	}, {
		name: "order is that on the screen",
		html: `<ul style="display: flex; flex-direction: column-reverse"><li>Tea<li>Milk</ul>`,
		pass: say{`"Milk" is above "Tea"`}, fail: say{`"Tea" is above "Milk"`},
	}, {
		name: "a row that says there are none",
		html: `<table><tr><th>Name<th>Price<tr><td colspan="2">Nothing here</table>`,
		pass: say{`The table has 0 rows`}, fail: say{`The table has 1 row`},
	}, {
		name:  "a message or a menu is no entry",
		html:  `<nav><ul><li><a href="/t">Tea</a></ul></nav><ul class="messagelist"><li class="success">Milk</ul><ul><li>Bread<li>Jam roll</ul>`,
		pass:  say{`"Bread" is listed`, `"Milk" is not listed`},
		fail:  say{`"Milk" is listed`, `"Tea" is listed`},
		never: say{`"Jam" is listed`},
	}, {
		name: "a page that asks first", html: `<h1>Are you sure?</h1><p>This deletes Bob for good.`,
		never: say{`"Bob" is not listed`},
	}, {
		name:  "a table that draws only some of its rows",
		html:  `<table aria-rowcount="500"><tr><th>Name<tr><td>Ann<tr><td>Bob</table>`,
		never: say{`The table has 2 rows`, `Only "Ann" and "Bob" are listed`},
	}})
}

func TestPagesAndWhatTheyProve(t *testing.T) {
	judge(t, []sample{{
		name: "a page by its heading", path: "/orders", html: `<nav><a href="/reports">Reports</a></nav><h1>Your orders</h1>`,
		pass:  say{`The Orders page is shown`, `The "Billing" page is not shown`},
		fail:  say{`The "Billing" page is shown`, `The Orders page is not shown`},
		never: say{`The Reports page is shown`, `Reports is displayed`},
	}, {
		name: "a sign-in form in the page's place", path: "/reports", html: `<title>Reports</title><form><input type="password"><button>Log in</button></form>`,
		pass: say{`The login page is shown`}, never: say{`The Reports page is shown`},
	}, {
		name: "an error in the page's place", path: "/reports",
		html:  `<title>Reports</title><nav><a href="/">Home</a></nav><h1>Something went wrong</h1><p>Try again later.<p>Or call us.<p>Sorry.`,
		never: say{`The Reports page is shown`, `"Draft" is not shown`},
	}, {
		name: "a refusal in the page's place", path: "/reports", html: `<title>Reports</title><h1>Access denied</h1>`,
		pass: say{`"Access denied" is shown`}, never: say{`The Reports page is shown`},
	}, {
		name: "a page about errors", html: `<h1>Error reports</h1><p>Two are open.`,
		pass: say{`"Draft" is not shown`},
	}, {
		name: "a blank page", html: `<div id="app"></div>`,
		never: say{`"Draft" is not shown`, `The "Delete" button is not shown`, `No error is shown`},
	}})
}

// The interpreter never denies these checks, but the vocabulary allows it.
func TestADeniedCheckNeverPassesWhereThePlainOneDoes(t *testing.T) {
	root, err := page.Parse(1, "0\t1\tul\t1\t0\t0\t99\t40\t\t\n1\t2\tli\t1\t0\t0\t99\t20\t\t\n2\tTea\n1\t3\tli\t1\t0\t20\t99\t20\t\t\n2\tMilk")
	if err != nil {
		t.Fatal(err)
	}
	view := page.View{Snapshot: page.New(root, nil), History: &page.History{}}
	view.Entered(root, "Tea")
	view.Entered(root, "Milk")
	list := action.Target{Kind: action.List}
	for _, c := range []action.Check{
		{That: action.Exactly, Subject: list, Values: []string{"Tea", "Milk"}},
		{That: action.InOrder, Subject: list, Values: []string{"Tea", "Milk"}},
		{That: action.HasCount, Subject: list, Value: "2"},
		{That: action.BothListed},
		{That: action.AnyOf, Any: []action.Check{{That: action.Shown, Subject: action.Target{Name: "Tea", Quoted: true}}}},
	} {
		if f := view.Check(c); f.Verdict != run.Passed {
			t.Errorf("%s: %s: %s", c, f.Verdict, f.Observed)
		}
		if c.Not = true; view.Check(c).Verdict == run.Passed {
			t.Errorf("%q passes when it is denied, too", c.That)
		}
	}
	for _, unknown := range []action.Predicate{"", "looks fine", action.Unchecked, action.AnyOf} {
		if f := view.Check(action.Check{That: unknown}); f.Verdict != run.Blocked {
			t.Errorf("the predicate %q gives %s", unknown, f.Verdict)
		}
	}
}
