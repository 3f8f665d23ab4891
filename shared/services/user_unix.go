//go:build unix

package services

import (
	"os"
	"os/exec"
	"syscall"
)

const nobody = 65534

// handOver gives dir to the user that PostgreSQL will run as, which cannot be root.
// It returns a function that makes a command run as that user.
func handOver(dir string) (func(*exec.Cmd), error) {
	if os.Geteuid() != 0 {
		return func(*exec.Cmd) {}, nil
	}
	return func(command *exec.Cmd) {
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}, os.Chown(dir, nobody, nobody)
}
