//go:build linux

package e2e

import (
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/services"
)

// twoServers share PostgreSQL, Redis and a bucket.
func twoServers(t testing.TB, redis *services.RedisServer, env []string, flags ...string) (*cluster, *cluster) {
	s3 := services.S3(t)
	env = append(env, "TESTHAND_S3_ACCESS_KEY="+s3.AccessKey, "TESTHAND_S3_SECRET_KEY="+s3.SecretKey)
	first := newCluster(t, env, append(flags, "--database", services.Postgres(t), "--redis", redis.URL, "--s3", s3.URL)...)
	return first, first.twin()
}

// balance passes each connection to the next server that answers, starting with the first.
func balance(t testing.TB, servers ...*cluster) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	var turn atomic.Int64
	pass := func(in net.Conn) {
		defer in.Close()
		for range servers {
			if out, err := net.Dial("tcp", strings.TrimPrefix(servers[int(turn.Add(1)-1)%len(servers)].url, "http://")); err == nil {
				go func() { _, _ = io.Copy(out, in); out.Close() }()
				_, _ = io.Copy(in, out)
				return
			}
		}
	}
	go func() {
		for in, err := listener.Accept(); err == nil; in, err = listener.Accept() {
			go pass(in)
		}
	}()
	return "http://" + listener.Addr().String()
}

func TestAViewerOnOneServerControlsARobotOnTheOtherAndFollowsItsMove(t *testing.T) {
	here, there := twoServers(t, services.Redis(t), nil)
	a := newApp(t, `<script>onclick = () => paint("`+green.String()+`")</script>`)
	r := here.execute(caseOf("Open the app", "Do the usual", `=> "Done" is shown`), run.Layered(a.settings(), run.Settings{AskSeconds: new(600)}))
	v := here.viewer().watch(r)
	v.until(inPhase("waiting"))
	here.robot(nil, "--server", balance(t, there, here))
	here.await(r, store.Paused)
	seesByVideo(v, a, blue)
	v.send(protocol.Command{Do: protocol.DoTake})
	v.until(func(s viewState) bool { return s.InControl })
	v.sees(green, click(0.5, 0.5)...)

	there.server.kill()
	seesByVideo(v, a, yellow)
	here.cancel(r)
	if trace := here.ends(r, run.Cancelled); trace.Result.Steps[0].Screenshot == "" {
		t.Error("the first step has no screenshot")
	}
}

func TestASecondServerLeavesTheFirstItsOwnRobot(t *testing.T) {
	t.Parallel()
	c := newCluster(t, nil, "--database", services.Postgres(t), "--redis", services.Redis(t).URL, "--robots", "1")
	tokens := func() int { return len(call[[]store.Token](c, http.MethodGet, "/api/robot-tokens", nil)) }
	before := tokens()
	second := launch(t, c.dir, c.env, append(c.serves, "--listen", freeAddress(t))...)
	second.awaitOutput(t, "Testhand is at")
	if got := tokens(); got != before+1 {
		t.Errorf("%d robot tokens became %d", before, got)
	}
}
