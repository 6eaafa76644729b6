package deepcopy

import (
	"path"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

// CouldWrite accepts the one file name that the target uses.
func (*options) CouldWrite(file string, _ []byte) bool {
	return path.Base(file) == goapi.DeepCopyFileName
}
