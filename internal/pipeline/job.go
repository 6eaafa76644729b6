package pipeline

import (
	"cmp"
	"crypto/sha256"
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/check/lint"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/config/patch"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model/lower"
	"github.com/crd2x/crd2x/internal/model/namelock"
	"github.com/crd2x/crd2x/internal/model/tailor"
	"github.com/crd2x/crd2x/internal/output"
	"github.com/crd2x/crd2x/internal/output/mark"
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
	// isPrepared and generated keep a job that another one reads from doing its work twice.
	isPrepared bool
	generated  *output.Set
}

// keep records a step's diagnostics, and passes on its result.
func keep[T any](j *job) func(T, diag.List) T {
	return func(result T, diags diag.List) T {
		j.diags.Add(diags...)
		return result
	}
}

func (j *job) load(session *read.Session, generated read.Generated) {
	request := read.Request{Dir: j.Dir, Inputs: j.Inputs, Options: j.Shared.Options, Wants: j.Wants(), Generated: generated, AsControllerGen: j.ControllerGen != nil}
	filter := tailor.Filter{Only: j.Only, Exclude: j.Exclude}
	request.Selector = filter.MaySelect
	j.input = target.Input{
		Snapshot: keep[*api.Snapshot](j)(session.Load(request)), Filter: filter,
		BesideSources: j.Out == "", Pos: j.Pos, ControllerGen: j.ControllerGen,
	}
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
	j.input.Templates = keep[*render.Set](j)(render.Load(j.Target.Name, j.Templates))
	if needs.TemplatesOf != "" {
		j.input.Borrowed = keep[*render.Set](j)(j.input.Templates.Borrow(needs.TemplatesOf, j.Templates))
	}
	if needs.Module {
		j.input.Module = keep[*gomod.Module](j)(gomod.Find(cmp.Or(j.Out, j.Dir)))
	}
	if generator, ok := j.Generator.(target.Neighbouring); ok {
		needs.Neighbours = generator.NeighbourFolders()
	}
	if len(needs.Neighbours) > 0 {
		j.input.Neighbours = keep[map[string]target.Neighbour](j)(readNeighbours(j.Out, needs.Neighbours))
	}
	j.input.Patches = keep[*patch.Set](j)(j.ReadPatches())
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
	var texts []string
	for _, input := range j.Inputs {
		texts = append(texts, input.Text)
	}
	return diag.Errorf(j.Inputs[0].Pos, "there are no API types in %s", strings.Join(texts, " ")).As("no-api-types").
		Fix("name packages with a +groupName and structs that embed metav1.TypeMeta and metav1.ObjectMeta, or with structs that have json tags")
}

// generateLast lets go of the model, so that it is freed as soon as the generator is done with it.
func (j *job) generateLast(prune bool) output.Set {
	input := j.input
	j.input.API = nil
	return j.generate(&input, prune)
}

func (j *job) generate(input *target.Input, prune bool) output.Set {
	if j.generated != nil {
		return *j.generated
	}
	result := keep[target.Result](j)(j.Generator.Generate(input))
	set, licence := output.Set{Target: j.Target.Name}, mark.ParseLicence(j.header)
	for i, file := range result.Files {
		result.Files[i] = target.File{} // marking copies the text, and one copy of the output is enough
		set.Files = append(set.Files, output.File{Dir: cmp.Or(file.Dir, j.Out), Path: file.Path, Data: j.stamp(file, licence), BodySum: sha256.Sum256(file.Data), Replaces: file.Replaces})
	}
	set.CouldWrite = j.couldWrite(set.Files)
	if prune && j.Out != "" {
		set.Trees = []string{j.Out}
	} else if prune {
		set.Dirs = result.SourceDirs
	}
	if prune {
		set.Dirs = slices.Concat(set.Dirs, result.AlsoPrune)
	}
	j.generated = &set
	return set
}

// couldWrite is the target's test for its own files. files are those that it makes now.
func (j *job) couldWrite(files []output.File) func(string, []byte) bool {
	if generator, ok := j.Generator.(target.Pruning); ok {
		return generator.CouldWrite
	}
	return func(name string, _ []byte) bool {
		return slices.ContainsFunc(files, func(file output.File) bool { return path.Ext(file.Path) == path.Ext(name) })
	}
}

func (j *job) stamp(file target.File, licence mark.Licence) []byte {
	if file.Unmarked {
		return file.Data
	}
	if j.ControllerGen != nil {
		data, err := mark.AsControllerGen(file.Data, file.Path, j.header)
		if err != nil {
			j.diags.Add(diag.Errorf(diag.File(j.Header), "the header is no Go comment: %v", err).As("invalid-header").Fix("put it between /* and */"))
		}
		return data
	}
	syntax, known := mark.SyntaxOf(file.Path)
	if file.Comment != (mark.Syntax{}) {
		syntax = file.Comment
	} else if !known {
		j.diags.Add(diag.Errorf(j.Pos, "cannot mark %s as generated: the comment syntax of %q files is unknown", file.Path, path.Ext(file.Path)).As("unknown-comment-syntax").
			Fix("give it with --comment EXTENSION=SYNTAX, or under comments in the config"))
	}
	data, err := mark.StampWithNote(file.Data, syntax, j.Target.Name, file.Note, licence)
	if err != nil {
		j.diags.Add(diag.Errorf(j.Pos, "cannot mark %s as generated: %v", file.Path, err).As("unmarkable-file").Fix("correct its template"))
	}
	return data
}
