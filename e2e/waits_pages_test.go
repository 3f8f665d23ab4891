//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"

	"testhand/shared/run"
	"testhand/shared/testcase"
)

// repeated writes a piece of markup for each number from 1, which stands for each # in it.
func repeated(count int, markup string) string {
	var all strings.Builder
	for i := range count {
		all.WriteString(strings.ReplaceAll(markup, "#", strconv.Itoa(i+1)))
	}
	return all.String()
}

// site serves pages with a Note field, and with buttons that say when they are clicked.
func (s *sheet) site(body func(path string) string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, `<!doctype html><html lang="en"><meta charset="utf-8"><title>Stock</title><link rel="icon" href="data:,">
			<style>body { font: 14px sans-serif } td { padding: 4px } .badge { border: 1px solid; padding: 0 4px } .branch { padding-left: 4px }</style>
			<script>onclick = ({target}) => { if (target.value && target.type == "button") said.textContent = "Chose " + target.value }</script>
			<main><h1>Stock</h1><p id="said" role="status">Ready</p><label>Note <input></label>`, body(r.URL.Path), "</main>")
	}))
	s.Cleanup(server.Close)
	return server.URL
}

// run times a case that must pass, and returns its steps and the peak memory.
func (s *sheet) run(what, size, address string, c testcase.Case) ([]run.Step, string) {
	content, err := json.Marshal(map[string][]testcase.Case{"cases": {c}})
	must(s, err)
	must(s, os.WriteFile(s.dir+"/case.json", content, 0o600))
	memory := s.command(what, size, 0, "run", "case.json", "--param", "baseUrl="+address, "--out", "out", "--step-timeout", "60s")
	content, err = os.ReadFile(s.dir + "/out/results.json")
	must(s, err)
	var e run.Execution
	must(s, json.Unmarshal(content, &e))
	return e.Runs[0].Steps, memory
}

// timePages times steps, each with its screenshot, on pages whose entries have ten elements.
func timePages(s *sheet, elements int) {
	entries, size := elements/10, counted(elements, "elements")
	const button, link = `<button type="button" class="btn" value="part #">Choose</button>`, `<a href="/parts/#">Part #</a>`
	for _, p := range []struct{ name, body, row string }{
		{"A long table", `<table><thead><tr><th>Name<th>Code<th>State<th>Price<th>Count<th>Action</thead>` +
			repeated(entries, `<tr class="row"><td>`+link+`<td>P-#<td><span class="badge">In stock</span><td>#.50<td>#<td>`+button) + `</table>`,
			`The row for "Part #" shows "P-#"`},
		{"A deep tree", deepTree(entries, `<div class="branch"><div class="row"><i class="icon"></i><span>`+link+`</span> <b>P-#</b> `+
			`<span class="badge"><em>In stock</em></span> `+button+`</div>`), `"P-#" is shown next to "Part #"`},
		{"Links and fields", `<form><ul>` + repeated(entries, `<li class="row">`+link+` <label for="n#">Count #</label> <input id="n#" value="#"> `+
			`<label><input type="checkbox"> Keep #</label> <span><a href="/help/#">Help</a> <b>P-#</b></span> `+button) + `</ul></form>`,
			`The "Count #" field has the value "#"`},
	} {
		steps := [][2]string{
			{"open", `Open the app => The heading is "Stock"`},
			{"find a control", `=> The "Part #" link is shown`},
			{"type", `Type "urgent" into the "Note" field`},
			{"click far down", `Click "Choose" next to "Part #" => "Chose part #" is shown`},
			{"check an entry", "=> " + p.row},
			{"check an absence", `=> "Sold out" is not shown`},
			{"rule out a heading", `=> The "In stock" heading is not shown`},
			{"press a key", `Press Escape`},
		}
		var texts []string
		for _, step := range steps {
			texts = append(texts, strings.ReplaceAll(step[1], "#", strconv.Itoa(entries*4/5)))
		}
		address := s.site(func(string) string { return p.body })
		done, memory := s.run(p.name, size, address, caseOf(texts...))
		for i, step := range done {
			s.add(p.name+": "+steps[i][0], size, milliseconds(float64(step.DurationMS)), "")
		}
		s.add(p.name+": memory", size, memory, "")
		s.command(p.name+": explore it", size, 0, "explore", address, "--out", s.TempDir(), "--max-pages", "1", "--max-cases", "1")
	}
}

// deepTree nests entries that leave their first element open, fifty deep.
func deepTree(entries int, entry string) (tree string) {
	const depth = 50
	parts := strings.SplitAfter(repeated(entries, entry+"\n"), "\n")
	for i := depth - 1; i < entries; i += depth {
		parts[i] += strings.Repeat("</div>", depth)
	}
	return strings.Join(parts, "")
}

func timeSteps(s *sheet, steps int) {
	size := counted(steps, "steps")
	address := s.site(func(string) string {
		return repeated(100, `<p><a href="/#">Part #</a> <button type="button" value="#">Choose #</button>`)
	})
	const round = `Type "note #" into "Note" => The "Note" field has the value "note #"
		Click "Choose #" => "Chose #" is shown
		Click "Part #" => "Ready" is shown
		=> "Chose #" is not shown
	`
	_, memory := s.run("run one case", size, address, caseOf(strings.Split(strings.TrimSpace(repeated(steps/4, round)), "\n")...))
	s.add("its memory", size, memory, "")
}

// timeExplorer explores a site whose pages have addresses of different shapes, so that none stands for another.
func timeExplorer(s *sheet, pages int) {
	var links string
	for i := range pages - 1 {
		links += fmt.Sprintf(`<a href="/%c%c-shelf">Shelf %[1]c%[2]c</a> `, 'a'+i/26, 'a'+i%26)
	}
	address := s.site(func(path string) string { return "<nav>" + links + "</nav><h2>All about " + path[1:] + "</h2>" })
	size := counted(pages, "pages")
	memory := s.command("explore, with no model", size, 0, "explore", address, "--out", "out", "--max-pages", strconv.Itoa(pages))
	s.add("its memory", size, memory, "")
}
