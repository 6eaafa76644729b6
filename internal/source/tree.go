package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// TreeFile is a file below a folder, or a part of the folder that could not be read.
type TreeFile struct {
	// Name is the path below the folder, with slashes. Path is the OS path.
	Name, Path string
	Data       []byte
	Err        error
}

// maxTreeFileSize keeps a folder that was named by mistake from filling the memory.
const maxTreeFileSize = 16 << 20

// ReadTree reads the files below dir, following links. takes chooses files and subfolders by their TreeFile.Name.
func ReadTree(dir string, takes func(name string, isFolder bool) bool) []TreeFile {
	info, err := os.Stat(dir)
	if err == nil && !info.IsDir() {
		err = errors.New("this is not a folder")
	}
	if err != nil {
		return []TreeFile{{Path: dir, Err: err}}
	}
	r := treeReader{takes: takes}
	r.folder(dir, "", []fs.FileInfo{info})
	return r.files
}

type treeReader struct {
	takes func(name string, isFolder bool) bool
	files []TreeFile
}

// folder reads one folder. above has those that lead here, to end a loop of links.
func (r *treeReader) folder(dir, prefix string, above []fs.FileInfo) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		r.files = append(r.files, TreeFile{Path: dir, Err: err})
	}
	for _, entry := range entries {
		file := TreeFile{Name: prefix + entry.Name(), Path: filepath.Join(dir, entry.Name())}
		info, err := os.Stat(file.Path)
		switch {
		case !r.takes(file.Name, err == nil && info.IsDir()):
			continue
		case err != nil:
			file.Err = err
		case info.IsDir():
			if !slices.ContainsFunc(above, func(outer fs.FileInfo) bool { return os.SameFile(outer, info) }) {
				r.folder(file.Path, file.Name+"/", append(above, info))
			}
			continue
		case !info.Mode().IsRegular() || info.Size() > maxTreeFileSize:
			file.Err = errors.New("this is not a regular file of at most 16 MiB")
		default:
			file.Data, file.Err = os.ReadFile(file.Path)
		}
		r.files = append(r.files, file)
	}
}
