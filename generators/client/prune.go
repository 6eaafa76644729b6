package client

import (
	"slices"
	"strings"
)

// CouldWrite accepts the Go files in the folders of the client's parts and types.
func (*options) CouldWrite(file string, _ []byte) bool {
	folder, _, _ := strings.Cut(file, "/")
	isOwnFolder := folder == typesFolder || slices.Contains(partFolders, folder)
	return isOwnFolder && strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go")
}
