package pipeline

import (
	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// Comparer finds what has changed between the older release that name stands for and the snapshot of an output.
type Comparer func(o *config.Output, name string, now *api.Snapshot) (*target.Changes, diag.List)

// findChanges must run before the model is built, which drops the snapshot's schemas.
func (j *job) findChanges() {
	generator, ok := j.Generator.(target.Comparing)
	if ok && generator.OldAPI() != "" && j.compare != nil && !j.diags.HasErrors() {
		changes, diags := j.compare(j.Output, generator.OldAPI(), j.input.Snapshot)
		j.input.Changes = changes
		j.diags.Add(diags...)
	}
}
