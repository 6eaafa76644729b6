package source

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Search says what a walk through folders looks for. Each one skips all that the one before it skips.
type Search int

const (
	// ForDocuments skips hidden folders and node_modules.
	ForDocuments Search = iota
	// ForOutputs also skips vendor, which may hold what crd2x generated for somebody else.
	ForOutputs
	// ForGo also skips what the go command does.
	ForGo
)

// Skips reports whether the search leaves out a folder of this name.
func (s Search) Skips(name string) bool {
	return strings.HasPrefix(name, ".") || name == "node_modules" ||
		s >= ForOutputs && name == "vendor" ||
		s >= ForGo && (strings.HasPrefix(name, "_") || name == "testdata")
}

// Modules lists the folders at or below one that have a go.mod. With outermost, it does not look inside those.
func Modules(folder string, outermost bool) (modules []string) {
	_ = filepath.WalkDir(folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil //nolint:nilerr // a folder that cannot be read holds no module for us
		}
		if name != folder && ForGo.Skips(entry.Name()) {
			return filepath.SkipDir
		}
		if _, err := os.Stat(filepath.Join(name, "go.mod")); err == nil {
			modules = append(modules, name)
			if outermost {
				return filepath.SkipDir
			}
		}
		return nil
	})
	return modules
}
