//go:build !unix

package git

import "os/exec"

// detach does nothing here: the timeout ends a git whose ssh waits for an answer.
func detach(*exec.Cmd) {}
