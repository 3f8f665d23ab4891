//go:build linux

package e2e

import (
	"crypto/rand"
	"net/http"
	"path/filepath"
	"slices"
	"testing"

	"testhand/server/client"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// cluster is a server process with no robot of its own, and an administrator's client of it.
type cluster struct {
	*client.Client
	t testing.TB
	// dir holds all that the processes write.
	dir, url               string
	adminToken, robotToken string
	// project is the path of the first project.
	project     string
	server      *process
	env, serves []string
}

func newCluster(t testing.TB, env []string, flags ...string) *cluster {
	t.Helper()
	address := freeAddress(t)
	c := &cluster{t: t, dir: t.TempDir(), url: "http://" + address, adminToken: rand.Text(), robotToken: rand.Text()}
	c.env = slices.Concat(env, []string{"TESTHAND_ADMIN_TOKEN=" + c.adminToken, "TESTHAND_ROBOT_TOKEN=" + c.robotToken})
	c.serves = slices.Concat([]string{"serve", "--data", "server", "--listen", address, "--robots", "0"}, flags)
	c.serve()
	var err error
	c.Client, err = client.New(c.url, c.adminToken)
	must(t, err)
	c.project, err = c.Project(t.Context(), "")
	must(t, err)
	return c
}

// twin starts another server with the same settings and data.
func (c *cluster) twin() *cluster {
	c.t.Helper()
	twin, address := *c, freeAddress(c.t)
	twin.url, twin.serves = "http://"+address, append(slices.Clone(c.serves), "--listen", address)
	twin.serve()
	var err error
	twin.Client, err = client.New(twin.url, c.adminToken)
	must(c.t, err)
	return &twin
}

// serve starts the server, also again.
func (c *cluster) serve() {
	c.t.Helper()
	c.server = launch(c.t, c.dir, c.env, c.serves...)
	c.server.awaitOutput(c.t, "Testhand is at")
}

// robot starts a robot, and waits until it has joined. All of a cluster's robots have one key.
func (c *cluster) robot(env []string, flags ...string) *process {
	c.t.Helper()
	name := rand.Text()
	p := launch(c.t, c.dir, append(env, "TESTHAND_ROBOT_TOKEN="+c.robotToken),
		slices.Concat([]string{"robot", "--server", c.url, "--name", name, "--data", filepath.Join(c.dir, "robot")}, flags)...)
	eventually(c.t, "the robot is online", func() bool {
		return slices.ContainsFunc(call[store.Page[store.Robot]](c, http.MethodGet, "/api/robots", nil).Items, func(r store.Robot) bool { return r.Name == name && r.Online })
	})
	return p
}

// command runs a client's command with the administrator's token.
func (c *cluster) command(args ...string) *process {
	return launch(c.t, c.dir, []string{"TESTHAND_TOKEN=" + c.adminToken, "TESTHAND_SERVER=" + c.url}, args...)
}

func call[T any](c *cluster, method, path string, body any) T {
	c.t.Helper()
	value, err := client.Call[T](c.t.Context(), c.Client, method, path, body)
	must(c.t, err)
	return value
}

// execute starts one case, and returns its run.
func (c *cluster) execute(one testcase.Case, settings run.Settings) store.Run {
	c.t.Helper()
	e := call[store.Execution](c, http.MethodPost, c.project+"/executions", runs.Order{Cases: []protocol.Case{protocol.Pack(one)}, Settings: settings})
	return call[store.Page[store.Run]](c, http.MethodGet, c.project+"/executions/"+e.ID+"/runs", nil).Items[0]
}

// await returns a run's trace once it is in a state, or has finished.
func (c *cluster) await(r store.Run, state store.State) (trace runs.Trace) {
	c.t.Helper()
	eventually(c.t, "the run is "+string(state), func() bool {
		trace = call[runs.Trace](c, http.MethodGet, c.project+"/runs/"+r.ID, nil)
		return trace.Run.State == state || trace.Run.State == store.Finished
	})
	return trace
}

func (c *cluster) cancel(r store.Run) {
	c.t.Helper()
	call[store.Run](c, http.MethodPost, c.project+"/runs/"+r.ID+"/cancel", nil)
}
