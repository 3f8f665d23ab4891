package runner_test

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"testhand/agent/runner"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

func staffPage(wrapper string, names ...string) site {
	var rows strings.Builder
	for _, name := range names {
		fmt.Fprintf(&rows, `<tr><td>%s<td><button onclick="$('#log').textContent += ' %[1]s'; this.closest('tr').remove()">Delete</button>`, name)
	}
	return site{"/": fmt.Sprintf(`<h1>Staff</h1>%s<table>%s</table><p id=log>Deleted:</p>`, wrapper, &rows)}
}

func deletesBob(a asked) string { return acts("done", clickOn(a.ref(`button# "Delete"`, "Bob"))) }

func TestRecipeFindsItsRowAgain(t *testing.T) {
	first, later := learner(t, deletesBob)
	const step = `Get rid of Bob => "Deleted: Bob" is shown`
	learned := first.run(t, staffPage("", "Ann", "Bob", "Cy"), step)
	want(t, learned, run.Passed, 0)
	if learned.ModelCalls != 1 || learned.Steps[0].DecidedBy != run.ByModel || learned.InputTokens == 0 {
		t.Errorf("learning took %+v, decided by %s", learned.Usage, learned.Steps[0].DecidedBy)
	}
	replayed := later.run(t, staffPage("<div><section>", "Bob", "Cy", "Ann"), step)
	want(t, replayed, run.Passed, 0)
	if replayed.Steps[0].DecidedBy != run.ByRecipe {
		t.Errorf("the replay was decided by %s", replayed.Steps[0].DecidedBy)
	}
	alone := later.run(t, staffPage("", "Ann"), step)
	if want(t, alone, run.Blocked, 1); strings.Contains(strings.Join(alone.Steps[0].Done, " "), "Clicked") {
		t.Errorf("with Bob gone, the recipe did %q", alone.Steps[0].Done)
	}
	want(t, later.run(t, staffPage("", "Bob"), `Get rid of Bob now => "Deleted: Bob" is shown`), run.Blocked, 1)
}

func TestRecipeFindsTheFieldOfANewRowAgain(t *testing.T) {
	lines := func(old int) site {
		return site{"/": `<h1>Bill</h1>` + strings.Repeat(`<div><input aria-label=Amount value=1></div>`, old) +
			`<div><input aria-label=Amount value=0 oninput="$('p').textContent = 'Added: ' + value"></div><p></p>`}
	}
	first, later := learner(t, func(a asked) string { return acts("done", fillIn(a.ref(`field# "Amount"`, `"0"`), "7")) })
	const step = `Put 7 on the fresh line somehow => "Added: 7" is shown`
	want(t, first.run(t, lines(1), step), run.Passed, 0)
	want(t, later.run(t, lines(3), step), run.Passed, 0)
}

func TestRecipesComeOnlyFromRunsThatPassed(t *testing.T) {
	dir := t.TempDir()
	b := newBench(t, withMemory(dir), withModel(scripted(deletesBob)))
	r := b.run(t, staffPage("", "Bob"), `Get rid of Bob => "Deleted: Ann" is shown`)
	want(t, r, run.Failed, 1)
	if files, _ := os.ReadDir(dir); len(files) > 0 || !strings.Contains(strings.Join(r.Steps[0].Reasoning, " "), "Likely cause") {
		t.Errorf("a failed run left %v, and the reasoning %q", files, r.Steps[0].Reasoning)
	}
}

func TestBrokenRecipeFileBlocksItsCase(t *testing.T) {
	dir := t.TempDir()
	b := newBench(t, withMemory(dir), withModel(scripted(deletesBob)))
	const step = `Get rid of Bob => "Deleted: Bob" is shown`
	want(t, b.run(t, staffPage("", "Bob"), step), run.Passed, 0)
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	if err := os.WriteFile(files[0], []byte("<<<<<<< HEAD"), 0o600); err != nil {
		t.Fatal(err)
	}
	if r := b.run(t, staffPage("", "Bob"), step); r.Verdict != run.Blocked || !strings.Contains(r.Reason, files[0]) {
		t.Errorf("got %s: %s", r.Verdict, r.Reason)
	}
}

func TestLearnedCheckIsEvaluatedEachTime(t *testing.T) {
	first, later := learner(t, func(a asked) string { return checksThat(shows("30", a.ref(`# "Total`, ""))) })
	bill := func(total int) site {
		return site{"/": fmt.Sprintf(`<h1>Bill</h1><p>Total: %d</p><p>Pay within 30 days</p>`, total)}
	}
	const step = `=> It all comes to 30`
	want(t, first.run(t, bill(30), step), run.Passed, 0)
	want(t, later.run(t, bill(30), step), run.Passed, 0)
	want(t, later.run(t, bill(31), step), run.Failed, 1)
	want(t, first.run(t, bill(31), step), run.Failed, 1)
}

func TestRecipeFollowsNewValuesAndPasswords(t *testing.T) {
	app := func(password string) site {
		return site{"/": fmt.Sprintf(`<label>Who <input id=w></label><label>Key <input id=k type=password></label>
			<button onclick="$('p').textContent = $('#k').value === '%s' ? 'Hello ' + $('#w').value : 'Refused'">Go</button><p></p>`, password)}
	}
	dir := t.TempDir()
	provider := scripted(func(a asked) string {
		return acts("done", fillIn(a.ref(`field# "Who"`, ""), "Ann Lee"), fillIn(a.ref(`field# "Key"`, ""), "<<credential:desk.password>>"), clickOn(a.ref(`button# "Go"`, "")))
	})
	visit := func(who, password string, options ...func(*runner.Config)) {
		b := newBench(t, append(options, withMemory(dir), withCredentials("DESK_USERNAME=clerk", "DESK_PASSWORD="+password))...)
		c := caseOf(app(password).serve(t), `Introduce <<who>> using <<credential:desk.password>> => "Hello <<who>>" is shown`)
		c.Parameters["who"] = who
		want(t, b.Run(t.Context(), c), run.Passed, 0)
	}
	visit("Ann Lee", "first-marker-41", withModel(provider))
	visit("Bo", "second-marker-97")
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	stored, _ := os.ReadFile(files[0])
	if text := string(stored) + fmt.Sprint(provider.Requests()); strings.Contains(text, "marker") || strings.Contains(string(stored), "Ann") {
		t.Errorf("a value is in the recipe or a request: %s", text)
	}
}

func TestOptionalActionIsLeftOutWhenItsTargetIs(t *testing.T) {
	page := func(banner bool) site {
		html := `<button onclick="$('p').textContent = 'Sent'">Send</button><p></p>`
		if banner {
			html += `<div style="position: fixed; inset: 0; background: white">New look! <button onclick="this.parentNode.remove()">Later</button></div>`
		}
		return site{"/": html}
	}
	first, later := learner(t, func(a asked) string {
		return acts("done", obj{"do": "click", "ref": a.ref(`button# "Later"`, ""), "optional": true}, clickOn(a.ref(`button# "Send"`, "")))
	})
	const step = `Get the form on its way => "Sent" is shown`
	want(t, first.run(t, page(true), step), run.Passed, 0)
	for _, banner := range []bool{false, true} {
		r := later.run(t, page(banner), step)
		if want(t, r, run.Passed, 0); strings.Contains(strings.Join(r.Steps[0].Done, " "), "Later") != banner {
			t.Errorf("with banner %t, the trace says %q", banner, r.Steps[0].Done)
		}
	}
}

func TestDataRowsKeepRecipesOfTheirOwn(t *testing.T) {
	url := site{
		"/":      `<label>Role <input></label><button onclick="location = '/' + ($('input').value === 'boss' ? 'admin' : 'desk')">Go</button>`,
		"/admin": `<h1>Control room</h1>`, "/desk": `<h1>Front desk</h1>`,
	}.serve(t)
	first, later := learner(t, func(a asked) string {
		if strings.Contains(a.Text, "Control room") {
			return checksThat(shows("Control room", a.ref("h1#", "")))
		}
		return checksThat(shows("Front desk", a.ref("h1#", "")))
	})
	c := caseOf(url, `Enter <<role>> in Role and click "Go" => One arrives where that role belongs`)
	c.DataTable = testcase.DataTable{Columns: []string{"role"}, Rows: [][]string{{"boss"}, {"clerk"}}}
	for _, b := range []*bench{first, later} {
		for _, row := range c.Runs() {
			if r := b.Run(t.Context(), row); r.Verdict != run.Passed || !r.Judged {
				t.Errorf("%s: %s, judged %t: %s", row.DataRow, r.Verdict, r.Judged, r.Reason)
			}
		}
	}
}

func TestRecipeIsWorkedOutAgainAndMarkedAdapted(t *testing.T) {
	page := func(caption string) site {
		return site{"/": `<button onclick="$('p').textContent = 'Sent'">` + caption + `</button><p></p>`}
	}
	first, later := learner(t, func(a asked) string { return acts("done", clickOn(a.ref("button#", ""))) })
	const step = `Get the form on its way => "Sent" is shown`
	want(t, first.run(t, page("Send"), step), run.Passed, 0)
	r := first.run(t, page("Dispatch"), step)
	if want(t, r, run.Passed, 0); !r.Adapted || !strings.Contains(r.Steps[0].Done[len(r.Steps[0].Done)-1], `"Dispatch" button, in place of: click the "Send"`) {
		t.Errorf("adapted %t, done %q", r.Adapted, r.Steps[0].Done)
	}
	want(t, later.run(t, page("Dispatch"), step), run.Passed, 0)
}

func TestQuotedControlAdaptsOnlyWhenAskedTo(t *testing.T) {
	page := func(caption string) site {
		return site{"/": `<button onclick="$('p').textContent = 'Done'">` + caption + `</button><p></p>`}
	}
	eager := withModel(scripted(func(a asked) string { return acts("done", clickOn(a.ref("button#", ""))) }))
	adapting := newBench(t, eager, func(c *runner.Config) { c.Adapt = true })
	want(t, newBench(t, eager).run(t, page("Sign in"), `Click "Log in" => "Done" is shown`), run.Failed, 1)
	r := adapting.run(t, page("Sign in"), `Click "Log in" => "Done" is shown`)
	if want(t, r, run.Passed, 0); !r.Adapted {
		t.Error("the run is not marked adapted")
	}
	if r := adapting.run(t, page("Save"), `Click "Save as new" => "Done" is shown`); r.Verdict == run.Passed {
		t.Error(`"Save" stood in for "Save as new"`)
	}
}

func TestJudgementIsReusedOnlyWhileItsEvidenceIsTheSame(t *testing.T) {
	page := func(colour string) site {
		return site{"/": func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, `<!doctype html><button style="background: %s">Stop</button><p style="margin-top: 99px"><script>document.write(Math.random())</script>`, colour)
		}}
	}
	first, later := learner(t, func(a asked) string {
		if a.SchemaName == "judgement" && a.Image != nil {
			return answers("yes")
		}
		return checksThat(obj{"that": "judge picture", "refs": []int{a.ref("button#", "")}})
	})
	const step = `=> The button looks alarming`
	want(t, first.run(t, page("red"), step), run.Passed, 0)
	if r := later.run(t, page("red"), step); r.Verdict != run.Passed || !r.Judged {
		t.Errorf("the same button: %s, judged %t: %s", r.Verdict, r.Judged, r.Reason)
	}
	want(t, later.run(t, page("green"), step), run.Blocked, 1)
}

func TestRecipeNeverChecksAValueThatTheStepDoesNotMean(t *testing.T) {
	type values = map[string]string
	for name, c := range map[string]struct {
		step, answer, page, laterPage string
		first, later                  values
		verdict                       run.Verdict
	}{
		"a short value among words": {
			"=> One gathers that there are <<n>> of them", "3 books", "3 books", "3 books", values{"n": "3"}, values{"n": "4"}, run.Blocked},
		"a value in the page's spelling": {
			"=> One gathers that it goes to <<city>>", "OSLO", "OSLO", "OSLO", values{"city": "Oslo"}, values{"city": "Bergen"}, run.Blocked},
		"two values that were equal": {
			"=> One gathers that <<from>> leads to <<to>>", "Oslo to Oslo", "Oslo to Oslo", "Oslo to Oslo",
			values{"from": "Oslo", "to": "Oslo"}, values{"from": "Oslo", "to": "Bergen"}, run.Blocked},
		"an earlier step's equal value": {
			"=> One gathers that it goes to <<to>>", "Oslo", "Oslo", "Oslo", values{"home": "Oslo", "to": "Oslo"}, values{"home": "Oslo", "to": "Bergen"}, run.Failed},
		"a literal that a parameter equalled": {
			`=> One gathers that it goes to "Oslo"`, "Oslo", "Oslo", "Bergen", values{"home": "Oslo"}, values{"home": "Bergen"}, run.Blocked},
	} {
		t.Run(name, func(t *testing.T) {
			first, later := learner(t, func(asked) string { return checksThat(shows(c.answer)) })
			runWith := func(b *bench, text string, given values) run.Run {
				trip := caseOf(site{"/": "<label>Home <input></label><p>" + text}.serve(t), "Type <<home>> into Home", c.step)
				trip.Parameters["home"] = "Narvik"
				maps.Copy(trip.Parameters, given)
				return b.Run(t.Context(), trip)
			}
			want(t, runWith(first, c.page, c.first), run.Passed, 0)
			want(t, runWith(later, c.page, c.first), run.Passed, 0)
			want(t, runWith(later, c.laterPage, c.later), c.verdict, 2)
		})
	}
}

func TestWordsBesideAnElementAreNotItsValue(t *testing.T) {
	pages := site{"/": `<header><h3><a href=/>Atlas</a></h3><p>Maps for all</p><a href=/help>Help</a><a href=/news>News</a></header><main><h1>Start</h1></main>`}
	element, value := `# "Atlas"`, "<<name>>"
	first, later := learner(t, func(a asked) string {
		return checksThat(obj{"that": "equals", "refs": []int{a.ref(element, "")}, "value": value})
	})
	named := func(b *bench, name string) run.Run {
		c := caseOf(pages.serve(t), `=> One gathers that the site goes by "`+value+`"`)
		c.Parameters["name"] = name
		return b.Run(t.Context(), c)
	}
	want(t, named(first, "Atlas"), run.Passed, 0)
	want(t, named(later, "Atlas"), run.Passed, 0)
	runs := []run.Run{named(later, "News")}
	for _, element = range []string{`# "Atlas"`, `# "Help"`} {
		value = "News"
		runs = append(runs, named(first, "Atlas"))
	}
	for i, r := range runs {
		if r.Verdict == run.Passed {
			t.Errorf("run %d passed: %+v", i, r.Steps[0].Evidence)
		}
	}
}
