package output

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/crd2x/crd2x/internal/output/mark"
	"github.com/crd2x/crd2x/internal/source"
)

// stale finds the files that the set's target once wrote and that no output of this run wants. The mark alone does not
// prove that, since it survives when a user copies, compiles or concatenates a file. wanted are the changes of the
// set's own files.
func (p *planner) stale(set Set, wanted []Change) []Change {
	var changes []Change
	for i, dir := range slices.Concat(set.Trees, set.Dirs) {
		realDir := p.links.resolve(dir)
		for _, real := range p.unwantedFiles(realDir, i < len(set.Trees)) {
			if markedTarget(real) != set.Target {
				continue
			}
			below, _ := filepath.Rel(realDir, real)
			old, err := os.ReadFile(real)
			change := Change{State: Stale, Path: filepath.Join(dir, below), Old: old, real: real, realDir: realDir, mode: 0o666}
			if err != nil || !set.Owns(filepath.ToSlash(below), old) || isCopy(change, wanted) {
				continue
			}
			p.wanted[fold(real)] = change // so that it is listed once
			changes = append(changes, change)
		}
	}
	return changes
}

// unwantedFiles lists the regular files that are neither an input nor an output of this run.
func (p *planner) unwantedFiles(dir string, deep bool) []string {
	var files []string
	// What cannot be read cannot be shown to be ours, so errors only end that part of the search.
	_ = filepath.WalkDir(dir, func(real string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil:
		case entry.IsDir() && real != dir && (!deep || isForeign(real)):
			return filepath.SkipDir
		case entry.Type().IsRegular() && !p.isKept(real):
			files = append(files, real)
		}
		return nil
	})
	return files
}

// backupName matches what file managers, editors and merge tools call a copy: "a copy.ts", "a.old.ts", "api.bak/a.ts".
var backupName = regexp.MustCompile(`[ ()]|(~|\.bak|\.old|\.orig)(/|$|\.\w+$)|_(BACKUP|BASE|LOCAL|REMOTE)_\d+`)

// Owns reports whether the set's target could have written a file at path, with nothing else in it.
func (s Set) Owns(path string, data []byte) bool {
	if mark.Owner(data) != s.Target || mark.Count(data) > 1 {
		return false
	}
	hasBackupName := func(file File) bool { return backupName.MatchString(file.Path) }
	if backupName.MatchString(path) && !slices.ContainsFunc(s.Files, hasBackupName) {
		return false
	}
	return s.CouldWrite(path, withLF(data))
}

// isCopy reports whether a file repeats a generated one under another name, or is one with more text appended.
// Files of one name in different folders, and empty ones, are often equal without being copies.
func isCopy(file Change, wanted []Change) bool {
	data := withLF(file.Old)
	if mark.IsAlone(data) {
		return false
	}
	return slices.ContainsFunc(wanted, func(original Change) bool {
		onDisk := withLF(original.Old)
		if original.State == Current {
			onDisk = original.New
		}
		if bytes.Equal(data, onDisk) {
			return filepath.Base(file.real) != filepath.Base(original.real)
		}
		// A Go file that is only a package clause is the start of all its neighbours.
		return len(onDisk) > 0 && bytes.HasPrefix(data, onDisk) && !mark.IsAlone(onDisk) && filepath.Ext(file.real) != ".go"
	})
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

// markedTarget returns the crd2x target whose mark a file has, or "".
func markedTarget(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	head, _ := io.ReadAll(io.LimitReader(file, mark.HeadSize))
	return mark.Owner(head)
}
