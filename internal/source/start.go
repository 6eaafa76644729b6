package source

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/crd2x/crd2x/internal/source/remote"
)

// Start returns the OS path at which the search for an input starts: the input without its wildcards. It need not exist.
// A URL and standard input have none.
func (i Input) Start(dir string) (start string, ok bool) {
	text := strings.ReplaceAll(i.Text, `\`, "/")
	if text == "-" || remote.IsURL(text) {
		return "", false
	}
	if literal, _, isGo := strings.Cut(text, "..."); isGo {
		text = path.Dir(literal + "x")
	} else if strings.ContainsAny(text, "*?[{") && !Exists(Resolve(dir, text)) {
		text, _ = doublestar.SplitPattern(text)
	}
	return Resolve(dir, text), true
}

// HoldsGo reports whether there is a Go file at or below a path.
func HoldsGo(name string) (found bool) {
	_ = filepath.WalkDir(RealPath(name), func(file string, _ fs.DirEntry, err error) error { // what cannot be read holds none
		found = err == nil && filepath.Ext(file) == ".go"
		if found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}
