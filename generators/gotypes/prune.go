package gotypes

import (
	"path"
	"slices"
)

// CouldWrite accepts the files of a generated package.
func (*options) CouldWrite(file string, _ []byte) bool {
	return slices.Contains([]string{"types.go", "deepcopy.go", "doc.go", "register.go"}, path.Base(file))
}
