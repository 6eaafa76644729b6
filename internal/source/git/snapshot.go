package git

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/source/remote"
)

// Snapshot is the part of a commit that a path needs.
type Snapshot struct {
	Commit string
	// Start is the path without its wildcards.
	Start string
	// Files has each file's content and Links each link's target, by their paths from the top.
	Files map[string][]byte
	Links map[string]string
	// Submodules are those at, above or below Start. They are not fetched.
	Submodules []string
	// Unconfirmed is why the repository could not be asked whether a tag still points at Commit, or "".
	Unconfirmed string `json:"-"`
}

// Overlap reports whether one of two paths with slashes is at or below the other.
func Overlap(a, b string) bool {
	return a == "." || b == "." || strings.HasPrefix(a+"/", b+"/") || strings.HasPrefix(b+"/", a+"/")
}

var errTooLarge = errors.New("too large")

// snapshot reads the files at a path. A link or a kustomization may lead anywhere, so for those it reads all but Go code.
func (r Repository) snapshot(commit, pattern string, size int64) (*Snapshot, *remote.Error) {
	tree, err := r.Tree(commit)
	if err != nil {
		return nil, damagedError(err)
	}
	s := &Snapshot{Commit: commit, Start: strings.TrimSuffix(pattern, "/..."), Files: map[string][]byte{}, Links: map[string]string{}}
	isAtStart := func(f File) bool { return Overlap(s.Start, f.Path) }
	if strings.ContainsAny(pattern, "*?[{") && !slices.ContainsFunc(tree.Files, isAtStart) {
		s.Start, _ = doublestar.SplitPattern(pattern)
	}
	s.Submodules = slices.DeleteFunc(tree.Unavailable, func(folder string) bool { return !Overlap(s.Start, folder) })
	if len(s.Submodules) == 0 && !slices.ContainsFunc(tree.Files, isAtStart) {
		return nil, missingPath(tree, s.Start)
	}
	needsAll := slices.ContainsFunc(tree.Files, func(f File) bool {
		isKustomization := strings.HasPrefix(strings.ToLower(path.Base(f.Path)), "kustomization")
		return f.IsLink && isAtStart(f) || isKustomization && doublestar.MatchUnvalidated(pattern, f.Path)
	})
	wanted := slices.DeleteFunc(tree.Files, func(f File) bool { return !isAtStart(f) && (!needsAll || path.Ext(f.Path) == ".go") })
	left := size
	err = Read(wanted, func(file File, content io.Reader) error {
		data, err := io.ReadAll(io.LimitReader(content, left+1))
		left -= int64(len(data))
		if left < 0 {
			return errTooLarge
		}
		if file.IsLink {
			s.Links[file.Path] = string(data)
		} else {
			s.Files[file.Path] = data
		}
		return err
	})
	switch {
	case left < 0:
		return nil, remote.SizeError(size)
	case err != nil:
		return nil, damagedError(err)
	}
	return s, nil
}

func damagedError(err error) *remote.Error {
	return &remote.Error{Cause: fmt.Sprintf("git cannot read the commit: %v", err), Remedy: "check that `git clone` works for this repository"}
}

func missingPath(tree Tree, start string) *remote.Error {
	var paths []string
	for _, file := range tree.Files {
		for name := file.Path; name != "."; name = path.Dir(name) {
			paths = append(paths, name)
		}
	}
	slices.Sort(paths)
	remedy := diag.DidYouMean(start, slices.Compact(paths), "check the path after //, which leads from the top of the repository")
	return &remote.Error{Cause: "the commit has no " + start, Remedy: remedy}
}

// Write puts the files in an empty folder. It leaves out and returns the links that lead to nothing in that folder.
func (s *Snapshot) Write(dir string) (brokenLinks []string, err error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	for name, data := range s.Files {
		if err := errors.Join(root.MkdirAll(path.Dir(name), 0o700), root.WriteFile(name, data, 0o600)); err != nil {
			return nil, err
		}
	}
	for name, target := range s.Links {
		// A link that cannot be made is found broken below.
		_ = root.MkdirAll(path.Dir(name), 0o700)
		_ = root.Symlink(filepath.FromSlash(target), name)
	}
	for name := range s.Links {
		if _, err := root.Stat(name); err != nil { // a Root follows no link out of itself
			brokenLinks = append(brokenLinks, name)
		}
	}
	slices.Sort(brokenLinks)
	for _, name := range brokenLinks {
		if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return brokenLinks, nil
}
