package pipeline

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/output"
	"github.com/crd2x/crd2x/internal/read"
	"github.com/crd2x/crd2x/internal/source"
)

// loader loads the inputs of jobs. Where one output's folder is among another's inputs, as when crd writes config/crd
// and ts reads it, the first is generated at once and the second reads its files from memory.
type loader struct {
	session *read.Session
	jobs    []*job
	// skipped are not run, so their files are read as the last run left them.
	skipped []*job
	prune   bool
	started map[*job]bool
}

func (l *loader) load(j *job) {
	if l.started[j] {
		return
	}
	l.started[j] = true
	writers := slices.DeleteFunc(slices.Concat(l.skipped, l.jobs), func(writer *job) bool { return !j.mayRead(writer) })
	generated := read.Generated{IsOutput: isOutputOf(writers), Pending: map[string][]byte{}, Go: l.goExclusion(j)}
	var failures, unwritten diag.List
	for _, writer := range writers {
		if j.hasInputsOf(writer) { // its files could add nothing
			continue
		}
		if slices.Contains(l.skipped, writer) {
			documents := writer.writtenDocuments()
			maps.Copy(generated.Pending, documents)
			if len(documents) == 0 && writer.WritesCRDs() {
				unwritten.Add(writer.notWrittenYet())
			}
			continue
		}
		l.load(writer)
		if writer.input.Snapshot == nil { // the two read each other's folders
			continue
		}
		writer.prepare()
		if !writer.diags.HasErrors() {
			for _, file := range writer.generate(&writer.input, l.prune).Files {
				generated.Pending[source.RealPath(filepath.Join(file.Dir, filepath.FromSlash(file.Path)))] = file.Data
			}
		}
		if writer.diags.HasErrors() {
			failures.Add(writer.diags...)
		}
	}
	j.load(l.session, generated)
	if j.diags.HasErrors() {
		j.diags.Add(unwritten...)
	}
	if failures != nil {
		j.diags = failures // the job's own errors would only say that the writer's files are missing
	}
}

// goExclusion keeps a job from reading Go code that was generated from its own inputs. Other generated Go is read,
// since that may be intended: the client target can take the types that the go target makes from CRDs.
func (l *loader) goExclusion(j *job) source.GoExclusion {
	exclusion := source.GoExclusion{Tags: j.Tags}
	var writers []*job
	for _, writer := range slices.Concat(l.skipped, l.jobs) {
		writesGo := writer.Needs().Module && writer.Out != "" && writer.ControllerGen == nil
		if writesGo && j.hasInputsOf(writer) {
			writers = append(writers, writer)
			exclusion.Folders = append(exclusion.Folders, source.RealPath(writer.Out))
		}
	}
	exclusion.IsOutput = isOutputOf(writers)
	return exclusion
}

// mayRead reports whether the job's inputs reach into the folder of an output.
func (j *job) mayRead(writer *job) bool {
	if j.ControllerGen != nil || writer.Out == "" || writer.Sink != config.Disk {
		return false
	}
	return slices.ContainsFunc(j.Inputs, func(input source.Input) bool { return input.Overlaps(j.Dir, writer.Out) })
}

// hasInputsOf reports whether the job reads all that another one does.
func (j *job) hasInputsOf(other *job) bool {
	isMissing := func(theirs source.Input) bool {
		return !slices.ContainsFunc(j.Inputs, func(own source.Input) bool { return own.Text == theirs.Text })
	}
	return (j.Cluster || !other.Cluster) && !slices.ContainsFunc(other.Inputs, isMissing)
}

// isOutputOf recognises the files that an earlier run wrote for some jobs.
func isOutputOf(writers []*job) func(name string) bool {
	return func(name string) bool {
		return slices.ContainsFunc(writers, func(writer *job) bool {
			below, ok := source.Below(source.RealPath(writer.Out), source.RealPath(name))
			if !ok {
				return false
			}
			data, err := source.ReadRegularFile(name)
			set := output.Set{Target: writer.Target.Name, CouldWrite: writer.couldWrite([]output.File{{Path: below}})}
			return err == nil && set.Owns(below, data)
		})
	}
}
