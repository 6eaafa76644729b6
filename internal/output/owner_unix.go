//go:build unix

package output

import (
	"os"
	"path/filepath"
	"syscall"
)

// inheritOwner gives what root creates to the owner of the folder it is in. A container runs as root unless told
// otherwise, and would leave files in the user's checkout that the user cannot change.
func inheritOwner(path string) {
	if os.Geteuid() != 0 {
		return
	}
	if info, err := os.Stat(filepath.Dir(path)); err == nil {
		if folder, ok := info.Sys().(*syscall.Stat_t); ok && folder.Uid != 0 {
			_ = os.Lchown(path, int(folder.Uid), int(folder.Gid)) // some mounts have no owners
		}
	}
}
