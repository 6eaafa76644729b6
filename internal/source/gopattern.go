package source

import (
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/lists"
)

// GoExclusion keeps generated packages out of a pattern such as ./..., for which the go command has no syntax.
type GoExclusion struct {
	// Folders are the real paths of output folders, and IsOutput recognises the files that were generated there.
	Folders  []string
	IsOutput func(name string) bool
	Tags     []string
}

// Apply returns patterns that match the same packages, but for those that hold only generated files.
// dir is the OS path of the folder that the pattern is relative to.
func (e GoExclusion) Apply(dir string, pattern Input) []Input {
	top, isWild := strings.CutSuffix(pattern.Text, "/...")
	if !isWild || !strings.HasPrefix(top, ".") && !filepath.IsAbs(top) {
		return []Input{pattern}
	}
	texts, excluded := e.split(RealPath(Resolve(dir, top)), top)
	if !excluded || len(texts) == 0 {
		return []Input{pattern}
	}
	return lists.Map(texts, func(text string) Input { return Input{text, pattern.Pos} })
}

// split returns patterns for the hand-written packages at and below a folder, and whether it left out a generated one.
// text is the folder as the pattern names it.
func (e GoExclusion) split(folder, text string) (patterns []string, excluded bool) {
	if !slices.ContainsFunc(e.Folders, func(out string) bool { return overlap(folder, out) }) {
		if e.holdsPackages(folder) {
			patterns = []string{text + "/..."}
		}
		return patterns, false
	}
	files, subfolders := e.list(folder)
	if slices.ContainsFunc(files, func(name string) bool { return !e.IsOutput(name) }) {
		patterns = []string{text}
	} else {
		excluded = len(files) > 0
	}
	for _, name := range subfolders {
		subfolder := filepath.Join(folder, name)
		inner, innerExcluded := e.split(subfolder, text+"/"+name)
		if len(inner) > 0 && (!innerExcluded || Exists(filepath.Join(subfolder, "go.mod"))) {
			inner = []string{text + "/" + name + "/..."}
		}
		patterns = append(patterns, inner...)
		excluded = excluded || innerExcluded
	}
	return patterns, excluded
}

func (e GoExclusion) holdsPackages(folder string) bool {
	files, subfolders := e.list(folder)
	return len(files) > 0 || slices.ContainsFunc(subfolders, func(name string) bool { return e.holdsPackages(filepath.Join(folder, name)) })
}

// list returns the paths of the Go files that a build would take, and the names of the subfolders that it would search.
func (e GoExclusion) list(folder string) (files, subfolders []string) {
	context := build.Default
	context.BuildTags = e.Tags
	entries, _ := os.ReadDir(folder) // the go command reports what cannot be read
	for _, entry := range entries {
		switch name := entry.Name(); {
		case entry.IsDir() && !ForGo.Skips(name):
			subfolders = append(subfolders, name)
		case !entry.IsDir() && filepath.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go"):
			if matches, err := context.MatchFile(folder, name); matches || err != nil {
				files = append(files, filepath.Join(folder, name))
			}
		}
	}
	return files, subfolders
}
