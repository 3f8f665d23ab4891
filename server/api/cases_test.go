package api_test

import (
	"bytes"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"testing"

	"testhand/server/api"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

func TestCaseHistory(t *testing.T) {
	inEachLibrary(t, func(t *testing.T, l library) {
		l.add(l.draft("Given"), func(c *testcase.Case) { c.ID = "TC-11" })
		first := l.add(l.draft(" Sign in ", "Open the app"))
		l.equal("key", first.Case.ID, "TC-12")
		path := libraryPath + "/cases/" + first.ID

		edit := api.CaseUpdate{CaseContent: l.draft("Sign in", "Open /login"), Version: 1}
		l.Must("PUT", path, edit)
		if stale := l.server.Admin.Refused(409, "version", "PUT", path, edit); !bytes.Contains(stale.Body, []byte("A tester changed")) {
			t.Errorf("the conflict names nobody: %s", stale.Body)
		}
		edit.Version = 2
		l.equal("version after saving no change", servertest.Call[store.Case](l.Client, "PUT", path, edit).Version, int64(2))
		edit.Case.ID = "TC-11"
		l.Refused(409, "case.id", "PUT", path, edit)
		l.equal("version 1", servertest.Call[store.Case](l.Client, "GET", path+"/versions/1", nil), first)

		l.Must("DELETE", path, nil)
		l.equal("list", l.listed(""), "Given ")
		l.equal("deleted", l.get(first.ID).Deleted, true)
		restored := servertest.Call[store.Case](l.Client, "POST", path+"/versions/1/restore", nil)
		l.equal("restored", restored.CaseContent, first.CaseContent)
		l.equal("copy's key", servertest.Call[store.Case](l.Client, "POST", path+"/duplicate", nil).Case.ID, "TC-13")
		l.equal("list", l.listed(""), "Given Sign in Sign in (copy) ")

		var notes []string
		for _, v := range servertest.Call[store.Page[store.CaseVersion]](l.Client, "GET", path+"/versions", nil).Items {
			notes = append(notes, v.Note)
		}
		l.equal("history", notes, []string{"Restored version 1", "Deleted", "Edited", "Created"})

		elsewhere := "/api/projects/" + l.server.NewProject("Other") + "/cases/"
		for _, suffix := range []string{"", "/versions", "/versions/1"} {
			l.server.Admin.Refused(404, "", "GET", elsewhere+first.ID+suffix, nil)
		}
		l.server.Admin.Refused(404, "", "PUT", elsewhere+first.ID, edit)
		l.server.Admin.Refused(422, "cases", "POST", elsewhere+"delete", api.PickedCases{Cases: []string{first.ID}})
	})
}

func TestOneOfManyEditorsWins(t *testing.T) {
	inEachLibrary(t, func(_ *testing.T, l library) {
		c := l.add(l.draft("Shared"))
		statuses := make(chan int, 8)
		var editors sync.WaitGroup
		for i := range cap(statuses) {
			editors.Go(func() {
				statuses <- l.Do("PUT", libraryPath+"/cases/"+c.ID, api.CaseUpdate{CaseContent: l.draft(fmt.Sprint("Edit ", i)), Version: 1}).Status
				l.add(l.draft("Own"))
				l.list("")
			})
		}
		editors.Wait()
		close(statuses)
		counts := map[int]int{}
		for status := range statuses {
			counts[status]++
		}
		l.equal("statuses", counts, map[int]int{200: 1, 409: 7})
		l.equal("cases", l.list("").Total, 9)
	})
}

func TestBadCasesAreRefused(t *testing.T) {
	l := openLibrary(t, "SQLite")
	digest := servertest.Call[api.Attachment](l.Client, "PUT", libraryPath+"/attachments", []byte("x")).Digest
	for _, bad := range []struct {
		field string
		spoil func(*store.CaseContent)
	}{
		{"case.title", func(c *store.CaseContent) { c.Case.Title = " \u200b" }},
		{"case.id", func(c *store.CaseContent) { c.Case.ID = strings.Repeat("é", 201) }},
		{"case.tags", func(c *store.CaseContent) { c.Case.Tags = []string{strings.Repeat("t", 101)} }},
		{"case.steps", func(c *store.CaseContent) { *c = l.draft("Long", strings.Fields(strings.Repeat("Wait ", 1001))...) }},
		{"case", func(c *store.CaseContent) { c.Case.Description = strings.Repeat("d", store.MaxCaseBytes) }},
		{"case.data_table", func(c *store.CaseContent) {
			c.Case.DataTable = testcase.DataTable{Columns: []string{"a", "a"}, Rows: [][]string{{"1", "2"}}}
		}},
		{"attachments", func(c *store.CaseContent) { c.Attachments = map[string]string{"../up.txt": digest} }},
		{"attachments", func(c *store.CaseContent) { c.Attachments = map[string]string{"a.txt": strings.Repeat("0", 64)} }},
		{"attachments", func(c *store.CaseContent) { c.Attachments = map[string]string{"a.txt": "../runs"} }},
	} {
		content := l.draft("Bad")
		bad.spoil(&content)
		l.Refused(422, bad.field, "POST", libraryPath+"/cases", content)
	}
	l.equal("cases", l.list("").Total, 0)
}

func TestAttachmentsAreNeverPages(t *testing.T) {
	l := openLibrary(t, "SQLite")
	page := []byte("<html><script>alert(1)</script>")
	digest := servertest.Call[api.Attachment](l.Client, "PUT", libraryPath+"/attachments", page).Digest
	reply := l.Must("GET", libraryPath+"/attachments/"+digest+"?name=a%0d%0a.html", nil)
	l.equal("content", reply.Body, page)
	l.equal("type", reply.Header.Get("Content-Type"), "application/octet-stream")
	l.equal("disposition", reply.Header.Get("Content-Disposition"), "attachment; filename*=utf-8''a%0D%0A.html")
	l.server.Admin.Refused(404, "", "GET", "/api/projects/"+l.server.NewProject("Other")+"/attachments/"+digest, nil)
	l.Must("PUT", libraryPath+"/attachments", make([]byte, 25<<20))
	l.Refused(413, "", "PUT", libraryPath+"/attachments", make([]byte, 25<<20+1))
}

func TestFindingCases(t *testing.T) {
	inEachLibrary(t, func(_ *testing.T, l library) {
		filed := func(key, folder, priority string, tags ...string) func(*testcase.Case) {
			return func(c *testcase.Case) { c.ID, c.Folder, c.Priority, c.Tags = key, folder, priority, tags }
		}
		b := l.add(l.draft("b", "Take 50% off", "Open ΟΔΟΣ"), filed("K-10", " Shop / Cart/", "Low", "Smoke", "smoke"))
		l.add(l.draft("C", "Type user_name", "Wähle die Straße"), filed("K-9", "Shop", "", "SMOKE", "slow"))
		a := l.add(l.draft("a", "Нажать ВОЙТИ", "点击登录按钮"), filed("K-100", "Shopping", "High"))
		for search, want := range map[string]string{
			"%": "b ", "_": "C ", "0_ o": "", "οδος": "b ", "STRASSE WÄHLE": "C ", "войти": "a ", "登录": "a ", "k-10": "b a ",
			"smoke type": "C ", "ｄｏｎｅ": "b C a ", "\x00\xff'": "",
		} {
			l.equal("search for "+search, l.listed("search="+url.QueryEscape(search)), want)
		}
		var runs []string
		for _, verdict := range []run.Verdict{run.Failed, run.Passed, run.Passed, run.Passed, run.Passed, run.Blocked, run.Cancelled} {
			runs = append(runs, l.finish(b, store.Ending{Verdict: verdict}))
		}
		for query, want := range map[string]string{
			"folder=Shop": "b C ", "folder=Shop/Cart": "b ", "tag=smoke": "b C ", "tag=smoke&tag=slow": "C ", "priority=high": "a ",
			"last_verdict=blocked": "b ", "last_verdict=none": "C a ", "last_verdict=passed": "",
			"sort=key": "C b a ", "sort=title": "a b C ", "sort=folder": "C b a ", "sort=priority": "a b C ",
			"sort=title&descending=true&offset=1&limit=1": "b ", "offset=9": "",
		} {
			l.equal(query, l.listed(query), want)
		}
		results := l.list("").Items[0].Results
		l.equal("results", []any{len(results), results[0].RunID, results[4].RunID}, []any{5, runs[5], runs[1]})
		l.equal("IDs", servertest.Call[[]string](l.Client, "GET", libraryPath+"/case-ids?search=k-10&sort=title", nil), []string{a.ID, b.ID})
		l.equal("folders", fmt.Sprint(servertest.Call[[]store.Folder](l.Client, "GET", libraryPath+"/folders", nil)), "[{ 0 3} {Shop 1 2} {Shop/Cart 1 1} {Shopping 1 1}]")
		l.equal("tags", fmt.Sprint(servertest.Call[[]store.Label](l.Client, "GET", libraryPath+"/tags", nil)), "[{slow 1} {Smoke 2}]")
		l.equal("priorities", fmt.Sprint(servertest.Call[[]store.Label](l.Client, "GET", libraryPath+"/priorities", nil)), "[{High 1} {Low 1}]")
	})
}

func TestListsShowOnlyWhatWasCommitted(t *testing.T) {
	inEachLibrary(t, func(t *testing.T, l library) {
		ctx, config := t.Context(), l.server.Config
		l.add(l.draft("First"))
		l.equal("list", l.listed(""), "First ")
		undone := l.server.Store.Tx(ctx, func(tx *store.Store) error {
			_, err := tx.SaveCase(ctx, l.server.Project, l.UserID, store.Case{CaseContent: l.draft("Undone")}, "Created")
			l.ok(err)
			ids, err := tx.CaseIDs(ctx, l.server.Project, store.CaseFilter{}, store.CaseOrder{})
			l.ok(err)
			return fmt.Errorf("%d cases", len(ids))
		})
		l.equal("inside", undone.Error(), "2 cases")
		other, err := store.Open(ctx, store.Config{Dir: config.Dir, URL: config.Database})
		l.ok(err)
		defer other.Close()
		_, err = other.SaveCase(ctx, l.server.Project, l.UserID, store.Case{CaseContent: l.draft("Another server's")}, "Created")
		l.ok(err)
		l.equal("list", l.listed(""), "First Another server's ")
	})
}

func TestFilingCases(t *testing.T) {
	inEachLibrary(t, func(t *testing.T, l library) {
		a, b, c := l.add(l.draft("a")), l.add(l.draft("b")), l.add(l.draft("c"))
		changed := func(path string, body any) int {
			return servertest.Call[api.ChangedCases](l.server.Admin, "POST", libraryPath+path, body).Changed
		}
		pick := func(ids ...string) api.PickedCases { return api.PickedCases{Cases: ids} }
		l.equal("moved", changed("/cases/move", api.CaseMove{PickedCases: pick(a.ID, b.ID, a.ID), Folder: "Shop/Cart"}), 2)
		l.equal("tagged", changed("/cases/tag", api.CaseTagging{PickedCases: pick(a.ID, c.ID), Add: []string{"Smoke"}}), 2)
		l.equal("untagged", changed("/cases/tag", api.CaseTagging{PickedCases: pick(b.ID, c.ID), Remove: []string{"smoke"}}), 1)
		l.Refused(422, "cases", "POST", libraryPath+"/cases/move", api.CaseMove{PickedCases: pick(a.ID, "unknown")})
		l.equal("author", l.get(a.ID).AuthorID, l.UserID)

		set := servertest.Call[store.Set](l.Client, "POST", libraryPath+"/sets", store.Set{Named: store.Named{Name: "Nightly"},
			Selection: store.Selection{Cases: []string{c.ID, b.ID}, Manual: []string{a.ID}, Filter: &store.CaseFilter{Folder: "Shop/Cart"}}})
		l.equal("moved", changed("/folders/move", api.FolderMove{From: "Shop", To: "Web/Store"}), 2)
		l.Refused(422, "from", "POST", libraryPath+"/folders/move", api.FolderMove{From: "Shop", To: "x"})
		l.Refused(409, "to", "POST", libraryPath+"/folders/move", api.FolderMove{From: "Web/Store/Cart"})
		l.equal("list", l.listed("folder=Web/Store/Cart&tag=smoke"), "a ")

		l.equal("deleted", changed("/cases/delete", pick(c.ID)), 1)
		set = servertest.Call[store.Set](l.Client, "GET", libraryPath+"/sets/"+set.ID, nil)
		picked, err := l.server.Store.SelectCases(t.Context(), l.server.Project, set.Selection)
		l.ok(err)
		l.equal("the set", []any{len(picked), picked[0].ID, picked[0].Manual, picked[1].ID, picked[1].Manual}, []any{2, b.ID, false, a.ID, true})
	})
}

func TestCalledComponentsStay(t *testing.T) {
	inEachLibrary(t, func(t *testing.T, l library) {
		component := l.add(l.draft("Log in", "Sign in as <<credential:admin>>"), func(c *testcase.Case) { c.Tags = []string{"component"} })
		caller := l.add(l.draft("Caller", `Call "log in"`))
		picked, err := l.server.Store.SelectCases(t.Context(), l.server.Project, store.Selection{Filter: &store.CaseFilter{}})
		l.ok(err)
		l.equal("picked", picked, []store.Case{caller})

		l.Refused(409, "", "DELETE", libraryPath+"/cases/"+component.ID, nil)
		l.Refused(409, "", "POST", libraryPath+"/cases/tag", api.CaseTagging{PickedCases: api.PickedCases{Cases: []string{component.ID}}, Remove: []string{"component"}})
		l.equal("component", l.get(component.ID), component)

		l.loseCredentials()
		for _, action := range []string{`Call "Log in"`, "Type {{credential:admin.password}}", "Type <\u200b<credential:admin>>"} {
			l.Refused(403, "case", "POST", libraryPath+"/cases", l.draft("Mine", action))
		}
		l.Refused(403, "", "POST", libraryPath+"/cases/"+component.ID+"/duplicate", nil)
		l.Refused(403, "", "POST", libraryPath+"/import?name=a.csv", []byte("Title,Steps,Expected\nA,Sign in as <<credential:admin>>,Done"))
		l.add(l.draft("No credential", "Open the app"))
		adopted := servertest.Call[store.Case](l.server.Admin, "PUT", libraryPath+"/cases/"+caller.ID, api.CaseUpdate{CaseContent: caller.CaseContent, Version: 1})
		l.equal("author", adopted.AuthorID, l.server.Admin.UserID)

		l.Must("POST", libraryPath+"/cases/delete", api.PickedCases{Cases: []string{component.ID, caller.ID}})
		components, err := l.server.Store.Components(t.Context(), l.server.Project)
		l.ok(err)
		l.equal("components", len(components), 0)
	})
}

func TestAcceptingAProposedEdit(t *testing.T) {
	inEachLibrary(t, func(_ *testing.T, l library) {
		c := l.add(l.draft("Sign in", "Open the app", `Click "Login"`, `Click "Go"`))
		trace := []run.Step{{}, {ProposedEdit: `Click "Sign in"`}, {ProposedEdit: `Click "<<credential:admin.password>>"`}}
		path := libraryPath + "/runs/" + l.finish(c, store.Ending{Verdict: run.Failed}, trace...) + "/accept-edit"
		c.Case.Title = "Renamed since"
		l.Must("PUT", libraryPath+"/cases/"+c.ID, api.CaseUpdate{CaseContent: c.CaseContent, Version: 1})

		l.Refused(422, "step", "POST", path, api.EditedStep{Step: 1})
		l.Refused(422, "step", "POST", path, api.EditedStep{Step: 4})
		l.Refused(409, "step", "POST", path, api.EditedStep{Step: 3})
		c.Case.Steps[1].Action = `Click "Sign in"`
		l.equal("edited", servertest.Call[store.Case](l.Client, "POST", path, api.EditedStep{Step: 2}).Case, c.Case)
		l.Refused(409, "step", "POST", path, api.EditedStep{Step: 2})
	})
}
