package against

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/source/git"
)

// copyGoFiles copies what the go command reads, so that a partial clone need not have the rest.
func copyGoFiles(c *git.Copy) error {
	var embedded []string
	if err := c.Add(isReadByGo); err != nil {
		return err
	}
	for _, file := range c.Files {
		if path.Ext(file.Path) == ".go" && isReadByGo(file) {
			text, _ := os.ReadFile(filepath.Join(c.Dir, filepath.FromSlash(file.Path))) // the go command reports a broken link
			embedded = append(embedded, embeddedPrefixes(path.Dir(file.Path), string(text))...)
		}
	}
	return c.Add(func(f git.File) bool {
		return slices.ContainsFunc(embedded, func(prefix string) bool { return strings.HasPrefix(f.Path, prefix) })
	})
}

func isReadByGo(f git.File) bool {
	return f.IsLink || !strings.HasSuffix(f.Path, "_test.go") && slices.Contains([]string{".go", ".s", ".c", ".h"}, path.Ext(f.Path)) ||
		slices.Contains([]string{"go.mod", "go.sum", "go.work", "go.work.sum", "modules.txt"}, path.Base(f.Path))
}

// embeddedPrefixes returns the path prefixes of the files that a Go file in dir may embed. The go command fails
// without those files.
func embeddedPrefixes(dir, text string) (prefixes []string) {
	for line := range strings.Lines(text) {
		patterns, isEmbed := strings.CutPrefix(strings.TrimSpace(line), "//go:embed")
		if !isEmbed {
			continue
		}
		for pattern := range strings.FieldsSeq(patterns) {
			pattern = strings.TrimPrefix(strings.Trim(pattern, "\"`"), "all:")
			literal := pattern[:strings.IndexAny(pattern+"*", `*?[\`)]
			prefixes = append(prefixes, strings.TrimPrefix(dir+"/", "./")+literal)
		}
	}
	return prefixes
}
