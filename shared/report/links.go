package report

import (
	"cmp"
	"encoding/base64"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"testhand/shared/run"
)

type junitProperty struct {
	Name  string      `xml:"name,attr"`
	Value string      `xml:"value,attr,omitempty"`
	Text  string      `xml:",chardata"`
	Items []junitItem `xml:"item"`
}

type junitItem struct {
	Name   string `xml:"name,attr"`
	Base64 string `xml:",chardata"`
}

// linker makes the parts of a JUnit case that tie it to a test manager's case and to its screenshots.
type linker struct {
	// All three folders are absolute.
	dir, workspace, workingDir string
	xrayEvidence               bool
	testRailID, jiraKey        *regexp.Regexp
}

func newLinker(dir string, opts Options) (linker, error) {
	workingDir, err := os.Getwd()
	absolute := func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(workingDir, path)
	}
	return linker{
		dir:          absolute(dir),
		workspace:    absolute(cmp.Or(opts.Workspace, os.Getenv("CI_PROJECT_DIR"))),
		workingDir:   workingDir,
		xrayEvidence: opts.XrayEvidence,
		testRailID:   regexp.MustCompile(`^C[1-9]\d*$`),
		// Jira never pads its numbers, so TC-001 is the team's own ID and not an issue.
		jiraKey: regexp.MustCompile(`^[A-Z][A-Z0-9_]+-[1-9]\d*$`),
	}, err
}

func (l linker) properties(r *run.Run) []junitProperty {
	return append(l.testRailProperties(r), l.xrayProperties(r)...)
}

func (l linker) testRailProperties(r *run.Run) []junitProperty {
	var properties []junitProperty
	if l.testRailID.MatchString(r.ID) { // Xray would take any other test_id for a Jira issue's number
		properties = addProperty(properties, "test_id", r.ID)
	}
	if len(r.References) > 0 {
		properties = addProperty(properties, "testrail_case_field", "refs:"+strings.Join(r.References, ","))
	}
	// Preconditions are left out, so that the results line up with the case's steps in TestRail.
	for _, step := range listSteps(r)[len(r.Preconditions):] {
		properties = addProperty(properties, "testrail_result_step", testRailStatus(step.Verdict)+":"+step.Words())
	}
	if shots := screenshots(r); len(shots) > 0 { // trcli opens the path as it stands
		properties = append(properties, junitProperty{Name: "testrail_attachment", Value: l.path(l.workingDir, shots[0])})
	}
	return properties
}

// testRailStatus keeps to the four words that trcli accepts. It shows "skipped" as Retest.
func testRailStatus(v run.Verdict) string {
	switch v {
	case run.Passed, run.Failed:
		return string(v)
	case run.Skipped, run.Cancelled:
		return "untested"
	default:
		return "skipped"
	}
}

func (l linker) xrayProperties(r *run.Run) []junitProperty {
	var properties []junitProperty
	if l.jiraKey.MatchString(r.ID) {
		properties = addProperty(properties, "test_key", r.ID)
	}
	requirements := slices.DeleteFunc(slices.Clone(r.References), func(s string) bool { return !l.jiraKey.MatchString(s) })
	labels := strings.ReplaceAll(Line(strings.Join(r.Tags, ",")), " ", "_") // a Jira label holds no space
	properties = addProperty(properties, "test_summary", r.Title)
	properties = addProperty(properties, "requirements", strings.Join(requirements, ","))
	properties = addProperty(properties, "tags", labels)
	properties = append(properties, junitProperty{Name: "testrun_comment", Text: account(r)})
	if shots := screenshots(r); l.xrayEvidence && len(shots) > 0 {
		// A lost screenshot must not cost the results.
		if picture, err := os.ReadFile(filepath.Join(l.dir, shots[0])); err == nil {
			item := junitItem{filepath.Base(shots[0]), base64.StdEncoding.EncodeToString(picture)}
			properties = append(properties, junitProperty{Name: "testrun_evidence", Items: []junitItem{item}})
		}
	}
	return properties
}

func addProperty(properties []junitProperty, name, value string) []junitProperty {
	if value = Line(value); value == "" {
		return properties
	}
	return append(properties, junitProperty{Name: name, Value: value})
}

// attachmentTags lists the run's screenshots for Jenkins, and for GitLab, which reads only the first.
func (l linker) attachmentTags(r *run.Run) string {
	var tags strings.Builder
	for _, shot := range screenshots(r) {
		tags.WriteString("[[ATTACHMENT|" + l.path(l.workspace, shot) + "]]\n")
	}
	return tags.String()
}

// path leads from base to a screenshot. It is absolute if the screenshot is not under base.
func (l linker) path(base, screenshot string) string {
	path := filepath.Join(l.dir, screenshot)
	if relative, err := filepath.Rel(base, path); err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	return filepath.ToSlash(path)
}

// screenshots lists each of the run's pictures once, led by the deciding step's, or else by the last.
func screenshots(r *run.Run) []string {
	var shots []string
	for _, step := range listSteps(r) {
		if step.Screenshot != "" && !slices.Contains(shots, step.Screenshot) {
			shots = append(shots, step.Screenshot)
		}
	}
	if len(shots) == 0 {
		return nil
	}
	deciding, _ := decidingStep(r)
	lead := cmp.Or(deciding.Screenshot, shots[len(shots)-1])
	return append([]string{lead}, slices.DeleteFunc(shots, func(s string) bool { return s == lead })...)
}
