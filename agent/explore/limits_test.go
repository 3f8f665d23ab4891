package explore

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"testhand/agent/browser"
	"testhand/shared/exploration"
	"testhand/shared/origin"
)

// sent makes a request of "METHOD path [body]".
func sent(text string) browser.Request {
	method, rest, _ := strings.Cut(text, " ")
	path, body, _ := strings.Cut(rest, " ")
	header := http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}
	if strings.HasPrefix(path, "/") {
		path = "https://app.test" + path
	}
	return browser.Request{Method: method, URL: path, Body: body, Header: header, Page: !strings.HasSuffix(path, ".svg"), Asset: strings.HasSuffix(path, ".svg")}
}

func limitsWith(p exploration.Permissions) limits {
	origins, _ := origin.Parse("https://app.test")
	return limits{origins: origins, permissions: p}
}

func TestWhatMayLeaveTheBrowser(t *testing.T) {
	// Each outcome is for all off, only Create, and all on: it goes (+), is stopped (-), or is asked about (?).
	for _, c := range []struct {
		request string
		doing   intent
		want    string
	}{
		{"GET /orders/7/edit?q=delete", intent{}, "+++"},
		{"GET /blog/ten-ways-to-remove-stains", intent{}, "+++"},
		{"GET /icons/delete.svg", intent{}, "+++"},
		{"GET /notes/7/delete", intent{}, "--+"},
		{"GET /notes/7/%64elete.php", intent{}, "--+"},
		{"GET /?action=remove&id=7", intent{}, "--+"},
		{"GET /?delete=7", intent{}, "--+"},
		{"GET /tasks/7/toggle", intent{}, "--+"},
		{"GET /cart/add/7", intent{}, "-++"},
		{"GET /cart.php?action=add&id=7", intent{}, "-++"},
		{"GET /notes.php?action=add", intent{}, "+++"},
		{"GET /invite.php?action=resend", intent{}, "---"},
		{"GET /index.php?topic=7;action=delete", intent{}, "--+"},
		{"GET /?bulk_action=trash&ids=7", intent{}, "--+"},
		{"GET /deletedocument.php?id=7", intent{}, "--+"},
		{"GET /notes/deleted", intent{}, "+++"},
		{"GET /notes/7/archive", intent{}, "--+"},
		{"GET /notes/archive", intent{}, "+++"},
		{"GET /notes?_method=POST", intent{}, "-??"},
		{"GET /graphql?query=mutation{addNote(a:1){id}}", intent{}, "-++"},
		{"GET /graphql?query=mutation{zap(id:7)}", intent{}, "-??"},
		{"GET /graphql?query={notes{id}}", intent{}, "+++"},
		{"GET /x?id=7&csrf=abc", intent{}, "-??"},
		{"GET /wiki.php?do=save&id=start", intent{}, "--+"},
		{"GET /wiki.php?do=frob", intent{}, "-??"},
		{"GET /wiki.php?mode=submit", intent{}, "-??"},
		{"GET /wiki.php?action=send&to=ann", intent{}, "-??"},
		{"GET /notes/7/save", intent{}, "--+"},
		{"GET /wiki.php?do=revisions&mode=dark&action=view_page&op=2", intent{}, "+++"},
		{"GET /wiki.php?do=login", intent{}, "+++"},
		{"GET /logout", intent{}, "---"},
		{"POST /logout", intent{account: signsOut, control: "Sign out"}, "-++"},
		{"GET https://other.test/", intent{}, "---"},
		{"GET https://other.test/a.svg", intent{}, "???"},
		{"POST https://other.test/add", intent{}, "---"},
		{"WebSocket wss://app.test/live", intent{}, "???"},
		{"POST /notes/new text=delete+it", intent{}, "-++"},
		{"POST /notes/new", intent{mapping: true}, "---"},
		{"POST /notes/new", intent{control: "Remove"}, "--+"},
		{"POST /notes/new _method=put", intent{}, "--+"},
		{"POST /notes/new lines-0-DELETE=on", intent{}, "--+"},
		{"POST /notes/new note[_destroy]=0", intent{}, "-++"},
		{`POST /api/notes {"text":"a"}`, intent{control: "Add"}, "-++"},
		{`POST /api/notes {"id":7}`, intent{control: "Add"}, "-??"},
		{`POST /api/notes {"text":"a"}`, intent{control: "Save"}, "-??"},
		{`POST /api/add {"ops":[{"op":"remove"}]}`, intent{}, "--+"},
		{`POST /graphql {"query":"mutation { addNote(a:1){id} deleteNote(id:7) }"}`, intent{}, "--+"},
		{`POST /graphql {"query":"mutation { addNote(a:1){id} clearNotes }"}`, intent{}, "--+"},
		{`POST /graphql {"query":"mutation { addNote(a:\")}\"){id} zap(id:7) }"}`, intent{}, "-??"},
		{`POST /graphql {"query":"mutation M($a: In = {b: 1}) { made: addNote(a:$a){ note { id } } __typename }"}`, intent{}, "-++"},
		{`POST /graphql {"query":"{ notes { id } }"}`, intent{browsing: true}, "???"},
		{"POST /notes/new %zz", intent{}, "-??"},
		{"PATCH /notes/7", intent{control: "Add"}, "--+"},
		{"DELETE /notes/7", intent{control: "Add"}, "--+"},
		{"POST /checkout card_number=4242", intent{}, "-??"},
		{"POST /billing/add", intent{}, "---"},
		{"POST /account/update password=a", intent{}, "---"},
		{"POST /invitations/new", intent{}, "---"},
		{"POST /users/sign_in user[password]=a", intent{account: signsIn}, "+++"},
		{"POST /identify?step=login name=a", intent{account: signsIn}, "-??"},
		{"POST /login password=a", intent{}, "---"},
		{"POST /auth/password/forgot email=a", intent{account: signsIn}, "---"},
		{"POST /sessions/delete password=a", intent{account: signsIn}, "---"},
		{"POST /register password=a", intent{account: signsIn}, "---"},
		{"POST /notes/new", intent{account: signsIn}, "-++"},
		{"POST /login/identifier name=a", intent{account: signsIn}, "+++"},
		{"POST /sessions/new password=a", intent{account: signsIn}, "+++"},
		{"POST /auth/session a=b", intent{account: signsIn}, "+++"},
		{"POST /api/chat/sessions title=a", intent{account: signsIn}, "-??"},
		{"POST /auth/notes/new text=a", intent{account: signsIn}, "-++"},
		{"POST /users name=a&password=b", intent{account: signsIn | signsUp}, "+++"},
		{"POST /users/7 name=a&password=", intent{account: signsIn | signsUp}, "---"},
		{"POST /account/password old_password=a&password=b", intent{account: signsIn | signsUp}, "---"},
	} {
		got := ""
		for _, p := range []exploration.Permissions{{}, {Create: true}, {Create: true, Edit: true, Delete: true}} {
			switch stop := limitsWith(p).judge(sent(c.request), c.doing, false); {
			case stop == nil:
				got += "+"
			case stop.question == "":
				got += "-"
			default:
				got += "?"
			}
		}
		if got != c.want {
			t.Errorf("%s, while %+v: got %s, want %s", c.request, c.doing, got, c.want)
		}
	}
}

func TestAnAnswerAllowsOnlyItsOwnRequest(t *testing.T) {
	l := limitsWith(exploration.Permissions{Create: true})
	l.answers = map[string]exploration.Answer{"POST /graphql query": exploration.Allow, "POST /rpc": exploration.Allow, "POST /notes/*/delete": exploration.Allow}
	for request, goes := range map[string]bool{
		`POST /graphql {"query":"{ notes { id } }"}`: true, `POST /graphql {"query":"mutation { zap(id:7) }"}`: false,
		"POST /rpc a=1": true, "POST /rpc action=zap": false, "POST /rpc remove=7": false, "POST /notes/7/delete": false,
	} {
		if stop := l.judge(sent(request), intent{}, false); (stop == nil) != goes {
			t.Errorf("%s: got %v", request, stop)
		}
	}
}

func TestRequestsThatEndedWithTheirBrowserHoldUpNoOthers(t *testing.T) {
	g := newGuard(limitsWith(exploration.Permissions{}))
	g.redact = func(text string) string { return text }
	for range 10_000 {
		g.allow(sent("GET /poll"))
	}
	g.reset()
	if wait, _ := g.allow(sent("GET /")); wait > time.Second {
		t.Errorf("the next browser's first page waits for %v", wait)
	}
}

func FuzzWithAllOffOnlyReadsLeave(f *testing.F) {
	f.Add("POST", "/add?do=x", `{"query":"mutation{a(","b":[{}]}`, "multipart/form-data; boundary=x", "Add")
	f.Fuzz(func(t *testing.T, method, path, body, kind, control string) {
		r := browser.Request{Method: method, URL: "https://app.test/" + path, Body: body, Header: http.Header{"Content-Type": {kind}}}
		if limitsWith(exploration.Permissions{}).judge(r, intent{control: control, browsing: true}, false) == nil && !(request{Request: r}).isRead() {
			t.Errorf("%+v may leave", r)
		}
	})
}
