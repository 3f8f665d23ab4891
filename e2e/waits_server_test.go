//go:build linux

package e2e

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"

	"testhand/server/api"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/run"
	"testhand/shared/services"
)

var onPostgres = flag.Bool("postgres", false, "time the server on PostgreSQL")

// database returns the flags for a new one.
func (s *sheet) database() []string {
	if *onPostgres {
		return []string{"--database", services.Postgres(s)}
	}
	return nil
}

// fetch reads a whole reply.
func (c *cluster) fetch(method, path string, body any) {
	c.t.Helper()
	reply, err := c.Open(c.t.Context(), method, path, body)
	must(c.t, err)
	defer reply.Close()
	_, err = io.Copy(io.Discard, reply)
	must(c.t, err)
}

// timeServer times a project that has ten runs for each case.
func timeServer(s *sheet, cases int) {
	size, database := counted(cases, "cases"), s.database()
	var c *cluster
	s.once("serve, for the first time", "", func() { c = newCluster(s, nil, database...) })
	file := libraryOf(s, cases)
	post := func(what, path string, body func() any) {
		s.time(what, size, func() { c.fetch(http.MethodPost, path, body()) })
	}
	upload := func() any { return bytes.NewReader(file) }
	post("import: preview", c.project+"/import/preview?name=cases.csv", upload)
	s.once("import", size, func() { c.fetch(http.MethodPost, c.project+"/import?name=cases.csv", upload()) })
	post("import: the same again", c.project+"/import?name=cases.csv", upload)
	all := store.Selection{Filter: &store.CaseFilter{}}
	for _, format := range []string{"csv", "xlsx"} {
		post("export as "+format, c.project+"/export", func() any { return api.CaseExport{Format: format, Selection: all} })
	}
	s.time("export the project", size, func() { c.fetch(http.MethodGet, c.project+"/export", nil) })

	c.server.stop(s)
	execution := c.addHistory(database, 100, cases/10)
	s.once("serve, up to the first list", size, func() { c.serve(); c.fetch(http.MethodGet, c.project+"/cases", nil) })
	s.once("robot, until it is online", "", func() { c.robot(nil) })

	a := newApp(s, "<h1>Stock</h1>")
	long := c.execute(caseOf(slices.Repeat([]string{`=> "Stock" is shown`}, max(cases/100, 20))...), a.settings())
	c.ends(long, run.Passed)
	one := call[store.Page[store.CaseSummary]](c, http.MethodGet, c.project+"/cases", nil).Items[0].ID
	set := call[store.Set](c, http.MethodPost, c.project+"/sets", map[string]any{"id": "", "updated_at": 0, "name": "All", "selection": all})
	ids := strings.NewReplacer("CASE", one, "EXECUTION", execution, "RUN", long.ID, "SET", set.ID, "LAST", fmt.Sprint(cases-100))

	for _, list := range strings.Fields(lists) {
		address := ids.Replace(list)
		if list[0] != '/' {
			address = c.project + "/" + address
		}
		s.time("GET "+list, size, func() { c.fetch(http.MethodGet, address, nil) })
	}
	v := c.viewer()
	s.once("a first screen, with nothing cached", size, func() { v.do("openScreen", "/p/"+path.Base(c.project)+"/cases") })
	for _, screen := range strings.Fields(screens) {
		s.time("screen "+screen, size, func() { v.do("openScreen", "/p/"+path.Base(c.project)+"/"+ids.Replace(screen)) })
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
	order := func() any {
		return runs.Order{Set: set.ID, Settings: run.Settings{Pool: "nobody", Parameters: map[string]string{"start": "home"}}}
	}
	post("see what an execution of all would lack", c.project+"/execution-preview", order)
	var started []store.Execution
	s.time("start an execution of all", size, func() {
		started = append(started, call[store.Execution](c, http.MethodPost, c.project+"/executions", order()))
	})
	s.once("cancel it", size, func() {
		c.fetch(http.MethodPost, c.project+"/executions/"+started[0].ID+"/cancel", nil)
	})
	draft := store.CaseContent{Case: caseOf(`Click "Save" => "Saved" is shown`)}
	draft.Case.ID = ""
	s.time("add a case, and list", size, func() {
		c.fetch(http.MethodPost, c.project+"/cases", draft)
		c.fetch(http.MethodGet, c.project+"/cases", nil)
	})
}

const (
	lists = `cases cases?offset=LAST cases?limit=500 cases?sort=title cases?folder=Orders cases?tag=smoke cases?last_verdict=failed
		cases?search=zebra cases?search=enter+invoice case-ids folders tags priorities overview overview?days=366
		cases/CASE/runs cases/CASE/versions executions executions/EXECUTION/runs runs runs/RUN sets schedules schedule-states
		environments guidance recipe-cases tasks members audit destinations credential-folders
		/api/projects /api/robots /api/pools /api/users /api/tokens /api/audit /metrics`
	screens = `overview cases cases/CASE sets sets/SET schedules executions executions/EXECUTION runs/RUN live tasks tasks/new tasks/explore
		settings settings/environments settings/recipes settings/members settings/robots settings/audit`
)
