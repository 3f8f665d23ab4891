package browser

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// supervise starts the browser, and returns a function that ends it and removes its profile.
// The browser also ends by itself when its pipe closes.
func supervise(browser *exec.Cmd, profile string, commands, replies *os.File) (func(), error) {
	browser.SysProcAttr = &syscall.SysProcAttr{
		AdditionalInheritedHandles: []syscall.Handle{syscall.Handle(commands.Fd()), syscall.Handle(replies.Fd())},
	}
	browser.Args = append(browser.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", commands.Fd(), replies.Fd()))
	if err := browser.Start(); err != nil {
		return nil, err
	}
	return func() {
		_ = exec.Command("taskkill", "/F", "/T", "/PID", fmt.Sprint(browser.Process.Pid)).Run()
		_ = browser.Wait()
		_ = os.RemoveAll(profile)
	}, nil
}
