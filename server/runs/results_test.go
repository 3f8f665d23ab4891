package runs_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"net/http"
	"slices"
	"strings"
	"testing"

	"testhand/server/api"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/run"
)

func TestAReportAndTheCaseListTellOfSecondTriesAndOverrides(t *testing.T) {
	each(t, func(t *testing.T, s *servertest.Server) {
		nightly := order(s, 1, "", "", "")
		nightly.RetryFailures = true
		e, robot := s.Admin.Execute(nightly), s.Robot(1)
		address := project + "/executions/" + e.ID + "/report"
		s.Admin.Refused(http.StatusConflict, "", http.MethodGet, address, nil)
		for _, verdict := range []run.Verdict{run.Failed, run.Blocked, run.Failed, run.Passed, run.Error} {
			robot.Finish(robot.Start(), verdict)
		}
		s.Admin.Await(e)
		for _, r := range s.Admin.Runs(e) {
			if r.Verdict == run.Blocked {
				s.Admin.Must(http.MethodPut, project+"/runs/"+r.ID+"/override", api.Override{Verdict: run.Passed, Reason: "Seen by eye"})
			}
		}

		var results run.Execution
		files := download(t, s, address)
		text, _ := fs.ReadFile(files, "results.json")
		if err := json.Unmarshal(text, &results); err != nil || len(results.Runs) != 3 {
			t.Fatalf("%v in %s", err, text)
		}
		page, _ := fs.ReadFile(files, "report.html")
		for i, want := range []run.Outcome{{Verdict: run.Passed, Reason: "Flaky"}, {Verdict: run.Passed, Reason: "from blocked to passed: Seen by eye"}, {Verdict: run.Failed}} {
			if got := results.Runs[i]; got.Verdict != want.Verdict || !strings.Contains(got.Reason, want.Reason) || !bytes.Contains(page, []byte(want.Reason)) {
				t.Errorf("case %d is %+v, want %+v, also in the page", i+1, got.Outcome, want)
			}
		}

		for _, c := range servertest.Call[store.Page[store.CaseSummary]](s.Admin, http.MethodGet, project+"/cases", nil).Items {
			expect(t, slices.ContainsFunc(c.Results, func(r store.CaseResult) bool { return r.Flaky }), c.Title == "A")
		}
	})
}

func download(t *testing.T, s *servertest.Server, address string) *zip.Reader {
	t.Helper()
	content := s.Admin.Must(http.MethodGet, address, nil).Body
	files, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		t.Fatal(err)
	}
	return files
}
