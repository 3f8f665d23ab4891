package report_test

import (
	"crypto/sha256"
	"encoding/base64"
	"html"
	"regexp"
	"strings"
	"testing"

	"testhand/shared/report"
	"testhand/shared/run"
)

func page(t *testing.T, runs ...run.Run) string {
	t.Helper()
	return written(t, t.TempDir(), report.HTMLFile, report.Options{}, runs...)
}

// captures lists what the pattern's one group matches.
func captures(text, pattern string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func TestFailuresComeFirstAndOpenAtTheirStep(t *testing.T) {
	text := page(t, runWith("P", run.Passed), runWith("X", run.Cancelled), failedRun())
	equal(t, "cases", captures(text, `<details class="case (.*?)>`),
		[]string{`failed" id="case-3" open`, `cancelled" id="case-2"`, `passed" id="case-1"`})
	equal(t, "steps of the first", captures(text, `<details class="step (.*?)>`)[:4],
		[]string{`passed"`, `passed"`, `failed" open`, `skipped"`})
	equal(t, "its headings", captures(text, `<h2>(.*?)</h2>`)[:2], []string{"Preconditions", "Steps"})
	equal(t, "filters", captures(text, `name="verdict" value="(\w+)"`), []string{"all", "failed", "cancelled", "passed"})
}

func TestTheHeadlineNeverOverstates(t *testing.T) {
	passed := runWith("P", run.Passed)
	for want, runs := range map[string][]run.Run{
		"No cases were run":  nil,
		"The case passed":    {passed},
		"All 2 cases passed": {passed, passed},
		"1 of 3 cases failed, and 1 could not be decided": {passed, failedRun(), runWith("B", run.Blocked)},
		"2 of 3 cases could not be decided":               {passed, runWith("B", run.Blocked), runWith("none", "")},
	} {
		equal(t, "headline", captures(page(t, runs...), `<h1>(.*?)</h1>`), []string{want})
	}
}

func TestAMarkFromBeforeGoesOnThePreviousScreenshot(t *testing.T) {
	r := failedRun()
	r.Preconditions[0].Screenshot, r.Steps[0].Screenshot = "../outside.png", "a:b #1.png"
	equal(t, "pictures and marks", captures(page(t, r), `(?:<img loading="lazy" src|<rect class)="([^"]*)" (?:alt|x="[^"]*" y)`),
		[]string{"./a:b%20%231.png", "shots/2.png", "evidence", "./a:b%20%231.png", "target"})
}

func TestEveryTextIsShownAndIsOnlyText(t *testing.T) {
	var texts []string
	markup := func(name string) string {
		texts = append(texts, `"><script>`+name+`</script>`)
		return texts[len(texts)-1]
	}
	s := run.Step{
		Action: markup("action"), Expected: markup("expected"), ProposedEdit: markup("edit"), URL: markup("url"),
		Outcome: run.Outcome{Verdict: run.Failed, Reason: markup("reason")},
		Done:    []string{markup("done")}, Reasoning: []string{markup("reasoning")},
		Console: []string{markup("console")}, Network: []string{markup("network")},
		Evidence: []run.Evidence{
			{Check: markup("check"), Expected: markup("wanted"), Observed: markup("seen"), Element: markup("element")},
		},
	}
	text := page(t, run.Run{
		ID: markup("id"), Title: markup("title"), DataRow: markup("row"), Folder: markup("folder"),
		Source: markup("source"), Tags: []string{markup("tag")}, References: []string{markup("reference")},
		Steps: []run.Step{s},
	})
	if strings.Contains(text, "<script") {
		t.Error("the page holds a script")
	}
	for _, want := range texts {
		if !strings.Contains(text, html.EscapeString(want)) {
			t.Errorf("the page lacks %s", want)
		}
	}
}

func TestCostIsShownOnlyWhereThereWasOne(t *testing.T) {
	r := failedRun()
	r.Steps[1].Usage = run.Usage{ModelCalls: 2, InputTokens: 900, OutputTokens: 40}
	equal(t, "costs", captures(page(t, r), `>([^<]*model call[^<]*)`), []string{"2 model calls, 900 tokens in, 40 out"})
}

func TestThePolicyAllowsOnlyThePagesOwnStyleAndPictures(t *testing.T) {
	text := page(t, failedRun())
	hash := sha256.Sum256([]byte(captures(text, `(?s)<style>(.*)</style>`)[0]))
	equal(t, "policy", html.UnescapeString(captures(text, `Content-Security-Policy" content="(.*)"`)[0]),
		"default-src 'none'; base-uri 'none'; form-action 'none'; img-src 'self' file:; style-src 'sha256-"+
			base64.StdEncoding.EncodeToString(hash[:])+"'")
}

func TestOnlyARecordingInTheOutputFolderIsShown(t *testing.T) {
	r := failedRun()
	r.Recording = "recordings/case#1.webm"
	equal(t, "videos", captures(page(t, r), `<video src="([^"]*)"`), []string{"recordings/case%231.webm"})
	r.Recording = "../elsewhere.webm"
	if text := page(t, r); strings.Contains(text, "<video") || strings.Contains(text, "data-at=") {
		t.Error("the page shows a file from outside its folder")
	}
}
