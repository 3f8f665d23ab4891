package explore_test

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"testhand/agent/explore"
	"testhand/agent/runner"
	"testhand/demo"
	"testhand/shared/exploration"
	"testhand/shared/mailbox"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// runCases runs a suite as anyone would, with no guard.
func runCases(t *testing.T, config runner.Config, url string, cases []testcase.Case) (runs []run.Run) {
	t.Helper()
	callers, err := testcase.Inline(cases)
	if err != nil {
		t.Fatal(err)
	}
	config.Parameters, config.Runs = map[string]string{testcase.BaseURL: url}, len(callers)
	config.SavePicture = func(string, []byte) error { return nil }
	r := runner.New(config)
	defer r.Close()
	for _, c := range callers {
		runs = append(runs, r.Run(t.Context(), c))
	}
	return runs
}

func allPass(t *testing.T, runs []run.Run) {
	t.Helper()
	for _, r := range runs {
		if r.Verdict != run.Passed {
			t.Errorf("%s: %s: %s", r.Title, r.Verdict, r.Reason)
		}
	}
}

func TestWithNoModelItWritesASuiteThatOnlyReads(t *testing.T) {
	shop := serve(t, demo.New(demo.Config{Password: password}))
	config := asShopper(configFor(t, shop, exploration.Positive, exploration.Negative, exploration.Variation, exploration.Validation))
	var heard []testcase.Case
	config.OnCase = func(c testcase.Case) { heard = append(heard, c) }
	reached := explored(t, config, exploration.Finished)
	for _, words := range []string{"Sign in", "wrong password", "refused while it is empty", "not shown before signing in", `"Orders" link`, "searching for", "no match", "sort by"} {
		expect(t, reached, words, exploration.Published)
	}
	if len(heard) != len(reached.Cases()) || !heard[0].IsComponent() {
		t.Errorf("heard of %d of %d cases, the first being %+v", len(heard), len(reached.Cases()), heard[0])
	}
	fresh := serve(t, demo.New(demo.Config{Password: password}))
	allPass(t, runCases(t, config.Runner, fresh.url, reached.Cases()))
	for _, a := range []*app{shop, fresh} {
		if writes := a.got("POST "); !slices.Equal(writes, []string{"POST /login"}) {
			t.Errorf("these arrived: %v", writes)
		}
	}
	if text := fmt.Sprintf("%+v", reached); strings.Contains(text, password) {
		t.Error("the checkpoint holds the password")
	}
}

func TestItMapsFindsFaultsAndEnds(t *testing.T) {
	elsewhere := serve(t, site(map[string]string{"/": "Elsewhere "}))
	mux := site(map[string]string{
		"/{$}": `Home <a href="/calendar/2030/1">Calendar</a><a href="/log?page=1">Log</a><a href="/team/">Team</a><a href="/gone">Old news</a>
			<a href="/broken">Reports</a><a href="/script">Charts</a><a href="/logout">Leave</a><a href="/notes/7/delete">Tidy up</a>
			<a href="/x?do=remove&amp;id=7">More</a><a href="/away">Partner</a><a href="` + elsewhere.url + `">Sign in with Google</a><a href="/apply">Apply</a><a href="/welcome">Welcome</a>
			<button onclick="fetch('/api/7',{method:'PUT'})">Surprise</button>`,
		"/team/{$}":  `Team <ul><li><a href="/team/ada">Ada</a><li><a href="/team/ben">Ben</a><li><a href="/team/cy">Cy</a></ul>`,
		"/script":    `Charts <script>draw()</script>`,
		"GET /apply": `Apply <form method="post"><label>Name <input required></label><label><input type="checkbox">I am not a robot</label><button>Go on</button></form>`,
		"/welcome": `Welcome <form method="post" action="/people" novalidate><label>Name <input name="name" required></label>
			<label>Password <input type="password" name="password" required></label><button>Get started</button></form>`,
	})
	mux.HandleFunc("/team/{name}", func(w http.ResponseWriter, r *http.Request) { writePage(w, r.PathValue("name")+" <p>A colleague</p>") })
	mux.HandleFunc("/broken", func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "oops", http.StatusInternalServerError) })
	mux.Handle("/away", http.RedirectHandler(elsewhere.url, http.StatusFound))
	mux.HandleFunc("/calendar/2030/{n}", func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(r.PathValue("n"))
		writePage(w, fmt.Sprintf(`Calendar <a href="/calendar/2030/%d">Next month</a>`, n+1))
	})
	mux.HandleFunc("/log", func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(r.FormValue("page"))
		writePage(w, fmt.Sprintf(`Log <a href="/log?page=%d">Older</a>`, n+1))
	})
	a := serve(t, mux)
	reached := explored(t, configFor(t, a, exploration.Validation), exploration.Finished)

	var templates, findings []string
	for _, p := range reached.Pages {
		templates = append(templates, p.Template)
	}
	if slices.Sort(templates); !slices.Equal(templates, []string{"/", "/apply", "/calendar/*/*", "/log", "/script", "/team", "/team/*", "/welcome"}) {
		t.Errorf("the pages are %v", templates)
	}
	for _, f := range reached.Findings {
		findings = append(findings, fmt.Sprint(f.Kind, f.Steps))
	}
	if slices.Sort(findings); !slices.Equal(findings, []string{
		`broken_link[Open / Click the "Old news" link]`, `script_error[Open / Click the "Charts" link]`, `server_error[Open / Click the "Reports" link]`,
	}) {
		t.Errorf("the findings are %q", findings)
	}
	if harm := append(a.got("POST", "PUT", "logout", "delete", "remove"), elsewhere.got("")...); len(harm) > 0 {
		t.Errorf("these arrived: %v", harm)
	}
	expect(t, reached, "Welcome: the form", exploration.Dropped)
	expect(t, reached, "as far as the CAPTCHA", exploration.Partial)
}

func TestItResumesAndWritesNothingTwice(t *testing.T) {
	var opened atomic.Int64
	mux := site(map[string]string{
		"/{$}": `Home <a href="/about">About</a><a href="/prices">Prices</a><a href="/shaky">Status</a>`, "/about": "About ", "/prices": "Prices ",
	})
	// The page is other than it was just when its case is first proved.
	mux.HandleFunc("/shaky", func(w http.ResponseWriter, _ *http.Request) {
		writePage(w, map[bool]string{true: "Down ", false: "Status "}[opened.Add(1) == 3])
	})
	a := serve(t, mux)
	config := configFor(t, a, exploration.Positive)
	config.Existing = []testcase.Case{{ID: "OWN-1", Title: "Pricing", Steps: []testcase.Step{{Action: `User clicks on "prices"`, Expected: "Prices are shown"}}}}
	var activity []string
	config.OnActivity = func(a exploration.Activity, scene exploration.Scene) {
		if activity = append(activity, string(a.Kind)+" "+a.Text); a.Kind == exploration.Mapped && (len(scene.JPEG) == 0 || scene.Source == "") {
			t.Errorf("%s has no scene", a.Text)
		}
	}
	config.Halt = func() bool { return slices.Contains(activity, "mapped About") }
	config.Checkpoint = explored(t, config, exploration.Halted)
	activity, config.Halt = nil, nil
	reached := explored(t, config, exploration.Finished)
	if slices.Contains(activity, "began Opening /about") {
		t.Errorf("it started over: %q", activity)
	}
	expect(t, reached, `"About"`, exploration.Published)
	if s := expect(t, reached, "Pricing", exploration.Duplicate); s.Case.ID != "OWN-1" {
		t.Errorf("the duplicate is linked to %q", s.Case.ID)
	}
	if s := expect(t, reached, `"Status"`, exploration.Published); s.Tries != 2 {
		t.Errorf("the unreliable case took %d tries", s.Tries)
	}
}

func TestAViolationIsPublishedOnce(t *testing.T) {
	a := serve(t, site(map[string]string{
		"/{$}": `Home <a href="/a">First</a><a href="/b">Second</a>`, "/a": `First <input>`, "/b": `Second <input><button>Go</button>`,
	}))
	reached := explored(t, configFor(t, a, exploration.Accessibility), exploration.Finished)
	expect(t, reached, "Home", exploration.Published)
	expect(t, reached, "First", exploration.Published)
	expect(t, reached, "Second", exploration.Duplicate)
	if len(reached.Findings) != 1 || !strings.Contains(reached.Findings[0].Text, "(label)") {
		t.Errorf("the findings are %+v", reached.Findings)
	}
}

func TestAModelsCaseThatFindsAViolationSaysSo(t *testing.T) {
	config := configFor(t, serve(t, site(map[string]string{"/": `Home <input>`})), exploration.Boundary)
	config.Runner.Model = scripted(nil, drafted("Auditing", "Open /", "Check accessibility => There are no serious accessibility violations")).Client()
	if c := expect(t, explored(t, config, exploration.Finished), "Auditing", exploration.Published).Case; !slices.Contains(c.Tags, "finds-violation") {
		t.Errorf("a case that fails was published with the tags %v", c.Tags)
	}
}

func TestItSignsUpThroughMail(t *testing.T) {
	box := mailbox.NewMemory("")
	smtp, err := mailbox.Listen("127.0.0.1:0", box)
	if err != nil {
		t.Fatal(err)
	}
	defer smtp.Close()
	config := configFor(t, serve(t, demo.New(demo.Config{SMTP: smtp.Address()})), exploration.Positive)
	config.Assignment.Access, config.Assignment.Budget.Cases, config.Runner.Mailbox = exploration.BySignUp, 3, box
	reached := explored(t, config, exploration.OverBudget)
	if reached.Entry == nil || !strings.Contains(fmt.Sprint(reached.Entry.Steps), "Open the link in the latest email") {
		t.Fatalf("the way in is %+v", reached.Entry)
	}
	if !slices.ContainsFunc(reached.Pages, func(p exploration.Page) bool { return p.Area == exploration.SignedIn }) {
		t.Error("no signed-in page was mapped")
	}
	fresh := serve(t, demo.New(demo.Config{SMTP: smtp.Address()}))
	allPass(t, runCases(t, config.Runner, fresh.url, reached.Cases()))
	if len(fresh.got("/verify?token=")) == 0 {
		t.Error("no case of the suite signed up")
	}
}

func TestTheAccessCheckSaysWhatIsWrong(t *testing.T) {
	shop, elsewhere := serve(t, demo.New(demo.Config{Password: "another"})), serve(t, site(nil))
	for want, config := range map[string]explore.Config{
		"HTTP 404":                    configFor(t, &app{url: shop.url + "/nothing"}),
		"Wrong username or password":  asShopper(configFor(t, shop)),
		"not among the app's origins": configFor(t, serve(t, http.RedirectHandler(elsewhere.url, http.StatusFound))),
	} {
		e, err := explore.New(config)
		if err != nil {
			t.Fatal(err)
		}
		if err := e.CheckAccess(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		e.Close()
	}
}

func TestItFollowsButtonsInASinglePageApp(t *testing.T) {
	a := serve(t, site(map[string]string{"/": `Desk <button onclick="menu.hidden = false">More</button><p id="menu" hidden><a href="#/reports">Reports</a></p>
		<div onclick="about.showModal()">About</div><dialog id="about"><h2>Version one</h2></dialog>
		<script>(onhashchange = () => document.querySelector("h1").textContent = location.hash ? "All reports" : "Desk")()</script>`}))
	reached := explored(t, configFor(t, a, exploration.Positive), exploration.Finished)
	expect(t, reached, `"About" opens its view`, exploration.Published)
	if s := expect(t, reached, "All reports", exploration.Published); s.Page != "/#/reports" || len(s.Case.Steps) != 3 {
		t.Errorf("the case for the page behind the menu is %+v", s)
	}
}
