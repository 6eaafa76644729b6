package render

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
	"github.com/crd2x/crd2x/templates"
)

// Suffix ends the name of a file that is executed. Other files in a template folder are copied.
const Suffix = ".tmpl"

// OwnTarget is the target that has no built-in templates, and renders a user's own set.
const OwnTarget = "template"

// Source is one file of a template folder.
type Source struct {
	// Name is the path below the folder, with slashes.
	Name string
	Text []byte
	// origin is the path in messages, and path the OS path of a user's file.
	origin, path string
}

// BuiltIn lists the files that a target renders from, by name.
func BuiltIn(target string) []Source {
	var sources []Source
	entries, _ := fs.ReadDir(templates.FS, target) // a target may have none
	for _, entry := range entries {
		name := path.Join(target, entry.Name())
		if text, err := fs.ReadFile(templates.FS, name); err == nil {
			sources = append(sources, Source{Name: entry.Name(), Text: yamldoc.Text(text), origin: "(built in)/" + name})
		}
	}
	return sources
}

// IsScratch reports whether a name is that of a hidden file or of an editor's backup, which no template folder includes.
func IsScratch(name string) bool {
	return strings.HasPrefix(name, ".") && !strings.HasSuffix(name, Suffix) || strings.HasPrefix(name, ".#") ||
		strings.HasSuffix(name, "~") || strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#")
}

// isTargetFolder reports whether a subfolder of this name holds the templates of one target.
func isTargetFolder(name string) bool {
	info, err := fs.Stat(templates.FS, name)
	return name == OwnTarget || err == nil && info.IsDir()
}

func isFolder(dir string) bool {
	info, err := os.Stat(dir)
	return err == nil && info.IsDir()
}

// folderReader collects a user's templates.
type folderReader struct {
	// skip chooses subfolders at the top to leave out. It may be nil.
	skip    func(name string) bool
	sources []Source
	diags   diag.List
}

// maxSourceSize keeps a folder that was named by mistake from filling the memory.
const maxSourceSize = 16 << 20

// read follows links. above has the folders that lead here, to end a loop of them.
func (r *folderReader) read(dir, prefix string, above []fs.FileInfo) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		r.refuse(dir, err)
	}
	for _, entry := range entries {
		if IsScratch(entry.Name()) {
			continue
		}
		name, file := prefix+entry.Name(), filepath.Join(dir, entry.Name())
		info, err := os.Stat(file)
		switch {
		case err != nil:
			r.refuse(file, err)
		case info.IsDir():
			isLoop := slices.ContainsFunc(above, func(outer fs.FileInfo) bool { return os.SameFile(outer, info) })
			if !isLoop && (prefix != "" || r.skip == nil || !r.skip(name)) {
				r.read(file, name+"/", append(above, info))
			}
		case !info.Mode().IsRegular() || info.Size() > maxSourceSize:
			r.refuse(file, errors.New("this is not a regular file of at most 16 MiB"))
		default:
			text, err := os.ReadFile(file)
			if err != nil {
				r.refuse(file, err)
			}
			r.sources = append(r.sources, Source{Name: name, Text: yamldoc.Text(text), origin: diag.Path(file), path: file})
		}
	}
}

func (r *folderReader) refuse(file string, err error) {
	r.diags.Add(diag.Errorf(diag.File(file), "cannot read templates: %v", diag.Cause(err)).Fix("name a folder that exists, and holds only templates"))
}

func readFolder(dir string, skip func(name string) bool) ([]Source, diag.List) {
	r := folderReader{skip: skip}
	info, err := os.Stat(dir)
	if err == nil && !info.IsDir() {
		err = errors.New("this is not a folder")
	}
	if err != nil {
		r.refuse(dir, err)
	} else {
		r.read(dir, "", []fs.FileInfo{info})
	}
	return r.sources, r.diags
}
