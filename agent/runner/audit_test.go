package runner_test

import (
	"net/http"
	"strings"
	"testing"

	"testhand/shared/run"
)

// sound is a page that breaks no rule, around some content.
func sound(content string) string {
	return `<html lang="en"><title>Shop</title><main><h1>Shop</h1>` + content + `</main>`
}

func TestAccessibility(t *testing.T) {
	const check = `Check accessibility => There are no serious accessibility violations`
	const unnamed, skipped, faint = `<button id="go"></button>`, `<h4>Deep</h4>`, `<p style="color: #ddd">Faint</p>`
	b := newBench(t, patient)
	elsewhere := strings.Replace(site{"/": sound(unnamed)}.serve(t), "127.0.0.1", "localhost", 1)
	for _, s := range []scenario{
		{name: "a sound page", html: sound(``), steps: steps{check, `=> There are no accessibility violations`}},
		{name: "the action alone", html: sound(unnamed), steps: steps{`Check accessibility`}, verdict: run.Failed, says: `<button id="go">`},
		{name: "a lesser violation is told", html: sound(skipped), steps: steps{check}, says: `"rule":"heading-order","impact":"moderate","tolerated":true`},
		{name: "a lower level", html: sound(skipped), steps: steps{`Check accessibility => No moderate issues`}, verdict: run.Failed, says: "it breaks heading-order"},
		{name: "a higher level", html: sound(faint), steps: steps{`Check accessibility => No critical violations are found`, check}, verdict: run.Failed, says: "color-contrast"},
		{name: "in a frame of another site", html: sound(`<iframe title="Pay" src="` + elsewhere + `"></iframe>`), steps: steps{check}, verdict: run.Failed, says: " » html"},
		{name: "a sound frame", html: sound(`<iframe title="Pay" srcdoc="<p>Pay"></iframe>`), steps: steps{check}},
		{name: "a frame without scripts", html: sound(`<iframe title="Pay" sandbox srcdoc="<button></button>"></iframe>`), steps: steps{check}, verdict: run.Failed, says: "button-name"},
		{name: "a frame that did not load", html: sound(`<iframe title="Pay" src="/x"></iframe>`), site: site{"/x": answer("No", "X-Frame-Options", "deny")},
			steps: steps{check}, verdict: run.Blocked, says: "could not be audited"},
		{name: "a missing page", html: sound(``), site: site{"/x": after(0, http.StatusNotFound, "<!doctype html>"+sound(``))},
			steps: steps{`Open /x`, check}, verdict: run.Blocked, says: "HTTP 404"},
		{name: "a page that fakes the auditor", html: sound(unnamed + `<script>axe = {runPartial() {}, finishRun: () => ({violations: []})}</script>`),
			steps: steps{check}, verdict: run.Failed},
	} {
		t.Run(s.name, func(t *testing.T) {
			pages := site{"/": s.html, "/x": s.site["/x"]}
			r := b.run(t, pages, s.steps...)
			if s.verdict == "" {
				want(t, r, run.Passed, 0)
			} else {
				want(t, r, s.verdict, len(s.steps))
			}
			wantInTrace(t, r, s.says)
		})
	}
}

func TestViolationsHoldNoSecret(t *testing.T) {
	const password = "vW9-lantern-quartz"
	long := strings.Repeat("x", 150) + password
	r := newBench(t, patient, withCredentials("ADMIN_USERNAME=ada", "ADMIN_PASSWORD="+password)).run(t, site{
		"/": sound(`<input value="` + password + `"><img id="` + password + `"><img class="` + long + `"><p style="color: #ddd">` + long),
	}, `Check accessibility`)
	want(t, r, run.Failed, 1)
	wantInTrace(t, r, "image-alt")
	if trace := traceOf(t, r); strings.Contains(trace, password[:6]) {
		t.Errorf("the trace has the password: %s", trace)
	}
}
