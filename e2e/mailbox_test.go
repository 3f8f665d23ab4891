//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/smtp"
	"testing"

	"testhand/server/store"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

func TestARemoteRobotReadsMailThatTheServerReceives(t *testing.T) {
	mailbox := freeAddress(t)
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if to := r.FormValue("to"); to != "" {
			if err := smtp.SendMail(mailbox, nil, "app@shop.test", []string{to}, []byte("Subject: Hi\r\n\r\nhttp://"+r.Host+"/confirm")); err != nil {
				t.Error(err)
			}
		}
		fmt.Fprintf(w, `<!doctype html><h1>At %s</h1><form><label>Email <input name="to"></label></form>`, r.URL.Path)
	}))
	defer app.Close()
	signUp := testcase.Case{ID: "T-1", Title: "Sign up", Parameters: map[string]string{testcase.BaseURL: app.URL}, Steps: []testcase.Step{
		{Action: "Type <<mailbox>> into Email and press Enter"}, {Action: "Open the link in the latest email", Expected: `"At /confirm" is shown`},
	}}
	for code, flags := range map[run.Code][]string{"": {"--mailbox", mailbox}, run.MissingValue: nil} {
		c := newCluster(t, nil, flags...)
		c.robot(nil)
		got := c.await(c.execute(signUp, run.Settings{}), store.Finished).Result
		if got.Code != code || (got.Verdict == run.Passed) != (code == "") {
			t.Errorf("with %q: got %+v", flags, got.Outcome)
		}
	}
}
