//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"testhand/demo"
	"testhand/shared/run"
)

const clientCases = `ID,Title,Tags,Attachments,Step,Expected
ENTER,Enter,component,,Log in as <<credential:shopper>>,
TOTAL,A wrong total,,,"Call ""Enter""",
,,,,"Click ""Add to cart"" for ""Stoneware Mug""",
,,,,"Click the ""Cart"" link",
,,,,"Select ""3"" from the ""Quantity"" dropdown","The page shows ""Total: $42.00"""
,,,,"Click the ""Orders"" link",
FILE,An upload,,note.txt,Open <<uploads>>,
,,,,"Upload ""note.txt"" in the ""Note"" field","""It says hello"" is shown"
LOST,No such file,,gone.txt,Open <<uploads>>,"""Note"" is shown"
GAP,No such parameter,,,Open <<nowhere>>,"""Note"" is shown"
`

// outline is what two runs of the same cases have in common.
func outline(t *testing.T, dir string) (text string) {
	content, err := os.ReadFile(filepath.Join(dir, "results.json"))
	must(t, err)
	var e run.Execution
	must(t, json.Unmarshal(content, &e))
	for _, r := range e.Runs {
		text += fmt.Sprintln(r.ID, r.Title, r.Source, r.Verdict, r.Code)
		for _, step := range r.AllSteps() {
			text += fmt.Sprintln(" ", step.Number, step.Verdict, step.DecidedBy, step.Reason, step.Done, step.Screenshot)
			if _, err := os.Stat(filepath.Join(dir, step.Screenshot)); err != nil {
				t.Error(err)
			}
		}
	}
	for _, name := range []string{"junit.xml", "report.html"} {
		_, err := os.Stat(filepath.Join(dir, name))
		must(t, err)
	}
	return text
}

func TestRunOnAServerWritesWhatALocalRunDoes(t *testing.T) {
	t.Parallel()
	uploads := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><label>Note <input type="file" onchange="this.files[0].text().then(t => out.textContent = 'It says ' + t)"></label><p id="out"></p>`)
	}))
	defer uploads.Close()
	shop, c := newShop(t, demo.WrongTotal), newCluster(t, nil)
	c.robot(shop.credential())
	must(t, os.WriteFile(filepath.Join(c.dir, "cases.csv"), []byte(clientCases), 0o600))
	must(t, os.WriteFile(filepath.Join(c.dir, "note.txt"), []byte("hello"), 0o600))
	args := []string{"run", "cases.csv", "--param", "baseUrl=" + shop.url, "--param", "uploads=" + uploads.URL, "--step-timeout", "3s", "--out"}

	if code := launch(t, c.dir, shop.credential(), append(args, "local")...).exit(t); code != 1 {
		t.Errorf("the local exit code is %d", code)
	}
	if code := c.command(append(args, "remote")...).exit(t); code != 1 {
		t.Errorf("the remote exit code is %d", code)
	}
	local, remote := outline(t, filepath.Join(c.dir, "local")), outline(t, filepath.Join(c.dir, "remote"))
	if local != remote || !strings.Contains(local, "An upload cases.csv, row 8 passed") {
		t.Errorf("local:\n%s\nremote:\n%s", local, remote)
	}

	for want, flags := range map[string][]string{"no such environment": {"--environment", "moon"}, "choose a project": {"--project", "other"}} {
		if p := c.command(append(append(args, "bad"), flags...)...); p.exit(t) != 2 || !strings.Contains(p.output(), want) {
			t.Errorf("%v: %s", flags, p.output())
		}
	}

	waiting := c.command(append(args, "interrupted", "--pool", "empty")...)
	waiting.awaitOutput(t, `none is online in the pool "empty"`)
	waiting.signal(syscall.SIGINT)
	if code := waiting.exit(t); code != 3 || !strings.Contains(waiting.output(), "4 cancelled") {
		t.Errorf("after an interrupt, the exit code is %d", code)
	}
}
