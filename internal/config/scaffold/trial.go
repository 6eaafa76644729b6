package scaffold

import (
	"bytes"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/diag"
	disk "github.com/crd2x/crd2x/internal/output"
	"github.com/crd2x/crd2x/internal/pipeline"
)

// Trial is what generate would do. Paths start at the top of the repository.
type Trial struct {
	// Same counts the files that would change in their mark at most.
	Same                  int
	Changed, New, Deleted []string
	// Rewritten counts the files of clients that would change. Their text always does, so they are not in Changed.
	Rewritten int
	// LostNames are the exported Go names that would go, each after its folder.
	LostNames []string
	// Failed names the outputs with errors.
	Failed      []string
	Diagnostics diag.List
}

// result is an output's share of a trial.
type result struct {
	*output
	changes          []disk.Change
	errors, warnings diag.List
}

// try runs the config in memory. One error stops a whole run, so the outputs are then run one by one.
func (p *project) try() []result {
	results := make([]result, len(p.outputs))
	settings, diags := config.Parse(p.file, p.YAML(), p.targets)
	run := func(outputs []*config.Output) pipeline.Outcome {
		if diags.HasErrors() {
			return pipeline.Outcome{Diagnostics: diags}
		}
		return pipeline.Run{Outputs: outputs, Check: true, Prune: true}.Execute()
	}
	if settings == nil {
		settings = &config.Config{}
	}
	all := run(settings.Outputs)
	for i, o := range p.outputs {
		outcome, at := all, i
		if all.Changes == nil && !diags.HasErrors() {
			outcome, at = run(settings.Outputs[i:i+1]), 0
		}
		results[i] = result{output: o, warnings: outcome.Diagnostics}
		if outcome.Changes == nil {
			results[i].errors, results[i].warnings = outcome.Diagnostics, nil
		} else {
			results[i].changes = outcome.Changes[at]
		}
	}
	if all.Changes == nil && len(results) > 0 && !slices.ContainsFunc(results, func(r result) bool { return len(r.errors) > 0 }) {
		blameCollision(results, all.Diagnostics)
	}
	return results
}

// blameCollision handles outputs that pass alone and fail together. It gives the errors to those that write a file
// which an error names, or else to the first.
func blameCollision(results []result, errors diag.List) {
	isNamed := func(change disk.Change) bool {
		return slices.ContainsFunc(errors, func(d diag.Diagnostic) bool { return d.Severity == diag.Error && d.Pos == diag.File(change.Path) })
	}
	isBlamed := false
	for i, r := range results {
		if slices.ContainsFunc(r.changes, isNamed) {
			results[i].errors, isBlamed = errors, true
		}
	}
	if !isBlamed {
		results[0].errors = errors
	}
}

func (p *project) compare(results []result) *Trial {
	trial := &Trial{}
	var before, after []string
	for _, r := range results {
		trial.Diagnostics.Add(slices.Concat(r.errors, r.warnings)...)
		for _, change := range r.changes {
			name := p.relative(change.Path)
			switch {
			case change.State == disk.Missing:
				trial.New = append(trial.New, name)
			case change.State == disk.Stale:
				trial.Deleted = append(trial.Deleted, name)
			case change.State == disk.Current || bytes.Equal(withoutMark(change.Old), withoutMark(change.New)):
				trial.Same++
			case r.target == "client":
				trial.Rewritten++
			case r.target == "crd":
				trial.Changed = append(trial.Changed, strings.TrimSpace(name+" "+whereCRDsDiffer(string(change.Old), string(change.New)))+correctionIn(change.Old, change.New))
			default:
				trial.Changed = append(trial.Changed, name)
			}
			if change.NeedsForce {
				r.errors.Add(diag.Errorf(diag.File(change.Path), "this file would be overwritten, but no generator marked it as its own").As("user-owned-file").Fix("run generate with --force once"))
				trial.Diagnostics.Add(r.errors[len(r.errors)-1])
			}
			if path.Ext(name) == ".go" && change.State != disk.Current {
				before = append(before, exportedNames(name, []byte(p.read(name)))...)
				after = append(after, exportedNames(name, change.New)...)
			}
		}
		r.hasFailed = len(r.errors) > 0
		if r.hasFailed {
			trial.Failed = append(trial.Failed, r.label())
		}
	}
	after = sortedUnion(after)
	trial.LostNames = slices.DeleteFunc(sortedUnion(before), func(name string) bool {
		_, stays := slices.BinarySearch(after, name)
		return stays
	})
	trial.Diagnostics = slices.CompactFunc(trial.Diagnostics.Sorted(), func(a, b diag.Diagnostic) bool { return a.Pos == b.Pos && a.Message == b.Message })
	return trial
}

func (s *survey) relative(osPath string) string {
	root, _ := filepath.Abs(s.root)
	absolute, _ := filepath.Abs(osPath)
	if below, err := filepath.Rel(root, absolute); err == nil {
		return filepath.ToSlash(below)
	}
	return osPath
}

// withoutMark drops the "Code generated" line and the layout of the header, so that files from two generators can be
// compared.
func withoutMark(file []byte) []byte {
	head := regex(`\A(?:\s|---|//.*|#.*|/\*(?s:.*?)\*/)*`).Find(file)
	return slices.Concat([]byte(licenceOf(file)), bytes.TrimSpace(file[len(head):]))
}
