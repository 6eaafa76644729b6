package pipeline

import (
	"slices"

	"github.com/crd2x/crd2x/internal/diag"
)

// checkEmptied refuses the inputs and templates that have lost their content since the last run. An editor empties a
// file before it writes it, and a run in between would delete that file's outputs.
func (r Run) checkEmptied(jobs []*job, outcome *Outcome) {
	empty := slices.Clone(outcome.Session.EmptyFiles)
	for _, j := range jobs {
		if j.input.Templates != nil {
			empty = append(empty, j.input.Templates.EmptyFiles...)
		}
	}
	outcome.WithContent = map[string]bool{}
	for _, file := range slices.Concat(outcome.Files, templateFiles(jobs)) {
		outcome.WithContent[file] = true
	}
	for _, file := range empty {
		delete(outcome.WithContent, file)
		if r.HadContent[file] {
			outcome.Diagnostics.Add(diag.Errorf(diag.File(file), "this file has become empty, so the outputs stay as they are").As("emptied-input").
				Fix("finish saving it; to drop its outputs, delete it, or write a comment in it"))
		}
	}
}
