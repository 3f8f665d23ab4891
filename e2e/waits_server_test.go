//go:build linux

package e2e

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"

	"testhand/server/api"
	"testhand/server/refusal"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/run"
	"testhand/shared/services"
)

var onPostgres = flag.Bool("postgres", false, "time the server on PostgreSQL")

const (
	lists = `cases cases?offset=LAST cases?limit=500 cases?sort=title cases?folder=Orders cases?tag=smoke cases?last_verdict=failed
		cases?search=zebra cases?search=enter+invoice case-ids folders tags priorities overview overview?days=366
		cases/CASE/runs cases/CASE/versions executions executions/EXECUTION/runs runs runs/RUN sets schedules schedule-states
		environments guidance members audit /api/projects /api/robots /api/users /api/audit /metrics`
	screens = `overview cases cases/CASE sets sets/SET schedules executions executions/EXECUTION runs/RUN live tasks tasks/new tasks/explore
		settings settings/environments settings/guidance settings/members settings/users settings/robots settings/audit`
)

// timeServer times a project that has ten runs for each case.
func timeServer(s *sheet, cases int) {
	size, database := counted(cases, "cases"), s.database()
	var c *cluster
	s.once("serve, for the first time", "", func() { c = newCluster(s, nil, database...) })
	timeImport(s, c, cases)
	timeExecution(s, c, cases/5)
	c.server.stop(s)
	execution := c.addHistory(database, 100, cases/10)
	s.once("serve, up to the first list", size, func() { c.serve(); c.fetch(http.MethodGet, c.project+"/cases", nil) })
	s.once("robot, until it is online", "", func() { c.robot(nil) })

	// The case and the run that are opened have as many steps as there are sets, members and the like.
	several, a := max(cases/100, 10), newApp(s, "<h1>Stock</h1>")
	content := store.CaseContent{Case: caseOf(slices.Repeat([]string{`=> "Stock" is shown`}, several)...)}
	long := c.execute(content.Case, a.settings())
	c.ends(long, run.Passed)
	stored := call[store.Case](c, http.MethodPost, c.project+"/cases", content)
	ids := strings.NewReplacer("CASE", stored.ID, "EXECUTION", execution, "RUN", long.ID, "SET", c.furnish(several), "LAST", fmt.Sprint(cases-100))
	for list := range strings.FieldsSeq(lists) {
		address := ids.Replace(list)
		if list[0] != '/' {
			address = c.project + "/" + address
		}
		s.time("GET "+list, size, func() { c.fetch(http.MethodGet, address, nil) })
	}
	content.Case.ID = ""
	s.time("add a case, and list", size, func() {
		c.fetch(http.MethodPost, c.project+"/cases", content)
		c.fetch(http.MethodGet, c.project+"/cases", nil)
	})

	v := c.viewer()
	open := func(screen string) { v.do("openScreen", "/p/"+path.Base(c.project)+"/"+ids.Replace(screen)) }
	s.once("a first screen, with nothing cached", size, func() { open("cases") })
	for screen := range strings.FieldsSeq(screens) {
		s.time("screen "+screen, size, func() { open(screen) })
	}
	watched := c.execute(caseOf(untilDone), a.settings())
	a.paint(blue)
	v.watch(watched)
	s.add("live: the first picture", "", milliseconds(ask[float64](v, "shownBy", []string{"pictures", "video"})), "")
	s.add("live: the first frame of video", "", milliseconds(ask[float64](v, "shownBy", []string{"video"})), "")
	v.do("leave")
	c.cancel(watched)

	s.command("backup", size, 0, append([]string{"backup", "backup.zip", "--data", c.dir + "/server"}, database...)...)
	s.command("restore", size, 0, append([]string{"restore", "backup.zip", "--data", "restored"}, s.database()...)...)
}

func timeImport(s *sheet, c *cluster, cases int) {
	size, file := counted(cases, "cases"), libraryOf(s, cases)
	for _, stage := range [][2]string{{"import: preview", "/preview"}, {"import", ""}, {"import: the same again", ""}} {
		s.once(stage[0], size, func() {
			c.fetch(http.MethodPost, c.project+"/import"+stage[1]+"?name=cases.csv", bytes.NewReader(file))
		})
	}
	for _, format := range []string{"csv", "xlsx"} {
		s.time("export as "+format, size, func() {
			c.fetch(http.MethodPost, c.project+"/export", api.CaseExport{Format: format, Selection: store.Selection{Filter: &store.CaseFilter{}}})
		})
	}
	s.time("export the project", size, func() { c.fetch(http.MethodGet, c.project+"/export", nil) })
}

// timeExecution times an execution that no robot takes.
func timeExecution(s *sheet, c *cluster, cases int) {
	size, ids := counted(cases, "runs"), call[[]string](c, http.MethodGet, c.project+"/case-ids", nil)
	order := runs.Order{Selection: &store.Selection{Cases: ids[:cases]}, Settings: run.Settings{Parameters: map[string]string{"start": "home"}}}
	s.time("an execution: preview", size, func() { c.fetch(http.MethodPost, c.project+"/execution-preview", order) })
	address := c.project + "/executions"
	s.once("an execution: start", size, func() { address += "/" + call[store.Execution](c, http.MethodPost, address, order).ID })
	s.once("an execution: cancel", size, func() { c.fetch(http.MethodPost, address+"/cancel", nil) })
	s.once("an execution: report", size, func() { c.fetch(http.MethodGet, address+"/report", nil) })
}

// database returns the flags for a new one.
func (s *sheet) database() []string {
	if *onPostgres {
		return []string{"--database", services.Postgres(s)}
	}
	return nil
}

// furnish adds that many of each thing that a project has a list of, and returns the ID of a set.
func (c *cluster) furnish(count int) (set string) {
	for i := range count {
		add := func(kind, body string) string {
			body = strings.NewReplacer("#", fmt.Sprint(i), "SET", set).Replace(body)
			return call[struct{ ID string }](c, http.MethodPost, c.project+"/"+kind, json.RawMessage(body)).ID
		}
		set = add("sets", `{"name": "Set #", "selection": {"filter": {"tags": ["smoke"]}}}`)
		add("schedules", `{"name": "Schedule #", "set": "SET", "cron": "0 2 29 2 *", "time_zone": "UTC"}`)
		add("environments", `{"name": "Environment #", "settings": {"parameters": {"start": "home"}}}`)
		add("guidance", `{"name": "Note #", "text": "Orders are under Sales."}`)
		add("members", `{"email": "tester#@example.com", "role": "tester"}`)
	}
	return set
}

// fetch reads a whole reply. A build from -binary may lack the route.
func (c *cluster) fetch(method, path string, body any) {
	c.t.Helper()
	reply, err := c.Open(c.t.Context(), method, path, body)
	if refusal.IsNotFound(err) && *otherBinary != "" {
		fmt.Println("This build has no", path)
		return
	}
	must(c.t, err)
	defer reply.Close()
	_, err = io.Copy(io.Discard, reply)
	must(c.t, err)
}
