package gotypes

import (
	"path"
	"slices"

	"github.com/crd2x/crd2x/generators/internal/defaulting"
)

// CouldWrite accepts the files of a generated package.
func (*options) CouldWrite(file string, _ []byte) bool {
	return slices.Contains([]string{"types.go", "deepcopy.go", "doc.go", "register.go", defaulting.FileName}, path.Base(file))
}
