package client

import (
	"regexp"
	"slices"
	"strings"
)

// applyFilePattern matches every file of the apply configurations: the types, ForKind and the internal package.
var applyFilePattern = regexp.MustCompile(`(?m)ApplyConfiguration\b|^func ForKind\(|^package internal$`)

// CouldWrite accepts the Go files in the folders of the client's parts and types. Beside the sources, a path is a bare
// name, and only apply configurations are written.
func (o *options) CouldWrite(file string, data []byte) bool {
	if !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
		return false
	}
	folder, _, hasFolder := strings.Cut(file, "/")
	if !hasFolder {
		return applyFilePattern.Match(data)
	}
	return folder == typesFolder || slices.Contains(o.NeighbourFolders(), folder)
}
