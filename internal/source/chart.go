package source

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/source/helm"
	"github.com/crd2x/crd2x/internal/source/origin"
	"github.com/crd2x/crd2x/internal/source/remote"
)

func isChartFolder(dir string) bool { return Exists(filepath.Join(dir, helm.MetadataFile)) }

func (b Builder) chart(input Input, name string) (built Built, diags diag.List) {
	files, unreadable, fault := b.chartFiles(input, name, &built)
	if fault != nil {
		return built, diag.List{*fault}
	}
	chart, diags := helm.Load(files, MaxFileSize)
	everything := chart.Select(func(string, origin.File) bool { return true })
	built.keepTexts(slices.DeleteFunc(slices.Clone(everything), func(file origin.File) bool { return path.Base(file.Name) == helm.MetadataFile }))
	plain := chart.Select(func(name string, _ origin.File) bool { return helm.IsInCRDs(name) && IsDocument(name) })
	for _, file := range plain {
		if file.Path == "" && (b.Pending[RealPath(file.Name)] == nil || path.Base(input.Text) == helm.MetadataFile) { // the folder search finds the other files
			built.Documents = append(built.Documents, Document{Name: file.Name, text: file.Data})
		}
	}
	built.EmptyRemedy = "the chart has none in crds/, and its templates give none"
	built.Files = append(built.Files, b.Values...)
	values, faults := b.readValues()
	if faults != nil {
		return built, append(diags, faults...)
	}
	isTemplated := chart.HasTemplatedCRDs(values)
	if b.OnlyCRDs && !isTemplated && len(plain) > 0 {
		return built, diags
	}
	diags.Add(chart.MissingDependencies()...)
	if b.OnlyCRDs && !isTemplated && !chart.MayRenderCRDs() {
		return built, diags
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if files[name].Path != "" {
			built.Files = append(built.Files, files[name].Path)
		}
	}
	documents, fault := chart.Render(values, b.OnlyCRDs)
	fault = cmp.Or(unreadable, fault)
	if fault != nil && fault.Severity == diag.Notice {
		diags.Add(*fault)
	} else if fault != nil {
		if b.OnlyCRDs && (len(plain) > 0 || !isTemplated) {
			fault.Severity, fault.Rule, fault.Message = diag.Warning, "templated-chart-crd", "only crds/ is read: "+fault.Message
		}
		return built, append(diags, *fault)
	}
	index := origin.NewIndex(chart.Select(func(name string, file origin.File) bool {
		return !helm.IsInCRDs(name) && (!b.OnlyCRDs || helm.MentionsCRD(file.Data))
	}))
	for _, document := range documents {
		_, trace := index.Trace(document.Text, document.Template)
		built.Documents = append(built.Documents, Document{Name: document.Template.Name, Origin: trace, text: document.Text})
	}
	if settings, pos := chart.Switches(); len(documents) == 0 && len(settings) > 0 && b.OnlyCRDs {
		built.EmptyRemedy = "a value may turn the chart's CRDs on: try --set " + strings.Join(settings[:min(len(settings), 3)], " or --set ") + " (in a config, `set:`)"
		if len(plain) > 0 && len(b.Values)+len(b.Set) == 0 { // a user who gives values may have switched them off on purpose
			diags.Add(diag.Warnf(pos, "the CRDs among the chart's templates are switched off").As("templated-chart-crd").Fix("%s", built.EmptyRemedy))
		}
	}
	return built, diags
}

// chartFiles reads a chart. unreadable is a fault that only keeps it from being rendered.
func (b Builder) chartFiles(input Input, name string, built *Built) (files helm.Files, unreadable, fault *diag.Diagnostic) {
	archive := origin.File{Name: diag.Path(name)}
	var err error
	switch {
	case helm.IsAddress(name):
		var failure *remote.Error
		archive.Name = remote.Name(name)
		if archive.Data, failure = helm.Pull(name, b.Remote.limits()); failure != nil {
			fault = new(input.Unfetched(archive.Name, failure))
			fault.Secret = archive.Name != name || len(b.Set) > 0
			return nil, nil, fault
		}
	case IsFolder(name):
		files, unreadable = b.chartFolder(name, built)
		return files, unreadable, nil
	default:
		built.Files = append(built.Files, name)
		archive.Data, err = ReadFile(name)
	}
	if err == nil {
		files, err = helm.Unpack(archive, MaxFileSize)
	}
	if err != nil {
		return nil, nil, new(diag.Errorf(diag.Pos{File: archive.Name}, "cannot read this packed chart: %v", diag.Cause(err)).As("packed-chart").Fix("name a file that `helm package` or `helm pull` made"))
	}
	return files, nil, nil
}

// chartFolder reads a chart as it will be after the run: with the run's new files in place of its old ones.
func (b Builder) chartFolder(dir string, built *Built) (files helm.Files, unreadable *diag.Diagnostic) {
	rules, _ := ReadRegularFile(filepath.Join(dir, ".helmignore")) // it is optional
	ignores := helm.Ignorer(rules)
	files = helm.Files{}
	for _, file := range ReadTree(dir, func(name string, isFolder bool) bool {
		return !ForDocuments.Skips(path.Base(name)) && !ignores(name, isFolder)
	}) {
		switch {
		case file.Err != nil && strings.Contains("/"+file.Name, "/templates/"):
			unreadable = new(Unreadable(diag.Path(file.Path), file.Err))
		case file.Err != nil:
		case b.isOutput(file.Path):
			built.SkippedOutputs = built.SkippedOutputs || helm.MentionsCRD(file.Data) && !b.writesBeside(file.Path)
		default:
			files[file.Name] = origin.File{Name: diag.Path(file.Path), Path: file.Path, Data: file.Data}
		}
	}
	root := RealPath(dir)
	for name, data := range b.Pending {
		if below, isBelow := Below(root, name); isBelow {
			files[below] = origin.File{Name: diag.Path(name), Data: data}
		}
	}
	return files, unreadable
}

func (b Builder) readValues() (values helm.Values, diags diag.List) {
	values.Set = b.Set
	for _, name := range b.Values {
		data, err := ReadFile(name)
		if err != nil {
			diags.Add(diag.Errorf(diag.File(name), "cannot read these values: %v", diag.Cause(err)).As("unreadable-values").Fix("check the path in --values or `values:`"))
		}
		values.Files = append(values.Files, origin.File{Name: diag.Path(name), Path: name, Data: data})
	}
	return values, diags
}
