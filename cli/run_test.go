//go:build unix

package cli_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"testhand/cli"
	"testhand/demo"
	"testhand/shared/run"
)

// asCommand makes the test binary act as testhand, so that tests can give it an environment and signals.
const asCommand = "RUN_AS_TESTHAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		os.Exit(cli.Main(os.Args[1:]))
	}
	os.Exit(m.Run())
}

// workplace is a folder with a case file, in which testhand is run against a small app.
type workplace struct {
	*testing.T
	dir, app string
	// stalled hears of each request for /stall, which is never answered.
	stalled chan struct{}
}

func newWorkplace(t *testing.T, cases string) workplace {
	w := workplace{T: t, dir: t.TempDir(), stalled: make(chan struct{}, 1)}
	app := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/stall" {
			w.stalled <- struct{}{}
			<-r.Context().Done()
			return
		}
		reply.Header().Set("Content-Type", "text/html")
		fmt.Fprintf(reply, `<h1>Ready</h1><form><label>Password <input name="p" type="password"></label><button>Go</button></form><p id="out"></p>
			<script>out.textContent = 'Width ' + innerWidth + ' for ' + %[1]q; console.error(%[1]q, btoa(%[1]q))</script>`, r.FormValue("p"))
	}))
	t.Cleanup(app.Close)
	w.app = app.URL
	w.write("cases.csv", "ID,Title,Step,Expected Result,Tags\n"+cases)
	return w
}

func (w workplace) write(name, text string) {
	if err := os.WriteFile(filepath.Join(w.dir, name), []byte(text), 0o600); err != nil {
		w.Fatal(err)
	}
}

func (w workplace) read(name string) string {
	data, err := os.ReadFile(filepath.Join(w.dir, "testhand-results", name))
	if err != nil {
		w.Fatal(err)
	}
	return string(data)
}

// command takes a command line that may start with variables, as a shell's does.
func (w workplace) command(line ...string) (*exec.Cmd, *bytes.Buffer) {
	program, err := os.Executable()
	if err != nil {
		w.Fatal(err)
	}
	variables := slices.IndexFunc(line, func(word string) bool { return !strings.Contains(word, "=") })
	command, output := exec.CommandContext(w.Context(), program, line[variables:]...), &bytes.Buffer{}
	inherited := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "TESTHAND_") && !strings.HasPrefix(entry, "TESTHAND_BROWSER=")
	})
	command.Env = slices.Concat(inherited, []string{asCommand + "=1", "TESTHAND_PARAM_BASEURL=" + w.app}, line[:variables])
	command.Dir, command.Stdout, command.Stderr = w.dir, output, output
	return command, output
}

// run runs a command line, checks its exit code, and returns what it printed.
func (w workplace) run(code int, line ...string) string {
	w.Helper()
	command, output := w.command(line...)
	if err := command.Run(); command.ProcessState.ExitCode() != code {
		w.Fatalf("%q: %v, want exit code %d\n%s", line, err, code, output)
	}
	return output.String()
}

func (w workplace) results() []run.Run {
	var results struct{ Cases []run.Run }
	if err := json.Unmarshal([]byte(w.read("results.json")), &results); err != nil {
		w.Fatal(err)
	}
	return results.Cases
}

func (w workplace) wantVerdicts(wanted string) {
	w.Helper()
	var got []string
	for _, r := range w.results() {
		got = append(got, r.ID+" "+string(r.Verdict))
	}
	if strings.Join(got, ", ") != wanted {
		w.Errorf("got %q, want %s", got, wanted)
	}
}

const threeCases = `PASS,Passes,Open /,"""Ready"" is shown",smoke
FAIL,Fails,Open /,"""Ready"" is shown",
,,Reload the page,"""Done"" is shown",
,,Reload the page,"The heading is ""Ready""",
BLOCK,Is blocked,Open /<<colour>>,"""Ready"" is shown","smoke, slow"
`

func TestExitCodesFollowTheChosenCases(t *testing.T) {
	w := newWorkplace(t, threeCases)
	w.run(0, "run", "cases.csv", "--only", "pass")
	w.wantVerdicts("PASS passed")
	w.read(w.results()[0].Steps[0].Screenshot)
	if output := w.run(3, "run", "cases.csv", "--tag", "smoke"); !strings.Contains(output, "cases.csv, row 6") {
		t.Errorf("the unknown placeholder's row is not named:\n%s", output)
	} else if !strings.Contains(output, "=VALUE: needed by 1 case") {
		t.Errorf("the flag that it needs is not named:\n%s", output)
	}
	w.wantVerdicts("PASS passed, BLOCK blocked")
}

func TestACaseThatCannotBeReadKeepsARunFromSucceeding(t *testing.T) {
	w := newWorkplace(t, "A,Opens,Open /,Ready is shown,\nB,Broken,Open /,Ready is shown,,one,too many\n")
	if output := w.run(3, "run", "cases.csv"); !strings.Contains(output, "1 of the cases could not be read") {
		t.Errorf("the lost case is not named:\n%s", output)
	}
	w.wantVerdicts("A passed")
}

func TestAFailureInTheMiddleFailsEverywhere(t *testing.T) {
	w := newWorkplace(t, threeCases)
	w.run(1, "run", "cases.csv", "--only", "FAIL,BLOCK", "--continue-on-failure", "--step-timeout", "2s")
	w.wantVerdicts("FAIL failed, BLOCK blocked")
	if steps := w.results()[0].Steps; len(steps) != 3 || steps[1].Verdict != run.Failed || steps[2].Verdict != run.Passed {
		t.Errorf("the steps are %+v", steps)
	}
	if junit := w.read("junit.xml"); !strings.Contains(junit, `failures="1"`) || strings.Count(junit, "<failure") != 1 {
		t.Errorf("JUnit does not have the one failure:\n%s", junit)
	}
}

func TestBadInputStopsBeforeAnyCase(t *testing.T) {
	w := newWorkplace(t, threeCases)
	w.write("columns.csv", "ID,Title\nA,No steps\n")
	w.write("typo.yaml", "viewprot: 800x600\n")
	for says, line := range map[string][]string{
		"missing.csv":     {"missing.csv"},
		"columns.csv":     {"columns.csv"},
		"is a folder":     {"."},
		"--param baseUrl": {"cases.csv", w.app},
		"run --help":      {"cases.csv", "--url", w.app},
		"NOPE":            {"cases.csv", "--only", "NOPE"},
		"nightly":         {"cases.csv", "--tag", "nightly"},
		"--viewport":      {"cases.csv", "--viewport", "wide"},
		"--parallel":      {"cases.csv", "--parallel", "0"},
		"viewprot":        {"cases.csv", "--settings", "typo.yaml"},
	} {
		if output := w.run(2, append([]string{"run"}, line...)...); !strings.Contains(output, says) {
			t.Errorf("%q does not name %s: %s", line, says, output)
		}
	}
	if _, err := os.Stat(filepath.Join(w.dir, "testhand-results", "results.json")); err == nil {
		t.Error("a refused run wrote results")
	}
}

func TestAFlagOutranksItsVariableAndThatTheFile(t *testing.T) {
	w := newWorkplace(t, `A,Width,Open /,"""Width <<width>>"" is shown",`+"\n")
	w.write("testhand.yaml", "viewport: 700x500\nparam:\n  width: 700\n")
	for width, line := range map[string][]string{
		"700": {"run", "cases.csv"},
		"800": {"TESTHAND_VIEWPORT=800x500", "TESTHAND_PARAM_WIDTH=800", "run", "cases.csv"},
		"900": {"TESTHAND_VIEWPORT=800x500", "TESTHAND_PARAM_WIDTH=800", "run", "cases.csv", "--viewport", "900x500", "--param", "width=900"},
	} {
		if w.run(0, line...); !strings.Contains(w.read("results.json"), "Width "+width) {
			t.Errorf("%q did not run at the width %s", line, width)
		}
	}
}

func TestAPasswordIsInNoOutput(t *testing.T) {
	const password = "Marker&7 pw/ok"
	w := newWorkplace(t, `A,Echo,"Type <<credential:ann.password>> into ""Password""",,
,,"Click ""Go""","""Width"" is shown and the URL contains ""p="" and ""Width 1"" is shown",
`)
	outputs := map[string]string{"the terminal": w.run(1, "TESTHAND_CREDENTIAL_ANN_PASSWORD="+password, "run", "cases.csv", "--step-timeout", "2s", "--xray-evidence")}
	err := filepath.WalkDir(w.dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(path)
			outputs[path] = string(data)
		}
		return err
	})
	if err != nil || !strings.Contains(w.read("report.html"), "for &lt;&lt;credential:ann.password") {
		t.Fatalf("the report does not have the redacted echo: %v", err)
	}
	for name, text := range outputs {
		for _, spelling := range []string{"Marker&", `Marker\u0026`, url.QueryEscape("Marker&"), base64.StdEncoding.EncodeToString([]byte(password))[:16]} {
			if strings.Contains(text, spelling) {
				t.Errorf("%s holds %q", name, spelling)
			}
		}
	}
}

const stallingCases = `A,First,Open /,"""Ready"" is shown",
B,Stalls,Open /stall,"""Ready"" is shown",
C,Last,Open /,"""Ready"" is shown",
`

// shortFolder is a temporary folder with a short path, since the browser puts a socket there.
func (w workplace) shortFolder() string {
	folder, err := os.MkdirTemp("", "th")
	if err != nil {
		w.Fatal(err)
	}
	w.Cleanup(func() { os.RemoveAll(folder) })
	return folder
}

// signalled sends a signal to a run whose second case is under way. It returns the run's exit code and temporary folder.
func (w workplace) signalled(signal os.Signal) (code int, temporary string) {
	temporary = w.shortFolder()
	command, output := w.command("TMPDIR="+temporary, "run", "cases.csv")
	if err := command.Start(); err != nil {
		w.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	select {
	case <-w.stalled:
	case err := <-ended:
		w.Fatalf("the run ended early: %v\n%s", err, output)
	}
	if len(remains(w.T, temporary)) < 2 {
		w.Error("the running browser and its profile are not seen, so their absence would prove nothing")
	}
	if err := command.Process.Signal(signal); err != nil {
		w.Fatal(err)
	}
	<-ended
	return command.ProcessState.ExitCode(), temporary
}

// remains lists a folder's entries, and the processes whose command lines name it.
func remains(t *testing.T, dir string) []string {
	found, _ := filepath.Glob(filepath.Join(dir, "*"))
	processes, err := exec.Command("ps", "-A", "-ww", "-o", "args").Output()
	if err != nil {
		t.Skipf("processes cannot be listed: %v", err)
	}
	for line := range strings.Lines(string(processes)) {
		if strings.Contains(line, dir) {
			found = append(found, line)
		}
	}
	return found
}

// wantNoRemains polls, since nothing tells of the end of processes that are no children of this one.
func wantNoRemains(t *testing.T, dir string) {
	limit, tick := time.After(time.Minute), time.Tick(50*time.Millisecond)
	for len(remains(t, dir)) > 0 {
		select {
		case <-tick:
		case <-limit:
			t.Fatalf("left behind: %q", remains(t, dir))
		}
	}
}

func TestAnInterruptedRunWritesItsResultsSoFar(t *testing.T) {
	w := newWorkplace(t, stallingCases)
	code, temporary := w.signalled(os.Interrupt)
	if code != 3 {
		t.Errorf("the exit code is %d, want 3", code)
	}
	w.wantVerdicts("A passed, B cancelled, C cancelled")
	wantNoRemains(t, temporary)
}

func TestAKilledRunLeavesNoBrowserNorOldResults(t *testing.T) {
	w := newWorkplace(t, stallingCases)
	w.run(0, "run", "cases.csv", "--only", "A")
	_, temporary := w.signalled(syscall.SIGKILL)
	wantNoRemains(t, temporary)
	if _, err := os.Stat(filepath.Join(w.dir, "testhand-results", "results.json")); err == nil {
		t.Error("the earlier run's pass is still there")
	}
}

// The workplace sets a base URL of its own, which the demo must not use.
func TestTheDemoPassesInBothStyles(t *testing.T) {
	w := newWorkplace(t, "")
	w.run(0, "demo")
	w.run(0, "demo", "--restyle", "--parallel", "2")
}

func TestEachBugOfTheDemoFailsItsCase(t *testing.T) {
	for _, bug := range demo.Bugs() {
		t.Run(string(bug.Bug), func(t *testing.T) {
			t.Parallel()
			w := newWorkplace(t, "")
			w.run(1, "demo", "--bug", string(bug.Bug), "--only", bug.Case, "--step-timeout", "2s")
			if r := w.results()[0]; r.Code != run.Contradicted {
				t.Errorf("it failed for another reason: %+v", r.Outcome)
			}
		})
	}
}

// A model learned the recipes in testdata on the healthy shop. These runs have no model.
func TestTheDemosRecipesOutlastARestyleAndCatchEachBug(t *testing.T) {
	recipes, err := filepath.Abs("testdata/recipes")
	if err != nil {
		t.Fatal(err)
	}
	w := newWorkplace(t, "")
	w.run(0, "demo", "--goals", "--memory", recipes)
	w.run(0, "demo", "--goals", "--memory", recipes, "--restyle")
	for _, bug := range demo.Bugs() {
		t.Run(string(bug.Bug), func(t *testing.T) {
			t.Parallel()
			newWorkplace(t, "").run(1, "demo", "--goals", "--memory", recipes, "--bug", string(bug.Bug), "--only", bug.Goal, "--step-timeout", "2s")
		})
	}
}
