package readiness_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"testhand/shared/action"
	"testhand/shared/readiness"
	"testhand/shared/recipe"
	"testhand/shared/testcase"
)

func config() readiness.Config {
	return readiness.Config{
		Parameters:    map[string]string{"base_url": "https://hotel.test", "city": "Oslo"},
		HasAttachment: func(_ testcase.Case, name string) bool { return name == "there.png" },
		Credential: func(p testcase.Placeholder) error {
			if p.Name != "clerk" {
				return errors.New("unknown")
			}
			return nil
		},
	}
}

// doing makes a case that is ready but for its action.
func doing(action, data string, attachments ...string) testcase.Case {
	return testcase.Case{Attachments: attachments, Steps: []testcase.Step{{Action: action, Data: data, Expected: `"Done" is shown`}}}
}

func expecting(result string) testcase.Case {
	return testcase.Case{Steps: []testcase.Step{{Action: "Click Go", Expected: result}}}
}

func verdict(c testcase.Case, config readiness.Config) string {
	got := readiness.Check([]testcase.Case{c}, config).Cases[0]
	words := []string{string(got.Status)}
	for _, f := range slices.Concat(got.Findings, got.Steps[0].Findings) {
		words = append(words, string(f.Code))
	}
	return strings.Join(words, " ")
}

func TestFindings(t *testing.T) {
	for want, cases := range map[string][]testcase.Case{
		"ready": {
			doing("Enter <<city>> in City", ""), doing("Sign in as <<credential:clerk>>", ""), doing("Enter the city", "Oslo"),
			doing(`Upload "there.png"`, "", "there.png"), doing("Click Inbox", ""), doing(`Click "Forgot password"`, ""),
			doing("Enter <<credential:clerk.password>> in Password", ""), expecting(`"Works correctly" is shown`),
			{Steps: []testcase.Step{{Action: `Verify that "Done" is shown`}}},
		},
		"needs_model":                    {doing("Book a room", ""), expecting("The porter waves"), expecting(`The total is correctly given as 40 euros`), expecting("AI assert: the map looks good")},
		"needs_fixes missing_parameter":  {doing("Enter <<street>> in Street", "")},
		"needs_fixes missing_credential": {doing("Sign in as <<credential:owner>>", ""), doing("Log in", "")},
		"needs_fixes missing_attachment": {doing(`Upload "other.png"`, "", "there.png"), doing("Click Go", "", "gone.png")},
		"needs_fixes missing_data":       {doing("Enter a valid voucher code", "N/A")},
		"needs_fixes vague":              {expecting("The map works correctly"), expecting("Everything behaves as expected")},
		"needs_fixes no_check":           {expecting("")},
		"needs_fixes outside_browser":    {doing("Open the inbox", ""), doing("Send the booking with Postman", ""), expecting("The stay is stored in the database")},
		"ready written_password":         {doing("Enter plum in Password", ""), doing("Log in", "ann / plum")},
	} {
		for _, c := range cases {
			if got := verdict(c, config()); got != want {
				t.Errorf("%+v: got %q, want %q", c.Steps[0], got, want)
			}
		}
	}
}

func TestAddressAndDefaultCredential(t *testing.T) {
	for action, want := range map[string]string{"Open https://hotel.test": "ready", "Open /rooms": "needs_fixes missing_parameter", "Click Go": "needs_fixes missing_parameter"} {
		if got := verdict(doing(action, ""), readiness.Config{}); got != want {
			t.Errorf("%s: got %q", action, got)
		}
	}
	withDefault := config()
	withDefault.DefaultCredential = "clerk"
	for _, action := range []string{"Log in", "Enter a valid password"} {
		if got := verdict(doing(action, ""), withDefault); got != "ready" {
			t.Errorf("%s: got %q", action, got)
		}
	}
}

func TestACalledComponentIsReadLikeAnyOtherSteps(t *testing.T) {
	for action, want := range map[string]readiness.Status{
		"Click Save": readiness.Ready, "Book a room": readiness.NeedsModel, "Enter <<street>> in Street": readiness.NeedsFixes,
	} {
		cases, err := testcase.Inline([]testcase.Case{
			{ID: "C-1", Title: "Add a guest", Tags: []string{testcase.ComponentTag}, Steps: []testcase.Step{{Action: "Enter <<name>> in Name"}, {Action: action}}},
			{Steps: []testcase.Step{{Action: `Call "Add a guest" with name=Ann`, Expected: `"Done" is shown`}, {Action: "Click Go"}}},
		})
		if err != nil {
			t.Fatal(err)
		}
		got := readiness.Check(cases, config())
		var numbers []int
		for _, step := range got.Cases[0].Steps {
			numbers = append(numbers, step.Number)
		}
		if got.Cases[0].Status != want || got.Summary.Steps != 4 || !slices.Equal(numbers, []int{1, 1, 1, 2}) {
			t.Errorf("%s: got %+v", action, got)
		}
	}
}

func TestAPasswordIsNeverReported(t *testing.T) {
	for _, c := range []testcase.Case{
		doing(`Type "quince jam" into the Password field`, ""),
		doing(`Type the password "quince" into the second box`, ""),
		doing("Log in with ann and quince7", ""),
		doing("Sign in on a phone as ann with password quince", ""),
		doing("Log in from abroad as ann / quince7", ""),
		doing("Register somehow (name: Ann, password: quince)", ""),
		doing(`Paste 'quince' into the old password box twice`, ""),
		doing("Enter the password, then mutter quince", "quince"),
		doing("Mutter quince", "Password: quince"),
		doing("Password: quince", ""),
		expecting(`The Password field shows "quince"`),
		{Title: "Try quince", Data: "pwd = quince", Steps: []testcase.Step{{Expected: "quince works properly"}}},
	} {
		report := readiness.Check([]testcase.Case{c}, config())
		text, err := json.Marshal(report)
		if err != nil || strings.Contains(string(text), "quince") || report.Summary.Passwords != 1 {
			t.Errorf("%+v gave %s, %v", c.Steps[0], text, err)
		}
	}
}

func TestFixesThatFreeTheMostComeFirst(t *testing.T) {
	got := readiness.Check([]testcase.Case{
		doing("Click Go", ""), doing("Enter <<a>> in A", ""), doing("Enter <<b>> in B", ""), doing("Enter <<b>> in B", ""),
		doing("Enter <<a>> in A and <<c>> in C", ""),
	}, config()).Summary
	want := []readiness.Fix{
		{Fix: "Give --param b=VALUE", Cases: 2, Frees: 2},
		{Fix: "Give --param a=VALUE", Cases: 2, Frees: 1},
		{Fix: "Give --param c=VALUE", Cases: 1, Frees: 1},
	}
	if got.Ready != 1 || got.NeedsFixes != 4 || !slices.Equal(got.Fixes, want) {
		t.Errorf("got %+v", got)
	}
}

func TestAStepNeedsNoModelWhileItHasARecipe(t *testing.T) {
	step := testcase.Step{Action: "Make the customer happy somehow", Expected: "The customer beams with joy"}
	key := recipe.Step{Action: step.Action, Expected: step.Expected}
	known := []recipe.Recipe{
		{Step: key, Clause: step.Action, Actions: []action.Action{{Do: action.Click}}},
		{Step: key, Clause: step.Expected, Checks: []action.Check{{That: action.Shown}}},
	}
	read := func(recipes []recipe.Recipe, steps ...testcase.Step) readiness.Case {
		with := config()
		with.Recipes = func(string) []recipe.Recipe { return recipes }
		return readiness.Check([]testcase.Case{{Steps: steps}}, with).Cases[0]
	}
	if c := read(known, step); c.Status != readiness.Ready || !c.Steps[0].Actions[0].Recipe || !c.Steps[0].Checks[0].Recipe {
		t.Errorf("with both recipes: %+v", c)
	}
	if c := read(known[:1], step); c.Status != readiness.NeedsModel || c.Steps[0].Checks[0].Like == "" {
		t.Errorf("with no recipe for the check: %+v", c)
	}
	edited := step
	edited.Data = "Mood: low"
	if c := read(known, step, step, edited); !c.Steps[1].NeedsModel || !c.Steps[2].NeedsModel {
		t.Errorf("a repeated or edited step took another's recipe: %+v", c)
	}
}

func BenchmarkCheck(b *testing.B) {
	cases := make([]testcase.Case, 2000)
	for i := range cases {
		for j := range 5 {
			cases[i].Steps = append(cases[i].Steps,
				testcase.Step{Action: fmt.Sprintf(`Type "Guest %d" into the Name field and click Save`, i), Expected: fmt.Sprintf("The row for Guest %d shows Booked", j)},
				testcase.Step{Action: fmt.Sprintf("Move the guest of room %d to a quieter one", i), Expected: "The bill is worked out correctly for the whole stay"})
		}
	}
	for b.Loop() {
		readiness.Check(cases, config())
	}
}
