// Package output compares generated files with the disk and writes them. It is the only package that changes the disk.
package output

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/output/mark"
	"github.com/crd2x/crd2x/internal/source"
)

// File is the wanted content of one file.
type File struct {
	// Dir is the OS path of the folder that the file must stay inside. Path is below it, with slashes.
	Dir, Path string
	Data      []byte
	// BodySum is the SHA-256 of Data without header and mark. An unmarked file with that content can be replaced with no loss.
	BodySum [sha256.Size]byte
	// Replaces, if set, recognises what another generator wrote at this path without marking it.
	Replaces func(old []byte) bool
	// IsUpdate means that Data was made from Base, which the run read from this file. The write is refused if the file
	// has changed since.
	IsUpdate bool
	Base     []byte
}

// Set is the files of one output.
type Set struct {
	Target string
	Files  []File
	// Trees are searched in depth for stale files, Dirs without their subfolders.
	Trees, Dirs []string
	// CouldWrite reports whether the target could have made this content at this path below a tree or folder.
	// No other file is stale.
	CouldWrite func(path string, data []byte) bool
}

// Policy says how a run treats what it finds on the disk.
type Policy struct {
	// Check ignores line ends, and does not ask whether files could be written.
	Check bool
	// Force allows overwriting files that no generator marked.
	Force bool
	// Inputs are never overwritten or deleted.
	Inputs []string
}

// State is how a file on the disk differs from what is wanted.
type State string

// The states.
const (
	Current State = "up to date"
	Changed State = "changed"
	Missing State = "missing"
	Stale   State = "stale"
)

// Change is one file's state.
type Change struct {
	State State
	// Path is the OS path as the user knows it.
	Path     string
	Old, New []byte
	// NeedsForce means that the file on the disk may be the user's own.
	NeedsForce bool
	// real is Path with links resolved, and realDir the same of its output folder.
	real, realDir string
	mode          fs.FileMode
}

// Plan has the changes of each set, in the sets' order.
type Plan struct {
	Changes [][]Change
}

type planner struct {
	policy Policy
	links  linkResolver
	inputs map[string]bool
	// wanted maps each folded real path to its change.
	wanted map[string]Change
	plan   Plan
	diags  diag.List
}

// Compare finds what writing the sets would change. It changes nothing.
func Compare(sets []Set, policy Policy) (*Plan, diag.List) {
	p := planner{policy: policy, links: linkResolver{}, inputs: map[string]bool{}, wanted: map[string]Change{}}
	for _, input := range policy.Inputs {
		p.inputs[fold(p.links.resolve(input))] = true
	}
	p.plan.Changes = make([][]Change, len(sets))
	for i, set := range sets {
		for _, file := range set.Files {
			if change, ok := p.compare(file); ok {
				p.plan.Changes[i] = append(p.plan.Changes[i], change)
			}
		}
	}
	p.checkFolders()
	for i, set := range sets {
		p.plan.Changes[i] = append(p.plan.Changes[i], p.stale(set, p.plan.Changes[i])...)
	}
	return &p.plan, p.diags
}

func (p *planner) refuse(rule, path, remedy, format string, args ...any) {
	p.diags.Add(diag.Errorf(diag.File(path), format, args...).As(rule).Fix("%s", remedy))
}

func (p *planner) compare(file File) (change Change, ok bool) {
	if !isPortable(file.Path) {
		p.refuse("unportable-path", file.Dir, "use a relative path with / and none of <>:\"|?*, and no name that Windows reserves",
			"%q is not a legal path inside the output folder on every OS", file.Path)
		return change, false
	}
	change = Change{Path: filepath.Join(file.Dir, filepath.FromSlash(file.Path)), New: file.Data, realDir: p.links.resolve(file.Dir)}
	change.real = p.links.resolve(change.Path)
	if _, isInside := source.Below(change.realDir, change.real); !isInside {
		p.refuse("link-leaves-output", change.Path, "remove the link, or choose another output folder", "a symbolic link leads out of the output folder, to %s", diag.Path(change.real))
		return change, false
	}
	if other, clash := p.wanted[fold(change.real)]; clash {
		p.refuse("output-path-clash", change.Path, "give each output its own folder, or leave out one of the kinds", "two generated files have this path, letter case aside (the other is %s)", diag.Path(other.Path))
		return change, false
	}
	p.wanted[fold(change.real)] = change

	info, err := os.Stat(change.real)
	if errors.Is(err, fs.ErrNotExist) {
		change.State = Missing
		return change, true
	}
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("it is not a regular file")
	}
	if err == nil {
		change.mode = info.Mode().Perm()
		change.Old, err = os.ReadFile(change.real)
	}
	if err != nil {
		p.refuse("unreadable-output", change.Path, "move what is in the way, correct its permissions, or close the program that holds it", "cannot use this path: %v", diag.Cause(err))
		return change, false
	}
	return p.compareContent(change, file)
}

func (p *planner) compareContent(change Change, file File) (Change, bool) {
	old := withLF(change.Old)
	change.State = Changed
	change.NeedsForce = !file.IsUpdate && !mark.IsGenerated(old) && sha256.Sum256(old) != file.BodySum && (file.Replaces == nil || !file.Replaces(old))
	switch {
	case bytes.Equal(change.Old, file.Data) || p.policy.Check && bytes.Equal(old, file.Data):
		change.State, change.Old = Current, nil
	case p.inputs[fold(change.real)]:
		p.refuse("input-overwritten", change.Path, "choose an output folder outside the inputs", "this file is an input, and would be overwritten")
	case p.policy.Check:
		change.Old = old
	case file.IsUpdate && !bytes.Equal(change.Old, file.Base):
		p.refuse("changed-during-run", change.Path, "run again; commands that share this file must run one after the other", "something else changed this file during the run")
	case change.NeedsForce && !p.policy.Force:
		p.refuse("user-owned-file", change.Path, "move it away, or pass --force to overwrite it", "this file would be overwritten, but no generator marked it as its own")
	case change.mode&0o200 == 0:
		p.refuse("read-only-file", change.Path, "make it writable", "this file needs to change, but is read-only")
	}
	return change, true
}

// checkFolders finds a path that is wanted both as a file and as a folder, and folders that differ only in case.
func (p *planner) checkFolders() {
	spelt := map[string]string{}
	for _, changes := range p.plan.Changes {
		for _, change := range changes {
			for dir := filepath.Dir(change.real); len(dir) > len(change.realDir) && spelt[fold(dir)] != dir; dir = filepath.Dir(dir) {
				if _, isFile := p.wanted[fold(dir)]; isFile || spelt[fold(dir)] != "" {
					p.refuse("output-path-clash", dir, "give each output its own folder, or leave out one of the kinds", "two generated files or folders have this path, letter case aside")
				}
				spelt[fold(dir)] = dir
			}
		}
	}
}

func withLF(data []byte) []byte {
	if bytes.IndexByte(data, '\r') < 0 {
		return data
	}
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
}
