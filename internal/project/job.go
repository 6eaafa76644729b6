package project

import (
	"cmp"
	"os"
	"path"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gomod"
	"github.com/crd2x/crd2x/internal/load"
	"github.com/crd2x/crd2x/internal/load/lower"
	"github.com/crd2x/crd2x/internal/mark"
	"github.com/crd2x/crd2x/internal/output"
	"github.com/crd2x/crd2x/internal/render"
	"github.com/crd2x/crd2x/internal/tailor"
	"github.com/crd2x/crd2x/internal/target"
	"github.com/crd2x/crd2x/internal/yamldoc"
)

// job carries one output through the pipeline.
type job struct {
	*Output
	loaded  *load.Result
	input   target.Input
	licence mark.Licence
	// selectable and matched are what the output's selectors could choose, and which of its path rules found something.
	selectable [][3]string
	matched    map[string]bool
	diags      diag.List
}

// keep records a step's diagnostics, and passes on its result.
func keep[T any](j *job) func(T, diag.List) T {
	return func(result T, diags diag.List) T {
		j.diags.Add(diags...)
		return result
	}
}

func (j *job) load(session *load.Session) {
	j.loaded = keep[*load.Result](j)(session.Load(load.Request{Dir: j.Dir, Inputs: j.Inputs, Options: j.Shared.Options, Schemas: j.Target.Needs.Model}))
}

func (j *job) prepare() {
	needs := j.Target.Needs
	j.input = target.Input{
		Manifests: j.loaded.Manifests, Go: j.loaded.Go, Filter: tailor.Filter{Only: j.Only, Exclude: j.Exclude},
		BesideSources: j.Out == "", Pos: j.Pos,
	}
	if needs.Model && !j.diags.HasErrors() {
		j.buildModel()
	}
	j.input.Templates = keep[*render.Set](j)(render.Load(j.Target.Name, j.Templates))
	if needs.TemplatesOf != "" {
		j.input.Borrowed = keep[*render.Set](j)(j.input.Templates.Borrow(needs.TemplatesOf, j.Templates))
	}
	if needs.Module {
		j.input.Module = keep[*gomod.Module](j)(gomod.Find(cmp.Or(j.Out, j.Dir)))
	}
	if len(needs.Neighbours) > 0 {
		j.input.Neighbours = keep[map[string]target.Neighbour](j)(readNeighbours(j.Out, needs.Neighbours))
	}
	if j.Header != "" {
		text, err := os.ReadFile(j.Header)
		if err != nil {
			j.diags.Add(diag.Errorf(diag.File(j.Header), "cannot read the header: %v", diag.Cause(err)).Fix("name a file that holds the licence text"))
		}
		j.licence = mark.ParseLicence(strings.ReplaceAll(string(yamldoc.Text(text)), " YEAR", " "+cmp.Or(j.Year, "YEAR")))
	}
}

func (j *job) buildModel() {
	schemas := j.loaded.Packages
	j.loaded = nil // so that each schema can be freed once it is lowered
	api, diags := lower.API(schemas)
	if j.diags.Add(diags...); diags.HasErrors() {
		return
	}
	j.selectable = tailor.Selectable(api)
	report := tailor.Apply(api, tailor.Rules{Filter: j.input.Filter, Names: j.Names, Types: j.Types, Hide: j.Hide})
	for rule, fault := range report.Faults {
		fault.Pos = j.positionOf(rule)
		j.diags.Add(fault)
	}
	j.input.API, j.matched = api, report.Matched
}

func (j *job) generate(prune bool) output.Set {
	result := keep[target.Result](j)(j.Generator.Generate(&j.input))
	set := output.Set{Target: j.Target.Name}
	for _, file := range result.Files {
		set.Files = append(set.Files, output.File{Dir: cmp.Or(file.Dir, j.Out), Path: file.Path, Data: j.stamp(file), Body: file.Data, Replaces: file.Replaces})
	}
	if prune && j.Out != "" {
		set.Trees = []string{j.Out}
	} else if prune {
		set.Dirs = result.SourceDirs
	}
	return set
}

func (j *job) stamp(file target.File) []byte {
	syntax, known := mark.SyntaxOf(file.Path)
	if file.Comment != (mark.Syntax{}) {
		syntax = file.Comment
	} else if !known {
		j.diags.Add(diag.Errorf(j.Pos, "cannot mark %s as generated: the comment syntax of %q files is unknown", file.Path, path.Ext(file.Path)).
			Fix("give it with --comment EXTENSION=SYNTAX, or under comments in the config"))
	}
	data, err := mark.Stamp(file.Data, syntax, j.Target.Name, j.licence)
	if err != nil {
		j.diags.Add(diag.Errorf(j.Pos, "cannot mark %s as generated: %v", file.Path, err).Fix("mend its template"))
	}
	return data
}
