package golang

import (
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/source"
)

// emptied finds the folders under the patterns in which only generated Go files are left. The build tag hides those
// files, so the go command lists no package there.
func emptied(request Request) []string {
	base, _ := filepath.Abs(request.Dir) // listing has done the same
	var found []string
	for _, pattern := range request.Patterns {
		if !build.IsLocalImport(pattern) && !filepath.IsAbs(pattern) {
			continue
		}
		for _, place := range locate(base, pattern) {
			if folder, isTree := strings.CutSuffix(place.pattern, "/..."); isTree {
				found = append(found, emptiedBelow(filepath.Join(place.dir, filepath.FromSlash(folder)), true)...)
			}
		}
	}
	return found
}

func emptiedBelow(folder string, isTop bool) []string {
	entries, _ := os.ReadDir(folder) // what cannot be read holds nothing to delete
	if !isTop && slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == "go.mod" }) {
		return nil
	}
	var found []string
	var hasGenerated, hasSource bool
	for _, entry := range entries {
		switch name := entry.Name(); {
		case entry.IsDir() && !source.ForGo.Skips(name):
			found = append(found, emptiedBelow(filepath.Join(folder, name), false)...)
		case strings.HasPrefix(name, "zz_generated."):
			hasGenerated = true
		case strings.HasSuffix(name, ".go"):
			hasSource = true
		}
	}
	if hasGenerated && !hasSource {
		found = append(found, folder)
	}
	return found
}
