// Package pipeline is the run loop: it loads the inputs, has each output generated, and writes or compares the files.
package pipeline

import (
	"io"
	"slices"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/check/lint"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/output"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/read"
)

// Run is one run of the pipeline.
type Run struct {
	Outputs []*config.Output
	// Skipped are the other outputs of the config, when only some are run.
	Skipped []*config.Output
	// Config is the OS path of the config, or "".
	Config string
	Stdin  io.Reader
	// API, unless it is nil, is loaded along with the outputs' inputs, so that what they share is read once.
	API *read.Request
	// Compare serves the outputs that name an older release. It is passed in because package against, which implements
	// it, imports this one.
	Compare Comparer
	// Progress, unless it is nil, is told of each stage as it starts.
	Progress func(stage string)
	// HadContent is Outcome.WithContent of the last good run, under --watch.
	HadContent map[string]bool
	// LastLocks is Outcome.Locks of the last good run, under --watch.
	LastLocks []LockOutcome
	// Switches say which warnings count.
	Switches lint.Switches

	Check, Prune, Force, Strict bool
}

// Outcome is what a run found and did.
type Outcome struct {
	Diagnostics diag.List
	// Changes has each output's files. It is nil if there were errors.
	Changes [][]output.Change
	// Locks are the lock files that the outputs name. It is nil if there were errors.
	Locks []LockOutcome
	// Stdout is the files of the outputs that go there.
	Stdout []byte
	// Files are the OS paths of the input files that were read.
	Files []string
	// WithContent has the OS paths of the inputs and templates that were not empty.
	WithContent map[string]bool
	// Session has the text of the inputs that are not files.
	Session *read.Session
	// API is what Run.API names. Its diagnostics are apart, since they do not fail the outputs.
	API            *api.Snapshot
	APIDiagnostics diag.List

	// filters drop the warnings that are switched off, each for the inputs of one output.
	filters []func(diag.List) diag.List
}

// Execute generates every output in memory, and then writes or compares them all.
func (r Run) Execute() Outcome {
	jobs, outcome := r.prepare()
	var sets []output.Set
	if !outcome.Diagnostics.HasErrors() {
		r.begin("generating")
		sets = parallel.Map(jobs, func(j *job) output.Set { return skipped(r.Skipped).protectFiles(j, j.generateAndRelease(r.Prune)) })
		collectDiagnostics(&outcome, jobs)
	}
	r.applyStrict(&outcome)
	if outcome.Diagnostics.HasErrors() {
		return outcome
	}
	for i, o := range r.Outputs {
		if o.Sink == config.Stdout {
			for _, file := range sets[i].Files {
				outcome.Stdout = append(outcome.Stdout, file.Data...)
			}
		}
		if o.Sink != config.Disk {
			sets[i].Files = nil
		}
	}
	var locks []LockOutcome
	for _, lock := range locksOf(jobs) {
		set, updated := lock.update(jobs, r.Skipped)
		sets, locks = append(sets, set), append(locks, updated)
	}
	finish, stage := output.Write, "writing files"
	if r.Check {
		finish, stage = output.Compare, "comparing files"
	}
	r.begin(stage)
	plan, diags := finish(sets, output.Policy{Check: r.Check, Force: r.Force, Inputs: append(r.inputFiles(outcome), templateFiles(jobs)...)})
	outcome.Diagnostics.Add(diags...)
	if diags.HasErrors() {
		return outcome
	}
	for i := range locks {
		locks[i].Change = plan.Changes[len(jobs)+i][0]
	}
	outcome.Changes, outcome.Locks = plan.Changes[:len(jobs)], locks
	return outcome
}

// prepare loads the inputs of every output, and makes all that its generator needs.
func (r Run) prepare() ([]*job, Outcome) {
	wantsManifests := r.API != nil || slices.ContainsFunc(r.Outputs, func(o *config.Output) bool { return o.Wants().Manifests })
	session := &read.Session{Stdin: r.Stdin, KeepManifests: wantsManifests}
	session.LoadOpenAPI = slices.ContainsFunc(r.Outputs, func(o *config.Output) bool { return o.Wants().OpenAPI })
	r.begin("reading the inputs")
	jobs, outcome := make([]*job, len(r.Outputs)), Outcome{Session: session}
	for i, o := range r.Outputs {
		jobs[i] = &job{Output: o, switches: r.Switches, compare: r.Compare}
	}
	outcome.Diagnostics = readLocks(jobs, r.LastLocks)
	inputs := loader{session: session, jobs: jobs, prune: r.Prune, started: map[*job]bool{}}
	for _, o := range r.Skipped {
		inputs.skipped = append(inputs.skipped, &job{Output: o})
	}
	for _, j := range jobs {
		inputs.load(j)
		outcome.filters = append(outcome.filters, j.filter)
		outcome.Files = append(outcome.Files, j.input.Snapshot.Files...)
	}
	if r.API != nil {
		outcome.API, outcome.APIDiagnostics = loadAPI(session, *r.API)
	}
	session.Release()
	r.begin("building the model")
	parallel.Map(jobs, func(j *job) bool { j.prepare(); return true })
	if !slices.ContainsFunc(jobs, func(j *job) bool { return j.Needs().Model && j.input.API == nil }) {
		outcome.Diagnostics.Add(unmatchedRules(jobs, r.Skipped)...)
	}
	outcome.Diagnostics.Add(unusedOverrides(jobs, r.Skipped)...)
	r.checkEmptied(jobs, &outcome)
	collectDiagnostics(&outcome, jobs)
	return jobs, outcome
}

func (r Run) begin(stage string) {
	if r.Progress != nil {
		r.Progress(stage)
	}
}

func collectDiagnostics(outcome *Outcome, jobs []*job) {
	for _, j := range jobs {
		outcome.Diagnostics.Add(j.diags...)
		j.diags = nil
	}
	for _, filter := range outcome.filters {
		outcome.Diagnostics = filter(outcome.Diagnostics)
	}
}

// applyStrict turns warnings into errors in a strict run. It is called only after generating, so that the first
// warning does not hide the later ones.
func (r Run) applyStrict(outcome *Outcome) {
	if r.Strict {
		outcome.Diagnostics = outcome.Diagnostics.Strict()
	}
}

func (r Run) inputFiles(outcome Outcome) []string {
	files := append(slices.Clone(outcome.Files), r.Config)
	for _, o := range slices.Concat(r.Outputs, r.Skipped) {
		files = append(append(files, o.Header), o.PatchFiles()...)
	}
	return slices.DeleteFunc(files, func(name string) bool { return name == "" })
}
