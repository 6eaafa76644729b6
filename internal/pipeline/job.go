package pipeline

import (
	"cmp"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/check/lint"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model/lower"
	"github.com/crd2x/crd2x/internal/model/namelock"
	"github.com/crd2x/crd2x/internal/model/tailor"
	"github.com/crd2x/crd2x/internal/output"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/read"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
	"github.com/crd2x/crd2x/internal/render"
	"github.com/crd2x/crd2x/internal/source"
	"github.com/crd2x/crd2x/internal/source/gomod"
)

// job carries one output through the pipeline.
type job struct {
	*config.Output
	input target.Input
	// header is the text of the header file, with the year filled in.
	header string
	// selectable and matched are what the output's selectors could choose, and which of its path rules found something.
	selectable []schema.GroupVersionKind
	matched    map[string]bool
	diags      diag.List
	switches   lint.Switches
	// filter drops the warnings about the inputs that are switched off.
	filter  func(diag.List) diag.List
	compare Comparer
	// lock is nil if the output has none. namings are what it needs to know of the model, by package.
	lock    *lockFile
	namings map[string]namelock.Naming
	// isPrepared and generated cache the work of a job that runs early, because another job reads its files.
	isPrepared bool
	generated  *output.Set
}

func (j *job) load(session *read.Session, generated read.Generated) {
	request := read.Request{Dir: j.Dir, Inputs: j.Inputs, Options: j.Shared.Options, Wants: j.Wants(), Generated: generated, AsControllerGen: j.ControllerGen != nil}
	filter := tailor.Filter{Only: j.Only, Exclude: j.Exclude}
	request.Selector = filter.MaySelect
	snapshot, diags := session.Load(request)
	j.diags.Add(diags...)
	j.input = target.Input{Snapshot: snapshot, Filter: filter, BesideSources: j.Out == "", Pos: j.Pos, ControllerGen: j.ControllerGen}
	j.filter = j.switches.Filter(j.input.Snapshot)
	j.findChanges()
}

func (j *job) prepare() {
	if j.isPrepared {
		return
	}
	j.isPrepared = true
	needs := j.Needs()
	if needs.Model && !j.diags.HasErrors() {
		j.buildModel()
	}
	var diags diag.List
	j.input.Templates, diags = render.Load(j.Target.Name, j.Templates)
	j.diags.Add(diags...)
	if needs.TemplatesOf != "" {
		j.input.Borrowed, diags = j.input.Templates.Borrow(needs.TemplatesOf, j.Templates)
		j.diags.Add(diags...)
	}
	if needs.Module {
		j.input.Module, diags = gomod.Find(cmp.Or(j.Out, j.Dir))
		j.diags.Add(diags...)
	}
	if generator, ok := j.Generator.(target.Neighbouring); ok {
		needs.Neighbours = generator.NeighbourFolders()
	}
	if len(needs.Neighbours) > 0 {
		j.input.Neighbours, diags = readNeighbours(j.Out, needs.Neighbours)
		j.diags.Add(diags...)
	}
	j.input.Patches, diags = j.ReadPatches()
	j.diags.Add(diags...)
	if j.Header != "" {
		j.readHeader()
	}
}

func (j *job) readHeader() {
	text, err := source.ReadFile(j.Header)
	if err != nil {
		j.diags.Add(diag.Errorf(diag.File(j.Header), "cannot read the header: %v", diag.Cause(err)).As("unreadable-header").Fix("name a file that holds the licence text"))
	}
	text = yamldoc.Text(text)
	j.diags.Add(yamldoc.CheckDecoded(diag.Path(j.Header), text)...)
	j.header = string(text)
	if j.Year != "" || j.ControllerGen != nil {
		j.header = strings.ReplaceAll(j.header, " YEAR", " "+j.Year)
	}
}

func (j *job) buildModel() {
	packages := j.input.Snapshot.Packages
	if len(packages) == 0 && j.input.Snapshot.Go != nil && j.ControllerGen == nil {
		j.diags.Add(j.noAPITypes())
		return
	}
	j.input.Snapshot = j.input.Snapshot.WithoutSchemas() // so that each schema can be freed once it is lowered
	lowered, diags := lower.API(packages)
	j.diags.Add(diags...)
	if diags.HasErrors() {
		return
	}
	j.selectable = tailor.Selectable(lowered)
	rules := tailor.Rules{Filter: j.input.Filter, Names: j.Names, Types: j.Types, Hide: j.Hide}
	if j.lock != nil {
		rules.Lock = j.lock.content.For(j.lockID())
	}
	report := tailor.Apply(lowered, rules)
	for rule, fault := range report.Faults {
		fault.Pos = j.PositionOf(rule)
		j.diags.Add(fault)
	}
	j.input.API, j.matched, j.namings = lowered, report.Matched, report.Namings
}

func (j *job) noAPITypes() diag.Diagnostic {
	texts := lists.Map(j.Inputs, func(input source.Input) string { return input.Text })
	return diag.Errorf(j.Inputs[0].Pos, "there are no API types in %s", strings.Join(texts, " ")).As("no-api-types").
		Fix("name packages with a +groupName and structs that embed metav1.TypeMeta and metav1.ObjectMeta, or with structs that have json tags")
}
