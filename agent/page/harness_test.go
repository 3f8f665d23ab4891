package page_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"testhand/agent/browser"
	"testhand/agent/page"
	"testhand/shared/action"
	"testhand/shared/interpret"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// sample is a page, and what a careful person would say of each expected result on it.
type sample struct {
	name, html string
	// path is where the page is opened, and typed what the case has entered before.
	path, typed string
	// Those in never must not pass, and may fail or be undecided.
	pass, fail, never []string
}

// judge has a real browser draw each sample, and evaluates the sample's sentences on that one snapshot.
func judge(t *testing.T, samples []sample) {
	path, err := browser.Find(os.Getenv("TESTHAND_BROWSER"))
	if err != nil {
		t.Fatal(err)
	}
	chromium, err := browser.Launch(t.Context(), browser.Config{Path: path})
	if err != nil {
		t.Fatal(err)
	}
	defer chromium.Close()
	session, err := chromium.NewSession(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range samples {
		t.Run(s.name, func(t *testing.T) {
			view := page.View{Snapshot: draw(t, session, s), History: &page.History{Typed: strings.Fields(s.typed)}}
			expect := func(sentences []string, wanted string, right func(run.Verdict) bool) {
				for _, sentence := range sentences {
					if f := finding(t, view, sentence); !right(f.Verdict) {
						t.Errorf("%s: %s, want %s: %s", sentence, f.Verdict, wanted, f.Observed)
					}
				}
			}
			expect(s.pass, "passed", func(v run.Verdict) bool { return v == run.Passed })
			expect(s.fail, "failed", func(v run.Verdict) bool { return v == run.Failed })
			expect(s.never, "no pass", func(v run.Verdict) bool { return v != run.Passed })
		})
	}
}

func draw(t *testing.T, session *browser.Session, s sample) *page.Snapshot {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, "<!doctype html>", s.html)
	}))
	defer server.Close()
	if err := session.Open(t.Context(), server.URL+s.path); err != nil {
		t.Fatal(err)
	}
	if busy, err := session.Settle(t.Context(), browser.Settled, time.Now().Add(time.Minute), false); busy != "" || err != nil {
		t.Fatalf("the page is busy with %q: %v", busy, err)
	}
	snapshot, err := session.Snapshot(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

// finding returns what the page says of a sentence's first check that does not pass, or else of its last.
// A sentence may start with what to look at, before " => ".
func finding(t *testing.T, view page.View, sentence string) (f page.Finding) {
	step := testcase.Step{Expected: sentence}
	if look, expected, both := strings.Cut(sentence, " => "); both {
		step = testcase.Step{Action: look, Expected: expected}
	}
	reading := interpret.Step(step)
	if view.Focus = nil; len(reading.Actions) > 0 {
		view.Focus = reading.Actions[0].Target
	}
	for _, c := range reading.Checks {
		if c.That == action.Unchecked {
			t.Errorf("%s: the sentence is not read, so it tests nothing", sentence)
		}
		if f = view.Check(c); f.Verdict != run.Passed {
			return f
		}
		if doubt := view.Doubt(false); f.Absence && doubt != "" {
			return page.Finding{Verdict: run.Blocked, Observed: doubt}
		}
	}
	return f
}

type say = []string
