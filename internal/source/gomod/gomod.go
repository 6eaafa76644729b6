// Package gomod finds the Go module that a folder belongs to, for the targets that write Go.
package gomod

import (
	"cmp"
	"os"
	"path"
	"path/filepath"

	"golang.org/x/mod/modfile"

	"github.com/crd2x/crd2x/internal/diag"
)

// Module is what a go.mod says, seen from one folder.
type Module struct {
	// ImportPath is the import path of the folder.
	ImportPath string
	// GoVersion is the go line, such as "1.26.0".
	GoVersion string
	// Requires maps each required module to its version, after replace lines.
	Requires map[string]Requirement
	// Pos is the go.mod file.
	Pos diag.Pos
}

// Requirement is one require line.
type Requirement struct {
	Version string
	Pos     diag.Pos
}

// Root returns the nearest folder at or above dir that has a go.mod, or "". dir need not exist.
func Root(dir string) string {
	dir, err := filepath.Abs(dir)
	for ; err == nil; dir = filepath.Dir(dir) {
		if info, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil && !info.IsDir() {
			return dir
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	return ""
}

// Find reads the module of dir. It returns nil and no diagnostics when dir is in no module.
func Find(dir string) (*Module, diag.List) {
	root := Root(dir)
	if root == "" {
		return nil, nil
	}
	name := filepath.Join(root, "go.mod")
	fail := func(err error) (*Module, diag.List) {
		return nil, diag.List{diag.Errorf(diag.File(name), "cannot read the module: %v", diag.Cause(err)).As("unreadable-module").Fix("correct go.mod until `go mod tidy` runs")}
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return fail(err)
	}
	file, err := modfile.Parse("go.mod", data, nil)
	if err != nil { // a newer Go may have added a directive
		file, err = modfile.ParseLax("go.mod", data, nil)
	}
	if err != nil {
		return fail(err)
	}
	absolute, _ := filepath.Abs(dir) // Root has done the same
	below, err := filepath.Rel(root, absolute)
	if err != nil {
		return fail(err)
	}
	module := &Module{ImportPath: path.Join(modfile.ModulePath(data), filepath.ToSlash(below)), Requires: map[string]Requirement{}, Pos: diag.File(name)}
	if file.Go != nil {
		module.GoVersion = file.Go.Version
	}
	for _, require := range file.Require {
		version := require.Mod.Version
		for _, replace := range file.Replace {
			if replace.Old.Path == require.Mod.Path && cmp.Or(replace.Old.Version, require.Mod.Version) == require.Mod.Version {
				version = cmp.Or(replace.New.Version, version)
			}
		}
		module.Requires[require.Mod.Path] = Requirement{version, diag.Pos{File: module.Pos.File, Line: require.Syntax.Start.Line}}
	}
	return module, nil
}

// InModule reports whether the go command can resolve import paths in a folder.
func InModule(dir string) bool {
	dir, err := filepath.Abs(dir)
	return err == nil && CommandDir(dir) != ""
}

// CommandDir returns the root of a folder's workspace, or else of its module.
func CommandDir(folder string) string {
	for dir := folder; os.Getenv("GOWORK") == ""; dir = filepath.Dir(dir) {
		if info, err := os.Stat(filepath.Join(dir, "go.work")); err == nil && !info.IsDir() {
			return dir
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	return Root(folder)
}
