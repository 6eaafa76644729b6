package gotypes

import (
	"path"
	"slices"

	"github.com/crd2x/crd2x/generators/internal/defaulting"
	"github.com/crd2x/crd2x/generators/internal/typegen"
)

// CouldWrite accepts the files of a generated package.
func (*options) CouldWrite(file string, _ []byte) bool {
	return slices.Contains([]string{"types.go", "deepcopy.go", "doc.go", "register.go", typegen.MarkersFile, defaulting.FileName}, path.Base(file))
}
