package output

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/mark"
)

// stale finds the files that bear the set's mark and that no output of this run wants.
func (p *planner) stale(set Set) []Change {
	var changes []Change
	for i, dir := range slices.Concat(set.Trees, set.Dirs) {
		realDir, deep := p.links.resolve(dir), i < len(set.Trees)
		// What cannot be read cannot be shown to be ours, so errors only end that part of the search.
		_ = filepath.WalkDir(realDir, func(real string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
			case entry.IsDir() && real != realDir && (!deep || isForeign(real)):
				return filepath.SkipDir
			case entry.Type().IsRegular() && !p.isKept(real) && owner(real) == set.Target:
				below, _ := filepath.Rel(realDir, real)
				change := Change{State: Stale, Path: filepath.Join(dir, below), real: real, realDir: realDir, mode: 0o666}
				if change.Old, err = os.ReadFile(real); err == nil {
					p.wanted[fold(real)] = change // so that it is listed once
					changes = append(changes, change)
				}
			}
			return nil
		})
	}
	return changes
}

// isForeign reports whether a folder holds other people's files, which may be crd2x's output too.
func isForeign(dir string) bool {
	name := filepath.Base(dir)
	if name == "node_modules" || name == "vendor" || strings.HasPrefix(name, ".") {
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
