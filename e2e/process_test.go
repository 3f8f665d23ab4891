//go:build linux

package e2e

import (
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// patience is far more than a busy machine needs.
const patience = 2 * time.Minute

var binary string

var otherBinary = flag.String("binary", "", "the absolute path of a testhand to try, in place of this tree's")

func TestMain(m *testing.M) {
	if flag.Parse(); *otherBinary != "" {
		binary = *otherBinary
		m.Run()
		return
	}
	dir, err := os.MkdirTemp("", "testhand-e2e")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "testhand")
	build := exec.Command("go", "build", "-trimpath", "-tags", "nomsgpack", "-o", binary, "..")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %s", err, out))
	}
	m.Run()
}

// process is a testhand that ends with its test, and shows its log if that failed.
type process struct {
	*exec.Cmd
	log   string
	ended chan struct{}
}

func launch(t testing.TB, dir string, env []string, args ...string) *process {
	t.Helper()
	log, err := os.CreateTemp(dir, args[0]+"-*.log")
	must(t, err)
	defer log.Close()
	p := &process{Cmd: exec.Command(binary, args...), log: log.Name(), ended: make(chan struct{})}
	p.Dir, p.Env, p.Stdout, p.Stderr = dir, append(os.Environ(), env...), log, log
	p.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	must(t, p.Start())
	go func() {
		_ = p.Wait()
		close(p.ended)
	}()
	t.Cleanup(func() {
		if p.kill(); t.Failed() {
			text := p.output()
			t.Logf("testhand %s:\n%s", args[0], text[max(0, len(text)-4000):])
		}
	})
	return p
}

func (p *process) signal(signal syscall.Signal) { _ = p.Process.Signal(signal) }

func (p *process) kill() {
	p.signal(syscall.SIGKILL)
	<-p.ended
}

// exit waits for the process to end by itself.
func (p *process) exit(t testing.TB) int {
	t.Helper()
	select {
	case <-p.ended:
	case <-time.After(patience):
		t.Fatal("the process did not end")
	}
	return p.ProcessState.ExitCode()
}

func (p *process) output() string {
	text, _ := os.ReadFile(p.log)
	return string(text)
}

func (p *process) awaitOutput(t testing.TB, text string) {
	t.Helper()
	eventually(t, "the output has "+text, func() bool { return strings.Contains(p.output(), text) })
}

// eventually polls, for what another process gives no event of.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > patience {
			t.Fatalf("never so: %s", what)
		}
	}
}

func freeAddress(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
