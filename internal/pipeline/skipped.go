package pipeline

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"

	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/output"
	"github.com/crd2x/crd2x/internal/source"
)

// skipped are the outputs of the config that a run leaves out. Their inputs are never loaded, so the run knows only
// their options, and must leave alone whatever may be theirs.
type skipped []*config.Output

// protectFiles changes a job's set so that it prunes no file which a skipped output may have written.
func (s skipped) protectFiles(j *job, set output.Set) output.Set {
	mayOwn := func(name string) bool {
		return slices.ContainsFunc(s, func(o *config.Output) bool {
			if o.Target != j.Target { // its files have another mark
				return false
			}
			_, isInside := source.Below(source.RealPath(o.Out), source.RealPath(name))
			return o.Out == "" || isInside
		})
	}
	set.Dirs = slices.DeleteFunc(slices.Clone(set.Dirs), mayOwn)
	if couldWrite := set.CouldWrite; len(set.Trees) > 0 {
		set.CouldWrite = func(below string, data []byte) bool {
			return !mayOwn(filepath.Join(j.Out, filepath.FromSlash(below))) && couldWrite(below, data)
		}
	}
	return set
}

func (s skipped) shareLock(l *lockFile) bool {
	return slices.ContainsFunc(s, func(o *config.Output) bool {
		return o.Needs().Model && o.Lock != "" && source.RealPath(o.Lock) == l.real
	})
}

func (s skipped) shareTemplates(j *job) bool {
	return slices.ContainsFunc(s, func(o *config.Output) bool {
		return o.Templates != "" && source.RealPath(o.Templates) == source.RealPath(j.Templates)
	})
}

// shareRule reports whether one of the outputs inherits the selector or path rule at pos.
func (s skipped) shareRule(text string, pos diag.Pos) bool {
	return slices.ContainsFunc(s, func(o *config.Output) bool { return o.Needs().Model && o.PositionOf(text) == pos })
}

// writtenDocuments returns the YAML and JSON files that an earlier run wrote for the job, by their real path.
func (j *job) writtenDocuments() map[string][]byte {
	takes := func(name string, isFolder bool) bool {
		if isFolder {
			return !source.ForOutputs.Skips(path.Base(name))
		}
		return source.IsDocument(name)
	}
	documents, isOwn := map[string][]byte{}, isOutputOf([]*job{j})
	for _, file := range source.ReadTree(j.Out, takes) {
		if file.Err == nil && isOwn(file.Path) {
			documents[source.RealPath(file.Path)] = file.Data
		}
	}
	return documents
}

// notWrittenYet explains why an output that reads the job's folder finds nothing there.
func (j *job) notWrittenYet() diag.Diagnostic {
	name := cmp.Or(j.Name, j.Target.Name)
	return diag.Errorf(j.Pos, "the %s output is an input of this run, but has no files in %s yet", name, diag.Path(j.Out)).As("output-not-written").
		Fix("generate it first, or add %s to the names", name)
}
