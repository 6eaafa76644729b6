package output

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
)

// fold gives the key under which a case-insensitive file system would find a path.
func fold(path string) string { return strings.ToLower(path) }

func isPortable(path string) bool {
	const longestName = 255
	return !slices.ContainsFunc(strings.Split(path, "/"), func(name string) bool { return schema.SafeSegment(name) != name || len(name) > longestName })
}

// linkResolver remembers the folders that it has resolved.
type linkResolver map[string]string

// resolve makes a path absolute and follows its links, as far as it exists.
func (l linkResolver) resolve(path string) string {
	if real, ok := l[path]; ok {
		return real
	}
	real, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	if parent := filepath.Dir(real); parent != real {
		real = filepath.Join(l.resolve(parent), filepath.Base(real))
	}
	l[path] = real // ends a loop of links
	if link, err := os.Readlink(real); err == nil {
		if !filepath.IsAbs(link) {
			link = filepath.Join(filepath.Dir(real), link)
		}
		l[path] = l.resolve(link)
	}
	return l[path]
}
