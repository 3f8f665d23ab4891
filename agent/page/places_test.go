package page_test

import "testing"

func TestAPartOfThePageIsNotTakenForItsNeighbour(t *testing.T) {
	judge(t, []sample{{
		name:  "dropdowns that go by their captions",
		html:  `<div role="combobox">Label</div><div role="combobox">Milestone</div>`,
		pass:  say{`The Label dropdown shows "Label"`},
		never: say{`The Label dropdown shows "Milestone"`},
	}, {
		name: "messages that stand above their fields",
		html: `<div><label>Title <input></label></div><div><p>Required</p><div><label>Author <input></label></div></div>
			<div><label>Year <input></label><p>Too early</p></div><div><label>Shelf <input></label></div>`,
		pass:  say{`"Required" is shown above the "Author" field`, `"Too early" is shown under the "Year" field`},
		never: say{`"Required" is shown under the "Title" field`, `"Too early" is shown above the "Shelf" field`},
	}, {
		name: "messages in a form with no wrappers",
		html: `<form style="display: grid; width: 300px"><label for="a">Title</label><input id="a"><label for="b">Author</label><p>Required</p><input id="b">
			<label for="c">Year</label><input id="c" aria-invalid="true"><p class="error">Too early</p><label for="d">Shelf</label><input id="d"></form>
			<form style="display: grid; grid-template-columns: 200px 200px"><input aria-label="From"><input aria-label="Until"><p>Too late</p></form>`,
		pass:  say{`"Required" is shown above the "Author" field`, `"Too early" is shown under the "Year" field`},
		never: say{`"Required" is shown under the "Title" field`, `"Too early" is shown above the "Shelf" field`, `"Too late" is shown under the "Until" field`},
	}, {
		name: "a layout that is named after its sidebar",
		html: `<main><div class="grid-files-sidebar"><ul><li>develop<li>hotfix</ul><div class="sidebar" style="width: 200px">About</div></div></main>`,
		pass: say{`"develop" is listed`, `"About" is shown in the sidebar`},
		fail: say{`"develop" is not listed`, `"develop" is shown in the sidebar`},
	}, {
		name:  "a list in a sidebar",
		html:  `<aside><ul><li>Apollo<li>Gemini</ul></aside><main><ul><li>Budget<li>Plan</ul></main>`,
		pass:  say{`"Mercury" is not listed`},
		never: say{`"Apollo" is not listed`},
	}, {
		name: "a menu at a side",
		html: `<nav><a href="/a">Explore</a></nav><div class="vertical menu" style="width: 200px; margin-left: 90px"><a href="/b">Account</a></div>`,
		pass: say{`"Account" is shown in the left menu`},
		fail: say{`"Explore" is shown in the left menu`}, never: say{`"Account" is shown in the right menu`},
	}, {
		name:  "an icon and a control that spells its name",
		html:  `<header><button class="avatar" style="width: 20px; height: 20px"></button></header><main><button>Account</button></main>`,
		never: say{`The "Account" button is shown in the header`},
	}, {
		name: "a numbered heading",
		html: `<h1>Slow start <span>#6</span></h1><h2>Order <span>not found</span></h2>`,
		pass: say{`The heading "Slow start" is shown`}, never: say{`The heading "Order" is shown`},
	}, {
		name: "sections",
		html: `<h2 id="monday">Monday</h2><div><p>Ann cooks.</div><h2 id="tuesday">Tuesday</h2><div><p>Bob cooks.</div>`,
		pass: say{`Monday contains "Ann cooks"`}, fail: say{`Monday contains "Bob cooks"`},
	}, {
		name: "a column of a row",
		html: `<table><tr><th>Name<th>Town<tr><td>Ann<td>Leeds<tr><td>Bob<td>York</table>`,
		pass: say{`The Town of Bob is "York"`}, fail: say{`The Town of Bob is "Leeds"`}, never: say{`The Town of Cy is "York"`},
	}, {
		name: "a value and what goes on from it",
		html: `<p>Status: <b>Paid</b> in part<p>Balance: (25.00)<p>Seat: <b>Aisle</b> Meal: <b>Fish</b>`,
		pass: say{`Status is "Paid in part"`, `Seat is "Aisle"`}, never: say{`Status is "Paid"`, `Balance is 25`},
	}, {
		name: "rows whose only text is their heading",
		html: `<table><thead><tr><th><th>Team</thead><tbody><tr><td><input type="checkbox"><th><a href="/1">Porters</a></tbody></table>`,
		pass: say{`"Porters" is listed`, `The table has 1 row`}, fail: say{`The table is empty`, `"Porters" is not listed`},
	}, {
		name: "a drawing's grid is no list",
		html: `<h1>Plan</h1><section><h2>Floor</h2><svg width="300" height="300"><g class="chart-grid"><rect width="300" height="300" fill="none"/></g>
			<text y="20">Desk</text></svg></section>`,
		never: say{`The Floor section has 0 items`},
	}, {
		name: "the open menu",
		html: `<p>Tea<div role="listbox"><div role="option">Milk</div></div>`,
		pass: say{`"Milk" is shown in the open menu`}, fail: say{`"Tea" is shown in the open menu`},
	}, {
		name: "list boxes",
		html: `<label for="a">Free</label><select id="a" multiple><option>Read<option>Write</select>
			<label for="b">Chosen</label><select id="b" size="4"><option>Delete</select>`,
		pass:  say{`"Delete" is in the Chosen list`, `"Write" is shown`},
		fail:  say{`"Read" is in the Chosen list`, `"Write" is not shown`},
		never: say{`The Chosen dropdown shows "Delete"`, `The Chosen field does not contain "Delete"`},
	}})
}
