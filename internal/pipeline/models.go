package pipeline

import (
	"fmt"
	"slices"

	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/read"
	"github.com/crd2x/crd2x/internal/render/view"
	"github.com/crd2x/crd2x/internal/source"
)

// GeneratesCode reports whether an output has type names that code uses, and is made from files.
func GeneratesCode(o *config.Output) bool {
	isStream := func(input source.Input) bool {
		_, isPath := input.Start(o.Dir)
		return !isPath
	}
	return o.Needs().Model && !slices.Contains([]string{"docs", "jsonschema"}, o.Target.Name) && !o.Cluster && !slices.ContainsFunc(o.Inputs, isStream)
}

// CodeModels builds the model of each output that generates code, under a key such as "ts 0" for the first ts output.
// An output with faults has none: generate and check report those.
func CodeModels(session *read.Session, outputs []*config.Output) map[string]*model.API {
	jobs := lists.Map(outputs, func(o *config.Output) *job { return &job{Output: o} })
	if diags := readLocks(jobs, nil); diags.HasErrors() {
		return nil
	}
	models, counts := map[string]*model.API{}, map[string]int{}
	inputs := loader{session: session, jobs: jobs, started: map[*job]bool{}}
	for _, j := range jobs {
		key := fmt.Sprint(j.Target.Name, " ", counts[j.Target.Name])
		counts[j.Target.Name]++
		if !GeneratesCode(j.Output) {
			continue
		}
		inputs.load(j)
		if j.input.API == nil && !j.diags.HasErrors() {
			j.buildModel()
		}
		if !j.diags.HasErrors() {
			models[key] = j.input.API
		}
	}
	return models
}

// Model returns what the templates of the run's one output would see. It is nil if there were errors.
func (r Run) Model(options view.Options) (*view.API, Outcome) {
	jobs, outcome := r.prepare()
	r.applyStrict(&outcome)
	if outcome.Diagnostics.HasErrors() {
		return nil, outcome
	}
	return view.New(jobs[0].input.API, options), outcome
}
