//go:build linux

package e2e

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"testhand/demo"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/services"
	"testhand/shared/testcase"
)

// soakCases are of three kinds, named by their IDs: one in five places an order under its own ID, and one in twenty must fail.
func soakCases(t *testing.T, total int) (cases []protocol.Case) {
	order := orderCase(t)
	for i := range total {
		c := caseOf("Log in as <<credential:shopper>>", `=> "Desk Lamp" is shown`)
		switch c.ID = fmt.Sprint("pass-", i); {
		case i%5 == 0:
			c, c.Steps = order, slices.Clone(order.Steps)
			c.ID = fmt.Sprint("order-", i)
			for j := range c.Steps {
				c.Steps[j].Action, c.Steps[j].Expected = strings.ReplaceAll(c.Steps[j].Action, "<<unique>>", c.ID), strings.ReplaceAll(c.Steps[j].Expected, "<<unique>>", c.ID)
			}
		case i%20 == 1:
			c.ID, c.Steps[1].Expected = fmt.Sprint("fail-", i), `"Desk Lamps" is shown`
		}
		cases = append(cases, protocol.Pack(c))
	}
	return cases
}

// usage is what the processes that are never killed hold at one moment.
type usage struct{ serverMB, goroutines, robotMB, browsers int }

func residentMB(p *process) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
	return number(`RssAnon:\s+(\d+)`, status) / 1024
}

func number(pattern string, text []byte) (n int) {
	if m := regexp.MustCompile(pattern).FindSubmatch(text); m != nil {
		n, _ = strconv.Atoi(string(m[1]))
	}
	return n
}

// browsersUnder counts the processes whose profile is in a folder, whoever's children they are now.
func browsersUnder(dir string) (count int) {
	commands, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range commands {
		if command, _ := os.ReadFile(path); strings.Contains(string(command), "--user-data-dir="+dir) {
			count++
		}
	}
	return count
}

func TestSoak(t *testing.T) {
	total, _ := strconv.Atoi(os.Getenv("TESTHAND_SOAK"))
	if total == 0 {
		t.Skip("make soak runs this")
	}
	var mu sync.Mutex
	orders, shop := map[string]int{}, demo.New(demo.Config{Password: marker})
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost && r.URL.Path == "/checkout" {
			mu.Lock()
			orders[strings.TrimPrefix(r.PostFormValue("name"), "Tester ")]++
			mu.Unlock()
		}
		shop.ServeHTTP(w, r)
	}))
	defer app.Close()
	redis, vault, profiles := services.Redis(t), services.Vault(t), t.TempDir()
	steady, shaky := twoServers(t, redis, nil, "--lease", "15s")
	folder := call[store.Project](steady, http.MethodGet, steady.project, nil).Settings.CredentialFolder
	_, err := vault.Root.KVv2("secret").Put(t.Context(), "testhand/"+folder+"/shopper", map[string]any{"username": demo.Username, "password": marker, "origins": app.URL})
	must(t, err)
	front, token := balance(t, steady, shaky), vault.Token("robot")
	robot := func() *process {
		return steady.robot([]string{"TESTHAND_VAULT_TOKEN=" + token, "TMPDIR=" + profiles}, "--server", front, "--vault", vault.URL)
	}
	robots := []*process{robot(), robot(), robot()}
	faults := []func(){
		func() { shaky.server.kill(); time.Sleep(2 * time.Second); shaky.serve() },
		func() { i := 1 + rand.N(2); robots[i].kill(); robots[i] = robot() },
		func() { redis.Kill(); time.Sleep(3 * time.Second); redis.Restart() },
		func() { services.RestartPostgres(t, 2*time.Second) },
		func() { vault.Seal(2 * time.Second) },
	}

	settings := run.Settings{Parameters: map[string]string{testcase.BaseURL: app.URL}, StepTimeoutMS: 4000}
	e := call[store.Execution](steady, http.MethodPost, steady.project+"/executions", runs.Order{Cases: soakCases(t, total), Parallel: len(robots) + 1, Settings: settings})
	began, struck := time.Now(), 0
	var samples []usage
	for ; e.State != store.Finished; struck++ {
		faults[struck%len(faults)]()
		time.Sleep(12 * time.Second)
		metrics, err := steady.Open(t.Context(), http.MethodGet, "/metrics", nil)
		must(t, err)
		text, _ := io.ReadAll(metrics)
		metrics.Close()
		samples = append(samples, usage{residentMB(steady.server), number(`(?m)^go_goroutines (\d+)`, text), residentMB(robots[0]), browsersUnder(profiles)})
		e = call[store.Execution](steady, http.MethodGet, steady.project+"/executions/"+e.ID, nil)
		t.Logf("%4.0f s: %d finished, %+v", time.Since(began).Seconds(), e.Finished(), samples[struck])
	}

	codes := map[run.Code]int{}
	ended := call[store.Page[store.Run]](steady, http.MethodGet, fmt.Sprintf("%s/executions/%s/runs?limit=%d", steady.project, e.ID, total), nil).Items
	for _, r := range ended {
		right := map[bool]run.Verdict{true: run.Failed, false: run.Passed}[strings.HasPrefix(r.CaseKey, "fail")]
		placed, due := orders[r.CaseKey], strings.HasPrefix(r.CaseKey, "order") && r.Verdict == run.Passed
		if codes[r.Code]++; r.Verdict != right && r.Verdict != run.Error || placed > 1 || due && placed != 1 {
			t.Errorf("%s ended as %s with %d orders: %s", r.CaseKey, r.Verdict, placed, r.Reason)
		}
	}
	t.Logf("%d faults in %v: %+v, by code %v", struck, time.Since(began).Round(time.Second), e.Tally, codes)
	if e.Finished() != total || len(ended) != total || e.Errors > total/10 {
		t.Errorf("of %d runs, %d finished", total, e.Finished())
	}
	// The second quarter has warmed up. The last may hold half as much again, and a little more.
	quarter := len(samples) / 4
	for name, of := range map[string]func(usage) int{
		"the server's memory": func(u usage) int { return u.serverMB }, "its goroutines": func(u usage) int { return u.goroutines },
		"a robot's memory": func(u usage) int { return u.robotMB }, "browser processes": func(u usage) int { return u.browsers },
	} {
		peak := func(part []usage) int { return of(slices.MaxFunc(part, func(a, b usage) int { return of(a) - of(b) })) }
		if early, late := peak(samples[quarter:2*quarter+1]), peak(samples[3*quarter:]); early == 0 || late > early*3/2+5 {
			t.Errorf("%s went from %d to %d", name, early, late)
		}
	}
}
