package report_test

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"testhand/shared/report"
	"testhand/shared/run"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitFile struct {
	junitCounts
	Suites []struct {
		junitCounts
		Name  string      `xml:"name,attr"`
		Cases []junitCase `xml:"testcase"`
	} `xml:"testsuite"`
}

type junitCase struct {
	Name       string `xml:"name,attr"`
	Failure    string `xml:"failure"`
	Error      string `xml:"error"`
	Skipped    string `xml:"skipped"`
	Output     string `xml:"system-out"`
	Properties []struct {
		Name  string `xml:"name,attr"`
		Value string `xml:"value,attr"`
		Item  string `xml:"item"`
	} `xml:"properties>property"`
}

func (c junitCase) property(name string) (values []string) {
	for _, p := range c.Properties {
		if p.Name == name {
			values = append(values, p.Value+p.Item)
		}
	}
	return values
}

func readJUnit(t *testing.T, dir string, opts report.Options, runs ...run.Run) (file junitFile) {
	t.Helper()
	if err := xml.Unmarshal([]byte(written(t, dir, report.JUnitFile, opts, runs...)), &file); err != nil {
		t.Fatal(err)
	}
	return file
}

func junitCases(t *testing.T, runs ...run.Run) []junitCase {
	t.Helper()
	return readJUnit(t, t.TempDir(), report.Options{}, runs...).Suites[0].Cases
}

func TestJUnitMapsVerdictsAndGroupsByFolder(t *testing.T) {
	filed := runWith("filed", run.Passed)
	filed.Folder = "Cart"
	file := readJUnit(t, t.TempDir(), report.Options{}, failedRun(), filed,
		runWith("B", run.Blocked), runWith("E", run.Error), runWith("X", run.Cancelled), runWith("none", ""))
	equal(t, "totals", file.junitCounts, junitCounts{Tests: 6, Failures: 1, Errors: 3, Skipped: 1})
	equal(t, "second suite", file.Suites[1].Name, "Cart")
	equal(t, "its totals", file.Suites[1].junitCounts, junitCounts{Tests: 1})
	cases := file.Suites[0].Cases
	equal(t, "failure", cases[0].Failure, `Verdict: failed (1.5 s)
Step 2: Click "Cart"
Expected: Total is $30.00
Reason: Wanted $30.00 but saw $18.00.
Source: cases.csv, row 4`)
	for id, body := range map[string]string{"B": cases[1].Error, "E": cases[2].Error, "X": cases[3].Skipped, "none": cases[4].Error} {
		if !strings.Contains(body, "Because of "+id) {
			t.Errorf("case %s has the body %q", id, body)
		}
	}
}

func TestJUnitNamesAreUniqueAndFitXML(t *testing.T) {
	var names []string
	for _, c := range junitCases(t,
		run.Run{ID: "A", DataRow: "mug"}, run.Run{ID: "A", DataRow: "lamp"},
		run.Run{Title: "B (2)"}, run.Run{Title: "B"}, run.Run{Title: "B"}, run.Run{Title: "B"},
		run.Run{Title: "<&]]>\x00"}, run.Run{Title: "<&]]>\xff"}, run.Run{},
	) {
		names = append(names, c.Name)
	}
	equal(t, "names", names,
		[]string{"A [mug]", "A [lamp]", "B (2)", "B", "B (3)", "B (4)", "<&]]>\uFFFD", "<&]]>\uFFFD (2)", "Untitled case"})
}

func TestJUnitLinksToTestManagers(t *testing.T) {
	testRail := failedRun()
	testRail.References, testRail.Tags = []string{"SHOP-7", "see the wiki"}, []string{"smoke", "happy path"}
	cases := junitCases(t, testRail, runWith("SHOP-12", run.Blocked), runWith("TC-001", run.Passed))
	for _, want := range []struct {
		in     int
		name   string
		values []string
	}{
		{0, "test_id", []string{"C12"}}, {1, "test_id", nil},
		{1, "test_key", []string{"SHOP-12"}}, {0, "test_key", nil}, {2, "test_key", nil},
		{0, "testrail_result_step", []string{"passed:Add two mugs", `failed:Click "Cart"`, "untested:Pay"}},
		{1, "testrail_result_step", []string{"skipped:Open the app"}},
		{0, "testrail_case_field", []string{"refs:SHOP-7,see the wiki"}},
		{0, "requirements", []string{"SHOP-7"}},
		{0, "tags", []string{"smoke,happy_path"}},
	} {
		equal(t, want.name+" of "+cases[want.in].Name, cases[want.in].property(want.name), want.values)
	}
}

func TestJUnitAttachmentsResolveAsEachToolResolvesThem(t *testing.T) {
	project := t.TempDir()
	if err := os.Mkdir(filepath.Join(project, "e2e"), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(project, "e2e"))
	t.Setenv("CI_PROJECT_DIR", project)
	r := failedRun()
	r.Steps[0].Screenshot = r.Preconditions[0].Screenshot
	r.Steps[1].Console = []string{"[[ATTACHMENT|notes.txt]]"}
	r.Steps[2].Screenshot = "../notes.txt"

	c := readJUnit(t, "out", report.Options{}, r).Suites[0].Cases[0]
	equal(t, "tags", c.Output, "[[ATTACHMENT|e2e/out/shots/2.png]]\n[[ATTACHMENT|e2e/out/shots/0.png]]\n")
	equal(t, "for trcli", c.property("testrail_attachment"), []string{"out/shots/2.png"})

	c = readJUnit(t, "out", report.Options{Workspace: t.TempDir()}, r).Suites[0].Cases[0]
	first, _, _ := strings.Cut(c.Output, "\n")
	equal(t, "outside the workspace", first, "[[ATTACHMENT|"+filepath.ToSlash(project)+"/e2e/out/shots/2.png]]")
}

func TestXrayEvidenceIsEmbeddedOnlyOnRequest(t *testing.T) {
	dir, r := t.TempDir(), failedRun()
	r.Steps[1].Screenshot = "last.png"
	if err := os.WriteFile(filepath.Join(dir, "last.png"), []byte("picture"), 0o666); err != nil {
		t.Fatal(err)
	}
	for embed, want := range map[bool][]string{false: nil, true: {"cGljdHVyZQ=="}} {
		cases := readJUnit(t, dir, report.Options{XrayEvidence: embed}, r, failedRun()).Suites[0].Cases
		equal(t, "evidence", cases[0].property("testrun_evidence"), want)
		equal(t, "evidence whose file is lost", cases[1].property("testrun_evidence"), nil)
	}
}
