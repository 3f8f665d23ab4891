package page_test

import "testing"

func TestAnEntrysPlaceInItsList(t *testing.T) {
	judge(t, []sample{{
		name: "a table beside a menu",
		html: `<nav><ul><li><a href=/a>Cellar</a><li><a href=/b>Help</a></ul></nav>
			<table><tr><th>Room<th>Guest<tr><td>Attic<td>Ann<tr><td>Attic loft<td>Bob<tr><td>Cellar<td>Ann</table>`,
		pass:  say{`Attic is first`, `The first guest is Ann`, `Ann is last`, `"Attic loft" is the second row`, `Cellar is not first`},
		fail:  say{`Cellar is first`, `Attic is the second row`, `Bob is at the bottom of the table`, `"Porch" is first`, `Attic is not first`},
		never: say{`Help is last`, `Porch is first`, `"Porch" is not first`},
	}, {
		name:  "a value in another column, and a label that sounds like a place",
		html:  `<table><tr><th>Cabin<th>Guest<th>Host<tr><td>Second class<td>Bob<td>Ann<tr><td>First class<td>Ann<td>Cy</table>`,
		fail:  say{`The first guest is Ann`},
		never: say{`First class is Bob`},
	}, {
		name:  "a list that is drawn backwards",
		html:  `<ul style="display:flex;flex-direction:column-reverse"><li>Attic<li>Cellar</ul>`,
		never: say{`Attic is first`},
	}, {
		name:  "a list in a list",
		html:  `<ul><li>Upstairs<ul><li>Attic<li>Loft</ul><li>Cellar</ul>`,
		never: say{`Attic is first`, `Loft is last`},
	}})
}
