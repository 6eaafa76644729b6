package output

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/output/mark"
	"github.com/crd2x/crd2x/internal/source"
)

// stale finds the files that bear the set's mark and that no output of this run wants.
func (p *planner) stale(set Set) []Change {
	var changes []Change
	isCopy := copiesOf(set)
	for i, dir := range slices.Concat(set.Trees, set.Dirs) {
		realDir, deep := p.links.resolve(dir), i < len(set.Trees)
		// What cannot be read cannot be shown to be ours, so errors only end that part of the search.
		_ = filepath.WalkDir(realDir, func(real string, entry fs.DirEntry, _ error) error {
			switch {
			case entry == nil:
			case entry.IsDir() && real != realDir && (!deep || isForeign(real)):
				return filepath.SkipDir
			case entry.Type().IsRegular() && !p.isKept(real) && !isCopy(real) && owner(real) == set.Target:
				below, _ := filepath.Rel(realDir, real)
				if old, err := os.ReadFile(real); err == nil {
					change := Change{State: Stale, Path: filepath.Join(dir, below), Old: old, real: real, realDir: realDir, mode: 0o666}
					p.wanted[fold(real)] = change // so that it is listed once
					changes = append(changes, change)
				}
			}
			return nil
		})
	}
	return changes
}

// copiesOf recognises the files that bear a set's mark only because another tool copied it: what the TypeScript
// compiler emits, and the backups of editors and merge tools. They are not crd2x's to delete.
func copiesOf(set Set) func(name string) bool {
	writes := func(ending string) bool {
		return slices.ContainsFunc(set.Files, func(file File) bool { return strings.HasSuffix(file.Path, ending) })
	}
	endings := []string{"~", ".bak", ".old", ".orig"}
	if writes(".ts") {
		endings = append(endings, ".js", ".mjs", ".cjs", ".d.ts", ".d.mts", ".d.cts")
	}
	endings = slices.DeleteFunc(endings, writes)
	return func(name string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
	}
}

// isForeign reports whether a folder holds other people's files, which may be crd2x's output too.
func isForeign(dir string) bool {
	if source.ForOutputs.Skips(filepath.Base(dir)) {
		return true
	}
	_, err := os.Stat(filepath.Join(dir, "crd2x.yaml"))
	return err == nil
}

func (p *planner) isKept(real string) bool {
	if p.inputs[fold(real)] || isTemporary(filepath.Base(real)) {
		return true
	}
	wanted, ok := p.wanted[fold(real)]
	if !ok || wanted.real == real {
		return ok
	}
	// The two differ in case: they are one file only where the file system ignores it.
	a, errA := os.Stat(real)
	b, errB := os.Stat(wanted.real)
	return errA == nil && errB == nil && os.SameFile(a, b)
}

func owner(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	head, _ := io.ReadAll(io.LimitReader(file, mark.HeadSize))
	return mark.Owner(head)
}
