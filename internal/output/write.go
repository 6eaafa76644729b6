package output

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/crd2x/crd2x/internal/diag"
)

// Write makes the disk match the sets. It stages every file before it replaces any, and undoes its work if a
// replacement fails, so one error means that no file changes. Once it has begun, INT, TERM and HUP wait for
// ReleaseSignals.
func Write(sets []Set, policy Policy) (*Plan, diag.List) {
	unlock := lock()
	defer unlock()
	plan, diags := Compare(sets, policy)
	if diags.HasErrors() {
		return nil, diags
	}
	holdSignals()
	all := slices.Concat(plan.Changes...)
	removeLeftovers(all)
	var w writer
	if change, err := w.apply(slices.DeleteFunc(all, func(c Change) bool { return c.State == Current })); err != nil {
		diags.Add(diag.Errorf(diag.File(change.Path), "cannot write this file: %v", diag.Cause(err)).As("write-failed").
			Fix("free some disk space, correct the permissions, or close the program that holds the file; then run again"))
		return nil, append(diags, w.undo()...)
	}
	return plan, diags
}

// lock makes one user's runs write one after the other. It is held for milliseconds, so one lock serves all folders,
// nested ones included, and no lock file lands among the user's. Without it each file is still replaced atomically.
func lock() (unlock func()) {
	unlock, err := lockedfile.MutexAt(filepath.Join(os.TempDir(), fmt.Sprintf("crd2x-%d.lock", os.Getuid()))).Lock()
	if err != nil {
		return func() {}
	}
	return unlock
}

const temporaryPrefix, temporarySuffix = ".crd2x-", ".tmp"

func isTemporary(name string) bool {
	return strings.HasPrefix(name, temporaryPrefix) && strings.HasSuffix(name, temporarySuffix)
}

// removeLeftovers clears away the temporary files of a run that was killed.
func removeLeftovers(changes []Change) {
	seen := map[string]bool{}
	for _, change := range changes {
		if dir := filepath.Dir(change.real); !seen[dir] {
			seen[dir] = true
			entries, _ := os.ReadDir(dir)
			for _, entry := range entries {
				if isTemporary(entry.Name()) {
					_ = os.Remove(filepath.Join(dir, entry.Name()))
				}
			}
		}
	}
}

// writer remembers what it did, to undo it.
type writer struct {
	// created holds new folders and temporary files, oldest first.
	created []string
	applied []Change
}

func (w *writer) apply(changes []Change) (Change, error) {
	staged := make([]string, len(changes))
	for i, change := range changes {
		if change.State != Stale {
			var err error
			if staged[i], err = w.stage(change, change.New); err != nil {
				return change, err
			}
		}
	}
	for i, change := range changes {
		var err error
		if change.State == Stale {
			err = os.Remove(change.real)
		} else {
			err = os.Rename(staged[i], change.real)
		}
		if err != nil {
			return change, err
		}
		w.applied = append(w.applied, change)
	}
	for _, change := range changes {
		if change.State == Stale {
			removeEmptyFolders(filepath.Dir(change.real), change.realDir)
		}
	}
	return Change{}, nil
}

// stage writes data to a temporary file beside the change's, and returns its path.
func (w *writer) stage(change Change, data []byte) (string, error) {
	dir := filepath.Dir(change.real)
	if err := w.makeFolder(dir); err != nil {
		return "", err
	}
	temporary := filepath.Join(dir, temporaryPrefix+rand.Text()[:10]+temporarySuffix)
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	w.created = append(w.created, temporary)
	inheritOwner(temporary)
	_, err = file.Write(data)
	err = errors.Join(err, file.Close())
	if err == nil && change.State == Changed {
		_ = os.Chmod(temporary, change.mode) // some mounts have no modes to keep
	}
	return temporary, err
}

func (w *writer) makeFolder(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := w.makeFolder(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	w.created = append(w.created, dir)
	inheritOwner(dir)
	return nil
}

func (w *writer) undo() diag.List {
	var diags diag.List
	for _, change := range slices.Backward(w.applied) {
		if err := w.restore(change); err != nil {
			diags.Add(diag.Errorf(diag.File(change.Path), "cannot put back the earlier content: %v", diag.Cause(err)).As("undo-failed").
				Fix("the file is whole, but newer than the rest; run again"))
		}
	}
	for _, path := range slices.Backward(w.created) {
		_ = os.Remove(path) // it was renamed, or is a folder that somebody else has since used
	}
	return diags
}

func (w *writer) restore(change Change) error {
	if change.State == Missing {
		return os.Remove(change.real)
	}
	temporary, err := w.stage(change, change.Old)
	if err != nil {
		return err
	}
	return os.Rename(temporary, change.real)
}

func removeEmptyFolders(dir, top string) {
	for len(dir) > len(top) {
		if err := os.Remove(dir); err != nil { // it is not empty
			return
		}
		dir = filepath.Dir(dir)
	}
}
