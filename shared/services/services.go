// Package services starts real Redis, PostgreSQL, Vault and S3 servers on loopback, for tests.
// They end with their test or, at the latest, with the test binary.
package services

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"
)

const startLimit = 90 * time.Second

// find returns a program's path. If there is none it skips the test, or fails it where CI is set.
func find(t testing.TB, name string) string {
	t.Helper()
	cache, _ := os.UserCacheDir()
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/" + name)
	slices.Reverse(debian)
	for _, place := range slices.Concat(debian, []string{name, filepath.Join(cache, "testhand-services", "bin", name)}) {
		if path, err := exec.LookPath(place); err == nil {
			return path
		}
	}
	report := t.Skipf
	if os.Getenv("CI") != "" {
		report = t.Fatalf
	}
	report("%s is not installed: run scripts/ensure-services", name)
	return ""
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, err
}

// keeper runs a program until its own input ends, as it does when the test binary dies in any way.
// Its first two arguments are the program's folder and the signal that ends it.
const keeper = `signal=$1; shift; trap '' INT; "$@" >"$0/log" 2>&1 & read end; kill "-$signal" $!; wait; rm -rf "$0"`

// launch starts a program that owns dir, and waits until ready stops failing.
func launch(dir, signal string, command []string, prepare func(*exec.Cmd), ready func(context.Context) error) (stop func(), err error) {
	shell := exec.Command("/bin/sh", append([]string{"-c", keeper, dir, signal}, command...)...)
	shell.Dir, shell.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "LC_ALL=C"}
	if prepare != nil {
		prepare(shell)
	}
	lifeline, err := shell.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := shell.Start(); err != nil {
		return nil, err
	}
	stop = sync.OnceFunc(func() {
		lifeline.Close()
		_ = shell.Wait() // Nobody could do better if it failed.
	})
	ctx, cancel := context.WithTimeout(context.Background(), startLimit)
	defer cancel()
	for poll := time.Tick(20 * time.Millisecond); ; <-poll {
		if err = ready(ctx); err == nil {
			return stop, nil
		}
		if ctx.Err() != nil {
			log, _ := os.ReadFile(filepath.Join(dir, "log"))
			stop()
			return nil, fmt.Errorf("%s did not start: %w\n%s", command[0], err, log)
		}
	}
}

// launchFor starts a program that is killed when the test ends.
func launchFor(t testing.TB, command []string, ready func(context.Context) error) (kill func()) {
	t.Helper()
	dir, err := os.MkdirTemp("", "testhand-service-")
	must(t, err)
	kill, err = launch(dir, "KILL", command, nil, ready)
	must(t, err)
	t.Cleanup(kill)
	return kill
}

func listening(address string) func(context.Context) error {
	return func(ctx context.Context) error {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
		if err != nil {
			return err
		}
		return conn.Close()
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
