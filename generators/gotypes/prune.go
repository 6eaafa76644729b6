package gotypes

import (
	"path"

	"github.com/crd2x/crd2x/generators/internal/defaulting"
	"github.com/crd2x/crd2x/generators/internal/typegen"
)

// CouldWrite accepts the files of a generated package.
func (*options) CouldWrite(file string, _ []byte) bool {
	name := path.Base(file)
	return typegen.IsFileName(name) || name == defaulting.FileName
}
