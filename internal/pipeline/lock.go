package pipeline

import (
	"bytes"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model/namelock"
	"github.com/crd2x/crd2x/internal/output"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
	"github.com/crd2x/crd2x/internal/source"
)

// LockOutcome is what a run did to one lock.
type LockOutcome struct {
	output.Change
	// Names is how many entries the lock now has.
	Names  int
	Losses []namelock.Loss
	// dropped are the entries whose fields are gone, from this run and from the earlier ones under --watch.
	dropped []namelock.Entry
}

// lockFile is a lock as the run found it. Outputs that name the same file share one.
type lockFile struct {
	// path is the OS path as the user knows it, and real the same with links resolved.
	path, real string
	data       []byte
	content    namelock.File
	// restored are the entries of content that are not in the file.
	restored []namelock.Entry
}

// readLocks gives each job its lock.
func readLocks(jobs []*job, last []LockOutcome) (diags diag.List) {
	var locks []*lockFile
	for _, j := range jobs {
		if j.Lock == "" || !j.Needs().Model {
			continue
		}
		real := source.RealPath(j.Lock)
		i := slices.IndexFunc(locks, func(l *lockFile) bool { return l.real == real })
		if i < 0 {
			i = len(locks)
			locks = append(locks, &lockFile{path: j.Lock, real: real})
			diags.Add(locks[i].read()...)
			locks[i].restore(last)
		}
		j.lock = locks[i]
	}
	return diags
}

func locksOf(jobs []*job) (locks []*lockFile) {
	for _, j := range jobs {
		if j.lock != nil && !slices.Contains(locks, j.lock) {
			locks = append(locks, j.lock)
		}
	}
	return locks
}

func (l *lockFile) read() (diags diag.List) {
	if filepath.Dir(l.real) != source.RealPath(filepath.Dir(l.path)) { // a link to another project's lock
		l.path = l.real
	}
	var err error
	l.data, err = source.ReadRegularFile(l.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		l.content = namelock.New()
	case err != nil:
		diags.Add(diag.Errorf(diag.File(l.path), "cannot read the lock: %v", diag.Cause(err)).As("unreadable-lock").Fix("name a file, such as crd2x.lock, and check its permissions"))
	default:
		l.content, diags = namelock.Parse(diag.Path(l.path), yamldoc.Text(l.data))
	}
	return diags
}

// restore brings back the entries that earlier runs dropped, unless the user has changed the lock since. Under --watch
// a field is often missing only between two saves, and should get its old name back.
func (l *lockFile) restore(last []LockOutcome) {
	for _, earlier := range last {
		if earlier.Path == filepath.Clean(l.path) && bytes.Equal(earlier.New, l.data) {
			l.restored = earlier.dropped
			l.content.Entries = slices.Concat(l.restored, l.content.Entries)
		}
	}
}

func (l *lockFile) isRestored(e namelock.Entry) bool {
	return slices.ContainsFunc(l.restored, func(r namelock.Entry) bool { return r.Package == e.Package && r.Name == e.Name && r.Path == e.Path })
}

// lockID stands for the output in its lock. It is the same for a config's output and a command that writes the same folder.
func (j *job) lockID() string {
	folder, err := filepath.Rel(filepath.Dir(j.lock.real), source.RealPath(j.Out))
	if j.Out == "" || err != nil {
		return j.Target.Name
	}
	return j.Target.Name + ":" + namelock.Escape(filepath.ToSlash(folder), "./")
}

// update makes the lock's next content, as a set that is written or compared with the outputs.
func (l *lockFile) update(jobs []*job, others skipped) (output.Set, LockOutcome) {
	var outputs []namelock.Output
	for _, j := range jobs {
		if j.lock == l {
			outputs = append(outputs, namelock.Output{ID: j.lockID(), Packages: j.namings})
		}
	}
	update := l.content.Update
	if others.shareLock(l) {
		update = l.content.Extend
	}
	next, losses := update(outputs)
	data := next.Format()
	if bytes.Equal(data, yamldoc.Text(l.data)) {
		data = l.data // it may have been checked out with CRLF
	}
	file := output.File{Dir: filepath.Dir(l.path), Path: filepath.Base(l.path), Data: data, IsUpdate: true, Base: l.data}
	outcome := LockOutcome{Names: len(next.Entries)}
	for _, loss := range losses {
		if loss.Cause == namelock.Gone && len(loss.Outputs) == 0 {
			outcome.dropped = append(outcome.dropped, loss.Entry)
		}
		if !l.isRestored(loss.Entry) {
			outcome.Losses = append(outcome.Losses, loss)
		}
	}
	return output.Set{Files: []output.File{file}}, outcome
}
