package goapi

import (
	"path"
	"strings"
)

// RelativeFolder places a package in an output folder that it shares with all. For example.com/api/v1 and
// example.com/api/v2 it gives v1 and v2. A single package gets "", the output folder itself.
func RelativeFolder(importPath string, all []string) string {
	common := importPath
	for _, other := range all {
		for common != "." && !strings.HasPrefix(other+"/", common+"/") {
			common = path.Dir(common)
		}
	}
	return strings.TrimPrefix(strings.TrimPrefix(importPath, common), "/")
}
