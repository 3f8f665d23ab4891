package explore_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"testhand/agent/browser"
	"testhand/agent/explore"
	"testhand/agent/model"
	"testhand/agent/model/modeltest"
	"testhand/agent/runner"
	"testhand/agent/secret"
	"testhand/demo"
	"testhand/shared/exploration"
)

const password = "Heron-5521-Lake"

// app serves a handler, and remembers what reached it.
type app struct {
	url      string
	mu       sync.Mutex
	requests []string
}

func serve(t *testing.T, handler http.Handler) *app {
	a := &app{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		a.mu.Lock()
		a.requests = append(a.requests, r.Method+" "+r.URL.RequestURI())
		a.mu.Unlock()
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	a.url = server.URL
	return a
}

// got lists, once each, the requests that have any of the parts.
func (a *app) got(parts ...string) []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(a.requests), func(request string) bool {
		return !slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(request, part) })
	}))))
}

// site serves HTML by ServeMux pattern. The first word of each is its heading.
func site(pages map[string]string) *http.ServeMux {
	mux := http.NewServeMux()
	for pattern, body := range pages {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) { writePage(w, body) })
	}
	return mux
}

func writePage(w http.ResponseWriter, body string) {
	heading, rest, _ := strings.Cut(body, " ")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprintf(w, `<!doctype html><html lang="en"><title>%s</title><link rel="icon" href="data:,"><style>a{display:inline-block;padding:8px}</style><main><h1>%[1]s</h1>%s</main>`, heading, rest)
}

func configFor(t *testing.T, a *app, kinds ...exploration.Kind) explore.Config {
	path, err := browser.Find(os.Getenv("TESTHAND_BROWSER"))
	if err != nil {
		t.Fatal(err)
	}
	credentials := secret.Environment([]string{
		"TESTHAND_CREDENTIAL_SHOPPER_USERNAME=" + demo.Username, "TESTHAND_CREDENTIAL_SHOPPER_PASSWORD=" + password,
		"TESTHAND_CREDENTIAL_OTHER_USERNAME=other", "TESTHAND_CREDENTIAL_OTHER_PASSWORD=Another-77-Secret",
	})
	return explore.Config{
		Assignment: exploration.Assignment{URL: a.url, Kinds: kinds},
		Runner:     runner.Config{Browser: browser.Config{Path: path}, Credentials: credentials, Secrets: credentials.Secrets()},
	}
}

func asShopper(c explore.Config) explore.Config {
	c.Assignment.Access, c.Assignment.Credential = exploration.WithCredential, "shopper"
	return c
}

func explored(t *testing.T, config explore.Config, want exploration.Ending) exploration.Checkpoint {
	t.Helper()
	e, err := explore.New(config)
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	reached, ending, err := e.Explore(t.Context())
	if err != nil || ending != want {
		t.Fatalf("it ended as %q with %v, want %s:%s", ending, err, want, account(reached))
	}
	t.Log(account(reached))
	return reached
}

func account(reached exploration.Checkpoint) string {
	var text strings.Builder
	for _, s := range reached.Scenarios {
		fmt.Fprintf(&text, "\n%s: %s: %s", s.Status, s.Case.Title, s.Reason)
	}
	return text.String()
}

// expect returns the scenario whose title has these words, and checks how far it came.
func expect(t *testing.T, reached exploration.Checkpoint, words string, status exploration.Status) exploration.Scenario {
	t.Helper()
	for _, s := range reached.Scenarios {
		if strings.Contains(s.Case.Title, words) {
			if s.Status != status {
				t.Errorf("%q is %s (%s), want %s", s.Case.Title, s.Status, s.Reason, status)
			}
			return s
		}
	}
	t.Errorf("there is no scenario about %q", words)
	return exploration.Scenario{}
}

type object = map[string]any

// steps are written as "action => expected result".
func steps(written ...string) (all []object) {
	for _, text := range written {
		action, expected, _ := strings.Cut(text, "=>")
		all = append(all, object{"action": action, "expected": expected})
	}
	return all
}

func drafted(title string, written ...string) object {
	return object{"title": title, "kind": "boundary", "flow": 0, "signed_in": true, "steps": steps(written...)}
}

// scripted drafts these cases once, and answers each request for repairs with what repair returns.
func scripted(repair func(request string) []object, cases ...object) *modeltest.Provider {
	return modeltest.New(func(r model.Request) string {
		reply := object{"cases": cases, "more": false}
		if cases = nil; r.SchemaName == "repairs" && repair != nil {
			reply["cases"] = repair(r.Text)
		}
		text, _ := json.Marshal(reply)
		return string(text)
	})
}
