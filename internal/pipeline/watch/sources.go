package watch

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/source"
)

// Sources are what a run depends on, as OS paths. None of them need exist.
type Sources struct {
	// Root is the project's folder. Inside it, the renaming of any folder above a source is noticed.
	Root    string
	Files   []string
	Folders []Folder
	// Generated are the files that the run writes or deletes, which never count as a change.
	Generated []string

	// lastGood is set after a failure, so that a series of failures does not pile up sources.
	lastGood *Sources
}

// Folder is a place where files may appear.
type Folder struct {
	Path string
	// Deep includes subfolders, but for hidden ones and node_modules.
	Deep bool
	// Takes chooses files by their path below the folder, with slashes.
	Takes func(name string) bool
}

// AfterFailure adds the sources that a failed run may not have reached: the files at fault, and those of the last good
// run.
func (s Sources) AfterFailure(before Sources, faulty []string) Sources {
	if before.lastGood != nil {
		before = *before.lastGood
	}
	s.Files, s.Folders = slices.Concat(s.Files, faulty, before.Files), slices.Concat(s.Folders, before.Folders)
	s.Generated, s.lastGood = before.Generated, &before
	return s
}

// snapshot is the state of some sources, by absolute path.
type snapshot struct {
	files map[string]fs.FileInfo
	// dirs are the folders whose events can tell of a change.
	dirs map[string]fs.FileInfo
	root string
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

func (s Sources) scan() snapshot {
	shot := snapshot{files: map[string]fs.FileInfo{}, dirs: map[string]fs.FileInfo{}, root: absolute(s.Root)}
	for _, file := range s.Files {
		shot.addFile(absolute(file))
	}
	for _, folder := range s.Folders {
		dir := absolute(folder.Path)
		shot.addDir(filepath.Dir(dir))
		shot.addFolder(folder, dir, "", nil)
	}
	return shot.without(s.Generated)
}

func (s snapshot) without(files []string) snapshot {
	for _, file := range files {
		delete(s.files, absolute(file))
	}
	return s
}

func (s snapshot) addFile(path string) {
	s.addDir(filepath.Dir(path))
	info, err := os.Lstat(path)
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if real, err := filepath.EvalSymlinks(path); err == nil {
			s.addDir(filepath.Dir(real))
		}
		info, err = os.Stat(path)
	}
	if err == nil && !info.IsDir() {
		s.files[path] = info
	}
}

// addDir adds the nearest folder that exists, and those above it in the project.
func (s snapshot) addDir(dir string) {
	for ; s.dirs[dir] == nil; dir = filepath.Dir(dir) {
		info, err := os.Stat(dir)
		if err == nil && info.IsDir() {
			s.dirs[dir] = info
		}
		inProject := strings.HasPrefix(dir, s.root+string(filepath.Separator))
		if dir == filepath.Dir(dir) || s.dirs[dir] != nil && !inProject {
			return
		}
	}
}

// addFolder follows links. above has the folders that lead here, to end a loop of them.
func (s snapshot) addFolder(folder Folder, dir, prefix string, above []fs.FileInfo) {
	info, err := os.Stat(dir)
	if err != nil || !info.IsDir() || slices.ContainsFunc(above, func(outer fs.FileInfo) bool { return os.SameFile(outer, info) }) {
		return
	}
	s.addDir(dir)
	entries, _ := os.ReadDir(dir) // the run reports what cannot be read
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		if folder.Deep && !entry.Type().IsRegular() && !source.ForDocuments.Skips(name) {
			s.addFolder(folder, path, prefix+name+"/", append(above, info))
		}
		if !entry.IsDir() && folder.Takes(prefix+name) {
			s.addFile(path)
		}
	}
}

// differences lists the files that were added, changed or removed since an earlier snapshot.
func (s snapshot) differences(earlier snapshot) []string {
	var changed []string
	for path, now := range s.files {
		if then := earlier.files[path]; then == nil || then.Size() != now.Size() || !then.ModTime().Equal(now.ModTime()) || then.Mode() != now.Mode() || !os.SameFile(then, now) {
			changed = append(changed, path)
		}
	}
	for path := range earlier.files {
		if s.files[path] == nil {
			changed = append(changed, path)
		}
	}
	slices.Sort(changed)
	return changed
}
