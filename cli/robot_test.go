//go:build unix

package cli_test

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"testhand/server/runs"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// stalledRobot starts a robot, and returns when it is in the middle of a run, with its browser in temporary.
func (w workplace) stalledRobot(s *servertest.Server, address string, variables ...string) (robot *exec.Cmd, e store.Execution, temporary string) {
	temporary = w.shortFolder()
	variables = append(variables, "TMPDIR="+temporary, "TESTHAND_ROBOT_TOKEN="+s.RobotToken)
	robot, output := w.command(append(variables, "robot", "--server", address, "--data", "data")...)
	if err := robot.Start(); err != nil {
		w.Fatal(err)
	}
	id := s.Case(store.CaseContent{Case: testcase.Case{Title: "Stalls", Steps: []testcase.Step{{Action: "Open /stall", Expected: `"Ready" is shown`}}}})
	settings := run.Settings{Parameters: map[string]string{"baseUrl": w.app}, StepTimeoutMS: 100_000}
	e = s.Admin.Execute(runs.Order{Selection: &store.Selection{Cases: []string{id}}, Settings: settings})
	select {
	case <-w.stalled:
	case <-time.After(time.Minute):
		_, _ = robot.Process.Kill(), robot.Wait()
		w.Fatalf("the run never began:\n%s", output)
	}
	return robot, e, temporary
}

func TestASecondSignalCancelsARobotsRuns(t *testing.T) {
	w, s := newWorkplace(t, ""), servertest.Start(t, servertest.Quiet)
	robot, e, temporary := w.stalledRobot(s, s.URL)
	// Two signals of one kind could arrive as one.
	for _, signal := range []os.Signal{syscall.SIGTERM, os.Interrupt} {
		if err := robot.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
	}
	if err, verdict := robot.Wait(), s.Admin.Runs(e)[0].Verdict; err != nil || verdict != run.Cancelled {
		t.Errorf("the robot ended with %v, and its run as %q", err, verdict)
	}
	wantNoRemains(t, temporary)
}

func TestARobotWorksThroughAProxyAndLeavesNoBrowserWhenKilled(t *testing.T) {
	w, s := newWorkplace(t, ""), servertest.Start(t, servertest.Quiet)
	var tunnels atomic.Int32
	proxy := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect || !strings.HasPrefix(r.Host, "testhand.localhost:") {
			reply.WriteHeader(http.StatusForbidden)
			return
		}
		server, err := net.Dial("tcp", strings.TrimPrefix(s.URL, "http://"))
		if err != nil {
			t.Error(err)
			return
		}
		defer server.Close()
		client, _, _ := http.NewResponseController(reply).Hijack()
		defer client.Close()
		tunnels.Add(1)
		_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
		go io.Copy(client, server) //nolint:errcheck // It ends with the tunnel.
		_, _ = io.Copy(server, client)
	}))
	defer proxy.Close()
	// Plain localhost would go round the proxy.
	robot, _, temporary := w.stalledRobot(s, strings.Replace(s.URL, "127.0.0.1", "testhand.localhost", 1), "HTTP_PROXY="+proxy.URL, "NO_PROXY=", "no_proxy=")
	if tunnels.Load() == 0 || len(remains(t, temporary)) < 2 {
		t.Error("the proxy was not used, or the running browser is not seen")
	}
	_, _ = robot.Process.Kill(), robot.Wait()
	wantNoRemains(t, temporary)
}

func TestARobotSaysWhatIsWrongWithItsSettings(t *testing.T) {
	w, s := newWorkplace(t, ""), servertest.Start(t, servertest.Quiet)
	if output := w.run(2, "robot", "--server", s.URL); !strings.Contains(output, "TESTHAND_ROBOT_TOKEN") {
		t.Errorf("with no token: %s", output)
	}
	for want, flags := range map[string]string{
		"does not know this robot's token": "",
		"--slots":                          "--slots 0",
		"--allowed-hosts":                  "--allowed-hosts ftp://a",
		"--model-server":                   "--model-server openai=nowhere",
		"--ca-cert":                        "--ca-cert cases.csv",
		"TESTHAND_VAULT_ROLE_ID":           "--vault " + w.app,
	} {
		line := append([]string{"TESTHAND_ROBOT_TOKEN=unknown-to-the-server", "robot", "--server", s.URL, "--data", "data"}, strings.Fields(flags)...)
		if output := w.run(2, line...); !strings.Contains(output, want) {
			t.Errorf("%s gave %q, want %q", flags, output, want)
		}
	}
}
