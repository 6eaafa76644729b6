package source

import (
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/crd2x/crd2x/internal/source/helm"
	"github.com/crd2x/crd2x/internal/source/kustomize"
	"github.com/crd2x/crd2x/internal/source/remote"
)

// root splits an input into the real path at which its search starts, and its glob, if it has one.
func (i Input) root(dir string) (root, pattern string, ok bool) {
	text := strings.ReplaceAll(i.Text, `\`, "/")
	if text == "-" || remote.IsURL(text) || strings.Contains(text, "...") {
		return "", "", false
	}
	if !Exists(Resolve(dir, text)) && strings.ContainsAny(text, "*?[{") {
		text, pattern = doublestar.SplitPattern(text)
	}
	return RealPath(Resolve(dir, text)), pattern, true
}

// Overlaps reports whether the input, which is relative to dir, might find documents in a folder.
func (i Input) Overlaps(dir, folder string) bool {
	root, _, ok := i.root(dir)
	switch {
	case ok && kustomize.IsFile(root) && refersInto(root, RealPath(folder)):
		return true
	case filepath.Base(root) == helm.MetadataFile:
		root = filepath.Dir(root)
	}
	return ok && overlap(root, RealPath(folder))
}

// wouldFind picks the files that the input would stand for if they were on the disk. All are real paths.
func (i Input) wouldFind(dir string, files []string) (found []string) {
	if len(files) == 0 {
		return nil
	}
	root, pattern, ok := i.root(dir)
	for _, file := range files {
		below, isBelow := Below(root, file)
		switch {
		case !ok || !isBelow || !IsDocument(file):
		case pattern != "" && doublestar.MatchUnvalidated(pattern+"{,/**}", below) && !isHiddenFrom(pattern, below), pattern == "" && searchReaches(root, below):
			found = append(found, file)
		}
	}
	return found
}

// searchReaches reports whether a search of dir would come to a path below it.
func searchReaches(dir, below string) bool {
	if below == "." {
		return true
	}
	for name := range strings.SplitSeq(below, "/") {
		if ForDocuments.Skips(name) || Exists(filepath.Join(dir, helm.MetadataFile)) && name != "crds" && name != "charts" {
			return false
		}
		dir = filepath.Join(dir, name)
	}
	return true
}
