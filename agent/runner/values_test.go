package runner_test

import (
	"strings"
	"sync/atomic"
	"testing"

	"testhand/agent/runner"
	"testhand/shared/run"
)

const guestbook = `<label>Name <input id="who"></label> <label>City <input id="city"></label>
	<button onclick="$('ul').append(Object.assign(document.createElement('li'), {textContent: (who.value + ' ' + city.value).trim()}))">Add</button><ul></ul>`

func TestNotedAndGeneratedValues(t *testing.T) {
	order := func(listed string) site {
		return site{"/": `<p>Order number: <b>A-1042</b></p><a href="/all">All</a>`, "/all": `<ul><li>` + listed + `<li>B-7</ul>`}
	}
	noted := steps{`Note the order number as <<order>>`, `Click "All" => <<order>> is listed`}
	play(t, []scenario{
		{name: "a noted value is found again", site: order("A-1042"), steps: noted},
		{name: "a noted value is missed", site: order("A-10421"), steps: noted, verdict: run.Failed},
		{name: "a generated value is the same all through a run", html: guestbook, steps: steps{`Type <<unique>> into "Name"`, `Click "Add" => <<unique>> is listed`}},
		{name: "a placeholder on the page stays text", html: `<p>Code: &lt;&lt;baseUrl&gt;&gt;</p>` + guestbook,
			steps: steps{`Note the code as <<code>>`, `Type <<code>> into "Name"`, `Click "Add" => <<code>> is listed and "127.0.0.1" is not shown`}},
	})
}

func TestGeneratedValuesDifferBetweenRuns(t *testing.T) {
	b, c := newBench(t, patient), caseOf(site{"/": guestbook}.serve(t), `Type <<unique>> into "Name" => The "Name" field shows <<unique>>`)
	first, second := b.Run(t.Context(), c), b.Run(t.Context(), c)
	want(t, first, run.Passed, 0)
	want(t, second, run.Passed, 0)
	if !t.Failed() && first.Steps[0].Evidence[0].Observed == second.Steps[0].Evidence[0].Observed {
		t.Errorf("both times %s", first.Steps[0].Evidence[0].Observed)
	}
}

func TestTestDataGivesTheValues(t *testing.T) {
	b := newBench(t, patient)
	c := caseOf(site{"/": guestbook}.serve(t), `Enter the name and the city`, `Click "Add" => "Ann Oslo" is listed`)
	c.Steps[0].Data = "City: Oslo\nName: Ann"
	want(t, b.Run(t.Context(), c), run.Passed, 0)
	c.Steps[0].Data = "Ann"
	want(t, b.Run(t.Context(), c), run.Blocked, 1)
}

func TestPreconditions(t *testing.T) {
	b, app := newBench(t), site{"/": `<a href="/reports">Reports</a>`, "/reports": `<h1>Reports</h1>Quarterly`}.serve(t)
	for precondition, verdict := range map[string]run.Verdict{
		"The user is on the Reports page": run.Passed,
		`Click "Archive"`:                 run.Blocked,
		"Three invoices are overdue":      run.Blocked,
	} {
		c := caseOf(app, `=> "Quarterly" is shown`)
		c.Preconditions = []string{precondition}
		if r := b.Run(t.Context(), c); r.Verdict != verdict || (r.Steps[0].Verdict == run.Skipped) != (verdict == run.Blocked) {
			t.Errorf("%s: the case is %s and its step %s, want %s: %s", precondition, r.Verdict, r.Steps[0].Verdict, verdict, r.Reason)
		}
	}
}

func TestAnUnknownPlaceholderBlocksTheCaseBeforeItStarts(t *testing.T) {
	var requests atomic.Int32
	app := site{"/": counted(&requests, answer("Home"))}
	b := newBench(t, withCredentials(), func(c *runner.Config) { c.Browser.Path = "no browser is needed" })
	for _, placeholder := range []string{"<<colour>>", "<<credential:nobody.password>>"} {
		r := b.run(t, app, `Open /`, `Type `+placeholder+` into "Name"`)
		if r.Verdict != run.Blocked || r.Code != run.MissingValue || !strings.Contains(r.Reason, "cases.csv, row 3") || requests.Load() > 0 {
			t.Errorf("%s: got %+v after %d requests", placeholder, r.Outcome, requests.Load())
		}
	}
}
