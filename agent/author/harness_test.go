package author_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"testhand/agent/author"
	"testhand/agent/browser"
	"testhand/agent/model"
	"testhand/agent/model/modeltest"
	"testhand/agent/runner"
	"testhand/agent/secret"
	"testhand/demo"
	"testhand/shared/run"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

const (
	password = "correct-horse-9"
	signIn   = "1 Log in as <<credential:shopper>> => The user is logged in"
)

// browsers serve all the tests.
var browsers *runner.Browsers

func TestMain(m *testing.M) {
	path, err := browser.Find(os.Getenv("TESTHAND_BROWSER"))
	if err != nil {
		panic(err)
	}
	browsers = runner.NewBrowsers(browser.Config{Path: path}, runner.Endless)
	defer browsers.Close()
	m.Run()
}

// studio is an Author whose model gives the replies of a script, in order.
type studio struct {
	*testing.T
	author.Config
	model    *modeltest.Provider
	activity []task.Activity
}

func newStudio(t *testing.T, replies ...any) *studio {
	s := &studio{T: t}
	s.model = modeltest.New(func(request model.Request) string {
		if len(replies) == 0 {
			t.Errorf("the script has no reply left for:\n%s", request.Text)
			return ""
		}
		reply := replies[0]
		replies = replies[1:]
		if answer, isFunc := reply.(func(model.Request) string); isFunc {
			return answer(request)
		}
		return fmt.Sprint(reply)
	})
	credentials := secret.Environment([]string{
		"TESTHAND_CREDENTIAL_SHOPPER_USERNAME=" + demo.Username, "TESTHAND_CREDENTIAL_SHOPPER_PASSWORD=" + password,
		"TESTHAND_CREDENTIAL_ADMIN_USERNAME=root", "TESTHAND_CREDENTIAL_ADMIN_PASSWORD=battery-staple-7",
	})
	s.Config = author.Config{
		Browsers: browsers, OnActivity: func(a task.Activity) { s.activity = append(s.activity, a) },
		// The timeout is what a check that must fail costs. No test depends on its length.
		Runner: runner.Config{Model: s.model.Client(), Credentials: credentials, Secrets: credentials.Secrets(), StepTimeout: 3 * time.Second},
	}
	return s
}

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func shop(t *testing.T, bugs ...demo.Bug) string {
	return serve(t, demo.New(demo.Config{Password: password, Bugs: bugs}))
}

func site(t *testing.T, html string) string {
	return serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,">`, html)
	}))
}

// turn is a reply of the model. Its status may be followed by ": message", and its steps are "TASK action => expected | expected".
func turn(status string, steps ...string) string { return undoing(0, status, steps...) }

func undoing(from int, status string, steps ...string) string {
	status, message, _ := strings.Cut(status, ": ")
	drafts := []map[string]any{}
	for _, step := range steps {
		action, expected, _ := strings.Cut(step[1:], "=>")
		drafts = append(drafts, map[string]any{"task": step[0] - '0', "action": action, "expected": strings.Split(expected, "|")})
	}
	return asJSON(map[string]any{"status": status, "message": message, "undo_from": from, "steps": drafts})
}

func ruling(verdict, reason string) string {
	return asJSON(map[string]string{"verdict": verdict, "reason": reason})
}

func asJSON(v any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v)
	return text.String()
}

func request(url, prompt string, goals ...string) task.BuildRequest {
	r := task.BuildRequest{Prompt: prompt, Info: task.Info{Name: "The case", URL: url, Credential: "shopper"}}
	for _, title := range goals {
		r.Outline.Goals = append(r.Outline.Goals, task.Goal{Title: title, Validation: "It is done"})
	}
	return r
}

// build wants an ending, and no secret in anything that leaves the build.
func (s *studio) build(r task.BuildRequest, want task.Ending) task.Result {
	s.Helper()
	result := author.New(s.Config).Build(s.Context(), r)
	if result.Ending != want || (result.Case != nil) != (want == task.Built || want == task.BugFound) {
		s.Fatalf("got %s, want %s: %s\n%s", result.Ending, want, result.Reason, asJSON(s.activity))
	}
	if strings.Contains(asJSON([]any{result, s.activity, s.model.Requests()}), password) {
		s.Error("the password has leaked")
	}
	return result
}

// told wants the model's request of that number, from 1, to have the texts.
func (s *studio) told(number int, texts ...string) {
	s.Helper()
	has(s.T, s.model.Requests()[number-1].Text, texts...)
}

func has(t *testing.T, got string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(got, text) {
			t.Errorf("%q is not in:\n%s", text, got)
		}
	}
}

// rerun runs a case as any other, with no model.
func (s *studio) rerun(c testcase.Case, url string, memory runner.Memory, components ...testcase.Case) run.Run {
	config := s.Runner
	config.Model, config.Memory, config.SavePicture = nil, memory, func(string, []byte) error { return nil }
	config.Parameters = run.Layered(run.Settings{Parameters: config.Parameters}, run.Settings{Parameters: map[string]string{"baseUrl": url}}).Parameters
	cases, err := testcase.Inline(append([]testcase.Case{c}, components...))
	if err != nil {
		s.Fatal(err)
	}
	return browsers.Runner(config).Run(s.Context(), cases[0])
}

func wantSteps(t *testing.T, steps []testcase.Step, want ...string) {
	t.Helper()
	var got []string
	for _, step := range steps {
		got = append(got, strings.TrimSuffix(strings.TrimSpace(step.Action+" => "+strings.ReplaceAll(step.Expected, "\n", " | ")), " =>"))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got the steps\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}
