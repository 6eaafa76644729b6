package docs

import (
	"path"
	"slices"
)

// CouldWrite accepts pages, and the scripts and styles of the site.
func (*options) CouldWrite(file string, _ []byte) bool {
	return slices.Contains([]string{".md", ".html", ".js", ".css"}, path.Ext(file))
}
