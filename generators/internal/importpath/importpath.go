// Package importpath answers questions about Go import paths.
package importpath

import (
	"path"
	"strings"
)

// CanImport reports whether Go's rule for folders named internal lets the package at from import the one at to.
func CanImport(from, to string) bool {
	at := strings.LastIndex(to+"/", "/internal/")
	return at < 0 || strings.HasPrefix(from+"/", to[:at+1])
}

// EndsInVersion reports whether the last element of a path looks like v1 or v2beta1.
func EndsInVersion(importPath string) bool {
	name := path.Base(importPath)
	return len(name) > 1 && name[0] == 'v' && '0' <= name[1] && name[1] <= '9'
}
