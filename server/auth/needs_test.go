package auth_test

import "testhand/server/auth"

// expectation is what a route must ask of its caller, and a request that it takes.
// In the route, the query and the body, {kind} stands for the ID of something that furnish has made.
type expectation struct {
	need        auth.Need
	route       string
	query, body string
}

const (
	draftCase   = `"case": {"id": "", "title": "Draft", "steps": [{"action": "Open the app"}]}`
	pickedCases = `"cases": ["{case}"]`
	caseFile    = "ID,Title,Step,Expected Result\nNEW-1,Imported,Open the app,The page shows \"Hi\"\n"
)

// expectations lists every route, with ~ for /api/projects/{project}. It is written out, and not taken from the
// routes themselves, so that somebody decides twice who may use a new one.
var expectations = []expectation{
	{need: auth.Anyone, route: "GET /api/site"},
	{need: auth.Anyone, route: "POST /api/session"},
	{need: auth.Anyone, route: "DELETE /api/session"},
	{need: auth.Anyone, route: "POST /api/link/read"},
	{need: auth.Anyone, route: "POST /api/link/use"},

	{need: auth.SignedIn, route: "GET /api/me"},
	{need: auth.SignedIn, route: "PUT /api/me"},
	{need: auth.SignedIn, route: "PUT /api/me/password"},
	{need: auth.SignedIn, route: "GET /api/tokens"},
	{need: auth.SignedIn, route: "POST /api/tokens"},
	{need: auth.SignedIn, route: "DELETE /api/tokens/{token}"},
	{need: auth.SignedIn, route: "GET /api/projects"},
	{need: auth.SignedIn, route: "GET /api/model-policy"},
	{need: auth.SignedIn, route: "GET /api/pools"},
	{need: auth.SignedIn, route: "GET /api/robots"},

	{need: auth.Administrator, route: "GET /api/users"},
	{need: auth.Administrator, route: "POST /api/users"},
	{need: auth.Administrator, route: "PUT /api/users/{user}"},
	{need: auth.Administrator, route: "POST /api/users/{user}/link"},
	{need: auth.Administrator, route: "GET /api/robot-tokens"},
	{need: auth.Administrator, route: "POST /api/robot-tokens"},
	{need: auth.Administrator, route: "DELETE /api/robot-tokens/{token}"},
	{need: auth.Administrator, route: "POST /api/projects"},
	{need: auth.Administrator, route: "PUT /api/model-policy"},
	{need: auth.Administrator, route: "GET /api/audit"},
	{need: auth.Administrator, route: "GET /api/credential-folders"},
	{need: auth.Administrator, route: "PUT /api/credential-folders/{folder}"},
	{need: auth.Administrator, route: "DELETE /api/credential-folders/{folder}"},
	{need: auth.Administrator, route: "PUT /api/pools/{pool}/key"},

	{need: auth.Viewer, route: "GET ~"},
	{need: auth.ProjectAdmin, route: "PUT ~", body: `{"name": "Renamed", "version": 1, "settings": {"credential_folder": "{folder}"}}`},
	{need: auth.ProjectAdmin, route: "DELETE ~"},
	{need: auth.ProjectAdmin, route: "GET ~/audit"},
	{need: auth.Viewer, route: "GET ~/members"},
	{need: auth.ProjectAdmin, route: "POST ~/members", body: `{"email": "new@example.com", "role": "viewer"}`},
	{need: auth.ProjectAdmin, route: "PUT ~/members/{user}", body: `{"role": "admin"}`},
	{need: auth.ProjectAdmin, route: "DELETE ~/members/{user}"},
	{need: auth.Tester, route: "GET ~/credential-folders"},
	{need: auth.Tester, route: "GET ~/credentials", query: "folder={folder}"},
	{need: auth.ProjectAdmin, route: "PUT ~/credentials/{name}", query: "folder={folder}", body: `{"sealed": {sealed}}`},
	{need: auth.ProjectAdmin, route: "DELETE ~/credentials/{name}", query: "folder={folder}"},

	{need: auth.Viewer, route: "GET ~/cases"},
	{need: auth.Viewer, route: "GET ~/case-ids"},
	{need: auth.Viewer, route: "GET ~/folders"},
	{need: auth.Viewer, route: "GET ~/tags"},
	{need: auth.Viewer, route: "GET ~/priorities"},
	{need: auth.Viewer, route: "GET ~/overview"},
	{need: auth.Tester, route: "POST ~/folders/move", body: `{"from": "Shop", "to": "Store"}`},
	{need: auth.Tester, route: "POST ~/cases/move", body: `{` + pickedCases + `, "folder": "Moved"}`},
	{need: auth.Tester, route: "POST ~/cases/tag", body: `{` + pickedCases + `, "add": ["tagged"]}`},
	{need: auth.Tester, route: "POST ~/cases/delete", body: `{` + pickedCases + `}`},
	{need: auth.Tester, route: "POST ~/cases", body: `{"case": {"id": "", "title": "Draft", "steps": [], "attachments": ["a.txt"]}, "attachments": {"a.txt": "{digest}"}}`},
	{need: auth.Viewer, route: "GET ~/cases/{case}"},
	{need: auth.Tester, route: "PUT ~/cases/{case}", body: `{` + draftCase + `, "version": 1}`},
	{need: auth.Tester, route: "DELETE ~/cases/{case}"},
	{need: auth.Tester, route: "POST ~/cases/{case}/duplicate"},
	{need: auth.Viewer, route: "GET ~/cases/{case}/runs"},
	{need: auth.Viewer, route: "GET ~/cases/{case}/versions"},
	{need: auth.Viewer, route: "GET ~/cases/{case}/versions/{version}"},
	{need: auth.Tester, route: "POST ~/cases/{case}/versions/{version}/restore"},
	{need: auth.Viewer, route: "POST ~/reading", body: `{` + draftCase + `, "environment": "{environments}"}`},
	{need: auth.Tester, route: "PUT ~/attachments", body: "a file"},
	{need: auth.Viewer, route: "GET ~/attachments/{digest}"},
	{need: auth.Tester, route: "POST ~/import/preview", query: "name=cases.csv", body: caseFile},
	{need: auth.Tester, route: "POST ~/import", query: "name=cases.csv", body: caseFile},
	{need: auth.Viewer, route: "GET ~/export"},
	{need: auth.Viewer, route: "POST ~/export", body: `{"format": "csv", "selection": {` + pickedCases + `}}`},

	{need: auth.Viewer, route: "GET ~/environments"},
	{need: auth.Viewer, route: "GET ~/environments/{id}"},
	{need: auth.Tester, route: "POST ~/environments", body: `{"name": "New", "settings": {"credential_folder": "{folder}"}}`},
	{need: auth.Tester, route: "PUT ~/environments/{id}", body: `{"name": "New", "version": 1, "settings": {}}`},
	{need: auth.Tester, route: "DELETE ~/environments/{id}"},
	{need: auth.Viewer, route: "GET ~/sets"},
	{need: auth.Viewer, route: "GET ~/sets/{id}"},
	{need: auth.Tester, route: "POST ~/sets", body: `{"name": "New", "selection": {` + pickedCases + `}, "environment": "{environments}"}`},
	{need: auth.Tester, route: "PUT ~/sets/{id}", body: `{"name": "New", "version": 1, "selection": {"filter": {}}}`},
	{need: auth.Tester, route: "DELETE ~/sets/{id}"},
	{need: auth.Viewer, route: "GET ~/guidance"},
	{need: auth.Viewer, route: "GET ~/guidance/{id}"},
	{need: auth.Tester, route: "POST ~/guidance", body: `{"name": "New", "text": "A note"}`},
	{need: auth.Tester, route: "PUT ~/guidance/{id}", body: `{"name": "New", "version": 1, "text": "A note"}`},
	{need: auth.Tester, route: "DELETE ~/guidance/{id}"},

	{need: auth.Viewer, route: "GET ~/recipe-cases"},
	{need: auth.Viewer, route: "GET ~/recipes", query: "case_key={key}"},
	{need: auth.Tester, route: "DELETE ~/recipes", query: "case_key={key}"},
	{need: auth.Viewer, route: "GET ~/recipe-proposals", query: "run={run}"},
	{need: auth.Tester, route: "POST ~/recipe-proposals/{id}/approve"},
	{need: auth.Tester, route: "POST ~/recipe-proposals/{id}/reject"},

	{need: auth.Viewer, route: "GET ~/events"},
	{need: auth.Viewer, route: "GET ~/executions"},
	{need: auth.Tester, route: "POST ~/executions", body: `{"set": "{sets}", "environment": "{environments}"}`},
	{need: auth.Tester, route: "POST ~/execution-preview", body: `{"selection": {` + pickedCases + `}}`},
	{need: auth.Viewer, route: "GET ~/executions/{execution}"},
	{need: auth.Viewer, route: "GET ~/executions/{execution}/settings"},
	{need: auth.Viewer, route: "GET ~/executions/{execution}/runs"},
	{need: auth.Tester, route: "POST ~/executions/{execution}/start"},
	{need: auth.Tester, route: "POST ~/executions/{execution}/cancel"},
	{need: auth.Tester, route: "POST ~/executions/{execution}/retry"},
	{need: auth.Viewer, route: "GET ~/runs"},
	{need: auth.Viewer, route: "GET ~/runs/{run}"},
	{need: auth.Viewer, route: "GET ~/runs/{run}/files/{name}"},
	{need: auth.Viewer, route: "GET ~/runs/{run}/script"},
	{need: auth.Viewer, route: "GET ~/runs/{run}/live"},
	{need: auth.Tester, route: "POST ~/runs/{run}/cancel"},
	{need: auth.Tester, route: "POST ~/runs/{run}/retry"},
	{need: auth.Tester, route: "POST ~/runs/{run}/conclude"},
	{need: auth.Tester, route: "POST ~/runs/{run}/accept-edit", body: `{"step": 1}`},
	{need: auth.Tester, route: "PUT ~/runs/{run}/override", body: `{"verdict": "passed", "reason": "It was right"}`},
	{need: auth.Tester, route: "PUT ~/runs/{run}/marks/{step}", body: `{"verdict": "passed"}`},
}
