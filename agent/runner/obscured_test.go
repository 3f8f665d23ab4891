package runner_test

import (
	"testing"

	"testhand/shared/run"
)

func TestTextThatCannotBeReadIsNotShown(t *testing.T) {
	const (
		saved   = `<p>Saved</p>`
		sheet   = `position: absolute; inset: 0; background: #fff`
		screen  = `position: fixed; inset: 0; background: #fff`
		long    = `<div style="height: 3000px">Top</div>`
		bar     = `<header style="position: fixed; inset: 0 0 auto; height: 80px; background: #eee">Shop</header>`
		covered = "is covered by"
		blends  = "has the colour of its background"
	)
	shown := steps{`=> "Saved" is shown`}
	hidden := func(name, html, says string) scenario {
		return scenario{name: name, html: html, steps: shown, verdict: run.Failed, says: says}
	}
	over := func(style string) string {
		return `<div style="position: relative">` + saved + `<div style="` + style + `"></div></div>`
	}
	dialog := `<div role="dialog" style="position: fixed; inset: 0 auto auto 0; width: 400px; height: 300px; background: #fff">Edit</div>`
	play(t, []scenario{
		hidden("white on white", `<h1>Shop</h1><p style="color: #fefefe">Saved</p>`, blends),
		hidden("in an ancestor's colour", `<div style="background: oklch(0.6 0.2 140)"><p style="color: oklch(0.6 0.2 140)">Saved</p></div>`, blends),
		hidden("under a sheet", over(sheet), covered),
		hidden("under a sheet that takes no clicks, out of view", long+over(sheet+"; pointer-events: none"), covered),
		hidden("under a whole screen, wherever it is scrolled", long+saved+long+`<div style="`+screen+`">Welcome</div>`, covered),
		hidden("under a bar at the top of the page", bar+saved+long, covered),
		hidden("under a later slide", `<div style="display: grid"><p style="grid-area: 1/1">Saved</p><div style="grid-area: 1/1; background: #eee">Next</div></div>`, covered),
		hidden("in a covered frame", `<iframe srcdoc="Saved"></iframe><div style="`+screen+`">Welcome</div>`, covered),
		hidden("a message behind a dialog", `<p role="alert">Saved</p>`+dialog, covered),
		{name: "a toast that nobody can read", verdict: run.Failed, says: blends, steps: steps{`Click "Save" => "Saved" is shown`},
			html: `<button onclick="$('p').textContent = 'Saved'">Save</button><p role="alert" style="color: #fff"></p>`},
		{name: "a value", html: `<p>Total: <span style="color: #fff">30</span></p>`, steps: steps{`=> Total is 30`}, verdict: run.Failed, says: blends},

		{name: "readable elsewhere", html: over(sheet) + saved, steps: shown},
		{name: "scrolled under a bar", html: bar + `<div style="height: 200px"></div>` + saved + long + `<script>scrollTo(0, 190)</script>`, steps: shown},
		{name: "scrolled out of its panel", steps: shown,
			html: `<div style="height: 50px; overflow: auto"><div style="height: 90px"></div>` + saved + `</div><div style="position: relative; height: 300px; background: #eee">Foot</div>`},
		{name: "behind a backdrop", html: saved + `<div style="` + screen + `8"></div>`, steps: shown},
		{name: "behind a dialog", html: saved + dialog, steps: shown},
		{name: "under a toast", html: saved + `<div role="status" style="position: fixed; inset: 0 0 auto; height: 90px; background: #eee">Hello</div>`, steps: shown},
		{name: "partly covered", html: over(sheet + "; left: 20px"), steps: shown},
		{name: "on top of a sheet", html: `<div style="` + sheet + `"></div><p style="position: relative">Saved</p>`, steps: shown},
		{name: "over a sheet that is sent back", html: over(sheet + "; z-index: -1"), steps: shown},
		{name: "white on a neighbour", html: `<div style="` + sheet + `; background: #000"></div><p style="position: relative; color: #fff">Saved</p>`, steps: shown},
		{name: "white on a gradient", html: `<p style="color: #fff; background: linear-gradient(#000, #333)">Saved</p>`, steps: shown},
		{name: "white in a dark scheme", html: `<meta name="color-scheme" content="dark">` + saved, steps: shown},
	})
}
