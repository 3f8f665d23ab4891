package runner_test

import (
	"net/http"
	"strings"
	"testing"

	"testhand/shared/run"
)

const lending = `<h1>Lending desk</h1><label>Borrower <input></label> <a href="#d">drafts</a>
	<button title="Print the slip"><svg width=16 height=16></svg></button><p>This shelf holds nothing yet</p>
	<table><tr><th>Book<th>Do<tr><td>Emma<td><button>Lend</button><tr><td>Ulysses<td><button>Lend</button></table>`

func TestAStepThatStopsSaysHowToRewordIt(t *testing.T) {
	b := newBench(t)
	pages := site{"/": lending, "/gone": after(0, http.StatusNotFound, "<!doctype html><p>Nothing here")}
	for _, c := range []struct{ step, advice, edit string }{
		{step: "Fill in whatever a new member would", advice: `Type "Oslo" into the "City" field. The page's fields include "Borrower".`},
		{step: "Click the quill icon", advice: `The page's icons include "Print the slip".`},
		{step: "Click old drafts", advice: "Name it as the page does.", edit: `Click "drafts"`},
		{step: `Click "Lend"`, advice: `the "Lend" button in the "Ulysses" row`},
		{step: "Open /gone and click Catalogue", advice: "HTTP 404"},
		{step: "=> One gathers that the shelf holds nothing yet", advice: `write: "shelf holds nothing yet" is shown.`},
		{step: "=> One never gathers that the shelf holds nothing yet", advice: "Write it like:"},
	} {
		r := b.run(t, pages, c.step)
		want(t, r, run.Blocked, 1)
		if step := r.Steps[0]; !strings.Contains(step.Reason, c.advice) || step.ProposedEdit != c.edit || step.Screenshot == "" {
			t.Errorf("%s: got %q, the edit %q and the picture %q; want %q and the edit %q", c.step, step.Reason, step.ProposedEdit, step.Screenshot, c.advice, c.edit)
		}
	}
}

func TestAFailedCheckAfterASignInGivesTheAppsRefusal(t *testing.T) {
	b := newBench(t, withCredentials("CLERK_USERNAME=clerk", "CLERK_PASSWORD=Quiet-Shelf-81"))
	r := b.run(t, site{"/": `<form onsubmit="$('p').textContent = 'Wrong password'; return false"><label>Username <input></label>
		<label>Password <input type=password></label><button>Log in</button></form><p role=alert class=error></p>`},
		`Log in as <<credential:clerk>> => "Hello" is shown`)
	if want(t, r, run.Failed, 1); !strings.Contains(r.Reason, `The app refused the sign-in: "Wrong password"`) {
		t.Error(r.Reason)
	}
}

func TestACredentialServesAnAddressGivenWithoutItsScheme(t *testing.T) {
	b := newBench(t, withCredentials("CLERK_USERNAME=clerk", "CLERK_PASSWORD=Quiet-Shelf-81"))
	address := site{"/": `<label>Password <input type=password></label>`}.serve(t)
	r := b.Run(t.Context(), caseOf(strings.TrimPrefix(address, "http://"), `Enter <<credential:clerk.password>> in Password => "Password" is shown`))
	want(t, r, run.Passed, 0)
}
