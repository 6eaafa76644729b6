package controllergen

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/genall"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/load"
	"github.com/crd2x/crd2x/internal/option"
	"github.com/crd2x/crd2x/internal/output"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/target"
)

// Run holds the flags of one run.
type Run struct {
	Check, Strict, NoValidate, Fit bool
	Tags                           []string
}

// Outcome is what a run found and did.
type Outcome struct {
	Diagnostics diag.List
	// Changes has each generator's files, and Stdout what was to be printed. After an error both are nil.
	Changes [][]output.Change
	Stdout  []byte
}

// Execute generates everything in memory, and then writes or compares it.
func (r Run) Execute(arguments Arguments) Outcome {
	if len(arguments.Steps) == 0 {
		return Outcome{Diagnostics: diag.List{diag.Errorf(diag.Pos{}, "no generator is named").Fix("name some of crd, object, rbac, webhook and schemapatch")}}
	}
	var session load.Session
	program, diags := session.Go(load.GoRequest{Dir: ".", Patterns: patterns(arguments.Paths), Tags: r.Tags, AsControllerGen: true})
	if diags.HasErrors() {
		return Outcome{Diagnostics: diags}
	}
	type generated struct {
		files []target.File
		diags diag.List
	}
	var outcome Outcome
	var sets []output.Set
	for i, g := range parallel.Map(arguments.Steps, func(step Step) (g generated) {
		g.files, g.diags = r.generate(program, step)
		return g
	}) {
		diags.Add(g.diags...)
		sets = append(sets, outcome.route(g.files, arguments.Steps[i].Output))
	}
	if r.Strict {
		diags = diags.Strict()
	}
	if diags.HasErrors() {
		return Outcome{Diagnostics: diags}
	}
	finish := output.Write
	if r.Check {
		finish = output.Compare
	}
	// controller-gen marks few of its files and overwrites any, and kubebuilder's scaffold relies on that.
	plan, faults := finish(sets, output.Policy{Check: r.Check, Force: true, Inputs: session.Files})
	if diags.Add(faults...); faults.HasErrors() {
		return Outcome{Diagnostics: diags}
	}
	outcome.Diagnostics, outcome.Changes = diags, plan.Changes
	return outcome
}

// route applies an output rule.
func (o *Outcome) route(files []target.File, rule genall.OutputRule) output.Set {
	var set output.Set
	for _, file := range files {
		dir := file.Dir
		switch rule := rule.(type) {
		case genall.OutputToDirectory:
			dir = string(rule)
		case genall.OutputArtifacts:
			if file.Dir == "" {
				dir = string(rule.Config)
			} else if rule.Code != "" {
				dir = string(rule.Code)
			}
		default:
			if rule == genall.OutputToStdout {
				o.Stdout = append(o.Stdout, file.Data...)
			}
			continue
		}
		set.Files = append(set.Files, output.File{Dir: option.Resolve(".", filepath.Clean(dir)), Path: file.Path, Data: file.Data})
	}
	return set
}

// patterns gives paths the meaning that they have to controller-gen: a file stands for its package, and ... after a
// folder enters the modules below it.
func patterns(paths []string) []string {
	if len(paths) == 0 {
		return []string{"."}
	}
	var all []string
	for _, pattern := range paths {
		pattern = strings.ReplaceAll(pattern, `\`, "/")
		if info, err := os.Stat(pattern); err == nil && !info.IsDir() && path.Ext(pattern) == ".go" {
			pattern = asFolder(path.Dir(pattern))
		}
		all = append(all, pattern)
		if folder, ok := strings.CutSuffix(pattern, "/..."); ok && (pattern[0] == '.' || filepath.IsAbs(pattern)) {
			all = append(all, nestedModules(folder)...)
		}
	}
	return all
}

func asFolder(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return "./" + name
}

func nestedModules(folder string) (patterns []string) {
	// A folder that cannot be read holds no package either.
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch base := path.Base(name); {
		case err != nil || name == "." || name == "go.mod":
		case entry.IsDir() && (base[0] == '.' || base[0] == '_' || slices.Contains([]string{"vendor", "testdata", "node_modules"}, base)):
			return fs.SkipDir
		case base == "go.mod":
			patterns = append(patterns, asFolder(path.Join(folder, path.Dir(name), "...")))
		}
		return nil //nolint:nilerr // see above
	})
	return patterns
}
