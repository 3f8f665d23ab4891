//go:build unix

package browser

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// janitor outlives Testhand. Its input ends when Testhand closes it or dies, even by SIGKILL.
// The browser's own children may write to the profile for a moment longer, hence the second try.
const janitor = `read group; read end; [ -z "$group" ] || kill -9 "-$group"; rm -rf "$0" || { sleep 1; rm -rf "$0"; }`

// supervise starts the browser, and returns a function that ends it and removes its profile.
func supervise(browser *exec.Cmd, profile string, commands, replies *os.File) (func(), error) {
	sweeper := exec.Command("/bin/sh", "-c", janitor, profile)
	sweeper.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	lifeline, err := sweeper.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := sweeper.Start(); err != nil {
		return nil, err
	}
	sweep := func() {
		lifeline.Close()
		_ = sweeper.Wait() // Nobody could do better if it failed.
	}
	// Its own group keeps Ctrl-C away from the browser, and covers wrappers that do not exec.
	browser.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	browser.ExtraFiles = []*os.File{commands, replies}
	if err := browser.Start(); err != nil {
		sweep()
		return nil, err
	}
	fmt.Fprintln(lifeline, browser.Process.Pid)
	return func() {
		sweep()
		_ = browser.Wait() // It was killed.
	}, nil
}
