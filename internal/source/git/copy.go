package git

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// Copy is a commit in a temporary folder. It holds only the files that have been asked for.
type Copy struct {
	Tree
	// Dir is the real OS path that stands for the top of the work tree.
	Dir string

	top     string
	written map[string]bool
	// lock guards root, which is nil after Remove. No write through it leaves the temporary folder.
	lock sync.Mutex
	root *os.Root
}

// treeFolder lies in the temporary folder, so that there is room above it for a go.work.
const treeFolder = "tree"

// NewCopy makes an empty copy of a commit, which is given by its id.
func (r Repository) NewCopy(commit string) (*Copy, error) {
	tree, err := r.Tree(commit)
	if err != nil {
		return nil, err
	}
	parent, err := filepath.Abs(os.TempDir())
	if err == nil {
		parent, err = filepath.EvalSymlinks(parent)
	}
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp(parent, "crd2x-git-")
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, errors.Join(err, os.Remove(folder))
	}
	return &Copy{Tree: tree, Dir: filepath.Join(folder, treeFolder), top: r.Top, written: map[string]bool{}, root: root}, nil
}

// Remove deletes the copy. It may be called at any time, also while another goroutine writes.
func (c *Copy) Remove() error {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.root != nil {
		_ = c.root.Close() // nothing is buffered
		c.root = nil
	}
	return os.RemoveAll(filepath.Dir(c.Dir))
}

// Counterpart returns the place in the copy of an absolute path in the work tree. Any other path stays as it is.
func (c *Copy) Counterpart(name string) string { return rebase(name, c.top, c.Dir) }

// Original is the reverse of Counterpart.
func (c *Copy) Original(name string) string { return rebase(name, c.Dir, c.top) }

func rebase(name, from, to string) string {
	if below, err := filepath.Rel(from, name); err == nil && filepath.IsLocal(below) {
		return filepath.Join(to, below)
	}
	return name
}

// Retarget resolves a path that a file in dir, a folder of the copy, refers to. A path inside the work tree leads into
// the copy, and one outside leads to where it did from the original.
func (c *Copy) Retarget(dir, path string) string {
	path = filepath.FromSlash(path)
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.Original(dir), path)
	}
	return c.Counterpart(path)
}

// Add writes the files that wanted picks, unless they are there already.
func (c *Copy) Add(wanted func(File) bool) error {
	files := slices.DeleteFunc(slices.Clone(c.Files), func(f File) bool { return c.written[f.Path] || !wanted(f) })
	return Read(files, func(file File, content io.Reader) error {
		c.written[file.Path] = true
		name := filepath.Join(c.Dir, filepath.FromSlash(file.Path))
		if !file.IsLink {
			return c.Write(name, content)
		}
		target, err := io.ReadAll(content)
		if err != nil {
			return err
		}
		return c.inFolderOf(name, func(local string) error { return c.link(c.Retarget(filepath.Dir(name), string(target)), local) })
	})
}

// link makes a symbolic link. On Windows, which may not allow one, a failure is ignored, as git does.
func (c *Copy) link(target, local string) error {
	if relative, err := filepath.Rel(filepath.Dir(filepath.Join(c.root.Name(), local)), target); err == nil {
		target = relative
	}
	err := c.root.Symlink(target, local)
	if filepath.Separator != '/' {
		return nil
	}
	return err
}

// Write makes a file, by its OS path, in the copy or just above it.
func (c *Copy) Write(name string, content io.Reader) error {
	return c.inFolderOf(name, func(local string) error {
		file, err := c.root.Create(local)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, content)
		return cmp.Or(err, file.Close())
	})
}

// MakeFolder makes a folder of the copy, by its OS path, that the commit may lack.
func (c *Copy) MakeFolder(name string) error {
	return c.inFolderOf(filepath.Join(name, "file"), func(string) error { return nil })
}

// inFolderOf makes the folder of a file, and calls create with the file's path below the root.
func (c *Copy) inFolderOf(name string, create func(local string) error) error {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.root == nil {
		return fs.ErrClosed
	}
	local, err := filepath.Rel(c.root.Name(), name)
	if err != nil {
		return err
	}
	if err := c.root.MkdirAll(filepath.Dir(local), 0o700); err != nil {
		return err
	}
	return create(local)
}
