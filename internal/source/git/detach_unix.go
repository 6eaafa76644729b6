//go:build unix

package git

import (
	"os/exec"
	"syscall"
)

// detach gives a command no terminal, so that ssh cannot prompt, and lets a timeout end its helpers too.
func detach(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
