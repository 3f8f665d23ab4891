package api_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"

	"testhand/server/api"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/recipe"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

func (l library) preview(query string, content []byte) api.ImportReport {
	l.t.Helper()
	return servertest.Call[api.ImportReport](l.Client, "POST", libraryPath+"/import/preview?name="+query, content)
}

// imports checks that both a preview and the import count new, changed and unchanged cases as wanted.
func (l library) imports(query, content, want string) api.ImportReport {
	l.t.Helper()
	before := l.list("")
	preview := l.preview(query, []byte(content))
	l.equal("cases after a preview", l.list(""), before)
	done := servertest.Call[api.ImportReport](l.Client, "POST", libraryPath+"/import?name="+query, []byte(content))
	for _, report := range []api.ImportReport{preview, done} {
		l.equal(query, fmt.Sprint(report.New, report.Changed, report.Unchanged), want)
	}
	return done
}

func TestImportingAgainUpdates(t *testing.T) {
	inEachLibrary(t, func(_ *testing.T, l library) {
		const file = "ID,Title,Steps,Expected\nA-1,Search,Open /search,Results\nA-2,Upload,Open /upload,Uploaded\n"
		c := l.get(l.imports("cases.csv", file, "2 0 0").Sample[1].ID)
		digest := servertest.Call[api.Attachment](l.Client, "PUT", libraryPath+"/attachments", []byte("cv")).Digest
		c.Lock, c.Manual, c.Attachments, c.Case.Folder = "account", true, map[string]string{"cv.txt": digest}, "Filed"
		c = servertest.Call[store.Case](l.Client, "PUT", libraryPath+"/cases/"+c.ID, api.CaseUpdate{CaseContent: c.CaseContent, Version: 1})

		l.imports("renamed.csv", file, "0 0 2")
		l.equal("unchanged", l.get(c.ID), c)
		l.equal("problems", l.imports("cases.csv", strings.Replace(file, "Uploaded", "Saved", 1), "0 1 1").ProblemCount, 0)
		c.Case.Steps[0].Expected = "Saved"
		l.equal("changed", l.get(c.ID).CaseContent, c.CaseContent)

		clash := l.preview("other.csv", []byte("ID,Title,Steps,Expected\nA-1,Pay,Open /pay,Paid\nA-3,"+strings.Repeat("x", 1001)+",Wait,Done\n"))
		l.equal("rows with problems", []int{clash.New, clash.Problems[0].Source.Row, clash.Problems[1].Source.Row}, []int{0, 3, 2})
	})
}

func TestImportingFilesWithNoIDs(t *testing.T) {
	inEachLibrary(t, func(_ *testing.T, l library) {
		const header = "No,Title,Steps,Expected\n"
		l.imports("shop.csv", header+"1,Login,Open /shop,Shop\n2,Pay,Open /pay,Paid\n", "2 0 0")
		l.imports("bank.csv", header+"1,Login,Open /bank,Bank\n2,Send,Open /send,Sent\n", "2 0 0")
		pay := l.list("search=/pay").Items[0]
		l.imports(url.QueryEscape("Shop (1).csv"), header+"1,Pay by card,Open /pay,Paid\n2,Browse,Open /all,All\n3,Login,Open /shop2,Shop\n", "1 2 0")
		l.equal("retitled", l.get(pay.ID).Case.Title, "Pay by card")
		l.equal("the file's order", l.listed("search=open"), "Pay by card Browse Login Send Login ")
		l.imports("shop-v2.csv", header+"1,Pay by card,Open /pay,Paid\n2,Browse,Open /all,All\n3,Login,Open /shop3,Shop\n", "0 1 2")
		l.imports("bank.csv", header+"1,Login,Open /bank,Bank\n2,Send,Open /send,Sent\n", "0 0 2")

		const first, second = "1,Login,Open /a,A\n2,B,Open /b,B\n3,C,Open /c,C\n", "1,Login,Open /x,X\n2,Y,Open /y,Y\n3,Z,Open /z,Z\n"
		l.imports("Sheet1.csv", header+first, "3 0 0")
		l.imports("Sheet1.csv", header+second, "3 0 0")
		l.imports("Sheet1.csv", header+strings.Replace(second, "/x", "/x2", 1), "0 1 2")
		l.imports("Sheet1.csv", header+first, "0 0 3")
	})
}

func TestShuffledImportsKeepEachCase(t *testing.T) {
	l, random := openLibrary(t, "SQLite"), rand.New(rand.NewPCG(1, 2))
	var rows []string
	for round := range 12 {
		// Titles repeat, in other folders and with other steps.
		for i := range 3 {
			rows = append(rows, fmt.Sprintf("%%d,Folder %d,Title %d,1. Open /%d/%d,Done\n", random.IntN(2), random.IntN(4), round, i))
		}
		random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		file := "#,Folder,Title,Steps,Expected\n"
		for i, row := range rows {
			file += fmt.Sprintf(row, i+1)
		}
		l.imports("cases.csv", file, fmt.Sprint(3, 0, len(rows)-3))
	}
}

func TestMappingColumns(t *testing.T) {
	l := openLibrary(t, "SQLite")
	const file = "Title,Do,See\nSearch,Open /search,Results\n"
	refused := l.preview("cases.csv", []byte(file))
	l.equal("columns", fmt.Sprint(refused.Columns), "[{Title Title title Search} {Do Do other Open /search} {See See other Results}]")
	if !strings.Contains(refused.Refusal, "no column for the steps") || strings.Contains(refused.Refusal, "--") {
		t.Errorf("refusal: %q", refused.Refusal)
	}
	l.Refused(422, "", "POST", libraryPath+"/import?name=cases.csv", []byte(file))
	l.Refused(422, "", "POST", libraryPath+"/import?name=cases.csv&column=Do%3Dnothing", []byte(file))
	c := l.imports("cases.csv&folder=Shop&column=Do%3Dstep&column=3%3Dexpected", file, "1 0 0").Sample[0].Case
	l.equal("case", c, testcase.Case{ID: "TC-1", Title: "Search", Folder: "Shop", Steps: []testcase.Step{{Action: "Open /search", Expected: "Results"}}})

	twins := l.preview("cases.csv", []byte("Title,Steps,Steps,Expected\nA,Open /a,Open /b,Done\n"))
	l.equal("keys of twin columns", []any{twins.Refusal != "", twins.Columns[1].Key, twins.Columns[2].Key}, []any{true, "2", "3"})
}

func TestExportedCasesComeBackUnchanged(t *testing.T) {
	l := openLibrary(t, "SQLite")
	l.add(l.draft("Log in", "Open /login"), func(c *testcase.Case) { c.Tags = []string{"component"} })
	l.add(l.draft("Left out", "Wait"))
	c := l.add(l.draft("=Sum", `Call "Log in"`, "Type <<name>> \r\nand wait"), func(c *testcase.Case) {
		c.Folder, c.Tags, c.Preconditions, c.Parameters = "A/B", []string{"x, y"}, []string{"Open the app"}, map[string]string{"city": "Oslo"}
		c.DataTable = testcase.DataTable{Columns: []string{"name"}, Rows: [][]string{{"Ann"}, {"Bo"}}}
	})
	for _, format := range []string{"xlsx", "csv", "tsv", "md", "json"} {
		file := l.Must("POST", libraryPath+"/export", api.CaseExport{Format: format, Selection: store.Selection{Cases: []string{c.ID}}})
		l.imports("cases."+format, string(file.Body), "0 0 2")
	}
	l.Refused(422, "selection", "POST", libraryPath+"/export", api.CaseExport{Format: "csv"})
}

func TestProjectArchive(t *testing.T) {
	inEachLibrary(t, func(t *testing.T, l library) {
		ctx, admin := t.Context(), l.server.Admin
		project, err := l.server.Store.Project(ctx, l.server.Project)
		l.ok(err)
		content := l.draft("Upload", "Upload cv.txt")
		digest := servertest.Call[api.Attachment](l.Client, "PUT", libraryPath+"/attachments", []byte("my cv")).Digest
		content.Lock, content.Manual, content.Attachments = "account", true, map[string]string{"cv.txt": digest}
		c := l.add(content)
		staging := servertest.Call[store.Environment](l.Client, "POST", libraryPath+"/environments", store.Environment{Named: store.Named{Name: "Staging"},
			Settings: run.Settings{CredentialFolder: project.Settings.CredentialFolder, Parameters: map[string]string{"baseUrl": "https://a.test", "password": "marker"}}})
		l.Must("POST", libraryPath+"/sets", store.Set{Named: store.Named{Name: "All"}, Environment: "Staging", Selection: store.Selection{Cases: []string{c.ID}}})
		l.Must("POST", libraryPath+"/guidance", store.Guidance{Named: store.Named{Name: "Words"}, Text: "A basket is a cart."})
		learned := l.recipeFor("Upload cv.txt")
		l.ok(l.server.Store.LearnRecipes(ctx, project.ID, c.Case.ID, []recipe.Step{learned.Step}, []recipe.Recipe{learned}))

		file := l.Must("GET", libraryPath+"/export", nil).Body
		entries := l.unzipped(file)
		for _, secret := range []string{"marker", "encrypted:", project.Settings.CredentialFolder} {
			if strings.Contains(entries["project.json"], secret) {
				t.Errorf("the export holds %q", secret)
			}
		}
		l.imports("project.zip", string(file), "0 0 1")
		l.equal("environment", servertest.Call[store.Environment](l.Client, "GET", libraryPath+"/environments/"+staging.ID, nil), staging)

		other := l.server.NewProject("Other")
		there := "/api/projects/" + other
		for _, spoil := range [][2]string{{"my cv", "my CV"}, {`"format":1`, `"format":2`}, {"https://a.test", "ftp://"}, {`"name":"Words"`, `"name":" "`}, {`"lock"`, `"luck"`}} {
			admin.Refused(422, "", "POST", there+"/import?name=project.zip", l.zipped(entries, spoil[0], spoil[1]))
		}
		l.equal("cases after refusals", servertest.Call[[]string](admin, "GET", there+"/case-ids", nil), []string{})

		id := servertest.Call[api.ImportReport](admin, "POST", there+"/import?name=project.zip", file).Sample[0].ID
		l.equal("case", servertest.Call[store.Case](admin, "GET", there+"/cases/"+id, nil).CaseContent, c.CaseContent)
		l.equal("attachment", string(admin.Must("GET", there+"/attachments/"+digest, nil).Body), "my cv")
		set := servertest.Call[store.Set](admin, "GET", there+"/sets/all", nil)
		l.equal("the set's cases", set.Selection.Cases, []string{id})
		l.equal("settings", servertest.Call[store.Environment](admin, "GET", there+"/environments/"+set.Environment, nil).Settings,
			run.Settings{Parameters: map[string]string{"baseUrl": "https://a.test"}})
		l.equal("guidance", servertest.Call[store.Guidance](admin, "GET", there+"/guidance/Words", nil).Text, "A basket is a cart.")
		recipes, err := l.server.Store.Recipes(ctx, other, c.Case.ID)
		l.ok(err)
		l.equal("recipes", recipes, []recipe.Recipe{learned})
	})
}

func (l library) unzipped(content []byte) map[string]string {
	files, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	l.ok(err)
	entries := map[string]string{}
	for _, file := range files.File {
		entry, err := file.Open()
		l.ok(err)
		text, err := io.ReadAll(entry)
		l.ok(err)
		entries[file.Name] = string(text)
	}
	return entries
}

// zipped replaces a text in all the entries.
func (l library) zipped(entries map[string]string, old, replacement string) []byte {
	var content bytes.Buffer
	out := zip.NewWriter(&content)
	for name, text := range entries {
		entry, err := out.Create(name)
		l.ok(err)
		_, err = io.WriteString(entry, strings.ReplaceAll(text, old, replacement))
		l.ok(err)
	}
	l.ok(out.Close())
	return content.Bytes()
}

func FuzzProjectArchive(f *testing.F) {
	f.Add(`{"format":1,"cases":[{"case":{"id":"A","title":"A","steps":[]}},{"case":{"id":"A","title":"B","steps":[{"action":"Call \"A\""}]}}]}`)
	f.Add(`{"format":1,"sets":[{"name":"S","selection":{"cases":["B"]},"environment":"E"}],"guidance":[{"name":"\u0000","text":"x"}]}`)
	f.Add(`{"format":1,"recipes":[{"case_key":"A","recipes":[{"step":{},"clause":"","page":"","actions":[{"do":"drag"}]}]}]}`)
	f.Add(`{"format":1,"cases":[{"case":{"id":"","title":"A","steps":null},"attachments":{"a":"../project.json"}}]}`)
	f.Add(`null`)
	f.Fuzz(func(t *testing.T, text string) {
		l := openLibrary(t, "SQLite")
		if reply := l.Do("POST", libraryPath+"/import?name=p.zip", l.zipped(map[string]string{"project.json": text}, "", "")); reply.Status >= 500 {
			t.Fatalf("%d %s", reply.Status, reply.Body)
		}
		l.Must("GET", libraryPath+"/recipes?case_key=A", nil)
		l.unzipped(l.Must("GET", libraryPath+"/export", nil).Body)
	})
}
